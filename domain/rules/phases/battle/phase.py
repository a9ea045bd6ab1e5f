"""Phase 7: who must fight where, and in what order (BAT-1, BAT-2)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.engine.frames import Next, again, decision, done, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.battle import Battle
from kanly.domain.rules.phases.order import BEFORE_ANYONE_ACTS, InOrder, in_order
from kanly.domain.rules.pieces.territories import (
    atlas,
    forces_at,
    in_storm,
    is_neutral,
    occupants,
    occupies,
    places_held,
)


def _stretches(p: Position, faction: str, territory: str) -> set[bool]:
    """Which side of the storm the faction's forces are on. A territory's sectors lie in a line."""
    sides, past_storm = set(), False
    for location in atlas(p).locations_in[territory]:
        if in_storm(p, location):
            past_storm = True
        elif forces_at(p, faction, location):
            sides.add(past_storm)
    return sides


def battles_of(p: Position, faction: str) -> dict[str, list[str]]:
    """The territories where the faction must fight, and against whom."""
    battles = {}
    for territory in places_held(p, faction):
        if occupies(p, faction, territory):
            enemies = [
                other
                for other in occupants(p, territory)
                if other not in (faction, p.factions[faction].ally)
                and _stretches(p, faction, territory) & _stretches(p, other, territory)
            ]
            if enemies and not is_neutral(p, territory):
                battles[territory] = enemies
    return battles


class BattlePhase(InOrder):
    shown = "Battles"
    queue = "battles"
    aggressors: tuple[str, ...] = ()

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
                return self._prompt(faction, battles)
        return None

    def _prompt(self, faction: str, battles: dict[str, list[str]]) -> Prompt:
        def form(ask: Ask) -> Next:
            territory = ask.one_of("territory", "Where", "territory", list(battles))
            opponent = ask.one_of("against", "Against whom", "faction", battles[territory])
            if faction not in self.aggressors:
                ask.commit().note(self, aggressors=(*self.aggressors, faction))
            return again(Battle(territory, faction, opponent))

        return Prompt(faction, "pick_battle", "Pick your next battle.", "BAT-2", form, obvious=True)
