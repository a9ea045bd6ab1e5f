"""Draws each border once, so that both sides share it, then cuts the territories into sectors."""

import json
import tomllib
from collections import defaultdict
from itertools import pairwise
from math import atan2, cos, degrees, dist, floor, pi, radians, sin
from pathlib import Path
from random import Random
from typing import Any

from .plane import Edge, Point, curve, ends, rings, roomiest

ROOT = Path(__file__).parents[3]
SKETCH = Path(__file__).with_name("sketch.toml")
BOARD = ROOT / "domain/components/data/board.json"
MAP = ROOT / "infra/web/static/arrakis.json"

SIZE, RADIUS = 1000, 455
CENTRE = (SIZE / 2, SIZE / 2)
WEDGE = 20
SECTORS = {number: (220 + WEDGE * number) % 360 for number in range(1, 19)}
STEP = 4  # pixels between the points of a border
# How far a border strays in pixels, as (long waves, crags). The first kind on either side decides.
ROUGHNESS = {"stronghold": (0.0, 0.0), "polar": (1.5, 1.0), "rock": (2.6, 1.5), "sand": (2.0, 0.0)}
LETTER_WIDTH, LINE_HEIGHT = 0.56, 1.1  # of a label, in ems


def rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


def place(angle: float, radius: float) -> Point:
    reach = RADIUS * radius / 100
    return rounded((CENTRE[0] + reach * cos(radians(angle)), CENTRE[1] - reach * sin(radians(angle))))


def parse(text: str) -> Point:
    angle, radius = text.split(",")
    return place(float(angle), float(radius))


def bearing(point: Point) -> float:
    return degrees(atan2(CENTRE[1] - point[1], point[0] - CENTRE[0])) % 360


def sector_line(point: Point) -> int | None:
    """The angle of the sector line that a point lies on, if any."""
    line = round(bearing(point) / WEDGE) * WEDGE
    return line % 360 if abs(radians(bearing(point) - line)) * dist(point, CENTRE) < 0.08 else None


def on_sector_line(a: Point, b: Point) -> bool:
    return sector_line(a) is not None and sector_line(a) == sector_line(b)


def weather(path: list[Point], roughness: tuple[float, float], chance: Random) -> list[Point]:
    """Pushes a path from side to side, and leaves its ends where they are."""
    (ax, ay), (bx, by) = path[0], path[-1]
    length = dist(path[0], path[-1])
    waves, crags = roughness
    phase, wavelength = chance.uniform(0, 2 * pi), chance.uniform(35, 60)
    worn = []
    for index, (x, y) in enumerate(path):
        t = index / (len(path) - 1)
        wave = waves * sin(phase + 2 * pi * t * length / wavelength) * sin(pi * t) ** 2
        push = (wave + crags * chance.uniform(-1, 1) * sin(pi * t) ** 0.5) * min(1, length / 35)
        worn.append(rounded((x + push * (by - ay) / length, y - push * (bx - ax) / length)))
    return worn


def border(points: list[Point], roughness: tuple[float, float], chance: Random) -> list[Edge]:
    drawn: list[Edge] = []
    padded = [points[0], *points, points[-1]]
    for index, (start, end) in enumerate(pairwise(points)):
        if on_sector_line(start, end):
            drawn.append((start, end))
            continue
        # A curve that eased into a sector line would leave a sliver beside it.
        before = start if on_sector_line(padded[index], start) else padded[index]
        after = end if on_sector_line(end, padded[index + 3]) else padded[index + 3]
        path = curve(before, start, end, after, max(2, round(dist(start, end) / STEP)))
        drawn += pairwise(weather(path, roughness, chance))
    return drawn


def rim(outline: list[Edge]) -> list[Edge]:
    """The stretch of the rim that closes a territory, if it lies on the rim."""
    shore = sorted((point for point in ends(outline) if dist(point, CENTRE) > RADIUS - 1), key=bearing)
    if not shore:
        return []
    start, end = shore if bearing(shore[1]) - bearing(shore[0]) < 180 else shore[::-1]
    first = bearing(start)
    last = first + (bearing(end) - first) % 360
    arc = [place(angle, 100) for angle in range(floor(first + 1.2), floor(last + 0.8))]
    return list(pairwise([start, *arc, end]))


def cut(outline: list[Edge], sector: int, stops: list[Point]) -> list[Point]:
    """The part of a territory in one sector. Stops are the points on sector lines, from the pole out."""
    first = SECTORS[sector]
    kept = [
        (a, b)
        for a, b in outline
        if not on_sector_line(a, b) and (bearing(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)) - first) % 360 < WEDGE
    ]
    loose = ends(kept)
    for line in (first, (first + WEDGE) % 360):
        inside = False
        for a, b in pairwise(stop for stop in stops if sector_line(stop) == line):
            inside ^= a in loose
            if inside:
                kept.append((a, b))
    ring, *others = rings(kept)
    if others:
        raise ValueError(f"it falls apart in sector {sector}")
    return ring


def label(sketched: dict[str, Any]) -> dict[str, Any]:
    """A name, with the corners of the box that it may fill."""
    x, y = parse(sketched["at"])
    lines, size, angle = sketched["text"].split("/"), sketched["size"], sketched["angle"]
    wide, high = max(map(len, lines)) * size * LETTER_WIDTH / 2, len(lines) * size * LINE_HEIGHT / 2
    c, s = cos(radians(angle)), sin(radians(angle))
    corners = ((-wide, -high), (wide, -high), (wide, high), (-wide, high))
    box = [rounded((x + dx * c - dy * s, y + dx * s + dy * c)) for dx, dy in corners]
    return {"at": (x, y), "lines": lines, "size": size, "angle": angle, "box": box}


def outlines(borders: dict[str, str], kinds: dict[str, str]) -> dict[str, list[Edge]]:
    found: dict[str, list[Edge]] = defaultdict(list)
    for pair, points in borders.items():
        sides = pair.split()
        roughness = next(ROUGHNESS[kind] for kind in ROUGHNESS if kind in map(kinds.get, sides))
        drawn = border([parse(point) for point in points.split()], roughness, Random(pair))
        for side in sides:
            found[side] += drawn
    return {territory: outline + rim(outline) for territory, outline in found.items()}


def draw() -> dict[str, Any]:
    sketch = tomllib.loads(SKETCH.read_text())
    board = json.loads(BOARD.read_text())["territories"]
    drawn = outlines(sketch["borders"], {territory["id"]: territory["kind"] for territory in board})
    points = {point for outline in drawn.values() for edge in outline for point in edge}
    stops = sorted((p for p in points if sector_line(p) is not None), key=lambda p: dist(p, CENTRE))
    territories, locations = {}, {}
    for territory in board:
        name = territory["id"]
        try:
            outer, *holes = rings(drawn[name])
            parts = {f"{name}:{sector}": cut(drawn[name], sector, stops) for sector in territory["sectors"]}
        except ValueError as error:
            raise SystemExit(f"Cannot draw {name}: {error}") from error
        text = label(sketch["labels"][name])
        territories[name] = {"points": outer, "holes": holes, "label": text}
        for location, ring in (parts or {name: outer}).items():
            anchor, room = roomiest(ring, text["box"])
            locations[location] = {"points": ring, "anchor": anchor, "room": floor(room)}
    return {
        "size": SIZE,
        "radius": RADIUS,
        "sectors": {number: {"from": first, "to": first + WEDGE} for number, first in SECTORS.items()},
        "locations": locations,
        "territories": territories,
    }


def main() -> None:
    MAP.write_text(json.dumps(draw(), separators=(",", ":")) + "\n")
