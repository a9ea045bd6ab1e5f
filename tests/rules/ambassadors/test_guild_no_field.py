"""A No-Field in place of the Guild Ambassador's shipment: Richese's own, and lent to Ecaz."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import reserves
from tests.rules.ambassadors.scenes import (
    BG,
    SAND,
    TABR,
    TUEKS,
    arrivals,
    embassy,
    field,
    grant,
    has_resumed,
    offered,
    payments,
    seen_by,
    triggered,
    triggered_for_ally,
    walk_to_embassy,
)

EACH_VALUE = pytest.mark.parametrize("value", [0, 3, 5])
MARKER = Forces(no_field=1)


def with_richese(*others, **rules):
    return embassy("guild", *others, ally="richese", **rules)


def own_marker(table, value, to=TABR):
    return table.do("richese", "guild_ambassador", "no_field", to=to, token=value)


def asked_for(scene, to=TABR):
    return triggered(scene).do("ecaz", "guild_ambassador", "ask_no_field", to=to)


def lent(scene, value, to=TABR, pays=0):
    table = asked_for(scene, to).do("richese", "lend_no_field", "offer", token=value, pays=pays)
    return table.do("ecaz", "accept_no_field", "accept")


def four_reserves(*others, **rules):
    """With only four in reserves, every marker is open to Ecaz."""
    return with_richese(*others, **rules).tanks("ecaz", 16).spice("ecaz", 2)


def markers(table, seat, prompt, action, **partial):
    return list(field(table, seat, prompt, "token", action, **partial).only)


@EACH_VALUE
@pytest.mark.parametrize("advanced", [False, True])
def test_richeses_own_marker_ships_free_as_one_concealed_force(value, advanced):
    """GUILD-AMB-13, GUILD-AMB-18."""
    table = own_marker(triggered_for_ally(with_richese(advanced=advanced)), value)
    assert (table.at("richese", TABR), table.at("richese", "reserves")) == (MARKER, Forces(20))
    assert table.view("richese").me.no_field == value
    assert arrivals(table)[-1] == ("richese", TABR, "guild_ambassador", 1)
    assert payments(table) == [("atreides", "bank", 2)]
    assert has_resumed(table)


def test_nobody_else_can_tell_which_marker_was_shipped():
    """GUILD-AMB-13."""
    zero, three, five = (own_marker(triggered_for_ally(with_richese()), value) for value in (0, 3, 5))
    for seat in ("ecaz", "atreides", None):
        assert seen_by(zero, seat) == seen_by(three, seat) == seen_by(five, seat)


def test_a_marker_replaces_the_whole_grant():
    """GUILD-AMB-12."""
    table = triggered_for_ally(with_richese())
    both = {"no_field_supply": {"no_field": 1}} | reserves(3)
    table.refused("richese", "guild_ambassador", "no_field", to=TABR, token=3, forces=both)
    table.refused("richese", "guild_ambassador", "ship", to=TABR, forces=both)
    table = asked_for(with_richese().spice("ecaz", 1)).do("richese", "lend_no_field", "offer", token=3)
    table.refused("ecaz", "accept_no_field", "accept", forces=reserves(4))


def test_a_marker_is_available_with_no_reserves():
    """GUILD-AMB-13."""
    table = triggered_for_ally(with_richese().tanks("richese", 20))
    assert offered(table, "richese", "guild_ambassador") == ["pass", "no_field"]
    assert own_marker(table, 5).at("richese", TABR) == MARKER


def test_a_marker_on_the_board_is_revealed_first_and_cannot_be_used_again():
    """GUILD-AMB-13."""
    table = triggered_for_ally(with_richese().no_field(TUEKS, 3))
    assert table.refused("richese", "guild_ambassador", "no_field", to=TABR, token=5).rule == "GUILD-AMB-13"
    table.do("richese", "reveal_no_field")
    assert table.at("richese", TUEKS) == Forces(3)
    assert markers(table, "richese", "guild_ambassador", "no_field", to=TABR) == [0, 5]


@pytest.mark.parametrize(("value", "lands"), [(0, 0), (3, 3), (5, 4)])
@pytest.mark.parametrize("advanced", [False, True])
def test_a_lent_marker_becomes_forces_at_once(value, lands, advanced):
    """GUILD-AMB-14, GUILD-AMB-18, ENTRY-3: a 5 delivers four when only four exist; a 0 is no entry."""
    table = lent(four_reserves(advanced=advanced), value)
    assert (table.at("ecaz", TABR), table.at("ecaz", "reserves")) == (Forces(lands), Forces(4 - lands))
    assert (table.view(None).last_no_field, table.at("richese", "reserves")) == (value, Forces(20))
    assert arrivals(table)[1:] == [("ecaz", TABR, "guild_ambassador", lands)] * bool(lands)
    assert table.spice("ecaz") == 1
    assert has_resumed(table)


def test_the_five_cannot_be_lent_when_five_reserves_exist():
    """GUILD-AMB-14."""
    table = asked_for(with_richese().tanks("ecaz", 15))
    assert markers(table, "richese", "lend_no_field", "offer") == [0, 3]


def test_richeses_marker_on_the_board_is_revealed_when_the_offer_is_committed():
    """GUILD-AMB-14."""
    table = asked_for(four_reserves().no_field(TUEKS, 5)).do("richese", "lend_no_field", "offer", token=3)
    assert table.at("richese", TUEKS) == MARKER
    table.do("ecaz", "accept_no_field", "accept")
    assert (table.at("richese", TUEKS), table.at("richese", "reserves")) == (Forces(5), Forces(15))
    assert (table.at("ecaz", TABR), len(table.events("no_field_revealed"))) == (Forces(3), 1)


@pytest.mark.parametrize(
    ("to", "richese_pay", "ecaz_pay"), [(TABR, 0, 1), (TABR, 1, 0), (SAND, 0, 2), (SAND, 1, 1), (SAND, 2, 0)]
)
def test_a_lent_marker_costs_one_or_two_and_either_ally_pays_the_guild(to, richese_pay, ecaz_pay):
    """GUILD-AMB-15."""
    table = lent(four_reserves("guild").spice("richese", 2), 3, to, richese_pay)
    assert (table.spice("richese"), table.spice("ecaz")) == (2 - richese_pay, 2 - ecaz_pay)
    assert table.spice("guild") == 2 + richese_pay + ecaz_pay


def test_a_karama_does_not_halve_the_price_of_a_lent_marker():
    """GUILD-AMB-2, GUILD-AMB-15."""
    table = triggered(four_reserves().hand("ecaz", "karama"))
    table.refused("ecaz", "guild_ambassador", "ask_no_field", karama="karama", to=SAND)


def test_a_cancelled_marker_with_no_reserves_behind_it_ends_the_effect():
    """GUILD-AMB-17, GRANT-6."""
    table = own_marker(triggered_for_ally(contested(with_richese().tanks("richese", 20))), 5)
    assert has_resumed(table.do("atreides", "karama", "play"))


def test_with_no_reserves_a_marker_on_the_board_can_still_be_exchanged():
    """GUILD-AMB-13, GRANT-6."""
    table = triggered_for_ally(with_richese().tanks("richese", 20).no_field(TUEKS, 3)).do("richese", "reveal_no_field")
    assert own_marker(table, 0).at("richese", TABR) == MARKER


def test_without_the_guild_the_bank_is_paid():
    """GUILD-AMB-15."""
    assert payments(lent(four_reserves(), 3, SAND))[1:] == [("ecaz", "bank", 2)]


def test_an_offer_that_cannot_be_paid_for_can_only_be_declined():
    """GUILD-AMB-15, GUILD-AMB-16."""
    table = asked_for(with_richese().spice("ecaz", 1), SAND)
    table.refused("richese", "lend_no_field", "offer", token=3, pays=1)
    table.do("richese", "lend_no_field", "offer", token=3)
    assert offered(table, "ecaz", "accept_no_field") == ["decline"]


def refuse(table, value):
    return table.do("richese", "lend_no_field", "refuse")


def decline(table, value):
    return table.do("richese", "lend_no_field", "offer", token=value).do("ecaz", "accept_no_field", "decline")


@EACH_VALUE
@pytest.mark.parametrize("fall_through", [refuse, decline])
def test_a_refused_or_declined_offer_returns_to_the_physical_choice(fall_through, value):
    """GUILD-AMB-16, GUILD-AMB-18: nothing is paid or revealed."""
    table = fall_through(asked_for(four_reserves()), value)
    assert (table.spice("ecaz"), table.view(None).last_no_field) == (2, None)
    assert grant(table, "ecaz", SAND).at("ecaz", SAND) == Forces(4)
    assert has_resumed(table)


def test_only_the_two_allies_see_the_offer():
    """GUILD-AMB-16."""
    table = triggered(four_reserves())
    before = [seen_by(table, seat) for seat in ("atreides", None)]
    for step in (
        lambda: table.do("ecaz", "guild_ambassador", "ask_no_field", to=TABR),
        lambda: table.do("richese", "lend_no_field", "offer", token=3),
        lambda: table.do("ecaz", "accept_no_field", "decline"),
    ):
        step()
        assert [seen_by(table, seat) for seat in ("atreides", None)] == before


def test_richeses_options_do_not_depend_on_the_beneficiarys_spice():
    """GUILD-AMB-16."""
    poor, rich = (asked_for(with_richese().spice("richese", 1).spice("ecaz", spice), SAND) for spice in (0, 9))
    assert seen_by(poor, "richese") == seen_by(rich, "richese")
    for partial in ({}, {"action": "offer"}, {"action": "offer", "token": 3}):
        assert poor.options("richese", "lend_no_field", **partial) == rich.options(
            "richese", "lend_no_field", **partial
        )


def contested(scene):
    return scene.hand("atreides", "karama").order("atreides", "no_field", "ask")


@EACH_VALUE
def test_a_karama_stops_richeses_marker_for_this_grant_only(value):
    """GUILD-AMB-17, GUILD-AMB-18, GRANT-4."""
    table = own_marker(triggered_for_ally(contested(with_richese().spice("richese", 1))), value)
    table.do("atreides", "karama", "play")
    assert offered(table, "richese", "guild_ambassador") == ["pass", "ship"]
    assert has_resumed(grant(table, "richese", SAND))
    table.until("richese", "shipment").do("richese", "shipment", "no_field", to=TABR, token=value)
    assert table.do("atreides", "karama", "pass").at("richese", TABR) == MARKER


@EACH_VALUE
def test_a_karama_stops_a_lent_marker_and_nothing_is_paid(value):
    """GUILD-AMB-17, GUILD-AMB-18."""
    table = lent(contested(four_reserves()), value).do("atreides", "karama", "play")
    assert (table.spice("ecaz"), table.view(None).last_no_field) == (2, None)
    assert offered(table, "ecaz", "guild_ambassador") == ["pass", "ship"]
    table.do("ecaz", "guild_ambassador", "pass").until("ecaz", "shipment")
    assert "ask_no_field" in offered(table, "ecaz", "shipment")


def test_a_cancelled_marker_shows_nothing_nor_does_the_one_on_the_board():
    """GUILD-AMB-17."""
    tables = [
        lent(contested(four_reserves().no_field(TUEKS, placed)), value).do("atreides", "karama", "play")
        for placed, value in ((0, 3), (3, 5), (5, 0))
    ]
    assert [table.at("richese", TUEKS) for table in tables] == [MARKER] * 3
    for seat in ("atreides", None):
        assert seen_by(tables[0], seat) == seen_by(tables[1], seat) == seen_by(tables[2], seat)


def test_an_allowed_marker_commits_once_and_then_come_income_and_the_arrival():
    """GUILD-AMB-17."""
    table = lent(contested(four_reserves("guild", BG)), 3).do("atreides", "karama", "pass")
    assert payments(table)[2:] == [("ecaz", "bank", 1), ("bank", "guild", 1)]
    assert (table.at("ecaz", TABR), len(table.events("no_field_lent"))) == (Forces(3), 1)
    assert (table.asked, table.events("ambassador_finished")) == ([(BG, "accompany")], [])


def own(value):
    return own_marker(triggered_for_ally(with_richese("guild", advanced=True).hand("guild", "karama")), value)


def borrowed(value):
    return lent(four_reserves("guild", advanced=True).hand("guild", "karama"), value)


@pytest.mark.parametrize("declared", [own, borrowed])
def test_the_guild_sees_a_marker_as_one_force_and_a_stop_shows_nothing(declared):
    """GUILD-AMB-6, GUILD-AMB-18."""
    tables = [declared(value) for value in (0, 3, 5)]
    for table in tables:
        assert table.view("guild").trail[-1].fields["count"] == 1
        spice = table.spice("ecaz")
        table.do("guild", "stop_shipment", "play")
        assert (table.p.no_field, table.p.last_no_field, table.spice("ecaz")) == (None, None, spice)
        assert table.at("ecaz", TABR) == table.at("richese", TABR) == Forces()
        assert has_resumed(table)
    assert seen_by(tables[0], "guild") == seen_by(tables[1], "guild") == seen_by(tables[2], "guild")


@pytest.mark.parametrize(("value", "earns"), [(0, False), (3, True)])
def test_a_lent_marker_earns_heighliners_only_if_it_lands_forces(value, earns):
    """GUILD-AMB-10: a lent 0 is a zero grant."""
    scene = walk_to_embassy("guild", ally="richese", tech_tokens=True).spice("ecaz", 1)
    scene.p.tech_tokens = {"heighliners": "atreides"}
    table = lent(scene, value).until("atreides", "dial_storm")
    assert payments(table, "heighliners") == [("bank", "atreides", 1)] * earns
