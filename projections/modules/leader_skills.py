"""What readers are told of Leader Skills."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated as Col

from kanly.domain.components.names import name
from kanly.domain.engine.events import Event
from kanly.domain.modules.leader_skills.hiding import StanceTaken
from kanly.domain.modules.leader_skills.learning import SkillLearned, SkillLost
from kanly.domain.modules.leader_skills.skills import SKILL_DECK, LeaderSkills
from kanly.domain.position import Position
from kanly.projections.declare import (
    DECLINED,
    EFFECTS,
    FORGONE,
    PILES,
    REASONS,
    SIGHTS,
    SOURCES,
    TALLIES,
    TOKENS,
    TRAITOR_USES,
    Shown,
    Tokens,
    describe,
    minor,
    tell,
)
from kanly.projections.history.schema import Happening, Phase, Row
from kanly.projections.history.tally import Tally, Watcher, When
from kanly.projections.phrases import by_value, either, forces, if_seen


def _sealed(e: Shown) -> str:
    choices = {True: "will hide their skilled leader", False: "will leave their skilled leader shown"}
    return f"{name(e['faction'])} {choices[e['hides']] if 'hides' in e else 'decide on their skilled leader'}."


def _saved(e: Shown) -> str:
    stays = f"; {forces(e['faction'], e['stay'])} of them may stay" if e["stay"] else ""
    return f"The Suk Graduate of {name(e['faction'])} saves {forces(e['faction'], e['saved'])}{stays}."


def _places(p: Position) -> dict[str, str | None]:
    state = LeaderSkills.of(p)
    places: dict[str, str | None] = dict.fromkeys(p.piles.get(SKILL_DECK, ()), "in the skill deck")
    places |= {skill: f"on offer to {name(faction)}" for faction, skills in state.on_offer.items() for skill in skills}
    return places | {skill: f"on {name(leader)}" for leader, skill in state.skills.items()}


tell(
    "skills_dealt",
    if_seen("skills", "{faction} draw the skills {skills}.", "{faction} draw two skills."),
    shows=("skills",),
)
tell(
    "skill_chosen",
    if_seen("skill", "{faction} choose {skill} for {leader}.", "{faction} choose a skill."),
    reveals=False,
    shows=("skill",),
)
tell("skill_learned", "{leader} of {faction} is now a {skill}.", reveals=True, shows=("skill",))
tell("skill_lost", "The {skill} card of {leader} goes back in the skill deck.", shows=("skill",))
tell("skilled_captive_named", "The captive is {leader}, who takes a skill along.", reveals=True)
tell("stance_sealed", _sealed, reveals=False)
tell(
    "stance_taken",
    by_value("stance", hidden="{faction} hide {leader}, who may then fight.", shown="{faction} leave {leader} shown."),
    reveals=True,
)
tell("skills_shown_again", either("leaders", "{leaders} can be seen again.", "Skills work as before the battle."))
tell("weapon_named", "The Mentat of {faction} asks {to} for the {card}.", mentions=("card",))
tell("defense_copied", "The Diplomat of {faction} makes the {card} count as a {defense}.")
tell("forces_saved", _saved)
tell("instalment_paid", lambda e: f"{name(e['faction'])} have now paid {e['total']} spice for {e['what']}.")
minor("instalment_paid", "skill_chosen", "stance_sealed", "skills_shown_again")

DECLINED.add(mentat_question="put no Mentat's question", copy_defense="copy no defense", retreat="do not retreat")
FORGONE.add(skill_draw="draw no skill")
PILES.add(skill_deck="the skill deck")
EFFECTS.add(
    bureaucrat_used="The Bureaucrat is used for this phase.",
    fare_shared_with="{detail} occupy Junction as {faction} pay their fare.",
    spice_banker_paid="The Spice Banker has earned for this phase.",
)
REASONS.add(
    stake="for their Spice Banker's bonus",
    bureaucrat="to the bank, by the Bureaucrat",
    spice_banker="by their Spice Banker",
)
SIGHTS.add(
    mentat_answer="the answer of {about}",
    undealt_traitors="two cards of the traitor deck",
    deciphered_traitors="the traitor cards that they drew",
)
SOURCES.add(retreat="in retreat", suk_graduate="by the Suk Graduate")
TRAITOR_USES.add(rihani_decipherer="{faction} reveal the traitor card of {card}, to exchange it.")
TOKENS.add(leader_skills=Tokens(_places))
describe(LeaderSkills, skills=lambda k: [(f"{name(leader)}: skill", name(skill)) for leader, skill in k.value.items()])


class SkillRow(Happening):
    """One row for each skill that a leader learned. What it added to a total is in `battle_bonuses`."""

    table = "leader_skills"
    phase: Phase
    faction: Col[str, "Who chose it."]
    leader: Col[str, "The leader."]
    skill: Col[str, "The skill."]
    passed_over: Col[str | None, "The other skill that the faction drew."]
    hidden: Col[int, "For how many battles the leader was hidden, so that it could fight."] = 0
    shown: Col[int, "For how many battles it was left shown."] = 0
    lost_seq: Col[int | None, "The row of `events` at which the leader's death lost it."] = None
    lost_turn: Col[int | None, "The turn in which that was."] = None


class Skills(Tally):
    rows = (SkillRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.by_leader: dict[str, SkillRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return {SkillLearned: self._learned, StanceTaken: self._stance, SkillLost: self._lost}

    def _learned(self, event: SkillLearned, p: Position, when: When) -> None:
        other = next((each for each in LeaderSkills.of(p).on_offer[event.faction] if each != event.skill), None)
        row = self.by_leader[event.leader] = SkillRow(*when, p.phase, event.faction, event.leader, event.skill, other)
        self.add(row)

    def _stance(self, event: StanceTaken, p: Position, when: When) -> None:
        if row := self.by_leader.get(event.leader):
            row.hidden += event.stance == "hidden"
            row.shown += event.stance == "shown"

    def _lost(self, event: SkillLost, p: Position, when: When) -> None:
        if row := self.by_leader.pop(event.leader, None):
            row.lost_seq, row.lost_turn = when[1], p.turn


TALLIES.add(leader_skills=Skills)
