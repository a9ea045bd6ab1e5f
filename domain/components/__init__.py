"""The printed components: what anyone can read off the box."""

from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def printed(name: str, shape: type[T]) -> T:
    return msgspec.json.decode((files(__name__) / "data" / f"{name}.json").read_bytes(), type=shape)
