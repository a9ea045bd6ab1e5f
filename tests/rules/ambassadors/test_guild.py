"""The Guild Ambassador: a free shipment."""

import pytest

from kanly.domain.board.places import atlas_with
from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    BG,
    CARTHAG,
    HMS,
    SAND,
    TABR,
    TUEKS,
    arrivals,
    embassy,
    field,
    grant,
    has_resumed,
    lines,
    offered,
    payments,
    ride_to_embassy,
    seen_by,
    ship,
    triggered,
    triggered_for_ally,
)


def destinations(table, faction):
    return offered(table, faction, "guild_ambassador", "to", "ship")


def refusal(table, faction, to, ordinary=1):
    return table.refused(faction, "guild_ambassador", "ship", to=to, forces=reserves(ordinary))


@pytest.mark.parametrize("count", [1, 4])
def test_the_beneficiary_ships_up_to_four_of_its_reserves(count):
    """GUILD-AMB-1, GUILD-AMB-18, AMB-22, FAQ-2: between the entrant's shipment and its move."""
    table = grant(triggered(embassy("guild")), "ecaz", SAND, count)
    assert table.at("ecaz", SAND) == Forces(count)
    assert table.at("ecaz", "reserves") == Forces(20 - count)
    assert arrivals(table) == [("atreides", CARTHAG, "shipment", 2), ("ecaz", SAND, "guild_ambassador", count)]
    assert [(each.rule, each.cause) for each in table.events("forces_shipped")][1] == (
        "GUILD-AMB-1",
        "guild_ambassador",
    )
    assert has_resumed(table)


def test_five_forces_are_refused():
    """GUILD-AMB-1, GUILD-AMB-18."""
    assert refusal(triggered(embassy("guild")), "ecaz", SAND, 5).rule == "GUILD-AMB-1"


def test_zero_spends_the_token_and_is_no_arrival():
    """GUILD-AMB-1, GUILD-AMB-18, ENTRY-3."""
    table = triggered(embassy("guild")).do("ecaz", "guild_ambassador", "pass")
    assert table.p.ambassadors["guild"] == "used"
    assert table.at("ecaz", "reserves") == Forces(20)
    assert len(arrivals(table)) == 1
    assert has_resumed(table)


def test_the_last_reserves_may_go_but_nothing_from_the_board_or_the_tanks():
    """GUILD-AMB-1, GUILD-AMB-18."""
    table = triggered(embassy("guild").forces("ecaz", TUEKS, 9).tanks("ecaz", 9))
    for forces in (reserves(3), group(TUEKS, 1), group("tanks", 1)):
        table.refused("ecaz", "guild_ambassador", "ship", to=SAND, forces=forces)
    grant(table, "ecaz", SAND, 2)
    assert [table.at("ecaz", place).total for place in ("reserves", SAND, TUEKS, "tanks")] == [0, 2, 9, 9]


def test_elites_count_one_each_and_stay_elites():
    """GRANT-8, GUILD-AMB-18."""
    table = triggered_for_ally(embassy("guild", ally="emperor", advanced=True))
    table.refused("emperor", "guild_ambassador", "ship", to=SAND, forces=reserves(2, 3))
    grant(table, "emperor", SAND, 1, 3)
    assert table.at("emperor", SAND) == Forces(1, 3)
    assert table.at("emperor", "reserves") == Forces(14, 2)
    assert table.at("ecaz", "reserves") == Forces(20)
    assert arrivals(table)[-1] == ("emperor", SAND, "guild_ambassador", 4)


def test_every_sector_out_of_storm_is_open_and_no_other():
    """GUILD-AMB-1, GUILD-AMB-18, GRANT-13: the map has no Homeworlds, so its sectors are all the destinations."""
    table = triggered(embassy("guild"))
    assert sorted(destinations(table, "ecaz")) == sorted(
        each for each in atlas_with().on_board if not each.endswith(":1")
    )
    assert refusal(table, "ecaz", "meridian:1").rule == "STORM-7"
    refusal(table, "ecaz", "ecaz")


def test_the_grant_costs_nothing_and_earns_the_guild_nothing():
    """GUILD-AMB-2."""
    table = triggered(embassy("guild", "guild", ally="emperor").hand("ecaz", "karama").spice("emperor", 5))
    table.do("emperor", "pledge", amount=5)
    assert table.options("ecaz", "guild_ambassador", "ship", to=SAND, forces=reserves(4)).price == 0
    table.refused("ecaz", "guild_ambassador", "ship", karama="karama", to=SAND, forces=reserves(4))
    table.refused("ecaz", "guild_ambassador", "ship", to=SAND, forces=reserves(4), ally_pays=1)
    grant(table, "ecaz", SAND)
    assert payments(table) == [("atreides", "bank", 2), ("bank", "guild", 2)]
    assert table.hand("ecaz") == ["karama"]
    assert table.view("ecaz").me.ally_pledge == 5


def test_a_full_stronghold_is_closed():
    """GUILD-AMB-3, GUILD-AMB-18."""
    scene = embassy("guild", "emperor").forces("atreides", TABR, 1).forces("emperor", TABR, 1)
    table = triggered(scene.forces("emperor", TUEKS, 1))
    assert refusal(table, "ecaz", TABR).rule == "GEN-4"
    assert grant(table, "ecaz", TUEKS).at("ecaz", TUEKS) == Forces(4)


def test_ecaz_and_its_ally_share_the_destination_as_one_faction():
    """GRANT-13, GUILD-AMB-18, OCC-1."""
    table = triggered_for_ally(embassy("guild", ally="emperor").forces("ecaz", CARTHAG, 3))
    grant(table, "emperor", CARTHAG)
    assert [table.at(each, CARTHAG).total for each in ("atreides", "ecaz", "emperor")] == [2, 3, 4]
    assert has_resumed(table)


@pytest.mark.parametrize(("trigger", "beneficiary"), [(triggered, "ecaz"), (triggered_for_ally, "emperor")])
def test_the_beneficiarys_own_arrival_triggers_no_ambassador(trigger, beneficiary):
    """GRANT-13."""
    table = trigger(embassy("guild", ally="emperor").ambassador("harkonnen", "arrakeen"))
    grant(table, beneficiary, ARRAKEEN)
    assert table.p.ambassadors["harkonnen"] == "arrakeen"
    assert has_resumed(table)


@pytest.mark.parametrize("ally", ["emperor", "fremen"])
def test_nobody_ships_into_the_aftermath(ally):
    """GUILD-AMB-3, GUILD-AMB-18, TERROR-8."""
    scene = embassy("guild", "moritani", ally=ally).terror("atomics", "removed")
    scene.p.aftermath = "sietch_tabr"
    assert refusal(triggered_for_ally(scene), ally, TABR).rule == "TERROR-8"


def test_only_ixians_ship_into_the_mobile_stronghold():
    """GUILD-AMB-3, GUILD-AMB-18."""
    refusal(triggered(embassy("guild", ally="ixians")), "ecaz", HMS)
    table = grant(triggered_for_ally(embassy("guild", ally="ixians")), "ixians", HMS, 2, 2)
    assert table.at("ixians", HMS) == Forces(2, 2)
    assert table.p.mobile_stronghold == "polar_sink"


def test_nobody_ships_into_the_mobile_stronghold_before_it_is_placed():
    """GUILD-AMB-3."""
    assert HMS not in destinations(triggered_for_ally(embassy("guild", ally="ixians", turn=1)), "ixians")


def test_storm_over_the_mobile_stronghold_is_no_bar_but_its_capacity_is():
    """GUILD-AMB-3."""

    def under_storm():
        scene = embassy("guild", "emperor", ally="ixians").forces("atreides", HMS, 1)
        scene.p.mobile_stronghold = "meridian:1"
        return scene

    table = triggered_for_ally(under_storm())
    assert refusal(table, "ixians", "meridian:1").rule == "STORM-7"
    assert grant(table, "ixians", HMS).at("ixians", HMS) == Forces(4)
    assert refusal(triggered_for_ally(under_storm().forces("emperor", HMS, 1)), "ixians", HMS).rule == "GEN-4"


@pytest.mark.parametrize("advanced", [False, True])
def test_fremen_go_beyond_their_range_but_never_into_storm(advanced):
    """GUILD-AMB-4: a clear sector of a partly covered territory is legal."""
    table = triggered_for_ally(embassy("guild", ally="fremen", storm=14, advanced=advanced))
    assert refusal(table, "fremen", "wind_pass:14").rule == "STORM-7"
    assert {"wind_pass:15", "red_chasm:7"} <= set(destinations(table, "fremen"))
    assert grant(table, "fremen", "red_chasm:7").at("fremen", "red_chasm") == Forces(4)


def test_a_fremen_grant_is_not_from_off_planet():
    """GUILD-AMB-4, GUILD-AMB-10: no stop and no accompaniment."""
    table = triggered_for_ally(embassy("guild", "guild", BG, ally="fremen", advanced=True))
    grant(table, "fremen", SAND)
    assert table.at("fremen", SAND) == Forces(4)
    assert not table.events("arrival_recorded")[-1].off_planet
    assert len(table.events("ambassador_finished")) == 1
    assert has_resumed(table.do(BG, "accompany", "decline"))


def test_a_guild_beneficiary_gets_the_plain_shipment_only():
    """GUILD-AMB-5, GUILD-AMB-6: and it is not asked to stop itself."""
    table = triggered_for_ally(embassy("guild", ally="guild", advanced=True).forces("guild", TUEKS, 5))
    assert offered(table, "guild", "guild_ambassador") == ["pass", "ship"]
    assert has_resumed(grant(table, "guild", SAND))


def test_the_guilds_ally_gets_no_cross_shipment_either():
    """GUILD-AMB-1, GUILD-AMB-5."""
    table = triggered(embassy("guild", ally="guild").forces("ecaz", TUEKS, 5))
    assert offered(table, "ecaz", "guild_ambassador") == ["pass", "ship"]


def test_a_guild_entrant_does_not_trigger_the_guild_token():
    """GUILD-AMB-5."""
    table = ship(embassy("guild", entrant="guild").play(), "guild")
    assert table.asked == [("guild", "move")]
    assert table.p.ambassadors["guild"] == "carthag"


def facing_the_stop(*cards):
    scene = embassy("guild", "guild", advanced=True).hand("guild", *cards).spice("ecaz", 5)
    return grant(triggered(scene), "ecaz", TABR, 3)


def test_the_guild_is_offered_the_stop_before_placement_whatever_it_holds():
    """GUILD-AMB-6, GUILD-AMB-18."""
    armed, unarmed = facing_the_stop("karama"), facing_the_stop("shield")
    for table in (armed, unarmed):
        assert table.asked == [("guild", "stop_shipment")]
        assert table.view("guild").trail[-1].fields == {"faction": "ecaz", "count": 3, "to": TABR}
        assert table.at("ecaz", "reserves") == Forces(20)
    assert offered(unarmed, "guild", "stop_shipment") == ["pass"]
    for seat in ("ecaz", "atreides", None):
        assert seen_by(armed, seat) == seen_by(unarmed, seat)


def test_an_allowed_grant_is_committed_once():
    """GUILD-AMB-6, GUILD-AMB-18."""
    table = facing_the_stop("karama").do("guild", "stop_shipment", "pass")
    assert (table.at("ecaz", TABR), table.at("ecaz", "reserves")) == (Forces(3), Forces(17))
    assert table.hand("guild") == ["karama"]
    assert has_resumed(table)


def test_a_stopped_grant_loses_only_the_grant():
    """GUILD-AMB-6, GUILD-AMB-18, GRANT-5: the beneficiary later ships as usual."""
    table = facing_the_stop("karama").do("guild", "stop_shipment", "play")
    assert (table.at("ecaz", "reserves"), table.spice("ecaz"), table.spice("atreides")) == (Forces(20), 5, 8)
    assert (table.hand("guild"), table.p.ambassadors["guild"]) == ([], "used")
    assert [(e["faction"], e["source"]) for e in lines(table, None, "shipment_stopped")] == [
        ("ecaz", "guild_ambassador")
    ]
    assert has_resumed(table)

    ship(table.until("ecaz", "shipment"), "ecaz", TABR, 5)
    assert (table.at("ecaz", TABR), table.spice("ecaz")) == (Forces(5), 0)
    assert table.asked == [("ecaz", "move")]


def test_a_spent_stop_is_not_offered():
    """GUILD-AMB-6."""
    scene = embassy("guild", "guild", advanced=True).hand("guild", "karama")
    scene.p.effects["special_karama_spent/guild/"] = "game"
    assert has_resumed(grant(triggered(scene), "ecaz", TABR))


def test_there_is_no_stop_in_spice_blow_nor_in_a_basic_game():
    """GUILD-AMB-6, GRANT-2."""
    for scene in (ride_to_embassy("guild", "guild", advanced=True), embassy("guild", "guild")):
        table = grant(triggered(scene.hand("guild", "karama")), "ecaz", TABR)
        assert table.at("ecaz", TABR) == Forces(4)
        assert has_resumed(table)


def test_the_intent_is_checked_again_after_the_stop_window():
    """GUILD-AMB-6, GRANT-7, GRANT-11: a No-Field revealed in the window takes the reserves that were declared."""
    scene = embassy("guild", "guild", ally="richese", advanced=True).tanks("richese", 14).no_field(TUEKS, 5)
    table = grant(triggered_for_ally(scene), "richese", TABR, 4)
    table.do("richese", "reveal_no_field").do("guild", "stop_shipment", "pass")
    assert table.at("richese", TABR) == Forces()
    assert field(table, "richese", "guild_ambassador", "forces", "ship", to=TABR).max == 1


@pytest.mark.parametrize("to", [TABR, TUEKS])
def test_bene_gesserit_join_their_advisors_and_otherwise_arrive_as_fighters(to):
    """GUILD-AMB-7, GUILD-AMB-8: and they never accompany themselves."""
    scene = embassy("guild", ally=BG, advanced=True).forces("atreides", TABR, 1).forces("atreides", TUEKS, 1)
    table = grant(triggered_for_ally(scene.forces(BG, TABR, 1, advisors=True)), BG, to)
    assert list(table.p.factions[BG].advisors) == ["sietch_tabr"]
    assert table.events("arrival_recorded")[-1].advisors is (to == TABR)
    assert table.at(BG, to).total == (5 if to == TABR else 4)
    assert len(table.events("ambassador_finished")) == 1


def test_the_baliset_does_not_stop_a_shipment():
    """GUILD-AMB-11."""
    table = triggered(embassy("guild", "choam").forces("choam", TABR, 2).hand("choam", "baliset"))
    table.do("choam", "play_worthless", card="baliset", faction="ecaz", territory="sietch_tabr")
    grant(table, "ecaz", TABR)
    assert table.at("ecaz", TABR) == Forces(4)
    assert has_resumed(table)


def test_choam_are_not_asked_about_a_grant():
    """GUILD-AMB-11."""
    table = triggered(embassy("guild", "choam").forces("choam", TABR, 2).hand("choam", "baliset"))
    assert has_resumed(grant(table, "ecaz", TABR))
