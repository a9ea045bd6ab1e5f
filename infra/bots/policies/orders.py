"""Standing orders. They follow from the level, the faction and the table's rules, and never from the hand."""

from __future__ import annotations

from domain.components.factions import ATREIDES, BENE_GESSERIT, CHOAM, FREMEN, GUILD, MORITANI, RICHESE, TLEILAXU
from infra.bots.player import plays
from infra.bots.situation import Situation
from infra.bots.skills import Skill
from infra.bots.wishes import Wishes

# Windows of a faction's own, which would otherwise stop the game for an answer that is always the same.
_OWN = {
    CHOAM: {"sell_cards": "play", **dict.fromkeys(("baliset", "jubba_cloak", "la_la_la", "trip_to_gamont"), "pass")},
}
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
    orders = dict(_OWN.get(s.me, {}))
    if s.advanced and s.me in _SPECIAL_KARAMA:
        orders[_SPECIAL_KARAMA[s.me]] = "pass"
    if s.can(Skill.PLAYS_TRICKS):
        others = (None, *(each for each in s.view.factions if each != s.me))
        orders |= {window: "ask" for window, owner in _WATCHED.items() if owner in others}
        if s.advanced and s.me in (ATREIDES, GUILD):
            del orders[_SPECIAL_KARAMA[s.me]]
    if "ixians_tleilaxu" in s.view.rules.decks and s.can(Skill.PLAYS_TRICKS):
        orders |= dict.fromkeys(("harvester", "thumper", "amal"), "play")
    if RICHESE in s.view.factions:
        orders["residual_poison"] = "play"
    return orders


@plays("set_order", when=lambda glance: glance.phase in ("setup", "shipment_movement") and not glance.ally_is_awaited)
def set_order(s: Situation) -> Wishes | None:
    for window, choice in wanted_orders(s).items():
        if s.own.orders.get(window, {}).get("choice") != choice and window in s.offered("window"):
            return {"window": window, "choice": choice, "until": "game"}
    return None
