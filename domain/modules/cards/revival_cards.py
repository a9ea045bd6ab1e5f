"""Tleilaxu Ghola and Recruits (CARD-10, EMCARD-2, EMCARD-3)."""

from __future__ import annotations

from kanly.domain.engine.frames import Next
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.position import TURN, Position
from kanly.domain.rules.phases.revival import RevivalReceipt, ask_free_revival, open_revival, revive_free
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms
from kanly.domain.rules.pieces.cards import can_play, play_card
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.forces import revivable
from kanly.domain.rules.pieces.leaders import dead_leaders

GHOLA, RECRUITS = "tleilaxu_ghola", "recruits"


@standing()
def tleilaxu_ghola(p: Position, seat: str) -> Prompt | None:
    if not can_play(p, seat, GHOLA) or (p.battle and p.battle.revealed):
        return None
    leaders = dead_leaders(p, seat)

    def form(ask: Ask) -> Next:
        request = ask_free_revival(ask, p, seat, leaders, 5)
        t = ask.commit()
        play_card(t, "CARD-10", seat, GHOLA)
        revive_free(t, "CARD-10", seat, request, GHOLA)
        return RevivalReceipt(seat, GHOLA)

    text = "Play Tleilaxu Ghola: revive a leader or up to 5 forces"
    return Prompt(seat, GHOLA, text, "CARD-10", form) if leaders or revivable(p, seat) else None


@standing()
def recruits(p: Position, seat: str) -> Prompt | None:
    revival = open_revival(p)
    if revival is None or not can_play(p, seat, RECRUITS):
        return None

    def form(ask: Ask) -> None:
        t = ask.commit()
        play_card(t, "EMCARD-2", seat, RECRUITS)
        t.emit(EffectBegan("EMCARD-2", RECRUITS, TURN))
        revival.reopen(t, p.seats)

    return Prompt(seat, RECRUITS, "Play Recruits: double every free revival rate", "EMCARD-2", form)


@REVIVAL_TERMS.of(order=3)
def recruits_in_force(p: Position, terms: Terms) -> None:
    if p.has(RECRUITS):
        terms.free, terms.limit = terms.free * 2, max(terms.limit, 7)
