"""How good the board would be for this seat if its forces stood so. The unit is one spice."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple, TypeAlias

from kanly.domain.board.paths import within_range
from kanly.domain.board.places import Atlas, territory_of
from kanly.domain.components.board import POLAR_SINK
from kanly.domain.components.factions import ECAZ, FREMEN, IXIANS
from kanly.domain.components.forces import NO_FORCES, Forces
from kanly.infra.bots.odds import Odds, chance_to_win
from kanly.infra.bots.race import Control, Race
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.threats import Threats
from kanly.infra.bots.worlds import lure

ORNITHOPTERS = 2.0
FORCE = 1.3
# A force on the board, over one in reserves: in a stronghold, one move from one, and further away.
AT_HOME, IN_REACH, ASTRAY = 0.4, 0.2, -0.4
# The chance that the next spice card is a worm.
WORM = 0.28
CHARITY = 2


class Stack(NamedTuple):
    """This seat's forces in one territory, taken to be in one sector."""

    location: str
    forces: Forces
    advisors: bool = False


Layout: TypeAlias = dict[str, Stack]
# By side, ours first: the most it can dial, and whose leader it has.
Powers: TypeAlias = dict[int, tuple[float, str]]


class Prospect(NamedTuple):
    """What a territory is worth, and the chance for each side, ours first, to control it at the Mentat Pause.

    A last entry is the chance that Ecaz and its ally hold it together.
    """

    value: float
    control: tuple[float, ...] = ()


def spice_worth(spice: float) -> float:
    """The first few matter most: they are this turn's shipment and next turn's card."""
    return min(spice, 6) * 0.45 + min(spice, 16) * 0.5 + spice * 0.25


def savings(spice: float) -> float:
    """What spice is worth once this turn's buying is done: charity makes good the last two."""
    return spice_worth(max(spice, CHARITY - 0.2 * (CHARITY - spice)))


@lru_cache(maxsize=8192)
def _strongholds_within(atlas: Atlas, location: str, reach: int) -> int:
    return sum(atlas.place_of(each).stronghold for each in within_range(atlas, location, reach, 0))


class Outlook:
    def __init__(self, s: Situation) -> None:
        self.s, self.odds = s, Odds(s)
        self.race = Race(s)
        self.sides, self._side_of, self.material = self.race.sides, self.race.side_of, self.race.material
        self._prospects: dict[tuple[str, Stack | None, int], Prospect] = {}
        self._contested = {each for each in s.occupied if each != POLAR_SINK and s.enemies(each)}
        self._threats = Threats(s, self.odds)
        self._camps: dict[str, float] = {}
        self._reach = 3 if s.has_ornithopters(s.me) else 2 if s.me == FREMEN else 1

    @cached_property
    def layout(self) -> Layout:
        s, layout = self.s, Layout()
        for location in sorted(s.mine.forces, key=lambda each: (each in s.view.spice, s.mine.forces[each].total)):
            if not s.atlas.place_of(location).on_board:
                continue
            territory = territory_of(location)
            stack = s.stack(territory)
            forces = Forces(
                stack.ordinary + stack.no_field * min(s.own.no_field or 0, s.mine.reserves.total), stack.elite
            )
            layout[territory] = Stack(location, forces, territory in s.mine.advisors)
        return layout

    def value(self, layout: Mapping[str, Stack], spice: int) -> float:
        """With this much spice left to fight with and to keep. Forces and spice count only if the game goes on."""
        assets, control = self._assets(layout, spice)
        race = self.race.standing(control)
        return race.value + race.goes_on * self.material * (assets - self._assets_now)

    @cached_property
    def _assets_now(self) -> float:
        return self._assets(self.layout, self.s.spice)[0]

    def _assets(self, layout: Mapping[str, Stack], spice: int) -> tuple[float, Control]:
        s = self.s
        fronts = [each for each, stack in layout.items() if each in self._contested and not stack.advisors]
        support = min(20, spice // len(fronts)) if fronts and self.s.advanced else 0
        # Only one battle gets the best leader.
        value = savings(spice) - 1.5 * max(0, len(fronts) - 1)
        control = []
        for territory in self.s.strongholds:
            prospect = self.prospect(territory, layout.get(territory), support if territory in fronts else 0)
            value += prospect.value
            control.append(prospect.control)
        for territory, stack in layout.items():
            if territory not in s.strongholds:
                value += self.prospect(territory, stack, support if territory in fronts else 0).value
        if any(
            city in layout and not layout[city].advisors and city not in fronts for city in s.atlas.with_ornithopters
        ):
            value += ORNITHOPTERS
        elif self._reach == 3 and self.s.can(Skill.LOOKS_AHEAD):
            value -= (IN_REACH - ASTRAY) * self._stranded(layout)
        return value, tuple(control)

    def _stranded(self, layout: Mapping[str, Stack]) -> int:
        """The forces that would be too far from any stronghold, once our ornithopters are gone."""
        on_foot = 2 if self.s.me == FREMEN else 1
        return sum(
            each.forces.total
            for each in layout.values()
            if not _strongholds_within(self.s.atlas, each.location, on_foot)
        )

    def prospect(self, territory: str, stack: Stack | None, support: int) -> Prospect:
        key = (territory, stack, support)
        if key not in self._prospects:
            self._prospects[key] = self._prospect(territory, stack, support)
        return self._prospects[key]

    def race_if(self, stronghold: str, holder: str | None) -> float:
        """The race, if the battle for this stronghold leaves it to that faction, or empty."""
        s, side = self.s, self._side_of.get(holder or "")
        shared = holder is not None and ECAZ in s.side_of(holder) and len(s.fighters(stronghold)) > 2
        settled = (*(float(index == side) for index in range(len(self.sides))), float(shared))
        return self.race.standing(
            tuple(
                settled if each == stronghold else self.prospect(each, self.layout.get(each), s.spice // 2).control
                for each in s.strongholds
            )
        ).value

    def camp(self, location: str) -> float:
        """How good a place this is for a force to wait: near a stronghold, and safe from storm and worm."""
        if location not in self._camps:
            self._camps[location] = self._camp(location)
        return self._camps[location]

    @cached_property
    def full(self) -> tuple[str, ...]:
        """Strongholds, and the like, that two other factions occupy."""
        return tuple(each for each in self.s.atlas.holding_two if len(self.s.fighters(each).keys() - {self.s.me}) > 1)

    # One territory

    def _prospect(self, territory: str, stack: Stack | None, support: int) -> Prospect:
        s = self.s
        ours = stack.forces if stack and not stack.advisors else NO_FORCES
        value = 0.6 * FORCE * stack.forces.total * (territory in s.strongholds) if stack and stack.advisors else 0.0
        if stack and s.ally_in_the_way(territory):
            value, ours = -2 * FORCE * stack.forces.total - 2, NO_FORCES
        location = stack.location if stack else s.atlas.locations_in[territory][0]
        others = s.fighters(territory) if territory != POLAR_SINK else {}
        armies = {each: forces for each, forces in others.items() if each != s.me} | ({s.me: ours} if ours else {})
        powers = self._powers(armies, support, territory)
        chances = self._chances(powers, fought=not s.in_storm(location))
        left = float(sum(forces.total for each, forces in armies.items() if each in s.side))
        if left and len(powers) > 1:
            if s.in_storm(location):
                foothold = s.weights.stronghold / 3 * (territory in s.strongholds)
                return Prospect(value + foothold, (0.0,) * (len(self.sides) + 1))
            toll, left = self._battle(armies, powers, chances[0], support if ours and s.me != FREMEN else 0)
            value += toll
        if territory not in s.strongholds:
            return Prospect(value + chances[0] * (self._harvest(location, left, ours) + left * self.camp(location)))
        held, chances = self._stronghold(territory, powers, chances, left)
        ecaz = self._side_of.get(ECAZ, 0)
        together = ECAZ in armies and s.view.factions[ECAZ].ally in armies
        return Prospect(value + held, (*chances, chances[ecaz] * together))

    def _battle(self, armies: Mapping[str, Forces], powers: Powers, won: float, support: int) -> tuple[float, float]:
        """What the fighting itself is worth, and the forces that our side would have left after a win."""
        s, (might, leader) = self.s, powers[0]
        friendly = sum(forces.total for each, forces in armies.items() if each in s.side)
        beaten = sum(forces.total for forces in armies.values()) - friendly
        needed = max(theirs - self.odds.edge(leader, enemy) + 1 for theirs, enemy in list(powers.values())[1:])
        dialed = max(0.0, min(needed, might - 0.5))
        left = friendly * (1 - dialed / max(might, 0.5))
        victory, defeat = FORCE * (left - friendly + s.weights.spite * beaten), FORCE * friendly + s.weights.defeat
        return won * victory - (1 - won) * defeat - 0.7 * min(dialed, support), left

    def _stronghold(
        self, territory: str, powers: Powers, chances: list[float], left: float
    ) -> tuple[float, list[float]]:
        """What it is worth, and each side's chance to control it once those yet to ship have had their say."""
        s, weights, won = self.s, self.s.weights, chances[0]
        # Nobody else can enter where two sides already stand.
        if s.can(Skill.LOOKS_AHEAD) and len(powers) < 2:
            for faction, takes in self._threats.to(territory, next(iter(powers.values()), None)):
                chances = [each * (1 - takes) for each in chances]
                chances[self._side_of[faction]] += takes
        overrun = 0.7 * FORCE * left * max(0.0, won - chances[0])
        worth = weights.stronghold + 1.5 * s.atlas.places[territory].income * s.advanced
        safety = 0.5 + 0.5 * left / (left + (1 if s.is_mobile(territory) else weights.half_safe))
        lost_to_rivals = weights.spite * weights.stronghold * sum(chances[1:])
        return chances[0] * (worth * safety + AT_HOME * left) - lost_to_rivals - overrun, chances

    def _powers(self, armies: Mapping[str, Forces], support: int, territory: str) -> Powers:
        s = self.s
        powers: Powers = {}
        for faction in sorted(armies, key=lambda each: (self._side_of[each], each == ECAZ)):
            side = self._side_of[faction]
            might = s.might(faction, armies[faction], support if faction == s.me else self.odds.purse(faction))
            if s.can(Skill.LOOKS_AHEAD) and side and len(armies) > 1:
                might += self._threats.reinforcements(faction, territory)
            if side in powers:
                powers[side] = (powers[side][0] + (armies[faction].total + 1) // 2, powers[side][1])
            else:
                powers[side] = (might, faction)
        return powers

    def _chances(self, powers: Powers, fought: bool) -> list[float]:
        chances = [0.0] * len(self.sides)
        for side, (might, faction) in powers.items():
            if fought or len(powers) == 1:
                # A winner who dials its last force holds nothing.
                chances[side] = prod(
                    chance_to_win(might - 0.5 - theirs + self.odds.edge(faction, enemy))
                    for other, (theirs, enemy) in powers.items()
                    if other != side
                )
        return chances

    def _harvest(self, location: str, left: float, ours: Forces) -> float:
        s = self.s
        rate = 3 if self._reach == 3 or (s.me == IXIANS and ours.elite) else 2
        harvest = min(s.view.spice.get(location, 0), rate * left) if ours else 0
        return savings(s.spice // 2 + harvest) - savings(s.spice // 2) + (lure(s, location) if ours else 0)

    def _camp(self, location: str) -> float:
        s = self.s
        storm, worm = s.storm_risk(location), WORM * (territory_of(location) in s.view.worm_targets.values())
        if territory_of(location) in s.view.worm_targets.values() and (coming := s.learned("spice_card")):
            worm = 0.9 if coming[0] == "shai_hulud" else 0.15 * s.advanced
        if FREMEN in s.side:
            storm, worm = storm / (2 if s.advanced and s.me == FREMEN else 1), 0
        near = _strongholds_within(s.atlas, location, self._reach)
        poised = IN_REACH + 0.02 * near if near else ASTRAY
        lost = 1 - (1 - storm) * (1 - worm)
        return (1 - lost) * poised - lost * FORCE
