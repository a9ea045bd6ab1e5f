"""Hajr (CARD-9)."""

from __future__ import annotations

from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.frames import Frame, decision, done
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck import BASE_DECK
from kanly.domain.position import Position
from kanly.domain.rules.phases.shipment_movement import OUT_OF_MOVES, FactionTurn, own_turn
from kanly.domain.rules.pieces.cards import can_play, play_card
from kanly.domain.rules.windows import Window, WindowKind

HAJR = CardId("hajr")


def _one_more_move(ask: Ask) -> None:
    t = ask.commit()
    turn = t.p.frame(FactionTurn)
    play_card(t, "CARD-9", turn.faction, HAJR)
    t.note(turn, moves=turn.moves + 1)


@standing(BASE_DECK)
def hajr(p: Position, seat: FactionId) -> Prompt | None:
    turn = own_turn(p, seat)
    if turn is None or not turn.is_moving() or not can_play(p, seat, HAJR):
        return None

    return Prompt(seat, HAJR, "Play Hajr: make one more move", "CARD-9", _one_more_move)


class HajrWindow(Window):
    shown = "Response window: Hajr"
    terms = WindowKind("one_more_move", "Hajr, after your move", "CARD-9", (HAJR,), automatic=True)

    def question(self, p: Position) -> str:
        return "Play Hajr, and make one more move?"

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        _one_more_move(ask)
        return None

    @decision
    def respond(self, p: Position) -> Waiting:
        return done() if p.frame(FactionTurn).has_a_move_left() else super().respond(p)


@OUT_OF_MOVES.of(BASE_DECK)
def hajr_window(t: Table, turn: FactionTurn) -> Frame | None:
    return HajrWindow().offer(t, [turn.faction])
