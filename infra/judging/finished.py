"""Finished games in the order in which they ended, from the log alone, for whoever follows them by cursor."""

from __future__ import annotations

from uuid import UUID

from msgspec import Struct

from kanly.infra.judging.parts import length_of
from kanly.infra.service.denial import Denied
from kanly.infra.store import Store
from kanly.infra.store.packing import THE_END
from kanly.infra.store.sql import LOG

# No page reads more of the log than this.
STEPS_A_PAGE = 100_000


class FinishedGame(Struct):
    game: UUID
    steps: int
    cursor: int


class FinishedPage(Struct):
    """Ask again with `after` set to `cursor`: at once if there is `more`, even when this page has no game."""

    games: list[FinishedGame]
    cursor: int
    more: bool


def is_over(store: Store, game: UUID) -> bool:
    """By its last step alone, so also of a game that is damaged."""
    return any(THE_END in line for _, line in store.lines(game, length_of(store, game) - 1))


def finished_after(store: Store, after: int, limit: int) -> FinishedPage:
    head, position = store.head(), store.db.position
    if after > head:
        raise Denied(409, "cursor_ahead", f"The log ends at cursor {head}. Start again from 0.")
    upto = min(head, after + STEPS_A_PAGE)
    holds = "instr(state, ?)" if store.db.kind == "sqlite" else "position(? IN state)"
    rows = store.db.rows(
        f"SELECT originator_id, originator_version, {position} FROM {LOG}"
        f" WHERE {position} > ? AND {position} <= ? AND {holds} > 0 ORDER BY {position} LIMIT ?",
        [after, upto, THE_END, limit],
    )
    games = [FinishedGame(UUID(str(game)), steps, cursor) for game, steps, cursor in rows]
    cursor = games[-1].cursor if len(games) == limit else upto
    return FinishedPage(games, cursor, cursor < head)
