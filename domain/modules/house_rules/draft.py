"""The faction draft (HOUSE-4)."""

from __future__ import annotations

from kanly.domain.engine.modules import house_rule
from kanly.domain.position import Position
from kanly.domain.table.lobby import FACTIONS_DRAFTED

DRAFT = house_rule(
    "faction_draft", "Faction draft", "Seats with no faction pick one in turn, in an order drawn by lot."
).id


@FACTIONS_DRAFTED.of(DRAFT)
def picked_in_turn(p: Position) -> str:
    return "HOUSE-4"
