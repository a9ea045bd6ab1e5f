"""Spice from CHOAM, and spice from the ground."""

import pytest

from tests.kit import position
from tests.rules.base.playing import cancel, offered, ready_to_cancel, seen


def collection(**rules):
    return position("emperor", "guild", **rules).at("collection")


@pytest.mark.parametrize(("before", "after"), [(0, 2), (1, 2), (2, 2), (3, 3)])
def test_charity_makes_a_poor_faction_up_to_two_in_public(before, after):
    """CHAR-1."""
    table = position("emperor", "guild").spice("emperor", before).spice("guild", 9).at("charity").play()
    assert table.spice("emperor") == after
    assert [each["amount"] for each in seen(table, None, "spice_paid")] == [after - before] * (before < 2)


def test_charity_may_be_declined():
    """CHAR-1."""
    table = position("emperor", "guild").order("emperor", "charity", "ask").at("charity").play()
    assert table.do("emperor", "charity", "pass").spice("emperor") == 0


def test_charity_is_claimed_once_a_turn_and_waiting_bribes_do_not_count():
    """CHAR-1."""
    staged = position("emperor", "guild").order("guild", "charity", "ask").at("charity")
    table = staged.play().do("emperor", "bribe", amount=2).do("guild", "charity", "play")
    assert (table.p.phase, table.spice("emperor"), table.spice("guild")) == ("bidding", 0, 2)


def test_a_faction_with_two_spice_has_nothing_to_claim():
    """CHAR-1."""
    table = position("emperor", "guild", strict_windows=True).spice("emperor", 2).at("charity").play()
    assert offered(table, "emperor", "charity", "action") == ["pass"]


@pytest.mark.parametrize(("advanced", "before", "after"), [(True, 0, 2), (True, 1, 3), (True, 9, 11), (False, 9, 9)])
def test_the_advanced_bene_gesserit_always_take_two(advanced, before, after):
    """BG-5."""
    table = position("bene_gesserit", "guild", advanced=advanced).spice("bene_gesserit", before).at("charity").play()
    assert table.spice("bene_gesserit") == after


@pytest.mark.parametrize(("before", "after"), [(1, 2), (9, 9)])
def test_a_karama_leaves_the_bene_gesserit_only_ordinary_charity(before, after):
    """KAR-7, BG-5, CHAR-1."""
    staged = position("bene_gesserit", "guild", advanced=True).spice("bene_gesserit", before).at("charity")
    assert cancel(ready_to_cancel(staged, "guild", "charity_always").play(), "guild").spice("bene_gesserit") == after


@pytest.mark.parametrize(
    ("city", "forces", "taken"),
    [("sietch_tabr:14", 2, 4), ("arrakeen:10", 2, 6), ("carthag:11", 2, 6), ("sietch_tabr:14", 5, 8)],
)
def test_each_force_collects_two_or_with_a_city_three(city, forces, taken):
    """COL-1."""
    table = collection().forces("guild", "red_chasm:7", forces).forces("guild", city, 1).spice("red_chasm:7", 8).play()
    assert (table.spice("guild"), table.p.spice.get("red_chasm:7", 0)) == (taken, 8 - taken)


def test_forces_collect_only_from_their_own_sector():
    """COL-1."""
    table = collection().forces("guild", "old_gap:9", 3).forces("guild", "old_gap:10", 1).spice("old_gap:10", 6).play()
    assert (table.spice("guild"), table.p.spice) == (2, {"old_gap:10": 4})


def test_an_elite_collects_as_one_force():
    """COL-1, EMP-4."""
    table = collection(advanced=True).forces("emperor", "red_chasm:7", elite=1).spice("red_chasm:7", 8).play()
    assert table.spice("emperor") == 2


@pytest.mark.parametrize(("storm", "shares"), [(1, (6, 2)), (3, (2, 6))])
def test_two_factions_at_one_location_collect_in_storm_order(storm, shares):
    """COL-1."""
    staged = collection(storm=storm).forces("emperor", "red_chasm:7", 3).forces("guild", "red_chasm:7", 3)
    table = staged.spice("red_chasm:7", 8).play()
    assert (table.spice("emperor"), table.spice("guild")) == shares


@pytest.mark.parametrize(
    ("stronghold", "income"), [("arrakeen:10", 2), ("carthag:11", 2), ("tueks_sietch:5", 1), ("sietch_tabr:14", 0)]
)
def test_three_strongholds_pay_an_income_in_the_advanced_game(stronghold, income):
    """COL-2."""
    assert collection(advanced=True).forces("guild", stronghold, 3).play().spice("guild") == income
    assert collection().forces("guild", stronghold, 3).play().spice("guild") == 0


def test_two_factions_sharing_a_city_in_storm_both_get_its_rate_and_income():
    """COL-3."""
    staged = collection(advanced=True, storm=10)
    for faction, place in (("emperor", "red_chasm:7"), ("guild", "funeral_plain:15")):
        staged.forces(faction, "arrakeen:10", 1).forces(faction, place, 1).spice(place, 6)
    table = staged.play()
    assert (table.spice("emperor"), table.spice("guild")) == (5, 5)
