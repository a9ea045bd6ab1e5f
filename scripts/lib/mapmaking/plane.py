"""Plane geometry, in pixels with y down."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import dist, hypot

Point = tuple[float, float]
Edge = tuple[Point, Point]


def edges(ring: list[Point]) -> list[Edge]:
    return list(pairwise([*ring, ring[0]]))


def ends(pieces: Iterable[Edge]) -> set[Point]:
    """The points at which a chain of edges stops."""
    loose: set[Point] = set()
    for edge in pieces:
        loose ^= set(edge)
    return loose


def rings(pieces: Iterable[Edge]) -> list[list[Point]]:
    """Joins edges end to end into closed rings, the longest first."""
    links: dict[Point, list[Point]] = defaultdict(list)
    for a, b in pieces:
        links[a].append(b)
        links[b].append(a)
    if faults := [point for point, others in links.items() if len(others) != 2]:
        raise ValueError(f"its borders break off or cross at {faults}")
    found = []
    while links:
        ring = [min(links)]
        while onward := [point for point in links.pop(ring[-1]) if point in links]:
            ring.append(min(onward))
        found.append(ring)
    return sorted(found, key=len, reverse=True)


def clearance(point: Point, ring: list[Point]) -> float:
    """The distance from a point to a ring: positive inside it, negative outside."""
    x, y = point
    nearest, inside = float("inf"), False
    for (ax, ay), (bx, by) in edges(ring):
        dx, dy = bx - ax, by - ay
        along = min(1.0, max(0.0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
        nearest = min(nearest, hypot(x - ax - along * dx, y - ay - along * dy))
        if (ay > y) != (by > y) and x < ax + (y - ay) / dy * dx:
            inside = not inside
    return nearest if inside else -nearest


def roomiest(ring: list[Point], obstacle: list[Point]) -> tuple[Point, float]:
    """The centre and radius of the largest circle inside a ring and outside an obstacle."""

    def room(point: Point) -> float:
        return min(clearance(point, ring), -clearance(point, obstacle))

    xs, ys = ([round(value) for value in axis] for axis in zip(*ring, strict=True))
    x, y = max(((x, y) for x in range(min(xs), max(xs), 5) for y in range(min(ys), max(ys), 5)), key=room)
    best = max(((x + dx, y + dy) for dx in range(-4, 5) for dy in range(-4, 5)), key=room)
    return best, room(best)


def curve(before: Point, start: Point, end: Point, after: Point, steps: int) -> list[Point]:
    """Points from start to end on a smooth line that comes from before and goes on to after."""
    p, a, b, q = (complex(*point) for point in (before, start, end, after))
    reach = dist(start, end) / 3
    leave = a + (b - p) / abs(b - p) * reach
    arrive = b - (q - a) / abs(q - a) * reach
    path = (
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * leave + 3 * (1 - t) * t**2 * arrive + t**3 * b
        for t in (step / steps for step in range(steps + 1))
    )
    return [(z.real, z.imag) for z in path]
