"""Rules ask the position which places exist."""

import re
from pathlib import Path

from kanly.domain.board.paths import within_range
from kanly.domain.board.places import SITE, WORLD, Place, atlas_with
from kanly.domain.rules.pieces.territories import atlas
from tests.kit import position

DOMAIN = Path(__file__).parents[3] / "domain"
HMS = "hidden_mobile_stronghold"


def test_a_place_exists_only_at_a_table_that_brings_it():
    """HMS-1, HMS-2."""
    assert HMS not in atlas(position("emperor", "guild").p).places
    unplaced, placed = (atlas(position("ixians", "guild", turn=turn).p) for turn in (1, 2))
    assert (HMS in unplaced.places, HMS in unplaced.territories, HMS in placed.territories) == (True, False, True)
    assert (HMS in placed.landings("ixians"), HMS in placed.landings("guild")) == (True, False)


def test_a_place_within_another_has_its_sector_and_one_neighbour():
    now = atlas_with(Place("cave", "Cave", SITE, within="meridian:1"))
    assert (now.sector_of["cave"], now.neighbours["cave"], now.fares["cave"]) == (1, ("meridian:1",), 1)
    assert within_range(now, "meridian:2", 1, storm=9)["cave"] == 1
    assert "cave" not in within_range(now, "meridian:2", 3, storm=1)
    assert "cave" not in atlas_with().neighbours["meridian:1"]


def test_a_place_off_the_board_is_reached_by_no_path_or_storm():
    now = atlas_with(Place("moon", "Moon", WORLD))
    assert within_range(now, "moon", 3, storm=1) == {"moon": 0}
    assert "moon" not in {
        *now.on_board,
        *now.territories,
        *(each for there in now.in_sector.values() for each in there),
    }


def test_the_base_game_names_no_place_that_a_module_brings():
    brought = re.compile(r"hidden_mobile|MOBILE_STRONGHOLD|components\.(homeworlds|discoveries)")
    naming = [
        file.name
        for folder in ("rules", "engine")
        for file in (DOMAIN / folder).rglob("*.py")
        if brought.search(file.read_text())
    ]
    assert naming == []
