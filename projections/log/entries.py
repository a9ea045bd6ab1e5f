"""A game's log through anyone's eyes, and filters that find a moment in it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from kanly.domain.engine.events import Event, Fact
from kanly.domain.rules.phases.turn import PhaseBegan, TurnBegan
from kanly.domain.steps import Step
from kanly.domain.table.events import GameRewound, PositionSet
from kanly.projections.seat.feed import narrated

# Eyes are a faction, None for a spectator, or OPEN: everything face up.
OPEN = "open"
Eyes = str | None
Shown = dict[str, Any]

_PROSE = frozenset({"type", "rule", "text", "terms"})
# An Ambassador bears a faction's id, and is not that faction.
_AMBASSADOR_FIELDS = frozenset({"token", "effect", "supply", "pool"})


class Clock(NamedTuple):
    turn: int = 0
    phase: str = "setup"

    def after(self, event: Event) -> Clock:
        if isinstance(event, GameRewound | PositionSet):
            return Clock(event.turn, event.phase)
        if isinstance(event, TurnBegan):
            return Clock(event.turn, "storm")
        return Clock(self.turn, event.phase) if isinstance(event, PhaseBegan) else self


class LogEntry(Struct, omit_defaults=True):
    """A feed entry with the `moments` (turn and phase) of its events. An `undone` step was later rewound."""

    cursor: int
    link: str
    at: int
    turn: int
    phase: str
    events: list[Shown]
    moments: list[Clock]
    step: int | None = None
    undone: bool = False


class Filter(Struct, frozen=True):
    """An event must meet every condition. Each looks only at what the reader may see of it."""

    turn: int | None = None
    phase: str | None = None
    types: tuple[str, ...] = ()
    faction: str | None = None
    territory: str | None = None
    card: str | None = None

    def passes(self, shown: Shown, clock: Clock) -> bool:
        return (
            self.turn in (None, clock.turn)
            and self.phase in (None, clock.phase)
            and (not self.types or shown["type"] in self.types)
            and (self.faction is None or names(shown, self.faction, _AMBASSADOR_FIELDS))
            and (self.territory is None or names(shown, self.territory))
            and (self.card is None or names(shown, self.card))
        )


EVERYTHING = Filter()


def through(eyes: Eyes, event: Event) -> Shown | None:
    """The fact as these eyes see it; None for bookkeeping, and for what they do not see at all."""
    if not isinstance(event, Fact):
        return None
    return event.in_full() if eyes == OPEN else event.shown_to(eyes)


def names(shown: Shown, id: str, ignoring: Collection[str] = ()) -> bool:
    return any(id in ids_in(value) for field, value in shown.items() if field not in _PROSE and field not in ignoring)


def ids_in(value: object) -> Iterator[str]:
    """Every id in a field. A location counts as its territory, and a purse as its faction."""
    if isinstance(value, str):
        yield value.partition(":")[0].partition("/")[0]
    elif isinstance(value, dict):
        yield from ids_in([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from ids_in(each)


def undone_steps(steps: Sequence[Step]) -> set[int]:
    """The steps that a rewind took back. A later rewind to one of them brings it into force again."""
    undone, number = set(range(1, len(steps) + 1)), len(steps)
    while number > 0:
        undone.discard(number)
        back = [event.step for event in steps[number - 1].body.events if isinstance(event, GameRewound)]
        number = min([*back, number - 1])
    return undone


def game_log(
    steps: Sequence[Step],
    eyes: Eyes,
    wanted: Filter = EVERYTHING,
    numbered: bool = True,
    talk: Mapping[str, str] | None = None,
) -> Iterator[LogEntry]:
    """Step numbers count hidden steps too, so a seat's log of a running game must not be `numbered`.

    `talk` holds, by their hashes, the words that the reader may have.
    """
    clock, cursor = Clock(), 0
    undone = undone_steps(steps) if numbered else set()
    for step in steps:
        audience, number = step.audience(), step.body.number
        if eyes != OPEN and audience is not None and eyes not in audience:
            continue
        cursor += 1
        entry = LogEntry(cursor, step.link, step.body.at, *clock, [], [], number if numbered else None)
        entry.undone = number in undone
        for event in step.body.events:
            clock = clock.after(event)
            if (shown := through(eyes, event)) and wanted.passes(shown, clock):
                entry.events.append(with_words(narrated(shown), talk or {}))
                entry.moments.append(clock)
        if wanted == EVERYTHING:
            yield entry
        elif entry.events:
            entry.turn, entry.phase = entry.moments[0]
            yield entry


def with_words(event: Shown, talk: Mapping[str, str]) -> Shown:
    words = talk.get(event.get("digest", ""))
    return event if words is None else event | {"words": words, "text": f"{event['text'][:-1]}: “{words}”"}
