"""The three tech tokens."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.position import Position
from kanly.infra.staging import Staging
from scripts.lib.recorded.moves import Action, Json, Move, verb
from scripts.lib.recorded.positions import describes, lays_out


@verb("take_tech_token")
def take_tech_token(a: Action) -> Iterator[Move]:
    fact = {"type": "tech_token_taken", "token": a["token"], "faction": a.seat}
    yield Move(a.seat, "take_tech_token", {"token": a["token"]}, optional=True, fact=fact)


@lays_out
def hand_out(staging: Staging, position: Json) -> None:
    for faction, sheet in position["factions"].items():
        staging.p.tech_tokens |= dict.fromkeys(sheet.get("tech_tokens", ()), faction)


@describes
def holders(p: Position, position: Json) -> None:
    for token, faction in p.tech_tokens.items():
        position["factions"][faction].setdefault("tech_tokens", []).append(token)
