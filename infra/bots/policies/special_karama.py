"""Each faction's once-a-game use of a Karama, in the Advanced game."""

from __future__ import annotations

from kanly.domain.board.places import MOBILE, territory_of
from kanly.infra.bots.cards import worth, worth_keeping
from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.policies.revival import free_revival
from kanly.infra.bots.policies.tricks import PLAY, in_a_battle_that_matters
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import Wishes

# The least that is worth the card: in spice, in forces, or in another card's worth.
WORTH_A_KARAMA = 4


@plays("imperial_revival", before=("revive",), needs=Skill.USES_ITS_POWERS)
def imperial_revival(s: Situation) -> Wishes | None:
    return free_revival(s) if s.mine.tanks.total >= 6 else None


@plays("liquidate", before=("shipment",), needs=Skill.USES_ITS_POWERS)
def liquidate(s: Situation) -> Wishes | None:
    duds = [card for card in s.offered("cards") if worth_keeping(s, card) < 2]
    return {"cards": duds} if len(duds) >= 2 else None


@plays("buy_from_cache", before=("battle_plan",), needs=Skill.USES_ITS_POWERS)
def buy_from_cache(s: Situation) -> Wishes | None:
    """On the eve of a battle, a card that the hand lacks."""
    card = max(s.offered("card"), key=lambda card: worth(s, card))
    return {"card": card} if worth(s, card) >= WORTH_A_KARAMA and in_a_battle_that_matters(s) else None


@plays("extra_journey", before=("shipment",), needs=Skill.USES_ITS_POWERS)
def extra_journey(s: Situation) -> Wishes | None:
    """To spice, which then pays for the shipment."""
    to = max(s.offered("to"), key=lambda location: s.view.spice.get(location, 0))
    collected = min(s.view.spice.get(to, 0), 2 * s.stack(s.atlas.of_kind(MOBILE)[0]).total)
    return {"to": to} if collected >= WORTH_A_KARAMA else None


@plays("swap_hands", before=("bid",), needs=Skill.PLAYS_TRICKS)
def swap_hands(s: Situation) -> Wishes | None:
    duds = sum(worth_keeping(s, card) < 2 for card in s.hand)
    victim = max(s.offered("faction"), key=lambda each: (each != s.ally, s.view.factions[each].cards or 0))
    well_stocked = (s.view.factions[victim].cards or 0) >= 3 and victim != s.ally
    return {"faction": victim, "count": 4} if duds >= 2 and well_stocked else None


@answers("whole_plan", needs=Skill.PLAYS_TRICKS)
def whole_plan(s: Situation) -> Wishes | None:
    return PLAY if in_a_battle_that_matters(s) and s.battle_sides()[0].lead == s.me else None


@answers("stop_shipment", needs=Skill.PLAYS_TRICKS)
def stop_shipment(s: Situation) -> Wishes | None:
    window = s.frame()
    shipper, territory = window["faction"], territory_of(window["to"])
    if shipper in s.side or territory not in s.strongholds:
        return None
    ours = sum(s.stack(territory, each).total for each in s.side)
    decisive = s.short_of_a_win(shipper, territory) <= 0
    return PLAY if window["count"] + 2 > s.threat(territory) + ours and (decisive or ours) else None


@answers("summon_worm_window", needs=Skill.PLAYS_TRICKS)
def summon_worm(s: Situation) -> Wishes | None:
    """Under the largest camp of rivals on the sand."""

    def devoured(territory: str) -> int:
        return sum(s.stack(territory, each).total for each in s.rivals)

    if "play" not in s.offered():
        return None
    territory = max(s.offered("territory", PLAY), key=devoured)
    return PLAY | {"territory": territory} if devoured(territory) >= WORTH_A_KARAMA else None


@answers("bar_revival", needs=Skill.PLAYS_TRICKS)
def bar_revival(s: Situation) -> Wishes | None:
    """It costs the Tleilaxu their fee too, so only against a contender with little else to ship."""
    faction = s.frame()["faction"]
    state = s.view.factions[faction]
    return PLAY if s.is_a_contender(faction) and state.reserves.total < 3 <= state.tanks.total else None


@answers("spite", needs=Skill.PLAYS_TRICKS)
def spite(s: Situation) -> Wishes | None:
    """The winner loses its good cards, and is left with its poor ones."""
    if "play" not in s.offered():
        return None
    cards = s.offered("discard", PLAY)
    good = [card for card in cards if worth(s, card, ()) >= WORTH_A_KARAMA]
    return PLAY | {"discard": good, "keep": cards} if good else None
