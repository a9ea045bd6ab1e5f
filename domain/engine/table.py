"""The table on which one command is decided: rules emit events here, and frames run until they need a decision."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.chance import Chance, LotsDrawn, PileShuffled
from kanly.domain.engine.events import Event, Fact, only
from kanly.domain.engine.fields import Values
from kanly.domain.engine.frames import END, Frame, FrameAdvanced, FrameClosed, FrameNoted, FrameOpened, Go, Next
from kanly.domain.engine.hooks import BETWEEN_STAGES
from kanly.domain.engine.prompts import Chooser, Prompt, S
from kanly.domain.engine.registry import Undeclared
from kanly.domain.engine.unions import STORED
from kanly.domain.position import Position

_CLOSED = FrameClosed()


class StandingOrderFollowed(Fact, frozen=True):
    """The seat's standing order answered a prompt for it; or `by_default`, what stands in place of one."""

    seen = only("faction")
    faction: FactionId
    prompt: str
    by_default: bool = False


class Table:
    __slots__ = ("chance", "events", "outcome", "p", "reacted", "unexamined")

    def __init__(self, p: Position, chance: Chance) -> None:
        self.p = p
        self.chance = chance
        self.events: list[Event] = []
        # What the child that has just closed returned, and where a moment left off. Both last one stage.
        self.outcome: object = None
        self.reacted = ""
        # Events that BETWEEN_STAGES has yet to look at.
        self.unexamined: list[Event] = []

    def emit(self, event: Event) -> None:
        if type(event) not in STORED:
            raise not_stored(event)
        event.apply(self.p)
        self.events.append(event)

    def note(self, frame: Frame, **fields: Any) -> None:
        """Record data on an open frame: an intent, a receipt, or work queued for later."""
        depth = len(self.p.stack) - 1
        while self.p.stack[depth] is not frame:
            depth -= 1
        self.emit(FrameNoted(depth, fields))

    def shuffle(self, rule: str, pile: str, *gathered: str) -> None:
        cards = [card for each in (pile, *gathered) for card in self.p.piles[each]]
        self.emit(PileShuffled(rule, pile, self._order(pile, cards), gathered))

    def draw_lots(self, rule: str, purpose: str, candidates: Iterable[S]) -> tuple[S, ...]:
        order = self._order(purpose, candidates)
        self.emit(LotsDrawn(rule, purpose, order))
        return order

    def _order(self, purpose: str, items: Iterable[S]) -> tuple[S, ...]:
        return tuple(self.chance.shuffled(purpose, self.p.draws.get(purpose, 0), sorted(items)))

    def open(self, frame: Frame) -> None:
        if type(frame) not in STORED:
            raise not_stored(frame)
        frame.stage = frame.stage or frame.first_stage
        self.emit(FrameOpened(frame))

    def close_above(self, frame: Frame) -> None:
        """Abandon the frame's children, which must not have done anything yet."""
        while self.p.stack[-1] is not frame:
            self.emit(FrameClosed())

    def answer(self, prompt: Prompt, values: Values, choose: Chooser | None = None) -> list[Prompt]:
        """Answer one of the top frame's prompts and play on."""
        frame = self.p.stack[-1]
        return self.play_on(self._follow(frame, frame.stage, prompt.answer(self, values, choose)))

    def interrupt(self, prompt: Prompt, values: Values, choose: Chooser | None = None) -> list[Prompt]:
        """Make an any-time play. The frame below works out its options afresh afterwards."""
        child = prompt.answer(self, values, choose)
        if isinstance(child, Frame):
            self.open(child)
        return self.play_on()

    def play_on(self, stage: str | None = None) -> list[Prompt]:
        """Run frames until seats must decide, and return their prompts; none once the game is over.

        A frame's stage is recorded only when it waits or opens a child, so stages with nothing to do cost
        no event. Until then `stage` holds it.
        """
        p = self.p
        while p.stack:
            frame = p.stack[-1]
            if stage is None:
                stage, self.reacted = frame.stage, frame.reacted
            if self.unexamined and self.outcome is None and (interruptions := self._between_stages()):
                self._rest(frame, stage, self.reacted)
                for interruption in reversed(interruptions):
                    self.open(interruption)
                stage = None
                continue
            if stage == END:
                self.emit(_CLOSED)
                stage, self.outcome, self.reacted = None, None, ""
                continue
            current = frame.stages[stage]
            run = current.run
            then = run(frame, p if current.decides else self)
            if then is None and p.stack:  # The commonest case by far.
                stage, self.outcome, self.reacted = current.then, None, ""
                continue
            if current.decides and then is not None and type(then) is not Go:
                prompts = then if type(then) is list else [then]
                self.outcome = None
                if not prompts:
                    then = None
                elif automatic := self._automatic(prompts):
                    then = automatic[0].answer(self, automatic[1])
                elif self.unexamined:
                    continue
                else:
                    self._rest(frame, stage, "")
                    return prompts
            stage = self._follow(frame, stage, then)
        return []

    def _between_stages(self) -> list[Frame]:
        frames = [call(self) for call in BETWEEN_STAGES.in_play(self.p)]
        self.unexamined = []
        return [frame for frame in frames if frame is not None]

    def _automatic(self, prompts: list[Prompt]) -> tuple[Prompt, Values] | None:
        for prompt in prompts:
            if prompt.order is not None:
                self.emit(StandingOrderFollowed("TABLE-5", prompt.seat, prompt.name, prompt.by_default))
                return prompt, prompt.order
            if prompt.obvious and (options := prompt.options({}, for_a_reader=False)).next is None:
                return prompt, options.answer
        return None

    def _follow(self, frame: Frame, stage: str, then: Next) -> str | None:
        """Do what a stage returned. Gives the frame's next stage, or None if the top frame changed."""
        self.outcome, self.reacted = None, ""
        if not self.p.stack:
            return None
        if then is None:
            return frame.stages[stage].then
        if type(then) is not Go:
            then = Go(frame.stages[stage].then, then)
        stage = then.stage or stage
        if then.child is not None:
            self._rest(frame, stage, then.reacted)
            self.open(then.child)
        elif stage == END:
            self.emit(_CLOSED)
            self.outcome = then.outcome
        else:
            return stage
        return None

    def _rest(self, frame: Frame, stage: str, reacted: str) -> None:
        if frame.stage != stage or frame.reacted != reacted:
            self.emit(FrameAdvanced(stage, reacted))


def not_stored(thing: Event | Frame) -> Undeclared:
    """Once saved it could not be read back, and the game would be damaged."""
    return Undeclared(f"{type(thing).__name__} does not say who sees it, or is in no listed module.")


def current_prompts(p: Position) -> list[Prompt]:
    """The blocking prompts of a game at rest. They are worked out when read, and never stored."""
    return prompts_of(p, p.stack[-1]) if p.stack else []


def prompts_of(p: Position, frame: Frame) -> list[Prompt]:
    """What a frame that rests at a decision asks."""
    waiting: Prompt | list[Prompt] = frame.stages[frame.stage].run(frame, p)
    return waiting if isinstance(waiting, list) else [waiting]
