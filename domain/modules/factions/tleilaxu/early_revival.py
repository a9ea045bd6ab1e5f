"""Buying a leader back early: a private request, a private price, and a public result (TLX-9)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.factions import DUKE_VIDAL, FIVE_LEADERS, TLEILAXU
from kanly.domain.components.ids import FactionId, LeaderId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Next, again
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.secrecy import Audience, Secret
from kanly.domain.engine.table import Table
from kanly.domain.position import Offer, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.revival import NEGOTIATIONS, OTHER_BUSINESS, AllowanceUsed, Revival, open_revival
from kanly.domain.rules.phases.revival_terms import revival_terms
from kanly.domain.rules.pieces.effects import OfferMade, close_offer, offers
from kanly.domain.rules.pieces.leaders import LeaderRevivedUnseen, may_have_dead_discs, own_dead_discs, revive_leader
from kanly.domain.rules.pieces.spice import free_spice, pay
from kanly.domain.rules.powers import Power

RULE = "TLX-9"
REQUEST = "early_revival"
HIGHEST_PRICE = 99


def _negotiable(p: Position, faction: FactionId) -> list[str]:
    terms = revival_terms(p, faction)
    if terms.so_far.leaders >= terms.leader_limit:
        return []
    cycle_is_open = any(leader in terms.leaders for leader in FIVE_LEADERS[faction])
    return [
        leader
        for leader in own_dead_discs(p, faction)
        if leader != DUKE_VIDAL
        and (p.leaders[leader].ghola or not cycle_is_open)
        and not EarlyRevival.advantage.cancelled(p, faction, leader)
    ]


@OTHER_BUSINESS.of(TLEILAXU)
def may_ask_early(p: Position, faction: FactionId) -> bool | None:
    return may_have_dead_discs(p, faction) or None


@standing(TLEILAXU, anyone=True)
def ask_early_revival(p: Position, seat: FactionId) -> Prompt | None:
    revival = open_revival(p) if seat != TLEILAXU else None
    if revival is None or seat in revival.finished or any(offer.by == seat for offer in offers(p, REQUEST)):
        return None
    leaders = _negotiable(p, seat)

    def form(ask: Ask) -> None:
        leader = ask.one_of("leader", "Which leader", "leader", leaders)
        ask.commit().emit(OfferMade(RULE, REQUEST, seat, TLEILAXU, leader))

    return Prompt(seat, "ask_early_revival", "Ask the Tleilaxu for a dead leader", RULE, form) if leaders else None


@NEGOTIATIONS.of(TLEILAXU)
def open_requests(p: Position, revival: Revival) -> list[Prompt]:
    requests = [offer for offer in offers(p, REQUEST) if offer.by not in revival.finished]
    unpriced = [offer for offer in requests if offer.amount is None]
    return [*(_name_a_price(offer) for offer in unpriced[:1]), *(_take_it(p, o) for o in requests if o not in unpriced)]


def _name_a_price(offer: Offer) -> Prompt:
    def form(ask: Ask) -> Next:
        if ask.action("refuse", "name_price") == "refuse":
            close_offer(ask.commit(), RULE, offer, "refused")
        else:
            price = ask.number("price", "Your price", 0, HIGHEST_PRICE)
            ask.commit().emit(OfferMade(RULE, REQUEST, offer.by, TLEILAXU, offer.item, price))
        return again()

    text = f"{name(offer.by)} ask you to revive {name(offer.item)}."
    return Prompt(TLEILAXU, "price_early_revival", text, RULE, form, private=True, about=f"{offer.by}/{offer.item}")


def _take_it(p: Position, offer: Offer) -> Prompt:
    revival = EarlyRevival(offer.by, LeaderId(offer.item), offer.amount or 0)

    def form(ask: Ask) -> Next:
        accepted = ask.action("decline", *(["accept"] if revival.possible(p) else [])) == "accept"
        ask.price = revival.price if accepted else None
        close_offer(ask.commit(), RULE, offer, "taken" if accepted else "declined")
        return again(revival if accepted else None)

    text = f"The Tleilaxu will revive {name(offer.item)} for {offer.amount} spice."
    return Prompt(offer.by, "accept_early_revival", text, RULE, form, private=True)


def _bargainers(p: Position, deal: EarlyRevival) -> Audience:
    return (deal.faction, TLEILAXU)


class EarlyRevival(Power):
    shown = "{faction} buy a leader back"
    advantage = advantage(REQUEST, "an early revival", TLEILAXU, RULE, "E1K-12", secret_subject=True)
    faction: FactionId
    leader: Annotated[
        LeaderId, Secret(_bargainers, afresh=lambda p, deal: _negotiable(p, deal.faction) or list(p.leaders))
    ]
    price: Annotated[int, Secret(_bargainers, afresh=lambda p, _: range(1, 7))]

    def user(self) -> FactionId:
        return self.faction

    def possible(self, p: Position) -> bool:
        return self.leader in _negotiable(p, self.faction) and free_spice(p, self.faction) >= self.price

    def subject(self) -> str:
        return self.leader

    def take_effect(self, t: Table) -> Next:
        if self.possible(t.p):
            pay(t, RULE, self.faction, TLEILAXU, self.price, REQUEST)
            t.emit(AllowanceUsed(RULE, self.faction, leaders=1))
            if privy := t.p.leaders[self.leader].privy:
                event = LeaderRevivedUnseen(RULE, self.leader, self.faction, REQUEST, witnesses=privy)
                t.emit(event)
                t.unexamined.append(event)
            else:
                revive_leader(t, RULE, self.leader, self.faction, REQUEST)
        return None
