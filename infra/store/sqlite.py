"""A database in one file."""

from __future__ import annotations

import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from eventsourcing.persistence import DatabaseError, IntegrityError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from kanly.infra.store.appending import Appending
from kanly.infra.store.sql import LOG, Database, Patience, Row, Sql, Unavailable, UnusableDatabase, marks, quoted

ROWS_AT_ONCE = 25
WAL_BYTES = 4 << 20
# On macOS a plain fsync leaves the commit in the drive's cache. Elsewhere `fullfsync` does nothing.
_SYNCED = ("PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON", "PRAGMA checkpoint_fullfsync = ON")


class SqliteSql(Sql):
    for_short_rows = " WITHOUT ROWID"
    # A step that was edited by hand has become text.
    state = "CAST(COALESCE(state, '') AS BLOB)"

    def __init__(self, cursor: sqlite3.Cursor) -> None:
        cursor.row_factory = None
        self.cursor = cursor

    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Row]:
        return self.cursor.execute(sql, params).fetchall()

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        remaining, row = iter(rows), f"({marks(columns)})"
        one = f"INSERT INTO {table} ({quoted(columns)}) VALUES {row}"
        many = one + f", {row}" * (ROWS_AT_ONCE - 1)
        # Two statements only, so that both stay prepared.
        while len(chunk := list(islice(remaining, ROWS_AT_ONCE))) == ROWS_AT_ONCE:
            self.cursor.execute(many, [*chain(*chunk)])
        self.cursor.executemany(one, chunk)

    def drop(self, table: str) -> None:
        if kind := self.value("SELECT type FROM sqlite_master WHERE name = ?", [table]):
            self.rows(f"DROP {kind} {table}")

    def tables(self) -> set[str]:
        return {name for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'")}

    def lock(self, name: str) -> None:
        """A transaction has the whole file to itself."""

    def columns(self, table: str) -> set[str]:
        return {name for (name,) in self.rows("SELECT name FROM pragma_table_info(?)", [table])}


class Recorder(Appending, SQLiteApplicationRecorder):
    pass


class Sqlite(Database):
    """Write-ahead logging, with a sync to disk at every commit. Writers take turns on one connection."""

    kind = "sqlite"
    position = "rowid"
    state = SqliteSql.state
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
        self.patience, self._wal = Patience(), f"{self.path.resolve()}-wal"
        self._datastore = SQLiteDatastore(str(self.path), pool_timeout=Patience.FOR_LOCKS)
        self.recorder = Recorder(self._datastore, LOG)
        self.recorder.db = self
        # In the library's pool, a writer that waits for its turn holds up every reader.
        self._turn = threading.Lock()
        self._writer: sqlite3.Connection | None = None

    @contextmanager
    def read(self) -> Iterator[Sql]:
        with _translated(), self._datastore.get_connection(commit=False) as connection, connection.cursor() as cursor:
            yield SqliteSql(cursor)

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[Sql]:
        seconds, began = self.patience.for_locks(), time.monotonic()
        if not self._turn.acquire(timeout=seconds):
            raise Unavailable("database is locked")
        try:
            with _translated():
                writer = self._writer = self._writer or self._connect()
                writer.execute(f"PRAGMA busy_timeout = {max(round(seconds - time.monotonic() + began), 1) * 1000}")
                with writer, closing(writer.execute("BEGIN IMMEDIATE")) as cursor:
                    yield SqliteSql(cursor)
            # The commit stands, and the next one tries again.
            with suppress(sqlite3.Error, DatabaseError, Unavailable, OSError):
                if os.stat(self._wal).st_size > WAL_BYTES:
                    self._checkpoint(writer)
        finally:
            self._turn.release()

    def create_log(self) -> None:
        with self.write() as tx:
            for statement in self.recorder.create_table_statements:
                tx.rows(statement)

    def close(self) -> None:
        self._datastore.close()
        with self._turn:
            if self._writer:
                self._writer.close()

    def _connect(self) -> sqlite3.Connection:
        writer = sqlite3.connect(self.path, check_same_thread=False, isolation_level=None)
        for pragma in (*_SYNCED, "PRAGMA wal_autocheckpoint = 0", f"PRAGMA journal_size_limit = {WAL_BYTES}"):
            writer.execute(pragma)
        return writer

    def _checkpoint(self, writer: sqlite3.Connection) -> None:
        """Copy the write-ahead log into the file, while holding the write lock.

        SQLite's own checkpoints run without it. Before 3.51.3, a commit by another process that restarts the log
        just as one begins can corrupt the file: sqlite.org/wal.html#walresetbug.
        """
        with writer, self.read() as reader:
            writer.execute("BEGIN IMMEDIATE")
            for pragma in (*_SYNCED, "PRAGMA wal_checkpoint(PASSIVE)"):
                reader.rows(pragma)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise IntegrityError(str(error)) from error
    except sqlite3.OperationalError as error:
        raise Unavailable(str(error)) from error
    except sqlite3.Error as error:
        raise DatabaseError(str(error)) from error
