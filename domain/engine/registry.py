"""Things that are stored or looked up by name. A mistake in declaring one fails at once, and not in a stored game."""

from __future__ import annotations

from typing import ClassVar, TypeVar

T = TypeVar("T")


class Undeclared(Exception):
    """A name is used twice, or something comes from outside the list of modules."""


class Registry(dict[str, T]):
    # Set by the catalogue once every listed module is loaded.
    closed: ClassVar[bool] = False

    def __init__(self, of: str) -> None:
        self.of = of

    def add(self, name: str, thing: T) -> T:
        if Registry.closed:
            raise Undeclared(f"The {self.of} {name!r} is in no module that domain/modules/__init__.py lists.")
        if name in self:
            raise Undeclared(f"There is already a {self.of} called {name!r}.")
        self[name] = thing
        return thing
