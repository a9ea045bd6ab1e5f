"""The actions of one recorded phase, given to the engine as it asks for them."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.engine.events import Event
from kanly.domain.engine.refusal import Refusal
from kanly.domain.record import OpenPrompt
from scripts.lib.recorded.driver import Driver
from scripts.lib.recorded.moves import Action, Json, Move, actions_of, is_fact, moves_for

# Prompts that the recording must answer. Any other is declined when nothing is listed for it.
NEVER_DECLINED = {"bid", "silent_bid", "battle_plan", "pick_battle", "dial_storm", "nexus"}
# Declining one of these ends a faction's turn, so it waits while anything is listed for that turn.
LAST_WORDS = {"shipment", "move", "revive"}
# Phases in which the recording's order of play is not that of the rules.
IN_ANY_ORDER = {"storm", "battle", "mentat_pause"}


class Differs(Exception):
    """The engine and the recording have parted, so the phase cannot go on."""


class Script:
    def __init__(self, phase: Json, driver: Driver) -> None:
        self.driver, self.in_any_order = driver, phase["phase"] in IN_ANY_ORDER
        self.action_of: dict[Move, Action] = {
            move: action
            for action in actions_of(phase.get("actions", []), phase["phase"])
            for move in moves_for(action)
        }
        self.pending = sorted(self.action_of, key=self._place)
        self.begun: set[int] = set()
        self.refusals: dict[Move, str] = {}
        # How many of the phase's events have been searched for decisions that the engine made by itself.
        self.searched = 0

    def _place(self, move: Move) -> int:
        return self.action_of[move].index if move.follows is None else move.follows

    def owed(self, before: int | None = None) -> list[Move]:
        """The moves that must still be made: all, or those of the first so many actions."""
        moves = (move for move in self.pending if _required(move))
        return [move for move in moves if before is None or self.action_of[move].index < before]

    def left_over(self, move: Move) -> str:
        refusal = f" ({self.refusals[move]})" if move in self.refusals else ""
        return f"{self.action_of[move]} could not be played: no fitting {move.prompt} prompt{refusal}"

    def notice(self, events: list[Event]) -> None:
        """Strike off the decisions in turn that the engine made by itself."""
        for event in events[self.searched :]:
            turn = next((move for move in self.pending if move.in_turn and _required(move)), None)
            if turn and turn.fact and is_fact(event, turn.fact):
                self._strike(turn)
        self.searched = len(events)

    def advance(self) -> None:
        """Make the next move that can be made, or else decline something."""
        awaited = self.driver.awaited()
        names = {prompt.name for prompt in awaited}
        waiting: list[Move] = []
        for move in self._within_reach():
            for way in (move, move.otherwise) if move.otherwise else (move,):
                if way.during:
                    if not names.isdisjoint(way.during) and self._make(move, way, None):
                        return
                elif way.prompt in names and (prompt := self.driver.asked(way)) and self._is_due(move, waiting):
                    # What was played at any time before this may be needed for it.
                    early = (each for each in waiting if each.during)
                    if any(self._make(each, each, None, patient=True) for each in early) or self._make(
                        move, way, prompt
                    ):
                        return
            waiting.append(move)
        self._decline(awaited)

    def _within_reach(self) -> Iterator[Move]:
        for move in self.pending:
            yield move
            if move.in_turn and _required(move):
                return

    def _is_due(self, move: Move, earlier: list[Move]) -> bool:
        if move.in_turn:
            return not any(_required(each) and not each.during for each in earlier)
        if move.at_once:
            return self.action_of[move].index - 1 in self.begun or not any(map(_required, earlier))
        if move.reaction and not self.in_any_order:
            return all(each.optional or self.action_of[each].index in self.begun for each in earlier)
        return True

    def _make(self, move: Move, way: Move, prompt: OpenPrompt | None, patient: bool = False) -> bool:
        action = self.action_of[move]
        if move.in_turn and (missed := self._missed_before(move)):
            raise Differs(self.left_over(missed))
        try:
            if prompt:
                self.driver.answer(way, prompt)
            else:
                self.driver.interrupt(way)
        except Refusal as refusal:
            self.refusals[move] = f"{refusal.rule}: {refusal.message}"
            if patient or move.patient or (move.optional and move.during):
                return False
            raise Differs(f"{action} was refused: {self.refusals[move]}") from refusal
        self.begun.add(action.index)
        # `notice` strikes off a move that has a fact, so that the fact is not taken for the next such move's.
        if not (move.repeats or (move.in_turn and move.fact)):
            self._strike(move)
        return True

    def _missed_before(self, move: Move) -> Move | None:
        return next((each for each in self.pending[: self.pending.index(move)] if _required(each)), None)

    def _strike(self, move: Move) -> None:
        if not move.in_turn:
            self.pending.remove(move)
        elif missed := self._missed_before(move):
            raise Differs(self.left_over(missed))
        else:
            del self.pending[: self.pending.index(move) + 1]

    def _decline(self, awaited: list[OpenPrompt]) -> None:
        for prompt in awaited:
            if prompt.name not in NEVER_DECLINED and not (prompt.name in LAST_WORDS and self._has_more(prompt)):
                self.driver.decline(prompt)
                return
        asked = ", ".join(f"{prompt.faction} {prompt.name}" for prompt in awaited)
        owed = self.owed()
        raise Differs(
            f"the engine asks {asked}, and " + (self.left_over(owed[0]) if owed else "nothing more is listed")
        )

    def _has_more(self, prompt: OpenPrompt) -> bool:
        anyone = prompt.name == "revive"
        return any(move.prompt == prompt.name and (anyone or move.seat == prompt.faction) for move in self.owed())


def _required(move: Move) -> bool:
    """A decision in turn that the engine may make by itself must still be seen to have been made."""
    return not move.optional or (move.in_turn and move.fact is not None)
