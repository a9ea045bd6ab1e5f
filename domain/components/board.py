"""The map of Arrakis. A location is one territory's part of one sector, written `territory:sector`."""

from msgspec import Struct

from kanly.domain.components import printed
from kanly.domain.components.ids import TerritoryId


class Territory(Struct, frozen=True):
    id: TerritoryId
    name: str
    kind: str
    sectors: tuple[int, ...]
    sheltered: bool
    behind_shield_wall: bool
    ornithopters: bool = False
    income: int = 0


class SpiceCard(Struct, frozen=True):
    territory: TerritoryId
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
PLAYER_CIRCLES = (2, 5, 8, 11, 14, 17)
# The places that printed rules and cards name. All else about a place is asked of the atlas (`board.places`).
POLAR_SINK = TerritoryId("polar_sink")
SHIELD_WALL = TerritoryId("shield_wall")
SIETCH_TABR = TerritoryId("sietch_tabr")
HABBANYA_SIETCH = TerritoryId("habbanya_sietch")
TUEKS_SIETCH = TerritoryId("tueks_sietch")
ADJACENT = _BOARD.adjacency

FREMEN_START = _BOARD.fremen_start
FREMEN_REACH = tuple(each for each in sorted(ADJACENT) if each.partition(":")[0] in _BOARD.fremen_shipment)

SPICE_CARDS: dict[str, SpiceCard] = {card.territory: card for card in _BOARD.spice_blows}
SHAI_HULUD = "shai_hulud"
SANDTROUT = "sandtrout"
WORM_CARDS = 6
