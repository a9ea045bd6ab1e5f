"""The judge's rulings. Each is a step that the whole table sees, with its reason (TABLE-7)."""

from __future__ import annotations

from kanly.domain.commands import EndGame, Pause, Reseat, Resume, Rewind
from kanly.domain.engine.prompts import TEXT_LIMIT
from kanly.domain.engine.refusal import Refusal
from kanly.domain.record import PAUSED, RUNNING
from kanly.domain.table.events import GameEndedByJudge, GamePaused, GameResumed, GameRewound, PromptClosed, Reseated
from kanly.domain.table.recording import RecordingTable

RULE = "TABLE-7"


def pause(t: RecordingTable, command: Pause) -> None:
    _check(t, command.reason, RUNNING)
    t.record(GamePaused(RULE, command.reason))


def resume(t: RecordingTable, command: Resume) -> None:
    _check(t, command.reason, PAUSED)
    t.record(GameResumed(RULE, command.reason))


def rewind(t: RecordingTable, command: Rewind) -> None:
    _check(t, command.reason, RUNNING, PAUSED)
    go_back(t, command.step, RULE, command.reason)


def go_back(t: RecordingTable, step: int, rule: str, reason: str, *, agreed: bool = False) -> None:
    assert t.past is not None, "a rewind needs the game's past"
    if not 1 <= step < t.steps or not (position := t.past(step)).stack:
        raise Refusal("bad_step", rule, f"Name a step after the start of the game and before step {t.steps}.")
    for prompt in t.state.record.prompts[:]:
        t.record(PromptClosed(prompt.faction, prompt.id))
    t.record(GameRewound(rule, step, position.turn, position.phase, reason, position, agreed))
    t.ask(t.play_on())


def reseat(t: RecordingTable, command: Reseat) -> None:
    _check(t, command.reason, RUNNING, PAUSED)
    chairs = {chair.faction: number for number, chair in t.state.record.chairs.items()}
    if command.faction not in chairs:
        raise Refusal("unknown_faction", RULE, f"The seat must be one of {', '.join(t.p.seats)}.")
    t.record(Reseated(RULE, command.faction, chairs[command.faction], command.reason))


def end_game(t: RecordingTable, command: EndGame) -> None:
    _check(t, command.reason, RUNNING, PAUSED)
    if not set(command.winners) <= set(t.p.seats):
        raise Refusal("unknown_faction", RULE, f"Winners must be among {', '.join(t.p.seats)}.")
    t.emit(GameEndedByJudge(RULE, command.reason, tuple(sorted(set(command.winners)))))
    t.ask([])


def _check(t: RecordingTable, reason: str, *statuses: str) -> None:
    if t.state.record.status not in statuses:
        raise Refusal("wrong_status", RULE, f"The game is not {' or '.join(statuses)}.")
    if not reason.strip() or len(reason) > TEXT_LIMIT or not reason.isprintable():
        raise Refusal("reason_needed", RULE, f"Give a reason: one line of at most {TEXT_LIMIT} characters.")
