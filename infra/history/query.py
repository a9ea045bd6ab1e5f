"""An analyst's SQL: one statement, which can read the analyst tables and nothing else, within limits."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

from kanly.infra.follower import Follower
from kanly.infra.history import HISTORY, custom_models
from kanly.infra.history.limits import Limits, QueryRefused, Result
from kanly.infra.history.times import with_stored_times
from kanly.infra.store import Store


def bring_up_to_date(store: Store, sql: str = "", progress: Callable[[int], None] = lambda steps: None) -> list[str]:
    """The analyst tables, and any others that `sql` names. Says which games were left out of them, and why."""
    left_out = []
    for model in (HISTORY, *(each for each in (custom_models() if sql else ()) if each.name in sql.lower())):
        follower = Follower(store, model)
        follower.catch_up(progress)
        tables = "the tables" if model is HISTORY else model.name
        left_out += [f"Left out of {tables}: {damage}" for damage in follower.damaged().values()]
    if re.search("standings|league_seats", sql, re.IGNORECASE):
        from kanly.infra.people import standings

        standings.refresh(store)
    return left_out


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
