"""Share tokens. Each lets its holder review one finished game as a watcher would, with nobody's private talk."""

from __future__ import annotations

from kanly.infra.service.credentials import SHARED, Caller, granting, new_token
from kanly.infra.service.denial import Denied
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store

MOST_SHARES = 50

# The host has no chair.
_MADE_BY = "game_id = ? AND role = ? AND COALESCE(chair, 0) = ?"


def share(store: Store, maker: Caller) -> str:
    token = new_token()
    with store.db.write(lock=f"shares/{maker.game}") as tx:
        if tx.value(f"SELECT COUNT(*) FROM kanly_credentials WHERE {_MADE_BY}", _made_by(maker)) >= MOST_SHARES:
            raise Denied(409, "too_many_shares", f"One player can make {MOST_SHARES} links to a replay.")
        tx.rows(*granting(token, maker.game, SHARED, maker.chair))
    return token


def stop_sharing(store: Store, maker: Caller) -> None:
    """The tokens that others at the table made go on working."""
    with store.db.write(lock=f"shares/{maker.game}") as tx:
        sql = f"UPDATE kanly_credentials SET revoked_at = ? WHERE {_MADE_BY} AND revoked_at IS NULL"
        tx.rows(sql, [now_ms(), *_made_by(maker)])


def _made_by(maker: Caller) -> list[object]:
    return [str(maker.game), SHARED, maker.chair or 0]
