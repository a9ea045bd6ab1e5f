"""What the factions that have yet to ship this turn may do to a stronghold."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import FACTIONS, FREMEN, GUILD
from kanly.domain.components.ids import FactionId
from kanly.infra.bots.odds import Odds, chance_to_win
from kanly.infra.bots.situation import Situation

# The appeal of doing something else, beside that of a stronghold that is sure to fall, which is 1.
OTHER_BUSINESS = 0.4
# Of all that it could send to a battle that it is already in, the share that a faction sends on average.
REINFORCES = 0.35


class Threats:
    def __init__(self, s: Situation, odds: Odds) -> None:
        self.s, self.odds = s, odds

    def to(self, stronghold: str, holder: tuple[float, str] | None) -> Iterator[tuple[str, float]]:
        """Each faction that may come, with the chance that it comes and wins. `holder` is a might and whose it is.

        A faction strikes once, and the softer its other targets are, the less likely here.
        """
        for faction, targets in self._targets.items():
            if stronghold in targets and not (holder and holder[1] in self.s.side_of(faction)):
                wins = self._wins(faction, targets[stronghold][0], holder)
                elsewhere = sum(appeal for each, (_, appeal) in targets.items() if each != stronghold)
                yield faction, wins * wins**2 / (wins**2 + elsewhere + OTHER_BUSINESS)

    def reinforcements(self, faction: str, territory: str) -> float:
        """What a faction that stands there may yet add to its dial."""
        force, _ = self._targets.get(faction, {}).get(territory, (0.0, 0.0))
        return REINFORCES * force

    def _wins(self, faction: str, force: float, holder: tuple[float, str] | None) -> float:
        return chance_to_win(force - 0.5 - holder[0] + self.odds.edge(faction, holder[1])) if holder else 1.0

    @cached_property
    def _targets(self) -> dict[str, dict[str, tuple[float, float]]]:
        """By faction and stronghold: what it could dial there, and the appeal of trying as the board now stands."""
        s = self.s
        found: dict[str, dict[str, tuple[float, float]]] = {each: {} for each in s.still_to_ship}
        for stronghold in s.strongholds:
            there = s.fighters(stronghold)
            holder = next(((s.might(each, there[each], self.odds.purse(each)), each) for each in there), None)
            for faction in found if not s.in_storm(s.atlas.locations_in[stronghold][0]) else ():
                if force := self.striking_force(faction, stronghold):
                    open_to_it = len(there) < 2 and not (holder and holder[1] in s.side_of(faction))
                    found[faction][stronghold] = (force, self._wins(faction, force, holder) ** 2 * open_to_it)
        return found

    def striking_force(self, faction: str, territory: str) -> float:
        """The most it could dial after sending all it can afford to this stronghold."""
        s, state = self.s, self.s.view.factions[faction]
        location, purse = s.atlas.locations_in[territory][0], self.odds.purse(faction)
        reach = 3 if s.has_ornithopters(faction) else 2 if faction == FREMEN else 1
        near = s.within(location, reach)
        marching = max(
            (
                forces.total - 3 * (territory_of(each) in s.strongholds)
                for each, forces in state.forces.items()
                if each in near and each != location
            ),
            default=0,
        )
        shipped = min(state.reserves.total, purse * (2 if GUILD in s.side_of(faction) else 1))
        if not FACTIONS[FactionId(faction)].off_planet:
            shipped = state.reserves.total * (territory in ("sietch_tabr", "habbanya_sietch", "carthag", "arrakeen"))
        elif territory == s.view.aftermath or s.atlas.places[territory].only_for not in (None, faction):
            shipped = 0
        count = shipped + max(0, marching)
        return count if faction == FREMEN or not s.advanced else count / 2 + max(0, min(count, purse - shipped)) / 2
