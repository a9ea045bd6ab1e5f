"""Loads the base game and the listed modules, checks what they declare, and closes the registries."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from inspect import get_annotations
from types import ModuleType
from typing import TypeVar, Union

from kanly.domain.commands import Command
from kanly.domain.engine import unions
from kanly.domain.engine.events import Event
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import STANDING, Hook
from kanly.domain.engine.modules import MODULES, ModuleState
from kanly.domain.engine.registry import Registry, Undeclared
from kanly.domain.engine.secrecy import declarations
from kanly.domain.modules import LISTED
from kanly.domain.rules.windows import WINDOWS

T = TypeVar("T")
HOME = "kanly.domain"


def _load(name: str) -> Iterator[ModuleType]:
    yield (file := importlib.import_module(name))
    for part in pkgutil.iter_modules(getattr(file, "__path__", ()), f"{name}."):
        yield from _load(part.name)


_PLACES = ("engine", "board", "rules", "table", *(f"modules.{each}" for each in LISTED), "modules.order")
FILES = {file.__name__: file for place in _PLACES for file in _load(f"{HOME}.{place}")}


def _family(base: type[T]) -> list[type[T]]:
    return [each for child in base.__subclasses__() for each in (child, *_family(child))]


def _stored(base: type[T], name: Callable[[type[T]], str], declaring: str) -> dict[str, type[T]]:
    """A class that only shares code declares no audience. One from an unlisted file is left out, and cannot be used."""
    found: Registry[type[T]] = Registry(base.__name__.lower())
    for kind in dict.fromkeys(_family(base)):
        if declaring in vars(kind) and kind.__module__ in FILES:
            found.add(name(kind), kind)
    return dict(sorted(found.items()))


def _check() -> None:
    providers = [provider for hook in Hook.every for provider in hook.providers]
    for hook in Hook.every:
        names = [provider.name for provider in hook.providers]
        if twice := [name for name in names if names.count(name) > 1]:
            raise Undeclared(f"Two steps of one moment have a provider called {twice[0]!r}.")
    for call in [*(provider.call for provider in providers), *(play.prompt for play in STANDING.values())]:
        if call.__module__ not in FILES:
            raise Undeclared(f"{call.__module__} is no module that domain/modules/__init__.py lists.")
    named = {each.module for each in providers} | {each.module for each in STANDING.values()}
    for module in {*named, *(kind.module for kind in WINDOWS.values()), *STATES}:
        if module is not None and module not in MODULES:
            raise Undeclared(f"No module is called {module!r}.")
    for state in STATES.values():
        if not declarations(state):
            raise Undeclared(f"{state.__name__} does not say who may see its fields.")


EVENTS = _stored(Event, lambda kind: kind.type_name(), "seen")
FRAMES = _stored(Frame, lambda kind: kind.kind_name(), "shown")
STATES = _stored(ModuleState, lambda kind: kind.key(), "__annotations__")

unions.STORED.update(EVENTS.values(), FRAMES.values())
vars(unions).update(
    AnyCommand=Command,
    AnyEvent=Union[*EVENTS.values()],
    AnyFrame=Union[*FRAMES.values()],
    AnyState=Union[ModuleState, *STATES.values()],
)
# msgspec would parse an inherited annotation again for each class, which is a tenth of the time to start.
for _base in {base for kind in unions.STORED for base in kind.__mro__[1:] if base.__module__ in FILES}:
    _base.__annotations__ = get_annotations(_base, eval_str=True)
_check()
Registry.closed = True
