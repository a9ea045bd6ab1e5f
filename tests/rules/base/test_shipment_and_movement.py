"""The ordinary shipment and move, and how allies keep out of each other's way."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, position
from tests.rules.base.playing import move, offered, pass_turn, ship

THREE = ("emperor", "harkonnen", "atreides")


def shipping(spice=20, **rules):
    return position(*THREE, **rules).spice("emperor", spice).turn_of("emperor")


def moving(start, count=3, **rules):
    return position(*THREE, **rules).forces("emperor", start, count).turn_of("emperor", moving=True)


def reach(table, origin):
    return offered(table, "emperor", "move", "to", action="move", from_=origin)


def fill(staged, stronghold):
    return staged.forces("harkonnen", stronghold, 1).forces("atreides", stronghold, 1)


def test_each_faction_in_storm_order_ships_once_and_then_moves_once():
    """SHIP-1, MOVE-1: forces just shipped may move, and both steps are optional."""
    table = position(*THREE, storm=3).spice("harkonnen", 9).at("shipment_movement").play()
    assert table.do("harkonnen", "shipment", **ship(2, "red_chasm:7")).asked == [("harkonnen", "move")]
    assert table.do("harkonnen", "move", **move(2, "red_chasm:7", "pasty_mesa:7")).asked == [("atreides", "shipment")]
    assert table.do("atreides", "shipment", "pass").asked == [("emperor", "shipment")]
    assert table.at("harkonnen", "pasty_mesa").total == 2


def test_the_atreides_look_and_the_bene_gesserit_declare_before_the_first_shipment():
    """SHIP-1, ATR-2, ADV-8."""
    staged = position("atreides", "bene_gesserit", advanced=True).forces("atreides", "arrakeen:10", 1)
    table = staged.forces("bene_gesserit", "arrakeen:10", 1, advisors=True).at("shipment_movement").play()
    assert (table.asked, len(table.events("shown"))) == ([("bene_gesserit", "declare_battle")], 1)
    assert table.default().asked == [("atreides", "shipment")]


@pytest.mark.parametrize(
    ("to", "price"), [("carthag:11", 4), ("red_chasm:7", 8), ("pasty_mesa:6", 8), ("polar_sink", 8)]
)
def test_a_shipment_costs_one_a_force_to_a_stronghold_and_two_elsewhere(to, price):
    """SHIP-2, SHIP-3, COUNT-1: enemies are no bar, and with no Guild the bank is paid."""
    table = shipping(price).forces("harkonnen", to, 5).play()
    table.refused("emperor", "shipment", **ship(5, to))
    table.do("emperor", "shipment", **ship(4, to))
    assert (table.at("emperor", to).total, table.at("emperor", "reserves").total) == (4, 16)
    assert [table.spice(each) for each in THREE] == [0, 0, 0]


def test_a_shipment_takes_one_to_all_of_the_reserves_and_only_the_guild_ships_back():
    """SHIP-2, SHIP-3, GEN-2."""
    table = shipping().forces("emperor", "carthag:11", 17).play()
    assert offered(table, "emperor", "shipment", "action") == ["pass", "ship"]
    for answer in (ship(0, "carthag:11"), ship(4, "carthag:11"), ship(-1, "carthag:11"), ship(1, "reserves")):
        assert table.refused("emperor", "shipment", **answer).rule == "SHIP-2"
    assert table.do("emperor", "shipment", **ship(3, "carthag:11")).at("emperor", "carthag").total == 20


@pytest.mark.parametrize("to", ["arrakeen:10", "old_gap:10", "imperial_basin:10"])
def test_nothing_ships_into_the_storm_sheltered_or_not(to):
    """STORM-7, SHIP-2."""
    table = shipping(storm=10).play()
    assert table.refused("emperor", "shipment", **ship(1, to)).rule == "STORM-7"
    assert table.do("emperor", "shipment", **ship(1, "old_gap:9")).at("emperor", "old_gap").total == 1


def test_nothing_ships_into_a_stronghold_that_two_others_occupy_even_if_one_is_an_ally():
    """GEN-4, SHIP-2: other territories have no such limit."""
    table = fill(fill(shipping(), "carthag:11"), "red_chasm:7").allies("emperor", "harkonnen").play()
    assert table.refused("emperor", "shipment", **ship(1, "carthag:11")).rule == "GEN-4"
    assert table.do("emperor", "shipment", **ship(1, "red_chasm:7")).at("emperor", "red_chasm").total == 1


def test_one_of_two_occupants_may_reinforce():
    """GEN-4."""
    table = shipping().forces("emperor", "carthag:11", 1).forces("harkonnen", "carthag:11", 1).play()
    assert table.do("emperor", "shipment", **ship(1, "carthag:11")).at("emperor", "carthag").total == 2


def test_an_ally_may_pay_part_or_all_of_a_shipment():
    """ALLY-4."""
    table = shipping(1).allies("emperor", "harkonnen").spice("harkonnen", 9).play()
    table.refused("emperor", "shipment", **ship(2, "carthag:11"))
    table.do("harkonnen", "pledge", amount=3).refused("emperor", "shipment", **ship(5, "carthag:11"))
    table.do("emperor", "shipment", **ship(3, "carthag:11", ally_pays=3))
    assert (table.spice("emperor"), table.spice("harkonnen")) == (1, 6)


def test_a_move_takes_any_forces_from_the_sectors_of_one_territory_to_one_location():
    """MOVE-1."""
    table = moving("pasty_mesa:5").forces("emperor", "pasty_mesa:8", 2).forces("emperor", "south_mesa:6", 1).play()
    answer = move(1, "pasty_mesa:5", "red_chasm:7")
    mixed = group("pasty_mesa:5", 1) | group("south_mesa:6", 1)
    assert table.refused("emperor", "move", **answer | {"forces": mixed}).rule == "MOVE-1"
    assert table.refused("emperor", "move", **move(4, "pasty_mesa:5", "red_chasm:7")).rule == "MOVE-1"
    table.do("emperor", "move", **answer | {"forces": group("pasty_mesa:5", 1) | group("pasty_mesa:8", 2)})
    assert (table.at("emperor", "red_chasm"), table.at("emperor", "pasty_mesa")) == (Forces(3), Forces(2))


def test_on_foot_forces_reach_any_sector_of_a_neighbouring_territory():
    """MOVE-2, MOVE-3."""
    mesas = [f"pasty_mesa:{sector}" for sector in (5, 6, 7, 8)] + [f"south_mesa:{sector}" for sector in (4, 5, 6)]
    assert reach(moving("red_chasm:7").play(), "red_chasm") == mesas


@pytest.mark.parametrize(("city", "flies"), [("arrakeen:10", True), ("carthag:11", True), ("sietch_tabr:14", False)])
def test_a_city_gives_ornithopters_to_forces_anywhere(city, flies):
    """MOVE-2: even a contested one. False Wall East is three territories from the Red Chasm, the Polar Sink four."""
    table = moving("red_chasm:7").forces("emperor", city, 1).forces("harkonnen", city, 1).play()
    assert ("false_wall_east:7" in reach(table, "red_chasm")) == flies
    assert "polar_sink" not in reach(table, "red_chasm")


def test_shipping_into_a_city_is_enough_for_ornithopters():
    """MOVE-2."""
    table = shipping().play().do("emperor", "shipment", **ship(2, "arrakeen:10"))
    assert table.do("emperor", "move", **move(2, "arrakeen:10", "wind_pass:15")).at("emperor", "wind_pass").total == 2


def test_nothing_moves_into_or_through_the_storm():
    """MOVE-3, STORM-7."""
    table = moving("red_chasm:7", storm=6).play()
    assert reach(table, "red_chasm") == ["pasty_mesa:7", "pasty_mesa:8"]
    assert table.refused("emperor", "move", **move(1, "red_chasm:7", "pasty_mesa:6")).rule == "STORM-7"


def test_every_part_of_the_group_needs_its_own_path():
    """MOVE-3, STORM-7: forces in the storm, or behind it, stay."""
    table = (
        moving("pasty_mesa:7", storm=6).forces("emperor", "pasty_mesa:6", 1).forces("emperor", "pasty_mesa:5", 1).play()
    )
    for stuck in ("pasty_mesa:5", "pasty_mesa:6"):
        table.refused("emperor", "move", **move(1, stuck, "red_chasm:7"))
    assert table.do("emperor", "move", **move(3, "pasty_mesa:7", "red_chasm:7")).at("emperor", "red_chasm").total == 3


def test_a_full_stronghold_cannot_be_entered_but_other_forces_do_not_block():
    """MOVE-3, GEN-4."""
    staged = moving("habbanya_sietch:17").forces("emperor", "arrakeen:10", 1).forces("harkonnen", "carthag:11", 5)
    fill(staged, "habbanya_ridge_flat:17")
    assert "habbanya_erg:16" in reach(staged.play(), "habbanya_sietch")
    assert "carthag:11" in reach(staged.play(), "arrakeen")
    table = staged.forces("atreides", "carthag:11", 1).play()
    assert table.refused("emperor", "move", **move(1, "arrakeen:10", "carthag:11")).rule == "GEN-4"


def test_changing_sector_inside_a_territory_uses_the_move():
    """MOVE-4."""
    table = moving("pasty_mesa:5").play()
    table.refused("emperor", "move", **move(1, "pasty_mesa:5", "pasty_mesa:5"))
    table.do("emperor", "move", **move(2, "pasty_mesa:5", "pasty_mesa:8"))
    assert (table.at("emperor", "pasty_mesa:8").total, table.asked) == (2, [("harkonnen", "shipment")])


@pytest.mark.parametrize("second", [(3, "pasty_mesa:7", "shield_wall:8"), (1, "polar_sink", "arsunt:11")])
def test_hajr_gives_one_more_move_by_the_same_group_or_another(second):
    """CARD-9."""
    table = (
        moving("red_chasm:7").forces("emperor", "polar_sink", 1).hand("emperor", "hajr").play().do("emperor", "hajr")
    )
    table.do("emperor", "move", **move(3, "red_chasm:7", "pasty_mesa:7")).do("emperor", "move", **move(*second))
    assert (table.at("emperor", second[2]).total, table.asked) == (second[0], [("harkonnen", "shipment")])
    assert table.p.piles["discard"] == ["hajr"]


@pytest.mark.parametrize(
    ("first", "flies"), [((3, "old_gap:10", "arrakeen:10"), True), ((3, "arrakeen:10", "old_gap:10"), False)]
)
def test_hajr_works_out_the_range_afresh(first, flies):
    """CARD-9, MOVE-2."""
    table = moving(first[1]).hand("emperor", "hajr").play().do("emperor", "hajr").do("emperor", "move", **move(*first))
    assert ("polar_sink" in reach(table, first[2].partition(":")[0])) == flies


@pytest.mark.parametrize("play", [("one_more_move", "play"), ("hajr",)])
def test_hajr_can_follow_the_move(play):
    """CARD-9."""
    table = moving("red_chasm:7").hand("emperor", "hajr").with_company().play()
    table.do("emperor", "move", **move(3, "red_chasm:7", "pasty_mesa:7")).do("emperor", *play)
    table.do("emperor", "move", **move(3, "pasty_mesa:7", "shield_wall:8"))
    assert (table.at("emperor", "shield_wall").total, table.asked) == (3, [("harkonnen", "shipment")])


def test_the_wait_after_a_move_does_not_show_who_holds_hajr():
    """CARD-9: there is none after a pass."""
    tables = [moving("red_chasm:7").hand("emperor", card).with_company().play() for card in ("hajr", "shield")]
    for table in tables:
        assert table.do("emperor", "move", **move(3, "red_chasm:7", "pasty_mesa:7")).asked == [
            ("emperor", "one_more_move")
        ]
    assert tables[0].view("harkonnen").trail == tables[1].view("harkonnen").trail
    assert moving("red_chasm:7").with_company().play().do("emperor", "move", "pass").asked == [
        ("harkonnen", "shipment")
    ]


def test_hajr_is_played_only_in_its_holders_own_turn_to_move():
    """CARD-9."""
    assert "hajr" not in moving("red_chasm:7").hand("harkonnen", "hajr").play().standing("harkonnen")
    assert "hajr" not in shipping().hand("emperor", "hajr").play().standing("emperor")


def test_a_move_may_pass_through_an_allys_territory_but_not_end_there():
    """ALLY-5."""
    staged = moving("habbanya_sietch:17").forces("emperor", "carthag:11", 1).allies("emperor", "harkonnen")
    table = staged.forces("harkonnen", "habbanya_ridge_flat:17", 1).play()
    assert table.refused("emperor", "move", **move(3, "habbanya_sietch:17", "habbanya_ridge_flat:18")).rule == "ALLY-5"
    table.do("emperor", "move", **move(3, "habbanya_sietch:17", "habbanya_erg:16"))
    assert table.at("emperor", "habbanya_erg").total == 3


@pytest.mark.parametrize("moved", [0, 2, 3])
def test_forces_shipped_to_an_allys_territory_move_out_or_die(moved):
    """ALLY-5, ALLY-6."""
    table = shipping().allies("emperor", "harkonnen").forces("harkonnen", "sietch_tabr:14", 1).play()
    table.do("emperor", "shipment", **ship(3, "sietch_tabr:14"))
    table.do("emperor", "move", **move(moved, "sietch_tabr:14", "plastic_basin:14") if moved else {"action": "pass"})
    assert (table.at("emperor", "tanks").total, table.at("harkonnen", "sietch_tabr").total) == (3 - moved, 1)


@pytest.mark.parametrize("storm", [1, 14])
def test_of_two_allies_in_one_territory_the_second_to_move_loses_its_forces(storm):
    """ALLY-6: the storm is no excuse."""
    staged = position(*THREE, storm=storm).allies("emperor", "harkonnen").at("shipment_movement")
    table = staged.forces("emperor", "sietch_tabr:14", 3).forces("harkonnen", "sietch_tabr:14", 2).play()
    assert pass_turn(table, "emperor").at("emperor", "sietch_tabr").total == 3
    pass_turn(table, "harkonnen")
    assert (table.at("emperor", "sietch_tabr").total, table.at("harkonnen", "tanks").total) == (3, 2)


def newly_allied():
    staged = position(*THREE).on_top("spice_deck", "shai_hulud", "old_gap").spice("emperor", 9).at("spice_blow")
    table = staged.forces("emperor", "sietch_tabr:14", 3).forces("harkonnen", "sietch_tabr:14", 2).play()
    table.do("emperor", "nexus", "offer", faction="harkonnen").do("harkonnen", "nexus", "accept")
    return table.until("emperor", "shipment")


def test_new_allies_have_a_turn_of_grace_where_they_already_were():
    """ALLY-6."""
    table = newly_allied().until("emperor", "dial_storm")
    assert (table.at("emperor", "sietch_tabr").total, table.at("harkonnen", "sietch_tabr").total) == (3, 2)
    while table.p.turn < 4:
        table.default()
    assert sorted(bool(table.at(each, "sietch_tabr")) for each in ("emperor", "harkonnen")) == [False, True]


def test_shipping_there_after_allying_forfeits_the_grace():
    """ALLY-6."""
    table = newly_allied().do("emperor", "shipment", **ship(1, "sietch_tabr:14")).until("emperor", "dial_storm")
    assert (table.at("emperor", "tanks").total, table.at("harkonnen", "sietch_tabr").total) == (4, 2)


def test_allies_may_share_the_polar_sink():
    """ALLY-5, ALLY-6."""
    staged = (
        shipping().allies("emperor", "harkonnen").forces("harkonnen", "polar_sink", 1).forces("emperor", "arsunt:11", 1)
    )
    table = staged.play().do("emperor", "shipment", **ship(2, "polar_sink"))
    pass_turn(table.do("emperor", "move", **move(1, "arsunt:11", "polar_sink")), "harkonnen")
    assert (table.at("emperor", "polar_sink").total, table.at("harkonnen", "polar_sink").total) == (3, 1)


@pytest.mark.parametrize(("mover", "ally"), [("emperor", "bene_gesserit"), ("bene_gesserit", "emperor")])
def test_advisors_count_as_forces_between_allies(mover, ally):
    """ALLY-7: on both sides, for ending a move and for staying."""
    staged = position(ally, mover, "harkonnen", advanced=True).allies(mover, ally).forces("harkonnen", "old_gap:10", 1)
    staged.forces("emperor", "old_gap:10", 2).forces("bene_gesserit", "old_gap:10", 2, advisors=True)
    table = staged.forces(mover, "basin:9", 1).turn_of(mover, moving=True, done=[ally]).play()
    assert table.refused(mover, "move", **move(1, "basin:9", "old_gap:9")).rule == "ALLY-5"
    table.do(mover, "move", "pass")
    assert (table.at(mover, "tanks").total, table.at(ally, "old_gap").total) == (2, 2)


def test_a_shipment_cites_the_rule_of_its_route():
    """SHIP-2, FRE-1, GUILD-3."""
    staged = position("emperor", "fremen", "guild").spice("emperor", 1).spice("guild", 1)
    table = staged.forces("guild", "tueks_sietch:5", 2).at("shipment_movement").play()
    table.do("emperor", "shipment", **ship(1, "carthag:11")).until("fremen", "shipment")
    table.do("fremen", "shipment", **ship(1, "sietch_tabr:14")).until("guild", "shipment")
    table.do("guild", "shipment", "ship_to_reserves", forces={"tueks_sietch:5": {"ordinary": 2}})
    assert [each.rule for each in table.events("forces_shipped")] == ["SHIP-2", "FRE-1", "GUILD-3"]
