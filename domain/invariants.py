"""Laws that hold in every position: each force, card, leader and token is in exactly one place (GEN-2)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from msgspec.structs import astuple

from kanly.domain.components.factions import (
    BENE_GESSERIT,
    FACTIONS,
    HARKONNEN,
)
from kanly.domain.components.forces import NO_FORCES, Forces
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.hooks import Poll
from kanly.domain.position import (
    SPICE_PILES,
    TRAITOR_PILES,
    TREACHERY_PILES,
    Position,
    Rules,
)
from kanly.domain.rules.phases.battle.promises import broken_words
from kanly.domain.rules.phases.setup import BoxOpened, box_contents, starting_forces
from kanly.domain.rules.pieces.territories import atlas, present

# What is wrong with a module's own pieces.
INVARIANTS: Poll[Iterable[str]] = Poll()


def violations(p: Position) -> list[str]:
    """What is wrong with a position at rest; empty if nothing is."""
    if len(p.seats) < 2 or not set(p.seats) == set(p.factions) == set(p.storm_order) <= set(FACTIONS):
        return ["the seats, the storm order and the factions in play do not agree"]
    return [*_forces(p), *_spice_and_allies(p), *_cards_and_leaders(p), *broken_words(p), *chain(*INVARIANTS.all(p))]


def _forces(p: Position) -> Iterator[str]:
    locations_in = atlas(p).locations_in
    for faction, state in p.factions.items():
        heaps = [state.reserves, state.tanks]
        for territory, here in state.forces.items():
            heaps += here.values()
            if not here or NO_FORCES in here.values() or here.keys() - locations_in.get(territory, ()):
                yield f"{faction} have an empty or misplaced stack in {territory}"
        ordinary, elite, tokens = zip(*map(astuple, heaps), strict=True)
        if Forces(sum(ordinary), sum(elite)) != starting_forces(p.rules, faction) or min(ordinary + elite + tokens) < 0:
            yield f"the forces of {faction} do not add up"
        for territory in state.advisors:
            if faction != BENE_GESSERIT or territory not in state.forces or len(present(p, territory)) < 2:
                yield f"{faction} cannot have advisors in {territory}"


def _spice_and_allies(p: Position) -> Iterator[str]:
    if p.spice and (min(p.spice.values()) <= 0 or set(p.spice).difference(atlas(p).on_board)):
        yield "the board has an impossible heap of spice"
    for faction, state in p.factions.items():
        if not 0 <= state.pledge <= state.spice or min(state.waiting_spice.values(), default=1) <= 0:
            yield f"the spice or the pledge of {faction} is impossible"
        if state.ally and (state.ally not in p.factions or p.factions[state.ally].ally != faction):
            yield f"the alliance of {faction} is one-sided"


@lru_cache(maxsize=256)
def _box(rules: Rules, seats: tuple[FactionId, ...]) -> BoxOpened:
    return box_contents(rules, seats)


def _cards_and_leaders(p: Position) -> Iterator[str]:
    box = _box(p.rules, p.seats)
    hands = [card for state in p.factions.values() for card in state.hand]
    traitors = [card for state in p.factions.values() for card in state.traitors]
    for what, piles, held in (
        ("treachery", TREACHERY_PILES, hands),
        ("traitor", TRAITOR_PILES, traitors),
        ("spice", SPICE_PILES, []),
    ):
        found = sorted(chain(held, *[p.piles.get(pile, ()) for pile in piles]))
        printed = sorted(chain(*[box.piles[pile] for pile in piles]))
        if found != printed:
            odd = (Counter(found) - Counter(printed)) + (Counter(printed) - Counter(found))
            yield f"{what} cards are lost or doubled: {', '.join(sorted(odd))}"
    if p.leaders.keys() != box.leaders.keys():
        yield "a leader disc is lost or does not belong"
        return
    for leader, disc in p.leaders.items():
        away = box.leaders[leader] not in (None, disc.keeper)
        if (
            (away != disc.ghola and box.leaders[leader] is not None)
            or disc.captor not in (None, HARKONNEN)
            or (disc.dead and (disc.captor or not disc.deaths))
        ):
            yield f"{leader} is in no possible place"


def misplaced(p: Position, tokens: dict[str, str], printed: Iterable[str], zones: Iterable[str]) -> bool:
    """For tokens that lie in one of these zones, or each in a stronghold of its own."""
    placed = [zone for zone in tokens.values() if zone not in zones]
    strongholds = set(atlas(p).strongholds)
    return tokens.keys() != set(printed) or len(set(placed)) != len(placed) or not set(placed) <= strongholds
