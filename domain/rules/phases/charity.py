"""Phase 3: CHOAM Charity (CHAR-1)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, done, go, stage
from kanly.domain.engine.hooks import Moment, Notice, Question
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.position import PHASE, Position
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.windows import PLAY, Window, WindowKind

# What all charity is multiplied by this turn.
CHARITY_FACTOR: Question[int] = Question()
CHARITY_OPENS: Moment[Charity] = Moment()
# This faction has been given this much.
CHARITY_GIVEN: Notice[FactionId, int] = Notice()

POVERTY_LINE = 2
CLAIMED = "charity_claimed"


def charity_factor(p: Position) -> int:
    factor = CHARITY_FACTOR.first(p)
    return 1 if factor is None else factor


def give_charity(t: Table, rule: str, faction: FactionId, amount: int) -> None:
    amount *= charity_factor(t.p)
    t.emit(EffectBegan(rule, CLAIMED, PHASE, faction))
    pay(t, rule, BANK, faction, amount, "charity")
    CHARITY_GIVEN.tell(t, faction, amount)


class Charity(Frame):
    shown = "CHOAM Charity"

    @stage
    def opening(self, t: Table) -> Next:
        return CHARITY_OPENS.run(t, self) if charity_factor(t.p) else done()

    @stage
    def claims(self, t: Table) -> Next:
        return CharityWindow().offer(t, [each for each in t.p.storm_order if not t.p.has(CLAIMED, each)])


class CharityWindow(Window):
    """A window, because asking only the poor would show who they are. Seats claim unless they order otherwise."""

    shown = "Response window: charity"
    terms = WindowKind("charity", "CHOAM Charity", "CHAR-1", default=PLAY, automatic=True)
    of = "claim"

    def question(self, p: Position) -> str:
        return "Claim CHOAM Charity? It takes a faction with 0 or 1 spice up to 2."

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return ["charity"] if p.factions[seat].spice < POVERTY_LINE else []

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        give_charity(t, "CHAR-1", seat, POVERTY_LINE - p.factions[seat].spice)
        t.note(self, passed=(*self.passed, seat))
        return None

    def succeed(self, t: Table) -> Next:
        return go("respond")
