"""Lists of games, from the directory read model."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from uuid import UUID

import msgspec
from msgspec import Struct

from kanly.domain.record import FINISHED, LOBBY, PAUSED, RUNNING
from kanly.domain.steps import Damaged
from kanly.infra.read_model import ReadModel, Table
from kanly.infra.service.credentials import HOST, SEAT, Caller
from kanly.infra.service.live import LiveGames
from kanly.infra.service.uptime import Uptime
from kanly.infra.stamps import now_ms
from kanly.infra.store import DAMAGED, Store
from kanly.infra.store.sql import marks
from kanly.projections import versions
from kanly.projections.directory import Entry, Sitter, TableProjector, entry_of

ABANDONED_AFTER_MS = 30 * 24 * 3600 * 1000

TABLES = ReadModel(
    name="tables",
    version=versions.VIEWS,
    tables=[
        Table(
            "directory",
            {
                "game_id": "TEXT",
                "steps": "BIGINT",
                "status": "TEXT",
                "listed": "BOOLEAN",
                "created_at": "BIGINT",
                "moved_at": "BIGINT",
                "due_at": "BIGINT",
                "entry": "BYTEA",
            },
            key=["game_id"],
            replace=True,
            indexes=[["due_at"], ["listed", "created_at"], ["status", "moved_at"]],
        ),
        Table(
            "seat_views",
            {"game_id": "TEXT", "seat": "TEXT", "steps": "BIGINT", "view": "BYTEA"},
            key=["game_id", "seat"],
            replace=True,
        ),
    ],
    projector=TableProjector,
)


class Listing(Struct):
    """In a response window `waiting_for` is empty. The last four fields are about the token that was shown."""

    game: str
    status: str
    turn: int = 0
    phase: str = ""
    created_at: int = 0
    chairs: list[Sitter] = []
    waiting_for: tuple[str, ...] = ()
    in_window: bool = False
    winners: tuple[str, ...] = ()
    deadline: int | None = None
    chair: int | None = None
    faction: str | None = None
    host: bool = False
    your_turn: bool = False


class Directory:
    def __init__(self, store: Store, games: LiveGames, uptime: Uptime) -> None:
        self._store, self._games, self._uptime = store, games, uptime

    def listed(self, before: int | None, limit: int, finished: bool) -> list[Listing]:
        """A page takes in every table of its last millisecond, because the next page begins before that."""
        tables = f"FROM directory WHERE listed = ? AND created_at < ? AND status {'=' if finished else '<>'} ?"
        last = f"SELECT created_at {tables} ORDER BY created_at DESC LIMIT 1 OFFSET ?"
        sql = f"SELECT entry {tables} AND created_at >= COALESCE(({last}), 0) ORDER BY created_at DESC, game_id"
        wanted = [True, before or 2**62, FINISHED]
        rows = self._store.db.rows(sql, [*wanted, *wanted, limit - 1])
        return [self._listing(msgspec.json.decode(entry, type=Entry), None) for (entry,) in rows]

    async def of(self, callers: Sequence[Caller]) -> list[Listing]:
        """One listing for each seat or host. A game that is ahead of its stored entry is read from the log."""
        callers = [caller for caller in dict.fromkeys(callers) if caller.role in (SEAT, HOST)]
        entries = await asyncio.to_thread(self._current, [caller.game for caller in callers]) if callers else {}
        listings = []
        for caller in callers:
            try:
                if caller.game not in entries:
                    async with self._games.reading(caller.game) as live:
                        entries[caller.game] = entry_of(live.game)
                listings.append(self._listing(entries[caller.game], caller))
            except Damaged:
                listings.append(Listing(str(caller.game), DAMAGED, chair=caller.chair, host=caller.role == HOST))
        return listings

    def tables_in_use(self) -> int:
        sql = "SELECT COUNT(*) FROM directory WHERE status IN (?, ?, ?) AND moved_at > ?"
        return int(self._store.db.value(sql, [LOBBY, RUNNING, PAUSED, now_ms() - ABANDONED_AFTER_MS]))

    def _current(self, games: Sequence[UUID]) -> dict[UUID, Entry]:
        lengths = self._store.lengths(games)
        sql = f"SELECT game_id, steps, entry FROM directory WHERE game_id IN ({marks(games)})"
        return {
            UUID(game): msgspec.json.decode(entry, type=Entry)
            for game, steps, entry in self._store.db.rows(sql, [str(game) for game in games])
            if steps == lengths.get(UUID(game))
        }

    def _listing(self, entry: Entry, caller: Caller | None) -> Listing:
        chair = caller.chair if caller else None
        faction = next((sitter.faction for sitter in entry.chairs if sitter.number == chair), None)
        return Listing(
            game=entry.game,
            status=entry.status,
            turn=entry.turn,
            phase=entry.phase,
            created_at=entry.created_at,
            chairs=entry.chairs,
            waiting_for=entry.waiting_for,
            in_window=entry.in_window,
            winners=entry.winners,
            deadline=self._uptime.deadline(entry.asked.get(faction or "", entry.clock)),
            chair=chair,
            faction=faction,
            host=caller is not None and caller.role == HOST,
            your_turn=faction in entry.asked,
        )
