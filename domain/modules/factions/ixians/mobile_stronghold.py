"""The Hidden Mobile Stronghold (HMS-1 to HMS-9, IX-6)."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from kanly.domain.board.paths import within_range
from kanly.domain.board.places import MOBILE, Place, atlas_with
from kanly.domain.components.board import POLAR_SINK
from kanly.domain.components.factions import IXIANS
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.hooks import Question, standing
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.movement import Moving
from kanly.domain.rules.phases.shipment import Shipping
from kanly.domain.rules.phases.shipment_movement import own_turn
from kanly.domain.rules.phases.storm import STORM_OPENS, STORM_PASSED, Storm
from kanly.domain.rules.pieces.spice import pay
from kanly.domain.rules.pieces.territories import PLACES, atlas, forces_at, in_storm
from kanly.domain.rules.powers import Power
from kanly.domain.rules.special_karama import SpecialKarama, special_ready

# Does something keep it from moving?
ANCHORED: Question[bool] = Question()

MOBILE_STRONGHOLD = TerritoryId("hidden_mobile_stronghold")


class StrongholdPointed(Fact, frozen=True):
    """The Hidden Mobile Stronghold now points at this location."""

    seen = PUBLIC
    location: str

    def apply(self, p: Position) -> None:
        p.mobile_stronghold = self.location


@cache
def _pointing_at(location: str | None) -> Place:
    name = "Hidden Mobile Stronghold"
    return Place(MOBILE_STRONGHOLD, name, MOBILE, sheltered=True, stronghold=True, within=location, only_for=IXIANS)


@PLACES.of(IXIANS)
def mobile_stronghold(p: Position) -> tuple[Place, ...]:
    """The Ixians start inside it, so it exists before it is on the board."""
    return (_pointing_at(p.mobile_stronghold),)


def _open_ground(p: Position) -> list[str]:
    now = atlas(p)
    return [location for location in now.on_board if not now.place_of(location).holds_two]


class PlaceStronghold(Frame):
    shown = "Ixians place the Hidden Mobile Stronghold"

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            clear = [each for each in _open_ground(p) if each != POLAR_SINK and not in_storm(p, each)]
            to = ask.one_of("to", "Where it points", "location", [POLAR_SINK, *clear])
            ask.commit().emit(StrongholdPointed("HMS-2", to))
            return None

        return Prompt(IXIANS, "place_stronghold", "Place the Hidden Mobile Stronghold.", "HMS-2", form)


@STORM_PASSED.of(IXIANS)
def place_stronghold(t: Table, storm: Storm) -> Frame | None:
    return PlaceStronghold() if t.p.mobile_stronghold is None else None


def _within(p: Position, start: str, most: int) -> Mapping[str, int]:
    """It keeps to the printed map (DISC-36)."""
    return within_range(atlas_with(), start, most, p.storm)


def _can_move(p: Position) -> bool:
    crewed = MOBILE_STRONGHOLD in p.factions[IXIANS].forces
    return p.mobile_stronghold is not None and crewed and not in_storm(p, MOBILE_STRONGHOLD) and not ANCHORED.first(p)


def _ask_route(ask: Ask, p: Position, most: int) -> tuple[str, ...]:
    """The start, any spice to collect on the way, and the end."""
    here = p.mobile_stronghold or ""
    reach = _within(p, here, most)
    to = ask.one_of(
        "to", "Where it ends", "location", [each for each in _open_ground(p) if each in reach and each != here]
    )
    route = [here]
    while detours := [
        each
        for each in sorted(p.spice)
        if each not in (*route, to) and each in reach and to in _within(p, each, most - reach[each])
    ]:
        # The nearest first, which leaves the most steps for the others.
        nearest = min(detours, key=reach.__getitem__)
        stop = ask.one_or_none(
            f"via_{len(route)}", "Collect on the way at", "location", detours, "HMS-5", suggest=nearest
        )
        if stop is None:
            break
        most -= reach[stop]
        route, reach = [*route, stop], _within(p, stop, most)
    return (*route, to)


def _travel(t: Table, rule: str, route: tuple[str, ...]) -> None:
    t.emit(StrongholdPointed(rule, route[-1]))
    capacity = 2 * forces_at(t.p, IXIANS, MOBILE_STRONGHOLD).total
    for location in route:
        pay(t, "HMS-5", location, IXIANS, min(capacity, t.p.spice.get(location, 0)), "collection")


class MoveStronghold(Power):
    shown = "Ixians may move the Hidden Mobile Stronghold"
    announced = "The Hidden Mobile Stronghold would move to {to}"
    advantage = advantage("move_stronghold", "moving their stronghold", IXIANS, "HMS-3", "E1K-7")
    route: tuple[str, ...] = ()

    @property
    def to(self) -> str:
        return self.route[-1]

    def question(self, p: Position) -> str:
        return "Move the Hidden Mobile Stronghold up to 3 territories?"

    def possible(self, p: Position) -> bool:
        """An any-time play can send its crew home (NXC-59)."""
        return _can_move(p)

    def declare(self, p: Position, ask: Ask) -> None:
        route = _ask_route(ask, p, 3)
        ask.commit().note(self, route=route)

    def take_effect(self, t: Table) -> Next:
        if self.possible(t.p):
            _travel(t, "HMS-3", self.route)
        return None


@STORM_OPENS.of(IXIANS)
def move_stronghold(t: Table, storm: Storm) -> Frame | None:
    return MoveStronghold() if _can_move(t.p) else None


class ExtraJourney(SpecialKarama):
    shown = "The Ixians' special Karama"
    owner, rule = IXIANS, "IX-6"
    route: tuple[str, ...]

    def take_effect(self, t: Table) -> Next:
        _travel(t, self.rule, self.route)
        return None


@standing(IXIANS)
def extra_journey(p: Position, seat: FactionId) -> Prompt | None:
    deciding = type(p.stack[-1]) in (Shipping, Moving) and own_turn(p, seat)
    if not (deciding and special_ready(p, seat) and _can_move(p)):
        return None
    text = "Special Karama: move the Hidden Mobile Stronghold up to 2 territories"
    return Prompt(seat, "extra_journey", text, "IX-6", lambda ask: ExtraJourney(_ask_route(ask, p, 2)))
