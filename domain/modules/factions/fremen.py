"""The Fremen: at home with the desert, the storm and the worms."""

from __future__ import annotations

from collections.abc import Collection

from kanly.domain.board.paths import within_range
from kanly.domain.board.places import SAND, territory_of
from kanly.domain.components.board import FREMEN_REACH, FREMEN_START, HABBANYA_SIETCH, SIETCH_TABR, TUEKS_SIETCH
from kanly.domain.components.factions import ATREIDES, EMPEROR, FREMEN, HARKONNEN, RICHESE, TLEILAXU
from kanly.domain.components.forces import NO_FORCES, Forces, together
from kanly.domain.components.ids import NOWHERE, FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import Fact, secret
from kanly.domain.engine.frames import Frame, Next, again, decision, stage
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.modules import faction_module
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, TURN, Position, Side
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.arrival import LANDED, Arrival
from kanly.domain.rules.phases.battle.battle import PLAN_ADVANTAGES, Battle, side_with_troops
from kanly.domain.rules.phases.battle.dial import STRENGTH, Strength, fieldable, takes_support
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.mentat_pause import DEFAULT_WIN
from kanly.domain.rules.phases.movement import RANGE, Moving, Range
from kanly.domain.rules.phases.nexus import Nexus
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms
from kanly.domain.rules.phases.routes import Route, shipping_bars
from kanly.domain.rules.phases.setup import DEPLOYMENT, Setup
from kanly.domain.rules.phases.shipment import ROUTES, Shipping
from kanly.domain.rules.phases.spice_blow import (
    BLOW_CLOSES,
    BLOW_PLACED,
    NO_RIDES,
    WORM_APPEARS,
    WORM_RIDE,
    Blow,
    SpiceBlow,
    Worm,
    WormAppeared,
    declare_ride,
)
from kanly.domain.rules.phases.storm import STORM_PASSED, STORM_STRIKES, Storm
from kanly.domain.rules.pieces.effects import Shown
from kanly.domain.rules.pieces.forces import place
from kanly.domain.rules.pieces.spice import half
from kanly.domain.rules.pieces.territories import atlas, forces_at, in_storm, occupants, partner_of, present
from kanly.domain.rules.powers import Power
from kanly.domain.rules.special_karama import SpecialKarama, SpecialKaramaWindow, special_ready, special_window

faction_module(FREMEN)

LONG_STRIDE = advantage("fremen_range", "their range of two", FREMEN, "FRE-2", "KAR-9")
INTO_THE_STORM = advantage("ship_into_storm", "a shipment into the storm", FREMEN, "FRE-10", "KAR-9", advanced=True)
ALLY_REVIVAL = advantage("fremen_revival", "the Fremen's free revival", FREMEN, "FRE-6", "KAR-9", until=TURN, lent=True)
FEDAYKIN = advantage(
    "fedaykin",
    "the strength of the Fedaykin",
    FREMEN,
    "FRE-11",
    "KAR-9",
    until=BATTLE,
    with_the_plan=True,
    advanced=True,
)
NO_SPICE = advantage(
    "fight_without_spice",
    "full strength without spice",
    FREMEN,
    "FRE-12",
    "KAR-9",
    until=BATTLE,
    with_the_plan=True,
    advanced=True,
)

STARTING_FORCES = 10
GREAT_FLAT = "the_great_flat:15"


class FremenStart(Frame):
    shown = "The Fremen place their forces"

    @decision
    def split(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            reserves = p.factions[FREMEN].reserves
            elites = ask.number("elite", "How many Fedaykin among the ten", 0, reserves.elite, optional=True)
            count = STARTING_FORCES - elites
            group = ask.forces("forces", "Ordinary forces", dict.fromkeys(FREMEN_START, Forces(count)), count, count)
            room = dict.fromkeys(FREMEN_START, Forces(elite=elites))
            fedaykin = ask.forces("elites", "Fedaykin", room, elites, elites)
            t = ask.commit()
            for to in sorted(group | fedaykin):
                place(t, "SETUP-4", FREMEN, group.get(to, NO_FORCES) + fedaykin.get(to, NO_FORCES), to, "setup")
            return None

        return Prompt(FREMEN, "place_fremen", "Split ten forces over your starting territories.", "SETUP-4", form)


@DEPLOYMENT.of(FREMEN)
def fremen_start(t: Table, setup: Setup) -> Frame | None:
    return FremenStart()


def _reach(p: Position) -> tuple[str, ...]:
    """The printed territories, and any place that has appeared as near to the Great Flat (DISC-28)."""
    now = atlas(p)
    near = within_range(now, GREAT_FLAT, 2, 0)
    return (*FREMEN_REACH, *(each.id for each in now.added if each.id in near and not each.only_for))


@ROUTES.of(FREMEN)
def send_reserves(p: Position, shipping: Shipping, routes: list[Route]) -> None:
    if shipping.faction != FREMEN:
        return
    route = routes[0]
    route.rule, route.places, route.free = "FRE-1", _reach(p), True
    if p.rules.advanced and shipping.may_use(p, INTO_THE_STORM):
        route.barred = shipping_bars(p, FREMEN, storm=False)
        route.advantages_to = {location: INTO_THE_STORM for location in route.places if in_storm(p, location)}


def _half_die(location: str, forces: Forces, rule: str) -> TakeLosses:
    return TakeLosses(FREMEN, {location: forces}, forces.sets_of(half(forces.total)), rule, "storm")


@LANDED.of(FREMEN)
def landed_in_storm(t: Table, arrival: Arrival) -> Frame | None:
    """A place inside another shelters even those who land there (DISC-30)."""
    if arrival.entrant != FREMEN or not in_storm(t.p, arrival.to) or atlas(t.p).place_of(arrival.to).within:
        return None
    t.note(arrival, lost=half(arrival.forces.total))
    return _half_die(arrival.to, arrival.forces, "FRE-10")


@RANGE.of(FREMEN)
def fremen_range(p: Position, move: Moving, terms: Range) -> None:
    if move.faction == FREMEN:
        terms.aided, terms.advantage = 2, LONG_STRIDE


class StormShelter(Power):
    shown = "The Fremen weather the storm"
    advantage = advantage("storm_losses", "their half losses in the storm", FREMEN, "FRE-9", "KAR-9", advanced=True)
    caught: tuple[str, ...]

    def take_effect(self, t: Table) -> Next:
        storm = t.p.frame(Storm)
        t.note(storm, spared=(*storm.spared, *((FREMEN, territory_of(each)) for each in self.caught)))
        return None

    @stage
    def losses(self, t: Table) -> Next:
        if not self.caught:
            return None
        location = self.caught[0]
        t.note(self, caught=self.caught[1:])
        return again(_half_die(location, forces_at(t.p, FREMEN, location), "FRE-9"))


@STORM_STRIKES.of(FREMEN)
def storm_shelter(t: Table, storm: Storm) -> Frame | None:
    caught = tuple(storm.caught(t.p, FREMEN)) if t.p.rules.advanced else ()
    return StormShelter(caught) if caught else None


class StormCardDrawn(Fact, frozen=True):
    """The next turn's storm card was drawn face down."""

    seen = secret("sectors")
    sectors: int

    def apply(self, p: Position) -> None:
        p.storm_card = self.sectors


def draw_storm_card(t: Table, rule: str) -> None:
    t.emit(StormCardDrawn(rule, int(t.draw_lots(rule, "storm_card", "123456")[0])))


class StormForecast(Power):
    shown = "The Fremen look at the storm card"
    advantage = advantage("storm_forecast", "their look at the storm card", FREMEN, "FRE-7", "KAR-9", advanced=True)

    def take_effect(self, t: Table) -> Next:
        t.emit(Shown("FRE-7", (FREMEN,), "storm_card", "storm", (str(t.p.storm_card),)))
        return None


@STORM_PASSED.of(FREMEN)
def storm_forecast(t: Table, storm: Storm) -> Frame | None:
    if not t.p.rules.advanced:
        return None
    draw_storm_card(t, "STORM-3")
    return StormForecast()


class SteerWorm(Power):
    shown = "The Fremen may place the worm"
    announced = "The worm would appear in {territory}"
    advantage = advantage("place_worm", "their placing of a worm", FREMEN, "FRE-8", "KAR-9", advanced=True)
    territory: TerritoryId = NOWHERE

    def question(self, p: Position) -> str:
        return "Another worm has come. Place it in a sand territory of your choice?"

    def declare(self, p: Position, ask: Ask) -> None:
        territory = ask.one_of("territory", "Where", "territory", atlas(p).of_kind(SAND))
        ask.commit().note(self, territory=territory)

    def aimed_at(self, p: Position) -> Collection[str]:
        return present(p, self.territory)

    def take_effect(self, t: Table) -> Next:
        t.note(t.p.frame(Worm), territory=self.territory, devours=True)
        t.emit(WormAppeared("FRE-8", self.territory))
        return None


@WORM_APPEARS.of(FREMEN)
def place_worm(t: Table, worm: Worm) -> Frame | None:
    return SteerWorm() if t.p.rules.advanced and not worm.devours else None


def _spare(t: Table, faction: FactionId) -> None:
    worm = t.p.frame(Worm)
    t.note(worm, spared=(*worm.spared, faction))


class WormImmunity(Power):
    shown = "The worm spares the Fremen"
    advantage = advantage("worm_immunity", "their safety from worms", FREMEN, "FRE-3", "KAR-9")

    def take_effect(self, t: Table) -> Next:
        _spare(t, FREMEN)
        return None


@WORM_APPEARS.of(FREMEN)
def worm_immunity(t: Table, worm: Worm) -> Frame | None:
    return WormImmunity() if worm.threatens(t.p, FREMEN) else None


class SpareAlly(Power):
    shown = "The Fremen may spare {ally} from the worm"
    advantage = advantage("spare_ally", "their ally's safety from a worm", FREMEN, "FRE-5", "KAR-9")
    eager = True
    ally: FactionId

    def question(self, p: Position) -> str:
        return f"Spare the forces of {name(self.ally)} from the worm?"

    def take_effect(self, t: Table) -> Next:
        _spare(t, self.ally)
        return None


@WORM_APPEARS.of(FREMEN)
def spare_ally(t: Table, worm: Worm) -> Frame | None:
    ally = t.p.factions[FREMEN].ally
    return SpareAlly(ally) if ally and worm.threatens(t.p, ally) else None


class WormRide(Moving):
    shown = "The Fremen may ride the worm from {territory}"
    source, rule, text = "worm_ride", "FRE-4", "Ride the worm to anywhere, or stay."
    territory: TerritoryId = NOWHERE

    def origins(self, p: Position) -> list[TerritoryId]:
        return [self.territory]

    def reach_without_a_path(self, p: Position, start: str) -> Collection[str]:
        return () if p.has(NO_RIDES) else atlas(p).open_to_all

    @stage
    def declared(self, t: Table) -> Next:
        return declare_ride(t.p, self.to, together(self.group).total)


@WORM_RIDE.of(FREMEN)
def worm_ride(p: Position, origin: str) -> Frame | None:
    return WormRide(FREMEN, territory=TerritoryId(origin)) if origin in p.factions[FREMEN].forces else None


class SummonWorm(SpecialKarama):
    shown = "The Fremen summon a worm to {territory}"
    owner, rule = FREMEN, "SPK-4"
    territory: TerritoryId

    def take_effect(self, t: Table) -> Next:
        # It shares the last blow's Nexus, so those who have left that are asked again.
        nexus, blow = t.p.enclosing(Nexus), t.p.enclosing(Blow)
        if nexus and nexus.finished and blow and blow.is_last(t.p):
            t.note(nexus, finished=())
        return Worm(self.territory, self.rule, summoned=True)


def _ask_where(ask: Ask, p: Position) -> SummonWorm:
    return SummonWorm(ask.one_of("territory", "Where the worm appears", "territory", atlas(p).of_kind(SAND)))


class SummonWormWindow(SpecialKaramaWindow):
    shown = "Response window: the Fremen's special Karama"
    terms = special_window("summon_worm_window", "the special Karama that summons a worm", FREMEN, "SPK-4")

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return _ask_where(ask, p)


@BLOW_PLACED.of(FREMEN)
def summon_worm_window(t: Table, blow: Blow) -> Frame | None:
    """A blow may pass with no decision in it, so the any-time play below also gets a moment of its own."""
    return SummonWormWindow().offer_to_owner(t, concerned=blow.is_last(t.p)) if t.p.turn > 1 else None


@BLOW_CLOSES.of(FREMEN)
def summon_worm_at_last(t: Table, blow: Blow) -> Frame | None:
    """They could summon it during the Nexus and the rides, so they are asked again only if they have ordered it."""
    return SummonWormWindow().offer_to_owner(t, concerned=False) if blow.worm_came and blow.is_last(t.p) else None


@standing(FREMEN)
def summon_worm(p: Position, seat: FactionId) -> Prompt | None:
    if p.turn == 1 or p.enclosing(SpiceBlow) is None or not special_ready(p, seat):
        return None
    return Prompt(seat, "summon_worm", "Special Karama: summon a worm", "SPK-4", lambda ask: _ask_where(ask, p))


@REVIVAL_TERMS.of(FREMEN)
def fremen_revival(p: Position, terms: Terms) -> None:
    if terms.faction == FREMEN:
        terms.may_pay = TLEILAXU in p.factions  # TLX-8
    elif ALLY_REVIVAL.lent_to(p, terms.faction) and terms.may_use(p, ALLY_REVIVAL):
        terms.free = 3


@PLAN_ADVANTAGES.of(FREMEN)
def fedaykin(t: Table, battle: Battle) -> Frame | None:
    side = side_with_troops(t.p, FREMEN)
    return FEDAYKIN.challenge(t) if t.p.rules.advanced and side and fieldable(t.p, side).elite else None


@PLAN_ADVANTAGES.of(FREMEN)
def fight_without_spice(t: Table, battle: Battle) -> Frame | None:
    side = side_with_troops(t.p, FREMEN)
    return NO_SPICE.challenge(t) if side and takes_support(t.p) else None


@STRENGTH.of(FREMEN)
def fremen_strength(p: Position, side: Side, strength: Strength) -> None:
    if side.troops == FREMEN and p.rules.advanced:
        if not NO_SPICE.cancelled(p):
            strength.ordinary = strength.ordinary.for_free()
        strength.elite = strength.ordinary if FEDAYKIN.cancelled(p) else strength.ordinary.doubled()


@DEFAULT_WIN.of(FREMEN)
def guardians_of_dune(p: Position) -> tuple[FactionId, str, str] | None:
    for sietch in (SIETCH_TABR, HABBANYA_SIETCH):
        there = set(occupants(p, sietch))
        if there and (FREMEN not in there or there - {FREMEN, partner_of(p, FREMEN)}):  # FAQ-7
            return None
    if {ATREIDES, HARKONNEN, EMPEROR, RICHESE} & set(occupants(p, TUEKS_SIETCH)):
        return None
    return FREMEN, "fremen_special", "WIN-3"


@DEFAULT_WIN.of(FREMEN)
def with_no_guild(p: Position) -> tuple[FactionId, str, str]:
    return FREMEN, "fremen_default", "WIN-4"
