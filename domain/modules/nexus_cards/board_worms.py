"""The Fremen Nexus card and the worms (NXC-32, NXC-34, NXC-35, NXC-75)."""

from __future__ import annotations

from kanly.domain.board.places import SAND
from kanly.domain.components.factions import FREMEN
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next, stage
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.fremen import WormRide
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import TURN, Position
from kanly.domain.rules.phases.movement import MOVE_MADE, Moving, Survey
from kanly.domain.rules.phases.spice_blow import NO_RIDES, RIDE_DECLARED, WORM_APPEARS, WORM_RIDE, Ride, Worm, WormsWake
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.territories import atlas, on_board, present

STOP_RIDES = Use("stop_rides")
DISTANT_RIDE = Use("distant_ride")
ESCAPE_WORM = Use("escape_worm")


class StopRidesWindow(NexusWindow):
    shown = "Response window: a Nexus card against the ride of {count} to {to}"
    terms = STOP_RIDES.window(automatic=True)
    to: str
    count: int

    def situation(self, p: Position) -> str:
        return f"The Fremen would ride a worm to {name(self.to)} with {self.count}."

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.spend(ask, seat).emit(EffectBegan(self.use.rule, NO_RIDES, TURN))
        return None


@RIDE_DECLARED.of(NEXUS)
def stop_rides(t: Table, ride: Ride) -> Frame | None:
    return StopRidesWindow(ride.to, ride.count).offer_to_candidates(t)


class EscapeWormWindow(NexusWindow):
    shown = "Response window: a Nexus card against the worm in {territory}"
    terms = ESCAPE_WORM.window(automatic=True)
    territory: TerritoryId

    def situation(self, p: Position) -> str:
        return f"A worm is about to devour your forces in {name(self.territory)}."

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        worm = p.frame(Worm)
        self.spend(ask, seat).note(worm, spared=(*worm.spared, seat))
        return None


@WORM_APPEARS.of(NEXUS)
def escape_worm(t: Table, worm: Worm) -> Frame | None:
    threatened = [seat for seat in t.p.seats if worm.threatens(t.p, seat)]
    return EscapeWormWindow(worm.territory).offer_to_candidates(t, threatened)


@WORM_APPEARS.of(NEXUS)
def worm_among_nobody(t: Table, worm: Worm) -> None:
    if DISTANT_RIDE.candidates(t.p) and not present(t.p, worm.territory):
        t.note(worm, other_rides=(DISTANT_RIDE.id,))


class DistantRide(WormRide):
    shown = "The Fremen may ride the worm from any sand"
    text = "Ride the worm from one sand territory to anywhere, or stay and keep the card."

    def origins(self, p: Position) -> list[TerritoryId]:
        return [each for each in on_board(p, FREMEN) if atlas(p).places[each].kind == SAND]


@MOVE_MADE.of(NEXUS)
def the_ride_stands(t: Table, move: Moving) -> None:
    """It takes the place of that worm's usual ride, which is the next."""
    if isinstance(move, DistantRide):
        DISTANT_RIDE.play(t, FREMEN)
        wake = t.p.frame(WormsWake)
        t.note(wake, rides=wake.rides[1:])


class DistantRideWindow(NexusWindow):
    shown = "Response window: a Nexus card to ride from afar"
    terms = DISTANT_RIDE.window()

    def situation(self, p: Position) -> str:
        return "A worm appeared where there were no forces."

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.use.declare(ask.commit(), seat)
        return DistantRide(FREMEN)


class UnriddenWorm(Frame):
    shown = "A worm appeared among no forces"

    @stage
    def offer(self, t: Table) -> Next:
        return DistantRideWindow().offer_to_candidates(t)


@WORM_RIDE.of(NEXUS)
def ride_from_afar(p: Position, origin: str) -> Frame | None:
    return UnriddenWorm() if origin == DISTANT_RIDE.id and Survey(p, DistantRide(FREMEN)).has_a_move() else None
