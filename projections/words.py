"""Ids as a player would say them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from kanly.domain.components.names import name, token_name
from kanly.domain.rules.windows import WINDOWS


def listed(items: Iterable[str], nothing: str = "nothing") -> str:
    *others, last = list(items) or [nothing]
    return f"{', '.join(others)} and {last}" if others else last


def word(field: str, value: Any) -> str:
    if field in ("advantage", "window") and value in WINDOWS:
        return WINDOWS[value].name
    if isinstance(value, list | tuple):
        return listed(word(field, each) for each in value)
    if field in ("token", "effect", "supply"):
        return token_name(value)
    return name(value) if isinstance(value, str) else str(value)


def fill(template: str, fields: Mapping[str, Any]) -> str:
    """The template with each `{field}` named. Only for fields that hold ids or numbers, never a player's words."""
    if "{" not in template:
        return template
    text = template.format_map(
        {field: word(field, value) for field, value in fields.items() if f"{{{field}}}" in template}
    )
    return text[0].upper() + text[1:]
