"""Spice moves only by these transfers.

An account is a faction, the bank, a location, or `faction/bribes` and the like for spice that waits in front
of a shield. Income that a Karama could stop is paid to the bank first, and then by the bank.
"""

from __future__ import annotations

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact, only
from kanly.domain.engine.hooks import Notice
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.position import Position, spice_is_open

BANK = "bank"

# This transfer has just been made.
SPICE_MOVED: Notice[SpiceTransfer] = Notice()


class SpiceTransfer(Fact, frozen=True):
    payer: str
    payee: str
    amount: int
    reason: str

    def apply(self, p: Position) -> None:
        _credit(p, self.payer, -self.amount)
        _credit(p, self.payee, self.amount)


class SpicePaid(SpiceTransfer, frozen=True):
    """Spice moved from one account to another, in public."""

    seen = PUBLIC


class SpicePaidUnseen(SpiceTransfer, frozen=True):
    """Spice moved, and only the witnesses know (INFO-5)."""

    seen = only("witnesses")
    witnesses: tuple[FactionId, ...]


class PledgeSet(Fact, frozen=True):
    """How much of its spice a faction lets its ally draw on."""

    seen = only("faction", "ally")
    faction: FactionId
    ally: FactionId
    amount: int

    def apply(self, p: Position) -> None:
        p.factions[self.faction].pledge = self.amount


def _credit(p: Position, account: str, amount: int) -> None:
    if account == BANK:
        return
    if faction := p.holder(account):
        faction.spice += amount
        return
    owner, _, purse = account.partition("/")
    heap, key = (p.factions[FactionId(owner)].waiting_spice, purse) if purse else (p.spice, account)
    heap[key] = heap.get(key, 0) + amount
    if not heap[key]:
        del heap[key]


def half(amount: int) -> int:
    """Halves round up (GEN-2)."""
    return (amount + 1) // 2


def free_spice(p: Position, faction: FactionId, shared: bool = False) -> int:
    """Spice behind the shield that nothing has reserved; if `shared`, all that can back a bid or a pledge."""
    spice = p.factions[faction].spice
    for frame in p.stack:
        if (reserved := frame.reserves(p, faction)) and not (shared and reserved.for_ally):
            spice -= reserved.spice
    return spice


def pledged_to(p: Position, faction: FactionId) -> int:
    ally = p.factions[faction].ally
    return p.factions[ally].pledge if ally else 0


def pay(
    t: Table, rule: str, payer: str, payee: str, amount: int, reason: str, witnesses: tuple[FactionId, ...] = ()
) -> None:
    if amount == 0:
        return
    transfer = (rule, payer, payee, amount, reason)
    event = SpicePaidUnseen(*transfer, witnesses) if witnesses and not spice_is_open(t.p) else SpicePaid(*transfer)
    t.emit(event)
    SPICE_MOVED.tell(t, event)
    if payer in t.p.factions:
        trim_pledge(t, FactionId(payer))


def collect_waiting(t: Table, rule: str, faction: FactionId, purse: str) -> None:
    pay(t, rule, f"{faction}/{purse}", faction, t.p.factions[faction].waiting_spice.get(purse, 0), purse)


def trim_pledge(t: Table, faction: FactionId) -> None:
    """A pledge never exceeds the spice behind it, so an ally's options never depend on hidden spice."""
    state = t.p.factions[faction]
    if state.ally and state.pledge and state.pledge > (free := max(0, free_spice(t.p, faction, shared=True))):
        t.emit(PledgeSet("ALLY-4", faction, state.ally, free))


def take_ally_share(t: Table, faction: FactionId, amount: int, to: str, rule: str = "ALLY-4") -> None:
    """A share that goes to the faction itself, to be paid on with the rest, shows only to the pair."""
    if ally := t.p.factions[faction].ally:
        pay(t, rule, ally, to, amount, "ally_share", (faction, ally) if to == faction else ())


def draw_on_pledge(t: Table, faction: FactionId, amount: int, to: str, rule: str = "ALLY-4") -> None:
    ally = t.p.factions[faction].ally
    if ally and amount:
        t.emit(PledgeSet("ALLY-4", ally, faction, max(0, t.p.factions[ally].pledge - amount)))
        take_ally_share(t, faction, amount, to, rule)


def ask_ally_share(ask: Ask, price: int, own: int, pledged: int) -> int:
    least, most = max(0, price - own), min(price, pledged)
    return ask.number("ally_pays", "Your ally's share", least, most, rule="ALLY-4", optional=True)
