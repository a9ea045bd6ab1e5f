"""Battle plans, the Voice and Prescience, each by expected value."""

from __future__ import annotations

from kanly.domain.engine.fields import NONE
from kanly.infra.bots.odds import VOICED, Arms, arms, chance_to_kill
from kanly.infra.bots.player import answers
from kanly.infra.bots.policies.tricks import cancel_with_the_plan
from kanly.infra.bots.reading import guesses
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wheel import RatedPlan, Wheel
from kanly.infra.bots.wishes import Wishes

# The chance that an opponent works out our plan as we work out theirs.
READS_US = 0.7


@answers("battle_plan", "answer_prescience", needs=Skill.WEIGHS_PLANS)
def plan(s: Situation) -> Wishes:
    return _wishes(s, Wheel(s).best())


@answers("battle_plan", needs=Skill.READS_OPPONENTS)
def counter_plan(s: Situation) -> Wishes:
    wheel = Wheel(s)
    return _wishes(s, wheel.best_against(guesses(wheel, depth=1)))


@answers("battle_plan", needs=Skill.EXPECTS_TO_BE_READ)
def counter_the_counter(s: Situation) -> Wishes:
    wheel = Wheel(s)
    mixed = [
        guess._replace(chance=guess.chance * share)
        for depth, share in ((1, 1 - READS_US), (2, READS_US))
        for guess in guesses(wheel, depth)
    ]
    return _wishes(s, wheel.best_against(mixed))


def _wishes(s: Situation, best: RatedPlan) -> Wishes:
    cards = {slot: card or NONE for slot, card in best.lineup._asdict().items()}
    return (
        cards
        | cancel_with_the_plan(s)
        | {"kwisatz_haderach": True, "dial": best.dial, "spice": best.spice, "stake": (s.spice - best.spice) // 3}
    )


@answers("voice", needs=Skill.WEIGHS_PLANS)
def voice(s: Situation) -> Wishes:
    wheel = Wheel(s)
    orders = [(must, kind) for kind in VOICED for must in (False, True) if not (must and kind == "lasgun")]

    def for_ourselves(order: tuple[bool, str]) -> float:
        return wheel.best(wheel.opponent.arms_under(order)).value

    def for_our_ally(order: tuple[bool, str]) -> float:
        own, opposed = arms(wheel.odds.holding(wheel.ours.lead)), wheel.opponent.arms_under(order)
        return chance_to_kill(own.weapons, opposed.defenses) - chance_to_kill(opposed.weapons, own.defenses)

    must, kind = max(orders, key=for_ourselves if wheel.ours.lead == s.me else for_our_ally)
    return {"action": "use", "command": "play" if must else "not_play", "card": kind}


@answers("prescience", needs=Skill.WEIGHS_PLANS)
def prescience(s: Situation) -> Wishes:
    """Ask what would most improve our plan to know."""
    wheel = Wheel(s)
    weapons, defenses = wheel.opponent.arms_under(wheel.theirs.voice)
    if wheel.ours.lead != s.me:
        return {"action": "use", "element": "weapon"}
    gains = {
        "weapon": sum(chance * wheel.best(Arms({kind: 1.0}, defenses)).value for kind, chance in weapons.items()),
        "defense": sum(chance * wheel.best(Arms(weapons, {kind: 1.0})).value for kind, chance in defenses.items()),
        "dial": wheel.best().value + wheel.opponent.doubt_of_dial,
    }
    return {"action": "use", "element": sorted(gains, key=gains.__getitem__, reverse=True)}


@answers("pick_battle", needs=Skill.WEIGHS_PLANS)
def pick_battle(s: Situation) -> Wishes:
    """Strongholds first, while the cards and the spice last."""
    return {"territory": lambda each: 20 * (each in s.strongholds) + s.stack(each).total}
