"""Setup (SETUP-1 to SETUP-5)."""

from __future__ import annotations

from kanly.domain.components.board import PLAYER_CIRCLES, SANDTROUT, SHAI_HULUD, SPICE_CARDS, WORM_CARDS
from kanly.domain.components.cards import CACHE as CACHE_CARDS
from kanly.domain.components.cards import CHEAP_HERO, treachery_deck
from kanly.domain.components.factions import DUKE_VIDAL, FACTIONS, FORCES_EACH, LEADERS, RICHESE, leaders_in_play
from kanly.domain.components.forces import Forces
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision, stage
from kanly.domain.engine.hooks import Moment
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import (
    CACHE,
    DECK,
    SPICE_DECK,
    SPICE_PILES,
    TRAITOR_DECK,
    TRAITOR_PILES,
    TREACHERY_PILES,
    FactionState,
    LeaderState,
    Position,
    Rules,
)
from kanly.domain.rules.pieces.cards import TraitorsDealt, draw, draw_traitors
from kanly.domain.rules.pieces.forces import place
from kanly.domain.rules.pieces.spice import BANK, pay

BEFORE_TRAITORS: Moment[Setup] = Moment()
AFTER_TRAITORS: Moment[Setup] = Moment()
# Forces that are placed by choice, and tokens.
DEPLOYMENT: Moment[Setup] = Moment()
# Before the deal, which then only makes up what hands lack.
STARTING_CARDS: Moment[Setup] = Moment()

TRAITORS_DEALT = 4


class FactionSeated(Fact, frozen=True):
    """A faction took a player circle, with all its forces in reserves."""

    seen = PUBLIC
    faction: str
    circle: int
    reserves: Forces

    def apply(self, p: Position) -> None:
        p.factions[self.faction] = FactionState(self.circle, self.reserves)
        p.seats = p.storm_order = (*p.seats, self.faction)


class BoxOpened(Fact, frozen=True):
    """The cards, not yet shuffled, and each leader with the faction that starts with it."""

    seen = PUBLIC
    piles: dict[str, tuple[str, ...]]
    leaders: dict[str, str | None]

    def apply(self, p: Position) -> None:
        p.piles = {pile: list(cards) for pile, cards in self.piles.items()}
        p.leaders = {leader: LeaderState(keeper) for leader, keeper in sorted(self.leaders.items())}


def box_contents(rules: Rules, factions: tuple[str, ...]) -> BoxOpened:
    first_expansion = "ixians_tleilaxu" in rules.decks
    leaders = leaders_in_play(factions, rules.advanced)
    traitors = [leader for leader in leaders if LEADERS[leader].has_traitor_card]
    piles: dict[str, tuple[str, ...]] = dict.fromkeys((*TREACHERY_PILES, *TRAITOR_PILES, *SPICE_PILES), ())
    piles[DECK] = tuple(treachery_deck(rules.decks))
    piles[CACHE] = CACHE_CARDS if RICHESE in factions else ()
    piles[TRAITOR_DECK] = (*traitors, *[CHEAP_HERO] * first_expansion)
    piles[SPICE_DECK] = (*SPICE_CARDS, *[SHAI_HULUD] * WORM_CARDS, *[SANDTROUT] * first_expansion)
    keepers = {leader: None if leader == DUKE_VIDAL else LEADERS[leader].faction for leader in leaders}
    return BoxOpened("SETUP-1", piles, keepers)


def starting_forces(rules: Rules, faction: str) -> Forces:
    elites = FACTIONS[faction].elites(rules.advanced)
    return Forces(FORCES_EACH - elites, elites)


class Setup(Frame):
    shown = "Setup"
    factions: tuple[str, ...]

    @stage
    def lay_out(self, t: Table) -> Next:
        empty = [""] * (len(PLAYER_CIRCLES) - len(self.factions))
        for circle, faction in zip(
            PLAYER_CIRCLES, t.draw_lots("SETUP-1", "circles", [*self.factions, *empty]), strict=True
        ):
            if faction:
                t.emit(FactionSeated("SETUP-1", faction, circle, starting_forces(t.p.rules, faction)))
        t.emit(box_contents(t.p.rules, self.factions))
        t.shuffle("SETUP-1", DECK)
        t.shuffle("SETUP-1", SPICE_DECK)
        return None

    @stage
    def before_traitors(self, t: Table) -> Next:
        return BEFORE_TRAITORS.run(t, self)

    @stage
    def deal_traitors(self, t: Table) -> Next:
        t.shuffle("SETUP-3", TRAITOR_DECK)
        for faction in t.p.seats:
            if FACTIONS[faction].traitors_kept:
                draw_traitors(t, "SETUP-3", faction, TRAITORS_DEALT)
        return None

    @decision
    def keep_traitors(self, p: Position) -> Waiting:
        return [
            _keep_a_traitor(p, faction)
            for faction in p.seats
            if len(p.factions[faction].traitors) > FACTIONS[faction].traitors_kept
        ]

    @stage
    def after_traitors(self, t: Table) -> Next:
        return AFTER_TRAITORS.run(t, self)

    @stage
    def spice_and_forces(self, t: Table) -> Next:
        for faction in t.p.seats:
            pay(t, "SETUP-4", BANK, faction, FACTIONS[faction].spice, "setup")
            for start in FACTIONS[faction].start:
                place(t, "SETUP-4", faction, Forces(start.ordinary, start.elite), start.location, "setup")
        return None

    @stage
    def deployment(self, t: Table) -> Next:
        return DEPLOYMENT.run(t, self)

    @stage
    def starting_cards(self, t: Table) -> Next:
        return STARTING_CARDS.run(t, self)

    @stage
    def deal_cards(self, t: Table) -> Next:
        for faction in t.p.seats:
            for _ in range(FACTIONS[faction].starting_cards - len(t.p.factions[faction].hand)):
                draw(t, "SETUP-5", faction)
        return None


def _keep_a_traitor(p: Position, faction: str) -> Prompt:
    dealt = tuple(p.factions[faction].traitors)

    def form(ask: Ask) -> Next:
        kept = ask.one_of("traitor", "The traitor you keep", "leader", dealt)
        ask.commit().emit(TraitorsDealt("SETUP-3", tuple(c for c in dealt if c != kept), faction, TRAITOR_DECK))
        return again()

    return Prompt(faction, "keep_traitor", "Keep one of these as your traitor.", "SETUP-3", form)
