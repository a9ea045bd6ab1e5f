"""Setup (SETUP-1 to SETUP-5)."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache

from kanly.domain.components.board import PLAYER_CIRCLES, SHAI_HULUD, SPICE_CARDS, WORM_CARDS
from kanly.domain.components.cards import treachery_deck
from kanly.domain.components.factions import FACTIONS, FIVE_LEADERS, FORCES_EACH, LEADERS
from kanly.domain.components.forces import Forces
from kanly.domain.components.ids import NO_FACTION, FactionId, LeaderId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision, stage
from kanly.domain.engine.hooks import Adjustment, Moment, Question
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import (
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

# What modules add to the box. The position has only its rules and seats.
BOX_CONTENTS: Adjustment[Box] = Adjustment()
# Are this faction's elites told apart in the Basic game too? The position has only its rules and that seat.
ELITES_TOLD_APART: Question[FactionId, bool] = Question()
# Does this faction place its starting forces by choice, and not as printed?
STARTS_BY_CHOICE: Question[FactionId, bool] = Question()
BEFORE_TRAITORS: Moment[Setup] = Moment()
AFTER_TRAITORS: Moment[Setup] = Moment()
# Forces that are placed by choice, and tokens.
DEPLOYMENT: Moment[Setup] = Moment()
# Before the deal, which then only makes up what hands lack.
STARTING_CARDS: Moment[Setup] = Moment()

TRAITORS_DEALT = 4


@dataclass
class Box:
    piles: dict[str, tuple[str, ...]]
    # Each leader disc, and who starts with it.
    leaders: dict[LeaderId, FactionId | None] = field(default_factory=dict)
    # Cards for the traitor deck and the spice deck, beyond those of the leaders and the base game.
    traitors: set[str] = field(default_factory=set)
    spice_cards: set[str] = field(default_factory=set)


class FactionSeated(Fact, frozen=True):
    """A faction took a player circle, with all its forces in reserves."""

    seen = PUBLIC
    faction: FactionId
    circle: int
    reserves: Forces

    def apply(self, p: Position) -> None:
        p.factions[self.faction] = FactionState(self.circle, self.reserves)
        p.seats = p.storm_order = (*p.seats, self.faction)


class BoxOpened(Fact, frozen=True):
    """The cards, not yet shuffled, and each leader with the faction that starts with it."""

    seen = PUBLIC
    piles: dict[str, tuple[str, ...]]
    leaders: dict[LeaderId, FactionId | None]

    def apply(self, p: Position) -> None:
        p.piles = {pile: list(cards) for pile, cards in self.piles.items()}
        p.leaders = {leader: LeaderState(keeper) for leader, keeper in sorted(self.leaders.items())}


def box_contents(rules: Rules, factions: tuple[FactionId, ...]) -> BoxOpened:
    box = Box(dict.fromkeys((*TREACHERY_PILES, *TRAITOR_PILES, *SPICE_PILES), ()))
    box.leaders = {leader: faction for faction in factions for leader in FIVE_LEADERS[faction]}
    BOX_CONTENTS.apply(Position(rules, factions), box)
    leaders = dict(sorted(box.leaders.items()))
    box.piles[DECK] = tuple(treachery_deck(rules.decks))
    box.piles[TRAITOR_DECK] = (*(each for each in leaders if LEADERS[each].has_traitor_card), *sorted(box.traitors))
    box.piles[SPICE_DECK] = (*SPICE_CARDS, *[SHAI_HULUD] * WORM_CARDS, *sorted(box.spice_cards))
    return BoxOpened("SETUP-1", box.piles, leaders)


@lru_cache(maxsize=1024)
def starting_forces(rules: Rules, faction: FactionId) -> Forces:
    told_apart = rules.advanced or ELITES_TOLD_APART.first(Position(rules, (faction,)), faction)
    elites = FACTIONS[faction].elites(bool(told_apart))
    return Forces(FORCES_EACH - elites, elites)


class Setup(Frame):
    shown = "Setup"
    factions: tuple[FactionId, ...]
    # A module has had the starting cards dealt earlier.
    cards_dealt: bool = False

    @stage
    def lay_out(self, t: Table) -> Next:
        empty = [NO_FACTION] * (len(PLAYER_CIRCLES) - len(self.factions))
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
            if FACTIONS[faction].traitors_kept and not t.p.factions[faction].traitors:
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
            for start in () if STARTS_BY_CHOICE.first(t.p, faction) else FACTIONS[faction].start:
                place(t, "SETUP-4", faction, Forces(start.ordinary, start.elite), start.location, "setup")
        return None

    @stage
    def deployment(self, t: Table) -> Next:
        return DEPLOYMENT.run(t, self)

    @stage
    def starting_cards(self, t: Table) -> Next:
        return None if self.cards_dealt else STARTING_CARDS.run(t, self)

    @stage
    def deal_cards(self, t: Table) -> Next:
        for faction in t.p.seats:
            for _ in range(FACTIONS[faction].starting_cards - len(t.p.factions[faction].hand)):
                draw(t, "SETUP-5", faction)
        return None


def _keep_a_traitor(p: Position, faction: FactionId) -> Prompt:
    dealt = tuple(p.factions[faction].traitors)

    def form(ask: Ask) -> Next:
        kept = ask.one_of("traitor", "The traitor you keep", "leader", dealt)
        ask.commit().emit(TraitorsDealt("SETUP-3", tuple(c for c in dealt if c != kept), faction, TRAITOR_DECK))
        return again()

    return Prompt(faction, "keep_traitor", "Keep one of these as your traitor.", "SETUP-3", form)
