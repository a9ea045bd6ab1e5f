"""Shipping and moving by rules of thumb: take a weak stronghold, pick up loose spice, get out of the storm's way."""

from __future__ import annotations

from functools import lru_cache

from kanly.domain.board.places import STRONGHOLD, Atlas, territory_of
from kanly.domain.components.board import POLAR_SINK
from kanly.domain.components.factions import FREMEN, GUILD, RICHESE
from kanly.infra.bots.player import answers
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.wishes import ALL, Take, Wishes
from kanly.infra.bots.worlds import best_invasion, lure, spare_at_home

GARRISON = 4
MARGIN = 2


@lru_cache(maxsize=256)
def _doorsteps(atlas: Atlas) -> frozenset[str]:
    fixed = atlas.of_kind(STRONGHOLD)
    return frozenset(territory_of(door) for each in fixed for door in atlas.neighbours[atlas.locations_in[each][0]])


def _wanted(s: Situation, territory: str) -> int:
    """The forces still needed to take or keep it."""
    threat = s.threat(territory)
    return int(max(GARRISON, threat + MARGIN) - s.might(s.me, s.stack(territory)))


def appeal(s: Situation, location: str, forces: int) -> float:
    territory = territory_of(location)
    if s.ally_in_the_way(territory):
        return -10
    if territory in s.strongholds:
        wanted = _wanted(s, territory)
        if wanted <= 0 or (s.enemies(territory) and forces < wanted - MARGIN):
            return 0
        ours = any(each in s.fighters(territory) for each in s.side)
        return 3 if ours and not s.enemies(territory) else 12 - s.threat(territory) / 2
    if s.threat(territory) >= forces and territory != POLAR_SINK:
        return -5
    spice = min(s.view.spice.get(location, 0), 2 * forces)
    return spice + lure(s, location) + (territory in _doorsteps(s.atlas)) - 5 * s.storm_risk(location)


@answers("shipment", "guild_ambassador")
def ship(s: Situation) -> Wishes | None:
    free = s.me == FREMEN or s.prompt.name == "guild_ambassador"
    funds = s.spice + s.own.ally_pledge
    most = min(s.mine.reserves.total, ALL if free else funds * (2 if GUILD in s.side else 1))
    if not most or "ship" not in s.offered() or "none" not in s.offered("karama", {"action": "ship"}):
        return None
    places = s.offered("to", {"action": "ship", "karama": "none"})
    invasion = best_invasion(s, places, most) if s.mine.homes else None
    places = [each for each in places if territory_of(each) in s.strongholds or (free and each in s.atlas.on_board)]
    to = max(places, key=lambda each: appeal(s, each, most) + s.rng.random() / 2, default=None)
    if invasion and (to is None or invasion.gain > appeal(s, to, most) / 2):
        return {"action": "ship", "to": invasion.world, "forces": Take(invasion.forces)}
    if to is None or appeal(s, to, most) <= 0:
        return None
    count = max(GARRISON + MARGIN if free else 1, _wanted(s, territory_of(to)) + bool(s.enemies(territory_of(to))))
    # A slightly smaller party is worth it, if that keeps our world high.
    if (spare := spare_at_home(s)) is not None and count - MARGIN <= spare < count:
        count = spare
    if not count:
        return None
    if s.me == RICHESE and s.own.no_field is None and count <= 5 and s.mine.reserves.total >= 3:
        return {"action": ("no_field", "ship"), "to": to, "token": 5, "forces": Take(count)}
    return with_a_nexus_card(s, {"action": "ship", "to": to, "forces": Take(count)})


def with_a_nexus_card(s: Situation, wishes: Wishes) -> Wishes:
    """The same shipment for less, if the seat has a card for that and the party is worth it."""
    count = wishes["forces"].forces if wishes["action"] == "ship" and wishes.get("karama", "none") == "none" else 0
    if count < 3 or s.me == FREMEN:
        return wishes
    return wishes | {"action": (*["five_as_one"] * (count <= 5), "ship_as_guild", "ship")}


@answers("move", "worm_ride", "fremen_ambassador")
def move(s: Situation) -> Wishes | None:
    options = []
    for origin in s.movable():
        count = s.stack(origin).total
        staying = max(appeal(s, each, count) for each in s.atlas.locations_in[origin] if each in s.mine.forces)
        if origin in s.strongholds and not s.ally_in_the_way(origin):
            count, staying = min(count - 1, -_wanted(s, origin)), 2
        for to in s.offered("to", {"action": "move", "from": origin}):
            options.append((appeal(s, to, count) - staying if count > 0 else -ALL, origin, to, count))
    if not options:
        return None
    gain, origin, to, count = max(options)
    if origin in s.strongholds and not s.enemies(territory_of(to)):
        count = min(count, (s.view.spice.get(to, 0) + 1) // 2 or ALL)
    action = "move" if gain > 0 else "pass"
    return {"action": action, "from": origin, "to": to, "with_elite": True, "forces": Take(count)}


@answers("take_losses")
def spare_the_elites(s: Situation) -> Wishes:
    return {"elite": 0, "ordinary": 0}
