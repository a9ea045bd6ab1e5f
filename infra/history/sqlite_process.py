"""The process that runs one query on SQLite: a read-only connection, and an authorizer that works by allow-list.

SQLite cannot be interrupted inside a function, and limits memory only by process. This file imports nothing of kanly,
so that it starts at once. It reads the arguments of `select` and writes the outcome, both marshalled.
"""

from __future__ import annotations

import json
import marshal
import os
import sqlite3
import sys
import threading
from typing import Any

LONGEST_VALUE = 10_000_000
# Enough for SQLite's own caches, however small the limit.
LEAST_HEAP = 32 << 20
DONE, OUT_OF_BOUNDS, TOO_LARGE, FAILED = "done", "out of bounds", "too large", "failed"
TOO_SLOW = 124


class _Guard:
    def __init__(self, readable: set[str], stored: set[str]) -> None:
        self.readable, self.stored = readable | {"json_each", "json_tree"}, stored
        self.refused = False

    def authorize(self, action: int, first: str | None, second: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ:
            table = (first or "").lower()
            # `count(*)` of a WITH clause is reported as a read of no column, under the clause's name.
            allowed = table in self.readable or not (second or table in self.stored or table.startswith("sqlite_"))
        elif action == sqlite3.SQLITE_FUNCTION:
            allowed = second not in ("load_extension", "fts3_tokenizer")
        else:
            allowed = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE)
        self.refused |= not allowed
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def select(uri: str, sql: str, readable: set[str], most_rows: int, most_bytes: int, overhead: int) -> tuple[str, Any]:
    size = 0

    def parsed(value: bytes) -> object:
        """A payload is an object in the output, as on PostgreSQL. A UNION can put other values in its column."""
        nonlocal size
        size += len(value)
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value.decode(errors="replace")

    sqlite3.register_converter("JSON", parsed)
    link = sqlite3.connect(uri, uri=True, detect_types=sqlite3.PARSE_DECLTYPES, isolation_level=None)
    link.execute(f"PRAGMA hard_heap_limit = {max(most_bytes, LEAST_HEAP)}")
    # The first use of one of these declares a table, which the authorizer would refuse.
    link.execute("SELECT * FROM json_each('[]'), json_tree('[]')")
    guard = _Guard(readable, {name for (name,) in link.execute("SELECT lower(name) FROM sqlite_master")})
    link.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
    link.set_authorizer(guard.authorize)
    rows: list[Any] = []
    try:
        cursor = link.execute(sql)
        while len(rows) < most_rows and (row := cursor.fetchone()):
            rows.append(row)
            size += overhead * len(row) + sum([len(value) for value in row if type(value) in (str, bytes)])
            if size > most_bytes:
                return TOO_LARGE, None
    except MemoryError:
        return TOO_LARGE, None
    except sqlite3.Error as error:
        refused = guard.refused or isinstance(error, sqlite3.ProgrammingError) or "no such table" in str(error)
        return OUT_OF_BOUNDS if refused else FAILED, str(error).rstrip(".")
    if cursor.description is None:
        return OUT_OF_BOUNDS, "this one selects nothing"
    return DONE, ([column[0] for column in cursor.description], rows)


if __name__ == "__main__":
    seconds, *arguments = marshal.loads(sys.stdin.buffer.read())
    # It ends itself, and so does not outlive a parent that was killed.
    timer = threading.Timer(seconds, os._exit, [TOO_SLOW])
    timer.daemon = True
    timer.start()
    outcome = select(*arguments)
    timer.cancel()
    sys.stdout.buffer.write(marshal.dumps(outcome))
