"""The Game aggregate: command -> check -> events -> one step. Replay folds steps and never runs a rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from msgspec import Struct

from kanly.domain import commands
from kanly.domain.commands import PLAYER, Answer, Choosing, Command
from kanly.domain.engine.chance import Chance, KeyedChance
from kanly.domain.engine.events import Event
from kanly.domain.engine.prompts import Chooser, Prompt
from kanly.domain.engine.refusal import Refusal
from kanly.domain.engine.table import current_prompts
from kanly.domain.position import Position
from kanly.domain.record import CLOSED, FINISHED, OpenPrompt, Receipt, Record, State
from kanly.domain.steps import Body, Damaged, Step, StepAggregate, canonical, link_of
from kanly.domain.table import judge, lobby, play, procedure
from kanly.domain.table.events import GameCreated, TableWaits
from kanly.domain.table.recording import Asked, Past, RecordingTable
from kanly.domain.upcasting import FORMAT

# A generator that yields each of a step's events in turn. The event is applied while the generator waits at `yield`.
Observer = Callable[[list[Event]], Iterable[Event]]

_HANDLERS: dict[type, Callable[[RecordingTable, Any], None]] = {
    commands.CreateGame: lobby.create_game,
    commands.TakeChair: lobby.take_chair,
    commands.PickFaction: lobby.pick_faction,
    commands.LeaveChair: lobby.leave_chair,
    commands.HandOver: lobby.hand_over,
    commands.StartGame: lobby.start_game,
    commands.SetPosition: lobby.set_position,
    commands.Say: play.say,
    commands.CloseTable: lobby.close_table,
    commands.CallClock: procedure.call_clock,
    commands.Propose: procedure.propose,
    commands.Vote: procedure.vote,
    commands.SeatSubstitute: procedure.seat_substitute,
    commands.ComeBack: procedure.come_back,
    commands.Rewind: judge.rewind,
    commands.Pause: judge.pause,
    commands.Resume: judge.resume,
    commands.Reseat: judge.reseat,
    commands.EndGame: judge.end_game,
}


class Stamp(Struct, frozen=True, gc=False):
    """What the world adds to a command. `key` is an idempotency key, with its sender's name in front."""

    by: str
    at: int
    rules: str
    key: str | None = None


class Game(StepAggregate):
    """If `execute` raises anything but a Refusal, or its step cannot be stored, throw this object away."""

    TOPIC = "kanly:game"

    state: State
    _key: bytes
    _chance: Chance | None
    _scripted: Chance | None
    _current: list[Asked] | None

    @classmethod
    def blank(cls, game_id: UUID, chance: Chance | None = None) -> Game:
        """A game before its first step. Tests may pass in the source of chance, to script it."""
        game = cls.at_version(game_id, 0)
        game.state, game._key, game._scripted, game._chance, game._current = State(), b"", chance, None, None
        return game

    @classmethod
    def resumed(cls, game_id: UUID, version: int, state: State) -> Game:
        """A game that goes on from this state, without its past."""
        game = cls.blank(game_id)
        game.state, game.version, game._key = state, version, bytes.fromhex(state.record.secret)
        return game

    def __getstate__(self) -> dict[str, Any]:
        """A copy works its prompts out again: their forms are closures over this game's position."""
        return vars(self) | {"_current": None, "_chance": None}

    @classmethod
    def replay(cls, game: Game | None, steps: Iterable[Step]) -> Game | None:
        """Fold steps onto a game, or with None onto a blank one."""
        for step in steps:
            if game is None:
                game = cls.blank(step.originator_id)
            game.fold(step)
        return game

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def record(self) -> Record:
        return self.state.record

    def fold(self, step: Step, observe: Observer | None = None) -> None:
        """Check a stored step's link and apply its events."""
        body, state, number = step.body, self.state, step.originator_version
        record = state.record
        if number != self.version + 1 or body.number != number:
            raise Damaged(self.id, self.version + 1, "it is missing or out of order")
        try:
            if number == 1:
                self._open(body.events[0])
            if link_of(self._key, record.link, step.written) != step.link:
                raise Damaged(self.id, number, "its link does not follow from the chain")
            record.now = body.at
            for event in observe(body.events) if observe else body.events:
                if event.on_record:
                    event.keep(state)
                else:
                    event.apply(state.position)
        except (LookupError, ValueError, AssertionError, AttributeError, TypeError, StopIteration) as error:
            raise Damaged(self.id, number, "its events do not fit the game") from error
        self._current = self._chance = None
        self._chain(step)

    def execute(self, command: Command | Choosing, stamp: Stamp, past: Past | None = None) -> Step:
        """Decide a command and return its step, which is also pending for the store. A rewind needs `past`."""
        if isinstance(command, Choosing):
            choose, command = command.choose, Answer(command.seat, command.prompt, {})
        else:
            choose, command = None, _with_whole_numbers(command)
        events = self.decide(command, stamp, past, choose)
        number = self.version + 1
        if number == 1:
            self._open(events[0])
        body = Body(FORMAT, number, stamp.at, stamp.by, stamp.rules, command, events, stamp.key)
        written = canonical(body)
        previous = self.state.record.link
        step = Step(self.id, number, link_of(self._key, previous, written), written, body, previous)
        self._chain(step)
        self.pending_steps.append(step)
        return step

    def decide(
        self, command: Command, stamp: Stamp, past: Past | None = None, choose: Chooser | None = None
    ) -> list[Event]:
        """Run the rules. The events are applied as they are emitted; a refusal comes before the first."""
        record = self.state.record
        if record.status == FINISHED:
            raise Refusal("game_over", "TABLE-11", "The game is over.")
        if record.status == CLOSED:
            raise Refusal("table_closed", "TABLE-1", "The table is closed.")
        t = RecordingTable(self.state, self._source_of_chance(), self.version, past)
        before, record.now = record.now, stamp.at
        try:
            if type(command) is Answer:
                self._current = play.answer(t, command, self.asked(), stamp.by, choose)
                return t.events
            _HANDLERS[type(command)](t, command)
        except Refusal as refusal:
            if t.events:
                raise RuntimeError(f"A rule refused after emitting: {refusal}") from refusal
            record.now = before
            raise
        self._current = self._chance = None
        return t.events

    def receipt(self, key: str, command: Command) -> Receipt | None:
        """The first result of a command that was sent before under this key (TABLE-4)."""
        receipt = self.state.record.receipts.get(key)
        if receipt is not None and receipt.command != command:
            raise Refusal("key_reused", "TABLE-4", "That idempotency key was used for a different command.")
        return receipt

    def awaited(self) -> list[OpenPrompt]:
        return play.awaited(self.state)

    def blocking_prompts(self, seat: str) -> list[Asked]:
        return [asked for asked in self.asked() if asked.prompt.seat == seat]

    def standing_prompts(self, seat: str) -> list[Asked]:
        return play.standing_prompts(self.state, seat)

    def standing_prompt(self, seat: str, name: str) -> Asked | None:
        return play.standing_prompt(self.state, seat, name)

    def prompt(self, seat: str, prompt_id: str) -> Prompt:
        """The prompt with this id, for its options or its default; refused as a command naming it would be."""
        return play.find(self.state, self.asked(), seat, prompt_id).prompt

    def asked(self) -> list[Asked]:
        """The blocking prompts of every seat."""
        if self._current is None:
            self._current = play.with_ids(self.state, current_prompts(self.state.position))
        return self._current

    def _source_of_chance(self) -> Chance:
        if self._chance is None:
            self._chance = self._scripted or KeyedChance(self.state.record.secret, self.state.record.entropy)
        return self._chance

    def _open(self, first: Event) -> None:
        if not isinstance(first, GameCreated) or UUID(first.game) != self.id:
            raise Damaged(self.id, 1, "it does not create this game")
        self._key = bytes.fromhex(first.secret)

    def _chain(self, step: Step) -> None:
        record, body = self.state.record, step.body
        self.version = body.number
        record.link = step.link
        # Most steps end with the table waiting for somebody else.
        audience = None if body.events and type(body.events[-1]) is TableWaits else step.audience()
        if audience is None:
            record.public_steps += 1
            record.public_link = step.link
            if record.private_links:
                record.private_links = {}
            record.note_public_step(getattr(body.command, "seat", None) if body.by == PLAYER else None)
        else:
            for seat in audience:
                record.private_steps[seat] = record.private_steps.get(seat, 0) + 1
                record.private_links[seat] = step.link
        if body.key is not None:
            sender, name = getattr(body.command, "seat", None), body.key.partition("/")[0]
            record.commands_sent[name] = record.commands_sent.get(name, 0) + 1
            record.receipts[body.key] = Receipt(
                body.number, record.cursor(sender), record.link_shown_to(sender), body.command
            )


def _with_whole_numbers(command: Command) -> Command:
    """A step holds a dial of 2.0 as 2, because any JSON tool that saves an export again may write it so."""
    if type(command) is not Answer or float not in map(type, command.values.values()):
        return command
    whole = {name: int(value) for name, value in command.values.items() if type(value) is float and value.is_integer()}
    return Answer(command.seat, command.prompt, command.values | whole)
