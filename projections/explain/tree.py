"""The tree of frames: each event under the interruptions that it happened in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from msgspec import Struct

from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.frames import Frame, FrameClosed, FrameEvent, FrameOpened
from kanly.domain.position import Position
from kanly.domain.steps import Step
from kanly.domain.table.events import GameFinished, GameRewound, PositionSet
from kanly.projections.log.entries import OPEN, Eyes, through, with_words
from kanly.projections.narration import narrated
from kanly.projections.seat.views import frame_view

FRAME, EVENT = "frame", "event"


class Line(Struct):
    """A node of the tree, which is listed depth first. A frame that was open beforehand is not `opened`."""

    depth: int
    kind: str
    type: str
    text: str
    step: int
    rule: str | None = None
    opened: bool = False
    # If not everyone saw all of an event: the seats that did.
    privy: tuple[str, ...] | None = None


def frame_tree(
    stack: Sequence[Frame], steps: Iterable[Step], eyes: Eyes = OPEN, talk: Mapping[str, str] | None = None
) -> list[Line]:
    """What these steps did, from the `stack` before them. A frame that came and went with nothing in it is left out."""
    tree = _Tree(eyes, talk or {})
    for index, step in enumerate(steps):
        if index == 0:
            tree.restart(stack, step.body.number)
        tree.add(step)
    return tree.lines


class _Tree:
    def __init__(self, eyes: Eyes, talk: Mapping[str, str]) -> None:
        self.lines: list[Line] = []
        self._eyes, self._talk = eyes, talk
        self._stack = Position()  # only its stack is folded
        self._open: list[Line | None] = []  # each open frame's line; None if these eyes do not see the frame

    def restart(self, stack: Sequence[Frame], step: int) -> None:
        self._stack.stack, self._open = [copy(frame) for frame in stack], []
        for frame in stack:
            self._enter(frame, step, opened=False)

    def add(self, step: Step) -> None:
        number = step.body.number
        for event in step.body.events:
            if isinstance(event, FrameEvent):
                event.apply(self._stack)
                if isinstance(event, FrameOpened):
                    self._enter(event.frame, number, opened=True)
                elif isinstance(event, FrameClosed):
                    self._leave()
                continue
            if isinstance(event, GameFinished):
                self.restart([], number)
            if shown := through(self._eyes, event):
                privy = None if event.seen.public and not event.seen.hidden else _seats(event.privy())
                text = with_words(narrated(shown), self._talk)["text"]
                self.lines.append(Line(self._depth(), EVENT, shown["type"], text, number, shown["rule"], privy=privy))
            if isinstance(event, GameRewound | PositionSet):
                self.restart(event.position.stack, number)

    def _depth(self) -> int:
        return sum(line is not None for line in self._open)

    def _enter(self, frame: Frame, step: int, opened: bool) -> None:
        line = None
        if self._eyes == OPEN or not frame.witnesses() or self._eyes in frame.witnesses():
            line = Line(self._depth(), FRAME, frame.kind_name(), frame_view(frame).text, step, opened=opened)
            self.lines.append(line)
        self._open.append(line)

    def _leave(self) -> None:
        line = self._open.pop()
        if line is not None and line.opened and self.lines[-1] is line:
            self.lines.pop()


def _seats(privy: Iterable[str | None]) -> tuple[str, ...]:
    """An event's privy fields can hold piles as well."""
    return tuple(sorted({each for each in privy if each in FACTIONS and each}))
