"""The Storm phase, and the journeys of the mobile stronghold."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.board.places import territory_of
from kanly.domain.engine.fields import Values
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.losses import TakeLosses
from scripts.lib.recorded.moves import (
    AT_ANY_TIME,
    Action,
    Move,
    counts,
    play,
    verb,
)


@verb("dial_storm")
def dial_storm(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "dial_storm", {"dial": a.get("sectors", 0)})


@verb("family_atomics")
def family_atomics(a: Action) -> Iterator[Move]:
    yield play(a, "storm_cards", card=a.verb)


@verb("weather_control")
def weather_control(a: Action) -> Iterator[Move]:
    yield play(a, "storm_cards", card=a.verb, sectors=a.get("sectors", 0))


@verb("jubba_cloak")
def jubba_cloak(a: Action) -> Iterator[Move]:
    yield play(a, territory=territory_of(a["location"]))


@verb("storm_losses")
def storm_losses(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "take_losses", counts(a), lambda p: a["location"] in p.frame(TakeLosses).among, optional=True)


@verb("place_stronghold")
def place_stronghold(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "place_stronghold", {"to": a["to"]})


def _journey(p: Position, route: list[str]) -> Values:
    """The engine asks only for the end, and for the spice to collect on the way."""
    stops = [each for each in dict.fromkeys(route) if each in p.spice and each not in (p.mobile_stronghold, route[-1])]
    return {"to": route[-1]} | {f"via_{number}": stop for number, stop in enumerate(stops, 1)}


@verb("move_stronghold")
def move_stronghold(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "move_stronghold", lambda p: {"action": "use"} | _journey(p, a["route"]))


@verb("karama_move_stronghold")
def karama_move_stronghold(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "extra_journey", lambda p: _journey(p, a["route"]), during=AT_ANY_TIME)
