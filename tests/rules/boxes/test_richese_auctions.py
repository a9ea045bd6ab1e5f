import pytest

from kanly.domain.components.forces import Forces
from tests.rules.boxes.helpers import TABR, battle, discards, offered, plan, position, seen, sell_to, who_can_tell


def bidding(*factions, **rules):
    staged = position(*(factions or ("guild", "richese", "emperor", "harkonnen")), **rules)
    return staged.purses(10).on_top("deck", "lasgun", "hajr", "kulon", "baliset").at("bidding")


def cache_lot(staged, style="once_around", card="ornithopter", direction="counter_clockwise"):
    table = staged.play().until("richese", "announce_lot").do("richese", "announce_lot", when="first")
    return table.do(
        "richese", "cache_lot", card=card, style=style, **({"direction": direction} if style == "once_around" else {})
    )


def go_round(table, **bids):
    """Each faction asked bids as given, or passes. Gives the order in which they were asked."""
    asked = []
    while not table.events("lot_closed"):
        ((seat, _),) = table.asked
        asked.append(seat)
        table.do(seat, "bid", "bid", amount=bids[seat]) if seat in bids else table.do(seat, "bid", "pass")
    return asked


def seal(table, **bids):
    for seat, _ in table.asked:
        table.do(seat, "silent_bid", amount=bids.get(seat, 0))
    return table


def purses(table):
    return [table.spice(each) for each in table.p.seats]


def test_bidding_runs_in_order_with_the_cache_lot_first():
    """AUCT-1, AUCT-2: Black Market, the count, the announcement, the cache lot, and only then the row."""
    table = bidding("guild", "richese", "ixians", "emperor", advanced=True).hand("richese", "shield").play()
    assert (table.asked, table.events("hands_declared")) == ([("richese", "black_market")], [])
    sell_to(table.do("richese", "black_market", "use", style="normal"), "guild")
    assert table.asked == [("richese", "announce_lot")]
    table.do("richese", "announce_lot", when="first").do("richese", "cache_lot", card="distrans", style="silent")
    assert table.p.piles["row"] == []
    seal(table, guild=1).do("ixians", "inspect_row", card="lasgun", place="top")
    assert len(table.p.piles["row"]) == 4 - 1 - 1


def test_a_last_lot_is_picked_and_held_after_everyone_passed():
    """AUCT-1, AUCT-2, AUCT-3: the card is picked only when its moment comes, and shown to all."""
    table = bidding().play().do("richese", "announce_lot", when="last")
    assert (len(table.p.piles["row"]), seen(table, "guild", "cache_lot_announced")[0]["when"]) == (3, "last")
    table.until("richese", "cache_lot")
    assert (table.p.turn, table.p.piles["row"]) == (2, [])
    assert offered(table, "richese", "cache_lot", "style") == ["once_around", "silent"]
    assert table.do("richese", "cache_lot", card="distrans", style="silent").view(None).lot.card == "distrans"


def test_the_count_is_taken_before_the_cache_lot_fills_a_hand():
    """AUCT-2."""
    table = cache_lot(bidding().hand("guild", "shield", "snooper", "stunner"))
    go_round(table, guild=1)
    assert len(table.p.piles["row"]) == 3


def test_an_empty_cache_takes_nothing_off():
    """AUCT-2."""
    staged = bidding()
    staged.p.piles["removed"], staged.p.piles["cache"] = staged.p.piles["cache"], []
    table = staged.play()
    assert (table.asked, len(table.p.piles["row"])) == ([("guild", "bid")], 4)


def test_with_every_hand_full_there_is_no_lot_at_all():
    """AUCT-2."""
    table = bidding("guild", "richese").full_hand("guild").full_hand("richese").play()
    assert (table.p.phase, len(table.p.piles["cache"])) == ("shipment_movement", 10)


def test_a_karama_at_the_announcement_stops_the_cache_lot():
    """E2K-7, AUCT-2: and nothing is taken off the row."""
    table = (
        bidding()
        .karama("guild", "cache_lot")
        .play()
        .do("richese", "announce_lot", when="last")
        .do("guild", "karama", "play")
    )
    assert len(table.p.piles["row"]) == 4
    assert table.until("guild", "shipment").events("cache_card_shown") == []


@pytest.mark.parametrize(
    ("direction", "order"),
    [
        ("counter_clockwise", ["emperor", "harkonnen", "guild", "richese"]),
        ("clockwise", ["guild", "harkonnen", "emperor", "richese"]),
    ],
)
def test_once_around_gives_each_faction_one_chance_and_richese_the_last(direction, order):
    """AUCT-4, AUCT-7: the buyer pays Richese."""
    table = cache_lot(bidding("guild", "richese", "emperor", "harkonnen"), direction=direction)
    assert offered(table, order[0], "bid", "amount", "bid")[0] == 1
    assert go_round(table, **{order[0]: 1, order[2]: 3}) == order
    assert (table.hand(order[2]), table.spice(order[2]), table.spice("richese")) == (["ornithopter"], 7, 13)


@pytest.mark.parametrize(("third", "gets"), [("emperor", 14), ("harkonnen", 10)])
def test_richese_must_outbid_and_pays_the_emperor_or_the_bank(third, gets):
    """AUCT-4, AUCT-7."""
    table = cache_lot(bidding("guild", "richese", third)).until("guild", "bid").do("guild", "bid", "bid", amount=3)
    table.refused("richese", "bid", "bid", amount=3)
    table.do("richese", "bid", "bid", amount=4)
    assert (purses(table), table.hand("richese")) == ([10, 6, gets], ["ornithopter"])


@pytest.mark.parametrize("style", ["once_around", "silent"])
def test_only_factions_with_room_bid(style):
    """AUCT-3."""
    table = cache_lot(bidding().full_hand("guild").full_hand("richese"), style)
    bidders = [seat for seat, _ in table.asked] if style == "silent" else go_round(table, emperor=1)
    assert bidders == ["emperor", "harkonnen"]


def test_silent_bids_stay_sealed_until_all_are_in():
    """AUCT-5: then all are shown, and only the winner pays."""
    table, other = (cache_lot(bidding(), "silent").do("guild", "silent_bid", amount=amount) for amount in (4, 0))
    assert who_can_tell(table, other) == {"guild"}
    assert offered(table, "richese", "silent_bid", "amount") == list(range(11))
    seal(table, richese=2, emperor=5)
    assert seen(table, None, "bids_opened")[0]["bids"] == {"guild": 4, "richese": 2, "emperor": 5, "harkonnen": 0}
    assert (purses(table), table.hand("emperor")) == ([10, 15, 5, 10], ["ornithopter"])


@pytest.mark.parametrize(("storm", "winner"), [(1, "guild"), (3, "emperor")])
def test_a_silent_tie_goes_to_the_earliest_in_storm_order(storm, winner):
    """AUCT-5."""
    assert seal(cache_lot(bidding(storm=storm), "silent"), guild=3, emperor=3).hand(winner) == ["ornithopter"]


@pytest.mark.parametrize("style", ["once_around", "silent"])
@pytest.mark.parametrize("action", ["take", "remove"])
def test_richese_takes_an_unwanted_card_free_or_removes_it(style, action):
    """AUCT-6."""
    table = cache_lot(bidding(), style).until("richese", "unwanted_lot").do("richese", "unwanted_lot", action)
    assert (table.hand("richese") if action == "take" else table.p.piles["removed"]) == ["ornithopter"]
    assert (purses(table), len(table.p.piles["cache"]), len(table.p.piles["row"])) == ([10] * 4, 9, 3)


def test_with_a_full_hand_richese_must_remove_an_unwanted_card():
    """AUCT-6."""
    assert seal(cache_lot(bidding().full_hand("richese"), "silent")).p.piles["removed"] == ["ornithopter"]


def test_an_ally_may_fund_a_bid_for_the_cache_lot():
    """AUCT-3."""
    table = cache_lot(bidding().allies("guild", "emperor"), "silent").do("emperor", "pledge", amount=5)
    assert purses(seal(table, guild=13)) == [0, 23, 7, 10]


def test_richeses_share_of_its_allys_bid_goes_to_the_emperor():
    """AUCT-7."""
    table = cache_lot(bidding().allies("guild", "richese")).do("richese", "pledge", amount=5)
    assert purses(sell_to(table, "guild", 5, ally_pays=2)) == [7, 10 - 2 + 3, 12, 10]


def test_richeses_share_of_an_allied_emperors_bid_goes_to_the_emperor():
    """AUCT-7: the Emperor, too, pays Richese its own share."""
    table = cache_lot(bidding().allies("emperor", "richese")).do("richese", "pledge", amount=5)
    assert purses(sell_to(table, "emperor", 5, ally_pays=2)) == [10, 10 - 2 + 3, 10 - 3 + 2, 10]


def black_market(staged, style="normal", card="shield", **rest):
    direction = {"direction": "counter_clockwise"} if style == "once_around" else {}
    return (
        staged.hand("richese", card)
        .play()
        .do("richese", "black_market", "use", card=card, style=style, **direction, **rest)
    )


def test_a_karama_neither_takes_a_richese_lot_nor_backs_a_bid_for_it():
    """AUCT-8."""
    for table in (
        cache_lot(bidding().hand("guild", "karama")),
        black_market(bidding(advanced=True).hand("guild", "karama")),
    ):
        assert offered(table.until("guild", "bid"), "guild", "bid") == ["pass", "bid"]
        assert offered(table, "guild", "bid", "karama", "bid") == ["none"]
        table.refused("guild", "bid", "bid", amount=11)


def test_no_karama_stops_the_payment_for_a_lot_sold():
    """E2K-11."""
    table = cache_lot(bidding().karama("harkonnen", "card_income"))
    assert sell_to(table, "guild", 2).spice("richese") == 12
    assert [each.advantage for each in table.events("advantage_declared")] == ["cache_lot"]


def test_the_harkonnen_draw_their_bonus_card_for_either_kind_of_lot():
    """AUCT-9."""
    assert sell_to(cache_lot(bidding()), "harkonnen").hand("harkonnen") == ["lasgun", "ornithopter"]
    assert sell_to(black_market(bidding(advanced=True)), "harkonnen").hand("harkonnen") == ["lasgun", "shield"]


def test_a_black_market_card_is_seen_by_richese_the_atreides_and_the_buyer():
    """MARKET-1, MARKET-2: Richese may lie about it, and is paid."""
    table, other = (
        black_market(bidding("guild", "richese", "atreides", "emperor", advanced=True), card=card, claim="A Lasgun")
        for card in ("shield", "snooper")
    )
    assert seen(table, "guild", "black_market_claim_made")[0]["claim"] == "A Lasgun"
    assert who_can_tell(table, other) == {"richese", "atreides"}
    assert who_can_tell(sell_to(table, "guild", 3), sell_to(other, "guild", 3)) == {"richese", "atreides", "guild"}
    assert (purses(table), table.hand("guild"), table.hand("richese")) == ([7, 13, 10, 10], ["shield"], [])


def test_there_is_no_black_market_in_the_basic_game():
    """MARKET-1."""
    assert bidding().hand("richese", "shield").play().asked == [("richese", "announce_lot")]


@pytest.mark.parametrize("style", ["normal", "once_around", "silent"])
def test_an_unsold_black_market_card_stays_and_takes_nothing_off_the_row(style):
    """MARKET-2: Richese does not bid."""
    table, asked = black_market(bidding(advanced=True), style), set()
    while table.p.lot:
        asked.add(table.asked[0][0])
        table.default()
    assert (asked, table.hand("richese")) == ({"guild", "emperor", "harkonnen"}, ["shield"])
    assert len(table.do("richese", "announce_lot", when="last").p.piles["row"]) == 3


@pytest.mark.parametrize("style", ["normal", "once_around", "silent"])
def test_a_sold_black_market_card_takes_one_off_the_row(style):
    """AUCT-2, MARKET-1."""
    table = black_market(bidding(advanced=True), style)
    seal(table, guild=1) if style == "silent" else sell_to(table, "guild")
    assert len(table.do("richese", "announce_lot", when="last").p.piles["row"]) == 2


def test_a_card_on_sale_counts_in_the_hand_and_cannot_be_used():
    """MARKET-2, RICH-3."""
    table = black_market(bidding(advanced=True).allies("richese", "guild"), card="karama")
    assert table.view("guild").factions["richese"].cards == 1
    assert not {"buy_from_cache", "give_card"} & set(table.standing("richese"))


@pytest.mark.parametrize(("style", "opener"), [("normal", "richese"), ("once_around", "guild"), ("silent", "guild")])
def test_only_an_ordinary_black_market_auction_shifts_the_opener(style, opener):
    """MARKET-3."""
    table = (
        black_market(bidding(advanced=True), style)
        .until("richese", "announce_lot")
        .do("richese", "announce_lot", when="first")
    )
    assert seal(table.do("richese", "cache_lot", card="distrans", style="silent"), guild=1).asked == [(opener, "bid")]


def test_a_karama_closes_the_black_market_and_the_card_stays_secret():
    """E2K-8."""
    table, other = (
        black_market(
            bidding("guild", "richese", "atreides", advanced=True).karama("guild", "black_market"), card=card
        ).do("guild", "karama", "play")
        for card in ("shield", "snooper")
    )
    assert (table.asked, table.hand("richese")) == ([("richese", "announce_lot")], ["shield"])
    assert who_can_tell(table, other) == {"richese"}


def test_a_cache_card_is_unplayable_there_and_ordinary_once_discarded():
    """RICH-1."""
    assert not {"ornithopter", "nullentropy_box"} & set(
        bidding().forces("richese", TABR, 1).turn_of("richese", moving=True).play().standing("richese")
    )
    staged = bidding("guild", "richese").hand("guild", "distrans", "shield")
    staged.p.piles["removed"], staged.p.piles["deck"] = staged.p.piles["deck"], []
    table = staged.play().do("guild", "distrans")
    assert discards(table) == ["distrans"]
    assert table.do("richese", "announce_lot", when="last").p.piles["row"] == ["distrans"]


def test_richese_revives_two_free():
    """RICH-1."""
    table = bidding().tanks("richese", 3).at("revival").play().do("richese", "revive", "revive", ordinary=3)
    assert (table.at("richese", "tanks"), table.spice("richese")) == (Forces(), 8)


@pytest.mark.parametrize(("place", "winner"), [("tueks_sietch:5", "guild"), ("carthag:11", "fremen")])
def test_richese_in_tueks_sietch_block_the_fremen_special_victory(place, winner):
    """RICH-2."""
    table = position("fremen", "guild", "richese", turn=10).forces("richese", place, 1).at("mentat_pause").play()
    assert table.p.victory.winners == (winner,)


def allied():
    return (
        bidding()
        .allies("richese", "harkonnen")
        .hand("richese", "ornithopter", "stone_burner", "shield")
        .turn_of("guild")
    )


def test_richese_may_give_its_ally_one_of_the_ten_from_its_hand():
    """RICH-3: it is no purchase; all learn of the gift, and only the pair see the card."""
    table = allied().play()
    assert offered(table, "richese", "give_card", "card") == ["ornithopter", "stone_burner"]
    table.do("richese", "give_card", card="ornithopter")
    assert (table.hand("harkonnen"), table.asked) == (["ornithopter"], [("guild", "shipment")])
    assert len(seen(table, "guild", "card_dealt")) == 1
    assert who_can_tell(table, allied().play().do("richese", "give_card", card="stone_burner")) == {
        "richese",
        "harkonnen",
    }


def test_a_gift_needs_an_ally_with_room():
    """RICH-3."""
    for staged in (bidding(), bidding().allies("richese", "guild").full_hand("guild")):
        assert "give_card" not in staged.hand("richese", "ornithopter").play().standing("richese")


def test_a_karama_from_the_deck_is_not_one_of_the_ten():
    """RICH-3, CACHE-2."""
    staged = bidding().allies("richese", "guild").hand("richese", "karama")
    assert "give_card" not in staged.play().standing("richese")
    assert "give_card" in staged.hand("emperor", "karama", "karama").play().standing("richese")


def test_the_caches_karama_can_be_bought_while_another_is_on_the_black_market():
    """RICH-4, MARKET-1."""
    table = bidding(advanced=True).hand("richese", "karama", "karama").play()
    table.do("richese", "black_market", "use", style="silent")
    assert "karama" in offered(table, "richese", "buy_from_cache", "card")


def robbed_by_the_harkonnen():
    staged = bidding(advanced=True).karama("harkonnen").hand("guild", "truthtrance").full_hand("guild")
    table = staged.allies("richese", "guild").hand("richese", "ornithopter", "distrans").play()
    return table.do("harkonnen", "swap_hands", faction="guild", count=4)


def test_no_gift_takes_the_place_of_cards_that_the_harkonnen_must_give_back():
    """SPK-6, RICH-3, CACHE-3, BID-1."""
    table = robbed_by_the_harkonnen()
    assert "give_card" not in table.standing("richese")
    assert "guild" not in offered(table, "richese", "distrans", "to")


def test_the_harkonnen_cannot_play_a_card_so_as_to_give_fewer_back():
    """SPK-6."""
    table = robbed_by_the_harkonnen()
    assert "truthtrance" not in table.standing("harkonnen")
    assert len(table.default().hand("guild")) == 4


def test_a_card_in_a_battle_plan_cannot_be_given():
    """RICH-3."""
    table = battle("richese", "guild", "emperor").allies("richese", "emperor").hand("richese", "stone_burner").play()
    assert "give_card" in table.standing("richese")
    assert "give_card" not in plan(table, "richese", "talis_balt", weapon="stone_burner").standing("richese")


def test_a_karama_bars_the_gift_of_that_card_for_the_phase():
    """E2K-10."""
    table = (
        allied()
        .karama("guild", "card_gift")
        .play()
        .do("richese", "give_card", card="ornithopter")
        .do("guild", "karama", "play")
    )
    assert (table.hand("harkonnen"), offered(table, "richese", "give_card", "card")) == ([], ["stone_burner"])
    assert "ornithopter" in offered(table.until("guild", "dial_storm"), "richese", "give_card", "card")


def buying(*factions):
    return bidding(*factions, advanced=True).hand("richese", "karama").turn_of("guild")


@pytest.mark.parametrize(("third", "gets"), [("emperor", 13), ("harkonnen", 10)])
def test_the_special_karama_buys_a_cache_card_in_secret(third, gets):
    """RICH-4: for 3, to the Emperor if in play; a full hand may do it."""
    table, other = (
        buying("guild", "richese", third).full_hand("richese").play().do("richese", "buy_from_cache", card=card)
        for card in ("karama", "distrans")
    )
    assert (purses(table), len(table.hand("richese")), len(table.p.piles["cache"])) == ([10, 7, gets], 4, 9)
    assert "distrans" in other.hand("richese")
    assert "buy_from_cache" not in table.standing("richese")
    assert who_can_tell(table, other) == {"richese"}


@pytest.mark.parametrize(("spice", "possible"), [(2, False), (3, True)])
def test_the_special_karama_needs_three_spice(spice, possible):
    """RICH-4."""
    assert ("buy_from_cache" in buying().spice("richese", spice).play().standing("richese")) == possible


def test_the_special_karama_cannot_take_the_card_on_sale():
    """RICH-4."""
    cards = offered(cache_lot(bidding(advanced=True).hand("richese", "karama")), "richese", "buy_from_cache", "card")
    assert (len(cards), "ornithopter" in cards) == (9, False)


def test_what_an_ally_may_still_spend_does_not_show_a_silent_bid():
    """AUCT-5: the whole pledge is held, whatever part of it the sealed bid draws on, even if it is then withdrawn."""
    for share in (0, 1, 4):
        table = cache_lot(bidding().allies("guild", "emperor"), "silent").do("emperor", "pledge", amount=4)
        table.do("guild", "silent_bid", amount=5, ally_pays=share).do("emperor", "pledge", amount=0)
        assert offered(table, "emperor", "bribe", "amount")[-1] == 6
        assert offered(table, "emperor", "silent_bid", "amount")[-1] == 10
        assert seal(table).spice("emperor") == 10 - share


@pytest.mark.parametrize(
    ("when", "prompt"), [(None, "announce_lot"), ("first", "karama"), ("last", "karama"), ("first", "cache_lot")]
)
def test_a_cache_emptied_before_the_row_is_dealt_takes_nothing_off(when, prompt):
    """AUCT-2, RICH-4: Richese buys its last card for itself."""
    staged = bidding(advanced=True).hand("richese", "karama").order("guild", "cache_lot", "ask")
    cache = staged.p.piles["cache"]
    cache.remove("distrans")
    staged.p.piles["removed"], staged.p.piles["cache"] = cache, ["distrans"]
    table = staged.play().until("richese", "announce_lot")
    if when:
        table.do("richese", "announce_lot", when=when).until("guild" if prompt == "karama" else "richese", prompt)
    table.do("richese", "buy_from_cache", card="distrans").until("guild", "bid")
    assert len(table.p.piles["row"]) == 4
