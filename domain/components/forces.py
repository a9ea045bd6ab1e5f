"""A handful of force tokens."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

RESERVES = "reserves"
TANKS = "tanks"


class Forces(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A face-down No-Field token counts as one force for every purpose (NOFIELD-3), so it is counted here."""

    ordinary: int = 0
    elite: int = 0
    no_field: int = 0

    @property
    def total(self) -> int:
        return self.ordinary + self.elite + self.no_field

    def __bool__(self) -> bool:
        return bool(self.ordinary or self.elite or self.no_field)

    def __add__(self, other: Forces) -> Forces:
        return Forces(self.ordinary + other.ordinary, self.elite + other.elite, self.no_field + other.no_field)

    def __sub__(self, other: Forces) -> Forces:
        return Forces(self.ordinary - other.ordinary, self.elite - other.elite, self.no_field - other.no_field)

    def covers(self, other: Forces) -> bool:
        return (
            0 <= other.ordinary <= self.ordinary
            and 0 <= other.elite <= self.elite
            and 0 <= other.no_field <= self.no_field
        )

    def at_most(self, other: Forces) -> Forces:
        return Forces(
            min(self.ordinary, other.ordinary),
            min(self.elite, other.elite),
            min(self.no_field, other.no_field),
        )

    def sets_of(self, count: int) -> tuple[Forces, ...]:
        """Each way to pick this many of these, those with the fewest elites first."""
        return tuple(each for elite in range(count + 1) if self.covers(each := Forces(count - elite, elite)))

    def cheapest(self, count: int) -> Forces:
        """Up to `count` of these, ordinary forces before elites."""
        ordinary = min(count, self.ordinary)
        elite = min(count - ordinary, self.elite)
        return Forces(ordinary, elite, min(count - ordinary - elite, self.no_field))


NO_FORCES = Forces()

# Forces by place: a location, RESERVES or TANKS.
Group = dict[str, Forces]


def together(group: Mapping[str, Forces]) -> Forces:
    whole = None
    for forces in group.values():
        whole = forces if whole is None else whole + forces
    return NO_FORCES if whole is None else whole


def holds(available: Mapping[str, Forces], group: Mapping[str, Forces]) -> bool:
    return all(available.get(place, NO_FORCES).covers(forces) for place, forces in group.items())


def without(group: Mapping[str, Forces], staying: Mapping[str, Forces]) -> Group:
    rest = {place: forces - staying.get(place, NO_FORCES).at_most(forces) for place, forces in group.items()}
    return {place: forces for place, forces in rest.items() if forces}
