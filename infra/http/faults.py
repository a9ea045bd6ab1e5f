"""What pydantic finds wrong with a request, as a sentence that a player can read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

_SUBJECTS = {
    "id": "The game's id in this link",
    "name": "The name",
    "title": "The title",
    "league": "The league's name",
    "text": "The message",
    "reason": "The reason",
    "faction": "The faction",
    "to": "The listener",
    "seat": "The seat",
    "entropy": "What you mix into the shuffles",
    "turn_limit": "The number of turns",
    "decision_seconds": "The time for a decision, in seconds,",
    "window_seconds": "The time for a response, in seconds,",
    "invitations": "The number of invitations",
    "bots": "The list of bots",
    "step": "The step",
}
# By pydantic's type of error, or else by that type's first word.
_PREDICATES = {
    "missing": "is missing",
    "extra_forbidden": "is no part of this request",
    "string_too_long": "can have at most {max_length:,} characters",
    "string_too_short": "needs at least {min_length:,} characters",
    "string_pattern_mismatch": "must be one line of ordinary text",
    "too_long": "can have at most {max_length:,} entries",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "can be at most {le:,}",
    "less_than": "must be less than {lt:,}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
    "uuid": "is mistyped or cut short",
    "int": "must be a whole number",
    "float": "must be a number",
    "finite": "must be a number",
    "bool": "must be true or false",
    "string": "must be text",
    "list": "must be a list",
    "dict": "must be a JSON object",
    "model": "must be a JSON object",
}


def field_of(fault: Mapping[str, Any]) -> str:
    """For a program, such as `player.name`."""
    return ".".join(map(str, fault["loc"][1:]))[:80]


def sentence_for(fault: Mapping[str, Any]) -> str:
    kind, context = fault["type"], fault.get("ctx", {})
    name = next((part for part in reversed(fault["loc"][1:]) if isinstance(part, str)), None)
    subject = "The request's body" if name is None else f"'{name[:40]}'"
    if kind != "extra_forbidden":
        subject = _SUBJECTS.get(name or "", subject)
    if context.get("min_length") == 1:
        return f"{subject} cannot be empty."
    predicate = _PREDICATES.get(kind) or _PREDICATES.get(kind.partition("_")[0], "is not valid")
    return f"{subject} " + predicate.format_map(context).replace("'", "") + "."
