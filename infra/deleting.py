"""Deleting whole games, for good."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from uuid import UUID

from kanly.domain.steps import Damaged
from kanly.domain.table.events import GameFinished
from kanly.infra.layouts import Layout, layout_of
from kanly.infra.service.read_models import read_models
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import LOG, Sql


class Deleter:
    """Each game goes in one transaction, from the log and from every table that has rows of it."""

    def __init__(self, store: Store) -> None:
        self._store, self._models = store, sorted(read_models(), key=lambda model: model.name)
        with store.db.read() as connection:
            tables = connection.tables()
            self._columns = {name: "game_id" for name in tables if _is_about_games(connection, name)}
            # Where an earlier version made a table, it lies as it is declared.
            layouts = [
                Layout(table) if table.name in tables else layout_of(table, store.db.kind)
                for model in self._models
                for table in model.tables
            ]
            self._layouts = [layout for layout in layouts if tables.issuperset(layout.parts)]
        self._has_tokens = self._columns.pop("kanly_credentials", None)

    def delete(self, game: UUID) -> None:
        with self._store.db.write(lock=LOG) as tx:
            for model in self._models:
                tx.lock(model.name)
            tx.rows(f"DELETE FROM {LOG} WHERE originator_id = ?", [game.hex])
            for table, column in self._columns.items():
                tx.rows(f'DELETE FROM {table} WHERE "{column}" = ?', [str(game)])
            for layout in self._layouts:
                layout.delete(tx, [str(game)])
            if self._has_tokens:
                # A server closes the streams of a token that it sees revoked, and would not see one go.
                tx.rows("DELETE FROM kanly_credentials WHERE game_id = ? AND revoked_at IS NOT NULL", [str(game)])
                tx.rows("UPDATE kanly_credentials SET revoked_at = ? WHERE game_id = ?", [now_ms(), str(game)])


def idle_games(store: Store, before: int, *, finished: bool) -> Iterator[UUID]:
    """Those whose last step is older than this. An imported or a damaged game is evidence, and is left out."""
    for game in store.ids():
        with suppress(Damaged):
            last = store.steps(game, after=store.lengths([game]).get(game, 1) - 1)[-1].body
            over = any(isinstance(event, GameFinished) for event in last.events)
            if last.at < before and (finished or not over) and not store.is_held(game):
                yield game


def _is_about_games(connection: Sql, table: str) -> bool:
    return table.startswith("kanly_") and "game_id" in connection.columns(table)
