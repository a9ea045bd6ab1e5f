"""Every stored game, with enough about each for a judge to find one."""

from __future__ import annotations

from collections.abc import Iterator
from uuid import UUID

from msgspec import Struct

from kanly.domain.record import FINISHED, LOBBY
from kanly.domain.steps import Damaged
from kanly.infra.follower import games_followed
from kanly.infra.judging.case import Case
from kanly.infra.store import DAMAGED, Listed, Store

# Most tables have started by this step, so that the rest need not be read to learn who plays.
OPENING = 16


class Entry(Struct):
    id: UUID
    status: str
    steps: int
    created_at: int | None = None
    factions: list[str] = []
    held: bool = False


def listing(store: Store) -> Iterator[Entry]:
    """Oldest first. A finished game is replayed only if a read model has found fault with it."""
    followed = games_followed(store)
    for game in store.games():
        steps_seen, faults = followed.get(str(game.id), (0, 0))
        try:
            if faults or steps_seen > game.steps:
                # The record of a fault outlasts its repair, and a running game may have grown meanwhile.
                Case(store, game.id)
            yield _entry(store, game)
        except Damaged:
            yield Entry(game.id, DAMAGED, game.steps)


def _entry(store: Store, game: Listed) -> Entry:
    record = store.load(game.id, at=OPENING).record
    if record.status == LOBBY:
        record = store.load(game.id).record
    factions = sorted(chair.faction for chair in record.chairs.values() if chair.faction)
    held = game.status != FINISHED and store.is_held(game.id)
    return Entry(game.id, game.status, game.steps, record.created_at, factions, held)
