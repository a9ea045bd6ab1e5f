"""A game for a viewer that moves back and forth in it: its outline, and any one step."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from msgspec import Struct

from kanly.domain.commands import Answer
from kanly.domain.engine.fields import Options
from kanly.domain.game import Game
from kanly.domain.steps import Step
from kanly.domain.table.events import GameStarted, PositionSet
from kanly.projections.directory import clock_of
from kanly.projections.explain.step import Choice, question_of, sender
from kanly.projections.explain.tree import Line, frame_tree
from kanly.projections.log.battles import BattleRecap, battle_recaps
from kanly.projections.log.entries import OPEN, Eyes
from kanly.projections.replay import GameTime, spans, timed, undone_steps
from kanly.projections.seat.view_types import SeatView
from kanly.projections.seat.views import options_of, view_through


class Milestone(Struct):
    """With this step play began, or came to this turn and phase."""

    step: int
    turn: int
    phase: str
    undone: bool = False


class Outline(Struct):
    """Play begins with step `first`. `undone` has the first and last step of each span that a judge rewound."""

    game: UUID
    status: str
    steps: int
    first: int
    seats: tuple[str, ...]
    marks: list[Milestone]
    names: dict[str, str]
    battles: list[BattleRecap]
    undone: list[tuple[int, int]]


class Decision(Struct):
    """What a seat was asked, could choose and chose. An any-time play is not `blocking`, and has no times."""

    faction: str
    by: str
    who: str
    name: str
    text: str
    rule: str
    blocking: bool
    choices: list[Choice]
    asked_at: int | None = None
    deadline: int | None = None
    took_ms: int | None = None


class Moment(Struct):
    """One step, and the view just after it. `options` has those of the seat's prompts."""

    step: int
    steps: int
    turn: int
    phase: str
    at: int
    by: str
    actor: str | None
    link: str
    lines: list[Line]
    view: SeatView
    options: dict[str, Options]
    undone: bool
    decision: Decision | None


def outline(game: Game, steps: Sequence[Step], words: Mapping[str, str]) -> Outline:
    """`words` holds the players' names by their hashes."""
    record, undone = game.record, undone_steps(steps)
    names = {c.faction: words[c.name] for c in record.chairs.values() if c.faction and c.name and c.name in words}
    first = _first_step_of_play(steps)
    marks = list(_milestones(steps, first, undone))
    battles = battle_recaps(steps, OPEN, numbered=True)
    return Outline(game.id, record.status, len(steps), first, game.position.seats, marks, names, battles, spans(undone))


def moment(game: Game, steps: Sequence[Step], eyes: Eyes, talk: Mapping[str, str]) -> Moment:
    """The step that follows `game`, which is moved on past it."""
    step = steps[game.version]
    body, actor = step.body, getattr(step.body.command, "seat", None)
    decision = _decision(game, step) if eyes in (OPEN, actor) else None
    lines = frame_tree(game.position.stack, [step], eyes, talk)
    game.fold(step)
    view = view_through(eyes, game)
    sent = (body.at, body.by, actor, step.link)
    options, undone = options_of(game, view), body.number in undone_steps(steps)
    return Moment(body.number, len(steps), view.turn, view.phase, *sent, lines, view, options, undone, decision)


def _decision(game: Game, step: Step) -> Decision | None:
    body, command = step.body, step.body.command
    if not isinstance(command, Answer) or (asked := question_of(game, command)) is None:
        return None
    who = sender(game, body.by, command.seat)
    decision = Decision(command.seat, body.by, who, asked.name, asked.text, asked.rule, asked.blocking, asked.choices)
    for prompt in game.awaited():
        if (prompt.faction, prompt.id) == (command.seat, command.prompt):
            clock = clock_of(game.record, prompt)
            decision.asked_at = prompt.at
            decision.deadline, decision.took_ms = clock.runs_out if clock else None, body.at - decision.asked_at
    return decision


def _first_step_of_play(steps: Sequence[Step]) -> int:
    """Earlier steps are the lobby's. If play has not begun, the last of those."""
    return next((number for number, e, _ in timed(steps) if isinstance(e, GameStarted | PositionSet)), len(steps))


def _milestones(steps: Sequence[Step], first: int, undone: set[int]) -> Iterator[Milestone]:
    before = GameTime()
    for number, now in {number: now for number, _, now in timed(steps)}.items():
        if now != before or number == first:
            yield Milestone(number, *now, number in undone)
        before = now
