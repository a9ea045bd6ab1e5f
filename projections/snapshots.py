"""A finished game's state, kept so that it can be opened without a fold. Its chain is checked all the same."""

from __future__ import annotations

import hmac
from collections.abc import Sequence
from uuid import UUID

import msgspec

from kanly.domain.game import Game
from kanly.domain.record import State
from kanly.domain.steps import link_of
from kanly.projections.versions import VIEWS

SEAL = 32
_STATE = msgspec.msgpack.Decoder(State)


def snapshot_of(game: Game) -> bytes:
    state = msgspec.msgpack.encode(game.state)
    return _seal(game.id, game.record.secret, state) + state


def restored(game: UUID, snapshot: bytes, chain: Sequence[tuple[str, bytes]]) -> Game | None:
    """`chain` has each step's link and written body. None unless it is sound, and the snapshot is of its end."""
    try:
        state = _STATE.decode(snapshot[SEAL:])
        secret = bytes.fromhex(state.record.secret)
    except (msgspec.DecodeError, ValueError):
        return None
    if snapshot[:SEAL] != _seal(game, state.record.secret, snapshot[SEAL:]):
        return None
    previous = ""
    for link, written in chain:
        if link != link_of(secret, previous, written):
            return None
        previous = link
    return Game.resumed(game, len(chain), state) if previous == state.record.link else None


def _seal(game: UUID, secret: str, state: bytes) -> bytes:
    """It shows a snapshot that has decayed, or is another game's or another version's."""
    return hmac.digest(f"snapshot/{VIEWS}/{game}/{secret}".encode(), state, "sha256")
