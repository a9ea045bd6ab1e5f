"""Making a battle plan. The Voice, Prescience and Truthtrance promises all filter the same options (BAT-5, BAT-6)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from kanly.domain.components.cards import CHEAP_HERO, WORTHLESS
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.fields import NONE
from kanly.domain.engine.frames import Frame, Next, again
from kanly.domain.engine.hooks import Adjustment, Poll, Question
from kanly.domain.engine.prompts import Ask, Prompt, once
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, Plan, Position, Promise, Side
from kanly.domain.rules.karama import CANCELLED_WITH_THE_PLAN, advantage_named, ask_karama
from kanly.domain.rules.phases.battle.dial import HELD_BACK, cost_of_dial, dials, takes_support
from kanly.domain.rules.phases.battle.events import PlanSealed, PlanWithdrawn
from kanly.domain.rules.phases.battle.verdict import bonuses_in_words, estimate
from kanly.domain.rules.phases.battle.weapons import (
    CHEMISTRY,
    DEFENSES,
    FILLERS,
    PLAYED_AS_WORTHLESS,
    WEAPONS,
    WEIRDING_WAY,
    defense_in,
    plan_of,
    plays,
    slots_fit,
    weapon_in,
)
from kanly.domain.rules.pieces.cards import distinct
from kanly.domain.rules.pieces.leaders import available_leaders
from kanly.domain.rules.pieces.spice import ask_ally_share

# What this side can make its plan of.
PLAN_TERMS: Adjustment[Side, PlanTerms] = Adjustment()
# Something to settle before this side goes on with its plan. Asked again after every any-time play.
BEFORE_SEALING: Question[Side, Frame] = Question()
# A card that this side may not play in this battle.
UNPLAYABLE: Poll[Side, str] = Poll()

WILL_PLAY, WILL_LEAD_WITH, WILL_DIAL_AT_LEAST = "will_play", "will_lead_with", "will_dial_at_least"
PLAN_QUESTIONS = (WILL_PLAY, WILL_LEAD_WITH, WILL_DIAL_AT_LEAST)
DIAL = "dial"
ELEMENTS = ("leader", "weapon", "defense", DIAL)


@dataclass(slots=True)
class PlanTerms:
    leaders: list[str]
    cards: list[CardId]
    # Spice for support: the lead's own, what its ally will put in, and what the bank will.
    own: int
    pledged: int = 0
    subsidy: int = 0
    kwisatz_haderach: bool = False
    # Leaders that are not to be fielded, although they count as available.
    withheld: tuple[str, ...] = ()
    # Further cards that may fill either slot, as a Worthless card does.
    worthless: tuple[CardId, ...] = ()
    # By leader: further cards that its plan may have in the weapon's slot.
    fillers: dict[str, list[CardId]] = field(default_factory=dict)
    # By leader: the most spice that its plan may stake, and the rule.
    stakes: dict[str, tuple[int, str]] = field(default_factory=dict)

    @property
    def funds(self) -> int:
        return self.own + self.pledged + self.subsidy


def plan_terms(p: Position, side: Side, card: CardId | None = None, leader: str | None = None) -> PlanTerms:
    """As they are; or as they would be with one more `card` or `leader`."""
    state, barred = p.factions[side.lead], UNPLAYABLE.all(p, side)
    cards = [each for each in distinct([*state.hand, card] if card else state.hand) if each not in barred]
    leaders = available_leaders(p, side.lead, p.fight.territory)
    terms = PlanTerms([*leaders, leader] if leader else [*leaders], cards, state.spice)
    PLAN_TERMS.apply(p, side, terms)
    return terms


def answers_of(side: Side) -> list[tuple[str, str]]:
    """Each element that it has shown, with its value."""
    return [answer for answer in (side.foreseen, side.foreseen_too) if answer]


def element_of(plan: Plan, element: str) -> str:
    """What Prescience is shown: a Worthless card, but no other that only fills a slot (ATR-3, EMCARD-4)."""
    value = getattr(plan, element)
    if element == "weapon" and plan.as_special:
        return NONE
    if element in ("weapon", "defense") and value not in PLAYED_AS_WORTHLESS:
        value = weapon_in(plan) if element == "weapon" else defense_in(plan)
    return NONE if value is None else str(value)


def answer_in(plan: Plan, question: str, subject: str) -> bool:
    return plan.dial >= int(subject) if question == WILL_DIAL_AT_LEAST else plays(plan, subject)


def worthless_played(p: Position, side: Side) -> list[CardId]:
    """The cards of its plan that are Worthless, or count as such in this game."""
    plan, more = plan_of(side), plan_terms(p, side).worthless
    return [card for card in (plan.defense, plan.weapon) if card and (card in WORTHLESS or card in more)]


def lineups_under_the_voice(side: Side, terms: PlanTerms) -> list[Plan]:
    lineups = list(_lineups(side, terms))
    if side.voice:
        must, kind = side.voice
        if not must or any(plays(plan, kind, first_role_only=True) for plan in lineups):
            lineups = _as_far_as_able(lineups, lambda plan: plays(plan, kind) == must)
    return lineups


def legal_lineups(p: Position, side: Side, terms: PlanTerms | None = None) -> list[Plan]:
    """Every legal choice of leader, weapon and defense."""
    terms = terms or plan_terms(p, side)
    lineups = _keeping_its_word(p, side, lineups_under_the_voice(side, terms), about_dial=False)
    return _as_far_as_able(lineups, lambda plan: plan.leader not in terms.withheld) if terms.withheld else lineups


def legal_dials(p: Position, side: Side, terms: PlanTerms | None = None) -> list[int | float]:
    funds = (terms or plan_terms(p, side)).funds
    affordable = [dial for dial, by_spice in dials(p, side).items() if min(by_spice) <= funds]
    if not (p.promises or answers_of(side)):
        return affordable
    return [plan.dial for plan in _keeping_its_word(p, side, [Plan(dial) for dial in affordable], about_dial=True)]


def _dials_with(p: Position, side: Side, terms: PlanTerms, lineup: Plan) -> list[int | float]:
    left = dials(p, side, lineup)
    return [dial for dial in legal_dials(p, side, terms) if dial in left and min(left[dial]) <= terms.funds]


def bank_pays(p: Position, side: Side, plan: Plan) -> int:
    """Its part of the plan's support."""
    return min(plan.spice, plan_terms(p, side).subsidy) if plan.spice else 0


def card_slots(
    cards: Sequence[CardId], more_fillers: Sequence[CardId] = (), worthless: Sequence[CardId] = ()
) -> list[tuple[CardId | None, CardId | None]]:
    """Each weapon and defense that can be played together out of these different cards."""
    fillers = FILLERS.union(worthless)
    weapons = [None, *(card for card in cards if card in WEAPONS or card in fillers or card == CHEMISTRY)]
    weapons += [card for card in more_fillers if card not in weapons]
    defenses = [None, *(card for card in cards if card in DEFENSES or card in fillers or card == WEIRDING_WAY)]
    return [(weapon, defense) for weapon in weapons for defense in defenses if slots_fit(weapon, defense)]


def _lineups(side: Side, terms: PlanTerms) -> Iterator[Plan]:
    hero = CHEAP_HERO in terms.cards and side.voice != (False, CHEAP_HERO)
    leaders = [*terms.leaders, CHEAP_HERO] if hero else terms.leaders
    if not leaders:
        yield Plan()
    slots = card_slots(terms.cards, (), terms.worthless)
    for leader in leaders:
        more = terms.fillers.get(leader)
        for weapon, defense in card_slots(terms.cards, more, terms.worthless) if more else slots:
            special = weapon in PLAYED_AS_WORTHLESS and weapon not in WORTHLESS and weapon not in terms.worthless
            yield Plan(0, leader, weapon, defense, as_special=special)


def _keeping_its_word(p: Position, side: Side, plans: list[Plan], about_dial: bool) -> list[Plan]:
    for element, value in answers_of(side):
        if (element == DIAL) == about_dial:
            plans = [plan for plan in plans if element_of(plan, element) == value] or plans
    for promise in p.promises:
        if promise.faction == side.lead and promise.question in PLAN_QUESTIONS:  # noqa: SIM102
            if (promise.question == WILL_DIAL_AT_LEAST) == about_dial:
                plans = _as_far_as_able(plans, partial(keeps, promise))
    return plans


def keeps(promise: Promise, plan: Plan) -> bool:
    return answer_in(plan, promise.question, promise.subject) == promise.answer


def _as_far_as_able(plans: list[Plan], wanted: Callable[[Plan], bool]) -> list[Plan]:
    return [plan for plan in plans if wanted(plan)] or plans


@CANCELLED_WITH_THE_PLAN.of()
def plan_is_made_again(t: Table, advantage: str, by: FactionId) -> None:
    other = t.p.fight.against(t.p.fight.side_of(by))
    if other.plan and not other.exposed_to:
        t.emit(PlanWithdrawn("KAR-4", other.lead))


def reopen_if_leaderless(t: Table, faction: FactionId) -> None:
    """A plan that was sealed with no leader is made again once there is one to field, unless it was shown (SPK-2)."""
    side = t.p.battle.led_by(faction) if t.p.battle else None
    if side and side.plan and not (side.plan.leader or side.exposed_to) and legal_lineups(t.p, side)[0].leader:
        t.emit(PlanWithdrawn("BAT-6", faction))


def _ask_spice(ask: Ask, p: Position, side: Side, terms: PlanTerms, plan: Plan) -> Plan:
    amounts = [spice for spice in dials(p, side, plan)[plan.dial] if spice <= terms.funds]
    spice = int(ask.number_among("spice", "Spice in support", amounts, rule="SUP-2", optional=True))
    ask.price = price = max(0, spice - terms.subsidy)
    ask.remark(lambda: cost_of_dial(p, side, plan.dial, spice, amounts[-1]))
    share, stake = ask_ally_share(ask, price, terms.own, terms.pledged), 0
    if plan.leader in terms.stakes:
        most, rule = terms.stakes[plan.leader]
        stake = ask.number(
            "stake", "Spice for a bonus", 0, min(most, terms.own - price + share), rule=rule, optional=True
        )
        ask.price, ask.total = price + stake, estimate(p, side, replace(plan, stake=stake))
    return replace(plan, spice=spice, ally_pays=share, stake=stake)


def plan_prompt(p: Position, side: Side) -> Prompt:
    faction = side.lead

    @once
    def means() -> tuple[PlanTerms, list[Plan]]:
        terms = plan_terms(p, side)
        lineups = legal_lineups(p, side, terms)
        if not HELD_BACK.in_play(p):
            return terms, lineups
        return terms, [e for e in lineups if not HELD_BACK.all(p, side, e) or _dials_with(p, side, terms, e)] or lineups

    def form(ask: Ask) -> Next:
        if karama := ask_karama(ask, p, faction, lambda advantage: advantage_named(advantage).until == BATTLE):
            return again(karama)
        terms, lineups = means()
        bound_by = "BG-3" if side.voice else "ATR-3" if side.foreseen else ""
        for slot, of, rule in (
            ("leader", "leader", "BAT-6"),
            ("weapon", "card", "BAT-5"),
            ("defense", "card", "BAT-5"),
        ):
            fillers = list(map(attrgetter(slot), lineups))
            options = [each or NONE for each in dict.fromkeys(fillers)]
            chosen = ask.one_of(slot, slot.title(), of, options, rule=bound_by or rule, optional=options[0] == NONE)
            lineups = [plan for plan, each in zip(lineups, fillers, strict=True) if (each or NONE) == chosen]
        lineup = lineups[0]
        ready = lineup.leader is not None and terms.kwisatz_haderach
        joined = ask.yes(
            "kwisatz_haderach",
            "The Kwisatz Haderach joins",
            (False, True) if ready else (False,),
            rule="KH-2",
            optional=True,
        )
        dial = ask.number_among(
            "dial", "Dial", _dials_with(p, side, terms, lineup) or [0], rule="SUP-2" if takes_support(p) else "BAT-5"
        )
        plan = replace(lineup, dial=dial, kwisatz_haderach=joined)
        ask.total = estimate(p, side, plan) if ask.for_a_reader else None
        ask.remark(partial(bonuses_in_words, p, side, plan))
        plan = _ask_spice(ask, p, side, terms, plan)
        ask.commit().emit(PlanSealed("BAT-5", faction, plan))
        return again()

    opponent = name(p.fight.against(side).lead)
    return Prompt(
        faction, "battle_plan", f"Make your plan against {opponent} in {name(p.fight.territory)}.", "BAT-5", form
    )
