"""One pass over a game's steps gives all its rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

import msgspec
from msgspec.structs import asdict

from domain.catalogue import EVENTS, FRAMES
from domain.commands import Answer, Rewind, Say
from domain.engine.events import Event, Fact
from domain.engine.frames import FrameOpened
from domain.phases.turn import PhaseBegan, TurnBegan
from domain.position import PHASES
from domain.record import FINISHED, LOBBY, RUNNING, State
from domain.steps import Body, Damaged, Step, link_of
from domain.table.events import GameCreated, GameRewound, PositionSet, StandingPromptUsed
from projections.history.battles import Battles
from projections.history.board import Arrivals, Control
from projections.history.economy import Auctions, Ledger
from projections.history.outline import Outline, iso
from projections.history.powers import AdvantageUses, AmbassadorUses, TerrorUses
from projections.history.schema import NO, YES, Flag, Json, Row
from projections.history.tables import TABLES, CommandRow, EventRow
from projections.history.tally import Watcher, When

TALLIES = (Battles, Auctions, Ledger, Arrivals, Control, AmbassadorUses, TerrorUses, AdvantageUses)

# Fields that no payload carries: keys to the chain, hashes of names and talk, and whole positions.
WITHHELD = frozenset({"secret", "entropy", "name", "digest", "position"})

Rows = dict[str, list[Row]]

_encode = msgspec.json.Encoder().encode
_TOLD = (Fact, FrameOpened)
_TYPES = {kind: name for name, kind in EVENTS.items()}
_KINDS = {kind: name for name, kind in FRAMES.items()}
# These events belong to the turn and phase that they lead to.
_MOVES_THE_CALENDAR = frozenset({TurnBegan, PhaseBegan, PositionSet, GameRewound})


def rows_of(steps: Sequence[Step]) -> Rows:
    """A finished game's rows, by table."""
    fold, undone = _Fold(steps[0]), rewound_steps(steps)
    for number, step in enumerate(steps, 1):
        try:
            fold.check(number, step)
            fold.step(step.body, YES if number in undone else NO)
        except (LookupError, ValueError, AssertionError, AttributeError, TypeError, StopIteration) as error:
            raise Damaged(step.originator_id, number, "its events do not fit the game") from error
    if fold.state.record.status != FINISHED:
        raise ValueError("An unfinished game has secrets, and so no history.")
    fold.add(fold.outline.final_row(len(steps), ",".join(dict.fromkeys([step.body.rules for step in steps]))))
    for seat in fold.outline.seat_rows():
        fold.add(seat)
    return fold.rows


def rewound_steps(steps: Sequence[Step]) -> set[int]:
    """The steps off the line that leads to the last one. A rewind into a rewound span brings that part back."""
    undone: set[int] = set()
    number = len(steps)
    while number > 0:
        command = steps[number - 1].body.command
        before = min(command.step, number - 1) if type(command) is Rewind else number - 1
        undone.update(range(before + 1, number))
        number = before
    return undone


class _Fold:
    def __init__(self, first: Step) -> None:
        self.game_id = str(first.originator_id)
        self.state = State()
        self.outline = Outline(self.game_id, self.state)
        self.rows: Rows = {table: [] for table in TABLES}
        self.key = b""
        # How long each open prompt has been answerable, by seat and id.
        self.thinking: dict[tuple[str, str], int] = {}
        self.watchers: dict[type[Event], list[Watcher]] = {}
        for tally in TALLIES:
            for kind, watcher in tally(self.add).watchers().items():
                self.watchers.setdefault(kind, []).append(watcher)

    def add(self, row: Row) -> None:
        self.rows[row.table].append(row)

    def check(self, number: int, step: Step) -> None:
        """The tables never hold what loading the game would refuse."""
        record = self.state.record
        if number == 1:
            self.key = bytes.fromhex(cast(GameCreated, step.body.events[0]).secret)
        if step.body.number != number or link_of(self.key, record.link, step.written) != step.link:
            raise Damaged(step.originator_id, number, "its link does not follow from the chain")
        record.link = step.link

    def step(self, body: Body, rewound: Flag) -> None:
        state, command = self.state, body.command
        self._run_clocks(body.at)
        if type(command) is Say and command.to is not None:
            return
        self._command(body, rewound)
        for event in body.events:
            if isinstance(event, _TOLD):
                self._event(event, body.number, rewound)
            if event.on_record:
                event.keep(state)
            else:
                event.apply(state.position)

    def _run_clocks(self, now: int) -> None:
        record, thinking = self.state.record, self.thinking
        if record.status == RUNNING and now > record.now:
            top = self.state.position.stack[-1].serial
            for prompt in record.prompts:
                if prompt.frame == top:
                    key = (prompt.faction, prompt.id)
                    thinking[key] = thinking.get(key, 0) + now - record.now
        record.now = now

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
        at, values = iso(body.at), cast("Json", _encode(payload).decode())
        self.rows["commands"].append(
            CommandRow(
                self.game_id, body.number, at, p.turn, phase, body.by, seat, kind, name, thought, rewound, values
            )
        )

    def _event(self, event: Fact | FrameOpened, step: int, rewound: Flag) -> None:
        kind, p, events = type(event), self.state.position, self.rows["events"]
        stack, seq = p.stack, len(events) + 1
        frame = frame_id = parent = parent_id = rule = None
        if isinstance(event, FrameOpened):
            fields = asdict(event.frame)
            del fields["stage"], fields["serial"], fields["reacted"]
            frame, frame_id = _KINDS[type(event.frame)], p.frames_opened + 1
            if stack:
                parent, parent_id = _KINDS[type(stack[-1])], stack[-1].serial
        else:
            fields = asdict(event)
            rule = fields.pop("rule")
            if stack:
                frame, frame_id = _KINDS[type(stack[-1])], stack[-1].serial
                if len(stack) > 1:
                    parent, parent_id = _KINDS[type(stack[-2])], stack[-2].serial
        turn, phase = p.turn, p.phase
        if event.on_record:
            fields = _without_withheld(fields)
            if self.state.record.status == LOBBY and kind is not PositionSet:
                phase = LOBBY
            if kind in Outline.NOTED:
                self.outline.note(event)
        if kind in _MOVES_THE_CALENDAR:
            turn, phase = fields.get("turn", turn), fields.get("phase", PHASES[0])
        events.append(
            EventRow(
                self.game_id,
                seq,
                step,
                turn,
                phase,
                _TYPES[kind],
                rule,
                fields.get("faction"),
                frame,
                frame_id,
                parent,
                parent_id,
                rewound,
                cast("Json", _encode(fields).decode()),
            )
        )
        if not rewound and (watchers := self.watchers.get(kind)):
            when = When(self.game_id, seq, step, turn)
            for watcher in watchers:
                watcher(event, p, when)


def _without_withheld(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in WITHHELD}
