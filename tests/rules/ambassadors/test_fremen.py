"""The Fremen Ambassador: a free relocation."""

import pytest

from kanly.domain.board.places import atlas_with
from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    BG,
    FAR_SAND,
    HMS,
    SAND,
    TABR,
    TUEKS,
    arrivals,
    embassy,
    has_resumed,
    offered,
    payments,
    relocate,
    ride_to_embassy,
    seen_by,
    triggered,
    triggered_for_ally,
    walk_to_embassy,
)

GRANT = "fremen_ambassador"


def in_tueks(*others, **terms):
    return embassy("fremen", *others, **terms).forces("ecaz", TUEKS, 5)


def refusal(table, faction, start, to, count=1):
    return table.refused(faction, GRANT, "move", from_=start.partition(":")[0], to=to, forces=group(start, count))


def after_a_ride(*others, ally=None, **rules):
    """The Fremen are immune to their own token, so their ride meets a copy of it."""
    scene = ride_to_embassy(BG, *others, ally=ally, **rules)
    return scene.cohort(BG, "atreides", "emperor", "guild", "harkonnen").ambassador(BG, "carthag")


def copied(scene):
    return triggered(scene).do("ecaz", "copy_ambassador", effect="fremen")


def test_one_group_goes_anywhere_out_of_storm():
    """FREMEN-AMB-1, AMB-23."""
    table = triggered(in_tueks())
    everywhere = [each for each in atlas_with().on_board if each != TUEKS and not each.endswith(":1")]
    assert offered(table, "ecaz", GRANT, "to", "move") == sorted(everywhere)
    relocate(table, "ecaz", TUEKS, TABR, 3)
    assert [table.at("ecaz", place).total for place in (TUEKS, TABR, "reserves")] == [2, 3, 15]
    assert arrivals(table)[-1] == ("ecaz", TABR, "fremen_ambassador", 3)
    assert [(each.rule, each.cause) for each in table.events("forces_moved")] == [("FREMEN-AMB-2", GRANT)]
    assert has_resumed(table)


def test_it_cannot_be_declined_while_a_move_exists():
    """FREMEN-AMB-1, FREMEN-AMB-2: nor can the group be empty."""
    table = triggered(in_tueks())
    table.refused("ecaz", GRANT, "pass")
    refusal(table, "ecaz", TUEKS, TABR, 0)


def test_a_mixed_group_from_several_sectors_goes_to_a_distant_territory():
    """FREMEN-AMB-2, FREMEN-AMB-11, GRANT-8."""
    scene = embassy("fremen", ally="emperor", advanced=True)
    table = triggered_for_ally(scene.forces("emperor", "pasty_mesa:5", 3, 1).forces("emperor", "pasty_mesa:8", 2, 2))
    table.do("emperor", GRANT, "move", to=TABR, forces=group("pasty_mesa:5", 2, 1) | group("pasty_mesa:8", 0, 1))
    assert [table.at("emperor", place) for place in (TABR, "pasty_mesa:5", "pasty_mesa:8")] == [
        Forces(2, 2),
        Forces(1),
        Forces(2, 1),
    ]


@pytest.mark.parametrize(
    "forces",
    [
        group("pasty_mesa:5", 4),
        group("pasty_mesa:5", 0, 2),
        group("pasty_mesa:9", 1),
        group("pasty_mesa:6", 1),
        group("pasty_mesa:5", 1) | group(TUEKS, 1),
        group("pasty_mesa:5", 2, -1),
        reserves(1),
    ],
    ids=["ordinary", "elites", "no such sector", "empty sector", "two territories", "negative", "reserves"],
)
def test_a_group_is_part_of_what_stands_in_one_territory(forces):
    """FREMEN-AMB-2, FREMEN-AMB-11."""
    scene = embassy("fremen", ally="emperor", advanced=True).forces("emperor", TUEKS, 1)
    table = triggered_for_ally(scene.forces("emperor", "pasty_mesa:5", 3, 1))
    refused = table.refused("emperor", GRANT, "move", from_="pasty_mesa", to=TABR, forces=forces)
    assert refused.code == "illegal_answer"
    refusal(table, "emperor", "pasty_mesa:5", "sietch_tabr:13")


@pytest.mark.parametrize("ally", ["emperor", "fremen"])
def test_storm_bars_both_ends_even_for_fremen(ally):
    """FREMEN-AMB-2, FREMEN-AMB-11."""
    scene = embassy("fremen", ally=ally, advanced=True).forces(ally, "meridian:1", 2).forces(ally, "meridian:2", 2)
    table = triggered_for_ally(scene)
    refusal(table, ally, "meridian:1", TABR)
    assert refusal(table, ally, "meridian:2", "cielago_north:1").rule == "STORM-7"
    assert relocate(table, ally, "meridian:2", "cielago_north:2", 2).at(ally, "cielago_north:2") == Forces(2)


def test_with_every_force_in_storm_the_effect_finishes_by_itself():
    """FREMEN-AMB-2, GRANT-6."""
    table = triggered(embassy("fremen").forces("ecaz", "meridian:1", 2))
    assert (table.at("ecaz", "meridian:1"), table.p.ambassadors["fremen"]) == (Forces(2), "used")
    assert has_resumed(table)


def test_capacity_applies_and_the_aftermath_is_no_bar():
    """FREMEN-AMB-2, TERROR-8."""
    scene = in_tueks("moritani").forces("atreides", TABR, 1).forces("moritani", TABR, 1).terror("atomics", "removed")
    scene.p.aftermath = "arrakeen"
    table = triggered(scene)
    assert refusal(table, "ecaz", TUEKS, TABR).rule == "GEN-4"
    assert relocate(table, "ecaz", TUEKS, ARRAKEEN, 5).at("ecaz", ARRAKEEN) == Forces(5)


def test_the_group_may_join_the_ally_beside_an_enemy():
    """GRANT-13: and its arrival triggers no Ambassador."""
    scene = in_tueks(ally="emperor").forces("emperor", TABR, 1).forces("atreides", TABR, 1)
    table = relocate(triggered(scene.ambassador("guild", "sietch_tabr")), "ecaz", TUEKS, TABR, 5)
    assert table.at("ecaz", TABR) == Forces(5)
    assert has_resumed(table)


def test_another_sector_of_the_same_territory_is_legal_and_no_entry():
    """FREMEN-AMB-3, FREMEN-AMB-7, ENTRY-3: no Intrusion and no Baliset."""
    scene = embassy("fremen", BG, "choam", advanced=True).forces("ecaz", "pasty_mesa:5", 3)
    table = triggered(scene.forces(BG, "pasty_mesa:6", 1).forces("choam", "pasty_mesa:6", 1))
    refusal(table, "ecaz", "pasty_mesa:5", "pasty_mesa:5")
    relocate(table, "ecaz", "pasty_mesa:5", "pasty_mesa:6", 2)
    assert (table.at("ecaz", "pasty_mesa:6"), len(arrivals(table))) == (Forces(2), 1)
    assert len(table.events("ambassador_finished")) == 1


def marker_moved(value, forces):
    scene = embassy("fremen", ally="richese").no_field(TUEKS, value).forces("richese", TUEKS, 2).tanks("richese", 1)
    return triggered_for_ally(scene).do("richese", GRANT, "move", to=TABR, forces=group(TUEKS, forces, no_field=1))


@pytest.mark.parametrize("forces", [0, 2])
def test_a_no_field_moves_concealed_alone_or_with_forces(forces):
    """FREMEN-AMB-4, FREMEN-AMB-11: other seats see the same for 0, 3 and 5."""
    tables = {value: marker_moved(value, forces) for value in (0, 3, 5)}
    for value, table in tables.items():
        assert table.at("richese", TABR) == Forces(forces, no_field=1)
        assert (table.at("richese", "reserves"), table.at("richese", "tanks")) == (Forces(17), Forces(1))
        assert (table.p.no_field, table.p.last_no_field) == (value, None)
        assert arrivals(table)[-1] == ("richese", TABR, GRANT, forces + 1)
    for seat in ("ecaz", "atreides", None):
        assert seen_by(tables[0], seat) == seen_by(tables[3], seat) == seen_by(tables[5], seat)


def test_a_lone_marker_has_a_move_whatever_its_value():
    """FREMEN-AMB-4."""
    zero, five = (triggered_for_ally(embassy("fremen", ally="richese").no_field(TUEKS, value)) for value in (0, 5))
    assert zero.asked == [("richese", GRANT)]
    assert seen_by(zero, "ecaz") == seen_by(five, "ecaz")


def test_a_marker_that_has_since_been_revealed_cannot_be_selected():
    """FREMEN-AMB-4, GRANT-11."""
    table = triggered_for_ally(embassy("fremen", ally="richese").no_field(TUEKS, 3)).do("richese", "reveal_no_field")
    table.refused("richese", GRANT, "move", to=TABR, forces=group(TUEKS, no_field=1))
    assert relocate(table, "richese", TUEKS, TABR, 3).at("richese", TABR) == Forces(3)


def test_revealing_a_lone_zero_leaves_nothing_to_move():
    """FREMEN-AMB-4, GRANT-6, GRANT-7."""
    table = triggered_for_ally(embassy("fremen", ally="richese").no_field(TUEKS, 0))
    assert has_resumed(table.do("richese", "reveal_no_field"))


def stronghold_at_the_mesa(faction):
    scene = embassy("fremen", ally="ixians").forces(faction, TUEKS, 2).forces(faction, "pasty_mesa:5", 2)
    scene.p.mobile_stronghold = "pasty_mesa:8"
    return scene.spice("pasty_mesa:8", 6)


def test_others_enter_the_mobile_stronghold_only_from_the_territory_it_points_at():
    """FREMEN-AMB-5, FREMEN-AMB-11."""
    table = triggered(stronghold_at_the_mesa("ecaz"))
    refusal(table, "ecaz", TUEKS, HMS)
    assert TABR in offered(table, "ecaz", GRANT, "to", "move", from_="pasty_mesa")
    relocate(table, "ecaz", "pasty_mesa:5", HMS, 2)
    assert table.at("ecaz", HMS) == Forces(2)
    assert (table.p.mobile_stronghold, table.p.spice, table.spice("ecaz")) == ("pasty_mesa:8", {"pasty_mesa:8": 6}, 0)


def test_ixians_enter_the_mobile_stronghold_from_anywhere_and_anyone_leaves_for_anywhere():
    """FREMEN-AMB-5."""
    table = relocate(triggered_for_ally(stronghold_at_the_mesa("ixians")), "ixians", TUEKS, HMS, 2)
    assert table.at("ixians", HMS) == Forces(2)
    table = relocate(triggered(embassy("fremen", "ixians").forces("ecaz", HMS, 2)), "ecaz", HMS, TABR, 2)
    assert table.at("ecaz", TABR) == Forces(2)


def test_nobody_enters_the_mobile_stronghold_before_it_is_placed():
    """FREMEN-AMB-5, FREMEN-AMB-11."""
    table = triggered_for_ally(embassy("fremen", ally="ixians", turn=1).forces("ixians", "polar_sink", 2))
    assert HMS not in offered(table, "ixians", GRANT, "to", "move")


def advisors_in_tueks(*others):
    scene = embassy("fremen", *others, ally=BG, advanced=True).forces("atreides", TUEKS, 1)
    return scene.forces(BG, TUEKS, 3, advisors=True).forces("atreides", TABR, 1)


@pytest.mark.parametrize(("flip", "karama", "stay"), [("decline", None, 1), ("use", "pass", 0), ("use", "play", 1)])
def test_advisors_may_flip_and_the_arrival_goes_on_after_that_choice(flip, karama, stay):
    """FREMEN-AMB-6."""
    scene = advisors_in_tueks("moritani").terror("robbery", "sietch_tabr").hand("atreides", "karama")
    table = relocate(triggered_for_ally(scene.order("atreides", "flip_to_fighters", "ask")), BG, TUEKS, TABR, 3)
    table.do(BG, "flip_to_fighters", flip)
    if karama:
        table.do("atreides", "karama", karama)
    assert list(table.p.factions[BG].advisors) == ["sietch_tabr"] * stay
    assert table.asked == [("moritani", "terror")]


@pytest.mark.parametrize("to", [SAND, ARRAKEEN])
def test_advisors_who_end_alone_or_join_fighters_become_fighters(to):
    """FREMEN-AMB-6."""
    scene = advisors_in_tueks().forces(BG, ARRAKEEN, 1).forces("atreides", ARRAKEEN, 1)
    table = relocate(triggered_for_ally(scene), BG, TUEKS, to, 3)
    assert table.p.factions[BG].advisors == {}
    assert len(table.events("ambassador_finished")) == 1


def test_advisors_who_join_advisors_get_no_choice():
    """FREMEN-AMB-6."""
    table = relocate(triggered_for_ally(advisors_in_tueks().forces(BG, TABR, 1, advisors=True)), BG, TUEKS, TABR, 3)
    assert (table.at(BG, TABR), table.p.factions[BG].advisors) == (Forces(4), {"sietch_tabr": False})
    assert len(table.events("ambassador_finished")) == 1


def test_advisors_enter_a_full_stronghold_where_fighters_cannot():
    """FREMEN-AMB-6."""
    table = triggered_for_ally(advisors_in_tueks("emperor").forces("emperor", TABR, 1).forces(BG, SAND, 1))
    assert refusal(table, BG, SAND, TABR).rule == "GEN-4"
    relocate(table, BG, TUEKS, TABR, 3)
    assert table.p.factions[BG].advisors == {"sietch_tabr": False}
    assert len(table.events("ambassador_finished")) == 1


def test_the_accompaniment_lock_travels_with_the_group():
    """FREMEN-AMB-6."""
    scene = advisors_in_tueks()
    scene.p.factions[BG].advisors["tueks_sietch"] = True
    table = relocate(triggered_for_ally(scene), BG, TUEKS, TABR, 3)
    assert table.p.factions[BG].advisors == {"sietch_tabr": True}
    assert len(table.events("ambassador_finished")) == 1


def choam_in_tabr(*cards, **terms):
    return in_tueks("choam", **terms).forces("choam", TABR, 2).hand("choam", *cards)


def declared(scene):
    return relocate(triggered(scene), "ecaz", TUEKS, TABR, 3)


def test_choam_are_told_of_the_move_whatever_they_hold():
    """FREMEN-AMB-7."""
    armed, unarmed = declared(choam_in_tabr("baliset")), declared(choam_in_tabr("shield"))
    for table in (armed, unarmed):
        assert table.asked == [("choam", "baliset")]
        assert table.view("choam").trail[-1].fields == {"faction": "ecaz", "count": 3, "to": TABR}
    assert seen_by(armed, "ecaz") == seen_by(unarmed, "ecaz")


def test_a_restriction_already_in_force_applies():
    """FREMEN-AMB-7."""
    table = triggered(choam_in_tabr("baliset"))
    table.do("choam", "play_worthless", card="baliset", faction="ecaz", territory="sietch_tabr")
    assert refusal(table, "ecaz", TUEKS, TABR).rule == "WORTH-1"


def test_there_is_no_baliset_in_spice_blow():
    """FREMEN-AMB-7."""
    scene = after_a_ride("choam").forces("ecaz", TUEKS, 5).forces("choam", TABR, 2).hand("choam", "baliset")
    table = copied(scene)
    assert "play_worthless" not in table.standing("choam")
    assert has_resumed(relocate(table, "ecaz", TUEKS, TABR, 3))


def test_after_a_baliset_the_beneficiary_chooses_again():
    """FREMEN-AMB-8, FREMEN-AMB-11: the card is discarded and its restriction stays."""
    table = declared(choam_in_tabr("baliset")).do("choam", "baliset", "play")
    assert (table.hand("choam"), table.at("ecaz", TUEKS)) == ([], Forces(5))
    assert refusal(table, "ecaz", TUEKS, TABR).rule == "WORTH-1"
    assert has_resumed(relocate(table, "ecaz", TUEKS, FAR_SAND, 5))
    table.until("ecaz", "move")
    assert TABR not in offered(table, "ecaz", "move", "to", "move")


def test_a_declined_baliset_lets_the_declared_move_be_made_once():
    """FREMEN-AMB-8, FREMEN-AMB-11."""
    table = declared(choam_in_tabr("baliset")).do("choam", "baliset", "pass")
    assert (table.at("ecaz", TABR), table.at("ecaz", TUEKS), table.hand("choam")) == (Forces(3), Forces(2), ["baliset"])
    assert has_resumed(table)


def test_a_cancelled_baliset_lets_the_declared_move_be_made_once():
    """FREMEN-AMB-8, FREMEN-AMB-11."""
    scene = choam_in_tabr("baliset").hand("ecaz", "karama").order("ecaz", "karama", "ask")
    table = declared(scene).do("choam", "baliset", "play").do("ecaz", "karama", "play")
    assert (table.at("ecaz", TABR), table.at("ecaz", TUEKS)) == (Forces(3), Forces(2))
    assert has_resumed(table)


def test_a_baliset_given_away_in_the_window_cannot_be_played():
    """FREMEN-AMB-8, FREMEN-AMB-11, GRANT-11."""
    table = declared(in_tueks("choam", "richese").forces("choam", TABR, 2).hand("choam", "baliset", "distrans"))
    table.do("choam", "distrans", to="atreides", card="baliset")
    assert offered(table, "choam", "baliset") == ["pass"]
    assert table.do("choam", "baliset", "pass").at("ecaz", TABR) == Forces(3)


def test_a_declared_move_that_fails_its_second_check_is_chosen_again():
    """FREMEN-AMB-8, FREMEN-AMB-4, FREMEN-AMB-11: the declared marker is revealed in CHOAM's window."""
    table = triggered_for_ally(embassy("fremen", "choam", ally="richese").forces("choam", TABR, 2).no_field(TUEKS, 3))
    table.do("richese", GRANT, "move", to=TABR, forces=group(TUEKS, no_field=1))
    table.do("richese", "reveal_no_field").do("choam", "baliset", "pass")
    assert (table.at("richese", TUEKS), table.asked) == (Forces(3), [("richese", GRANT)])


@pytest.mark.parametrize(("answer", "karama", "flips"), [("decline", None, 0), ("use", "pass", 1), ("use", "play", 0)])
def test_the_arrival_invites_intrusion_but_is_no_shipment(answer, karama, flips):
    """FREMEN-AMB-9, FREMEN-AMB-11: no accompaniment and no Guild stop."""
    scene = in_tueks(BG, "guild", advanced=True).forces(BG, TABR, 2).hand("ecaz", "karama")
    table = declared(scene.order("ecaz", "intrusion", "ask")).do(BG, "intrusion", answer)
    if karama:
        table.do("ecaz", "karama", karama)
    assert list(table.p.factions[BG].advisors) == ["sietch_tabr"] * flips
    assert len(table.events("ambassador_finished")) == 1


def test_a_relocation_earns_no_heighliners():
    """FREMEN-AMB-9."""
    scene = walk_to_embassy("fremen", tech_tokens=True).forces("ecaz", TUEKS, 5)
    scene.p.tech_tokens = {"heighliners": "atreides"}
    table = triggered(scene)
    relocate(table, "ecaz", TUEKS, TABR, 3).until("atreides", "dial_storm")
    assert payments(table, "heighliners") == []


def onto_terror(token):
    scene = embassy("fremen", "moritani", ally="emperor").forces("emperor", TUEKS, 5).terror(token, "sietch_tabr")
    scene.hand("emperor", "lasgun").hand("moritani", "shield", "shield", "snooper", "stunner").on_top("deck", "hajr")
    return relocate(triggered_for_ally(scene), "emperor", TUEKS, TABR, 3)


def test_terror_may_pass_over_the_relocation():
    """FREMEN-AMB-9, FREMEN-AMB-11."""
    table = onto_terror("atomics").do("moritani", "terror", "pass")
    assert (table.p.terror["atomics"], table.at("emperor", TABR)) == ("sietch_tabr", Forces(3))
    assert has_resumed(table)


def test_sabotage_takes_the_beneficiarys_card():
    """FREMEN-AMB-9, FREMEN-AMB-11."""
    table = onto_terror("sabotage").do("moritani", "terror", "reveal").do("moritani", "sabotage", card="stunner")
    assert (table.hand("emperor"), table.p.piles["discard"]) == (["stunner"], ["lasgun"])
    assert has_resumed(table)


def test_the_ambassador_waits_for_a_robbery_over_the_hand_limit():
    """FREMEN-AMB-9, FREMEN-AMB-11, GRANT-5."""
    table = onto_terror("robbery").do("moritani", "terror", "reveal").do("moritani", "robbery", "card")
    assert table.events("ambassador_finished") == []
    table.do("moritani", "discard", card="shield")
    assert table.hand("moritani") == ["hajr", "shield", "snooper", "stunner"]
    assert has_resumed(table)


def test_enemy_of_my_enemy_takes_the_beneficiary_from_ecaz_and_undoes_nothing():
    """FREMEN-AMB-9, FREMEN-AMB-11, GRANT-7."""
    table = onto_terror("atomics").do("moritani", "terror", "offer_alliance").do("emperor", "alliance_offer", "accept")
    assert (table.p.factions["ecaz"].ally, table.p.factions["emperor"].ally) == (None, "moritani")
    assert table.at("emperor", TABR) == Forces(3)
    assert [each.beneficiary for each in table.events("ambassador_finished")] == ["emperor"]
    assert has_resumed(table)


def test_a_worm_summoned_during_a_child_queues_its_nexus_and_its_ride():
    """FREMEN-AMB-11, FREMEN-AMB-9, GRANT-3."""
    scene = after_a_ride(BG, advanced=True).forces("ecaz", TUEKS, 5).forces(BG, TABR, 2).hand("fremen", "karama")
    table = relocate(copied(scene.forces("fremen", SAND, 1)), "ecaz", TUEKS, TABR, 3)
    table.do("fremen", "summon_worm", territory="the_great_flat")
    assert table.asked == [(BG, "intrusion")]
    table.do(BG, "intrusion", "use")
    assert (len(table.events("ambassador_finished")), len(table.events("nexus_began"))) == (1, 1)
    for territory in ("red_chasm", "the_great_flat"):
        assert offered(table.until("fremen", "worm_ride"), "fremen", "worm_ride", "from", "move") == [territory]
        table.do("fremen", "worm_ride", "pass")
    assert ("fremen", "worm_ride") not in table.asked
    assert len(table.events("nexus_began")) == 2


def test_a_worm_that_eats_the_only_group_ends_the_effect():
    """GRANT-6, GRANT-11."""
    table = copied(after_a_ride(advanced=True).forces("ecaz", SAND, 5).hand("fremen", "karama"))
    table.do("fremen", "summon_worm", territory="the_great_flat")
    assert table.at("ecaz", "tanks") == Forces(5)
    assert has_resumed(table)
