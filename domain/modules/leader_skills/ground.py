"""The spice where a battle is fought: the Smuggler takes it, and the Sandmaster adds to it (SKILL-59, SKILL-62)."""

from __future__ import annotations

from kanly.domain.components.ids import TerritoryId
from kanly.domain.components.skills import SANDMASTER, SMUGGLER
from kanly.domain.engine.table import Table
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.skills import fields, side_fielding
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.battle import RESULT_FIXED, SPOILS, Battle, winning_side
from kanly.domain.rules.phases.battle.field import in_battle
from kanly.domain.rules.phases.battle.verdict import disc_strength
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import atlas

SPICE_ADDED = 3


def heaps_in(p: Position, territory: TerritoryId) -> list[str]:
    return [location for location in atlas(p).locations_in[territory] if location in p.spice]


@RESULT_FIXED.of(SKILLED)
def smuggle(t: Table, battle: Battle) -> None:
    if side := side_fielding(t.p, SMUGGLER):
        room = disc_strength(t.p, side)
        for location in heaps_in(t.p, battle.territory):
            taken = min(room, t.p.spice[location])
            pay(t, "SKILL-62", location, side.lead, taken, SMUGGLER)
            room -= taken


@SPOILS.of(SKILLED)
def raise_spice(t: Table, battle: Battle) -> None:
    side = winning_side(t.p)
    if side and fields(t.p, side, SANDMASTER) and in_battle(t.p, side.lead):
        for location in heaps_in(t.p, battle.territory)[:1]:
            pay(t, "SKILL-59", BANK, location, SPICE_ADDED, SANDMASTER)
