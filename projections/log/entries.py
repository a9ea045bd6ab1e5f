"""A game's log through anyone's eyes, and filters that find a moment in it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, cast

from msgspec import Struct

from kanly.domain.engine.events import Event, Fact
from kanly.domain.steps import Step
from kanly.projections.narration import narrated
from kanly.projections.replay import GameTime, exists_for, undone_steps
from kanly.projections.seat.view_types import SeenEvent

# Eyes are a faction, None for a spectator, or OPEN: everything face up.
OPEN = "open"
Eyes = str | None
Shown = dict[str, Any]

_PROSE = frozenset({"type", "rule", "text", "terms"})
# An Ambassador bears a faction's id, and is not that faction.
_AMBASSADOR_FIELDS = frozenset({"token", "effect", "supply", "pool"})


class LogEntry(Struct, omit_defaults=True):
    """A feed entry with the `moments` (turn and phase) of its events. An `undone` step was later rewound."""

    cursor: int
    link: str
    at: int
    turn: int
    phase: str
    events: list[SeenEvent]
    moments: list[GameTime]
    step: int | None = None
    undone: bool = False


class Filter(Struct, frozen=True):
    """An event must meet every condition, by any of its values. Each looks only at what the reader may see of it."""

    turns: tuple[int, ...] = ()
    phases: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    factions: tuple[str, ...] = ()
    territories: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()

    def passes(self, shown: Shown, now: GameTime) -> bool:
        return (
            (not self.turns or now.turn in self.turns)
            and (not self.phases or now.phase in self.phases)
            and (not self.types or shown["type"] in self.types)
            and (not self.factions or names(shown, self.factions, _AMBASSADOR_FIELDS))
            and (not self.territories or names(shown, self.territories))
            and (not self.cards or names(shown, self.cards))
        )


EVERYTHING = Filter()


def through(eyes: Eyes, event: Event) -> Shown | None:
    """The fact as these eyes see it; None for bookkeeping, and for what they do not see at all."""
    if not isinstance(event, Fact):
        return None
    return event.in_full() if eyes == OPEN else event.shown_to(eyes)


def names(shown: Shown, ids: Collection[str], ignoring: Collection[str] = ()) -> bool:
    values = [value for field, value in shown.items() if field not in _PROSE and field not in ignoring]
    return any(id in ids for id in ids_in(values))


def ids_in(value: object) -> Iterator[str]:
    """Every id in a field. A location counts as its territory, and a purse as its faction."""
    if isinstance(value, str):
        yield value.partition(":")[0].partition("/")[0]
    elif isinstance(value, dict):
        yield from ids_in([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from ids_in(each)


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
    now, cursor, undone = GameTime(), 0, undone_steps(steps)
    for step in steps:
        if eyes != OPEN and not exists_for(step, eyes):
            continue
        cursor, number = cursor + 1, step.body.number
        entry = LogEntry(cursor, step.link, step.body.at, *now, [], [], number if numbered else None, number in undone)
        for event in step.body.events:
            now = now.after(event)
            if (shown := through(eyes, event)) and wanted.passes(shown, now):
                entry.events.append(cast("SeenEvent", with_words(narrated(shown), talk or {})))
                entry.moments.append(now)
        if wanted == EVERYTHING:
            yield entry
        elif entry.events:
            entry.turn, entry.phase = entry.moments[0]
            yield entry


def with_words(event: Shown, talk: Mapping[str, str]) -> Shown:
    words = talk.get(event.get("digest", ""))
    return event if words is None else event | {"words": words, "text": f"{event['text'][:-1]}: “{words}”"}
