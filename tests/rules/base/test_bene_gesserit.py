"""The Voice, the free force, and Worthless cards as Karamas."""

import pytest

from tests.kit import position
from tests.rules.base.playing import (
    EMPERORS_FIVE,
    battlefield,
    cancel,
    fight,
    known_to,
    offered,
    plan,
    ready_to_cancel,
    seen,
    ship,
)

BG = "bene_gesserit"
ARSENAL = ("crysknife", "chaumas", "shield", "snooper")


def duel(*cards, **rules):
    return battlefield(BG, "emperor", **rules).hand("emperor", *cards)


def voice(staged, command, card):
    return staged.play().do(BG, "voice", "use", command=command, card=card)


def slot(table, name, **given):
    return offered(table, "emperor", "battle_plan", name, **given)


def shipment(**rules):
    return position("emperor", BG, **rules).spice("emperor", 9).spice(BG, 9).turn_of("emperor")


def test_the_voice_names_one_of_seven_kinds_in_public():
    """BG-3, INFO-1."""
    table = duel().play()
    kinds = "projectile_weapon poison_weapon projectile_defense poison_defense worthless lasgun cheap_hero"
    assert offered(table, BG, "voice", "card", action="use") == kinds.split()
    assert voice(duel(), "play", "lasgun").view(None).battle.sides[1].voice == (True, "lasgun")


@pytest.mark.parametrize(
    ("kind", "name", "card", "other"),
    [
        ("projectile_weapon", "weapon", "crysknife", "chaumas"),
        ("poison_weapon", "weapon", "chaumas", "crysknife"),
        ("projectile_defense", "defense", "shield", "snooper"),
        ("poison_defense", "defense", "snooper", "shield"),
    ],
)
def test_the_opponent_must_play_or_leave_out_the_kind_named(kind, name, card, other):
    """BG-3."""
    assert slot(voice(duel(*ARSENAL), "play", kind), name) == [card]
    table = voice(duel(*ARSENAL), "not_play", kind)
    assert slot(table, name) == ["none", other]
    assert table.refused("emperor", "battle_plan", **plan("caid", **{name: card})).rule == "BG-3"


def test_a_lasgun_is_a_kind_of_its_own():
    """BG-3, CARD-3."""
    assert slot(voice(duel("lasgun", "stunner"), "play", "lasgun"), "weapon") == ["lasgun"]
    assert slot(voice(duel("lasgun", "stunner"), "not_play", "lasgun"), "weapon") == ["none", "stunner"]
    assert slot(voice(duel("lasgun", "stunner"), "not_play", "projectile_weapon"), "weapon") == ["none", "lasgun"]


def test_the_opponent_chooses_the_card_and_the_slot():
    """BG-3, CARD-5."""
    assert slot(voice(duel("stunner", "slip_tip"), "play", "projectile_weapon"), "weapon") == ["slip_tip", "stunner"]
    table = voice(duel("kulon", "stunner", "shield"), "play", "worthless")
    assert slot(table, "defense", leader="caid", weapon="stunner") == ["kulon"]
    assert slot(table, "defense", leader="caid", weapon="kulon") == ["none", "shield"]
    table = voice(duel("kulon", "stunner", "shield"), "not_play", "worthless")
    assert (slot(table, "weapon"), slot(table, "defense")) == (["none", "stunner"], ["none", "shield"])


def test_an_opponent_that_cannot_obey_is_free_and_does_not_say_so():
    """BG-3."""
    able, unable = (voice(duel(card), "play", "poison_weapon") for card in ("chaumas", "stunner"))
    assert slot(unable, "weapon") == ["none", "stunner"]
    assert known_to(able, BG) == known_to(unable, BG)


def test_the_voice_can_demand_or_forbid_a_cheap_hero():
    """BG-3, BAT-6: a side with no other leader then fights without one."""
    assert slot(voice(duel("cheap_hero"), "play", "cheap_hero"), "leader") == ["cheap_hero"]
    assert slot(voice(duel("cheap_hero"), "not_play", "cheap_hero"), "leader") == list(EMPERORS_FIVE)
    table = voice(duel("cheap_hero", "stunner").dead(*EMPERORS_FIVE), "not_play", "cheap_hero")
    assert (slot(table, "leader"), slot(table, "weapon")) == (["none"], ["none"])


def test_a_side_with_no_leader_plays_no_card_whatever_the_voice_says():
    """BG-3, BAT-6."""
    assert slot(voice(duel("lasgun").dead(*EMPERORS_FIVE), "play", "lasgun"), "weapon") == ["none"]


def test_the_voice_serves_an_ally_and_nobody_else():
    """BG-4."""
    staged = battlefield("guild", "emperor", BG).hand("emperor", "shield")
    assert staged.play().asked[0] == ("guild", "battle_plan")
    assert slot(voice(staged.allies(BG, "guild"), "not_play", "projectile_defense"), "defense") == ["none"]


def test_a_karama_silences_the_voice_for_one_battle():
    """KAR-7, KAR-1, KAR-4, BG-3."""
    staged = duel("shield").forces(BG, "sietch_tabr:14", 1).forces("emperor", "sietch_tabr:14", 1)
    table = ready_to_cancel(staged, "emperor", "voice").play().default()
    cancel(table.do(BG, "voice", "use", command="not_play", card="projectile_defense"), "emperor")
    assert (table.asked[0], slot(table, "defense")) == ((BG, "battle_plan"), ["none", "shield"])
    assert fight(table, emperor=plan("caid"), bene_gesserit=plan("alia")).asked == [(BG, "voice")]


def test_a_free_force_goes_to_the_polar_sink_with_another_factions_shipment():
    """BG-2, SHIP-4: before the shipper moves, and it is not their own shipment."""
    table = shipment().play().do("emperor", "shipment", **ship(2, "carthag:11"))
    assert table.refused(BG, "accompany", "use", to="carthag:11").rule == "ADV-4"
    table.do(BG, "accompany", "use")
    assert (table.at(BG, "polar_sink").total, table.spice(BG), table.asked) == (1, 9, [("emperor", "move")])
    assert table.default().do(BG, "shipment", **ship(1, "arrakeen:10")).asked == [(BG, "move")]


def test_the_free_force_is_optional_and_needs_reserves():
    """BG-2."""
    table = shipment().play().do("emperor", "shipment", **ship(2, "carthag:11")).do(BG, "accompany", "decline")
    assert table.at(BG, "reserves").total == 20
    table = shipment().tanks(BG, 20).play().do("emperor", "shipment", **ship(2, "carthag:11"))
    assert table.asked == [("emperor", "move")]


def test_nobody_accompanies_the_fremen():
    """BG-2, FRE-1."""
    table = position("fremen", BG).turn_of("fremen").play().do("fremen", "shipment", **ship(2, "sietch_tabr:14"))
    assert table.asked == [("fremen", "move")]


@pytest.mark.parametrize("to", ["polar_sink", "carthag:11"])
def test_a_karama_stops_the_free_force_for_that_shipment(to):
    """KAR-7, BG-2, ADV-4."""
    table = ready_to_cancel(shipment(advanced=True), "emperor", "accompany").play()
    cancel(table.do("emperor", "shipment", **ship(2, "carthag:11")).do(BG, "accompany", "use", to=to), "emperor")
    assert (table.at(BG, "reserves").total, table.asked) == (20, [("emperor", "move")])


def purchases(**rules):
    return position(BG, "guild", **rules).hand(BG, "kulon", "baliset").on_top("deck", "lasgun", "hajr").at("bidding")


def test_any_number_of_worthless_cards_serve_as_karamas_in_the_advanced_game():
    """BG-6, SPK-1, KAR-3."""
    table = purchases(advanced=True).play().do(BG, "bid", "take_with_karama", karama="kulon").default()
    assert table.do(BG, "bid", "take_with_karama", karama="baliset").hand(BG) == ["hajr", "lasgun"]
    assert offered(purchases().play(), BG, "bid", "action") == ["pass"]


def test_a_worthless_card_cancels_an_advantage():
    """BG-6, KAR-1."""
    staged = position(BG, "atreides", advanced=True).hand(BG, "kulon").order(BG, "karama", "ask").at("bidding")
    table = staged.play().do(BG, "karama", "play", card="kulon")
    assert (table.view("atreides").lot.card, table.p.piles["discard"]) == (None, ["kulon"])


def test_nobody_else_plays_a_worthless_card_as_a_karama():
    """BG-6."""
    table = purchases(advanced=True).hand("guild", "la_la_la").play().default()
    assert offered(table, "guild", "bid", "action") == ["pass"]


def test_a_karama_stops_a_worthless_card_which_is_still_discarded():
    """KAR-7, BG-6."""
    table = ready_to_cancel(purchases(advanced=True), "guild", "worthless_karama").play()
    cancel(table.do(BG, "bid", "take_with_karama", karama="kulon"), "guild")
    assert (table.hand(BG), table.p.piles["discard"], table.asked) == (["baliset"], ["karama", "kulon"], [(BG, "bid")])
    assert seen(table, None, "lot_closed") == []


def test_a_stopped_worthless_card_is_not_followed_by_another_for_the_same_card_on_sale():
    """KAR-4, KAR-7."""
    table = ready_to_cancel(purchases(advanced=True), "guild", "worthless_karama").spice("guild", 1).play()
    cancel(table.do(BG, "bid", "take_with_karama", karama="kulon"), "guild")
    assert offered(table, BG, "bid", "action") == ["pass"]
    table.do(BG, "bid", "pass").do("guild", "bid", "bid", amount=1).do(BG, "bid", "pass").until(BG, "bid")
    assert "take_with_karama" in offered(table, BG, "bid", "action")


def test_a_bid_whose_worthless_card_is_stopped_does_not_spend_another():
    """KAR-4, KAR-3."""
    table = ready_to_cancel(purchases(advanced=True), "guild", "worthless_karama").play()
    cancel(table.do(BG, "bid", "bid", karama="kulon", amount=9).do("guild", "bid", "pass"), "guild")
    assert (table.hand(BG), len(table.events("lot_reopened"))) == (["baliset"], 1)


@pytest.mark.parametrize("karama", [[], ["karama"]])
def test_only_a_real_karama_may_follow_a_stopped_worthless_card_against_the_same_power(karama):
    """KAR-4, KAR-7, GRANT-10."""
    staged = position(BG, "atreides", advanced=True).hand(BG, "kulon", "baliset", *karama).order(BG, "karama", "ask")
    table = ready_to_cancel(staged, "atreides", "worthless_karama").at("bidding").play()
    cancel(table.do(BG, "karama", "play", card="kulon"), "atreides")
    assert offered(table, BG, "karama", "action") == ["pass", *["play"] * len(karama)]
    assert not karama or offered(table, BG, "karama", "card", action="play") == karama


def test_a_stopped_worthless_card_is_not_followed_by_another_for_the_same_shipment():
    """KAR-4, KAR-2."""
    staged = position(BG, "emperor", advanced=True).hand(BG, "kulon", "baliset").spice(BG, 4)
    table = ready_to_cancel(staged, "emperor", "worthless_karama").turn_of(BG).play()
    cancel(table.do(BG, "shipment", **ship(4, "carthag:11", karama="kulon")), "emperor")
    assert offered(table, BG, "shipment", "karama", action="ship") == ["none"]
