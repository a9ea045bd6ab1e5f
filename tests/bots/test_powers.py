"""Powers and rare cards: each is used where it pays, and kept where it does not."""

import pytest

from tests.bots.kit import Sitter, level_and_up, take_turn
from tests.kit import group, position, reserves

IXIAN_DECK = ("ixians_tleilaxu",)
MOBILE = "hidden_mobile_stronghold"


def seated(table, faction, level="brutal"):
    """With its standing orders given."""
    sitter = Sitter(table, faction, level)
    sitter.interjections()
    return sitter


def holding_two(staged, faction):
    return staged.forces(faction, "arrakeen:10", 2).forces(faction, "carthag:11", 2)


# Special Karama


@pytest.mark.parametrize(("camped", "left"), [(7, 0), (1, 1)])
def test_the_fremen_summon_a_worm_under_an_army_and_not_under_a_scout(camped, left):
    staged = position("fremen", "emperor", advanced=True).hand("fremen", "karama")
    staged.forces("emperor", "the_great_flat:15", camped).on_top("spice_deck", "old_gap", "red_chasm")
    table = staged.at("spice_blow").play()
    Sitter(table, "fremen", "brutal").answer("summon_worm_window")
    assert table.at("emperor", "the_great_flat").total == left


@level_and_up("hard")
@pytest.mark.parametrize(("heap", "collected"), [(8, 8), (2, 0)])
def test_the_ixians_make_an_extra_journey_for_a_heap_of_spice(heap, collected, level):
    staged = position("ixians", "emperor", advanced=True).hand("ixians", "karama").forces("ixians", MOBILE, 3, 3)
    staged.p.mobile_stronghold = "polar_sink"
    table = staged.spice("hagga_basin:13", heap).turn_of("ixians").play()
    Sitter(table, "ixians", level).answer("shipment")
    assert table.p.spice.get("hagga_basin:13", 0) == heap - collected


@pytest.mark.parametrize(("dead", "action"), [(15, "play"), (4, "pass")])
def test_the_tleilaxu_bar_a_contender_whose_reserves_are_spent(dead, action):
    staged = holding_two(position("emperor", "tleilaxu", "guild", advanced=True), "emperor").tanks("emperor", dead - 4)
    table = staged.tanks("emperor", 0, 4).hand("tleilaxu", "karama").at("revival").play()
    table.do("emperor", "revive", "take_free")
    assert Sitter(table, "tleilaxu", "brutal").answer("bar_revival")["action"] == action


@level_and_up("hard")
@pytest.mark.parametrize(("hand", "buys"), [((), True), (("snooper",), False)])
def test_richese_buy_the_defense_they_lack_before_a_battle(hand, buys, level):
    staged = position("richese", "emperor", advanced=True).hand("richese", "karama", *hand).spice("richese", 9)
    table = staged.forces("richese", "carthag:11", 6).forces("emperor", "carthag:11", 6).at("battle").play()
    Sitter(table, "richese", level).answer("battle_plan")
    assert ("portable_snooper" in table.hand("richese")) == buys


def test_moritani_make_the_winner_discard_its_weapon_and_keep_its_dud():
    staged = position("emperor", "moritani", advanced=True).hand("emperor", "chaumas", "kulon")
    staged.hand("moritani", "karama").forces("emperor", "carthag:11", 6).forces("moritani", "carthag:11", 1)
    table = staged.at("battle").play()
    table.do("emperor", "battle_plan", leader="bashar", weapon="chaumas", defense="kulon", dial=1)
    Sitter(table.until("moritani", "spite"), "moritani", "brutal").answer("spite")
    assert table.until("emperor", "dial_storm").hand("emperor") == ["kulon"]


# Richese's cards


@level_and_up("hard")
def test_a_bot_takes_the_juice_of_sapho_to_ship_last(level):
    staged = position("emperor", "richese", "harkonnen").hand("emperor", "juice_of_sapho").turn_of("emperor")
    table = staged.play()
    assert Sitter(table, "emperor", level).step() == {"order": "shipment"}
    assert table.asked == [("richese", "shipment")]


@level_and_up("hard")
def test_a_bot_takes_the_best_discard_with_the_semuta_drug(level):
    staged = position("emperor", "richese", "guild").hand("guild", "semuta_drug").hand("richese", "kulon", "shield")
    staged.forces("emperor", "carthag:11", 6).forces("richese", "carthag:11", 1)
    table = staged.turn_of("guild", done=("emperor", "richese")).play()
    sitter = seated(table, "guild", level)
    table.until("emperor", "battle_plan").do("emperor", "battle_plan", leader="hasimir_fenring", dial=3)
    table.do("richese", "battle_plan", leader="ein_calimar", weapon="kulon", defense="shield", dial=0)
    table.until("guild", "semuta_drug")
    sitter.answer("semuta_drug")
    assert table.hand("guild") == ["shield"]


# CHOAM's Worthless cards


def test_choam_sell_the_card_they_have_no_use_for_and_keep_the_trip_to_gamont():
    table = position("choam", "emperor").hand("choam", "trip_to_gamont", "jubba_cloak").at("collection").play()
    sitter = Sitter(table, "choam", "brutal")
    assert sitter.answer("sell_cards") == {"action": "play", "card": "jubba_cloak"}
    assert sitter.answer("sell_cards") == {"action": "pass"}


@pytest.mark.parametrize(("third", "action"), [("tueks_sietch:5", "play"), ("polar_sink", "pass")])
def test_choam_send_a_lone_force_to_gamont_only_to_stop_a_win(third, action):
    staged = holding_two(position("choam", "emperor", "guild"), "emperor").forces("emperor", third, 1)
    table = staged.hand("choam", "trip_to_gamont").at("mentat_pause").play().until("choam", "trip_to_gamont")
    assert Sitter(table, "choam", "brutal").answer("trip_to_gamont")["action"] == action
    assert table.p.victory is None


@pytest.mark.parametrize(("marching", "action"), [(8, "play"), (1, "pass")])
def test_choam_keep_an_army_out_with_the_baliset(marching, action):
    staged = position("emperor", "choam").forces("choam", "carthag:11", 6).hand("choam", "baliset")
    table = staged.forces("emperor", "imperial_basin:11", marching).turn_of("emperor", moving=True).play()
    table.do(
        "emperor", "move", "move", from_="imperial_basin", to="carthag:11", forces=group("imperial_basin:11", marching)
    )
    assert Sitter(table, "choam", "brutal").answer("baliset")["action"] == action


def test_choam_cloak_their_forces_against_the_storm():
    staged = position("choam", "emperor", storm=6).forces("choam", "red_chasm:7", 5).hand("choam", "jubba_cloak")
    table = staged.at("storm").play().until("choam", "jubba_cloak")
    Sitter(table, "choam", "brutal").answer("jubba_cloak")
    assert table.at("choam", "red_chasm").total == 5


def test_choam_deny_a_contender_its_free_revival():
    staged = holding_two(position("atreides", "choam", "guild"), "atreides").tanks("atreides", 5)
    table = staged.hand("choam", "la_la_la").at("revival").play().do("atreides", "revive", "take_free")
    assert Sitter(table, "choam", "brutal").answer("la_la_la")["action"] == "play"
    assert table.at("atreides", "tanks").total == 5


def test_choam_ride_the_kulon_to_a_stronghold_two_territories_away():
    staged = position("choam", "emperor").forces("choam", "polar_sink", 8).hand("choam", "kulon")
    table = staged.turn_of("choam", moving=True).play()
    take_turn(table, "choam", "brutal")
    assert table.at("choam", "arrakeen") or table.at("choam", "carthag")


def karama_tried(*hand):
    staged = position("emperor", "choam", "guild", decks=IXIAN_DECK).hand("emperor", "karama").hand("choam", *hand)
    return staged.spice("emperor", 5).turn_of("emperor").play()


def ship_by_karama(table):
    return table.do("emperor", "shipment", "ship", karama="karama", to="carthag:11", forces=reserves(4))


def test_choam_bar_a_rivals_karama_with_kull_wahad():
    table = karama_tried("kull_wahad")
    sitter = seated(table, "choam")
    ship_by_karama(table)
    assert sitter.answer("kull_wahad")["action"] == "play"
    assert table.hand("emperor") == ["karama"]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("hand", [(), ("kull_wahad",)])
def test_a_choam_that_never_plays_kull_wahad_orders_it_passed_whatever_it_holds(hand, level):
    table = karama_tried(*hand)
    seated(table, "choam", level)
    assert ship_by_karama(table).asked == [("choam", "kull_wahad")]
    assert Sitter(table, "choam", level).step() == {"window": "kull_wahad", "choice": "pass", "until": "game"}
    assert table.asked == [("emperor", "move")]


# Wins of a faction's own


@pytest.mark.parametrize(("turn", "blocks"), [(2, False), (5, True)])
def test_the_bene_gesserit_let_through_the_win_that_they_predicted(turn, blocks):
    staged = position("guild", "harkonnen", "bene_gesserit").spice("bene_gesserit", 9)
    holding_two(staged, "harkonnen").forces("harkonnen", "tueks_sietch:5", 2)
    staged.p.factions["bene_gesserit"].prediction = ("harkonnen", turn)
    table = staged.turn_of("bene_gesserit", done=("guild", "harkonnen")).play()
    take_turn(table, "bene_gesserit", "brutal")
    assert any(table.at("bene_gesserit", each) for each in ("arrakeen", "carthag", "tueks_sietch")) == blocks


def test_on_the_last_turn_the_fremen_clear_the_sietch_that_stands_between_them_and_their_victory():
    staged = position("guild", "emperor", "fremen", turn=10).forces("fremen", "sietch_tabr:14", 4)
    staged.forces("guild", "habbanya_sietch:17", 3).forces("emperor", "arrakeen:10", 15)
    table = staged.turn_of("fremen", done=("guild", "emperor")).play()
    take_turn(table, "fremen", "brutal")
    assert table.at("fremen", "habbanya_sietch").total >= 8


def test_on_the_last_turn_the_guild_spoil_the_fremens_victory():
    staged = position("fremen", "emperor", "guild", turn=10).forces("fremen", "sietch_tabr:14", 15).spice("guild", 2)
    table = staged.turn_of("guild", done=("fremen", "emperor")).play()
    take_turn(table, "guild", "brutal")
    assert table.at("guild", "habbanya_sietch")
