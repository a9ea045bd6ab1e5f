"""One shipment, from its declaration to its arrival. A source other than the ordinary turn subclasses it."""

from __future__ import annotations

from copy import copy
from itertools import combinations
from typing import ClassVar

from msgspec.structs import replace

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.forces import NO_FORCES, RESERVES, Forces, Group, holds, together, without
from kanly.domain.components.ids import NOWHERE, CardId, FactionId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.fields import NONE, Bar
from kanly.domain.engine.frames import Frame, Next, Reserved, again, decision, done, go, stage
from kanly.domain.engine.hooks import Adjustment, Moment, Notice, Poll, Question, standing
from kanly.domain.engine.prompts import Ask, Form, Prompt, Waiting, once
from kanly.domain.engine.table import Table
from kanly.domain.position import Position, Promise
from kanly.domain.rules.karama import CANCELLED, Advantage, KaramaPlay, advantage_named, karamas
from kanly.domain.rules.phases.arrival import Arrival, ship
from kanly.domain.rules.phases.routes import Limits, Route, Shipment, shipping_bars
from kanly.domain.rules.pieces.effects import OfferMade, close_offer, offers
from kanly.domain.rules.pieces.forces import FIGHTERS, LOCKED_ADVISORS, NO_FIELD_SUPPLY, ask_which_homes, stance_of
from kanly.domain.rules.pieces.spice import (
    BANK,
    ask_ally_share,
    draw_on_pledge,
    free_spice,
    pay,
    pledged_to,
    take_ally_share,
)
from kanly.domain.rules.pieces.territories import atlas, forces_in, places_held
from kanly.domain.rules.powers import decline
from kanly.domain.rules.windows import PASS, STOPPED

# The ordinary turn's routes, the plain one first.
ROUTES: Adjustment[Shipping, list[Route]] = Adjustment()
# Something that can take the place of the plain route's forces, for any source; or why it cannot.
SUBSTITUTE: Question[Shipping, Route, Route | tuple[str, Bar]] = Question()
# Could a secret card, or an offer still to be made, give this faction a shipment? A public fact.
MAY_HAVE_A_ROUTE: Poll[Shipping, bool] = Poll()
# The shipment has just been chosen.
ROUTE_TAKEN: Notice[Shipping] = Notice()
# The rule by which one more force goes free with a shipment from this origin to this location.
ONE_MORE_FREE: Question[Shipping, str, str, str] = Question()
# A shipment has been declared. A provider stops it by calling `stop`.
SHIPMENT_DECLARED: Moment[Shipping] = Moment()
# This faction's shipment uses this No-Field token.
NO_FIELD_USED: Notice[FactionId, int] = Notice()
# A shipment with a price can no longer be stopped, and has yet to be paid. A provider may set `payee`.
BEFORE_PAYING: Moment[Shipping] = Moment()
# The price has been paid to the bank, and the forces have yet to leave.
FARE_PAID: Notice[Shipping] = Notice()
# The forces are down.
SHIPMENT_PAID: Moment[Shipping] = Moment()

KARAMA_OFFER = "shipping_karama"
SHIP_TO, SHIP_AT_LEAST = "will_ship_to", "will_ship_at_least"


class ShipmentStopped(Fact, frozen=True):
    """A declared shipment was stopped. Nothing was spent."""

    seen = PUBLIC
    faction: FactionId
    source: str
    by: FactionId

    def apply(self, p: Position) -> None:
        p.frame(Shipping).intent = None


def _territory(to: str) -> str | None:
    return None if to == RESERVES else territory_of(to)


def _ask_forces(ask: Ask, route: Route, origin: str, least: int, most: int) -> Group:
    if not route.escort:
        return ask.forces("forces", "Forces", route.origins[origin], least, most, rule=route.rule)
    token = ask.forces("forces", "Forces", route.origins[origin], rule=route.rule)
    return token | ask.forces("escort", "Forces that go with it", {RESERVES: route.escort}, least - 1, most - 1)


def _keeping(promises: list[Promise]) -> Limits:
    limits = Limits()
    for promise in promises:
        limits.binding |= promise.answer
        if promise.question == SHIP_TO and promise.answer:
            limits.only_to = limits.only_to or promise.subject
        elif promise.question == SHIP_TO:
            limits.not_to += (promise.subject,)
        elif promise.answer:
            limits.least = max(limits.least, int(promise.subject))
        else:
            limits.most = min(limits.most, int(promise.subject) - 1)
    return limits


class Shipping(Frame):
    """Closes with the territory shipped to, if any."""

    shown = "{faction} ship"
    source: ClassVar[str] = "shipment"
    rule: ClassVar[str] = "SHIP-2"
    text: ClassVar[str] = "Ship forces, or pass."
    faction: FactionId
    intent: Shipment | None = None
    allowed: tuple[str, ...] = ()
    paying: bool = False
    arrival: Arrival | None = None
    # The place for whose sake the usual payee gets only half.
    halved_by: TerritoryId | None = None
    # Who takes the whole price in their place.
    payee: str | None = None

    @property
    def shipment(self) -> Shipment:
        assert self.intent is not None
        return self.intent

    @property
    def to(self) -> str:
        return self.shipment.to

    def caption(self) -> str:
        return "{faction} ship to {to}" if self.intent else self.shown

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        if self.intent is None or self.paying:
            return None
        if faction == self.faction:
            return Reserved(self.intent.price - self.intent.ally_pays)
        return Reserved(self.intent.ally_pays, for_ally=True) if faction == p.factions[self.faction].ally else None

    def may_use(self, p: Position, advantage: Advantage) -> bool:
        return advantage.id not in self.without and not advantage.cancelled(p, self.faction)

    def plain_route(self, p: Position) -> Route:
        faction = self.faction
        origins = {RESERVES: {RESERVES: p.factions[faction].reserves}}
        places, barred = atlas(p).landings(faction), shipping_bars(p, faction)
        return Route("ship", self.rule, origins, places, barred, atlas(p).fares, FACTIONS[faction].off_planet)

    def own_routes(self, p: Position) -> list[Route]:
        routes = [self.plain_route(p)]
        ROUTES.apply(p, self, routes)
        return routes

    def routes(self, p: Position) -> tuple[list[Route], dict[str, Bar]]:
        routes = self.own_routes(p)
        substitute = SUBSTITUTE.first(p, self, routes[0])
        if isinstance(substitute, Route):
            return [*routes, substitute], {}
        return routes, dict([substitute] if substitute else [])

    def limits(self, p: Position) -> list[Limits]:
        """Strictest first: each promise binds as far as the faction stays able, and an earlier one first (CARD-12)."""
        said = [e for e in p.promises if e.faction == self.faction and e.question in (SHIP_TO, SHIP_AT_LEAST)]
        if not said:
            return [Limits()]
        to_do, to_avoid = ([each for each in said if each.answer == answer] for answer in (True, False))
        kept = [some for count in range(len(to_do), -1, -1) for some in combinations(to_do, count)]
        return [_keeping([*some, *to_avoid]) for some in kept]

    def within_means(self, p: Position) -> set[tuple[str | None, int]]:
        """Each territory and number of forces that the faction could ship now, promises aside."""
        funds, limits = free_spice(p, self.faction) + pledged_to(p, self.faction), Limits()
        return {
            (_territory(to), count + 1)
            for route in self.routes(p)[0]
            if not route.card
            for karama in [route.off_planet and bool(self.karama_choices(p))]
            for origin in route.origins
            for to in route.destinations(origin, funds, karama, limits)
            for count in range(route.most(origin, route.fare(to), funds, karama, limits))
        }

    def has_a_choice(self, p: Position) -> bool:
        """From public facts: an empty purse is no reason to skip the question."""
        if p.factions[self.faction].reserves:
            return True
        routes, blocked = self.routes(p)
        in_sight = any(any(map(together, route.origins.values())) for route in routes if not route.card)
        return bool(blocked or in_sight or (self.source == Shipping.source and any(MAY_HAVE_A_ROUTE.all(p, self))))

    def karama_choices(self, p: Position) -> dict[str, tuple[CardId, FactionId]]:
        """KAR-2: its own cards, and those that others have offered, as the card and who would play it."""
        own: dict[str, tuple[CardId, FactionId]] = {
            card: (card, self.faction) for card in karamas(p, self.faction, self.without)
        }
        offered = [offer for offer in offers(p, KARAMA_OFFER) if offer.to == self.faction]
        return own | {e.by: (CardId(e.item), e.by) for e in offered if e.item in karamas(p, e.by, self.without)}

    def stop(self, t: Table, rule: str, by: FactionId) -> None:
        t.emit(ShipmentStopped(rule, self.faction, self.source, by))

    @decision
    def choose(self, p: Position) -> Waiting:
        if self.intent is not None:
            return None
        if not self.has_a_choice(p):
            return done()
        return Prompt(self.faction, self.source, self.text, self.rule, self._form(p))

    def _form(self, p: Position) -> Form:
        routes, blocked = self.routes(p)
        funds = free_spice(p, self.faction) + pledged_to(p, self.faction)
        cards = self.karama_choices(p)
        for limits in self.limits(p):
            ways = {route.action: route.ways(funds, cards, limits) for route in routes}
            if any(ways[route.action] for route in routes if not route.card):
                break
        open_routes = {each.action: each for each in routes if ways[each.action] or each.form}

        @once
        def places(action: str, origin: str, karama: bool) -> list[str]:
            return list(open_routes[action].destinations(origin, funds, karama, limits))

        def form(ask: Ask) -> Next:
            action = ask.action(*([] if limits.binding else [PASS]), *open_routes, blocked=blocked)
            if action == PASS:
                return decline(ask, self.faction, self.source)
            route = open_routes[action]
            if route.form:
                return route.form(ask, limits)
            origin = ask.one_of("from", "From", "territory", list(ways[action]), rule=route.rule)
            rates = ways[action][origin]
            rate = ask.one_of("karama", "Half price by Karama", "card", rates, rule="KAR-2", optional=NONE in rates)
            open_to = places(action, origin, rate in cards)
            to = ask.one_of("to", "To", "location", open_to, blocked=route.barred, rule=route.rule)
            return self._declare(p, ask, route, origin, to, cards.get(rate), limits)

        return form

    def _declare(
        self,
        p: Position,
        ask: Ask,
        route: Route,
        origin: str,
        to: str,
        karama: tuple[CardId, FactionId] | None,
        limits: Limits,
    ) -> Next:
        own, pledged = free_spice(p, self.faction), pledged_to(p, self.faction)
        ask.price = route.price(to, limits.least, karama is not None)
        no_field = (
            int(ask.number_among("token", "Which token", route.no_fields, rule="NOFIELD-2"))
            if route.no_fields
            else None
        )
        most = route.most(origin, route.fare(to), own + pledged, karama is not None, limits)
        taken = _ask_forces(ask, route, origin, limits.least, most)
        ask.price = price = route.price(to, together(taken).total, karama is not None)
        if together(taken).total < limits.most:
            taken = self.with_one_more(ask, p, origin, taken, to)
        taken = ask_which_homes(ask, p, self.faction, taken)
        share = ask_ally_share(ask, price, own, pledged)
        discount = route.half_price if price and not karama else None
        used = [each.id for each in (*route.advantages, route.advantages_to.get(to), discount) if each]
        card, player = karama or (None, None)
        intent = Shipment(route.action, to, taken, price, share, card, player, no_field, route.off_planet, tuple(used))
        if route.rule != self.rule:
            intent = replace(intent, rule=route.rule)
        if route.card:
            intent = replace(route.amend(ask, intent) if route.amend else intent, card=route.card)
        t = ask.commit()
        t.note(self, intent=intent)
        ROUTE_TAKEN.tell(t, self)
        return None

    def with_one_more(self, ask: Ask, p: Position, origin: str, taken: Group, to: str) -> Group:
        """The forces, and one that may go with them free, from where they do."""
        if not (rule := ONE_MORE_FREE.first(p, self, origin, to)):
            return taken
        reserves = p.factions[self.faction].reserves
        if NO_FIELD_SUPPLY in taken:
            reserves -= reserves.cheapest(p.no_field or 0)  # A token that is on the board is revealed first.
        left = without(
            {RESERVES: reserves} if origin == RESERVES else forces_in(p, self.faction, TerritoryId(origin)), taken
        )
        spare = {
            place: Forces(each.ordinary, each.elite) for place, each in left.items() if each.ordinary or each.elite
        }
        more = ask.forces("one_more", "One more force, free", spare, 0, 1, rule=rule) if spare else {}
        return taken | {place: taken.get(place, NO_FORCES) + forces for place, forces in more.items()}

    def _choose_again(self, t: Table, *without: str) -> Next:
        t.note(self, intent=None, allowed=(), without=(*self.without, *without))
        return go("choose")

    @stage
    def advantages(self, t: Table) -> Next:
        if t.outcome == CANCELLED:
            return self._choose_again(t, self.allowed[-1])
        for id in self.shipment.advantages:
            if id not in self.allowed:
                t.note(self, allowed=(*self.allowed, id))
                return again(advantage_named(id).challenge(t, self.faction))
        return None

    @stage
    def prevention(self, t: Table) -> Next:
        return SHIPMENT_DECLARED.run(t, self) if self.intent else done()

    @stage
    def karama_rate(self, t: Table) -> Next:
        intent = self.shipment
        if not self._still_possible(t.p):
            return self._choose_again(t)
        if intent.karama is None or intent.karama_from is None:
            return None
        if intent.karama_from != self.faction:
            offer = next((each for each in offers(t.p, KARAMA_OFFER) if each.by == intent.karama_from), None)
            if offer is None or (offer.to, offer.item) != (self.faction, intent.karama):
                return self._choose_again(t)
            close_offer(t, "KAR-2", offer, "taken")
        if intent.karama not in karamas(t.p, intent.karama_from):
            return self._choose_again(t)
        return KaramaPlay(intent.karama_from, intent.karama, "ship", "KAR-2")

    @stage
    def commit(self, t: Table) -> Next:
        faction, intent = self.faction, self.shipment
        if (intent.karama and t.outcome == STOPPED) or ((intent.karama or t.reacted) and not self._still_possible(t.p)):
            return self._choose_again(t)
        if intent.price:
            if first := BEFORE_PAYING.run(t, self):
                return first
            t.note(self, paying=True)
        (take_ally_share if intent.share_agreed else draw_on_pledge)(t, faction, intent.ally_pays, faction)
        pay(t, "SHIP-3", faction, BANK, intent.price, "shipment")
        FARE_PAID.tell(t, self)
        intent = self.shipment
        if intent.no_field is not None:
            NO_FIELD_USED.tell(t, faction, intent.no_field)
        # Advisors ship as fighters (ADV-5), but not out of their lock.
        origin = next((territory_of(each) for each in intent.taken if each in atlas(t.p).on_board), NOWHERE)
        coming_as = LOCKED_ADVISORS if stance_of(t.p, faction, origin) == LOCKED_ADVISORS else FIGHTERS
        source = intent.route if origin else self.source
        # A lent 0 token is still a shipment (TECH-3), but a grant that lands nothing is none (GUILD-AMB-10).
        counts = self._starts_off_planet(t.p, origin) and (bool(intent.taken) or self.source == Shipping.source)
        rule = intent.rule or self.rule
        arrival = ship(t, rule, faction, intent.taken, intent.to, source, off_planet=counts, coming_as=coming_as)
        t.note(self, arrival=arrival)
        return None

    @stage
    def paid(self, t: Table) -> Next:
        return SHIPMENT_PAID.run(t, self)

    @stage
    def arrive(self, t: Table) -> Next:
        return copy(self.arrival)

    @stage
    def finish(self, t: Table) -> Next:
        return done(_territory(self.shipment.to))

    def _starts_off_planet(self, p: Position, territory_left: TerritoryId) -> bool:
        from_reserves = not self.shipment.taken.keys() & p.factions[self.faction].forces.keys()
        return not territory_left and (FACTIONS[self.faction].off_planet or not from_reserves)

    def _still_possible(self, p: Position) -> bool:
        """An any-time play may have changed the board or a purse since the declaration."""
        intent, state = self.shipment, p.factions[self.faction]
        if self.stage == "choose":
            return True  # It has not waited anywhere since.
        backing = p.factions[state.ally].spice if state.ally else 0
        if intent.price - intent.ally_pays > state.spice or intent.ally_pays > backing:
            return False
        route = next((route for route in self.routes(p)[0] if route.action == intent.route), None)
        on_hand = {
            at: forces
            for each in places_held(p, self.faction)
            for at, forces in forces_in(p, self.faction, each).items()
        }
        on_hand |= {RESERVES: state.reserves, NO_FIELD_SUPPLY: Forces(no_field=1)}
        return route is not None and intent.to not in route.barred and holds(on_hand, intent.taken)


@standing()
def offer_karama(p: Position, seat: FactionId) -> Prompt | None:
    """The card is played only when the shipment is allowed, so a stopped shipment does not cost it (SPK-5)."""
    if p.phase != "shipment_movement":
        return None
    made = next((offer for offer in offers(p, KARAMA_OFFER) if offer.by == seat), None)
    cards = karamas(p, seat)
    shippers = [other for other in p.others(seat) if FACTIONS[other].off_planet or p.factions[other].homes]

    def form(ask: Ask) -> None:
        if made:
            ask.action("withdraw")
            close_offer(ask.commit(), "KAR-2", made, "withdrawn")
            return
        to = ask.one_of("to", "Whose shipment", "faction", shippers)
        card = ask.one_of("card", "Which card", "card", cards)
        ask.commit().emit(OfferMade("KAR-2", KARAMA_OFFER, seat, to, card))

    text = "Withdraw your Karama offer" if made else "Offer a Karama to halve another faction's shipment"
    prompt = Prompt(seat, "offer_karama", text, "KAR-2", form, about=made.to if made else "")
    return prompt if made or (cards and shippers) else None
