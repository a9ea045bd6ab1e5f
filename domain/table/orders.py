"""Standing orders: private, withdrawable, and each with a stated end (TABLE-5)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from kanly.domain.components.cards import KARAMA
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact, only
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.position import GAME, LOT, PHASE, TURN, Order, Position, Rules
from kanly.domain.record import Chair
from kanly.domain.rules.windows import ASK, ASK_IF_ABLE, PASS, PLAY, WINDOWS, OrderGiven, WindowKind, booking

RULE = "TABLE-5"
BIDDING, BID = "bidding", "bid"
WITHDRAW = "withdraw"
HIGHEST_BID = 99


class OrdersSetAside(Fact, frozen=True):
    """A bot took the seat, and its player's standing orders wait for their return."""

    seen = only("faction")
    faction: FactionId

    def apply(self, p: Position) -> None:
        state = p.factions[self.faction]
        state.orders_aside, state.orders = state.orders, {}


class OrdersTakenUp(Fact, frozen=True):
    """A player took their seat back, and their standing orders hold again."""

    seen = only("faction")
    faction: FactionId

    def apply(self, p: Position) -> None:
        state = p.factions[self.faction]
        state.orders, state.orders_aside = state.orders_aside, {}


class DefaultOrderSet(Fact, frozen=True):
    """What the seat does in a window that concerns it, where it has given no order."""

    seen = PUBLIC
    faction: FactionId
    choice: str

    def apply(self, p: Position) -> None:
        p.factions[self.faction].when_concerned = self.choice


def change_hands(t: Table, seat: FactionId, had_a_bot: bool, has_a_bot: bool) -> None:
    """Standing orders do only what was asked, so a bot's end with it and a player's wait for them (TABLE-9)."""
    state = t.p.factions[seat]
    for kind in sorted(state.orders) if had_a_bot else ():
        t.emit(OrderGiven("TABLE-9", seat, kind, None))
    if has_a_bot and state.orders:
        t.emit(OrdersSetAside("TABLE-9", seat))
    elif not has_a_bot and state.orders_aside:
        t.emit(OrdersTakenUp("TABLE-9", seat))


def suit_the_company(t: Table, chairs: Iterable[Chair]) -> None:
    """A person alone with bots is asked only when they can play, as no bot reads a pause."""
    people = [chair.faction for chair in chairs if chair.name or not chair.bot]
    for seat, state in t.p.factions.items():
        if (choice := ASK_IF_ABLE if people == [seat] else ASK) != state.when_concerned:
            t.emit(DefaultOrderSet(RULE, seat, choice))


def windows_open_to(p: Position, seat: FactionId) -> Sequence[WindowKind]:
    return _windows(p.rules, p.seats, seat)


@lru_cache(maxsize=4096)
def _windows(rules: Rules, seats: tuple[FactionId, ...], seat: FactionId) -> Sequence[WindowKind]:
    return [kind for _, kind in sorted(WINDOWS.items()) if kind.in_game(rules, seats) and kind.open_to(seat)]


@lru_cache(maxsize=4096)
def _groups_and_kinds(rules: Rules, seats: tuple[FactionId, ...], seat: FactionId) -> Sequence[str]:
    windows = _windows(rules, seats, seat)
    return [*dict.fromkeys([KARAMA, *(kind.group for kind in windows if kind.group)]), *(kind.id for kind in windows)]


@standing()
def set_order(p: Position, seat: FactionId) -> Prompt | None:
    if p.rules.strict_windows:
        return None

    def form(ask: Ask) -> None:
        kind = ask.one_of("window", "For which window", "window", _groups_and_kinds(p.rules, p.seats, seat))
        choice = ask.one_of("choice", "What to do in it", "order", (PASS, ASK, PLAY, WITHDRAW, ASK_IF_ABLE))
        order = None
        if choice != WITHDRAW:
            order = Order(choice, ask.one_of("until", "Until the end of the", "span", (GAME, TURN), optional=True))
        ask.commit().emit(OrderGiven(RULE, seat, kind, order))

    return Prompt(seat, "set_order", "Give a standing order for a response window", RULE, form)


@standing()
def book_window(p: Position, seat: FactionId) -> Prompt | None:
    """For a play whose moment comes in phase after phase: "play it as Battle opens"."""
    hand, orders = p.factions[seat].hand, p.factions[seat].orders
    kinds = {
        kind.id: kind
        for kind in _bookable(p.rules, p.seats, seat)
        if (any(card in hand for card in kind.cards) if kind.cards else hand)
    }
    if p.rules.strict_windows or not kinds:
        return None

    def form(ask: Ask) -> None:
        kind = kinds[ask.one_of("window", "Which play", "window", list(kinds))]
        booked = booking(kind.id, ask.one_of("phase", "When its moment next comes in", "phase", kind.booked_in))
        ways = [ASK, *[PLAY] * kind.automatic, *[WITHDRAW] * (booked in orders)]
        choice = ask.one_of("choice", "What to do then", "order", ways)
        ask.commit().emit(OrderGiven(RULE, seat, booked, None if choice == WITHDRAW else Order(choice)))

    text = f"Choose the moment for {' or '.join(kind.name for kind in kinds.values())}"
    return Prompt(seat, "book_window", text, RULE, form)


@lru_cache(maxsize=4096)
def _bookable(rules: Rules, seats: tuple[FactionId, ...], seat: FactionId) -> Sequence[WindowKind]:
    return [kind for kind in _windows(rules, seats, seat) if kind.booked_in]


@standing()
def set_bid_order(p: Position, seat: FactionId) -> Prompt | None:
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
