"""The choices of setup."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.factions import (
    BENE_GESSERIT,
    FREMEN,
)
from scripts.lib.recorded.moves import (
    Action,
    Move,
    verb,
)


@verb("predict")
def predict(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "predict", {"faction": a["faction"], "turn": a["turn"]})


@verb("keep_traitor")
def keep_traitor(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "keep_traitor", {"traitor": a["leader"]})


@verb("keep_starting_card")
def keep_starting_card(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "starting_card", {"card": a["card"]})


@verb("place_forces")
def place_forces(a: Action) -> Iterator[Move]:
    if a.seat != FREMEN:
        yield Move(a.seat, "place_advisor" if a.seat == BENE_GESSERIT else "place_start", {"to": next(iter(a["to"]))})
        return
    forces, elites = (
        {place: {kind: each[kind]} for place, each in a["to"].items() if each.get(kind)}
        for kind in ("ordinary", "elite")
    )
    count = sum(each["elite"] for each in elites.values())
    yield Move(a.seat, "place_fremen", {"elite": count, "forces": forces, "elites": elites})
