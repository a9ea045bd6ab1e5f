"""CHOAM's Worthless cards: each is sold, unless its effect promises more than the 2 spice."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import FACTIONS
from kanly.infra.bots.outlook import Outlook
from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.policies.tricks import PLAY
from kanly.infra.bots.route_search import best_follow_up
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import Wishes

SALE_PRICE = 2


def _has_a_use(s: Situation, card: str) -> bool:
    """Asked as each phase closes."""
    phase = s.view.phase
    match card:
        case "trip_to_gamont":
            return True
        case "baliset" | "kull_wahad":
            return bool(s.held(s.me)) and s.spice >= 3 * SALE_PRICE
        case "jubba_cloak":
            return any(s.storm_risk(location) > 0.3 for location in s.mine.forces)
        case "la_la_la":
            return phase == "bidding"
        case "kulon":
            return phase in ("bidding", "revival") and bool(s.mine.forces) and not s.has_ornithopters(s.me)
    return False


@answers("sell_cards", needs=Skill.PLAYS_TRICKS)
def sell_cards(s: Situation) -> Wishes | None:
    """A full hand sells whatever it can before the bidding."""
    cards = s.offered("card", PLAY) if "play" in s.offered() else ()
    needs_room = s.view.phase == "charity" and len(s.hand) >= s.mine.hand_limit
    spare = [card for card in cards if needs_room or not _has_a_use(s, card)]
    return PLAY | {"card": spare} if spare else None


@answers("baliset", needs=Skill.PLAYS_TRICKS)
def baliset(s: Situation) -> Wishes | None:
    move = s.frame()
    territory = territory_of(move["to"])
    dangerous = move["count"] + s.threat(territory) >= s.stack(territory).total / 2
    return PLAY if move["faction"] not in s.side and territory in s.strongholds and dangerous else None


@answers("jubba_cloak", needs=Skill.PLAYS_TRICKS)
def jubba_cloak(s: Situation) -> Wishes:
    return PLAY | {"territory": lambda territory: s.stack(territory).total}


@answers("kull_wahad", needs=Skill.PLAYS_TRICKS)
def kull_wahad(s: Situation) -> Wishes | None:
    return None if s.frame()["faction"] in s.side else PLAY


@answers("la_la_la", needs=Skill.PLAYS_TRICKS)
def la_la_la(s: Situation) -> Wishes | None:
    faction = s.frame()["faction"]
    denied = min(FACTIONS[faction].free_revivals, s.view.factions[faction].tanks.total)
    return PLAY if s.is_a_contender(faction) and denied >= 2 else None


@answers("trip_to_gamont", needs=Skill.PLAYS_TRICKS)
def trip_to_gamont(s: Situation) -> Wishes | None:
    """Send home the lone force by which a side is about to win."""
    for faction in s.rivals:
        if s.short_of_a_win(faction) == 0:
            for location in s.view.factions[faction].forces:
                territory = territory_of(location)
                if territory in s.strongholds and [each.total for each in s.fighters(territory).values()] == [1]:
                    return PLAY | {"faction": faction, "location": location}
    return None


@plays("play_worthless", before=("move",), needs=Skill.PLAYS_TRICKS)
def kulon(s: Situation) -> Wishes | None:
    if "kulon" not in s.offered("card"):
        return None
    outlook = Outlook(s)
    on_foot, riding = (best_follow_up(outlook, outlook.layout, s.spice, {}, further) for further in (0, 1))
    return {"card": "kulon"} if riding - on_foot > SALE_PRICE else None
