"""Reading steps of earlier formats. Links and exports use a step as first written; upcasting comes after."""

from collections.abc import Callable
from typing import Any

FORMAT = 2

# Format 2 has more types of event than format 1, and changed none.
READ_AS_WRITTEN = (1, 2)

# For each format before those, the function that turns one of its steps into a step of the next format.
UPCASTERS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


class NewerFormat(Exception):
    def __init__(self, found: int) -> None:
        super().__init__(f"This was written in format {found}; this kanly reads up to format {FORMAT}. Upgrade kanly.")
        self.found = found


def upcast(step: dict[str, Any]) -> dict[str, Any]:
    found = step.get("format")
    if isinstance(found, int):
        if found > FORMAT:
            raise NewerFormat(found)
        while found in UPCASTERS:
            step = UPCASTERS[found](step) | {"format": found + 1}
            found += 1
    return step
