"""What counts as an entry, and the order in which one resolves."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, position, reserves
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    BG,
    CARTHAG,
    GATES,
    HMS,
    TABR,
    arrivals,
    embassy,
    entered,
    grant,
    has_resumed,
    move,
    order_of,
    payments,
    ship,
    triggered,
    walk_to_embassy,
)
from tests.rules.ecaz_moritani.scenes import asked_until, duel, finish_battle, plan


def both_tokens(*others, scene=embassy, token="emperor", **terms):
    return scene(token, "moritani", *others, **terms).terror("robbery", "carthag")


def meets_both(table):
    return table.do("ecaz", "ambassador", "leave").asked == [("moritani", "terror")]


def test_it_is_an_entry_even_where_the_entrant_already_has_forces():
    """ENTRY-1."""
    assert meets_both(entered(both_tokens().forces("atreides", CARTHAG, 4)))


@pytest.mark.parametrize("value", [0, 5])
def test_a_no_field_arriving_is_an_entry_and_revealing_it_is_none(value):
    """ENTRY-2."""
    table = both_tokens(entrant="richese").play().do("richese", "shipment", "no_field", to=CARTHAG, token=value)
    assert meets_both(table)
    table.do("moritani", "terror", "pass").do("richese", "reveal_no_field")
    assert (table.at("richese", CARTHAG), len(arrivals(table))) == (Forces(value), 1)
    assert table.asked == [("richese", "move") if value else ("ecaz", "shipment")]


def test_face_dancer_replacement_is_no_entry():
    """ENTRY-2."""
    scene = duel("emperor", "guild", "tleilaxu", "ecaz", "moritani").traitors("tleilaxu", "burseg", "caid")
    table = scene.ambassador("atreides", "sietch_tabr").terror("robbery", "sietch_tabr").play()
    plan(plan(table, "emperor", "burseg"), "guild", "guild_rep").until("tleilaxu", "face_dancer")
    table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(3))
    assert (table.at("tleilaxu", TABR), arrivals(table), table.p.battle) == (Forces(3), [], None)


def test_a_prevented_shipment_is_no_entry():
    """ENTRY-3, ENTRY-4: prevention comes before payment."""
    table = entered(both_tokens("guild", advanced=True).hand("guild", "karama").forces("atreides", TABR, 1))
    table.do("guild", "stop_shipment", "play")
    assert (table.asked, arrivals(table), table.spice("atreides")) == ([("atreides", "move")], [], 10)


def test_an_allied_no_field_that_lands_nothing_is_no_entry():
    """ENTRY-3."""
    table = both_tokens("richese").allies("atreides", "richese").play()
    table.do("atreides", "shipment", "ask_no_field", to=CARTHAG).do("richese", "lend_no_field", "offer", token=0)
    assert table.do("atreides", "accept_no_field", "accept").asked == [("ecaz", "shipment")]


def test_passing_through_is_no_entry():
    """ENTRY-3."""
    table = both_tokens(scene=walk_to_embassy).forces("atreides", ARRAKEEN, 1).play()
    move(table, "atreides", GATES, "hagga_basin:12", 2)
    assert table.asked == [("ecaz", "shipment")]


def test_flipping_advisors_is_no_entry():
    """ENTRY-3."""
    scene = both_tokens(BG, advanced=True).forces("atreides", CARTHAG, 1).forces(BG, CARTHAG, 1, advisors=True)
    table = scene.at("shipment_movement").play().do(BG, "declare_battle", territories=["carthag"])
    assert (table.p.factions[BG].advisors, table.asked) == ({}, [("atreides", "shipment")])


def test_moving_the_mobile_stronghold_is_no_entry_and_its_ambassador_travels_with_it():
    """ENTRY-3, AMB-5."""
    scene = position("ixians", "ecaz", "emperor").forces("ixians", HMS, 3).ambassador("guild", HMS).spice("ixians", 5)
    table = scene.at("storm").play().do("ixians", "move_stronghold", "use", to="hagga_basin:12")
    assert ("ecaz", "ambassador") not in asked_until(table, "shipment_movement")
    assert (table.p.mobile_stronghold, table.p.ambassadors["guild"]) == ("hagga_basin:12", HMS)
    assert ship(table.until("ixians", "shipment"), "ixians", HMS).asked == [("ecaz", "ambassador")]


def test_putting_a_token_where_forces_stand_is_no_entry():
    """ENTRY-3."""
    table = position("emperor", "ecaz", "moritani").forces("emperor", CARTHAG, 3).spice("ecaz", 1).at("revival").play()
    table.do("ecaz", "place_ambassador", "use", token="guild", territory="carthag").until("moritani", "place_terror")
    table.do("moritani", "place_terror", "use", token="atomics", territory="carthag")
    assert (table.p.ambassadors["guild"], table.p.terror["atomics"], table.p.phase) == ("carthag", "carthag", "storm")


def test_one_arrival_resolves_in_a_fixed_order():
    """ENTRY-4: whatever the storm order of the tokens' owners."""
    scene = position("atreides", "moritani", "ecaz", BG, "guild", advanced=True).spice("atreides", 5)
    scene.ambassador("emperor", "carthag").terror("robbery", "carthag").forces(BG, CARTHAG, 1)
    table = ship(scene.turn_of("atreides").play(), "atreides")
    assert (table.spice("atreides"), table.at("atreides", CARTHAG)) == (5, Forces())
    table.do("guild", "stop_shipment", "pass")
    assert (table.spice("atreides"), table.spice("guild"), table.at("atreides", CARTHAG)) == (3, 2, Forces(2))
    for waiting in [(BG, "intrusion"), ("ecaz", "ambassador"), ("moritani", "terror"), (BG, "accompany")]:
        assert table.asked == [waiting]
        table.default()
    assert table.asked == [("atreides", "move")]


def test_fremen_storm_losses_come_before_the_tokens():
    """ENTRY-4."""
    scene = position("fremen", "ecaz", storm=14, advanced=True).ambassador("emperor", "sietch_tabr")
    table = ship(scene.turn_of("fremen").play(), "fremen", TABR, 4)
    assert (table.at("fremen", TABR), table.asked) == (Forces(2), [("ecaz", "ambassador")])


def test_an_arrival_caused_by_a_step_resolves_before_the_next_step():
    """ENTRY-5, ENTRY-6: the grant lands on the same Terror token, which is offered once for each entry."""
    table = grant(triggered(both_tokens(token="guild")), "ecaz", CARTHAG).do("moritani", "terror", "pass")
    assert len(table.events("ambassador_finished")) == 1
    table.do("moritani", "terror", "reveal").do("moritani", "robbery", "spice")
    assert [each.entrant for each in table.events("terror_revealed")] == ["atreides"]
    assert payments(table) == [("atreides", "bank", 2), ("atreides", "moritani", 4)]
    assert has_resumed(table)


def test_a_token_that_has_gone_by_its_step_is_not_offered():
    """ENTRY-6."""
    table = grant(triggered(both_tokens(token="guild")), "ecaz", CARTHAG)
    assert has_resumed(table.do("moritani", "terror", "reveal").do("moritani", "robbery", "spice"))


def test_an_entrant_that_did_not_qualify_on_arrival_is_not_caught_later():
    """ENTRY-6: it was Moritani's ally then, though it is no longer at the Terror step."""
    scene = both_tokens(token="guild", ally="emperor").allies("atreides", "moritani").terror("atomics", "sietch_tabr")
    table = grant(entered(scene).do("ecaz", "ambassador", "trigger_for_ally"), "emperor", TABR)
    table.do("moritani", "terror", "offer_alliance").do("emperor", "alliance_offer", "accept")
    assert table.p.factions["atreides"].ally is None
    assert has_resumed(table)


def test_an_entrant_that_no_longer_qualifies_is_spared():
    """ENTRY-6: the Bene Gesserit entrant has become Moritani's ally by accompanying the grant."""
    scene = both_tokens(token="guild", entrant=BG, advanced=True).terror("atomics", "sietch_tabr")
    table = grant(triggered(scene), "ecaz", TABR).do("moritani", "terror", "pass").do(BG, "accompany", "use", to=TABR)
    table.do("moritani", "terror", "offer_alliance").do(BG, "alliance_offer", "accept")
    assert has_resumed(table)


def test_the_receipt_says_who_came_from_where_and_how():
    """ENTRY-1, ENTRY-7."""
    table = entered(embassy("emperor", BG, advanced=True)).do("ecaz", "ambassador", "leave")
    table.do(BG, "accompany", "use", to=CARTHAG)
    assert [(e.rule, e.entrant, e.source, e.advisors, e.off_planet) for e in table.events("arrival_recorded")] == [
        ("ENTRY-1", "atreides", "shipment", False, True),
        ("ENTRY-1", BG, "accompaniment", True, True),
    ]
    assert order_of(table, "forces_shipped", "arrival_recorded") == ["forces_shipped", "arrival_recorded"] * 2


def test_forces_shipped_back_to_reserves_enter_nothing():
    """ENTRY-1."""
    table = both_tokens(entrant="guild").forces("guild", CARTHAG, 3).play()
    table.do("guild", "shipment", "ship_to_reserves", forces=group(CARTHAG, 2))
    assert (table.at("guild", "reserves"), arrivals(table)) == (Forces(19), [])


def test_a_battle_sets_off_no_token():
    """ENTRY-3, AMB-11, TERROR-5: and an ordinary one leaves both where they are."""
    scene = duel("emperor", "guild", "ecaz", "moritani").ambassador("atreides", "sietch_tabr")
    table = scene.terror("robbery", "sietch_tabr").play()
    finish_battle(plan(plan(table, "emperor", "burseg"), "guild", "guild_rep"))
    assert (table.p.ambassadors["atreides"], table.p.terror["robbery"]) == ("sietch_tabr", "sietch_tabr")
