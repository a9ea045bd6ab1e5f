"""What the secrets of the shared position could be. A frame's or a module's are declared beside the field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from kanly.domain.components.factions import NO_FIELD_TOKENS
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.secrecy import Secret, SecretEach
from kanly.domain.position import (
    DECK,
    SPICE_DECK,
    SPICE_PILES,
    TRAITOR_DECK,
    TRAITOR_PILES,
    TREACHERY_PILES,
    Bid,
    FactionState,
    Lot,
    Position,
    Side,
)
from kanly.domain.rules.phases.auction import Auction

_Note: TypeAlias = Secret | SecretEach
# The fields of a side that hold an element of its plan, and the value that it is held to.
FORESEEN = ("foreseen", "foreseen_too")
_FAMILIES = {
    **dict.fromkeys(TREACHERY_PILES, DECK),
    **dict.fromkeys(TRAITOR_PILES, TRAITOR_DECK),
    **dict.fromkeys(SPICE_PILES, SPICE_DECK),
}


def family_of(pile: str) -> str:
    """The pile after which its cards are named. A module's pile stands for itself."""
    return _FAMILIES.get(pile, pile)


def _among(family: str) -> Callable[[_Note], _Note]:
    return lambda note: replace(note, among=family)


def _afresh(candidates: Callable[[Position, Any], Sequence[Any]]) -> Callable[[_Note], _Note]:
    return lambda note: replace(note, afresh=candidates)


def _predictions(p: Position, state: FactionState) -> list[tuple[str, int]]:
    others = [faction for faction, each in p.factions.items() if each is not state]
    return [(faction, turn) for faction in others for turn in range(1, p.rules.turn_limit + 1)]


def _sealed_bids(p: Position, faction: FactionId) -> list[Bid]:
    if high := p.on_sale.high:
        return [high if high.faction == faction else Bid(faction, 0)]
    return [Bid(faction, amount) for amount in range(p.factions[faction].spice + 1)]


SHARED: dict[tuple[type, str], Callable[[_Note], _Note]] = {
    (Position, "storm_card"): _afresh(lambda p, _: range(1, 7)),
    (Position, "no_field"): _afresh(lambda p, _: NO_FIELD_TOKENS),
    (FactionState, "hand"): _among(DECK),
    (FactionState, "traitors"): _among(TRAITOR_DECK),
    (FactionState, "spice"): _afresh(lambda p, _: range(16)),
    (FactionState, "battle_losses"): _afresh(lambda p, _: range(8) if p.rules.advanced and p.turn else [0]),
    (FactionState, "prediction"): _afresh(_predictions),
    (Lot, "card"): _afresh(lambda p, _: [p.frame(Auction).card]),
    (Lot, "sealed"): _afresh(_sealed_bids),
    # `deal` has a sealed plan made again, by the prompt that made it.
    **{(Side, name): _afresh(lambda p, side: ()) for name in (*FORESEEN, "plan", "plan_seen")},
}
