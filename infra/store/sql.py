"""The little SQL that both databases share: transactions with `?` parameters and rows as tuples."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeAlias

from eventsourcing.persistence import ApplicationRecorder, PersistenceError

Row: TypeAlias = tuple[Any, ...]
Statement: TypeAlias = tuple[str, Sequence[Any]]

LOG = "stored_events"
LOCKS = "kanly_locks"


class UnusableDatabase(Exception):
    """The database setting names something that kanly cannot open. The message never holds a password."""


class Unavailable(PersistenceError):
    """The database did not answer in time, or cannot do its work now. The message quotes nothing that is stored."""


class Patience:
    """How long to wait for the database. A server sets a `limit` in seconds; a command waits until Ctrl-C."""

    FOR_LOCKS = 30

    def __init__(self) -> None:
        self.limit: float | None = None
        self.times_lost = 0
        self._thread = threading.local()

    @contextmanager
    def extended(self) -> Iterator[None]:
        """For this thread's long statements. They are given up only if a short one has been, meanwhile."""
        before, self._thread.extended = self._is_extended(), True
        try:
            yield
        finally:
            self._thread.extended = before

    def for_locks(self) -> float:
        """Less than the limit, so that a lock is not taken for silence."""
        return self.FOR_LOCKS if self.limit is None else self.limit - 1

    def is_lost(self, silent: float, times_lost: int) -> bool:
        """Whether to give up after so long a silence. `times_lost` is that count from before the wait."""
        if times_lost != self.times_lost:
            # Another wait has found the database gone.
            return silent >= 1
        if self.limit is None or silent < self.limit or self._is_extended():
            return False
        self.lose()
        return True

    def lose(self) -> None:
        self.times_lost += 1

    def _is_extended(self) -> bool:
        return getattr(self._thread, "extended", False)


class Sql(ABC):
    """One connection. TEXT, BIGINT, BOOLEAN, DOUBLE PRECISION and BYTEA mean the same on both databases."""

    # What follows CREATE TABLE where the rows are best kept in the key's own index.
    for_short_rows = ""
    # A step's stored bytes, in a query.
    state = "COALESCE(state, '')"

    @abstractmethod
    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Row]:
        """Run a statement and return its rows, if it has any."""

    @abstractmethod
    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None: ...

    @abstractmethod
    def tables(self) -> set[str]: ...

    @abstractmethod
    def columns(self, table: str) -> set[str]:
        """Empty if there is no such table."""

    @abstractmethod
    def lock(self, name: str) -> None:
        """In a transaction, take one more lock such as `Database.write` takes."""

    def create(self, table: str, columns: Mapping[str, str], key: Sequence[str], short_rows: bool = False) -> None:
        declared = ", ".join(f'"{name}" {kind}' for name, kind in columns.items())
        self.rows(f"CREATE TABLE {table} ({declared}, PRIMARY KEY ({quoted(key)})){self.for_short_rows * short_rows}")

    def drop(self, table: str) -> None:
        self.rows(f"DROP TABLE IF EXISTS {table}")

    def value(self, sql: str, params: Sequence[Any] = ()) -> Any:
        rows = self.rows(sql, params)
        return rows[0][0] if rows else None


class Database(ABC):
    """Every failure of the driver is raised as an `eventsourcing.persistence.PersistenceError`."""

    kind: str
    # The log's column that orders all steps of all games.
    position: str
    state = Sql.state
    # Its `insert_events` takes `also`, statements to commit together with the steps.
    recorder: ApplicationRecorder
    patience: Patience

    @abstractmethod
    def read(self) -> AbstractContextManager[Sql]:
        """A connection on which each statement sees all that was committed before it."""

    @abstractmethod
    def write(self, lock: str | None = None) -> AbstractContextManager[Sql]:
        """A transaction, committed unless the block raises. Two with the same `lock` never overlap."""

    @abstractmethod
    def create_log(self) -> None:
        """Make what is missing of the log, and of what `write` needs for its locks."""

    @abstractmethod
    def close(self) -> None: ...

    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Row]:
        with self.read() as connection:
            return connection.rows(sql, params)

    def value(self, sql: str, params: Sequence[Any] = ()) -> Any:
        with self.read() as connection:
            return connection.value(sql, params)


def marks(values: Sequence[object]) -> str:
    """The placeholders for an IN list."""
    return ", ".join("?" * len(values))


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
