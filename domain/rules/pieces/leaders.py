"""Leader discs: who holds them, and their deaths and revivals."""

from __future__ import annotations

from kanly.domain.components.factions import KWISATZ_HADERACH, LEADERS
from kanly.domain.components.ids import FactionId, LeaderId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.hooks import Notice, Question
from kanly.domain.engine.table import Table
from kanly.domain.position import Position

# This leader has just gone to the Tanks.
LEADER_DIED: Notice[LeaderId] = Notice()
# Is this leader set aside when its own faction revives it?
COMES_BACK_ASIDE: Question[LeaderId, bool] = Question()
# The factions whose claim on this disc overrides every other, living or dead.
CLAIMANTS: Question[LeaderId, tuple[FactionId, ...]] = Question()


class LeaderKilled(Fact, frozen=True):
    """A leader went to the Tanks in public."""

    seen = PUBLIC
    leader: LeaderId
    faction: FactionId
    cause: str

    def apply(self, p: Position) -> None:
        leader = p.leaders[self.leader]
        leader.dead, leader.deaths = True, leader.deaths + 1
        leader.captor, leader.fought_in, leader.privy = None, None, ()


class DeathMadeKnown(Fact, frozen=True):
    """A rule would have killed this leader in public, and so shows that it was already dead in secret (INFO-8)."""

    seen = PUBLIC
    leader: LeaderId

    def apply(self, p: Position) -> None:
        p.leaders[self.leader].privy = ()


class LeaderRevived(Fact, frozen=True):
    """A leader came back to this faction's pool; another faction's comes as a ghola. One `set_aside` joins no pool."""

    seen = PUBLIC
    leader: LeaderId
    faction: FactionId
    cause: str
    set_aside: bool = False
    # It is revived as the faction's own, by a claim that overrides its colour.
    claimed: bool = False

    def apply(self, p: Position) -> None:
        leader = p.leaders[self.leader]
        leader.dead, leader.privy, leader.fought_in = False, (), None
        leader.keeper = None if self.set_aside else self.faction
        leader.ghola = LEADERS[self.leader].faction != self.faction and not self.claimed


class LeaderRevivedUnseen(LeaderRevived, frozen=True):
    """A leader whose death was secret came back without being named (TLX-9)."""

    seen = secret("leader", to=("witnesses",))
    witnesses: tuple[FactionId, ...] = ()


def holder(p: Position, leader: LeaderId) -> FactionId | None:
    state = p.leaders[leader]
    return state.captor or state.keeper


def living_leaders(p: Position, faction: FactionId) -> list[LeaderId]:
    """Every living disc that the faction controls, captives and gholas too."""
    return [
        leader
        for leader, state in p.leaders.items()
        if (state.captor or state.keeper) == faction and not state.dead and leader != KWISATZ_HADERACH
    ]


def available_leaders(p: Position, faction: FactionId, territory: TerritoryId) -> list[LeaderId]:
    """BAT-7: those that have not fought in another territory this turn."""
    return [each for each in living_leaders(p, faction) if p.leaders[each].fought_in in (None, territory)]


def dead_leaders(p: Position, faction: FactionId) -> list[LeaderId]:
    """The dead that are the faction's to revive. A dead ghola stays with its makers (GHOLA-4, but DUKE-5)."""
    return [leader for leader, state in p.leaders.items() if state.dead and faction in _mourners(p, leader)]


def _mourners(p: Position, leader: LeaderId) -> tuple[str | None, ...]:
    state, printed = p.leaders[leader], LEADERS[leader]
    return CLAIMANTS.first(p, leader) or (state.keeper if state.ghola and not printed.special else printed.faction,)


def own_dead_discs(p: Position, faction: FactionId) -> list[LeaderId]:
    """The dead that bear the faction's colour, whoever held them last."""
    return [
        each
        for each, state in p.leaders.items()
        if state.dead and LEADERS[each].faction == faction and not CLAIMANTS.first(p, each)
    ]


def may_have_dead_discs(p: Position, faction: FactionId) -> bool:
    """As far as the whole table knows: a disc executed in secret may be any that its last keeper held (INFO-8)."""
    bereaved = set()
    for each, state in p.leaders.items():
        if state.dead:
            if LEADERS[each].faction == faction:
                return True
            if state.privy:
                bereaved.add(state.keeper)
    own = (state for each, state in p.leaders.items() if LEADERS[each].faction == faction)
    return bool(bereaved) and any(state.keeper in bereaved for state in own)


def revive_leader(t: Table, rule: str, leader: LeaderId, faction: FactionId, cause: str) -> None:
    claimed = faction in (CLAIMANTS.first(t.p, leader) or ())
    aside = not claimed and faction == LEADERS[leader].faction and COMES_BACK_ASIDE.first(t.p, leader)
    event = LeaderRevived(rule, leader, faction, cause, bool(aside), claimed)
    t.emit(event)
    t.unexamined.append(event)


def kill_leader(t: Table, rule: str, leader: LeaderId, cause: str) -> None:
    if not t.p.leaders[leader].dead:
        t.emit(LeaderKilled(rule, leader, holder(t.p, leader) or LEADERS[leader].faction, cause))
        LEADER_DIED.tell(t, leader)
    elif t.p.leaders[leader].privy:
        t.emit(DeathMadeKnown(rule, leader))
