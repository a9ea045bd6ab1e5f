"""Long work, as a generator that yields between its parts. A server can then share out its time, or drop it."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TypeAlias, TypeVar
from uuid import UUID

from kanly.infra.store import Store, UnknownGame
from kanly.infra.store.sql import LOG, Row

T = TypeVar("T")
InParts: TypeAlias = Generator[None, None, T]

STEPS_A_PART = 200


def finished(work: InParts[T]) -> T:
    """Do all of it now."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def length_of(store: Store, game: UUID) -> int:
    """The number of its last step. Unlike `Store.lengths`, it finds a game that has lost its first."""
    last = store.db.value(f"SELECT MAX(originator_version) FROM {LOG} WHERE originator_id = ?", [game.hex])
    if last is None:
        raise UnknownGame(f"There is no game {game}.")
    return int(last)


def pages(store: Store, game: UUID, upto: int) -> Iterator[list[Row]]:
    """A game's stored lines, sound or not, a few at a time."""
    sql = f"SELECT MIN(originator_version) FROM {LOG} WHERE originator_id = ? AND originator_version > ?"
    after = 0
    while after < upto:
        if page := store.lines(game, after, min(after + STEPS_A_PART, upto)):
            yield page
            after += STEPS_A_PART
        else:
            # The gap in a damaged game can be of any width.
            after = (store.db.value(sql, [game.hex, after]) or upto + 1) - 1
