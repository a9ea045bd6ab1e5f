"""Spice Blow, worms and the Nexus."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from kanly.domain.board.places import territory_of
from kanly.domain.position import SPICE_A, Position
from kanly.domain.rules.phases.spice_blow import Blow, two_blows
from scripts.lib.recorded.moves import (
    Action,
    Move,
    amends,
    play,
    top_has,
    use,
    verb,
)
from scripts.lib.recorded.verbs.shipment_movement import relocation


def _blow(p: Position) -> str:
    """Whatever follows the last blow belongs to it."""
    blow = p.enclosing(Blow)
    return "a" if not two_blows(p) or (blow and blow.pile == SPICE_A) else "b"


@amends("blow")
def in_its_blow(a: Action, moves: list[Move]) -> None:
    if a.verb not in ("sell_card", "swap_cards", "semuta_drug"):
        for move in moves:
            move.fits = lambda p, fits=move.fits: _blow(p) == a["blow"] and fits(p)


@verb("thumper", "harvester")
def spice_card(a: Action) -> Iterator[Move]:
    yield play(a)


@verb("place_worm")
def place_worm(a: Action) -> Iterator[Move]:
    yield use(a, territory=a["territory"])


@verb("karama_worm")
def karama_worm(a: Action) -> Iterator[Move]:
    yield replace(play(a, "summon_worm_window", territory=a["territory"]), in_turn=True)


@verb("ally")
def ally(a: Action) -> Iterator[Move]:
    # Each faction may ask each other one once in a Nexus, so a pair that allies again takes turns to ask.
    pair = sorted((a.seat, a["with"]))
    before = sum(each["do"] == "ally" and sorted((each["seat"], each["with"])) == pair for each in a.earlier)
    suitor, other = pair[::-1] if before % 2 else pair
    yield Move(suitor, "nexus", {"action": "offer", "faction": other}, in_turn=True)
    yield Move(other, "nexus", {"action": "accept", "faction": suitor}, in_turn=True)


@verb("break_alliance")
def break_alliance(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "nexus", {"action": "break"}, in_turn=True)


@verb("end_nexus")
def end_nexus(a: Action) -> Iterator[Move]:
    yield Move("", "nexus", {"action": "done"}, in_turn=True, alone=True)


@verb("ride")
def ride(a: Action) -> Iterator[Move]:
    yield replace(relocation(a, a.seat, "worm_ride"), fits=top_has(territory=territory_of(next(iter(a["from"])))))
