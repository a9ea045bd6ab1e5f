"""How a table is declared. The one declaration gives the SQL schema, the Parquet schema and the docs."""

from __future__ import annotations

from enum import Enum
from inspect import cleandoc
from typing import Annotated as Col
from typing import ClassVar, NamedTuple, NewType, get_args, get_type_hints

from msgspec import Struct

# 0 or 1, not a boolean, so that avg(won) and `won = 1` mean the same on every database.
Flag = NewType("Flag", int)
# ISO 8601 in UTC, to the millisecond.
Time = NewType("Time", str)
Json = NewType("Json", str)
GameId = Col[str, "The game."]
TurnNumber = Col[int, "The turn; 0 in the lobby and in setup."]
Phase = Col[str, "`lobby`, `setup` or the phase, such as `bidding`."]

NO, YES = Flag(0), Flag(1)


def flag(truth: object) -> Flag:
    return YES if truth else NO


class Kind(Enum):
    TEXT = str
    INTEGER = int
    NUMBER = float
    FLAG = Flag
    TIME = Time
    JSON = Json


class Row(Struct, gc=False):
    """A subclass is a table, and its fields, each `Annotated[type, "meaning"]`, are the columns."""

    table: ClassVar[str]
    key: ClassVar[tuple[str, ...]]


class Happening(Row):
    """A row of a tidy table, made at one event that no rewind undid."""

    key: ClassVar[tuple[str, ...]] = ("game_id", "seq")
    game_id: GameId
    seq: Col[int, "The row of `events` at which it happened."]
    step: Col[int, "The step."]
    turn: Col[int, "The turn."]


class Column(NamedTuple):
    name: str
    kind: Kind
    nullable: bool
    meaning: str


class AnalystTable(NamedTuple):
    name: str
    meaning: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]

    @classmethod
    def of(cls, row: type[Row]) -> AnalystTable:
        hints, columns = get_type_hints(row, include_extras=True), []
        for name in row.__struct_fields__:
            declared, meaning = get_args(hints[name])
            kind, *none = get_args(declared) or (declared,)
            columns.append(Column(name, Kind(kind), bool(none), meaning))
        return cls(row.table, cleandoc(row.__doc__ or ""), tuple(columns), row.key)
