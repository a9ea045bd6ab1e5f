"""The Bureaucrat and the Spice Banker watch what others pay (SKILL-31 to SKILL-38, SKILL-70).

Both go by the whole price, which is public, and never by how allies shared it.
"""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.factions import EMPEROR, GUILD, RICHESE, TLEILAXU
from kanly.domain.components.homeworlds import JUNCTION, KAITAIN
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.components.skills import BUREAUCRAT, SPICE_BANKER
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, Reserved, stage
from kanly.domain.engine.hooks import BETWEEN_STAGES
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.modules.homeworlds.worlds import is_low, occupier
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.skills import LeaderSkills, user_of
from kanly.domain.position import PHASE, Position
from kanly.domain.rules.phases.auction import CARD_BOUGHT, Purchase
from kanly.domain.rules.phases.revival import REVIVED, RevivalReceipt
from kanly.domain.rules.phases.shipment import FARE_PAID, SHIPMENT_PAID, Shipping
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.spice import BANK, SPICE_MOVED, SpiceTransfer, free_spice, half, pay
from kanly.domain.rules.powers import COLLECTED
from kanly.domain.rules.windows import PLAYED, Window, WindowKind
from kanly.domain.table.deals import BRIBES

LEAST_FOR_THE_BUREAUCRAT, TAKEN = 5, 2
LEAST_FOR_THE_BANKER, INTEREST = 4, 1
# Effects: the skill has been used in this phase.
RED_TAPE, BANKED = "bureaucrat_used", "spice_banker_paid"
# An effect on a faction: who occupied Junction as it paid for a shipment to or from that world.
FARE_SHARED = "fare_shared_with"

REVIVALS, AMBASSADORS = "revivals", "ambassadors"
# By reason, the payments that go straight to their recipient, and the sum that each is part of, if any. The price of
# a card, a shipment or a revival goes through the bank, and is looked at once it is settled who gets it.
DIRECT = {
    "bribe": None,
    "battle_support": None,
    "kaitain_discard": None,
    "ambassador": AMBASSADORS,
    "early_revival": REVIVALS,
}


class InstalmentPaid(Fact, frozen=True):
    """What a faction has paid one recipient for `revivals` or `ambassadors` in this phase, which is one payment."""

    seen = PUBLIC
    faction: FactionId
    payee: str
    what: str
    total: int

    def apply(self, p: Position) -> None:
        state = LeaderSkills.to_change(p)
        so_far = {key: total for key, total in state.instalments.items() if key.startswith(_now(p))}
        state.instalments = so_far | {_sum_of(p, self.faction, self.payee, self.what): self.total}


def _now(p: Position) -> str:
    return f"{p.turn}/{p.phase}/"


def _sum_of(p: Position, payer: str, payee: str, what: str) -> str:
    return f"{_now(p)}{payer}/{payee}/{what}"


class BureaucratWindow(Window):
    shown = "Response window: the Bureaucrat"
    terms = WindowKind(BUREAUCRAT, "the Bureaucrat", "SKILL-34", automatic=True, module=SKILLED)
    of = "skill"

    def question(self, p: Position) -> str:
        paid = p.frame(Payment)
        return f"{name(paid.payer)} have paid {name(paid.payee)} {paid.amount}. Send {TAKEN} of it to the bank?"

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return [BUREAUCRAT] if user_of(p, BUREAUCRAT) == seat and not p.has(RED_TAPE) else []

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        ask.commit().emit(EffectBegan("SKILL-34", RED_TAPE, PHASE))
        return None


class Payment(Frame):
    """One to a faction's `account`. If a low world halved it, the smaller half has gone to `shared_with`."""

    shown = "{payer} have paid {amount} spice"
    payer: str
    account: str
    amount: int
    shared_with: str | None = None
    # What had been paid of it before this instalment.
    before: int = 0
    taken: int = 0

    @property
    def payee(self) -> str:
        return self.account.partition("/")[0]

    def _dues(self) -> dict[str, int]:
        """The two come off before the rest is halved."""
        if self.shared_with in (None, self.account):
            return {self.account: TAKEN}
        return {self.account: TAKEN // 2} | ({} if self.shared_with == BANK else {self.shared_with or "": TAKEN // 2})

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        due = 0 if self.taken else self._dues().get(faction, 0)
        return Reserved(min(due, p.factions[faction].spice))

    @stage
    def bureaucrat(self, t: Table) -> Next:
        owner = user_of(t.p, BUREAUCRAT)
        if owner in (None, self.payer, self.payee) or t.p.has(RED_TAPE):
            return None
        reached = self.before < LEAST_FOR_THE_BUREAUCRAT <= self.amount
        return BureaucratWindow().offer(t, [owner]) if owner and reached else None

    @stage
    def settle(self, t: Table) -> Next:
        if t.outcome == PLAYED:
            t.note(self, taken=TAKEN)
            for account, due in self._dues().items():
                there = free_spice(t.p, FactionId(account)) if account in t.p.factions else due
                pay(t, "SKILL-34", account, BANK, max(0, min(due, there)), BUREAUCRAT)
            if isinstance(sale := t.p.parent_of(self), Purchase) and sale.to_seller:
                t.note(sale, to_seller=max(0, sale.to_seller - TAKEN))
        if self.shared_with == BANK:
            _to_the_bank(t, self.payer, (self.amount - self.taken) // 2)
        return None


def _to_the_bank(t: Table, payer: str, amount: int, before: int = 0) -> None:
    owner = user_of(t.p, SPICE_BANKER)
    if owner and owner != payer and before < LEAST_FOR_THE_BANKER <= amount and not t.p.has(BANKED):
        t.emit(EffectBegan("SKILL-37", BANKED, PHASE))
        pay(t, "SKILL-37", BANK, f"{owner}/{BRIBES}", INTEREST, SPICE_BANKER)


def _made(
    t: Table,
    payer: str,
    account: str,
    amount: int,
    part_of: str | None = None,
    shared_with: str | None = None,
) -> Frame | None:
    if not amount or account == payer:
        return None
    before = LeaderSkills.of(t.p).instalments.get(_sum_of(t.p, payer, account, part_of), 0) if part_of else 0
    if part_of:
        t.emit(InstalmentPaid("SKILL-31", FactionId(payer), account, part_of, before + amount))
    if account == BANK:
        _to_the_bank(t, payer, before + amount, before)
    elif before + amount >= LEAST_FOR_THE_BUREAUCRAT and (user_of(t.p, BUREAUCRAT) or shared_with == BANK):
        return Payment(payer, account, before + amount, shared_with, before)
    return None


def _income(t: Table, payer: str, owner: FactionId, price: int, other: str | None) -> Frame | None:
    """A price that is the owner's income if that has just been collected, and otherwise the bank's.

    If a low world halved it, `other` has had the smaller half.
    """
    if payer == owner:  # Its own spice is no income, so no world halves it.
        return _made(t, payer, BANK, price)
    if t.outcome == COLLECTED:
        return _made(t, payer, owner, price, shared_with=other)
    return _made(t, payer, BANK, price if other in (None, BANK) else half(price))


@SPICE_MOVED.of(SKILLED)
def direct_payment(t: Table, transfer: SpiceTransfer) -> None:
    if transfer.reason in DIRECT and transfer.payer in t.p.factions:
        t.unexamined.append(transfer)


@BETWEEN_STAGES.of(SKILLED)
def paid_directly(t: Table) -> Frame | None:
    """No one stage makes two payments to factions."""
    transfers = [each for each in t.unexamined if isinstance(each, SpiceTransfer)]
    frames = [_made(t, each.payer, each.payee, each.amount, DIRECT[each.reason]) for each in transfers]
    return next(filter(None, frames), None)


@CARD_BOUGHT.of(SKILLED)
def paid_for_a_card(t: Table, purchase: Purchase) -> Frame | None:
    if purchase.sold_for:
        return _made(t, purchase.buyer, BANK if purchase.diverted else RICHESE, purchase.sold_for)
    other = (occupier(t.p, KAITAIN) or BANK) if is_low(t.p, KAITAIN) else None
    return _income(t, purchase.buyer, EMPEROR, purchase.paid, other)


def _may_change_junction(shipping: Shipping) -> bool:
    return shipping.faction != GUILD and JUNCTION in (shipping.to, *shipping.shipment.taken)


@FARE_PAID.of(SKILLED)
def remember_the_occupier(t: Table, shipping: Shipping) -> None:
    """The fare is looked at once the forces are down, when Junction may have changed hands (HW-7)."""
    if _may_change_junction(shipping) and (holder := occupier(t.p, JUNCTION)):
        t.emit(EffectBegan("SKILL-70", FARE_SHARED, PHASE, shipping.faction, holder))


def _shared_the_fare(p: Position, shipping: Shipping) -> str:
    if _may_change_junction(shipping):
        return next((seat for seat in p.seats if p.has(FARE_SHARED, shipping.faction, seat)), BANK)
    return occupier(p, JUNCTION) or BANK


@SHIPMENT_PAID.of(SKILLED)
def paid_for_a_shipment(t: Table, shipping: Shipping) -> Frame | None:
    if shipping.payee:
        return _made(t, shipping.faction, shipping.payee, shipping.shipment.price)
    other = _shared_the_fare(t.p, shipping) if shipping.halved_by else None
    return _income(t, shipping.faction, GUILD, shipping.shipment.price, other)


@REVIVED.of(SKILLED)
def paid_for_a_revival(t: Table, receipt: RevivalReceipt) -> Frame | None:
    if t.outcome == COLLECTED and receipt.faction != TLEILAXU:
        return _made(t, receipt.faction, TLEILAXU, receipt.paid + receipt.ally_paid, REVIVALS)
    return _made(t, receipt.faction, BANK, receipt.paid + receipt.ally_paid * (t.outcome != COLLECTED), REVIVALS)
