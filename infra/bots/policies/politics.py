"""Choosing an ally by what the pair could do, and leaving one for a better."""

from __future__ import annotations

from domain.components.factions import ATREIDES, BENE_GESSERIT, CHOAM, EMPEROR, FREMEN, GUILD, HARKONNEN
from infra.bots.odds import DEFENSE_KINDS, WEAPON_KINDS, Odds
from infra.bots.outlook import STALEMATE, spice_worth
from infra.bots.player import answers
from infra.bots.situation import Situation, strength_of
from infra.bots.skills import Skill
from infra.bots.wishes import Wishes

# In strongholds: what going it alone is worth, and how much better another partner must be to leave this one.
ALONE = 1.5
FICKLE = 0.8
# How far short of the best partner another may fall, and still do.
PICKY = 0.4
# What a faction's advantages add to an alliance.
GIFTS = {GUILD: 0.5, ATREIDES: 0.5, FREMEN: 0.4, BENE_GESSERIT: 0.4, HARKONNEN: 0.3, EMPEROR: 0.3, CHOAM: 0.3}


def power(s: Situation, odds: Odds, faction: str) -> float:
    """What a faction brings to an alliance, counted in strongholds."""
    state, holding = s.view.factions[faction], odds.holding(faction)
    ground = sum(0.5 + 0.04 * min(10, s.stack(each, faction).total) for each in s.held(faction))
    armed = sum(min(1.3, sum(holding[kind] for kind in kinds)) for kinds in (WEAPON_KINDS, DEFENSE_KINDS))
    leader = max(map(strength_of, s.leaders(faction)), default=0)
    heir = GUILD if GUILD in s.view.factions else FREMEN
    gifts = GIFTS.get(faction, 0) + 4 * STALEMATE ** (s.view.rules.turn_limit - s.view.turn) * (faction == heir)
    return (
        ground
        + 0.06 * (20 - state.tanks.total)
        + 0.04 * spice_worth(odds.purse(faction))
        + 0.2 * armed
        + 0.08 * leader
        + gifts
    )


def _merits(s: Situation) -> dict[str | None, float]:
    """Of each partner, and of none."""
    odds, held = Odds(s), set(s.held(s.me))
    merits: dict[str | None, float] = {
        each: power(s, odds, each) - 0.5 * len(held.intersection(s.held(each)))
        for each in s.view.factions
        if each != s.me
    }
    return merits | {None: ALONE}


@answers("nexus", needs=Skill.PICKS_ALLIES)
def nexus(s: Situation) -> Wishes | None:
    merits, actions, courtships = _merits(s), s.offered(), s.memory.courtships
    asked = [to for by, to in courtships if by == s.me]
    free = [each for each in s.rivals if not s.view.factions[each].ally]
    if s.ally:
        # Only once a Nexus, and not from an ally just made.
        settled = any(s.me in pair and s.ally in pair for pair in courtships) or asked
        better = any(merits[each] > merits[s.ally] + FICKLE for each in free)
        return {"action": "break"} if better and not settled else None
    suitors = s.offered("faction", {"action": "accept"}) if "accept" in actions else ()
    suitor = max(suitors, key=merits.__getitem__, default=None)
    unasked = [each for each in free if each not in asked and merits[each] > merits[None]]
    wanted = max(unasked, key=merits.__getitem__, default=None)
    if suitor and merits[suitor] > merits[None] and merits[suitor] + PICKY >= max(merits[each] for each in free):
        return {"action": "accept", "faction": suitor}
    if wanted and (not asked or merits[wanted] + PICKY >= merits[asked[0]]):
        return {"action": "offer", "faction": wanted}
    return None


@answers("alliance_offer", needs=Skill.PICKS_ALLIES)
def alliance_offer(s: Situation) -> Wishes | None:
    suitor = "moritani" if s.view.trail[-1].kind == "terror" else "ecaz"
    merits = _merits(s)
    return {"action": "accept"} if merits[suitor] + 0.3 > merits[s.ally] + FICKLE * bool(s.ally) else None
