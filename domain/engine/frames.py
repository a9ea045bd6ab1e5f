"""Frames: the one way to interrupt.

A frame is plain data on the position's stack. Its `@stage` and `@decision` methods run in the order they
are written, and what a method returns says where play goes next:

    None                    on to the next stage; after the last, the frame closes
    a Frame                 open it as a child, and go on to the next stage when it closes
    go("name", child)       on to that stage instead
    again(child)            this stage again
    done(outcome)           close; the parent's next stage reads `t.outcome`

Kinds, stages and fields are stored format. Fields hold immutable values and change only by events.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from string import Formatter
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar, final

import msgspec
from msgspec import Struct, convert
from msgspec.structs import replace

from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine import unions
from kanly.domain.engine.events import NOBODY, Event, snake_case

if TYPE_CHECKING:
    from kanly.domain.position import Position

END = "end"
_SCALARS = frozenset([str, int, bool, type(None)])
F = TypeVar("F", bound=Callable[..., object])


def stage(method: F) -> F:
    """A stage that runs by itself: `(self, t: Table) -> Next`."""
    method.__dict__["decides"] = False
    return method


def decision(method: F) -> F:
    """A stage that waits for prompts, and is over when it has none: `(self, p: Position) -> Waiting`."""
    method.__dict__["decides"] = True
    return method


class Stage(Struct, frozen=True):
    run: Callable[..., Any]
    decides: bool
    then: str


class Reserved(Struct, frozen=True, gc=False):
    """What a sealed answer or a standing bid has set aside."""

    spice: int = 0
    cards: tuple[CardId, ...] = ()
    # The spice may stay pledged, because the ally cannot spend it as well: it is the ally's own share, or behind
    # a bid, of which only one is paid, or behind a plan, which a smaller pledge would give away.
    for_ally: bool = False
    # Places in the hand, for cards that are due to come back.
    room: int = 0


class Frame(Struct, kw_only=True, tag_field="kind", tag=snake_case, omit_defaults=True, forbid_unknown_fields=True):
    stage: str = ""
    serial: int = 0
    reacted: str = ""
    # Advantages that were cancelled on this occasion, and may not be tried again (KAR-4).
    without: tuple[str, ...] = ()

    # The frame's line in the trail. The fields it names are public; all others are hidden from every seat.
    shown: ClassVar[str]
    also_shown: ClassVar[tuple[str, ...]] = ()
    stages: ClassVar[dict[str, Stage]] = {}
    first_stage: ClassVar[str]

    def __init_subclass__(cls) -> None:
        own = [name for name, method in vars(cls).items() if "decides" in getattr(method, "__dict__", ())]
        names = list(dict.fromkeys([*cls.stages, *own]))
        cls.first_stage = names[0] if names else END
        cls.stages = {
            name: Stage(getattr(cls, name), getattr(cls, name).decides, then)
            for name, then in zip(names, [*names[1:], END], strict=False)
        }

    @classmethod
    def kind_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    def caption(self) -> str:
        """`shown`, unless more has become public since the frame opened."""
        return self.shown

    def public_fields(self) -> dict[str, Any]:
        named = [field for _, field, _, _ in Formatter().parse(self.caption()) if field]
        return {field: getattr(self, field) for field in (*named, *self.also_shown)}

    def witnesses(self) -> tuple[str, ...]:
        """The only seats that know this frame is open; empty if everyone does."""
        return ()

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return None


@final
class Go(Struct, frozen=True, gc=False):
    stage: str | None
    child: Frame | None = None
    outcome: object = None
    reacted: str = ""


Next: TypeAlias = Frame | Go | None


def go(stage: str, child: Frame | None = None) -> Go:
    return Go(stage, child)


def again(child: Frame | None = None) -> Go:
    return Go(None, child)


def done(outcome: object = None) -> Go:
    return Go(END, None, outcome)


def finally_(child: Frame | None) -> Go:
    """Open a last child, and close after it."""
    return Go(END, child)


class FrameEvent(Event, frozen=True):
    """Bookkeeping of the stack. Seats see the stack through their view, never through these."""


class FrameOpened(FrameEvent, frozen=True):
    """A frame was pushed on the stack."""

    seen = NOBODY
    frame: unions.AnyFrame

    def apply(self, p: Position) -> None:
        p.frames_opened = serial = p.frames_opened + 1
        p.stack.append(replace(self.frame, serial=serial))


class FrameAdvanced(FrameEvent, frozen=True):
    """The top frame waits at this stage, or will resume there after its child."""

    seen = NOBODY
    stage: str
    reacted: str = ""

    def apply(self, p: Position) -> None:
        frame = p.stack[-1]
        frame.stage = self.stage
        frame.reacted = self.reacted


class FrameNoted(FrameEvent, frozen=True):
    """Fields of the frame at this depth were set."""

    seen = NOBODY
    depth: int
    fields: dict[str, Any]

    def apply(self, p: Position) -> None:
        frame = p.stack[self.depth]
        for field, value in self.fields.items():
            # Read back from JSON, anything but a scalar has lost its type.
            if type(value) not in _SCALARS:
                value = convert((value,), _holder(type(frame), field)).value
            setattr(frame, field, value)


class FrameClosed(FrameEvent, frozen=True):
    """The top frame was finished."""

    seen = NOBODY

    def apply(self, p: Position) -> None:
        p.stack.pop()


@cache
def _holder(kind: type[Frame], field: str) -> Any:
    """A struct of that one field. msgspec keeps what it works out about a struct, but not about a bare type."""
    types = {each.name: each.type for each in msgspec.structs.fields(kind)}
    return msgspec.defstruct("Holder", [("value", types[field])], array_like=True)
