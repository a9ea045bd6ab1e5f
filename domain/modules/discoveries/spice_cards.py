"""The six discovery cards and the Great Maker (DISC-4 to DISC-16)."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.board import SpiceCard
from kanly.domain.components.discoveries import DISCOVERY_CARDS, GREAT_MAKER
from kanly.domain.components.factions import FREMEN
from kanly.domain.components.forces import NO_FORCES, RESERVES, Forces, together
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.frames import Frame, Next, again, decision, done, go, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.discoveries import DISCOVERIES
from kanly.domain.modules.discoveries.tokens import POOLS, placing
from kanly.domain.position import SPICE_A, SPICE_ASIDE, SPICE_B, Position
from kanly.domain.rules.phases.arrival import bring_in
from kanly.domain.rules.phases.movement import ally_bars
from kanly.domain.rules.phases.routes import capacity_bars
from kanly.domain.rules.phases.spice_blow import (
    BLOW_PLACED,
    BLOW_REVEALED,
    NO_RIDES,
    SPICE_DECK_EMPTY,
    TERRITORY_CARD,
    WORM_CARD,
    WORM_RIDE,
    Blow,
    SpiceBlow,
    Worm,
    declare_ride,
)
from kanly.domain.rules.pieces.alliances import alliances_allowed
from kanly.domain.rules.pieces.forces import lay_waste
from kanly.domain.rules.pieces.territories import atlas, storm_bars
from kanly.domain.rules.powers import decline
from kanly.domain.rules.windows import PASS

DISCOVERY = "discovery"


@TERRITORY_CARD.of(DISCOVERIES)
def discovery_card(p: Position, card: str) -> SpiceCard | None:
    printed = DISCOVERY_CARDS.get(card)
    return SpiceCard(territory_of(printed.location), printed.location, printed.amount) if printed else None


@BLOW_REVEALED.of(DISCOVERIES)
def discovery_blast(t: Table, blow: Blow) -> None:
    if card := DISCOVERY_CARDS.get(blow.card):
        lay_waste(t, "DISC-5", territory_of(card.location), DISCOVERY)


@BLOW_PLACED.of(DISCOVERIES)
def place_discovery(t: Table, blow: Blow) -> None:
    if card := DISCOVERY_CARDS.get(blow.card):
        t.emit(placing(t.p, t.p.piles[POOLS[card.type]][0], card.spot))


@SPICE_DECK_EMPTY.of(DISCOVERIES)
def discovery_cards_leave(t: Table) -> None:
    for pile in (SPICE_A, SPICE_B):
        for card in [each for each in t.p.piles[pile] if each in DISCOVERY_CARDS]:
            t.emit(DiscoveryCardRetired("DISC-10", card, pile))


class DiscoveryCardRetired(Fact, frozen=True):
    """A discovery card was set aside for good, and not shuffled back."""

    seen = PUBLIC
    card: str
    source: str

    def apply(self, p: Position) -> None:
        p.piles[self.source].remove(self.card)
        p.piles[SPICE_ASIDE].append(self.card)


class GreatMaker(Worm):
    """It brings no Nexus of itself, and its ride is from reserves."""

    shown = "The Great Maker in {territory}"

    @stage
    def queue(self, t: Table) -> Next:
        blow = t.p.frame(Blow)
        t.note(blow, rides=(*blow.rides, *self.other_rides, RESERVES))
        return None


@WORM_CARD.of(DISCOVERIES)
def great_maker_card(p: Position, card: str) -> type[Worm] | None:
    return GreatMaker if card == GREAT_MAKER else None


class NexusVoteCast(Fact, frozen=True):
    """A faction voted on whether the Great Maker brings a Nexus."""

    seen = PUBLIC
    faction: FactionId
    yes: bool

    def apply(self, p: Position) -> None:
        p.frame(NexusVote).votes += (self.yes,)


class NexusVoteDecided(Fact, frozen=True):
    """The vote was carried, or can no longer be."""

    seen = PUBLIC
    carried: bool


def _nexus_comes_anyway(p: Position) -> bool:
    blow = p.frame(Blow)
    return blow.nexus_due or (blow.is_last(p) and p.frame(SpiceBlow).nexus_due)


class NexusVote(Frame):
    shown = "The vote on a Nexus"
    votes: tuple[bool, ...] = ()

    def _carried(self, p: Position) -> bool:
        return 2 * sum(self.votes) > len(p.seats)

    @decision
    def vote(self, p: Position) -> Waiting:
        if _nexus_comes_anyway(p):
            return done()
        if self._carried(p) or 2 * self.votes.count(False) >= len(p.seats):
            return None
        faction = p.storm_order[len(self.votes)]

        def form(ask: Ask) -> Next:
            yes = ask.one_of("vote", "Your vote", "word", ("no", "yes")) == "yes"
            ask.commit().emit(NexusVoteCast("DISC-12", faction, yes))
            return again()

        text = "The Great Maker has come. Shall there be a Nexus? It takes more than half of all seats."
        return Prompt(faction, "nexus_vote", text, "DISC-12", form)

    @stage
    def result(self, t: Table) -> Next:
        t.emit(NexusVoteDecided("DISC-12", self._carried(t.p)))
        if self._carried(t.p):
            t.note(t.p.frame(Blow), nexus_due=True)
        return None


@BLOW_PLACED.of(DISCOVERIES)
def vote_on_a_nexus(t: Table, blow: Blow) -> Frame | None:
    return NexusVote() if RESERVES in blow.rides and alliances_allowed(t.p) and not _nexus_comes_anyway(t.p) else None


class GreatMakerRide(Frame):
    shown = "The Fremen may ride the Great Maker"
    to: str = ""
    forces: Forces = NO_FORCES

    def caption(self) -> str:
        return "The Fremen would ride the Great Maker to {to}" if self.stage != "choose" else self.shown

    def _barred(self, p: Position) -> dict[str, Bar]:
        return storm_bars(p) | capacity_bars(p, FREMEN) | ally_bars(p, FREMEN)

    @decision
    def choose(self, p: Position) -> Waiting:
        reserves, barred = p.factions[FREMEN].reserves, self._barred(p)
        if not reserves or p.has(NO_RIDES):
            return done()

        def form(ask: Ask) -> Next:
            if ask.action(PASS, "ride") == PASS:
                return decline(ask, FREMEN, "ride_great_maker")
            places = [each for each in atlas(p).open_to_all if each not in barred]
            to = ask.one_of("to", "To", "location", places, blocked=barred)
            forces = together(ask.forces("forces", "Forces", {RESERVES: reserves}))
            ask.commit().note(self, to=to, forces=forces)
            return None

        return Prompt(
            FREMEN, "ride_great_maker", "Ride the Great Maker from your reserves to anywhere, or stay.", "DISC-14", form
        )

    @stage
    def declared(self, t: Table) -> Next:
        return declare_ride(t.p, self.to, self.forces.total)

    @stage
    def commit(self, t: Table) -> Next:
        p = t.p
        if p.has(NO_RIDES) or self.to in self._barred(p) or not p.factions[FREMEN].reserves.covers(self.forces):
            return go("choose")
        return bring_in(t, "DISC-14", FREMEN, self.forces, self.to, GREAT_MAKER)


@WORM_RIDE.of(DISCOVERIES)
def ride_from_reserves(p: Position, origin: str) -> Frame | None:
    return GreatMakerRide() if origin == RESERVES and FREMEN in p.factions else None
