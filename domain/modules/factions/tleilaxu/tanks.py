"""The Tleilaxu's revival economy and their gholas (TLX-3 to TLX-8, TLX-10, TLX-11, GHOLA-1 to GHOLA-4)."""

from __future__ import annotations

from kanly.domain.components.factions import DUKE_VIDAL, LEADERS, TLEILAXU, ZOAL
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.position import PHASE, TURN, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.revival import (
    OTHER_BUSINESS,
    REVIVAL_DECLARED,
    REVIVED,
    RevivalReceipt,
    Reviving,
    open_revival,
)
from kanly.domain.rules.phases.revival_terms import NO_LIMIT, REVIVAL_TERMS, USUAL_LIMIT, Terms
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.leaders import CLAIMANTS, living_leaders
from kanly.domain.rules.pieces.spice import half
from kanly.domain.rules.powers import Income
from kanly.domain.rules.special_karama import SpecialKarama, SpecialKaramaWindow, special_ready, special_window

HIGHER_LIMIT = advantage("revival_limit", "a higher revival limit", TLEILAXU, "TLX-7", "E1K-9", until=TURN)
HALF_PRICE = advantage("revival_discount", "revival at half price", TLEILAXU, "TLX-10", "E1K-10", until=TURN, lent=True)
TANK_INCOME = advantage("revival_income", "their income from revival", TLEILAXU, "TLX-5", "E1K-11")
GHOLAS = advantage("gholas", "a ghola", TLEILAXU, "GHOLA-1", "E1K-12", advanced=True, secret_subject=True)

LIMIT_RAISED, FREE_REVIVAL_EARNED, BARRED = "revival_limit_raised", "free_revival_earned", "revival_barred"


@OTHER_BUSINESS.of(TLEILAXU)
def keep_the_tanks(p: Position, faction: FactionId) -> bool | None:
    """They are asked whenever they could raise a limit that binds, grow a ghola or bar a revival."""
    if faction != TLEILAXU:
        return None
    fullest = max(state.tanks.total for state in p.factions.values())
    anything_dead = fullest > 0 or any(each.dead for each in p.leaders.values())
    return anything_dead if p.rules.advanced else fullest > USUAL_LIMIT


def _higher_limits_stand(p: Position) -> bool:
    """A Karama against any one of them ends them all (E1K-9)."""
    return not any(HIGHER_LIMIT.cancelled(p, faction) for faction in p.seats)


@REVIVAL_TERMS.of(TLEILAXU)
def limits(p: Position, terms: Terms) -> None:
    if terms.faction != TLEILAXU:
        if p.has(LIMIT_RAISED, terms.faction) and _higher_limits_stand(p) and terms.may_use(p, HIGHER_LIMIT):
            terms.limit = 5
        return
    if _higher_limits_stand(p) and terms.may_use(p, HIGHER_LIMIT):
        terms.limit = NO_LIMIT
    terms.leader_limit = NO_LIMIT
    may_grow_gholas = p.rules.advanced and len(living_leaders(p, TLEILAXU)) < 5
    for leader, state in p.leaders.items():
        printed = LEADERS[leader]
        if state.dead and (leader == DUKE_VIDAL or not printed.special) and not CLAIMANTS.first(p, leader):  # noqa: SIM102
            if printed.faction == TLEILAXU or (may_grow_gholas and terms.may_use(p, GHOLAS, leader)):
                terms.leaders[leader] = printed.strength


@REVIVAL_TERMS.of(TLEILAXU)
def half_price(p: Position, terms: Terms) -> None:
    if (terms.faction == TLEILAXU or HALF_PRICE.lent_to(p, terms.faction)) and terms.may_use(p, HALF_PRICE):
        terms.half_price = True
        terms.leaders = {leader: price if leader == ZOAL else half(price) for leader, price in terms.leaders.items()}


@standing(TLEILAXU)
def raise_limit(p: Position, seat: FactionId) -> Prompt | None:
    revival = open_revival(p)
    others = [other for other in p.others(seat) if not p.has(LIMIT_RAISED, other)] if revival else []
    if revival is None or not (others and _higher_limits_stand(p)):
        return None

    def form(ask: Ask) -> None:
        factions = ask.some_of("factions", "Whose limit", "faction", others, 1)
        t = ask.commit()
        for faction in factions:
            t.emit(EffectBegan("TLX-7", LIMIT_RAISED, TURN, faction))
        revival.reopen(t, factions)

    return Prompt(seat, "raise_limit", "Let other factions revive 5 forces this turn", "TLX-7", form)


@REVIVED.of(TLEILAXU)
def revival_income(t: Table, receipt: RevivalReceipt) -> Frame | None:
    amount = receipt.ally_paid + (receipt.paid if receipt.faction != TLEILAXU else 0)
    rule = "TLX-5" if amount else "TLX-6"
    if receipt.source == "tleilaxu_ghola":
        amount += 1
    elif receipt.free and not t.p.has(FREE_REVIVAL_EARNED, receipt.faction):
        t.emit(EffectBegan("TLX-6", FREE_REVIVAL_EARNED, TURN, receipt.faction))
        amount += 1
    return Income(TANK_INCOME.id, amount, rule) if amount else None


class BarRevival(SpecialKarama):
    shown = "The Tleilaxu bar {faction} from reviving"
    owner, rule = TLEILAXU, "TLX-11"
    faction: FactionId

    def take_effect(self, t: Table) -> Next:
        t.emit(EffectBegan(self.rule, BARRED, PHASE, self.faction))
        return None


class BarRevivalWindow(SpecialKaramaWindow):
    shown = "Response window: {faction} would revive"
    terms = special_window("bar_revival", "the special Karama that bars a revival", TLEILAXU, "TLX-11", automatic=True)
    faction: FactionId

    def question(self, p: Position) -> str:
        return f"{name(self.faction)} are about to revive. Bar them with your special Karama?"

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return BarRevival(self.faction)


@standing(TLEILAXU)
def bar_from_reviving(p: Position, seat: FactionId) -> Prompt | None:
    if not (open_revival(p) and special_ready(p, seat)):
        return None

    def form(ask: Ask) -> Next:
        return BarRevival(ask.one_of("faction", "Whom to bar", "faction", p.others(seat)))

    return Prompt(seat, "bar_from_reviving", "Special Karama: stop one faction from reviving", "TLX-11", form)


@REVIVAL_DECLARED.of(TLEILAXU)
def bar_revival(t: Table, reviving: Reviving) -> Frame | None:
    return (
        BarRevivalWindow(reviving.faction).offer_to_owner(t, reviving.is_first(t.p, TLEILAXU))
        if reviving.faction != TLEILAXU
        else None
    )


@REVIVAL_TERMS.of(TLEILAXU)
def barred(p: Position, terms: Terms) -> None:
    if p.has(BARRED, terms.faction):
        terms.limit = terms.leader_limit = terms.extra = 0
