"""Calling the judge to a moment. A call may speak of the caller's own secrets, so only they and the judge see it."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from kanly.infra.service.credentials import JUDGE, Caller
from kanly.infra.service.denial import Denied
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import marks

MOST_CALLS = 50


class Call(Struct):
    """`call` is the chair and its own count, as in 2-1. Only the judge is told the `step` of the seat's `cursor`."""

    call: str
    chair: int
    faction: str | None
    at: int
    cursor: int
    step: int | None
    text: str
    answer: str | None


def call(store: Store, seat: Caller, faction: str | None, cursor: int, step: int, text: str, key: str | None) -> Call:
    game = str(seat.game)
    with store.db.write(lock=f"calls/{game}") as tx:
        earlier = tx.rows(
            "SELECT number, key, text FROM kanly_calls WHERE game_id = ? AND chair = ?", [game, seat.chair]
        )
        number, said = next(((n, said) for n, used, said in earlier if key and used == key), (None, text))
        if said != text:
            raise Denied(409, "key_reused", "That idempotency key was used for a different call.")
        if number is None:
            if (number := len(earlier) + 1) > MOST_CALLS:
                raise Denied(409, "too_many_calls", f"A seat can call the judge {MOST_CALLS} times in a game.")
            row = [game, seat.chair, number, key, now_ms(), faction, cursor, step, text]
            tx.rows(f"INSERT INTO kanly_calls VALUES ({marks(row)}, NULL)", row)
    return next(each for each in calls_for(store, seat) if each.call == f"{seat.chair}-{number}")


def answer(store: Store, judge: Caller, id: str, text: str) -> Call:
    """A later answer takes the place of an earlier one."""
    if (found := next((each for each in calls_for(store, judge) if each.call == id), None)) is None:
        raise Denied(404, "unknown_call", "This game has no such call.")
    with store.db.write() as tx:
        sql = "UPDATE kanly_calls SET answer = ? WHERE game_id = ? AND chair = ? AND number = ?"
        tx.rows(sql, [text, str(judge.game), *map(int, id.split("-"))])
    found.answer = text
    return found


def calls_for(store: Store, caller: Caller) -> list[Call]:
    sql = "SELECT number, chair, faction, at, seen, step, text, answer FROM kanly_calls WHERE game_id = ?"
    rows, judge = store.db.rows(f"{sql} ORDER BY at, chair, number", [str(caller.game)]), caller.role == JUDGE
    return [
        Call(f"{chair}-{number}", chair, faction, at, cursor, step if judge else None, text, answer)
        for number, chair, faction, at, cursor, step, text, answer in rows
        if judge or chair == caller.chair
    ]


def open_calls(store: Store, games: Sequence[str]) -> dict[str, int]:
    sql = f"SELECT game_id, COUNT(*) FROM kanly_calls WHERE answer IS NULL AND game_id IN ({marks(games)})"
    return dict(store.db.rows(f"{sql} GROUP BY game_id", games)) if games else {}
