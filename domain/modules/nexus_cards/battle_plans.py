"""Nexus cards before the plans: a borrowed Voice or Prescience, a second element, and stronger forces."""

from __future__ import annotations

from kanly.domain.components.factions import ATREIDES, EMPEROR, FACTIONS, FREMEN, IXIANS
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, again, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck.truthtrance import MODULE_FACTS, ModuleFact
from kanly.domain.modules.factions.atreides import PrescienceAsked, ask_element
from kanly.domain.modules.factions.bene_gesserit.sisterhood import Voice, VoiceUsed, ask_command
from kanly.domain.modules.factions.emperor import SARDAUKAR_HUMBLED
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.deck import nexus_card_of
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import BATTLE, TURN, Position, Side
from kanly.domain.rules.karama import ask_karama
from kanly.domain.rules.phases.battle.battle import COMMANDS, FORESIGHT, RUSES, Battle, side_with_troops
from kanly.domain.rules.phases.battle.dial import STRENGTH, Strength, Worth, fieldable
from kanly.domain.rules.phases.battle.promises import ask_answer
from kanly.domain.rules.pieces.effects import EffectBegan

BORROW_VOICE, BORROW_PRESCIENCE, SECOND_ELEMENT = Use("borrow_voice"), Use("borrow_prescience"), Use("second_element")
AS_SARDAUKAR, SUBOIDS = Use("count_as_sardaukar"), Use("full_strength_suboids")
BORROWED_SARDAUKAR = 5


def leads(p: Position) -> list[str]:
    return [side.lead for side in p.fight.sides]


def opponent_of(p: Position, lead: FactionId) -> Side:
    return p.fight.against(p.fight.side_of(lead))


class BorrowVoiceWindow(NexusWindow):
    shown = "Response window: a Nexus card to use the Voice"
    terms = BORROW_VOICE.window()

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        must, card = ask_command(ask, p)
        self.spend(ask, seat).emit(VoiceUsed(self.use.rule, opponent_of(p, seat).lead, must, card))
        return None


@COMMANDS.of(NEXUS)
def borrow_voice(t: Table, battle: Battle) -> Frame | None:
    return BorrowVoiceWindow().offer_to_candidates(t, leads(t.p))


class ShowElement(Frame):
    shown = "{faction} show their {element}"
    faction: FactionId
    element: str
    to: FactionId

    @decision
    def answer(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            # A Voice shapes the answer, so this is the last useful moment to cancel it.
            if karama := ask_karama(ask, p, self.faction, lambda advantage: advantage == Voice.advantage.id):
                return again(karama)
            ask_answer(ask, p, p.fight.side_of(self.faction), self.element, (self.to,))
            return None

        text = f"Prescience: fix and show your {self.element}."
        return Prompt(self.faction, "answer_prescience", text, "ATR-3", form)


class BorrowPrescienceWindow(NexusWindow):
    shown = "Response window: a Nexus card to use Prescience"
    terms = BORROW_PRESCIENCE.window()

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        other = opponent_of(p, seat)
        element = ask_element(ask, p, other)
        self.spend(ask, seat).emit(PrescienceAsked(self.use.rule, other.lead, element, seat))
        return ShowElement(other.lead, element, seat)


class SecondElementWindow(BorrowPrescienceWindow):
    shown = "Response window: a Nexus card to see a second element"
    terms = SECOND_ELEMENT.window()


@FORESIGHT.of(NEXUS)
def borrow_prescience(t: Table, battle: Battle) -> Frame | None:
    return BorrowPrescienceWindow().offer_to_candidates(t, leads(t.p))


@FORESIGHT.of(NEXUS)
def second_element(t: Table, battle: Battle) -> Frame | None:
    answered = t.p.fight.led_by(ATREIDES) and opponent_of(t.p, ATREIDES).foreseen
    return SecondElementWindow().offer_to_candidates(t) if answered else None


class SardaukarWindow(NexusWindow):
    shown = "Response window: a Nexus card to fight as Sardaukar"
    terms = AS_SARDAUKAR.window(automatic=True)

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.spend(ask, seat).emit(EffectBegan(self.use.rule, self.use.id, BATTLE, seat))
        return None


@RUSES.of(NEXUS)
def count_as_sardaukar(t: Table, battle: Battle) -> Frame | None:
    side = side_with_troops(t.p, EMPEROR)
    if side is None or fieldable(t.p, side).elite or t.p.fight.against(side).lead == FREMEN:
        return None
    return None if SARDAUKAR_HUMBLED.first(t.p) else SardaukarWindow().offer_to_candidates(t)


class SuboidWindow(NexusWindow):
    shown = "Response window: a Nexus card to strengthen suboids"
    terms = SUBOIDS.window(automatic=True)

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.spend(ask, seat).emit(EffectBegan(self.use.rule, self.use.id, TURN, seat))
        return None


@RUSES.of(NEXUS)
def full_strength_suboids(t: Table, battle: Battle) -> Frame | None:
    return SuboidWindow().offer_to_candidates(t) if side_with_troops(t.p, IXIANS) else None


@STRENGTH.of(NEXUS)
def nexus_strength(p: Position, side: Side, strength: Strength) -> None:
    if p.has(AS_SARDAUKAR.id, side.troops):
        strength.promoted, strength.elite = BORROWED_SARDAUKAR, strength.ordinary.doubled()
    elif p.has(SUBOIDS.id, side.troops):
        strength.ordinary = Worth(2)


MODULE_FACTS.add(
    "holds_nexus_card",
    ModuleFact(
        NEXUS,
        "do you hold the {subject} Nexus card",
        "nexus_card",
        sorted(FACTIONS),
        lambda p, faction, card: nexus_card_of(p, faction) == card,
    ),
)
