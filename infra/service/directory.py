"""Lists of games, from the directory read model."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from itertools import chain
from math import inf
from uuid import UUID

import msgspec
from msgspec import Struct

from kanly.domain.components.board import PLAYER_CIRCLES
from kanly.domain.record import FINISHED, LOBBY, PAUSED, RUNNING
from kanly.domain.steps import Damaged
from kanly.infra.people.cards import AT_ONCE, cards_of
from kanly.infra.people.people import Person
from kanly.infra.read_model import ReadModel, Table
from kanly.infra.service.credentials import AWAY, HOST, SEAT, Caller
from kanly.infra.service.live import LiveGames
from kanly.infra.service.uptime import Uptime
from kanly.infra.stamps import now_ms
from kanly.infra.store import DAMAGED, Store
from kanly.infra.store.sql import marks
from kanly.projections import versions
from kanly.projections.directory import SPECTATOR, Entry, Sitter, TableProjector, entry_of
from kanly.projections.seat.view_types import ChairView

UNFINISHED = (LOBBY, RUNNING, PAUSED)
# By game and chair, the hash of its player's name.
Seating = dict[str, dict[int, str | None]]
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
        Table("snapshots", {"game_id": "TEXT", "steps": "BIGINT", "state": "BYTEA"}, key=["game_id"], replace=True),
    ],
    projector=TableProjector,
)


class Listing(Struct):
    """In a response window `waiting_for` is empty. `chair`, `faction`, `host` and `your_turn` are the caller's."""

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
    title: str | None = None
    league: str | None = None
    league_name: str | None = None
    names: dict[int, str] = {}
    people: dict[int, Person] = {}

    def urgency(self) -> tuple[bool, float, bool, int]:
        soonest = self.deadline if self.your_turn and self.deadline else inf
        return not self.your_turn, soonest, self.status not in UNFINISHED, -self.created_at


class _Chairs(Struct):
    """The one part of a stored view that a listing needs."""

    chairs: list[ChairView]


class Directory:
    def __init__(self, store: Store, games: LiveGames, uptime: Uptime) -> None:
        self._store, self._games, self._uptime = store, games, uptime

    def listed(self, before: int | None, limit: int, statuses: Sequence[str]) -> list[Listing]:
        """Guests' names show only in a lobby, which anyone may look into."""

        def with_room(page: list[Listing]) -> list[Listing]:
            return [each for each in page if each.status != LOBBY or len(each.chairs) < len(PLAYER_CIRCLES)]

        listings = self.sifted(
            f"listed = ? AND status IN ({marks(statuses)})", [True, *statuses], before, limit, with_room
        )
        return self.described(listings, names_if=lambda listing: listing.status == LOBBY)

    def sifted(
        self,
        condition: str,
        params: Sequence[object],
        before: int | None,
        limit: int,
        sieve: Callable[[list[Listing]], list[Listing]],
    ) -> list[Listing]:
        """A full page of those that meet the condition and also pass the sieve."""
        kept, size = list[Listing](), limit
        while len(kept) < limit and (page := self._page(condition, params, before, size)):
            kept += sieve(page)
            before, size = page[-1].created_at, AT_ONCE
        last = kept[limit - 1].created_at if len(kept) > limit else 0
        return [each for each in kept if each.created_at >= last]

    def of_league(self, league: str, everything: bool, limit: int) -> list[Listing]:
        condition, params = "game_id IN (SELECT game_id FROM kanly_cards WHERE league = ?)", [league, FINISHED, True]
        if everything:
            return self.described(self._page(condition, [league], None, limit))
        page = self._page(f"{condition} AND (status = ? OR listed = ?)", params, None, limit)
        return self.described(page, names_if=lambda listing: False)

    def _page(self, condition: str, params: Sequence[object], before: int | None, limit: int) -> list[Listing]:
        """Newest first. It takes in every table of its last millisecond, because the next page begins before that."""
        tables = f"FROM directory WHERE {condition} AND created_at < ?"
        last = f"SELECT created_at {tables} ORDER BY created_at DESC LIMIT 1 OFFSET ?"
        sql = f"SELECT entry {tables} AND created_at >= COALESCE(({last}), 0) ORDER BY created_at DESC, game_id"
        wanted = [*params, before or 2**62]
        rows = self._store.db.rows(sql, [*wanted, *wanted, limit - 1])
        return [self._listing(msgspec.json.decode(entry, type=Entry), None) for (entry,) in rows]

    def described(
        self,
        listings: list[Listing],
        names_if: Callable[[Listing], bool] = lambda listing: True,
        fresh: Seating | None = None,
    ) -> list[Listing]:
        """Fill in titles, leagues, people and names. `fresh` has the chairs of games that the read model lags."""
        cards = cards_of(self._store, list({UUID(each.game) for each in listings}))
        names = self._names([each.game for each in listings if names_if(each)], fresh or {})
        for each in listings:
            each.title, each.league, each.league_name, each.people = msgspec.structs.astuple(cards[UUID(each.game)])
            each.names = names.get(each.game) or {chair: person.name for chair, person in each.people.items()}
        return listings

    def recent(self, callers: Sequence[Caller], most_finished: int) -> list[Caller]:
        """Those at unfinished tables, and the first few at finished ones."""
        over: dict[str, str] = {}
        for start in range(0, len(callers), AT_ONCE):
            games = [str(caller.game) for caller in callers[start : start + AT_ONCE]]
            sql = f"SELECT game_id, status FROM directory WHERE game_id IN ({marks(games)})"
            over |= {game: status for game, status in self._store.db.rows(sql, games) if status not in UNFINISHED}
        finished = [caller for caller in callers if over.get(str(caller.game)) == FINISHED]
        return [caller for caller in callers if str(caller.game) not in over] + finished[:most_finished]

    async def of(self, callers: Sequence[Caller]) -> list[Listing]:
        """One listing for each seat or host. A game that is ahead of its stored entry is read from the log."""
        callers = [caller for caller in dict.fromkeys(callers) if caller.role in (SEAT, HOST, AWAY)]
        entries = await asyncio.to_thread(self._current, [caller.game for caller in callers]) if callers else {}
        listings, fresh = [], Seating()
        for caller in callers:
            try:
                if caller.game not in entries:
                    async with self._games.reading(caller.game) as live:
                        entries[caller.game] = entry_of(live.game)
                        fresh[str(caller.game)] = {n: each.name for n, each in live.game.record.chairs.items()}
                listings.append(self._listing(entries[caller.game], caller))
            except Damaged:
                listings.append(Listing(str(caller.game), DAMAGED, chair=caller.chair, host=caller.role == HOST))
        return await asyncio.to_thread(self.described, listings, fresh=fresh) if listings else []

    def tables_in_use(self) -> int:
        sql = "SELECT COUNT(*) FROM directory WHERE status IN (?, ?, ?) AND moved_at > ?"
        return int(self._store.db.value(sql, [*UNFINISHED, now_ms() - ABANDONED_AFTER_MS]))

    def _names(self, games: Sequence[str], fresh: Seating) -> dict[str, dict[int, str]]:
        if not games:
            return {}
        sql = f"SELECT game_id, view FROM seat_views WHERE seat = ? AND game_id IN ({marks(games)})"
        seating = {
            game: {chair.number: chair.name for chair in msgspec.json.decode(view, type=_Chairs).chairs}
            for game, view in self._store.db.rows(sql, [SPECTATOR, *games])
        }
        seating |= fresh
        wanted = [(game, digest) for game, chairs in seating.items() for digest in chairs.values() if digest]
        words: dict[str, str] = {}
        for start in range(0, len(wanted), AT_ONCE):
            some = wanted[start : start + AT_ONCE]
            sql = f"SELECT digest, words FROM (VALUES {', '.join(['(?, ?)'] * len(some))}) AS wanted JOIN kanly_words"
            words.update(self._store.db.rows(f"{sql} ON game_id = column1 AND digest = column2", [*chain(*some)]))
        return {
            game: {number: words[digest] for number, digest in chairs.items() if digest and digest in words}
            for game, chairs in seating.items()
        }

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
        # While a substitute plays, what the seat is asked is the substitute's secret.
        eyes = faction if faction and caller and caller.role == SEAT else SPECTATOR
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
            deadline=self._uptime.deadline(entry.asked.get(eyes, entry.clock)),
            chair=chair,
            faction=faction,
            host=caller is not None and caller.role == HOST,
            your_turn=eyes in entry.asked,
        )
