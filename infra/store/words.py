"""Table talk and players' names. A step holds only a salted hash, so the words can be withheld or erased."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from kanly.infra.store.sql import Database, Statement, marks

TABLE = """CREATE TABLE IF NOT EXISTS kanly_words (
    game_id TEXT NOT NULL, digest TEXT NOT NULL, salt TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (game_id, digest))"""


class Salted(NamedTuple):
    digest: str
    salt: str
    words: str

    def kept_for(self, game: UUID) -> Statement:
        """For `Store.save(game, also=[...])`, so that the words are committed with their step."""
        return "INSERT INTO kanly_words VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", (str(game), *self)


def salted(words: str, salt: str | None = None) -> Salted:
    salt = salt or secrets.token_hex(16)
    return Salted(sha256(f"{salt}:{words}".encode()).hexdigest(), salt, words)


class Words:
    def __init__(self, db: Database) -> None:
        self._db = db

    def read(self, game: UUID, digests: Iterable[str] | None = None) -> dict[str, str]:
        """Words by digest: those asked for, or all of a game's, whispers included. Erased ones are left out."""
        sql, wanted = "SELECT digest, words FROM kanly_words WHERE game_id = ?", list(digests or ())
        if digests is not None:
            if not wanted:
                return {}
            sql += f" AND digest IN ({marks(wanted)})"
        return dict(self._db.rows(sql, [str(game), *wanted]))

    def erase(self, game: UUID, digest: str) -> None:
        with self._db.write() as tx:
            tx.rows("DELETE FROM kanly_words WHERE game_id = ? AND digest = ?", [str(game), digest])
