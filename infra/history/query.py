"""An analyst's SQL: one statement, which can read the analyst tables and nothing else, within limits."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from kanly.projections.history.tables import TABLES


class Limits(NamedTuple):
    seconds: float
    rows: int


class Result(NamedTuple):
    columns: list[str]
    rows: list[Any]


class QueryRefused(Exception):
    """The message is one sentence for the analyst."""

    @classmethod
    def out_of_bounds(cls, cause: object) -> QueryRefused:
        return cls(f"A query is one SELECT on the tables {', '.join(TABLES)} ({cause}).")

    @classmethod
    def too_slow(cls, limits: Limits) -> QueryRefused:
        return cls(f"The query was stopped at its time limit of {limits.seconds:g} s; --timeout sets another.")


def select(db: str, sql: str, limits: Limits) -> Result:
    """Run on a connection of its own, which nothing else ever uses. The tables must exist."""
    if not sql.strip() or "\0" in sql:
        raise QueryRefused.out_of_bounds("this is not SQL")
    if os.path.isfile(sql):
        raise QueryRefused(f"{sql} is a file; to run the SQL in it, use `kanly query - < {sql}`.")
    if "://" in db:
        from kanly.infra.history.on_postgres import run
    else:
        from kanly.infra.history.on_sqlite import run
    result = run(db, sql, limits)
    if len(result.rows) > limits.rows:
        raise QueryRefused(f"The result has over {limits.rows:,} rows; raise --max-rows, or use `kanly dump`.")
    return result
