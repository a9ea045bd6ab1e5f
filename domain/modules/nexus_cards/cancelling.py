"""The Betrayals that cancel an advantage as a Karama would, once no Karama has (NXC-13)."""

from __future__ import annotations

from kanly.domain.components.factions import FREMEN
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, done
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import PHASE, Position
from kanly.domain.rules.karama import CANCELLED, SECOND_OBJECTION, Objection, advantage_named
from kanly.domain.rules.phases.movement import RANGE, Moving, Range
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.windows import WindowKind

USES = {
    "prescience": Use("stop_prescience"),
    "voice": Use("stop_voice"),
    "sardaukar": Use("stop_sardaukar"),
    "fremen_range": Use("stop_fremen_range"),
    "inspect_row": Use("stop_ixian_look"),
    "technology": Use("stop_technology"),
}
WINDOWS = {advantage: use.window(automatic=True) for advantage, use in USES.items()}
SHORT_STRIDE = "cancelled_fremen_range"


class BetrayalWindow(NexusWindow):
    shown = "Response window: a Nexus card against {advantage} ({faction})"
    advantage: str
    faction: FactionId

    def window_kind(self) -> WindowKind:
        return WINDOWS[self.advantage]

    def situation(self, p: Position) -> str:
        return advantage_named(self.advantage).declared_by(self.faction)

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        t = self.spend(ask, seat)
        advantage_named(self.advantage).cancel(t, self.faction, seat, rule=self.use.rule)
        if self.advantage == "fremen_range":
            t.emit(EffectBegan(self.use.rule, SHORT_STRIDE, PHASE, FREMEN))
        return None

    def succeed(self, t: Table) -> Next:
        return done(CANCELLED)


@SECOND_OBJECTION.of(NEXUS)
def betrayal(p: Position, advantage: str, faction: FactionId) -> Objection | None:
    if advantage not in USES or not USES[advantage].candidates(p):
        return None
    return BetrayalWindow(advantage, faction).offer_to_candidates


@RANGE.of(NEXUS)
def short_stride(p: Position, move: Moving, terms: Range) -> None:
    if p.has(SHORT_STRIDE, move.faction):
        terms.aided = 0
