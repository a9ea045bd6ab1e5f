"""Modules: whatever a table may play with or without. Each is declared once, and says when it is in play.

A module's providers, windows and any-time plays name it by its id, and do not exist in a game without it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Self, cast

from msgspec import Struct

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import snake_case
from kanly.domain.engine.registry import Registry

if TYPE_CHECKING:
    from kanly.domain.position import Position, Rules

# The kinds of module. A table asks for an OPTION or a HOUSE_RULE by its id.
FACTION, CARDS, COMPONENT, OPTION, HOUSE_RULE = "faction", "cards", "component", "option", "house_rule"

MODULES: Registry[Module] = Registry("module")


@dataclass(frozen=True)
class Module:
    id: str
    kind: str
    # Given the rules and the seats. Neither changes once the game has begun.
    when: Callable[[Rules, tuple[str, ...]], bool]
    # What a host who chooses a table's options is told of it.
    name: str = ""
    summary: str = ""
    # A Basic table that asks for it is refused.
    advanced: bool = False

    def __post_init__(self) -> None:
        MODULES.add(self.id, self)

    def in_play(self, p: Position) -> bool:
        return self.id in modules_in_play(p.rules, p.seats)


def faction_module(faction: FactionId) -> Module:
    return Module(faction, FACTION, lambda rules, seats: faction in seats)


def deck_module(deck: str) -> Module:
    return Module(deck, CARDS, lambda rules, seats: deck in rules.decks)


def optional_module(id: str, name: str, summary: str, *, advanced: bool = False) -> Module:
    return Module(id, OPTION, lambda rules, seats: id in rules.modules, name, summary, advanced)


def house_rule(id: str, name: str, summary: str) -> Module:
    return Module(id, HOUSE_RULE, lambda rules, seats: id in rules.house_rules, name, summary)


def modules_of_kind(kind: str, advanced: bool = True) -> list[str]:
    """Those that an Advanced table may ask for, or else a Basic one."""
    return [each.id for each in MODULES.values() if each.kind == kind and (advanced or not each.advanced)]


@lru_cache(maxsize=1024)
def modules_in_play(rules: Rules, seats: tuple[FactionId, ...]) -> frozenset[str]:
    return frozenset(module.id for module in MODULES.values() if module.when(rules, seats))


class ModuleState(Struct, tag_field="module", tag=snake_case, omit_defaults=True, forbid_unknown_fields=True):
    """What a module keeps in the position, under the name of its class: `Homeworlds` is the state of `homeworlds`.

    Every field has a default, and declares who sees it (`engine.secrecy`).
    """

    @classmethod
    def key(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def of(cls, p: Position) -> Self:
        """To read. Until an event first changes it, it is blank and takes no room in the position."""
        return cast("Self", p.modules.get(cls.key()) or cls())

    @classmethod
    def to_change(cls, p: Position) -> Self:
        """For an event's `apply`."""
        return cast("Self", p.modules.setdefault(cls.key(), cls.of(p)))
