"""Battle plans by rules of thumb: the best leader, a weapon, a defense, and enough on the dial."""

from __future__ import annotations

from kanly.domain.components.cards import WORTHLESS
from kanly.domain.engine.fields import NONE
from kanly.domain.rules.phases.battle.weapons import DEFENSES, HIT_BOTH_LEADERS, LASGUN, SHIELDS, WEAPONS
from kanly.infra.bots.bonuses import skill_bonus
from kanly.infra.bots.player import answers
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.wishes import Wishes
from kanly.infra.bots.worlds import home_advantage


@answers("battle_plan", "answer_prescience")
def plan(s: Situation) -> Wishes:
    assert s.view.battle is not None
    territory, (ours, theirs) = s.view.battle.territory, s.battle_sides()
    weapons = [card for card in s.hand if card in WEAPONS - HIT_BOTH_LEADERS]
    weapon = s.rng.choice(weapons) if weapons else None
    defenses = [card for card in s.hand if card in DEFENSES and not (weapon == LASGUN and card in SHIELDS)]
    defense = s.rng.choice(defenses) if defenses else None
    duds = [card for card in s.hand if card in WORTHLESS]
    most = s.might(ours.troops, s.stack(territory, ours.troops), s.spice)
    enough = s.might(theirs.troops, s.stack(territory, theirs.troops)) + 1
    enough += home_advantage(s, theirs.lead, territory) - home_advantage(s, ours.lead, territory)
    return {
        "leader": lambda leader: strength_of(leader) + skill_bonus(s, leader, (weapon, defense, *duds)),
        "stake": s.spice // 3,
        "weapon": [weapon, *duds, NONE],
        "defense": [defense, *duds, NONE],
        "kwisatz_haderach": True,
        "dial": min(enough, most - 1 if most > 1 else most),
    }


@answers("call_traitor")
def call_traitor(s: Situation) -> Wishes:
    return {"action": "call"}


@answers("keep_traitor")
def keep_traitor(s: Situation) -> Wishes:
    own = s.leaders(s.me)
    return {"traitor": lambda card: strength_of(card) * (0.4 if card in own else 1)}


@answers("prescience")
def prescience(s: Situation) -> Wishes:
    return {"action": "use", "element": "defense" if DEFENSES.isdisjoint(s.hand) else "weapon"}


@answers("voice")
def voice(s: Situation) -> Wishes:
    """Forbid the weapon that our defense does not stop."""
    card = "projectile_weapon" if SHIELDS.isdisjoint(s.hand) else "poison_weapon"
    return {"action": "use", "command": "not_play", "card": card}


@answers("use_weapon")
def use_weapon(s: Situation) -> Wishes:
    ours, theirs = (side.plan.leader if side.plan else None for side in s.battle_sides())
    return {"action": "kill" if strength_of(theirs) > strength_of(ours) else "spare"}
