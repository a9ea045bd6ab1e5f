"""Confining a query on SQLite: a read-only connection, and an authorizer that works by allow-list."""

from __future__ import annotations

import json
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from kanly.infra.history.query import Limits, QueryRefused, Result
from kanly.projections.history.tables import TABLES

READABLE = {*TABLES, "json_each", "json_tree"}
LONGEST_VALUE = 10_000_000


def _parsed(value: bytes) -> object:
    """A payload is an object in the output, as on PostgreSQL. A UNION can put other values in its column."""
    try:
        return json.loads(value)
    except ValueError:
        return value.decode(errors="replace")


sqlite3.register_converter("JSON", _parsed)


def run(db: str, sql: str, limits: Limits) -> Result:
    """Up to one row more than the limit."""
    uri = f"{Path(os.path.expanduser(db)).absolute().as_uri()}?mode=ro"
    with closing(sqlite3.connect(uri, uri=True, detect_types=sqlite3.PARSE_DECLTYPES, isolation_level=None)) as link:
        # The first use of one of these declares a table, which the authorizer would refuse.
        link.execute("SELECT * FROM json_each('[]'), json_tree('[]')")
        guard = _Guard({name for (name,) in link.execute("SELECT lower(name) FROM sqlite_master")})
        deadline = time.monotonic() + limits.seconds
        link.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
        link.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
        link.set_authorizer(guard.authorize)
        try:
            cursor = link.execute(sql)
            rows = cursor.fetchmany(limits.rows + 1)
        except sqlite3.Error as error:
            if guard.refused or isinstance(error, sqlite3.ProgrammingError) or "no such table" in str(error):
                raise QueryRefused.out_of_bounds(str(error).rstrip(".")) from error
            if time.monotonic() > deadline:
                raise QueryRefused.too_slow(limits) from error
            raise QueryRefused(f"The query failed: {error}.") from error
        if cursor.description is None:
            raise QueryRefused.out_of_bounds("this one selects nothing")
        return Result([column[0] for column in cursor.description], rows)


class _Guard:
    def __init__(self, stored: set[str]) -> None:
        self.stored = stored
        self.refused = False

    def authorize(self, action: int, first: str | None, second: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ:
            table = (first or "").lower()
            # `count(*)` of a WITH clause is reported as a read of no column, under the clause's name.
            allowed = table in READABLE or not (second or table in self.stored or table.startswith("sqlite_"))
        elif action == sqlite3.SQLITE_FUNCTION:
            allowed = second not in ("load_extension", "fts3_tokenizer")
        else:
            allowed = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE)
        self.refused |= not allowed
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY
