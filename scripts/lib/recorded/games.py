"""Playing a whole recorded game, phase by phase."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from traceback import format_exc
from uuid import uuid4

from kanly.domain.commands import HOST, CreateGame, SetPosition, StartGame, TakeChair
from kanly.domain.engine.events import Event, Fact
from kanly.domain.game import Game
from kanly.domain.position import Position
from kanly.domain.record import TableOptions
from kanly.domain.rules.phases.turn import PhaseBegan, TurnBegan
from kanly.infra.stamps import stamp
from scripts.lib.recorded.chance import RecordedChance
from scripts.lib.recorded.driver import Driver, Trace
from scripts.lib.recorded.game_positions import INPUTS, NOT_AT_THE_END, as_phase_opens, described_in_full
from scripts.lib.recorded.moves import Json, actions_of
from scripts.lib.recorded.positions import compared, patched, rules_of
from scripts.lib.recorded.script import Differs, Script


@dataclass
class PhasePlayed:
    """What the engine did in one phase, and once that is over the position that it left."""

    events: list[Event] = field(default_factory=list)
    end: Json | None = None


class Replay:
    """A game from setup, or from the start of any later phase, for as long as it agrees with the recording."""

    def __init__(self, recorded: Json, phase: Json, before: Json, trace: Trace | None) -> None:
        self.trace = trace
        # One command can run on through several phases, so its events are folded again to see where each one ended.
        self.position = Position(rules_of(recorded["rules"], strict_windows=True))
        self.phases = deque([PhasePlayed()])
        start: StartGame | SetPosition = StartGame()
        chance = RecordedChance(recorded, lambda: game.position)
        if phase["phase"] != "setup":
            self.position = as_phase_opens(recorded, before, phase["turn"], phase["phase"]).p
            chance.arrange(self.position)
            start = SetPosition(self.position)
        game: Game = Game.blank(uuid4(), chance)
        create = CreateGame(str(game.id), "5e" * 32, TableOptions(self.position.rules), seeded=True)
        for command in (create, *(TakeChair(faction=faction) for faction in recorded["seats"]), start):
            game.execute(command, stamp(HOST))
        self.driver = Driver(game, self.follow, trace)
        self.follow(game.pending_steps[-1].body.events)

    def follow(self, events: list[Event]) -> None:
        for event in events:
            if event.on_record:
                continue
            if isinstance(event, TurnBegan | PhaseBegan):
                self.phases[-1].end = self.phases[-1].end or described_in_full(self.position)
            if isinstance(event, PhaseBegan):
                self.phases.append(PhasePlayed())
            event.apply(self.position)
            if isinstance(event, Fact):
                self.phases[-1].events.append(event)
                if self.trace:
                    fields = {name: value for name, value in event.in_full().items() if value not in (None, "", [], {})}
                    self.trace(f"      {fields.pop('rule')} {fields.pop('type')} {fields}")
        if self.position.victory:
            self.phases[-1].end = described_in_full(self.position)

    def differences(self, phase: Json, wanted: Json) -> list[str]:
        played, script, known = self.phases[0], Script(phase, self.driver), phase.get("known") or {}
        stop = known.get("stops_at")
        try:
            script.notice(played.events)
            while played.end is None and (stop is None or script.owed(stop)):
                script.advance()
                script.notice(played.events)
        except Differs as difference:
            return [str(difference)] if stop is None or script.owed(stop) else []
        self.phases.popleft()
        left_over = [script.left_over(move) for move in script.owed(stop)[:1]]
        if stop is not None or played.end is None:
            return left_over
        excused = [*known.get("fields", ()), *(NOT_AT_THE_END if "result" in wanted else ())]
        return left_over + compared(played.end, wanted, INPUTS, excused)


def play(
    recorded: Json, chosen: Callable[[Json], bool] = lambda phase: True, alone: bool = False, trace: Trace | None = None
) -> Iterator[tuple[Json, list[str]]]:
    """Each chosen phase with its differences. One that is played `alone` starts from the recorded position."""
    replay: Replay | None = None
    before: Json = {}
    for phase in recorded["phases"]:
        after = patched(before, phase.get("after") or {})
        problems = None
        if chosen(phase):
            if trace:
                trace(f"{recorded['id']}, turn {phase['turn']}, {phase['phase']} {phase.get('known', '')}")
                for action in actions_of(phase.get("actions", []), phase["phase"]):
                    trace(f"  {action}")
            result = {"result": recorded["result"]} if phase is recorded["phases"][-1] else {}
            try:
                replay = replay or Replay(recorded, phase, before, trace)
                problems = replay.differences(phase, after | result)
            except Exception as error:  # One broken phase must not hide the others.
                problems = [f"{type(error).__name__}: {error}"]
                if trace:
                    trace(format_exc())
            yield phase, problems
        if alone or problems != [] or phase.get("known"):
            replay = None
        before = after
