"""Small positions with Homeworlds, and ways to read them."""

from kanly.domain.modules.homeworlds.worlds import Homeworlds
from kanly.domain.position import Rules
from tests.kit import Position, group

BG = "bene_gesserit"
TABR, CARTHAG, FLAT, SINK = "sietch_tabr:14", "carthag:11", "the_great_flat:15", "polar_sink"
SALUSA, SOUTH = "salusa_secundus", "southern_hemisphere"


class Scene(Position):
    def home(self, faction, count):
        """Leave this many ordinary forces in reserves. The rest stand in the Polar Sink, where nothing happens."""
        spare = self.p.factions[faction].reserves.ordinary - count
        return self.forces(faction, SINK, spare) if spare else self

    def taken(self, world, native, by, count=2):
        """The world is occupied, and its natives are all in the Polar Sink."""
        reserves = self.p.factions[native].reserves
        return self.forces(native, SINK, reserves.ordinary, reserves.elite).forces(by, world, count)


def worlds(*factions, turn=2, storm=1, modules=(), **rules):
    return Scene(*factions, rules=Rules(modules=(*modules, "homeworlds"), **rules), turn=turn, storm=storm)


def side(table, world):
    return Homeworlds.of(table.p).sides[world]


def occupier(table, world):
    return Homeworlds.of(table.p).occupiers.get(world)


def send(table, faction, action, origin, to, count, elite=0, **more):
    """A shipment from a location, a garrison or reserves."""
    start = origin.partition(":")[0]
    return table.do(faction, "shipment", action, from_=start, to=to, forces=group(origin, count, elite), **more)


def actions(table, seat, prompt):
    options = table.options(seat, prompt)
    return list(next(each for each in [*options.fields, options.next] if each.name == "action").options)


def ever_asked(table, seat, prompt, until_phase):
    """Take safe defaults until that phase."""
    asked = False
    while table.p.phase != until_phase and table.asked:
        asked |= (seat, prompt) in table.asked
        table.default()
    return asked


def paid(table, rule):
    """Payee and amount of each payment under this rule."""
    events = [e for e in table.events() if e.type_name().startswith("spice_paid") and e.rule == rule]
    return [(e.payee, e.amount) for e in events]
