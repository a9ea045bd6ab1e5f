"""Hajr (CARD-9)."""

from __future__ import annotations

from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.modules.cards.base_deck import BASE_DECK
from kanly.domain.position import Position
from kanly.domain.rules.phases.shipment_movement import own_turn
from kanly.domain.rules.pieces.cards import can_play, play_card

HAJR = "hajr"


@standing(BASE_DECK)
def hajr(p: Position, seat: str) -> Prompt | None:
    turn = own_turn(p, seat)
    if turn is None or not turn.is_moving() or not can_play(p, seat, HAJR):
        return None

    def form(ask: Ask) -> None:
        t = ask.commit()
        play_card(t, "CARD-9", seat, HAJR)
        t.note(turn, moves=turn.moves + 1)

    return Prompt(seat, HAJR, "Play Hajr: make one more move after this one", "CARD-9", form)
