"""A policy says what it would like for each field; this bends that to what the field allows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from kanly.domain.engine.fields import Field, ForceGroup, Number, OneOf, SomeOf, Text, Values, YesNo

# By field name. A field with no wish takes its default.
#   OneOf: an id, ids in order of preference, or a function that scores an id
#   SomeOf: ids, or a function that scores an id (those above zero are wanted)
#   Number: a number; the nearest legal one is taken
#   ForceGroup: a Take
Wishes: TypeAlias = dict[str, Any]
ALL = 99


class Take(NamedTuple):
    """So many forces, the best fighters first unless they are to be lost; `first` names the place to draw on first."""

    forces: int
    best_first: bool = True
    first: str = ""


def granted(wishes: Wishes) -> Callable[[Field], Any]:
    return lambda field: field.default() if (wish := wishes.get(field.name)) is None else _nearest(field, wish)


def _nearest(field: Field, wish: Any) -> Any:
    match field:
        case OneOf() if callable(wish):
            return max(field.options, key=wish)
        case OneOf() | YesNo():
            for each in wish if isinstance(wish, (list, tuple)) else (wish,):
                if each in field.options:
                    return each
            return field.default()
        case SomeOf():
            score = wish if callable(wish) else lambda option: float(option in wish)
            ranked = sorted(field.options, key=score, reverse=True)
            return ranked[: min(field.max, max(field.min, sum(score(each) > 0 for each in ranked)))]
        case Number() if field.only:
            return min(field.only, key=lambda number: abs(number - wish))
        case Number():
            return int(min(field.max, max(field.min, wish)))
        case ForceGroup():
            return _group(field, wish)
        case Text():
            return wish[: field.max]


def _group(field: ForceGroup, take: Take) -> Values:
    kinds = ("no_field", "elite", "ordinary") if take.best_first else ("ordinary", "elite", "no_field")
    places = sorted(field.available, key=lambda place: (place != take.first, place))
    tokens = [(place, kind) for kind in kinds for place in places for _ in range(getattr(field.available[place], kind))]
    escort = [token for token in tokens if token[1] == "elite"][: field.min_elite]
    for token in escort:
        tokens.remove(token)
    group: Values = {}
    for place, kind in (escort + tokens)[: min(field.max, max(field.min, field.min_elite, take.forces))]:
        counts = group.setdefault(place, {})
        counts[kind] = counts.get(kind, 0) + 1
    return group
