"""Standing orders. They follow from the level, the faction and the table's rules, and never from the hand."""

from __future__ import annotations

from kanly.domain.components.factions import ATREIDES, BENE_GESSERIT, CHOAM, FREMEN, GUILD, MORITANI, RICHESE, TLEILAXU
from kanly.infra.bots.player import plays
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import Wishes

# A faction's own windows stop the game unless it orders otherwise. A bot that plays no tricks has one answer to each.
_CHOAM = {"sell_cards": "play", **dict.fromkeys(("baliset", "jubba_cloak", "la_la_la", "trip_to_gamont"), "pass")}
_SPECIAL_KARAMA = {
    ATREIDES: "whole_plan",
    FREMEN: "summon_worm_window",
    GUILD: "stop_shipment",
    MORITANI: "spite",
    TLEILAXU: "bar_revival",
}
# The few windows open to all that are worth a pause, each with the faction whose power opens it.
_WATCHED = {"voice": BENE_GESSERIT, "prescience": ATREIDES, "storm_cards": None}


def wanted_orders(s: Situation) -> dict[str, str]:
    """Under "play" a bot is stopped only when it holds the card, so it must then play it, or the pause would tell."""
    orders = _for_tricks(s) if s.can(Skill.PLAYS_TRICKS) else _for_no_tricks(s)
    if RICHESE in s.view.factions:
        orders["residual_poison"] = "play"
        if s.can(Skill.USES_ITS_POWERS):
            orders["semuta_drug"] = "play"
    return orders


def _for_no_tricks(s: Situation) -> dict[str, str]:
    orders = dict(_CHOAM) if s.me == CHOAM else {}
    if s.me == CHOAM and "ixians_tleilaxu" in s.view.rules.decks:
        orders["kull_wahad"] = "pass"
    if s.advanced and s.me in _SPECIAL_KARAMA:
        orders[_SPECIAL_KARAMA[s.me]] = "pass"
    return orders


def _for_tricks(s: Situation) -> dict[str, str]:
    others = (None, *(each for each in s.view.factions if each != s.me))
    orders = {window: "ask" for window, owner in _WATCHED.items() if owner in others}
    if "ixians_tleilaxu" in s.view.rules.decks:
        orders |= dict.fromkeys(("harvester", "thumper", "amal"), "play")
    return orders


@plays("set_order", when=lambda glance: glance.phase in ("setup", "shipment_movement") and not glance.ally_is_awaited)
def set_order(s: Situation) -> Wishes | None:
    for window, choice in wanted_orders(s).items():
        if s.own.orders.get(window, {}).get("choice") != choice and window in s.offered("window"):
            return {"window": window, "choice": choice, "until": "game"}
    return None
