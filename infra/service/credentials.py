"""Tokens. They are not game events: only their hashes are stored, apart from the log."""

from __future__ import annotations

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct

from kanly.domain.game import Game
from kanly.infra.judging.oversight import noting_token
from kanly.infra.people import schema
from kanly.infra.service.denial import Denied
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import Statement, marks

SEAT, HOST, INVITED, JUDGE, WATCHER, SHARED = "seat", "host", "invited", "judge", "watcher", "shared"

PERSON = "person"
# A player whose seat a substitute has.
AWAY = "away"
REMOVED, RESEATED = "removed", "reseated"
_FAREWELLS = {
    REMOVED: "The host has removed you from this table.",
    RESEATED: "This seat has been given a new link, so yours no longer works.",
}


class Caller(NamedTuple):
    """Who is asking, about which game. `digest` is the hash of their token; a watcher and the judge have none.

    With a person's pass, `digest` is that of the token which it stands for, and `via` that of their sign-in token.
    """

    game: UUID
    role: str
    chair: int | None = None
    digest: str = ""
    via: str = ""

    @property
    def name(self) -> str:
        """What idempotency keys are counted under. It survives the rotation of a token."""
        return f"chair{self.chair}" if self.role == SEAT else self.role


class NewToken(Struct):
    """A seat's token, shown only here, and the step of the ruling that gave it."""

    game: UUID
    step: int
    faction: str
    token: str


def chair_of(game: Game, faction: str) -> int:
    return next(number for number, chair in game.record.chairs.items() if chair.faction == faction)


def new_token(retry_secret: str | None = None, earlier: str = "") -> str:
    """256 bits. With a `retry_secret` the same request gives the same token, so a lost reply loses no seat."""
    if retry_secret is None:
        return secrets.token_urlsafe(32)
    return urlsafe_b64encode(hmac.digest(retry_secret.encode(), earlier.encode(), "sha256")).decode().rstrip("=")


def digest_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def granting(token: str, game: UUID, role: str, chair: int | None = None) -> Statement:
    return "INSERT INTO kanly_credentials VALUES (?, ?, ?, ?, NULL)", (digest_of(token), str(game), role, chair)


def opening_under(key: str, game: UUID) -> Statement:
    """Claims an idempotency key for a new table. The row counts as revoked, so it lets nobody in."""
    return "INSERT INTO kanly_credentials VALUES (?, ?, 'key', NULL, 0)", (_digest_of_key(key), str(game))


def _digest_of_key(key: str) -> str:
    return f"key/{digest_of(key)}"


def revoking(caller: Caller) -> Statement:
    sql = "UPDATE kanly_credentials SET revoked_at = ? WHERE digest = ? AND revoked_at IS NULL"
    return sql, (now_ms(), caller.digest)


def revoking_chair(game: UUID, chair: int) -> Statement:
    sql = "UPDATE kanly_credentials SET revoked_at = ? WHERE game_id = ? AND chair = ? AND revoked_at IS NULL"
    return sql, (now_ms(), str(game), chair)


def revoking_chairs_after(game: UUID, chair: int) -> Statement:
    sql = "UPDATE kanly_credentials SET revoked_at = ? WHERE game_id = ? AND chair > ? AND revoked_at IS NULL"
    return sql, (now_ms(), str(game), chair)


def replacing_chair(token: str, game: UUID, chair: int) -> list[Statement]:
    """For one transaction, after which `token` is the chair's only one."""
    return [
        _locking_chair(game, chair),
        *dismissing(game, chair, RESEATED),
        granting(token, game, SEAT, chair),
        noting_token(game, chair, "It was given a new token, and its old one was ended."),
    ]


def dismissing(game: UUID, chair: int, why: str) -> list[Statement]:
    """Revokes a chair's tokens, and keeps the reason for whoever tries one."""
    sql = (
        "INSERT INTO kanly_farewells SELECT digest, game_id, ? FROM kanly_credentials"
        " WHERE game_id = ? AND chair = ? AND revoked_at IS NULL ON CONFLICT DO NOTHING"
    )
    return [(sql, (why, str(game), chair)), revoking_chair(game, chair)]


def _locking_chair(game: UUID, chair: int | None) -> Statement:
    """Without it, a revocation on PostgreSQL would miss the token that a rotation is just adding."""
    return "UPDATE kanly_credentials SET chair = chair WHERE game_id = ? AND chair = ?", (str(game), chair)


def unknown_token() -> Denied:
    return Denied(401, "unknown_token", "That link or token no longer works: it is mistyped, used up or replaced.")


class Dismissed(Denied):
    """An unknown token whose holder is owed the reason."""

    def __init__(self, why: str) -> None:
        super().__init__(401, "unknown_token", _FAREWELLS[why])
        self.why = why


class Credentials:
    def __init__(self, store: Store) -> None:
        self._db = store.db
        schema.prepare(store)

    def holders(self, tokens: Sequence[str]) -> list[Caller | None]:
        digests = [digest_of(token) for token in tokens]
        rows = self._db.rows(
            "SELECT game_id, role, chair, digest FROM kanly_credentials"
            f" WHERE digest IN ({marks(digests)}) AND revoked_at IS NULL",
            digests,
        )
        found = {digest: Caller(UUID(game), role, chair, digest) for game, role, chair, digest in rows}
        if rest := [digest for digest in digests if digest not in found]:
            passes = self._db.rows(
                "SELECT p.digest, c.game_id, c.role, c.chair, c.digest, p.via FROM kanly_passes AS p"
                " JOIN kanly_credentials AS c ON c.digest = p.anchor AND c.revoked_at IS NULL"
                " JOIN kanly_credentials AS v ON v.digest = p.via AND v.revoked_at IS NULL"
                f" WHERE p.digest IN ({marks(rest)})",
                rest,
            )
            found |= {digest: Caller(UUID(game), *others) for digest, game, *others in passes}
        return [found.get(digest) for digest in digests]

    def refusal_of(self, token: str) -> Denied:
        """For a token that has no holder."""
        sql = "SELECT why FROM kanly_farewells WHERE digest IN (?, (SELECT anchor FROM kanly_passes WHERE digest = ?))"
        why = self._db.value(sql, [digest_of(token)] * 2)
        return Dismissed(why) if why else unknown_token()

    def person_behind(self, caller: Caller) -> str | None:
        """Whose pass the caller showed, if it was one."""
        player: str | None = self._db.value("SELECT game_id FROM kanly_credentials WHERE digest = ?", [caller.via])
        return player

    def was_issued(self, token: str) -> bool:
        return bool(self._db.rows("SELECT 1 FROM kanly_credentials WHERE digest = ?", [digest_of(token)]))

    def issue_seat(self, game: UUID, chair: int) -> str:
        """A token for a chair of a game that was not begun over HTTP, in place of any that it had."""
        token = new_token()
        with self._db.write() as tx:
            for statement in replacing_chair(token, game, chair):
                tx.rows(*statement)
        return token

    def opened_under(self, key: str) -> UUID | None:
        game = self._db.value("SELECT game_id FROM kanly_credentials WHERE digest = ?", [_digest_of_key(key)])
        return UUID(game) if game else None

    def invite(self, game: UUID, most: int, token: str) -> None:
        with self._db.write(lock=f"invitations/{game}") as tx:
            if tx.rows("SELECT 1 FROM kanly_credentials WHERE digest = ?", [digest_of(token)]):
                return
            sql = "SELECT COUNT(*) FROM kanly_credentials WHERE game_id = ? AND role = ?"
            if tx.value(sql, [str(game), INVITED]) >= most:
                raise Denied(409, "too_many_invitations", f"A table can give out {most} invitations.")
            tx.rows(*granting(token, game, INVITED))

    def rotate(self, caller: Caller, token: str, also: Sequence[Statement] = ()) -> None:
        with self._db.write() as tx:
            tx.rows(*_locking_chair(caller.game, caller.chair))
            sql, params = revoking(caller)
            if not tx.rows(f"{sql} RETURNING digest", params):
                raise unknown_token()
            tx.rows(*granting(token, caller.game, caller.role, caller.chair))
            for statement in (noting_token(caller.game, caller.chair, "Its holder replaced its token."), *also):
                tx.rows(*statement)

    def revoked_since(self, time: int) -> set[str]:
        rows = self._db.rows("SELECT digest FROM kanly_credentials WHERE revoked_at >= ?", [time])
        return {digest for (digest,) in rows}
