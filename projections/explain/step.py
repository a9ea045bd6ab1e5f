"""Why a step went as it did: who acted, on what options, inside which frames, under which rules, to what effect."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kanly.domain.commands import BOT, CLOCK, HOST, JUDGE, Answer
from kanly.domain.components.names import name
from kanly.domain.engine.events import Event
from kanly.domain.engine.fields import Field, ForceGroup, Number, OneOf, SomeOf, Text, YesNo
from kanly.domain.engine.refusal import Refusal
from kanly.domain.engine.table import StandingOrderFollowed
from kanly.domain.game import Game
from kanly.domain.position import Position
from kanly.domain.rules.windows import WINDOWS, PassedByDefault, PassedByStandingOrder
from kanly.domain.steps import Step
from kanly.projections.explain.changes import Change, changes
from kanly.projections.explain.tree import Line, frame_tree
from kanly.projections.phrases import forces, places, plain
from kanly.projections.words import listed, word


class Choice(Struct):
    """One field of an answer, in words."""

    field: str
    label: str
    chosen: str
    offered: str


class Question(Struct):
    """The prompt that was answered, as today's rules put it."""

    name: str
    text: str
    rule: str
    blocking: bool
    choices: list[Choice]


class Explanation(Struct):
    """`by` sent the command for `actor`.

    Along the way, the seats in `standing_orders` were answered for by their own orders, and those in `defaults`, who
    had given none, by default.
    """

    step: int
    at: int
    link: str
    turn: int
    phase: str
    by: str
    actor: str | None
    who: str
    command: dict[str, Any]
    question: Question | None
    standing_orders: list[str]
    defaults: list[str]
    lines: list[Line]
    changes: list[Change]
    next: list[tuple[str, str]]  # the faction and the name of each prompt that the table then waits for
    undone: bool = False


def explain(game: Game, step: Step) -> Explanation:
    """With everything face up. `game` stands just before the step, and is moved on past it."""
    body, before = step.body, deepcopy(game.position)
    actor = getattr(body.command, "seat", None)
    who, question = sender(game, body.by, actor), question_of(game, body.command)
    told: list[Event] = []

    def observe(events: list[Event]) -> Iterator[Event]:
        for event in events:
            told.extend(_as_it_was(event, game.position))
            yield event

    game.fold(step, observe)
    answered: dict[bool, set[str]] = {True: set(), False: set()}
    for event in told:
        if isinstance(event, StandingOrderFollowed):
            answered[event.by_default].add(event.faction)
        elif isinstance(event, PassedByStandingOrder):
            answered[isinstance(event, PassedByDefault)].update(event.factions)
    return Explanation(
        step=body.number,
        at=body.at,
        link=step.link,
        turn=before.turn,
        phase=before.phase,
        by=body.by,
        actor=actor,
        who=who,
        command=msgspec.to_builtins(body.command),
        question=question,
        standing_orders=sorted(answered[False]),
        defaults=sorted(answered[True]),
        lines=frame_tree(before.stack, [replace(step, body=replace(body, events=told))]),
        changes=changes(before, game.position),
        next=[(prompt.faction, prompt.name) for prompt in game.awaited()],
    )


def _as_it_was(event: Event, p: Position) -> list[Event]:
    """The first release wrote "by standing order" of every seat that was not asked, with an order or without."""
    if type(event) is not PassedByStandingOrder or event.window not in WINDOWS:
        return [event]
    ordered = tuple(seat for seat in event.factions if WINDOWS[event.window].given(p, seat))
    others = tuple(seat for seat in event.factions if seat not in ordered)
    passes = (replace(event, factions=ordered), PassedByDefault(event.rule, event.window, others))
    return [each for each in passes if each.factions]


def sender(game: Game, by: str, actor: str | None) -> str:
    if actor is None:
        return {JUDGE: "The judge", HOST: "The host"}.get(by, f"A {by}")
    if by == BOT:
        return f"A bot ({game.record.chair_of(actor).bot or 'standing in'}), for {name(actor)}"
    return f"The clock, for {name(actor)}" if by == CLOCK else f"The {by} of {name(actor)}"


def question_of(game: Game, command: object) -> Question | None:
    if not isinstance(command, Answer):
        return None
    try:
        prompt = game.prompt(command.seat, command.prompt)
        values = prompt.fill(lambda field: command.values.get(field.name, field.default()))
        fields = prompt.options(values | command.values).fields
    except Refusal:
        # The step was made by other rules. Its command and events still speak for it.
        return None
    choices = [
        Choice(f.name, f.label, chosen(f, values[f.name], command.seat), offered(f, command.seat)) for f in fields
    ]
    blocking = any(asked.id == command.prompt for asked in game.blocking_prompts(command.seat))
    return Question(prompt.name, prompt.text, prompt.rule, blocking, choices)


def chosen(field: Field, value: Any, seat: str) -> str:
    match field:
        case OneOf():
            return plain(value) if field.of == "action" or value == "none" else word(field.of, value)
        case SomeOf():
            return listed(word(field.of, each) for each in value)
        case YesNo():
            return "yes" if value else "no"
        case ForceGroup():
            group = msgspec.to_builtins(value)
            return f"{forces(seat, group)} from {places(group)}" if group else "no forces"
        case Text():
            return f"“{value}”"
        case Number():
            return str(value)


def offered(field: Field, seat: str, most: int = 8) -> str:
    """A field's options in words; of a long list, the first few."""
    match field:
        case OneOf() | YesNo():
            shown = [chosen(field, option, seat) for option in field.options]
            return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")
        case SomeOf():
            return f"{_span(field.min, field.max)} of {listed(word(field.of, each) for each in field.options)}"
        case Number():
            return _span(field.min, field.max)
        case ForceGroup():
            return f"{_span(field.min, field.max)} of {chosen(field, field.available, seat)}"
        case Text():
            return "any words"


def _span(least: float, most: float) -> str:
    return str(least) if least == most else f"{least} to {most}"
