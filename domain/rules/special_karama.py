"""The once-a-game power for which a faction spends a Karama (SPK-1)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from kanly.domain.components.cards import KARAMA
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, done, stage
from kanly.domain.engine.table import Table
from kanly.domain.position import GAME, Position
from kanly.domain.rules.karama import KaramaPlay, real_karamas
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.windows import STOPPED, Window, WindowKind

SPECIAL_KARAMA_SPENT = "special_karama_spent"


def special_unspent(p: Position, faction: FactionId) -> bool:
    """A public fact, so a window may open on it."""
    return p.rules.advanced and not p.has(SPECIAL_KARAMA_SPENT, faction)


def special_ready(p: Position, faction: FactionId) -> bool:
    if not (special_unspent(p, faction) and real_karamas(p, faction)):
        return False
    return not any(isinstance(frame, SpecialKarama) and frame.owner == faction for frame in p.stack)


class SpecialKarama(Frame):
    """A once-a-game power. A subclass holds what was declared, and carries it out in `take_effect`."""

    owner: ClassVar[FactionId]
    rule: ClassVar[str]

    def take_effect(self, t: Table) -> Next:
        raise NotImplementedError

    @stage
    def pay(self, t: Table) -> Next:
        return KaramaPlay(self.owner, [*real_karamas(t.p, self.owner), KARAMA][0], "special", self.rule)

    @stage
    def resolve(self, t: Table) -> Next:
        if t.outcome == STOPPED:
            return done(STOPPED)
        t.emit(EffectBegan("SPK-1", SPECIAL_KARAMA_SPENT, GAME, self.owner))
        return self.take_effect(t)


class SpecialKaramaWindow(Window):
    """The moment for a special power that answers something. It opens while the power is unspent."""

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return real_karamas(p, seat)[:1] if special_ready(p, seat) else []

    def offer_to_owner(self, t: Table, concerned: bool = True) -> Frame | None:
        owner = self.terms.belongs_to
        return self.offer(t, [owner], [owner] * concerned) if owner and special_unspent(t.p, owner) else None


def special_window(id: str, name: str, owner: FactionId, rule: str, *, automatic: bool = False) -> WindowKind:
    return WindowKind(id, name, rule, (KARAMA,), belongs_to=owner, automatic=automatic, advanced=True)
