"""Connections to PostgreSQL that give up on a server that has gone silent, and find the one that took its place."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any, Self

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import PostgresDatastore
from psycopg import errors
from psycopg.conninfo import conninfo_attempts, conninfo_to_dict
from psycopg.rows import dict_row
from psycopg_pool import PoolTimeout

from kanly.infra.store.sql import Patience, Unavailable, UnusableDatabase

CONNECTIONS = 10
POLL_SECONDS = 0.1
# Unless the URL says otherwise.
DEFAULTS = {
    "application_name": "kanly",
    "client_encoding": "UTF8",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
# With several hosts, a silent one must leave time to try the next.
FAILOVER = {"target_session_attrs": "primary", "connect_timeout": 2}
_LOCKED = "Another session holds a lock that kanly needs. An open transaction that has read its tables is enough."


class Hosts:
    """The servers that a URL names. The one that answered last is tried first, so a failover is paid for once."""

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:
            # The driver's message can quote the password.
            raise UnusableDatabase("The postgresql:// URL is malformed, or has an unknown option.") from None
        self._options: dict[str, Any] = DEFAULTS | (FAILOVER if "," in str(given.get("host")) else {}) | given
        self._answered: dict[str, Any] = {}

    def connect(self, kind: Any, **kwargs: Any) -> Any:
        failures = []
        attempts = sorted(conninfo_attempts(self._options), key=lambda attempt: attempt != self._answered)
        tries = [(attempt, attempt) for attempt in attempts]
        for attempt, options in tries:
            try:
                connection = kind(**options, **kwargs)
            except psycopg.OperationalError as error:
                failures.append(f"{attempt.get('host', 'localhost')}: {error}")
                if isinstance(error, errors.ConnectionTimeout) and options is attempt and not self._answered:
                    # At the start nobody is waiting, and it may only be slow.
                    tries.append((attempt, attempt | {"connect_timeout": 10}))
            else:
                self._answered = attempt
                return connection
        raise psycopg.OperationalError("; ".join(failures))


class Datastore(PostgresDatastore):
    """The library's pool, with the whole URL, and with no setting that would outlast a transaction in PgBouncer."""

    def __init__(self, url: str, patience: Patience) -> None:
        hosts = Hosts(url)
        super().__init__("", "", "", "", "", max_overflow=CONNECTIONS - 1)
        self._patience, self._away = patience, False
        self.schema = _schema_of(hosts)
        self.pool.connection_class = _connections(hosts, patience)
        # The pool backs off while the server is away. Starting afresh soon keeps it from sleeping past its return.
        self.pool.reconnect_timeout = 2

    def after_connect_func(self) -> Any:
        return None

    def register_type_adapters(self) -> None:
        """They serve only the library's own insert, and cannot be found in a schema whose name needs quotes."""

    @contextmanager
    def get_connection(self) -> Iterator[Any]:
        # While the server is away, callers fail at once instead of each waiting its turn to find that out.
        self.pool.timeout = POLL_SECONDS if self._away else self._patience.limit or Patience.FOR_LOCKS
        try:
            with super().get_connection() as connection:
                self._away = False
                yield connection
        except PersistenceError as error:
            cause = error.__cause__
            if isinstance(cause, errors.LockNotAvailable):
                raise Unavailable(_LOCKED) from cause
            if isinstance(cause, PoolTimeout):
                self._away = self._patience.limit is not None
                raise Unavailable("PostgreSQL cannot be reached, or has no connection to spare.") from cause
            if isinstance(cause, psycopg.Error) and (connection.closed or cause.sqlstate == "25006"):
                # It has gone, or become a standby. So have the idle connections, and each would fail one more request.
                self._away = self._away or isinstance(cause, _Silence)
                self.pool.drain()
            if isinstance(cause, psycopg.OperationalError):
                # The library would try an OperationalError ten times more.
                raise Unavailable(str(cause)) from cause
            raise


class _Silence(psycopg.OperationalError):
    pass


def _schema_of(hosts: Hosts) -> str:
    try:
        # The pool would only say that it timed out.
        with hosts.connect(psycopg.connect, autocommit=True) as connection:
            facts = "SELECT current_schema(), current_database(), current_setting('server_encoding')"
            ((schema, name, encoding),) = connection.execute(facts)
    except psycopg.Error as error:
        raise UnusableDatabase(f"Cannot reach PostgreSQL: {' '.join(str(error).split())}") from None
    if encoding != "UTF8":
        raise UnusableDatabase(
            f"The database {name!r} has the encoding {encoding}, and kanly needs UTF8."
            " Make one with `createdb --encoding=UTF8 --template=template0`."
        )
    if schema is None:
        raise UnusableDatabase(f"No schema in the search_path exists in {name!r}, or this user may use none of them.")
    return str(schema)


def _connections(hosts: Hosts, patience: Patience) -> Any:
    class Connection(psycopg.Connection[Any]):
        """A frozen server keeps its sockets open and times nothing out, so only the client can end the wait."""

        @classmethod
        def connect(cls, *_: Any, **__: Any) -> Self:
            connection: Self = hosts.connect(super().connect, autocommit=True, row_factory=dict_row)
            # A pooler makes up its own process id, and gives each transaction to another server connection.
            ((process,),) = (row.values() for row in connection.execute("SELECT pg_backend_pid()"))
            if process != connection.info.backend_pid:
                connection.prepare_threshold = None
            return connection

        def wait(self, gen: Any, interval: float = POLL_SECONDS, *args: Any, **kwargs: Any) -> Any:
            return super().wait(self._watched(gen, interval), interval, *args, **kwargs)

        def _watched(self, exchange: Generator[Any, Any, Any], interval: float) -> Generator[Any, Any, Any]:
            silent, lost = 0.0, patience.times_lost
            try:
                wanted = next(exchange)
                while True:
                    ready = yield wanted
                    # Counting the polls, not the time, does not blame the server for a pause of this process.
                    silent = 0 if ready else silent + interval
                    if silent and patience.is_lost(silent, lost):
                        self.pgconn.finish()
                        raise _Silence(f"PostgreSQL has not answered for {silent:.0f} seconds.")
                    wanted = exchange.send(ready)
            except StopIteration as end:
                return end.value

    return Connection
