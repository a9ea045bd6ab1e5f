"""Making chance follow a recorded game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import dropwhile

from kanly.domain.components.board import PLAYER_CIRCLES
from kanly.domain.components.factions import IXIANS
from kanly.domain.position import DECK, DISCARD, ROW, TRAITOR_DECK, Position
from scripts.lib.recorded.moves import Json

# What a recording calls a draw, where that is not the engine's purpose.
KINDS = {"loyalty": "loyal_leader", "hand": "audit"}
# Shuffles of setup that nothing is dealt from, each read from the position after it.
FIRST_ORDERS: dict[str, Callable[[Json], list[str]]] = {}
# Purposes that the recordings list in some other way. Each gives the items that come first, or None for the usual way.
OWN_WAYS: dict[str, Callable[[RecordedChance, Position, Sequence[str]], list[str] | None]] = {}
# Piles that a position gives in no order. One that is set up is shuffled.
UNORDERED_PILES: list[str] = []


def _setup_draws(game: Json) -> list[Json]:
    """The shuffles of setup that are not listed, worked out from what they led to."""
    setup, seats = game["phases"][0], game["seats"]
    after, seated = setup["after"], dict(zip(game["circles"], seats, strict=True))
    hands = {faction: after["factions"][faction]["hand"] for faction in seats}
    dealt = [card for hand in hands.values() for card in hand]
    if IXIANS in seats:
        # One card each goes through the Ixians' hands, and the rest come from the deck afterwards.
        dealt = [hand[0] for hand in hands.values()] + [card for hand in hands.values() for card in hand[1:]]
    offered = {each["to"]: each["items"] for each in setup["chance"] if each["of"] == "traitors"}
    traitors = [card for faction in seats for card in offered.get(faction, ())]
    draws = {
        "circles": [seated.get(circle, "") for circle in PLAYER_CIRCLES],
        DECK: [*dealt, *after["deck"]],
        ROW: [hand[0] for faction, hand in hands.items() if faction != IXIANS],
        TRAITOR_DECK: [*traitors, *after["traitor_deck"]],
    }
    draws |= {pile: order(after) for pile, order in FIRST_ORDERS.items()}
    return [{"of": kind, "items": items} for kind, items in draws.items()]


def _beginning_with(first: Iterable[str], items: Sequence[str]) -> list[str]:
    order, rest = [], list(items)
    for item in first:
        if item in rest:
            rest.remove(item)
            order.append(item)
    return order + rest


class RecordedChance:
    """Each draw is the next of its kind in the phase that the game has reached, as one command can span several."""

    def __init__(self, game: Json, position: Callable[[], Position]) -> None:
        self.position = position
        self.phases = {(each["turn"], each["phase"]): each for each in game["phases"]}
        self.draws = {key: list(phase.get("chance", ())) for key, phase in self.phases.items()}
        self.draws[0, "setup"][:0] = _setup_draws(game)

    def shuffled(self, purpose: str, count: int, items: Sequence[str]) -> list[str]:
        p = self.position()
        if purpose in OWN_WAYS and (first := OWN_WAYS[purpose](self, p, items)) is not None:
            return _beginning_with(first, items)
        draws = self.draws.get((p.turn, p.phase), [])
        found = [each for each in draws if each["of"] == KINDS.get(purpose, purpose)]
        if purpose == DISCARD:
            found = self._discards(p, found, items)
        if not found:
            return list(items)
        draws.remove(found[0])
        return _beginning_with(found[0]["items"], items)

    def to_come(self, p: Position, kind: str) -> list[Json]:
        """The unused draws of a kind, from this phase to the end of the game."""
        phases = dropwhile(lambda phase: phase != (p.turn, p.phase), self.draws)
        return [each for phase in phases for each in self.draws[phase] if each["of"] == kind]

    def use(self, p: Position, kind: str) -> list[str] | None:
        draws = self.draws.get((p.turn, p.phase), [])
        found = next((each for each in draws if each["of"] == kind), None)
        return draws.pop(draws.index(found))["items"] if found else None

    def arrange(self, p: Position) -> None:
        for pile in p.piles.keys() & UNORDERED_PILES:
            p.piles[pile] = _beginning_with(OWN_WAYS[pile](self, p, p.piles[pile]) or (), p.piles[pile])

    def _discards(self, p: Position, draws: list[Json], items: Sequence[str]) -> list[Json]:
        """Those that this hand holds, and first any that it is without in the end: two hands may hold the same."""
        if p.stack[-1].kind_name() == "search":  # The Nullentropy Box shuffles the pile of that name.
            return []
        sheets = (self.phases[p.turn, p.phase].get("after") or {}).get("factions", {}) if draws else {}
        owners = [faction for faction, state in p.factions.items() if state.hand == list(items)]
        kept = [card for faction in owners for card in sheets.get(faction, {}).get("hand") or ()]
        held = [each for each in draws if each["items"][0] in items]
        return sorted(held, key=lambda each: kept.count(each["items"][0]) >= items.count(each["items"][0]))
