"""What the Guild Ambassador's shipment sets off: Intrusion, accompaniment, Terror and Heighliners."""

import pytest

from kanly.domain.components.forces import Forces
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    BG,
    SAND,
    TABR,
    arrivals,
    embassy,
    grant,
    has_resumed,
    offered,
    order_of,
    payments,
    revive,
    ride_to_embassy,
    triggered,
    triggered_for_ally,
    walk_to_embassy,
    zone,
)

BOTH_PHASES = pytest.mark.parametrize("scene", [embassy, ride_to_embassy])


def finish(table, ambassadors=1):
    """The Ambassador is over. A shipment by the entrant still has its own accompaniment to come."""
    assert len(table.events("ambassador_finished")) == ambassadors
    if table.p.phase == "shipment_movement" and table.at(BG, "reserves"):
        table.do(BG, "accompany", "decline")
    assert has_resumed(table, ambassadors)


@BOTH_PHASES
@pytest.mark.parametrize("ally", [None, BG])
def test_bene_gesserit_may_use_intrusion_against_the_grant(scene, ally):
    """GUILD-AMB-8, GUILD-AMB-18, FAQ-3: Intrusion comes before accompaniment."""
    table = grant(triggered(scene("guild", BG, ally=ally, advanced=True).forces(BG, TABR, 2)), "ecaz", TABR)
    table.do(BG, "intrusion", "use")
    assert table.p.factions[BG].advisors == {"sietch_tabr": False}
    finish(table.do(BG, "accompany", "decline"))


@BOTH_PHASES
@pytest.mark.parametrize("ally", [None, BG])
@pytest.mark.parametrize("to", ["polar_sink", TABR])
def test_bene_gesserit_may_accompany_the_grant(scene, ally, to):
    """GUILD-AMB-8, GUILD-AMB-9, GUILD-AMB-18, FAQ-3: one force, its own entry, and no further accompaniment."""
    table = grant(triggered(scene("guild", BG, ally=ally, advanced=True)), "ecaz", TABR)
    assert offered(table, BG, "accompany", "to", "use") == ["polar_sink", TABR]
    table.do(BG, "accompany", "use", to=to)
    assert (table.at(BG, to), table.at(BG, "reserves")) == (Forces(1), Forces(19))
    assert table.p.factions[BG].advisors == ({"sietch_tabr": True} if to == TABR else {})
    assert arrivals(table)[1:] == [("ecaz", TABR, "guild_ambassador", 4), (BG, to, "accompaniment", 1)]
    finish(table)


def test_in_a_basic_game_the_accompaniment_goes_to_the_polar_sink():
    """GUILD-AMB-8."""
    table = grant(triggered(embassy("guild", BG)), "ecaz", TABR)
    table.refused(BG, "accompany", "use", to=TABR)
    assert table.do(BG, "accompany", "use").at(BG, "polar_sink") == Forces(1)


def test_a_declined_accompaniment_leaves_the_grant():
    """GUILD-AMB-8, GUILD-AMB-18."""
    table = grant(triggered(embassy("guild", BG)), "ecaz", TABR).do(BG, "accompany", "decline")
    assert (table.at("ecaz", TABR), table.at(BG, "reserves")) == (Forces(4), Forces(20))
    finish(table)


def test_a_cancelled_accompaniment_leaves_the_grant():
    """GUILD-AMB-8, GUILD-AMB-18, GRANT-10."""
    scene = embassy("guild", BG).hand("atreides", "karama").order("atreides", "accompany", "ask")
    table = grant(triggered(scene), "ecaz", TABR).do(BG, "accompany", "use").do("atreides", "karama", "play")
    assert (table.at("ecaz", TABR), table.at(BG, "reserves")) == (Forces(4), Forces(20))
    finish(table)


def test_with_no_reserves_the_bene_gesserit_are_not_asked():
    """GUILD-AMB-8, GUILD-AMB-18."""
    assert has_resumed(grant(triggered(embassy("guild", BG).tanks(BG, 20)), "ecaz", TABR))


@pytest.mark.parametrize(("intrusion", "advisors"), [("decline", {}), ("use", {"sietch_tabr": True})])
def test_the_accompanying_force_takes_the_stance_found_after_intrusion(intrusion, advisors):
    """GUILD-AMB-9."""
    table = grant(triggered(embassy("guild", BG, advanced=True).forces(BG, TABR, 2)), "ecaz", TABR)
    table.do(BG, "intrusion", intrusion).do(BG, "accompany", "use", to=TABR)
    assert (table.at(BG, TABR), table.p.factions[BG].advisors) == (Forces(3), advisors)


def test_an_accompanying_force_that_stands_alone_is_a_fighter():
    """GUILD-AMB-9, GRANT-3, GRANT-7: a summoned worm has eaten the shipment that it follows."""
    table = triggered(ride_to_embassy("guild", BG, advanced=True).hand("fremen", "karama"))
    grant(table, "ecaz", SAND).do("fremen", "summon_worm", territory="the_great_flat")
    assert table.at("ecaz", "tanks") == Forces(4)
    table.do(BG, "accompany", "use", to=SAND)
    assert (table.at(BG, SAND), table.p.factions[BG].advisors) == (Forces(1), {})
    assert len(table.events("ambassador_finished")) == 1


@BOTH_PHASES
def test_terror_strikes_the_beneficiary(scene):
    """GUILD-AMB-8, GUILD-AMB-18."""
    start = scene("guild", "moritani", ally="emperor").terror("robbery", "sietch_tabr").spice("emperor", 7)
    table = grant(triggered_for_ally(start), "emperor", TABR)
    table.do("moritani", "terror", "reveal").do("moritani", "robbery", "spice")
    assert (table.spice("emperor"), table.spice("moritani")) == (3, 4)
    assert has_resumed(table)


@BOTH_PHASES
def test_terror_passed_over_for_the_grant_may_strike_the_accompanying_advisor(scene):
    """GUILD-AMB-9, GUILD-AMB-18, ENTRY-7."""
    start = scene("guild", "moritani", BG, advanced=True).terror("sabotage", "sietch_tabr")
    table = grant(triggered(start.hand(BG, "shield").hand("ecaz", "snooper")), "ecaz", TABR)
    table.do("moritani", "terror", "pass").do(BG, "accompany", "use", to=TABR)
    table.do("moritani", "terror", "reveal").do("moritani", "sabotage")
    assert (table.hand(BG), table.hand("ecaz")) == ([], ["snooper"])
    assert [(each.entrant, each.advisors) for each in table.events("terror_revealed")] == [(BG, True)]
    finish(table)


def inside_a_second_ambassador(scene, second="tleilaxu"):
    scene.ambassador(second, "arrakeen").forces(BG, ARRAKEEN, 1).tanks("ecaz", 3)
    table = grant(triggered(scene), "ecaz", ARRAKEEN).do(BG, "intrusion", "decline")
    return table.do(BG, "accompany", "use", to=ARRAKEEN).do("ecaz", "ambassador", "trigger")


@BOTH_PHASES
def test_an_accompanying_fighter_triggers_a_second_ambassador(scene):
    """GUILD-AMB-9, GUILD-AMB-18, TLEILAXU-AMB-9, ENTRY-5, ENTRY-7: the entrant or the worm still resumes once."""
    table = revive(inside_a_second_ambassador(scene("guild", BG, advanced=True)), "ecaz", 3)
    assert table.at("ecaz", "tanks") == Forces()
    assert [(each.token, each.territory, each.entrant) for each in table.events("ambassador_triggered")] == [
        ("guild", "carthag", table.p.seats[0]),
        ("tleilaxu", "arrakeen", BG),
    ]
    assert [each.token for each in table.events("ambassador_finished")] == ["tleilaxu", "guild"]
    finish(table, 2)


def test_an_accompanying_advisor_triggers_no_ambassador():
    """GUILD-AMB-9, ENTRY-7, AMB-6."""
    table = triggered(embassy("guild", BG, advanced=True).ambassador("emperor", "arrakeen"))
    finish(grant(table, "ecaz", ARRAKEEN).do(BG, "accompany", "use", to=ARRAKEEN))
    assert table.p.ambassadors["emperor"] == "arrakeen"


def test_with_one_ambassador_inside_another_renewal_waits_for_the_outermost():
    """GRANT-5, AMB-10."""
    scene = embassy("guild", BG, advanced=True)
    scene.cohort("guild", "tleilaxu", used=["atreides", "emperor", "fremen"]).ambassador("guild", "carthag")
    table = inside_a_second_ambassador(scene)
    assert zone(table, "supply") == ["ecaz"]
    revive(table, "ecaz", 1)
    assert order_of(table, "ambassador_finished", "ambassadors_drawn") == [
        "ambassador_finished",
        "ambassador_finished",
        "ambassadors_drawn",
    ]


def heighliners(ally="emperor", *others, advanced=False):
    """Atreides hold the token and walk into Carthag, so that no ordinary shipment triggers it."""
    scene = walk_to_embassy("guild", *others, ally=ally, tech_tokens=True, advanced=advanced)
    scene.p.tech_tokens = {"heighliners": "atreides"}
    return triggered_for_ally(scene.hand("guild", "karama") if "guild" in others else scene)


def income_at_the_end_of_the_phase(table):
    assert payments(table, "heighliners") == []
    while table.p.phase == "shipment_movement":
        table.default()
    return payments(table, "heighliners")


@pytest.mark.parametrize(("ally", "earns"), [("emperor", True), ("guild", False), ("fremen", False)])
def test_heighliners_pay_for_an_off_planet_grant_that_is_not_the_guilds(ally, earns):
    """GUILD-AMB-10, GUILD-AMB-4."""
    table = grant(heighliners(ally), ally, SAND)
    assert income_at_the_end_of_the_phase(table) == [("bank", "atreides", 1)] * earns


@pytest.mark.parametrize("ally", ["guild", "emperor"])
def test_heighliners_pay_for_an_accompaniment_and_only_once_a_phase(ally):
    """GUILD-AMB-10."""
    table = grant(heighliners(ally, BG), ally, SAND).do(BG, "accompany", "use")
    assert income_at_the_end_of_the_phase(table) == [("bank", "atreides", 1)]


def test_heighliners_do_not_pay_for_a_zero_or_a_stopped_grant():
    """GUILD-AMB-10."""
    assert income_at_the_end_of_the_phase(heighliners().do("emperor", "guild_ambassador", "pass")) == []
    table = grant(heighliners("emperor", "guild", advanced=True), "emperor", SAND)
    assert income_at_the_end_of_the_phase(table.do("guild", "stop_shipment", "play")) == []


def test_heighliners_do_not_pay_in_spice_blow():
    """GUILD-AMB-10."""
    scene = ride_to_embassy("guild", BG, tech_tokens=True)
    scene.p.tech_tokens = {"heighliners": "fremen"}
    table = grant(triggered(scene), "ecaz", SAND).do(BG, "accompany", "use").until("fremen", "shipment")
    assert income_at_the_end_of_the_phase(table) == []
