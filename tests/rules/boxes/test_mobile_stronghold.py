import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.boxes.helpers import HMS, TABR, discards, finish_battle, offered, plan, position
from tests.rules.nexus_cards.scenes import position as nexus_position

CHASM = "red_chasm:7"


def crewed(*others, at=CHASM, crew=2, **rules):
    staged = position("ixians", *(others or ("guild",)), **rules).purses(10).pointing_at(at)
    return staged.forces("ixians", HMS, crew) if crew else staged


def journeys(table, prompt="move_stronghold", action="use"):
    return offered(table, "ixians", prompt, "to", action)


def test_the_ixians_point_it_straight_after_the_first_storm():
    """HMS-2, E1K-13: at no stronghold and no sector in storm; placing collects nothing and takes no Karama."""
    staged = position("ixians", "guild", turn=1).purses(10).forces("ixians", HMS, 3).spice(CHASM, 8)
    table = staged.karama("guild", "karama").at("storm").play()
    table.do("ixians", "dial_storm", dial=7).do("guild", "dial_storm", dial=7)
    assert (table.p.storm, table.p.mobile_stronghold) == (15, None)
    places = offered(table, "ixians", "place_stronghold", "to")
    assert {"polar_sink", CHASM, "shield_wall:8", "wind_pass:14"} <= set(places)
    assert not {TABR, "arrakeen:10", HMS, "wind_pass:15"} & set(places)
    table.do("ixians", "place_stronghold", to=CHASM)
    assert (table.view("guild").mobile_stronghold, table.p.spice[CHASM], table.spice("ixians")) == (CHASM, 8, 10)


def test_it_counts_toward_victory_for_whoever_controls_it():
    """HMS-1."""
    staged = crewed("guild", "emperor", crew=0)
    for stronghold in (HMS, TABR, "tueks_sietch:5"):
        staged.forces("guild", stronghold, 1)
    assert staged.at("mentat_pause").play().p.victory.winners == ("guild",)


def test_it_holds_at_most_two_factions():
    """HMS-1."""
    staged = crewed("guild", "emperor").forces("guild", HMS, 1).forces("emperor", CHASM, 1)
    table = staged.turn_of("emperor", moving=True).play()
    assert table.refused("emperor", "move", "move", to=HMS, forces=group(CHASM, 1)).rule == "GEN-4"


def test_it_gives_no_income_and_forces_inside_collect_nothing():
    """HMS-1, HMS-5."""
    table = crewed(advanced=True).spice(CHASM, 8).at("collection").play()
    assert (table.spice("ixians"), table.p.spice[CHASM]) == (10, 8)


def test_it_moves_up_to_three_territories_before_the_storm_is_dialed():
    """HMS-3: it may cross a stronghold but not end on one; everyone inside rides along."""
    staged = crewed("guild", "emperor").forces("guild", HMS, 1).forces("emperor", "pasty_mesa:7", 9)
    table = staged.at("storm").play()
    assert table.asked == [("ixians", "move_stronghold")]
    assert {"pasty_mesa:7", "gara_kulon:8", "sihaya_ridge:9"} <= set(journeys(table))
    assert not {"basin:9", "polar_sink", "tueks_sietch:5"} & set(journeys(table))
    table.do("ixians", "move_stronghold", "use", to="sihaya_ridge:9")
    assert table.p.mobile_stronghold == "sihaya_ridge:9"
    assert (table.at("ixians", HMS), table.at("guild", HMS)) == (Forces(2), Forces(1))
    assert {name for _, name in table.asked} == {"dial_storm"}


def test_its_route_may_cross_a_full_stronghold():
    """HMS-3: it ignores all forces."""
    staged = crewed("guild", "emperor", at="rim_wall_west:9").forces("guild", "arrakeen:10", 1)
    table = staged.forces("emperor", "arrakeen:10", 1).spice("arrakeen:10", 3).at("storm").play()
    table.do("ixians", "move_stronghold", "use", to="old_gap:10", via_1="arrakeen:10")
    assert (table.p.mobile_stronghold, table.spice("ixians")) == ("old_gap:10", 13)


def test_it_stays_put_without_an_ixian_force_inside():
    """HMS-3: no other faction ever moves it."""
    table = crewed(crew=0).forces("guild", HMS, 3).at("storm").play()
    assert {name for _, name in table.asked} == {"dial_storm"}


def test_it_moves_neither_into_nor_through_the_storm():
    """HMS-4."""
    places = journeys(crewed(storm=8).at("storm").play())
    assert "pasty_mesa:7" in places
    assert not {"pasty_mesa:8", "gara_kulon:8", "shield_wall:9", "sihaya_ridge:9"} & set(places)


def test_it_does_not_move_out_of_the_storm():
    """HMS-4."""
    assert {name for _, name in crewed(storm=7).at("storm").play().asked} == {"dial_storm"}


def test_each_sector_of_the_route_pays_two_per_ixian_force():
    """HMS-5: first and last included; a cyborg is one force, and a guest carries nothing."""
    staged = crewed(crew=1).forces("ixians", HMS, 0, 1).forces("guild", HMS, 5).spice(CHASM, 8)
    table = staged.spice("pasty_mesa:7", 3).spice("the_minor_erg:8", 8).spice("old_gap:10", 6).at("storm").play()
    assert offered(table, "ixians", "move_stronghold", "via_1", "use", to="the_minor_erg:8") == ["none", "pasty_mesa:7"]
    table.do("ixians", "move_stronghold", "use", to="the_minor_erg:8", via_1="pasty_mesa:7")
    assert table.p.spice == {CHASM: 4, "the_minor_erg:8": 4, "old_gap:10": 6}
    assert (table.spice("ixians"), table.spice("guild")) == (10 + 4 + 3 + 4, 10)


def test_a_detour_for_spice_counts_against_the_three_territories():
    """HMS-5, HMS-3."""
    table = crewed().spice("south_mesa:5", 10).at("storm").play()
    table.refused("ixians", "move_stronghold", "use", to="sihaya_ridge:9", via_1="south_mesa:5")
    table.do("ixians", "move_stronghold", "use", to="gara_kulon:8", via_1="south_mesa:5")
    assert table.spice("ixians") == 14


def test_a_stronghold_that_stays_put_takes_nothing():
    """HMS-5."""
    table = crewed().spice(CHASM, 8).at("storm").play()
    assert CHASM not in journeys(table)
    assert table.do("ixians", "move_stronghold", "decline").spice("ixians") == 10


def test_a_karama_stops_both_the_move_and_the_collection():
    """E1K-7."""
    table = crewed().spice(CHASM, 8).karama("guild", "move_stronghold").at("storm").play()
    table.do("ixians", "move_stronghold", "use", to="pasty_mesa:7").do("guild", "karama", "play")
    assert (table.p.mobile_stronghold, table.spice("ixians")) == (CHASM, 10)
    assert {name for _, name in table.asked} == {"dial_storm"}


def test_the_special_karama_moves_it_two_and_leaves_the_shipment_and_the_move():
    """IX-6, E1K-13: once a game, and no Karama can stop it."""
    staged = crewed(advanced=True).hand("ixians", "karama", "karama").order("guild", "karama", "ask")
    table = staged.spice(CHASM, 8).turn_of("ixians").play()
    assert "gara_kulon:8" in journeys(table, "extra_journey", None)
    assert "sihaya_ridge:9" not in journeys(table, "extra_journey", None)
    table.do("ixians", "extra_journey", to="gara_kulon:8")
    assert (table.p.mobile_stronghold, table.spice("ixians"), discards(table)) == ("gara_kulon:8", 14, ["karama"])
    assert "extra_journey" not in table.standing("ixians")
    assert table.do("ixians", "shipment", "pass").asked == [("ixians", "move")]


@pytest.mark.parametrize(
    ("advanced", "turn_of", "crew", "storm"),
    [(False, "ixians", 2, 1), (True, "guild", 2, 1), (True, "ixians", 0, 1), (True, "ixians", 2, 7)],
)
def test_the_special_karama_needs_their_own_advanced_turn_a_crew_and_no_storm(advanced, turn_of, crew, storm):
    """IX-6."""
    table = crewed(advanced=advanced, crew=crew, storm=storm).hand("ixians", "karama").turn_of(turn_of).play()
    assert "extra_journey" not in table.standing("ixians")


def test_the_ixians_ship_straight_in_whoever_controls_it():
    """HMS-6: at 1 spice a force."""
    table = crewed("emperor", crew=0).forces("emperor", HMS, 2).turn_of("ixians").play()
    table.do("ixians", "shipment", "ship", to=HMS, forces=reserves(2, 1))
    assert (table.at("ixians", HMS), table.spice("ixians")) == (Forces(2, 1), 7)


@pytest.mark.parametrize(
    ("faction", "route"), [("emperor", "ship"), ("guild", "cross_ship"), ("fremen", "ship"), ("richese", "no_field")]
)
def test_nobody_else_ships_into_it(faction, route):
    """HMS-6."""
    table = crewed(faction, at="the_great_flat:15", crew=0).forces(faction, TABR, 1).turn_of(faction).play()
    places = offered(table, faction, "shipment", "to", route)
    assert "the_great_flat:15" in places
    assert HMS not in places


def test_no_worm_ride_lands_inside():
    """HMS-6."""
    staged = crewed("fremen", at="basin:9", crew=0).forces("fremen", CHASM, 3).on_top("spice_deck", "shai_hulud")
    places = offered(staged.at("spice_blow").play().until("fremen", "worm_ride"), "fremen", "worm_ride", "to", "move")
    assert "basin:9" in places
    assert HMS not in places


def test_an_advisor_may_accompany_an_ixian_shipment_in():
    """HMS-6."""
    table = crewed("bene_gesserit", advanced=True).turn_of("ixians").play()
    table.do("ixians", "shipment", "ship", to=HMS, forces=reserves(1)).do("bene_gesserit", "accompany", "use", to=HMS)
    assert table.at("bene_gesserit", HMS) == Forces(1)
    assert HMS in table.p.factions["bene_gesserit"].advisors


@pytest.mark.parametrize(
    ("start", "city", "enters"),
    [
        (CHASM, False, True),
        ("pasty_mesa:7", False, False),
        ("gara_kulon:8", True, True),
        ("sihaya_ridge:9", True, False),
    ],
)
def test_going_in_costs_one_territory_of_range(start, city, enters):
    """HMS-7: it can be one step of a longer move."""
    staged = crewed().forces("guild", start, 1)
    if city:
        staged.forces("guild", "carthag:11", 1)
    table = staged.turn_of("guild", moving=True).play()
    assert (HMS in offered(table, "guild", "move", "to", "move", from_=start.split(":")[0])) == enters


def test_its_one_neighbour_is_the_location_it_points_at():
    """HMS-1, HMS-7: it gives no ornithopters, and going out costs one territory."""
    table = crewed().turn_of("ixians", moving=True).play()
    assert offered(table, "ixians", "move", "to", "move") == [CHASM]


def test_the_storm_does_not_harm_those_inside():
    """HMS-8, E1K-13."""
    table = crewed(storm=5).forces("ixians", CHASM, 3).karama("guild", "karama").at("storm").play()
    table.do("ixians", "move_stronghold", "decline").default().default()
    assert table.p.storm == 7
    assert (table.at("ixians", HMS), table.at("ixians", "tanks")) == (Forces(2), Forces(3))


def test_a_worm_does_not_harm_those_inside():
    """HMS-8."""
    table = crewed().forces("ixians", CHASM, 3).on_top("spice_deck", "shai_hulud").at("spice_blow").play()
    assert (table.at("ixians", HMS), table.at("ixians", "tanks")) == (Forces(2), Forces(3))


def test_those_inside_neither_fight_nor_explode_with_those_outside():
    """HMS-8."""
    staged = crewed("guild", "emperor").forces("guild", CHASM, 1).forces("emperor", CHASM, 1)
    table = staged.hand("guild", "lasgun", "shield").at("battle").play()
    plan(plan(table, "guild", "guild_rep", weapon="lasgun", defense="shield"), "emperor", "caid")
    assert finish_battle(table).by == "explosion"
    assert (table.at("ixians", HMS), len(table.events("battle_began"))) == (Forces(2), 1)


def test_family_atomics_do_not_reach_inside():
    """HMS-8."""
    staged = (
        crewed(at="shield_wall:8").forces("guild", "shield_wall:8", 1).ready("guild", "family_atomics", "storm_cards")
    )
    table = staged.at("storm").play().until("guild", "storm_cards").do("guild", "storm_cards", "play")
    assert (table.at("ixians", HMS), table.at("guild", "tanks")) == (Forces(2), Forces(1))


def test_an_ally_may_stand_where_it_points():
    """HMS-8."""
    staged = crewed("guild", "emperor").allies("ixians", "guild").forces("guild", "pasty_mesa:7", 1)
    table = staged.turn_of("guild", moving=True, done=["ixians"]).play()
    table.do("guild", "move", "move", to=CHASM, forces=group("pasty_mesa:7", 1))
    assert table.at("guild", CHASM) == Forces(1)


def test_under_the_storm_nobody_ships_or_moves_in_or_out():
    """HMS-9."""
    table = crewed(storm=7).forces("ixians", "pasty_mesa:6", 0, 1).turn_of("ixians").play()
    assert table.refused("ixians", "shipment", "ship", to=HMS, forces=reserves(1)).rule == "STORM-7"
    table.do("ixians", "shipment", "pass")
    assert offered(table, "ixians", "move", "from", "move") == ["pasty_mesa"]
    assert HMS not in offered(table, "ixians", "move", "to", "move")


@pytest.mark.parametrize(("storm", "battles"), [(7, 0), (1, 1)])
def test_a_battle_is_fought_inside_unless_it_is_under_the_storm(storm, battles):
    """HMS-9."""
    table = crewed(storm=storm).forces("guild", HMS, 1).at("battle").play()
    assert len(table.events("battle_began")) == battles


@pytest.mark.parametrize("contested", [True, False])
def test_under_the_storm_it_counts_unless_it_is_contested(contested):
    """HMS-9."""
    staged = crewed("guild", "emperor", storm=7).forces("ixians", TABR, 1).forces("ixians", "carthag:11", 1)
    if contested:
        staged.forces("guild", HMS, 1)
    assert (staged.at("battle").play().p.victory is None) == contested


def test_its_destination_is_declared_before_a_karama_is_asked_for():
    """E1K-7."""
    table = crewed().karama("guild", "move_stronghold").at("storm").play()
    table.do("ixians", "move_stronghold", "use", to="pasty_mesa:7")
    assert table.view("guild").trail[-2].fields == {"to": "pasty_mesa:7"}


@pytest.mark.parametrize("declared", [False, True])
def test_it_does_not_move_once_its_crew_has_been_sent_home(declared):
    """HMS-3, NXC-59: whether the Ixians are still deciding, or a Karama is awaited."""
    staged = nexus_position("ixians", "ecaz", "emperor").allies("ixians", "ecaz").nexus("emperor", "ecaz")
    staged.p.mobile_stronghold = CHASM
    table = staged.forces("ixians", HMS, 2).forces("ecaz", HMS, 1).order("emperor", "karama", "ask").at("storm").play()
    if declared:
        table.do("ixians", "move_stronghold", "use", to="pasty_mesa:7")
    table.do("emperor", "send_ally_home")
    if not declared:
        assert offered(table, "ixians", "move_stronghold") == ["decline"]
    assert table.default().p.mobile_stronghold == CHASM
