"""Homeworlds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from kanly.domain.components.factions import FREMEN, GUILD, MORITANI
from kanly.domain.components.forces import RESERVES, Forces
from kanly.domain.components.homeworlds import KAITAIN, SALUSA_SECUNDUS, TUPILE, WORLDS
from kanly.domain.engine.fields import Values
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.grumman import TAKEN_BACK
from kanly.domain.modules.homeworlds.shipping import BY_OFFER, FROM_A_WORLD, TO_A_WORLD
from kanly.domain.modules.homeworlds.worlds import HIGH, Homeworlds, changes_due
from kanly.domain.position import TURN, Position
from kanly.domain.rules.pieces.territories import at_home
from kanly.infra.staging import Staging
from scripts.lib.recorded.moves import Action, Json, Move, amends, answering, any_time, counts, use, verb
from scripts.lib.recorded.positions import describes, lays_out
from scripts.lib.recorded.rulings import Situation, departs_from


@verb("offer_transport")
def offer_transport(a: Action) -> Iterator[Move]:
    yield any_time(a, price=a["price"], factions=[a["faction"]])


@verb("place_revived")
def place_revived(a: Action) -> Iterator[Move]:
    # It is listed as part of its revival, even of one that is then cancelled.
    contested = any(each["do"] == "cancel" for each in a.later[:1])
    yield replace(use(a, to=a["to"], forces={RESERVES: counts(a)}), at_once=True, optional=contested)


@verb("caladan_force")
def caladan_force(a: Action) -> Iterator[Move]:
    yield use(a, to=a["to"])


@verb("kaitain_discard")
def kaitain_discard(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"cards": a.get("cards", [])})


@verb("pick_cache_card")
def pick_cache_card(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"card": a["card"]}, optional=True)


@verb("pass_income")
def pass_income(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"amount": a.get("amount", 0)})


@verb("take_back_terror")
def take_back_terror(a: Action) -> Iterator[Move]:
    yield use(a, token=a["token"])


@verb("tupile_ask")
def tupile_ask(a: Action) -> Iterator[Move]:
    yield any_time(a, faction=a["faction"], count="weapons")


@amends("do")
def route_between_worlds(a: Action, moves: list[Move]) -> None:
    origin, to = a.get("from", RESERVES), a.get("to", RESERVES)

    def by_offer(p: Position, values: Values) -> Values:
        return values | {"action": BY_OFFER, "to": p.factions[a.seat].homes[0] if to == RESERVES else to}

    for move in answering(moves, "shipment"):
        if a.get("offer"):
            move.change(by_offer)
        elif to in WORLDS and (origin in WORLDS or (a.seat, origin) == (FREMEN, RESERVES)):
            move.add(action=TO_A_WORLD)
        elif origin in WORLDS and a.seat == GUILD:
            move.add(action=FROM_A_WORLD)


@amends("no_field")
def escort(a: Action, moves: list[Move]) -> None:
    for move in answering(moves, "shipment"):
        move.add_if_asked(escort={RESERVES: counts(a)} if a.get("ordinary") else {})


@amends("worlds")
def from_two_worlds(a: Action, moves: list[Move]) -> None:
    first, second = (counts(a["worlds"].get(world, {})) for world in (KAITAIN, SALUSA_SECUNDUS))
    for move in answering(moves, "shipment", "accept_no_field", "guild_ambassador"):
        move.add_if_asked(ordinary_from_second=second["ordinary"], elite_from_first=first["elite"])


@amends("count")
def two_accompany(a: Action, moves: list[Move]) -> None:
    for move in answering(moves, "accompany"):
        move.add_if_asked(count=a["count"])


@lays_out
def settle(staging: Staging, position: Json) -> None:
    p = staging.p
    if HOMEWORLDS not in p.rules.modules:
        return
    for world, sheet in position["homeworlds"].items():
        for faction, forces in sheet.get("forces", {}).items():
            if faction != WORLDS[world].faction:
                staging.forces(faction, world, **counts(forces))
        if "occupier" in sheet:
            staging.occupier(world, sheet["occupier"])
    for faction, state in p.factions.items():
        for home in state.homes[1:]:
            state.at_second_home = Forces(**counts(position["homeworlds"][home].get("forces", {}).get(faction, {})))
    Homeworlds.to_change(p).asked = tuple(position.get("tupile_asked", ()))
    if position.get("terror_taken_back"):
        p.effects[f"{TAKEN_BACK}/{MORITANI}/"] = TURN
    for change in changes_due(p, "setup"):
        change.apply(p)


@describes
def worlds(p: Position, position: Json) -> None:
    state = Homeworlds.of(p)
    position |= {"homeworlds": {}, "tupile_asked": state.asked}
    position["terror_taken_back"] = p.has(TAKEN_BACK, MORITANI) and p.phase != "mentat_pause"
    for world, side in state.sides.items():
        forces = {
            faction: {"ordinary": sheet["forces"].pop(world, 0), "elite": sheet["elites"].pop(world, 0)}
            for faction, sheet in position["factions"].items()
        }
        natives = at_home(p.factions[WORLDS[world].faction], world)
        forces[WORLDS[world].faction] = {"ordinary": natives.ordinary, "elite": natives.elite}
        position["homeworlds"][world] = {"side": side, "occupier": state.occupiers.get(world), "forces": forces}


@departs_from("HW-12")
def tupile_lost_in_mid_battle(s: Situation) -> bool:
    """There the hand limit falls before the played cards are discarded."""
    return any(battle["territory"] == TUPILE for each in s.all("discard") for battle in each.in_battle("choose_battle"))


def _out_of_reach(s: Situation, rule: str, is_odd: Callable[[Json], bool]) -> bool:
    """A phase marked with the rule starts from such a world, or nothing differs but its side or occupier."""
    before, after = ([w for w, each in at.get("homeworlds", {}).items() if is_odd(each)] for at in (s.before, s.after))
    fields = tuple(f"homeworlds.{world}.{field} is " for world in after for field in ("side", "occupier"))
    return bool(before and rule in s.known) or all(problem.startswith(fields) for problem in s.problems)


@departs_from("HW-13")
def title_without_a_garrison(s: Situation) -> bool:
    return _out_of_reach(s, "HW-13", lambda w: "occupier" in w and w["occupier"] not in w.get("forces", ()))


@departs_from("HW-15")
def high_under_occupation(s: Situation) -> bool:
    return _out_of_reach(s, "HW-15", lambda w: "occupier" in w and w["side"] == HIGH)


@departs_from("HW-39")
def battle_at_home_out_of_turn(s: Situation) -> bool:
    """There a faction whose turn to pick is over is not gone back to."""
    place = s.before.get("storm_order", []).index
    return any(a["territory"] in WORLDS and place(a["against"]) < place(a.seat) for a in s.all("choose_battle"))
