"""Who is where: the questions that every phase asks of the board, each answered once."""

from __future__ import annotations

from kanly.domain.board.places import POLAR, Atlas, Place, atlas_with, printed_sector, territory_of
from kanly.domain.components.forces import NO_FORCES, Forces, Group, without
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.hooks import Poll, Question
from kanly.domain.position import FactionState, Position

# The places that a module adds to the printed map, as things stand. All of them are public.
PLACES: Poll[tuple[Place, ...]] = Poll()
# The allies who may share a territory and count as one faction there; the first controls it (OCC-1).
PARTNERS: Question[tuple[FactionId, FactionId]] = Question()
# Do advisors count for nothing between allies?
ADVISORS_STAND_ASIDE: Question[bool] = Question()
# Pieces of this faction that may not be moved or shipped from where they lie.
PINNED: Question[FactionId, Forces] = Question()

IN_STORM = Bar("STORM-7", "it is in the storm.")
FULL = Bar("GEN-4", "two other factions occupy it.")


def atlas(p: Position) -> Atlas:
    """The places that exist now."""
    added: tuple[Place, ...] = ()
    for call in PLACES.in_play(p):
        added += call(p) or ()
    return atlas_with(*added)


def in_storm(p: Position, location: str) -> bool:
    return (printed_sector(location) or atlas(p).sector_of[location]) == p.storm


def storm_bars(p: Position) -> dict[str, Bar]:
    return dict.fromkeys(atlas(p).in_sector[p.storm], IN_STORM)


def is_sheltered(p: Position, place: Place) -> bool:
    return place.sheltered and not (place.behind_shield_wall and p.shield_wall_destroyed)


def is_neutral(p: Position, territory: TerritoryId) -> bool:
    """Nobody fights there, allies may share it, and nobody is an advisor (BAT-1, ALLY-5, ADV-1)."""
    return atlas(p).places[territory].kind == POLAR


def strongholds_on_map(p: Position) -> list[TerritoryId]:
    now = atlas(p)
    return [each for each in now.strongholds if now.places[each].on_board]


def on_board(p: Position, faction: FactionId) -> list[TerritoryId]:
    """The territories where the faction has forces. A place off the board is no territory."""
    places = atlas(p).places
    return sorted(each for each in p.factions[faction].forces if places[each].on_board)


def at_home(state: FactionState, home: TerritoryId) -> Forces:
    """The part of a faction's reserves that stands on this one of its homes."""
    return state.reserves - state.at_second_home if home == state.homes[0] else state.at_second_home


def _stack(state: FactionState, territory: TerritoryId) -> Group:
    if territory in state.homes:
        return {territory: forces} if (forces := at_home(state, territory)) else {}
    return state.forces.get(territory, {})


def places_held(p: Position, faction: FactionId) -> list[TerritoryId]:
    """Every place where the faction has forces, on the board or off it."""
    state = p.factions[faction]
    return sorted(
        [*state.forces, *(home for home in state.homes if at_home(state, home))] if state.homes else state.forces
    )


def forces_in(p: Position, faction: FactionId, territory: TerritoryId) -> Group:
    return dict(sorted(_stack(p.factions[faction], territory).items()))


def forces_at(p: Position, faction: FactionId, location: str) -> Forces:
    return _stack(p.factions[faction], territory_of(location)).get(location, NO_FORCES)


def unpinned(p: Position, faction: FactionId, group: Group) -> Group:
    return without(group, dict.fromkeys(group, pinned)) if (pinned := PINNED.first(p, faction)) else group


def free_to_leave(p: Position, faction: FactionId, territory: TerritoryId) -> Group:
    here = _stack(p.factions[faction], territory)
    return unpinned(p, faction, {location: here[location] for location in sorted(here) if not in_storm(p, location)})


def present(p: Position, territory: TerritoryId) -> list[FactionId]:
    """Factions with any force there, advisors too, in storm order."""
    return [
        faction
        for faction in p.storm_order
        if territory in (state := p.factions[faction]).forces
        or (territory in state.homes and at_home(state, territory))
    ]


def occupies(p: Position, faction: FactionId, territory: TerritoryId) -> bool:
    """GEN-3: advisors do not occupy."""
    state = p.factions[faction]
    if territory in state.forces:
        return territory not in state.advisors
    return territory in state.homes and bool(at_home(state, territory))


def occupants(p: Position, territory: TerritoryId) -> list[FactionId]:
    return [each for each in present(p, territory) if territory not in p.factions[each].advisors]


def partner_of(p: Position, faction: FactionId) -> FactionId | None:
    pair = PARTNERS.first(p)
    return p.factions[faction].ally if pair and faction in pair else None


def ally_in_the_way(p: Position, faction: FactionId, territory: TerritoryId, as_advisors: bool | None = None) -> bool:
    """ALLY-5 to ALLY-7: an ally's forces are there, and the two may not share it.

    Left out, `as_advisors` is what the faction's own forces there are.
    """
    ally = p.factions[faction].ally
    if ally is None or territory not in p.factions[ally].forces or is_neutral(p, territory):
        return False
    advising = territory in p.factions[faction].advisors if as_advisors is None else as_advisors
    if (advising or territory in p.factions[ally].advisors) and ADVISORS_STAND_ASIDE.first(p):
        return False
    return partner_of(p, faction) is None or not atlas(p).places[territory].on_board


def full_strongholds(p: Position, faction: FactionId) -> list[TerritoryId]:
    """GEN-4: those that two other factions occupy. Partners count as one."""
    pair = PARTNERS.first(p) or ()
    first: dict[TerritoryId, str] = {}
    full: list[TerritoryId] = []
    holding_two = atlas(p).holding_two
    for other, state in p.factions.items():
        if other == faction or (other in pair and faction in pair):
            continue
        side = pair[0] if pair and other in pair else other
        for stronghold in state.forces:
            occupied = stronghold in holding_two and stronghold not in state.advisors
            if occupied and first.setdefault(stronghold, side) != side and stronghold not in full:
                full.append(stronghold)
    return sorted(full)


def controller(p: Position, territory: TerritoryId) -> FactionId | None:
    there = occupants(p, territory)
    if len(there) == 1:
        return there[0]
    pair = PARTNERS.first(p)
    return pair[0] if pair and sorted(pair) == sorted(there) else None


def has_ornithopters(p: Position, faction: FactionId) -> bool:
    return any(occupies(p, faction, each) for each in atlas(p).with_ornithopters)
