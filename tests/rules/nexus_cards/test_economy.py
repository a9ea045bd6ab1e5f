"""The Nexus cards that bear on Bidding, Revival, CHOAM's Worthless cards and Duke Vidal."""

import pytest

from tests.rules.base.playing import ARENA, buy, fight, known_to, move, offered, plan, result
from tests.rules.nexus_cards.scenes import card_of, discarded, play, position

DUKE = "duke_prad_vidal"


def emperors_ally(emperor, card="emperor"):
    scene = position("atreides", "emperor", "fremen").allies("atreides", "emperor").nexus("fremen", card)
    return buy(scene.spice("emperor", emperor).spice("atreides", 6).at("bidding").play(), "atreides", 6)


@pytest.mark.parametrize(("emperor", "after"), [(10, (10, 6)), (2, (6, 2)), (0, (6, 0))])
def test_the_emperor_foots_the_bill_as_far_as_it_can(emperor, after):
    """NXC-27, worked example 10: the split stays between the allies."""
    table = play(emperors_ally(emperor), "fremen")
    assert (table.spice("emperor"), table.spice("atreides")) == after
    assert [event for event in table.feed("fremen") if event["type"] == "ally_share_imposed"] == []


def test_the_wait_before_a_payment_does_not_show_the_face():
    """NXC-27, NXC-20."""
    one, other = emperors_ally(10), emperors_ally(10, "guild")
    assert one.asked == other.asked == [("fremen", "nexus_card")]
    assert known_to(one.default(), "atreides") == known_to(other.default(), "atreides")


def test_the_emperor_is_not_made_to_pay_for_a_karama():
    """NXC-27."""
    scene = position("atreides", "emperor", "fremen").allies("atreides", "emperor").nexus("fremen", "emperor")
    table = buy(scene.hand("atreides", "karama").at("bidding").play(), "atreides", 6, karama="karama")
    assert (len(table.events("lot_closed")), card_of(table, "fremen")) == (1, "emperor")


@pytest.mark.parametrize("how", [{}, {"karama": "karama"}])
def test_a_buyer_who_has_the_price_keeps_it(how):
    """NXC-30: it is still a purchase, and a Karama that backed the bid is not spent."""
    scene = position("harkonnen", "guild").nexus("harkonnen", "emperor").hand("harkonnen", "karama")
    table = play(buy(scene.spice("harkonnen", 4).at("bidding").play(), "harkonnen", 4, **how), "harkonnen")
    assert (table.spice("harkonnen"), len(table.hand("harkonnen"))) == (4, 3)


def test_a_bid_that_only_a_karama_backed_does_not_do():
    """NXC-30."""
    scene = position("harkonnen", "guild").nexus("harkonnen", "emperor").hand("harkonnen", "karama")
    table = buy(scene.spice("harkonnen", 3).at("bidding").play(), "harkonnen", 4, karama="karama")
    table.refused("harkonnen", "nexus_card", "play")


def richese_lot(kind, buyer, scene):
    """`buyer` wins a lot of Richese's for 3: a cache lot that is `first` or `last`, or the Black Market."""
    table = scene.spice(buyer, 5).hand("richese", "lasgun").at("bidding").play()
    if kind == "market":
        table.do("richese", "black_market", "use", card="lasgun", style="silent")
    else:
        table.until("richese", "announce_lot").do("richese", "announce_lot", when=kind).until("richese", "cache_lot")
        table.do("richese", "cache_lot", card="distrans", style="silent")
    for seat, _ in table.asked:
        table.do(seat, "silent_bid", amount=3 * (seat == buyer))
    return table


def betrayer_of_richese():
    return position("richese", "guild", "emperor", "fremen", advanced=True).nexus("fremen", "richese")


def test_a_richese_seller_gets_nothing_for_a_free_card():
    """NXC-30."""
    table = play(richese_lot("first", "guild", position("richese", "guild").nexus("guild", "emperor")), "guild")
    assert (table.spice("guild"), table.spice("richese"), table.hand("guild")) == (5, 0, ["distrans"])


@pytest.mark.parametrize("kind", ["first", "last", "market"])
def test_the_price_of_any_richese_lot_can_be_sent_to_the_bank(kind):
    """NXC-56: by every route, and the Emperor does not get it either."""
    table = play(richese_lot(kind, "guild", betrayer_of_richese()), "fremen")
    assert [table.spice(each) for each in ("guild", "richese", "emperor")] == [2, 0, 0]
    assert len(table.hand("guild")) == 1


@pytest.mark.parametrize("kind", ["first", "last"])
def test_a_cache_card_that_richese_has_won_is_discarded_before_it_pays(kind):
    """NXC-55."""
    table = play(richese_lot(kind, "richese", betrayer_of_richese()), "fremen")
    assert (table.spice("richese"), table.spice("emperor"), table.hand("richese")) == (5, 0, ["lasgun"])
    assert table.p.piles["discard"] == ["distrans"]


@pytest.mark.parametrize(("action", "spice", "shown"), [("play", 3, True), ("pass", 0, False)])
def test_richeses_special_karama_can_be_betrayed(action, spice, shown):
    """NXC-55: the Karama stays spent, and the card is shown only if it is discarded."""
    table = betrayer_of_richese().hand("richese", "karama").spice("richese", 3).at("storm").play()
    table.do("richese", "buy_from_cache", card="distrans").do("fremen", "nexus_card", action)
    assert (table.spice("richese"), "karama" in table.p.piles["discard"]) == (spice, True)
    assert any(event.get("card") == "distrans" for event in table.feed("guild")) == shown


def revival(card, *others, faction="atreides", dead=9, **rules):
    return (
        position(faction, *others, **rules).nexus(faction, card).tanks(faction, dead).spice(faction, 10).at("revival")
    )


def test_three_extra_revivals_are_beyond_the_limit_and_the_free_rate():
    """NXC-31, NXC-70: the Tleilaxu and Axlotl Tanks are paid once, and Recruits does not double the three."""
    scene = revival("emperor", "tleilaxu", dead=12, tech_tokens=True, decks=("ecaz_moritani",)).hand(
        "atreides", "recruits"
    )
    scene.p.tech_tokens["axlotl_tanks"] = "tleilaxu"
    table = scene.play().do("atreides", "recruits")
    assert offered(table, "atreides", "revive", "ordinary", action="extra_revivals") == [0, 1, 2, 3]
    table.do("atreides", "revive", "extra_revivals", ordinary=3)
    table.do("atreides", "revive", "revive", ordinary=7).until("atreides", "shipment")
    assert (table.at("atreides", "tanks").total, table.spice("atreides"), table.spice("tleilaxu")) == (2, 4, 8)


@pytest.mark.parametrize(("card", "use"), [("emperor", "extra_revivals"), ("fremen", "three_free_revivals")])
def test_la_la_la_stops_a_free_revival_and_the_card_stays_seen_by_all(card, use):
    """NXC-12, NXC-31, NXC-36."""
    table = revival(card, "choam").spice("atreides", 0).hand("choam", "la_la_la").play()
    table.do("atreides", "revive", use, ordinary=3).do("choam", "la_la_la", "play")
    assert (table.at("atreides", "tanks").total, card_of(table, "atreides")) == (9, card)
    assert [event["nexus_card"] for event in table.feed(None) if event["type"] == "nexus_card_declared"] == [card]
    assert use not in offered(table, "atreides", "revive", "action")


def test_the_tleilaxus_special_karama_stops_it_too():
    """NXC-12, NXC-31."""
    table = revival("emperor", "tleilaxu", advanced=True).hand("tleilaxu", "karama").play()
    table.do("atreides", "revive", "extra_revivals", ordinary=3).do("tleilaxu", "bar_revival", "play")
    assert (table.at("atreides", "tanks").total, card_of(table, "atreides")) == (9, "emperor")


def test_a_free_rate_of_three_counts_those_already_taken_and_recruits_doubles_it():
    """NXC-36."""
    scene = revival("fremen", "guild", faction="emperor", decks=("ecaz_moritani",)).hand("emperor", "recruits")
    table = scene.play().do("emperor", "revive", "revive", ordinary=1, more=True)
    table.do("emperor", "revive", "three_free_revivals", ordinary=2, more=True).do("emperor", "recruits")
    table.do("emperor", "revive", "take_free")
    assert (table.at("emperor", "tanks").total, table.spice("emperor"), discarded(table)) == (3, 10, ["fremen"])


def test_a_large_revival():
    """NXC-50, worked example 7."""
    table = revival("tleilaxu", "guild").dead("thufir_hawat").play()
    table.do("atreides", "revive", "revive", ordinary=3, more=True)
    table.do("atreides", "revive", "cheap_revival", leader="thufir_hawat", ordinary=5)
    assert (table.at("atreides", "tanks").total, table.spice("atreides")) == (1, 3)
    assert not table.p.leaders["thufir_hawat"].dead


@pytest.mark.parametrize(("faction", "most"), [("ixians", 3), ("fremen", 1)])
def test_elites_cost_one_and_keep_their_limit(faction, most):
    """NXC-50, REV-4: the Fremen may pay."""
    table = revival("tleilaxu", "guild", faction=faction, advanced=True).tanks(faction, elite=3).play()
    table.refused(faction, "revive", "cheap_revival", elite=most + 1)
    assert table.do(faction, "revive", "cheap_revival", elite=most, ordinary=2).spice(faction) == 8 - most


@pytest.mark.parametrize("card", ["tleilaxu", "harkonnen"])
def test_a_candidate_with_only_a_dead_leader_is_asked_whatever_its_card(card):
    """NXC-18, NXC-50."""
    table = revival(card, "guild", dead=0).dead("thufir_hawat").play()
    assert ("cheap_revival" in offered(table, "atreides", "revive", "action")) == (card == "tleilaxu")
    assert card_of(table.default(), "atreides") == card


def cunning(*others, **rules):
    return position("guild", "choam", *others, **rules).nexus("choam", "choam").hand("choam", "lasgun")


def test_any_card_serves_as_the_baliset_and_no_karama_stops_it():
    """NXC-52, NXC-11."""
    scene = cunning(strict_windows=True).forces("choam", "carthag:11", 1).forces("guild", "hagga_basin:12", 1)
    table = scene.turn_of("guild", moving=True).play().do("guild", "move", **move(1, "hagga_basin:12", "carthag:11"))
    table.do("choam", "baliset", "play", discard="lasgun")
    assert (table.asked, table.hand("choam"), discarded(table)) == ([("guild", "move")], [], ["choam"])
    assert table.refused("guild", "move", **move(1, "hagga_basin:12", "carthag:11")).rule == "WORTH-1"


def test_kull_wahads_window_opens_for_a_candidate_in_a_game_without_the_card():
    """NXC-52."""
    table = cunning().hand("guild", "karama").at("bidding").play().do("guild", "bid", "take_with_karama")
    assert table.do("choam", "kull_wahad", "play").hand("guild") == ["karama"]
    table = position("guild", "choam").hand("guild", "karama").at("bidding").play()
    assert ("choam", "kull_wahad") not in table.do("guild", "bid", "take_with_karama").asked


def test_the_worthless_card_itself_is_the_default_and_no_order_spends_the_nexus_card():
    """NXC-18, NXC-52."""
    table = cunning().hand("choam", "la_la_la").tanks("guild", 1).at("revival").play()
    assert (table.do("choam", "play_worthless", faction="guild").hand("choam"), discarded(table)) == (["lasgun"], [])
    table = cunning().order("choam", "la_la_la", "play").tanks("guild", 1).at("revival").play()
    assert (table.do("guild", "revive", "take_free").at("guild", "tanks").total, discarded(table)) == (0, [])


def test_the_duke_for_a_turn():
    """NXC-60, NXC-61, worked example 11."""
    scene = position("ecaz", "moritani", "guild").nexus("ecaz", "ecaz").dead(DUKE).forces("ecaz", ARENA, 1)
    for place in ("carthag:11", "sietch_tabr:14"):
        scene.forces("moritani", place, 1).forces("guild", place, 1)
    table = scene.forces("guild", ARENA, 1).at("bidding").play().do("ecaz", "take_duke_vidal")
    table.until("ecaz", "battle_plan")
    fight(table, ecaz=plan(DUKE), guild=plan("guild_rep"))
    assert (result(table).totals["ecaz"], table.until("moritani", "place_terror").p.leaders[DUKE].keeper) == (6, "ecaz")
    assert table.until("guild", "dial_storm").p.leaders[DUKE].keeper is None


@pytest.mark.parametrize(("how", "holder"), [("captive", "harkonnen"), ("ghola", "tleilaxu")])
def test_in_its_own_battle_ecaz_takes_him_from_wherever_he_is(how, holder):
    """NXC-60: everyone learns where that was."""
    scene = position("ecaz", "harkonnen", "tleilaxu", advanced=True).nexus("ecaz", "ecaz").duke("ecaz")
    table = getattr(scene, how)(DUKE).forces("ecaz", ARENA, 1).forces("harkonnen", ARENA, 1).at("battle").play()
    assert "take_duke_vidal" not in table.standing("ecaz")
    while table.trail[-1] != "take_duke_window":
        table.default()
    assert DUKE in offered(play(table, "ecaz"), "ecaz", "battle_plan", "leader")
    assert [event["holder"] for event in table.feed(None) if event["type"] == "duke_summoned"] == [holder]


def test_an_emperor_that_is_known_to_have_nothing_cannot_be_made_to_pay():
    """NXC-27, NXC-14, HOUSE-17."""
    scene = position("atreides", "emperor", "fremen", house_rules=("open_spice",)).allies("atreides", "emperor")
    table = buy(scene.nexus("fremen", "emperor").spice("atreides", 6).at("bidding").play(), "atreides", 6)
    assert offered(table, "fremen", "nexus_card", "action") == ["pass"]


def test_moritani_do_not_gain_a_duke_that_ecaz_takes_while_their_claim_waits():
    """NXC-61, NXC-19."""
    scene = position("ecaz", "moritani", "guild").nexus("ecaz", "ecaz").order("guild", "hire_duke", "ask")
    for place in ("carthag:11", "sietch_tabr:14"):
        scene.forces("moritani", place, 1).forces("guild", place, 1)
    table = scene.turn_of("guild", done=["ecaz", "moritani"]).play().until("guild", "karama")
    table.do("ecaz", "take_duke_vidal").do("guild", "karama", "pass")
    assert table.p.leaders["duke_prad_vidal"].keeper == "ecaz"
