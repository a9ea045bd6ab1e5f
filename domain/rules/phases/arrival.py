"""Entering a territory. Every source of entry lands its forces here and gets the same frame (ENTRY-1 to ENTRY-7)."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.forces import RESERVES, Forces, Group, together
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, done, stage
from kanly.domain.engine.hooks import Moment, Notice
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.pieces.forces import (
    FIGHTERS,
    ForcesMoved,
    ForcesShipped,
    place,
    stance_of,
    stance_on_landing,
    transfer,
    uncovered,
)
from kanly.domain.rules.pieces.territories import atlas

# The forces are down, and what they are and how many is still being settled.
LANDED: Moment[Arrival] = Moment()
# Who reacts to this arrival, numbered as in ENTRY-4. A provider emits nothing: it is asked once on arrival
# and again at its turn, and acts only if it would have both times (ENTRY-6).
ENTRY: Moment[Arrival] = Moment()
# This faction has completed a shipment from off-planet, or to another world.
SHIPPED_FROM_OFF_PLANET: Notice[FactionId] = Notice()


class ArrivalRecorded(Fact, frozen=True):
    """The receipt of an entry: history, and never checked again."""

    seen = PUBLIC
    entrant: FactionId
    to: str
    source: str
    forces: int
    advisors: bool = False
    off_planet: bool = False


class Arrival(Frame):
    shown = "{entrant} arrive in {to} by {source}"
    entrant: FactionId
    to: str
    source: str
    forces: Forces
    off_planet: bool = False
    joined_own: bool = False
    invited: tuple[str, ...] = ()
    # How many of the forces died as they landed.
    lost: int = 0

    @property
    def territory(self) -> TerritoryId:
        return territory_of(self.to)

    def as_advisors(self, p: Position) -> bool:
        return self.territory in p.factions[self.entrant].advisors

    @stage
    def landed(self, t: Table) -> Next:
        return LANDED.run(t, self)

    @stage
    def record(self, t: Table) -> Next:
        advisors = self.as_advisors(t.p)
        t.emit(
            ArrivalRecorded("ENTRY-1", self.entrant, self.to, self.source, self.forces.total, advisors, self.off_planet)
        )
        if not (invited := ENTRY.interested(t, self)):
            return done()
        t.note(self, invited=invited)
        return None

    @stage
    def reactions(self, t: Table) -> Next:
        return ENTRY.run(t, self, self.invited)


def ship(
    t: Table,
    rule: str,
    faction: FactionId,
    taken: Group,
    to: str,
    source: str,
    *,
    off_planet: bool,
    coming_as: str = FIGHTERS,
) -> Arrival | None:
    """Ship the forces, and give the arrival to open, unless that was no entry (ENTRY-3)."""
    to_the_board = to in atlas(t.p).on_board
    to_a_world = bool(t.p.factions[faction].homes) if to == RESERVES else not to_the_board
    if off_planet or to_a_world:
        SHIPPED_FROM_OFF_PLANET.tell(t, faction)
    if not taken:
        return None
    if to == RESERVES or to in t.p.factions[faction].homes:
        taken = uncovered(t, faction, taken)
    if not to_the_board:
        if taken:
            transfer(t, ForcesShipped(rule, faction, taken, to, source))
        return None
    joined = territory_of(to) in t.p.factions[faction].forces
    transfer(
        t, ForcesShipped(rule, faction, taken, to, source, stance_on_landing(t.p, faction, territory_of(to), coming_as))
    )
    return Arrival(faction, to, source, together(taken), off_planet, joined)


def by_origin(group: Group) -> dict[TerritoryId, Group]:
    parts: dict[TerritoryId, Group] = {}
    for location, forces in group.items():
        parts.setdefault(territory_of(location), {})[location] = forces
    return parts


def relocate(t: Table, rule: str, faction: FactionId, group: Group, to: str, source: str) -> Arrival | None:
    """Move the forces, and give the arrival to open, unless they stayed in their territory (ENTRY-3)."""
    parts, territory = by_origin(group), territory_of(to)
    joined = territory in t.p.factions[faction].forces
    # Of parts that start in different territories, fighters land first.
    for origin in sorted(parts, key=t.p.factions[faction].advisors.__contains__):
        stance = stance_on_landing(t.p, faction, territory, stance_of(t.p, faction, origin))
        transfer(t, ForcesMoved(rule, faction, parts[origin], to, source, stance))
    entering = together(group) - together(parts.get(territory, {}))
    entered = entering and atlas(t.p).places[territory].on_board
    return Arrival(faction, to, source, entering, False, joined) if entered else None


def bring_in(t: Table, rule: str, faction: FactionId, forces: Forces, to: str, source: str) -> Arrival | None:
    """Reserves go somewhere by what is no shipment. Gives the arrival to open, if that is an entry."""
    joined = territory_of(to) in t.p.factions[faction].forces
    place(t, rule, faction, forces, to, source)
    return Arrival(faction, to, source, forces, False, joined) if to in atlas(t.p).on_board else None
