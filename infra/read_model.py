"""What a read model is: disposable tables, and a pure fold of one game into their rows."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol
from uuid import UUID

from kanly.domain.steps import Step
from kanly.infra.store import Store
from kanly.infra.store.sql import Row


@dataclass(frozen=True)
class Table:
    """`columns` maps names to SQL types. The first is the game's id as text, and leads the `key`.

    New rows are added to the game's earlier ones or, with `replace`, take their place. `repeated` has sets of columns
    whose values recur together, in a table that gets all of a game's rows at once.
    """

    name: str
    columns: Mapping[str, str]
    key: Sequence[str]
    replace: bool = False
    indexes: Sequence[Sequence[str]] = ()
    repeated: Sequence[Sequence[str]] = ()
    # With `repeated`: the columns by which it is joined, where those are not its key.
    joined_by: Sequence[str] = ()

    @property
    def game_column(self) -> str:
        return next(iter(self.columns))


class Projector(Protocol):
    """The fold of one game."""

    def add(self, step: Step) -> None:
        """Fold the next step. Raises Damaged, as `Game.fold` does."""

    def take(self) -> Mapping[str, Sequence[Row]]:
        """Rows by table name: those made since the last call, and all of the game's for a `replace` table."""


@dataclass(frozen=True)
class ReadModel:
    """Raise `version` whenever the tables or the rows change: the model is then rebuilt."""

    name: str
    version: int
    tables: Sequence[Table]
    projector: Callable[[UUID], Projector]
    # Called after the tables have been made, to grant access to them for example.
    created: Callable[[Store], None] = lambda store: None
