"""From what a person typed to the id they meant."""

from __future__ import annotations

import re
from collections.abc import Collection

from kanly.domain.components.names import name, token_name


class BadInput(ValueError):
    """A name, a number or a file that means nothing here. The message says why."""


def look_up(what: str, typed: str, ids: Collection[str]) -> str:
    """Takes an id or a printed name, however it is capitalised, spaced or punctuated."""
    if typed in ids:
        return typed
    spellings = {_bare(name(each)): each for each in ids} | {_bare(each): each for each in ids}
    if found := spellings.get(_bare(typed)):
        return found
    from kanly.projections.narration.play import PHASES

    for each in ids:
        if _bare(typed) in map(_bare, (PHASES.get(each, each), token_name(each), f"{token_name(each)} Ambassador")):
            return each
    if len(ids) <= 12:
        raise BadInput(f"There is no {what} {typed[:60]!r} here; choose from {', '.join(ids) or 'none'}.")
    from difflib import get_close_matches

    bare = _bare(typed)[:60]
    near = [each for each in spellings if bare and bare in each][:4] or get_close_matches(bare, spellings)
    hint = f" Did you mean {' or '.join(dict.fromkeys(spellings[each] for each in near))}?" if near else ""
    hint = hint or f" There are {len(ids)}, such as {', '.join(sorted(ids)[:3])}."
    raise BadInput(f"There is no {what} {typed[:60]!r} here.{hint}")


def _bare(text: str) -> str:
    return re.sub(r"\band\b|[\W_]", "", text.casefold())
