"""Pieces of sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.forces import Forces
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.position import LeaderState
from kanly.projections.declare import BONUSES, PILES, Describer, Line, Shown
from kanly.projections.words import fill, listed

NOTHING = "none"


def worded(line: Line, event: Shown) -> str:
    return fill(line, event) if isinstance(line, str) else line(event)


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
    starred = FACTIONS[FactionId(faction)].elite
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
    if shown.get("stake"):
        parts.append(f"{shown['stake']} spice for a bonus")
    return listed([*parts, *(name(shown[slot]) for slot in ("weapon", "defense") if shown.get(slot))])


def with_plan(text: str) -> Line:
    return lambda e: fill(text, e) + (f": {plan(e['plan'], e.get('dial_hidden', False))}." if "plan" in e else ".")


def amounts(by_faction: Mapping[str, int]) -> str:
    return listed(f"{name(faction)} {amount}" for faction, amount in by_faction.items())


def bid(e: Shown) -> str:
    if "amount" not in e:
        return f"{name(e['faction'])} seal a bid."
    share = f" ({e['ally_pays']} from their ally)" if e.get("ally_pays") else ""
    return f"{name(e['faction'])} bid {e['amount']}{' (by Karama if it wins)' if e.get('karama') else share}."


def troops(faction: str, heap: Forces, advisors: bool = False) -> str:
    return forces(faction, {"": asdict(heap)}, advisors) if heap else NOTHING


def pile_name(pile: str) -> str:
    return PILES.get(pile) or plain(pile)


def named(ids: Iterable[str]) -> str:
    """With commas alone if a name has an "and" of its own, as Harass and Withdraw has."""
    names = [name(each) for each in ids]
    return ", ".join(names) if any(" and " in each for each in names) else listed(names, NOTHING)


def zone_name(zone: str) -> str:
    off_the_map = {
        "pool": "in the pool",
        "supply": "in the supply",
        "pending": "being resolved",
        "used": "spent",
        "removed": "out of the game",
    }
    return off_the_map.get(zone) or f"in {name(zone)}"


def leader_place(leader: LeaderState) -> str:
    if leader.dead:
        return "in the Tanks"
    if leader.captor:
        return f"captive of {name(leader.captor)}"
    if leader.keeper is None:
        return "set aside"
    return f"{'ghola of' if leader.ghola else 'with'} {name(leader.keeper)}"


def labelled(label: str, words: Callable[[Any], str] = lambda value: name(str(value))) -> Describer:
    """For a field of state that holds one thing, or nothing."""
    return lambda known: [(label, words(known.value))] if known.value else []


def in_words(value: Any) -> str:
    """Any piece of state, plainly."""
    if isinstance(value, Struct):
        value = {field: each for field, each in asdict(value).items() if each}
    if isinstance(value, dict):
        return ", ".join(f"{plain(str(key))} {in_words(each)}" for key, each in value.items()) or NOTHING
    if isinstance(value, list | tuple):
        return ", ".join(map(in_words, value)) or NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    return NOTHING if value is None else name(str(value))


def bonus(what: str, amount: int, rule: str) -> str:
    return f"{amount:+} for {BONUSES.get(what) or name(what)} ({rule})"
