"""A skilled leader is left shown, or hidden so that it can be fielded (SKILL-13 to SKILL-18)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.ids import FactionId, LeaderId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, again, decision, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import SecretEach
from kanly.domain.engine.table import Table
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.skills import HIDDEN, SHOWN, LeaderSkills, its_own, skilled_leader
from kanly.domain.position import Position, Side
from kanly.domain.rules.phases.battle.battle import AFTERMATH, LEADERS_READY, Battle
from kanly.domain.rules.phases.battle.plans import BEFORE_SEALING, PLAN_TERMS, PlanTerms, legal_lineups
from kanly.domain.rules.pieces.leaders import available_leaders


class StanceSealed(Fact, frozen=True):
    """A lead decided in secret whether to hide its skilled leader."""

    seen = secret("hides", to=("faction",))
    faction: FactionId
    hides: bool

    def apply(self, p: Position) -> None:
        frame = p.frame(Hiding)
        frame.answers = frame.answers | {self.faction: self.hides}


class StanceTaken(Fact, frozen=True):
    """For this battle a skilled leader is `hidden` and can be fielded, or stays `shown` and cannot."""

    seen = PUBLIC
    faction: FactionId
    leader: LeaderId
    stance: str

    def apply(self, p: Position) -> None:
        LeaderSkills.to_change(p).stances[self.leader] = self.stance


class SkillsShownAgain(Fact, frozen=True):
    """The battle is over, and these hidden leaders are shown again."""

    seen = PUBLIC
    leaders: tuple[LeaderId, ...]

    def apply(self, p: Position) -> None:
        state = LeaderSkills.to_change(p)
        state.stances, state.copied = {}, None


def _fit_to_fight(p: Position, faction: FactionId) -> LeaderId | None:
    leader = skilled_leader(p, faction)
    return leader if leader in available_leaders(p, faction, p.fight.territory) else None


def _undecided(p: Position, faction: FactionId) -> bool:
    return (leader := _fit_to_fight(p, faction)) is not None and leader not in LeaderSkills.of(p).stances


def _can_do_without(p: Position, side: Side, leader: LeaderId) -> bool:
    return any(plan.leader != leader for plan in legal_lineups(p, side))


class Hiding(Frame):
    shown = "Skilled leaders are hidden or left shown"
    leads: tuple[FactionId, ...]
    answers: Annotated[dict[str, bool], SecretEach(its_own, afresh=lambda p, faction: (False, True))] = {}

    @decision
    def choose(self, p: Position) -> Waiting:
        return [self._prompt(p, lead) for lead in self.leads if lead not in self.answers and _undecided(p, lead)]

    def _prompt(self, p: Position, lead: FactionId) -> Prompt:
        leader = skilled_leader(p, lead)
        assert leader is not None

        def form(ask: Ask) -> Next:
            may_show = _can_do_without(p, p.fight.side_of(lead), leader)
            hides = ask.action(*["show"] * may_show, "hide") == "hide"
            ask.commit().emit(StanceSealed("SKILL-13", lead, hides))
            return again()

        skill = name(LeaderSkills.of(p).skills[leader])
        text = f"Leave {name(leader)} shown, for the {skill}'s general effect, or hide it so that it can fight?"
        return Prompt(lead, "hide_leader", text, "SKILL-13", form)

    @stage
    def reveal(self, t: Table) -> Next:
        for lead in self.leads:
            if lead in self.answers and (leader := _fit_to_fight(t.p, lead)):
                t.emit(StanceTaken("SKILL-13", lead, leader, HIDDEN if self.answers[lead] else SHOWN))
        return None


class MustHide(Frame):
    shown = "{leader} must be hidden"
    faction: FactionId
    leader: LeaderId

    @stage
    def hide(self, t: Table) -> Next:
        t.emit(StanceTaken("SKILL-14", self.faction, self.leader, HIDDEN))
        return None


@LEADERS_READY.of(SKILLED)
def hide_or_show(t: Table, battle: Battle) -> Frame | None:
    leads = tuple(side.lead for side in t.p.fight.sides if _undecided(t.p, side.lead))
    return Hiding(leads) if leads else None


@BEFORE_SEALING.of(SKILLED)
def hide_after_all(p: Position, side: Side) -> Frame | None:
    """An any-time play has brought a new skill, or taken away the last plan without the shown leader."""
    if (leader := _fit_to_fight(p, side.lead)) is None:
        return None
    if (stance := LeaderSkills.of(p).stances.get(leader)) is None:
        return Hiding((side.lead,))
    return MustHide(side.lead, leader) if stance == SHOWN and not _can_do_without(p, side, leader) else None


@PLAN_TERMS.of(SKILLED)
def shown_leader_stays_out(p: Position, side: Side, terms: PlanTerms) -> None:
    terms.withheld += tuple(leader for leader, stance in LeaderSkills.of(p).stances.items() if stance == SHOWN)


@AFTERMATH.of(SKILLED)
def skills_shown_again(t: Table, battle: Battle) -> None:
    state = LeaderSkills.of(t.p)
    if state.stances or state.copied:
        hidden = [leader for leader, stance in sorted(state.stances.items()) if stance == HIDDEN]
        t.emit(SkillsShownAgain("SKILL-17", tuple(leader for leader in hidden if not t.p.leaders[leader].captor)))
