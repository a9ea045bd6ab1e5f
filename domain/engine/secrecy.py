"""Who may know each field of state. Views, `explain` and the twin test read these declarations, so none misses a field.

    spice: Public[int]                                      everyone
    deck: Hidden[list[str]]                                 nobody
    plan: Annotated[Plan, Secret(its_maker)]                whoever `its_maker(p, holder)` names
    hands: Annotated[dict[str, Hand], SecretEach(by_key)]   entry by entry: `by_key(p, key, value)`

A struct inside a field that everyone may see can declare its own fields in turn. A frame declares only the fields that
hold a secret; the rest must follow from public play.

A secret also says what it could be, for all that a stranger knows. The twin test and `Seat.imagine` deal it afresh so:

    Secret(to, among="nexus_deck")     ids of face-down pieces, shuffled with that pile and with all else that names it
    Secret(to, afresh=candidates)      one of `candidates(p, holder)`; whether it is empty or not is public
    Secret(to)                         a private choice, which a stranger takes to be the field's default
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import get_annotations
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from kanly.domain.engine.registry import Undeclared

if TYPE_CHECKING:
    from kanly.domain.position import Position

T = TypeVar("T")
# The seats that may know something, or EVERYONE, which includes spectators.
Audience: TypeAlias = Collection[str | None] | None
EVERYONE: Audience = None


@dataclass(frozen=True)
class Secret:
    """`to` is given the position and the struct that holds the field."""

    to: Callable[[Position, Any], Audience]
    among: str | None = None
    afresh: Callable[[Position, Any], Sequence[Any]] | None = None


@dataclass(frozen=True)
class SecretEach:
    """For a dict or a sequence. `to` is given the position, and an entry's key or index and its value.

    With `among` or `afresh`, which is given the position and the key, the keys are public; without, a stranger takes
    the entry not to be there.
    """

    to: Callable[[Position, Any, Any], Audience]
    among: str | None = None
    afresh: Callable[[Position, Any], Sequence[Any]] | None = None

    def audience(self, p: Position, holder: Any, key: Any, value: Any) -> Audience:
        return self.to(p, key, value)


class SecretItems(SecretEach):
    """The same, but `to` is given the position, the struct that holds the field, and an entry's value."""

    def audience(self, p: Position, holder: Any, key: Any, value: Any) -> Audience:
        return self.to(p, holder, value)


def only_to(*seats: str) -> Callable[[Position, Any], Audience]:
    return lambda p, holder: seats


def named_in(*fields: str) -> Callable[[Position, Any], Audience]:
    """The seats that these fields of the same struct name."""
    return lambda p, holder: [getattr(holder, field) for field in fields]


def privy_to(p: Position, holder: Any) -> Audience:
    """Those in the struct's field `privy`, if it names any."""
    return holder.privy or EVERYONE


OPEN = Secret(lambda p, holder: EVERYONE)
UNSEEN = Secret(lambda p, holder: ())
Public = Annotated[T, OPEN]
Hidden = Annotated[T, UNSEEN]
# A dict by faction, of which each sees its own entry.
EachItsOwn = Annotated[T, SecretEach(lambda p, faction, value: (faction,))]


class Known(NamedTuple):
    """One piece of state: a field of `holder`, or with a `key` one entry of that field."""

    path: tuple[str | int, ...]
    holder: Struct
    field: str
    key: Any
    value: Any
    to: Audience

    def seen_by(self, eyes: Collection[str]) -> bool:
        return self.to is None or any(seat in self.to for seat in eyes)


@cache
def notes(kind: type) -> dict[str, Secret | SecretEach]:
    """What the fields of a struct say of themselves."""
    if not issubclass(kind, Struct):
        return {}
    # Not `get_type_hints`, under which a lambda in an annotation cannot see its own module's names.
    hints = {name: hint for base in kind.__mro__[::-1] for name, hint in get_annotations(base, eval_str=True).items()}
    return {
        field: note
        for field in kind.__struct_fields__
        for note in getattr(hints[field], "__metadata__", ())
        if isinstance(note, Secret | SecretEach)
    }


@cache
def declarations(kind: type[Struct]) -> dict[str, Secret | SecretEach]:
    """A struct of state declares all its fields or none. With none it is one value, seen whole or not at all."""
    declared = notes(kind)
    if declared and (missing := [field for field in kind.__struct_fields__ if field not in declared]):
        raise Undeclared(f"{kind.__name__}.{missing[0]} does not say who may see it.")
    return declared


def knowledge(p: Position, holder: Struct | None = None, path: tuple[str | int, ...] = ()) -> Iterator[Known]:
    """Every piece of the position, or of one struct in it, with its audience."""
    holder = p if holder is None else holder
    for field, declared in declarations(type(holder)).items():
        value, here = getattr(holder, field), (*path, field)
        if isinstance(declared, SecretEach):
            for key, entry in _entries(value):
                to = declared.audience(p, holder, key, entry)
                yield from _opened(p, Known((*here, key), holder, field, key, entry, to))
        else:
            yield from _opened(p, Known(here, holder, field, None, value, declared.to(p, holder)))


def _opened(p: Position, known: Known) -> Iterator[Known]:
    entries = _entries(known.value)
    if known.to is EVERYONE and _declares(known.value):
        yield from knowledge(p, known.value, known.path)
    elif known.to is EVERYONE and entries and all(_declares(entry) for _, entry in entries):
        for key, entry in entries:
            yield from knowledge(p, entry, (*known.path, key))
    else:
        yield known


def _declares(value: Any) -> bool:
    kind: type = type(value)
    return bool(notes(kind))


def _entries(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, dict):
        return sorted(value.items())
    return list(enumerate(value)) if isinstance(value, list | tuple) else []
