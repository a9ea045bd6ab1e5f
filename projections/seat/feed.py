"""A seat's feed: the steps as that seat may see them. A step with nothing in it for the seat does not exist."""

from __future__ import annotations

from typing import cast

from kanly.domain.engine.events import Fact
from kanly.domain.steps import Step
from kanly.domain.table.events import GameRewound
from kanly.projections.narration import narrated
from kanly.projections.replay import GameTime, exists_for, spans, undone_by
from kanly.projections.seat.view_types import FeedEntry, SeenEvent


class News:
    """One step that is no rewind, told to many seats. An event is put into words once, or twice if it has a secret."""

    def __init__(self, step: Step) -> None:
        self._facts = [event for event in step.body.events if isinstance(event, Fact)]
        self._privy = {seat for fact in self._facts if fact.seen.privy for seat in fact.privy()}
        self._told: dict[tuple[int, bool], SeenEvent | None] = {}

    def told_to(self, seat: str | None) -> list[SeenEvent]:
        events = []
        for number, fact in enumerate(self._facts):
            key = number, seat in self._privy and seat in fact.privy()
            if key not in self._told:
                self._told[key] = cast("SeenEvent", narrated(shown)) if (shown := fact.shown_to(seat)) else None
            if told := self._told[key]:
                events.append(told)
        return events


class Feed:
    """Folds a game's steps in order. Each event says who sees it, so no game state is needed.

    One that starts part of the way in cannot say what a rewind undid. If it meets one it `lacks_past`, and those
    entries must be read again from the first step.
    """

    def __init__(
        self, seat: str | None, cursor: int = 0, turn: int = 0, phase: str = "setup", narrate: bool = True
    ) -> None:
        self.seat, self.cursor, self.lacks_past = seat, cursor, False
        self._now, self._narrate = GameTime(turn, phase), narrate
        self._numbers: list[int] = []
        self._rewinds: dict[int, int] = {}

    def add(self, step: Step) -> FeedEntry | None:
        """The step's entry, if it exists for this seat. Its turn and phase are those in which the step began."""
        if not exists_for(step, self.seat):
            return None
        self.cursor += 1
        self._numbers.append(step.body.number)
        entry = FeedEntry(self.cursor, step.link, step.body.at, *self._now, [])
        for event in step.body.events:
            if isinstance(event, Fact) and (shown := event.shown_to(self.seat)):
                self._now = self._now.after(event)
                if type(event) is GameRewound:
                    shown["undone"] = self._undone(step.body.number, event.step)
                entry.events.append(cast("SeenEvent", narrated(shown) if self._narrate else shown))
        return entry

    def _undone(self, step: int, back_to: int) -> list[tuple[int, int]]:
        """In this seat's own cursors, as step numbers would count the steps hidden from it."""
        self._rewinds[step] = back_to
        self.lacks_past = len(self._numbers) < self.cursor
        undone = set() if self.lacks_past else undone_by(self._rewinds)
        return spans(cursor for cursor, number in enumerate(self._numbers, 1) if number in undone)
