"""Accompanying shipments, and advisors that flip (BG-2, ADV-1 to ADV-11)."""

from __future__ import annotations

from collections.abc import Collection

from kanly.domain.board.places import territory_of
from kanly.domain.components.board import POLAR_SINK
from kanly.domain.components.factions import BENE_GESSERIT
from kanly.domain.components.forces import RESERVES, Forces
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision, done, stage
from kanly.domain.engine.hooks import BETWEEN_STAGES, Question
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.arrival import ENTRY, LANDED, Arrival, ship
from kanly.domain.rules.phases.setup import DEPLOYMENT, STARTS_BY_CHOICE, Setup
from kanly.domain.rules.phases.shipment_movement import SHIPPING_OPENS, ShipmentAndMovement
from kanly.domain.rules.pieces.forces import ADVISORS, LOCKED_ADVISORS, ForcesPlaced, stance_on_landing, transfer
from kanly.domain.rules.pieces.territories import (
    ally_in_the_way,
    atlas,
    free_to_leave,
    full_strongholds,
    in_storm,
    is_neutral,
    occupies,
    partner_of,
    present,
)
from kanly.domain.rules.powers import Power, decline

# How many forces may accompany a shipment to the Polar Sink, if not one.
COMPANY: Question[int] = Question()

BG = BENE_GESSERIT
ONE = Forces(1)


class Flipped(Fact, frozen=True):
    """All the faction's forces in a territory became advisors, or fighters."""

    seen = PUBLIC
    faction: FactionId
    territory: TerritoryId
    advisors: bool

    def apply(self, p: Position) -> None:
        advisors = p.factions[self.faction].advisors
        if self.advisors:
            advisors[self.territory] = False
        else:
            del advisors[self.territory]


@BETWEEN_STAGES.of(BG)
def advisors_left_alone(t: Table) -> None:
    for territory in sorted(t.p.factions[BG].advisors):
        if len(present(t.p, territory)) == 1:
            t.emit(Flipped("ADV-11", BG, territory, advisors=False))


def may_become_fighters(p: Position, territory: TerritoryId) -> bool:
    """ADV-9, ADV-10."""
    return (
        p.factions[BG].advisors.get(territory) is False
        and bool(free_to_leave(p, BG, territory))
        and not ally_in_the_way(p, BG, territory, as_advisors=False)
        and territory not in full_strongholds(p, BG)
    )


class FirstAdvisor(Frame):
    shown = "The Bene Gesserit place their force"

    @decision
    def place(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            to = ask.one_of("to", "Where", "location", list(dict.fromkeys([POLAR_SINK, *atlas(p).open_to_all])))
            t = ask.commit()
            # A game that was begun by the first release has it in the Polar Sink already.
            if to != (origin := POLAR_SINK if p.factions[BG].forces else RESERVES):
                stance = stance_on_landing(p, BG, territory_of(to), ADVISORS)
                transfer(t, ForcesPlaced("ADV-2", BG, {origin: ONE}, to, "setup", stance))
            return None

        return Prompt(BG, "place_advisor", "Place your one force anywhere, as an advisor.", "ADV-2", form)


@STARTS_BY_CHOICE.of(BG)
def start_anywhere(p: Position, faction: FactionId) -> bool:
    return faction == BG and p.rules.advanced


@DEPLOYMENT.of(BG)
def first_advisor(t: Table, setup: Setup) -> Frame | None:
    return FirstAdvisor() if t.p.rules.advanced else None


class TakeUpArms(Power):
    """Advisors become fighters by choice: after a move (ADV-6), or declared before the shipments (ADV-8)."""

    shown = "Advisors in {territory} may become fighters"
    announced = "The advisors in {territory} would become fighters"
    advantage = advantage("flip_to_fighters", "a flip to fighters", BG, "ADV-6", "KAR-7", advanced=True)
    territory: TerritoryId
    declared: bool = False

    def question(self, p: Position) -> str | None:
        return None if self.declared else f"Flip your advisors in {name(self.territory)} to fighters?"

    def aimed_at(self, p: Position) -> Collection[str]:
        return present(p, self.territory)

    def take_effect(self, t: Table) -> Next:
        if may_become_fighters(t.p, self.territory):
            t.emit(Flipped("ADV-8" if self.declared else "ADV-6", BG, self.territory, advisors=False))
        return None


@LANDED.of(BG)
def flip_after_moving(t: Table, arrival: Arrival) -> Frame | None:
    may = arrival.entrant == BG and not arrival.joined_own and may_become_fighters(t.p, arrival.territory)
    return TakeUpArms(arrival.territory) if may else None


def _ready_for_battle(p: Position) -> list[str]:
    return [territory for territory in sorted(p.factions[BG].advisors) if may_become_fighters(p, territory)]


class DeclareBattle(Frame):
    shown = "The Bene Gesserit may declare battles"
    territories: tuple[TerritoryId, ...] = ()

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            territories = ask.some_of(
                "territories", "Where advisors become fighters", "territory", _ready_for_battle(p)
            )
            if not territories:
                return decline(ask, BG, "declare_battle")
            ask.commit().note(self, territories=territories)
            return None

        return Prompt(BG, "declare_battle", "Before anyone ships, flip any advisors to fighters.", "ADV-8", form)

    @stage
    def flip(self, t: Table) -> Next:
        if not self.territories:
            return None
        territory = self.territories[0]
        t.note(self, territories=self.territories[1:])
        return again(TakeUpArms(territory, declared=True))


@SHIPPING_OPENS.of(BG)
def declare_battle(t: Table, phase: ShipmentAndMovement) -> Frame | None:
    return DeclareBattle() if _ready_for_battle(t.p) else None


class Intrusion(Power):
    shown = "Intrusion in {territory}"
    announced = "The fighters in {territory} would become advisors"
    advantage = advantage("intrusion", "Intrusion", BG, "ADV-7", "KAR-7", advanced=True)
    territory: TerritoryId

    def question(self, p: Position) -> str:
        return f"Another faction has entered {name(self.territory)}. Flip your fighters there to advisors?"

    def aimed_at(self, p: Position) -> Collection[str]:
        return [p.frame(Arrival).entrant]

    def take_effect(self, t: Table) -> Next:
        if occupies(t.p, BG, self.territory) and len(present(t.p, self.territory)) > 1:
            t.emit(Flipped("ADV-7", BG, self.territory, advisors=True))
        return None


@ENTRY.of(BG)
def intrusion(t: Table, arrival: Arrival) -> Frame | None:
    p, territory = t.p, arrival.territory
    if not p.rules.advanced or not occupies(p, BG, territory) or is_neutral(p, territory):
        return None
    friendly = arrival.entrant == BG or (arrival.entrant == p.factions[BG].ally and not partner_of(p, BG))
    return Intrusion(territory) if not friendly and territory in p.factions[arrival.entrant].forces else None


class Accompaniment(Power):
    shown = "Bene Gesserit may accompany"
    announced = "A Bene Gesserit force would land in {to}"
    advantage = advantage("accompany", "their free force", BG, "BG-2", "KAR-7")
    shipped_to: str
    to: str = POLAR_SINK
    count: int = 1

    def _places(self, p: Position) -> list[str]:
        to, territory = self.shipped_to, territory_of(self.shipped_to)
        barred = (
            territory in (POLAR_SINK, p.aftermath)
            or in_storm(p, to)
            or ally_in_the_way(p, BG, territory, as_advisors=True)
        )
        return [*[POLAR_SINK] * (p.aftermath != POLAR_SINK), *[to] * (p.rules.advanced and not barred)]

    @decision
    def offer(self, p: Position) -> Waiting:
        return super().offer(p) if p.factions[BG].reserves and self._places(p) else done()

    def question(self, p: Position) -> str:
        return f"Send a free force with the shipment to {name(self.shipped_to)}?"

    def declare(self, p: Position, ask: Ask) -> None:
        if (to := ask.one_of("to", "To", "location", self._places(p), rule="ADV-4")) != self.to:
            ask.commit().note(self, to=to)
        elif (most := min(COMPANY.first(p) or 1, p.factions[BG].reserves.total)) > 1:
            count = ask.number("count", "How many", 1, most, optional=True)
            ask.commit().note(self, count=count)

    def aimed_at(self, p: Position) -> Collection[str]:
        return [] if self.to == POLAR_SINK else [p.frame(Arrival).entrant]

    def take_effect(self, t: Table) -> Next:
        if not t.p.factions[BG].reserves or self.to not in self._places(t.p):
            return None
        rule = "BG-2" if self.to == POLAR_SINK else "ADV-4"
        taken = {RESERVES: t.p.factions[BG].reserves.cheapest(self.count)}
        return ship(t, rule, BG, taken, self.to, "accompaniment", off_planet=True, coming_as=LOCKED_ADVISORS)


@ENTRY.of(BG)
def accompaniment(t: Table, arrival: Arrival) -> Frame | None:
    return Accompaniment(arrival.to) if arrival.off_planet and arrival.entrant != BG else None
