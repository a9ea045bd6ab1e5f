"""How far one location is from another (MOVE-3)."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from functools import lru_cache

from kanly.domain.board.places import Atlas, territory_of
from kanly.domain.components.board import ADJACENT, MOBILE_STRONGHOLD, SECTOR_OF, TERRITORY_OF


def neighbours(location: str, mobile_stronghold: str | None) -> tuple[str, ...]:
    if location == MOBILE_STRONGHOLD:
        return (mobile_stronghold,) if mobile_stronghold else ()
    return (*ADJACENT[location], MOBILE_STRONGHOLD) if location == mobile_stronghold else ADJACENT[location]


@lru_cache(maxsize=8192)
def distances(
    origin: str, most: int, storm: int, impassable: tuple[str, ...], mobile_stronghold: str | None
) -> Mapping[str, int]:
    """Borders crossed to each location within `most`, avoiding the storm. An `impassable` territory is a dead end."""
    home = TERRITORY_OF[origin]
    found = {origin: 0}
    frontier = deque([origin])
    while frontier:
        here = frontier.popleft()
        territory = TERRITORY_OF[here]
        if territory in impassable and territory != home:
            continue
        for there in neighbours(here, mobile_stronghold):
            distance = found[here] + (TERRITORY_OF[there] != territory)
            if distance < found.get(there, most + 1) and SECTOR_OF[there] != storm:
                found[there] = distance
                frontier.append(there)
    return found


@lru_cache(maxsize=8192)
def within_range(
    atlas: Atlas, origin: str, most: int, storm: int, impassable: tuple[str, ...] = ()
) -> Mapping[str, int]:
    """Borders crossed to each location within `most`, avoiding the storm. An `impassable` territory is a dead end."""
    home = territory_of(origin)
    found = {origin: 0}
    frontier = deque([origin])
    while frontier:
        here = frontier.popleft()
        territory = territory_of(here)
        if territory in impassable and territory != home:
            continue
        for there in atlas.neighbours[here]:
            distance = found[here] + (territory_of(there) != territory)
            if distance < found.get(there, most + 1) and atlas.sector_of[there] != storm:
                found[there] = distance
                frontier.append(there)
    return found
