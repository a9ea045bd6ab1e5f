"""Alliances, and what allies let each other use."""

from __future__ import annotations

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact, only
from kanly.domain.engine.hooks import Notice, Question
from kanly.domain.engine.table import Table
from kanly.domain.position import TURN, Position
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.territories import ally_in_the_way

# An alliance has just formed.
ALLIED: Notice[()] = Notice()
# May these two not ally, as things stand?
ESTRANGED: Question[FactionId, FactionId, bool] = Question()

# An effect on a faction and a territory: ALLY-6 does not apply there.
TRUCE = "truce"


class AllianceOffered(Fact, frozen=True):
    """One faction offered another an alliance."""

    seen = PUBLIC
    faction: FactionId
    to: str


class AllianceRefused(Fact, frozen=True):
    """An offer of alliance was turned down."""

    seen = PUBLIC
    faction: FactionId
    offered_by: FactionId


class AllianceFormed(Fact, frozen=True):
    """Two factions became allies."""

    seen = PUBLIC
    faction: FactionId
    ally: FactionId

    def apply(self, p: Position) -> None:
        p.factions[self.faction].ally, p.factions[self.ally].ally = self.ally, self.faction


class AllianceEnded(Fact, frozen=True):
    """Two factions are allies no more. Their pledges lapse."""

    seen = PUBLIC
    faction: FactionId
    ally: FactionId

    def apply(self, p: Position) -> None:
        for state in (p.factions[self.faction], p.factions[self.ally]):
            state.ally, state.pledge, state.withheld = None, 0, ()


class AdvantagesWithheld(Fact, frozen=True):
    """The alliance advantages that a faction does not let its ally use. All others are granted."""

    seen = only("faction", "ally")
    faction: FactionId
    ally: FactionId
    advantages: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.factions[self.faction].withheld = self.advantages


def alliances_allowed(p: Position) -> bool:
    """COUNT-2."""
    return len(p.seats) > 2


def may_ally(p: Position, faction: FactionId, other: FactionId) -> bool:
    return alliances_allowed(p) and not ESTRANGED.first(p, faction, other)


def are_allies(p: Position, faction: FactionId, other: FactionId) -> bool:
    return p.factions[faction].ally == other


def with_ally(p: Position, faction: FactionId) -> tuple[FactionId, ...]:
    ally = p.factions[faction].ally
    return (faction, ally) if ally else (faction,)


def end_alliance(t: Table, rule: str, faction: FactionId) -> None:
    if ally := t.p.factions[faction].ally:
        t.emit(ended := AllianceEnded(rule, faction, ally))
        t.unexamined.append(ended)


def form_alliance(t: Table, rule: str, faction: FactionId, ally: FactionId) -> None:
    end_alliance(t, rule, faction)
    end_alliance(t, rule, ally)
    t.emit(AllianceFormed(rule, faction, ally))
    for territory in sorted(t.p.factions[faction].forces):
        for each in (faction, ally) if ally_in_the_way(t.p, faction, territory) else ():
            t.emit(EffectBegan("ALLY-6", TRUCE, TURN, each, territory))
    ALLIED.tell(t)
