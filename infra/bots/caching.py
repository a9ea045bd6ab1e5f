"""`functools.cached_property` without the lock that it takes in Python 3.11, which costs more than most of the work."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached_property(Generic[T]):
    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name = work, work.__name__

    def __get__(self, holder: Any, owner: type | None = None) -> T:
        value = self._work(holder)
        setattr(holder, self._name, value)
        return value
