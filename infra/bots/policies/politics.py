"""Choosing an ally by what the pair could do, leaving one for a better, and naming the likely winner."""

from __future__ import annotations

from kanly.domain.components.factions import ATREIDES, BENE_GESSERIT, CHOAM, EMPEROR, FREMEN, GUILD, HARKONNEN
from kanly.infra.bots.odds import DEFENSE_KINDS, WEAPON_KINDS, Odds
from kanly.infra.bots.outlook import spice_worth
from kanly.infra.bots.player import answers
from kanly.infra.bots.race import STALEMATE
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import Wishes

# In strongholds: what going it alone is worth, and how much better another partner must be to leave this one.
ALONE = 1.5
FICKLE = 0.3
# Being the ally, on the last turn, of the faction that wins when time runs out.
HEIR = 8
# What a faction's advantages add to an alliance.
GIFTS: dict[str, float] = {
    GUILD: 0.5,
    ATREIDES: 0.5,
    FREMEN: 0.4,
    BENE_GESSERIT: 0.4,
    HARKONNEN: 0.3,
    EMPEROR: 0.3,
    CHOAM: 0.3,
}


def power(s: Situation, odds: Odds, faction: str) -> float:
    """What a faction brings to an alliance, counted in strongholds."""
    state, holding = s.view.factions[faction], odds.holding(faction)
    ground = sum(0.5 + 0.04 * min(10, s.stack(each, faction).total) for each in s.held(faction))
    armed = sum(min(1.3, sum(holding[kind] for kind in kinds)) for kinds in (WEAPON_KINDS, DEFENSE_KINDS))
    leader = max(map(strength_of, s.leaders(faction)), default=0)
    gifts = GIFTS.get(faction, 0) + HEIR * STALEMATE ** (s.view.rules.turn_limit - s.view.turn) * (faction == s.heir)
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


def _is_keen(s: Situation, faction: str) -> bool:
    """It left its ally in this Nexus, and asked us."""
    return faction in s.memory.leavers and (faction, s.me) in s.memory.courtships


def _might_come(s: Situation, odds: Odds, faction: str) -> bool:
    """One who has an ally is worth asking once a game, and only if it would do better with us."""
    ally = s.view.factions[faction].ally
    if ally is None or _is_keen(s, faction):
        return True
    return (s.me, faction) not in s.memory.old_courtships and power(s, odds, s.me) > power(s, odds, ally) + FICKLE


def _on_offer(s: Situation, action: str) -> list[str]:
    return list(s.offered("faction", {"action": action})) if action in s.offered() else []


@answers("nexus", needs=Skill.PICKS_ALLIES)
def nexus(s: Situation) -> Wishes | None:
    """Only a free faction may make an offer, so to sound out a better partner a bot must first leave its ally."""
    merits, memory, odds = _merits(s), s.memory, Odds(s)
    if s.ally:
        suitors = [by for by, to in memory.open_offers if to == s.me and not s.view.factions[by].ally]
        unasked = [each for each in s.rivals if (s.me, each) not in memory.courtships]
    else:
        suitors, unasked = (_on_offer(s, action) for action in ("accept", "offer"))
    unasked = [each for each in unasked if _might_come(s, odds, each)]
    best = max([*suitors, *unasked], key=merits.__getitem__, default=None)
    if s.ally:
        # With no offer in hand, it leaves only an ally whom it may still ask back.
        may_return = (s.me, s.ally) not in memory.courtships
        prospects = suitors + unasked * may_return
        return {"action": "break"} if any(merits[each] > merits[s.ally] + FICKLE for each in prospects) else None
    # One who has asked us, and now has our offer, is expected to come.
    expected = [to for by, to in memory.open_offers if by == s.me and _is_keen(s, to) and to not in suitors]
    if best is None or merits[best] <= max(merits[each] for each in (None, *expected)):
        return None
    return {"action": "accept" if best in suitors else "offer", "faction": best}


@answers("predict", needs=Skill.SCHEMES)
def predict(s: Situation) -> Wishes:
    """Most wins by strongholds come early, and to a faction that others want for an ally."""
    return {"faction": lambda each: GIFTS.get(each, 0) + s.rng.random() / 2, "turn": s.rng.choice((2, 2, 3, 3, 4))}


@answers("alliance_offer", needs=Skill.PICKS_ALLIES)
def alliance_offer(s: Situation) -> Wishes | None:
    suitor = "moritani" if s.view.trail[-1].kind == "terror" else "ecaz"
    merits = _merits(s)
    return {"action": "accept"} if merits[suitor] > merits[s.ally] + (FICKLE if s.ally else -FICKLE) else None
