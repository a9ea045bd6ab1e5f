"""The twelve factions, their leader discs and their tokens."""

from msgspec import Struct

from kanly.domain.components import printed
from kanly.domain.components.ids import FactionId, LeaderId


class Elite(Struct, frozen=True):
    name: str
    count: int
    advanced_only: bool
    revivals_per_turn: int | None


class Start(Struct, frozen=True):
    location: str
    ordinary: int
    elite: int


class Faction(Struct, frozen=True):
    id: FactionId
    name: str
    box: str
    spice: int
    free_revivals: int
    hand_limit: int
    starting_cards: int
    traitors_kept: int
    off_planet: bool
    elite: Elite | None
    start: tuple[Start, ...]

    def elites(self, advanced: bool) -> int:
        return self.elite.count if self.elite and (advanced or not self.elite.advanced_only) else 0


class Leader(Struct, frozen=True):
    id: LeaderId
    name: str
    faction: FactionId
    strength: int
    special: bool
    has_traitor_card: bool


class _Sheets(Struct):
    factions: list[Faction]
    leaders: list[Leader]


_SHEETS = printed("factions", _Sheets)

ATREIDES = FactionId("atreides")
BENE_GESSERIT = FactionId("bene_gesserit")
EMPEROR = FactionId("emperor")
FREMEN = FactionId("fremen")
GUILD = FactionId("guild")
HARKONNEN = FactionId("harkonnen")
IXIANS = FactionId("ixians")
TLEILAXU = FactionId("tleilaxu")
CHOAM = FactionId("choam")
RICHESE = FactionId("richese")
ECAZ = FactionId("ecaz")
MORITANI = FactionId("moritani")

FACTIONS = {faction.id: faction for faction in _SHEETS.factions}
FORCES_EACH = 20

LEADERS: dict[str, Leader] = {leader.id: leader for leader in _SHEETS.leaders}
FIVE_LEADERS = {
    faction: tuple(each.id for each in _SHEETS.leaders if each.faction == faction and not each.special)
    for faction in FACTIONS
}
KWISATZ_HADERACH = LeaderId("kwisatz_haderach")
AUDITOR = LeaderId("auditor")
DUKE_VIDAL = LeaderId("duke_prad_vidal")
ZOAL = LeaderId("zoal")

AMBASSADORS = tuple(sorted(faction for faction in FACTIONS if faction != MORITANI))
TERROR_TOKENS = ("assassination", "atomics", "extortion", "robbery", "sabotage", "sneak_attack")
NO_FIELD_TOKENS = (0, 3, 5)
TECH_TOKENS = {"axlotl_tanks": TLEILAXU, "heighliners": IXIANS, "spice_production": FREMEN}
