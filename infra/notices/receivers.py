"""Who wants notices, and where. Stored data, and no read model.

A receiver hangs on the token that added it, its anchor, and ends with that token. A person's covers all their seats,
a seat's covers that seat, and the host's is the table's channel.
"""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct

from kanly.infra.notices.addresses import EMAIL, Address
from kanly.infra.people.ties import ties_at, ties_of
from kanly.infra.service.credentials import HOST, PERSON, SEAT, Caller
from kanly.infra.service.denial import Denied
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import Sql, marks

MOST_RECEIVERS = 10
CHANNEL = 0  # in place of a chair
LIVE = "kanly_receivers AS r JOIN kanly_credentials AS c ON c.digest = r.anchor AND c.revoked_at IS NULL"

_TABLES = {
    # `code` is what an email's owner has yet to confirm. `held_by` is the sending that has it, until `not_before`.
    "kanly_receivers": (
        "receiver TEXT PRIMARY KEY, anchor TEXT NOT NULL, service TEXT NOT NULL, url TEXT NOT NULL,"
        " label TEXT NOT NULL, site TEXT NOT NULL, added_at BIGINT NOT NULL, code TEXT, held_by TEXT,"
        " not_before BIGINT NOT NULL DEFAULT 0, failures BIGINT NOT NULL DEFAULT 0, error TEXT, UNIQUE (anchor, url)"
    ),
    "kanly_outbox": (
        "receiver TEXT, game_id TEXT, chair BIGINT, due_at BIGINT, stirred BIGINT NOT NULL, told TEXT NOT NULL,"
        " PRIMARY KEY (receiver, game_id, chair)"
    ),
    "kanly_outbox_position": "one BIGINT PRIMARY KEY, position BIGINT NOT NULL, link TEXT",
    "kanly_notice_keys": "name TEXT PRIMARY KEY, secret TEXT NOT NULL",
}


class Receiver(Struct):
    """`error` is why the latest notice did not arrive. An email address gets no notices until it is `confirmed`."""

    receiver: str
    service: str
    label: str
    confirmed: bool
    error: str | None


class Interest(NamedTuple):
    """A receiver's, in one chair of one game."""

    receiver: str
    game: UUID
    chair: int


def prepare(store: Store) -> None:
    with store.db.write(lock="schema") as tx:
        if not _TABLES.keys() <= tx.tables():
            for table, columns in _TABLES.items():
                tx.rows(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
            tx.rows("CREATE INDEX IF NOT EXISTS kanly_outbox_by_due ON kanly_outbox (due_at)")
            tx.rows("INSERT INTO kanly_outbox_position VALUES (1, 0, NULL) ON CONFLICT DO NOTHING")


def add(tx: Sql, owner: Caller, address: Address, site: str) -> str:
    """Adding the same address again gives the receiver that it already is."""
    held: dict[str, str] = dict(tx.rows("SELECT url, receiver FROM kanly_receivers WHERE anchor = ?", [owner.digest]))
    if address.url in held:
        return held[address.url]
    if len(held) >= MOST_RECEIVERS:
        raise Denied(409, "too_many_receivers", f"Notices can go to {MOST_RECEIVERS} places. Remove one first.")
    id, code = secrets.token_hex(8), secrets.token_hex(5) if address.service == EMAIL else None
    tx.rows(
        "INSERT INTO kanly_receivers (receiver, anchor, service, url, label, site, added_at, code)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [id, owner.digest, *address, site, now_ms(), code],
    )
    return id


def remove(tx: Sql, receiver: str) -> None:
    for table in ("kanly_receivers", "kanly_outbox"):
        tx.rows(f"DELETE FROM {table} WHERE receiver = ?", [receiver])


def sweep(store: Store) -> None:
    """Forget the addresses of tokens that have been replaced, and of people and games that have been erased."""
    dead = f"SELECT receiver FROM kanly_receivers WHERE receiver NOT IN (SELECT receiver FROM {LIVE})"
    for (receiver,) in store.db.rows(dead):
        with store.db.write() as tx:
            remove(tx, receiver)


def owned_by(store: Store, owner: Caller) -> list[Receiver]:
    sql = "SELECT receiver, service, label, code, error FROM kanly_receivers WHERE anchor = ? ORDER BY added_at, label"
    rows = store.db.rows(sql, [owner.digest])
    return [Receiver(id, service, label, code is None, error) for id, service, label, code, error in rows]


def has_channel(store: Store, game: UUID) -> bool:
    return any(each.chair == CHANNEL for each in interested_in(store, [game]))


def games_of(store: Store, owner: Caller) -> list[UUID]:
    return list({tie.game for tie in ties_of(store, str(owner.game))}) if owner.role == PERSON else [owner.game]


def interested_in(store: Store, games: Sequence[UUID]) -> list[Interest]:
    """An address that a seat and its person have both given counts once."""
    if not games:
        return []
    chairs: dict[str, list[tuple[UUID, int]]] = {}
    ids = [*map(str, games)]
    # A player whose seat a substitute has keeps their token and their tie, in another role.
    sql = f"SELECT digest FROM kanly_credentials WHERE role = ? AND game_id IN ({marks(ids)})"
    seated = {digest for (digest,) in store.db.rows(sql, [SEAT, *ids])}
    for tie in ties_at(store, games):
        if tie.anchor in seated:
            chairs.setdefault(tie.player, []).append((tie.game, tie.chair))
    owners = [*ids, *chairs]
    sql = (
        f"SELECT receiver, url, game_id, role, chair FROM {LIVE}"
        f" WHERE code IS NULL AND role IN (?, ?, ?) AND game_id IN ({marks(owners)}) ORDER BY added_at, receiver"
    )
    found: dict[tuple[str, UUID, int], Interest] = {}
    for receiver, url, owner, role, chair in store.db.rows(sql, [PERSON, SEAT, HOST, *owners]):
        for game, number in chairs[owner] if role == PERSON else [(UUID(owner), CHANNEL if role == HOST else chair)]:
            found.setdefault((url, game, number), Interest(receiver, game, number))
    return list(found.values())
