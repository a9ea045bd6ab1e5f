"""The Nexus deck, and how a card is played without showing its face."""

import pytest

from kanly.domain.components.factions import FACTIONS
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.seating import seeded_game
from tests.kit import Table
from tests.rules.base.playing import known_to, offered, seen
from tests.rules.nexus_cards.scenes import card_of, discarded, play, position

FIVE = ("atreides", "emperor", "fremen", "guild", "harkonnen")


def worm(*factions, cards=("shai_hulud", "old_gap", "hagga_basin"), **rules):
    return position(*(factions or FIVE), **rules).on_top("spice_deck", *cards).at("spice_blow")


def after_the_nexus(staged, ally=True):
    table = staged.play().until("fremen", "nexus")
    if ally:
        table.do("fremen", "nexus", "offer", faction="guild").do("guild", "nexus", "accept")
    while table.p.phase == "spice_blow" and table.asked[0][1] != "draw_nexus_card":
        table.default()
    return table


def test_all_twelve_are_shuffled_and_none_is_dealt():
    """NXC-1."""
    options = TableOptions(Rules(modules=("nexus_cards",)))
    table = Table(seeded_game("nexus", {"emperor": "random", "guild": "random"}, options))
    deck = table.p.piles["nexus_deck"]
    assert (sorted(deck), deck == sorted(deck), card_of(table, "guild")) == (sorted(FACTIONS), False, None)


def test_those_with_no_ally_draw_once_after_both_blows():
    """NXC-2, NXC-3, NXC-6: worked example 1."""
    table = after_the_nexus(worm(advanced=True).nexus_on_top("choam", "ecaz", "ixians"))
    assert len(table.events("spice_card_turned")) == 3
    while table.p.phase == "spice_blow":
        table.default()
    assert [card_of(table, each) for each in FIVE] == ["choam", "ecaz", None, None, "ixians"]
    assert ["nexus_card" in e for e in seen(table, "emperor", "nexus_card_drawn")] == [False, True, False]
    view = table.view("guild")
    assert view.modules["nexus_cards"]["holders"] == ["atreides", "emperor", "harkonnen"]
    assert (view.piles["nexus_deck"].size, "choam" in str(view.modules)) == (9, False)


def test_nobody_draws_without_an_alliance_or_without_a_nexus():
    """NXC-2, NXC-3: a trigger keeps all its conditions."""
    no_worm = worm(cards=("old_gap",)).allies("fremen", "guild").play()
    assert after_the_nexus(worm(), ally=False).p.phase != "spice_blow" != no_worm.p.phase


def test_an_old_alliance_will_do_and_a_holder_keeps_its_card_by_default():
    """NXC-2, NXC-3."""
    table = after_the_nexus(worm().allies("fremen", "guild").nexus("atreides", "choam"), ally=False)
    assert (card_of(table.default(), "atreides"), table.asked) == ("choam", [("emperor", "draw_nexus_card")])


@pytest.mark.parametrize(("top", "actions"), [("atreides", ["keep", "draw"]), ("choam", ["keep"])])
def test_everyone_confirms_and_only_ones_own_card_can_be_drawn_again(top, actions):
    """NXC-4: and the seat is told why it is asked."""
    table = after_the_nexus(worm().nexus_on_top(top)).do("atreides", "draw_nexus_card", "draw")
    assert offered(table, "atreides", "confirm_nexus_card", "action") == actions
    assert ("pause" in table.view("atreides").prompts[0].text) == (top == "choam")


def test_an_empty_deck_is_made_again_with_the_card_just_discarded():
    """NXC-5, NXC-6: a replaced card is named."""
    staged = worm().nexus("atreides", "choam").nexus_discards(*sorted(set(FACTIONS) - {"choam"}))
    table = after_the_nexus(staged)
    table.chance.wish("nexus_deck", "choam")
    table.do("atreides", "draw_nexus_card", "draw")
    assert (card_of(table, "atreides"), discarded(table), len(table.p.piles["nexus_deck"])) == ("choam", [], 11)
    assert seen(table, None, "nexus_card_discarded")[0]["nexus_card"] == "choam"


def test_a_nexus_card_is_no_part_of_the_hand():
    """NXC-7."""
    staged = position("emperor", "guild").nexus("emperor", "choam").hand("emperor", "kulon", "baliset", "hajr")
    table = staged.spice("emperor", 1).at("bidding").play().do("emperor", "bid", "bid", amount=1).default()
    assert (len(table.hand("emperor")), card_of(table, "emperor")) == (4, "choam")


@pytest.mark.parametrize(("answer", "left"), [("accept", []), ("refuse", ["choam", "ecaz"])])
def test_an_alliance_costs_the_card(answer, left):
    """NXC-8: worked example 12."""
    staged = position("atreides", "moritani", "emperor").nexus("atreides", "choam").nexus("moritani", "ecaz")
    table = staged.terror("extortion", "carthag").spice("atreides", 1).turn_of("atreides").play()
    table.do("atreides", "shipment", "ship", to="carthag:11", forces={"reserves": {"ordinary": 1}})
    table.do("moritani", "terror", "offer_alliance").do("atreides", "alliance_offer", answer)
    assert [card for each in ("atreides", "moritani") if (card := card_of(table, each))] == left


def ixian_look(card, holder="emperor"):
    return position("emperor", "ixians", "guild").nexus(holder, card).hand("guild", "karama").at("bidding")


def test_the_seating_fixes_the_mode_and_the_log_names_it():
    """NXC-9, NXC-10, NXC-11, NXC-44: the card is spent, and no Karama answers it."""
    table = play(ixian_look("ixians").order("guild", "karama", "ask").play().do("guild", "karama", "pass"), "emperor")
    assert [(e.mode, e.use) for e in table.events("nexus_card_played")] == [("betrayal", "stop_ixian_look")]
    assert (discarded(table), table.events("shown"), table.asked) == (["ixians"], [], [("emperor", "bid")])
    assert ixian_look("ixians", holder="ixians").play().asked == [("ixians", "inspect_row")]


def test_a_karama_comes_first_and_leaves_nothing_to_betray():
    """NXC-13."""
    table = ixian_look("ixians").order("guild", "karama", "ask").play().do("guild", "karama", "play")
    assert (card_of(table, "emperor"), table.asked) == ("ixians", [("emperor", "bid")])


def test_a_window_tells_nothing_of_the_face():
    """NXC-15, NXC-16, NXC-20: as worked example 2."""
    right, wrong = (ixian_look(card).play() for card in ("ixians", "fremen"))
    assert [offered(each, "emperor", "nexus_card", "action") for each in (right, wrong)] == [["pass", "play"], ["pass"]]
    assert all(known_to(right, seat) == known_to(wrong, seat) for seat in ("ixians", "guild", None))
    assert ixian_look("fremen").nexus_discards("ixians").play().asked == [("ixians", "inspect_row")]


def test_the_group_starts_at_ask_me_and_takes_one_order():
    """NXC-17."""
    staged = ixian_look("fremen").with_company()
    staged.p.factions["emperor"].orders.clear()
    table = staged.play()
    assert table.asked == [("emperor", "nexus_card")]
    assert table.do("emperor", "set_order", window="nexus_card", choice="pass").asked == [("ixians", "inspect_row")]


def test_an_any_time_use_is_private_and_closed_during_the_draw():
    """NXC-19."""
    table = worm().nexus("emperor", "ecaz").play()
    assert "ask_about_traitors" in table.standing("emperor")
    assert "ask_about_traitors" not in after_the_nexus(worm().nexus("emperor", "ecaz")).standing("emperor")
