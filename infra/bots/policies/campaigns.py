"""Shipping and moving by weighing the board that each choice would leave."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import FREMEN, GUILD
from kanly.domain.components.forces import RESERVES
from kanly.domain.engine.fields import NONE, Field, ForceGroup, Number
from kanly.infra.bots.cards import worth_keeping
from kanly.infra.bots.outlook import Layout, Outlook
from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.policies.marching import with_a_nexus_card
from kanly.infra.bots.route_search import (
    March,
    after,
    best_follow_up,
    doorsteps,
    moves,
    sizes,
    within_range,
    worth_going,
)
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import ALL, Take, Wishes
from kanly.infra.bots.worlds import best_invasion, cost_of_leaving

SHORTLIST = 9
# An ally's spice is nearly as good as our own.
PLEDGED = 0.6
AMBUSH = 2.5


class Option(NamedTuple):
    layout: Layout
    spice: int
    # What it costs beside our own spice.
    cost: float
    wishes: Wishes


def _ambush(s: Situation, to: str) -> float:
    terror = s.view.terror and "moritani" not in s.side and territory_of(to) in s.view.terror.placed
    return AMBUSH if terror else 0.0


def _shipments(s: Situation, outlook: Outlook) -> Iterator[Option]:
    granted = s.prompt.name == "guild_ambassador"
    for action in s.offered():
        if action not in ("ship", "cross_ship", "no_field"):
            continue
        for origin in s.offered("from", {"action": action}):
            rates = s.offered("karama", {"action": action, "from": origin})
            cards = [card for card in rates if card != NONE][:1] if s.can(Skill.PLAYS_TRICKS) else []
            for karama in [NONE] * (NONE in rates) + cards * (GUILD not in s.side):
                partial = {"action": action, "from": origin, "karama": karama}
                free = granted or (s.me == FREMEN and action == "ship")
                yield from _shipments_by(s, outlook, partial, free)


def _shipments_by(s: Situation, outlook: Outlook, partial: Wishes, free: bool) -> Iterator[Option]:
    origin, karama, by_token = partial["from"], partial["karama"], partial["action"] == "no_field"
    offered = s.offered("to", partial)
    places = [each for each in offered if not s.in_storm(each) and s.atlas.place_of(each).on_board]
    if (origin, karama, by_token) == (RESERVES, NONE, False) and s.mine.homes:
        yield from _invasion(s, outlook, partial, offered)
    goals = worth_going(outlook, places, shelters=int(free)) + doorsteps(outlook, places)
    card_cost = 0 if karama == NONE else worth_keeping(s, karama) if karama in s.hand else 0
    # The forces behind a No-Field token on the board are spoken for.
    reserves = s.mine.reserves - s.mine.reserves.cheapest(s.own.no_field or 0)
    by_rate: dict[int, Field | None] = {}
    for to in dict.fromkeys(goals):
        rate = s.atlas.fares[to]
        if rate not in by_rate:
            by_rate[rate] = s.field("token" if by_token else "forces", partial | {"to": to})
        field = by_rate[rate]
        if isinstance(field, ForceGroup):
            counts = sizes(int(field.max))
        else:
            counts = [int(each) for each in field.only if each] if isinstance(field, Number) else []
        for count in counts:
            price = 0 if free else (1 if by_token else count) * rate
            price = (price + 1) // 2 if karama != NONE or GUILD in s.side else price
            # In Advanced our own spice is also what supports our forces in battle.
            pledged = min(price, s.own.ally_pledge) if s.advanced else max(0, price - s.spice)
            layout = after(outlook.layout, March(origin, to, count), reserves)
            wishes = partial | {"to": to, "token": count, "forces": Take(count), "ally_pays": pledged}
            cost = card_cost + PLEDGED * pledged + _ambush(s, to) + cost_of_leaving(s, count) * (origin == RESERVES)
            yield Option(layout, s.spice - price + pledged, cost * outlook.material, wishes)


def _invasion(s: Situation, outlook: Outlook, partial: Wishes, places: Sequence[str]) -> Iterator[Option]:
    """Its gain has allowed for the fare, and the board stays as it is."""
    if found := best_invasion(s, places, min(s.spice, s.mine.reserves.total)):
        wishes = partial | {"to": found.world, "token": found.forces, "forces": Take(found.forces)}
        yield Option(outlook.layout, s.spice - found.forces, -(found.gain + found.forces) * outlook.material, wishes)


@answers("shipment", "guild_ambassador", needs=Skill.VALUES_MARCHES)
def ship(s: Situation) -> Wishes:
    outlook = Outlook(s)
    stay = Option(outlook.layout, s.spice, 0, {"action": "pass"})
    ranked = sorted(
        [stay, *_shipments(s, outlook)], key=lambda each: each.cost - outlook.value(each.layout, each.spice)
    )
    if not s.can(Skill.COMBINES) or s.prompt.name != "shipment":
        return with_a_nexus_card(s, ranked[0].wishes)
    # The best shipment to each place, and the largest, which may be worth more once part of it has moved on.
    best: dict[str | None, Option] = {}
    largest: dict[str | None, Option] = {}
    for option in ranked:
        to = option.wishes.get("to")
        best.setdefault(to, option)
        if to and option.wishes["token"] > largest.setdefault(to, option).wishes["token"]:
            largest[to] = option
    places = list(best)[:SHORTLIST]
    shortlist = [
        stay,
        *(best[to] for to in places if to),
        *(largest[to] for to in places if to and largest[to] is not best[to]),
    ]
    known: dict[tuple[str, ...], list[str]] = {}
    chosen = max(shortlist, key=lambda each: best_follow_up(outlook, each.layout, each.spice, known) - each.cost)
    return with_a_nexus_card(s, chosen.wishes)


@answers("move", "worm_ride", "fremen_ambassador", needs=Skill.VALUES_MARCHES)
def move(s: Situation) -> Wishes:
    outlook = Outlook(s)
    layout = outlook.layout
    options = [
        (outlook.value(after(layout, march), s.spice) - _ambush(s, march.to) * outlook.material, march)
        for origin in s.movable()
        for march in moves(s, layout, origin, worth_going(outlook, s.offered("to", {"action": "move", "from": origin})))
    ]
    if not options:
        return {}
    value, march = max(options)
    action = "move" if value > outlook.value(layout, s.spice) else "pass"
    count = ALL if march.size == layout[march.origin].forces.total else march.size
    return {"action": action, "from": march.origin, "to": march.to, "with_elite": True, "forces": Take(count)}


@plays("hajr", before=("move",), needs=Skill.COMBINES)
def hajr(s: Situation) -> Wishes | None:
    """When a second move, after the best first one, is worth the card."""
    outlook = Outlook(s)
    layout = outlook.layout
    firsts = [
        after(layout, march)
        for origin in layout
        for march in moves(s, layout, origin, worth_going(outlook, within_range(outlook, layout, origin)))
    ]
    first = max(firsts, key=lambda each: outlook.value(each, s.spice), default=layout)
    return {} if best_follow_up(outlook, first, s.spice, {}) - outlook.value(first, s.spice) > 2 else None


@plays("reveal_no_field", before=("move",), needs=Skill.VALUES_MARCHES)
def reveal_on_spice(s: Situation) -> Wishes | None:
    """Face down, the token collects as one force."""
    return {} if any(forces.no_field and each in s.view.spice for each, forces in s.mine.forces.items()) else None


def _better_as_fighters(s: Situation, outlook: Outlook, territory: str) -> float:
    stack = outlook.layout[territory]
    fighters, advisors = (outlook.layout | {territory: stack._replace(advisors=each)} for each in (False, True))
    return outlook.value(fighters, s.spice) - outlook.value(advisors, s.spice)


@answers("intrusion", "flip_to_fighters", needs=Skill.VALUES_MARCHES)
def flip(s: Situation) -> Wishes | None:
    territory = s.frame()["territory"]
    if not s.stack(territory):
        return None
    fight = _better_as_fighters(s, Outlook(s), territory) > 0
    return {"action": "use"} if fight == (territory in s.mine.advisors) else None


@answers("declare_battle", needs=Skill.VALUES_MARCHES)
def declare_battle(s: Situation) -> Wishes:
    outlook = Outlook(s)
    return {"territories": [each for each in s.mine.advisors if _better_as_fighters(s, outlook, each) > 0]}


@answers("turn_order", needs=Skill.LOOKS_AHEAD)
def go_last(s: Situation) -> Wishes:
    """Nobody can answer the last shipment."""
    return {"action": "wait"}
