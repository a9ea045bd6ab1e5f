"""The Mentat Pause, and every way to win."""

import pytest

from tests.kit import position
from tests.rules.base.playing import ship

ARRAKEEN, CARTHAG, TUEKS, TABR, HABBANYA = FIVE = (
    "arrakeen:10",
    "carthag:11",
    "tueks_sietch:5",
    "sietch_tabr:14",
    "habbanya_sietch:17",
)
BG = "bene_gesserit"


def board(turn=2, allies=None, predicted=None, storm=1, **held):
    """Each keyword is a faction in play and the strongholds it occupies."""
    staged = position(*held, turn=turn, storm=storm)
    for faction, strongholds in held.items():
        for stronghold in strongholds:
            staged.forces(faction, stronghold, 1)
    if allies:
        staged.allies(*allies)
    if predicted:
        staged.p.factions[BG].prediction = predicted
    return staged


def winners(**situation):
    return set(board(**situation).at("mentat_pause").play().view(None).winners)


def test_a_win_is_checked_only_in_the_mentat_pause_after_bribes_are_collected():
    """WIN-1."""
    table = board(emperor=FIVE[:2], harkonnen=[], atreides=[]).spice("emperor", 3).turn_of("emperor").play()
    table.do("emperor", "bribe", to="harkonnen", amount=2).do("emperor", "shipment", **ship(1, TUEKS))
    assert table.view(None).winners == ()
    table.until("atreides", "shipment").default()
    assert (table.view(None).winners, table.p.phase, table.spice("harkonnen")) == (("emperor",), "mentat_pause", 2)


def test_with_no_winner_the_next_turn_begins():
    """WIN-1."""
    view = board(turn=9, emperor=FIVE[:2], guild=[], fremen=[]).at("mentat_pause").play().view(None)
    assert (view.turn, view.phase, view.winners) == (10, "storm", ())


@pytest.mark.parametrize(("count", "wins"), [(2, False), (3, True)])
def test_a_lone_faction_wins_with_three_strongholds(count, wins):
    """WIN-2, COUNT-3."""
    assert bool(winners(emperor=FIVE[:count], harkonnen=[], atreides=[])) == wins


@pytest.mark.parametrize(("count", "wins"), [(3, False), (4, True)])
def test_with_two_players_it_takes_four(count, wins):
    """COUNT-2."""
    assert bool(winners(emperor=FIVE[:count], harkonnen=[])) == wins


@pytest.mark.parametrize(
    ("mine", "allys", "wins"),
    [(FIVE[:3], [], False), (FIVE[:2], FIVE[2:3], False), (FIVE[:2], FIVE[2:4], True), (FIVE[:4], [], True)],
)
def test_allies_win_together_with_four_between_them(mine, allys, wins):
    """WIN-2, ALLY-3."""
    pair = {"emperor", "harkonnen"}
    assert winners(allies=pair, emperor=mine, harkonnen=allys, atreides=[]) == (pair if wins else set())


def test_a_shared_stronghold_counts_for_nobody_but_one_held_alone_in_storm_counts():
    """WIN-2, GEN-3."""
    assert winners(storm=10, emperor=FIVE[:3], harkonnen=[ARRAKEEN], atreides=[]) == set()
    assert winners(storm=10, emperor=FIVE[:3], harkonnen=[], atreides=[]) == {"emperor"}


@pytest.mark.parametrize(
    ("others", "winner"),
    [
        ({}, "fremen"),
        ({"fremen": [TABR, HABBANYA], "guild": [TUEKS], "emperor": [ARRAKEEN, CARTHAG]}, "fremen"),
        ({BG: [TUEKS]}, "fremen"),
        ({"guild": [TABR]}, "guild"),
        ({"fremen": [HABBANYA], BG: [HABBANYA]}, "guild"),
        ({"atreides": [TUEKS]}, "guild"),
        ({"emperor": [TUEKS]}, "guild"),
        ({"harkonnen": [TUEKS], "fremen": [TUEKS]}, "guild"),
    ],
)
def test_on_the_last_turn_the_fremen_win_if_the_sietches_are_safe_or_else_the_guild(others, winner):
    """WIN-3, WIN-4."""
    assert winners(turn=10, **{"fremen": [], "guild": []} | others) == {winner}


def test_even_their_ally_in_a_sietch_spoils_the_fremens_win():
    """WIN-3."""
    assert winners(turn=10, allies=("fremen", "emperor"), fremen=[], guild=[], emperor=[TABR]) == {"guild"}


def test_advisors_do_not_spoil_it():
    """WIN-3, ADV-3."""
    staged = position("fremen", "guild", BG, turn=10, advanced=True).forces("fremen", TABR, 1)
    assert staged.forces(BG, TABR, 1, advisors=True).at("mentat_pause").play().view(None).winners == ("fremen",)


def test_a_win_by_strongholds_comes_first():
    """WIN-3, WIN-4."""
    assert winners(turn=10, fremen=[], guild=[], bene_gesserit=FIVE[:3]) == {BG}


def test_with_no_guild_the_fremen_win_anyway():
    """WIN-4."""
    assert winners(turn=10, fremen=[], emperor=[TABR, TUEKS], atreides=[]) == {"fremen"}


@pytest.mark.parametrize(("winner", "spoiled"), [("fremen", []), ("guild", [TABR])])
def test_the_ally_shares_a_win_at_the_end_of_the_game(winner, spoiled):
    """WIN-4, ALLY-3."""
    situation = {"fremen": [], "guild": [], "emperor": [], "atreides": spoiled}
    assert winners(turn=10, allies=(winner, "emperor"), **situation) == {winner, "emperor"}


def test_with_neither_the_most_strongholds_win_and_all_who_tie():
    """WIN-5."""
    assert winners(turn=10, emperor=FIVE[:2], harkonnen=FIVE[2:3], atreides=[]) == {"emperor"}
    assert winners(turn=10, emperor=FIVE[:2], harkonnen=FIVE[2:4], atreides=FIVE[4:]) == {"emperor", "harkonnen"}


def test_each_counts_only_its_own_and_a_winners_ally_shares():
    """WIN-5."""
    situation = {"turn": 10, "emperor": FIVE[:2], "harkonnen": FIVE[2:3], "atreides": FIVE[3:4]}
    assert winners(allies=("harkonnen", "atreides"), **situation) == {"emperor"}
    assert winners(allies=("emperor", "atreides"), **situation) == {"emperor", "atreides"}


@pytest.mark.parametrize(
    ("predicted", "winner"), [(("emperor", 4), BG), (("emperor", 3), "emperor"), (("harkonnen", 4), "emperor")]
)
def test_a_true_prediction_takes_the_win(predicted, winner):
    """WIN-6, BG-1."""
    assert winners(turn=4, predicted=predicted, emperor=FIVE[:3], harkonnen=[], bene_gesserit=[]) == {winner}


@pytest.mark.parametrize(("ally", "predicted"), [(BG, "emperor"), ("harkonnen", "harkonnen")])
def test_they_win_alone_if_the_predicted_faction_is_any_of_the_winners(ally, predicted):
    """WIN-6: even their own ally."""
    situation = {"emperor": FIVE[:4], "harkonnen": [], BG: []}
    assert winners(allies=("emperor", ally), predicted=(predicted, 2), **situation) == {BG}


@pytest.mark.parametrize(("faction", "winner"), [("fremen", "fremen"), ("guild", "guild"), ("emperor", BG)])
def test_a_prediction_replaces_the_most_strongholds_but_never_a_special_victory(faction, winner):
    """WIN-6, WIN-5."""
    assert winners(turn=10, predicted=(faction, 10), **{faction: [ARRAKEEN], "harkonnen": [], BG: []}) == {winner}
