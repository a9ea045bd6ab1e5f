"""Turn orders that a card can change (CACHE-7)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import Moment
from kanly.domain.engine.table import Table
from kanly.domain.position import PHASE, Position

GOES_FIRST, GOES_LAST = "goes_first", "goes_last"

# Nobody has acted yet in this frame.
BEFORE_ANYONE_ACTS: Moment[InOrder] = Moment()


class InOrder(Frame):
    """A frame in which factions act one after another."""

    # The name of the order, and how long a change to it lasts.
    queue: ClassVar[str]
    lasts: ClassVar[str] = PHASE

    def still_to_come(self, p: Position) -> Sequence[str]:
        """Those who have not acted."""
        raise NotImplementedError

    def may_go_last(self, p: Position, faction: FactionId) -> bool:
        return faction in self.still_to_come(p)

    def step_back(self, t: Table, faction: FactionId) -> None:
        """The faction has just been sent to the end of the order, perhaps while it was being asked."""


def in_order(p: Position, queue: str, factions: Sequence[FactionId]) -> Sequence[FactionId]:
    if not p.effects:
        return factions
    return sorted(factions, key=lambda each: p.has(GOES_LAST, each, queue) - p.has(GOES_FIRST, each, queue))
