"""Adding steps to the log. An append stands only on its stored predecessor, because a database can go back in time."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from eventsourcing.persistence import IntegrityError, StoredEvent

from kanly.infra.store.packing import HEAD, link_in
from kanly.infra.store.sql import LOG, Database, Sql, Statement

COLUMNS = ("originator_id", "originator_version", "topic", "state")
GAMES_AT_ONCE = 200


@dataclass(frozen=True)
class StoredStep(StoredEvent):
    """`follows` is the link of the step that it was decided on, if that is known."""

    follows: str = ""


class Appending:
    """Takes the place of a recorder's own insert, which knows of no predecessor and locks vacuum out of the log."""

    db: Database

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        # One append at a time keeps the log in the order of its commits, so that a follower misses nothing.
        with self.db.write(lock=LOG) as tx:
            append(tx, stored_events, kwargs.get("also", ()))


def append(tx: Sql, steps: Sequence[StoredEvent], also: Sequence[Statement]) -> None:
    rows = [(as_uuid(step.originator_id).hex, step.originator_version, step.topic, step.state) for step in steps]
    new = {row[:2] for row in rows}
    needed = [
        (game, number - 1, step.follows if isinstance(step, StoredStep) else "")
        for step, (game, number, _, _) in zip(steps, rows, strict=True)
        if number > 1 and (game, number - 1) not in new
    ]
    if not all_stored(tx, needed):
        raise IntegrityError("The step before this one is not in the database.")
    tx.insert(LOG, COLUMNS, rows)
    for statement in also:
        tx.rows(*statement)


def all_stored(tx: Sql, steps: Sequence[tuple[str, int, str]]) -> bool:
    """Whether the log has each game's step of this number, and with this link if one is given."""
    chunks = [steps[start : start + GAMES_AT_ONCE] for start in range(0, len(steps), GAMES_AT_ONCE)]
    return all(_are_stored(tx, chunk) for chunk in chunks)


def rehearse(db: Database) -> None:
    """Raises if a step could not be stored now, and stores nothing.

    A full disk still has room for an update, so this needs new pages in the log itself.
    """
    game = uuid4().hex
    with suppress(_Rehearsed), db.write(lock=LOG) as tx:
        tx.insert(LOG, COLUMNS, [(game, number, "", os.urandom(1500)) for number in range(16)])
        raise _Rehearsed


def as_uuid(game: UUID | str) -> UUID:
    return game if isinstance(game, UUID) else UUID(game)


class _Rehearsed(Exception):
    pass


def _are_stored(tx: Sql, steps: Sequence[tuple[str, int, str]]) -> bool:
    wanted = " OR ".join(["(originator_id = ? AND originator_version = ?)"] * len(steps))
    sql = f"SELECT originator_id, originator_version, substr({tx.state}, 1, {HEAD}) FROM {LOG} WHERE {wanted}"
    rows = tx.rows(sql, [each for step in steps for each in step[:2]])
    links = {(as_uuid(game).hex, number): link_in(head) for game, number, head in rows}
    return all((game, number) in links and links[game, number].startswith(link) for game, number, link in steps)
