"""A side's word: a shown element, the Voice and Truthtrance promises. Each is kept, or lapses in the open (ATR-3)."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, Reserved, decision, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position, Side
from kanly.domain.rules.phases.battle.dial import dials
from kanly.domain.rules.phases.battle.plans import (
    BEFORE_SEALING,
    DIAL,
    answers_of,
    element_of,
    keeps,
    legal_dials,
    legal_lineups,
    lineups_under_the_voice,
    plan_terms,
)
from kanly.domain.rules.phases.battle.weapons import cards_in, plan_of, plays

VOICE = "voice"


class PrescienceAnswered(Fact, frozen=True):
    """The side fixed that element, and showed it."""

    seen = secret("value", to=("faction", "to"))
    faction: FactionId
    element: str
    value: str
    to: tuple[FactionId, ...]

    def apply(self, p: Position) -> None:
        side, answer = p.fight.side_of(self.faction), (self.element, self.value)
        if side.foreseen:
            side.foreseen_too = answer
        else:
            side.foreseen = answer
        side.foreseen_by = self.to


class AnswerLapsed(Fact, frozen=True):
    """What the side showed is no longer part of any legal plan, so it answers the same question again."""

    seen = PUBLIC
    faction: FactionId
    element: str

    def apply(self, p: Position) -> None:
        side = p.fight.side_of(self.faction)
        side.foreseen = next((answer for answer in answers_of(side) if answer[0] != self.element), None)
        side.foreseen_too = None


class WordLapsed(Fact, frozen=True):
    """The revealed plan could not obey the Voice or keep a Truthtrance answer. `what` is `voice` or the question."""

    seen = PUBLIC
    faction: FactionId
    what: str
    subject: str

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).lapsed += ((self.what, self.subject),)


def ask_answer(ask: Ask, p: Position, side: Side, element: str, to: tuple[FactionId, ...]) -> None:
    """The side fixes an element of its plan, and shows it to these seats."""
    if element == DIAL:
        value = str(ask.number_among(DIAL, "The dial you will set", legal_dials(p, side)))
    else:
        options = list(dict.fromkeys(element_of(plan, element) for plan in legal_lineups(p, side)))
        value = ask.one_of(element, f"Your {element}", "leader" if element == "leader" else "card", options)
    ask.commit().emit(PrescienceAnswered("ATR-3", side.lead, element, value, to))


def _impossible(p: Position, side: Side, card: CardId | None = None, leader: str | None = None) -> str | None:
    """The first shown element that no legal plan has; or would have, with one more card or leader."""
    terms = plan_terms(p, side, card, leader)
    lineups = lineups_under_the_voice(side, terms)
    for element, value in answers_of(side):
        if element == DIAL:
            if min(dials(p, side).get(float(value), [terms.funds + 1])) > terms.funds:
                return element
        elif not (lineups := [plan for plan in lineups if element_of(plan, element) == value]):
            return element
    return None


def _bound_side(p: Position, faction: FactionId | None) -> Side | None:
    side = p.battle.led_by(faction) if p.battle else None
    return side if side and side.foreseen and not p.fight.revealed else None


def may_gain(p: Position, faction: FactionId, *, card: CardId | None = None, leader: str | None = None) -> bool:
    """A side may not take what it would then have to play, against its answer."""
    side = _bound_side(p, faction)
    return side is None or _impossible(p, side) is not None or _impossible(p, side, card, leader) is None


def pledge_is_held(p: Position, faction: FactionId) -> bool:
    """Its ally has shown a dial. All the pledge is held, as holding just what is needed would tell what that is."""
    side = _bound_side(p, p.factions[faction].ally)
    return side is not None and DIAL in dict(answers_of(side)) and plan_terms(p, side).pledged > 0


def held_by_its_word(p: Position, side: Side) -> Reserved | None:
    """What a side with no sealed plan needs to keep to its answers, and so may not spend or give away."""
    if side.foreseen is None:
        return None
    answers, terms = dict(answers_of(side)), plan_terms(p, side)
    needed = min(dials(p, side).get(float(answers.pop(DIAL)), [0])) if DIAL in answers else 0
    hands = [
        set(cards_in(plan))
        for plan in (lineups_under_the_voice(side, terms) if answers else ())
        if all(element_of(plan, element) == value for element, value in answers.items())
    ]
    spice = min(terms.own, max(0, needed - terms.pledged - terms.subsidy))
    return Reserved(spice, tuple(sorted(set.intersection(*hands))) if hands else (), for_ally=True)


class AnswerAgain(Frame):
    shown = "{faction} show their {element} again"
    faction: FactionId
    element: str

    @stage
    def lapse(self, t: Table) -> Next:
        t.emit(AnswerLapsed("ATR-3", self.faction, self.element))
        return None

    @decision
    def answer(self, p: Position) -> Waiting:
        side = p.fight.side_of(self.faction)
        text = f"Prescience: your answer fits no plan now. Fix and show your {self.element} again."
        return Prompt(
            side.lead,
            "answer_prescience",
            text,
            "ATR-3",
            lambda ask: ask_answer(ask, p, side, self.element, side.foreseen_by),
        )


@BEFORE_SEALING.of()
def answer_again(p: Position, side: Side) -> Frame | None:
    element = _impossible(p, side) if side.foreseen else None
    return AnswerAgain(side.lead, element) if element else None


def unkept(side: Side) -> list[tuple[str, str]]:
    """The Voice and the promises that a revealed plan goes against."""
    plan = plan_of(side)
    voice = [(VOICE, side.voice[1])] if side.voice and plays(plan, side.voice[1]) != side.voice[0] else []
    return voice + [(each.question, each.subject) for each in side.promised if not keeps(each, plan)]


def broken_words(p: Position) -> Iterator[str]:
    """A law of play: nobody is left trusting a word that will not be kept."""
    for side in p.battle.sides if p.battle else ():
        if side.plan:
            for element, value in answers_of(side):
                if element_of(side.plan, element) != value:
                    yield f"the plan of {side.lead} has not the {element} that they showed"
        if p.fight.revealed:
            for what, subject in set(unkept(side)) - set(side.lapsed):
                yield f"the plan of {side.lead} goes against {what} {subject}, and nobody was told"
