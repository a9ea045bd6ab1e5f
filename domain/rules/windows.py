"""Response windows: no lost chance, no tell, and few waits (TABLE-5).

A seat that the moment concerns is asked, whatever it holds. Whom it concerns follows from public facts, and a seat's
own standing order outranks that. All are asked at once, and their answers are taken in storm order.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

import msgspec

from kanly.domain.components.ids import NO_FACTION, CardId, FactionId
from kanly.domain.engine.events import NOBODY, Fact, only
from kanly.domain.engine.fields import Values
from kanly.domain.engine.frames import Frame, Go, Next, Reserved, again, decision, done, go, stage
from kanly.domain.engine.modules import modules_in_play
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.refusal import Refusal
from kanly.domain.engine.registry import Registry
from kanly.domain.engine.secrecy import EVERYONE, Audience, EachItsOwn, SecretEach, SecretItems
from kanly.domain.engine.table import Table
from kanly.domain.position import PHASE, Order, Position, Rules
from kanly.domain.rules.pieces.cards import STANDS_IN, can_play, could_be_held

PASS, ASK, ASK_IF_ABLE, PLAY = "pass", "ask", "ask_if_able", "play"
# How a window, or an attempt inside one, came out.
PLAYED, STOPPED = "played", "stopped"

WINDOWS: Registry[WindowKind] = Registry("kind of window")


@dataclass(frozen=True)
class WindowKind:
    """A kind of window, for which each seat may give a standing order."""

    id: str
    name: str
    rule: str
    cards: tuple[CardId, ...] = ()
    # The one faction that it is open to.
    belongs_to: FactionId | None = None
    # It comes too often to stop for, and concerns only the seats that its opener names.
    routine: bool = False
    # It comes in each of these phases, so a seat that wants it books one ahead.
    booked_in: tuple[str, ...] = ()
    # What a seat with no order does, in place of being asked.
    default: str | None = None
    # Playing takes no further choice, so "play it if I can" needs no pause.
    automatic: bool = False
    # A standing order for this group covers the kind too.
    group: str = ""
    # What must be in the game for the window ever to open.
    module: str | None = None
    advanced: bool = False

    def __post_init__(self) -> None:
        WINDOWS.add(self.id, self)

    def in_game(self, rules: Rules, seats: tuple[FactionId, ...]) -> bool:
        return (
            (rules.advanced or not self.advanced)
            and (self.module is None or self.module in modules_in_play(rules, seats))
            and (self.belongs_to is None or self.belongs_to in seats)
        )

    def open_to(self, seat: FactionId) -> bool:
        return self.belongs_to in (None, seat)

    def given(self, p: Position, seat: FactionId) -> Order | None:
        """The seat's own order, if it has one that applies now."""
        orders = p.factions[seat].orders
        if not orders:
            return None
        booked = orders.get(booking(self.id, p.phase)) if self.booked_in else None
        return booked or orders.get(self.id) or orders.get(self.group)

    def by_default(self, p: Position, seat: FactionId, concerned: bool) -> str:
        return self.default or (p.factions[seat].when_concerned if concerned else PASS)

    def order_of(self, p: Position, seat: FactionId) -> str:
        """What the seat does in the usual window of this kind."""
        if p.rules.strict_windows:
            return ASK
        order = self.given(p, seat)
        return order.choice if order else self.by_default(p, seat, not self.routine)


def booking(window: str, phase: str) -> str:
    """The kind of an order that holds for one phase, once."""
    return f"{window}/{phase}"


class OrderGiven(Fact, frozen=True):
    """A seat gave a standing order for a kind of window or for bidding, or with None withdrew it."""

    seen = only("faction")
    faction: FactionId
    kind: str
    order: Order | None

    def apply(self, p: Position) -> None:
        orders = p.factions[self.faction].orders
        if self.order is None:
            orders.pop(self.kind, None)
        else:
            orders[self.kind] = self.order


class PassedByStandingOrder(Fact, frozen=True):
    """These seats were not asked, as their standing orders said. Only the audit record shows it."""

    seen = NOBODY
    window: str
    factions: tuple[FactionId, ...]


class PassedByDefault(PassedByStandingOrder, frozen=True):
    """These seats had given no order, and by default were not asked. Only the audit record shows it."""

    seen = NOBODY


class ChanceMissed(Fact, frozen=True):
    """A bystander who was not asked held a card that fitted the window."""

    seen = only("faction")
    faction: FactionId
    window: str
    card: CardId


class WindowPassed(Fact, frozen=True):
    """A seat that was asked let the window go by."""

    seen = only("faction")
    faction: FactionId
    window: str

    def apply(self, p: Position) -> None:
        p.frame(Window).passed += (self.faction,)


class ResponseSealed(Fact, frozen=True):
    """A seat chose to play, which waits for those before it in storm order. `answer` is its answer as JSON."""

    seen = only("faction")
    faction: FactionId
    window: str
    choice: str
    answer: str

    def apply(self, p: Position) -> None:
        window = p.frame(Window)
        window.sealed = window.sealed | {self.faction: (self.choice, self.answer)}


_EACH_ITSELF = SecretEach(lambda p, index, seat: (seat,))


def _until_it_plays(p: Position, window: Window, seat: FactionId) -> Audience:
    return EVERYONE if window.stage == "played" and seat == window.next_to_answer() else (seat,)


class Window(Frame, kw_only=True):
    """Answers are taken in storm order (GEN-7), so that being quicker gains nothing."""

    asked: Annotated[tuple[FactionId, ...], SecretItems(_until_it_plays)] = ()
    passed: Annotated[tuple[FactionId, ...], _EACH_ITSELF] = ()
    sealed: EachItsOwn[dict[str, tuple[str, str]]] = {}
    # Those that it is open to and did not ask, and those who gained a card while a play in it was under way.
    bystanders: Annotated[tuple[FactionId, ...], _EACH_ITSELF] = ()
    newcomers: Annotated[tuple[FactionId, ...], _EACH_ITSELF] = ()

    terms: ClassVar[WindowKind]
    # What the choices are, which is also the name of their field.
    of: ClassVar[str] = "card"
    # One successful play closes the window. Otherwise everyone may respond to it.
    once: ClassVar[bool] = True

    def window_kind(self) -> WindowKind:
        return self.terms

    def question(self, p: Position) -> str:
        return f"Play {self.window_kind().name}?"

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return [card for card in self.window_kind().cards if can_play(p, seat, card)]

    def might_play(self, p: Position, seat: FactionId) -> bool:
        """As far as the whole table knows. Nobody is stopped for a card that is known to be spent."""
        cards = self.window_kind().cards
        return not cards or any(
            could_be_held(p, each) for card in cards for each in (card, *STANDS_IN.all(p, seat, card))
        )

    def admits(self, p: Position, seat: FactionId) -> bool:
        return seat in self.asked or seat in self.bystanders

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        """Ask for any further fields and act. A child that closes with STOPPED leaves the window open."""
        raise NotImplementedError

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=(CardId(self.sealed[faction][0]),)) if faction in self.sealed else None

    def offer(
        self,
        t: Table,
        seats: Iterable[FactionId],
        concerned: Collection[str] | None = None,
        later: Collection[str] = (),
    ) -> Frame | None:
        """This frame, if any of the seats is to be asked.

        Left out, `concerned` is all of them, or none if the kind is routine. Those in `later` get this chance in their
        next prompt, and are asked here only if they have ordered it.
        """
        p, kind = t.p, self.window_kind()
        if not kind.in_game(p.rules, p.seats):
            return None
        if p.rules.strict_windows:
            self.asked = tuple(seats)
            return self if self.asked else None
        asked: list[FactionId] = []
        by_order: list[FactionId] = []
        by_default: list[FactionId] = []
        for seat in seats:
            order = kind.given(p, seat)
            if order is None and seat in later:
                continue
            if kind.booked_in and order and (booked := booking(kind.id, p.phase)) in p.factions[seat].orders:
                t.emit(OrderGiven("TABLE-5", seat, booked, Order(order.choice, PHASE)))  # It serves once.
            stops = not kind.routine if concerned is None else seat in concerned
            choice = order.choice if order else kind.by_default(p, seat, stops and self.might_play(p, seat))
            if choice == ASK or (choice != PASS and self.choices(p, seat)):
                asked.append(seat)
            elif order:
                by_order.append(seat)
            else:
                by_default.append(seat)
                if not (stops or kind.booked_in) and (fitting := self.choices(p, seat)):
                    t.emit(ChanceMissed("TABLE-5", seat, kind.id, CardId(fitting[0])))
        if by_order:
            t.emit(PassedByStandingOrder("TABLE-5", kind.id, tuple(by_order)))
        if by_default:
            t.emit(PassedByDefault("TABLE-5", kind.id, tuple(by_default)))
        self.asked, self.bystanders = tuple(asked), (*by_order, *by_default)
        return self if asked else None

    def next_to_answer(self) -> FactionId | None:
        return next((seat for seat in self.asked if seat not in self.passed), None)

    @decision
    def respond(self, p: Position) -> Waiting:
        first = self.next_to_answer()
        if first is None:
            return self.goes_by(p)
        if first in self.sealed:
            return go("unseal")
        return [self._prompt(p, seat) for seat in self.asked if seat not in self.passed and seat not in self.sealed]

    @stage
    def played(self, t: Table) -> Next:
        if t.outcome != STOPPED:
            if self.once:
                return self.succeed(t)
            # What was answered before this play may no longer be meant.
            if self.passed or self.sealed:
                t.note(self, passed=(), sealed={})
        if self.newcomers:
            self.ask_again(t, self.newcomers)
        return go("respond")

    @stage
    def unseal(self, t: Table) -> Next:
        seat = self.next_to_answer() or NO_FACTION
        answer: Values = msgspec.json.decode(self.sealed[seat][1])
        t.note(self, sealed={other: each for other, each in self.sealed.items() if other != seat})
        prompt = self._prompt(t.p, seat)
        try:
            prompt.options(answer)
        except Refusal:
            return go("respond")  # An any-time play has made it impossible, so the seat chooses again.
        then = prompt.answer(t, answer)
        assert not isinstance(then, Go)
        return go("played", then)

    def goes_by(self, p: Position) -> Go:
        """Everyone has passed."""
        return done()

    def succeed(self, t: Table) -> Next:
        if not self.newcomers:
            return done(PLAYED)
        t.note(self, passed=self.asked, sealed={})
        self.ask_again(t, self.newcomers)
        return go("respond")

    def ask_again(self, t: Table, seats: Collection[FactionId]) -> None:
        asked = tuple(seat for seat in t.p.storm_order if seat in self.asked or seat in seats)
        t.note(self, asked=asked, passed=tuple(seat for seat in self.passed if seat not in seats), newcomers=())

    def _prompt(self, p: Position, seat: FactionId) -> Prompt:
        kind = self.window_kind()

        def form(ask: Ask) -> Next:
            choices = self.choices(p, seat)
            if ask.action(PASS, *([PLAY] if choices else [])) == PASS:
                ask.commit().emit(WindowPassed("TABLE-5", seat, kind.id))
                return again()
            choice = ask.one_of(self.of, f"Which {self.of}", self.of, choices)
            if seat == self.next_to_answer():
                return self.play(p, seat, choice, ask)
            ask.without_acting(lambda ask: self.play(p, seat, choice, ask))
            answer = msgspec.json.encode(ask.answer, order="sorted").decode()
            ask.commit().emit(ResponseSealed("TABLE-5", seat, kind.id, choice, answer))
            return again()

        prompt = Prompt(seat, kind.group or kind.id, self.question(p), kind.rule, form, window=True)
        if not p.rules.strict_windows:
            order = kind.given(p, seat)
            standing = order.choice if order else kind.by_default(p, seat, concerned=True)
            if standing == PASS or (standing != ASK and not self.choices(p, seat)):
                prompt.order = {"action": PASS}
            elif standing == PLAY and kind.automatic:
                prompt.order = {"action": PLAY, self.of: self.choices(p, seat)[0]}
            prompt.by_default = order is None
        return prompt


def card_gained(t: Table, seat: FactionId, seen: str | None = None) -> None:
    """Each open window that the card could fit asks the seat again, going only by what everyone has `seen` of it."""
    for window in t.p.stack:
        if isinstance(window, Window) and window.admits(t.p, seat) and (cards := window.window_kind().cards):
            if seen is not None and seen not in cards:
                continue
            if window.stage == "respond":
                window.ask_again(t, [seat])
            else:
                t.note(window, newcomers=(*window.newcomers, seat))
