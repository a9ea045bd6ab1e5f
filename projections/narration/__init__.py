"""A readable sentence for each event, from the fields that its reader may see. A hidden field is simply missing."""

from __future__ import annotations

from kanly.projections.narration import battles, pieces, play, table
from kanly.projections.narration.phrases import Line, Shown
from kanly.projections.words import fill

LINES: dict[str, Line] = table.LINES | pieces.LINES | play.LINES | battles.LINES


def sentence(event: Shown) -> str:
    line = LINES[event["type"]]
    text = fill(line, event) if isinstance(line, str) else line(event)
    return text[0].upper() + text[1:]
