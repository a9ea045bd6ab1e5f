"""A card that a seat gains while a window is open is offered in it."""

import pytest

from tests.kit import position
from tests.rules.base.playing import battlefield, plan, seal

SAPHO, POISON, SEMUTA = "juice_of_sapho", "residual_poison", "semuta_drug"


def stolen(scene, card, player="guild", thief="emperor"):
    return scene.hand(player, card).hand(thief, SEMUTA).order(thief, SEMUTA, "ask_if_able")


@pytest.mark.parametrize("company", [False, True])
def test_residual_poison_taken_with_the_semuta_drug_is_played_back(company):
    """CACHE-5, CACHE-9."""
    scene = stolen(battlefield("emperor", "guild", "richese"), POISON)
    table = (scene.with_company() if company else scene).play().do("guild", POISON, "play")
    table.until("emperor", SEMUTA).do("emperor", SEMUTA, "play")
    assert table.asked == [("emperor", POISON)]
    table.do("emperor", POISON, "play")
    assert [each.faction for each in table.events("leader_killed")] == ["emperor", "guild"]


def test_a_faction_that_is_not_in_the_battle_gains_no_place_in_its_window():
    """CACHE-9."""
    table = stolen(battlefield("emperor", "guild", "richese"), POISON, thief="richese").play()
    table.do("guild", POISON, "play").do("richese", SEMUTA, "play")
    assert {name for _, name in table.asked} == {"battle_plan"}


def test_sapho_taken_with_the_semuta_drug_wins_the_tie_back():
    """CACHE-5, CACHE-8."""
    table = stolen(battlefield("emperor", "guild", "richese"), SAPHO).play()
    seal(table, emperor=plan("bashar", 1), guild=plan("soo_soo_sook", 1)).do("guild", "sapho_ties", "play")
    table.do("emperor", SEMUTA, "play").do("emperor", "sapho_ties", "play")
    assert [each.faction for each in table.events("ties_won_by")] == ["guild", "emperor"]


def test_sapho_taken_with_the_semuta_drug_changes_the_same_order():
    """CACHE-5, CACHE-7."""
    scene = stolen(position("emperor", "richese", "guild"), SAPHO).order("guild", "sapho_order", "ask")
    table = scene.at("shipment_movement").play().do("guild", "sapho_order", "play", place="goes_first")
    table.do("emperor", SEMUTA, "play").do("emperor", "sapho_order", "play", place="goes_last")
    assert table.do("guild", "shipment", "pass").asked == [("richese", "shipment")]


def test_a_seat_that_has_passed_is_asked_again_once_it_is_given_a_card():
    """CACHE-3, TABLE-5."""
    scene = battlefield("emperor", "guild", "richese").hand("richese", "distrans", POISON).with_company()
    table = scene.play().do("emperor", POISON, "pass").do("richese", "distrans", to="emperor", card=POISON)
    assert table.do("emperor", POISON, "play").events("leader_killed")[0].faction == "guild"
