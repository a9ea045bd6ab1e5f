"""Finding the prompt that a command names, and answering it (TABLE-2)."""

from __future__ import annotations

from kanly.domain.commands import CLOCK, Answer, Say
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.hooks import STANDING, StandingPrompt, any_time_plays
from kanly.domain.engine.prompts import Chooser, Prompt
from kanly.domain.engine.refusal import Refusal
from kanly.domain.record import PAUSED, RUNNING, OpenPrompt, State
from kanly.domain.table.events import ClockRanOut, ClockRanOutUnseen, Said, StandingPromptUsed, Whispered
from kanly.domain.table.recording import Asked, RecordingTable

RULE = "TABLE-2"


def awaited(state: State) -> list[OpenPrompt]:
    """The blocking prompts that can be answered now, from the record alone."""
    if state.record.status != RUNNING:
        return []
    top = state.position.stack[-1].serial
    return [prompt for prompt in state.record.prompts if prompt.frame == top]


def with_ids(state: State, prompts: list[Prompt]) -> list[Asked]:
    """The top frame's prompts, each under the id that the record gave it."""
    return [
        Asked(open_prompt.id, prompt, open_prompt)
        for open_prompt in awaited(state)
        for prompt in prompts
        if prompt.seat == open_prompt.faction and prompt.name == open_prompt.name
    ]


def standing_prompts(state: State, seat: str) -> list[Asked]:
    p = state.position
    plays = _open_plays(state, seat)
    return [
        _standing(state, seat, name, prompt) for name, play in plays.items() if (prompt := play(p, FactionId(seat)))
    ]


def standing_prompt(state: State, seat: str, name: str) -> Asked | None:
    play = _open_plays(state, seat).get(name)
    prompt = play(state.position, FactionId(seat)) if play else None
    return _standing(state, seat, name, prompt) if prompt else None


def _open_plays(state: State, seat: str) -> dict[str, StandingPrompt]:
    p = state.position
    if state.record.status != RUNNING or seat not in p.factions:
        return {}
    plays = any_time_plays(p.rules, p.seats, seat)
    # No card is played and no deal made during setup; only standing orders can be given.
    return plays if p.turn else {"set_order": plays["set_order"]}


def _standing(state: State, seat: str, name: str, prompt: Prompt) -> Asked:
    id = f"{name}.{state.record.standing_uses.get(f'{seat}/{name}', 0) + 1}"
    return Asked(f"{id}.{prompt.about}" if prompt.about else id, prompt, None)


def find(state: State, blocking: list[Asked], seat: str, prompt_id: str) -> Asked:
    for asked in blocking:
        if asked.id == prompt_id and asked.prompt.seat == seat:
            return asked
    if state.record.status == PAUSED:
        who = "table" if state.record.paused_by_consent else "judge"
        raise Refusal("paused", "TABLE-7", f"The {who} has paused the game.")
    if state.record.status != RUNNING:
        raise Refusal("not_running", RULE, "The game is not being played.")
    name = prompt_id.partition(".")[0]
    if name in STANDING and (play := standing_prompt(state, seat, name)) and play.id == prompt_id:
        return play
    if any(prompt.faction == seat and prompt.id == prompt_id for prompt in state.record.prompts):
        raise Refusal("interrupted", RULE, "Play has been interrupted; this prompt comes back afterwards.")
    if prompt_id in STANDING or any(each.prompt.seat == seat and each.prompt.name == prompt_id for each in blocking):
        raise Refusal("stale_prompt", RULE, "That is a prompt's name. Send its id.")
    raise Refusal("stale_prompt", RULE, "That prompt is not open for this seat.")


def answer(t: RecordingTable, command: Answer, blocking: list[Asked], by: str, choose: Chooser | None) -> list[Asked]:
    """Gives the blocking prompts that follow."""
    asked = find(t.state, blocking, command.seat, command.prompt)
    prompt = asked.prompt
    if asked.open is None:
        prompts = t.interrupt(prompt, command.values, choose)
        t.record(StandingPromptUsed(command.seat, prompt.name))
    else:
        unseen = by == CLOCK and (prompt.private or prompt.window or t.p.stack[-1].witnesses())
        prompts = t.answer(prompt, command.values, choose)
        if by == CLOCK:
            # No other event depends on it, so it can head the step once the answer has been accepted.
            t.record((ClockRanOutUnseen if unseen else ClockRanOut)("TABLE-6", prompt.seat, prompt.name))
            t.events.insert(0, t.events.pop())
    return t.ask(prompts, asked.open)


def say(t: RecordingTable, command: Say) -> None:
    seats = t.p.factions
    if command.seat not in seats or (
        command.to is not None and (command.to not in seats or command.to == command.seat)
    ):
        raise Refusal("unknown_seat", "TABLE-8", "Talk goes from one faction in play to the table or to another.")
    if command.to is None:
        t.record(Said("TABLE-8", command.seat, command.digest))
    else:
        t.record(Whispered("TABLE-8", command.seat, command.to, command.digest))
