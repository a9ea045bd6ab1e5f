"""The outbox: for each receiver and chair, how far it has been told and when to look at its game again.

A row holds no text. The notice is written when it is sent, so a burst of steps becomes one, and a move that has been
made meanwhile is not asked for. The follower commits its position in the log together with the rows that it stirs.
"""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterable
from typing import NamedTuple

import msgspec
from msgspec import Struct

from kanly.infra.notices import receivers
from kanly.infra.notices.addresses import Undeliverable
from kanly.infra.notices.receivers import LIVE, Interest
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import Sql, marks

BATCH = 400
# A receiver is held by one sending at a time. If that server dies, another takes it up after this long.
HOLD_MS = 60_000
FIRST_RETRY_MS, LONGEST_RETRY_MS = 30_000, 3600_000
# About three days of tries. A test from its owner starts it again.
MOST_FAILURES = 80
# In place of a game: the row of a greeting or a test.
NO_GAME = ""


class Told(Struct, omit_defaults=True):
    """The last step passed, the prompts announced and warned of, and the times of the last notice and move."""

    step: int = 0
    asked: list[str] = []
    warned: list[str] = []
    at: int = 0
    moved_at: int = 0


class Errand(NamedTuple):
    """A row that is due, with its receiver."""

    receiver: str
    game: str
    chair: int
    stirred: int
    told: Told
    service: str
    url: str
    site: str
    added_at: int
    code: str | None
    failures: int
    hold: str


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db

    def follow(self) -> bool:
        """Stir the rows of games that have new steps. Are there more steps to follow?"""
        ((position, link),) = self._db.rows("SELECT position, link FROM kanly_outbox_position")
        page = self._store.page_after(position, link, BATCH)
        if page == []:
            return False
        # With None the database has gone back in time, and the log is gone through again.
        firsts = {each.game: each.number for each in reversed(page or ())}
        interests = receivers.interested_in(self._store, list(firsts))
        with self._db.write(lock="outbox") as tx:
            if tx.value("SELECT position FROM kanly_outbox_position") == position:
                self.stir(tx, ((each, firsts[each.game] - 1) for each in interests))
                self.move_to(tx, *((page[-1].position, page[-1].link) if page else (0, None)))
        return page is None or len(page) == BATCH

    def move_to(self, tx: Sql, position: int, link: str | None) -> None:
        tx.rows("UPDATE kanly_outbox_position SET position = ?, link = ?", [position, link])

    def stir(self, tx: Sql, rows: Iterable[tuple[Interest, int]]) -> None:
        """Make each row due. One that is new begins after the given step."""
        for (receiver, game, chair), step in rows:
            self._make_due(tx, receiver, str(game), chair, Told(step))

    def greet(self, tx: Sql, receiver: str) -> None:
        sql = "UPDATE kanly_receivers SET failures = 0, error = NULL, not_before = 0"
        tx.rows(f"{sql} WHERE receiver = ? AND held_by IS NULL", [receiver])
        self._make_due(tx, receiver, NO_GAME, 0, Told())

    def take(self, most: int, most_failing: int) -> list[Errand]:
        """Hold up to so many receivers, each for its most pressing row. Those that work come first."""
        now, errands = now_ms(), []
        due = f"FROM {LIVE} JOIN kanly_outbox AS o USING (receiver) WHERE due_at <= ? AND not_before <= ?"
        sql = f"SELECT receiver, failures {due} AND failures < ? GROUP BY 1, 2 ORDER BY 2, MIN(due_at) LIMIT ?"
        for receiver, failures in self._db.rows(sql, [now, now, MOST_FAILURES, most]):
            if failures and (most_failing := most_failing - 1) < 0:
                break
            if errand := self._hold(receiver, now):
                errands.append(errand)
        return errands

    def keep_holding(self, holds: Collection[str]) -> None:
        with self._db.write() as tx:
            sql = f"UPDATE kanly_receivers SET not_before = ? WHERE held_by IN ({marks([*holds])})"
            tx.rows(sql, [now_ms() + HOLD_MS, *holds])

    def finish(self, errand: Errand, told: Told, next_look: int | None, *, sent: bool) -> None:
        """A row that was stirred meanwhile stays due."""
        with self._db.write() as tx:
            if self._release(tx, errand, 0, "failures = 0, error = NULL, " if sent else ""):
                tx.rows(
                    "UPDATE kanly_outbox SET told = ?, due_at = CASE WHEN stirred = ? THEN ? ELSE due_at END"
                    " WHERE receiver = ? AND game_id = ? AND chair = ?",
                    [_text(told), errand.stirred, next_look, *errand[:3]],
                )

    def fail(self, errand: Errand, failure: Undeliverable) -> None:
        wait = min(max(FIRST_RETRY_MS * 2**errand.failures, failure.rest_ms), LONGEST_RETRY_MS)
        with self._db.write() as tx:
            if self._release(tx, errand, now_ms() + wait, "failures = failures + 1, "):
                tx.rows("UPDATE kanly_receivers SET error = ? WHERE receiver = ?", [str(failure), errand.receiver])
                # Its other rows get their turn, in case it is this one that cannot be sent.
                sql = "UPDATE kanly_outbox SET due_at = ? WHERE receiver = ? AND game_id = ? AND chair = ?"
                tx.rows(sql, [now_ms(), *errand[:3]])
                if failure.gone:
                    receivers.remove(tx, errand.receiver)

    def _hold(self, receiver: str, now: int) -> Errand | None:
        hold = secrets.token_hex(8)
        with self._db.write() as tx:
            held = tx.rows(
                "UPDATE kanly_receivers SET held_by = ?, not_before = ? WHERE receiver = ? AND not_before <= ?"
                " RETURNING service, url, site, added_at, code, failures",
                [hold, now + HOLD_MS, receiver, now],
            )
            if not held:
                return None
            # Read only now: another server may have sent it since it was found due.
            sql = "SELECT game_id, chair, stirred, told FROM kanly_outbox WHERE receiver = ? AND due_at <= ?"
            for game, chair, stirred, told in tx.rows(f"{sql} ORDER BY due_at LIMIT 1", [receiver, now]):
                return Errand._make(
                    (receiver, game, chair, stirred, msgspec.json.decode(told, type=Told), *held[0], hold)
                )
            tx.rows("UPDATE kanly_receivers SET held_by = NULL, not_before = 0 WHERE receiver = ?", [receiver])
        return None

    def _release(self, tx: Sql, errand: Errand, not_before: int, more: str) -> bool:
        sql = f"UPDATE kanly_receivers SET {more}held_by = NULL, not_before = ? WHERE receiver = ? AND held_by = ?"
        return bool(tx.rows(f"{sql} RETURNING 1", [not_before, errand.receiver, errand.hold]))

    def _make_due(self, tx: Sql, receiver: str, game: str, chair: int, told: Told) -> None:
        tx.rows(
            "INSERT INTO kanly_outbox VALUES (?, ?, ?, ?, 0, ?) ON CONFLICT (receiver, game_id, chair)"
            " DO UPDATE SET due_at = excluded.due_at, stirred = kanly_outbox.stirred + 1",
            [receiver, game, chair, now_ms(), _text(told)],
        )


def _text(told: Told) -> str:
    return msgspec.json.encode(told).decode()
