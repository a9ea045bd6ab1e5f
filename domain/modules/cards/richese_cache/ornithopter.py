"""The Ornithopter card (CACHE-6)."""

from __future__ import annotations

from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.modules.cards.richese_cache import CACHE_DECK
from kanly.domain.position import PHASE, Position
from kanly.domain.rules.phases.movement import MAY_HAVE_A_MOVE, RANGE, Moving, Range
from kanly.domain.rules.phases.shipment_movement import FactionTurn, own_turn
from kanly.domain.rules.pieces.cards import can_play, could_be_held, play_card
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.territories import free_to_leave, on_board

ORNITHOPTER = CardId("ornithopter")
LONG_FLIGHT, TWO_GROUPS = "long_flight", "two_groups"


@standing(CACHE_DECK)
def ornithopter(p: Position, seat: FactionId) -> Prompt | None:
    turn = own_turn(p, seat)
    if turn is None or type(p.stack[-1]) is not Moving or not can_play(p, seat, ORNITHOPTER):
        return None

    def form(ask: Ask) -> None:
        flight = ask.action(LONG_FLIGHT, TWO_GROUPS)
        t = ask.commit()
        play_card(t, "CACHE-6", seat, ORNITHOPTER)
        # The effect names the move that it governs: this one, or the second group's.
        t.emit(EffectBegan("CACHE-6", flight, PHASE, seat, str(turn.moves_made + (flight == TWO_GROUPS))))
        if flight == TWO_GROUPS:
            t.note(turn, moves=turn.moves + 1)

    return Prompt(seat, ORNITHOPTER, "Play the Ornithopter: move 3 territories, or move two groups", "CACHE-6", form)


@MAY_HAVE_A_MOVE.of(CACHE_DECK)
def could_fly_out(p: Position, move: Moving) -> bool:
    """A faction that is hemmed in keeps its move, as the card would carry it further."""
    free = any(free_to_leave(p, move.faction, each) for each in on_board(p, move.faction))
    return move.source == Moving.source and free and could_be_held(p, ORNITHOPTER) and not move.range(p).flown


@RANGE.of(CACHE_DECK)
def flight(p: Position, move: Moving, terms: Range) -> None:
    if not p.effects:
        return
    turn = p.frame(FactionTurn)
    flights = ((LONG_FLIGHT, turn.moves_made), (TWO_GROUPS, turn.moves_made), (TWO_GROUPS, turn.moves_made + 1))
    terms.flown |= any(p.has(kind, move.faction, str(number)) for kind, number in flights)
    if p.has(LONG_FLIGHT, move.faction, str(turn.moves_made)):
        terms.plain, terms.for_advisors = max(terms.plain, 3), 3
    if p.has(TWO_GROUPS, move.faction, str(turn.moves_made)):
        terms.grounded = dict(turn.last_move)
