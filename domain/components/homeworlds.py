"""The thirteen Homeworld cards."""

from msgspec import Struct

from kanly.domain.components import printed
from kanly.domain.components.ids import FactionId


class World(Struct, frozen=True):
    id: str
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

CALADAN = "caladan"
WALLACH_IX = "wallach_ix"
KAITAIN = "kaitain"
SALUSA_SECUNDUS = "salusa_secundus"
SOUTHERN_HEMISPHERE = "southern_hemisphere"
JUNCTION = "junction"
GIEDI_PRIME = "giedi_prime"
IX = "ix"
TLEILAX = "tleilax"
TUPILE = "tupile"
RICHESE_WORLD = "richese"
ECAZ_WORLD = "ecaz"
GRUMMAN = "grumman"
