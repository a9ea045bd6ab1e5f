"""Getting and losing a skill (SKILL-2 to SKILL-11)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.factions import FIVE_LEADERS
from kanly.domain.components.ids import FactionId, LeaderId
from kanly.domain.components.names import name
from kanly.domain.components.skills import SKILLS
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, again, decision, done, stage
from kanly.domain.engine.hooks import BETWEEN_STAGES
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Secret, privy_to
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.harkonnen import CAPTIVE_KEPT
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.skills import DEALT, SKILL_DECK, LeaderSkills, skilled_leader
from kanly.domain.position import Position
from kanly.domain.rules.phases.setup import BEFORE_TRAITORS, BOX_CONTENTS, STARTING_CARDS, Box, Setup
from kanly.domain.rules.pieces.leaders import LEADER_DIED, DeathMadeKnown, LeaderRevived
from kanly.domain.rules.powers import decline


class SkillsDealt(Fact, frozen=True):
    """A faction drew skill cards, of which it must keep one."""

    seen = secret("skills", to=("faction",))
    faction: FactionId
    skills: tuple[str, ...]

    def apply(self, p: Position) -> None:
        for skill in self.skills:
            p.piles[SKILL_DECK].remove(skill)
        LeaderSkills.to_change(p).on_offer[self.faction] = self.skills


class SkillChosen(Fact, frozen=True):
    """A faction sealed its choice of a skill and a leader in setup."""

    seen = secret("skill", "leader", to=("faction",))
    faction: FactionId
    skill: str
    leader: LeaderId

    def apply(self, p: Position) -> None:
        state = LeaderSkills.to_change(p)
        state.chosen[self.faction] = (state.on_offer[self.faction].index(self.skill), self.leader)


class SkillLearned(Fact, frozen=True):
    """A leader got a skill. The faction's other card went back to the deck, unseen."""

    seen = PUBLIC
    faction: FactionId
    leader: LeaderId
    skill: str

    def apply(self, p: Position) -> None:
        state = LeaderSkills.to_change(p)
        p.piles[SKILL_DECK] += [skill for skill in state.on_offer.pop(self.faction) if skill != self.skill]
        state.chosen.pop(self.faction, None)
        state.skills[self.leader] = self.skill
        p.leaders[self.leader].privy = ()


class SkillLost(Fact, frozen=True):
    """A dead leader's skill went back to the deck."""

    seen = PUBLIC
    leader: LeaderId
    skill: str

    def apply(self, p: Position) -> None:
        state = LeaderSkills.to_change(p)
        p.piles[SKILL_DECK].append(state.skills.pop(self.leader))
        state.stances.pop(self.leader, None)


class SkilledCaptiveNamed(Fact, frozen=True):
    """The leader that the Harkonnen have kept has a skill, so everyone learns which it is."""

    seen = PUBLIC
    leader: LeaderId

    def apply(self, p: Position) -> None:
        p.leaders[self.leader].privy = ()


@BOX_CONTENTS.of(SKILLED)
def skill_deck(p: Position, box: Box) -> None:
    box.piles[SKILL_DECK] = tuple(SKILLS)


def _deal(t: Table, rule: str, faction: FactionId) -> None:
    t.emit(SkillsDealt(rule, faction, tuple(t.p.piles[SKILL_DECK][:DEALT])))


def _ask_skill(ask: Ask, p: Position, faction: FactionId) -> str:
    return ask.one_of("skill", "The skill you keep", "skill", LeaderSkills.of(p).on_offer[faction])


class FirstSkills(Frame):
    shown = "Each faction chooses a skill"

    @stage
    def starting_cards(self, t: Table) -> Next:
        return STARTING_CARDS.run(t, t.p.frame(Setup))

    @stage
    def deal(self, t: Table) -> Next:
        setup = t.p.frame(Setup)
        setup.deal_cards(t)
        t.note(setup, cards_dealt=True)
        t.shuffle("SKILL-1", SKILL_DECK)
        for faction in t.p.seats:
            _deal(t, "SKILL-3", faction)
        return None

    @decision
    def choose(self, p: Position) -> Waiting:
        return [self._prompt(p, faction) for faction in p.seats if faction not in LeaderSkills.of(p).chosen]

    def _prompt(self, p: Position, faction: FactionId) -> Prompt:
        def form(ask: Ask) -> Next:
            skill = _ask_skill(ask, p, faction)
            leader = ask.one_of("leader", "For which leader", "leader", FIVE_LEADERS[faction], rule="SKILL-4")
            ask.commit().emit(SkillChosen("SKILL-3", faction, skill, leader))
            return again()

        return Prompt(faction, "choose_skill", "Keep one skill, and give it to one of your leaders.", "SKILL-3", form)

    @stage
    def reveal(self, t: Table) -> Next:
        state = LeaderSkills.of(t.p)
        for faction in t.p.seats:
            place, leader = state.chosen[faction]
            t.emit(SkillLearned("SKILL-3", faction, leader, state.on_offer[faction][place]))
        t.shuffle("SKILL-3", SKILL_DECK)
        return None


@BEFORE_TRAITORS.of(SKILLED)
def first_skills(t: Table, setup: Setup) -> Frame | None:
    return FirstSkills()


class NewSkill(Frame):
    shown = "{faction} may draw a skill for a revived leader"
    faction: FactionId
    leader: Annotated[LeaderId, Secret(privy_to, afresh=lambda p, frame: _unskilled(p, frame.faction))]
    privy: tuple[FactionId, ...] = ()

    @decision
    def offer(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action("decline", "draw") == "decline":
                return decline(ask, self.faction, "skill_draw")
            _deal(ask.commit(), "SKILL-6", self.faction)
            return None

        if self.leader not in _unskilled(p, self.faction) or self.faction in LeaderSkills.of(p).on_offer:
            return done()
        return Prompt(
            self.faction, "draw_skills", f"Draw two skills, to give {name(self.leader)} one?", "SKILL-6", form
        )

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            skill = _ask_skill(ask, p, self.faction)
            t = ask.commit()
            t.emit(SkillLearned("SKILL-6", self.faction, self.leader, skill))
            t.shuffle("SKILL-6", SKILL_DECK)
            return None

        return Prompt(self.faction, "choose_skill", f"Give {name(self.leader)} one of these skills.", "SKILL-6", form)


def _unskilled(p: Position, faction: FactionId) -> list[LeaderId]:
    """Those that could be given the faction's skill, if it has none."""
    own = () if skilled_leader(p, faction) else FIVE_LEADERS[faction]
    return [leader for leader in own if not (p.leaders[leader].dead or p.leaders[leader].ghola)]


@BETWEEN_STAGES.of(SKILLED)
def new_skill(t: Table) -> Frame | None:
    for event in t.unexamined:
        if isinstance(event, LeaderRevived) and event.leader in _unskilled(t.p, event.faction):
            return NewSkill(event.faction, event.leader, event.privy())
    return None


@LEADER_DIED.of(SKILLED)
def skill_dies_with_its_leader(t: Table, leader: LeaderId) -> None:
    if skill := LeaderSkills.of(t.p).skills.get(leader):
        if t.p.leaders[leader].privy:
            t.emit(DeathMadeKnown("SKILL-9", leader))
        t.emit(SkillLost("SKILL-5", leader, skill))
        t.shuffle("SKILL-5", SKILL_DECK)


@CAPTIVE_KEPT.of(SKILLED)
def skilled_captive_is_named(t: Table, leader: LeaderId) -> None:
    if leader in LeaderSkills.of(t.p).skills:
        t.emit(SkilledCaptiveNamed("SKILL-9", leader))
