"""The auction, and the faction advantages that act in it."""

import pytest

from kanly.domain.rules.phases.bidding import Bidding
from tests.kit import position
from tests.rules.base.playing import FOUR_CARDS, buy, cancel, offered, ready_to_cancel, seen

ROW = ("lasgun", "hajr", "stunner")


def auction(*factions, **rules):
    staged = position(*(factions or ("guild", "fremen", "bene_gesserit")), **rules).on_top("deck", *ROW, "chaumas")
    for faction in staged.p.seats:
        staged.spice(faction, 5)
    return staged.at("bidding")


def bidder(table):
    [(seat, name)] = table.asked
    assert name == "bid"
    return seat


@pytest.mark.parametrize(
    ("faction", "cards", "eligible"),
    [("guild", 3, True), ("guild", 4, False), ("harkonnen", 7, True), ("harkonnen", 8, False)],
)
def test_only_a_faction_below_its_hand_limit_bids_or_has_a_card_dealt_for_it(faction, cards, eligible):
    """BID-1, BID-2, BID-3, HAR-1."""
    table = auction(faction, "fremen").hand(faction, *[*FOUR_CARDS, *["shield"] * 4][:cards]).play()
    assert bidder(table) == (faction if eligible else "fremen")
    assert table.p.piles["row"] == list(ROW[: 1 + eligible])
    assert seen(table, None, "hands_declared")[0]["sizes"] == {faction: cards, "fremen": 0}


def test_a_faction_that_fills_its_hand_drops_out():
    """BID-1."""
    table = buy(auction().hand("guild", *FOUR_CARDS[:3]).play(), "guild", 1)
    table.do("fremen", "bid", "bid", amount=1).do("bene_gesserit", "bid", "pass")
    assert table.hand("fremen") == ["hajr"]


def test_a_faction_that_makes_room_in_its_hand_comes_back_in():
    """BID-1."""
    table = auction().hand("fremen", "truthtrance", *FOUR_CARDS[:3]).play()
    table.do("fremen", "truthtrance", to="guild", question="holds_card", subject="lasgun")
    assert bidder(table.do("guild", "bid", "pass")) == "fremen"


def test_each_card_is_opened_by_the_next_eligible_faction_after_the_last_opener():
    """BID-2, BID-3: not after the last buyer."""
    table = auction("guild", "emperor", "fremen", "bene_gesserit").hand("emperor", *FOUR_CARDS).play()
    openers = []
    for _ in ROW:
        openers.append(bidder(table))
        buy(table, "bene_gesserit", 1)
    assert (openers, table.hand("bene_gesserit")) == (["guild", "fremen", "bene_gesserit"], sorted(ROW))


def test_a_bid_is_at_least_one_and_above_the_standing_bid():
    """BID-4."""
    table = auction().play()
    table.refused("guild", "bid", "bid", amount=0)
    table.do("guild", "bid", "bid", amount=2).refused("fremen", "bid", "bid", amount=2)
    assert table.do("fremen", "bid", "bid", amount=3).view(None).lot.high_bid == 3


def test_a_faction_that_passed_may_bid_again_and_the_card_is_sold_when_all_others_pass():
    """BID-4, BID-6, COUNT-1: with no Emperor the bank is paid."""
    table = auction().play().do("guild", "bid", "pass").do("fremen", "bid", "bid", amount=1)
    table.do("bene_gesserit", "bid", "pass").do("guild", "bid", "bid", amount=2).do("fremen", "bid", "pass")
    assert table.hand("guild") == []
    table.do("bene_gesserit", "bid", "pass")
    assert (table.hand("guild"), [table.spice(each) for each in table.p.seats]) == (["lasgun"], [3, 5, 5])


def test_a_bought_card_is_seen_by_its_buyer_alone():
    """BID-6, INFO-7."""
    table = auction().play()
    assert table.view("guild").lot.card is None
    buy(table, "guild", 1)
    assert "lasgun" in repr(table.feed("guild"))
    assert "lasgun" not in repr((table.feed("fremen"), table.view("fremen"), table.feed(None)))


def test_a_bid_is_limited_by_the_bidders_spice_and_its_allys_pledge():
    """BID-5, ALLY-4."""
    table = auction().allies("guild", "fremen").play()
    assert table.refused("guild", "bid", "bid", amount=6).rule == "BID-5"
    table.do("fremen", "pledge", amount=2)
    assert offered(table, "guild", "bid", "amount", action="bid")[-1] == 7
    assert offered(table, "guild", "bid", "ally_pays", action="bid", amount=6) == [1, 2]
    buy(table, "guild", 6, ally_pays=2)
    assert (table.spice("guild"), table.spice("fremen"), table.view("guild").me.ally_pledge) == (1, 3, 0)


def test_a_faction_that_cannot_top_the_bid_is_still_asked():
    """BID-5, INFO-3: skipping it would show that it is poor."""
    table = auction().play().do("guild", "bid", "bid", amount=5)
    assert offered(table, "fremen", "bid", "action") == ["pass"]


def test_spice_behind_the_standing_bid_cannot_be_spent_or_withdrawn():
    """BID-5."""
    table = auction().allies("guild", "fremen").play().do("fremen", "pledge", amount=3)
    table.do("guild", "bid", "bid", amount=7, ally_pays=3).do("fremen", "pledge", amount=0)
    assert (offered(table, "guild", "bribe", "amount"), offered(table, "fremen", "bribe", "amount")) == ([1], [1, 2])
    table.default().default()
    assert (table.hand("guild"), table.spice("guild"), table.spice("fremen")) == (["lasgun"], 1, 2)


def test_when_all_pass_the_rest_of_the_row_goes_back_in_order():
    """BID-7."""
    table = buy(auction().play(), "guild", 1).default().default().default()
    assert (table.p.phase, table.p.piles["row"]) == ("shipment_movement", [])
    assert table.p.piles["deck"][:3] == ["hajr", "stunner", "chaumas"]


def test_the_last_eligible_faction_is_sold_a_card_only_if_it_bids():
    """BID-4, BID-7, HAR-2: the extra card fills the Harkonnen's hand, and leaves the Guild alone."""
    table = buy(auction("harkonnen", "guild").hand("harkonnen", *FOUR_CARDS, "shield", "shield").play(), "harkonnen", 1)
    assert (len(table.hand("harkonnen")), bidder(table)) == (8, "guild")
    table.do("guild", "bid", "pass")
    assert (table.p.phase, table.hand("guild"), table.p.piles["deck"][0]) == ("shipment_movement", [], "hajr")


def test_when_nobody_is_eligible_partway_the_rest_of_the_row_goes_back_in_order():
    """BID-7, BID-1: the row is staged, for a dealt one is never longer than the hands have room."""
    staged = auction("guild", "fremen").hand("guild", *FOUR_CARDS[:3]).hand("fremen", *["shield"] * 4)
    staged.p.piles["row"], staged.p.piles["deck"] = list(ROW), staged.p.piles["deck"][3:]
    table = buy(staged.at("bidding", Bidding(eligible=3, stage="lots")).play(), "guild", 1)
    assert (table.p.phase, table.p.piles["row"], len(table.events("lot_closed"))) == ("shipment_movement", [], 1)
    assert table.p.piles["deck"][:3] == ["hajr", "stunner", "chaumas"]


def test_an_empty_deck_is_made_anew_from_the_discards():
    """GEN-6."""
    staged = auction()
    staged.p.piles["deck"], staged.p.piles["discard"] = ["lasgun"], staged.p.piles["deck"][1:]
    table = staged.play(deck=["kulon", "baliset"])
    assert (table.p.piles["row"], table.p.piles["discard"]) == (["lasgun", "kulon", "baliset"], [])


def test_with_no_discards_either_nothing_is_drawn():
    """GEN-6."""
    staged = auction("harkonnen", "guild")
    staged.p.piles["deck"], staged.p.piles["removed"] = ["lasgun"], staged.p.piles["deck"][1:]
    table = buy(staged.play(), "harkonnen", 1)
    assert (table.hand("harkonnen"), table.p.phase) == (["lasgun"], "shipment_movement")


def test_the_atreides_see_each_card_before_any_bid_even_with_a_full_hand():
    """ATR-1."""
    table = auction("guild", "fremen", "atreides").hand("atreides", *FOUR_CARDS).play()
    assert (table.view("atreides").lot.card, table.view("guild").lot.card) == ("lasgun", None)
    assert "hajr" not in repr((table.view("atreides").lot, table.feed("atreides")))
    assert buy(table, "guild", 1).view("atreides").lot.card == "hajr"


def test_a_karama_hides_one_card_from_the_atreides():
    """KAR-6, KAR-1, ATR-1."""
    table = cancel(ready_to_cancel(auction("guild", "atreides"), "guild", "bidding_prescience").play(), "guild")
    assert "lasgun" not in repr((table.view("atreides"), table.feed("atreides")))
    assert buy(table, "guild", 1).default().view("atreides").lot.card == "hajr"


def test_others_pay_the_emperor_who_pays_the_bank():
    """EMP-1, BID-6."""
    table = buy(auction("guild", "emperor").play(), "guild", 4)
    assert (table.spice("guild"), table.spice("emperor")) == (1, 9)
    assert buy(table, "emperor", 2).spice("emperor") == 7


@pytest.mark.parametrize(("buyer", "payer", "spice"), [("guild", "emperor", (4, 6)), ("emperor", "guild", (2, 4))])
def test_the_emperors_share_for_an_ally_comes_back_but_nothing_of_their_own_card(buyer, payer, spice):
    """EMP-1, ALLY-4."""
    table = auction("guild", "emperor", "fremen").allies("guild", "emperor").play().do(payer, "pledge", amount=3)
    buy(table, buyer, 4, ally_pays=3)
    assert (table.spice("guild"), table.spice("emperor")) == spice


def test_a_karama_sends_one_cards_price_to_the_bank():
    """KAR-8, EMP-1."""
    table = ready_to_cancel(auction("guild", "emperor"), "guild", "card_income").play()
    cancel(buy(table, "guild", 3), "guild")
    assert (table.spice("guild"), table.spice("emperor")) == (2, 5)
    assert buy(table, "guild", 2).default().spice("emperor") == 7


@pytest.mark.parametrize(("held", "gained"), [(6, ["lasgun", "stunner"]), (7, ["lasgun"])])
def test_the_harkonnen_draw_an_extra_card_from_the_deck_unless_they_are_full(held, gained):
    """HAR-2."""
    cards = [*FOUR_CARDS, *["shield"] * 3][:held]
    table = buy(auction("harkonnen", "guild").hand("harkonnen", *cards).play(), "harkonnen", 1)
    assert (table.hand("harkonnen"), table.p.piles["row"]) == (sorted(cards + gained), ["hajr"])


def test_a_karama_stops_one_extra_card():
    """KAR-11, HAR-2."""
    table = ready_to_cancel(auction("harkonnen", "guild"), "guild", "bonus_card").play()
    assert cancel(buy(table, "harkonnen", 1), "guild").hand("harkonnen") == ["lasgun"]
    assert buy(table, "harkonnen", 1).default().hand("harkonnen") == ["hajr", "lasgun", "stunner"]


def test_a_karama_takes_the_card_at_once_and_nobody_is_paid():
    """KAR-3, HAR-2."""
    table = auction("emperor", "harkonnen").hand("harkonnen", "karama").play().do("emperor", "bid", "bid", amount=5)
    table.do("harkonnen", "bid", "take_with_karama")
    assert (table.hand("harkonnen"), table.p.piles["discard"]) == (["lasgun", "stunner"], ["karama"])
    assert (table.spice("emperor"), table.spice("harkonnen")) == (5, 5)


def test_a_karama_backs_a_bid_beyond_the_bidders_spice_unseen_and_pays_if_it_wins():
    """KAR-3, BID-5."""
    table = (
        auction("guild", "emperor").hand("guild", "karama").play().do("guild", "bid", "bid", karama="karama", amount=20)
    )
    assert "karama" not in seen(table, "emperor", "bid_placed")[0]
    table.do("emperor", "bid", "pass")
    assert (table.hand("guild"), table.spice("guild"), table.spice("emperor")) == (["lasgun"], 5, 5)


def test_an_outbid_karama_stays_in_the_hand():
    """KAR-3."""
    table = (
        auction("guild", "emperor").hand("guild", "karama").play().do("guild", "bid", "bid", karama="karama", amount=2)
    )
    assert buy(table, "emperor", 3).hand("guild") == ["karama"]


def test_a_full_hand_cannot_buy_with_its_karama():
    """KAR-3."""
    table = auction("guild", "emperor").hand("guild", "karama", *FOUR_CARDS[:3]).play()
    assert (bidder(table), table.default().p.phase, len(table.hand("guild"))) == ("emperor", "shipment_movement", 4)


@pytest.mark.parametrize(("amount", "hand", "spice"), [(6, [], 5), (5, ["lasgun"], 0)])
def test_a_winner_whose_karama_is_gone_pays_in_spice_or_the_card_is_auctioned_afresh(amount, hand, spice):
    """KAR-3."""
    staged = auction("guild", "emperor", "fremen").allies("emperor", "fremen")
    table = (
        ready_to_cancel(staged, "guild", "spice_gift").play().do("guild", "bid", "bid", karama="karama", amount=amount)
    )
    cancel(table.do("emperor", "give_spice", amount=1), "guild").default().default()
    assert (table.hand("guild"), table.spice("guild"), table.view(None).lot.high_bid) == (hand, spice, 0)
    assert table.p.piles["row"][0] == ("hajr" if hand else "lasgun")


def swap(**rules):
    staged = auction("harkonnen", "guild", **rules).hand("guild", "shield", "snooper", "crysknife")
    return staged.hand("harkonnen", "karama", "karama", *FOUR_CARDS, "trip_to_gamont", "cheap_hero")


def test_the_harkonnen_special_karama_takes_cards_at_random_and_gives_as_many_back():
    """SPK-6, SPK-1: the hand limit is ignored in between, and the power is spent for the game."""
    table = swap(advanced=True).play(hand=["snooper", "shield"])
    table.refused("harkonnen", "swap_hands", count=4)
    table.do("harkonnen", "swap_hands", count=2)
    assert (len(table.hand("harkonnen")), table.hand("guild")) == (9, ["crysknife"])
    table.refused("harkonnen", "give_back", cards=["kulon"])
    table.do("harkonnen", "give_back", cards=["kulon", "shield"])
    assert (table.hand("guild"), "snooper" in table.hand("harkonnen")) == (["crysknife", "kulon", "shield"], True)
    assert "karama" in table.hand("harkonnen")
    assert "swap_hands" not in table.standing("harkonnen")
    assert "snooper" not in repr(table.feed(None))


def test_a_special_karama_needs_the_advanced_game_and_its_own_phase():
    """SPK-1, SPK-6."""
    assert "swap_hands" not in swap().play().standing("harkonnen")
    assert "swap_hands" not in swap(advanced=True).at("storm").play().standing("harkonnen")
