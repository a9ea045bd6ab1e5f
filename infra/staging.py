"""Setting up a position by hand, with scripted chance: for tests, twins and conformance cases (TABLE-10)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self
from uuid import uuid4

from kanly.domain.board.places import territory_of
from kanly.domain.commands import HOST, CreateGame, SetPosition, TakeChair
from kanly.domain.components.board import PLAYER_CIRCLES, POLAR_SINK
from kanly.domain.components.factions import (
    AMBASSADORS,
    DUKE_VIDAL,
    ECAZ,
    HARKONNEN,
    IXIANS,
    MORITANI,
    RICHESE,
    TERROR_TOKENS,
    TLEILAXU,
)
from kanly.domain.components.forces import NO_FORCES, RESERVES, TANKS, Forces
from kanly.domain.components.ids import CardId, FactionId, LeaderId, TerritoryId
from kanly.domain.engine.chance import Chance
from kanly.domain.engine.frames import Frame
from kanly.domain.game import Game
from kanly.domain.modules.discoveries.tokens import Discoveries, placing, revealing
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.worlds import Homeworlds, changes_due, settlement
from kanly.domain.position import (
    CACHE,
    DECK,
    POOL,
    SPICE_A,
    SPICE_B,
    SPICE_DECK,
    SUPPLY,
    TRAITOR_DECK,
    USED,
    FactionState,
    Order,
    Position,
    Rules,
)
from kanly.domain.record import TableOptions
from kanly.domain.rules.phases.setup import box_contents, starting_forces
from kanly.domain.rules.phases.shipment_movement import FactionTurn, ShipmentAndMovement
from kanly.domain.rules.phases.storm import storm_order
from kanly.domain.rules.phases.turn import Match, Turn
from kanly.domain.rules.pieces.forces import add_forces
from kanly.infra.stamps import stamp


class ScriptedChance:
    """Puts wished-for items first, and otherwise leaves things in sorted order."""

    def __init__(self) -> None:
        self.wishes: dict[str, list[Sequence[str]]] = {}

    def wish(self, purpose: str, *first: str) -> None:
        """The next draw for this purpose ("leader", "discard", "ambassadors", a pile's name...) begins with these."""
        self.wishes.setdefault(purpose, []).append(first)

    def shuffled(self, purpose: str, count: int, items: Sequence[str]) -> list[str]:
        first, rest = (self.wishes.get(purpose) or [()]).pop(0), list(items)
        for item in first:
            rest.remove(item)
        return [*first, *rest]


class Staging:
    """Starts with an empty board, empty hands and no spice, on turn 2, the factions in storm order as given.

    Each method takes its pieces from where they lie, so the position stays whole.
    """

    def __init__(self, *factions: FactionId, rules: Rules | None = None, turn: int = 2, storm: int = 1) -> None:
        self.p = p = Position(rules or Rules(), factions, turn=turn)
        for circle, faction in zip(PLAYER_CIRCLES, factions, strict=False):
            p.factions[faction] = FactionState(circle, starting_forces(p.rules, faction))
        p.storm, p.storm_order = storm, storm_order(p, storm)
        box_contents(p.rules, factions).apply(p)
        if HOMEWORLDS in p.rules.modules:
            settlement(p).apply(p)
        if ECAZ in factions:
            self.cohort("atreides", "emperor", "fremen", "guild", "harkonnen")
        if MORITANI in factions:
            p.terror = dict.fromkeys(TERROR_TOKENS, SUPPLY)
        if IXIANS in factions and turn > 1:
            p.mobile_stronghold = POLAR_SINK
        p.worm_targets = {SPICE_A: TerritoryId("red_chasm"), SPICE_B: TerritoryId("sihaya_ridge")} if turn > 1 else {}

    def forces(self, faction: FactionId, place: str, ordinary: int = 0, elite: int = 0, advisors: bool = False) -> Self:
        state, forces = self.p.factions[faction], Forces(ordinary, elite)
        add_forces(state, RESERVES, NO_FORCES - forces)
        add_forces(state, place, forces)
        if advisors:
            state.advisors[territory_of(place)] = False
        return self

    def tanks(self, faction: FactionId, ordinary: int = 0, elite: int = 0) -> Self:
        return self.forces(faction, TANKS, ordinary, elite)

    def occupier(self, world: TerritoryId, faction: FactionId) -> Self:
        """Needed only where the faction is not alone on the world. Sides follow from the forces."""
        Homeworlds.to_change(self.p).occupiers[world] = faction
        return self

    def discovery(self, token: str, spot: str, revealed_by: FactionId | None = None) -> Self:
        """A token face down on a spot, or revealed there in an earlier turn."""
        placing(self.p, token, spot).apply(self.p)
        if revealed_by:
            revealing(revealed_by, token, spot).apply(self.p)
            Discoveries.to_change(self.p).to_enter = ()
        return self

    def no_field(self, location: str, value: int) -> Self:
        add_forces(self.p.factions[RICHESE], location, Forces(no_field=1))
        self.p.no_field = value
        return self

    def spice(self, where: str, amount: int) -> Self:
        """Behind a faction's shield, or at a location."""
        if where in self.p.factions:
            self.p.factions[FactionId(where)].spice = amount
        else:
            self.p.spice[where] = amount
        return self

    def hand(self, faction: FactionId, *cards: str) -> Self:
        self.p.factions[faction].hand = sorted([*self.p.factions[faction].hand, *map(CardId, map(self._take, cards))])
        return self

    def on_top(self, pile: str, *cards: str) -> Self:
        """Put cards on top of a pile, the first uppermost."""
        taken = [self._take(card) for card in cards]
        self.p.piles[pile][:0] = taken
        return self

    def traitors(self, faction: FactionId, *cards: str) -> Self:
        for card in cards:
            self.p.piles[TRAITOR_DECK].remove(card)
        self.p.factions[faction].traitors = sorted([*self.p.factions[faction].traitors, *cards])
        return self

    def dead(self, *leaders: LeaderId, deaths: int = 1) -> Self:
        for leader in leaders:
            self.p.leaders[leader].dead, self.p.leaders[leader].deaths = True, deaths
        return self

    def captive(self, leader: LeaderId) -> Self:
        state = self.p.leaders[leader]
        state.captor, state.privy = HARKONNEN, tuple(sorted({HARKONNEN, state.keeper or HARKONNEN}))
        return self

    def ghola(self, leader: LeaderId) -> Self:
        state = self.p.leaders[leader]
        state.keeper, state.ghola, state.deaths = TLEILAXU, True, max(1, state.deaths)
        return self

    def duke(self, faction: FactionId) -> Self:
        self.p.leaders[DUKE_VIDAL].keeper = faction
        return self

    def allies(self, faction: FactionId, ally: FactionId) -> Self:
        self.p.factions[faction].ally, self.p.factions[ally].ally = ally, faction
        return self

    def cohort(self, *tokens: str, used: Sequence[str] = ()) -> Self:
        """The five Ambassadors of the cycle: those in supply, and those already used."""
        zones = dict.fromkeys(AMBASSADORS, POOL) | dict.fromkeys((*tokens, ECAZ), SUPPLY)
        self.p.ambassadors = zones | dict.fromkeys(used, USED)
        return self

    def ambassador(self, token: str, stronghold: str) -> Self:
        """A token from the pool changes places with one of the supply, so that the cohort stays five."""
        zones = self.p.ambassadors
        if zones[token] == POOL:
            zones[next(each for each, zone in zones.items() if zone == SUPPLY and each != ECAZ)] = POOL
        zones[token] = stronghold
        return self

    def terror(self, token: str, stronghold: str) -> Self:
        self.p.terror[token] = stronghold
        return self

    def order(self, faction: FactionId, window: str, choice: str) -> Self:
        self.p.factions[faction].orders[window] = Order(choice)
        return self

    def at(self, phase: str, *frames: Frame) -> Self:
        """Stand just before the phase's own frame opens; or inside the phase, with these frames open."""
        p = self.p
        p.phase = phase
        p.stack = [Match(p.seats, stage="turns"), Turn(p.turn, stage="closing" if frames else "phase"), *frames]
        for serial, frame in enumerate(p.stack, 1):
            frame.stage, frame.serial, p.frames_opened = frame.stage or frame.first_stage, serial, serial
        return self

    def turn_of(self, faction: FactionId, *, moving: bool = False, done: Sequence[str] = ()) -> Self:
        """In Shipment and Movement, as the faction is about to ship, or to move. Only `done` have had their turn."""
        phase = ShipmentAndMovement(begun=(*done, faction), stage="between_turns")
        return self.at("shipment_movement", phase, FactionTurn(faction, stage="move" if moving else "ship"))

    def game(self, chance: Chance | None = None, bot: str | None = None) -> Game:
        """The game, run on from this position to its first decision."""
        for change in changes_due(self.p, "setup"):
            change.apply(self.p)
        game = Game.blank(uuid4(), chance)
        game.execute(CreateGame(str(game.id), "5e" * 32, TableOptions(self.p.rules), seeded=True), stamp(HOST))
        for faction in self.p.seats:
            game.execute(TakeChair(bot=bot, faction=faction), stamp(HOST))
        game.execute(SetPosition(self.p), stamp(HOST))
        return game

    def _take(self, card: str) -> str:
        """The lowest copy, so that cards already put on top stay there."""
        for pile in (self.p.piles[DECK], self.p.piles[CACHE], self.p.piles[SPICE_DECK]):
            if card in pile:
                return pile.pop(len(pile) - 1 - pile[::-1].index(card))
        raise ValueError(f"There is no {card} left in the decks.")
