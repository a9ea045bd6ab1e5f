"""The tables about who is who. They are stored data, not read models: a backup must have them."""

from __future__ import annotations

from kanly.infra.store import Store

_TABLES = {
    # A person's sign-in token has the role `person`, and their id for `game_id`.
    "kanly_credentials": (
        "digest TEXT PRIMARY KEY, game_id TEXT NOT NULL, role TEXT NOT NULL, chair BIGINT, revoked_at BIGINT"
    ),
    # Why a token was revoked, where its holder is owed the reason.
    "kanly_farewells": "digest TEXT PRIMARY KEY, game_id TEXT NOT NULL, why TEXT NOT NULL",
    "kanly_people": (
        "player TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE, created_at BIGINT NOT NULL"
    ),
    # `anchor` is the digest of the seat's or the host's token. The host's chair is 0.
    "kanly_ties": (
        "anchor TEXT, player TEXT, game_id TEXT NOT NULL, chair BIGINT NOT NULL, at BIGINT NOT NULL,"
        " PRIMARY KEY (anchor, player)"
    ),
    # A token that stands for its anchor, for as long as that and the sign-in token `via` both last.
    "kanly_passes": "digest TEXT PRIMARY KEY, game_id TEXT NOT NULL, anchor TEXT NOT NULL, via TEXT NOT NULL",
    "kanly_cards": "game_id TEXT PRIMARY KEY, title TEXT, folded TEXT, league TEXT",
    "kanly_leagues": "league TEXT PRIMARY KEY, name TEXT NOT NULL, organiser TEXT",
    "kanly_league_hosts": "league TEXT, player TEXT, PRIMARY KEY (league, player)",
    "kanly_presets": (
        "player TEXT, preset TEXT, name TEXT NOT NULL, options TEXT NOT NULL, PRIMARY KEY (player, preset)"
    ),
    "kanly_oversight": (
        "game_id TEXT, period BIGINT, kind TEXT, chair BIGINT, text TEXT, at BIGINT NOT NULL, last_at BIGINT NOT NULL,"
        " times BIGINT NOT NULL, PRIMARY KEY (game_id, period, kind, chair, text)"
    ),
    "kanly_calls": (
        "game_id TEXT, chair BIGINT, number BIGINT, key TEXT, at BIGINT NOT NULL, faction TEXT, seen BIGINT NOT NULL,"
        " step BIGINT NOT NULL, text TEXT NOT NULL, answer TEXT, PRIMARY KEY (game_id, chair, number)"
    ),
}
_INDEXES = {
    "kanly_credentials_by_game": "kanly_credentials (game_id)",
    "kanly_credentials_by_revocation": "kanly_credentials (revoked_at)",
    "kanly_ties_by_game": "kanly_ties (game_id)",
    "kanly_ties_by_player": "kanly_ties (player)",
    "kanly_cards_by_league": "kanly_cards (league)",
}
OF_A_GAME = [table for table, columns in _TABLES.items() if "game_id " in columns]


def is_prepared(store: Store) -> bool:
    """A database that was never served has none of them."""
    with store.db.read() as connection:
        return _TABLES.keys() <= connection.tables()


def prepare(store: Store) -> None:
    if not is_prepared(store):
        with store.db.write(lock="schema") as tx:
            for table, columns in _TABLES.items():
                tx.rows(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
            for index, columns in _INDEXES.items():
                tx.rows(f"CREATE INDEX IF NOT EXISTS {index} ON {columns}")
