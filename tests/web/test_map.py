"""The drawn map agrees with the board that the rules use."""

import json
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from math import atan2, degrees, dist, pi
from pathlib import Path

import pytest

from scripts.lib.mapmaking.draw import draw
from scripts.lib.mapmaking.plane import clearance, edges

ROOT = Path(__file__).parents[2]
BOARD = json.loads((ROOT / "domain/components/data/board.json").read_text())
MAP = json.loads((ROOT / "infra/web/static/arrakis.json").read_text())
LOCATIONS, TERRITORIES = MAP["locations"], MAP["territories"]
CENTRE = (MAP["size"] / 2, MAP["size"] / 2)
VISIBLE = 10  # pixels of border that a player can see


def area(ring):
    return abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in edges(ring))) / 2


def sides():
    """The locations on either side of each drawn edge."""
    found = defaultdict(list)
    for name, location in LOCATIONS.items():
        for edge in edges(location["points"]):
            found[frozenset(map(tuple, edge))].append(name)
    return found


def test_the_map_is_what_the_sketch_draws():
    assert json.loads(json.dumps(draw())) == MAP, "run scripts/draw-map"


def test_every_territory_and_location_is_drawn_and_named():
    names = {key: " ".join(territory["label"]["lines"]) for key, territory in TERRITORIES.items()}
    assert names == {territory["id"]: territory["name"] for territory in BOARD["territories"]}
    assert LOCATIONS.keys() == BOARD["adjacency"].keys()


def test_locations_share_a_visible_border_exactly_when_they_are_adjacent():
    shared = Counter()
    for edge, names in sides().items():
        if len(names) > 1:
            shared[frozenset(names)] += dist(*edge)
    assert set(shared) == {frozenset((a, b)) for a, others in BOARD["adjacency"].items() for b in others}
    assert {pair: length for pair, length in shared.items() if length < VISIBLE} == {}


def test_locations_tile_the_disc():
    for edge, names in sides().items():
        on_rim = all(dist(point, CENTRE) > MAP["radius"] - 0.1 for point in edge)
        assert len(names) == (1 if on_rim else 2), names
    covered = sum(area(location["points"]) for location in LOCATIONS.values())
    assert covered == pytest.approx(pi * MAP["radius"] ** 2, rel=2e-4)


def test_no_outline_crosses_itself():
    def parts(a, b, c, d):
        left = [(b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) for x, y in (c, d)]
        return left[0] * left[1] < 0

    for name, location in LOCATIONS.items():
        pairs = combinations(edges(location["points"]), 2)
        assert not any(parts(*one, *other) and parts(*other, *one) for one, other in pairs), name


def test_a_territory_covers_its_locations():
    for key, territory in TERRITORIES.items():
        parts = [location for name, location in LOCATIONS.items() if name.partition(":")[0] == key]
        whole = area(territory["points"]) - sum(map(area, territory["holes"]))
        assert whole == pytest.approx(sum(area(part["points"]) for part in parts), rel=2e-3), key
        assert all(clearance(part["anchor"], territory["points"]) > 0 for part in parts), key


def test_sectors_run_counter_clockwise_round_the_board():
    wedges = [MAP["sectors"][str(number)] for number in range(1, 19)]
    assert all(wedge["to"] - wedge["from"] == 20 for wedge in wedges)
    assert all(one["to"] % 360 == following["from"] for one, following in pairwise(wedges))


def test_each_location_lies_in_its_sector():
    assert clearance(CENTRE, LOCATIONS["polar_sink"]["points"]) > 0
    for name in LOCATIONS.keys() - {"polar_sink"}:
        middle = MAP["sectors"][name.partition(":")[2]]["from"] + 10
        for x, y in LOCATIONS[name]["points"]:
            bearing = degrees(atan2(CENTRE[1] - y, x - CENTRE[0]))
            assert abs((bearing - middle + 180) % 360 - 180) < 10.05, name


def test_anchors_have_room_for_pieces_clear_of_the_label():
    kinds = {territory["id"]: territory["kind"] for territory in BOARD["territories"]}
    for name, location in LOCATIONS.items():
        key, room = name.partition(":")[0], location["room"]
        assert room >= (28 if kinds[key] == "stronghold" else 15), name
        assert clearance(location["anchor"], location["points"]) >= room, name
        assert clearance(location["anchor"], TERRITORIES[key]["label"]["box"]) <= -room, name


def test_labels_fit_their_territories():
    for key, territory in TERRITORIES.items():
        box = territory["label"]["box"]
        assert all(clearance(corner, territory["points"]) > 0 for corner in box), key
        borders = [point for ring in (territory["points"], *territory["holes"]) for point in ring]
        assert all(clearance(point, box) < 0 for point in borders), key
