"""What forces are worth on the dial, and so which dials are legal and what they cost (BAT-5, SUP-1, SUP-2)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.forces import Forces, together
from kanly.domain.engine.hooks import Adjustment, Poll, Question
from kanly.domain.position import Plan, Position, Side
from kanly.domain.rules.phases.battle.field import in_battle

# What are this side's troops worth?
STRENGTH: Adjustment[Side, Strength] = Adjustment()
# Forces in the battle that a plan with these cards spends otherwise, and so cannot dial.
HELD_BACK: Poll[Side, Plan, Forces] = Poll()
# Do forces fight without spice, although the game is Advanced?
WITHOUT_SUPPORT: Question[bool] = Question()


class Worth(NamedTuple):
    """One force's worth in halves: alone, and with 1 spice behind it (None if it takes none)."""

    alone: int
    supported: int | None = None

    def doubled(self) -> Worth:
        return Worth(self.alone * 2, self.supported and self.supported * 2)

    def for_free(self) -> Worth:
        return Worth(self.supported or self.alone)


@dataclass(slots=True)
class Strength:
    ordinary: Worth
    elite: Worth
    # So many ordinary forces are worth what an elite is.
    promoted: int = 0


# For each dial, each amount of spice that fits it, and the sets of forces that make the two.
Dials = Mapping[int | float, Mapping[int, tuple[Forces, ...]]]


def from_halves(halves: int) -> int | float:
    """A whole number stays an int, so that it is written the same by any JSON tool."""
    return halves / 2 if halves % 2 else halves // 2


def fieldable(p: Position, side: Side, plan: Plan | None = None) -> Forces:
    """The forces behind the dial. A No-Field token stands for what it will produce (NOFIELD-6)."""
    if p.fight.revealed:
        return side.fielded
    forces = together(in_battle(p, side.troops))
    if plan := plan or side.plan:
        forces -= sum(HELD_BACK.all(p, side, plan), Forces())
    hidden = min(p.no_field or 0, p.factions[side.troops].reserves.ordinary) if forces.no_field else 0
    return Forces(forces.ordinary + hidden, forces.elite)


def takes_support(p: Position) -> bool:
    return p.rules.advanced and not WITHOUT_SUPPORT.first(p)


def dials(p: Position, side: Side, plan: Plan | None = None) -> Dials:
    plain = Worth(1, 2) if takes_support(p) else Worth(2)
    strength = Strength(plain, plain)
    STRENGTH.apply(p, side, strength)
    return _dials(fieldable(p, side, plan), strength.ordinary, strength.elite, strength.promoted)


def cost_of_dial(p: Position, side: Side, dial: int | float, spice: int, most_spice: int) -> str:
    """What a winner would lose (BAT-11), in words; and what with `most_spice` behind the same dial."""
    by_spice, elite = dials(p, side)[dial], FACTIONS[side.troops].elite

    def words(forces: Forces) -> str:
        plain = [f"{forces.ordinary} force{'s' * (forces.ordinary != 1)}"] if forces.ordinary or not forces else []
        return " + ".join(plain + ([f"{forces.elite} {elite.name}"] if elite and forces.elite else []))

    def sets(amount: int) -> str:
        return ", or ".join(words(each) for each in sorted(by_spice[amount], key=lambda forces: forces.elite))

    other = f" With {most_spice} spice: {sets(most_spice)}." if sets(most_spice) != sets(spice) else ""
    return f"If you win, this dial costs {sets(spice)}.{other}"


@lru_cache(maxsize=256)
def _dials(forces: Forces, ordinary: Worth, elite: Worth, promoted: int) -> Dials:
    found: dict[int, dict[int, dict[Forces, None]]] = {}
    promoted = min(promoted, forces.ordinary)
    plain = _ways(forces.ordinary - promoted, ordinary)
    for elites, elite_spice, elite_halves in _ways(forces.elite + promoted, elite):
        for count, spice, halves in plain:
            sets = found.setdefault(halves + elite_halves, {}).setdefault(spice + elite_spice, {})
            for real in range(max(0, elites - promoted), min(elites, forces.elite) + 1):
                sets[Forces(count + elites - real, real)] = None
    return {
        from_halves(halves): {spice: tuple(sets) for spice, sets in sorted(by_spice.items())}
        for halves, by_spice in sorted(found.items())
    }


def _ways(available: int, worth: Worth) -> list[tuple[int, int, int]]:
    """Each way to commit forces of one kind: how many, the spice, and the halves."""
    return [
        (count, spice, (count - spice) * worth.alone + spice * (worth.supported or 0))
        for count in range(available + 1)
        for spice in range(count + 1 if worth.supported else 1)
    ]
