"""The choices that Discoveries bring. Shipments and moves weigh them in `worlds.py`."""

from __future__ import annotations

from kanly.infra.bots.player import answers
from kanly.infra.bots.policies.tricks import storm_merit
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.wishes import ALL, Take, Wishes


@answers("reveal_discovery")
def reveal(s: Situation) -> Wishes:
    """A stash pays at once, and whoever stands by a site is the first into it."""
    return {"action": "reveal"}


@answers("enter_site")
def enter_site(s: Situation) -> Wishes:
    """A site is safe from storm and worm, and no further from anywhere than a step."""
    return {"forces": Take(ALL)}


@answers("nexus_vote")
def nexus_vote(s: Situation) -> Wishes:
    return {"vote": "no" if s.ally else "yes"}


@answers("testing_station")
def testing_station(s: Situation) -> Wishes:
    changes = {"none": 0, "one_less": -1, "one_more": 1}
    return {"change": lambda change: storm_merit(s, s.memory.storm_distance + changes[change])}
