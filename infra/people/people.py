"""A person: a name of their own and a sign-in token. There is no password."""

from __future__ import annotations

from collections.abc import Collection
from uuid import UUID, uuid4

from eventsourcing.persistence import IntegrityError
from msgspec import Struct

from kanly.infra.judging.lookup import BadInput
from kanly.infra.judging.oversight import noting_token
from kanly.infra.people.names import folded
from kanly.infra.people.ties import ties_of
from kanly.infra.service.credentials import PERSON, digest_of, granting
from kanly.infra.service.denial import Denied
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import marks


class Person(Struct, frozen=True):
    player: str
    name: str


def register(store: Store, name: str, token: str) -> Person:
    """If `token` is a person's already, this is a retry, and gives that person."""
    if not folded(name):
        raise BadInput("The name needs something that can be seen.")
    id = uuid4()
    try:
        with store.db.write() as tx:
            tx.rows("INSERT INTO kanly_people VALUES (?, ?, ?, ?)", [str(id), name, folded(name), now_ms()])
            tx.rows(*granting(token, id, PERSON))
    except IntegrityError:
        if first := signed_in(store, token):
            return first
        message = "Somebody has that name already. If it is you, open your sign-in link."
        raise Denied(409, "name_taken", message) from None
    return Person(str(id), name)


def signed_in(store: Store, token: str) -> Person | None:
    sql = (
        "SELECT player, name FROM kanly_credentials JOIN kanly_people ON player = game_id"
        " WHERE digest = ? AND role = ? AND revoked_at IS NULL"
    )
    return next((Person(*row) for row in store.db.rows(sql, [digest_of(token), PERSON])), None)


def unknown_player() -> Denied:
    return Denied(401, "unknown_player", "That sign-in link no longer works: it is mistyped or was replaced.")


def find(store: Store, typed: str) -> Person:
    """By id, or else by name."""
    key = folded(typed)
    sql = "SELECT player, name FROM kanly_people WHERE player = ? OR folded = ? ORDER BY player = ? DESC"
    for row in store.db.rows(sql, [key, key, key]):
        return Person(*row)
    raise Denied(404, "unknown_player", f"Nobody here is called {typed[:40]!r}.")


def named(store: Store, players: Collection[str]) -> dict[str, Person]:
    sql = f"SELECT player, name FROM kanly_people WHERE player IN ({marks([*players])})"
    return {row[0]: Person(*row) for row in store.db.rows(sql, [*players])} if players else {}


def replace_token(store: Store, person: Person, token: str, old: str | None) -> None:
    """Without the `old` one it is the judge's doing, which gives them the person's seats, so those tables are told."""
    ties = [] if old else ties_of(store, person.player)
    with store.db.write(lock=f"person/{person.player}") as tx:
        sql = "UPDATE kanly_credentials SET revoked_at = ? WHERE game_id = ? AND revoked_at IS NULL RETURNING digest"
        revoked = tx.rows(sql, [now_ms(), person.player])
        if old and (digest_of(old),) not in revoked:
            raise unknown_player()
        tx.rows(*granting(token, UUID(person.player), PERSON))
        for tie in ties:
            tx.rows(*noting_token(tie.game, tie.chair, "The judge made a new sign-in link for this chair's player."))
