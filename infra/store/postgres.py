"""A database that several processes, on several machines, can share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import psycopg
from eventsourcing.postgres import PostgresApplicationRecorder
from psycopg import errors
from psycopg.rows import tuple_row
from psycopg.sql import quote
from psycopg.types.string import TextBinaryLoader

from kanly.infra.store.appending import Appending
from kanly.infra.store.postgres_pool import Datastore
from kanly.infra.store.sql import LOCKS, LOG, Database, Patience, Row, Sql, marks, quoted

# For an append of fewer steps than this, COPY's extra round trips cost more than it saves.
FEW_ROWS = 8
LONGEST_IDLE_SECONDS = 60


class PostgresSql(Sql):
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.cursor = connection.cursor(row_factory=tuple_row, binary=True)
        # As on SQLite, JSON comes back as text.
        self.cursor.adapters.register_loader("json", TextBinaryLoader)

    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Row]:
        self.cursor.execute(_placeholders(sql) if params else sql, params or None)
        return self.cursor.fetchall() if self.cursor.rownumber is not None else []

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        if isinstance(rows, list) and 0 < len(rows) < FEW_ROWS and table == LOG:
            values = ", ".join([f"({marks(columns)})"] * len(rows))
            self.rows(f"INSERT INTO {table} ({quoted(columns)}) VALUES {values}", [*chain(*rows)])
            return
        with self.cursor.copy(f"COPY {table} ({quoted(columns)}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def tables(self) -> set[str]:
        return {name for (name,) in self.rows("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")}

    def lock(self, name: str) -> None:
        self.rows(locking(name))

    def columns(self, table: str) -> set[str]:
        sql = "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0"
        return {name for (name,) in self.rows(sql, [table])}


class Recorder(Appending, PostgresApplicationRecorder):
    pass


class Postgres(Database):
    kind = "postgresql"
    position = "notification_id"
    recorder: Recorder

    def __init__(self, url: str) -> None:
        self.patience = Patience()
        self._datastore = Datastore(url, self.patience)
        self.recorder = Recorder(self._datastore, events_table_name=LOG)
        self.recorder.db = self

    @contextmanager
    def read(self) -> Iterator[Sql]:
        with self._datastore.get_connection() as connection:
            yield PostgresSql(connection)

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[Sql]:
        # A process that freezes in mid-transaction must not keep the others from their appends and their beats.
        idle = self.patience.limit if lock in (LOG, "heartbeat") else None
        begin = (
            f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {self.patience.for_locks() * 1000:.0f};"
            f" SET LOCAL idle_in_transaction_session_timeout = {(idle or LONGEST_IDLE_SECONDS) * 1000:.0f};"
        )
        # The pool commits when the connection is given back, or rolls back if the block raises.
        with self._datastore.get_connection() as connection:
            connection.execute(begin + (locking(lock) if lock else ""), prepare=False)
            yield PostgresSql(connection)

    def create_log(self) -> None:
        # There is no lock to take yet, and another process may be making the table too.
        with (
            self.read() as connection,
            suppress(errors.UniqueViolation, errors.DuplicateTable, errors.DuplicateObject),
        ):
            connection.rows(f"CREATE TABLE IF NOT EXISTS {LOCKS} (name TEXT PRIMARY KEY)")
        with self.write(lock="schema") as tx:
            if LOG not in tx.tables():
                for statement in self.recorder.sql_create_statements:
                    if (sql := statement.as_string()).startswith(("CREATE TABLE", "CREATE UNIQUE INDEX")):
                        tx.rows(sql)

    def close(self) -> None:
        self._datastore.close()


def locking(name: str) -> str:
    """The statement that takes a lock until the transaction ends.

    It locks a row, which vacuum never waits for and only a writer can do. Any reader can take an advisory lock.
    """
    return f"INSERT INTO {LOCKS} VALUES ({quote(name)}) ON CONFLICT (name) DO UPDATE SET name = '' WHERE false"


def _placeholders(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")
