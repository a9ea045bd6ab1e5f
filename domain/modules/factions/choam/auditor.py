"""The Auditor (AUDIT-1 to AUDIT-6)."""

from __future__ import annotations

from kanly.domain.components.factions import AUDITOR, CHOAM, LEADERS
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision, done, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.battle.battle import AFTERMATH, Battle, unplayed_cards
from kanly.domain.rules.phases.battle.weapons import plan_of
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms
from kanly.domain.rules.phases.setup import BOX_CONTENTS, Box
from kanly.domain.rules.pieces.effects import Shown
from kanly.domain.rules.pieces.spice import free_spice, pay
from kanly.domain.rules.powers import Power


class HandAudited(Fact, frozen=True):
    """How many of this faction's cards CHOAM is shown."""

    seen = PUBLIC
    faction: FactionId
    count: int


class Audit(Power):
    shown = "CHOAM audit {faction}"
    advantage = advantage("audit", "the Auditor's audit", CHOAM, "AUDIT-2", "E2K-6", advanced=True)
    faction: FactionId
    most: int

    def _unplayed(self, p: Position) -> list[CardId]:
        return unplayed_cards(p, p.fight.side_of(self.faction))

    def question(self, p: Position) -> str:
        return f"Audit {name(self.faction)}, to see up to {self.most} of their cards?"

    @decision
    def pay_off(self, p: Position) -> Waiting:
        price = min(self.most, len(self._unplayed(p)))

        def form(ask: Ask) -> Next:
            if ask.action("decline", *(["pay"] if free_spice(p, self.faction) >= price else [])) == "decline":
                return None
            ask.price = price
            pay(ask.commit(), "AUDIT-3", self.faction, CHOAM, price, "audit")
            return done()

        text = f"CHOAM will see {price} of your cards, unless you pay {price} spice."
        return Prompt(self.faction, "pay_off_audit", text, "AUDIT-3", form, about=str(price)) if price else done()

    @stage
    def look(self, t: Table) -> Next:
        cards = t.draw_lots("AUDIT-2", "hand", self._unplayed(t.p))[: self.most]
        t.emit(HandAudited("AUDIT-2", self.faction, len(cards)))
        t.emit(Shown("AUDIT-2", (CHOAM, self.faction), "some_cards", self.faction, tuple(sorted(cards))))
        return None


@AFTERMATH.of(CHOAM)
def audit(t: Table, battle: Battle) -> Frame | None:
    fight, side = t.p.fight, t.p.fight.led_by(CHOAM)
    if side is None or plan_of(side).leader != AUDITOR:
        return None
    return Audit(fight.against(side).lead, 1 if CHOAM in fight.slain else 2)


@REVIVAL_TERMS.of(CHOAM)
def revive_auditor(p: Position, terms: Terms) -> None:
    if terms.faction == CHOAM and AUDITOR in p.leaders and p.leaders[AUDITOR].dead:
        terms.leaders[AUDITOR] = LEADERS[AUDITOR].strength


@BOX_CONTENTS.of(CHOAM)
def auditor_disc(p: Position, box: Box) -> None:
    if p.rules.advanced:
        box.leaders[AUDITOR] = CHOAM
