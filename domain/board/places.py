"""Places: wherever forces can stand. An atlas holds those that exist at one moment, and how they are joined.

A location is one place's part of one sector, written `territory:sector`. A place without sectors is its own location.
"""

from __future__ import annotations

from functools import cached_property, lru_cache

from msgspec import Struct, structs

from kanly.domain.components.board import ADJACENT, PRINTED_TERRITORIES, SECTORS
from kanly.domain.components.ids import FactionId, TerritoryId

# The kinds of place. The last three are never printed on the map: modules bring them.
SAND, ROCK, POLAR, STRONGHOLD = "sand", "rock", "polar", "stronghold"
MOBILE, SITE, WORLD = "mobile_stronghold", "site", "homeworld"
NO_SECTOR = -1


class Place(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    id: TerritoryId
    name: str
    kind: str
    sectors: tuple[int, ...] = ()
    sheltered: bool = False
    behind_shield_wall: bool = False
    ornithopters: bool = False  # MOVE-2
    income: int = 0  # COL-2
    # It counts towards victory, and takes tokens.
    stronghold: bool = False
    # The location that it lies within: its one neighbour, whose sector it shares.
    within: str | None = None
    # The one faction that may ship straight in.
    only_for: str | None = None
    # The faction whose reserves stand there.
    native: FactionId | None = None

    @property
    def locations(self) -> tuple[str, ...]:
        return tuple(f"{self.id}:{sector}" for sector in self.sectors) or (self.id,)

    @property
    def on_board(self) -> bool:
        return self.within is not None or self.kind in (SAND, ROCK, POLAR, STRONGHOLD)

    @property
    def holds_two(self) -> bool:
        """No third faction may enter (GEN-4)."""
        return self.kind in (STRONGHOLD, MOBILE, SITE)

    @property
    def fare(self) -> int:
        """The price of shipping one force there (SHIP-3)."""
        return 2 if self.kind in (SAND, ROCK, POLAR) else 1


@lru_cache(maxsize=512)
def territory_of(location: str) -> TerritoryId:
    return TerritoryId(location.partition(":")[0])


@lru_cache(maxsize=512)
def printed_sector(location: str) -> int | None:
    """The sector in a location's own name."""
    return int(sector) if (sector := location.partition(":")[2]) else None


_PRINTED = tuple(Place(**structs.asdict(each), stronghold=each.kind == STRONGHOLD) for each in PRINTED_TERRITORIES)


class Atlas:
    """The printed map and these further places. Get one from `atlas_with`, and never change it."""

    def __init__(self, added: tuple[Place, ...]) -> None:
        self.added = added
        # By any string, since an id is also looked up here to learn whether it is a place's.
        self.places: dict[str, Place] = {place.id: place for place in (*_PRINTED, *added)}
        every = self.places.values()
        self.locations_in: dict[str, tuple[str, ...]] = {place.id: place.locations for place in every}
        self.territories = tuple(place.id for place in every if place.on_board)
        self.strongholds = tuple(sorted(place.id for place in every if place.stronghold))
        self.holding_two = tuple(sorted(place.id for place in every if place.holds_two))
        self.with_ornithopters = tuple(place.id for place in every if place.ornithopters)
        self.fares = {location: place.fare for place in every for location in self.locations_in[place.id]}

        inner: dict[str, str] = {place.id: place.within for place in added if place.within}
        # The printed locations come first, so that a place which is added changes the order of no options.
        self.on_board = (*sorted(ADJACENT), *inner)
        self.open_to_all = tuple(each for each in self.on_board if not self.place_of(each).only_for)
        self.sector_of = {each: printed_sector(inner.get(each, each)) or NO_SECTOR for each in self.fares}
        self.in_sector: dict[int, tuple[str, ...]] = dict.fromkeys(range(NO_SECTOR, SECTORS + 1), ())
        for location in self.on_board:
            self.in_sector[self.sector_of[location]] += (location,)
        self.neighbours = dict.fromkeys(self.fares, ()) | ADJACENT
        for inside, door in inner.items():
            self.neighbours[inside] = (door,)
            self.neighbours[door] += (inside,)

    @cached_property
    def steps(self) -> dict[str, tuple[tuple[str, int, int], ...]]:
        """From each location: its neighbours, each with the borders crossed and its sector."""
        return {
            here: tuple((there, territory_of(there) != territory_of(here), self.sector_of[there]) for there in near)
            for here, near in self.neighbours.items()
        }

    def place_of(self, location: str) -> Place:
        return self.places[territory_of(location)]

    def of_kind(self, *kinds: str) -> list[TerritoryId]:
        return [place.id for place in self.places.values() if place.kind in kinds]

    def landings(self, faction: FactionId) -> tuple[str, ...]:
        """The locations on the board that this faction's forces can reach without a path."""
        own = (place.id for place in self.added if place.within and place.only_for == faction)
        return (*self.open_to_all, *own)


@lru_cache(maxsize=2048)
def atlas_with(*added: Place) -> Atlas:
    return Atlas(added)
