"""The Emperor: the price of treachery, gifts to an ally, and the Sardaukar."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.factions import EMPEROR, FREMEN
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, Reserved
from kanly.domain.engine.hooks import Question, standing
from kanly.domain.engine.modules import faction_module
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.secrecy import Secret, only_to
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, PHASE, TURN, Position, Side
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.auction import CARD_BOUGHT, Purchase
from kanly.domain.rules.phases.battle.battle import PLAN_ADVANTAGES, Battle, side_with_troops
from kanly.domain.rules.phases.battle.dial import STRENGTH, Strength, fieldable
from kanly.domain.rules.phases.revival import ask_free_revival, revive_free
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Request, Terms
from kanly.domain.rules.pieces.alliances import are_allies
from kanly.domain.rules.pieces.forces import revivable
from kanly.domain.rules.pieces.leaders import dead_leaders
from kanly.domain.rules.pieces.spice import free_spice, pay
from kanly.domain.rules.powers import Income, Power
from kanly.domain.rules.special_karama import SpecialKarama, special_ready

faction_module(EMPEROR)

# Does something make the Sardaukar ordinary in every battle?
SARDAUKAR_HUMBLED: Question[bool] = Question()

CARD_INCOME = advantage(
    "card_income",
    "their income from treachery cards",
    EMPEROR,
    "EMP-1",
    "KAR-8",
    claim="claim any price that is due to them",
)
EXTRA_REVIVAL = advantage(
    "extra_revival", "the Emperor's extra revivals", EMPEROR, "EMP-3", "KAR-8", until=TURN, lent=True
)
SARDAUKAR = advantage(
    "sardaukar",
    "the strength of the Sardaukar",
    EMPEROR,
    "EMP-4",
    "KAR-8",
    until=BATTLE,
    with_the_plan=True,
    advanced=True,
)


@CARD_BOUGHT.of(EMPEROR)
def card_income(t: Table, purchase: Purchase) -> Frame | None:
    # A seller's share of its ally's bid is the Emperor's even when he is that ally (AUCT-7).
    if not (purchase.privy or (purchase.paid and purchase.buyer != EMPEROR)):
        return None
    return Income(CARD_INCOME.id, purchase.paid, "EMP-1", purchase.privy and (*purchase.privy, EMPEROR))


class Gift(Power):
    shown = "The Emperor gives spice"
    advantage = advantage(
        "spice_gift",
        "a gift of spice to their ally",
        EMPEROR,
        "EMP-2",
        "KAR-8",
        until=PHASE,
        claim="would give their ally spice",
    )
    ally: FactionId
    amount: Annotated[int, Secret(only_to(EMPEROR), afresh=lambda p, _: range(p.factions[EMPEROR].spice + 1))]

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(self.amount) if faction == EMPEROR else None

    def take_effect(self, t: Table) -> Next:
        amount = min(self.amount, t.p.factions[EMPEROR].spice)
        t.note(self, amount=0)
        if are_allies(t.p, EMPEROR, self.ally):
            pay(t, "EMP-2", EMPEROR, self.ally, amount, "gift", (EMPEROR, self.ally))
        return None


@standing(EMPEROR)
def give_spice(p: Position, seat: FactionId) -> Prompt | None:
    ally, spice = p.factions[seat].ally, free_spice(p, seat)
    # One at a time, or a gift could land after a Karama had stopped a later one (KAR-8).
    if ally is None or spice <= 0 or Gift.advantage.cancelled(p) or p.enclosing(Gift):
        return None

    def form(ask: Ask) -> Next:
        ask.price = ask.number("amount", "How much spice", 1, spice)
        return Gift(ally, ask.price)

    return Prompt(seat, "give_spice", "Give your ally spice", "EMP-2", form, about=ally)


@REVIVAL_TERMS.of(EMPEROR)
def extra_revival(p: Position, terms: Terms) -> None:
    if EXTRA_REVIVAL.lent_to(p, terms.faction) and terms.may_use(p, EXTRA_REVIVAL):
        terms.extra = 3 - terms.so_far.extra


def _count_as_ordinary(p: Position, side: Side) -> bool:
    return p.fight.against(side).troops == FREMEN or bool(SARDAUKAR_HUMBLED.first(p))


@PLAN_ADVANTAGES.of(EMPEROR)
def sardaukar(t: Table, battle: Battle) -> Frame | None:
    side = side_with_troops(t.p, EMPEROR)
    return SARDAUKAR.challenge(t) if side and fieldable(t.p, side).elite and not _count_as_ordinary(t.p, side) else None


@STRENGTH.of(EMPEROR)
def sardaukar_strength(p: Position, side: Side, strength: Strength) -> None:
    if side.troops == EMPEROR and not (_count_as_ordinary(p, side) or SARDAUKAR.cancelled(p)):
        strength.elite = strength.ordinary.doubled()


class ImperialRevival(SpecialKarama):
    shown = "The Emperor's special Karama"
    owner, rule = EMPEROR, "SPK-3"
    request: Request

    def take_effect(self, t: Table) -> Next:
        revive_free(t, self.rule, EMPEROR, self.request, "special_karama")
        return None


@standing(EMPEROR)
def imperial_revival(p: Position, seat: FactionId) -> Prompt | None:
    if p.phase != "revival" or not special_ready(p, seat) or not (revivable(p, seat) or dead_leaders(p, seat)):
        return None

    def form(ask: Ask) -> Next:
        return ImperialRevival(ask_free_revival(ask, p, seat, dead_leaders(p, seat), 3))

    return Prompt(seat, "imperial_revival", "Special Karama: revive a leader or up to 3 forces free", "SPK-3", form)
