"""Phase 8: Spice Collection (COL-1 to COL-3)."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.engine.frames import Frame, Next, done, stage
from kanly.domain.engine.hooks import Moment, Question
from kanly.domain.engine.table import Table
from kanly.domain.position import Position, Value
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import (
    atlas,
    forces_at,
    has_ornithopters,
    occupants,
)

# How much does each of this faction's elites carry?
ELITE_LOAD: Question[[str], int] = Question()
# What each faction will take is known. Providers may share out `loads` differently, or add to `unpaid`.
BEFORE_COLLECTING: Moment[Collection] = Moment()


class Load(Value, frozen=True):
    faction: str
    location: str
    amount: int


def loads(p: Position) -> tuple[Load, ...]:
    taken = []
    for location, spice in sorted(p.spice.items()):
        for faction in occupants(p, territory_of(location)):
            forces, rate = forces_at(p, faction, location), 3 if has_ornithopters(p, faction) else 2
            capacity = (forces.total - forces.elite) * rate + forces.elite * (ELITE_LOAD.first(p, faction) or rate)
            if capacity:  # One that finds nothing left has still collected there, for OCC-9.
                taken.append(Load(faction, location, min(spice, capacity)))
                spice -= taken[-1].amount
    return tuple(taken)


class Collection(Frame):
    shown = "Spice Collection"
    loads: tuple[Load, ...] = ()
    unpaid: tuple[tuple[str, str], ...] = ()  # faction and stronghold

    @stage
    def weigh(self, t: Table) -> Next:
        if taken := loads(t.p):
            t.note(self, loads=taken)
        return None

    @stage
    def sharing(self, t: Table) -> Next:
        return BEFORE_COLLECTING.run(t, self)

    @stage
    def collect(self, t: Table) -> Next:
        for load in self.loads:
            pay(t, "COL-1", load.location, load.faction, load.amount, "collection")
        return None if t.p.rules.advanced else done()

    @stage
    def income(self, t: Table) -> Next:
        for place in atlas(t.p).places.values():
            for faction in occupants(t.p, place.id) if place.income else ():
                if (faction, place.id) not in self.unpaid:
                    pay(t, "COL-2", BANK, faction, place.income, "stronghold_income")
        return None
