"""What a query may cost and what it gives, on either database."""

from __future__ import annotations

from typing import Any, NamedTuple

from kanly.infra.history.custom import readable_tables

# What a value takes in memory besides its text, so that a million nulls are not free.
BYTES_A_VALUE = 16


class Limits(NamedTuple):
    seconds: float
    rows: int
    megabytes: int = 200

    @property
    def bytes(self) -> int:
        return self.megabytes << 20


class Result(NamedTuple):
    columns: list[str]
    rows: list[Any]


class QueryRefused(ValueError):
    """The message is one sentence for the analyst."""

    @classmethod
    def out_of_bounds(cls, cause: object) -> QueryRefused:
        return cls(f"A query is one SELECT on the tables {', '.join(readable_tables())} ({cause}).")

    @classmethod
    def too_slow(cls, limits: Limits) -> QueryRefused:
        return cls(f"The query was stopped at its time limit of {limits.seconds:g} s; --timeout sets another.")

    @classmethod
    def too_large(cls, limits: Limits) -> QueryRefused:
        return cls(f"The query needs over {limits.megabytes:,} MB; raise --max-mb, or use `kanly dump`.")
