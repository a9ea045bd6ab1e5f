"""The world of Ecaz: spice for poison, and Duke Vidal for its occupier (HW-71, HW-74, HW-75)."""

from __future__ import annotations

from kanly.domain.components.factions import DUKE_VIDAL, ECAZ
from kanly.domain.components.homeworlds import ECAZ_WORLD
from kanly.domain.components.ids import FactionId, LeaderId
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.hooks import BETWEEN_STAGES
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.duke_vidal import DukeChangedHands
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.worlds import OccupierChanged, is_high, occupier, occupier_and_ally
from kanly.domain.position import DISCARD, Position
from kanly.domain.rules.phases.battle.battle import AFTERMATH, Battle
from kanly.domain.rules.phases.battle.weapons import CHEMISTRY, KINDS
from kanly.domain.rules.phases.revival import OTHER_BUSINESS
from kanly.domain.rules.pieces.alliances import AllianceEnded, with_ally
from kanly.domain.rules.pieces.cards import CardTransfer
from kanly.domain.rules.pieces.leaders import CLAIMANTS, LEADER_DIED, may_have_dead_discs
from kanly.domain.rules.pieces.spice import BANK, pay

POISON_WEAPONS = KINDS["poison_weapon"][1] - {CHEMISTRY}
SPICE_FOR_POISON = 3


@BETWEEN_STAGES.of(HOMEWORLDS)
def poison_bounty(t: Table) -> None:
    for event in t.unexamined if is_high(t.p, ECAZ_WORLD) else ():
        if isinstance(event, CardTransfer) and event.to == DISCARD and event.card in POISON_WEAPONS:
            pay(t, "HW-71", BANK, ECAZ, SPICE_FOR_POISON, "poison_discarded")


@CLAIMANTS.of(HOMEWORLDS)
def occupiers_of_ecaz(p: Position, leader: str) -> tuple[FactionId, ...] | None:
    return occupier_and_ally(p, ECAZ_WORLD) or None if leader == DUKE_VIDAL else None


class TakeTheDuke(Frame):
    shown = "The occupier of Ecaz takes Duke Vidal"

    @decision
    def choose(self, p: Position) -> Waiting:
        takers = occupier_and_ally(p, ECAZ_WORLD)
        if not takers or p.leaders[DUKE_VIDAL].dead:
            return None

        def form(ask: Ask) -> Next:
            taker = ask.one_of("faction", "Who takes him", "faction", takers)
            ask.commit().emit(DukeChangedHands("HW-74", taker))
            return None

        return Prompt(takers[0], "take_duke", "Who takes Duke Vidal: you or your ally?", "HW-74", form, obvious=True)


@BETWEEN_STAGES.of(HOMEWORLDS)
def vidal_follows_the_occupier(t: Table) -> Frame | None:
    p, duke = t.p, t.p.leaders.get(DUKE_VIDAL)
    if duke is None or duke.dead:
        return None
    holders = occupier_and_ally(p, ECAZ_WORLD)
    for event in t.unexamined:
        if isinstance(event, OccupierChanged) and event.world == ECAZ_WORLD:
            if holders:
                return TakeTheDuke()
            if event.previous and duke.keeper in with_ally(p, event.previous) and not duke.captor:
                t.emit(DukeChangedHands("HW-74", None))
        elif isinstance(event, AllianceEnded) and holders and duke.keeper not in holders:
            left_with_him = {event.faction, event.ally} == {holders[0], duke.keeper}
            if left_with_him and not duke.captor:
                t.emit(DukeChangedHands("HW-74", holders[0]))
    return None


def _take_him_back(t: Table) -> None:
    """A captor who lets him go sets him aside, and the occupier has him again."""
    holder = occupier(t.p, ECAZ_WORLD)
    if holder and not (duke := t.p.leaders[DUKE_VIDAL]).dead and not (duke.keeper or duke.captor):
        t.emit(DukeChangedHands("HW-74", holder))


@AFTERMATH.of(HOMEWORLDS)
def vidal_is_let_go(t: Table, battle: Battle) -> None:
    _take_him_back(t)


@LEADER_DIED.of(HOMEWORLDS)
def vidal_outlives_his_captors(t: Table, leader: LeaderId) -> None:
    """After `captives_go_home`, which need not happen in a battle (HAR-7)."""
    _take_him_back(t)


@OTHER_BUSINESS.of(HOMEWORLDS)
def vidal_lies_dead(p: Position, faction: FactionId) -> bool | None:
    claims = faction in occupier_and_ally(p, ECAZ_WORLD)
    return True if claims and may_have_dead_discs(p, ECAZ) else None
