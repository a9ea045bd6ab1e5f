"""Events: the only things that change state, each saying who may see it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec
from msgspec import Struct

from kanly.domain.components.ids import FactionId

if TYPE_CHECKING:
    from kanly.domain.position import Position
    from kanly.domain.record import State


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


class Secrecy(Struct, frozen=True):
    """Who sees an event. `privy` names the fields that hold the factions who see all of it."""

    public: bool
    hidden: tuple[str, ...] = ()
    privy: tuple[str, ...] = ()


PUBLIC = Secrecy(public=True)
NOBODY = Secrecy(public=False)


def only(*privy: str) -> Secrecy:
    """Nobody else learns that the event happened."""
    return Secrecy(False, (), privy)


def secret(*hidden: str, to: tuple[str, ...] = ()) -> Secrecy:
    """Everyone sees the event, but not these fields."""
    return Secrecy(True, hidden, to)


class Event(
    Struct, frozen=True, gc=False, tag_field="type", tag=snake_case, omit_defaults=True, forbid_unknown_fields=True
):
    """A past-tense fact. Folding one records it and asks no rule, so a rule fix cannot break a stored game."""

    seen: ClassVar[Secrecy]
    on_record: ClassVar[bool] = False

    def apply(self, p: Position) -> None:
        """Change the position. An event that only tells changes nothing."""

    def keep(self, state: State) -> None:
        """Change the record, which a rewind leaves alone. Called instead of `apply` if `on_record`."""

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    def privy(self) -> tuple[FactionId, ...]:
        seats: tuple[FactionId, ...] = ()
        for field in self.seen.privy:
            value = getattr(self, field)
            seats += value if isinstance(value, tuple) else (value,)
        return seats

    def shown_to(self, seat: str | None) -> dict[str, Any] | None:
        """The event as `seat` (None: a spectator) may see it, or None if it does not exist for them."""
        privy = seat is not None and seat in self.privy()
        if not (privy or self.seen.public):
            return None
        shown = self.in_full()
        if not privy:
            for field in self.seen.hidden:
                del shown[field]
        return shown

    def in_full(self) -> dict[str, Any]:
        """Every field, defaults too, so that a missing field always means a hidden one."""
        shown: dict[str, Any] = msgspec.to_builtins(msgspec.structs.asdict(self), order="deterministic")
        shown["type"] = self.type_name()
        return shown


class Fact(Event, frozen=True):
    """An event that a rule caused, as opposed to the engine's own bookkeeping."""

    rule: str
