"""A readable sentence for each event, from the fields that its reader may see. The base game's are in this folder."""

from __future__ import annotations

from typing import Any

import kanly.projections.modules  # noqa: F401 (declares the modules' sentences)
from kanly.projections.declare import MINOR, TELLINGS, Shown, load
from kanly.projections.phrases import worded

load(__name__, __path__)
LINES = TELLINGS


def sentence(event: Shown) -> str:
    text = worded(TELLINGS[event["type"]].line, event)
    return text[0].upper() + text[1:]


def narrated(event: Shown) -> dict[str, Any]:
    """The event with its `text`. It is marked `forgone` if something free was thrown away, or else may be `minor`."""
    told, forgoes = {**event, "text": sentence(event)}, TELLINGS[event["type"]].forgoes
    if forgoes and forgoes(event):
        told["forgone"] = True
    elif event["type"] in MINOR:
        told["minor"] = True
    return told
