"""The field types that every prompt is built from. Each both describes its options and checks an answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from kanly.domain.components.forces import NO_FORCES, RESERVES, TANKS, Forces, Group, holds, together
from kanly.domain.components.names import name
from kanly.domain.engine.events import snake_case
from kanly.domain.engine.refusal import Refusal

Values: TypeAlias = dict[str, Any]
NONE = "none"
# Control characters, line breaks, overrides of the writing direction, and halves of a character.
_NOT_ONE_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Bar(Struct, frozen=True):
    """Why an option is not on offer, in words for the seat that is asked."""

    rule: str
    reason: str


class BaseField(Struct, tag_field="type", tag=snake_case, gc=False):
    """An `optional` field may be left out of an answer, and then takes its default.

    The default is what a clock plays, and so does as little as it can. `suggested` is what a person's form starts at;
    with None they have to choose.
    """

    name: str
    label: str
    rule: str
    optional: bool

    def refuse(self, expected: str) -> Refusal:
        return Refusal("illegal_answer", self.rule, f"'{self.name}' must be {expected}.")


class OneOf(BaseField):
    """One id. `of` says what the ids name: action, card, leader, faction, territory, location and so on."""

    of: str
    options: Sequence[str]
    blocked: dict[str, Bar] = {}
    suggested: str | None = None

    def default(self) -> str:
        return self.options[0]

    def forced(self) -> bool:
        return len(self.options) == 1

    def accept(self, value: object) -> str:
        # The option itself: a step leaves out a field only if it is the very object of its default.
        for option in self.options:
            if option == value:
                return option
        if isinstance(value, str) and (bar := self.blocked.get(value)):
            raise Refusal("illegal_answer", bar.rule, f"{name(value)}: {bar.reason}")
        more = ", ..." if len(self.options) > 12 else ""
        raise self.refuse(f"one of {', '.join(self.options[:12])}{more}")


class SomeOf(BaseField):
    """A list of ids. An id that is offered twice may be chosen twice."""

    of: str
    options: Sequence[str]
    min: int
    max: int
    suggested: Sequence[str] | None = None

    def default(self) -> list[str]:
        return list(self.options[: self.min])

    def forced(self) -> bool:
        return self.max == 0 or self.min == len(self.options)

    def accept(self, value: object) -> tuple[str, ...]:
        if (
            isinstance(value, list | tuple)
            and self.min <= len(value) <= self.max
            and all(value.count(each) <= self.options.count(each) for each in value)
        ):
            return tuple(sorted(value))
        raise self.refuse(f"a list of {self.min} to {self.max} of {', '.join(self.options) or 'nothing'}")


class Number(BaseField):
    """A whole number from `min` to `max`, or, if `only` is given, one of those values (a dial has halves)."""

    min: int | float
    max: int | float
    only: Sequence[int | float] = ()
    suggested: int | float | None = None

    def default(self) -> int | float:
        return self.min

    def forced(self) -> bool:
        return self.min == self.max

    def accept(self, value: object) -> int | float:
        if isinstance(value, (int, float)) and not isinstance(value, bool) and self.min <= value <= self.max:
            number = int(value) if value == int(value) else value
            if number in self.only if self.only else isinstance(number, int):
                return number
        if self.only:
            raise self.refuse(f"one of {', '.join(map(str, self.only))}")
        raise self.refuse(f"a whole number from {self.min} to {self.max}")


class YesNo(BaseField):
    """true or false. `options` holds the answers that are open, the default first."""

    options: Sequence[bool]
    suggested: bool | None = None

    def default(self) -> bool:
        return self.options[0]

    def forced(self) -> bool:
        return len(self.options) == 1

    def accept(self, value: object) -> bool:
        if isinstance(value, bool) and value in self.options:
            return value
        raise self.refuse(" or ".join(str(option).lower() for option in self.options))


class _GroupHolder(Struct, array_like=True):
    """msgspec keeps what it works out about a struct, but not about a bare type."""

    group: Group


class ForceGroup(BaseField):
    """Part of `available`, in the same shape: `{"reserves": {"ordinary": 3, "elite": 1}}`."""

    available: Group
    min: int
    max: int
    min_elite: int = 0
    suggested: Values | None = None

    def default(self) -> Values:
        return self._out_of(self.available, self.min, self.min_elite)

    def suggestion(self, free: bool) -> Values | None:
        """The most if they are free, and otherwise the fewest. Where they come from is never guessed."""
        if self.min == self.max and len(self.available) > 1:
            return None
        if not free:
            return self.default()
        spare = {place: forces for place, forces in self.available.items() if place in (RESERVES, TANKS)}
        pool = spare or self.available
        elites = min(self.max, together(pool).elite) if TANKS in pool else self.min_elite
        enough = together(pool).total >= max(self.min, 1) and together(pool).elite >= self.min_elite
        return self._out_of(pool, self.max, elites) if enough else None

    @staticmethod
    def _out_of(pool: Group, count: int, elites: int) -> Values:
        """So many elites, and for the rest ordinary forces first."""
        group, wanted = {}, count - elites
        for place, forces in sorted(pool.items()):
            escort = Forces(elite=min(elites, forces.elite))
            rest = (forces - escort).cheapest(wanted)
            elites, wanted = elites - escort.total, wanted - rest.total
            if escort or rest:
                group[place] = msgspec.to_builtins(escort + rest)
        return group

    def forced(self) -> bool:
        if self.min != self.max:
            return False
        kinds = [n for f in self.available.values() for n in (f.ordinary, f.elite, f.no_field) if n]
        return self.min == 0 or len(kinds) == 1 or self.min == sum(kinds)

    def accept(self, value: object) -> Group:
        try:
            group = msgspec.convert((value,), _GroupHolder).group
        except msgspec.ValidationError:
            raise self.refuse('counts by place, such as {"reserves": {"ordinary": 3}}') from None
        if not holds(self.available, group):
            raise self.refuse(f"forces out of {msgspec.json.encode(self.available).decode()}")
        whole = together(group)
        if not self.min <= whole.total <= self.max:
            raise self.refuse(f"{self.min} to {self.max} forces")
        if whole.elite < self.min_elite:
            raise self.refuse(f"a group with at least {self.min_elite} elite")
        return {place: forces for place, forces in sorted(group.items()) if forces != NO_FORCES}


class Text(BaseField):
    """Words that the game records and does not interpret."""

    max: int

    def default(self) -> str:
        return ""

    def forced(self) -> bool:
        return False

    def accept(self, value: object) -> str:
        if isinstance(value, str) and len(value) <= self.max and not _NOT_ONE_LINE.search(value):
            return value
        raise self.refuse(f"one line of at most {self.max} characters")


Field: TypeAlias = OneOf | SomeOf | Number | YesNo | ForceGroup | Text


class Options(Struct):
    """Where a partial answer stands. With `next` empty, `answer` is complete and will be accepted.

    `notes` are sentences about what else the answer would cost or bring.
    """

    fields: list[Field]
    answer: Values
    next: Field | None
    price: int | None = None
    total: int | float | None = None
    notes: list[str] = []


class PromptView(Struct, frozen=True, gc=False):
    """A prompt as its seat sees it. A standing prompt (an any-time play) is not `blocking`."""

    id: str
    name: str
    text: str
    rule: str
    blocking: bool
    window: bool
