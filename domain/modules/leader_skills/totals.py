"""What skills add to a total, and what they let a plan hold (SKILL-23 to SKILL-30, 36, 39, 42 and 51 to 53)."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.cards import CARDS, CHEAP_HERO
from kanly.domain.components.skills import BUREAUCRAT, MENTAT, PLANETOLOGIST, SKILLS, SPICE_BANKER
from kanly.domain.engine.table import Table
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.diplomat import copied_by
from kanly.domain.modules.leader_skills.skills import HIDDEN, LeaderSkills, at_home, fields, leader_with, skilled_leader
from kanly.domain.position import Plan, Position, Side
from kanly.domain.rules.phases.battle.battle import RESULT_FIXED, USED_UP, Battle
from kanly.domain.rules.phases.battle.events import Bonus
from kanly.domain.rules.phases.battle.plans import PLAN_TERMS, PlanTerms, worthless_played
from kanly.domain.rules.phases.battle.verdict import BONUSES, TRAITOR
from kanly.domain.rules.phases.battle.weapons import (
    KILL,
    POISON_TOOTH,
    TACTICS,
    attack_of,
    leader_dies,
    plan_of,
    played_defense,
    plays,
)
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import atlas, occupies

FIELDED, GENERAL = 3, 1
MENTAT_BONUS = PLANETOLOGIST_BONUS = 2
MOST_STAKE = 3
SPECIALS = frozenset(card.id for card in CARDS.values() if card.category == "special" and card.id != CHEAP_HERO)


def _has_what_it_needs(p: Position, side: Side, plan: Plan, skill: str) -> bool:
    """SKILL-29: a card counts in the role that it has in this battle, which only the reveal settles."""
    if (needs := SKILLS[skill].needs) is None:
        return False
    if p.fight.revealed and needs != "worthless":
        plan = Plan(weapon=attack_of(p.fight, side), defense=played_defense(side) or copied_by(p, side))
    return plays(plan, needs) and not (
        needs == "poison_weapon" and plan.weapon == POISON_TOOTH and side.weapon_use != KILL
    )


@BONUSES.of(SKILLED)
def battle_effect(p: Position, side: Side, plan: Plan, leader_counts: bool) -> Iterator[Bonus]:
    skill = LeaderSkills.of(p).skills.get(plan.disc) if plan.disc else None
    if skill is None or not leader_counts:
        return
    if _has_what_it_needs(p, side, plan, skill):
        yield Bonus(skill, FIELDED, "SKILL-27")
    elif skill == MENTAT:
        yield Bonus(skill, MENTAT_BONUS, "SKILL-42")
    elif skill == SPICE_BANKER:
        yield Bonus(skill, plan.stake, "SKILL-39")
    elif skill == PLANETOLOGIST and plan.weapon in SPECIALS:
        yield Bonus(skill, PLANETOLOGIST_BONUS, "SKILL-51")


@BONUSES.of(SKILLED)
def general_effect(p: Position, side: Side, plan: Plan, leader_counts: bool) -> Iterator[Bonus]:
    state, teacher = LeaderSkills.of(p), skilled_leader(p, side.lead)
    if teacher is None or not at_home(p, teacher) or state.stances.get(teacher) == HIDDEN:
        return
    if leader_counts and plan.leader in p.leaders and _has_what_it_needs(p, side, plan, state.skills[teacher]):
        yield Bonus(state.skills[teacher], GENERAL, "SKILL-28")


@BONUSES.of(SKILLED)
def red_tape(p: Position, side: Side, plan: Plan, leader_counts: bool) -> Iterator[Bonus]:
    other = p.fight.against(side)
    if p.fight.revealed and fields(p, other, BUREAUCRAT) and not leader_dies(p, other):
        # It was there as the battle began, even if only with a No-Field token that has since shown 0.
        held = [each for each in atlas(p).strongholds if each == p.fight.territory or occupies(p, side.lead, each)]
        yield Bonus(BUREAUCRAT, -len(held), "SKILL-36")


@PLAN_TERMS.of(SKILLED)
def skilled_plans(p: Position, side: Side, terms: PlanTerms) -> None:
    if leader := leader_with(p, PLANETOLOGIST):
        terms.fillers[leader] = [card for card in terms.cards if card in SPECIALS]
    if leader := leader_with(p, SPICE_BANKER):
        terms.stakes[leader] = (MOST_STAKE, "SKILL-39")


@USED_UP.of(SKILLED)
def special_card(p: Position, side: Side) -> str | None:
    """Only a Planetologist can have put it there, though the leader may be dead by now. Anyone can play a tactic,
    or a card that has become Worthless.
    """
    card = plan_of(side).weapon
    anyones = card in TACTICS or card in worthless_played(p, side)
    return card if card in SPECIALS and (not anyones or fields(p, side, PLANETOLOGIST)) else None


@RESULT_FIXED.of(SKILLED)
def stakes_are_paid(t: Table, battle: Battle) -> None:
    fight = t.p.fight
    for side in fight.sides:
        if not (fight.outcome == TRAITOR and side.lead == fight.winner):
            pay(t, "SKILL-39", side.lead, BANK, plan_of(side).stake, "stake")
