"""The cards of the Ecaz & Moritani box: Recruits, Reinforcements, and Harass & Withdraw (EMCARD-1 to EMCARD-6)."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.forces import Forces, together
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.modules import deck_module
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, TURN, Plan, Position, Side
from kanly.domain.rules.phases.battle.battle import DEPARTURES, WITHDREW, Battle
from kanly.domain.rules.phases.battle.dial import HELD_BACK
from kanly.domain.rules.phases.battle.events import Bonus
from kanly.domain.rules.phases.battle.field import in_battle
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.battle.plans import UNPLAYABLE
from kanly.domain.rules.phases.battle.verdict import BONUSES, dialed_sets
from kanly.domain.rules.phases.battle.weapons import (
    HARASS,
    REINFORCEMENTS,
    plan_of,
    plays,
)
from kanly.domain.rules.phases.revival import open_revival
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms
from kanly.domain.rules.pieces.cards import can_play, play_card
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.forces import first_reserves, kill

DECK = deck_module("ecaz_moritani").id
RECRUITS = CardId("recruits")
REINFORCEMENTS_NEEDED, REINFORCEMENTS_BONUS = 3, 2


@standing(DECK)
def recruits(p: Position, seat: FactionId) -> Prompt | None:
    revival = open_revival(p)
    if revival is None or not can_play(p, seat, RECRUITS):
        return None

    def form(ask: Ask) -> None:
        t = ask.commit()
        play_card(t, "EMCARD-2", seat, RECRUITS)
        t.emit(EffectBegan("EMCARD-2", RECRUITS, TURN))
        revival.reopen(t, p.seats)

    return Prompt(seat, RECRUITS, "Play Recruits: double every free revival rate", "EMCARD-2", form)


@REVIVAL_TERMS.of(DECK)
def recruits_in_force(p: Position, terms: Terms) -> None:
    if p.has(RECRUITS):
        terms.free, terms.limit = min(terms.free * 2, 7), max(terms.limit, 7)


@UNPLAYABLE.of(DECK)
def too_few_reserves(p: Position, side: Side) -> str | None:
    """Counting what is left once a No-Field token in this battle has been revealed."""
    concealed = together(in_battle(p, side.lead)).no_field * (p.no_field or 0)
    return REINFORCEMENTS if p.factions[side.lead].reserves.total - concealed < REINFORCEMENTS_NEEDED else None


@HELD_BACK.of(DECK)
def reinforcements_on_the_spot(p: Position, side: Side, plan: Plan) -> Forces | None:
    """Where the battle is fought among the reserves themselves (HW-37)."""
    if not plays(plan, REINFORCEMENTS):
        return None
    return first_reserves(p, side.lead, REINFORCEMENTS_NEEDED).get(p.fight.territory)


@BONUSES.of(DECK)
def reinforcements_bonus(p: Position, side: Side, plan: Plan, leader_counts: bool) -> Iterator[Bonus]:
    if plays(plan, REINFORCEMENTS):
        yield Bonus(REINFORCEMENTS, REINFORCEMENTS_BONUS, "EMCARD-5")


@DEPARTURES.of(DECK)
def reinforcements(t: Table, battle: Battle) -> None:
    for side in t.p.fight.sides:
        if plays(plan_of(side), REINFORCEMENTS):
            spent = first_reserves(t.p, side.lead, REINFORCEMENTS_NEEDED)
            kill(t, "EMCARD-5", side.lead, spent, REINFORCEMENTS)


@DEPARTURES.of(DECK)
def harass_and_withdraw(t: Table, battle: Battle) -> Frame | None:
    p = t.p
    side = next((side for side in p.fight.sides if plays(plan_of(side), HARASS)), None)
    if side is None or any(each.callers for each in p.fight.sides):
        return None
    among = in_battle(p, side.lead)
    if side.lead == side.escort:
        undialed: tuple[Forces, ...] = (Forces(side.escorts // 2),)
    else:
        undialed = tuple(together(among) - dialed for dialed in dialed_sets(p, side))
        t.emit(EffectBegan("EMCARD-6", WITHDREW, BATTLE, side.lead))
    return TakeLosses(side.lead, among, undialed, "EMCARD-6", HARASS, to_reserves=True)
