"""One player's place at a game, the same for a game in this process and for one on a server."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from kanly.domain.engine.fields import Field, Options, PromptView, Values
from kanly.domain.engine.refusal import Refusal
from kanly.infra.bots import seat as bots
from kanly.infra.bots.random_bot import RandomBot
from kanly.projections.seat.view_types import FeedEntry, SeatView

if TYPE_CHECKING:
    from kanly.infra.library.game import Game

Seed: TypeAlias = int | str | None


@dataclass(frozen=True)
class Prompt:
    """A question to a seat. The table waits for a `blocking` one; the others are plays open at any time."""

    id: str
    name: str
    text: str
    rule: str
    blocking: bool
    window: bool
    seat: Seat = field(repr=False, compare=False)

    @property
    def default(self) -> Values:
        """The safe answer, which a clock would give."""
        return self.fill(lambda field: field.default())

    def options(self, partial: Mapping[str, Any] | None = None) -> Options:
        """The `next` field after this partial answer, with only values that can be completed, and the `price`."""
        return self.seat.options(self, partial)

    def fill(self, choose: Callable[[Field], Any]) -> Values:
        """A complete answer, with `choose` called for each field that has a choice."""
        return self.seat._narrow.fill(self.id, choose)

    def random(self, rng: Random | None = None) -> Values:
        """A legal answer, picked at random."""
        return self.fill(RandomBot(rng or Random()).choose)


class Seat(ABC):
    """All that one player knows, and no more."""

    faction: str
    # The same seat as the built-in bots take it.
    _narrow: bots.Seat

    @property
    @abstractmethod
    def view(self) -> SeatView:
        """The table as this seat sees it. What lies behind its shield is in `view.me`."""

    @property
    @abstractmethod
    def feed(self) -> Sequence[FeedEntry]:
        """Each step so far, as this seat saw it."""

    @property
    def blocking(self) -> list[Prompt]:
        """What the table waits for this seat to decide."""
        return self._bound(self._narrow.blocking())

    @property
    def standing(self) -> list[Prompt]:
        """What this seat may do at any time, such as play a card, bribe or give a standing order."""
        return self._bound(self._narrow.standing())

    @property
    def prompts(self) -> list[Prompt]:
        return self.blocking + self.standing

    def prompt(self, name: str) -> Prompt:
        """The open prompt with this name or id."""
        for prompts in (self._narrow.blocking, self._narrow.standing):
            for prompt in self._bound(prompts()):
                if name in (prompt.id, prompt.name):
                    return prompt
        open_now = ", ".join(prompt.name for prompt in self.prompts) or "none"
        raise Refusal("stale_prompt", "TABLE-2", f"{self.faction} has no prompt {name!r}; open now: {open_now}.")

    def options(self, prompt: Prompt | str, partial: Mapping[str, Any] | None = None) -> Options:
        return self._narrow.options(self._id_of(prompt), dict(partial or {}))

    def answer(self, prompt: Prompt | str, values: Mapping[str, Any] | None = None, /, **fields: Any) -> None:
        """Answer a prompt, given as it is or by name. A `Refusal` changes nothing."""
        self._send(self._id_of(prompt), {**(values or {}), **fields})

    @abstractmethod
    def imagine(self, seed: Seed = None) -> Game:
        """A whole game that fits what this seat knows, with the rest dealt afresh."""

    @abstractmethod
    def _send(self, prompt: str, values: Values) -> None: ...

    def _bound(self, prompts: list[PromptView]) -> list[Prompt]:
        return [Prompt(p.id, p.name, p.text, p.rule, p.blocking, p.window, self) for p in prompts]

    def _id_of(self, prompt: Prompt | str) -> str:
        """A prompt of another game, such as the one that this was imagined from, means its namesake here."""
        if isinstance(prompt, str):
            return self.prompt(prompt).id
        if prompt.seat.faction != self.faction:
            raise Refusal("stale_prompt", "TABLE-2", f"That prompt is for {prompt.seat.faction}, not {self.faction}.")
        return prompt.id if prompt.seat is self else self.prompt(prompt.name).id

    def __repr__(self) -> str:
        return f"<Seat {self.faction}>"

    def _repr_svg_(self) -> str:
        from kanly.infra.library.board import board

        return board(self.view)
