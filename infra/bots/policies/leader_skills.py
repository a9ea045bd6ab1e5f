"""Leader Skills and Stronghold Cards."""

from __future__ import annotations

from kanly.domain.components.skills import MENTAT, SKILLS, SMUGGLER, SPICE_BANKER, SUK_GRADUATE
from kanly.infra.bots.bonuses import fielded_bonus, has_what_it_needs, skills
from kanly.infra.bots.player import answers
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.wishes import ALL, Take, Wishes

# Those that pay with no card to match. One that needs a card is worth 2, and twice that if the card is in hand.
_WORTH = {MENTAT: 5, SUK_GRADUATE: 4, SMUGGLER: 3, SPICE_BANKER: 3}


def _worth(s: Situation, skill: str) -> int:
    return 2 + 2 * has_what_it_needs(skill, s.hand) if SKILLS[skill].needs else _WORTH.get(skill, 1)


@answers("choose_skill")
def choose_skill(s: Situation) -> Wishes:
    """A skill for battle goes to the second leader, to make two strong ones; any other, to the weakest."""
    skill, leaders = max(s.offered("skill"), key=lambda each: _worth(s, each)), s.leaders(s.me)
    return {"skill": skill, "leader": leaders[1:] if SKILLS[skill].needs or skill == MENTAT else leaders[::-1]}


@answers("draw_skills")
def draw_skills(s: Situation) -> Wishes:
    return {"action": "draw"}


@answers("hide_leader")
def hide_leader(s: Situation) -> Wishes:
    """Hidden when it would be the best to field."""
    assert s.view.battle is not None
    ready = s.leaders(s.me, s.view.battle.territory)
    best = max(ready, key=lambda each: strength_of(each) + fielded_bonus(skills(s).get(each), s.hand), default="")
    return {"action": "hide" if best in skills(s) else "show"}


@answers("mentat_question")
def mentat_question(s: Situation) -> Wishes:
    return {"action": "ask", "card": "lasgun"}


@answers("retreat")
def retreat(s: Situation) -> Wishes:
    return {"action": "retreat", "to": lambda each: -s.storm_risk(each), "forces": Take(ALL)}


@answers("exchange_traitor")
def exchange_traitor(s: Situation) -> Wishes | None:
    if "exchange" not in s.offered():
        return None
    keep = max(s.offered("keep", {"action": "exchange"}), key=s.use_as_a_traitor)
    give_up = min(s.offered("give_up", {"action": "exchange", "keep": keep}), key=s.use_as_a_traitor)
    better = s.use_as_a_traitor(keep) > s.use_as_a_traitor(give_up)
    return {"action": "exchange", "keep": keep, "give_up": give_up} if better else None


@answers("copy_stronghold_card")
def copy_stronghold_card(s: Situation) -> Wishes:
    """Winning ties, and the bank's help with the support, serve in any battle."""
    return {"card": ("arrakeen", "habbanya_sietch") if s.advanced else ("habbanya_sietch", "carthag")}
