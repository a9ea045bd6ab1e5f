"""The little SQL that both databases share: transactions with `?` parameters and rows as tuples."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeAlias

from eventsourcing.persistence import ApplicationRecorder

Row: TypeAlias = tuple[Any, ...]
Statement: TypeAlias = tuple[str, Sequence[Any]]

LOG = "stored_events"


class UnusableDatabase(Exception):
    """The database setting names something that kanly cannot open. The message never holds a password."""


class Sql(ABC):
    """One connection. TEXT, BIGINT, BOOLEAN, DOUBLE PRECISION and BYTEA mean the same on both databases."""

    @abstractmethod
    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Row]:
        """Run a statement and return its rows, if it has any."""

    @abstractmethod
    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None: ...

    @abstractmethod
    def tables(self) -> set[str]: ...

    def value(self, sql: str, params: Sequence[Any] = ()) -> Any:
        rows = self.rows(sql, params)
        return rows[0][0] if rows else None


class Database(ABC):
    """Every failure of the driver is raised as an `eventsourcing.persistence.PersistenceError`."""

    kind: str
    # The log's column that orders all steps of all games.
    position: str
    # Its `insert_events` takes `also`, statements to commit together with the steps.
    recorder: ApplicationRecorder

    @abstractmethod
    def read(self) -> AbstractContextManager[Sql]:
        """A connection on which each statement sees all that was committed before it."""

    @abstractmethod
    def write(self, lock: str | None = None) -> AbstractContextManager[Sql]:
        """A transaction, committed unless the block raises. Two with the same `lock` never overlap."""

    @abstractmethod
    def create_log(self) -> None: ...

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
