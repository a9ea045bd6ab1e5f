"""A view as a picture, for notebooks. It uses the web table's map and colours, and shows only what the view holds."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from html import escape
from importlib.resources import files
from math import cos, radians, sin
from typing import Any

from kanly.domain.board.places import atlas_with
from kanly.domain.components.forces import Forces
from kanly.domain.components.names import name
from kanly.projections.seat.view_types import SeatView

_GROUND = {"sand": "#ecd29b", "rock": "#b48a60", "stronghold": "#93392c", "polar": "#eef4f3"}
_NIGHT, _INK, _SPICE = "#15121a", "#f1e7d6", "#f59440"
_LEGEND_X, _LINE = 1020, 27


def board(view: SeatView) -> str:
    lines = list(_legend(view))
    height = max(1000, 60 + _LINE * len(lines))
    legend = "".join(
        (_disc(_LEGEND_X + 11, y - 6, *_colours()[faction], "", 11) if faction else "")
        + _text(_LEGEND_X + 30, y, text, _INK, 21 if faction else 18, "start")
        for y, (faction, text) in zip(range(40, height, _LINE), lines, strict=False)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1560 {height}" width="936" font-family="sans-serif">'
        f'<title>The board in turn {view.turn}</title><rect width="1560" height="{height}" fill="{_NIGHT}"/>'
        f"{_planet()}{_storm(view.storm)}{''.join(_pieces(view))}{legend}</svg>"
    )


def _static(path: str) -> str:
    return (files("kanly.infra") / "web" / "static" / path).read_text(encoding="utf-8")


@cache
def _map() -> Any:
    return json.loads(_static("arrakis.json"))


@cache
def _colours() -> dict[str, tuple[str, str]]:
    """Each faction's colour, and that of writing on it."""
    found = re.findall(r"\.f-(\w+)\s*{\s*--faction:\s*(#\w+);\s*--on:\s*(#\w+)", _static("css/base.css"))
    return {faction: (fill, ink) for faction, fill, ink in found}


@cache
def _planet() -> str:
    shapes, labels, places = [], [], atlas_with().places
    for id, drawn in sorted(_map()["territories"].items(), key=lambda item: places[item[0]].kind == "polar"):
        kind, label = places[id].kind, drawn["label"]
        points = " ".join(f"{x:.0f},{y:.0f}" for x, y in drawn["points"])
        shapes.append(f'<polygon points="{points}" fill="{_GROUND[kind]}" stroke="#5b4326"/>')
        ink, size, count = _INK if kind == "stronghold" else "#3a2a08", label["size"], len(label["lines"])
        words = (_text(0, (n - count / 2 + 0.85) * size, line, ink, size) for n, line in enumerate(label["lines"]))
        (x, y), angle = label["at"], label["angle"]
        labels.append(f'<g transform="translate({x},{y}) rotate({angle})">{"".join(words)}</g>')
    numerals = (_text(*_polar(arc["from"] + 10, 477), n, _INK, 16) for n, arc in _map()["sectors"].items())
    return "".join([*shapes, *labels, *numerals])


def _polar(degrees: float, radius: float) -> tuple[float, float]:
    return round(500 + radius * cos(radians(degrees))), round(500 - radius * sin(radians(degrees)))


def _storm(sector: int) -> str:
    if not (arc := _map()["sectors"].get(str(sector))):
        return ""
    start, end = arc["from"], arc["to"]
    corners = [_polar(start, 70), *(_polar(angle, 462) for angle in range(start, end + 1, 5)), _polar(end, 70)]
    return f'<polygon points="{" ".join(f"{x},{y}" for x, y in corners)}" fill="#3d4a6b" opacity=".55"/>'


def _pieces(view: SeatView) -> Iterator[str]:
    heaps = defaultdict(list, {place: [(_SPICE, _NIGHT, str(amount))] for place, amount in view.spice.items()})
    for faction, seen in view.factions.items():
        for place, forces in seen.forces.items():
            heaps[place].append((*_colours()[faction], _count(forces)))
    for place, heap in heaps.items():
        if drawn := _map()["locations"].get(place):
            x, y = drawn["anchor"]
            for index, (fill, ink, count) in enumerate(heap):
                yield _disc(x + 36 * index - 18 * (len(heap) - 1), y, fill, ink, count, 17, square=fill == _SPICE)


def _count(forces: Forces) -> str:
    return f"{forces.ordinary + forces.elite or ''}{'*' if forces.elite else ''}{'?' if forces.no_field else ''}"


def _legend(view: SeatView) -> Iterator[tuple[str | None, str]]:
    yield None, f"Turn {view.turn}, {name(view.phase)}"
    if view.winners:
        yield None, f"Won by {', '.join(map(name, view.winners))}"
    for faction, seen in view.factions.items():
        yield faction, name(faction) + (f", allied with {name(seen.ally)}" if seen.ally else "")
        yield None, f"{seen.reserves.total} in reserve, {seen.tanks.total} in the Tanks"
        for place, forces in seen.forces.items():
            if place not in _map()["locations"]:
                yield None, f"{_count(forces)} in {name(place)}"
        if view.me and faction == view.me.faction:
            yield None, f"{view.me.spice} spice"
            yield from ((None, f"Card: {name(card)}") for card in view.me.hand)
            yield from ((None, f"Traitor: {name(card)}") for card in view.me.traitors)
    yield None, ""
    yield None, "Squares are spice, * has elites, ? is a No-Field"


def _disc(x: float, y: float, fill: str, ink: str, text: str, radius: int, square: bool = False) -> str:
    box = f'x="{x - radius}" y="{y - radius}" width="{2 * radius}" height="{2 * radius}"'
    return f'<rect {box} rx="{4 if square else radius}" fill="{fill}" stroke="#fff"/>{_text(x, y + 6, text, ink, 17)}'


def _text(x: float, y: float, text: str, ink: str, size: float, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{ink}" font-size="{size}" text-anchor="{anchor}">{escape(text)}</text>'
