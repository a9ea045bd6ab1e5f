"""How the base game reaches modules without naming them. Each phase lists its own hooks at its top.

A game calls only the providers whose module is in play. Where their order matters it is written, by name, in
`domain/modules/order/`; any that it leaves out follow by name, and never by the order of imports.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, TypeVarTuple

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Go
from kanly.domain.engine.modules import FACTION, MODULES, modules_in_play
from kanly.domain.engine.registry import Registry, Undeclared

if TYPE_CHECKING:
    from kanly.domain.engine.prompts import Prompt
    from kanly.domain.engine.table import Table
    from kanly.domain.position import Position, Rules

# The types of a hook's arguments, and then of its answer if it has one.
A = TypeVarTuple("A")
R = TypeVar("R")
F = TypeVar("F", bound=Frame)
C = TypeVar("C")


class Provider(NamedTuple, Generic[C]):
    name: str
    module: str | None
    call: C


class _Callers(dict["Hook[Any]", tuple[Any, ...]]):
    """What each hook calls at tables with these modules, worked out when first wanted."""

    def __init__(self, modules: frozenset[str]) -> None:
        self.modules = modules

    def __missing__(self, hook: Hook[Any]) -> tuple[Any, ...]:
        calls = self[hook] = tuple(call for _, module, call in hook.providers if not module or module in self.modules)
        return calls


@lru_cache(maxsize=1024)
def _callers(rules: Rules, seats: tuple[FactionId, ...]) -> _Callers:
    return _Callers(modules_in_play(rules, seats))


class Hook(Generic[C]):
    every: ClassVar[list[Hook[Any]]] = []

    def __init__(self) -> None:
        self._providers: Registry[Provider[C]] = Registry("provider of this hook")
        self._order: tuple[str, ...] = ()
        self._latest: tuple[object, object, tuple[C, ...]] = (None, None, ())
        self.every.append(self)

    def of(self, module: str | None = None) -> Callable[[C], C]:
        """Register a provider under its function's name: a module's, or with None the base game's."""

        def register(call: C) -> C:
            name = getattr(call, "__name__")  # noqa: B009
            return self._providers.add(name, Provider(name, module, call)).call

        return register

    def in_order(self, *names: str) -> None:
        if self._order or len(set(names)) < len(names):
            raise Undeclared(f"The order {', '.join(names)} repeats a name, or is its hook's second.")
        if unknown := [name for name in names if name not in self._providers]:
            raise Undeclared(f"{unknown[0]!r} is no provider of the hook whose order names it.")
        self._order = names

    @property
    def providers(self) -> list[Provider[C]]:
        return [self._providers[name] for name in dict.fromkeys([*self._order, *sorted(self._providers)])]

    def in_play(self, p: Position) -> tuple[C, ...]:
        # A hook is nearly always asked about the same game as last time.
        rules, seats, calls = self._latest
        if rules is not p.rules or seats is not p.seats:
            calls = _callers(p.rules, p.seats)[self]
            self._latest = p.rules, p.seats, calls
        return calls


class Question(Hook[Callable[["Position", *A], R | None]], Generic[*A, R]):
    """Something a phase asks about the position. The first answer counts, and answering emits nothing."""

    def first(self, p: Position, /, *args: *A) -> R | None:
        for call in self.in_play(p):
            answer: R | None = call(p, *args)
            if answer is not None:
                return answer
        return None


class Poll(Hook[Callable[["Position", *A], R | None]], Generic[*A, R]):
    """A question to which every answer counts."""

    def all(self, p: Position, /, *args: *A) -> list[R]:
        answers = []
        for call in self.in_play(p):
            if (answer := call(p, *args)) is not None:
                answers.append(answer)
        return answers


class Adjustment(Hook[Callable[["Position", *A], None]], Generic[*A]):
    """Terms that each provider changes in turn. They are the last argument, and no part of the position."""

    def apply(self, p: Position, /, *args: *A) -> None:
        for call in self.in_play(p):
            call(p, *args)


class Notice(Hook[Callable[["Table", *A], None]], Generic[*A]):
    """Something that has happened, with consequences that need no decision."""

    def tell(self, t: Table, /, *args: *A) -> None:
        for call in self.in_play(t.p):
            call(t, *args)


_OVERRIDES: dict[type[Frame], Hook[Any]] = {}


def instead_of(kind: type[F]) -> Hook[Callable[[Position, F], Frame | None]]:
    """A card beats a faction's power, which beats a general rule.

    When a moment is about to open a frame of this kind, a provider returns it, another in its place, or None.
    """
    if kind not in _OVERRIDES:
        _OVERRIDES[kind] = Hook()
    return _OVERRIDES[kind]


def _overridden(p: Position, frame: Frame | None) -> Frame | None:
    if frame is None or (hook := _OVERRIDES.get(type(frame))) is None:
        return frame
    for call in hook.in_play(p):
        if (other := call(p, frame)) is not frame:
            return _overridden(p, other)
    return frame


@lru_cache(maxsize=4096)
def _after(moment: Hook[Any], calls: tuple[Any, ...], reacted: str) -> tuple[Any, ...]:
    names = [provider.name for provider in moment.providers]
    to_come = names[names.index(reacted) + 1 :]
    return tuple(call for call in calls if call.__name__ in to_come)


class Moment(Hook[Callable[["Table", F], Frame | None]], Generic[F]):
    """A point in a frame at which others may act, each by returning a frame that resolves completely.

    A provider's function name is recorded as the frame's cursor, so it is stored format. A moment made of `steps`
    has no providers of its own, and runs theirs in turn.
    """

    def __init__(self, *steps: Moment[F]) -> None:
        super().__init__()
        self._steps = steps

    @property
    def providers(self) -> list[Provider[Callable[[Table, F], Frame | None]]]:
        return [*super().providers, *(provider for step in self._steps for provider in step.providers)]

    def run(self, t: Table, frame: F, among: Collection[str] | None = None) -> Go | None:
        calls = self.in_play(t.p)
        if t.reacted:
            calls = _after(self, calls, t.reacted)
        if among is not None:
            calls = tuple([call for call in calls if call.__name__ in among])
        for call in calls:
            if (child := call(t, frame)) is not None and (child := _overridden(t.p, child)) is not None:
                return Go(None, child, None, call.__name__)
        return None

    def interested(self, t: Table, frame: F) -> tuple[str, ...]:
        """Who would act right now. Only for a moment whose providers emit nothing themselves."""
        return tuple(call.__name__ for call in self.in_play(t.p) if _overridden(t.p, call(t, frame)) is not None)


# Called between stages; the frames that they return are pushed on whatever is there, the first on top.
BETWEEN_STAGES: Hook[Callable[[Table], Frame | None]] = Hook()

# Given a seat, its standing prompt if it has that play now.
StandingPrompt = Callable[["Position", FactionId], "Prompt | None"]


class AnyTimePlay(NamedTuple):
    module: str | None
    anyone: bool
    prompt: StandingPrompt

    def open_to(self, rules: Rules, seats: tuple[FactionId, ...], seat: FactionId) -> bool:
        if self.module is None:
            return True
        own = MODULES[self.module].kind == FACTION and not self.anyone
        return self.module in modules_in_play(rules, seats) and not (own and seat != self.module)


STANDING: Registry[AnyTimePlay] = Registry("any-time play")


def standing(module: str | None = None, *, anyone: bool = False) -> Callable[[StandingPrompt], StandingPrompt]:
    """Register an any-time play under the function's name. A faction's is its own, unless it is for `anyone`."""
    return lambda play: STANDING.add(play.__name__, AnyTimePlay(module, anyone, play)).prompt


@lru_cache(maxsize=4096)
def any_time_plays(rules: Rules, seats: tuple[FactionId, ...], seat: FactionId) -> dict[str, StandingPrompt]:
    """Those that exist for this seat at this table, by name."""
    return {name: play.prompt for name, play in sorted(STANDING.items()) if play.open_to(rules, seats, seat)}
