"""Each skill, in a position where it makes the difference."""

import pytest

from kanly.domain.board.places import territory_of
from kanly.infra.bots.memory import Memory
from kanly.infra.bots.reading import guesses
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import HARD
from kanly.infra.bots.wheel import Wheel
from tests.bots.kit import Sitter, level_and_up, take_turn
from tests.kit import position


def battle(attackers, defenders, attacker="emperor", **rules):
    staged = position(attacker, "guild", **rules)
    return staged.forces(attacker, "carthag:11", attackers).forces("guild", "carthag:11", defenders)


@level_and_up("easy")
def test_a_bot_steps_out_of_the_storms_path(level):
    table = (
        position("emperor", "guild", storm=5).forces("emperor", "red_chasm:7", 6).turn_of("emperor", moving=True).play()
    )
    Sitter(table, "emperor", level).answer("move")
    assert not table.at("emperor", "red_chasm")


@level_and_up("easy")
def test_a_bot_calls_its_traitor(level):
    table = battle(3, 3).traitors("emperor", "staban_tuek").at("battle").play()
    Sitter(table, "emperor", level).answer("battle_plan")
    table.do("guild", "battle_plan", leader="staban_tuek", dial=2)
    assert Sitter(table, "emperor", level).answer("call_traitor") == {"action": "call"}


@level_and_up("medium")
def test_with_a_sure_win_a_bot_dials_little(level):
    table = (
        battle(12, 4).dead("staban_tuek", "master_bewt", "esmar_tuek", "soo_soo_sook", "guild_rep").at("battle").play()
    )
    plan = Sitter(table, "emperor", level).answer("battle_plan")
    table.do("guild", "battle_plan", dial=4)
    assert plan["dial"] <= 2
    assert table.until("emperor", "dial_storm").events("battle_decided")[0].winner == "emperor"


@level_and_up("medium")
def test_a_bot_defends_against_the_weapon_it_foresaw(level):
    staged = battle(6, 6, "atreides").hand("atreides", "shield", "snooper").hand("guild", "chaumas")
    table = staged.at("battle").play().do("atreides", "prescience", "use", element="weapon")
    table.do("guild", "answer_prescience", weapon="chaumas")
    assert Sitter(table, "atreides", level).answer("battle_plan")["defense"] == "snooper"


@level_and_up("medium")
def test_a_bot_does_not_field_a_leader_known_to_be_a_traitor(level):
    staged = battle(6, 6).traitors("guild", "hasimir_fenring")
    staged.p.factions["guild"].revealed_traitors.append("hasimir_fenring")
    assert Sitter(staged.at("battle").play(), "emperor", level).answer("battle_plan")["leader"] != "hasimir_fenring"


@level_and_up("medium")
@pytest.mark.parametrize(("weapon", "defense"), [("chaumas", "snooper"), ("stunner", "shield")])
def test_a_bot_remembers_the_weapon_that_a_winner_kept(weapon, defense, level):
    staged = battle(6, 6).forces("emperor", "arrakeen:10", 1).forces("guild", "arrakeen:10", 3)
    table = staged.hand("emperor", "shield", "snooper").hand("guild", weapon).at("battle").play()
    table.do("emperor", "pick_battle", territory="arrakeen").do("emperor", "battle_plan", leader="bashar", dial=0)
    table.do("guild", "battle_plan", leader="esmar_tuek", weapon=weapon, dial=1).until("emperor", "battle_plan")
    assert Sitter(table, "emperor", level).answer("battle_plan")["defense"] == defense


@level_and_up("hard")
def test_a_bot_takes_the_stronghold_that_wins_over_a_heap_of_spice(level):
    staged = position("guild", "harkonnen", "emperor").spice("emperor", 8).spice("cielago_south:2", 24)
    staged.forces("emperor", "tueks_sietch:5", 1).forces("emperor", "sietch_tabr:14", 1).tanks("emperor", 10)
    for place in ("arrakeen:10", "habbanya_sietch:17"):
        staged.forces("guild", place, 10)
    table = staged.forces("harkonnen", "carthag:11", 3).turn_of("emperor", done=("guild", "harkonnen")).play()
    take_turn(table, "emperor", level)
    assert all(table.at("emperor", each) for each in ("carthag", "tueks_sietch", "sietch_tabr"))


@level_and_up("hard")
def test_a_bot_blocks_a_leader_about_to_win_rather_than_take_an_empty_stronghold(level):
    held = ("arrakeen:10", "carthag:11", "tueks_sietch:5")
    staged = position("guild", "harkonnen", "emperor").spice("emperor", 7)
    for place in held:
        staged.forces("guild", place, 5)
    table = staged.turn_of("emperor", done=("guild", "harkonnen")).play()
    take_turn(table, "emperor", level)
    assert any(table.at("emperor", territory_of(each)) for each in held)


@level_and_up("hard")
def test_reading_an_opponent_never_looks_behind_its_shield(level):
    def plan(*hand):
        staged = battle(9, 7).hand("emperor", "stunner", "snooper").hand("guild", *hand)
        return Sitter(staged.at("battle").play(), "emperor", level).answer("battle_plan")

    assert plan("chaumas", "shield") == plan("kulon", "baliset")


def test_reading_finds_the_plan_of_a_sound_player_whose_hand_is_known():
    table = battle(7, 6).hand("guild", "chaumas").at("battle").play()

    def wheel(faction):
        seat = Sitter(table, faction, "hard").seat
        s = Situation(seat, HARD, 0, Memory(), seat.blocking()[0])
        s.memory.hand_sizes, s.memory.cards["guild"] = {"emperor": 0, "guild": 1}, ["chaumas"]
        return Wheel(s)

    likeliest, plan = max(guesses(wheel("emperor"), depth=1), key=lambda guess: guess.chance), wheel("guild").best()
    assert (likeliest.leaders, likeliest.arms.weapons) == ({plan.lineup.leader: 1.0}, {"chaumas": 1.0})
    assert next(halves for halves, chance in enumerate(likeliest.beaten) if chance > 0.5) == 2 * plan.dial


def test_brutal_dials_the_storm_onto_a_rival_and_short_of_itself():
    def dial(camper):
        staged = position("emperor", "guild", storm=2).forces(camper, "red_chasm:7", 8)
        return Sitter(staged.at("storm").play(), "emperor", "brutal").answer("dial_storm")["dial"]

    assert (dial("guild"), dial("emperor")) == (3, 1)


def test_brutal_lands_beside_a_stronghold_that_it_cannot_ship_into_and_walks_in():
    staged = position("fremen", "guild", "emperor").forces("guild", "sietch_tabr:14", 20)
    table = staged.turn_of("fremen").play()
    take_turn(table, "fremen", "brutal")
    assert any(table.at("fremen", each) for each in ("habbanya_sietch", "carthag", "arrakeen"))


def test_brutal_cancels_the_voice_in_its_own_battle_and_not_in_anothers():
    staged = battle(6, 6, "bene_gesserit", strict_windows=True).hand("guild", "karama")
    table = staged.at("battle").play().do("bene_gesserit", "voice", "use", command="not_play", card="lasgun")
    assert Sitter(table, "guild", "brutal").answer("karama")["action"] == "play"

    staged = position("bene_gesserit", "guild", "emperor", strict_windows=True).hand("guild", "karama")
    staged.forces("bene_gesserit", "carthag:11", 6).forces("emperor", "carthag:11", 6)
    table = staged.at("battle").play().do("bene_gesserit", "voice", "use", command="not_play", card="lasgun")
    assert Sitter(table, "guild", "brutal").answer("karama")["action"] == "pass"


@level_and_up("easy")
@pytest.mark.parametrize(("purse", "high_bid"), [(3, 2), (40, 6)])
def test_a_bot_neither_empties_its_purse_nor_overpays_for_an_unseen_card(purse, high_bid, level):
    table = position("guild", "emperor").spice("guild", 9).spice("emperor", purse).at("bidding").play()
    table.do("guild", "bid", "bid", amount=high_bid)
    assert Sitter(table, "emperor", level).answer("bid") == {"action": "pass"}


@level_and_up("easy")
def test_the_atreides_bid_for_a_weapon_and_not_for_a_worthless_card(level):
    def action(card):
        table = position("atreides", "guild").spice("atreides", 10).on_top("deck", card).at("bidding").play()
        return Sitter(table, "atreides", level).answer("bid")["action"]

    assert (action("chaumas"), action("kulon")) == ("bid", "pass")
