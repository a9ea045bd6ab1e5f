"""Whose seat is whose. A tie lasts as long as the seat's token that made it, so whatever ends that token ends it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct

from kanly.infra.judging.oversight import noting_token
from kanly.infra.service.credentials import HOST, SEAT, Caller, digest_of, new_token
from kanly.infra.service.denial import Denied
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import Statement, marks

HOSTS_CHAIR = 0
_LIVE = "kanly_ties AS t JOIN kanly_credentials AS c ON c.digest = t.anchor AND c.revoked_at IS NULL"


class Tie(NamedTuple):
    game: UUID
    chair: int
    player: str
    anchor: str
    # That of its token, which is neither a seat's nor the host's while a substitute plays.
    role: str = SEAT

    @property
    def caller(self) -> Caller:
        return Caller(self.game, self.role, self.chair or None, self.anchor)


class Pass(Struct):
    """A token that works as the seat's or the host's own, until that or the sign-in link is replaced."""

    chair: int | None
    host: bool
    token: str


def tying(player: str, token: str, game: UUID, chair: int | None) -> Statement:
    return _tying(Tie(game, chair or HOSTS_CHAIR, player, digest_of(token)))


def claim(store: Store, player: str, caller: Caller) -> None:
    tie = Tie(caller.game, caller.chair or HOSTS_CHAIR, player, caller.digest)
    with store.db.write(lock=f"ties/{caller.game}") as tx:
        others = tx.value("SELECT COUNT(*) FROM kanly_ties WHERE anchor = ? AND player <> ?", [tie.anchor, player])
        if others:
            raise Denied(409, "seat_claimed", "Another person has claimed that place at the table.")
        tx.rows(*_tying(tie))


def ties_of(store: Store, player: str) -> list[Tie]:
    """The newest first."""
    return _ties(store, "t.player = ? ORDER BY t.at DESC, t.chair DESC", [player])


def ties_at(store: Store, games: Sequence[UUID]) -> list[Tie]:
    """Of those who hold their places now."""
    condition = f"t.game_id IN ({marks(games)}) AND c.role IN (?, ?) ORDER BY t.at, t.player"
    return _ties(store, condition, [*map(str, games), SEAT, HOST]) if games else []


def people_at(store: Store, game: UUID) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for tie in ties_at(store, [game]):
        found.setdefault(tie.chair, []).append(tie.player)
    return found


def passes(store: Store, player: str, sign_in: str, game: UUID) -> list[Pass]:
    """They follow from the sign-in token, so each of a person's devices is given the same ones."""
    given = []
    ties = _ties(store, "t.player = ? AND t.game_id = ? ORDER BY t.at, t.chair", [player, str(game)])
    with store.db.write() as tx:
        for tie in ties:
            token = new_token(sign_in, f"pass/{tie.anchor}")
            sql = "INSERT INTO kanly_passes VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING digest"
            if tx.rows(sql, [digest_of(token), str(game), tie.anchor, digest_of(sign_in)]):
                tx.rows(*noting_token(game, tie.chair, "Its player opened it with their sign-in link."))
            given.append(Pass(tie.chair or None, not tie.chair, token))
    return given


def _tying(tie: Tie) -> Statement:
    sql = "INSERT INTO kanly_ties VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return sql, [tie.anchor, tie.player, str(tie.game), tie.chair, now_ms()]


def _ties(store: Store, condition: str, params: Sequence[str]) -> list[Tie]:
    rows = store.db.rows(
        f"SELECT t.game_id, t.chair, t.player, t.anchor, c.role FROM {_LIVE} WHERE {condition}", params
    )
    return [Tie(UUID(game), *rest) for game, *rest in rows]
