"""Sending moves to a game, and following what they cause."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kanly.domain.commands import PLAYER, Answer
from kanly.domain.engine.events import Event
from kanly.domain.engine.fields import Field, OneOf, Values
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.position import Position
from kanly.domain.record import OpenPrompt
from kanly.domain.rules.pieces.spice import free_spice, pledged_to
from kanly.domain.rules.windows import Window
from kanly.infra.stamps import stamp
from scripts.lib.recorded.moves import Move

Trace = Callable[[str], None]

# How to do nothing, where that is not the prompt's safe default.
DECLINING: dict[str, Callable[[Position, str], Values]] = {
    "turn_order": lambda p, seat: {"action": "wait"},
    "revive": lambda p, seat: {"action": "done"},
}


def _any_use(field: Field) -> Any:
    return field.options[-1] if isinstance(field, OneOf) and field.name == "action" else field.default()


class Driver:
    def __init__(self, game: Game, follow: Callable[[list[Event]], None], trace: Trace | None = None) -> None:
        self.game, self.follow, self.trace = game, follow, trace

    def send(self, seat: str, prompt: str, values: Values, name: str) -> None:
        self.game.execute(Answer(seat, prompt, values), stamp(PLAYER))
        if self.trace:
            self.trace(f"  > {seat} {name} {values}")
        self.follow(self.game.pending_steps.pop().body.events)

    def awaited(self) -> list[OpenPrompt]:
        """A window is answered in storm order, since a later seat's sealed play can lapse."""
        prompts, top = self.game.awaited(), self.game.position.stack[-1:]
        if len(prompts) > 1 and isinstance(top[0], Window):
            first = top[0].next_to_answer()
            return [each for each in prompts if each.faction == first]
        return prompts

    def asked(self, move: Move) -> OpenPrompt | None:
        """The blocking prompt that the move answers, if it is open."""
        for prompt in self.awaited():
            if (
                move.prompt == prompt.name
                and move.seat in ("", prompt.faction)
                and move.fits(self.game.position)
                and (not move.about or move.about == self.game.prompt(prompt.faction, prompt.id).about)
            ):
                return prompt
        return None

    def answer(self, move: Move, prompt: OpenPrompt) -> None:
        seat, p = move.seat or prompt.faction, self.game.position
        others = [each for each in self.game.awaited() if move.alone and each is not prompt]
        if move.pledge > pledged_to(p, seat) and (ally := p.factions[seat].ally):
            self.interrupt(Move(ally, "pledge", {"amount": min(move.pledge, free_spice(p, ally, shared=True))}))
        for earlier in move.first:
            self.interrupt(earlier)
        self.send(seat, prompt.id, self._values(move, seat, prompt.id), move.prompt)
        for other in others:
            if other in self.game.awaited():
                self.decline(other)

    def interrupt(self, move: Move) -> None:
        """Make an any-time play."""
        seat = (self.game.position.factions[move.seat].ally or "") if move.by_ally else move.seat
        found = self.game.standing_prompt(seat, move.prompt)
        if found is None:
            raise Refusal("not_open", "TABLE-2", f"{move.prompt} is not open to {seat}.")
        self.send(seat, found.id, self._values(move, seat, found.id), move.prompt)

    def decline(self, prompt: OpenPrompt) -> None:
        if prompt.window:
            values = {"action": "pass"}
        elif prompt.name in DECLINING:
            values = DECLINING[prompt.name](self.game.position, prompt.faction)
        else:
            values = self.game.prompt(prompt.faction, prompt.id).default()
        self.send(prompt.faction, prompt.id, values, prompt.name)

    def _values(self, move: Move, seat: str, prompt: str) -> Values:
        if move.values is None:
            return self.game.prompt(seat, prompt).fill(_any_use)
        values = move.values(self.game.position) if callable(move.values) else move.values
        return move.completed(self.game.prompt(seat, prompt), values) if move.if_asked else values
