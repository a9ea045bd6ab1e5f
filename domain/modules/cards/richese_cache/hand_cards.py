"""Distrans, the Nullentropy Box and the Semuta Drug (CACHE-3 to CACHE-5)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.frames import Frame, Next, Reserved, decision, stage
from kanly.domain.engine.hooks import BETWEEN_STAGES, standing
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.richese_cache import CACHE_DECK
from kanly.domain.position import DISCARD, Position
from kanly.domain.rules.phases.battle.promises import may_gain
from kanly.domain.rules.pieces.cards import (
    CardDealt,
    CardTaken,
    CardTransfer,
    can_play,
    distinct,
    free_cards,
    may_be_given_a_card,
    play_card,
    take_unseen,
)
from kanly.domain.rules.pieces.effects import Shown
from kanly.domain.rules.pieces.spice import BANK, free_spice, pay
from kanly.domain.rules.windows import Window, WindowKind, card_gained

DISTRANS, BOX, SEMUTA = CardId("distrans"), CardId("nullentropy_box"), CardId("semuta_drug")
BOX_PRICE = 2


@standing(CACHE_DECK)
def distrans(p: Position, seat: FactionId) -> Prompt | None:
    if not can_play(p, seat, DISTRANS) or (p.lot and (p.lot.last or p.lot.sealed or p.lot.high)):
        return None
    cards = [card for card in distinct(free_cards(p, seat)) if card != DISTRANS]
    takers = [other for other in p.others(seat) if may_be_given_a_card(p, other)]

    def form(ask: Ask) -> None:
        to, card = (ask.one_of("to", "To whom", "faction", takers), ask.one_of("card", "Which card", "card", cards))
        t = ask.commit()
        t.emit(CardDealt("CACHE-3", card, seat, to))
        play_card(t, "CACHE-3", seat, DISTRANS)
        card_gained(t, to)

    return (
        Prompt(seat, DISTRANS, "Play Distrans: give another faction a card", "CACHE-3", form)
        if cards and takers
        else None
    )


@standing(CACHE_DECK)
def nullentropy_box(p: Position, seat: FactionId) -> Prompt | None:
    if not (can_play(p, seat, BOX) and p.cards_in(DISCARD) and free_spice(p, seat) >= BOX_PRICE):
        return None

    def form(ask: Ask) -> Next:
        ask.price = BOX_PRICE
        pay(ask.commit(), "CACHE-4", seat, BANK, BOX_PRICE, BOX)
        return Search(seat)

    return Prompt(seat, BOX, "Play the Nullentropy Box: pay 2 to take a discarded card", "CACHE-4", form)


class Search(Frame):
    shown = "{faction} search the discards with the Nullentropy Box"
    faction: FactionId

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=(BOX,)) if faction == self.faction else None

    @stage
    def look(self, t: Table) -> Next:
        t.emit(Shown("CACHE-4", (self.faction,), "cards", DISCARD, tuple(sorted(t.p.cards_in(DISCARD)))))
        return None

    @decision
    def take(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            found = sorted(set(p.cards_in(DISCARD)))
            allowed = [card for card in found if may_gain(p, self.faction, card=card)]
            card = ask.one_of("card", "Which card", "card", allowed or found)
            take_unseen(ask.commit(), "CACHE-4", card, DISCARD, self.faction)
            return None

        return Prompt(self.faction, "search_discards", "Take a card.", "CACHE-4", form) if p.cards_in(DISCARD) else None

    @stage
    def shuffle(self, t: Table) -> Next:
        t.shuffle("CACHE-4", DISCARD)
        play_card(t, "CACHE-4", self.faction, BOX)
        card_gained(t, self.faction)
        return None


class SemutaWindow(Window):
    shown = "Response window: Semuta Drug"
    terms = WindowKind(SEMUTA, "Semuta Drug", "CACHE-5", (SEMUTA,), routine=True, module=CACHE_DECK)
    discards: tuple[tuple[str, CardId], ...]

    def question(self, p: Position) -> str:
        return "Play the Semuta Drug to take a card that was just discarded?"

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        fresh = [card for by, card in self.discards if by != seat and card in p.cards_in(DISCARD)]
        return [card for card in distinct(fresh) if may_gain(p, seat, card=card)] if can_play(p, seat, SEMUTA) else []

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        t.emit(CardTaken("CACHE-5", CardId(choice), DISCARD, seat))
        play_card(t, "CACHE-5", seat, SEMUTA)
        card_gained(t, seat, choice)
        return None


@BETWEEN_STAGES.of(CACHE_DECK)
def semuta_drug(t: Table) -> Frame | None:
    discards = tuple((each.source, each.card) for each in t.unexamined if isinstance(each, CardTransfer))
    if not discards or any(card == SEMUTA for _, card in discards):
        return None
    return SemutaWindow(discards).offer(t, [seat for seat in t.p.storm_order if any(by != seat for by, _ in discards)])
