"""An analyst's SQL: one statement, which can read the analyst tables and nothing else, within limits."""

from __future__ import annotations

import os

from kanly.infra.history.limits import Limits, QueryRefused, Result
from kanly.infra.history.times import with_stored_times


def select(db: str, sql: str, limits: Limits) -> Result:
    """Run on a connection of its own, which nothing else ever uses. The tables must exist."""
    if not sql.strip() or "\0" in sql:
        raise QueryRefused.out_of_bounds("this is not SQL")
    sql.encode()  # An argument can hold bytes that are no text.
    if os.path.isfile(sql):
        raise QueryRefused(f"{sql} is a file; to run the SQL in it, use `kanly query - < {sql}`.")
    if "://" in db:
        from kanly.infra.history.on_postgres import run
    else:
        from kanly.infra.history.on_sqlite import run
    result = run(db, with_stored_times(sql), limits)
    if len(result.rows) > limits.rows:
        raise QueryRefused(f"The result has over {limits.rows:,} rows; raise --max-rows, or use `kanly dump`.")
    return result
