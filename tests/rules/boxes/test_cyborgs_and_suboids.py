import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.boxes.helpers import TABR, asked_until, battle, field, finish_battle, offered, plan, position

CHASM, ONE_AWAY, TWO_AWAY, THREE_AWAY, FOUR_AWAY = (
    "red_chasm:7",
    "pasty_mesa:7",
    "gara_kulon:8",
    "sihaya_ridge:9",
    "basin:9",
)


def ixians_fight(suboids, cyborgs, **rules):
    return battle("ixians", "guild", forces=(0, 1), **rules).forces("ixians", TABR, suboids, cyborgs)


def test_in_the_basic_game_a_cyborg_dials_two_and_a_suboid_a_half():
    """IX-7."""
    table = ixians_fight(2, 1).play()
    assert offered(table, "ixians", "battle_plan", "dial") == [0, 0.5, 1, 2, 2.5, 3]
    assert offered(table, "guild", "battle_plan", "dial") == [0, 1]


def test_in_the_advanced_game_a_cyborg_needs_spice_and_a_suboid_takes_none():
    """IX-7."""
    table = ixians_fight(1, 1, advanced=True).spice("ixians", 5).play()
    dials = offered(table, "ixians", "battle_plan", "dial")
    spice = {dial: offered(table, "ixians", "battle_plan", "spice", dial=dial) for dial in dials}
    assert spice == {0: [0], 0.5: [0], 1: [0], 1.5: [0], 2: [1], 2.5: [1]}


def test_a_half_wins_a_battle():
    """IX-7."""
    table = battle("guild", "ixians", forces=(1, 2)).play()
    plan(plan(table, "guild", "staban_tuek"), "ixians", "ctair_pilru", 0.5)
    assert finish_battle(table).totals == {"guild": 5, "ixians": 5.5}
    assert table.at("ixians", TABR) == Forces(1)


def test_each_token_ships_as_one_force():
    """IX-7."""
    table = position("ixians", "emperor").spice("ixians", 9).turn_of("ixians").play()
    table.do("ixians", "shipment", "ship", to=TABR, forces=reserves(2, 3))
    assert table.spice("ixians") == 4


def test_suboids_alone_hold_strongholds():
    """IX-7."""
    staged = position("ixians", "guild", "emperor")
    for stronghold in (TABR, "arrakeen:10", "carthag:11"):
        staged.forces("ixians", stronghold, 1)
    assert staged.at("mentat_pause").play().p.victory.winners == ("ixians",)


@pytest.mark.parametrize(
    ("suboids", "cyborgs", "city", "collected"), [(1, 0, False, 2), (0, 1, False, 3), (2, 1, False, 7), (1, 1, True, 6)]
)
def test_a_cyborg_collects_three_and_a_suboid_two(suboids, cyborgs, city, collected):
    """IX-7, IX-8, E1K-13: with a city both collect 3, and no Karama is asked for."""
    staged = position("ixians", "guild").forces("ixians", CHASM, suboids, cyborgs).spice(CHASM, 10)
    if city:
        staged.forces("ixians", "arrakeen:10", 1)
    table = staged.karama("guild", "karama").at("collection").play()
    assert (table.spice("ixians"), table.p.spice[CHASM]) == (collected, 10 - collected)
    assert table.events("advantage_declared") == []


def moving(suboids, cyborgs):
    return position("ixians", "guild").forces("ixians", CHASM, suboids, cyborgs).turn_of("ixians", moving=True)


def reach(table):
    places = offered(table, "ixians", "move", "to", "move", from_="red_chasm")
    return sum(place in places for place in (ONE_AWAY, TWO_AWAY, THREE_AWAY, FOUR_AWAY))


@pytest.mark.parametrize(("cyborgs", "city", "expected"), [(0, False, 1), (1, False, 2), (0, True, 3), (1, True, 3)])
def test_the_range_of_ixian_forces(cyborgs, city, expected):
    """IX-8."""
    staged = moving(2, cyborgs)
    if city:
        staged.forces("ixians", "carthag:11", 1)
    assert reach(staged.play()) == expected


def test_suboids_go_two_territories_only_beside_a_cyborg():
    """IX-8."""
    table = moving(3, 1).play()
    table.refused("ixians", "move", "move", to=TWO_AWAY, forces=group(CHASM, 3))
    table.do("ixians", "move", "move", to=TWO_AWAY, forces=group(CHASM, 3, 1))
    assert table.at("ixians", TWO_AWAY) == Forces(3, 1)


def test_a_karama_cuts_that_move_to_one_territory():
    """E1K-5: the move may be declared afresh."""
    table = moving(1, 1).karama("guild", "cyborg_range").play()
    table.do("ixians", "move", "move", to=TWO_AWAY, forces=group(CHASM, 1, 1)).do("guild", "karama", "play")
    assert reach(table) == 1
    table.do("ixians", "move", "move", to=ONE_AWAY, forces=group(CHASM, 1, 1))
    assert table.at("ixians", ONE_AWAY) == Forces(1, 1)


def test_a_karama_cannot_ground_ornithopters():
    """E1K-5."""
    table = moving(1, 1).forces("ixians", "carthag:11", 1).karama("guild", "cyborg_range").play()
    table.do("ixians", "move", "move", from_="red_chasm", to=TWO_AWAY, forces=group(CHASM, 1, 1))
    assert table.at("ixians", TWO_AWAY) == Forces(1, 1)


@pytest.mark.parametrize(("suboids", "cyborgs", "price"), [(1, 0, 0), (0, 1, 0), (3, 0, 4), (0, 3, 6), (1, 2, 5)])
def test_one_force_of_either_kind_is_free_then_cyborgs_cost_three(suboids, cyborgs, price):
    """IX-7, IX-9: cyborgs have no one-a-turn cap."""
    table = position("ixians", "guild").tanks("ixians", 4, 4).spice("ixians", 10).at("revival").play()
    table.refused("ixians", "revive", "revive", elite=2, ordinary=2)
    table.do("ixians", "revive", "revive", elite=cyborgs, ordinary=suboids)
    assert (table.at("ixians", "tanks"), table.spice("ixians")) == (Forces(4 - suboids, 4 - cyborgs), 10 - price)


def test_an_allied_emperor_pays_three_for_a_cyborg():
    """IX-9."""
    staged = position("ixians", "emperor", "guild").allies("ixians", "emperor").tanks("ixians", 1, 2)
    table = staged.spice("emperor", 9).at("revival").play().do("emperor", "pledge", amount=9)
    table.do("ixians", "revive", "revive", elite=1, extra_elite=1, extra_ordinary=1)
    assert (table.at("ixians", "tanks"), table.spice("emperor")) == (Forces(), 4)


def won_with_six(staged):
    table = plan(plan(staged.play(), "ixians", "ctair_pilru", 6), "guild", "guild_rep")
    return table.until("ixians", "substitution")


def test_surviving_suboids_take_the_place_of_lost_cyborgs():
    """IX-10: the rulebook's example. It is no revival."""
    table = won_with_six(ixians_fight(6, 2))
    assert (table.at("ixians", TABR), table.at("ixians", "tanks")) == (Forces(2), Forces(4, 2))
    table.do("ixians", "substitution", "use", suboids=group(TABR, 2))
    assert (table.at("ixians", TABR), table.at("ixians", "tanks")) == (Forces(0, 2), Forces(6))
    assert table.events("forces_revived") == []


def test_only_cyborgs_lost_in_that_battle_can_be_saved():
    """IX-10: one for one, and the swap may be partial."""
    table = won_with_six(ixians_fight(7, 2).tanks("ixians", 0, 3))
    assert field(table, "ixians", "substitution", "suboids", "use").max == 2
    table.do("ixians", "substitution", "use", suboids=group(TABR, 1))
    assert (table.at("ixians", TABR), table.at("ixians", "tanks")) == (Forces(2, 1), Forces(5, 4))


def test_a_saved_cyborg_returns_where_it_stood():
    """IX-10."""
    staged = position("ixians", "guild").forces("ixians", "pasty_mesa:5", 0, 1).forces("ixians", "pasty_mesa:8", 1)
    table = staged.forces("guild", "pasty_mesa:6", 1).at("battle").play()
    plan(plan(table, "ixians", "ctair_pilru", 2), "guild", "guild_rep").until("ixians", "substitution")
    table.do("ixians", "substitution", "use")
    assert table.view("guild").factions["ixians"].forces == {"pasty_mesa:5": Forces(0, 1)}


@pytest.mark.parametrize(("dial", "leader"), [(2, "staban_tuek"), (0.5, "guild_rep"), (3, "guild_rep")])
def test_no_swap_without_a_win_a_lost_cyborg_and_a_surviving_suboid(dial, leader):
    """IX-10."""
    table = plan(plan(ixians_fight(2, 1).play(), "ixians", "kailea_vernius", dial), "guild", leader)
    assert ("ixians", "substitution") not in asked_until(table, "battle_ended")


def test_another_factions_battle_is_no_business_of_the_ixians():
    """IX-10, E1K-4."""
    table = battle("guild", "emperor", "ixians").karama("guild", "karama").play()
    finish_battle(plan(plan(table, "guild", "staban_tuek", 2), "emperor", "caid"))
    assert table.events("advantage_declared") == []


def test_a_karama_stops_the_swap():
    """E1K-6."""
    table = won_with_six(ixians_fight(6, 2).karama("guild", "substitution"))
    table.do("ixians", "substitution", "use", suboids=group(TABR, 2)).do("guild", "karama", "play")
    assert (table.at("ixians", TABR), table.at("ixians", "tanks")) == (Forces(2), Forces(4, 2))


def test_a_karama_makes_cyborgs_count_one_in_a_basic_battle():
    """E1K-4, E1K-13: suboids stay at a half."""
    table = ixians_fight(1, 2).karama("guild", "cyborgs").play().do("guild", "karama", "play")
    assert offered(table, "ixians", "battle_plan", "dial") == [0, 0.5, 1, 1.5, 2, 2.5]


@pytest.mark.parametrize(("cyborgs", "advanced"), [(2, True), (0, False)])
def test_no_karama_against_suboids_or_against_advanced_cyborgs(cyborgs, advanced):
    """E1K-4, E1K-13."""
    table = ixians_fight(1, cyborgs, advanced=advanced).karama("guild", "karama").play()
    assert table.asked == [("ixians", "battle_plan"), ("guild", "battle_plan")]


def test_a_win_that_costs_nothing_leaves_nothing_to_substitute():
    """IX-10, BAT-11."""
    table = plan(plan(ixians_fight(2, 1).play(), "ixians", "tessia_vernius"), "guild", "guild_rep")
    assert ("ixians", "substitution") not in asked_until(table, "battle_ended")
    assert table.at("ixians", TABR) == Forces(2, 1)
