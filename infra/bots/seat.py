"""All that a bot can reach: one seat's view, feed and prompts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol

from domain.commands import Answer
from domain.engine.fields import Field, Options, PromptView, Values
from projections.view_types import FeedEntry, SeatView


class Seat(Protocol):
    faction: str

    def view(self) -> SeatView:
        """Without its `prompts` and `windows`; the next two methods give the prompts."""

    def blocking(self) -> list[PromptView]: ...

    def standing(self) -> list[PromptView]: ...

    def phase(self) -> tuple[int, str]:
        """The view's turn and phase, for less than a view costs."""

    def feed(self, after: int = 0) -> Sequence[FeedEntry]:
        """Entries past this cursor. Their events carry no sentences."""

    def options(self, prompt: str, partial: Values) -> Options: ...

    def fill(self, prompt: str, choose: Callable[[Field], Any]) -> Values:
        """A complete answer in one pass: `choose` is called for each field that has a choice."""


class Bot:
    """One seat's player. It may be made afresh at any moment of a game, so it keeps nothing it cannot rebuild."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def decide(self, seat: Seat) -> Answer:
        """The table waits for this seat: answer a blocking prompt, or make an any-time play first."""
        raise NotImplementedError

    def interject(self, seat: Seat) -> Answer | None:
        """Called between commands: an any-time play, such as a standing order or a pledge, or nothing."""
        return None
