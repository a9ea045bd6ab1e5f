"""Who wins a battle whose plans are revealed. Nothing here changes the position (BAT-8, BAT-9, BAT-13, TRAI-2)."""

from __future__ import annotations

from collections.abc import Iterable

from kanly.domain.components.factions import LEADERS
from kanly.domain.components.forces import Forces, together
from kanly.domain.components.names import name
from kanly.domain.engine.hooks import Poll, Question
from kanly.domain.position import Plan, Position, Side
from kanly.domain.rules.phases.battle.dial import dials, from_halves
from kanly.domain.rules.phases.battle.events import BattleDecided, Bonus
from kanly.domain.rules.phases.battle.field import in_battle
from kanly.domain.rules.phases.battle.weapons import (
    ARTILLERY,
    STONE_BURNER,
    explodes,
    in_play,
    leader_dies,
    plan_of,
)

# The strength of this leader against a disc of this strength, if it is not the printed one.
LEADER_STRENGTH: Question[str, int, int] = Question()
# What a side's total has beside its dial and disc, with this plan, and whether its leader's strength counts. Asked
# before the reveal too, for the plan's maker, and must then use nothing that the maker cannot know.
BONUSES: Poll[Side, Plan, bool, Iterable[Bonus]] = Poll()

TOTALS, TRAITOR, BOTH_TRAITORS, EXPLOSION = "totals", "traitor", "both_traitors", "explosion"


def _printed(leader: str | None) -> int:
    return LEADERS[leader].strength if leader in LEADERS else 0


def _strength(p: Position, leader: str | None, opposite: int) -> int:
    special = LEADER_STRENGTH.first(p, leader, opposite) if leader else None
    return _printed(leader) if special is None else special


def disc_strength(p: Position, side: Side) -> int:
    return _strength(p, plan_of(side).leader, _printed(plan_of(p.fight.against(side)).leader))


def escorts(p: Position, side: Side) -> int:
    return together(in_battle(p, side.escort)).total if side.escort else 0


def _bonuses(p: Position, side: Side, plan: Plan, leader_counts: bool) -> tuple[Bonus, ...]:
    return tuple(bonus for some in BONUSES.all(p, side, plan, leader_counts) for bonus in some if bonus.amount)


def _total(plan: Plan, leader: int, bonuses: Iterable[Bonus]) -> int | float:
    return from_halves(int(2 * (plan.dial + leader + sum(bonus.amount for bonus in bonuses))))


def bonuses_in_words(p: Position, side: Side, plan: Plan) -> str:
    """Those that `estimate` counts."""
    bonuses = _bonuses(p, side, plan, plan.leader is not None)
    return " ".join(f"{bonus.amount:+}: {name(bonus.what)} ({bonus.rule})." for bonus in bonuses)


def estimate(p: Position, side: Side, plan: Plan) -> int | float:
    """What a plan totals if its leader lives, as far as its maker can know."""
    return _total(plan, _strength(p, plan.leader, 0), _bonuses(p, side, plan, plan.leader is not None))


def dialed_sets(p: Position, side: Side) -> tuple[Forces, ...]:
    """SUP-4. Under a Stone Burner only the smallest sets count (CACHE-12)."""
    plan = plan_of(side)
    sets = dials(p, side)[plan.dial][plan.spice]
    if in_play(p.fight, STONE_BURNER):
        fewest = min(each.total for each in sets)
        return tuple(each for each in sets if each.total == fewest)
    return sets


def undialed(p: Position, side: Side) -> int:
    """The side's tokens that its dial leaves over, counting the set that leaves the most (CACHE-12, OCC-8)."""
    return side.fielded.total - min(each.total for each in dialed_sets(p, side)) + side.escorts // 2


def _score(p: Position, side: Side) -> tuple[int | float, tuple[Bonus, ...]]:
    if in_play(p.fight, STONE_BURNER):
        return undialed(p, side), ()
    plan = plan_of(side)
    counts = plan.leader is not None and not (leader_dies(p, side) or in_play(p.fight, ARTILLERY))
    bonuses = _bonuses(p, side, plan, counts)
    return _total(plan, disc_strength(p, side) if counts else 0, bonuses), bonuses


def verdict(p: Position) -> BattleDecided:
    fight = p.fight
    aggressor, defender = leads = tuple(side.lead for side in fight.sides)
    led = tuple(side.lead for side in fight.sides if plan_of(side).leader)
    callers = [side for side in fight.sides if side.callers]
    if len(callers) == 2:
        return BattleDecided("TRAI-3", fight.territory, aggressor, defender, None, BOTH_TRAITORS, {}, leads)
    if callers:
        betrayed = (fight.against(callers[0]).lead,)
        return BattleDecided("TRAI-2", fight.territory, aggressor, defender, callers[0].lead, TRAITOR, {}, betrayed)
    if explodes(fight):
        return BattleDecided("BAT-13", fight.territory, aggressor, defender, None, EXPLOSION, {}, led)
    scores = {side.lead: _score(p, side) for side in fight.sides}
    totals = {lead: total for lead, (total, _) in scores.items()}
    bonuses = {lead: each for lead, (_, each) in scores.items() if each}
    winner = max(leads, key=lambda lead: (totals[lead], lead == fight.wins_ties))
    slain = tuple(side.lead for side in fight.sides if side.lead in led and leader_dies(p, side))
    rule = "CACHE-11" if in_play(fight, STONE_BURNER) else "BAT-9"
    return BattleDecided(rule, fight.territory, aggressor, defender, winner, TOTALS, totals, slain, bonuses)
