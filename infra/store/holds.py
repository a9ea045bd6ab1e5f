"""Games that stand still though their record says that they run: an imported game is evidence until it is resumed."""

from __future__ import annotations

from uuid import UUID

from kanly.infra.store.sql import Statement

TABLE = "CREATE TABLE IF NOT EXISTS kanly_holds (game_id TEXT PRIMARY KEY)"


def holding(game: UUID) -> Statement:
    return "INSERT INTO kanly_holds VALUES (?) ON CONFLICT DO NOTHING", [str(game)]


def releasing(game: UUID) -> Statement:
    return "DELETE FROM kanly_holds WHERE game_id = ?", [str(game)]
