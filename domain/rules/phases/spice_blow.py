"""Phase 2: spice blows, worms, and the Nexus and rides that they queue (BLOW-1 to BLOW-7, TROUT-1 to TROUT-4)."""

from __future__ import annotations

from kanly.domain.components.board import SANDTROUT, SHAI_HULUD, SPICE_CARDS, SpiceCard
from kanly.domain.components.ids import NOWHERE, FactionId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, go, stage
from kanly.domain.engine.hooks import Moment, Notice, Question
from kanly.domain.engine.table import Table
from kanly.domain.position import SPICE_A, SPICE_ASIDE, SPICE_B, SPICE_DECK, Position
from kanly.domain.rules.phases.nexus import Nexus
from kanly.domain.rules.pieces.alliances import alliances_allowed, end_alliance
from kanly.domain.rules.pieces.forces import destroy_spice, kill_all
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import in_storm, present

# What a territory card or a worm card of a module is. A worm's frame says how it differs from Shai-Hulud.
TERRITORY_CARD: Question[str, SpiceCard] = Question()
WORM_CARD: Question[str, type[Worm]] = Question()
# Does an Advanced game have a single blow?
ONE_BLOW: Question[bool] = Question()
# The discards are about to become the deck.
SPICE_DECK_EMPTY: Notice[()] = Notice()
# Before the first card of a blow is turned.
BLOW_OPENS: Moment[Blow] = Moment()
# A territory card is up, and its spice has yet to be placed.
BLOW_REVEALED: Moment[Blow] = Moment()
# The spice is placed; the Nexus and the rides are still to come.
BLOW_PLACED: Moment[Blow] = Moment()
# The blow's Nexus and rides are over.
BLOW_CLOSES: Moment[Blow] = Moment()
# A worm is up and has yet to devour. Providers may move it or add to `spared`.
WORM_APPEARS: Moment[Worm] = Moment()
# The ride that a worm gives from this origin: its territory, or one that a module has queued.
WORM_RIDE: Question[str, Frame] = Question()
# A ride has been declared, and nothing has moved.
RIDE_DECLARED: Moment[Ride] = Moment()

# An effect: no worm is ridden.
NO_RIDES = "no_rides"


class Ride(Frame):
    shown = "{count} would ride to {to}"
    to: str
    count: int

    @stage
    def objections(self, t: Table) -> Next:
        return RIDE_DECLARED.run(t, self)


def declare_ride(p: Position, to: str, count: int) -> Frame | None:
    return Ride(to, count) if RIDE_DECLARED.in_play(p) else None


class SpiceCardTurned(Fact, frozen=True):
    """A spice card went face up from one pile to another. It names a `territory`, if its id is not one."""

    seen = PUBLIC
    card: str
    to: str
    source: str = SPICE_DECK
    territory: TerritoryId = NOWHERE

    def apply(self, p: Position) -> None:
        p.piles[self.source].remove(self.card)
        p.piles[self.to].insert(0, self.card)
        if self.territory or TerritoryId(self.card) in SPICE_CARDS:
            p.worm_targets[self.to] = self.territory or TerritoryId(self.card)


class WormAppeared(Fact, frozen=True):
    """Shai-Hulud came up in a territory."""

    seen = PUBLIC
    territory: TerritoryId


class BlowSmothered(Fact, frozen=True):
    """No spice was placed, because the location is in storm."""

    seen = PUBLIC
    location: str


def top_spice_card(t: Table) -> str:
    if not t.p.piles[SPICE_DECK]:
        SPICE_DECK_EMPTY.tell(t)
        t.shuffle("BLOW-7", SPICE_DECK, SPICE_A, SPICE_B)
    return t.p.piles[SPICE_DECK][0]


def two_blows(p: Position) -> bool:
    return p.rules.advanced and not ONE_BLOW.first(p)


def worm_of(p: Position, card: str) -> type[Worm] | None:
    return Worm if card == SHAI_HULUD else WORM_CARD.first(p, card)


def territory_card(p: Position, card: str) -> SpiceCard:
    return TERRITORY_CARD.first(p, card) or SPICE_CARDS[card]


class WormsWake(Frame, kw_only=True):
    """Holds the Nexus and the rides that worms have left to come."""

    nexus_due: bool = False
    rides: tuple[str, ...] = ()

    def next_in_wake(self, t: Table) -> Next:
        if self.nexus_due:
            t.note(self, nexus_due=False)
            return again(Nexus())
        if self.rides:
            territory = self.rides[0]
            t.note(self, rides=self.rides[1:])
            return again(WORM_RIDE.first(t.p, territory))
        return None


class SpiceBlow(WormsWake):
    """A worm that no card brought queues its Nexus and its ride here, for the end of the phase (SPK-4)."""

    shown = "Spice Blow"

    @stage
    def first_blow(self, t: Table) -> Next:
        return Blow(SPICE_A)

    @stage
    def second_blow(self, t: Table) -> Next:
        return Blow(SPICE_B) if two_blows(t.p) else None

    @stage
    def return_ignored_worms(self, t: Table) -> Next:
        ignored = [card for card in t.p.piles[SPICE_ASIDE] if worm_of(t.p, card)]
        for card in ignored:
            t.emit(SpiceCardTurned("BLOW-2", card, SPICE_DECK, SPICE_ASIDE))
        if ignored:
            t.shuffle("BLOW-2", SPICE_DECK)
        return None

    @stage
    def summoned_worms(self, t: Table) -> Next:
        return self.next_in_wake(t)


class Blow(WormsWake):
    """One blow. Its worms queue their Nexus and their rides here."""

    shown = "Spice cards are turned"
    pile: str
    card: str = ""
    factor: int = 1
    worm_came: bool = False

    def is_last(self, p: Position) -> bool:
        return self.pile == SPICE_B or not two_blows(p)

    def shai_hulud(self, t: Table, worm: type[Worm] | None = None) -> Frame | None:
        """What a Shai-Hulud does from turn 2 on, whether turned or called by a Thumper."""
        if SANDTROUT in t.p.piles[SPICE_ASIDE]:
            t.emit(SpiceCardTurned("TROUT-2", SANDTROUT, self.pile, SPICE_ASIDE))
            t.note(self, factor=2, worm_came=False)
            return None
        further = self.worm_came
        t.note(self, factor=1, worm_came=True)
        return (worm or Worm)(t.p.worm_targets[self.pile], "BLOW-4" if further else "BLOW-3", devours=not further)

    @stage
    def opening(self, t: Table) -> Next:
        return BLOW_OPENS.run(t, self)

    @stage
    def turn_card(self, t: Table) -> Next:
        card = top_spice_card(t)
        if card == SANDTROUT:
            t.emit(SpiceCardTurned("TROUT-1", card, SPICE_ASIDE))
            for faction in t.p.storm_order:
                end_alliance(t, "TROUT-1", faction)
            return again()
        worm = worm_of(t.p, card)
        if worm and t.p.turn == 1:
            t.emit(SpiceCardTurned("BLOW-2", card, SPICE_ASIDE))
            return again()
        if worm:
            t.emit(SpiceCardTurned("BLOW-1", card, self.pile))
            return again(self.shai_hulud(t, worm))
        territory = territory_card(t.p, card).territory
        t.emit(SpiceCardTurned("BLOW-1", card, self.pile, territory=NOWHERE if territory == card else territory))
        t.note(self, card=card)
        return None

    @stage
    def revealed(self, t: Table) -> Next:
        return BLOW_REVEALED.run(t, self)

    @stage
    def place_spice(self, t: Table) -> Next:
        card = territory_card(t.p, self.card)
        if in_storm(t.p, card.location):
            t.emit(BlowSmothered("BLOW-1", card.location))
        else:
            pay(t, "BLOW-1", BANK, card.location, card.amount * self.factor, "spice_blow")
        return None

    @stage
    def placed(self, t: Table) -> Next:
        return BLOW_PLACED.run(t, self)

    @stage
    def nexus_and_rides(self, t: Table) -> Next:
        phase = t.p.frame(SpiceBlow)
        if self.nexus_due and phase.nexus_due and self.is_last(t.p):
            t.note(phase, nexus_due=False)  # One Nexus serves both.
        return self.next_in_wake(t)

    @stage
    def closing(self, t: Table) -> Next:
        return BLOW_CLOSES.run(t, self)


class Worm(Frame):
    shown = "Shai-Hulud in {territory}"
    territory: TerritoryId
    rule: str
    devours: bool = True
    spared: tuple[str, ...] = ()
    summoned: bool = False
    # Ways to ride it that come before the usual one.
    other_rides: tuple[str, ...] = ()

    def threatens(self, p: Position, faction: FactionId) -> bool:
        return self.devours and self.territory in p.factions[faction].forces

    @stage
    def appear(self, t: Table) -> Next:
        t.emit(WormAppeared(self.rule, self.territory))
        return None

    @stage
    def reactions(self, t: Table) -> Next:
        return WORM_APPEARS.run(t, self)

    @stage
    def devour(self, t: Table) -> Next:
        if not self.devours:
            return go("queue")
        for faction in present(t.p, self.territory):
            if faction not in self.spared:
                kill_all(t, "BLOW-3", faction, self.territory, "worm")
        destroy_spice(t, "BLOW-3", self.territory, "worm")
        return None

    @stage
    def queue(self, t: Table) -> Next:
        p, blow = t.p, t.p.enclosing(Blow)
        wake: WormsWake = p.frame(SpiceBlow) if self.summoned or blow is None else blow
        under_way = p.enclosing(Nexus) is not None and (blow is None or blow.is_last(p))
        t.note(
            wake,
            nexus_due=alliances_allowed(p) and not under_way,
            rides=(*wake.rides, *self.other_rides, self.territory),
        )
        return None
