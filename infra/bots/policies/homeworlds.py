"""The choices that Homeworlds bring. Shipments weigh them in `worlds.py`."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.infra.bots.cards import worth, worth_keeping
from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.policies.marching import appeal
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import ALL, Take, Wishes
from kanly.infra.bots.worlds import spare_at_home

RICH = 8


@answers("caladan_force")
def caladan_force(s: Situation) -> Wishes | None:
    assert s.view.battle is not None
    return {"action": "use"} if s.view.battle.territory in s.strongholds and spare_at_home(s) else None


@answers("place_revived", "ride_great_maker")
def land_free(s: Situation) -> Wishes | None:
    """Where it helps to take or keep a stronghold, with no more than leaves the world high."""
    action = s.offered()[-1]
    spare = spare_at_home(s)
    count = min(6, s.mine.reserves.total if spare is None else spare)
    to = max(s.offered("to", {"action": action}), key=lambda each: appeal(s, each, count), default=None)
    worthwhile = to and count and territory_of(to) in s.strongholds and appeal(s, to, count) > 0
    return {"action": action, "to": to, "forces": Take(count)} if worthwhile else None


@answers("kaitain_discard")
def kaitain_discard(s: Situation) -> Wishes:
    """Only the want of room makes a dud worth paying to lose."""
    crowded = len(s.hand) >= s.mine.hand_limit - 1 and s.spice >= RICH
    return {"cards": [card for card in s.hand if crowded and worth_keeping(s, card) < 1]}


@answers("extra_card", "take_duke")
def for_ourselves(s: Situation) -> Wishes:
    return {"faction": s.me}


@answers("pick_cache_card")
def pick_cache_card(s: Situation) -> Wishes:
    return {"card": lambda card: worth(s, card)}


@answers("pass_income")
def pass_income(s: Situation) -> Wishes:
    return {"amount": ALL if s.spice >= 2 * RICH else 0}


@answers("take_back_terror")
def take_back_terror(s: Situation) -> Wishes | None:
    """One that lies where our own side stands would only strike late, and pays now."""
    idle = [token for token, zone in s.own.terror.items() if zone in s.held(s.me)]
    return {"action": "use", "token": idle} if idle and s.spice < RICH else None


@plays("tupile_ask", before=("battle_plan",), needs=Skill.USES_ITS_POWERS)
def tupile_ask(s: Situation) -> Wishes | None:
    opponent = s.battle_sides()[1].lead
    return {"faction": opponent, "count": "weapons"} if opponent in s.offered("faction") else None
