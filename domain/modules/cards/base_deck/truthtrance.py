"""Truthtrance. The engine answers for facts, enforces answers on plans and shipments, and records the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kanly.domain.components.cards import CHEAP_HERO, WORTHLESS
from kanly.domain.components.factions import FORCES_EACH, KWISATZ_HADERACH, LEADERS
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, Reserved, decision, done, go, stage
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.modules import MODULES
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.registry import Registry
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck import BASE_DECK
from kanly.domain.position import PHASES, Plan, Position, Promise, Value
from kanly.domain.rules.phases.battle.plans import (
    PLAN_QUESTIONS,
    WILL_DIAL_AT_LEAST,
    WILL_LEAD_WITH,
    WILL_PLAY,
    answer_in,
    card_slots,
    keeps,
    legal_dials,
    legal_lineups,
)
from kanly.domain.rules.phases.battle.weapons import DEFENSES, FILLERS, KINDS, WEAPONS, cards_in_game
from kanly.domain.rules.phases.shipment import SHIP_AT_LEAST, SHIP_TO, Shipping
from kanly.domain.rules.phases.shipment_movement import ShipmentAndMovement, own_turn
from kanly.domain.rules.pieces.cards import distinct, play_card, playable_as
from kanly.domain.rules.pieces.leaders import living_leaders
from kanly.domain.rules.pieces.territories import atlas

TRUTHTRANCE = CardId("truthtrance")
HAS_TRAITOR, HAS_TRAITOR_OF, SPICE_AT_LEAST = "has_traitor", "has_traitor_of", "has_spice_at_least"
FACTS = ("holds_card", HAS_TRAITOR, HAS_TRAITOR_OF, SPICE_AT_LEAST)
FREE_TEXT = "free_text"
HIGHEST_COUNT = 30
YES, NO, CANNOT_KNOW = "yes", "no", "cannot_know"
WORDING = {
    "holds_card": "do you hold {subject}",
    "has_traitor": "is {subject} your traitor",
    "has_traitor_of": "is one of your traitors a leader of {subject}",
    "has_spice_at_least": "do you have at least {subject} spice",
    "will_play": "will you play {subject} in your next battle this turn",
    "will_lead_with": "will {subject} lead your next battle this turn",
    "will_dial_at_least": "will you dial at least {subject} in your next battle this turn",
    "will_ship_to": "will you ship to {subject} this turn",
    "will_ship_at_least": "will you ship at least {subject} forces this turn",
}


class ModuleFact(NamedTuple):
    """A further question of fact, where its module is in play."""

    module: str
    wording: str
    of: str
    subjects: Sequence[str]
    is_true: Callable[[Position, FactionId, str], bool]


MODULE_FACTS: Registry[ModuleFact] = Registry("Truthtrance question")


def _facts(p: Position) -> list[str]:
    return [*FACTS, *(id for id, fact in sorted(MODULE_FACTS.items()) if MODULES[fact.module].in_play(p))]


def _worded(question: str, subject: str) -> str:
    return (WORDING.get(question) or MODULE_FACTS[question].wording).format(subject=name(subject))


class Query(Value, frozen=True):
    """One question; two about facts may be joined by `and` or `or`."""

    question: str
    subject: str
    joined: str | None = None
    second_question: str = ""
    second_subject: str = ""

    def in_words(self) -> str:
        if self.question == FREE_TEXT:
            return f"“{self.subject}”"
        words = _worded(self.question, self.subject)
        if self.joined:
            words += f", {self.joined} {_worded(self.second_question, self.second_subject)}"
        return f"{words}?"


class TruthtranceAsked(Fact, frozen=True):
    """A faction put a yes-or-no question to another."""

    seen = PUBLIC
    faction: FactionId
    to: FactionId
    query: Query


class TruthtranceAnswered(Fact, frozen=True):
    """The answer. One about a coming plan or shipment `binds` this turn."""

    seen = PUBLIC
    faction: FactionId
    query: Query
    answer: str
    binds: bool = False

    def apply(self, p: Position) -> None:
        if self.binds:
            p.promises.append(Promise(self.faction, self.query.question, self.query.subject, self.answer == YES))


class TruthtranceTakenBack(Fact, frozen=True):
    """The question could not be answered, and the asker kept the card."""

    seen = PUBLIC
    faction: FactionId


def _is_true(p: Position, faction: FactionId, question: str, subject: str) -> bool:
    state = p.factions[faction]
    if question in MODULE_FACTS:
        return MODULE_FACTS[question].is_true(p, faction, subject)
    if question == SPICE_AT_LEAST:
        return state.spice >= int(subject)
    if question == HAS_TRAITOR:
        return subject in state.traitors
    if question == HAS_TRAITOR_OF:
        return any(card in LEADERS and LEADERS[card].faction == subject for card in state.traitors)
    if subject in KINDS:
        slot, cards = KINDS[subject]
        return not (cards & (WEAPONS if slot == "weapon" else DEFENSES)).isdisjoint(state.hand)
    return not WORTHLESS.isdisjoint(state.hand) if subject == "worthless" else subject in state.hand


def _has_yet_to_ship(p: Position, faction: FactionId) -> bool:
    if p.phase != "shipment_movement":
        return PHASES.index(p.phase) < PHASES.index("shipment_movement")
    if own_turn(p, faction):
        return any(type(frame) is Shipping and frame.intent is None for frame in p.stack)
    phase = p.enclosing(ShipmentAndMovement)
    return p.stack[1].stage in ("opening", "phase") if phase is None else faction not in phase.begun


def _ask_subject(ask: Ask, p: Position, field: str, question: str) -> str:
    if question == FREE_TEXT:
        return ask.text(field, "Your question")
    if question in (SPICE_AT_LEAST, WILL_DIAL_AT_LEAST, SHIP_AT_LEAST):
        return str(ask.number(field, "How many", 1, 99 if question == SPICE_AT_LEAST else HIGHEST_COUNT))
    if question in MODULE_FACTS:
        return ask.one_of(field, "Which", MODULE_FACTS[question].of, MODULE_FACTS[question].subjects)
    if question == HAS_TRAITOR_OF:
        return ask.one_of(field, "Which faction", "faction", p.seats)
    if question == SHIP_TO:
        return ask.one_of(field, "Which territory", "territory", atlas(p).territories)
    if question in (HAS_TRAITOR, WILL_LEAD_WITH):
        discs = [leader for leader in p.leaders if leader != KWISATZ_HADERACH]
        return ask.one_of(field, "Which leader", "leader", [*discs, CHEAP_HERO])
    cards = cards_in_game(p)
    if question == WILL_PLAY:
        cards = [card for card in cards if card in WEAPONS | DEFENSES | FILLERS]
    return ask.one_of(field, "Which card, or kind of card", "card", [*KINDS, "worthless", *cards])


def _ask_query(ask: Ask, p: Position, asker: FactionId) -> tuple[FactionId, Query]:
    to = ask.one_of("to", "Whom to ask", "faction", p.others(asker))
    facts = _facts(p)
    questions = [
        *facts,
        *(PLAN_QUESTIONS if PHASES.index(p.phase) <= PHASES.index("battle") else ()),
        *((SHIP_TO, SHIP_AT_LEAST) if _has_yet_to_ship(p, to) else ()),
        FREE_TEXT,
    ]
    question = ask.one_of("question", "What to ask", "question", questions)
    subject = _ask_subject(ask, p, "subject", question)
    joined = ask.one_or_none("joined", "Join a second fact with", "word", ("and", "or")) if question in facts else None
    if joined is None:
        return to, Query(question, subject)
    second = ask.one_of("second_question", "The second fact", "question", facts)
    return to, Query(question, subject, joined, second, _ask_subject(ask, p, "second_subject", second))


def _shipment_answers(p: Position, faction: FactionId, query: Query) -> list[str]:
    """What holds of some shipment that the faction may yet make. Before its turn its means can still change."""

    def holds(shipment: tuple[str | None, int], question: str, subject: str) -> bool:
        return shipment[0] == subject if question == SHIP_TO else shipment[1] >= int(subject)

    now = next((frame for frame in p.stack if type(frame) is Shipping and frame.faction == faction), None)
    later = ((territory, count) for territory in atlas(p).places for count in range(1, FORCES_EACH + 1))
    shipments: list[tuple[str | None, int]] = [(None, 0), *(now.within_means(p) if now else later)]
    for said in p.promises:
        if said.faction == faction and said.question in (SHIP_TO, SHIP_AT_LEAST):
            kept = [each for each in shipments if holds(each, said.question, said.subject) == said.answer]
            shipments = kept or shipments
    return sorted({YES if holds(each, query.question, query.subject) else NO for each in shipments})


def _answers_in(plans: Iterable[Plan], query: Query) -> set[str]:
    return {YES if answer_in(plan, query.question, query.subject) else NO for plan in plans}


def _sketches(question: str, leaders: Sequence[str], cards: list[CardId]) -> list[Plan]:
    """Plans that differ in all that a question of this kind can ask about."""
    if question == WILL_DIAL_AT_LEAST:
        return [Plan(dial) for dial in range(HIGHEST_COUNT + 1)]
    if question == WILL_LEAD_WITH:
        return [Plan(leader=leader) for leader in (*leaders, *[CHEAP_HERO] * (CHEAP_HERO in cards))] or [Plan()]
    return [Plan(weapon=weapon, defense=defense) for weapon, defense in card_slots(cards)]


def _answers_before_battle(p: Position, faction: FactionId, query: Query) -> list[str]:
    """Its means can still change, so an answer is ruled out only by clashing with an earlier one.

    Two answers clash if no plan at all keeps both, or if its present leaders and cards keep either but not both.
    """
    said = [each for each in p.promises if (each.faction, each.question) == (faction, query.question)]

    def kept(plans: list[Plan]) -> set[str]:
        return _answers_in((plan for plan in plans if all(keeps(each, plan) for each in said)), query)

    in_the_box = _sketches(query.question, list(p.leaders), cards_in_game(p))
    at_hand = _sketches(query.question, living_leaders(p, faction), distinct(p.factions[faction].hand))
    kept_at_hand = kept(at_hand)
    clashing = _answers_in(at_hand, query) - kept_at_hand if kept_at_hand else set()
    # Nothing keeps the earlier answers only if the faction was made to contradict one.
    return sorted((kept(in_the_box) or {NO, YES}) - clashing)


def true_answers(p: Position, faction: FactionId, query: Query) -> list[str]:
    """What the faction can truthfully say. More than one answer means that it has the choice."""
    if query.question == FREE_TEXT:
        return [CANNOT_KNOW, NO, YES]
    if query.question in _facts(p):
        truths = [_is_true(p, faction, query.question, query.subject)]
        if query.joined:
            truths.append(_is_true(p, faction, query.second_question, query.second_subject))
        return [YES if (any if query.joined == "or" else all)(truths) else NO]
    if query.question in (SHIP_TO, SHIP_AT_LEAST):
        return _shipment_answers(p, faction, query)
    side = p.battle.led_by(faction) if p.battle and not p.battle.revealed else None
    if side is None:
        return _answers_before_battle(p, faction, query)
    if side.plan:
        plans = [side.plan]
    elif query.question == WILL_DIAL_AT_LEAST:
        plans = [Plan(dial) for dial in legal_dials(p, side)]
    else:
        plans = legal_lineups(p, side)
    return sorted(_answers_in(plans, query))


@standing(BASE_DECK)
def truthtrance(p: Position, seat: FactionId) -> Prompt | None:
    if not (cards := playable_as(p, seat, TRUTHTRANCE)):
        return None

    def form(ask: Ask) -> Next:
        card = ask.one_of("card", "Which card", "card", cards, optional=True) if len(cards) > 1 else cards[0]
        return Truthtrance(seat, *_ask_query(ask, p, seat), card)

    return Prompt(seat, TRUTHTRANCE, "Play Truthtrance: ask one yes-or-no question", "CARD-11", form)


class Truthtrance(Frame):
    shown = "{faction} put a Truthtrance to {to}"
    faction: FactionId
    to: FactionId
    query: Query
    card: CardId = TRUTHTRANCE

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=(self.card,)) if faction == self.faction else None

    def _answered(self, t: Table, answer: str) -> Next:
        binds = self.query.question not in (*_facts(t.p), FREE_TEXT)
        t.emit(TruthtranceAnswered("CARD-12" if binds else "CARD-11", self.to, self.query, answer, binds))
        if answer == CANNOT_KNOW:
            return go("ask_again")
        play_card(t, "CARD-11", self.faction, self.card)
        return done()

    @stage
    def put(self, t: Table) -> Next:
        t.emit(TruthtranceAsked("CARD-11", self.faction, self.to, self.query))
        if self.query.question in _facts(t.p):
            return self._answered(t, true_answers(t.p, self.to, self.query)[0])
        return None

    @decision
    def answer(self, p: Position) -> Waiting:
        # Asked even when only one answer is true: answering for it would show that it had no choice.
        def form(ask: Ask) -> Next:
            answer = ask.one_of("answer", "Your answer", "word", true_answers(p, self.to, self.query))
            return self._answered(ask.commit(), answer)

        text = f"{name(self.faction)} ask: {self.query.in_words()}"
        return Prompt(self.to, "answer_truthtrance", text, "CARD-11", form)

    @decision
    def ask_again(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action("take_back", "ask") == "take_back":
                ask.commit().emit(TruthtranceTakenBack("CARD-12", self.faction))
                return done()
            to, query = _ask_query(ask, p, self.faction)
            ask.commit().note(self, to=to, query=query)
            return go("put")

        return Prompt(self.faction, "ask_again", "Ask something else, or take your card back.", "CARD-12", form)
