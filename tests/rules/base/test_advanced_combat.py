"""Spice in support, and elite forces."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group
from tests.rules.base.playing import (
    ARENA,
    SIETCH,
    battlefield,
    cancel,
    fight,
    offered,
    plan,
    ready_to_cancel,
    result,
    seal,
)


def army(faction, ordinary, elite=0, spice=0, against="guild"):
    staged = battlefield(faction, against, forces=(ordinary, 5), advanced=True)
    return staged.forces(faction, ARENA, elite=elite).spice(faction, spice)


def dials(table, seat):
    return offered(table, seat, "battle_plan", "dial")


@pytest.mark.parametrize(("spice", "highest"), [(0, 1.5), (1, 2), (2, 2.5), (3, 3), (9, 3)])
def test_a_force_is_worth_a_half_and_one_spice_makes_it_whole(spice, highest):
    """SUP-1, SUP-2."""
    table = army("emperor", 3, spice=spice).play()
    assert dials(table, "emperor") == [half / 2 for half in range(int(2 * highest) + 1)]
    assert table.refused("emperor", "battle_plan", **plan("caid", highest + 0.5)).rule == "SUP-2"


@pytest.mark.parametrize(("dial", "spice"), [(0, [0]), (0.5, [0]), (1, [0, 1]), (2, [1, 2]), (2.5, [2]), (3, [3])])
def test_dial_and_spice_must_fit_some_set_of_forces_exactly(dial, spice):
    """SUP-2."""
    table = army("emperor", 3, spice=9).play()
    assert offered(table, "emperor", "battle_plan", "spice", **plan("caid", dial)) == spice
    assert table.refused("emperor", "battle_plan", **plan("caid", dial, spice=spice[-1] + 1)).rule == "SUP-2"


def test_no_more_spice_can_be_committed_than_is_held():
    """SUP-1."""
    table = army("emperor", 5, spice=1).play()
    assert offered(table, "emperor", "battle_plan", "spice", **plan("caid", 2)) == [0, 1]


def test_the_basic_game_has_no_support():
    """SUP-1, BAT-5."""
    table = battlefield("emperor", "guild").spice("emperor", 5).play()
    assert offered(table, "emperor", "battle_plan", "spice", **plan("caid", 5)) == [0]


def test_an_ally_cannot_pay_for_support():
    """SUP-1, ALLY-4."""
    staged = battlefield("emperor", "guild", "fremen", advanced=True).allies("emperor", "fremen").spice("fremen", 9)
    table = staged.play().do("fremen", "pledge", amount=9)
    assert dials(table, "emperor")[-1] == 2.5


def test_spice_and_cards_in_a_sealed_plan_cannot_be_spent_elsewhere():
    """SUP-1, DEAL-3."""
    table = seal(army("emperor", 5, spice=5).play(), emperor=plan("caid", 3, spice=3))
    assert offered(table, "emperor", "bribe", "amount") == [1, 2]
    assert offered(table.do("emperor", "withdraw_plan"), "emperor", "bribe", "amount") == [1, 2, 3, 4, 5]


def test_half_a_point_decides_a_battle_and_both_sides_pay():
    """SUP-3, BAT-9."""
    table = army("emperor", 5, spice=5).spice("guild", 5).play()
    fight(table, emperor=plan("caid", 2, spice=2), guild=plan("esmar_tuek", 2.5, spice=1))
    assert (result(table).winner, result(table).totals) == ("guild", {"emperor": 5, "guild": 5.5})
    assert (table.spice("emperor"), table.spice("guild"), table.at("guild", "tanks").total) == (3, 4, 4)


@pytest.mark.parametrize(
    ("calls", "spice"), [(["emperor"], (6, 3)), (["guild"], (2, 8)), (["emperor", "guild"], (2, 3))]
)
def test_only_a_lone_traitor_caller_keeps_its_spice(calls, spice):
    """SUP-3, TRAI-2, TRAI-3."""
    staged = army("emperor", 5, spice=5).spice("guild", 5).traitors("emperor", "guild_rep").traitors("guild", "caid")
    table = fight(staged.play(), calls, emperor=plan("caid", 3, spice=3), guild=plan("guild_rep", 2, spice=2))
    assert (table.spice("emperor"), table.spice("guild")) == spice


def test_support_is_paid_in_an_explosion():
    """SUP-3, BAT-13."""
    table = army("emperor", 5, spice=5).spice("guild", 5).hand("guild", "lasgun", "shield").play()
    fight(
        table, emperor=plan("caid", 3, spice=3), guild=plan("guild_rep", 2, spice=2, weapon="lasgun", defense="shield")
    )
    assert (table.spice("emperor"), table.spice("guild")) == (2, 3)


@pytest.mark.parametrize("lost", [Forces(2, 1), Forces(3, 1), Forces(5, 0)])
def test_the_winner_chooses_among_the_sets_that_fit_its_plan(lost):
    """SUP-4: the rulebook's example."""
    table = fight(army("emperor", 5, 1, spice=1).play(), emperor=plan("caid", 3, spice=1), guild=plan("guild_rep"))
    assert offered(table, "emperor", "take_losses", "ordinary", elite=1) == [2, 3]
    assert offered(table, "emperor", "take_losses", "ordinary", elite=0) == [5]
    table.do("emperor", "take_losses", elite=lost.elite, ordinary=lost.ordinary)
    assert (table.at("emperor", "tanks"), table.at("emperor", SIETCH)) == (lost, Forces(5, 1) - lost)


@pytest.mark.parametrize(("spice", "values"), [(0, [0, 1, 2]), (1, [0, 1, 2, 3]), (2, [0, 1, 2, 3, 4])])
def test_a_sardaukar_is_worth_one_or_with_spice_two(spice, values):
    """EMP-4, SUP-1."""
    assert dials(army("emperor", 0, 2, spice).play(), "emperor") == values


def test_sardaukar_are_ordinary_against_the_fremen():
    """EMP-4."""
    assert dials(army("emperor", 0, 2, 9, against="fremen").play(), "emperor") == [0, 0.5, 1, 1.5, 2]


def test_a_karama_makes_sardaukar_ordinary_for_one_battle():
    """KAR-8, KAR-4, EMP-4."""
    staged = army("emperor", 0, 2, 9).forces("emperor", "tueks_sietch:5", elite=1).forces("guild", "tueks_sietch:5", 1)
    table = ready_to_cancel(staged, "guild", "sardaukar").play().do("emperor", "pick_battle", territory=SIETCH)
    assert dials(cancel(table, "guild"), "emperor") == [0, 0.5, 1, 1.5, 2]
    fight(table, emperor=plan("caid"), guild=plan("guild_rep")).do("guild", "karama", "pass")
    assert dials(table, "emperor") == [0, 1, 2]


@pytest.mark.parametrize("against", ["guild", "emperor"])
def test_fremen_fight_at_full_strength_without_spice_and_fedaykin_count_double(against):
    """FRE-11, FRE-12."""
    table = army("fremen", 1, 2, spice=3, against=against).play()
    assert dials(table, "fremen") == [0, 1, 2, 3, 4, 5]
    fight(table, fremen=plan("stilgar", 4), **{against: plan("caid" if against == "emperor" else "guild_rep")})
    assert (table.at("fremen", "tanks"), table.spice("fremen")) == (Forces(elite=2), 3)


@pytest.mark.parametrize(
    ("advantages", "values"),
    [
        (["fedaykin"], [0, 1, 2]),
        (["fight_without_spice"], [0, 0.5, 1, 1.5]),
        (["fedaykin", "fight_without_spice"], [0, 0.5, 1]),
    ],
)
def test_the_fremens_two_strengths_take_a_karama_each(advantages, values):
    """KAR-9, FRE-11, FRE-12."""
    staged = army("fremen", 1, 1)
    for advantage in advantages:
        ready_to_cancel(staged, "guild", advantage)
    table = staged.play()
    for _ in advantages:
        cancel(table, "guild")
    assert dials(table, "fremen") == values


def test_a_plan_that_names_no_spice_commits_the_least_that_fits():
    """SUP-2."""
    table = fight(army("emperor", 3, spice=9).play(), emperor=plan("caid", 2), guild=plan("guild_rep"))
    assert table.spice("emperor") == 8


def test_support_once_paid_holds_no_more_spice_back():
    """SUP-3, DEAL-3."""
    table = army("emperor", 5, spice=5).hand("emperor", "shield").play()
    fight(table, emperor=plan("caid", 3, spice=3, defense="shield"), guild=plan("guild_rep"))
    assert (table.asked, offered(table, "emperor", "bribe", "amount")) == ([("emperor", "keep_cards")], [1, 2])


def test_a_pledge_shrinks_when_support_is_paid_and_not_when_it_is_sealed():
    """SUP-1, ALLY-4, INFO-3: or the ally could read the plan's spice from it."""
    staged = battlefield("emperor", "guild", "fremen", advanced=True).allies("emperor", "fremen").spice("emperor", 5)
    table = seal(staged.play().do("emperor", "pledge", amount=5), emperor=plan("caid", 3, spice=3))
    assert table.view("fremen").me.ally_pledge == 5
    assert table.do("emperor", "bribe", amount=1).view("fremen").me.ally_pledge == 4
    assert fight(table, guild=plan("guild_rep")).view("fremen").me.ally_pledge == 1


def test_the_winner_picks_the_sectors_of_each_kind_of_loss():
    """BAT-11, SUP-4."""
    staged = battlefield("fremen", "guild", forces=(1, 1), at="pasty_mesa:5", advanced=True)
    table = staged.forces("fremen", "pasty_mesa:6", elite=1).forces("fremen", "pasty_mesa:7", elite=1).play()
    fight(table, fremen=plan("stilgar", 3), guild=plan("guild_rep"))
    options = table.options("fremen", "take_losses")
    assert list(options.fields[-1].available) == ["pasty_mesa:5"]
    assert list(options.next.available) == ["pasty_mesa:6", "pasty_mesa:7"]
    assert "lose" in table.game.prompt("fremen", table.prompt_id("fremen", "take_losses")).text
    table.do("fremen", "take_losses", elite_from=group("pasty_mesa:7", elite=1))
    assert (table.at("fremen", "pasty_mesa"), table.at("fremen", "pasty_mesa:6")) == (Forces(0, 1), Forces(0, 1))


@pytest.mark.parametrize("advantage", ["fedaykin", "fight_without_spice"])
def test_the_fremens_strengths_open_no_window_in_a_strangers_battle(advantage):
    """KAR-9, FRE-11, FRE-12."""
    table = ready_to_cancel(battlefield("emperor", "guild", "fremen", advanced=True), "guild", advantage).play()
    assert table.asked == [("emperor", "battle_plan"), ("guild", "battle_plan")]
