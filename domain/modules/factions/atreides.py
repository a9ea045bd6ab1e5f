"""House Atreides: prescience, and the Kwisatz Haderach."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from kanly.domain.components.factions import ATREIDES, KWISATZ_HADERACH, LEADERS
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact, only, secret
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.frames import Frame, Next, again, decision, done
from kanly.domain.engine.modules import faction_module
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, CACHE, SPICE_DECK, Plan, Position, Side
from kanly.domain.rules.karama import CANCELLED, CANCELLED_WITH_THE_PLAN, advantage, ask_karama
from kanly.domain.rules.phases.auction import LOT_OPENS, Auction, LotSeen, card_on_sale
from kanly.domain.rules.phases.battle.battle import FORESIGHT, PLAN_ADVANTAGES, PLAN_EXPOSED, Battle, backed_side
from kanly.domain.rules.phases.battle.events import Bonus
from kanly.domain.rules.phases.battle.field import hides_its_forces
from kanly.domain.rules.phases.battle.plans import (
    ELEMENTS,
    PLAN_TERMS,
    PlanTerms,
    answers_of,
)
from kanly.domain.rules.phases.battle.promises import ask_answer
from kanly.domain.rules.phases.battle.verdict import BONUSES
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms, fewest_deaths
from kanly.domain.rules.phases.setup import BOX_CONTENTS, Box
from kanly.domain.rules.phases.shipment_movement import SHIPPING_OPENS, ShipmentAndMovement
from kanly.domain.rules.phases.spice_blow import top_spice_card
from kanly.domain.rules.pieces.effects import Shown
from kanly.domain.rules.pieces.forces import FORCES_LOST
from kanly.domain.rules.pieces.territories import atlas
from kanly.domain.rules.powers import Power
from kanly.domain.rules.special_karama import SpecialKarama, SpecialKaramaWindow, special_window

faction_module(ATREIDES)

AWAKENING_LOSSES = 7
HIDDEN_DIAL = Bar("NOFIELD-7", "the dial of a side with a No-Field token cannot be asked.")


class BiddingPrescience(Power):
    shown = "Atreides look at the card on sale"
    advantage = advantage("bidding_prescience", "their look at the card on sale", ATREIDES, "ATR-1", "KAR-6")

    def take_effect(self, t: Table) -> Next:
        t.emit(LotSeen("ATR-1", ATREIDES, card_on_sale(t.p)))
        return None


@LOT_OPENS.of(ATREIDES)
def bidding_prescience(t: Table, auction: Auction) -> Frame | None:
    return BiddingPrescience() if auction.source != CACHE else None


class SpicePrescience(Power):
    shown = "Atreides look at the spice deck"
    advantage = advantage("spice_prescience", "their look at the spice deck", ATREIDES, "ATR-2", "KAR-6")

    def take_effect(self, t: Table) -> Next:
        t.emit(Shown("ATR-2", (ATREIDES,), "spice_card", SPICE_DECK, (top_spice_card(t),)))
        return None


@SHIPPING_OPENS.of(ATREIDES)
def spice_prescience(t: Table, phase: ShipmentAndMovement) -> Frame | None:
    top_spice_card(t)  # An empty deck is shuffled even if the look is then cancelled.
    return SpicePrescience()


class PrescienceAsked(Fact, frozen=True):
    """An element of this side's plan was named `by` the Atreides, or by the holder of a Nexus card."""

    seen = PUBLIC
    faction: FactionId
    element: str
    by: FactionId = ATREIDES


def ask_element(ask: Ask, p: Position, side: Side) -> str:
    """One that the side has yet to show."""
    blocked = {"dial": HIDDEN_DIAL} if hides_its_forces(p, side) else {}
    options = [element for element in ELEMENTS if element not in blocked and element not in dict(answers_of(side))]
    return ask.one_of("element", "Which element", "word", options, blocked=blocked)


class Prescience(Power):
    shown = "Prescience against {opponent}"
    announced = "{opponent} would show their {element}"
    advantage = advantage("prescience", "Prescience", ATREIDES, "ATR-3", "KAR-6", with_the_plan=True)
    opponent: FactionId
    element: str = ""

    def question(self, p: Position) -> str:
        return f"Use Prescience to see one element of the plan of {name(self.opponent)}?"

    def declare(self, p: Position, ask: Ask) -> None:
        element = ask_element(ask, p, p.fight.side_of(self.opponent))
        t = ask.commit()
        t.note(self, element=element)
        for_ally = p.fight.led_by(ATREIDES) is None
        t.emit(PrescienceAsked("ATR-4" if for_ally else "ATR-3", self.opponent, element))

    @decision
    def answer(self, p: Position) -> Waiting:
        side, element = p.fight.side_of(self.opponent), self.element
        if not element:
            return done(CANCELLED)

        def form(ask: Ask) -> Next:
            if karama := ask_karama(ask, p, self.opponent, lambda advantage: True):
                return again(karama)
            ask_answer(ask, p, side, element, tuple(sorted({ATREIDES, p.fight.against(side).lead})))
            return None

        return Prompt(self.opponent, "answer_prescience", f"Prescience: fix and show your {element}.", "ATR-3", form)


@FORESIGHT.of(ATREIDES)
def prescience(t: Table, battle: Battle) -> Frame | None:
    side = backed_side(t.p, ATREIDES)
    return Prescience(t.p.fight.against(side).lead) if side else None


@CANCELLED_WITH_THE_PLAN.of(ATREIDES)
def question_is_dropped(t: Table, advantage: str, by: FactionId) -> None:
    if advantage == Prescience.advantage.id:
        t.note(t.p.frame(Prescience), element="")


class BattleLossesCounted(Fact, frozen=True):
    """The count towards the Kwisatz Haderach went up."""

    seen = only("faction")
    faction: FactionId
    total: int

    def apply(self, p: Position) -> None:
        p.factions[self.faction].battle_losses = self.total


KWISATZ = advantage(
    KWISATZ_HADERACH,
    "the Kwisatz Haderach",
    ATREIDES,
    "KH-2",
    "KAR-6",
    until=BATTLE,
    with_the_plan=True,
    advanced=True,
    claim="may use the Kwisatz Haderach, if it has awoken",
)


@FORCES_LOST.of(ATREIDES)
def count_battle_losses(t: Table, faction: FactionId, count: int, cause: str) -> None:
    so_far = t.p.factions[ATREIDES].battle_losses
    if faction == ATREIDES and cause in ("battle", "explosion") and t.p.rules.advanced and so_far < AWAKENING_LOSSES:
        t.emit(BattleLossesCounted("KH-1", faction, min(AWAKENING_LOSSES, so_far + count)))


def _could_join(p: Position) -> bool:
    """The public part: whether it has awoken is the Atreides' secret."""
    disc = p.leaders.get(KWISATZ_HADERACH)
    return disc is not None and not disc.dead and disc.fought_in in (None, p.fight.territory)


@PLAN_ADVANTAGES.of(ATREIDES)
def kwisatz_haderach(t: Table, battle: Battle) -> Frame | None:
    return KWISATZ.challenge(t) if t.p.fight.led_by(ATREIDES) and _could_join(t.p) else None


@PLAN_TERMS.of(ATREIDES)
def awoken(p: Position, side: Side, terms: PlanTerms) -> None:
    awake = side.lead == ATREIDES and p.factions[ATREIDES].battle_losses >= AWAKENING_LOSSES
    terms.kwisatz_haderach = awake and _could_join(p) and not KWISATZ.cancelled(p)


@BONUSES.of(ATREIDES)
def kwisatz_haderach_bonus(p: Position, side: Side, plan: Plan, leader_counts: bool) -> Iterator[Bonus]:
    if plan.kwisatz_haderach and leader_counts:
        yield Bonus(KWISATZ_HADERACH, LEADERS[KWISATZ_HADERACH].strength, "KH-2")


@REVIVAL_TERMS.of(ATREIDES)
def revive_kwisatz_haderach(p: Position, terms: Terms) -> None:
    disc = p.leaders.get(KWISATZ_HADERACH)
    if terms.faction == ATREIDES and disc and disc.dead and disc.deaths <= fewest_deaths(p, ATREIDES):
        terms.leaders[KWISATZ_HADERACH] = LEADERS[KWISATZ_HADERACH].strength


class PlanDemanded(Fact, frozen=True):
    """This side must seal its plan first, and show it."""

    seen = PUBLIC
    faction: FactionId
    to: FactionId

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).exposed_to = self.to


class PlanSeen(Fact, frozen=True):
    """The sealed plan was shown; without its dial and spice if a No-Field token stands behind it."""

    seen = secret("plan", to=("faction", "to"))
    faction: FactionId
    to: FactionId
    plan: Plan
    dial_hidden: bool = False

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).plan_seen = self.plan


class WholePlan(SpecialKarama):
    shown = "Atreides demand the plan of {faction}"
    owner, rule = ATREIDES, "SPK-2"
    faction: FactionId

    def take_effect(self, t: Table) -> Next:
        t.emit(PlanDemanded(self.rule, self.faction, ATREIDES))
        return None


class WholePlanWindow(SpecialKaramaWindow):
    shown = "Response window: the Atreides' special Karama"
    terms = special_window("whole_plan", "the special Karama that shows a whole plan", ATREIDES, "SPK-2")

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        leads = [side.lead for side in p.fight.sides if side.lead != ATREIDES]
        return WholePlan(ask.one_of("faction", "Whose plan", "faction", leads))


@PLAN_ADVANTAGES.of(ATREIDES)
def whole_plan(t: Table, battle: Battle) -> Frame | None:
    concerned = backed_side(t.p, ATREIDES) is not None or atlas(t.p).places[battle.territory].stronghold
    return WholePlanWindow().offer_to_owner(t, concerned)


@PLAN_EXPOSED.of(ATREIDES)
def see_whole_plan(t: Table, battle: Battle) -> None:
    for side in t.p.fight.sides:
        if side.exposed_to and side.plan:
            hidden = hides_its_forces(t.p, side)
            plan = replace(side.plan, ally_pays=0, **({"dial": 0, "spice": 0, "stake": 0} if hidden else {}))
            t.emit(PlanSeen("NOFIELD-7" if hidden else "SPK-2", side.lead, side.exposed_to, plan, hidden))


@BOX_CONTENTS.of(ATREIDES)
def kwisatz_haderach_disc(p: Position, box: Box) -> None:
    if p.rules.advanced:
        box.leaders[KWISATZ_HADERACH] = ATREIDES
