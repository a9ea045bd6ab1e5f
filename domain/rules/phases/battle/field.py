"""The ground of a battle: the sectors of its territory that the storm leaves joined (BAT-1, BAT-3)."""

from __future__ import annotations

from itertools import groupby

from kanly.domain.components.forces import Group, together
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.hooks import Question
from kanly.domain.position import Position, Side
from kanly.domain.rules.pieces.territories import atlas, forces_in, in_storm

# Are battles fought as if there were no storm?
STORM_IS_NO_BAR: Question[bool] = Question()


def stretches(p: Position, territory: TerritoryId) -> list[tuple[str, ...]]:
    """A territory's sectors lie in a line, so the storm leaves at most two runs of them."""
    locations = atlas(p).locations_in[territory]
    if STORM_IS_NO_BAR.first(p):
        return [locations]
    return [tuple(run) for stormy, run in groupby(locations, lambda each: in_storm(p, each)) if not stormy]


def in_battle(p: Position, faction: FactionId) -> Group:
    """The faction's forces in the battle. Those in the storm, or cut off by it, take no part."""
    here, ground = forces_in(p, faction, p.fight.territory), p.fight.locations
    return {location: here[location] for location in here if location in ground} if ground else here


def hides_its_forces(p: Position, side: Side) -> bool:
    """A face-down No-Field token stands behind its dial."""
    return together(in_battle(p, side.troops)).no_field > 0
