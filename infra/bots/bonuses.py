"""What Leader Skills add to a battle plan (SKILL-27, SKILL-28)."""

from __future__ import annotations

from collections.abc import Collection

from kanly.domain.components.cards import WORTHLESS
from kanly.domain.components.skills import MENTAT, SKILLS
from kanly.domain.rules.phases.battle.weapons import KINDS
from kanly.infra.bots.situation import Situation

FIELDED, SHOWN, MENTAT_BONUS = 3, 1, 2


def skills(s: Situation) -> dict[str, str]:
    """By leader."""
    found: dict[str, str] = s.view.modules.get("leader_skills", {}).get("skills", {})
    return found


def has_what_it_needs(skill: str, cards: Collection[str | None]) -> bool:
    needs = SKILLS[skill].needs
    return needs is not None and not (KINDS[needs][1] if needs in KINDS else WORTHLESS).isdisjoint(cards)


def fielded_bonus(skill: str | None, cards: Collection[str | None]) -> int:
    return FIELDED * has_what_it_needs(skill, cards) + MENTAT_BONUS * (skill == MENTAT) if skill else 0


def skill_bonus(s: Situation, leader: str | None, cards: Collection[str | None]) -> int:
    """For the seat's own plan: the leader's own skill, and that of one who was left shown."""
    if not (known := skills(s)):
        return 0
    teachers = [known[each] for each in s.left_shown if s.view.leaders[each].holder == s.me]
    return fielded_bonus(known.get(leader or ""), cards) + SHOWN * any(
        has_what_it_needs(each, cards) for each in teachers
    )
