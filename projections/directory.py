"""The directory: each game's status, whom it waits for and until when; and the view of each of its seats."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from kanly.domain.game import Game
from kanly.domain.record import FINISHED
from kanly.domain.steps import Step
from kanly.projections.clocks import Clock as Clock
from kanly.projections.clocks import clock_of as clock_of
from kanly.projections.clocks import table_clock as table_clock
from kanly.projections.seat.view_types import SeatView
from kanly.projections.seat.views import table_view
from kanly.projections.snapshots import snapshot_of

SPECTATOR = ""


class Sitter(Struct):
    number: int
    faction: str | None
    bot: str | None


class Entry(Struct):
    """All but `asked` is public. That holds each awaited seat's clock, and shows who is in a response window."""

    game: str
    status: str
    turn: int
    phase: str
    created_at: int
    chairs: list[Sitter]
    waiting_for: tuple[str, ...]
    in_window: bool
    winners: tuple[str, ...]
    clock: Clock | None
    asked: dict[str, Clock | None]


def due_at(game: Game) -> int | None:
    """When the game next moves without a player: at once if it waits for a bot, or when a clock runs out."""
    record, times = game.record, []
    for prompt in game.awaited():
        if record.chair_of(prompt.faction).bot:
            return record.now
        if clock := clock_of(record, prompt):
            times.append(clock.runs_out)
    return min(times, default=None)


def entry_of(game: Game) -> Entry:
    p, record, waiting = game.position, game.record, game.record.waiting
    return Entry(
        game=str(game.id),
        status=record.status,
        turn=p.turn,
        phase=p.phase,
        created_at=record.created_at,
        chairs=[Sitter(number, chair.faction, chair.bot) for number, chair in sorted(record.chairs.items())],
        waiting_for=waiting.factions,
        in_window=waiting.window,
        winners=p.victory.winners if p.victory else (),
        clock=table_clock(record),
        # A seat with two prompts is shown the clock of the older.
        asked=dict(sorted({each.faction: clock_of(record, each) for each in reversed(game.awaited())}.items())),
    )


class TableProjector:
    """Folds a game into its row of `directory`, its rows of `seat_views`, and at its end its row of `snapshots`."""

    def __init__(self, game: UUID, folded: Game | None = None) -> None:
        self._game = folded or Game.blank(game)

    def add(self, step: Step) -> None:
        self._game.fold(step)

    def take(self) -> dict[str, list[tuple[Any, ...]]]:
        game, record, encode = self._game, self._game.record, msgspec.json.encode
        id, entry = str(game.id), encode(entry_of(game))
        times = (record.created_at, record.now, due_at(game))
        return {
            **({"snapshots": [(id, game.version, snapshot_of(game))]} if record.status == FINISHED else {}),
            "directory": [(id, game.version, record.status, record.options.listed, *times, entry)],
            "seat_views": [(id, seat, game.version, encode(parts)) for seat, parts in _views(game)],
        }


def _views(game: Game) -> Iterator[tuple[str, dict[str, Any]]]:
    """The spectator's view, and of each seat's the parts that differ from it."""
    common = asdict(table_view(game, None))
    yield SPECTATOR, common
    for seat in game.position.seats:
        yield seat, {name: part for name, part in asdict(table_view(game, seat)).items() if part != common[name]}


def stored_view(common: bytes, own: bytes) -> SeatView:
    """A seat's view, from the spectator's row of `seat_views` and its own."""
    return msgspec.convert(msgspec.json.decode(common) | msgspec.json.decode(own), SeatView)
