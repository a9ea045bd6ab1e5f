"""One card on sale, from the first bid to the payment (BID-4 to BID-6, KAR-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec.structs import replace

from kanly.domain.components.ids import NO_CARD, CardId, FactionId
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.fields import Values
from kanly.domain.engine.frames import Frame, Next, Reserved, again, decision, done, finally_, go, stage
from kanly.domain.engine.hooks import Moment, Question
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import EVERYONE, Audience, Secret, named_in, privy_to
from kanly.domain.engine.table import Table
from kanly.domain.position import CACHE, LOT, ROW, Bid, Lot, Position
from kanly.domain.rules.karama import KaramaPlay, karamas
from kanly.domain.rules.phases.order import BEFORE_ANYONE_ACTS, InOrder
from kanly.domain.rules.pieces.alliances import with_ally
from kanly.domain.rules.pieces.cards import CardDealt, CardTaken, has_room
from kanly.domain.rules.pieces.spice import BANK, ask_ally_share, draw_on_pledge, free_spice, pay, pledged_to
from kanly.domain.rules.windows import PASS, STOPPED
from kanly.domain.table.orders import BID, BIDDING, HIGHEST_BID

# A card is up and nobody has bid.
LOT_OPENS: Moment[Auction] = Moment()
# The bidding is over and the winner can take the card. A provider may make it `free`.
LOT_WON: Moment[Auction] = Moment()
# The winner is about to pay spice. A provider may change the shares, divert the price, or close the lot.
PRICE_DUE: Moment[Auction] = Moment()
# A card has been bought, at auction or otherwise, and is in its buyer's hand.
CARD_BOUGHT: Moment[Purchase] = Moment()
# Spice of this sale that the faction has yet to pass on, and so cannot spend.
TO_PASS_ON: Question[Purchase, FactionId, int] = Question()

UNSOLD = "unsold"


class LotOpened(Fact, frozen=True):
    """A card came up for sale. `card` is None for the top of the row."""

    seen = secret("card", to=("seller",))
    style: str
    source: str
    order: tuple[FactionId, ...]
    card: CardId | None = None
    seller: FactionId | None = None

    def apply(self, p: Position) -> None:
        p.lot = Lot(self.style, self.source, self.order, self.card, self.seller, (self.seller,) if self.seller else ())


class LotSeen(Fact, frozen=True):
    """A faction looked at the card on sale."""

    seen = secret("card", to=("faction",))
    faction: FactionId
    card: CardId

    def apply(self, p: Position) -> None:
        p.on_sale.seen_by += (self.faction,)


class BidEvent(Fact, frozen=True):
    faction: FactionId
    amount: int
    ally_pays: int = 0
    karama: CardId | None = None


class BidPlaced(BidEvent, frozen=True):
    """An open bid. How it would be paid is the bidder's secret."""

    seen = secret("ally_pays", "karama", to=("faction",))

    def apply(self, p: Position) -> None:
        lot = p.on_sale
        lot.high, lot.last = Bid(self.faction, self.amount, self.ally_pays, self.karama), self.faction
        lot.passed = ()


class BidPassed(Fact, frozen=True):
    """A faction did not bid this time round."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        lot = p.on_sale
        lot.last, lot.passed = self.faction, (*lot.passed, self.faction)


class LotReopened(Fact, frozen=True):
    """The winner could no longer take the card, so it is auctioned afresh."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        lot = p.on_sale
        lot.high, lot.last, lot.passed, lot.sealed = None, None, (), {}


class LotClosed(Fact, frozen=True):
    """The lot is over. With no `buyer` it was not sold."""

    seen = PUBLIC
    buyer: FactionId | None = None
    price: int = 0
    by_karama: bool = False

    def apply(self, p: Position) -> None:
        p.lot = None
        p.expire(LOT)


def card_on_sale(p: Position) -> CardId:
    return p.on_sale.card or p.cards_in(ROW)[0]


def winning_bid(p: Position) -> Bid:
    bid = p.on_sale.high
    assert bid is not None, "nobody has bid"
    return bid


def _payable(p: Position, bid: Bid) -> bool:
    """A bid that a Karama backs has reserved no spice."""
    spice = free_spice(p, bid.faction) if bid.karama else p.factions[bid.faction].spice
    return spice >= bid.amount - bid.ally_pays


def _in_spice(p: Position, bid: Bid) -> Bid:
    """A bid whose Karama is gone draws on the ally's pledge for what the bidder lacks."""
    if not bid.karama:
        return bid
    lacking = bid.amount - free_spice(p, bid.faction)
    return replace(bid, ally_pays=max(bid.ally_pays, min(lacking, pledged_to(p, bid.faction))))


def _seen_the_card(p: Position, auction: Auction) -> Audience:
    return EVERYONE if auction.source == CACHE else p.lot.seen_by if p.lot else (auction.seller,)


def _card_put_up(p: Position, auction: Auction) -> list[CardId]:
    """The frame that opened the auction names it too."""
    return [getattr(p.parent_of(auction), "card", NO_CARD)]


class Auction(InOrder):
    """The ordinary auction. Other styles override how bids are gathered."""

    shown = "Auction"
    queue = "lot"
    lasts = LOT
    style: ClassVar[str] = "normal"
    source: str
    order: tuple[FactionId, ...]
    card: Annotated[CardId | None, Secret(_seen_the_card, afresh=_card_put_up)] = None
    seller: FactionId | None = None
    buyer: FactionId | None = None
    free: bool = False
    # The bank keeps what the seller would get.
    diverted: bool = False

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        """BID-5, and the card that a seller has put up from its hand."""
        lot = p.lot
        if lot is None:
            return None
        spice = 0
        for bid in lot.sealed.values() if lot.sealed else [lot.high] if lot.high and not lot.high.karama else ():
            if bid.faction == faction:
                spice = max(spice, bid.amount - bid.ally_pays)
            elif bid.ally_pays and p.factions[bid.faction].ally == faction:
                spice = max(spice, bid.ally_pays)
        return Reserved(spice, (lot.card,) if lot.card and lot.source == faction else (), for_ally=True)

    def still_to_come(self, p: Position) -> Sequence[FactionId]:
        return ()

    def gather_bids(self, p: Position) -> Waiting:
        lot = p.on_sale
        start = lot.order.index(lot.last) + 1 if lot.last else 0
        for faction in lot.order[start:] + lot.order[:start]:
            if faction not in lot.passed and not (lot.high and lot.high.faction == faction) and has_room(p, faction):
                return self.bid_prompt(p, faction, "BID-4")
        return None

    def reopen(self, t: Table, winner: FactionId) -> None:
        t.emit(LotReopened("KAR-3", winner))
        if self.free or self.diverted:
            t.note(self, free=False, diverted=False)

    def unsold(self, t: Table) -> Next:
        t.emit(LotClosed("BID-7"))
        return done(UNSOLD)

    def bid_prompt(self, p: Position, faction: FactionId, rule: str) -> Prompt:
        high = p.on_sale.high
        least = high.amount + 1 if high else 1
        own, pledged, cards = free_spice(p, faction, shared=True), pledged_to(p, faction), self._karamas(p, faction)

        def form(ask: Ask) -> Next:
            ways: list[str | None] = [None] if own + pledged >= least else []
            ways += cards if least <= HIGHEST_BID else []
            action = ask.action(PASS, *([BID] if ways else []), *(["take_with_karama"] if cards else []))
            if action == PASS:
                ask.commit().emit(BidPassed(rule, faction))
                return again()
            if action != BID:
                card = ask.one_of("karama", "Which card", "card", cards, rule="KAR-3")
                return self._by_karama(ask.commit(), faction, card)
            label = "Pay with a Karama if this bid wins"
            how = ask.one_of(
                "karama", label, "card", [way or "none" for way in ways], rule="KAR-3", optional=None in ways
            )
            karama = CardId(how) if how in cards else None
            most = HIGHEST_BID if karama else own + pledged
            amount = ask.number("amount", "Your bid", least, most, rule="BID-5", suggest=least)
            ask.price = 0 if karama else amount
            share = 0 if karama else ask_ally_share(ask, amount, own, pledged)
            ask.commit().emit(BidPlaced(rule, faction, amount, share, karama))
            return again()

        text = f"Bid {least} or more for the card on sale, or pass."
        return Prompt(faction, "bid", text, rule, form, order=_ordered_bid(p, faction, least))

    @stage
    def put_up(self, t: Table) -> Next:
        t.emit(LotOpened("BID-2", self.style, self.source, self.order, self.card, self.seller))
        return None

    @stage
    def preview(self, t: Table) -> Next:
        return LOT_OPENS.run(t, self)

    @stage
    def ordering(self, t: Table) -> Next:
        return BEFORE_ANYONE_ACTS.run(t, self) if self.still_to_come(t.p) else None

    @decision
    def bidding(self, p: Position) -> Waiting:
        return self.gather_bids(p)

    @stage
    def sell(self, t: Table) -> Next:
        return self.unsold(t) if t.p.on_sale.high is None else self._afresh_if_need_be(t) or go("won")

    @stage
    def paid_by_karama(self, t: Table) -> Next:
        if t.outcome == STOPPED or self.buyer is None or not has_room(t.p, self.buyer):
            return go("bidding")
        return self._hand_over(t, Bid(self.buyer, 0), by_karama=True)

    @stage
    def won(self, t: Table) -> Next:
        return LOT_WON.run(t, self)

    @stage
    def settle(self, t: Table) -> Next:
        p, bid = t.p, winning_bid(t.p)
        if afresh := self._afresh_if_need_be(t):
            return afresh
        if self.free:
            return self._hand_over(t, Bid(bid.faction, 0))
        cards = self._karamas(p, bid.faction)
        if bid.karama in cards or (cards and not _payable(p, bid)):
            return self._by_karama(t, bid.faction, bid.karama if bid.karama in cards else cards[0])
        return None

    @stage
    def price_due(self, t: Table) -> Next:
        return PRICE_DUE.run(t, self) if t.p.lot else done()

    @stage
    def pay(self, t: Table) -> Next:
        return self._afresh_if_need_be(t, by_spice=True) or self._hand_over(t, _in_spice(t.p, winning_bid(t.p)))

    def _karamas(self, p: Position, faction: FactionId) -> list[CardId]:
        return karamas(p, faction, self.without) if self.source == ROW else []

    def _afresh_if_need_be(self, t: Table, by_spice: bool = False) -> Next:
        """An any-time play may have filled the winner's hand or emptied its purse (KAR-3)."""
        p, bid = t.p, winning_bid(t.p)
        means = self.free or _payable(p, _in_spice(p, bid)) or (not by_spice and self._karamas(p, bid.faction))
        if means and has_room(p, bid.faction):
            return None
        self.reopen(t, bid.faction)
        return go("bidding")

    def _by_karama(self, t: Table, faction: FactionId, card: CardId) -> Next:
        t.note(self, buyer=faction)
        return go("paid_by_karama", KaramaPlay(faction, card, "buy", "KAR-3"))

    def _hand_over(self, t: Table, bid: Bid, by_karama: bool = False) -> Next:
        p, buyer, card = t.p, bid.faction, card_on_sale(t.p)
        t.emit(LotClosed("BID-6", buyer, bid.amount, by_karama))
        draw_on_pledge(t, buyer, bid.ally_pays, buyer)
        privy: tuple[FactionId, ...] = ()
        to_bank = bid.amount
        if self.seller in (None, buyer):
            pay(t, "BID-6", buyer, BANK, bid.amount, "treachery_card")
        elif self.seller == p.factions[buyer].ally:
            # A seller's own share does not come back to it (AUCT-7), and only the allies know that share.
            privy, to_bank = with_ally(p, buyer), bid.ally_pays
            pay(t, "AUCT-7", buyer, BANK, bid.amount, "treachery_card")
            pay(t, "AUCT-7", BANK, privy[1], 0 if self.diverted else bid.amount - to_bank, "card_sold", privy)
        elif self.seller:
            to_bank = 0
            pay(t, "AUCT-7", buyer, BANK if self.diverted else self.seller, bid.amount, "treachery_card")
        t.emit((CardTaken if self.source == CACHE else CardDealt)("BID-6", card, self.source, buyer))
        to_seller = 0 if self.diverted else bid.amount - to_bank
        sold_for = 0 if self.seller in (None, buyer) else bid.amount
        return finally_(Purchase(buyer, card, self.source, to_bank, privy, to_seller, sold_for, self.diverted))


def _ordered_bid(p: Position, faction: FactionId, least: int) -> Values | None:
    order = p.factions[faction].orders.get(BIDDING)
    if order is None:
        return None
    if order.choice == BID and least <= min(order.limit, free_spice(p, faction, shared=True) + pledged_to(p, faction)):
        return {"action": BID, "amount": least}
    return {"action": PASS}


class Purchase(Frame):
    """The receipt for a card. `paid` went to the bank; if any are `privy`, only they know how much that was."""

    shown = "{buyer} buy a card"
    buyer: FactionId
    card: Annotated[CardId, Secret(named_in("buyer"), afresh=lambda p, bought: p.factions[bought.buyer].hand)]
    source: str
    paid: Annotated[int, Secret(privy_to, afresh=lambda p, _: (0, 1, 2))]
    privy: tuple[FactionId, ...] = ()
    to_seller: Annotated[int, Secret(privy_to, afresh=lambda p, sale: range(sale.sold_for + 1))] = 0
    # The whole price of another faction's card, and whether the seller's part was sent to the bank.
    sold_for: int = 0
    diverted: bool = False

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        due = TO_PASS_ON.first(p, self, faction)
        return Reserved(due) if due else None

    @stage
    def reactions(self, t: Table) -> Next:
        return CARD_BOUGHT.run(t, self)
