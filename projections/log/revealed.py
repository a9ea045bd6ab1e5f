"""What was given away in a span of steps. A rewind puts the pieces back, but cannot make anyone forget."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.events import Event, Fact
from kanly.domain.steps import Step
from kanly.projections.declare import TELLINGS
from kanly.projections.narration import sentence
from kanly.projections.replay import timed


class Disclosure(Struct):
    """`to` is None if the whole table saw it."""

    step: int
    turn: int
    phase: str
    type: str
    text: str
    to: list[str] | None


def disclosures(steps: Sequence[Step], after: int) -> list[Disclosure]:
    found = []
    for number, event, now in timed(steps):
        if number > after and isinstance(event, Fact) and _discloses(event):
            public = event.seen.public and not event.seen.hidden
            text, to = sentence(event.in_full()), None if public else _witnesses(event)
            found.append(Disclosure(number, *now, event.type_name(), text, to))
    return found


def _discloses(event: Fact) -> bool:
    declared = TELLINGS[event.type_name()].reveals
    return bool(event.seen.hidden and _witnesses(event)) if declared is None else declared


def _witnesses(event: Event) -> list[str]:
    return sorted(set(event.privy()) & set(FACTIONS))
