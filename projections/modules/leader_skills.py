"""What readers are told of Leader Skills."""

from __future__ import annotations

from kanly.domain.components.names import name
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
    TOKENS,
    TRAITOR_USES,
    Shown,
    Tokens,
    describe,
    minor,
    tell,
)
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
