"""Tleilaxu Ghola (CARD-10)."""

from __future__ import annotations

from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.frames import Next
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.modules.cards.base_deck import BASE_DECK
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.plans import reopen_if_leaderless
from kanly.domain.rules.phases.battle.promises import may_gain
from kanly.domain.rules.phases.revival import RevivalReceipt, ask_free_revival, revive_free
from kanly.domain.rules.phases.shipment import MAY_HAVE_A_ROUTE, Shipping
from kanly.domain.rules.pieces.cards import can_play, could_be_held, play_card
from kanly.domain.rules.pieces.forces import revivable
from kanly.domain.rules.pieces.leaders import dead_leaders

GHOLA = CardId("tleilaxu_ghola")


@standing(BASE_DECK)
def tleilaxu_ghola(p: Position, seat: FactionId) -> Prompt | None:
    if not can_play(p, seat, GHOLA) or (p.battle and p.battle.revealed):
        return None
    leaders = [leader for leader in dead_leaders(p, seat) if may_gain(p, seat, leader=leader)]

    def form(ask: Ask) -> Next:
        request = ask_free_revival(ask, p, seat, leaders, 5)
        t = ask.commit()
        play_card(t, "CARD-10", seat, GHOLA)
        revive_free(t, "CARD-10", seat, request, GHOLA)
        reopen_if_leaderless(t, seat)
        return RevivalReceipt(seat, GHOLA)

    text = "Play Tleilaxu Ghola: revive a leader or up to 5 forces"
    return Prompt(seat, GHOLA, text, "CARD-10", form) if leaders or revivable(p, seat) else None


@MAY_HAVE_A_ROUTE.of(BASE_DECK)
def could_revive_and_ship(p: Position, shipping: Shipping) -> bool:
    """A faction with no reserves keeps its shipment, as the card would give it some (GEN-8)."""
    return bool(revivable(p, shipping.faction)) and could_be_held(p, GHOLA)
