"""A database that several processes, on several machines, can share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row
from psycopg.types.string import TextBinaryLoader

from kanly.infra.store.sql import LOG, Database, Row, Sql, UnusableDatabase, quoted

CONNECTIONS = 10
# Unless the URL says otherwise. With these, a connection whose other end has vanished fails within half a minute.
DEFAULTS = {
    "application_name": "kanly",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


class PostgresSql(Sql):
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.cursor = connection.cursor(row_factory=tuple_row, binary=True)
        # As on SQLite, JSON comes back as text.
        self.cursor.adapters.register_loader("json", TextBinaryLoader)

    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Row]:
        self.cursor.execute(_placeholders(sql) if params else sql, params or None)
        return self.cursor.fetchall() if self.cursor.rownumber is not None else []

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        with self.cursor.copy(f"COPY {table} ({quoted(columns)}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def tables(self) -> set[str]:
        return {name for (name,) in self.rows("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")}


class Recorder(PostgresApplicationRecorder):
    def _insert_events(self, curs: psycopg.Cursor[Any], stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        for sql, params in kwargs.get("also", ()):
            curs.execute(_placeholders(sql), params)


class Postgres(Database):
    """Appends take the library's table lock, so the log is committed in order and a follower misses nothing."""

    kind = "postgresql"
    position = "notification_id"
    recorder: Recorder

    def __init__(self, url: str) -> None:
        try:
            options: dict[str, Any] = DEFAULTS | conninfo_to_dict(url)
        except psycopg.Error:
            # The driver's message can quote the password.
            raise UnusableDatabase("The postgresql:// URL is malformed, or has an unknown option.") from None
        try:
            # The pool would only say that it timed out.
            with psycopg.connect(**options) as connection:
                ((schema,),) = connection.execute("SELECT current_schema()")
        except psycopg.Error as error:
            raise UnusableDatabase(f"Cannot reach PostgreSQL: {' '.join(str(error).split())}") from None
        self._datastore = PostgresDatastore(
            "",
            "",
            "",
            "",
            "",
            max_overflow=CONNECTIONS - 1,
            idle_in_transaction_session_timeout=60,
            schema=schema or "",
        )
        # The library takes five parts of a URL; this keeps the rest, such as sslmode.
        self._datastore.pool.kwargs = options | {"row_factory": dict_row}
        # The pool backs off while the server is away. Starting afresh soon keeps it from sleeping past its return.
        self._datastore.pool.reconnect_timeout = 2
        self.recorder = Recorder(self._datastore, events_table_name=LOG)

    @contextmanager
    def read(self) -> Iterator[Sql]:
        with self._connection() as connection:
            yield PostgresSql(connection)

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[Sql]:
        with self._connection() as connection, connection.transaction():
            tx = PostgresSql(connection)
            if lock:
                tx.rows("SELECT pg_advisory_xact_lock(hashtext(?))", [f"kanly/{lock}"])
            yield tx

    def create_log(self) -> None:
        with self.write(lock="schema"):
            self.recorder.create_table()

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection[Any]]:
        try:
            with self._datastore.get_connection() as connection:
                yield connection
        except OperationalError:
            # The idle connections have probably died too, and each would fail one more request.
            self._datastore.pool.check()
            raise


def _placeholders(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")
