"""Revival, and the advantages and cards that add to it."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, position
from tests.rules.base.playing import (
    ATREIDES_FIVE,
    EMPERORS_FIVE,
    battlefield,
    cancel,
    fight,
    offered,
    plan,
    ready_to_cancel,
    seal,
)


def revival(*factions, **rules):
    return position(*(factions or ("emperor", "guild")), **rules).at("revival")


def revivable_leaders(table, seat):
    return offered(table, seat, "revive", "leader", action="revive")[1:]


@pytest.mark.parametrize(
    ("faction", "price"),
    [("atreides", 2), ("bene_gesserit", 4), ("emperor", 4), ("fremen", 0), ("guild", 4), ("harkonnen", 2)],
)
def test_three_forces_return_the_first_free_and_the_rest_at_two_each(faction, price):
    """REV-1."""
    table = revival(faction, "emperor" if faction == "guild" else "guild").tanks(faction, 5).spice(faction, 9).play()
    assert table.refused(faction, "revive", "revive", ordinary=4).rule == "REV-1"
    table.do(faction, "revive", "revive", ordinary=3)
    assert (table.at(faction, "reserves").total, table.at(faction, "tanks").total) == (18, 2)
    assert [table.spice(each) for each in table.p.seats] == [9 - price, 0]


@pytest.mark.parametrize(("spice", "most"), [(0, 1), (1, 1), (2, 2), (3, 2)])
def test_no_more_return_than_can_be_paid_for(spice, most):
    """REV-1."""
    table = revival().tanks("guild", 5).spice("guild", spice).play()
    assert offered(table, "guild", "revive", "ordinary", action="revive")[-1] == most


def test_splitting_a_revival_changes_neither_the_limit_nor_the_price():
    """REV-1."""
    table = revival().tanks("guild", 5).spice("guild", 9).play()
    for _ in range(3):
        table.do("guild", "revive", "revive", ordinary=1, more=True)
    assert (table.spice("guild"), offered(table, "guild", "revive", "ordinary", action="revive")) == (5, [0])


def test_factions_revive_in_any_order():
    """REV-1."""
    table = revival().tanks("emperor", 2).tanks("guild", 2).play().do("guild", "revive", "take_free")
    assert (table.at("guild", "tanks").total, table.asked) == (1, [("emperor", "revive")])
    assert table.do("emperor", "revive", "done").at("emperor", "tanks").total == 2


def test_an_ally_cannot_pay_for_a_revival():
    """ALLY-4."""
    staged = revival("guild", "harkonnen", "emperor").allies("guild", "harkonnen").tanks("guild", 5)
    table = staged.spice("harkonnen", 9).play().do("harkonnen", "pledge", amount=9)
    table.refused("guild", "revive", "revive", ordinary=2)
    table.refused("guild", "revive", "revive", ordinary=1, extra_ordinary=1)
    assert table.spice("harkonnen") == 9


def test_one_leader_a_turn_returns_for_its_strength_and_can_fight_at_once():
    """REV-2."""
    table = battlefield("emperor", "guild").dead(*EMPERORS_FIVE).spice("emperor", 5).at("revival").play()
    assert revivable_leaders(table, "emperor") == ["bashar", "burseg", "caid", "captain_aramsham"]
    table.do("emperor", "revive", "revive", leader="caid", more=True)
    assert (table.spice("emperor"), table.p.phase) == (2, "shipment_movement")
    assert offered(table.until("emperor", "battle_plan"), "emperor", "battle_plan", "leader") == ["caid"]


def test_a_second_leader_is_refused():
    """REV-2."""
    table = revival().dead(*EMPERORS_FIVE).tanks("emperor", 1).spice("emperor", 9).play()
    table.do("emperor", "revive", "revive", leader="caid", more=True).refused(
        "emperor", "revive", "revive", leader="bashar"
    )
    assert table.spice("emperor") == 6


@pytest.mark.parametrize(
    ("deaths", "alive", "open_"),
    [
        ((1, 1, 1, 1, 0), ["hasimir_fenring"], []),
        ((1, 1, 1, 1, 1), [], list(EMPERORS_FIVE)),
        ((1, 1, 1, 1, 1), ["bashar", "burseg", "caid"], ["captain_aramsham", "hasimir_fenring"]),
        ((2, 1, 1, 1, 1), [], list(EMPERORS_FIVE[1:])),
        ((2, 2, 2, 2, 1), ["hasimir_fenring"], []),
        ((2, 2, 2, 2, 2), ["bashar"], list(EMPERORS_FIVE[1:])),
    ],
)
def test_a_leader_returns_only_when_none_of_the_five_has_died_less_often(deaths, alive, open_):
    """REV-3."""
    staged = revival().tanks("emperor", 1).spice("emperor", 9)
    for leader, count in zip(EMPERORS_FIVE, deaths, strict=True):
        staged.dead(leader, deaths=count).p.leaders[leader].dead = leader not in alive
    assert revivable_leaders(staged.play(), "emperor") == open_


def test_a_living_captive_does_not_hold_up_the_others():
    """REV-3."""
    staged = revival("emperor", "harkonnen", advanced=True).dead(*EMPERORS_FIVE[:4]).captive("hasimir_fenring")
    assert revivable_leaders(staged.spice("emperor", 9).play(), "emperor") == list(EMPERORS_FIVE[:4])


@pytest.mark.parametrize(("faction", "price"), [("emperor", 4), ("fremen", 0)])
def test_one_elite_a_turn_returns_as_one_force(faction, price):
    """REV-4."""
    table = revival(faction, "guild", advanced=True).tanks(faction, 4, 3).spice(faction, 9).play()
    assert table.refused(faction, "revive", "revive", elite=2).rule == "REV-4"
    table.refused(faction, "revive", "revive", elite=1, ordinary=3)
    table.do(faction, "revive", "revive", elite=1, ordinary=2)
    assert (table.at(faction, "tanks"), table.spice(faction)) == (Forces(2, 2), 9 - price)


def test_the_one_elite_is_counted_over_all_means_together():
    """REV-4, CARD-10, SPK-3."""
    table = revival(advanced=True).tanks("emperor", 6, 3).hand("emperor", "tleilaxu_ghola", "karama").play()
    table.refused("emperor", "tleilaxu_ghola", forces=group("tanks", 0, 2))
    table.do("emperor", "tleilaxu_ghola", forces=group("tanks", 0, 1))
    table.refused("emperor", "imperial_revival", forces=group("tanks", 0, 1))
    table.refused("emperor", "revive", "revive", elite=1)
    table.do("emperor", "revive", "done").until("emperor", "revive")
    assert table.do("emperor", "revive", "revive", elite=1).at("emperor", "tanks") == Forces(6, 1)


def test_a_faction_with_no_reserves_can_play_a_ghola_and_ship():
    """CARD-10, GEN-8: it is asked whatever it holds."""
    scene = position("atreides", "guild").tanks("atreides", 20).spice("atreides", 2).turn_of("atreides")
    assert scene.play().asked == [("atreides", "shipment")]
    table = scene.hand("atreides", "tleilaxu_ghola").play().do("atreides", "tleilaxu_ghola", forces=group("tanks", 2))
    table.do("atreides", "shipment", "ship", to="arrakeen:10", forces=group("reserves", 2))


def test_a_ghola_revives_five_forces_free_on_top_of_the_normal_revival():
    """CARD-10."""
    table = revival().tanks("guild", 9).hand("guild", "tleilaxu_ghola").play()
    table.refused("guild", "tleilaxu_ghola", forces=group("tanks", 6))
    table.do("guild", "tleilaxu_ghola", forces=group("tanks", 5)).do("guild", "revive", "take_free")
    assert (table.at("guild", "tanks").total, table.p.piles["discard"]) == (3, ["tleilaxu_ghola"])


def test_a_ghola_revives_one_own_leader_at_any_time_whatever_the_count_of_deaths():
    """CARD-10, REV-3."""
    table = revival().dead("guild_rep", "caid", deaths=2).hand("guild", "tleilaxu_ghola").at("storm").play()
    table.refused("guild", "tleilaxu_ghola", "leader", leader="caid")
    table.do("guild", "tleilaxu_ghola", "leader", leader="guild_rep")
    assert not table.view(None).leaders["guild_rep"].dead


def test_a_ghola_cannot_be_played_between_the_reveal_and_the_end_of_a_battle():
    """CARD-10."""
    table = battlefield("emperor", "guild").dead("staban_tuek").hand("guild", "tleilaxu_ghola").play()
    assert "tleilaxu_ghola" in seal(table, guild=plan("guild_rep")).standing("guild")
    assert "tleilaxu_ghola" not in seal(table, emperor=plan("caid")).standing("guild")
    assert "tleilaxu_ghola" in fight(table).standing("guild")


def emperors_ally():
    return revival("guild", "emperor", "harkonnen").allies("guild", "emperor").tanks("guild", 9).spice("emperor", 9)


def test_the_emperor_may_pay_for_three_more_of_an_allys_forces():
    """EMP-3, ALLY-3: only as far as they have agreed to."""
    table = emperors_ally().spice("guild", 4).play()
    table.refused("guild", "revive", "revive", extra_ordinary=1)
    table.do("emperor", "pledge", amount=9).refused("guild", "revive", "revive", extra_ordinary=4)
    table.do("guild", "revive", "revive", ordinary=3, extra_ordinary=3)
    assert (table.at("guild", "tanks").total, table.spice("guild"), table.spice("emperor")) == (3, 0, 3)


def test_a_karama_stops_the_emperors_extra_revivals_for_the_turn():
    """KAR-8, KAR-4, EMP-3: nothing is spent, and the ally chooses again."""
    table = ready_to_cancel(emperors_ally(), "harkonnen", "extra_revival").play().do("emperor", "pledge", amount=9)
    cancel(table.do("guild", "revive", "revive", ordinary=1, extra_ordinary=2), "harkonnen")
    table.refused("guild", "revive", "revive", extra_ordinary=1)
    table.do("guild", "revive", "take_free")
    assert (table.at("guild", "tanks").total, table.spice("emperor")) == (8, 9)


def fremens_ally():
    return revival("guild", "fremen", "harkonnen").allies("guild", "fremen").tanks("guild", 9)


def test_the_fremen_let_their_ally_revive_three_free():
    """FRE-6."""
    assert fremens_ally().play().do("guild", "revive", "take_free").at("guild", "tanks").total == 6


def test_an_alliance_advantage_needs_its_owners_agreement():
    """ALLY-3, FRE-6."""
    table = fremens_ally().play().do("fremen", "withhold", advantages=["fremen_revival"])
    assert table.do("guild", "revive", "take_free").at("guild", "tanks").total == 8


def test_a_karama_leaves_the_fremens_ally_its_own_rate():
    """KAR-9, FRE-6."""
    table = ready_to_cancel(fremens_ally(), "harkonnen", "fremen_revival").play().do("guild", "revive", "take_free")
    assert cancel(table, "harkonnen").do("guild", "revive", "take_free").at("guild", "tanks").total == 8


def test_the_emperors_special_karama_revives_three_forces_beyond_the_normal_revival():
    """SPK-3, SPK-1."""
    table = revival(advanced=True).tanks("emperor", 9).spice("emperor", 4).hand("emperor", "karama", "karama").play()
    table.refused("emperor", "imperial_revival", forces=group("tanks", 4))
    table.do("emperor", "imperial_revival", forces=group("tanks", 3))
    assert (table.hand("emperor"), "imperial_revival" in table.standing("emperor")) == (["karama"], False)
    assert table.do("emperor", "revive", "revive", ordinary=3).at("emperor", "tanks").total == 3


def test_the_emperors_special_karama_revives_any_one_leader_and_only_in_revival():
    """SPK-3."""
    staged = revival(advanced=True).dead("hasimir_fenring").hand("emperor", "karama")
    assert not staged.play().do("emperor", "imperial_revival", "leader").p.leaders["hasimir_fenring"].dead
    assert "imperial_revival" not in staged.at("bidding").play().standing("emperor")


@pytest.mark.parametrize(("fallen", "deaths", "may"), [(5, 1, True), (4, 1, False), (5, 2, False)])
def test_the_kwisatz_haderach_is_revived_like_a_leader_for_two(fallen, deaths, may):
    """KH-4, REV-3."""
    staged = revival("atreides", "guild", advanced=True).dead(*ATREIDES_FIVE[:fallen]).spice("atreides", 2)
    table = staged.dead("kwisatz_haderach", deaths=deaths).play()
    assert ("kwisatz_haderach" in revivable_leaders(table, "atreides")) == may
    if may:
        table.do("atreides", "revive", "revive", leader="kwisatz_haderach")
        assert (table.p.leaders["kwisatz_haderach"].dead, table.spice("atreides")) == (False, 0)


def test_a_living_kwisatz_haderach_does_not_hold_up_the_five_and_a_ghola_revives_a_dead_one():
    """KH-4, CARD-10."""
    staged = revival("atreides", "guild", advanced=True).spice("atreides", 9)
    assert revivable_leaders(staged.dead(*ATREIDES_FIVE).play(), "atreides") == list(ATREIDES_FIVE)
    table = staged.dead("kwisatz_haderach", deaths=2).hand("atreides", "tleilaxu_ghola").play()
    table.do("atreides", "tleilaxu_ghola", "leader", leader="kwisatz_haderach")
    assert not table.p.leaders["kwisatz_haderach"].dead
