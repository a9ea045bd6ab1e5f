"""Cyborgs and suboids (IX-7 to IX-10)."""

from __future__ import annotations

from kanly.domain.components.factions import IXIANS
from kanly.domain.components.forces import TANKS, Forces, Group, together
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, Position, Side
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.battle.battle import (
    LOSSES_TAKEN,
    PLAN_ADVANTAGES,
    Battle,
    side_with_troops,
    winning_side,
)
from kanly.domain.rules.phases.battle.dial import STRENGTH, Strength, Worth, fieldable
from kanly.domain.rules.phases.battle.field import in_battle
from kanly.domain.rules.phases.collection import ELITE_LOAD
from kanly.domain.rules.phases.movement import RANGE, Moving, Range
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms
from kanly.domain.rules.pieces.forces import ForcesPlaced, kill
from kanly.domain.rules.powers import Power

CYBORGS = advantage("cyborgs", "the strength of cyborgs", IXIANS, "IX-7", "E1K-4", until=BATTLE, with_the_plan=True)
CYBORG_RANGE = advantage("cyborg_range", "the range of cyborgs", IXIANS, "IX-8", "E1K-5")


@PLAN_ADVANTAGES.of(IXIANS)
def cyborgs(t: Table, battle: Battle) -> Frame | None:
    side = side_with_troops(t.p, IXIANS)
    return CYBORGS.challenge(t) if side and not t.p.rules.advanced and fieldable(t.p, side).elite else None


@STRENGTH.of(IXIANS)
def ixian_strength(p: Position, side: Side, strength: Strength) -> None:
    if side.troops == IXIANS:
        strength.elite = strength.ordinary if CYBORGS.cancelled(p) else strength.ordinary.doubled()
        strength.ordinary = Worth(1)


@RANGE.of(IXIANS)
def cyborg_range(p: Position, move: Moving, terms: Range) -> None:
    if move.faction == IXIANS:
        terms.aided, terms.advantage, terms.needs_elite = 2, CYBORG_RANGE, True


@ELITE_LOAD.of(IXIANS)
def cyborg_load(p: Position, faction: FactionId) -> int | None:
    return 3 if faction == IXIANS else None


@REVIVAL_TERMS.of(IXIANS)
def cyborg_price(p: Position, terms: Terms) -> None:
    if terms.faction == IXIANS:
        terms.elite_price = terms.extra_elite_price = 3


def _fallen_cyborgs(battle: Battle) -> Group:
    return {place: Forces(elite=lost.elite) for place, lost in sorted(battle.winners_losses.items()) if lost.elite}


def _suboids(p: Position) -> Group:
    return {place: Forces(f.ordinary) for place, f in in_battle(p, IXIANS).items() if f.ordinary}


class Substitution(Power):
    shown = "Ixians may swap suboids for fallen cyborgs"
    advantage = advantage("substitution", "suboids in place of cyborgs", IXIANS, "IX-10", "E1K-6")
    suboids: Group = {}
    cyborgs: Group = {}

    def question(self, p: Position) -> str:
        return "Send surviving suboids to the Tanks in place of the cyborgs you lost?"

    def declare(self, p: Position, ask: Ask) -> None:
        fallen = _fallen_cyborgs(p.frame(Battle))
        suboids = ask.forces("suboids", "Suboids to lose", _suboids(p), 1, together(fallen).total)
        count = together(suboids).total
        cyborgs = ask.forces("cyborgs", "Cyborgs to save", fallen, count, count)
        ask.commit().note(self, suboids=suboids, cyborgs=cyborgs)

    def take_effect(self, t: Table) -> Next:
        for place, saved in sorted(self.cyborgs.items()):
            t.emit(ForcesPlaced("IX-10", IXIANS, {TANKS: saved}, place, "substitution"))
        kill(t, "IX-10", IXIANS, self.suboids, "substitution")
        return None


@LOSSES_TAKEN.of(IXIANS)
def substitution(t: Table, battle: Battle) -> Frame | None:
    winner = winning_side(t.p)
    return Substitution() if winner and winner.troops == IXIANS and _fallen_cyborgs(battle) and _suboids(t.p) else None
