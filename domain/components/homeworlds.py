"""The thirteen Homeworld cards."""

from msgspec import Struct

from kanly.domain.components import printed
from kanly.domain.components.ids import FactionId, TerritoryId


class World(Struct, frozen=True):
    id: TerritoryId
    name: str
    faction: FactionId
    high_from: int
    # What its native adds in a battle there, and loses to an explosion.
    high_value: int
    low_value: int
    income: int
    # The rules of each face.
    high: tuple[str, ...]
    low: tuple[str, ...]
    occupied: tuple[str, ...]
    advanced_only: bool = False
    counts_elites: bool = False


WORLDS = {world.id: world for world in printed("homeworlds", dict[str, list[World]])["worlds"]}

CALADAN = TerritoryId("caladan")
WALLACH_IX = TerritoryId("wallach_ix")
KAITAIN = TerritoryId("kaitain")
SALUSA_SECUNDUS = TerritoryId("salusa_secundus")
SOUTHERN_HEMISPHERE = TerritoryId("southern_hemisphere")
JUNCTION = TerritoryId("junction")
GIEDI_PRIME = TerritoryId("giedi_prime")
IX = TerritoryId("ix")
TLEILAX = TerritoryId("tleilax")
TUPILE = TerritoryId("tupile")
RICHESE_WORLD = TerritoryId("richese")
ECAZ_WORLD = TerritoryId("ecaz")
GRUMMAN = TerritoryId("grumman")
