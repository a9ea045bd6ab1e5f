"""The Ixians' hand in the treachery deck (IX-2 to IX-5)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.factions import IXIANS
from kanly.domain.components.ids import NO_CARD, CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import secret
from kanly.domain.engine.frames import Frame, Next, Reserved, decision, done, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Secret, named_in, only_to
from kanly.domain.engine.table import Table
from kanly.domain.position import CACHE, DECK, PHASE, ROW, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.auction import CARD_BOUGHT, LOT_OPENS, Auction, LotSeen, Purchase
from kanly.domain.rules.phases.bidding import BEFORE_THE_ROW, Bidding
from kanly.domain.rules.phases.setup import STARTING_CARDS, Setup
from kanly.domain.rules.pieces.cards import CardDealt, CardTransfer, can_play, discard, distinct, draw, free_cards
from kanly.domain.rules.pieces.effects import EffectBegan, Shown
from kanly.domain.rules.powers import Power

SWAPPED = "technology_used"


class CardBuried(CardTransfer, frozen=True):
    """The Ixians put a card of the row on the top or the bottom of the deck."""

    seen = secret("card", to=("faction",))
    faction: FactionId = IXIANS


def _draw_and_look(t: Table, rule: str, count: int, faction: FactionId = IXIANS) -> None:
    for _ in range(count):
        draw(t, rule, ROW)
    t.emit(Shown(rule, (faction,), "cards", ROW, tuple(sorted(t.p.cards_in(ROW)))))


class StartingCards(Frame):
    shown = "Ixians choose their starting card"

    @stage
    def look(self, t: Table) -> Next:
        _draw_and_look(t, "IX-2", len(t.p.seats))
        return None

    @decision
    def keep(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            card = ask.one_of("card", "The card you keep", "card", sorted(set(p.cards_in(ROW))))
            ask.commit().emit(CardDealt("IX-2", card, ROW, IXIANS))
            return None

        return Prompt(IXIANS, "starting_card", "Keep one card. The rest are dealt to the others.", "IX-2", form)

    @stage
    def deal(self, t: Table) -> Next:
        t.shuffle("IX-2", ROW)
        for faction in t.p.others(IXIANS):
            t.emit(CardDealt("IX-2", t.p.cards_in(ROW)[0], ROW, faction))
        return None


@STARTING_CARDS.of(IXIANS)
def starting_cards(t: Table, setup: Setup) -> Frame | None:
    return StartingCards()


class Inspection(Power):
    shown = "Ixians inspect the row"
    advantage = advantage("inspect_row", "their look at the auction row", IXIANS, "IX-3", "E1K-1")
    size: int

    def take_effect(self, t: Table) -> Next:
        _draw_and_look(t, "IX-3", self.size + 1, self.user())
        return None

    @decision
    def put_back(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            card = ask.one_of("card", "The card to put back", "card", sorted(set(p.cards_in(ROW))))
            bottom = ask.one_of("place", "Where in the deck", "word", ("bottom", "top")) == "bottom"
            ask.commit().emit(CardBuried("IX-3", card, ROW, DECK, bottom, self.user()))
            return None

        text = "Put one card back on the deck. The rest are shuffled and auctioned."
        return Prompt(self.user(), "inspect_row", text, "IX-3", form) if len(p.cards_in(ROW)) > self.size else None

    @stage
    def shuffle(self, t: Table) -> Next:
        t.shuffle("IX-3", ROW)
        return None


@BEFORE_THE_ROW.of(IXIANS)
def inspect_row(t: Table, bidding: Bidding) -> Frame | None:
    return Inspection(bidding.row_size()) if bidding.row_size() else None


class Technology(Power):
    shown = "Ixians may swap the card on sale"
    advantage = advantage(
        "technology", "their swap of the card on sale", IXIANS, "IX-4", "E1K-2", until=PHASE, advanced=True
    )
    card: Annotated[CardId, Secret(only_to(IXIANS), afresh=lambda p, _: p.factions[IXIANS].hand)] = NO_CARD

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=(self.card,)) if faction == IXIANS else None

    def question(self, p: Position) -> str:
        return "Take the card on sale unseen, and put one of yours in its place?"

    def possible(self, p: Position) -> bool:
        return bool(free_cards(p, IXIANS))

    def declare(self, p: Position, ask: Ask) -> None:
        card = ask.one_of("card", "The card to put up", "card", distinct(free_cards(p, IXIANS)))
        ask.commit().note(self, card=card)

    def take_effect(self, t: Table) -> Next:
        t.emit(EffectBegan("IX-4", SWAPPED, PHASE, IXIANS))
        t.emit(CardDealt("IX-4", t.p.cards_in(ROW)[0], ROW, IXIANS))
        t.emit(CardDealt("IX-4", self.card, IXIANS, ROW))
        t.emit(LotSeen("IX-4", IXIANS, self.card))
        return None


@LOT_OPENS.of(IXIANS)
def technology(t: Table, auction: Auction) -> Frame | None:
    p = t.p
    spent = p.has(SWAPPED, IXIANS) or Technology.advantage.cancelled(p)
    return (
        Technology() if p.rules.advanced and auction.source == ROW and p.factions[IXIANS].hand and not spent else None
    )


class Replacement(Power):
    shown = "{ally} may replace the card they bought"
    advantage = advantage("replace_card", "replacing a bought card", IXIANS, "IX-5", "E1K-3", lent=True)
    ally: FactionId
    card: Annotated[CardId, Secret(named_in("ally"), afresh=lambda p, _: [p.frame(Purchase).card])]

    def user(self) -> FactionId:
        return self.ally

    def question(self, p: Position) -> str:
        return f"Discard {name(self.card)} and draw the top card of the deck instead?"

    def possible(self, p: Position) -> bool:
        return can_play(p, self.ally, self.card)

    def take_effect(self, t: Table) -> Next:
        if not self.possible(t.p):
            return done()
        discard(t, "IX-5", self.ally, self.card)
        draw(t, "IX-5", self.ally)
        return None


@CARD_BOUGHT.of(IXIANS)
def replace_card(t: Table, purchase: Purchase) -> Frame | None:
    at_auction = purchase.source not in (CACHE, DECK)
    return (
        Replacement(purchase.buyer, purchase.card)
        if at_auction and Replacement.advantage.lent_to(t.p, purchase.buyer)
        else None
    )
