"""Small positions with Discoveries."""

from kanly.domain.modules.discoveries.tokens import Discoveries
from kanly.domain.position import Rules
from tests.kit import Position

BG = "bene_gesserit"
JACURUTU, CISTERN, STATION = "jacurutu_sietch", "cistern", "ecological_testing_station"
SHRINE, ORGIZ = "shrine", "orgiz_processing_station"
GARA, MERIDIAN, MESA, BASIN = "gara_kulon:8", "meridian:1", "pasty_mesa:7", "plastic_basin:13"
MAKER, WORM = "great_maker", "shai_hulud"


class Scene(Position):
    def site(self, token, spot=GARA):
        return self.discovery(token, spot, revealed_by=self.p.seats[0])

    def blows(self, *cards):
        return self.on_top("spice_deck", *cards).at("spice_blow")


def discovering(*factions, turn=2, storm=1, modules=(), **rules):
    return Scene(*factions, rules=Rules(modules=("discoveries", *modules), **rules), turn=turn, storm=storm)


def tokens(table):
    return Discoveries.of(table.p)


def faces(table, seat):
    """The face-down tokens that the seat knows, by spot."""
    seen = table.view(seat).modules["discoveries"]
    return seen["hiereg"] | seen["smuggler"]
