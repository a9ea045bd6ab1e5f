"""The worlds, the side that each shows, and who occupies it (HW-1 to HW-8, HW-12 to HW-15, HW-17).

Sides and occupiers are brought up to date between stages, in one place, whatever moved the forces. So an action is
judged by what showed before it (HW-7).
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from kanly.domain.board.places import WORLD, Place
from kanly.domain.components.factions import FREMEN
from kanly.domain.components.forces import Forces
from kanly.domain.components.homeworlds import WORLDS, World
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Event, Fact
from kanly.domain.engine.hooks import BETWEEN_STAGES, Notice
from kanly.domain.engine.modules import ModuleState
from kanly.domain.engine.secrecy import Public
from kanly.domain.engine.table import Table
from kanly.domain.invariants import INVARIANTS
from kanly.domain.modules.factions.richese.no_field import NoFieldRevealed
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.position import Position
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.phases.setup import BEFORE_TRAITORS, ELITES_TOLD_APART, Setup
from kanly.domain.rules.pieces.alliances import ESTRANGED, with_ally
from kanly.domain.rules.pieces.forces import ForcesTransfer
from kanly.domain.rules.pieces.territories import PLACES, at_home, present

HIGH, LOW = "high", "low"

# This world is about to change its side or its occupier.
WORLD_CHANGING: Notice[TerritoryId] = Notice()


class Homeworlds(ModuleState):
    sides: Public[dict[TerritoryId, str]] = {}
    occupiers: Public[dict[TerritoryId, FactionId]] = {}
    # The Guild's offers of transport: "half" or "full" price, by faction (HW-55).
    offers: Public[dict[FactionId, str]] = {}
    # The factions that CHOAM has looked into (HW-66).
    asked: Public[tuple[FactionId, ...]] = ()


class WorldsSettled(Fact, frozen=True):
    """Each faction's reserves went onto its worlds, which all show their high side."""

    seen = PUBLIC
    homes: dict[FactionId, tuple[TerritoryId, ...]]

    def apply(self, p: Position) -> None:
        for faction, homes in self.homes.items():
            state = p.factions[faction]
            state.homes = homes
            if len(homes) > 1:
                state.at_second_home = Forces(elite=state.reserves.elite)
        Homeworlds.to_change(p).sides = {world: HIGH for homes in self.homes.values() for world in homes}


class WorldFlipped(Fact, frozen=True):
    """A world turned to its high or its low side."""

    seen = PUBLIC
    world: TerritoryId
    side: str
    population: int
    cause: str

    def apply(self, p: Position) -> None:
        Homeworlds.to_change(p).sides[self.world] = self.side


class OccupierChanged(Fact, frozen=True):
    """A world got an occupier, or with None is occupied no more."""

    seen = PUBLIC
    world: TerritoryId
    occupier: FactionId | None
    previous: FactionId | None
    cause: str

    def apply(self, p: Position) -> None:
        occupiers = Homeworlds.to_change(p).occupiers
        if self.occupier:
            occupiers[self.world] = self.occupier
        else:
            del occupiers[self.world]


def is_high(p: Position, world: TerritoryId) -> bool:
    """A world that is not in the game is neither high nor low."""
    return Homeworlds.of(p).sides.get(world) == HIGH


def is_low(p: Position, world: TerritoryId) -> bool:
    return Homeworlds.of(p).sides.get(world) == LOW


def home_is_low(p: Position, faction: FactionId) -> bool:
    """Of two worlds only the first counts."""
    return any(is_low(p, home) for home in p.factions[faction].homes[:1])


def occupier(p: Position, world: TerritoryId) -> FactionId | None:
    return Homeworlds.of(p).occupiers.get(world)


def occupier_and_ally(p: Position, world: TerritoryId) -> tuple[FactionId, ...]:
    holder = occupier(p, world)
    return with_ally(p, holder) if holder else ()


def population(p: Position, world: TerritoryId) -> int:
    forces = at_home(p.factions[WORLDS[world].faction], world)
    return forces.elite if WORLDS[world].counts_elites else forces.total


def _cards(seats: tuple[FactionId, ...], advanced: bool) -> list[World]:
    return [each for each in WORLDS.values() if each.faction in seats and (advanced or not each.advanced_only)]


@lru_cache(maxsize=256)
def _places(seats: tuple[FactionId, ...], advanced: bool) -> tuple[Place, ...]:
    return tuple(
        Place(each.id, each.name, WORLD, sheltered=True, native=each.faction) for each in _cards(seats, advanced)
    )


@PLACES.of(HOMEWORLDS)
def worlds(p: Position) -> tuple[Place, ...]:
    return _places(p.seats, p.rules.advanced) if HOMEWORLDS in p.modules else ()


def settlement(p: Position) -> WorldsSettled:
    cards = _cards(p.seats, p.rules.advanced)
    return WorldsSettled("HW-4", {seat: tuple(each.id for each in cards if each.faction == seat) for seat in p.seats})


@BEFORE_TRAITORS.of(HOMEWORLDS)
def settle_worlds(t: Table, setup: Setup) -> None:
    t.emit(settlement(t.p))


@ELITES_TOLD_APART.of(HOMEWORLDS)
def starred_fremen(p: Position, faction: FactionId) -> bool:
    return faction == FREMEN


def _rightful_occupier(p: Position, world: TerritoryId, fought_over: bool) -> FactionId | None:
    holder = occupier(p, world)
    if fought_over or (holder and world in p.factions[holder].forces):
        return holder
    there = present(p, world)
    return there[0] if len(there) == 1 and there[0] != WORLDS[world].faction else None


def changes_due(p: Position, cause: str, battle_is_over: bool = False) -> Iterator[OccupierChanged | WorldFlipped]:
    """Each is to be applied before the next is worked out."""
    state, field = Homeworlds.of(p), p.battle.territory if p.battle and not battle_is_over else None
    for world in sorted(state.sides):
        if (rightful := _rightful_occupier(p, world, world == field)) != (holder := state.occupiers.get(world)):
            yield OccupierChanged("HW-12" if rightful else "HW-13", world, rightful, holder, cause)
        count = population(p, world)
        filled = count >= WORLDS[world].high_from
        if (side := HIGH if filled and not rightful else LOW) != state.sides[world]:
            yield WorldFlipped("HW-15" if filled and rightful else "HW-6", world, side, count, cause)


def change(t: Table, event: OccupierChanged | WorldFlipped) -> None:
    WORLD_CHANGING.tell(t, event.world)
    t.emit(event)
    t.unexamined.append(event)


def _cause(events: list[Event]) -> str:
    for event in reversed(events):
        match event:
            case ForcesTransfer() | OccupierChanged():
                return event.cause
            case NoFieldRevealed():
                return "no_field"
    return "battle"


@BETWEEN_STAGES.of(HOMEWORLDS)
def take_stock(t: Table) -> None:
    for event in changes_due(t.p, _cause(t.unexamined)):
        change(t, event)


@MENTAT_PAUSE.of(HOMEWORLDS)
def worlds_left_to_allies(t: Table, pause: MentatPause) -> None:
    for world in sorted(Homeworlds.of(t.p).sides):
        garrisons = [each for each in present(t.p, world) if each != WORLDS[world].faction]
        if garrisons and not occupier(t.p, world):
            change(t, OccupierChanged("HW-14", world, garrisons[0], None, "end_of_turn"))


def has_invaded(p: Position, faction: FactionId, other: FactionId) -> bool:
    return any(home in p.factions[faction].forces for home in p.factions[other].homes)


@ESTRANGED.of(HOMEWORLDS)
def at_war_over_a_world(p: Position, faction: FactionId, other: FactionId) -> bool | None:
    return has_invaded(p, faction, other) or has_invaded(p, other, faction) or None


@INVARIANTS.of(HOMEWORLDS)
def worlds_accounted_for(p: Position) -> Iterator[str]:
    if p.turn and Homeworlds.of(p).sides.keys() != {each.id for each in _cards(p.seats, p.rules.advanced)}:
        yield "a world is missing, or does not belong"
        return
    for faction, state in p.factions.items():
        if not state.reserves.covers(state.at_second_home) or has_invaded(p, faction, faction):
            yield f"the reserves of {faction} are misplaced"
        if state.ally and has_invaded(p, faction, state.ally):
            yield f"{faction} stand on the world of their ally"
    for due in changes_due(p, ""):
        yield f"the side or the occupier of {due.world} is out of date"
