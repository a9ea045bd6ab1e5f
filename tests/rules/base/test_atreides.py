"""Prescience and the Kwisatz Haderach. The look at the auction is in test_bidding.py."""

import pytest

from tests.kit import position
from tests.rules.base.playing import (
    ARENA,
    ATREIDES_FIVE,
    SIETCH,
    battlefield,
    cancel,
    dead,
    dial_storm,
    fight,
    learned,
    offered,
    plan,
    ready_to_cancel,
    result,
    seal,
    seen,
)


def duel(**rules):
    return battlefield("atreides", "guild", "emperor", **rules)


def ask(table, element):
    return table.do("atreides", "prescience", "use", element=element)


def foreseen(table, seat):
    side = next(side for side in table.view(seat).battle.sides if side.foreseen_element)
    return side.foreseen_element, side.foreseen_value


def awake(losses=7, **more):
    staged = duel(advanced=True, **more)
    staged.p.factions["atreides"].battle_losses = losses
    return staged


def may_join(table):
    table.until("atreides", "battle_plan")
    return True in offered(table, "atreides", "battle_plan", "kwisatz_haderach")


def second_front(staged):
    staged.forces("atreides", "sietch_tabr:14", 1).forces("guild", "sietch_tabr:14", 1)
    return staged.play().do("atreides", "pick_battle", territory=SIETCH)


@pytest.mark.parametrize("advanced", [False, True])
def test_the_atreides_see_one_spice_card_as_shipment_begins(advanced):
    """ATR-2, INFO-7."""
    staged = position("atreides", "emperor", advanced=advanced).on_top("spice_deck", "old_gap", "funeral_plain")
    table = staged.at("shipment_movement").play()
    assert learned(table, "atreides") == {"spice_card": ("old_gap",)}
    assert "old_gap" not in repr((table.view("emperor"), table.feed("emperor")))


def test_an_empty_spice_deck_is_reshuffled_for_the_look():
    """ATR-2, BLOW-7."""
    staged = position("atreides", "emperor").at("shipment_movement")
    staged.p.piles["spice_a"], staged.p.piles["spice_deck"] = staged.p.piles["spice_deck"], []
    table = staged.play(spice_deck=["old_gap"])
    assert (learned(table, "atreides"), table.p.piles["spice_deck"][0]) == ({"spice_card": ("old_gap",)}, "old_gap")


def test_a_karama_stops_this_turns_look_at_the_spice_deck():
    """KAR-6, ATR-2."""
    staged = ready_to_cancel(position("atreides", "emperor"), "emperor", "spice_prescience").at("shipment_movement")
    assert learned(cancel(staged.play(), "emperor"), "atreides") == {}


@pytest.mark.parametrize(
    ("element", "value"),
    [
        ("leader", "guild_rep"),
        ("weapon", "stunner"),
        ("weapon", "none"),
        ("defense", "kulon"),
        ("dial", 3),
        ("dial", 0),
    ],
)
def test_prescience_fixes_one_element_and_leaves_the_rest_free(element, value):
    """ATR-3: "none" is an answer, and gives no second question."""
    table = ask(duel().hand("guild", "stunner", "shield", "kulon").play(), element)
    table.do("guild", "answer_prescience", **{element: value})
    assert foreseen(table, "atreides") == (element, str(value))
    assert table.asked == [("atreides", "battle_plan"), ("guild", "battle_plan")]
    fixed = [
        each
        for each in ("leader", "weapon", "defense", "dial")
        if len(offered(table, "guild", "battle_plan", each)) == 1
    ]
    assert (fixed, offered(table, "guild", "battle_plan", element)) == ([element], [value])


def test_the_answer_must_be_part_of_a_legal_plan():
    """ATR-3."""
    staged = duel().hand("guild", "shield").dead("guild_rep")
    for element, value in [("leader", "none"), ("leader", "guild_rep"), ("weapon", "shield"), ("dial", 6)]:
        assert ask(staged.play(), element).refused("guild", "answer_prescience", **{element: value}).rule == "ATR-3"


def test_the_answer_must_obey_the_voice():
    """ATR-3, BG-4."""
    staged = battlefield("atreides", "guild", "bene_gesserit").allies("atreides", "bene_gesserit")
    table = staged.hand("guild", "stunner", "chaumas").play()
    table.do("bene_gesserit", "voice", "use", command="play", card="poison_weapon")
    assert offered(ask(table, "weapon"), "guild", "answer_prescience", "weapon") == ["chaumas"]


def test_a_foreseen_dial_says_nothing_of_the_spice_behind_it():
    """ATR-3."""
    table = ask(duel(advanced=True).spice("guild", 5).play(), "dial").do("guild", "answer_prescience", dial=2.5)
    table.until("guild", "battle_plan")
    assert offered(table, "guild", "battle_plan", "dial") == [2.5]
    assert offered(table, "guild", "battle_plan", "spice") == [0, 1, 2]


def test_the_spice_that_a_foreseen_dial_needs_cannot_be_spent():
    """ATR-3: a bribe is no way out of the answer."""
    table = ask(duel(advanced=True).spice("guild", 5).play(), "dial").do("guild", "answer_prescience", dial=4)
    assert offered(table, "guild", "bribe", "amount") == [1, 2]


def test_a_foreseen_dial_that_a_karama_puts_out_of_reach_is_asked_again():
    """ATR-3, KAR-8: without their strength two Sardaukar cannot make 4."""
    staged = battlefield("atreides", "emperor", forces=(5, 0), advanced=True).forces("emperor", ARENA, elite=2)
    table = ask(ready_to_cancel(staged.spice("emperor", 2), "atreides", "sardaukar").play(), "dial")
    cancel(table.do("emperor", "answer_prescience", dial=4).until("atreides", "karama"), "atreides")
    assert offered(table, "emperor", "answer_prescience", "dial") == [0, 0.5, 1, 1.5, 2]
    assert offered(table, "emperor", "bribe", "amount") == [1, 2]


def test_the_question_is_public_and_the_answer_is_not():
    """INFO-9, ATR-4: in an ally's battle the ally hears it too."""
    table = battlefield("emperor", "guild", "atreides", "fremen").allies("atreides", "emperor").play()
    ask(table, "leader").do("guild", "answer_prescience", leader="guild_rep")
    assert [foreseen(table, seat) for seat in ("atreides", "emperor")] == [("leader", "guild_rep")] * 2
    assert [foreseen(table, seat) for seat in ("fremen", None)] == [("leader", None)] * 2
    assert "guild_rep" not in repr(table.feed("fremen"))


def test_the_atreides_ally_does_not_hear_the_answer_in_their_own_battle():
    """INFO-9."""
    table = ask(duel().allies("atreides", "emperor").play(), "dial").do("guild", "answer_prescience", dial=2)
    assert foreseen(table, "emperor") == ("dial", None)


def test_there_is_no_prescience_in_a_strangers_battle():
    """ATR-4."""
    assert battlefield("emperor", "guild", "atreides").play().asked[0] == ("emperor", "battle_plan")


@pytest.mark.parametrize("fighter", ["atreides", "emperor"])
def test_a_karama_stops_prescience_before_the_answer(fighter):
    """KAR-6, ATR-3, ATR-4."""
    other = "emperor" if fighter == "atreides" else "atreides"
    staged = ready_to_cancel(battlefield(fighter, "guild", other).allies(fighter, other), "guild", "prescience")
    assert cancel(ask(staged.play(), "dial"), "guild").asked == [(fighter, "battle_plan"), ("guild", "battle_plan")]


def test_the_special_karama_shows_the_atreides_alone_one_whole_plan_in_any_battle():
    """SPK-2, SPK-1, INFO-9: that side seals first and cannot change."""
    staged = battlefield("emperor", "guild", "atreides", advanced=True).allies("atreides", "emperor")
    table = staged.hand("atreides", "karama").hand("guild", "stunner").spice("guild", 1).play()
    table.do("atreides", "prescience", "decline").do("atreides", "whole_plan", "play", faction="guild")
    assert table.asked == [("guild", "battle_plan")]
    table.do("guild", "battle_plan", **plan("guild_rep", 2, weapon="stunner", spice=1))
    shown = table.view("atreides").battle.sides[1].plan
    assert (shown.leader, shown.weapon, shown.dial, shown.spice) == ("guild_rep", "stunner", 2, 1)
    assert "stunner" not in repr((table.view("emperor"), table.feed("emperor")))
    assert (table.asked, "withdraw_plan" in table.standing("guild")) == ([("emperor", "battle_plan")], False)


@pytest.mark.parametrize(("before", "awakes"), [(1, False), (2, True)])
def test_the_kwisatz_haderach_awakes_on_the_seventh_battle_loss_even_in_that_phase(before, awakes):
    """KH-1."""
    table = second_front(awake(before))
    assert not may_join(table)
    assert may_join(fight(table, atreides=plan("duncan_idaho"), guild=plan("staban_tuek"))) == awakes


def test_a_winners_dialed_losses_count_and_only_the_atreides_see_the_count():
    """KH-1, INFO-3."""
    table = fight(awake(0).play(), atreides=plan("thufir_hawat", 1.5), guild=plan("guild_rep"))
    assert (table.view("atreides").me.battle_losses, seen(table, "guild", "battle_losses_counted")) == (3, [])


def test_storm_and_worm_losses_do_not_count():
    """KH-1."""
    staged = position("atreides", "guild", advanced=True).forces("atreides", "meridian:2", 7)
    table = dial_storm(
        staged.forces("atreides", "red_chasm:7", 7).on_top("spice_deck", "shai_hulud").at("storm").play()
    )
    assert (table.at("atreides", "tanks").total, table.view("atreides").me.battle_losses) == (14, 0)


def test_forces_caught_in_the_explosion_of_another_battle_count():
    """KH-1, BAT-13."""
    staged = battlefield("emperor", "guild", "atreides", at="red_chasm:7", advanced=True)
    table = staged.forces("atreides", "red_chasm:7", 3).hand("guild", "lasgun", "shield").play()
    table.do("emperor", "pick_battle", against="guild")
    fight(table, emperor=plan("caid"), guild=plan("guild_rep", weapon="lasgun", defense="shield"))
    assert table.view("atreides").me.battle_losses == 3


def test_the_basic_game_has_no_kwisatz_haderach():
    """KH-1."""
    table = second_front(duel(forces=(7, 5)))
    assert not may_join(fight(table, atreides=plan("duncan_idaho"), guild=plan("staban_tuek")))


@pytest.mark.parametrize(("leader", "total"), [("duncan_idaho", 4), ("cheap_hero", 2)])
def test_the_kwisatz_haderach_adds_two_to_a_leader_or_a_cheap_hero(leader, total):
    """KH-2."""
    table = awake().hand("atreides", "cheap_hero").play()
    fight(table, atreides=plan(leader, kwisatz_haderach=True), guild=plan("guild_rep"))
    assert result(table).totals == {"atreides": total, "guild": 1}


def test_it_never_fights_alone():
    """KH-2."""
    assert not may_join(awake().dead(*ATREIDES_FIVE).play())


def test_it_adds_nothing_to_a_dead_leader_survives_him_and_is_not_paid_for():
    """KH-2, KH-4, BAT-12."""
    table = awake().hand("guild", "stunner").play()
    fight(table, atreides=plan("duncan_idaho", kwisatz_haderach=True), guild=plan("guild_rep", weapon="stunner"))
    assert (result(table).totals["atreides"], dead(table), table.spice("guild")) == (0, ["duncan_idaho"], 2)


@pytest.mark.parametrize("joins", [False, True])
def test_it_joins_in_one_territory_a_turn(joins):
    """KH-2."""
    table = fight(second_front(awake()), atreides=plan("duncan_idaho", kwisatz_haderach=joins), guild=plan("guild_rep"))
    assert may_join(table) != joins


def test_a_leader_it_joins_cannot_be_called_traitor():
    """KH-3."""
    table = awake().traitors("guild", "duncan_idaho").play()
    seal(table, atreides=plan("duncan_idaho", kwisatz_haderach=True), guild=plan("guild_rep"))
    assert table.asked == [("atreides", "call_traitor")]


@pytest.mark.parametrize("joins", [False, True])
def test_only_an_explosion_in_a_battle_it_has_joined_kills_it(joins):
    """KH-4."""
    table = second_front(awake().hand("guild", "lasgun", "shield"))
    guild = plan("guild_rep", weapon="lasgun", defense="shield")
    fight(table, atreides=plan("duncan_idaho", kwisatz_haderach=joins), guild=guild)
    assert (("kwisatz_haderach" in dead(table)), may_join(table)) == (joins, not joins)


def test_a_karama_keeps_it_out_of_one_battle():
    """KAR-6, KAR-4, KH-2, KH-3: both its strength and its loyalty are gone."""
    staged = ready_to_cancel(awake().traitors("guild", "duncan_idaho"), "guild", "kwisatz_haderach")
    table = cancel(second_front(staged).until("guild", "karama"), "guild")
    assert not may_join(table)
    fight(table, calls=["guild"], atreides=plan("duncan_idaho"), guild=plan("guild_rep"))
    assert (result(table).by, may_join(table)) == ("traitor", True)


def test_it_joins_only_when_named():
    """KH-2."""
    table = fight(awake().play(), atreides=plan("duncan_idaho"), guild=plan("guild_rep"))
    assert result(table).totals == {"atreides": 2, "guild": 1}


def test_a_win_by_traitor_leaves_it_free_to_join_elsewhere():
    """KH-2, BAT-7, TRAI-2."""
    table = second_front(awake().traitors("atreides", "guild_rep"))
    fight(table, calls=["atreides"], atreides=plan("duncan_idaho", kwisatz_haderach=True), guild=plan("guild_rep"))
    assert may_join(table)
