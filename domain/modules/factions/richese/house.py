"""Richese's gifts to its ally, and its special Karama (RICH-3, RICH-4)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.cards import CACHE as CACHE_CARDS
from kanly.domain.components.factions import RICHESE
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.frames import Next, Reserved, done, finally_, stage
from kanly.domain.engine.hooks import Moment, standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.secrecy import Secret, only_to
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.richese.auctions import cards_off_the_shelf
from kanly.domain.position import CACHE, REMOVED, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.auction import Purchase
from kanly.domain.rules.phases.battle.promises import may_gain
from kanly.domain.rules.pieces.alliances import are_allies
from kanly.domain.rules.pieces.cards import CardDealt, distinct, free_cards, may_be_given_a_card, take_unseen
from kanly.domain.rules.pieces.spice import BANK, free_spice, pay
from kanly.domain.rules.powers import Power
from kanly.domain.rules.special_karama import SpecialKarama, special_ready
from kanly.domain.rules.windows import card_gained

CACHE_PRICE = 3

# The Karama is spent and the card is picked. A provider stops the purchase by taking the card out of the cache.
OWN_PURCHASE_DECLARED: Moment[OwnPurchase] = Moment()


class CardGift(Power):
    shown = "Richese give their ally a card"
    advantage = advantage(
        "card_gift", "a gift of a card to their ally", RICHESE, "RICH-3", "E2K-10", secret_subject=True
    )
    ally: FactionId
    card: Annotated[CardId, Secret(only_to(RICHESE), afresh=lambda p, _: p.factions[RICHESE].hand)]

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=(self.card,)) if faction == RICHESE else None

    def subject(self) -> str:
        return self.card

    def take_effect(self, t: Table) -> Next:
        if are_allies(t.p, RICHESE, self.ally) and may_be_given_a_card(t.p, self.ally):
            t.emit(CardDealt("RICH-3", self.card, RICHESE, self.ally))
            card_gained(t, self.ally)
        return done()


@standing(RICHESE)
def give_card(p: Position, seat: FactionId) -> Prompt | None:
    ally = p.factions[seat].ally
    if ally is None or not may_be_given_a_card(p, ally):
        return None
    # Copies share an id, so a Karama is one of the ten only once the cache's own is in play.
    ten = set(CACHE_CARDS).difference(p.cards_in(CACHE), p.piles[REMOVED])
    cards = [c for c in distinct(free_cards(p, seat)) if c in ten and not CardGift.advantage.cancelled(p, detail=c)]

    def form(ask: Ask) -> Next:
        return CardGift(ally, ask.one_of("card", "Which card", "card", cards))

    text = "Give your ally a Richese card from your hand"
    return Prompt(seat, "give_card", text, "RICH-3", form, about=ally) if cards else None


class OwnPurchase(SpecialKarama):
    shown = "Richese's special Karama"
    owner, rule = RICHESE, "RICH-4"
    card: Annotated[CardId, Secret(only_to(RICHESE), afresh=lambda p, _: p.cards_in(CACHE))]

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        """While an objection is awaited the Karama is gone, and the place that it left is for the card."""
        buying = faction == RICHESE and self.card in p.cards_in(CACHE)
        return Reserved(CACHE_PRICE, room=1 if self.reacted else 0) if buying else None

    @stage
    def resolve(self, t: Table) -> Next:
        """One stage, so that nothing comes between the Karama and the purchase but an objection (CACHE-5)."""
        return self.take_effect(t) if t.reacted else super().resolve(t)

    def take_effect(self, t: Table) -> Next:
        if self.card not in t.p.cards_in(CACHE) or t.p.factions[RICHESE].spice < CACHE_PRICE:
            return done()
        if objection := OWN_PURCHASE_DECLARED.run(t, self):
            return objection
        take_unseen(t, self.rule, self.card, CACHE, RICHESE)
        pay(t, self.rule, RICHESE, BANK, CACHE_PRICE, "treachery_card")
        card_gained(t, RICHESE)
        return finally_(Purchase(RICHESE, self.card, CACHE, CACHE_PRICE))


@standing(RICHESE)
def buy_from_cache(p: Position, seat: FactionId) -> Prompt | None:
    if not special_ready(p, seat) or free_spice(p, seat) < CACHE_PRICE:
        return None
    on_the_shelf = sorted(set(p.cards_in(CACHE)) - set(cards_off_the_shelf(p)))
    cards = [card for card in on_the_shelf if may_gain(p, seat, card=card)]

    def form(ask: Ask) -> Next:
        ask.price = CACHE_PRICE
        return OwnPurchase(ask.one_of("card", "Which card", "card", cards))

    text = "Special Karama: buy a card from your cache in secret"
    return Prompt(seat, "buy_from_cache", text, "RICH-4", form) if cards else None
