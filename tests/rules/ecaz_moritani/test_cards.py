"""Recruits, Reinforcements, and Harass and Withdraw."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import position, reserves
from tests.rules.ambassadors.scenes import BG, TABR, field, offered, payments
from tests.rules.ecaz_moritani.scenes import THIRD_BOX, call_traitor, duel, finish_battle, plan, result

HARASS = "harass_and_withdraw"


def recruiting(faction, *others, **rules):
    scene = position(faction, "guild", *others, decks=THIRD_BOX, **rules).hand("guild", "recruits")
    return scene.tanks(faction, 12).spice(faction, 20).at("revival")


def most(table, faction):
    return field(table, faction, "revive", "ordinary", "revive", leader="none", elite=0).max


@pytest.mark.parametrize(("faction", "free"), [("emperor", 2), ("atreides", 4)])
def test_recruits_double_every_free_rate_and_raise_the_limit_to_seven(faction, free):
    """EMCARD-2, EMCARD-1."""
    table = recruiting(faction).play().do("guild", "recruits")
    assert (most(table, faction), table.p.piles["discard"]) == (7, ["recruits"])
    assert table.do(faction, "revive", "revive", ordinary=7).spice(faction) == 20 - 2 * (7 - free)


def test_recruits_are_for_one_revival_phase():
    """EMCARD-2."""
    assert "recruits" not in recruiting("atreides").turn_of("atreides").play().standing("guild")
    table = recruiting("atreides").play().do("guild", "recruits").do("atreides", "revive", "take_free")
    assert most(table.until("atreides", "revive"), "atreides") == 3


def test_a_faction_that_has_revived_may_top_up_with_no_refund():
    """EMCARD-3."""
    table = recruiting("atreides").tanks("guild", 1).play().do("atreides", "revive", "revive", ordinary=3)
    assert most(table.do("guild", "recruits"), "atreides") == 4
    table.do("atreides", "revive", "revive", ordinary=4)
    assert payments(table) == [("atreides", "bank", 2), ("atreides", "bank", 4)]


def test_the_current_rate_is_doubled_and_the_limit_holds():
    """EMCARD-3, FAQ-8: a Fremen ally's three become six, and the eighth force is refused."""
    table = recruiting("emperor", "fremen").allies("emperor", "fremen").play().do("guild", "recruits")
    table.refused("emperor", "revive", "revive", ordinary=8)
    assert table.do("emperor", "revive", "revive", ordinary=7).spice("emperor") == 18


def test_unlimited_revival_the_elite_limit_and_a_ban_on_free_revival_stand():
    """EMCARD-3."""
    assert most(recruiting("tleilaxu").play().do("guild", "recruits"), "tleilaxu") == 12
    table = recruiting("emperor", advanced=True).tanks("emperor", 0, 3).play().do("guild", "recruits")
    assert field(table, "emperor", "revive", "elite", "revive").max == 1
    table = recruiting("atreides", "choam").hand("choam", "la_la_la").play()
    table.do("choam", "play_worthless", faction="atreides").do("guild", "recruits")
    assert table.do("atreides", "revive", "revive", ordinary=2).spice("atreides") == 16


def holding(card, *others, enemy="guild", **rules):
    return duel("emperor", enemy, *others, decks=THIRD_BOX, **rules).hand("emperor", card)


@pytest.mark.parametrize("card", ["reinforcements", HARASS])
@pytest.mark.parametrize("slot", ["weapon", "defense"])
def test_a_tactic_takes_either_slot_is_none_to_prescience_and_is_discarded_by_a_winner(card, slot):
    """EMCARD-4, EMCARD-1."""
    table = holding(card, enemy="atreides").play().do("atreides", "prescience", "use", element=slot)
    assert offered(table, "emperor", "answer_prescience", slot) == ["none"]
    plan(table.do("emperor", "answer_prescience"), "emperor", "hasimir_fenring", 1, **{slot: card})
    finish_battle(plan(table, "atreides", "duncan_idaho"))
    assert (result(table)[0], table.hand("emperor"), table.events("leader_killed")) == ("emperor", [], [])


@pytest.mark.parametrize("command", ["play", "not_play"])
@pytest.mark.parametrize("kind", ["projectile_weapon", "poison_defense", "worthless"])
def test_the_voice_neither_demands_nor_forbids_a_tactic(command, kind):
    """EMCARD-4."""
    table = holding("reinforcements", enemy=BG).play().do(BG, "voice", "use", command=command, card=kind)
    for slot, partial in (("weapon", {}), ("defense", {"weapon": "none"})):
        assert offered(table, "emperor", "battle_plan", slot, leader="caid", **partial) == ["none", "reinforcements"]


@pytest.mark.parametrize(("dead", "playable"), [(12, True), (13, False)])
def test_reinforcements_need_three_forces_in_reserves(dead, playable):
    """EMCARD-5."""
    table = holding("reinforcements").tanks("emperor", dead).play()
    assert ("reinforcements" in offered(table, "emperor", "battle_plan", "weapon", leader="caid")) is playable


@pytest.mark.parametrize(("token", "playable"), [(3, True), (5, False)])
def test_reserves_that_a_no_field_will_take_are_no_reinforcements(token, playable):
    """EMCARD-5, NOFIELD-6."""
    scene = position("richese", "guild", decks=THIRD_BOX).no_field(TABR, token).forces("guild", TABR, 1)
    table = scene.tanks("richese", 14).hand("richese", "reinforcements").at("battle").play()
    assert ("reinforcements" in offered(table, "richese", "battle_plan", "weapon", leader="talis_balt")) is playable


def test_reinforcements_add_two_without_spice_and_cost_three_reserves_ordinary_first():
    """EMCARD-5."""
    table = holding("reinforcements", advanced=True).tanks("emperor", 8).play()
    finish_battle(plan(plan(table, "emperor", "caid", weapon="reinforcements"), "guild", "guild_rep"))
    assert (result(table)[1]["emperor"], table.at("emperor", TABR)) == (5, Forces(5))
    assert (table.at("emperor", "reserves"), table.at("emperor", "tanks")) == (Forces(0, 4), Forces(10, 1))


def fought(card, outcome):
    """The Emperor dials 2 of five and plays the card."""
    scene = holding(card).hand("guild", "lasgun", "shield").traitors("emperor", "staban_tuek").traitors("guild", "caid")
    table = plan(scene.play(), "emperor", "caid", 2, weapon=card)
    cards = {"weapon": "lasgun", "defense": "shield"} if outcome == "explosion" else {}
    if outcome == "leader_killed":
        cards = {"weapon": "lasgun"}
    plan(table, "guild", "guild_rep" if outcome == "win" else "staban_tuek", 0 if outcome == "win" else 5, **cards)
    if outcome in ("emperor", "guild"):
        call_traitor(table, outcome)
    return finish_battle(table)


@pytest.mark.parametrize("outcome", ["win", "loss", "explosion", "emperor", "guild"])
def test_the_three_reinforcements_are_lost_in_every_outcome(outcome):
    """EMCARD-5: also when either side calls a traitor."""
    assert fought("reinforcements", outcome).at("emperor", "reserves") == Forces(12)


@pytest.mark.parametrize("outcome", ["win", "loss", "explosion", "leader_killed"])
def test_the_undialed_withdraw_win_or_lose_and_the_leader_can_still_die(outcome):
    """EMCARD-6."""
    table = fought(HARASS, outcome)
    assert [table.at("emperor", place).total for place in ("reserves", "tanks", TABR)] == [18, 2, 0]
    assert table.p.leaders["caid"].dead is (outcome in ("explosion", "leader_killed"))


def test_the_opponents_traitor_cancels_the_withdrawal():
    """EMCARD-6."""
    assert fought(HARASS, "guild").at("emperor", "tanks") == Forces(5)


def test_a_face_dancer_cannot_touch_the_withdrawn():
    """EMCARD-6."""
    table = plan(
        holding(HARASS, "tleilaxu").traitors("tleilaxu", "caid", "wykk").play(), "emperor", "caid", 2, weapon=HARASS
    )
    plan(table, "guild", "guild_rep").until("tleilaxu", "face_dancer")
    table.refused("tleilaxu", "face_dancer", "reveal", forces=reserves(1))
    assert table.do("tleilaxu", "face_dancer", "reveal").at("emperor", "reserves") == Forces(18)


def test_a_winner_loses_just_the_forces_that_did_not_withdraw():
    """EMCARD-6, SUP-4: of three sets that fit the dial it chooses once, as it withdraws."""
    table = holding(HARASS, advanced=True).forces("emperor", TABR, elite=1).spice("emperor", 1).play()
    plan(plan(table, "emperor", "caid", 3, spice=1, weapon=HARASS), "guild", "guild_rep").until(
        "emperor", "take_losses"
    )
    assert "withdraw" in table.game.prompt("emperor", table.prompt_id("emperor", "take_losses")).text
    table.do("emperor", "take_losses", elite=0, ordinary=2)
    assert (table.p.battle, table.at("emperor", "tanks"), table.at("emperor", TABR)) == (None, Forces(3, 1), Forces())


def test_recruits_played_against_a_declared_revival_let_that_faction_top_up():
    """EMCARD-3."""
    table = recruiting("atreides", "tleilaxu", advanced=True).hand("tleilaxu", "karama").play()
    table.do("atreides", "revive", "take_free")
    assert table.asked == [("tleilaxu", "bar_revival")]
    table.do("guild", "recruits").until("atreides", "revive")
    assert (table.p.turn, table.at("atreides", "tanks").total) == (2, 10)
    assert table.do("atreides", "revive", "take_free").default().at("atreides", "tanks").total == 8
