"""The cache lot and the Black Market, sold Once Around or by Silent bids (AUCT-1 to AUCT-9, MARKET-1 to MARKET-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from kanly.domain.components.cards import CARDS
from kanly.domain.components.factions import RICHESE
from kanly.domain.components.ids import NO_CARD, NO_FACTION, CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, Reserved, again, decision, done, finally_, stage
from kanly.domain.engine.hooks import Question
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Audience, Secret, SecretEach
from kanly.domain.engine.table import Table
from kanly.domain.position import CACHE, REMOVED, Bid, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.auction import UNSOLD, Auction, BidEvent, LotClosed
from kanly.domain.rules.phases.bidding import AFTER_THE_ROW, BEFORE_THE_ROW, BIDDING_OPENS, Bidding
from kanly.domain.rules.phases.order import in_order
from kanly.domain.rules.pieces.alliances import with_ally
from kanly.domain.rules.pieces.cards import CardDiscarded, CardTaken, distinct, free_cards, has_room
from kanly.domain.rules.pieces.spice import ask_ally_share, free_spice, pledged_to
from kanly.domain.rules.powers import Power

# Another faction that picks the card of the cache lot, and the rule by which it does.
CACHE_PICKER: Question[tuple[FactionId, str]] = Question()

NORMAL, ONCE_AROUND, SILENT = "normal", "once_around", "silent"


class CacheLotAnnounced(Fact, frozen=True):
    """Richese said whether its lot comes first or last."""

    seen = PUBLIC
    when: str


class CacheCardShown(Fact, frozen=True):
    """Richese showed the card that it puts up from its cache."""

    seen = PUBLIC
    card: CardId


class BlackMarketClaimMade(Fact, frozen=True):
    """What Richese says the card is. It may be lying."""

    seen = PUBLIC
    claim: str

    def apply(self, p: Position) -> None:
        p.frame(BlackMarket).claim = self.claim


class BidSealed(BidEvent, frozen=True):
    """A silent bid is in."""

    seen = secret("amount", "ally_pays", "karama", to=("faction",))

    def apply(self, p: Position) -> None:
        p.on_sale.sealed[self.faction] = Bid(self.faction, self.amount, self.ally_pays)


class BidsOpened(Fact, frozen=True):
    """All the silent bids were shown."""

    seen = PUBLIC
    bids: dict[FactionId, int]
    winner: FactionId | None

    def apply(self, p: Position) -> None:
        lot = p.on_sale
        lot.high, lot.sealed = lot.sealed.get(self.winner or NO_FACTION), {}


class RicheseAuction(Auction):
    """A cache card that nobody wants is Richese's to take or remove (AUCT-6)."""

    def unsold(self, t: Table) -> Next:
        t.emit(LotClosed("AUCT-6" if self.source == CACHE else "MARKET-2"))
        return finally_(Unwanted(self.card)) if self.source == CACHE and self.card else done(UNSOLD)


class OnceAround(RicheseAuction):
    shown = "Once Around auction"
    style = ONCE_AROUND
    had_a_chance: tuple[str, ...] = ()

    def _to_bid(self, p: Position) -> list[FactionId]:
        return [
            each for each in in_order(p, self.queue, self.order) if each not in self.had_a_chance and has_room(p, each)
        ]

    def still_to_come(self, p: Position) -> Sequence[FactionId]:
        return self._to_bid(p) if p.lot else ()

    def gather_bids(self, p: Position) -> Waiting:
        to_bid = self._to_bid(p)
        if not to_bid or (to_bid == [RICHESE] and p.on_sale.high is None):
            return None
        prompt = self.bid_prompt(p, to_bid[0], "AUCT-4")
        bid = prompt.form

        def form(ask: Ask) -> Next:
            bid(ask)
            ask.commit().note(self, had_a_chance=(*self.had_a_chance, to_bid[0]))
            return again()

        prompt.form = form
        return prompt

    def reopen(self, t: Table, winner: FactionId) -> None:
        super().reopen(t, winner)
        t.note(self, had_a_chance=())


class Silent(RicheseAuction):
    shown = "Silent auction"
    style = SILENT
    # What each bidder's ally had pledged when the bid was sealed.
    backing: Annotated[dict[str, int], SecretEach(lambda p, bidder, _: with_ally(p, bidder))] = {}

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        """The whole pledge is held, since what the ally could still spend would show how much of it is bid."""
        held, ally = super().reserves(p, faction), p.factions[faction].ally
        if held and ally in p.on_sale.sealed:
            return replace(held, spice=max(held.spice, self.backing.get(ally, 0)))
        return held

    def gather_bids(self, p: Position) -> Waiting:
        lot = p.on_sale
        return (
            [] if lot.high else [_seal(p, each) for each in self.order if each not in lot.sealed and has_room(p, each)]
        )

    @stage
    def sell(self, t: Table) -> Next:
        bids = {each: t.p.on_sale.sealed[each].amount for each in self.order if each in t.p.on_sale.sealed}
        winner = max(bids, key=lambda each: bids[each]) if any(bids.values()) else None
        t.emit(BidsOpened("AUCT-5", bids, winner))
        return super().sell(t)


def _seal(p: Position, faction: FactionId) -> Prompt:
    def form(ask: Ask) -> Next:
        own, pledged = free_spice(p, faction, shared=True), pledged_to(p, faction)
        ask.price = amount = ask.number("amount", "Your bid", 0, own + pledged)
        share = ask_ally_share(ask, amount, own, pledged)
        t, auction = ask.commit(), p.frame(Silent)
        t.emit(BidSealed("AUCT-5", faction, amount, share))
        t.note(auction, backing=auction.backing | {faction: pledged})
        return again()

    return Prompt(faction, "silent_bid", "Seal your bid. The highest wins, and only the winner pays.", "AUCT-5", form)


class Unwanted(Frame):
    shown = "Nobody wants {card}"
    card: CardId

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action(*(["take"] if has_room(p, RICHESE) else []), "remove") == "take":
                ask.commit().emit(CardTaken("AUCT-6", self.card, CACHE, RICHESE))
            else:
                ask.commit().emit(CardDiscarded("AUCT-6", self.card, CACHE, REMOVED))
            return None

        text = f"Nobody bid. Take {name(self.card)} free, or remove it from the game?"
        return Prompt(RICHESE, "unwanted_lot", text, "AUCT-6", form, obvious=True)


def cards_off_the_shelf(p: Position) -> list[CardId]:
    """Cache cards that are on sale, or waiting to be taken or removed."""
    lots = [f for f in p.stack if isinstance(f, Unwanted | CacheLot) or (isinstance(f, Auction) and f.source == CACHE)]
    return [lot.card for lot in lots if lot.card]


def _ask_style(ask: Ask, p: Position, styles: tuple[str, ...], with_richese: bool) -> tuple[str, tuple[FactionId, ...]]:
    style = ask.one_of("style", "Which kind of auction", "word", styles, rule="AUCT-3")
    if style == NORMAL:
        return style, p.frame(Bidding).next_bidders(p, without=RICHESE)
    if style == SILENT:
        return style, tuple(each for each in p.storm_order if with_richese or each != RICHESE)
    direction = ask.one_of("direction", "Which way round", "word", ("counter_clockwise", "clockwise"), rule="AUCT-4")
    seat = p.seats.index(RICHESE)
    others = p.seats[seat + 1 :] + p.seats[:seat]
    return style, (*(others[::-1] if direction == "clockwise" else others), *[RICHESE] * with_richese)


def _auction(style: str, source: str, order: tuple[FactionId, ...], card: CardId) -> Auction:
    return {NORMAL: Auction, ONCE_AROUND: OnceAround, SILENT: Silent}[style](source, order, card, RICHESE)


class CacheLot(Frame):
    shown = "Richese put up a card from their cache"
    card: CardId = NO_CARD

    @decision
    def pick(self, p: Position) -> Waiting:
        if not (picker := CACHE_PICKER.first(p)) or not p.cards_in(CACHE):
            return None
        faction, rule = picker

        def form(ask: Ask) -> Next:
            card = ask.one_of(
                "card", "Which card", "card", [each.id for each in CARDS.values() if each.id in p.cards_in(CACHE)]
            )
            t = ask.commit()
            t.emit(CacheCardShown(rule, card))
            t.note(self, card=card)
            return None

        return Prompt(faction, "pick_cache_card", "Pick the card that Richese auction from their cache.", rule, form)

    def _on_offer(self, p: Position) -> list[CardId]:
        return [self.card] if self.card in p.cards_in(CACHE) else sorted(p.cards_in(CACHE))

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            card = ask.one_of("card", "Which card", "card", self._on_offer(p))
            style, order = _ask_style(ask, p, (ONCE_AROUND, SILENT), with_richese=True)
            if card != self.card:
                ask.commit().emit(CacheCardShown("AUCT-3", card))
            return finally_(_auction(style, CACHE, order, card))

        return (
            Prompt(RICHESE, "cache_lot", "Auction a card from your cache.", "AUCT-3", form)
            if p.cards_in(CACHE)
            else None
        )

    @stage
    def none_left(self, t: Table) -> Next:
        """Richese has bought its last card (RICH-4), so a row that has yet to be dealt loses none (AUCT-2)."""
        bidding = t.p.frame(Bidding)
        if not bidding.last_lot_due:
            t.note(bidding, other_lots=bidding.other_lots - 1)
        return None


class Announcement(Power):
    shown = "Richese announce their lot"
    advantage = advantage("cache_lot", "their cache lot", RICHESE, "AUCT-3", "E2K-7")
    last: bool = False

    @decision
    def offer(self, p: Position) -> Waiting:
        if not p.cards_in(CACHE):
            return done()

        def form(ask: Ask) -> Next:
            # With no other card to sell, first and last are the same.
            places = ("first", "last") if p.frame(Bidding).row_size() > 1 else ("first",)
            when = ask.one_of("when", "When it is sold", "word", places)
            t = ask.commit()
            t.emit(CacheLotAnnounced("AUCT-1", when))
            t.note(self, last=when == "last")
            return None

        return Prompt(RICHESE, "announce_lot", "Is your cache lot sold first or last?", "AUCT-1", form, obvious=True)

    def take_effect(self, t: Table) -> Next:
        if not t.p.cards_in(CACHE):
            return None
        bidding = t.p.frame(Bidding)
        t.note(bidding, other_lots=bidding.other_lots + 1, last_lot_due=self.last)
        return None if self.last else CacheLot()


@BEFORE_THE_ROW.of(RICHESE)
def announce_lot(t: Table, bidding: Bidding) -> Frame | None:
    return Announcement() if t.p.cards_in(CACHE) else None


@AFTER_THE_ROW.of(RICHESE)
def last_lot(t: Table, bidding: Bidding) -> Frame | None:
    return CacheLot() if bidding.last_lot_due else None


def _knows_the_card(p: Position, market: BlackMarket) -> Audience:
    return p.lot.seen_by if p.lot else (RICHESE,)


class BlackMarket(Power):
    shown = "The Black Market"
    advantage = advantage("black_market", "the Black Market", RICHESE, "MARKET-1", "E2K-8", advanced=True)
    also_shown = ("claim",)
    card: Annotated[CardId, Secret(_knows_the_card, afresh=lambda p, _: p.factions[RICHESE].hand)] = NO_CARD
    style: str = ""
    order: tuple[FactionId, ...] = ()
    claim: str = ""

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=(self.card,)) if faction == RICHESE and self.stage == "resolve" else None

    def question(self, p: Position) -> str:
        return "Auction a card from your hand, face down?"

    def possible(self, p: Position) -> bool:
        return bool(free_cards(p, RICHESE))

    def declare(self, p: Position, ask: Ask) -> None:
        card = ask.one_of("card", "Which card", "card", distinct(free_cards(p, RICHESE)))
        style, order = _ask_style(ask, p, (NORMAL, ONCE_AROUND, SILENT), with_richese=False)
        claim = ask.text("claim", "What you say it is", optional=True)
        t = ask.commit()
        t.note(self, card=card, style=style, order=order)
        if claim:
            t.emit(BlackMarketClaimMade("MARKET-1", claim))

    def take_effect(self, t: Table) -> Next:
        if self.style == NORMAL:
            t.note(t.p.frame(Bidding), opener=self.order[0])
        return _auction(self.style, RICHESE, self.order, self.card)

    @stage
    def count_the_sale(self, t: Table) -> Next:
        if t.outcome != UNSOLD:
            t.note(t.p.frame(Bidding), other_lots=1)
        return None


@BIDDING_OPENS.of(RICHESE)
def black_market(t: Table, bidding: Bidding) -> Frame | None:
    return BlackMarket() if t.p.rules.advanced and t.p.factions[RICHESE].hand else None
