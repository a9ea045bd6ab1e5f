"""Small positions with an Ambassador in Carthag, and ways to read a table."""

import msgspec

from tests.kit import group, position, reserves

CARTHAG, ARRAKEEN, TABR, TUEKS = "carthag:11", "arrakeen:10", "sietch_tabr:14", "tueks_sietch:5"
HABBANYA, HMS = "habbanya_sietch:17", "hidden_mobile_stronghold"
SAND, FAR_SAND = "the_great_flat:15", "funeral_plain:15"
GATES = "imperial_basin:11"
BG = "bene_gesserit"


def seated(token, entrant, others, ally, rules):
    scene = position(*dict.fromkeys([entrant, "ecaz", *([ally] if ally else []), *others]), **rules)
    scene.ambassador(token, "carthag")
    return scene.allies("ecaz", ally) if ally else scene


def embassy(token, *others, ally=None, entrant="atreides", **rules):
    """The token stands in Carthag, and the entrant is about to ship, with 10 spice."""
    return seated(token, entrant, others, ally, rules).spice(entrant, 10).turn_of(entrant)


def ride_to_embassy(token, *others, ally=None, **rules):
    """The token stands in Carthag, and two worms are about to come to six Fremen in the Red Chasm."""
    scene = seated(token, "fremen", others, ally, rules).forces("fremen", "red_chasm:7", 6)
    return scene.on_top("spice_deck", "shai_hulud", "shai_hulud", "old_gap").at("spice_blow")


def ship(table, faction, to=CARTHAG, count=2, **more):
    return table.do(faction, "shipment", "ship", to=to, forces=reserves(count), **more)


def move(table, faction, start, to, count, prompt="move"):
    return table.do(faction, prompt, "move", from_=start.partition(":")[0], to=to, forces=group(start, count))


def walk_to_embassy(token, *others, entrant="atreides", **terms):
    """The token stands in Carthag, and the entrant is about to move, with two forces at its gates."""
    return embassy(token, *others, entrant=entrant, **terms).forces(entrant, GATES, 2).turn_of(entrant, moving=True)


def entered(scene, **wishes):
    """The first seat ships two forces to Carthag, or rides or walks there with them."""
    table = scene.play(**wishes)
    if table.asked == [(table.p.seats[0], "move")]:
        return move(table, table.p.seats[0], GATES, CARTHAG, 2)
    if table.p.phase == "spice_blow":
        return move(table.until("fremen", "worm_ride"), "fremen", "red_chasm:7", CARTHAG, 2, "worm_ride")
    return ship(table, table.p.seats[0])


def triggered(scene, **wishes):
    return entered(scene, **wishes).until("ecaz", "ambassador").do("ecaz", "ambassador", "trigger")


def triggered_for_ally(scene, **wishes):
    return entered(scene, **wishes).until("ecaz", "ambassador").do("ecaz", "ambassador", "trigger_for_ally")


def grant(table, faction, to, ordinary=4, elite=0):
    return table.do(faction, "guild_ambassador", "ship", to=to, forces=reserves(ordinary, elite))


def relocate(table, faction, start, to, count):
    return move(table, faction, start, to, count, "fremen_ambassador")


def revive(table, faction, ordinary=0, elite=0):
    return table.do(faction, "tleilaxu_ambassador", "forces", forces=group("tanks", ordinary, elite))


def has_resumed(table, ambassadors=1):
    """The entrant has its move, or its next ride, and each Ambassador has finished once."""
    entrant = table.events("arrival_recorded")[0].entrant
    waiting = (entrant, "worm_ride" if table.p.phase == "spice_blow" else "move")
    counts = (len(table.events("ambassador_triggered")), len(table.events("ambassador_finished")))
    return table.asked == [waiting] and counts == (ambassadors, ambassadors)


def field(table, seat, prompt, name, action=None, /, **partial):
    """A field of a prompt, as it stands after this part of an answer."""
    options = table.options(seat, prompt, action, **partial)
    return next(each for each in [*options.fields, options.next] if each and each.name == name)


def offered(table, seat, prompt, name="action", action=None, /, **partial):
    return list(field(table, seat, prompt, name, action, **partial).options)


def arrivals(table):
    return [(each.entrant, each.to, each.source, each.forces) for each in table.events("arrival_recorded")]


def payments(table, reason=None):
    paid = [each for each in table.events("spice_paid") if reason in (None, each.reason)]
    return [(each.payer, each.payee, each.amount) for each in paid]


def order_of(table, *types):
    return [each.type_name() for each in table.events() if each.type_name() in types]


def zone(table, name):
    return sorted(token for token, where in table.p.ambassadors.items() if where == name)


def seen_by(table, seat):
    """All that a seat is sent, less the game's own id and links, for comparing two games."""
    view = msgspec.to_builtins(table.view(seat))
    return {key: value for key, value in view.items() if key not in ("game", "link")}, log(table, seat)


def log(table, seat):
    return [each for each in table.feed(seat) if each["type"] != "game_created"]


def lines(table, seat, type):
    return [each for each in table.feed(seat) if each["type"] == type]
