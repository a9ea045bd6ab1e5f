"""Finding the shipment and the move that leave the best outlook."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from kanly.domain.board.places import territory_of
from kanly.domain.components.board import POLAR_SINK
from kanly.domain.components.factions import FREMEN, IXIANS
from kanly.domain.components.forces import NO_FORCES, Forces
from kanly.infra.bots.outlook import Layout, Outlook, Stack
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.worlds import lure

_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 13)


class March(NamedTuple):
    """`origin` is a territory, or the reserves."""

    origin: str
    to: str
    size: int


def best_of(forces: Forces, count: int) -> Forces:
    elite = min(count, forces.elite)
    return Forces(min(count - elite, forces.ordinary), elite)


def sizes(most: int) -> list[int]:
    return [size for size in _SIZES if size < most] + [most] * (most > 0)


def after(layout: Layout, march: March, reserves: Forces = NO_FORCES) -> Layout:
    layout, source = dict(layout), layout.get(march.origin)
    going = best_of(source.forces if source else reserves, march.size)
    if source and (staying := source.forces - going):
        layout[march.origin] = Stack(source.location, staying, source.advisors)
    elif source:
        del layout[march.origin]
    there = layout.get(territory := territory_of(march.to))
    layout[territory] = Stack(march.to, there.forces + going, there.advisors) if there else Stack(march.to, going)
    return layout


def worth_going(outlook: Outlook, places: Iterable[str], shelters: int = 2) -> list[str]:
    """Strongholds, spice, and the best few other places to wait."""
    s, goals, others = outlook.s, [], []
    for place in places:
        if (
            territory_of(place) in s.strongholds
            or place in s.view.spice
            or lure(s, place)
            or place == s.view.mobile_stronghold
        ):
            goals.append(place)
        elif place == POLAR_SINK or not (s.fighters(territory_of(place)).keys() - {s.me}):
            others.append(place)
    return goals + sorted(others, key=outlook.camp, reverse=True)[:shelters]


def within_range(outlook: Outlook, layout: Layout, origin: str, further: int = 0) -> Collection[str]:
    """Where a move could end, for planning ahead of the prompt that says so."""
    s, stack = outlook.s, layout[origin]
    if s.in_storm(stack.location):
        return ()
    flies = any(city in layout and not layout[city].advisors for city in s.atlas.with_ornithopters)
    strides = s.me == FREMEN or (s.me == IXIANS and stack.forces.elite)
    most = 1 if stack.advisors else 3 if flies else 2 if strides else 1 + further
    full = outlook.full
    return [
        place
        for place in s.within(stack.location, most, full)
        if place != stack.location and territory_of(place) not in full and not s.ally_in_the_way(territory_of(place))
    ]


def moves(s: Situation, layout: Layout, origin: str, places: Iterable[str]) -> Iterator[March]:
    count = layout[origin].forces.total
    for to in places:
        if territory_of(to) == origin:
            yield March(origin, to, count)
        elif origin in s.strongholds:
            for size in sorted({1, 2, 3, count // 2, count - 4, count - 2, count - 1, count}):
                if 0 < size <= count:
                    yield March(origin, to, size)
        else:
            yield March(origin, to, count)


def best_follow_up(
    outlook: Outlook, layout: Layout, spice: int, known: dict[tuple[str, ...], list[str]], further: int = 0
) -> float:
    """The outlook after the best move from this layout. `known` keeps the destinations found so far.

    A group on foot may go `further` than its one territory.
    """
    best = outlook.value(layout, spice)
    for origin in layout:
        reach = tuple(within_range(outlook, layout, origin, further))
        if reach not in known:
            known[reach] = worth_going(outlook, reach, shelters=1)
        for march in moves(outlook.s, layout, origin, known[reach]):
            best = max(best, outlook.value(after(layout, march), spice))
    return best


def doorsteps(outlook: Outlook, places: Collection[str]) -> list[str]:
    """A place to land beside each stronghold that cannot be shipped into."""
    s, found = outlook.s, []
    for stronghold in s.strongholds:
        if (location := s.atlas.locations_in[stronghold][0]) not in places and stronghold not in outlook.full:
            most = 3 if s.has_ornithopters(s.me) and s.me == FREMEN else 2 if s.me == FREMEN else 1
            near = s.within(location, most, outlook.full)
            doors = [each for each in near if each in places and each != location]
            found += sorted(doors, key=outlook.camp)[-1:]
    return found
