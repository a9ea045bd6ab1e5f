"""The Mentat's question (SKILL-40, SKILL-41)."""

from __future__ import annotations

from kanly.domain.components.cards import CARDS, WORTHLESS
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.components.skills import MENTAT
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.fields import NONE
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.skills import side_using
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.battle import BATTLE_OPENS, Battle
from kanly.domain.rules.phases.battle.weapons import WEAPONS, cards_in_game
from kanly.domain.rules.pieces.effects import Shown
from kanly.domain.rules.powers import decline


class WeaponNamed(Fact, frozen=True):
    """A Mentat named a weapon. The opponent must show it, or another card if it has not got it."""

    seen = PUBLIC
    faction: FactionId
    to: str
    card: str

    def apply(self, p: Position) -> None:
        p.frame(MentatQuestion).card = self.card


class MentatQuestion(Frame):
    shown = "The Mentat of {faction} questions {opponent}"
    faction: FactionId
    opponent: FactionId
    card: str = ""

    @decision
    def ask(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action("decline", "ask") == "decline":
                return decline(ask, self.faction, "mentat_question")
            card = ask.one_of("card", "Which weapon", "card", [each for each in cards_in_game(p) if each in WEAPONS])
            ask.commit().emit(WeaponNamed("SKILL-40", self.faction, self.opponent, card))
            return None

        text = f"Mentat: name a weapon, to make {name(self.opponent)} show it, or else another card?"
        return Prompt(self.faction, "mentat_question", text, "SKILL-40", form)

    @decision
    def answer(self, p: Position) -> Waiting:
        hand = p.factions[self.opponent].hand
        others = sorted((card for card in CARDS if card in hand), key=lambda card: card not in WORTHLESS)

        # Asked even with no choice: answering for it would show that it had none.
        def form(ask: Ask) -> Next:
            card = ask.one_of(
                "card", "The card you show", "card", [self.card] if self.card in hand else others or [NONE]
            )
            shown = () if card == NONE else (card,)
            ask.commit().emit(Shown("SKILL-41", (self.faction, self.opponent), "mentat_answer", self.opponent, shown))
            return None

        text = f"A Mentat names the {name(self.card)}. Show it if you hold it, and otherwise any card."
        return Prompt(self.opponent, "answer_mentat", text, "SKILL-40", form)


@BATTLE_OPENS.of(SKILLED)
def mentat_question(t: Table, battle: Battle) -> Frame | None:
    side = side_using(t.p, MENTAT)
    return MentatQuestion(side.lead, t.p.fight.against(side).lead) if side else None
