"""What is worth a notice. A notice passes through other people's servers, so it says that, and never what."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kanly.domain.commands import JUDGE
from kanly.domain.components.names import name
from kanly.domain.steps import Step
from kanly.projections.seat.feed import Feed

Event = Mapping[str, Any]

_RESULTS = ("game_won", "game_ended_by_judge")
_BY_CONSENT = ("game_rewound", "game_paused", "game_resumed")
_TO_THE_TABLE = {
    "game_started": "The game has begun.",
    "table_closed": "The table has been closed.",
    "proposal_made": "{by} ask for the table's consent.",
    "clock_called": "{by} have called the clock.",
    "clocks_changed": "The table has changed its clocks.",
}
_TO_THE_SEAT = {"whispered": "{by} have whispered to you.", "deal_proposed": "{by} propose a deal."}
_ABOUT_THE_SEAT = {
    "clock_ran_out": "Your time ran out, and the table answered for you.",
    "clock_ran_out_unseen": "Your time ran out, and the table answered for you.",
    "chair_handed_over": "A bot is playing your seat. You can take it back.",
    "seat_vacated": "Your seat is open to a substitute. You can take it back.",
}


class News(NamedTuple):
    """What one step gives to tell."""

    step: int
    at: int
    lines: list[str]


def for_seat(steps: Iterable[Step], seat: str) -> Iterator[News]:
    """All but whose move it is, which follows from the open prompts."""
    for step, events in _as_seen_by(steps, seat):
        lines = ["The judge has made a ruling."] if step.body.by == JUDGE else []
        lines += [line for event in events if (line := _for_seat(event, seat))]
        if lines:
            yield News(step.body.number, step.body.at, lines)


def for_everyone(steps: Iterable[Step]) -> Iterator[News]:
    """The spectators' log, without talk and bookkeeping."""
    for step, events in _as_seen_by(steps, None):
        told = [event["text"] for event in events if not (event.get("minor") or event["type"] == "said")]
        if told:
            yield News(step.body.number, step.body.at, list(dict.fromkeys(told)))


def _as_seen_by(steps: Iterable[Step], seat: str | None) -> Iterator[tuple[Step, Sequence[Event]]]:
    feed = Feed(seat)
    return ((step, entry.events) for step in steps if (entry := feed.add(step)))


def _for_seat(event: Event, seat: str) -> str | None:
    kind, by = event["type"], event.get("faction")
    if kind in _RESULTS or (kind in _BY_CONSENT and event.get("agreed")):
        return str(event["text"])
    if by == seat:
        taken_back = kind == "chair_handed_over" and not event["bot"]
        return None if taken_back else _ABOUT_THE_SEAT.get(kind)
    line = _TO_THE_SEAT.get(kind) if event.get("to") == seat else _TO_THE_TABLE.get(kind)
    return line and line.format(by=name(by or ""))
