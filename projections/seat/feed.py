"""A seat's feed: the steps as that seat may see them. A step with nothing in it for the seat does not exist."""

from __future__ import annotations

from typing import Any

from kanly.domain.engine.events import Fact
from kanly.domain.rules.phases.turn import PhaseBegan, TurnBegan
from kanly.domain.steps import Step
from kanly.domain.table.events import GameRewound, PositionSet
from kanly.projections.narration import sentence
from kanly.projections.seat.view_types import FeedEntry

_SETS_THE_TURN = (TurnBegan, GameRewound, PositionSet)
_SETS_THE_PHASE = (PhaseBegan, GameRewound, PositionSet)


class Feed:
    """Folds a game's steps in order. Each event says who sees it, so no game state is needed."""

    def __init__(
        self, seat: str | None, cursor: int = 0, turn: int = 0, phase: str = "setup", narrate: bool = True
    ) -> None:
        self.seat, self.cursor, self.turn, self.phase = seat, cursor, turn, phase
        self._narrate = narrate

    def add(self, step: Step) -> FeedEntry | None:
        """The step's entry, if it exists for this seat. Its turn and phase are those in which the step began."""
        audience = step.audience()
        if audience is not None and self.seat not in audience:
            return None
        self.cursor += 1
        entry = FeedEntry(self.cursor, step.link, step.body.at, self.turn, self.phase, [])
        for event in step.body.events:
            if isinstance(event, _SETS_THE_TURN):
                self.turn = event.turn
            if isinstance(event, _SETS_THE_PHASE):
                self.phase = event.phase
            if isinstance(event, Fact) and (shown := event.shown_to(self.seat)):
                entry.events.append(narrated(shown) if self._narrate else shown)
        return entry


def narrated(shown: dict[str, Any]) -> dict[str, Any]:
    return shown | {"text": sentence(shown)}
