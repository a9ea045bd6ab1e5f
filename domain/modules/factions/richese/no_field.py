"""No-Field tokens, Richese's own and lent to its ally (NOFIELD-1 to NOFIELD-10, GUILD-AMB-12 to GUILD-AMB-17)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import FACTIONS, NO_FIELD_TOKENS, RICHESE
from kanly.domain.components.forces import RESERVES, Forces, Group, together
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.frames import Frame, Next, Reserved, again, decision, done
from kanly.domain.engine.hooks import Question, standing
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.invariants import INVARIANTS
from kanly.domain.position import PHASES, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.battle.battle import SIDES_FORM, Battle, side_with_troops
from kanly.domain.rules.phases.movement import Moving
from kanly.domain.rules.phases.routes import Limits, Route, Shipment
from kanly.domain.rules.phases.shipment import NO_FIELD_USED, SUBSTITUTE, Shipping
from kanly.domain.rules.phases.shipment_movement import SHIPPING_CLOSES, FactionTurn, ShipmentAndMovement
from kanly.domain.rules.pieces.alliances import are_allies
from kanly.domain.rules.pieces.effects import OfferClosed, OfferMade, Shown
from kanly.domain.rules.pieces.forces import NO_FIELD_SUPPLY, UNCOVER, add_forces, ask_which_homes
from kanly.domain.rules.pieces.spice import free_spice
from kanly.domain.rules.windows import Window, WindowKind

# May forces from reserves go along with the token in Richese's ordinary shipment?
ESCORT_ALLOWED: Question[bool] = Question()

NO_FIELD = advantage("no_field", "a No-Field token", RICHESE, "NOFIELD-1", "E2K-9")
TOKEN = Forces(no_field=1)
REVEAL_FIRST = Bar("GUILD-AMB-13", "reveal the token on the board first.")


class NoFieldChosen(Fact, frozen=True):
    """Richese picked the token that it ships face down."""

    seen = secret("value", to=("faction",))
    faction: FactionId
    value: int

    def apply(self, p: Position) -> None:
        p.no_field, p.last_no_field = self.value, None


class NoFieldRevealed(Fact, frozen=True):
    """The token was turned up, and these forces came from reserves to take its place."""

    seen = PUBLIC
    faction: FactionId
    location: str
    value: int
    forces: Forces

    def apply(self, p: Position) -> None:
        state = p.factions[self.faction]
        add_forces(state, self.location, self.forces - TOKEN)
        state.reserves -= self.forces
        p.no_field, p.last_no_field = None, self.value


class NoFieldLent(Fact, frozen=True):
    """The ally's shipment used this token, which is revealed at once."""

    seen = PUBLIC
    faction: FactionId
    value: int

    def apply(self, p: Position) -> None:
        p.last_no_field = self.value


def token_location(p: Position) -> str | None:
    stacks = p.factions[RICHESE].forces.values() if p.no_field is not None else ()
    return next((location for here in stacks for location, forces in here.items() if forces.no_field), None)


def unused_tokens(p: Position) -> tuple[int, ...]:
    return tuple(token for token in NO_FIELD_TOKENS if token not in (p.no_field, p.last_no_field))


@UNCOVER.of(RICHESE)
def uncover(t: Table) -> None:
    if (location := token_location(t.p)) and t.p.no_field is not None:
        forces = t.p.factions[RICHESE].reserves.cheapest(t.p.no_field)
        event = NoFieldRevealed("NOFIELD-4", RICHESE, location, t.p.no_field, forces)
        t.emit(event)
        t.unexamined.append(event)
        _count_as_moved(t, forces)


def _count_as_moved(t: Table, forces: Forces) -> None:
    """If the token has just moved, so have the forces that it brought, which may be fewer than its value (CACHE-6)."""

    def revealed(group: Group) -> Group:
        return {place: each + forces - TOKEN if each.no_field else each for place, each in group.items()}

    for frame in t.p.stack:
        if type(frame) is Moving and frame.stage == "finish" and together(frame.group).no_field:
            t.note(frame, group=revealed(frame.group))
        elif isinstance(frame, FactionTurn) and together(frame.last_move).no_field:
            t.note(frame, last_move=revealed(frame.last_move))


@standing(RICHESE)
def reveal_no_field(p: Position, seat: FactionId) -> Prompt | None:
    if p.no_field is None or PHASES.index(p.phase) >= PHASES.index("battle"):
        return None
    return Prompt(seat, "reveal_no_field", "Reveal your No-Field token", "NOFIELD-4", lambda ask: uncover(ask.commit()))


class RevealWindow(Window):
    """The last move of the phase leaves no prompt to interrupt, so the any-time play gets a moment of its own."""

    shown = "Response window: the No-Field token"
    terms = WindowKind(
        "reveal_window", "your No-Field token, after the last move", "GEN-8", belongs_to=RICHESE, automatic=True
    )
    of = "token"

    def question(self, p: Position) -> str:
        return "Everyone has moved. Reveal your No-Field token before the battles?"

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return [NO_FIELD.id]

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        uncover(ask.commit())
        return None

    @decision
    def respond(self, p: Position) -> Waiting:
        return done() if p.no_field is None else super().respond(p)


@SHIPPING_CLOSES.of(RICHESE)
def reveal_window(t: Table, phase: ShipmentAndMovement) -> Frame | None:
    return RevealWindow().offer(t, [RICHESE]) if t.p.no_field is not None else None


@NO_FIELD_USED.of(RICHESE)
def use_token(t: Table, faction: FactionId, value: int) -> None:
    uncover(t)
    t.emit(
        NoFieldChosen("NOFIELD-1", faction, value) if faction == RICHESE else NoFieldLent("NOFIELD-8", faction, value)
    )


@SUBSTITUTE.of(RICHESE)
def no_field_route(p: Position, shipping: Shipping, plain: Route) -> Route | tuple[str, Bar] | None:
    faction = shipping.faction
    if not shipping.may_use(p, NO_FIELD):
        return None
    if faction == RICHESE:
        if p.no_field is not None and shipping.source != Shipping.source:
            return "no_field", REVEAL_FIRST
        origins = {RESERVES: {NO_FIELD_SUPPLY: TOKEN}}
        route = replace(plain, action="no_field", origins=origins, no_fields=unused_tokens(p), advantages=(NO_FIELD,))
        if shipping.source == Shipping.source and ESCORT_ALLOWED.first(p):
            reserves = p.factions[RICHESE].reserves
            route.escort = reserves - reserves.cheapest(p.no_field or 0)
        return route
    if not (are_allies(p, RICHESE, faction) and FACTIONS[faction].off_planet):
        return None
    # The token's price is that of one force, even when the source is free (GUILD-AMB-15).
    priced = replace(plain, free=False)

    def request(ask: Ask, limits: Limits) -> Next:
        cards = shipping.karama_choices(p)
        way = ask.one_or_none("karama", "Half price by Karama", "card", list(cards), rule="KAR-2")
        places = [place for place in plain.places if place not in plain.barred and limits.allow(territory_of(place))]
        to = ask.one_of("to", "To", "location", places, blocked=plain.barred, rule="NOFIELD-8")
        ask.price = priced.price(to, 1, way is not None)
        card, player = cards[way] if way else (None, None)
        wish = Shipment(
            "ask_no_field", to, {}, ask.price, 0, card, player, None, True, (NO_FIELD.id,), share_agreed=True
        )
        return again(NoFieldLoan(faction, wish, limits.most, limits.least if limits.binding else 0))

    return replace(plain, action="ask_no_field", origins={}, form=request)


class NoFieldLoan(Frame):
    """The ally asks, Richese offers, the ally accepts. Nobody else knows until a shipment is declared."""

    shown = "{ally} ask for a No-Field token"
    ally: FactionId
    wish: Shipment
    most: int
    least: int = 0
    token: int = 0
    share: int = 0

    def witnesses(self) -> tuple[str, ...]:
        return (RICHESE, self.ally)

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(self.share, for_ally=True) if faction == RICHESE else None

    def _count(self, p: Position, token: int) -> int:
        return min(token, p.factions[self.ally].reserves.total)

    def _close(self, ask: Ask, how: str) -> Next:
        ask.commit().emit(OfferClosed("GUILD-AMB-16", NO_FIELD.id, RICHESE, self.ally, how))
        return done()

    @decision
    def offer(self, p: Position) -> Waiting:
        tokens = [token for token in unused_tokens(p) if self.least <= self._count(p, token) <= self.most]

        def form(ask: Ask) -> Next:
            if ask.action("refuse", *(["offer"] if tokens else [])) == "refuse":
                return self._close(ask, "refused")
            token = int(ask.number_among("token", "Which token", tokens, rule="NOFIELD-2"))
            most = min(self.wish.price, free_spice(p, RICHESE))
            ask.price = share = ask.number("pays", "Your share of the price", 0, most, rule="NOFIELD-9", optional=True)
            t = ask.commit()
            t.note(self, token=token, share=share)
            t.emit(OfferMade("NOFIELD-8", NO_FIELD.id, RICHESE, self.ally, str(token), share))
            return None

        text = f"{name(self.ally)} ask for a No-Field to ship to {name(self.wish.to)}, for {self.wish.price} spice."
        return Prompt(RICHESE, "lend_no_field", text, "NOFIELD-8", form)

    @decision
    def accept(self, p: Position) -> Waiting:
        shipping, count, price = p.frame(Shipping), self._count(p, self.token), self.wish.price - self.share
        possible = (
            price <= free_spice(p, self.ally)
            and count <= self.most
            and self.token in unused_tokens(p)
            and are_allies(p, RICHESE, self.ally)
            and self.wish.to not in shipping.own_routes(p)[0].barred
        )

        def form(ask: Ask) -> Next:
            if ask.action("decline", *(["accept"] if possible else [])) == "decline":
                return self._close(ask, "declined")
            ask.price = price
            taken = ask.forces("forces", "Forces", {RESERVES: p.factions[self.ally].reserves}, count, count)
            if count < self.most:
                taken = shipping.with_one_more(ask, p, RESERVES, taken, self.wish.to)
            taken = ask_which_homes(ask, p, self.ally, taken)
            intent = structs.replace(self.wish, taken=taken, ally_pays=self.share, no_field=self.token)
            ask.commit().note(shipping, intent=intent)
            return self._close(ask, "taken")

        text = f"Richese offer the {self.token} token: {count} forces to {name(self.wish.to)}, and you pay {price}."
        return Prompt(self.ally, "accept_no_field", text, "NOFIELD-8", form)


@SIDES_FORM.of(RICHESE)
def show_token_to_lead(t: Table, battle: Battle) -> None:
    """Under Occupy, Ecaz may have to dial Richese's forces, and cannot without knowing how many there are."""
    side, location = side_with_troops(t.p, RICHESE), token_location(t.p)
    if side and side.lead != RICHESE and location in t.p.factions[RICHESE].forces.get(battle.territory, ()):
        t.emit(Shown("NOFIELD-6", (side.lead,), "no_field", RICHESE, (str(t.p.no_field),)))


@INVARIANTS.of(RICHESE)
def token_accounted_for(p: Position) -> Iterator[str]:
    heaps = [heap for state in p.factions.values() for here in state.forces.values() for heap in here.values()]
    if sum(heap.no_field for heap in heaps) != (p.no_field is not None):
        yield "the No-Field token is lost or doubled"
