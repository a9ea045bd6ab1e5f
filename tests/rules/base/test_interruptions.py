"""Any-time plays, and Karamas that are stopped, in the middle of other decisions."""

import pytest

from tests.kit import position
from tests.rules.base.playing import (
    ARENA,
    EMPERORS_FIVE,
    battlefield,
    buy,
    cancel,
    fight,
    offered,
    plan,
    ready_to_cancel,
    seal,
)

BG = "bene_gesserit"


def test_a_second_gift_cannot_draw_the_karama_away_from_the_first():
    """KAR-8, EMP-2: no gift lands after one has been cancelled."""
    staged = position("emperor", "guild", "harkonnen").allies("emperor", "guild").spice("emperor", 10)
    table = ready_to_cancel(staged, "harkonnen", "spice_gift").at("storm").play()
    table.do("emperor", "give_spice", amount=9)
    if "give_spice" in table.standing("emperor"):
        table.do("emperor", "give_spice", amount=1)
    cancel(table, "harkonnen").until("emperor", "dial_storm")
    assert (table.spice("emperor"), table.spice("guild")) == (10, 0)


def test_a_worthless_card_stopped_against_one_battle_power_leaves_another_for_the_next():
    """KAR-7, KAR-9: the Fedaykin and the free support are two occasions."""
    staged = battlefield(BG, "fremen", advanced=True).forces("fremen", ARENA, elite=1).hand(BG, "baliset", "kulon")
    table = ready_to_cancel(staged, "fremen", "worthless_karama").play().until(BG, "battle_plan")
    cancel(table.do(BG, "battle_plan", cancel="fedaykin", karama="baliset"), "fremen")
    assert offered(table, BG, "battle_plan", "cancel") == ["none", "fight_without_spice"]
    table.do(BG, "battle_plan", cancel="fight_without_spice", karama="kulon").until(BG, "battle_plan")
    assert [each.advantage for each in table.events("advantage_cancelled")][-1] == "fight_without_spice"


@pytest.mark.parametrize(("pledge", "sold"), [(4, True), (2, False)])
def test_a_winner_whose_karama_is_gone_pays_with_its_allys_pledge(pledge, sold):
    """KAR-3, BID-5: the card is auctioned afresh only if it can be paid for in neither way."""
    staged = position(BG, "guild", "harkonnen", advanced=True).allies(BG, "guild").hand(BG, "baliset")
    staged = ready_to_cancel(staged.spice(BG, 2).spice("guild", 6), "harkonnen", "worthless_karama")
    table = staged.at("bidding").play().do("guild", "pledge", amount=pledge)
    cancel(buy(table, BG, 5, karama="baliset"), "harkonnen")
    assert (len(table.hand(BG)), table.spice(BG), table.spice("guild")) == ((1, 0, 3) if sold else (0, 2, 6))
    assert bool(table.events("lot_reopened")) != sold


def test_a_leader_revived_behind_a_sealed_plan_with_none_has_to_be_fielded():
    """BAT-6, CARD-10."""
    table = battlefield("emperor", "guild").dead(*EMPERORS_FIVE).hand("emperor", "tleilaxu_ghola").play()
    seal(table, emperor={"dial": 2}).do("emperor", "tleilaxu_ghola", "leader", leader="caid")
    assert ("emperor", "battle_plan") in table.asked
    assert offered(table, "emperor", "battle_plan", "leader") == ["caid"]


def test_a_sealed_plan_with_a_leader_stands_when_another_is_revived():
    """BAT-5, CARD-10."""
    table = battlefield("emperor", "guild").dead("caid").hand("emperor", "tleilaxu_ghola").play()
    seal(table, emperor=plan("bashar")).do("emperor", "tleilaxu_ghola", "leader", leader="caid")
    assert table.asked == [("guild", "battle_plan")]


def look_at_the_card():
    """The Guild and then the Emperor are asked about the Atreides' look at the first card."""
    staged = position("guild", "emperor", "harkonnen", "atreides", advanced=True).hand("harkonnen", "karama", "kulon")
    for seat in ("guild", "emperor"):
        staged.order(seat, "bidding_prescience", "ask")
    return staged.hand("emperor", "karama", "shield").at("bidding")


def test_a_hand_swap_takes_a_card_that_is_sealed_in_a_window_and_so_does_not_show_the_answer():
    """SPK-6, TABLE-5."""
    table = look_at_the_card().play().do("emperor", "karama", "play")
    table.do("harkonnen", "swap_hands", faction="emperor", count=2)
    assert table.hand("emperor") == []
    table.do("harkonnen", "give_back", cards=["kulon", "shield"]).do("guild", "karama", "pass")
    assert offered(table, "emperor", "karama", "action") == ["pass"]
    assert not table.events("advantage_cancelled")


@pytest.mark.parametrize(("seat", "given"), [("harkonnen", ["kulon", "shield"]), ("emperor", ["karama", "kulon"])])
def test_whoever_has_the_karama_after_a_hand_swap_may_play_it_in_the_open_window(seat, given):
    """SPK-6, KAR-1."""
    table = look_at_the_card().order("harkonnen", "bidding_prescience", "ask").play()
    table.do("emperor", "karama", "pass").do("harkonnen", "karama", "pass")
    table.do("harkonnen", "swap_hands", faction="emperor", count=2).do("harkonnen", "give_back", cards=given)
    assert (seat, "karama") in table.asked
    table.do(seat, "karama", "play")
    while not table.events("advantage_cancelled"):
        table.default()
    assert table.events("advantage_cancelled")[0].by == seat


def test_a_hand_swap_after_the_last_lot_does_not_ask_for_another():
    """SPK-6, SPK-1."""
    staged = position("harkonnen", "emperor", advanced=True).hand("harkonnen", "karama").hand("emperor", "shield")
    table = staged.at("bidding").play().until("harkonnen", "swap_hands_window")
    table.do("harkonnen", "swap_hands_window", "play", count=1).do("harkonnen", "give_back", cards=["shield"])
    assert table.p.phase != "bidding"


def test_a_worm_summoned_into_the_last_nexus_calls_back_those_who_had_left_it():
    """SPK-4: everyone has a Nexus after the worm."""
    staged = position("fremen", "emperor", "guild", advanced=True).hand("fremen", "karama")
    table = staged.on_top("spice_deck", "old_gap", "shai_hulud", "broken_land").at("spice_blow").play()
    table.until("fremen", "nexus").do("emperor", "nexus", "done").do("guild", "nexus", "done")
    table.do("fremen", "summon_worm", territory="basin")
    assert table.asked == [("fremen", "nexus"), ("emperor", "nexus"), ("guild", "nexus")]


@pytest.mark.parametrize("captive", ["bashar", "burseg"])
def test_the_question_of_a_capture_does_not_show_which_leader_was_taken_before(captive):
    """INFO-8, HAR-4: Bashar has fought elsewhere, so there is someone to take only if Bashar is the captive."""
    staged = battlefield("harkonnen", "emperor", "guild", advanced=True).dead("captain_aramsham", "hasimir_fenring")
    staged.p.leaders["bashar"].fought_in = "carthag"
    table = staged.captive(captive).hand("harkonnen", "crysknife").play()
    fight(table, harkonnen=plan("feyd_rautha", weapon="crysknife"), emperor=plan("caid"))
    table.until("harkonnen", "keep_cards").default()
    assert table.asked == [("harkonnen", "capture")]
    assert offered(table, "harkonnen", "capture", "action") == ["decline", *["use"] * (captive == "bashar")]
