"""Response windows. They open on public facts alone; private standing orders keep play moving (TABLE-5)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from kanly.domain.engine.events import NOBODY, Fact, only
from kanly.domain.engine.fields import Values
from kanly.domain.engine.frames import Frame, Next, again, decision, done, go, stage
from kanly.domain.engine.modules import modules_in_play
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.registry import Registry
from kanly.domain.engine.table import Table
from kanly.domain.position import Position, Rules
from kanly.domain.rules.pieces.cards import can_play

PASS, ASK, PLAY = "pass", "ask", "play"
# How a window, or an attempt inside one, came out.
PLAYED, STOPPED = "played", "stopped"

WINDOWS: Registry[WindowKind] = Registry("kind of window")


@dataclass(frozen=True)
class WindowKind:
    """A kind of window, for which each seat has a standing order."""

    id: str
    name: str
    rule: str
    cards: tuple[str, ...] = ()
    # The one faction that is asked. Such a window defaults to "ask me"; one open to all, to "pass".
    belongs_to: str | None = None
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

    def in_game(self, rules: Rules, seats: tuple[str, ...]) -> bool:
        return (
            (rules.advanced or not self.advanced)
            and (self.module is None or self.module in modules_in_play(rules, seats))
            and (self.belongs_to is None or self.belongs_to in seats)
        )

    def open_to(self, seat: str) -> bool:
        return self.belongs_to in (None, seat)

    def order_of(self, p: Position, seat: str) -> str:
        if p.rules.strict_windows:
            return ASK
        orders = p.factions[seat].orders
        if orders and (order := orders.get(self.id) or orders.get(self.group)):
            return order.choice
        return self.default or (ASK if self.belongs_to else PASS)


class PassedByStandingOrder(Fact, frozen=True):
    """These seats were not asked, as their standing orders said. Only the audit record shows it."""

    seen = NOBODY
    window: str
    factions: tuple[str, ...]


class WindowPassed(Fact, frozen=True):
    """A seat that was asked let the window go by."""

    seen = only("faction")
    faction: str
    window: str

    def apply(self, p: Position) -> None:
        p.frame(Window).passed += (self.faction,)


class Window(Frame, kw_only=True):
    """Asks seats one by one in storm order (GEN-7), so that being quicker gains nothing."""

    asked: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()

    terms: ClassVar[WindowKind]
    # What the choices are, which is also the name of their field.
    of: ClassVar[str] = "card"
    # One successful play closes the window. Otherwise everyone may respond to it.
    once: ClassVar[bool] = True

    def window_kind(self) -> WindowKind:
        return self.terms

    def question(self, p: Position) -> str:
        return f"Play {self.window_kind().name}?"

    def choices(self, p: Position, seat: str) -> Sequence[str]:
        return [card for card in self.window_kind().cards if can_play(p, seat, card)]

    def play(self, p: Position, seat: str, choice: str, ask: Ask) -> Frame | None:
        """Ask for any further fields and act. A child that closes with STOPPED leaves the window open."""
        raise NotImplementedError

    def offer(self, t: Table, seats: Iterable[str]) -> Frame | None:
        """This frame, if any of the seats is to be asked."""
        p, kind = t.p, self.window_kind()
        if not kind.in_game(p.rules, p.seats):
            return None
        asked: list[str] = []
        skipped: list[str] = []
        for seat in seats:
            order = kind.order_of(p, seat)
            (asked if order == ASK or (order == PLAY and self.choices(p, seat)) else skipped).append(seat)
        if skipped:
            t.emit(PassedByStandingOrder("TABLE-5", kind.id, tuple(skipped)))
        self.asked = tuple(asked)
        return self if asked else None

    @decision
    def respond(self, p: Position) -> Waiting:
        seat = next((seat for seat in self.asked if seat not in self.passed), None)
        if seat is None:
            return done()
        kind, choices = self.window_kind(), self.choices(p, seat)

        def form(ask: Ask) -> Next:
            if ask.action(PASS, *([PLAY] if choices else [])) == PASS:
                ask.commit().emit(WindowPassed("TABLE-5", seat, kind.id))
                return again()
            return self.play(p, seat, ask.one_of(self.of, f"Which {self.of}", self.of, choices), ask)

        order: Values | None = None
        standing = kind.order_of(p, seat)
        if standing == PASS or (standing == PLAY and not choices):
            order = {"action": PASS}
        elif standing == PLAY and kind.automatic:
            order = {"action": PLAY, self.of: choices[0]}
        name = kind.group or kind.id
        return Prompt(seat, name, self.question(p), kind.rule, form, window=True, order=order)

    @stage
    def played(self, t: Table) -> Next:
        if t.outcome != STOPPED:
            if self.once:
                return self.succeed(t)
            if self.passed:
                t.note(self, passed=())
        return go("respond")

    def succeed(self, t: Table) -> Next:
        return done(PLAYED)
