"""Grumman and the Terror tokens (HW-76 to HW-80)."""

from __future__ import annotations

from kanly.domain.components.factions import MORITANI
from kanly.domain.components.homeworlds import GRUMMAN
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.hooks import instead_of
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.moritani.terror import MAY_STACK, Terror, TerrorMoved, placed_tokens
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.worlds import is_high, is_low, occupier_and_ally
from kanly.domain.position import SUPPLY, TURN, Position
from kanly.domain.rules.phases.arrival import Arrival
from kanly.domain.rules.phases.collection import COLLECTED, Collection
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.powers import DECLINE, USE, decline

TAKEN_BACK = "terror_taken_back"
SPICE_FOR_A_TOKEN = 4
FEWEST_VICTIMS = 3


@MAY_STACK.of(HOMEWORLDS)
def grumman_stacks(p: Position) -> bool | None:
    return True if is_high(p, GRUMMAN) and not p.has(TAKEN_BACK, MORITANI) else None


class TakeBackTerror(Frame):
    shown = "Moritani may take a Terror token back"

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action(DECLINE, USE) == DECLINE:
                return decline(ask, MORITANI, "take_back_terror")
            token = ask.one_of("token", "Which token", "terror", placed_tokens(p))
            t = ask.commit()
            t.emit(TerrorMoved("HW-77", token, p.terror[token], SUPPLY))
            t.emit(EffectBegan("HW-77", TAKEN_BACK, TURN, MORITANI))
            pay(t, "HW-77", BANK, MORITANI, SPICE_FOR_A_TOKEN, GRUMMAN)
            return None

        text = f"Take a Terror token off the board, unrevealed, for {SPICE_FOR_A_TOKEN} spice?"
        return Prompt(MORITANI, "take_back_terror", text, "HW-77", form) if placed_tokens(p) else None


@COLLECTED.of(HOMEWORLDS)
def take_back_terror(t: Table, collection: Collection) -> Frame | None:
    return TakeBackTerror() if is_high(t.p, GRUMMAN) and placed_tokens(t.p) else None


@instead_of(Terror).of(HOMEWORLDS)
def terror_is_stayed(p: Position, terror: Terror) -> Frame | None:
    arrival = p.frame(Arrival)
    too_few = is_low(p, GRUMMAN) and arrival.forces.total - arrival.lost < FEWEST_VICTIMS
    return None if too_few or terror.entrant in occupier_and_ally(p, GRUMMAN) else terror
