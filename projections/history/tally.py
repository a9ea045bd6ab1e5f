"""What the tidy tables share: each is filled by a tally that watches a few types of event."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

from kanly.domain.engine.events import Event
from kanly.domain.position import Position
from kanly.projections.history.schema import Row

# The first columns of every tidy table: game_id, seq, step and turn.
When: TypeAlias = tuple[str, int, int, int]
Watcher: TypeAlias = Callable[[Any, Position, When], None]


class Tally:
    """A watcher gets the position as it was just before its event, and never gets a rewound event.

    It may go on filling in a row that it has added. A fork can start in the middle of anything, so it must
    cope with an end whose beginning it never saw.
    """

    # The tables that it fills.
    rows: ClassVar[tuple[type[Row], ...]]

    def __init__(self, add: Callable[[Row], None]) -> None:
        self.add = add

    def watchers(self) -> dict[type[Event], Watcher]:
        raise NotImplementedError
