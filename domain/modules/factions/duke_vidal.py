"""Duke Vidal, the disc that Ecaz and Moritani contend for (DUKE-1 to DUKE-8)."""

from __future__ import annotations

from collections.abc import Collection
from itertools import chain

from kanly.domain.components.factions import DUKE_VIDAL, ECAZ, FIVE_LEADERS, MORITANI
from kanly.domain.components.ids import FactionId, LeaderId
from kanly.domain.engine.events import PUBLIC, Fact, only
from kanly.domain.engine.frames import Frame, Next
from kanly.domain.engine.modules import COMPONENT, Module
from kanly.domain.engine.table import Table
from kanly.domain.position import GAME, PHASES, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.battle.battle import AFTERMATH, Battle
from kanly.domain.rules.phases.battle.phase import battles_of
from kanly.domain.rules.phases.battle.weapons import plan_of
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms, leaders_by_cycle
from kanly.domain.rules.phases.setup import BOX_CONTENTS, Box
from kanly.domain.rules.phases.shipment_movement import SHIPPING_CLOSES, ShipmentAndMovement
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.leaders import CLAIMANTS, COMES_BACK_ASIDE, LEADER_DIED, dead_leaders
from kanly.domain.rules.pieces.territories import atlas
from kanly.domain.rules.powers import Power

DUKE = Module("duke_vidal", COMPONENT, lambda rules, seats: ECAZ in seats or MORITANI in seats).id
# Effects on his holder: he is only lent (AMB-20); he was given, and stays even with Moritani (DUKE-2).
ON_LOAN, GIVEN = "duke_on_loan", "duke_given"
# Effects for the turn: he stays with this holder after a battle; Moritani cannot take him (NXC-61).
STAYS, OUT_OF_REACH = "duke_stays", "duke_out_of_reach"
REVIVAL_PRICE = 5


class DukeChangedHands(Fact, frozen=True):
    """Duke Vidal went to a faction, or with None was set aside."""

    seen = PUBLIC
    faction: FactionId | None

    def apply(self, p: Position) -> None:
        duke = p.leaders[DUKE_VIDAL]
        duke.keeper, duke.captor, duke.ghola, duke.privy = self.faction, None, False, ()
        p.effects = {key: until for key, until in p.effects.items() if not key.startswith((ON_LOAN, GIVEN, STAYS))}


def give_duke(t: Table, rule: str, faction: FactionId) -> None:
    t.emit(DukeChangedHands(rule, faction))
    if faction == MORITANI:
        t.emit(EffectBegan("DUKE-2", GIVEN, GAME, faction))


def duke_is_free(p: Position) -> bool:
    """Neither dead, a captive, a ghola, nor held by an overriding claim."""
    duke = p.leaders.get(DUKE_VIDAL)
    return duke is not None and not (duke.dead or duke.captor or duke.ghola or CLAIMANTS.first(p, DUKE_VIDAL))


def duke_seems_free(p: Position) -> bool:
    """As far as the whole table knows: he may have been captured in secret (INFO-8)."""
    duke = p.leaders[DUKE_VIDAL]
    return duke_is_free(p) or bool(duke.privy and not (duke.ghola or CLAIMANTS.first(p, DUKE_VIDAL)))


class HireDuke(Power):
    shown = "Moritani gain Duke Vidal"
    advantage = advantage("hire_duke", "their claim on Duke Vidal", MORITANI, "DUKE-3", "EMK-7")

    def aimed_at(self, p: Position) -> Collection[str]:
        return [p.leaders[DUKE_VIDAL].keeper or "", *chain(*battles_of(p, MORITANI).values())]

    def take_effect(self, t: Table) -> Next:
        # Ecaz (NXC-61) or a new occupier of its world (HW-74) may have taken him while the claim waited.
        if duke_is_free(t.p) and not t.p.has(OUT_OF_REACH):
            t.emit(DukeChangedHands("DUKE-3", MORITANI))
        return None


@SHIPPING_CLOSES.of(MORITANI)
def hire_duke(t: Table, phase: ShipmentAndMovement) -> Frame | None:
    p = t.p
    ecaz = p.factions[ECAZ].forces if ECAZ in p.factions else {}
    fronts = [each for each in battles_of(p, MORITANI) if each in atlas(p).strongholds and each not in ecaz]
    for_hire = duke_is_free(p) and p.leaders[DUKE_VIDAL].keeper != MORITANI and not p.has(OUT_OF_REACH)
    return HireDuke() if len(fronts) >= 2 and for_hire else None


@AFTERMATH.of(DUKE)
def duke_has_fought(t: Table, battle: Battle) -> None:
    fought = any(plan_of(side).leader == DUKE_VIDAL for side in t.p.fight.sides)
    keeper = t.p.leaders[DUKE_VIDAL].keeper
    if fought and duke_is_free(t.p) and keeper and not t.p.has(STAYS, keeper):
        t.emit(DukeChangedHands("DUKE-4", None))


@PHASE_CLOSES.of(DUKE)
def duke_leaves_at_turns_end(t: Table, turn: Turn) -> None:
    if t.p.phase == PHASES[-1] and duke_is_free(t.p):
        keeper = t.p.leaders[DUKE_VIDAL].keeper
        if keeper and (t.p.has(ON_LOAN, keeper) or (keeper == MORITANI and not t.p.has(GIVEN, keeper))):
            t.emit(DukeChangedHands("DUKE-4", None))


class LeaderRevivalOpened(Fact, frozen=True):
    """Five of the faction's leaders lie in the Tanks, counting Duke Vidal. A death among them may be secret."""

    seen = only("faction")
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.factions[self.faction].leader_revival_opened = True


def _five_in_the_tanks(p: Position) -> bool:
    return p.leaders[DUKE_VIDAL].dead and len({DUKE_VIDAL, *dead_leaders(p, ECAZ)}) >= len(FIVE_LEADERS[ECAZ])


@LEADER_DIED.of(ECAZ)
def open_leader_revival(t: Table, leader: LeaderId) -> None:
    if not t.p.factions[ECAZ].leader_revival_opened and _five_in_the_tanks(t.p):
        t.emit(LeaderRevivalOpened("DUKE-7", ECAZ))


@REVIVAL_TERMS.of(ECAZ)
def revive_duke(p: Position, terms: Terms) -> None:
    if p.leaders[DUKE_VIDAL].dead and terms.faction in (CLAIMANTS.first(p, DUKE_VIDAL) or [ECAZ]):
        terms.leaders[DUKE_VIDAL] = REVIVAL_PRICE
    if terms.faction != ECAZ:
        return
    # DUKE-7: with the Duke, four dead make five. Once the fifth has died too, the base cycle takes over.
    opened = p.factions[ECAZ].leader_revival_opened or _five_in_the_tanks(p)
    if opened and sum(p.leaders[each].deaths > 0 for each in FIVE_LEADERS[ECAZ]) == 4:
        terms.leaders |= leaders_by_cycle(p, ECAZ, 1)


@COMES_BACK_ASIDE.of(DUKE)
def reviving_is_not_gaining(p: Position, leader: LeaderId) -> bool | None:
    """DUKE-6."""
    return leader == DUKE_VIDAL or None


@BOX_CONTENTS.of(DUKE)
def duke_set_aside(p: Position, box: Box) -> None:
    box.leaders[DUKE_VIDAL] = None
