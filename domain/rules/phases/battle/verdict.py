"""Who wins a battle whose plans are revealed. Nothing here changes the position (BAT-8, BAT-9, BAT-13, TRAI-2)."""

from __future__ import annotations

from kanly.domain.components.factions import KWISATZ_HADERACH, LEADERS
from kanly.domain.components.forces import Forces, together
from kanly.domain.engine.hooks import Question
from kanly.domain.position import Plan, Position, Side
from kanly.domain.rules.phases.battle.dial import dials, from_halves
from kanly.domain.rules.phases.battle.events import BattleDecided
from kanly.domain.rules.phases.battle.weapons import (
    ARTILLERY,
    REINFORCEMENTS,
    STONE_BURNER,
    explodes,
    in_play,
    leader_dies,
    plan_of,
    plays,
)
from kanly.domain.rules.pieces.spice import half
from kanly.domain.rules.pieces.territories import forces_in

# The strength of this leader against a disc of this strength, if it is not the printed one.
LEADER_STRENGTH: Question[[str, int], int] = Question()

TOTALS, TRAITOR, BOTH_TRAITORS, EXPLOSION = "totals", "traitor", "both_traitors", "explosion"
REINFORCEMENTS_BONUS = 2


def _printed(leader: str | None) -> int:
    return LEADERS[leader].strength if leader in LEADERS else 0


def _strength(p: Position, leader: str | None, opposite: int) -> int:
    special = LEADER_STRENGTH.first(p, leader, opposite) if leader else None
    return _printed(leader) if special is None else special


def disc_strength(p: Position, side: Side) -> int:
    return _strength(p, plan_of(side).leader, _printed(plan_of(p.fight.against(side)).leader))


def escorts(p: Position, side: Side) -> int:
    return together(forces_in(p, side.escort, p.fight.territory)).total if side.escort else 0


def _total(side: Side, plan: Plan, escorting: int, leader: int | None) -> int | float:
    bonus = half(escorting) + side.bonus + (REINFORCEMENTS_BONUS if plays(plan, REINFORCEMENTS) else 0)
    if leader is not None:
        bonus += leader + (LEADERS[KWISATZ_HADERACH].strength if plan.kwisatz_haderach else 0)
    return from_halves(int(2 * (plan.dial + bonus)))


def estimate(p: Position, side: Side, plan: Plan) -> int | float:
    """What a plan totals if its leader lives, as far as its maker can know."""
    return _total(side, plan, escorts(p, side), _strength(p, plan.leader, 0))


def dialed_sets(p: Position, side: Side) -> tuple[Forces, ...]:
    """SUP-4. Under a Stone Burner only the smallest sets count (CACHE-12)."""
    plan = plan_of(side)
    sets = dials(p, side)[plan.dial][plan.spice]
    if in_play(p.fight, STONE_BURNER):
        fewest = min(each.total for each in sets)
        return tuple(each for each in sets if each.total == fewest)
    return sets


def _score(p: Position, side: Side) -> int | float:
    fight = p.fight
    if in_play(fight, STONE_BURNER):
        return side.fielded.total - dialed_sets(p, side)[0].total + side.escorts // 2
    counts = not (leader_dies(fight, side) or in_play(fight, ARTILLERY))
    return _total(side, plan_of(side), side.escorts, disc_strength(p, side) if counts else None)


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
    totals = {side.lead: _score(p, side) for side in fight.sides}
    winner = max(leads, key=lambda lead: (totals[lead], lead == fight.wins_ties))
    slain = tuple(side.lead for side in fight.sides if side.lead in led and leader_dies(fight, side))
    rule = "CACHE-11" if in_play(fight, STONE_BURNER) else "BAT-9"
    return BattleDecided(rule, fight.territory, aggressor, defender, winner, TOTALS, totals, slain)
