"""Dealing the unknown afresh: a position that fits all that one seat knows.

`veil` blanks out every declared secret, `recall` gathers what the feed says of them, and `deal` fills the blanks.
Only the first sees the true position, so an imagined one can hold nothing of it that the seat may not know.
"""

from __future__ import annotations

from collections.abc import Iterable

from kanly.domain.position import Position
from kanly.projections.imagine.dealing import deal
from kanly.projections.imagine.dice import Dice
from kanly.projections.imagine.recall import Recall
from kanly.projections.imagine.veiling import veil
from kanly.projections.seat.view_types import FeedEntry


def imagine(p: Position, seat: str | None, feed: Iterable[FeedEntry], dice: Dice) -> Position:
    return deal(veil(p, seat), Recall().read(feed), dice)
