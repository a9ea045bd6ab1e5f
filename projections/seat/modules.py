"""Each module's part of a view. It is plain JSON, so that a module's new field never breaks a stored view."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from kanly.domain.catalogue import STATES
from kanly.domain.engine.modules import modules_in_play
from kanly.domain.engine.secrecy import knowledge
from kanly.domain.position import Position
from kanly.projections.declare import VIEW_PARTS

Path = tuple[str | int, ...]


def module_views(p: Position, eyes: Collection[str], face_up: bool) -> dict[str, dict[str, Any]]:
    """The state that these eyes may see, by its own declarations, and whatever the module works out from it."""
    views: dict[str, dict[str, Any]] = {}
    for id in sorted(modules_in_play(p.rules, p.seats) & {*STATES, *VIEW_PARTS}):
        views[id] = {}
        if id in STATES:
            state = STATES[id].of(p)
            hidden = () if face_up else {known.path for known in knowledge(p, state) if not known.seen_by(eyes)}
            views[id] = _without(hidden, state, ())
        if id in VIEW_PARTS:
            views[id] |= _without((), VIEW_PARTS[id](p, eyes), ())
    return views


def _without(hidden: Collection[Path], value: Any, path: Path) -> Any:
    """Defaults are written out, so that a missing field always means a hidden one."""
    if isinstance(value, Struct):
        value = asdict(value)
    if isinstance(value, dict):
        # Even the order of keys could tell a story.
        seen = (key for key in sorted(value) if (*path, key) not in hidden)
        return {str(key): _without(hidden, value[key], (*path, key)) for key in seen}
    if isinstance(value, list | tuple):
        return [_without(hidden, each, (*path, at)) for at, each in enumerate(value) if (*path, at) not in hidden]
    return value
