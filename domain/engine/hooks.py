"""How phases reach factions and cards without naming them. Each phase lists its own hooks at its top."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from kanly.domain.engine.frames import Frame, Go

if TYPE_CHECKING:
    from kanly.domain.engine.prompts import Prompt
    from kanly.domain.engine.table import Table
    from kanly.domain.position import Position

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Frame)
C = TypeVar("C")


class Provider(NamedTuple, Generic[C]):
    order: int
    name: str
    faction: str | None
    call: C


class _Providers(Generic[C]):
    """Providers run by `order`, then by name; never by import order. One of an absent faction does not exist."""

    def __init__(self) -> None:
        self.providers: list[Provider[C]] = []

    def of(self, faction: str | None = None, order: int = 0) -> Callable[[C], C]:
        def register(call: C) -> C:
            self.providers.append(Provider(order, getattr(call, "__name__"), faction, call))  # noqa: B009
            self.providers.sort(key=lambda provider: provider[:2])
            return call

        return register

    def _seated(self, p: Position) -> list[C]:
        return [call for _, _, faction, call in self.providers if faction is None or faction in p.factions]


class Question(_Providers[Callable[Concatenate["Position", P], R | None]], Generic[P, R]):
    """Something a phase asks about the position. Answering emits nothing."""

    def first(self, p: Position, /, *args: P.args, **kwargs: P.kwargs) -> R | None:
        for _, _, faction, call in self.providers:
            if (faction is None or faction in p.factions) and (answer := call(p, *args, **kwargs)) is not None:
                return answer
        return None

    def all(self, p: Position, /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [answer for call in self._seated(p) if (answer := call(p, *args, **kwargs)) is not None]


class Notice(_Providers[Callable[Concatenate["Table", P], None]], Generic[P]):
    """Something that has happened, with consequences that need no decision."""

    def tell(self, t: Table, /, *args: P.args, **kwargs: P.kwargs) -> None:
        for call in self._seated(t.p):
            call(t, *args, **kwargs)


class Moment(_Providers[Callable[["Table", F], Frame | None]], Generic[F]):
    """A point in a frame at which others may act, each by returning a frame that resolves completely.

    A provider's function name is recorded as the frame's cursor, so it is stored format.
    """

    def run(self, t: Table, frame: F, among: Collection[str] | None = None) -> Go | None:
        resume_after = t.reacted
        for _, name, faction, call in self.providers:
            if resume_after:
                if name == resume_after:
                    resume_after = ""
            elif (faction is None or faction in t.p.factions) and (among is None or name in among):
                child = call(t, frame)
                if child is not None:
                    return Go(None, child, None, name)
        return None

    def interested(self, t: Table, frame: F) -> tuple[str, ...]:
        """Who would act right now. Only for a moment whose providers emit nothing themselves."""
        return tuple(
            name
            for _, name, faction, call in self.providers
            if (faction is None or faction in t.p.factions) and call(t, frame) is not None
        )


# Called between stages; a frame it returns is pushed on whatever is there.
BETWEEN_STAGES: _Providers[Callable[[Table], Frame | None]] = _Providers()
# Any-time plays by prompt name: given a seat, its standing prompt if it has that play now.
StandingPlay = Callable[["Position", str], "Prompt | None"]
STANDING: dict[str, tuple[str | None, StandingPlay]] = {}


def standing(faction: str | None = None) -> Callable[[StandingPlay], StandingPlay]:
    """Register an any-time play, of one faction or of any, under the function's name."""

    def register(play: StandingPlay) -> StandingPlay:
        STANDING[play.__name__] = (faction, play)
        return play

    return register
