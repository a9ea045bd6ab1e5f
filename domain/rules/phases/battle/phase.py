"""Phase 7: who must fight where, and in what order (BAT-1, BAT-2)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.frames import Next, again, decision, done, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.battle import Battle
from kanly.domain.rules.phases.battle.field import stretches
from kanly.domain.rules.phases.order import BEFORE_ANYONE_ACTS, InOrder, in_order
from kanly.domain.rules.pieces.territories import (
    atlas,
    forces_at,
    is_neutral,
    occupants,
    occupies,
    partner_of,
    places_held,
)


def meetings(p: Position, territory: TerritoryId, faction: FactionId, other: FactionId) -> list[tuple[str, ...]]:
    """The stretches of the territory in which both have forces. Each is a battle."""
    return [
        stretch
        for stretch in stretches(p, territory)
        if all(any(forces_at(p, each, location) for location in stretch) for each in (faction, other))
    ]


def battles_of(p: Position, faction: FactionId) -> dict[TerritoryId, list[FactionId]]:
    """The territories where the faction must fight, and against whom."""
    battles = {}
    for territory in places_held(p, faction):
        if occupies(p, faction, territory):
            enemies = [
                other
                for other in occupants(p, territory)
                if other not in (faction, p.factions[faction].ally) and meetings(p, territory, faction, other)
            ]
            if enemies and not is_neutral(p, territory):
                battles[territory] = enemies
    return battles


def _opponents(p: Position, territory: TerritoryId, faction: FactionId, enemies: list[FactionId]) -> list[FactionId]:
    """Partners who would fight as one side are one choice (OCC-3)."""
    if len(enemies) < 2 or not atlas(p).places[territory].on_board:
        return enemies
    met = {each: meetings(p, territory, faction, each) for each in enemies}
    return [
        each
        for index, each in enumerate(enemies)
        if not ((partner := partner_of(p, each)) in enemies[:index] and met[partner] == met[each])
    ]


BATTLES = "battles"


class BattlePhase(InOrder):
    shown = "Battles"
    queue = BATTLES
    aggressors: tuple[FactionId, ...] = ()

    def still_to_come(self, p: Position) -> Sequence[str]:
        return [each for each in p.storm_order if each not in self.aggressors]

    @stage
    def ordering(self, t: Table) -> Next:
        if not any(battles_of(t.p, faction) for faction in t.p.seats):
            return done()
        return BEFORE_ANYONE_ACTS.run(t, self)

    @decision
    def pick(self, p: Position) -> Waiting:
        for faction in in_order(p, self.queue, p.storm_order):
            if battles := battles_of(p, faction):
                return self._prompt(p, faction, battles)
        return None

    def _prompt(self, p: Position, faction: FactionId, battles: dict[TerritoryId, list[FactionId]]) -> Prompt:
        def form(ask: Ask) -> Next:
            territory = ask.one_of("territory", "Where", "territory", list(battles))
            opponent = ask.one_of(
                "against", "Against whom", "faction", _opponents(p, territory, faction, battles[territory])
            )
            grounds = {stretch[0]: stretch for stretch in meetings(p, territory, faction, opponent)}
            first = next(iter(grounds))
            if len(grounds) > 1:
                label = "On which side of the storm first"
                first = ask.one_of("side", label, "location", list(grounds), rule="BAT-3", optional=True)
            ground = () if grounds[first] == atlas(p).locations_in[territory] else grounds[first]
            if faction not in self.aggressors:
                ask.commit().note(self, aggressors=(*self.aggressors, faction))
            return again(Battle(territory, faction, opponent, locations=ground))

        return Prompt(faction, "pick_battle", "Pick your next battle.", "BAT-2", form, obvious=True)
