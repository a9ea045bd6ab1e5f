"""The Fremen in the desert. Their strength in battle is in test_advanced_combat.py."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import position
from tests.rules.base.playing import cancel, dial_storm, known_to, learned, move, offered, ready_to_cancel, ship

WORM, CHASM = "shai_hulud", "red_chasm:7"


def desert(**rules):
    return position("fremen", "emperor", "harkonnen", **rules)


def worms(count=1, **rules):
    return desert(**rules).on_top("spice_deck", *[WORM] * count, "old_gap", "broken_land").at("spice_blow")


def riding(staged):
    return staged.play().until("fremen", "worm_ride")


def test_the_fremen_arrive_free_within_two_territories_of_the_great_flat():
    """FRE-1, GUILD-1: only the destination matters for the storm, and the Guild gets nothing."""
    table = position("fremen", "guild", storm=15).turn_of("fremen").play()
    territories = {each.partition(":")[0] for each in offered(table, "fremen", "shipment", "to", action="ship")}
    assert territories == {
        *("bight_of_the_cliff", "broken_land", "cielago_west", "false_wall_west", "habbanya_erg", "hagga_basin"),
        *("plastic_basin", "polar_sink", "rock_outcroppings", "sietch_tabr", "the_greater_flat", "tsimpo"),
        *("wind_pass", "wind_pass_north"),
    }
    assert table.refused("fremen", "shipment", **ship(1, "carthag:11")).rule == "FRE-1"
    assert table.refused("fremen", "shipment", **ship(1, "the_great_flat:15")).rule == "STORM-7"
    table.do("fremen", "shipment", **ship(20, "sietch_tabr:14"))
    assert (table.at("fremen", "sietch_tabr").total, table.spice("guild")) == (20, 0)


def test_the_fremen_cannot_arrive_in_a_full_stronghold():
    """FRE-1, GEN-4."""
    staged = desert().forces("emperor", "sietch_tabr:14", 1).forces("harkonnen", "sietch_tabr:14", 1)
    assert staged.turn_of("fremen").play().refused("fremen", "shipment", **ship(1, "sietch_tabr:14")).rule == "GEN-4"


def test_the_fremen_move_two_territories():
    """FRE-2, MOVE-2."""
    table = desert().forces("fremen", CHASM, 2).turn_of("fremen", moving=True).play()
    table.refused("fremen", "move", **move(2, CHASM, "false_wall_east:7"))
    assert table.do("fremen", "move", **move(2, CHASM, "shield_wall:8")).at("fremen", "shield_wall").total == 2


def test_a_karama_cuts_one_move_to_one_territory():
    """KAR-9, KAR-4, FRE-2: the Fremen choose again, and their next move is free of it."""
    staged = ready_to_cancel(desert().forces("fremen", CHASM, 2).hand("fremen", "hajr"), "emperor", "fremen_range")
    table = staged.turn_of("fremen", moving=True).play().do("fremen", "hajr")
    cancel(table.do("fremen", "move", **move(2, CHASM, "shield_wall:8")), "emperor")
    table.refused("fremen", "move", **move(2, CHASM, "shield_wall:8"))
    table.do("fremen", "move", **move(2, CHASM, "pasty_mesa:7"))
    table.do("fremen", "move", **move(2, "pasty_mesa:7", "false_wall_east:7")).default()
    assert table.at("fremen", "false_wall_east").total == 2


def test_ornithopters_are_no_advantage_to_cancel():
    """KAR-9, MOVE-2."""
    staged = ready_to_cancel(desert().forces("fremen", CHASM, 2).forces("fremen", "carthag:11", 1), "emperor", "karama")
    table = staged.turn_of("fremen", moving=True).play().do("fremen", "move", **move(2, CHASM, "shield_wall:8"))
    assert (table.at("fremen", "shield_wall").total, table.asked) == (2, [("emperor", "shipment")])


def test_a_worm_spares_the_fremen_who_may_ride_it_anywhere_once():
    """FRE-3, FRE-4: nothing is devoured where they arrive, and they still have their own move."""
    staged = worms().forces("fremen", CHASM, 5).forces("emperor", CHASM, 1).spice(CHASM, 8)
    table = riding(staged.forces("harkonnen", "old_gap:10", 1))
    table.do("fremen", "worm_ride", **move(3, CHASM, "old_gap:10"))
    assert [table.at(each, "tanks").total for each in table.p.seats] == [0, 1, 0]
    assert (table.at("fremen", CHASM).total, table.at("fremen", "old_gap").total) == (2, 3)
    assert (table.p.phase, table.p.spice) == ("bidding", {"old_gap:10": 6})
    assert table.until("fremen", "shipment").default().asked == [("fremen", "move")]


def test_a_ride_respects_the_storm_and_an_ally():
    """FRE-4, STORM-7, ALLY-5."""
    staged = worms(storm=6, advanced=True).forces("fremen", "the_minor_erg:6", 1).forces("fremen", "the_minor_erg:8", 1)
    staged.p.worm_targets["spice_a"] = "the_minor_erg"
    staged.forces("emperor", "basin:9", 1)
    table = riding(staged.allies("fremen", "emperor"))
    table.refused("fremen", "worm_ride", **move(1, "the_minor_erg:6", "arrakeen:10"))
    for to, rule in [("pasty_mesa:6", "STORM-7"), ("basin:9", "ALLY-5")]:
        assert table.refused("fremen", "worm_ride", **move(1, "the_minor_erg:8", to)).rule == rule


def test_no_worm_is_ridden_into_a_full_stronghold():
    """FRE-4, GEN-4."""
    staged = worms().forces("fremen", CHASM, 1).forces("emperor", "carthag:11", 1).forces("harkonnen", "carthag:11", 1)
    assert riding(staged).refused("fremen", "worm_ride", **move(1, CHASM, "carthag:11")).rule == "GEN-4"


def test_two_worms_give_two_rides():
    """FRE-4, BLOW-4."""
    table = riding(worms(2).forces("fremen", CHASM, 5))
    for to in ("carthag:11", "arrakeen:10"):
        table.do("fremen", "worm_ride", **move(2, CHASM, to))
    assert (table.at("fremen", CHASM).total, table.p.phase) == (1, "bidding")


def test_a_karama_lets_the_worm_devour_the_fremen():
    """KAR-9, FRE-3."""
    table = cancel(ready_to_cancel(worms().forces("fremen", CHASM, 5), "emperor", "worm_immunity").play(), "emperor")
    assert (table.at("fremen", "tanks").total, table.default().default().default().p.phase) == (5, "bidding")


@pytest.mark.parametrize(("choice", "left"), [("use", 3), ("decline", 0)])
def test_the_fremen_may_spare_their_ally_who_does_not_ride(choice, left):
    """FRE-5."""
    table = worms().allies("fremen", "emperor").forces("emperor", CHASM, 3).play().do("fremen", "spare_ally", choice)
    assert (table.at("emperor", CHASM).total, table.default().default().default().p.phase) == (left, "bidding")


def test_a_karama_lets_the_worm_devour_the_ally():
    """KAR-9, FRE-5."""
    staged = worms().allies("fremen", "emperor").forces("emperor", CHASM, 3).forces("fremen", CHASM, 1)
    table = cancel(
        ready_to_cancel(staged, "harkonnen", "spare_ally").play().do("fremen", "spare_ally", "use"), "harkonnen"
    )
    assert (table.at("emperor", "tanks").total, table.at("fremen", CHASM).total) == (3, 1)


def test_the_fremen_alone_see_the_next_storm_card():
    """FRE-7, INFO-7."""
    tables = [dial_storm(desert(advanced=True, turn=1).at("storm").play(storm_card=[card])) for card in "25"]
    assert [learned(table, "fremen") for table in tables] == [{"storm_card": ("2",)}, {"storm_card": ("5",)}]
    assert known_to(tables[0], "emperor") == known_to(tables[1], "emperor")


def test_a_karama_keeps_one_storm_card_unseen_but_it_still_counts():
    """KAR-9, KAR-5, FRE-7."""
    staged = ready_to_cancel(desert(advanced=True, turn=1).at("storm"), "emperor", "storm_forecast")
    table = cancel(dial_storm(staged.play(storm_card=["4"]), 0, 0), "emperor")
    assert learned(table, "fremen") == {}
    assert table.until("emperor", "karama").p.storm == 5


def test_the_fremen_place_each_further_worm_of_a_blow_in_any_sand():
    """FRE-8: there it devours, and may be ridden."""
    staged = worms(2, advanced=True).forces("emperor", "imperial_basin:9", 2).forces("fremen", "imperial_basin:11", 2)
    table = staged.play()
    assert table.refused("fremen", "place_worm", "use", territory="pasty_mesa").rule == "FRE-8"
    table.do("fremen", "place_worm", "use", territory="imperial_basin").until("fremen", "worm_ride")
    table.do("fremen", "worm_ride", **move(2, "imperial_basin:11", "carthag:11"))
    assert (table.at("emperor", "tanks").total, table.at("fremen", "carthag").total) == (2, 2)


def test_the_first_worm_of_blow_b_is_not_theirs_to_place_nor_any_in_the_basic_game():
    """FRE-8."""
    advanced = desert(advanced=True).on_top("spice_deck", WORM, "old_gap", WORM, "broken_land").at("spice_blow")
    for table in (advanced.play(), worms(2).play()):
        while table.p.phase == "spice_blow":
            assert ("fremen", "place_worm") not in table.asked
            table.default()
        assert len(table.events("worm_appeared")) == 2


def test_a_karama_leaves_a_further_worm_where_the_first_was():
    """KAR-9, FRE-8, BLOW-4."""
    staged = ready_to_cancel(worms(2, advanced=True).forces("emperor", "basin:9", 2), "emperor", "place_worm")
    table = cancel(staged.play().do("fremen", "place_worm", "use", territory="basin"), "emperor")
    assert ({e.territory for e in table.events("worm_appeared")}, table.at("emperor", "basin").total) == (
        {"red_chasm"},
        2,
    )


def caught(**rules):
    return desert(**rules).forces("fremen", "meridian:2", 3).forces("fremen", "cielago_south:2", 1).at("storm")


@pytest.mark.parametrize(("advanced", "lost"), [(True, 3), (False, 4)])
def test_the_storm_kills_half_the_advanced_fremen_at_each_location_rounded_up(advanced, lost):
    """FRE-9, GEN-2."""
    assert dial_storm(caught(advanced=advanced).play()).at("fremen", "tanks").total == lost


def test_the_fremen_choose_which_die_and_a_fedaykin_counts_as_one():
    """FRE-9, FRE-11."""
    table = dial_storm(desert(advanced=True).forces("fremen", "meridian:2", 2, 2).at("storm").play())
    table.refused("fremen", "take_losses", elite=1, ordinary=0)
    assert table.do("fremen", "take_losses", elite=1, ordinary=1).at("fremen", "meridian") == Forces(1, 1)


def test_a_karama_makes_the_storm_take_them_all():
    """KAR-9, FRE-9."""
    table = dial_storm(ready_to_cancel(caught(advanced=True), "emperor", "storm_losses").play())
    assert cancel(table, "emperor").at("fremen", "tanks").total == 4


@pytest.mark.parametrize("to", ["sietch_tabr:14", "wind_pass:14"])
def test_advanced_fremen_may_arrive_in_storm_where_half_of_the_newcomers_die(to):
    """FRE-10: in a protected territory too."""
    table = desert(advanced=True, storm=14).forces("fremen", to, 4).turn_of("fremen").play()
    table.do("fremen", "shipment", **ship(5, to))
    assert (table.at("fremen", to).total, table.at("fremen", "tanks").total) == (6, 3)


def test_they_may_not_move_into_storm():
    """FRE-10, STORM-7."""
    table = (
        desert(advanced=True, storm=14).forces("fremen", "funeral_plain:15", 4).turn_of("fremen", moving=True).play()
    )
    assert table.refused("fremen", "move", **move(4, "funeral_plain:15", "plastic_basin:14")).rule == "STORM-7"


def test_a_karama_makes_their_shipment_avoid_the_storm():
    """KAR-9, KAR-4, FRE-10."""
    table = ready_to_cancel(desert(advanced=True, storm=14), "emperor", "ship_into_storm").turn_of("fremen").play()
    cancel(table.do("fremen", "shipment", **ship(4, "sietch_tabr:14")), "emperor")
    assert table.refused("fremen", "shipment", **ship(4, "wind_pass:14")).rule == "STORM-7"
    assert table.do("fremen", "shipment", **ship(4, "wind_pass:15")).at("fremen", "tanks").total == 0


def test_the_special_karama_summons_a_worm_that_devours_causes_a_nexus_and_is_ridden():
    """SPK-4, SPK-1: no card is drawn for it."""
    staged = worms(0, advanced=True).hand("fremen", "karama", "karama").forces("emperor", "old_gap:9", 2)
    table = staged.forces("fremen", "old_gap:11", 2).play()
    assert table.refused("fremen", "summon_worm_window", "play", territory="carthag").rule == "SPK-4"
    table.do("fremen", "summon_worm_window", "play", territory="old_gap")
    assert (table.at("emperor", "tanks").total, table.p.piles["spice_a"]) == (2, ["old_gap"])
    assert table.p.spice == {"broken_land:12": 8}
    assert (table.asked[0], "summon_worm" in table.standing("fremen")) == (("fremen", "nexus"), False)
    table.until("fremen", "worm_ride").do("fremen", "worm_ride", **move(2, "old_gap:11", "carthag:11"))
    assert (table.at("fremen", "carthag").total, table.p.phase) == (2, "bidding")


@pytest.mark.parametrize("moment", ["summon_worm_window", "nexus", "worm_ride"])
def test_a_summoned_worm_never_shares_the_nexus_of_blow_a(moment):
    """SPK-4."""
    table = worms(advanced=True).hand("fremen", "karama").forces("fremen", CHASM, 1).play().until("fremen", moment)
    table.do("fremen", "summon_worm", territory="basin").until("fremen", "bid")
    order = [each.type_name() for each in table.events() if each.type_name() in ("nexus_began", "spice_card_turned")]
    assert order[-3:] == ["nexus_began", "spice_card_turned", "nexus_began"]


@pytest.mark.parametrize(("moment", "nexuses"), [("summon_worm_window", 1), ("nexus", 1), ("worm_ride", 2)])
def test_a_summoned_worm_shares_the_nexus_of_blow_b_unless_that_is_over(moment, nexuses):
    """SPK-4: its ride comes last."""
    staged = desert(advanced=True).on_top("spice_deck", "old_gap", WORM, "broken_land").hand("fremen", "karama")
    staged.forces("fremen", "sihaya_ridge:9", 1).forces("fremen", "basin:9", 1).at("spice_blow")
    table = staged.play().until("fremen", moment).do("fremen", "summon_worm", territory="basin")
    for territory in ("sihaya_ridge", "basin"):
        assert table.until("fremen", "worm_ride").p.stack[-1].territory == territory
        table.do("fremen", "worm_ride", "pass")
    assert len(table.events("nexus_began")) == nexuses


def test_a_summoned_worm_does_not_make_the_next_one_a_further_worm():
    """SPK-4, FRE-8."""
    staged = desert(advanced=True).on_top("spice_deck", "old_gap", WORM, "broken_land").hand("fremen", "karama")
    table = staged.forces("emperor", "sihaya_ridge:9", 2).at("spice_blow").play()
    table.do("fremen", "summon_worm_window", "play", territory="basin")
    assert (table.at("emperor", "tanks").total, table.asked[0]) == (2, ("fremen", "nexus"))


def test_no_worm_is_summoned_on_the_first_turn():
    """SPK-4."""
    table = worms(0, advanced=True, turn=1).hand("fremen", "karama").play()
    assert (table.p.phase, "summon_worm" in table.standing("fremen")) == ("bidding", False)
