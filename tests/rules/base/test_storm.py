"""The storm, and the two cards that change it."""

import pytest

from tests.kit import position
from tests.rules.base.playing import battlefield, dial_storm, fight, offered, plan, seen


def storm(*factions, **rules):
    return position(*(factions or ("emperor", "guild", "harkonnen")), **rules).at("storm")


def holding(staged, seat, card):
    return staged.hand(seat, card).order(seat, "storm_cards", "ask")


@pytest.mark.parametrize(("first", "second", "sector"), [(0, 0, 1), (3, 4, 8), (17, 0, 18), (9, 9, 1), (20, 20, 5)])
def test_the_first_storm_is_dialed_by_the_two_beside_storm_start(first, second, sector):
    """STORM-1."""
    table = storm(turn=1).play()
    assert table.asked == [("emperor", "dial_storm"), ("harkonnen", "dial_storm")]
    assert offered(table, "emperor", "dial_storm", "dial") == list(range(21))
    assert dial_storm(table, first, second).p.storm == sector


def test_the_first_storm_hits_only_the_sector_it_is_placed_in():
    """STORM-1."""
    table = storm(turn=1).forces("guild", "cielago_south:2", 2).forces("guild", "red_chasm:7", 3).play()
    dial_storm(table, 3, 3)
    assert (table.at("guild", "cielago_south").total, table.at("guild", "tanks").total) == (2, 3)


def test_later_storms_move_by_two_dials_of_one_to_three():
    """STORM-2, STORM-5: with no battle yet, the first dialers keep the wheels."""
    table = storm(storm=16).play()
    assert table.asked == [("emperor", "dial_storm"), ("harkonnen", "dial_storm")]
    for dial in (0, 4):
        assert table.refused("emperor", "dial_storm", dial=dial).rule == "STORM-2"
    assert dial_storm(table, 1, 3).p.storm == 2


def test_the_sides_of_the_latest_battle_dial_the_next_storm():
    """STORM-2."""
    staged = position("emperor", "guild", "fremen").forces("guild", "sietch_tabr:14", 1)
    table = staged.forces("fremen", "sietch_tabr:14", 1).at("battle").play()
    fight(table, guild=plan("guild_rep"), fremen=plan("jamis"))
    assert table.asked == [("guild", "dial_storm"), ("fremen", "dial_storm")]


def test_a_dial_is_secret_until_both_are_set():
    """STORM-2, INFO-3."""
    table = storm().play().do("emperor", "dial_storm", dial=3)
    assert "dial" not in seen(table, "harkonnen", "storm_dialed")[0]
    table.do("harkonnen", "dial_storm", dial=2)
    assert seen(table, None, "storm_distance_set")[0]["dials"] == {"emperor": 3, "harkonnen": 2}


def test_with_the_fremen_in_an_advanced_game_a_card_replaces_the_dials():
    """STORM-3: it is drawn from all six after each move, the first included."""
    table = dial_storm(storm("emperor", "fremen", advanced=True, turn=1).play(storm_card=["5"]), 0, 0)
    while table.p.turn == 1:
        table.default()
    assert (table.p.storm, len(table.events("storm_dialed"))) == (6, 2)
    draws = [sorted(each.order) for each in table.events("lots_drawn") if each.purpose == "storm_card"]
    assert draws == [list("123456")] * 2


@pytest.mark.parametrize(("other", "advanced"), [("fremen", False), ("guild", True)])
def test_otherwise_the_storm_is_always_dialed(other, advanced):
    """STORM-3."""
    table = dial_storm(storm("emperor", other, advanced=advanced, turn=1).play())
    assert table.until("emperor", "dial_storm").p.turn == 2


@pytest.mark.parametrize(
    ("sector", "order"),
    [
        (1, ("emperor", "guild", "harkonnen")),
        (2, ("guild", "harkonnen", "emperor")),
        (4, ("guild", "harkonnen", "emperor")),
        (5, ("harkonnen", "emperor", "guild")),
        (8, ("emperor", "guild", "harkonnen")),
    ],
)
def test_storm_order_starts_at_the_first_circle_ahead_of_the_storm(sector, order):
    """GEN-5, COUNT-1: the circles are in sectors 2, 5 and 8, and the unused ones are skipped."""
    assert dial_storm(storm(turn=1).play(), sector - 1, 0).view(None).storm_order == order


def test_the_storm_hits_each_sector_it_enters_and_not_the_one_it_leaves():
    """STORM-5, STORM-6."""
    staged = storm(storm=5)
    for sector in (5, 6, 7, 8):
        staged.forces("guild", f"the_minor_erg:{sector}", 1)
    table = dial_storm(staged.spice("south_mesa:5", 10).spice("red_chasm:7", 8).spice("the_minor_erg:8", 8).play())
    assert [table.at("guild", f"the_minor_erg:{sector}").total for sector in (5, 6, 7, 8)] == [1, 0, 0, 1]
    assert table.at("guild", "tanks").total == 2
    assert [table.p.spice.get(each) for each in ("south_mesa:5", "red_chasm:7", "the_minor_erg:8")] == [10, None, 8]


@pytest.mark.parametrize(
    ("place", "left"),
    [
        ("rim_wall_west:9", 2),
        ("arrakeen:10", 2),
        ("carthag:11", 2),
        ("imperial_basin:10", 2),
        ("polar_sink", 2),
        ("old_gap:10", 0),
    ],
)
def test_rock_strongholds_the_imperial_basin_and_the_polar_sink_are_protected(place, left):
    """STORM-6."""
    assert dial_storm(storm(storm=8).forces("guild", place, 2).play(), 2, 2).at("guild", place).total == left


@pytest.mark.parametrize("sectors", [0, 10])
def test_weather_control_sets_the_distance_once_the_dials_are_public(sectors):
    """CARD-8, STORM-4, STORM-5: on a move of 0 nothing is hit."""
    table = dial_storm(holding(storm(), "guild", "weather_control").forces("emperor", "meridian:1", 2).play(), 2, 3)
    assert (seen(table, "guild", "storm_distance_set")[0]["distance"], table.p.storm) == (5, 1)
    assert table.refused("guild", "storm_cards", "play", sectors=11).rule == "CARD-8"
    table.do("guild", "storm_cards", "play", sectors=sectors).do("guild", "storm_cards", "pass")
    assert (table.p.storm, table.at("emperor", "meridian").total) == (1 + sectors, 2)
    assert table.p.piles["discard"] == ["weather_control"]


def test_weather_control_overrides_the_storm_card():
    """CARD-8, STORM-3."""
    staged = holding(storm("guild", "fremen", advanced=True), "guild", "weather_control")
    staged.p.storm_card = 6
    table = staged.play().do("guild", "storm_cards", "play", sectors=1).do("guild", "storm_cards", "pass")
    assert table.p.storm == 2


def test_no_storm_card_is_played_on_the_first_turn():
    """STORM-4."""
    assert dial_storm(holding(storm(turn=1), "guild", "weather_control").play()).p.phase == "bidding"


def test_a_seat_that_passed_may_answer_weather_control_with_family_atomics():
    """STORM-4, GEN-7, CARD-7."""
    staged = holding(holding(storm(storm=3), "harkonnen", "weather_control"), "guild", "family_atomics")
    table = dial_storm(staged.forces("guild", "pasty_mesa:8", 1).forces("emperor", "arrakeen:10", 4).play())
    table.do("guild", "storm_cards", "pass").do("harkonnen", "storm_cards", "play", sectors=7)
    table.do("guild", "storm_cards", "play").default().default()
    assert (table.p.storm, table.at("emperor", "tanks").total) == (10, 4)


def test_family_atomics_kill_all_on_the_wall_and_expose_what_lies_behind_it():
    """CARD-7."""
    staged = holding(storm(storm=7), "guild", "family_atomics").forces("guild", "shield_wall:8", 1)
    for place in ("shield_wall:9", "arrakeen:10", "carthag:11", "imperial_basin:9", "rim_wall_west:9"):
        staged.forces("emperor", place, 2)
    table = dial_storm(staged.play(), 2, 2).do("guild", "storm_cards", "play").default()
    assert (table.at("guild", "tanks").total, list(table.p.factions["emperor"].forces)) == (1, ["rim_wall_west"])
    assert (table.p.piles["removed"], table.p.piles["discard"]) == (["family_atomics"], [])


def test_the_fallen_wall_is_still_rock_and_the_cities_stay_exposed():
    """CARD-7."""
    staged = storm(storm=7).forces("guild", "shield_wall:8", 1).forces("guild", "arrakeen:10", 2)
    staged.p.shield_wall_destroyed = True
    table = dial_storm(staged.play(), 2, 2)
    assert (table.at("guild", "shield_wall").total, table.at("guild", "tanks").total) == (1, 2)


@pytest.mark.parametrize(
    ("place", "sector", "may"),
    [
        ("shield_wall:8", 8, True),
        ("pasty_mesa:5", 1, True),
        ("pasty_mesa:5", 5, True),
        ("pasty_mesa:5", 6, False),
        ("pasty_mesa:8", 8, True),
        ("imperial_basin:11", 10, False),
        ("arrakeen:10", 1, False),
    ],
)
def test_family_atomics_need_a_force_with_a_way_to_the_wall(place, sector, may):
    """CARD-7."""
    table = dial_storm(holding(storm(storm=sector), "guild", "family_atomics").forces("guild", place, 1).play())
    assert ("play" in offered(table, "guild", "storm_cards", "action")) == may


def test_advisors_cannot_set_off_family_atomics_but_die_of_them():
    """CARD-7, ADV-3."""
    staged = storm("bene_gesserit", "guild", advanced=True).forces("guild", "shield_wall:8", 1)
    staged.forces("bene_gesserit", "shield_wall:8", 2, advisors=True)
    table = dial_storm(holding(staged, "bene_gesserit", "family_atomics").play())
    assert offered(table, "bene_gesserit", "storm_cards", "action") == ["pass"]

    staged = battlefield("guild", "bene_gesserit", forces=(1, 0), at="shield_wall:8", advanced=True).at("storm")
    staged.forces("bene_gesserit", "shield_wall:8", 2, advisors=True)
    table = dial_storm(holding(staged, "guild", "family_atomics").play()).do("guild", "storm_cards", "play")
    assert table.at("bene_gesserit", "tanks").total == 2
