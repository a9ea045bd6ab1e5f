"""Standing orders: private, withdrawable, and each with a stated end (TABLE-5)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from kanly.domain.components.cards import KARAMA
from kanly.domain.engine.events import Fact, only
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.position import GAME, LOT, PHASE, TURN, Order, Position, Rules
from kanly.domain.rules.windows import ASK, PASS, PLAY, WINDOWS, WindowKind

RULE = "TABLE-5"
BIDDING, BID = "bidding", "bid"
WITHDRAW = "withdraw"
HIGHEST_BID = 99


class OrderGiven(Fact, frozen=True):
    """A seat gave a standing order for a kind of window or for bidding, or with None withdrew it."""

    seen = only("faction")
    faction: str
    kind: str
    order: Order | None

    def apply(self, p: Position) -> None:
        orders = p.factions[self.faction].orders
        if self.order is None:
            orders.pop(self.kind, None)
        else:
            orders[self.kind] = self.order


def windows_open_to(p: Position, seat: str) -> Sequence[WindowKind]:
    return _windows(p.rules, p.seats, seat)


@lru_cache(maxsize=4096)
def _windows(rules: Rules, seats: tuple[str, ...], seat: str) -> Sequence[WindowKind]:
    return [kind for _, kind in sorted(WINDOWS.items()) if kind.in_game(rules, seats) and kind.open_to(seat)]


@standing()
def set_order(p: Position, seat: str) -> Prompt | None:
    if p.rules.strict_windows:
        return None

    def form(ask: Ask) -> None:
        kinds = [KARAMA, *(kind.id for kind in windows_open_to(p, seat))]
        kind = ask.one_of("window", "For which window", "window", kinds)
        choice = ask.one_of("choice", "What to do in it", "order", (PASS, ASK, PLAY, WITHDRAW))
        order = None
        if choice != WITHDRAW:
            order = Order(choice, ask.one_of("until", "Until the end of the", "span", (GAME, TURN), optional=True))
        ask.commit().emit(OrderGiven(RULE, seat, kind, order))

    return Prompt(seat, "set_order", "Give a standing order for a response window", RULE, form)


@standing()
def set_bid_order(p: Position, seat: str) -> Prompt | None:
    if p.lot is None:
        return None

    def form(ask: Ask) -> None:
        choice = ask.one_of("choice", "When it is your turn to bid", "order", (PASS, BID, WITHDRAW))
        order = None
        if choice != WITHDRAW:
            limit = ask.number("limit", "Bid up to", 1, HIGHEST_BID) if choice == BID else 0
            order = Order(
                choice, ask.one_of("until", "Until the end of the", "span", (LOT, PHASE), optional=True), limit
            )
        ask.commit().emit(OrderGiven(RULE, seat, BIDDING, order))

    text = "Pass, or bid up to a limit, without being asked"
    return Prompt(seat, "set_bid_order", text, RULE, form, about=p.lot_label)
