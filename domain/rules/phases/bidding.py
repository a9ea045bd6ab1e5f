"""Phase 4: the row of treachery cards, auctioned one by one (BID-1 to BID-3, BID-7)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Next, again, stage
from kanly.domain.engine.hooks import Moment
from kanly.domain.engine.table import Table
from kanly.domain.position import DECK, ROW, Position
from kanly.domain.rules.phases.auction import UNSOLD, Auction
from kanly.domain.rules.phases.order import BEFORE_ANYONE_ACTS, GOES_LAST, InOrder, in_order
from kanly.domain.rules.pieces.cards import CardDealt, draw, has_room

# Before hands are counted. A provider that sells a card adds to `other_lots`.
BIDDING_OPENS: Moment[Bidding] = Moment()
# Hands are counted and the row has yet to be dealt. Cards that providers put in the row count towards it.
BEFORE_THE_ROW: Moment[Bidding] = Moment()
AFTER_THE_ROW: Moment[Bidding] = Moment()


class HandsDeclared(Fact, frozen=True):
    """Everyone said how many cards they hold."""

    seen = PUBLIC
    sizes: dict[str, int]


class Bidding(InOrder):
    shown = "Bidding"
    queue = "lots"
    eligible: int = 0
    other_lots: int = 0
    opener: FactionId | None = None
    last_lot_due: bool = False

    def row_size(self) -> int:
        return max(0, self.eligible - self.other_lots)

    def still_to_come(self, p: Position) -> Sequence[str]:
        return p.storm_order

    def next_bidders(self, p: Position, without: str | None = None) -> tuple[FactionId, ...]:
        """Everyone in bidding order, from the next eligible faction after the last opener (BID-3)."""
        start = p.storm_order.index(self.opener) + 1 if self.opener else 0
        order = [each for each in p.storm_order[start:] + p.storm_order[:start] if each != without]
        first = next((index for index, each in enumerate(order) if has_room(p, each)), 0)
        return tuple(order[first:] + order[:first])

    @stage
    def opening(self, t: Table) -> Next:
        return BIDDING_OPENS.run(t, self)

    @stage
    def count_hands(self, t: Table) -> Next:
        p = t.p
        t.emit(HandsDeclared("BID-2", {faction: len(p.factions[faction].hand) for faction in p.storm_order}))
        t.note(self, eligible=sum(has_room(p, faction) for faction in p.seats))
        return None

    @stage
    def before_row(self, t: Table) -> Next:
        return BEFORE_THE_ROW.run(t, self) if self.eligible else None

    @stage
    def deal_row(self, t: Table) -> Next:
        for _ in range(self.row_size() - len(t.p.cards_in(ROW))):
            draw(t, "BID-2", ROW)
        return None

    @stage
    def ordering(self, t: Table) -> Next:
        return BEFORE_ANYONE_ACTS.run(t, self) if t.p.cards_in(ROW) else None

    @stage
    def lots(self, t: Table) -> Next:
        p = t.p
        if t.outcome == UNSOLD or not p.cards_in(ROW) or not any(has_room(p, each) for each in p.seats):
            return None
        order = self.next_bidders(p)
        # The opening passes over a faction that has gone last (CACHE-8), unless no other can bid.
        willing = [each for each in order if has_room(p, each) and not p.has(GOES_LAST, each, self.queue)]
        opener = order.index(willing[0]) if willing else 0
        order = order[opener:] + order[:opener]
        t.note(self, opener=order[0])
        return again(Auction(ROW, tuple(in_order(p, self.queue, order))))

    @stage
    def return_row(self, t: Table) -> Next:
        for card in t.p.cards_in(ROW)[::-1]:
            t.emit(CardReturned("BID-7", card, ROW, DECK))
        return None

    @stage
    def after_row(self, t: Table) -> Next:
        return AFTER_THE_ROW.run(t, self)


class CardReturned(CardDealt, frozen=True):
    """The last card of the row went back on top of the deck, so that the row keeps its order."""

    seen = CardDealt.seen

    def apply(self, p: Position) -> None:
        p.piles[self.to].insert(0, p.piles[self.source].pop())
