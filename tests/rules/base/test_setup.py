"""Setup, and the shape of a game."""

import pytest

from kanly.domain.commands import HOST, StartGame, TakeChair
from kanly.domain.components.factions import LEADERS
from kanly.domain.components.forces import Forces
from kanly.infra.staging import ScriptedChance
from kanly.infra.stamps import stamp
from tests.kit import Table, group, position
from tests.rules.base.playing import SIX, advisors, lobby, offered, seen


def started(*factions, chance=None, **rules):
    game = lobby(chance, **rules)
    for faction in factions or SIX:
        game.execute(TakeChair(faction=faction), stamp(HOST))
    game.execute(StartGame(), stamp(HOST))
    return Table(game)


def set_up(table):
    while table.p.turn == 0:
        table.default()
    return table


def test_circles_are_drawn_by_lot_and_the_decks_shuffled():
    """SETUP-1."""
    chance = ScriptedChance()
    chance.wish("circles", "", "guild", "", "", "emperor")
    chance.wish("deck", "lasgun")
    chance.wish("spice_deck", "old_gap")
    table = started("emperor", "guild", chance=chance)
    assert {faction: view.circle for faction, view in table.view(None).factions.items()} == {"guild": 5, "emperor": 14}
    assert (table.p.piles["deck"][0], table.p.piles["spice_deck"][0]) == ("lasgun", "old_gap")
    assert (len(table.p.piles["deck"]), len(table.p.piles["spice_deck"])) == (33, 21)


def test_the_bene_gesserit_predict_before_any_traitor_is_dealt():
    """SETUP-2, BG-1: another faction in play and a turn of the game, in secret."""
    table = started("bene_gesserit", "emperor", "guild")
    assert (table.asked, table.events("traitors_dealt")) == ([("bene_gesserit", "predict")], [])
    assert sorted(offered(table, "bene_gesserit", "predict", "faction")) == ["emperor", "guild"]
    assert offered(table, "bene_gesserit", "predict", "turn") == list(range(1, 11))
    table.do("bene_gesserit", "predict", faction="guild", turn=7)
    assert table.view("bene_gesserit").me.prediction == ("guild", 7)
    assert not {"winner", "turn"} & seen(table, "guild", "prediction_made")[0].keys()


def test_each_keeps_one_of_four_traitors_and_the_harkonnen_all():
    """SETUP-3, HAR-1: the deck holds only the factions in play, and the rest go under it."""
    chance = ScriptedChance()
    chance.wish("circles", "emperor", "harkonnen", "guild")
    chance.wish("traitor_deck", "bashar", "caid", "feyd_rautha", "guild_rep")
    table = started("emperor", "harkonnen", "guild", chance=chance)
    assert table.asked == [("emperor", "keep_traitor"), ("guild", "keep_traitor")]
    assert table.refused("emperor", "keep_traitor", traitor="burseg").rule == "SETUP-3"
    table.do("emperor", "keep_traitor", traitor="caid")
    assert table.p.piles["traitor_deck"][3:] == ["bashar", "feyd_rautha", "guild_rep"]
    assert {LEADERS[card].faction for card in table.p.piles["traitor_deck"]} <= set(table.p.seats)
    assert [len(set_up(table).view(seat).me.traitors) for seat in table.p.seats] == [1, 4, 1]
    assert table.view("emperor").me.traitors == ["caid"]


@pytest.mark.parametrize(
    ("faction", "spice", "board", "cards"),
    [
        ("atreides", 10, {"arrakeen:10": Forces(10)}, 1),
        ("bene_gesserit", 5, {"polar_sink": Forces(1)}, 1),
        ("emperor", 10, {}, 1),
        ("guild", 5, {"tueks_sietch:5": Forces(5)}, 1),
        ("harkonnen", 10, {"carthag:11": Forces(10)}, 2),
    ],
)
def test_each_faction_starts_with_its_spice_forces_and_cards(faction, spice, board, cards):
    """SETUP-4, SETUP-5, HAR-1, GEN-2."""
    table = set_up(started())
    view = table.view(faction)
    assert (view.me.spice, view.factions[faction].forces, len(view.me.hand)) == (spice, board, cards)
    assert table.at(faction, "reserves") == Forces(20 - sum(each.total for each in board.values()))
    assert (view.turn, view.phase) == (1, "storm")


def test_the_fremen_split_ten_forces_over_their_start_locations():
    """SETUP-4."""
    table = started("fremen", "guild").until("fremen", "place_fremen")
    for forces in (group("sietch_tabr:14", 9), group("sietch_tabr:14", 11), group("arrakeen:10", 10)):
        assert table.refused("fremen", "place_fremen", forces=forces).rule == "SETUP-4"
    table.refused("fremen", "place_fremen", elite=1, forces=group("sietch_tabr:14", 9))
    table.do("fremen", "place_fremen", forces=group("sietch_tabr:14", 7) | group("false_wall_west:18", 3))
    assert table.view(None).factions["fremen"].forces == {"false_wall_west:18": Forces(3), "sietch_tabr:14": Forces(7)}
    assert (table.spice("fremen"), table.at("fremen", "reserves")) == (3, Forces(10))


def test_in_the_advanced_game_fedaykin_may_be_among_the_ten():
    """SETUP-4, FRE-11, EMP-4."""
    table = started("fremen", "emperor", advanced=True).until("fremen", "place_fremen")
    table.do(
        "fremen",
        "place_fremen",
        elite=2,
        forces=group("sietch_tabr:14", 8),
        elites=group("false_wall_south:4", elite=2),
    )
    assert (table.at("fremen", "false_wall_south"), table.at("fremen", "reserves")) == (Forces(elite=2), Forces(9, 1))
    assert table.at("emperor", "reserves") == Forces(15, 5)


@pytest.mark.parametrize(("to", "as_advisor"), [("arrakeen:10", ["arrakeen"]), ("old_gap:9", []), ("polar_sink", [])])
def test_the_bene_gesserit_place_their_advisor_after_the_fremen(to, as_advisor):
    """ADV-2, ADV-11, SETUP-4: alone, it is a fighter."""
    table = started(advanced=True).until("bene_gesserit", "place_advisor")
    assert table.at("fremen", "reserves").total == 10
    table.do("bene_gesserit", "place_advisor", to=to)
    assert (table.view(None).factions["bene_gesserit"].forces, advisors(table)) == ({to: Forces(1)}, as_advisor)


def test_no_deal_is_made_until_setup_is_done():
    """SETUP-5."""
    table = started().until("fremen", "place_fremen")
    assert table.standing("emperor") == ["set_order"]
    assert {"bribe", "propose_deal"} <= set(set_up(table).standing("emperor"))


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_two_to_six_play_ten_turns_of_nine_phases(count):
    """GEN-1, COUNT-1, COUNT-3."""
    table = started(*SIX[:count])
    while table.asked:
        table.default()
    phases = "storm spice_blow charity bidding revival shipment_movement battle collection mentat_pause"
    assert [each.phase for each in table.events("phase_began")] == phases.split() * 10
    assert table.view(None).status == "finished"


@pytest.mark.parametrize(("turn", "status"), [(2, "running"), (3, "finished")])
def test_a_table_may_set_its_own_turn_limit(turn, status):
    """GEN-1."""
    assert position("emperor", "guild", turn=turn, turn_limit=3).at("mentat_pause").play().view(None).status == status
