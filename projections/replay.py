"""What every pass over a game's steps shares: the turn and phase of an event, and what a rewind took back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kanly.domain.commands import Answer
from kanly.domain.engine.events import Event, Fact
from kanly.domain.game import Game
from kanly.domain.position import PHASES, Position
from kanly.domain.rules.phases.turn import PhaseBegan, TurnBegan
from kanly.domain.steps import Step
from kanly.domain.table.events import GameFinished, GameRewound, PositionSet


class GameTime(NamedTuple):
    """An event that moves it belongs to the turn and phase that it leads to."""

    turn: int = 0
    phase: str = "setup"

    def after(self, event: Event) -> GameTime:
        move = MOVES_TIME.get(type(event))
        return move(self, event) if move else self


MOVES_TIME: dict[type[Event], Callable[[GameTime, Any], GameTime]] = {
    TurnBegan: lambda now, event: GameTime(event.turn, PHASES[0]),
    PhaseBegan: lambda now, event: GameTime(now.turn, event.phase),
    PositionSet: lambda now, event: GameTime(event.turn, event.phase),
    GameRewound: lambda now, event: GameTime(event.turn, event.phase),
}


def timed(steps: Iterable[Step]) -> Iterator[tuple[int, Event, GameTime]]:
    """Each event, with the number of its step."""
    now = GameTime()
    for step in steps:
        for event in step.body.events:
            now = now.after(event)
            yield step.body.number, event, now


def watch(steps: Sequence[Step], after: Callable[[int, Fact, Position], None]) -> None:
    """Fold a game, and tell `after` of each fact, with the number of its step and the position just after it."""
    game = Game.blank(steps[0].originator_id)

    def observe(events: list[Event]) -> Iterator[Event]:
        for event in events:
            yield event
            if isinstance(event, Fact):
                after(game.version + 1, event, game.position)

    for step in steps:
        game.fold(step, observe)


MAY_END_A_PHASE: tuple[type[Event], ...] = (TurnBegan, PhaseBegan, GameFinished)


def ends_a_phase(event: Event) -> bool:
    """Whether the position just before it is that at the end of a phase, or of setup."""
    return type(event) in MAY_END_A_PHASE and not (type(event) is PhaseBegan and event.phase == PHASES[0])


def phase_ends(steps: Sequence[Step]) -> dict[GameTime, tuple[int, int]]:
    """For each phase that ended and was not rewound: the step, and how many of its events came before the end."""
    ends, now, undone = {}, GameTime(), undone_steps(steps)
    for step in steps:
        for index, event in enumerate(step.body.events):
            if ends_a_phase(event) and step.body.number not in undone:
                ends[now] = step.body.number, index
            now = now.after(event)
    return ends


def exists_for(step: Step, seat: str | None) -> bool:
    audience = step.audience()
    return audience is None or seat in audience


def undone_steps(steps: Sequence[Step]) -> set[int]:
    # No answer to a prompt rewinds, and nearly every step is one.
    bodies = [step.body for step in steps if type(step.body.command) is not Answer]
    return undone_by({body.number: e.step for body in bodies for e in body.events if type(e) is GameRewound})


def undone_by(rewinds: Mapping[int, int]) -> set[int]:
    """The steps that these rewinds, each from a step to an earlier one, took back.

    A later rewind to one of them brings it into force again.
    """
    undone: set[int] = set()
    stands = max(rewinds, default=0)
    for step, back_to in sorted(rewinds.items(), reverse=True):
        if step <= stands:
            undone.update(range(back_to + 1, step))
            stands = back_to
    return undone


def spans(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    found: list[tuple[int, int]] = []
    for number in sorted(numbers):
        first = found.pop()[0] if found and found[-1][1] == number - 1 else number
        found.append((first, number))
    return found
