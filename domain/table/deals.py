"""Deals, bribes and what allies give each other. The service moves the spice and records the words (DEAL-5)."""

from __future__ import annotations

from functools import cache

from msgspec.structs import replace

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.hooks import Question, standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.position import Deal, Position
from kanly.domain.rules.karama import Advantage
from kanly.domain.rules.phases.battle.promises import pledge_is_held
from kanly.domain.rules.pieces.alliances import AdvantagesWithheld, are_allies, with_ally
from kanly.domain.rules.pieces.spice import PledgeSet, free_spice, pay
from kanly.domain.rules.windows import WINDOWS

BRIBES = "bribes"
MOST_OPEN_DEALS = 5

# Why bribes are forbidden at present.
NO_BRIBES: Question[Bar] = Question()
# The rule by which a bribe goes straight behind the shield.
BRIBES_PAID_AT_ONCE: Question[str] = Question()


class DealProposed(Fact, frozen=True):
    """A faction stated a deal. On acceptance it is paid the bribe in `spice`, or pays the one in `offer`."""

    seen = PUBLIC
    deal: str
    faction: FactionId
    to: FactionId
    terms: str
    spice: int = 0
    offer: int = 0

    def apply(self, p: Position) -> None:
        p.deals_made += 1
        p.deals[self.deal] = Deal(self.faction, self.to, self.terms, self.spice, offer=self.offer)


class DealStruck(Fact, frozen=True):
    """A deal was accepted, and binds."""

    seen = PUBLIC
    deal: str
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.deals[self.deal] = replace(p.deals[self.deal], struck=True)


class DealCancelAsked(Fact, frozen=True):
    """One party to a deal asked to cancel it; that takes both."""

    seen = PUBLIC
    deal: str
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.deals[self.deal] = replace(p.deals[self.deal], cancel_asked_by=self.faction)


class DealEnded(Fact, frozen=True):
    """A proposal was refused or withdrawn, or a deal cancelled by both parties."""

    seen = PUBLIC
    deal: str
    faction: FactionId

    def apply(self, p: Position) -> None:
        del p.deals[self.deal]


def _why_no_bribe(p: Position, payer: FactionId, payee: FactionId) -> Bar | None:
    return Bar("DEAL-3", "Allies cannot bribe each other.") if are_allies(p, payer, payee) else NO_BRIBES.first(p)


def _pay_bribe(t: Table, payer: FactionId, payee: FactionId, amount: int) -> None:
    at_once = BRIBES_PAID_AT_ONCE.first(t.p)
    pay(t, at_once or "DEAL-3", payer, payee if at_once else f"{payee}/{BRIBES}", amount, "bribe")


def may_bribe(p: Position, payer: FactionId, payee: FactionId) -> bool:
    return _why_no_bribe(p, payer, payee) is None


def _spice_may_be_sealed(p: Position, faction: FactionId) -> bool:
    pair, fight = with_ally(p, faction), p.battle
    planned = fight and not fight.revealed and any(side.plan and side.lead in pair for side in fight.sides)
    return bool(planned or (p.lot and any(each in p.lot.sealed for each in pair)))


def _why_unpayable(p: Position, deal: Deal) -> Bar | None:
    if deal.offer and _spice_may_be_sealed(p, deal.by):
        # An offer that fell through would show that the plan or the bid had taken the spice.
        return Bar("DEAL-3", "Its bribe can be taken once the sealed plan or bid has been revealed.")
    if not deal.spice:
        return _why_no_bribe(p, deal.by, deal.to) if deal.offer else None
    spice = free_spice(p, deal.to)
    short = Bar("DEAL-3", f"It asks {deal.spice} spice, and you have {max(0, spice)} to spend.")
    return _why_no_bribe(p, deal.to, deal.by) or (short if deal.spice > spice else None)


@standing()
def bribe(p: Position, seat: FactionId) -> Prompt | None:
    spice = free_spice(p, seat)
    if spice <= 0 or not any(may_bribe(p, seat, other) for other in p.others(seat)):
        return None

    def form(ask: Ask) -> None:
        to = ask.one_of("to", "To whom", "faction", [other for other in p.others(seat) if may_bribe(p, seat, other)])
        ask.price = amount = ask.number("amount", "How much spice", 1, spice)
        _pay_bribe(ask.commit(), seat, to, amount)

    return Prompt(seat, "bribe", "Pay a bribe", "DEAL-3", form)


@standing()
def propose_deal(p: Position, seat: FactionId) -> Prompt | None:
    if sum(deal.by == seat and not deal.struck for deal in p.deals.values()) >= MOST_OPEN_DEALS:
        return None

    def form(ask: Ask) -> None:
        to = ask.one_of("to", "With whom", "faction", p.others(seat))
        terms = ask.text("terms", "The terms")
        spice = ask.number("spice", "The bribe you ask", 0, 99 if may_bribe(p, to, seat) else 0, optional=True)
        most = max(0, free_spice(p, seat)) if not spice and may_bribe(p, seat, to) else 0
        offer = ask.number("offer", "The bribe you offer", 0, most, optional=True)
        ask.commit().emit(DealProposed("DEAL-1", f"deal_{p.deals_made + 1}", seat, to, terms, spice, offer))

    return Prompt(seat, "propose_deal", "Propose a deal", "DEAL-1", form)


@standing()
def answer_deal(p: Position, seat: FactionId) -> Prompt | None:
    mine = [id for id, deal in sorted(p.deals.items()) if seat in (deal.by, deal.to) and deal.cancel_asked_by != seat]

    def form(ask: Ask) -> None:
        id = ask.one_of("deal", "Which deal", "deal", mine)
        deal = p.deals[id]
        on_offer = deal.to == seat and not deal.struck
        unpayable = _why_unpayable(p, deal) if on_offer else None
        blocked = {"accept": unpayable} if unpayable else None
        action = ask.action("cancel", *(["accept"] if on_offer and not blocked else []), blocked=blocked)
        ask.price = deal.spice if action == "accept" else None
        t = ask.commit()
        if action == "accept" and deal.offer > max(0, free_spice(p, deal.by)):
            # Barring it beforehand would let the other side watch the proposer's purse.
            t.emit(DealEnded("DEAL-3", id, deal.by))
        elif action == "accept":
            t.emit(DealStruck("DEAL-1", id, seat))
            _pay_bribe(t, deal.by, seat, deal.offer)
            _pay_bribe(t, seat, deal.by, deal.spice)
        elif deal.struck and deal.cancel_asked_by is None:
            t.emit(DealCancelAsked("DEAL-1", id, seat))
        else:
            t.emit(DealEnded("DEAL-1", id, seat))

    return Prompt(seat, "answer_deal", "Accept, refuse or cancel a deal", "DEAL-1", form) if mine else None


@standing()
def pledge(p: Position, seat: FactionId) -> Prompt | None:
    ally = p.factions[seat].ally
    if ally is None:
        return None

    def form(ask: Ask) -> None:
        most = max(0, free_spice(p, seat, shared=True))
        now = min(most, p.factions[seat].pledge)
        least, rule = (now, "ATR-3") if pledge_is_held(p, seat) else (0, "")
        amount = ask.number("amount", "Spice your ally may draw on", least, most, rule=rule, suggest=now or None)
        ask.commit().emit(PledgeSet("ALLY-4", seat, ally, amount))

    return Prompt(seat, "pledge", "Pledge spice towards your ally's bids and shipments", "ALLY-4", form, about=ally)


@cache
def _lent_by(faction: FactionId) -> list[str]:
    return sorted(k.id for k in WINDOWS.values() if isinstance(k, Advantage) and k.lent and k.owner == faction)


@standing()
def withhold(p: Position, seat: FactionId) -> Prompt | None:
    ally = p.factions[seat].ally
    if ally is None:
        return None
    lent = _lent_by(seat)

    def form(ask: Ask) -> None:
        so_far = [each for each in p.factions[seat].withheld if each in lent]
        withheld = ask.some_of("advantages", "What your ally may not use", "window", lent, suggest=so_far)
        ask.commit().emit(AdvantagesWithheld("ALLY-3", seat, ally, withheld))

    return Prompt(seat, "withhold", "Withhold or grant your alliance advantages", "ALLY-3", form) if lent else None
