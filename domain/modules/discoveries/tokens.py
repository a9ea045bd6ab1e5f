"""The tokens: in their pools, face down on the board, and revealed (DISC-2, DISC-3, DISC-17 to DISC-25)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from kanly.domain.board.places import SITE, Place, territory_of
from kanly.domain.components.discoveries import (
    CARD_STASH,
    DISCOVERY_CARDS,
    DISCOVERY_TOKENS,
    GREAT_MAKER,
    HIEREG,
    ORNITHOPTER_TOKEN,
    SEEN_BY,
    SMUGGLER,
    SPICE_STASH,
    TYPE_AT,
)
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, decision, done, go, stage
from kanly.domain.engine.modules import ModuleState
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Audience, Public, SecretEach
from kanly.domain.engine.table import Table
from kanly.domain.invariants import INVARIANTS
from kanly.domain.modules.discoveries import DISCOVERIES
from kanly.domain.position import REMOVED, Position
from kanly.domain.rules.over_the_limit import DiscardDown
from kanly.domain.rules.phases.collection import COLLECTED, Collection
from kanly.domain.rules.phases.movement import MOVE_AIDS, MOVE_MADE, RANGE, Moving, Range
from kanly.domain.rules.phases.setup import BEFORE_TRAITORS, BOX_CONTENTS, Box, Setup
from kanly.domain.rules.pieces.cards import draw
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import PLACES, occupants, occupies
from kanly.domain.rules.powers import Declined

POOLS = {HIEREG: "hiereg_pool", SMUGGLER: "smuggler_pool"}
STASHED_SPICE = 7
TOKEN_RANGE = 3
BY_TOKEN = "ornithopter_token"


def _knowing(p: Position, spot: str, token: str) -> Audience:
    return (SEEN_BY[TYPE_AT[spot]], *Discoveries.of(p).looked.get(spot, ()))


class Discoveries(ModuleState):
    # Where tokens lie face down, in the order placed, and the faces of each type by spot.
    spots: Public[tuple[str, ...]] = ()
    hiereg: Annotated[dict[str, str], SecretEach(_knowing, among=POOLS[HIEREG])] = {}
    smuggler: Annotated[dict[str, str], SecretEach(_knowing, among=POOLS[SMUGGLER])] = {}
    looked: Public[dict[str, tuple[str, ...]]] = {}
    # Each site and its spot, in the order revealed, and those that nobody has yet had the chance to enter.
    sites: Public[tuple[tuple[str, str], ...]] = ()
    to_enter: Public[tuple[str, ...]] = ()
    ornithopter: Public[str | None] = None
    removed: Public[tuple[str, ...]] = ()

    def faces(self, spot: str) -> dict[str, str]:
        return self.hiereg if TYPE_AT[spot] == HIEREG else self.smuggler

    def token_at(self, spot: str) -> str:
        return self.faces(spot)[spot]


class DiscoveryPlaced(Fact, frozen=True):
    """A token went face down from its pool onto a spot. Only the faction that knows its type sees it."""

    seen = secret("token", to=("seen_by",))
    token: str
    spot: str
    seen_by: tuple[FactionId, ...] = ()

    def apply(self, p: Position) -> None:
        state = Discoveries.to_change(p)
        p.piles[POOLS[TYPE_AT[self.spot]]].remove(self.token)
        state.spots += (self.spot,)
        state.faces(self.spot)[self.spot] = self.token


class DiscoveryLookedAt(Fact, frozen=True):
    """A faction looked at a face-down token, and goes on knowing it."""

    seen = secret("token", to=("faction",))
    faction: FactionId
    token: str
    spot: str

    def apply(self, p: Position) -> None:
        looked = Discoveries.to_change(p).looked
        looked[self.spot] = tuple(sorted({*looked.get(self.spot, ()), self.faction}))


class DiscoveryRevealed(Fact, frozen=True):
    """A token was turned up. It became a `site`, or is `held` by the faction, or was `removed`."""

    seen = PUBLIC
    faction: FactionId
    token: str
    spot: str
    to: str

    def apply(self, p: Position) -> None:
        state = Discoveries.to_change(p)
        del state.faces(self.spot)[self.spot]
        state.looked.pop(self.spot, None)
        state.spots = tuple(spot for spot in state.spots if spot != self.spot)
        if self.to == SITE:
            state.sites += ((self.token, self.spot),)
            state.to_enter += (self.token,)
        elif self.to == REMOVED:
            state.removed += (self.token,)
        else:
            state.ornithopter = self.faction


class OrnithopterSpent(Fact, frozen=True):
    """The Ornithopter token carried a move, and left the game."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        state = Discoveries.to_change(p)
        state.ornithopter, state.removed = None, (*state.removed, ORNITHOPTER_TOKEN)


@BOX_CONTENTS.of(DISCOVERIES)
def discovery_pieces(p: Position, box: Box) -> None:
    box.spice_cards |= {*DISCOVERY_CARDS, GREAT_MAKER}
    for type, pool in POOLS.items():
        box.piles[pool] = tuple(sorted(token.id for token in DISCOVERY_TOKENS.values() if token.type == type))


@BEFORE_TRAITORS.of(DISCOVERIES)
def shuffle_discoveries(t: Table, setup: Setup) -> None:
    for pool in POOLS.values():
        t.shuffle("DISC-2", pool)


def placing(p: Position, token: str, spot: str) -> DiscoveryPlaced:
    return DiscoveryPlaced("DISC-8", token, spot, tuple(seat for seat in p.seats if seat == SEEN_BY[TYPE_AT[spot]]))


def revealing(faction: FactionId, token: str, spot: str) -> DiscoveryRevealed:
    to = SITE if DISCOVERY_TOKENS[token].site else "held" if token == ORNITHOPTER_TOKEN else REMOVED
    return DiscoveryRevealed("DISC-19", faction, token, spot, to)


@lru_cache(maxsize=1024)
def _places(sites: tuple[tuple[str, str], ...]) -> tuple[Place, ...]:
    tokens = ((DISCOVERY_TOKENS[site], spot) for site, spot in sites)
    return tuple(
        Place(TerritoryId(e.id), e.name, SITE, sheltered=True, stronghold=e.stronghold, within=spot)
        for e, spot in tokens
    )


@PLACES.of(DISCOVERIES)
def revealed_sites(p: Position) -> tuple[Place, ...]:
    return _places(Discoveries.of(p).sites) if DISCOVERIES in p.modules else ()


class Discover(Frame):
    """Each chance is a spot and a faction in its host. A token that is revealed ends the chances at its spot."""

    shown = "Discovery tokens may be revealed"
    chances: tuple[tuple[str, FactionId], ...]

    @stage
    def look(self, t: Table) -> Next:
        state = Discoveries.of(t.p)
        left = tuple(
            (spot, e) for spot, e in self.chances if spot in state.spots and occupies(t.p, e, territory_of(spot))
        )
        if not left:
            return done()
        t.note(self, chances=left)
        spot, faction = left[0]
        t.emit(DiscoveryLookedAt("DISC-19", faction, state.token_at(spot), spot))
        return None

    @decision
    def choose(self, p: Position) -> Waiting:
        spot, faction = self.chances[0]
        token = Discoveries.of(p).token_at(spot)

        def form(ask: Ask) -> Next:
            reveals = ask.action("leave", "reveal") == "reveal"
            t = ask.commit()
            t.note(self, chances=self.chances[1:])
            t.emit(revealing(faction, token, spot) if reveals else Declined("DISC-19", faction, "reveal_discovery"))
            return go("look", _reward(t, faction, token) if reveals else None)

        text = f"The token in {name(territory_of(spot))} is the {name(token)}. Reveal it, or leave it face down?"
        return Prompt(faction, "reveal_discovery", text, "DISC-19", form, about=spot)


def _reward(t: Table, faction: FactionId, token: str) -> Frame | None:
    if token == SPICE_STASH:
        pay(t, "DISC-21", BANK, faction, STASHED_SPICE, SPICE_STASH)
    elif token == CARD_STASH:
        return DiscardDown((faction,), "DISC-22", draw(t, "DISC-22", faction) or "")
    return None


@COLLECTED.of(DISCOVERIES)
def discover(t: Table, collection: Collection) -> Frame | None:
    spots = Discoveries.of(t.p).spots
    chances = tuple((spot, faction) for spot in spots for faction in occupants(t.p, territory_of(spot)))
    return Discover(chances) if chances else None


@MOVE_AIDS.of(DISCOVERIES)
def ornithopter_token(p: Position, move: Moving) -> str | None:
    return BY_TOKEN if Discoveries.of(p).ornithopter == move.faction and not move.with_aids(()).range(p).flown else None


@RANGE.of(DISCOVERIES)
def token_flight(p: Position, move: Moving, terms: Range) -> None:
    if BY_TOKEN in move.aids:
        terms.plain = terms.for_advisors = TOKEN_RANGE
        terms.flown = True


@MOVE_MADE.of(DISCOVERIES)
def spend_the_ornithopter(t: Table, move: Moving) -> None:
    if BY_TOKEN in move.aids:
        t.emit(OrnithopterSpent("DISC-23", move.faction))


@INVARIANTS.of(DISCOVERIES)
def discoveries_accounted_for(p: Position) -> Iterator[str]:
    state = Discoveries.of(p)
    face_down = state.hiereg | state.smuggler
    found = [
        *(token for pool in POOLS.values() for token in p.piles.get(pool, ())),
        *face_down.values(),
        *(site for site, _ in state.sites),
        *[ORNITHOPTER_TOKEN] * bool(state.ornithopter),
        *state.removed,
    ]
    if sorted(found) != sorted(DISCOVERY_TOKENS) or sorted(state.spots) != sorted(face_down):
        yield "a Discovery token is lost or doubled"
