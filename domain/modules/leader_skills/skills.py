"""Which leader has which skill, and when each half of its card works (SKILL-1, SKILL-10 to SKILL-20)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from kanly.domain.components.factions import FIVE_LEADERS, LEADERS
from kanly.domain.components.ids import CardId, FactionId, LeaderId
from kanly.domain.components.skills import SKILLS
from kanly.domain.engine.modules import ModuleState
from kanly.domain.engine.secrecy import Audience, Public, SecretEach
from kanly.domain.invariants import INVARIANTS
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.position import Position, Side
from kanly.domain.rules.phases.battle.weapons import plan_of

SKILL_DECK = "skill_deck"
DEALT = 2
SHOWN, HIDDEN = "shown", "hidden"


def its_own(p: Position, faction: FactionId, value: object) -> Audience:
    return (faction,)


def _choices(p: Position, faction: FactionId) -> list[tuple[int, str]]:
    return [(place, leader) for place in range(DEALT) for leader in FIVE_LEADERS[faction]]


class LeaderSkills(ModuleState):
    skills: Public[dict[LeaderId, str]] = {}  # by leader
    on_offer: Annotated[dict[str, tuple[str, ...]], SecretEach(its_own, among=SKILL_DECK)] = {}
    # In setup: which of its two cards each faction has chosen, and for which leader.
    chosen: Annotated[dict[str, tuple[int, LeaderId]], SecretEach(its_own, afresh=_choices)] = {}
    # In a battle: each skilled leader that its owner has left shown or has hidden.
    stances: Public[dict[LeaderId, str]] = {}
    # In a battle: the faction whose Diplomat has copied a defense, its Worthless card, and that defense.
    copied: Public[tuple[str, CardId, CardId] | None] = None
    # The sums that have been paid in parts in this phase.
    instalments: Public[dict[str, int]] = {}


def skilled_leader(p: Position, faction: FactionId) -> LeaderId | None:
    """Its own, even as a captive (SKILL-11)."""
    return next((leader for leader in LeaderSkills.of(p).skills if LEADERS[leader].faction == faction), None)


def leader_with(p: Position, skill: str) -> LeaderId | None:
    return next((leader for leader, each in LeaderSkills.of(p).skills.items() if each == skill), None)


def at_home(p: Position, leader: LeaderId) -> bool:
    """As far as the table knows: a capture is secret until the Harkonnen have chosen (SKILL-9)."""
    disc = p.leaders[leader]
    return disc.captor is None or bool(disc.privy)


def fields(p: Position, side: Side, skill: str) -> bool:
    """The battle effect: the revealed plan has that leader, and the result has not killed it (SKILL-16)."""
    fielded = (disc := plan_of(side).disc) and LeaderSkills.of(p).skills.get(disc)
    return fielded == skill and side.lead not in p.fight.slain


def user_of(p: Position, skill: str) -> FactionId | None:
    """The faction for which the general effect works now (SKILL-12, SKILL-15)."""
    leader = leader_with(p, skill)
    if leader is None or not at_home(p, leader):
        return None
    owner = LEADERS[leader].faction
    if LeaderSkills.of(p).stances.get(leader) != HIDDEN:
        return owner
    return owner if p.fight.revealed and fields(p, p.fight.side_of(owner), skill) else None


def side_using(p: Position, skill: str) -> Side | None:
    """The side whose lead has the general effect. A partner's skill does not count (SKILL-20)."""
    return p.fight.led_by(user_of(p, skill))


def side_fielding(p: Position, skill: str) -> Side | None:
    return next((side for side in p.fight.sides if fields(p, side, skill)), None)


@INVARIANTS.of(SKILLED)
def skills_accounted_for(p: Position) -> Iterator[str]:
    state = LeaderSkills.of(p)
    offered = [skill for skills in state.on_offer.values() for skill in skills]
    if sorted([*p.piles.get(SKILL_DECK, ()), *offered, *state.skills.values()]) != sorted(SKILLS):
        yield "a skill card is lost or doubled"
    owners = [LEADERS[leader].faction for leader in state.skills]
    for leader, owner in zip(state.skills, owners, strict=True):
        disc = p.leaders[leader]
        if disc.dead or disc.ghola or leader not in FIVE_LEADERS[owner] or owners.count(owner) > 1:
            yield f"{leader} cannot have a skill"
    if (state.stances or state.copied) and not p.battle:
        yield "a skill is still at work in a battle that is over"
