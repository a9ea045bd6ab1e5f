"""The outline of a game, for a viewer that moves back and forth in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from kanly.domain.steps import Step
from kanly.domain.table.events import GameStarted, PositionSet
from kanly.projections.log.entries import Clock


class Milestone(Struct):
    """With this step play began, or came to this turn and phase."""

    step: int
    turn: int
    phase: str


def first_step_of_play(steps: Sequence[Step]) -> int:
    """Earlier steps are the lobby's. If play has not begun, the last of those."""
    begun = (s.body.number for s in steps if any(isinstance(e, GameStarted | PositionSet) for e in s.body.events))
    return next(begun, len(steps))


def milestones(steps: Sequence[Step]) -> Iterator[Milestone]:
    clock, first = Clock(), first_step_of_play(steps)
    for step in steps:
        before = clock
        for event in step.body.events:
            clock = clock.after(event)
        if clock != before or step.body.number == first:
            yield Milestone(step.body.number, *clock)
