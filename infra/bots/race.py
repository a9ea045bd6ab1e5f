"""Who may win at this Mentat Pause, and what that is worth to this seat."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple, TypeAlias

from kanly.domain.components.factions import ATREIDES, ECAZ, EMPEROR, FREMEN, HARKONNEN, RICHESE
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill

WIN = 100.0
# What playing on is worth to an average seat, and so what a rival's win costs.
PLAYING_ON = 35.0
# Standing one stronghold short of a win.
ONE_SHORT = 6.0
# The chance that a turn passes without a win.
STALEMATE = 0.8
# The Fremen's special victory (WIN-3) wants no stranger in these two, and none of those four in Tuek's Sietch.
SIETCHES = ("sietch_tabr", "habbanya_sietch")
SMUGGLERS_FOES = frozenset([ATREIDES, HARKONNEN, EMPEROR, RICHESE])

# For each stronghold, the chance that each side controls it, ours first, and last that Ecaz and its ally share it.
Control: TypeAlias = tuple[tuple[float, ...], ...]


class Standing(NamedTuple):
    """What the chances of a win are worth to us, and the chance that nobody wins this turn."""

    value: float
    goes_on: float


def _counts(chances: Iterable[float]) -> list[float]:
    """The chance of each number of successes."""
    counts = [1.0]
    for chance in chances:
        if chance > 0.02:
            counts = [a * (1 - chance) + b * chance for a, b in zip([*counts, 0], [0, *counts], strict=True)]
    return counts


class Race:
    def __init__(self, s: Situation) -> None:
        self.s = s
        self.sides = [s.side, *dict.fromkeys(tuple(sorted(s.side_of(each))) for each in s.rivals)]
        self.side_of = {faction: index for index, side in enumerate(self.sides) for faction in side}
        self.turns_left = s.view.rules.turn_limit - s.view.turn
        # How much forces and spice still count, beside a win.
        self.material = 1.0 if self.turns_left or not s.can(Skill.EYES_THE_WIN) else 0.1
        self._needed = [s.needed(side) for side in self.sides]
        self._standings: dict[Control, Standing] = {}

    def standing(self, control: Control) -> Standing:
        """What it is worth that sides may win at this Mentat Pause, or stand one stronghold short."""
        if not self.s.can(Skill.EYES_THE_WIN):
            return Standing(0.0, 1.0)
        if control not in self._standings:
            wins, near = [], []
            for index, needed in enumerate(self._needed):
                counts = _counts(each[index] for each in control)
                wins.append(sum(counts[needed:]))
                near.append(sum(counts[needed - 1 : needed]))
            if (ecaz := self.side_of.get(ECAZ)) is not None:
                wins[ecaz] = max(wins[ecaz], sum(_counts(each[-1] for each in control)[3:]))
            goes_on = prod(1 - win for win in wins)
            ours = 1 - prod(1 - wins[index] for index in self._winning_for_us)
            footing = self.material * ONE_SHORT * (near[0] - 0.5 * sum(near[1:]))
            self._standings[control] = Standing(WIN * ours + goes_on * (self._playing_on(control) + footing), goes_on)
        return self._standings[control]

    @cached_property
    def _winning_for_us(self) -> set[int]:
        """Our side, and on the turn that the Bene Gesserit predicted, the side whose win would be theirs."""
        s = self.s
        if s.can(Skill.SCHEMES) and s.own.prediction and s.own.prediction[1] == s.view.turn:
            return {0, self.side_of[s.own.prediction[0]]}
        return {0}

    # When time runs out

    def _if_time_favours(self, heir: str | None) -> float:
        if heir is None:
            return PLAYING_ON
        return PLAYING_ON + STALEMATE**self.turns_left * (WIN * (heir in self.s.side) - PLAYING_ON)

    def _playing_on(self, control: Control) -> float:
        usual = self._if_time_favours(self.s.heir)
        if self.turns_left or FREMEN not in self.side_of or not self.s.can(Skill.SCHEMES):
            return usual
        return usual + self._fremen_special(control) * (self._if_time_favours(FREMEN) - usual)

    def _fremen_special(self, control: Control) -> float:
        """The chance of the Fremen's special victory, which comes before the Guild's."""
        by_stronghold = dict(zip(self.s.strongholds, control, strict=True))
        strangers = [self._held_by(each, by_stronghold[each], self.side_of.keys() - {FREMEN}) for each in SIETCHES]
        foes = self._held_by("tueks_sietch", by_stronghold["tueks_sietch"], SMUGGLERS_FOES)
        return prod(1 - chance for chance in (*strangers, foes))

    def _held_by(self, stronghold: str, chances: Sequence[float], factions: Iterable[str]) -> float:
        """The chance that one of these factions holds it. A side holds it through whoever stands there now."""
        total, there = 0.0, self.s.fighters(stronghold)
        for side, chance in zip(self.sides, chances, strict=False):
            holders = [each for each in side if each in there] or ([self.s.me] if self.s.me in side else list(side))
            total += chance * len(set(holders).intersection(factions)) / len(holders)
        return min(1.0, total)
