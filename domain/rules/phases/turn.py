"""The game, its turns and their phases (GEN-1)."""

from __future__ import annotations

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, go, stage
from kanly.domain.engine.hooks import Moment
from kanly.domain.engine.table import Table
from kanly.domain.position import PHASE, PHASES, TURN, Position, Revived
from kanly.domain.rules.phases.battle.phase import BattlePhase
from kanly.domain.rules.phases.bidding import Bidding
from kanly.domain.rules.phases.charity import Charity
from kanly.domain.rules.phases.collection import Collection
from kanly.domain.rules.phases.mentat_pause import MentatPause
from kanly.domain.rules.phases.revival import Revival
from kanly.domain.rules.phases.setup import Setup
from kanly.domain.rules.phases.shipment_movement import ShipmentAndMovement
from kanly.domain.rules.phases.spice_blow import SpiceBlow
from kanly.domain.rules.phases.storm import Storm

# Before anything in a phase, and after everything in it.
PHASE_OPENS: Moment[Turn] = Moment()
PHASE_CLOSES: Moment[Turn] = Moment()

PHASE_FRAMES: dict[str, type[Frame]] = dict(
    zip(
        PHASES,
        (Storm, SpiceBlow, Charity, Bidding, Revival, ShipmentAndMovement, BattlePhase, Collection, MentatPause),
        strict=True,
    )
)


class TurnBegan(Fact, frozen=True):
    """A turn began, and whatever lasted for the last one ended."""

    seen = PUBLIC
    turn: int

    def apply(self, p: Position) -> None:
        p.turn, p.promises = self.turn, []
        p.expire(TURN)
        for faction in p.factions.values():
            faction.revived = Revived()
            faction.advisors = dict.fromkeys(faction.advisors, False)
        for leader in p.leaders.values():
            leader.fought_in = None


class PhaseBegan(Fact, frozen=True):
    """A phase began, and whatever lasted for the last one ended."""

    seen = PUBLIC
    phase: str

    def apply(self, p: Position) -> None:
        p.phase, p.offers = self.phase, []
        p.expire(PHASE)
        for faction in p.factions.values():
            faction.barred = ()


class Match(Frame):
    """The bottom of the stack. A victory clears it."""

    shown = "The game"
    factions: tuple[FactionId, ...]

    @stage
    def setup(self, t: Table) -> Next:
        return Setup(self.factions)

    @stage
    def turns(self, t: Table) -> Next:
        t.emit(TurnBegan("GEN-1", t.p.turn + 1))
        return again(Turn(t.p.turn))


class Turn(Frame):
    shown = "Turn {number}"
    number: int

    @stage
    def begin_phase(self, t: Table) -> Next:
        following = PHASES.index(t.p.phase) + 1 if t.p.phase in PHASES[:-1] else 0
        t.emit(PhaseBegan("GEN-1", PHASES[following]))
        return None

    @stage
    def opening(self, t: Table) -> Next:
        return PHASE_OPENS.run(t, self)

    @stage
    def phase(self, t: Table) -> Next:
        return PHASE_FRAMES[t.p.phase]()

    @stage
    def closing(self, t: Table) -> Next:
        return PHASE_CLOSES.run(t, self)

    @stage
    def next_phase(self, t: Table) -> Next:
        return None if t.p.phase == PHASES[-1] else go("begin_phase")
