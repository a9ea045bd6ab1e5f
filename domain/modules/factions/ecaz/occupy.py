"""Occupy: Ecaz and its ally share territories, and fight, collect and win there together (OCC-1 to OCC-13)."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import ECAZ
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision, done, go, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Plan, Position, Side
from kanly.domain.rules.karama import CANCELLED, advantage
from kanly.domain.rules.phases.battle.battle import SIDES_FORM, Battle
from kanly.domain.rules.phases.battle.events import Bonus
from kanly.domain.rules.phases.battle.field import in_battle
from kanly.domain.rules.phases.battle.phase import BATTLES
from kanly.domain.rules.phases.battle.verdict import BONUSES, escorts
from kanly.domain.rules.phases.collection import BEFORE_COLLECTING, Collection, Load
from kanly.domain.rules.phases.mentat_pause import OWN_WIN
from kanly.domain.rules.phases.order import in_order
from kanly.domain.rules.pieces.spice import half
from kanly.domain.rules.pieces.territories import PARTNERS, atlas, controller, occupies
from kanly.domain.rules.powers import Power

OCCUPY = advantage(
    "occupy", "fighting as one side", ECAZ, "OCC-5", "EMK-4", claim="would fight as one side with their ally"
)


@PARTNERS.of(ECAZ)
def ecaz_and_ally(p: Position) -> tuple[FactionId, FactionId] | None:
    ally = p.factions[ECAZ].ally
    return (ECAZ, ally) if ally else None


def co_occupier(p: Position, territory: TerritoryId) -> FactionId | None:
    ally = p.factions[ECAZ].ally
    shared = ally and occupies(p, ECAZ, territory) and occupies(p, ally, territory)
    return ally if shared and atlas(p).places[territory].on_board else None


class SideJoined(Fact, frozen=True):
    """Co-occupiers fight as one side: who plans, whose forces are dialed, and who adds half of theirs."""

    seen = PUBLIC
    members: tuple[FactionId, ...]
    lead: FactionId
    troops: FactionId
    escort: FactionId | None
    wins_ties: FactionId

    def apply(self, p: Position) -> None:
        side = next(side for side in p.fight.sides if side.lead in self.members)
        side.members, side.lead, side.troops, side.escort = self.members, self.lead, self.troops, self.escort
        p.fight.wins_ties = self.wins_ties


class JoinForces(Frame):
    shown = "Ecaz and {ally} fight as one side"
    ally: FactionId

    def _join(self, t: Table, rule: str, lead: FactionId, troops: FactionId, escort: FactionId | None) -> None:
        members = (ECAZ, self.ally)
        enemy = next(side.lead for side in t.p.fight.sides if side.lead not in members)
        order = in_order(t.p, BATTLES, t.p.storm_order)
        t.emit(SideJoined(rule, members, lead, troops, escort, min(lead, enemy, key=order.index)))

    @decision
    def name_lead(self, p: Position) -> Prompt:
        def form(ask: Ask) -> Next:
            lead = ask.one_of("lead", "Who makes the plan", "faction", (ECAZ, self.ally))
            self._join(ask.commit(), "OCC-3", lead, self.ally, ECAZ)
            return None

        return Prompt(ECAZ, "name_lead", f"Who leads in {name(p.fight.territory)}: you or your ally?", "OCC-3", form)

    @stage
    def challenge(self, t: Table) -> Next:
        return OCCUPY.challenge(t)

    @stage
    def resolve(self, t: Table) -> Next:
        if t.outcome == CANCELLED:
            lead = t.p.fight.side_of(ECAZ).lead
            self._join(t, "EMK-4", lead, lead, None)
        return None


@SIDES_FORM.of(ECAZ)
def join_forces(t: Table, battle: Battle) -> Frame | None:
    ally = co_occupier(t.p, battle.territory)
    if not (ally and {ECAZ, ally} & {battle.aggressor, battle.defender}):
        return None
    return JoinForces(ally) if in_battle(t.p, ECAZ) and in_battle(t.p, ally) else None


@BONUSES.of(ECAZ)
def escort_bonus(p: Position, side: Side, plan: Plan, leader_counts: bool) -> Iterator[Bonus]:
    yield Bonus("escort", half(side.escorts if p.fight.revealed else escorts(p, side)), "OCC-5")


class SpiceSplit(Fact, frozen=True):
    """What the partners collected in a territory was shared out."""

    seen = PUBLIC
    territory: TerritoryId
    shares: dict[str, int]


class ShareSpice(Frame):
    """Ecaz proposes a split for each territory where both collect; the ally agrees, or it is halved."""

    shown = "Ecaz and {ally} share the spice"
    ally: FactionId
    territories: tuple[TerritoryId, ...]
    proposed: int = 0

    def _joint(self, p: Position) -> list[Load]:
        here, loads = self.territories[0], p.frame(Collection).loads
        return [each for each in loads if territory_of(each.location) == here and each.faction in (ECAZ, self.ally)]

    def _total(self, p: Position) -> int:
        return sum(load.amount for load in self._joint(p))

    def _split(self, t: Table, for_ecaz: int) -> Next:
        collection, joint = t.p.frame(Collection), self._joint(t.p)
        t.emit(SpiceSplit("OCC-9", self.territories[0], {ECAZ: for_ecaz, self.ally: self._total(t.p) - for_ecaz}))
        loads = [load for load in collection.loads if load not in joint]
        for load in joint:
            part = min(for_ecaz, load.amount)
            for_ecaz -= part
            loads += [Load(ECAZ, load.location, part), Load(self.ally, load.location, load.amount - part)]
        t.note(collection, loads=tuple(loads))
        t.note(self, territories=self.territories[1:])
        return go("propose") if self.territories else done()

    @decision
    def propose(self, p: Position) -> Waiting:
        total = self._total(p)

        def form(ask: Ask) -> Next:
            if ask.action("halve", "propose") == "halve":
                return self._split(ask.commit(), total // 2)
            share = ask.number("share", "Your share", 0, total)
            ask.commit().note(self, proposed=share)
            return None

        text = f"You and your ally collect {total} spice in {name(self.territories[0])}. How is it shared?"
        return Prompt(ECAZ, "share_spice", text, "OCC-9", form)

    @decision
    def agree(self, p: Position) -> Waiting:
        total = self._total(p)

        def form(ask: Ask) -> Next:
            agreed = ask.action("refuse", "accept") == "accept"
            return self._split(ask.commit(), self.proposed if agreed else total // 2)

        text = f"Ecaz would take {self.proposed} of {total} in {name(self.territories[0])}. Refuse, and it is halved."
        return Prompt(self.ally, "agree_share", text, "OCC-9", form)


@BEFORE_COLLECTING.of(ECAZ)
def share_spice(t: Table, collection: Collection) -> Frame | None:
    ally = t.p.factions[ECAZ].ally
    own, allied = ({territory_of(e.location) for e in collection.loads if e.faction == each} for each in (ECAZ, ally))
    gathered = {territory_of(e.location) for e in collection.loads if e.amount and e.faction in (ECAZ, ally)}
    joint = tuple(sorted(own & allied & gathered))
    return ShareSpice(ally, joint) if ally and joint else None


class SharedIncome(Power):
    shown = "Ecaz collect from shared strongholds"
    advantage = advantage(
        "shared_income", "their income from shared strongholds", ECAZ, "OCC-10", "EMK-5", advanced=True
    )
    strongholds: tuple[TerritoryId, ...]

    def if_cancelled(self, t: Table) -> Next:
        t.note(t.p.frame(Collection), unpaid=tuple((ECAZ, each) for each in self.strongholds))
        return None


@BEFORE_COLLECTING.of(ECAZ)
def shared_income(t: Table, collection: Collection) -> Frame | None:
    shared = tuple(each.id for each in atlas(t.p).places.values() if each.income and co_occupier(t.p, each.id))
    return SharedIncome(shared) if shared and t.p.rules.advanced else None


@OWN_WIN.of(ECAZ)
def three_shared_strongholds(p: Position) -> tuple[FactionId, ...] | None:
    shared = [each for each in atlas(p).strongholds if co_occupier(p, each) and controller(p, each) == ECAZ]
    return ecaz_and_ally(p) if len(shared) >= 3 else None
