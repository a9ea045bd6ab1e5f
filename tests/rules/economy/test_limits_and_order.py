"""Limits, orders and counts that hold for more than one faction at once."""

import pytest

from tests.kit import position

FOUR = ("arrakeen:10", "carthag:11", "sietch_tabr:14", "habbanya_sietch:17")


def openers(table, lots):
    """Each lot goes to its opener for 1."""
    found = []
    for _ in range(lots):
        [(seat, _)] = table.asked
        found.append(seat)
        table.do(seat, "bid", "bid", amount=1)
        while table.p.lot and table.p.lot.high:
            table.default()
    return found


def test_the_opening_goes_round_the_others_once_a_faction_has_gone_last():
    """BID-3, CACHE-8."""
    scene = position("atreides", "emperor", "guild", "richese").hand("atreides", "juice_of_sapho")
    for faction in scene.p.seats:
        scene.spice(faction, 5)
    table = scene.order("atreides", "sapho_order", "ask").at("bidding").play()
    table.do("richese", "announce_lot", when="last").do("atreides", "sapho_order", "play", place="goes_last")
    assert openers(table, 3) == ["emperor", "guild", "richese"]
    assert {each.order[-1] for each in table.events("lot_opened")} == {"atreides"}


def test_richese_is_not_asked_when_its_lot_is_the_only_one():
    """AUCT-1, AUCT-2: first and last would be the same."""
    scene = position("richese", "emperor").hand("emperor", "kulon", "baliset", "shield", "lasgun")
    assert scene.at("bidding").play().asked == [("richese", "cache_lot")]


@pytest.mark.parametrize("first", ["tleilaxu", "emperor"])
def test_a_karama_against_one_higher_limit_ends_them_all(first):
    """E1K-9."""
    scene = position("tleilaxu", "emperor", "guild", "fremen").hand("fremen", "karama")
    for faction in ("tleilaxu", "emperor", "guild"):
        scene.tanks(faction, 6).spice(faction, 20)
    table = scene.order("fremen", "revival_limit", "ask").at("revival").play()
    table.do("tleilaxu", "raise_limit", factions=["emperor", "guild"])
    table.do(first, "revive", "revive", ordinary=5).do("fremen", "karama", "play")
    assert {table.options(each, "revive", "revive", leader="none").next.max for each, _ in table.asked} == {3}
    assert (len(table.asked), "raise_limit" in table.standing("tleilaxu")) == (3, False)


@pytest.mark.parametrize(("dead", "asked"), [(3, ["emperor"]), (4, ["tleilaxu", "emperor"])])
def test_basic_tleilaxu_with_no_dead_are_asked_only_if_a_higher_limit_could_matter(dead, asked):
    """TLX-7."""
    table = position("tleilaxu", "emperor").tanks("emperor", dead).at("revival").play()
    assert [seat for seat, _ in table.asked] == asked


def test_choam_may_sell_the_card_that_it_has_just_swapped_for():
    """CHOAM-5, CHOAM-6."""
    scene = position("choam", "emperor", "guild").allies("choam", "emperor").order("choam", "sell_cards", "ask")
    table = scene.hand("choam", "shield").hand("emperor", "kulon").at("collection").play()
    table.do("choam", "offer_swap", "offer", card="shield").do("emperor", "offer_swap", "offer", card="kulon")
    table.do("choam", "sell_cards", "pass").do("choam", "sell_cards", "play", card="kulon")
    assert (table.p.phase, table.spice("choam")) == ("collection", 2)


def allies_sharing(shared, alone, **rules):
    scene = position("atreides", "emperor", "harkonnen", **rules).allies("atreides", "emperor")
    for place in shared:
        scene.forces("atreides", place, 1).forces("emperor", place, 1)
    for place in alone:
        scene.forces("emperor", place, 1)
    return scene.at("mentat_pause")


def test_a_stronghold_that_only_two_allies_share_counts_once():
    """WIN-2."""
    assert allies_sharing(FOUR[:1], FOUR[1:]).play().p.victory.winners == ("atreides", "emperor")
    assert allies_sharing(FOUR[:3], ()).play().p.victory is None
    assert allies_sharing(FOUR[:1], FOUR[1:]).forces("harkonnen", FOUR[0], 1).play().p.victory is None


def test_on_the_last_turn_it_counts_as_each_allys_own():
    """WIN-5."""
    scene = allies_sharing(FOUR[:1], FOUR[1:2], turn=10).forces("harkonnen", FOUR[2], 1)
    assert scene.play().p.victory.winners == ("atreides", "emperor")


def test_all_who_meet_a_stronghold_victory_together_win():
    """WIN-7."""
    scene = position("ixians", "emperor", "guild")
    for place in FOUR[:3]:
        scene.forces("emperor", place, 1)
    for place in (FOUR[3], "tueks_sietch:5", "hidden_mobile_stronghold"):
        scene.forces("ixians", place, 1)
    assert scene.at("mentat_pause").play().p.victory.winners == ("emperor", "ixians")


def test_a_bribe_paid_in_the_mentat_pause_waits_for_the_next_one():
    """DEAL-3, WIN-1."""
    table = position("moritani", "emperor").spice("emperor", 4).at("mentat_pause").play()
    table.do("emperor", "bribe", to="moritani", amount=4).default()
    assert (table.p.turn, table.p.factions["moritani"].waiting_spice) == (3, {"bribes": 4})
    assert table.until("moritani", "place_terror").p.factions["moritani"].waiting_spice == {}
