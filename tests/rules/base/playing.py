"""Short ways to say the answers and positions that the base game's tests share."""

from uuid import uuid4

from msgspec.structs import replace

from kanly.domain.commands import HOST, CreateGame
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.stamps import stamp
from tests.kit import group, position, reserves

SIX = ("atreides", "bene_gesserit", "emperor", "fremen", "guild", "harkonnen")
# No income, no ornithopters and far from the storm: nothing but the battle changes a count.
ARENA, SIETCH = "habbanya_sietch:17", "habbanya_sietch"
FOUR_CARDS = ("baliset", "jubba_cloak", "kulon", "la_la_la")
EMPERORS_FIVE = ("bashar", "burseg", "caid", "captain_aramsham", "hasimir_fenring")
ATREIDES_FIVE = ("dr_wellington_yueh", "duncan_idaho", "gurney_halleck", "lady_jessica", "thufir_hawat")


def ship(count, to, elite=0, **more):
    return {"action": "ship", "to": to, "forces": reserves(count, elite), **more}


def move(count, start, to, elite=0, action="move"):
    return {"action": action, "from": start.partition(":")[0], "to": to, "forces": group(start, count, elite)}


def plan(leader, dial=0, **more):
    return {"leader": leader, "dial": dial, **more}


def ready_to_cancel(staged, seat, advantage):
    """The seat holds a Karama and wants to be asked about this one advantage."""
    return staged.hand(seat, "karama").order(seat, advantage, "ask")


def cancel(table, seat):
    table.do(seat, "karama", "play")
    assert table.p.piles["discard"].count("karama") >= 1
    return table


def battlefield(aggressor, defender, *bystanders, forces=(5, 5), at=ARENA, **rules):
    staged = position(aggressor, defender, *bystanders, **rules)
    return staged.forces(aggressor, at, forces[0]).forces(defender, at, forces[1]).at("battle")


def seal(table, **plans):
    """Decline whatever comes before the plans, and seal these."""
    for seat, values in plans.items():
        table.until(seat, "battle_plan").do(seat, "battle_plan", **values)
    return table


def fight(table, calls=(), **plans):
    """Seal the plans. Those in `calls` call a traitor, and the rest keep quiet."""
    seal(table, **plans)
    for seat, name in table.asked:
        if name == "call_traitor":
            table.do(seat, name, "call" if seat in calls else "keep_quiet")
    return table


def result(table):
    return table.events("battle_decided")[-1]


def dead(table):
    return sorted(leader for leader, disc in table.p.leaders.items() if disc.dead)


def offered(table, seat, prompt, field, **given):
    """The values open for a field, when earlier fields are as given or else at their defaults."""
    while True:
        options = table.options(seat, prompt, **given)
        found = next((each for each in [*options.fields, options.next] if each and each.name == field), None)
        if found:
            return (
                list(found.options)
                if hasattr(found, "options")
                else list(found.only or range(found.min, found.max + 1))
            )
        given[options.next.name] = options.next.default()


def seen(table, seat, type):
    """The events of one type in the seat's feed. A spectator is None."""
    return [event for event in table.feed(seat) if event["type"] == type]


def learned(table, seat):
    return {each["what"]: tuple(each["items"]) for each in table.view(seat).me.learned}


def advisors(table):
    return sorted(table.p.factions["bene_gesserit"].advisors)


def dial_storm(table, first=1, second=1):
    for (seat, name), dial in zip(table.asked, (first, second), strict=True):
        table.do(seat, name, dial=dial)
    return table


def buy(table, seat, amount, **how):
    """The seat bids when its turn comes, and everyone else passes."""
    table.until(seat, "bid").do(seat, "bid", "bid", amount=amount, **how)
    sold = len(table.events("lot_closed"))
    while table.asked[0][1] == "bid" and table.p.lot.high and len(table.events("lot_closed")) == sold:
        table.do(table.asked[0][0], "bid", "pass")
    return table


def lobby(chance=None, **rules):
    """A game with no chair taken. Its secret is fixed, so its draws are too."""
    game = Game.blank(uuid4(), chance)
    game.execute(CreateGame(str(game.id), "5e" * 32, TableOptions(Rules(**rules))), stamp(HOST))
    return game


def pass_turn(table, seat):
    """The seat ships and moves no more."""
    while table.asked in ([(seat, "shipment")], [(seat, "move")]):
        table.do(*table.asked[0], "pass")
    return table


def known_to(table, seat):
    """The seat's feed and view, less what differs between any two games: their ids and their links."""
    feed = [event for event in table.feed(seat) if event["type"] != "game_created"]
    return feed, replace(table.view(seat), game="", link="")
