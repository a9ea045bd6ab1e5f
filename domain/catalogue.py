"""Every rule module, loaded, and so every event type and frame kind there is."""

from __future__ import annotations

import importlib
import pkgutil
from typing import TypeVar, Union

from kanly.domain import modules, rules, table
from kanly.domain.engine import unions
from kanly.domain.engine.events import Event
from kanly.domain.engine.frames import Frame

T = TypeVar("T")

MODULES = [
    importlib.import_module(module.name)
    for package in (rules, modules, table)
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
]


def _family(base: type[T]) -> list[type[T]]:
    return [each for child in base.__subclasses__() for each in (child, *_family(child))]


# A class that only shares code between events or frames declares no audience, and is never stored.
EVENTS = dict(sorted((kind.type_name(), kind) for kind in _family(Event) if "seen" in vars(kind)))
FRAMES = dict(sorted((kind.kind_name(), kind) for kind in _family(Frame) if "shown" in vars(kind)))

vars(unions).update(AnyEvent=Union[*EVENTS.values()], AnyFrame=Union[*FRAMES.values()])
