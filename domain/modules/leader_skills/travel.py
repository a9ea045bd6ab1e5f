"""Skills on a faction's own turn: the Smuggler's shipment, and the Planetologist's and the Sandmaster's moves."""

from __future__ import annotations

from itertools import product

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.forces import RESERVES, Group, together
from kanly.domain.components.ids import TerritoryId
from kanly.domain.components.skills import PLANETOLOGIST, SANDMASTER, SMUGGLER
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.ground import heaps_in
from kanly.domain.modules.leader_skills.skills import user_of
from kanly.domain.position import Position
from kanly.domain.rules.phases.arrival import by_origin
from kanly.domain.rules.phases.movement import MOVE_AIDS, MOVE_DETAILS, MOVE_MADE, RANGE, Moving, Range, Survey
from kanly.domain.rules.phases.shipment import ONE_MORE_FREE, Shipping
from kanly.domain.rules.pieces.spice import pay
from kanly.domain.rules.pieces.territories import atlas, has_ornithopters, present

LONGEST = 3


@ONE_MORE_FREE.of(SKILLED)
def smuggled_force(p: Position, shipping: Shipping, origin: str, to: str) -> str | None:
    if shipping.source != Shipping.source or user_of(p, SMUGGLER) != shipping.faction or to not in atlas(p).on_board:
        return None
    off_planet = FACTIONS[shipping.faction].off_planet if origin == RESERVES else not atlas(p).places[origin].on_board
    return "SKILL-60" if off_planet and not present(p, territory_of(to)) else None


@MOVE_AIDS.of(SKILLED)
def longer_range(p: Position, move: Moving) -> str | None:
    """With ornithopters it helps only advisors."""
    helps = not has_ornithopters(p, move.faction) or p.factions[move.faction].advisors
    return PLANETOLOGIST if helps and user_of(p, PLANETOLOGIST) == move.faction else None


@RANGE.of(SKILLED)
def planetologist_range(p: Position, move: Moving, terms: Range) -> None:
    if PLANETOLOGIST in move.aids:
        terms.plain, terms.for_advisors = min(terms.plain + 1, LONGEST), terms.for_advisors + 1
        terms.aided = terms.aided and min(terms.aided + 1, LONGEST)


@RANGE.of(SKILLED)
def no_aid_between_worlds(p: Position, move: Moving, terms: Range) -> None:
    if PLANETOLOGIST in move.aids:
        terms.crossings = {}


@MOVE_DETAILS.of(SKILLED)
def second_territory(p: Position, ask: Ask, move: Moving) -> None:
    """Not with the longer range, nor in a flight of the Ornithopter card (SKILL-50)."""
    if user_of(p, PLANETOLOGIST) != move.faction or PLANETOLOGIST in move.aids or move.with_aids(()).range(p).flown:
        return
    if move.to not in atlas(p).on_board:
        return
    survey, taken = Survey(p, move), by_origin(move.group)
    others = [each for each in move.origins(p) if each not in taken and move.to in survey.destinations(each)]
    if others and (origin := ask.one_or_none("also_from", "Planetologist: also from", "territory", others, "SKILL-48")):
        group, aided = survey.ask_group(ask, origin, move.to, "also_")
        move.group, move.aided = move.group | group, move.aided or aided


def _ways(
    survey: Survey, part: Group, to: str, aided: bool, heaps: frozenset[TerritoryId]
) -> set[frozenset[TerritoryId]]:
    """For each legal path of one part of a move, the territories with spice that it enters."""
    p, home = survey.p, territory_of(next(iter(part)))
    if home in p.factions[survey.faction].advisors:
        return {frozenset()}
    most = survey.range.of_group(False, aided and (not survey.range.needs_elite or together(part).elite > 0))
    frontier = [(start, 0, frozenset[TerritoryId]()) for start in part]
    seen = set(frontier)
    while frontier:
        here, borders, entered = frontier.pop()
        if territory_of(here) in survey.full and territory_of(here) != home:
            continue
        for there in survey.atlas.neighbours[here]:
            territory = territory_of(there)
            step = (there, borders + (territory != territory_of(here)), entered | (heaps & {territory}))
            if step[1] <= most and survey.atlas.sector_of[there] != p.storm and step not in seen:
                seen.add(step)
                frontier.append(step)
    return {entered for location, _, entered in seen if location == to}


def _hauls(survey: Survey, move: Moving, aided: bool) -> list[frozenset[TerritoryId]]:
    """The largest sets of territories with spice that the move can cover, with one path from each start."""
    parts = by_origin(move.group)
    heaps = frozenset(map(territory_of, survey.p.spice)) - parts.keys()
    each_way = product(*(_ways(survey, part, move.to, aided, heaps) for part in parts.values()))
    covered = {frozenset[TerritoryId]().union(*ways) for ways in each_way}
    return sorted((one for one in covered if one and not any(one < other for other in covered)), key=sorted)


@MOVE_DETAILS.of(SKILLED)
def spice_on_the_way(p: Position, ask: Ask, move: Moving) -> None:
    if user_of(p, SANDMASTER) != move.faction or not p.spice or move.to not in atlas(p).on_board:
        return
    survey = Survey(p, move)
    hauls = {"_and_".join(sorted(haul)): sorted(haul) for haul in _hauls(survey, move, aided=True)}
    if not hauls:
        return
    ways = sorted(hauls, key=lambda way: -len(hauls[way]))
    way = ask.one_of("by_way_of", "By way of", "word", ways, rule="SKILL-58", optional=True) if ways[1:] else ways[0]
    move.via = ask.some_of("spice_from", "Sandmaster: take 1 spice from", "territory", hauls[way], suggest=hauls[way])
    # A detour may need the faction's own longer range, which a Karama can stop.
    move.aided |= bool(move.via) and not any(haul.issuperset(move.via) for haul in _hauls(survey, move, aided=False))


@MOVE_MADE.of(SKILLED)
def gather_on_the_way(t: Table, move: Moving) -> None:
    for territory in move.via:
        for location in heaps_in(t.p, territory)[:1]:
            pay(t, "SKILL-57", location, move.faction, 1, SANDMASTER)
