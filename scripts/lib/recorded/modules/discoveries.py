"""Discoveries."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from kanly.domain.components.discoveries import DISCOVERY_TOKENS, ORNITHOPTER_TOKEN
from kanly.domain.components.forces import RESERVES
from kanly.domain.modules.discoveries import DISCOVERIES
from kanly.domain.modules.discoveries.tokens import BY_TOKEN, POOLS, Discoveries
from kanly.domain.position import Position
from kanly.infra.staging import Staging
from scripts.lib.recorded.chance import FIRST_ORDERS
from scripts.lib.recorded.moves import Action, Json, Move, amends, answering, counts, group_of, verb
from scripts.lib.recorded.positions import ORDERED, adds_places, describes


def _pool(type: str, position: Json) -> list[str]:
    return list((position.get("discoveries") or {}).get(type) or ())


FIRST_ORDERS.update({pile: partial(_pool, type) for type, pile in POOLS.items()})
ORDERED.update(POOLS, ["hidden", "to_enter"])


@verb("vote")
def vote(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "nexus_vote", {"vote": a["vote"]})


@verb("ride_great_maker")
def ride_great_maker(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"action": "ride", "to": a["to"], "forces": {RESERVES: counts(a)}})


@verb("reveal_discovery")
def reveal_discovery(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"action": "reveal"}, about=a["location"])


@verb("enter_site")
def enter_site(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"forces": group_of(a["from"])}, about=a["to"])


@verb("testing_station")
def testing_station(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"change": "one_more" if a["change"] > 0 else "one_less"})


@amends("ornithopter_token")
def by_ornithopter_token(a: Action, moves: list[Move]) -> None:
    for move in answering(moves, "move"):
        move.change(lambda p, values: values | {"aids": [*values.get("aids", ()), BY_TOKEN]})


@adds_places
def lay_tokens(staging: Staging, position: Json) -> None:
    p, listed = staging.p, position.get("discoveries", {})
    if DISCOVERIES not in p.rules.modules:
        return
    for site, spot in listed.get("revealed", {}).items():
        staging.discovery(site, spot, revealed_by=p.seats[0])
    for each in listed.get("hidden", ()):
        staging.discovery(each["token"], each["location"])
    p.piles |= {pile: _pool(type, position) for type, pile in POOLS.items()}
    state = Discoveries.to_change(p)
    state.to_enter, state.ornithopter = tuple(listed.get("to_enter", ())), listed.get("ornithopter")
    left = {*dict(state.sites), *map(state.token_at, state.spots), *[ORNITHOPTER_TOKEN] * bool(state.ornithopter)}
    state.removed = tuple(sorted(DISCOVERY_TOKENS.keys() - left.union(*(p.piles[pile] for pile in POOLS.values()))))


@describes
def tokens(p: Position, position: Json) -> None:
    state = Discoveries.of(p)
    position["discoveries"] = {type: list(p.piles.get(pile, ())) for type, pile in POOLS.items()} | {
        "hidden": [{"token": state.token_at(spot), "location": spot} for spot in state.spots],
        "revealed": dict(state.sites),
        "to_enter": state.to_enter,
        "ornithopter": state.ornithopter,
    }
