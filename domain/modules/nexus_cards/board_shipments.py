"""The Nexus cards that change a shipment, or the turn around it (NXC-25, NXC-37 to NXC-39, NXC-57, NXC-58, NXC-72)."""

from __future__ import annotations

from dataclasses import replace

from msgspec import structs

from kanly.domain.components.factions import BENE_GESSERIT, RICHESE
from kanly.domain.components.forces import NO_FORCES, RESERVES
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, stage
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.bene_gesserit.advisors import Flipped
from kanly.domain.modules.factions.richese.no_field import no_field_route, uncover, unused_tokens
from kanly.domain.modules.homeworlds.shipping import foreign_worlds, garrisons, world_bars
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import Position
from kanly.domain.rules.phases.movement import Moving
from kanly.domain.rules.phases.routes import Limits, Route, Shipment, shipping_bars
from kanly.domain.rules.phases.shipment import BEFORE_PAYING, FARE_PAID, MAY_HAVE_A_ROUTE, ROUTE_TAKEN, ROUTES, Shipping
from kanly.domain.rules.phases.shipment_movement import TURN_ENDS, FactionTurn, own_turn
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import atlas, free_to_leave, full_strongholds, on_board

FLIP_ADVISORS = Use("flip_advisors")
TAKE_PAYMENT = Use("take_shipment_payment")
SECOND_SHIPMENT = Use("second_shipment")
SHIP_AS_GUILD = Use("ship_as_guild")
TWO_NO_FIELDS = Use("two_no_fields")
FIVE_AS_ONE = Use("five_as_one")


@ROUTES.of(NEXUS)
def card_routes(p: Position, shipping: Shipping, routes: list[Route]) -> None:
    faction, plain = shipping.faction, routes[0]
    for use, route_by in ((SHIP_AS_GUILD, _as_the_guild), (FIVE_AS_ONE, _five_as_one), (TWO_NO_FIELDS, _two_tokens)):
        if use.held_by(p, faction) and (route := route_by(p, shipping, plain)):
            routes.append(replace(route, action=use.id, rule=use.rule, card=use.id))
    if faction == RICHESE and SHIP_AS_GUILD.held_by(p, faction) and (route := _token_as_the_guild(p, shipping, plain)):
        routes.append(replace(route, action="no_field_as_guild", rule=SHIP_AS_GUILD.rule, card=SHIP_AS_GUILD.id))


def _paid_to_anywhere(p: Position, faction: FactionId, plain: Route) -> Route:
    """The plain route as it is for those who pay, which the Fremen do not."""
    places = (*atlas(p).landings(faction), *foreign_worlds(p, faction))
    barred = shipping_bars(p, faction) | world_bars(p, faction)
    return replace(plain, places=places, barred=barred, free=False, advantages_to={})


def _five_as_one(p: Position, shipping: Shipping, plain: Route) -> Route:
    def between_worlds(ask: Ask, intent: Shipment) -> Shipment:
        """To a world, even the Fremen ship from off-planet (HW-24)."""
        return intent if intent.to in atlas(p).on_board else structs.replace(intent, off_planet=True)

    return replace(_paid_to_anywhere(p, shipping.faction, plain), as_one=5, amend=between_worlds)


def _as_the_guild(p: Position, shipping: Shipping, plain: Route) -> Route:
    faction = shipping.faction
    route, abroad = _paid_to_anywhere(p, faction, plain), garrisons(p, faction)
    on_planet = {territory: free_to_leave(p, faction, territory) for territory in on_board(p, faction)}
    route.origins, route.places = plain.origins | on_planet | abroad, (*route.places, RESERVES)
    route.closed_to = dict.fromkeys(on_planet, foreign_worlds(p, faction))
    route.closed_to |= dict.fromkeys(abroad, atlas(p).on_board)
    # With no Guild and nothing left to halve, no Karama concerns it.
    route.halved, route.off_planet = True, False
    return route


def _token_as_the_guild(p: Position, shipping: Shipping, plain: Route) -> Route | None:
    route = no_field_route(p, shipping, plain)
    return replace(route, halved=True, off_planet=False) if isinstance(route, Route) else None


def _two_tokens(p: Position, shipping: Shipping, plain: Route) -> Route | None:
    def second_token(ask: Ask, intent: Shipment) -> Shipment:
        others = [token for token in unused_tokens(p) if token != intent.no_field]
        token = ask.number_among("revealed_token", "The token that you reveal", others, rule=TWO_NO_FIELDS.rule)
        return structs.replace(intent, second_no_field=int(token))

    route = no_field_route(p, shipping, plain)
    return replace(route, amend=second_token) if isinstance(route, Route) else None


@MAY_HAVE_A_ROUTE.of(NEXUS)
def could_ship_as_the_guild(p: Position, shipping: Shipping) -> bool:
    return SHIP_AS_GUILD.is_candidate(p, shipping.faction) and bool(p.factions[shipping.faction].forces)


@ROUTE_TAKEN.of(NEXUS)
def show_the_card(t: Table, shipping: Shipping) -> None:
    if shipping.shipment.card:
        Use(shipping.shipment.card).declare(t, shipping.faction)


class SecondNoFieldRevealed(Fact, frozen=True):
    """The second of two No-Field tokens was turned up, and that many reserves, if there are any, join the shipment."""

    seen = PUBLIC
    value: int


@FARE_PAID.of(NEXUS)
def the_shipment_stands(t: Table, shipping: Shipping) -> None:
    faction, intent = shipping.faction, shipping.shipment
    if card := SECOND_SHIPMENT.id if isinstance(shipping, SecondShipment) else intent.card:
        Use(card).play(t, faction)
    if shipping.payee:
        pay(t, TAKE_PAYMENT.rule, BANK, shipping.payee, intent.price, "fare_taken")
    if intent.second_no_field is not None:
        uncover(t)
        t.emit(SecondNoFieldRevealed(TWO_NO_FIELDS.rule, intent.second_no_field))
        escort = intent.taken.get(RESERVES, NO_FORCES)
        if forces := t.p.factions[faction].reserves.cheapest(escort.total + intent.second_no_field):
            t.note(shipping, intent=structs.replace(intent, taken=intent.taken | {RESERVES: forces}))


class TakePaymentWindow(NexusWindow):
    shown = "Response window: a Nexus card for the {price} that {faction} pay"
    terms = TAKE_PAYMENT.window(automatic=True)
    faction: FactionId
    price: int

    def situation(self, p: Position) -> str:
        return f"{name(self.faction)} are about to pay {self.price} spice for a shipment."

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.spend(ask, seat).note(p.frame(Shipping), payee=seat)
        return None


@BEFORE_PAYING.of(NEXUS)
def take_shipment_payment(t: Table, shipping: Shipping) -> Frame | None:
    return TakePaymentWindow(shipping.faction, shipping.shipment.price).offer_to_candidates(t)


class SecondShipment(Shipping):
    shown = "{faction} ship again"
    text = "Make your second shipment, or pass and keep the card."

    def limits(self, p: Position) -> list[Limits]:
        """A promise is about the turn's ordinary shipment."""
        return [Limits()]

    @stage
    def finish(self, t: Table) -> Next:
        t.note(t.p.frame(FactionTurn), extended=True)
        return None


class SecondShipmentWindow(NexusWindow):
    shown = "Response window: a Nexus card for a second shipment"
    terms = SECOND_SHIPMENT.window()

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        return bool(SecondShipment(seat).within_means(p))

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.use.declare(ask.commit(), seat)
        return SecondShipment(seat)


@TURN_ENDS.of(NEXUS)
def second_shipment(t: Table, turn: FactionTurn) -> Frame | None:
    return SecondShipmentWindow().offer_to_candidates(t, [turn.faction])


def _could_flip(p: Position) -> list[TerritoryId]:
    """Locked advisors too (ADV-10)."""
    full = full_strongholds(p, BENE_GESSERIT)
    advising = sorted(p.factions[BENE_GESSERIT].advisors)
    return [each for each in advising if each not in full and free_to_leave(p, BENE_GESSERIT, each)]


def _flip(ask: Ask, p: Position) -> None:
    territories = ask.some_of("territories", "Where advisors become fighters", "territory", _could_flip(p), 1)
    t = ask.commit()
    FLIP_ADVISORS.play(t, BENE_GESSERIT)
    for territory in territories:
        t.emit(Flipped(FLIP_ADVISORS.rule, BENE_GESSERIT, territory, advisors=False))


@standing(NEXUS)
def flip_advisors(p: Position, seat: FactionId) -> Prompt | None:
    deciding = type(p.stack[-1]) in (Shipping, Moving) and own_turn(p, seat)
    if not (deciding and FLIP_ADVISORS.held_by(p, seat) and _could_flip(p)):
        return None
    return FLIP_ADVISORS.any_time(seat, lambda ask: _flip(ask, p))


class FlipAdvisorsWindow(NexusWindow):
    shown = "Response window: a Nexus card to flip advisors"
    terms = FLIP_ADVISORS.window()

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        return bool(_could_flip(p))

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        _flip(ask, p)
        return None


@TURN_ENDS.of(NEXUS)
def flip_advisors_at_last(t: Table, turn: FactionTurn) -> Frame | None:
    fits = turn.faction == BENE_GESSERIT and _could_flip(t.p)
    return FlipAdvisorsWindow().offer_to_candidates(t) if fits else None
