"""Phase 8: Spice Collection (COL-1 to COL-3)."""

from __future__ import annotations

from typing import NamedTuple

from kanly.domain.board.places import territory_of
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, stage
from kanly.domain.engine.hooks import Moment, Poll, Question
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
ELITE_LOAD: Question[FactionId, int] = Question()
# What each faction will take is known. Providers may share out `loads` differently, or add to `skimmed` or `unpaid`.
BEFORE_COLLECTING: Moment[Collection] = Moment()
# The rule by which strongholds pay their income at this table, or "" if they do not.
STRONGHOLDS_PAY: Question[str] = Question()
# What the bank pays for occupying a place, beyond COL-2.
RENTS: Poll[list[Rent]] = Poll()
# The spice is collected and the rents are paid.
COLLECTED: Moment[Collection] = Moment()


class Load(Value, frozen=True):
    faction: FactionId
    location: str
    amount: int


class Rent(NamedTuple):
    rule: str
    faction: FactionId
    amount: int
    reason: str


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


def income_rule(p: Position) -> str:
    rule = STRONGHOLDS_PAY.first(p)
    return ("COL-2" if p.rules.advanced else "") if rule is None else rule


class Collection(Frame):
    shown = "Spice Collection"
    loads: tuple[Load, ...] = ()
    unpaid: tuple[tuple[str, str], ...] = ()  # faction and stronghold
    # Taken out of others' loads, by the rule `skimmed_by`.
    skimmed: tuple[Load, ...] = ()
    skimmed_by: str = ""

    def from_the_board(self, faction: FactionId) -> int:
        return sum(load.amount for load in self.loads if load.faction == faction)

    def rents(self, p: Position) -> list[Rent]:
        rule = income_rule(p)
        printed = [
            Rent(rule, faction, place.income, "stronghold_income")
            for place in atlas(p).places.values()
            if place.income and rule
            for faction in occupants(p, place.id)
            if (faction, place.id) not in self.unpaid
        ]
        return [*printed, *(rent for more in RENTS.all(p) for rent in more)]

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
        for load in self.skimmed:
            pay(t, self.skimmed_by, load.location, load.faction, load.amount, "collection")
        return None

    @stage
    def income(self, t: Table) -> Next:
        for rent in self.rents(t.p):
            pay(t, rent.rule, BANK, rent.faction, rent.amount, rent.reason)
        return None

    @stage
    def collected(self, t: Table) -> Next:
        return COLLECTED.run(t, self)
