"""One pass over a game's steps gives all its rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import asdict, astuple

from kanly.domain.catalogue import EVENTS
from kanly.domain.commands import Answer, Say
from kanly.domain.engine.events import Event, Fact
from kanly.domain.engine.frames import Frame
from kanly.domain.game import Game
from kanly.domain.record import FINISHED, LOBBY, RUNNING
from kanly.domain.steps import Body, Step
from kanly.domain.table.events import StandingPromptUsed
from kanly.projections.history.outline import Outline, iso
from kanly.projections.history.schema import Flag, Row, flag
from kanly.projections.history.tables import EVERY_TALLY, TABLES
from kanly.projections.history.tally import Watcher
from kanly.projections.replay import MOVES_TIME, GameTime, undone_steps

# Fields that no payload carries: keys to the chain, hashes of names and talk, and whole positions.
WITHHELD = frozenset({"secret", "entropy", "name", "digest", "position"})

Values = tuple[Any, ...]
Rows = dict[str, list[Values]]

_encode = msgspec.json.Encoder().encode
_FACTS: dict[type[Event], str] = {kind: name for name, kind in EVENTS.items() if issubclass(kind, Fact)}


def rows_of(steps: Sequence[Step], blank: Game | None = None) -> Rows:
    """A finished game's rows, by table. The steps are folded into `blank`, if the caller wants the game too."""
    fold, undone = _Fold(blank or Game.blank(steps[0].originator_id)), undone_steps(steps)
    for step in steps:
        fold.step(step, flag(step.body.number in undone))
    if fold.state.record.status != FINISHED:
        raise ValueError("An unfinished game has secrets, and so no history.")
    game = fold.outline.final_row(len(steps), ",".join(dict.fromkeys([step.body.rules for step in steps])))
    rows: Rows = {table: [] for table in TABLES}
    for row in (game, *fold.outline.seat_rows(), *fold.tidy):
        rows[row.table].append(astuple(row))
    return rows | {"commands": fold.commands, "events": fold.events}


class _Fold:
    def __init__(self, game: Game) -> None:
        self.game_id, self.game = str(game.id), game
        self.state = self.game.state
        self.outline = Outline(self.game_id, self.state)
        self.tidy: list[Row] = []
        # These two are nine rows in ten, so they are made as plain tuples, in the order of their declarations.
        self.commands: list[Values] = []
        self.events: list[Values] = []
        self.top: Frame | None = None
        self.place = _place([])
        # How long each open prompt has been answerable, by seat and id.
        self.thinking: dict[tuple[str, str], int] = {}
        self.watchers: dict[type[Event], list[Watcher]] = {}
        for tally in EVERY_TALLY:
            for kind, watcher in tally(self.tidy.append).watchers().items():
                self.watchers.setdefault(kind, []).append(watcher)

    def step(self, step: Step, rewound: Flag) -> None:
        self._run_clocks(step.body.at)
        command = step.body.command
        whisper = type(command) is Say and command.to is not None
        self.game.fold(step, None if whisper else lambda events: self._observe(step.body, rewound))

    def _observe(self, body: Body, rewound: Flag) -> Iterator[Event]:
        self._command(body, rewound)
        state, number, watchers = self.state, body.number, {} if rewound else self.watchers
        for event in body.events:
            kind = type(event)
            if kind in _FACTS:
                self._fact(event, number, rewound)
            if kind in watchers:
                when = (self.game_id, len(self.events), number, state.position.turn)
                for watcher in watchers[kind]:
                    watcher(event, state.position, when)
            yield event

    def _run_clocks(self, now: int) -> None:
        record, thinking = self.state.record, self.thinking
        if record.status == RUNNING and now > record.now:
            top = self.state.position.stack[-1].serial
            for prompt in record.prompts:
                if prompt.frame == top:
                    key = (prompt.faction, prompt.id)
                    thinking[key] = thinking.get(key, 0) + now - record.now

    def _command(self, body: Body, rewound: Flag) -> None:
        command, record, p = body.command, self.state.record, self.state.position
        name = thought = None
        seat: str | None
        if type(command) is Answer:
            kind, seat, payload = "answer", command.seat, command.values
            for prompt in record.prompts:
                if prompt.id == command.prompt and prompt.faction == seat:
                    name, thought = prompt.name, self.thinking.pop((seat, prompt.id), 0)
                    break
            else:
                name = next(event.name for event in body.events if type(event) is StandingPromptUsed)
        else:
            kind, payload = str(command.__struct_config__.tag), _without_withheld(asdict(command))
            seat = payload.get("seat")
        phase = LOBBY if record.status == LOBBY else p.phase
        at, values = iso(body.at), _encode(payload).decode()
        self.commands.append(
            (self.game_id, body.number, at, p.turn, phase, body.by, seat, kind, name, thought, rewound, values)
        )

    def _fact(self, event: Event, step: int, rewound: Flag) -> None:
        kind, p, fields = type(event), self.state.position, asdict(event)
        turn, phase, rule = p.turn, p.phase, fields.pop("rule")
        if event.on_record:
            fields = _without_withheld(fields)
            if self.state.record.status == LOBBY:
                phase = LOBBY
            if kind in Outline.NOTED:
                self.outline.note(event)
        if kind in MOVES_TIME:
            turn, phase = GameTime(turn, phase).after(event)
        if (top := p.stack[-1] if p.stack else None) is not self.top:
            self.top, self.place = top, _place(p.stack)
        row = (self.game_id, len(self.events) + 1, step, turn, phase, _FACTS[kind], rule, fields.get("faction"))
        self.events.append(row + self.place + (rewound, _encode(fields).decode()))


def _place(stack: Sequence[Frame]) -> Values:
    """The columns of `events` from `frame` to `trail`."""
    frame, parent, trail = _names(tuple(map(type, stack)))
    return frame, stack[-1].serial if frame else None, parent, stack[-2].serial if parent else None, trail


@lru_cache(maxsize=4096)
def _names(stack: tuple[type[Frame], ...]) -> tuple[str | None, str | None, str]:
    kinds = [kind.kind_name() for kind in stack]
    parent, frame = [None, None, *kinds][-2:]
    # Below the phase there are only the match and the turn.
    return frame, parent, "/".join(kinds[2:])


def _without_withheld(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in WITHHELD}
