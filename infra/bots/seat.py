"""All that a bot can reach: one seat's view, feed and prompts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, TypeAlias

from msgspec import Struct

from kanly.domain.commands import Answer, Choosing
from kanly.domain.engine.fields import Field, Options, PromptView, Values
from kanly.projections.seat.view_types import FeedEntry, SeatView


class Glance(Struct, frozen=True, gc=False):
    """The few parts of the view that can give a bot cause to act out of turn, for far less than a view costs."""

    turn: int
    phase: str
    ally: str | None
    ally_is_awaited: bool
    # Spice and pledge, while the ally is awaited.
    purse: tuple[int, int] | None
    deals: tuple[tuple[str, str | None], ...]  # each with who has asked to cancel it

    @classmethod
    def at(cls, view: SeatView) -> Glance:
        assert view.me is not None
        ally = view.factions[view.me.faction].ally
        purse = (view.me.spice, view.me.pledge) if ally in view.waiting_for else None
        deals = tuple((id, deal["cancel_asked_by"]) for id, deal in view.deals.items())
        return cls(view.turn, view.phase, ally, purse is not None, purse, deals)


class Seat(Protocol):
    faction: str

    def view(self) -> SeatView:
        """Without its `prompts` and `windows`; the next two methods give the prompts."""

    def blocking(self) -> list[PromptView]: ...

    def standing(self) -> list[PromptView]: ...

    def standing_named(self, name: str) -> PromptView | None: ...

    def glance(self) -> Glance: ...

    def feed(self, after: int = 0) -> Sequence[FeedEntry]:
        """Entries past this cursor. Their events carry no sentences."""

    def options(self, prompt: str, partial: Values) -> Options: ...

    def fill(self, prompt: str, choose: Callable[[Field], Any]) -> Values:
        """A complete answer in one pass: `choose` is called for each field that has a choice."""


Move: TypeAlias = Answer | Choosing


def in_full(move: Move, seat: Seat) -> Answer:
    """For a move that is not executed here and now."""
    return move if isinstance(move, Answer) else Answer(move.seat, move.prompt, seat.fill(move.prompt, move.choose))


class Bot:
    """One seat's player. It may be made afresh at any moment of a game, so it keeps nothing it cannot rebuild."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def decide(self, seat: Seat) -> Move:
        """The table waits for this seat: answer a blocking prompt, or make an any-time play first."""
        raise NotImplementedError

    def interject(self, seat: Seat) -> Move | None:
        """Called between commands: an any-time play, such as a standing order or a pledge, or nothing."""
        return None
