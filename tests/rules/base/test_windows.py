"""Response windows, standing orders and strict tables."""

import pytest

from tests.kit import position
from tests.rules.base.playing import SIX, buy, cancel, known_to, offered, seen

FOUR = ("emperor", "guild", "harkonnen", "atreides")


def lot(**rules):
    """The Atreides are about to look at the first card."""
    staged = position(*FOUR, **rules).on_top("deck", "lasgun", "hajr")
    for faction in FOUR:
        staged.spice(faction, 5)
    return staged.at("bidding")


def looked(table):
    return table.view("atreides").lot.card is not None


def cancellable(table, seat):
    return {each.id for each in table.view(seat).windows if each.group == "karama"}


def test_competing_karamas_are_taken_in_storm_order():
    """GEN-7, KAR-1: the first that is played ends the window, and the later holder keeps its card."""
    staged = lot(storm=3).hand("emperor", "karama").hand("harkonnen", "karama")
    table = staged.order("emperor", "karama", "ask").order("harkonnen", "karama", "ask").play()
    assert table.asked == [("harkonnen", "karama"), ("emperor", "karama")]
    cancel(table, "harkonnen")
    assert (looked(table), table.hand("emperor"), table.asked) == (False, ["karama"], [("guild", "bid")])


def test_a_real_karama_cannot_be_cancelled():
    """KAR-5."""
    staged = position("emperor", "guild", strict_windows=True).hand("emperor", "karama").hand("guild", "karama")
    table = staged.on_top("deck", "lasgun").at("bidding").play().do("emperor", "bid", "take_with_karama")
    assert (table.hand("emperor"), table.asked) == (["lasgun"], [("guild", "bid")])


def test_a_special_power_a_card_and_a_free_revival_cannot_be_cancelled():
    """KAR-5."""
    staged = position("emperor", "fremen", advanced=True, strict_windows=True).tanks("emperor", 9).tanks("fremen", 3)
    table = staged.hand("emperor", "karama", "tleilaxu_ghola").hand("fremen", "karama").at("revival").play()
    table.do("emperor", "imperial_revival", forces={"tanks": {"ordinary": 3}})
    table.do("emperor", "tleilaxu_ghola", forces={"tanks": {"ordinary": 5}}).do("fremen", "revive", "take_free")
    assert (table.at("emperor", "tanks").total, table.at("fremen", "tanks").total) == (1, 0)
    assert table.events("advantage_declared") == []


def test_a_karama_can_cancel_the_listed_advantages_and_no_other():
    """KAR-1, KAR-5, KAR-6, KAR-7, KAR-8, KAR-9, KAR-10, KAR-11: and nobody is asked about its own."""
    listed = {
        "atreides": "bidding_prescience spice_prescience prescience kwisatz_haderach",
        "bene_gesserit": "accompany voice charity_always worthless_karama flip_to_fighters intrusion",
        "emperor": "card_income spice_gift extra_revival sardaukar",
        "fremen": "fremen_range worm_immunity spare_ally fremen_revival storm_forecast place_worm storm_losses "
        "ship_into_storm fedaykin fight_without_spice",
        "guild": "shipping_income half_price cross_shipment turn_order",
        "harkonnen": "bonus_card traitor_for_ally capture",
    }
    table = position(*SIX, advanced=True).at("storm").play()
    for seat in SIX:
        assert cancellable(table, seat) == {id for owner in SIX if owner != seat for id in listed[owner].split()}


def test_an_absent_factions_advantages_do_not_exist():
    """COUNT-1."""
    table = position("emperor", "harkonnen").at("storm").play()
    assert cancellable(table, "emperor") == {"bonus_card", "traitor_for_ally"}


def test_with_no_order_a_routine_window_passes_whatever_is_held():
    """TABLE-5."""
    table = lot().hand("guild", "karama").play()
    assert (looked(table), table.asked) == (True, [("emperor", "bid")])


@pytest.mark.parametrize("how", ["strict", "ask"])
def test_a_seat_that_is_to_be_asked_is_asked_whether_or_not_it_holds_the_card(how):
    """TABLE-5: the pause gives nothing away, and nobody is told whose it is."""
    tables = [
        lot(strict_windows=how == "strict").order("emperor", "karama", "ask").hand("emperor", card).play()
        for card in ("karama", "kulon")
    ]
    assert [offered(table, "emperor", "karama", "action") for table in tables] == [["pass", "play"], ["pass"]]
    assert known_to(tables[0], "guild") == known_to(tables[1], "guild")
    assert (tables[0].view("guild").waiting_for, tables[0].view("guild").in_window) == ((), True)


def test_a_strict_table_asks_every_other_seat_every_time_and_takes_no_orders():
    """TABLE-5, GEN-7."""
    table = lot(strict_windows=True).order("guild", "karama", "pass").play()
    assert "set_order" not in table.standing("guild")
    for answered in range(3):
        assert (table.asked, looked(table)) == ([(seat, "karama") for seat in FOUR[answered:3]], False)
        table.default()
    assert looked(table)


def test_a_pass_in_a_window_is_no_step_for_anyone_else():
    """TABLE-5."""
    table = lot(strict_windows=True).play()
    before = table.view("atreides")
    assert table.default().view("atreides") == before


@pytest.mark.parametrize(("card", "sees"), [("karama", False), ("kulon", True)])
def test_an_order_to_play_acts_without_a_pause_if_it_can(card, sees):
    """TABLE-5: the audit record marks it as automatic, and only its seat is told."""
    table = lot().hand("guild", card).order("guild", "bidding_prescience", "play").play()
    assert (looked(table), table.asked) == (sees, [("emperor", "bid")])
    assert (len(seen(table, "guild", "standing_order_followed")), seen(table, None, "standing_order_followed")) == (
        int(not sees),
        [],
    )


def test_an_order_for_one_advantage_overrides_the_order_for_all():
    """TABLE-5."""
    table = lot().order("guild", "karama", "ask").order("guild", "bidding_prescience", "pass").play()
    assert (looked(table), buy(table, "guild", 1).asked) == (True, [("guild", "karama")])


def test_an_order_is_private_and_can_be_withdrawn():
    """TABLE-5."""
    table = lot().play()
    before = known_to(table, "emperor")
    table.do("guild", "set_order", window="karama", choice="ask")
    assert (known_to(table, "emperor"), table.view("guild").me.orders["karama"]["choice"]) == (before, "ask")
    table.do("guild", "set_order", window="karama", choice="withdraw")
    assert buy(table, "guild", 1).asked == [("guild", "bid")]


@pytest.mark.parametrize(("until", "left"), [("turn", []), ("game", ["karama"])])
def test_an_order_ends_when_it_says(until, left):
    """TABLE-5."""
    table = lot().play().do("guild", "set_order", window="karama", choice="pass", until=until)
    assert list(table.until("emperor", "dial_storm").view("guild").me.orders) == left


def test_an_order_to_pass_answers_the_window_that_is_open():
    """TABLE-5."""
    table = lot().order("guild", "karama", "ask").play().do("guild", "set_order", window="karama", choice="pass")
    assert looked(table)


def test_a_bidding_order_bids_the_least_up_to_its_limit_for_one_card():
    """TABLE-5, BID-4."""
    table = lot().play().do("guild", "set_bid_order", choice="bid", limit=3).do("emperor", "bid", "bid", amount=2)
    assert (table.view(None).lot.high_bid, table.view(None).lot.high_bidder) == (3, "guild")
    table.do("harkonnen", "bid", "bid", amount=4).default().default()
    assert ("lasgun" in table.hand("harkonnen"), table.asked) == (True, [("guild", "bid")])


def test_a_bidding_order_never_bids_more_than_the_seat_has():
    """TABLE-5, BID-5."""
    table = lot().play().do("guild", "set_bid_order", choice="bid", limit=9).do("emperor", "bid", "bid", amount=5)
    assert (table.view(None).lot.passed, table.asked) == (("guild",), [("harkonnen", "bid")])


def test_a_late_bidding_order_does_not_fall_on_the_next_card():
    """TABLE-2, TABLE-5."""
    table = lot().play()
    late = table.prompt_id("guild", "set_bid_order")
    assert table.do("emperor", "bid", "pass").prompt_id("guild", "set_bid_order") == late
    assert buy(table, "harkonnen", 1).is_stale("guild", late, choice="bid", limit=5)


def test_an_order_to_pass_may_last_the_phase():
    """TABLE-5."""
    table = buy(lot().play().do("guild", "set_bid_order", choice="pass", until="phase"), "emperor", 1)
    assert table.asked == [("harkonnen", "bid")]
    assert table.until("emperor", "shipment").view("guild").me.orders == {}
