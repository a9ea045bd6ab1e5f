"""The uses that discard a treachery card (NXC-47, NXC-51, NXC-53)."""

from __future__ import annotations

from kanly.domain.components.cards import WORTHLESS
from kanly.domain.components.factions import CHOAM
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import CACHE, DECK, Position, hand_sizes_are_open
from kanly.domain.rules.phases.auction import CARD_BOUGHT, Purchase
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.cards import can_play, discard, discard_at_random, distinct, draw, free_cards
from kanly.domain.rules.pieces.spice import BANK, pay

REPLACE, RANDOM_DISCARD, SELL = Use("replace_bought_card"), Use("random_discard"), Use("sell_worthless_card")


class ReplaceBoughtWindow(NexusWindow):
    shown = "Response window: a Nexus card to replace the card just bought"
    terms = REPLACE.window()

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        return can_play(p, seat, p.frame(Purchase).card)

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        t = self.spend(ask, seat)
        discard(t, REPLACE.rule, seat, p.frame(Purchase).card)
        draw(t, REPLACE.rule, seat)
        return None


@CARD_BOUGHT.of(NEXUS)
def replace_bought_card(t: Table, purchase: Purchase) -> Frame | None:
    return None if purchase.source in (CACHE, DECK) else ReplaceBoughtWindow().offer_to_candidates(t, [purchase.buyer])


@standing(NEXUS)
def random_discard(p: Position, seat: FactionId) -> Prompt | None:
    def form(ask: Ask) -> None:
        t = ask.commit()
        RANDOM_DISCARD.play(t, seat)
        discard_at_random(t, RANDOM_DISCARD.rule, CHOAM)

    # The size of a hand is not always public (NXC-14).
    possible = RANDOM_DISCARD.open_at_any_time(p, seat) and (not hand_sizes_are_open(p) or p.factions[CHOAM].hand)
    return RANDOM_DISCARD.any_time(seat, form) if possible else None


def _worthless(p: Position, seat: FactionId) -> list[CardId]:
    return [card for card in distinct(free_cards(p, seat)) if card in WORTHLESS]


class SellWorthlessWindow(NexusWindow):
    shown = "Response window: a Nexus card to sell a Worthless card"
    terms = SELL.window()

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        return bool(_worthless(p, seat))

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        card = ask.one_of("card", "The card to discard", "card", _worthless(p, seat))
        t = self.spend(ask, seat)
        discard(t, SELL.rule, seat, card)
        pay(t, SELL.rule, BANK, seat, 2, "worthless_card")
        return None


@PHASE_CLOSES.of(NEXUS)
def sell_worthless_card(t: Table, turn: Turn) -> Frame | None:
    return SellWorthlessWindow().offer_to_candidates(t) if t.p.phase == "collection" else None
