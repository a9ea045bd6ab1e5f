"""How far one location is from another (MOVE-3)."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from functools import lru_cache

from kanly.domain.board.places import Atlas, territory_of
from kanly.domain.components.ids import TerritoryId


@lru_cache(maxsize=8192)
def within_range(
    atlas: Atlas, origin: str, most: int, storm: int, impassable: tuple[TerritoryId, ...] = ()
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
        so_far = found[here]
        for there, borders, sector in atlas.steps[here]:
            distance = so_far + borders
            if distance <= most and sector != storm and distance < found.get(there, most + 1):
                found[there] = distance
                frontier.append(there)
    return found
