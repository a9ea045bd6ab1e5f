"""Charity, Spice Collection and the Mentat Pause."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.factions import (
    ECAZ,
)
from kanly.domain.modules.factions.ecaz.occupy import ShareSpice
from kanly.domain.position import Position
from scripts.lib.recorded.moves import (
    Action,
    Move,
    play,
    use,
    verb,
)


@verb("claim_charity")
def claim_charity(a: Action) -> Iterator[Move]:
    yield play(a, "charity")


@verb("split_spice")
def split_spice(a: Action) -> Iterator[Move]:
    def here(p: Position) -> bool:
        return bool(p.frame(ShareSpice).territories[0] == a["territory"])

    yield Move(ECAZ, "share_spice", {"action": "propose", "share": a["shares"].get(ECAZ, 0)}, here)
    yield Move("", "agree_share", {"action": "accept"}, here)


@verb("pay_extortion")
def pay_extortion(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "extortion", {"action": "pay"})


@verb("exchange_face_dancer")
def exchange_face_dancer(a: Action) -> Iterator[Move]:
    yield use(a, leader=a["leader"])


@verb("inflation")
def inflation(a: Action) -> Iterator[Move]:
    yield use(a, side=a["side"])


@verb("trip_to_gamont")
def trip_to_gamont(a: Action) -> Iterator[Move]:
    yield play(a, faction=a["against"], location=a["location"], elite=a.get("elite", False))


@verb("move_storm", "collect_spice", "check_victory", "reach")
def done_by_the_table(a: Action) -> list[Move]:
    return []
