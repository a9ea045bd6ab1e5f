"""Standing orders to play. They follow from the level, the faction and the table's rules, and never from the hand.

A window that a bot has no policy for stops it once: `Player` then orders it passed.
"""

from __future__ import annotations

from kanly.domain.components.factions import CHOAM, RICHESE
from kanly.infra.bots.player import plays
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import Wishes


def always_played(s: Situation) -> list[str]:
    """Under "play" a bot is stopped only when it holds the card, so it must then play it, or the pause would tell."""
    tricks, cache = s.can(Skill.PLAYS_TRICKS), RICHESE in s.view.storm_order
    return [
        *["sell_cards"] * (s.me == CHOAM and not tricks),
        *["residual_poison"] * cache,
        *["semuta_drug"] * (cache and s.can(Skill.USES_ITS_POWERS)),
        *["harvester", "thumper", "amal"] * (tricks and "ixians_tleilaxu" in s.view.rules.decks),
    ]


@plays("set_order", when=lambda glance: glance.phase in ("setup", "shipment_movement") and not glance.ally_is_awaited)
def set_order(s: Situation) -> Wishes | None:
    wanted = dict.fromkeys(always_played(s), "play")
    if s.me == CHOAM and s.can(Skill.PLAYS_TRICKS):
        wanted["sell_cards"] = "ask"
    for window, choice in wanted.items():
        if (window not in s.own.orders or s.own.orders[window]["choice"] != choice) and window in s.offered("window"):
            return {"window": window, "choice": choice, "until": "game"}
    return None
