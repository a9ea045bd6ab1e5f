"""The uses that change how a card is paid for (NXC-27, NXC-30, NXC-55, NXC-56)."""

from __future__ import annotations

from msgspec.structs import replace

from kanly.domain.components.factions import EMPEROR, RICHESE
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import Fact, only
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.richese.house import OWN_PURCHASE_DECLARED, OwnPurchase
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import CACHE, Position, spice_is_open
from kanly.domain.rules.phases.auction import LOT_WON, PRICE_DUE, Auction, LotClosed, card_on_sale, winning_bid
from kanly.domain.rules.pieces.cards import discard
from kanly.domain.rules.pieces.spice import free_spice

EMPEROR_PAYS, FREE_CARD = Use("emperor_pays"), Use("free_card")
STOP_PURCHASE, DIVERT = Use("stop_cache_purchase"), Use("divert_sale")


class AllyShareImposed(Fact, frozen=True):
    """The ally must pay this much of the winning bid."""

    seen = only("faction", "ally")
    faction: FactionId
    ally: FactionId
    amount: int

    def apply(self, p: Position) -> None:
        p.on_sale.high = replace(winning_bid(p), ally_pays=self.amount)


class LotWindow(NexusWindow):
    def situation(self, p: Position) -> str:
        bid = winning_bid(p)
        return f"{name(bid.faction)} have won the card on sale for {bid.amount}."


class FreeCardWindow(LotWindow):
    shown = "Response window: a Nexus card to keep the price of a card"
    terms = FREE_CARD.window(automatic=True)

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        return p.factions[seat].spice >= winning_bid(p).amount

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.spend(ask, seat).note(p.frame(Auction), free=True)
        return None


@LOT_WON.of(NEXUS)
def free_card(t: Table, auction: Auction) -> Frame | None:
    return FreeCardWindow().offer_to_candidates(t, [winning_bid(t.p).faction])


class EmperorPaysWindow(LotWindow):
    shown = "Response window: a Nexus card to make the Emperor pay"
    terms = EMPEROR_PAYS.window(automatic=True)

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        return not spice_is_open(p) or p.factions[EMPEROR].spice > 0

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        bid = winning_bid(p)
        share = max(bid.ally_pays, min(bid.amount, free_spice(p, EMPEROR, shared=True)))
        self.spend(ask, seat).emit(AllyShareImposed(EMPEROR_PAYS.rule, bid.faction, EMPEROR, share))
        return None


@PRICE_DUE.of(NEXUS)
def emperor_pays(t: Table, auction: Auction) -> Frame | None:
    allied = t.p.factions[winning_bid(t.p).faction].ally == EMPEROR
    return EmperorPaysWindow().offer_to_candidates(t) if allied else None


class StopCachePurchaseWindow(NexusWindow):
    shown = "Response window: a Nexus card to stop Richese buying from its cache"
    terms = STOP_PURCHASE.window(automatic=True)

    def situation(self, p: Position) -> str:
        return "Richese are about to buy a card from their cache."

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        t, purchase = self.spend(ask, seat), p.parent_of(self)
        if isinstance(purchase, OwnPurchase):
            card = purchase.card
        else:
            card = card_on_sale(p)
            t.emit(LotClosed(STOP_PURCHASE.rule))
        discard(t, STOP_PURCHASE.rule, CACHE, card)
        return None


@PRICE_DUE.of(NEXUS)
def stop_cache_lot(t: Table, auction: Auction) -> Frame | None:
    own_lot = auction.source == CACHE and winning_bid(t.p).faction == RICHESE
    return StopCachePurchaseWindow().offer_to_candidates(t) if own_lot else None


@OWN_PURCHASE_DECLARED.of(NEXUS)
def stop_own_purchase(t: Table, purchase: OwnPurchase) -> Frame | None:
    return StopCachePurchaseWindow().offer_to_candidates(t)


class DivertSaleWindow(LotWindow):
    shown = "Response window: a Nexus card to send Richese's price to the bank"
    terms = DIVERT.window(automatic=True)

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.spend(ask, seat).note(p.frame(Auction), diverted=True)
        return None


@PRICE_DUE.of(NEXUS)
def divert_sale(t: Table, auction: Auction) -> Frame | None:
    sold = auction.seller not in (None, winning_bid(t.p).faction)
    return DivertSaleWindow().offer_to_candidates(t) if sold else None
