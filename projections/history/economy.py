"""The rows of `auctions` and `spice_ledger`."""

from __future__ import annotations

from kanly.domain.engine.events import Event
from kanly.domain.modules.factions.richese.auctions import BidsOpened
from kanly.domain.position import Position
from kanly.domain.rules.phases.auction import BidPlaced, LotClosed, card_on_sale
from kanly.domain.rules.pieces.spice import BANK, SpicePaid, SpicePaidUnseen, SpiceTransfer
from kanly.domain.table.events import PositionSet
from kanly.projections.history.rows import AuctionRow, LedgerRow
from kanly.projections.history.schema import flag
from kanly.projections.history.tally import Tally, Watcher, When


class Auctions(Tally):
    rows = (AuctionRow,)
    bids: tuple[str, ...] = ()

    def watchers(self) -> dict[type[Event], Watcher]:
        return {BidPlaced: self._bid, BidsOpened: self._bids_opened, LotClosed: self._closed}

    def _bid(self, event: BidPlaced, p: Position, when: When) -> None:
        self.bids += (event.faction,)

    def _bids_opened(self, event: BidsOpened, p: Position, when: When) -> None:
        self.bids += tuple(faction for faction, amount in event.bids.items() if amount)

    def _closed(self, event: LotClosed, p: Position, when: When) -> None:
        lot, paid = p.on_sale, event.buyer is not None and not event.by_karama
        self.add(
            AuctionRow(
                *when,
                card=card_on_sale(p),
                source="black_market" if lot.source in p.factions else lot.source,
                style=lot.style,
                seller=lot.seller,
                buyer=event.buyer,
                price=event.price if paid else None,
                ally_paid=lot.high.ally_pays if paid and lot.high else 0,
                by_karama=flag(event.by_karama),
                bids=len(self.bids),
                bidders=len(set(self.bids)),
            )
        )
        self.bids = ()


class Ledger(Tally):
    rows = (LedgerRow,)

    def watchers(self) -> dict[type[Event], Watcher]:
        return {SpicePaid: self._paid, SpicePaidUnseen: self._paid, PositionSet: self._opened}

    def _paid(self, event: SpiceTransfer, p: Position, when: When) -> None:
        payer, payee, amount = event.payer, event.payee, event.amount
        for faction, change, other in ((payer, -amount, payee), (payee, amount, payer)):
            if faction != other and (state := p.holder(faction)):
                balance = state.spice + change
                self.add(LedgerRow(*when, p.phase, faction, change, balance, other, event.reason, event.rule))

    def _opened(self, event: PositionSet, p: Position, when: When) -> None:
        when = (*when[:3], event.turn)
        for faction, state in event.position.factions.items():
            self.add(
                LedgerRow(*when, event.phase, faction, state.spice, state.spice, BANK, "opening_balance", event.rule)
            )
