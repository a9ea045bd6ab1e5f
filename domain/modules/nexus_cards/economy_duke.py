"""Ecaz's Cunning: Duke Vidal for a turn (NXC-60, NXC-61)."""

from __future__ import annotations

from kanly.domain.components.factions import DUKE_VIDAL, ECAZ
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.duke_vidal import OUT_OF_REACH, STAYS, DukeChangedHands
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import PHASES, TURN, Position
from kanly.domain.rules.phases.battle.battle import RUSES, Battle
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.leaders import CLAIMANTS, holder

TAKE_DUKE = Use("take_duke_vidal")


class DukeSummoned(Fact, frozen=True):
    """Duke Vidal came to this faction from a `holder`, from the Tanks if `dead`, or from being set aside."""

    seen = PUBLIC
    faction: FactionId
    holder: FactionId | None
    dead: bool

    def apply(self, p: Position) -> None:
        p.leaders[DUKE_VIDAL].dead = False
        DukeChangedHands(self.rule, self.faction).apply(p)


def _take(t: Table) -> None:
    dead = t.p.leaders[DUKE_VIDAL].dead
    t.emit(DukeSummoned(TAKE_DUKE.rule, ECAZ, None if dead else holder(t.p, DUKE_VIDAL), dead))
    t.emit(EffectBegan("NXC-61", STAYS, TURN, ECAZ))
    t.emit(EffectBegan("NXC-61", OUT_OF_REACH, TURN))


@standing(NEXUS)
def take_duke_vidal(p: Position, seat: FactionId) -> Prompt | None:
    def form(ask: Ask) -> None:
        TAKE_DUKE.play(ask.commit(), seat)
        _take(ask.commit())

    return TAKE_DUKE.any_time(seat, form) if p.battle is None and TAKE_DUKE.open_at_any_time(p, seat) else None


class TakeDukeWindow(NexusWindow):
    shown = "Response window: a Nexus card to take Duke Vidal"
    terms = TAKE_DUKE.window(automatic=True)

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        _take(self.spend(ask, seat))
        return None


@RUSES.of(NEXUS)
def duke_for_this_battle(t: Table, battle: Battle) -> Frame | None:
    return TakeDukeWindow().offer_to_candidates(t, [side.lead for side in t.p.fight.sides])


@PHASE_CLOSES.of(NEXUS)
def duke_has_served_his_turn(t: Table, turn: Turn) -> None:
    """He is set aside, or goes back to whoever occupies Ecaz (NXC-74)."""
    p = t.p
    if (
        p.phase == PHASES[-1]
        and p.has(STAYS, ECAZ)
        and holder(p, DUKE_VIDAL) == ECAZ
        and not p.leaders[DUKE_VIDAL].dead
    ):
        t.emit(DukeChangedHands("NXC-61", next(iter(CLAIMANTS.first(p, DUKE_VIDAL) or ()), None)))
