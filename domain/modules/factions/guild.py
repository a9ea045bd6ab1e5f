"""The Spacing Guild: paid for shipments, and free to make its own as and when it likes."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import FACTIONS, GUILD
from kanly.domain.components.forces import RESERVES, Group
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next, decision, done, stage
from kanly.domain.engine.modules import faction_module
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import TURN, Position
from kanly.domain.rules.karama import CANCELLED, advantage
from kanly.domain.rules.phases.mentat_pause import DEFAULT_WIN
from kanly.domain.rules.phases.order import GOES_FIRST, GOES_LAST
from kanly.domain.rules.phases.routes import Route, shipping_bars
from kanly.domain.rules.phases.shipment import ROUTES, SHIPMENT_DECLARED, SHIPMENT_PAID, Shipping
from kanly.domain.rules.phases.shipment_movement import BETWEEN_TURNS, ShipmentAndMovement
from kanly.domain.rules.pieces.alliances import with_ally
from kanly.domain.rules.pieces.spice import half
from kanly.domain.rules.pieces.territories import atlas, free_to_leave, on_board, present
from kanly.domain.rules.powers import Declined, Income
from kanly.domain.rules.special_karama import SpecialKarama, SpecialKaramaWindow, special_window

faction_module(GUILD)

CROSS_SHIP = "cross_ship"

FARES = advantage(
    "shipping_income",
    "their income from shipments",
    GUILD,
    "GUILD-1",
    "KAR-10",
    claim="claim any fare that is due to them",
)
HALF_PRICE = advantage("half_price", "the Guild's half price", GUILD, "GUILD-2", "KAR-10", until=TURN, lent=True)
CROSS_SHIPMENT = advantage(
    "cross_shipment", "shipping from the planet", GUILD, "GUILD-3", "KAR-10", until=TURN, lent=True
)
ANY_ORDER = advantage("turn_order", "their turn out of order", GUILD, "GUILD-5", "KAR-10", until=TURN, advanced=True)


@ROUTES.of(GUILD)
def guild_routes(p: Position, shipping: Shipping, routes: list[Route]) -> None:
    faction = shipping.faction
    if faction not in with_ally(p, GUILD):
        return
    half_price, cross = (
        each if (faction == GUILD or each.lent_to(p, faction)) and shipping.may_use(p, each) else None
        for each in (HALF_PRICE, CROSS_SHIPMENT)
    )
    routes[0].half_price = half_price
    if cross is None:
        return
    state, rule = p.factions[faction], "GUILD-3" if faction == GUILD else "GUILD-4"
    on_planet: dict[str, Group] = {each: free_to_leave(p, faction, each) for each in on_board(p, faction)}
    origins = on_planet if FACTIONS[faction].off_planet else {RESERVES: {RESERVES: state.reserves}} | on_planet
    places, barred, fares = atlas(p).landings(faction), shipping_bars(p, faction), atlas(p).fares
    routes.append(Route(CROSS_SHIP, rule, origins, places, barred, fares, half_price=half_price, advantages=(cross,)))
    if faction == GUILD:
        routes.append(
            Route(
                "ship_to_reserves", rule, on_planet, (RESERVES,), {}, fares, half_price=half_price, advantages=(cross,)
            )
        )


def fare_due(p: Position, shipping: Shipping) -> tuple[int, tuple[FactionId, ...]] | None:
    """What the Guild is owed, and who alone knows it. Each share goes by who paid it, which only the allies know."""
    faction, shipment, pair = shipping.faction, shipping.shipment, with_ally(p, GUILD)
    if not shipment.price or shipment.karama or shipping.payee:
        return None
    if faction not in pair:
        return shipment.price, ()
    if faction != GUILD:
        return shipment.price - shipment.ally_pays, pair
    by_no_field = shipment.no_field is not None  # NOFIELD-9
    return (shipment.ally_pays, pair) if len(pair) == 2 and not by_no_field else None


@SHIPMENT_PAID.of(GUILD)
def shipping_income(t: Table, shipping: Shipping) -> Frame | None:
    due = fare_due(t.p, shipping)
    return Income(FARES.id, half(due[0]) if shipping.halved_by else due[0], "GUILD-1", due[1]) if due else None


class StopShipment(SpecialKarama):
    shown = "The Guild stop the shipment"
    owner, rule = GUILD, "SPK-5"

    def take_effect(self, t: Table) -> Next:
        t.p.frame(Shipping).stop(t, self.rule, GUILD)
        return None


class StopShipmentWindow(SpecialKaramaWindow):
    shown = "Response window: {faction} would ship {count} to {to}"
    terms = special_window("stop_shipment", "the special Karama that stops a shipment", GUILD, "SPK-5", automatic=True)
    faction: FactionId
    count: int
    to: str

    def question(self, p: Position) -> str:
        return f"{name(self.faction)} would ship {self.count} to {name(self.to)}. Stop them with your special Karama?"

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return StopShipment()


@SHIPMENT_DECLARED.of(GUILD)
def stop_shipment(t: Table, shipping: Shipping) -> Frame | None:
    shipment = shipping.shipment
    if t.p.phase != "shipment_movement" or not shipment.off_planet or shipping.faction == GUILD:
        return None
    window = StopShipmentWindow(shipping.faction, shipment.count_shown(), shipment.to)
    pair, place = with_ally(t.p, GUILD), atlas(t.p).places.get(territory_of(shipment.to))
    threat = place is not None and (place.stronghold or not set(pair).isdisjoint(present(t.p, place.id)))
    return window.offer_to_owner(t, concerned=threat and shipping.faction not in pair)


def _timing(p: Position) -> tuple[str, str] | None:
    """Who is due, and who goes instead if the Guild leave the order; None if they may not."""
    phase = p.frame(ShipmentAndMovement)
    to_come = phase.still_to_come(p)
    has_forces = p.factions[GUILD].reserves or p.factions[GUILD].forces
    if GUILD not in to_come or not has_forces or ANY_ORDER.cancelled(p):
        return None
    # The Juice of Sapho outranks the Guild's choice (CACHE-7).
    if p.has(GOES_FIRST, to_come[0], phase.queue) or p.has(GOES_LAST, GUILD, phase.queue):
        return None
    others = [each for each in to_come if each != GUILD and not p.has(GOES_LAST, each, phase.queue)]
    return (to_come[0], others[0] if to_come[0] == GUILD else GUILD) if others else None


class GuildTiming(Frame):
    """Asked between turns, so that the Guild never has to say in advance when it will go."""

    shown = "The Guild may take their turn"
    early: bool = False

    def caption(self) -> str:
        if self.stage != "resolve":
            return self.shown
        return "The Guild would go now" if self.early else "The Guild would wait"

    @decision
    def choose(self, p: Position) -> Waiting:
        if (timing := _timing(p)) is None:
            return done()
        due, instead = timing
        in_order, out_of_order = ("go_now", "wait") if due == GUILD else ("wait", "go_now")

        def form(ask: Ask) -> Next:
            if ask.action(in_order, out_of_order) == out_of_order:
                ask.commit().note(self, early=due != GUILD)
                return None
            ask.commit().emit(Declined("GUILD-5", GUILD, ANY_ORDER.id))
            return done()

        other = instead if due == GUILD else due
        text = f"Take your turn now, or wait and let {name(other)} go?"
        return Prompt(GUILD, ANY_ORDER.id, text, "GUILD-5", form, about=other)

    @stage
    def challenge(self, t: Table) -> Next:
        return ANY_ORDER.challenge(t)

    @stage
    def resolve(self, t: Table) -> Next:
        if t.outcome != CANCELLED and (timing := _timing(t.p)):
            t.note(t.p.frame(ShipmentAndMovement), next_up=GUILD if self.early else timing[1])
        return None


@BETWEEN_TURNS.of(GUILD)
def guild_timing(t: Table, phase: ShipmentAndMovement) -> Frame | None:
    return GuildTiming() if t.p.rules.advanced and _timing(t.p) else None


@DEFAULT_WIN.of(GUILD)
def stalemate(p: Position) -> tuple[FactionId, str, str]:
    return GUILD, "guild_special", "WIN-4"
