"""Making a battle plan. The Voice, Prescience and Truthtrance promises all filter the same options (BAT-5, BAT-6)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from kanly.domain.components.cards import CHEAP_HERO
from kanly.domain.components.forces import together
from kanly.domain.components.names import name
from kanly.domain.engine.fields import NONE
from kanly.domain.engine.frames import Next, Reserved, again
from kanly.domain.engine.hooks import Poll, Question
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, Plan, Position, Promise, Side
from kanly.domain.rules.karama import CANCELLED_WITH_THE_PLAN, advantage_named, ask_karama
from kanly.domain.rules.phases.battle.dial import cost_of_dial, dials
from kanly.domain.rules.phases.battle.events import PlanSealed, PlanWithdrawn
from kanly.domain.rules.phases.battle.verdict import estimate
from kanly.domain.rules.phases.battle.weapons import (
    CHEMISTRY,
    DEFENSES,
    FILLERS,
    REINFORCEMENTS,
    TACTICS,
    WEAPONS,
    WEIRDING_WAY,
    plays,
    slots_fit,
)
from kanly.domain.rules.pieces.cards import distinct
from kanly.domain.rules.pieces.leaders import available_leaders
from kanly.domain.rules.pieces.spice import ask_ally_share
from kanly.domain.rules.pieces.territories import forces_in

# May the Kwisatz Haderach join this faction's plan?
KWISATZ_HADERACH_READY: Question[[str], bool] = Question()
# How much spice will its ally put behind this faction's forces?
ALLY_SUPPORT: Question[[str], int] = Question()
# A card that this side may not play in this battle.
UNPLAYABLE: Poll[[Side], str] = Poll()

WILL_PLAY, WILL_LEAD_WITH, WILL_DIAL_AT_LEAST = "will_play", "will_lead_with", "will_dial_at_least"
PLAN_QUESTIONS = (WILL_PLAY, WILL_LEAD_WITH, WILL_DIAL_AT_LEAST)
ELEMENTS = ("leader", "weapon", "defense", "dial")
REINFORCEMENTS_NEEDED = 3


def element_of(plan: Plan, element: str) -> str:
    """What Prescience is shown (ATR-3, EMCARD-4)."""
    value = getattr(plan, element)
    return NONE if value is None or value in TACTICS else str(value)


def answer_in(plan: Plan, question: str, subject: str) -> bool:
    return plan.dial >= int(subject) if question == WILL_DIAL_AT_LEAST else plays(plan, subject)


def legal_lineups(p: Position, side: Side) -> list[Plan]:
    """Every legal choice of leader, weapon and defense."""
    lineups = list(_lineups(p, side))
    if side.voice:
        must, kind = side.voice
        if not must or any(plays(plan, kind, first_role_only=True) for plan in lineups):
            lineups = _as_far_as_able(lineups, lambda plan: plays(plan, kind) == must)
    return _keeping_its_word(p, side, lineups, about_dial=False)


def legal_dials(p: Position, side: Side) -> list[int | float]:
    funds = p.factions[side.lead].spice + (ALLY_SUPPORT.first(p, side.lead) or 0)
    affordable = [Plan(dial) for dial, by_spice in dials(p, side).items() if min(by_spice) <= funds]
    return [plan.dial for plan in _keeping_its_word(p, side, affordable, about_dial=True)]


def held_by_prescience(p: Position, side: Side) -> Reserved | None:
    """What a side needs to keep to its answer, and so may not give away."""
    if side.foreseen is None:
        return None
    element, value = side.foreseen
    if element != "dial":
        return Reserved(cards=(value,))
    return Reserved(min(p.factions[side.lead].spice, *dials(p, side).get(float(value), (0,))), for_ally=True)


def card_slots(cards: Sequence[str]) -> list[tuple[str | None, str | None]]:
    """Each weapon and defense that can be played together out of these different cards."""
    weapons = [None, *(card for card in cards if card in WEAPONS or card in FILLERS or card == CHEMISTRY)]
    defenses = [None, *(card for card in cards if card in DEFENSES or card in FILLERS or card == WEIRDING_WAY)]
    return [(weapon, defense) for weapon in weapons for defense in defenses if slots_fit(weapon, defense)]


def _spare_reserves(p: Position, faction: str) -> int:
    """What is left once a No-Field token in this battle has been revealed."""
    concealed = together(forces_in(p, faction, p.fight.territory)).no_field * (p.no_field or 0)
    return p.factions[faction].reserves.total - concealed


def _lineups(p: Position, side: Side) -> Iterator[Plan]:
    barred = UNPLAYABLE.all(p, side)
    hand = [card for card in distinct(p.factions[side.lead].hand) if card not in barred]
    if REINFORCEMENTS in hand and _spare_reserves(p, side.lead) < REINFORCEMENTS_NEEDED:
        hand.remove(REINFORCEMENTS)
    leaders = available_leaders(p, side.lead, p.fight.territory)
    if CHEAP_HERO in hand and side.voice != (False, CHEAP_HERO):
        leaders.append(CHEAP_HERO)
    if not leaders:
        yield Plan()
    slots = card_slots(hand)
    for leader in leaders:
        for weapon, defense in slots:
            yield Plan(0, leader, weapon, defense)


def _keeping_its_word(p: Position, side: Side, plans: list[Plan], about_dial: bool) -> list[Plan]:
    if side.foreseen and (side.foreseen[0] == "dial") == about_dial:
        element, value = side.foreseen
        plans = _as_far_as_able(plans, lambda plan: element_of(plan, element) == value)
    for promise in p.promises:
        if promise.faction == side.lead and promise.question in PLAN_QUESTIONS:  # noqa: SIM102
            if (promise.question == WILL_DIAL_AT_LEAST) == about_dial:
                plans = _as_far_as_able(plans, partial(keeps, promise))
    return plans


def keeps(promise: Promise, plan: Plan) -> bool:
    return answer_in(plan, promise.question, promise.subject) == promise.answer


def _as_far_as_able(plans: list[Plan], wanted: Callable[[Plan], bool]) -> list[Plan]:
    return [plan for plan in plans if wanted(plan)] or plans


def _options(values: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(value or NONE for value in values))


@CANCELLED_WITH_THE_PLAN.of()
def plan_is_made_again(t: Table, advantage: str, by: str) -> None:
    other = t.p.fight.against(t.p.fight.side_of(by))
    if other.plan and not other.exposed_to:
        t.emit(PlanWithdrawn("KAR-4", other.lead))


def plan_prompt(p: Position, side: Side) -> Prompt:
    faction = side.lead

    def form(ask: Ask) -> Next:
        if karama := ask_karama(ask, p, faction, lambda advantage: advantage_named(advantage).until == BATTLE):
            return again(karama)
        lineups = legal_lineups(p, side)
        bound_by = "BG-3" if side.voice else "ATR-3" if side.foreseen else ""
        for slot, of, rule in (
            ("leader", "leader", "BAT-6"),
            ("weapon", "card", "BAT-5"),
            ("defense", "card", "BAT-5"),
        ):
            options = _options(getattr(plan, slot) for plan in lineups)
            chosen = ask.one_of(slot, slot.title(), of, options, rule=bound_by or rule, optional=options[0] == NONE)
            lineups = [plan for plan in lineups if (getattr(plan, slot) or NONE) == chosen]
        lineup = lineups[0]
        ready = lineup.leader is not None and KWISATZ_HADERACH_READY.first(p, faction)
        joined = ask.yes(
            "kwisatz_haderach",
            "The Kwisatz Haderach joins",
            (False, True) if ready else (False,),
            rule="KH-2",
            optional=True,
        )
        dial = ask.number_among("dial", "Dial", legal_dials(p, side), rule="SUP-2" if p.rules.advanced else "BAT-5")
        ask.total = estimate(p, side, Plan(dial, lineup.leader, lineup.weapon, lineup.defense, 0, 0, joined))
        own, pledged = p.factions[faction].spice, ALLY_SUPPORT.first(p, faction) or 0
        amounts = [spice for spice in dials(p, side)[dial] if spice <= own + pledged]
        ask.price = spice = int(ask.number_among("spice", "Spice in support", amounts, rule="SUP-2", optional=True))
        ask.remark(lambda: cost_of_dial(p, side, dial, spice, amounts[-1]))
        share = ask_ally_share(ask, spice, own, pledged)
        ask.commit().emit(
            PlanSealed("BAT-5", faction, Plan(dial, lineup.leader, lineup.weapon, lineup.defense, spice, share, joined))
        )
        return again()

    opponent = name(p.fight.against(side).lead)
    return Prompt(
        faction, "battle_plan", f"Make your plan against {opponent} in {name(p.fight.territory)}.", "BAT-5", form
    )
