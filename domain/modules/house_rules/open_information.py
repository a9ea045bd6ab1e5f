"""House rules that show everyone more (HOUSE-17, HOUSE-18)."""

from __future__ import annotations

from kanly.domain.engine.modules import house_rule
from kanly.domain.position import HAND_SIZES, OPEN_TO_ALL, SPICE_HELD, Position

SPICE = house_rule("open_spice", "Open spice", "Everyone sees how much spice each faction has.").id
HANDS = house_rule("open_hand_sizes", "Open hand sizes", "Everyone sees how many cards each faction holds.").id


@OPEN_TO_ALL.of(SPICE)
def open_spice(p: Position) -> str:
    return SPICE_HELD


@OPEN_TO_ALL.of(HANDS)
def open_hand_sizes(p: Position) -> str:
    return HAND_SIZES
