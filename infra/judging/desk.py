"""The judge's list of all tables: which they are, and which need the judge."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from kanly.domain.record import LOBBY, PAUSED, RUNNING
from kanly.infra.judging.calls import open_calls
from kanly.infra.people.names import folded
from kanly.infra.service.directory import TABLES, Directory, Listing
from kanly.infra.stamps import now_ms
from kanly.infra.store import DAMAGED, Store
from kanly.infra.store.sql import marks

# A bot or a clock that is so late is stuck.
OVERDUE_MS = 5 * 60 * 1000
_LONGEST_NAME = 40


class DeskRow(Struct):
    """`stalled` says why the table is not moving, if it is not. `calls` counts those that have no answer."""

    table: Listing
    moved_at: int
    steps: int
    stalled: str | None
    calls: int


class Search(NamedTuple):
    text: str
    status: str | None
    stalled: bool
    called: bool
    idle_seconds: int
    before: int | None
    limit: int


def desk(store: Store, directory: Directory, search: Search) -> list[DeskRow]:
    """Newest first. Damaged games have no date, and lead the first page."""
    wants_damaged = not (search.before or search.called) and search.status in (None, DAMAGED)
    rows = [row for row in _damaged(store, directory) if _matches(row.table, search.text)] if wants_damaged else []
    held = {game for (game,) in store.db.rows("SELECT game_id FROM kanly_holds")}
    now, found = now_ms(), dict[str, DeskRow]()

    def sieve(page: list[Listing]) -> list[Listing]:
        games = [table.game for table in directory.described(page)]
        sql = f"SELECT game_id, steps, moved_at, due_at FROM directory WHERE game_id IN ({marks(games)})"
        times, calls = {game: rest for game, *rest in store.db.rows(sql, games)}, open_calls(store, games)
        for table in page:
            steps, moved_at, due_at = times.get(table.game, (0, now, None))
            stalled = _stalled(table, table.game in held, now - moved_at, due_at, search.idle_seconds)
            if _matches(table, search.text) and (stalled or not search.stalled):
                found[table.game] = DeskRow(table, moved_at, steps, stalled, calls.get(table.game, 0))
        return [table for table in page if table.game in found]

    condition, params = _condition(search)
    return rows + [
        found[table.game] for table in directory.sifted(condition, params, search.before, search.limit, sieve)
    ]


def _condition(search: Search) -> tuple[str, list[Any]]:
    """It may let through more than is wanted."""
    conditions, params = ["1 = 1"], list[Any]()
    if search.status:
        conditions.append("status = ?")
        params.append(search.status)
    if search.stalled:
        conditions.append("status IN (?, ?, ?)")
        params += [LOBBY, RUNNING, PAUSED]
    if search.called:
        conditions.append("game_id IN (SELECT game_id FROM kanly_calls WHERE answer IS NULL)")
    if text := folded(search.text):
        # `%` and `_` are wild here, which lets through only more.
        like, typed = (f"%{each.replace(chr(92), '_').replace(' ', '%')}%" for each in (text, search.text.strip()))
        conditions.append(
            "(game_id LIKE ? OR game_id IN (SELECT game_id FROM kanly_cards WHERE folded LIKE ? OR league IN"
            " (SELECT league FROM kanly_leagues WHERE league LIKE ? OR name LIKE ?)"
            " UNION SELECT game_id FROM kanly_ties JOIN kanly_people USING (player) WHERE folded LIKE ? OR player = ?"
            " UNION SELECT game_id FROM kanly_words"
            " WHERE length(words) <= ? AND (lower(words) LIKE ? OR words LIKE ?)))"
        )
        params += [like, like, like, typed, like, text, _LONGEST_NAME, like, typed]
    return " AND ".join(conditions), params


def _matches(table: Listing, typed: str) -> bool:
    text, people = folded(typed), table.people.values()
    labels = [table.title, table.league, table.league_name, *table.names.values(), *(each.name for each in people)]
    known = table.game.startswith(text) or any(each.player == text for each in people)
    return known or any(text in folded(label) for label in labels if label)


def _stalled(table: Listing, held: bool, idle_ms: int, due_at: int | None, idle_seconds: int) -> str | None:
    if table.status not in (LOBBY, RUNNING, PAUSED):
        return None
    if held:
        return "It was imported, and stands still until it is resumed."
    if table.status == RUNNING and due_at is not None:
        # Outages are added to the deadline, and not to `due_at`.
        late = now_ms() - max(due_at, table.deadline or 0) > OVERDUE_MS
        return "A bot or a clock should have moved it by now." if late else None
    if idle_ms < idle_seconds * 1000:
        return None
    return {LOBBY: "It has not been started.", PAUSED: "It is still paused."}.get(
        table.status, "It waits, with no clock."
    )


def _damaged(store: Store, directory: Directory) -> Iterator[DeskRow]:
    sql = "SELECT game_id, MAX(steps) FROM kanly_followed WHERE damage IS NOT NULL AND model = ? GROUP BY game_id"
    steps: dict[str, int] = dict(store.db.rows(sql, [TABLES.name]))
    for table in directory.described([Listing(game, DAMAGED) for game in sorted(steps)]):
        yield DeskRow(table, 0, steps[table.game], "It is damaged, and needs a rescue.", 0)
