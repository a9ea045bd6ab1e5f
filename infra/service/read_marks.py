"""How far a seat has read, so that each of its devices marks the same things as new. No part of the game's record."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from kanly.infra.service.credentials import Caller
from kanly.infra.store import Store

_TABLE = """CREATE TABLE kanly_read_marks (
    game_id TEXT NOT NULL, chair BIGINT NOT NULL, name TEXT NOT NULL, read_to BIGINT NOT NULL,
    PRIMARY KEY (game_id, chair, name))"""
_RAISE = """INSERT INTO kanly_read_marks VALUES (?, ?, ?, ?) ON CONFLICT (game_id, chair, name)
    DO UPDATE SET read_to = excluded.read_to WHERE excluded.read_to > kanly_read_marks.read_to"""


class Marks(Struct):
    """Cursors of the seat's feed: where it stood at the player's last answer, and what they have read of each kind."""

    answered: int = 0
    talk: int = 0
    whispers: int = 0
    deals: int = 0
    battles: int = 0
    rulings: int = 0
    timeouts: int = 0


class ReadMarks:
    def __init__(self, store: Store) -> None:
        self._db = store.db
        with self._db.write(lock="schema") as tx:
            if "kanly_read_marks" not in tx.tables():
                tx.rows(_TABLE)

    def of(self, seat: Caller) -> Marks:
        sql = "SELECT name, read_to FROM kanly_read_marks WHERE game_id = ? AND chair = ?"
        return Marks(**dict(self._db.rows(sql, [str(seat.game), seat.chair])))

    def advance(self, seat: Caller, cursors: Mapping[str, int]) -> Marks:
        """A mark only rises, so a device that is behind cannot make what was read unread."""
        with self._db.write() as tx:
            for name, cursor in sorted(cursors.items()):
                tx.rows(_RAISE, [str(seat.game), seat.chair, name, cursor])
        return self.of(seat)
