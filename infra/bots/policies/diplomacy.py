"""Alliances, deals and what allies do for each other."""

from __future__ import annotations

from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.wishes import ALL, Take, Wishes

OFFERS_PER_NEXUS = 2


def _standing(s: Situation, faction: str) -> float:
    return len(s.held(faction)) - s.view.factions[faction].tanks.total / 20


@answers("nexus")
def nexus(s: Situation) -> Wishes | None:
    actions = s.offered()
    if "accept" in actions:
        return {"action": "accept", "faction": lambda faction: _standing(s, faction)}
    unasked = s.offered("faction", {"action": "offer"}) if "offer" in actions else ()
    single = [faction for faction in unasked if not s.view.factions[faction].ally]
    if single and len(s.rivals) - len(unasked) < OFFERS_PER_NEXUS:
        return {"action": "offer", "faction": max(single, key=lambda faction: _standing(s, faction))}
    return None


@answers("alliance_offer")
def alliance_offer(s: Situation) -> Wishes | None:
    return None if s.ally else {"action": "accept"}


@plays("answer_deal", when=lambda glance: bool(glance.deals))
def answer_deal(s: Situation) -> Wishes | None:
    """A bot cannot read terms, so it promises nothing: it turns a deal down at once, and lets a struck one go."""
    for deal, terms in s.view.deals.items():
        proposed = terms["to"] == s.me and not terms["struck"]
        if proposed or (s.me in (terms["by"], terms["to"]) and terms["cancel_asked_by"] not in (None, s.me)):
            return {"deal": deal, "action": "cancel"}
    return None


@answers("agree_share")
def agree_share(s: Situation) -> Wishes:
    return {"action": "refuse"}


@answers("lend_no_field")
def lend_no_field(s: Situation) -> Wishes:
    return {"action": "offer", "token": 5}


@answers("accept_no_field")
def accept_no_field(s: Situation) -> Wishes:
    return {"action": "accept", "forces": Take(ALL)}


@answers("spare_ally")
def spare_ally(s: Situation) -> Wishes:
    return {"action": "use"}
