"""Shipments and moves, and the cards that change them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from kanly.domain.board.places import territory_of
from kanly.domain.components.board import FREMEN_REACH
from kanly.domain.components.factions import (
    BENE_GESSERIT,
    FREMEN,
    GUILD,
    RICHESE,
)
from kanly.domain.engine.fields import Values
from kanly.domain.position import Position
from kanly.domain.rules.phases.shipment_movement import ShipmentAndMovement
from scripts.lib.recorded.moves import (
    AT_ANY_TIME,
    Action,
    Json,
    Move,
    any_time,
    counts,
    group_of,
    play,
    verb,
)

SHIPMENTS = ("ship", "cross_ship", "ship_to_reserves", "pass_shipment")


def _guild_timing(a: Action) -> Iterator[Move]:
    """The Guild waits until those listed before it have had their turn."""
    ahead = {each["seat"] for each in a.earlier if each["do"] in SHIPMENTS}
    if a.seat == GUILD and GUILD not in ahead:
        yield Move(
            GUILD, "turn_order", {"action": "go_now"}, lambda p: ahead <= set(p.frame(ShipmentAndMovement).begun), True
        )


def _route(p: Position, a: Action) -> Values:
    if "no_field" in a:
        return {"action": "no_field", "token": a["no_field"]}
    origin = a.get("from", "reserves")
    by_guild = a.seat == FREMEN and p.factions[FREMEN].ally == GUILD and a.get("to") not in FREMEN_REACH
    action = "cross_ship" if a.verb == "ship" and by_guild else a.verb
    return {"action": action, "from": territory_of(origin), "forces": {origin: counts(a)}}


@verb("ship", "cross_ship", "ship_to_reserves")
def ship(a: Action) -> Iterator[Move]:
    yield from _guild_timing(a)
    seat, share, first = a.seat, a.get("ally_pays", 0), []
    values: Values = {"to": a.get("to", "reserves")}
    if giver := a.get("karama_from"):
        first.append(Move(giver, "offer_karama", {"to": seat, "card": a["karama"]}, during=AT_ANY_TIME))
    if a.get("karama"):
        values["karama"] = giver or a["karama"]
    if "no_field" in a and seat != RICHESE:
        yield Move(seat, "shipment", values | {"action": "ask_no_field"}, first=first, in_turn=True)
        yield Move(RICHESE, "lend_no_field", {"action": "offer", "token": a["no_field"], "pays": share})
        yield Move(seat, "accept_no_field", {"action": "accept", "forces": {"reserves": counts(a)}})
        return
    values["ally_pays"] = share
    yield Move(seat, "shipment", lambda p: values | _route(p, a), pledge=share, first=first, in_turn=True)


@verb("pass_shipment")
def pass_shipment(a: Action) -> Iterator[Move]:
    yield from _guild_timing(a)
    yield Move(a.seat, "shipment", {"action": "pass"}, optional=True, in_turn=True)


@verb("karama_stop_shipment")
def karama_stop_shipment(a: Action) -> Iterator[Move]:
    yield replace(play(a, "stop_shipment"), reaction=True)


def has_an_elite(group: Json) -> bool:
    return any(each.get("elite") for each in group.values())


def move_values(a: Json) -> Values:
    origin = territory_of(next(iter(a["from"])))
    return {"action": "move", "from": origin, "to": a["to"], "forces": group_of(a["from"])}


def relocation(a: Json, seat: str, prompt: str) -> Move:
    """Where the storm splits their territory, Ixians are asked whether the group needs a cyborg's range."""
    return Move(seat, prompt, move_values(a)).add_if_asked(with_elite=has_an_elite(a["from"]))


def taking_up_arms(a: Action) -> Iterator[Move]:
    if any(each.get("advisors") for each in a["from"].values()) and not a.get("as_advisors"):
        yield Move(BENE_GESSERIT, "flip_to_fighters", {"action": "use"}, optional=True)


@verb("move")
def move(a: Action) -> Iterator[Move]:
    yield replace(relocation(a, a.seat, "move"), in_turn=True)
    yield from taking_up_arms(a)


@verb("pass_move")
def pass_move(a: Action) -> Iterator[Move]:
    # Passing ends the turn, so the first of two moves cannot be passed.
    same_turn = takewhile(lambda each: each["do"] not in SHIPMENTS, a.later)
    if not any((each["do"], each.get("seat")) == ("move", a.seat) for each in same_turn):
        yield Move(a.seat, "move", {"action": "pass"}, optional=True, in_turn=True)


@verb("hajr")
def hajr(a: Action) -> Iterator[Move]:
    yield replace(any_time(a), otherwise=play(a, "one_more_move"), patient=True)


@verb("ornithopter")
def ornithopter(a: Action) -> Iterator[Move]:
    yield any_time(a, action=a["choice"])


@verb("kulon")
def kulon(a: Action) -> Iterator[Move]:
    yield any_time(a, "play_worthless", card=a.verb)


@verb("baliset")
def baliset(a: Action) -> Iterator[Move]:
    yield replace(play(a), reaction=True)


@verb("flip_to_fighters")
def flip_to_fighters(a: Action) -> Iterator[Move]:
    if not any(each["do"] == a.verb for each in a.earlier):
        territories = dict.fromkeys(each["territory"] for each in a.listed if each["do"] == a.verb)
        yield Move(a.seat, "declare_battle", {"territories": list(territories)})
