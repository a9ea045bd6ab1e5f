"""One command being decided against a game's whole state."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct

from kanly.domain.engine.chance import Chance
from kanly.domain.engine.events import Event
from kanly.domain.engine.fields import PromptView
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.prompts import Prompt
from kanly.domain.engine.table import Table, not_stored, prompts_of
from kanly.domain.engine.unions import STORED
from kanly.domain.position import Position
from kanly.domain.record import OpenPrompt, State
from kanly.domain.table.events import GameFinished, PromptClosed, PromptOpened, TableWaits

# The position as it was after a given step.
Past = Callable[[int], Position]


class Asked(Struct, frozen=True, gc=False):
    """A prompt with its id. `open` is None for a standing prompt."""

    id: str
    prompt: Prompt
    open: OpenPrompt | None

    def view(self) -> PromptView:
        prompt = self.prompt
        return PromptView(self.id, prompt.name, prompt.text, prompt.rule, self.open is not None, prompt.window)


class RecordingTable(Table):
    """A table that can also write the record."""

    __slots__ = ("past", "state", "steps")

    def __init__(self, state: State, chance: Chance, steps: int = 0, past: Past | None = None) -> None:
        Table.__init__(self, state.position, chance)
        self.state, self.steps, self.past = state, steps, past

    def record(self, event: Event) -> None:
        if type(event) not in STORED:
            raise not_stored(event)
        event.keep(self.state)
        self.events.append(event)
        self.p = self.state.position

    def ask(self, prompts: list[Prompt], answered: OpenPrompt | None = None) -> list[Asked]:
        """Bring the record's open prompts in line with what the top frame now waits for, and give those."""
        record, stack = self.state.record, self.p.stack
        wanted: dict[tuple[str, str, str], Prompt] = {}
        for prompt in prompts:
            wanted[prompt.seat, prompt.name, prompt.about] = prompt
        top, kept = stack[-1].serial if stack else None, []
        for old in record.prompts[:]:
            if old is not answered:
                if old.frame == top:
                    if still := wanted.pop((old.faction, old.name, old.about), None):
                        kept.append(still)
                        continue
                elif old.frame in [frame.serial for frame in stack]:
                    continue
            self.record(PromptClosed(old.faction, old.id))
        for prompt in wanted.values():
            self.record(PromptOpened(prompt.seat, prompt.name, prompt.window, prompt.about))
            kept.append(prompt)
        if not stack:
            self.record(GameFinished("TABLE-11", record.secret))
        elif stack[-1].witnesses():
            self._announce(self.p.public_frame, prompts_of(self.p, self.p.public_frame))
        else:
            self._announce(stack[-1], prompts)
        asked: list[Asked] = []
        for open_prompt in record.prompts:
            if open_prompt.frame == top:
                asked.append(Asked(open_prompt.id, kept[len(asked)], open_prompt))
        return asked

    def _announce(self, frame: Frame, prompts: list[Prompt]) -> None:
        was = self.state.record.waiting
        factions: tuple[str, ...] = ()
        for prompt in prompts:
            if not (prompt.private or prompt.window):
                factions += (prompt.seat,)
        if factions != was.factions or frame.serial != was.frame or frame.stage != was.stage:
            self.record(TableWaits(factions, prompts[0].window))
