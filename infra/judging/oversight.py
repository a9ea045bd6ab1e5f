"""The record that a table keeps on those who can see past the shields: each look at its secrets, and each new token.

It is apart from the log, because a step would change the evidence, and move every seat's cursor.
"""

from __future__ import annotations

from uuid import UUID

from msgspec import Struct

from kanly.infra.judging.finished import is_over
from kanly.infra.people import schema
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import Statement

LOOK, TOKEN = "look", "token"
# The same again within one such period is counted, not listed, as scrubbing a replay is hundreds of looks.
PERIOD_MS = 10 * 60 * 1000


class Noted(Struct):
    """A token's `chair` is null for the host's. A note names no step, as that would count the hidden ones."""

    at: int
    last_at: int
    times: int
    kind: str
    chair: int | None
    text: str


def noting_token(game: UUID, chair: int | None, text: str) -> Statement:
    return _noting(game, TOKEN, chair or 0, text)


def note_look(store: Store, game: UUID, who: str, what: str) -> None:
    """Before the look, so that none goes unrecorded. A finished game has no secrets."""
    if not is_over(store, game):
        schema.prepare(store)
        with store.db.write() as tx:
            tx.rows(*_noting(game, LOOK, 0, f"{who} {what}."))


def notes_on(store: Store, game: UUID) -> list[Noted]:
    sql = "SELECT at, last_at, times, kind, NULLIF(chair, 0), text FROM kanly_oversight WHERE game_id = ?"
    return [Noted(*row) for row in store.db.rows(f"{sql} ORDER BY at, text", [str(game)])]


def _noting(game: UUID, kind: str, chair: int, text: str) -> Statement:
    sql = (
        "INSERT INTO kanly_oversight VALUES (?, ?, ?, ?, ?, ?, ?, 1) ON CONFLICT (game_id, period, kind, chair, text)"
        " DO UPDATE SET last_at = excluded.last_at, times = kanly_oversight.times + 1"
    )
    now = now_ms()
    return sql, [str(game), now // PERIOD_MS, kind, chair, text, now, now]
