"""Shipping to and from worlds, and what their cards do in Shipment and Movement (HW-19 to HW-31, HW-54 to HW-56)."""

from __future__ import annotations

from dataclasses import replace

from kanly.domain.board.places import WORLD
from kanly.domain.components.factions import GUILD, RICHESE
from kanly.domain.components.forces import RESERVES, Forces, Group
from kanly.domain.components.homeworlds import CALADAN, IX, JUNCTION, RICHESE_WORLD, WALLACH_IX
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import instead_of, standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.atreides import SpicePrescience
from kanly.domain.modules.factions.bene_gesserit.advisors import COMPANY, Accompaniment
from kanly.domain.modules.factions.guild import CROSS_SHIP, CROSS_SHIPMENT, fare_due
from kanly.domain.modules.factions.ixians.mobile_stronghold import ANCHORED
from kanly.domain.modules.factions.richese.no_field import ESCORT_ALLOWED, TOKEN
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.worlds import Homeworlds, is_high, is_low, occupier
from kanly.domain.position import Position
from kanly.domain.rules.phases.movement import RANGE, Moving, Range
from kanly.domain.rules.phases.routes import Route, shipping_bars
from kanly.domain.rules.phases.shipment import FARE_PAID, MAY_HAVE_A_ROUTE, ROUTES, Shipping
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import PINNED, atlas, free_to_leave, on_board

HALF, FULL_PRICE, WITHDRAWN = "half", "full", "withdrawn"
TO_A_WORLD, FROM_A_WORLD, BY_OFFER = "ship_to_world", "ship_from_world", "guild_transport"

ALLYS_WORLD = Bar("HW-21", "it is your ally's world, or holds your ally's forces.")


def foreign_worlds(p: Position, faction: FactionId) -> tuple[TerritoryId, ...]:
    return tuple(world for world in atlas(p).of_kind(WORLD) if world not in p.factions[faction].homes)


def world_bars(p: Position, faction: FactionId) -> dict[str, Bar]:
    ally = p.factions[faction].ally
    theirs = (*p.factions[ally].homes, *p.factions[ally].forces) if ally else ()
    return {world: ALLYS_WORLD for world in foreign_worlds(p, faction) if world in theirs}


def garrisons(p: Position, faction: FactionId) -> dict[str, Group]:
    """What may leave each foreign world."""
    held = (world for world in foreign_worlds(p, faction) if world in p.factions[faction].forces)
    return {world: free_to_leave(p, faction, world) for world in held}


@ROUTES.of(HOMEWORLDS)
def world_routes(p: Position, shipping: Shipping, routes: list[Route]) -> None:
    faction, plain = shipping.faction, routes[0]
    worlds, bars, abroad = foreign_worlds(p, faction), world_bars(p, faction), garrisons(p, faction)
    for route in routes:
        if (route is plain and plain.off_planet) or (route.action == CROSS_SHIP and faction == GUILD):
            route.places, route.barred = (*route.places, *worlds), route.barred | bars
    origins = abroad if plain.off_planet else plain.origins | abroad
    onward = Route(TO_A_WORLD, "HW-19", origins, worlds, bars, plain.fares, True, half_price=plain.half_price)
    routes.append(onward)
    if faction == GUILD and abroad and shipping.may_use(p, CROSS_SHIPMENT):
        places, barred = (*atlas(p).landings(faction), RESERVES), shipping_bars(p, faction)
        back = replace(onward, action=FROM_A_WORLD, rule="HW-22", places=places, barred=barred)
        routes.append(replace(back, advantages=(CROSS_SHIPMENT,)))
    if (price := Homeworlds.of(p).offers.get(faction)) and is_high(p, JUNCTION):
        routes.append(_by_offer(p, faction, plain, price))


def _by_offer(p: Position, faction: FactionId, plain: Route, price: str) -> Route:
    state, worlds = p.factions[faction], atlas(p).of_kind(WORLD)
    on_planet = {territory: free_to_leave(p, faction, territory) for territory in on_board(p, faction)}
    origins = plain.origins | on_planet | garrisons(p, faction)
    places, barred = (*atlas(p).landings(faction), *worlds), shipping_bars(p, faction) | world_bars(p, faction)
    route = Route(BY_OFFER, "HW-54", origins, places, barred, plain.fares, halved=price == HALF)
    route.half_price = None if route.halved else plain.half_price
    route.closed_to = {RESERVES: state.homes, **dict.fromkeys(state.advisors, worlds)}
    return route


@MAY_HAVE_A_ROUTE.of(HOMEWORLDS)
def could_be_made_an_offer(p: Position, shipping: Shipping) -> bool:
    return shipping.faction != GUILD and is_high(p, JUNCTION) and bool(p.factions[shipping.faction].forces)


class TransportOffered(Fact, frozen=True):
    """The Guild offered these factions its transport at `half` or `full` price, or the offer was `withdrawn`."""

    seen = PUBLIC
    factions: tuple[FactionId, ...]
    price: str

    def apply(self, p: Position) -> None:
        state = Homeworlds.to_change(p)
        offers = state.offers | dict.fromkeys(self.factions, self.price)
        state.offers = {faction: price for faction, price in offers.items() if price != WITHDRAWN}


@standing(HOMEWORLDS)
def offer_transport(p: Position, seat: FactionId) -> Prompt | None:
    if seat != GUILD or not is_high(p, JUNCTION):
        return None
    under_way = [f.faction for f in p.stack if isinstance(f, Shipping) and f.intent and f.intent.route == BY_OFFER]
    others = [other for other in p.others(GUILD) if other not in under_way]
    if not others:
        return None

    def form(ask: Ask) -> None:
        standing_for = [other for other in others if other in Homeworlds.of(p).offers]
        price = ask.one_of("price", "At which price", "word", [HALF, FULL_PRICE, *[WITHDRAWN] * bool(standing_for)])
        factions = ask.some_of("factions", "For whom", "faction", standing_for if price == WITHDRAWN else others, 1)
        ask.commit().emit(TransportOffered("HW-55", factions, price))

    return Prompt(seat, "offer_transport", "Offer other factions your transport, as their shipment", "HW-54", form)


@PHASE_CLOSES.of(HOMEWORLDS)
def offers_lapse(t: Table, turn: Turn) -> None:
    if t.p.phase == "shipment_movement" and (offers := Homeworlds.of(t.p).offers):
        t.emit(TransportOffered("HW-55", tuple(sorted(offers)), WITHDRAWN))


@FARE_PAID.of(HOMEWORLDS)
def junction_halves_the_fare(t: Table, shipping: Shipping) -> None:
    """Settled before the forces leave, which may itself change Junction (HW-7)."""
    if not is_low(t.p, JUNCTION) or not (due := fare_due(t.p, shipping)):
        return
    fare, privy = due
    t.note(shipping, halved_by=JUNCTION)
    if holder := occupier(t.p, JUNCTION):
        pay(t, "HW-56", BANK, holder, fare // 2, "occupiers_half", privy and (*privy, holder))


@RANGE.of(HOMEWORLDS)
def between_own_worlds(p: Position, move: Moving, terms: Range) -> None:
    homes = p.factions[move.faction].homes
    if len(homes) > 1 and not terms.flown:
        terms.crossings = dict.fromkeys(homes, homes)


@instead_of(SpicePrescience).of(HOMEWORLDS)
def caladan_is_blind(p: Position, look: SpicePrescience) -> Frame | None:
    return None if is_low(p, CALADAN) else look


@COMPANY.of(HOMEWORLDS)
def two_from_wallach_ix(p: Position) -> int | None:
    return 2 if is_high(p, WALLACH_IX) else None


@instead_of(Accompaniment).of(HOMEWORLDS)
def none_from_wallach_ix(p: Position, accompaniment: Accompaniment) -> Frame | None:
    return None if is_low(p, WALLACH_IX) else accompaniment


@ANCHORED.of(HOMEWORLDS)
def ix_is_low(p: Position) -> bool | None:
    return is_low(p, IX) or None


@ESCORT_ALLOWED.of(HOMEWORLDS)
def richese_is_high(p: Position) -> bool | None:
    return is_high(p, RICHESE_WORLD) or None


@PINNED.of(HOMEWORLDS)
def no_field_stays(p: Position, faction: FactionId) -> Forces | None:
    return TOKEN if faction == RICHESE and is_low(p, RICHESE_WORLD) else None
