"""Pieces of sentences."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.names import name
from kanly.projections.words import fill, listed

Shown = Mapping[str, Any]
# A template whose fields are ids or numbers, or a function. A player's own words never go through a template.
Line = str | Callable[[Shown], str]

PILES = {
    "deck": "the deck",
    "discard": "the discards",
    "row": "the auction row",
    "cache": "the Richese cache",
    "traitor_deck": "the traitor deck",
    "spice_deck": "the spice deck",
}


def either(field: str, if_set: str, otherwise: str) -> Line:
    return lambda event: fill(if_set if event.get(field) else otherwise, event)


def if_seen(field: str, seen: str, unseen: str) -> Line:
    return lambda event: fill(seen if field in event else unseen, event)


def by_value(field: str, **templates: str) -> Line:
    return lambda event: fill(templates[event[field]], event)


def plain(id: str) -> str:
    return id.replace("_", " ")


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def forces(faction: str, group: Mapping[str, Mapping[str, int]], advisors: bool = False) -> str:
    ordinary, elite, tokens = (
        sum(f.get(kind, 0) for f in group.values()) for kind in ("ordinary", "elite", "no_field")
    )
    starred = FACTIONS[faction].elite
    parts = [count(ordinary, "advisor" if advisors else "force")] if ordinary else []
    if elite and starred:
        parts.append(count(elite, "cyborg") if starred.name == "Cyborg" else f"{elite} {starred.name}")
    return listed([*parts, *["a No-Field token"] * tokens], "no forces")


def places(group: Mapping[str, Any]) -> str:
    return listed({"reserves": "reserves", "tanks": "the Tanks"}.get(place) or name(place) for place in group)


def plan(shown: Shown, dial_hidden: bool = False) -> str:
    leader = name(shown["leader"]) if shown.get("leader") else "no leader"
    parts = [leader + (" with the Kwisatz Haderach" if shown.get("kwisatz_haderach") else "")]
    if not dial_hidden:
        parts.append(f"a dial of {shown.get('dial', 0)}")
    if shown.get("spice"):
        parts.append(f"{shown['spice']} spice")
    return listed([*parts, *(name(shown[slot]) for slot in ("weapon", "defense") if shown.get(slot))])
