"""A seat's feed: the steps as that seat may see them. A step with nothing in it for the seat does not exist."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from domain.engine.events import Fact
from domain.phases.turn import PhaseBegan, TurnBegan
from domain.steps import Step
from domain.table.events import GameRewound, PositionSet
from projections.narration import sentence
from projections.view_types import FeedEntry


class Feed:
    """Folds a game's steps in order. Each event says who sees it, so no game state is needed."""

    def __init__(
        self, seat: str | None, cursor: int = 0, turn: int = 0, phase: str = "setup", narrate: bool = True
    ) -> None:
        self.seat, self.cursor, self.turn, self.phase = seat, cursor, turn, phase
        self._narrate = narrate

    def add(self, step: Step, after: int = 0) -> FeedEntry | None:
        """The step's entry, if it exists for this seat and its cursor is past `after`."""
        audience = step.audience()
        if audience is not None and self.seat not in audience:
            return None
        self.cursor += 1
        entry = FeedEntry(self.cursor, step.link, step.body.at, self.turn, self.phase, [])
        for event in step.body.events:
            if isinstance(event, TurnBegan | GameRewound | PositionSet):
                self.turn = event.turn
            if isinstance(event, PhaseBegan | GameRewound | PositionSet):
                self.phase = event.phase
            if self.cursor > after and isinstance(event, Fact) and (shown := event.shown_to(self.seat)):
                entry.events.append(narrated(shown) if self._narrate else shown)
        return entry if self.cursor > after else None


def narrated(shown: dict[str, Any]) -> dict[str, Any]:
    return shown | {"text": sentence(shown)}


def seat_feed(steps: Iterable[Step], seat: str | None, after: int = 0) -> Iterator[FeedEntry]:
    """An entry's turn and phase are those in which its step began."""
    feed = Feed(seat)
    return (entry for step in steps if (entry := feed.add(step, after)))
