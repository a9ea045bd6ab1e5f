"""Cancelling an advantage, and stopping a Karama."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from kanly.domain.components.factions import (
    FREMEN,
    GUILD,
    RICHESE,
)
from kanly.domain.position import Position
from scripts.lib.recorded.moves import (
    Action,
    Move,
    play,
    top_has,
    verb,
)

# Where a cancelled use is not listed, its owner declares any at this prompt.
UNLISTED_USES = {
    "place_worm": (FREMEN, "place_worm"),
    "cache_lot": (RICHESE, "announce_lot"),
    "turn_order": (GUILD, "turn_order"),
}


@verb("cancel")
def cancel(a: Action) -> Iterator[Move]:
    advantage, before = a["advantage"], a.earlier[-1] if a.earlier else {}
    if advantage in UNLISTED_USES:
        yield Move(*UNLISTED_USES[advantage], None, optional=True, reaction=True)

    def fits(p: Position) -> bool:
        # Several flips are one declaration, and a Karama stops the one that it follows.
        if advantage == before.get("do") == "flip_to_fighters":
            return top_has(advantage=advantage)(p) and getattr(p.stack[-2], "territory", None) == before["territory"]
        return top_has(advantage=advantage)(p)

    yield replace(play(a, "karama", card=a["karama"]), fits=fits, reaction=True)


@verb("kull_wahad")
def kull_wahad(a: Action) -> Iterator[Move]:
    yield replace(play(a), fits=top_has(faction=a["against"]), at_once=True)
