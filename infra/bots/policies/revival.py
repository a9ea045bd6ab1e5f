"""Bringing forces and leaders back from the Tanks."""

from __future__ import annotations

from kanly.domain.components.factions import FACTIONS, LEADERS
from kanly.domain.components.nexus_cards import NEXUS_USES
from kanly.domain.engine.fields import NONE
from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.wishes import ALL, Take, Wishes


def needs_a_leader(s: Situation, leader: str) -> bool:
    living = s.leaders(s.me)
    return len(living) < 2 or strength_of(leader) > strength_of(living[0])


def by_nexus_card(s: Situation) -> Wishes | None:
    """Once the Tanks hold enough to be worth the card."""
    if s.mine.tanks.total < 4 or "nexus_cards" not in s.view.modules:
        return None
    use = next((action for action in s.offered() if action in NEXUS_USES), None)
    count = min(5, s.spice // 2) if use == "cheap_revival" else 3
    return (
        {"action": use, "leader": strength_of, "elite": ALL, "ordinary": count, "more": True} if use and count else None
    )


@answers("revive")
def revive(s: Situation) -> Wishes:
    if wishes := by_nexus_card(s):
        return wishes
    leader = max(s.offered("leader", {"action": "revive"}), key=strength_of, default=NONE)
    if leader == NONE or not needs_a_leader(s, leader):
        leader = NONE
    paid = max(0, s.spice - strength_of(leader) - 6) // 2 if s.mine.reserves.total < 6 else 0
    if leader == NONE and not paid:
        return {"action": ("take_free", "done")}
    count = FACTIONS[s.me].free_revivals + paid
    elite = min(count, s.mine.tanks.elite, 1)
    return {"action": "revive", "leader": leader, "elite": elite, "ordinary": count - elite, "extra_ordinary": ALL}


@answers("tleilaxu_ambassador")
def free_revival(s: Situation) -> Wishes:
    dead = s.offered("leader", {"action": "leader"}) if "leader" in s.offered() else ()
    leader = max(dead, key=strength_of, default=None)
    wanted = leader is not None and (needs_a_leader(s, leader) or s.mine.tanks.total < 2)
    return {"action": "leader" if wanted else "forces", "leader": leader, "forces": Take(ALL)}


@plays("tleilaxu_ghola", before=("shipment",))
def ghola(s: Situation) -> Wishes | None:
    wishes = free_revival(s) or {}
    if wishes["action"] == "leader":
        return wishes if needs_a_leader(s, wishes["leader"]) else None
    return wishes if s.mine.tanks.total >= 4 else None


@plays("recruits", before=("revive",))
def recruits(s: Situation) -> Wishes | None:
    return {} if s.mine.tanks.total >= 4 else None


@answers("price_early_revival")
def price_early_revival(s: Situation) -> Wishes | None:
    asked = [each for each in s.own.offers if each["kind"] == "early_revival" and each["amount"] is None]
    if not asked:
        return None
    price = 0 if asked[0]["by"] == s.ally else LEADERS[asked[0]["item"]].strength + 1
    return {"action": "name_price", "price": price}


@answers("accept_early_revival")
def accept_early_revival(s: Situation) -> Wishes | None:
    offers = [each for each in s.own.offers if each["kind"] == "early_revival" and each["by"] == s.me]
    fair = any((each["amount"] or 0) <= strength_of(each["item"]) + 2 for each in offers)
    return {"action": "accept"} if fair else None


@plays("raise_limit", before=("revive",))
def sell_more_revivals(s: Situation) -> Wishes | None:
    """Whatever others pay to revive is the Tleilaxu's income."""
    customers = [each for each in s.offered("factions") if s.view.factions[each].tanks.total > 3]
    return {"factions": customers} if customers else None
