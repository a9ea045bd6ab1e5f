"""Standings as a read model.

A rating depends on every earlier game of its league, and a seat can be claimed long after the end. So a league's rows
are made afresh, from the analyst tables and the ties, whenever a summary of those has changed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from msgspec import Struct

from kanly.infra.people import schema
from kanly.infra.people.people import named
from kanly.infra.people.ratings import Seat, standings_from
from kanly.infra.store import Store
from kanly.infra.store.sql import Row

# Raise it when the columns or the rows change.
VERSION = 1
# Not floating-point, which PostgreSQL cannot round to two places.
_REAL = "NUMERIC"
_COLUMNS = {
    "standings": {"league": "TEXT", "place": "BIGINT", "player": "TEXT", "games": "BIGINT", "wins": "BIGINT"}
    | {"rating": _REAL, "mu": _REAL, "sigma": _REAL, "taken_over": "BIGINT", "with_bots": "BIGINT"},
    "league_seats": {"league": "TEXT", "game_id": "TEXT", "faction": "TEXT", "player": "TEXT"}
    | {"won": "SMALLINT", "bot": "SMALLINT", "taken_over": "SMALLINT"},
    "kanly_standings_made": {"league": "TEXT", "summary": "TEXT"},
}
# A game that a judge ended with no winner counts for nobody.
_DECIDED = "kanly_cards JOIN games AS g USING (game_id)"
_COUNTS = "g.status = 'finished' AND g.winners <> ''"


class Placed(Struct):
    """`taken_over` and `with_bots` count the games in which another played the seat, and those with a bot's seat."""

    player: str
    name: str
    games: int
    wins: int
    rating: float
    taken_over: int
    with_bots: int


def standings_of(store: Store, league: str) -> list[Placed]:
    """As the analyst tables have the games."""
    refresh(store, league)
    sql = "SELECT player, games, wins, rating, taken_over, with_bots FROM standings WHERE league = ? ORDER BY place"
    rows = _read(store, sql, league)
    people = named(store, [row[0] for row in rows])
    return [Placed(player, people[player].name, *figures) for player, *figures in rows if player in people]


def refresh(store: Store, only: str | None = None, *, afresh: bool = False) -> None:
    _prepare(store)
    # Taken before the games are read, so that rows which miss a change are found out the next time.
    summaries, made = _summaries(store, only), _made(store)
    for league in [only] if only else sorted(summaries.keys() | made.keys()):
        if afresh or summaries.get(league) != made.get(league):
            fresh = _rows(store, league, summaries[league]) if league in summaries else {}
            with store.db.write(lock="standings") as tx:
                for table, columns in _COLUMNS.items():
                    tx.rows(f"DELETE FROM {table} WHERE league = ?", [league])
                    tx.insert(table, list(columns), fresh.get(table, ()))


def differences(store: Store) -> Iterator[str]:
    """The leagues whose rows differ from a fresh fold. Changes nothing; lagging is no difference."""
    if _has(store, *_COLUMNS):
        for league, summary in _summaries(store, None).items() & _made(store).items():
            for table, rows in _rows(store, league, summary).items():
                if Counter(rows) != Counter(_read(store, f"SELECT * FROM {table} WHERE league = ?", league)):
                    yield f"the rows of {league} in {table} differ from a fresh fold"


def _rows(store: Store, league: str, summary: str) -> dict[str, list[Row]]:
    sitters: dict[tuple[str, int], list[str]] = {}
    sql = "SELECT game_id, chair, player FROM kanly_ties JOIN kanly_cards USING (game_id) WHERE league = ?"
    for game, chair, player in store.db.rows(f"{sql} ORDER BY at, player", [league]):
        sitters.setdefault((game, chair), []).append(player)
    rows = store.db.rows(
        f"SELECT game_id, chair, faction, won, bot, handed_to_bot, substituted"
        f" FROM {_DECIDED} JOIN seats USING (game_id)"
        f" WHERE league = ? AND {_COUNTS} ORDER BY g.finished_at, game_id, chair",
        [league],
    )
    games: dict[str, list[Seat]] = {}
    for game, seats in groupby(rows, key=lambda row: row[0]):
        for _, chair, faction, won, bot, handed, substituted in seats:
            # A seat counts for its first person, so that leaving a lost game spares nobody the loss.
            first, *later = dict.fromkeys(sitters.get((game, chair), [None]))
            seat = Seat(faction, first, bool(won), bool(bot and not handed), bool(handed or substituted or later))
            games.setdefault(game, []).append(seat)
    return {
        "standings": [(league, place, *each) for place, each in enumerate(standings_from(games.values()), 1)],
        "league_seats": [
            (league, game, *seat[:2], *map(int, seat[2:])) for game, seats in games.items() for seat in seats
        ],
        "kanly_standings_made": [(league, summary)],
    }


def _summaries(store: Store, only: str | None) -> dict[str, str]:
    if not (_has(store, "games", "seats") and schema.is_prepared(store)):
        return {}
    rows = store.db.rows(
        "SELECT league, COUNT(*), SUM(g.steps), MAX(g.finished_at), COUNT(player), MAX(at)"
        f" FROM {_DECIDED} LEFT JOIN kanly_ties USING (game_id)"
        f" WHERE {_COUNTS} AND league {'= ?' if only else 'IS NOT NULL'} GROUP BY league",
        [only] if only else [],
    )
    return {league: " ".join(map(str, (VERSION, *summary))) for league, *summary in rows}


def _read(store: Store, sql: str, league: str) -> list[Row]:
    rows = store.db.rows(sql, [league])
    return [tuple(float(each) if isinstance(each, Decimal) else each for each in row) for row in rows]


def _made(store: Store) -> dict[str, str]:
    return dict(store.db.rows("SELECT league, summary FROM kanly_standings_made"))


def _has(store: Store, *tables: str) -> bool:
    with store.db.read() as connection:
        return set(tables) <= connection.tables()


def _prepare(store: Store) -> None:
    if _has(store, *_COLUMNS):
        return
    with store.db.write(lock="standings") as tx:
        for table, columns in _COLUMNS.items():
            tx.rows(f"CREATE TABLE IF NOT EXISTS {table} ({', '.join(map(' '.join, columns.items()))})")
            tx.rows(f"CREATE INDEX IF NOT EXISTS {table}_by_league ON {table} (league)")
        tx.rows("DELETE FROM kanly_standings_made")
    from kanly.infra.history import HISTORY

    HISTORY.created(store)
