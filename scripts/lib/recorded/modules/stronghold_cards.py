"""Stronghold Cards."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.modules.stronghold_cards import MOBILE, StrongholdCards
from kanly.domain.position import Position
from kanly.infra.staging import Staging
from scripts.lib.recorded.game_positions import NOT_AT_THE_END
from scripts.lib.recorded.moves import Action, Json, Move, verb
from scripts.lib.recorded.positions import describes, lays_out

NOT_AT_THE_END.add("stronghold_cards")
# The one card that a recording does not name after its stronghold.
MOBILE_CARD = "ixian_hidden_mobile_stronghold"


@verb("copy_stronghold_card")
def copy_stronghold_card(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"card": a["card"]}, optional=True)


@lays_out
def hand_out(staging: Staging, position: Json) -> None:
    if holders := position.get("stronghold_cards"):
        StrongholdCards.to_change(staging.p).holders = {
            MOBILE if card == MOBILE_CARD else card: each for card, each in holders.items()
        }


@describes
def holders(p: Position, position: Json) -> None:
    held = StrongholdCards.of(p).holders
    position["stronghold_cards"] = {MOBILE_CARD if card == MOBILE else card: each for card, each in held.items()}
