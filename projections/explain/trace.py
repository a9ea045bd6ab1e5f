"""Following one piece, or one seat's spice, through a game, and who learned of it when."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import countOf

from msgspec import Struct

from kanly.domain.components.ids import FactionId, LeaderId
from kanly.domain.components.names import name
from kanly.domain.engine.chance import PileShuffled
from kanly.domain.engine.events import Fact
from kanly.domain.position import DECK, TRAITOR_DECK, TRAITOR_PILES, TREACHERY_PILES, Position
from kanly.domain.rules.phases.auction import LotOpened, LotSeen
from kanly.domain.rules.phases.battle.events import TraitorCalled
from kanly.domain.rules.pieces.cards import TraitorRevealed
from kanly.domain.rules.pieces.spice import SpiceTransfer
from kanly.domain.steps import Step
from kanly.domain.table.events import GameRewound, PositionSet
from kanly.projections.declare import TELLINGS, TOKENS
from kanly.projections.log.entries import Shown, ids_in
from kanly.projections.narration import sentence
from kanly.projections.phrases import leader_place, pile_name
from kanly.projections.replay import undone_steps, watch
from kanly.projections.words import listed

CARD, TRAITOR, DISC, TOKEN = "card", "traitor card", "disc", "token"

# An event's fields of these names hold a piece itself. It declares any others that do.
_NAMED_FOR_A_PIECE = ("card", "cards", "leader", "token")


class Sighting(Struct):
    """`seen_by` saw the piece in this event, and for those in `learned` that was news. `where` holds afterwards."""

    step: int
    turn: int
    phase: str
    type: str
    rule: str
    text: str
    seen_by: list[FactionId]
    learned: list[FactionId]
    where: str
    undone: bool
    # For spice: the gain or loss behind the shield, and what is there afterwards.
    change: int | None = None
    balance: int | None = None


@dataclass(eq=False)
class _Piece:
    kind: str
    place: str
    known_to: set[str] = field(default_factory=set)


# The kind and the place of each piece that bears an id.
Whereabouts = Callable[[Position, str], Iterator[tuple[str, str]]]
# Whether an event shows the piece.
Shows = Callable[[Shown, Position], bool]


def trace_spice(steps: Sequence[Step], faction: FactionId) -> list[Sighting]:
    """Every transfer to or from the faction's shield, or the spice that waits in front of it."""
    found: list[Sighting] = []
    undone = undone_steps(steps)

    def note(number: int, event: Fact, p: Position) -> None:
        touched = isinstance(event, SpiceTransfer) and faction in ids_in([event.payer, event.payee])
        if touched or isinstance(event, GameRewound | PositionSet):
            state = p.factions[faction]
            where = [f"{state.spice} spice", *(f"{n} waiting ({purse})" for purse, n in state.waiting_spice.items())]
            seen = [seat for seat in p.seats if event.shown_to(seat)] if touched else [faction]
            sighting = _sighting(number, event, p, seen, seen, ", ".join(where), number in undone)
            before = found[-1].balance if found else None
            sighting.change, sighting.balance = state.spice - (before or 0), state.spice
            found.append(sighting)

    watch(steps, note)
    return found


def trace_card(steps: Sequence[Step], card: str) -> list[Sighting]:
    """Every copy of a treachery card."""
    return _trace(steps, card, _cards, lambda shown, p: _holds(shown, card))


def trace_leader(steps: Sequence[Step], leader: str) -> list[Sighting]:
    """The disc and its traitor card, which for the Tleilaxu is a Face Dancer."""
    return _trace(steps, leader, _disc_and_traitor, lambda shown, p: _holds(shown, leader))


def tokens_in_play(p: Position) -> list[str]:
    return [token for kind in TOKENS.values() for token in kind.places(p)]


def trace_token(steps: Sequence[Step], token: str) -> list[Sighting]:
    """Any token that a module declares."""

    def shows(shown: Shown, p: Position) -> bool:
        kind = next((kind for kind in TOKENS.values() if token in kind.places(p)), None)
        return kind is not None and (kind.shown(shown) if kind.shown else _holds(shown, token))

    return _trace(steps, token, _tokens, shows)


def _trace(steps: Sequence[Step], id: str, locate: Whereabouts, shows: Shows) -> list[Sighting]:
    pieces: list[_Piece] = []
    found: list[Sighting] = []
    undone = undone_steps(steps)

    def note(number: int, event: Fact, p: Position) -> None:
        full = event.in_full()
        in_play = bool(pieces)
        moved = _follow(pieces, list(locate(p, id)), p, full.get("bottom", False))
        # A reminder to its holder is no part of a piece's story.
        hearsay = event.seen.public and id in ids_in([full[field] for field in TELLINGS[full["type"]].mentions])
        shown = shows(full, p)
        if not (shown or hearsay or (moved and in_play)):
            return
        seen = [seat for seat in p.seats if shown and (part := event.shown_to(seat)) and shows(part, p)]
        learned: set[str] = set()
        for piece in moved or _meant(pieces, event, p):
            if piece.kind in (DISC, TOKEN) and moved and len(seen) < len(p.seats) and shown:
                # Everyone knew where it was until now.
                piece.known_to = set()
            learned |= set(seen) - piece.known_to
            piece.known_to |= set(seen)
        if isinstance(event, PileShuffled) and event.purpose in (DECK, TRAITOR_DECK):
            for piece in pieces:
                if piece.place == event.purpose:
                    piece.known_to = set()
        news = [seat for seat in seen if seat in learned]
        found.append(_sighting(number, event, p, seen, news, _describe(pieces, id, p, event), number in undone))

    watch(steps, note)
    return found


def _sighting(
    number: int, event: Fact, p: Position, seen: list[FactionId], learned: list[FactionId], where: str, undone: bool
) -> Sighting:
    text = sentence(event.in_full())
    return Sighting(number, p.turn, p.phase, event.type_name(), event.rule, text, seen, learned, where, undone)


def _follow(pieces: list[_Piece], now: list[tuple[str, str]], p: Position, to_bottom: bool) -> list[_Piece]:
    """Bring the pieces to where they are now, and give those that moved.

    Copies in one pile are listed from its top down, and it is the topmost that leaves.
    """
    left = []
    for piece in pieces[::-1]:
        if (piece.kind, piece.place) in now:
            now.remove((piece.kind, piece.place))
        else:
            pieces.remove(piece)
            left.append(piece)
    moved = []
    for kind, place in now:
        if mover := next((piece for piece in left if piece.kind == kind), None):
            left.remove(mover)
            mover.place = place
        else:
            mover = _Piece(kind, place, set(p.seats) if kind == DISC else set())
        pieces.insert(len(pieces) if to_bottom else 0, mover)
        moved.append(mover)
    return moved + left


def _meant(pieces: list[_Piece], event: Fact, p: Position) -> list[_Piece]:
    """Of pieces that bear the same id, the one that an event shows without moving it."""
    full = event.in_full()
    traitor = isinstance(event, TraitorRevealed | TraitorCalled) or full.get("what") == "traitors"
    alike = [piece for piece in pieces if (piece.kind == TRAITOR) == traitor]
    if isinstance(event, LotOpened | LotSeen):
        place = p.on_sale.source if p.on_sale.source in p.piles else p.on_sale.seller
    else:
        place = full.get("about") or full.get("faction") or full.get("by") or ""
    return ([piece for piece in alike if piece.place == place] or alike)[:1]


def _describe(pieces: list[_Piece], id: str, p: Position, event: Fact) -> str:
    def place(piece: _Piece) -> str:
        if piece.kind in (DISC, TOKEN):
            return piece.place
        if isinstance(event, PileShuffled) and event.purpose == piece.place:
            depths = listed(str(depth) for depth, card in enumerate(event.order, 1) if card == id)
            return f"in {pile_name(piece.place)} (number {depths} from the top)"
        return f"in {pile_name(piece.place)}" if piece.place in p.piles else f"with {name(piece.place)}"

    in_order = sorted(pieces, key=lambda piece: (piece.kind, piece.place))
    mixed = len({piece.kind for piece in pieces}) > 1
    places = Counter(f"{piece.kind} {place(piece)}" if mixed else place(piece) for piece in in_order)
    counted = len(pieces) > 1 and not mixed
    return ", ".join(f"{n} {at}" if counted or n > 1 else at for at, n in places.items()) or "not in play"


def _holds(shown: Shown, id: str) -> bool:
    told = TELLINGS[shown["type"]]
    values = (shown.get(field) for field in (*_NAMED_FOR_A_PIECE, *told.shows) if field not in told.mentions)
    # The names of a plan's own fields are no ids.
    return any(id in ids_in(list(value.values()) if isinstance(value, dict) else value) for value in values)


def _held(p: Position, id: str, kind: str, piles: Sequence[str]) -> Iterator[tuple[str, str]]:
    for pile in piles:
        yield from [(kind, pile)] * p.piles.get(pile, []).count(id)
    for faction, state in p.factions.items():
        yield from [(kind, faction)] * countOf(state.hand if kind == CARD else state.traitors, id)


def _cards(p: Position, card: str) -> Iterator[tuple[str, str]]:
    yield from _held(p, card, CARD, TREACHERY_PILES)
    # The Cheap Hero has a traitor card too.
    yield from _held(p, card, TRAITOR, TRAITOR_PILES)


def _disc_and_traitor(p: Position, leader: str) -> Iterator[tuple[str, str]]:
    if leader in p.leaders:
        yield DISC, leader_place(p.leaders[LeaderId(leader)])
    yield from _held(p, leader, TRAITOR, TRAITOR_PILES)


def _tokens(p: Position, token: str) -> Iterator[tuple[str, str]]:
    yield from ((TOKEN, place) for kind in TOKENS.values() if (place := kind.places(p).get(token)))
