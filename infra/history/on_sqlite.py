"""Confining a query on SQLite, in a process of its own."""

from __future__ import annotations

import marshal
import os
import subprocess
import sys
from pathlib import Path

from kanly.infra.history import HISTORY
from kanly.infra.history import sqlite_process as process
from kanly.infra.history.custom import readable_tables
from kanly.infra.history.limits import BYTES_A_VALUE, Limits, QueryRefused, Result
from kanly.infra.layouts import layout_of


def run(db: str, sql: str, limits: Limits) -> Result:
    """Up to one row more than the limit."""
    uri = f"{Path(os.path.expanduser(db)).absolute().as_uri()}?mode=ro"
    tables = {*readable_tables(), *(part for table in HISTORY.tables for part in layout_of(table, "sqlite").parts)}
    request = marshal.dumps((limits.seconds, uri, sql, tables, limits.rows + 1, limits.bytes, BYTES_A_VALUE))
    ended = subprocess.run([sys.executable, "-I", "-S", process.__file__], input=request, capture_output=True)
    if ended.returncode == process.TOO_SLOW:
        raise QueryRefused.too_slow(limits)
    if ended.returncode:
        cause = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "its process was killed"
        raise QueryRefused(f"The query failed: {cause}.")
    outcome, value = marshal.loads(ended.stdout)
    match outcome:
        case process.DONE:
            return Result(*value)
        case process.OUT_OF_BOUNDS:
            raise QueryRefused.out_of_bounds(value)
        case process.TOO_LARGE:
            raise QueryRefused.too_large(limits)
    raise QueryRefused(f"The query failed: {value}.")
