"""Distrans, the Nullentropy Box, the Semuta Drug and the Juice of Sapho (CACHE-3 to CACHE-8)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.factions import RICHESE
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, Reserved, decision, stage
from kanly.domain.engine.hooks import BETWEEN_STAGES, standing
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.battle_cards import leads_in_storm_order
from kanly.domain.position import DISCARD, Position
from kanly.domain.rules.phases.auction import Auction
from kanly.domain.rules.phases.battle.battle import PLANS_REVEALED, Battle
from kanly.domain.rules.phases.order import BEFORE_ANYONE_ACTS, GOES_FIRST, GOES_LAST, InOrder
from kanly.domain.rules.pieces.cards import (
    CardDealt,
    CardTaken,
    CardTransfer,
    can_play,
    distinct,
    free_cards,
    may_be_given_a_card,
    play_card,
)
from kanly.domain.rules.pieces.effects import EffectBegan, Shown
from kanly.domain.rules.pieces.spice import BANK, free_spice, pay
from kanly.domain.rules.windows import Window, WindowKind

DISTRANS, BOX, SEMUTA, SAPHO = "distrans", "nullentropy_box", "semuta_drug", "juice_of_sapho"
BOX_PRICE = 2


@standing()
def distrans(p: Position, seat: str) -> Prompt | None:
    if not can_play(p, seat, DISTRANS) or (p.lot and (p.lot.last or p.lot.sealed)):
        return None
    cards = [card for card in distinct(free_cards(p, seat)) if card != DISTRANS]
    takers = [other for other in p.others(seat) if may_be_given_a_card(p, other)]

    def form(ask: Ask) -> None:
        to, card = (ask.one_of("to", "To whom", "faction", takers), ask.one_of("card", "Which card", "card", cards))
        t = ask.commit()
        t.emit(CardDealt("CACHE-3", card, seat, to))
        play_card(t, "CACHE-3", seat, DISTRANS)

    return (
        Prompt(seat, DISTRANS, "Play Distrans: give another faction a card", "CACHE-3", form)
        if cards and takers
        else None
    )


@standing()
def nullentropy_box(p: Position, seat: str) -> Prompt | None:
    if not (can_play(p, seat, BOX) and p.piles[DISCARD] and free_spice(p, seat) >= BOX_PRICE):
        return None

    def form(ask: Ask) -> Next:
        ask.price = BOX_PRICE
        pay(ask.commit(), "CACHE-4", seat, BANK, BOX_PRICE, BOX)
        return Search(seat)

    return Prompt(seat, BOX, "Play the Nullentropy Box: pay 2 to take a discarded card", "CACHE-4", form)


class Search(Frame):
    shown = "{faction} search the discards with the Nullentropy Box"
    faction: str

    def reserves(self, p: Position, faction: str) -> Reserved | None:
        return Reserved(cards=(BOX,)) if faction == self.faction else None

    @stage
    def look(self, t: Table) -> Next:
        t.emit(Shown("CACHE-4", (self.faction,), "cards", DISCARD, tuple(sorted(t.p.piles[DISCARD]))))
        return None

    @decision
    def take(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            card = ask.one_of("card", "Which card", "card", sorted(set(p.piles[DISCARD])))
            ask.commit().emit(CardDealt("CACHE-4", card, DISCARD, self.faction))
            return None

        return Prompt(self.faction, "search_discards", "Take a card.", "CACHE-4", form) if p.piles[DISCARD] else None

    @stage
    def shuffle(self, t: Table) -> Next:
        t.shuffle("CACHE-4", DISCARD)
        play_card(t, "CACHE-4", self.faction, BOX)
        return None


class SemutaWindow(Window):
    shown = "Response window: Semuta Drug"
    terms = WindowKind(SEMUTA, "Semuta Drug", "CACHE-5", (SEMUTA,), needs_faction=RICHESE)
    discards: tuple[tuple[str, str], ...]

    def question(self, p: Position) -> str:
        return "Play the Semuta Drug to take a card that was just discarded?"

    def choices(self, p: Position, seat: str) -> Sequence[str]:
        fresh = [card for by, card in self.discards if by != seat and card in p.piles[DISCARD]]
        return distinct(fresh) if can_play(p, seat, SEMUTA) else []

    def play(self, p: Position, seat: str, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        t.emit(CardTaken("CACHE-5", choice, DISCARD, seat))
        play_card(t, "CACHE-5", seat, SEMUTA)
        return None


@BETWEEN_STAGES.of(RICHESE)
def semuta_drug(t: Table) -> Frame | None:
    discards = tuple((each.source, each.card) for each in t.stirred if isinstance(each, CardTransfer))
    if not discards or any(card == SEMUTA for _, card in discards):
        return None
    return SemutaWindow(discards).offer(t, [seat for seat in t.p.storm_order if any(by != seat for by, _ in discards)])


class TiesWonBy(Fact, frozen=True):
    """This side now counts as the aggressor, and wins a tie."""

    seen = PUBLIC
    faction: str

    def apply(self, p: Position) -> None:
        p.fight.wins_ties = self.faction


def _jump_the_queue(t: Table, seat: str, place: str, frame: InOrder) -> None:
    play_card(t, "CACHE-7", seat, SAPHO)
    t.emit(EffectBegan("CACHE-8", place, frame.lasts, seat, frame.queue))


class SaphoOrderWindow(Window):
    shown = "Response window: Juice of Sapho, to go first or last"
    terms = WindowKind("sapho_order", "Juice of Sapho, to go first or last", "CACHE-7", (SAPHO,), needs_faction=RICHESE)

    def play(self, p: Position, seat: str, choice: str, ask: Ask) -> Frame | None:
        place = ask.one_of("place", "Your place in the order", "action", (GOES_FIRST, GOES_LAST))
        _jump_the_queue(ask.commit(), seat, place, p.frame(InOrder))
        return None


@BEFORE_ANYONE_ACTS.of(RICHESE)
def sapho_order(t: Table, frame: InOrder) -> Frame | None:
    to_come = frame.still_to_come(t.p)
    return SaphoOrderWindow().offer(t, [seat for seat in t.p.storm_order if seat in to_come])


@standing()
def juice_of_sapho(p: Position, seat: str) -> Prompt | None:
    if not can_play(p, seat, SAPHO):
        return None
    queues = {each.queue: each for each in p.stack if isinstance(each, InOrder) and each.may_go_last(p, seat)}

    def form(ask: Ask) -> None:
        queue = ask.one_of("order", "Go last in", "queue", list(queues))
        _jump_the_queue(ask.commit(), seat, GOES_LAST, queues[queue])
        queues[queue].step_back(ask.commit(), seat)

    about = p.lot_label if Auction.queue in queues else p.phase
    return Prompt(seat, SAPHO, "Play the Juice of Sapho to go last", "CACHE-7", form, about=about) if queues else None


class SaphoTieWindow(Window):
    shown = "Response window: Juice of Sapho, to be the aggressor"
    terms = WindowKind("sapho_ties", "Juice of Sapho, to win a tie", "CACHE-8", (SAPHO,), needs_faction=RICHESE)

    def play(self, p: Position, seat: str, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        play_card(t, "CACHE-7", seat, SAPHO)
        t.emit(TiesWonBy("CACHE-8", seat))
        return None


@PLANS_REVEALED.of(RICHESE, order=4)
def sapho_ties(t: Table, battle: Battle) -> Frame | None:
    return SaphoTieWindow().offer(t, [lead for lead in leads_in_storm_order(t.p) if lead != t.p.fight.wins_ties])
