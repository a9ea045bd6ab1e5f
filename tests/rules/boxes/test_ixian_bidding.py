import pytest

from tests.rules.boxes.helpers import discards, offered, position, seen, sell_to, who_can_tell

TOP = ("lasgun", "hajr", "kulon", "baliset", "crysknife", "chaumas")


def bidding(*others, **rules):
    return position("ixians", *(others or ("guild", "harkonnen")), **rules).purses(5).on_top("deck", *TOP).at("bidding")


def inspected(staged, *row):
    """The Ixians bury the last card they drew, and the row comes out in this order."""
    return staged.play(row=row).do("ixians", "inspect_row", card=TOP[len(row)], place="bottom")


@pytest.mark.parametrize(("place", "index"), [("top", 0), ("bottom", -1)])
def test_the_ixians_draw_one_card_more_and_put_one_back(place, index):
    """IX-3: everyone learns top or bottom; only the Ixians learn the cards."""
    table = bidding().play()
    assert offered(table, "ixians", "inspect_row", "card") == ["baliset", "hajr", "kulon", "lasgun"]
    table.do("ixians", "inspect_row", card="hajr", place=place)
    assert table.p.piles["deck"][index] == "hajr"
    assert sorted(table.p.piles["row"]) == ["baliset", "kulon", "lasgun"]
    assert seen(table, "guild", "card_buried")[0]["bottom"] == (place == "bottom")
    assert who_can_tell(table, bidding().play().do("ixians", "inspect_row", card="kulon", place=place)) == {"ixians"}


def test_the_ixians_do_not_learn_the_order_of_the_row():
    """IX-3."""
    one, other = inspected(bidding(), "lasgun", "hajr", "kulon"), inspected(bidding(), "kulon", "lasgun", "hajr")
    assert one.p.piles["row"] != other.p.piles["row"]
    assert who_can_tell(one, other) == set()


def test_the_ixians_look_even_with_a_full_hand():
    """IX-3."""
    table = bidding().full_hand("ixians").play()
    assert offered(table, "ixians", "inspect_row", "card") == ["hajr", "kulon", "lasgun"]


def test_there_is_no_look_when_no_ordinary_card_is_auctioned():
    """IX-3, AUCT-2: the one faction with room is counted against the cache lot."""
    table = bidding("richese").full_hand("ixians").play()
    assert table.asked == [("richese", "cache_lot")]
    assert table.events("shown") == []
    assert table.p.piles["deck"][0] == "lasgun"


def test_a_karama_stops_the_look_but_not_the_swap():
    """E1K-1."""
    table = bidding(advanced=True).hand("ixians", "shield").karama("guild", "inspect_row").play()
    assert table.p.piles["row"] == []
    table.do("guild", "karama", "play")
    assert table.p.piles["row"] == ["lasgun", "hajr", "kulon"]
    assert table.events("shown") == []
    assert table.asked == [("ixians", "technology")]


def with_technology(*row):
    staged = bidding("atreides", "guild", advanced=True).hand("ixians", "shield", "snooper")
    return inspected(staged, *(row or TOP[:3]))


def test_technology_swaps_the_card_on_sale_before_the_atreides_look():
    """IX-4: it is free; the Ixians know both cards and the Atreides only the substitute."""
    table = with_technology()
    assert table.view("atreides").lot.card is None
    assert table.view("ixians").lot.card is None
    table.do("ixians", "technology", "use", card="shield")
    assert (table.hand("ixians"), table.spice("ixians")) == (["lasgun", "snooper"], 5)
    assert [table.view(seat).lot.card for seat in ("ixians", "atreides", "guild")] == ["shield", "shield", None]
    assert seen(table, "guild", "advantage_declared")[1]["advantage"] == "technology"
    other_card_taken = with_technology("hajr", "lasgun", "kulon").do("ixians", "technology", "use", card="shield")
    assert who_can_tell(table, other_card_taken) == {"ixians"}
    other_card_given = with_technology().do("ixians", "technology", "use", card="snooper")
    assert who_can_tell(table, other_card_given) == {"ixians", "atreides"}
    assert sell_to(table, "guild").hand("guild") == ["shield"]


def test_technology_is_offered_before_each_card_until_it_is_used():
    """IX-4."""
    table = sell_to(with_technology().do("ixians", "technology", "decline"), "guild")
    table.do("ixians", "technology", "use", card="shield")
    assert table.hand("ixians") == ["hajr", "snooper"]
    assert [name for _, name in sell_to(table, "guild").asked] == ["bid"]


def test_there_is_no_technology_in_the_basic_game():
    """IX-4."""
    assert inspected(bidding().hand("ixians", "shield"), *TOP[:3]).asked == [("ixians", "bid")]


def test_technology_is_not_for_richese_lots():
    """IX-4: neither the Black Market nor the cache lot."""
    table = bidding("richese", "guild", advanced=True).hand("ixians", "shield").hand("richese", "snooper").play()
    table.do("richese", "black_market", "use", style="normal")
    assert table.asked == [("ixians", "bid")]
    table.until("richese", "announce_lot").do("richese", "announce_lot", when="first")
    table.do("richese", "cache_lot", card="distrans", style="once_around", direction="clockwise")
    assert table.asked == [("ixians", "bid")]


def test_a_karama_against_technology_uses_it_up_for_the_phase():
    """E1K-2."""
    table = inspected(bidding(advanced=True).hand("ixians", "shield").karama("guild", "technology"), *TOP[:3])
    table.do("ixians", "technology", "use").do("guild", "karama", "play")
    sell_to(table, "guild")
    assert (table.hand("ixians"), table.hand("guild")) == (["shield"], ["lasgun"])
    assert [name for _, name in table.asked] == ["bid"]


def test_the_ally_may_replace_each_card_it_buys():
    """IX-5: the price stays paid."""
    table = sell_to(inspected(bidding().allies("ixians", "guild"), *TOP[:3]), "guild", 2)
    table.do("guild", "replace_card", "use")
    assert (table.hand("guild"), table.spice("guild"), discards(table)) == (["crysknife"], 3, ["lasgun"])
    assert seen(table, "harkonnen", "card_discarded")[0]["card"] == "lasgun"
    assert "crysknife" not in repr([table.feed("ixians"), table.feed("harkonnen")])
    sell_to(table, "guild").do("guild", "replace_card", "decline")
    assert table.hand("guild") == ["crysknife", "hajr"]


@pytest.mark.parametrize("buyer", ["ixians", "harkonnen"])
def test_nobody_but_the_ally_may_replace_a_card(buyer):
    """IX-5."""
    table = sell_to(inspected(bidding().allies("ixians", "guild"), *TOP[:3]), buyer)
    assert [name for _, name in table.asked] == ["bid"]


def test_a_card_taken_with_karama_may_be_replaced_and_the_bonus_card_comes_after():
    """IX-5."""
    table = inspected(bidding().allies("ixians", "harkonnen").hand("harkonnen", "karama"), *TOP[:3])
    table.until("harkonnen", "bid").do("harkonnen", "bid", "take_with_karama")
    assert table.hand("harkonnen") == ["lasgun"]
    table.do("harkonnen", "replace_card", "use")
    assert table.hand("harkonnen") == ["chaumas", "crysknife"]
    assert [name for _, name in table.asked] == ["bid"]


def test_a_black_market_card_may_be_replaced_but_not_a_cache_lot():
    """IX-5, AUCT-9: even when the Black Market card is one of the ten."""
    table = bidding("guild", "richese", advanced=True).allies("ixians", "guild").hand("richese", "ornithopter").play()
    table.do("richese", "black_market", "use", style="normal")
    sell_to(table, "guild").do("guild", "replace_card", "use")
    assert (table.hand("guild"), discards(table)) == (["lasgun"], ["ornithopter"])
    table.do("richese", "announce_lot", when="first")
    table.do("richese", "cache_lot", card="distrans", style="once_around", direction="clockwise")
    assert sell_to(table, "guild").asked == [("ixians", "inspect_row")]


def test_a_karama_makes_the_ally_keep_that_card():
    """E1K-3: the next purchase may be replaced again."""
    table = inspected(bidding().allies("ixians", "guild").karama("harkonnen", "replace_card"), *TOP[:3])
    sell_to(table, "guild").do("guild", "replace_card", "use").do("harkonnen", "karama", "play")
    assert table.hand("guild") == ["lasgun"]
    assert sell_to(table, "guild").asked == [("guild", "replace_card")]
