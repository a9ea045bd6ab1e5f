"""Phase 6: each faction in turn ships, then moves (SHIP-1, ALLY-6)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.board.places import territory_of
from kanly.domain.components.forces import Group
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, again, go, stage
from kanly.domain.engine.hooks import Moment
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.phases.movement import Moving
from kanly.domain.rules.phases.order import BEFORE_ANYONE_ACTS, InOrder, in_order
from kanly.domain.rules.phases.shipment import FARE_PAID, Shipping
from kanly.domain.rules.pieces.alliances import TRUCE
from kanly.domain.rules.pieces.forces import kill_all
from kanly.domain.rules.pieces.territories import ally_in_the_way

SHIPPING_OPENS: Moment[ShipmentAndMovement] = Moment()
# Between two factions' turns. A provider may set `next_up`.
BETWEEN_TURNS: Moment[ShipmentAndMovement] = Moment()
# The faction has made its last move, and all that it set off is over. A provider may add to `moves`.
OUT_OF_MOVES: Moment[FactionTurn] = Moment()
# Its turn would end. A provider that lets it go on sets `extended`, and it is then out of moves again.
TURN_ENDS: Moment[FactionTurn] = Moment()
SHIPPING_CLOSES: Moment[ShipmentAndMovement] = Moment()


class ShipmentAndMovement(InOrder):
    shown = "Shipment and Movement"
    queue = "shipment"
    begun: tuple[str, ...] = ()
    next_up: FactionId | None = None

    def still_to_come(self, p: Position) -> Sequence[FactionId]:
        return in_order(p, self.queue, [each for each in p.storm_order if each not in self.begun])

    def _is_asked_to_ship(self, p: Position, faction: FactionId) -> bool:
        top = p.stack[-1]
        return type(top) is Shipping and top.faction == faction and not top.without

    def may_go_last(self, p: Position, faction: FactionId) -> bool:
        return faction not in self.begun or self._is_asked_to_ship(p, faction)

    def step_back(self, t: Table, faction: FactionId) -> None:
        if self._is_asked_to_ship(t.p, faction):
            t.close_above(self)
            t.note(self, begun=self.begun[:-1])

    @stage
    def opening(self, t: Table) -> Next:
        return SHIPPING_OPENS.run(t, self)

    @stage
    def ordering(self, t: Table) -> Next:
        return BEFORE_ANYONE_ACTS.run(t, self)

    @stage
    def between_turns(self, t: Table) -> Next:
        return BETWEEN_TURNS.run(t, self) if len(self.begun) < len(t.p.seats) else go("closing")

    @stage
    def next_turn(self, t: Table) -> Next:
        faction = self.next_up or self.still_to_come(t.p)[0]
        t.note(self, begun=(*self.begun, faction), next_up=None)
        return go("between_turns", FactionTurn(faction))

    @stage
    def closing(self, t: Table) -> Next:
        return SHIPPING_CLOSES.run(t, self)


class FactionTurn(Frame):
    """The ordinary shipment and move. Nothing that an Ambassador grants is counted here (GRANT-4)."""

    shown = "{faction} have their turn"
    faction: FactionId
    shipped_to: str | None = None
    moves: int = 1
    moves_made: int = 0
    last_move: Group = {}
    # Where it shipped after allying, and so lost its turn of grace.
    grace_forfeited: str | None = None
    extended: bool = False

    def is_moving(self) -> bool:
        return self.stage in ("moved", "out_of_moves")

    def has_a_move_left(self) -> bool:
        return self.moves_made < self.moves

    @stage
    def ship(self, t: Table) -> Next:
        return Shipping(self.faction)

    @stage
    def shipped(self, t: Table) -> Next:
        if t.outcome:
            t.note(self, shipped_to=t.outcome)
        return None

    @stage
    def move(self, t: Table) -> Next:
        return Moving(self.faction)

    @stage
    def moved(self, t: Table) -> Next:
        if not t.outcome:
            return go("ending")
        t.note(self, moves_made=self.moves_made + 1, last_move=t.outcome)
        return again(Moving(self.faction)) if self.has_a_move_left() else None

    @stage
    def out_of_moves(self, t: Table) -> Next:
        return go("move") if self.has_a_move_left() else OUT_OF_MOVES.run(t, self)

    @stage
    def ending(self, t: Table) -> Next:
        if (reaction := TURN_ENDS.run(t, self)) or not self.extended:
            return reaction
        t.note(self, extended=False, moves=self.moves_made)
        return go("out_of_moves")

    @stage
    def leave_ally(self, t: Table) -> Next:
        p, faction = t.p, self.faction
        ally_has_been = p.factions[faction].ally in p.frame(ShipmentAndMovement).begun
        for territory in sorted(p.factions[faction].forces):
            stayed = ally_has_been or territory == self.shipped_to
            grace = p.has(TRUCE, faction, territory) and territory != self.grace_forfeited
            if stayed and not grace and ally_in_the_way(p, faction, territory):
                kill_all(t, "ALLY-6", faction, territory, "shared_with_ally")
        return None


@FARE_PAID.of()
def forfeit_grace(t: Table, shipping: Shipping) -> None:
    if shipping.source == Shipping.source and t.p.has(TRUCE, shipping.faction, territory := territory_of(shipping.to)):
        t.note(t.p.frame(FactionTurn), grace_forfeited=territory)


def own_turn(p: Position, faction: FactionId) -> FactionTurn | None:
    turn = p.enclosing(FactionTurn) if p.phase == "shipment_movement" else None
    return turn if turn and turn.faction == faction else None
