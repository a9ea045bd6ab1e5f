"""House rules for play (HOUSE-9 to HOUSE-12)."""

from __future__ import annotations

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.modules import house_rule
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck.storm_cards import ATOMICS, ATOMICS_STAY
from kanly.domain.position import PHASE, Position, Side
from kanly.domain.rules.karama import CANCELLED_BY_KARAMA, STAYS_CANCELLED
from kanly.domain.rules.phases.battle.field import STORM_IS_NO_BAR
from kanly.domain.rules.phases.battle.plans import PLAN_TERMS, PlanTerms
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.territories import ADVISORS_STAND_ASIDE

FULL_PHASE = house_rule(
    "full_phase_karama", "Full-phase Karama", "What a Karama cancels stays cancelled until the phase ends."
).id
IN_STORM = house_rule("battles_in_storm", "Battles in the storm", "The storm neither stops nor divides a battle.").id
WITH_ALLY = house_rule(
    "advisors_with_ally", "Advisors with their ally", "Advisors may share a territory with the Bene Gesserit's ally."
).id
DISCARDED = house_rule(
    "atomics_discarded", "Family Atomics stays", "Once played, Family Atomics comes back as a Worthless card in battle."
).id


@CANCELLED_BY_KARAMA.of(FULL_PHASE)
def for_the_whole_phase(t: Table, advantage: str, faction: FactionId) -> None:
    t.emit(EffectBegan("HOUSE-9", FULL_PHASE, PHASE, faction, advantage))


@STAYS_CANCELLED.of(FULL_PHASE)
def still_this_phase(p: Position, advantage: str, faction: FactionId) -> str | None:
    return "HOUSE-9" if p.has(FULL_PHASE, faction, advantage) else None


@STORM_IS_NO_BAR.of(IN_STORM)
def fight_on(p: Position) -> bool:
    return True


@ADVISORS_STAND_ASIDE.of(WITH_ALLY)
def in_no_allys_way(p: Position) -> bool:
    return True


@ATOMICS_STAY.of(DISCARDED)
def to_the_discards(p: Position) -> str:
    return "HOUSE-12"


@PLAN_TERMS.of(DISCARDED)
def spent_atomics(p: Position, side: Side, terms: PlanTerms) -> None:
    if p.shield_wall_destroyed:
        terms.worthless += (ATOMICS,)
