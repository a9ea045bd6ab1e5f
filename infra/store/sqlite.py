"""A database in one file."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

from eventsourcing.persistence import DatabaseError, IntegrityError, OperationalError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore

from kanly.infra.store.sql import LOG, Database, Row, Sql, UnusableDatabase, marks, quoted

PATIENCE_SECONDS = 30
ROWS_AT_ONCE = 50


class SqliteSql(Sql):
    def __init__(self, cursor: sqlite3.Cursor) -> None:
        cursor.row_factory = None
        self.cursor = cursor

    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Row]:
        return self.cursor.execute(sql, params).fetchall()

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        remaining, row = iter(rows), f"({marks(columns)})"
        while chunk := list(islice(remaining, ROWS_AT_ONCE)):
            values = ", ".join([row] * len(chunk))
            self.cursor.execute(f"INSERT INTO {table} ({quoted(columns)}) VALUES {values}", [*chain(*chunk)])

    def tables(self) -> set[str]:
        return {name for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'")}


class Recorder(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> Sequence[int] | None:
        positions = super()._insert_events(c, stored_events)
        for sql, params in kwargs.get("also", ()):
            c.execute(sql, params)
        return positions


class Sqlite(Database):
    """Write-ahead logging, with SQLite's default of a sync to disk at every commit."""

    kind = "sqlite"
    position = "rowid"
    recorder: Recorder

    def __init__(self, path: str) -> None:
        self.path = Path(os.path.expanduser(path)).absolute()
        try:
            # It holds every game's secret. SQLite gives its side files the same mode. Only a new file is opened
            # here, because closing a file drops every lock that this process holds on it.
            os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o600))
        except FileExistsError:
            pass
        except OSError as error:
            raise UnusableDatabase(f"Cannot create the database {path}: {error.strerror}.") from error
        self._datastore = SQLiteDatastore(str(self.path), lock_timeout=PATIENCE_SECONDS, pool_timeout=PATIENCE_SECONDS)
        self.recorder = Recorder(self._datastore, LOG)

    @contextmanager
    def read(self) -> Iterator[Sql]:
        with _translated(), self._datastore.get_connection(commit=False) as connection, connection.cursor() as cursor:
            yield SqliteSql(cursor)

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[Sql]:
        with _translated(), self._datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
            cursor.execute("BEGIN IMMEDIATE")
            try:
                yield SqliteSql(cursor)
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    def create_log(self) -> None:
        with self.write() as tx:
            for statement in self.recorder.create_table_statements:
                tx.rows(statement)

    def close(self) -> None:
        self._datastore.close()


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise IntegrityError(str(error)) from error
    except sqlite3.OperationalError as error:
        raise OperationalError(str(error)) from error
    except sqlite3.Error as error:
        raise DatabaseError(str(error)) from error
