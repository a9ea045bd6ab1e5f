"""The map of Arrakis. A location is one territory's part of one sector, written `territory:sector`."""

from msgspec import Struct

from kanly.domain.components import printed


class Territory(Struct, frozen=True):
    id: str
    name: str
    kind: str
    sectors: tuple[int, ...]
    sheltered: bool
    behind_shield_wall: bool
    ornithopters: bool = False
    income: int = 0


class SpiceCard(Struct, frozen=True):
    territory: str
    location: str
    amount: int


class _Board(Struct):
    territories: list[Territory]
    spice_blows: list[SpiceCard]
    fremen_start: tuple[str, ...]
    fremen_shipment: frozenset[str]
    adjacency: dict[str, tuple[str, ...]]


_BOARD = printed("board", _Board)

PRINTED_TERRITORIES = tuple(_BOARD.territories)
SECTORS = 18
NO_SECTOR = -1
PLAYER_CIRCLES = (2, 5, 8, 11, 14, 17)
POLAR_SINK = "polar_sink"
SHIELD_WALL = "shield_wall"
MOBILE_STRONGHOLD = "hidden_mobile_stronghold"
ORNITHOPTER_CITIES = ("arrakeen", "carthag")
STRONGHOLD_INCOME = {"arrakeen": 2, "carthag": 2, "tueks_sietch": 1}

TERRITORIES = {territory.id: territory for territory in _BOARD.territories} | {
    MOBILE_STRONGHOLD: Territory(MOBILE_STRONGHOLD, "Hidden Mobile Stronghold", "stronghold", (), True, False)
}
STRONGHOLDS = tuple(sorted(t.id for t in TERRITORIES.values() if t.kind == "stronghold"))
SAND = tuple(t.id for t in TERRITORIES.values() if t.kind == "sand")

LOCATIONS_IN = {t.id: tuple(f"{t.id}:{sector}" for sector in t.sectors) or (t.id,) for t in TERRITORIES.values()}
TERRITORY_OF = {location: territory for territory, part in LOCATIONS_IN.items() for location in part}
SECTOR_OF = {location: int(location.partition(":")[2] or NO_SECTOR) for location in TERRITORY_OF}
LOCATIONS = tuple(sorted(location for location in TERRITORY_OF if location != MOBILE_STRONGHOLD))
IN_SECTOR = {
    sector: tuple(location for location in LOCATIONS if SECTOR_OF[location] == sector) for sector in range(SECTORS + 1)
}
ADJACENT = _BOARD.adjacency

FREMEN_START = _BOARD.fremen_start
FREMEN_REACH = tuple(location for location in LOCATIONS if TERRITORY_OF[location] in _BOARD.fremen_shipment)

SPICE_CARDS = {card.territory: card for card in _BOARD.spice_blows}
SHAI_HULUD = "shai_hulud"
SANDTROUT = "sandtrout"
WORM_CARDS = 6
