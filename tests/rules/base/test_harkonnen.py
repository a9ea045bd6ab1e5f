"""Traitors for an ally, and captured leaders."""

import pytest

from tests.rules.base.playing import (
    ATREIDES_FIVE,
    EMPERORS_FIVE,
    SIETCH,
    battlefield,
    cancel,
    dead,
    fight,
    known_to,
    offered,
    plan,
    ready_to_cancel,
    result,
    seal,
    seen,
)

HARKONNEN_FIVE = ("beast_rabban", "captain_iakin_nefud", "feyd_rautha", "piter_de_vries", "umman_kudu")


def duel(**rules):
    return battlefield("harkonnen", "emperor", "guild", **{"advanced": True} | rules)


def second_front(staged, **wishes):
    staged.forces("harkonnen", "sietch_tabr:14", 1).forces("emperor", "sietch_tabr:14", 1)
    return staged.play(**wishes).do("harkonnen", "pick_battle", territory=SIETCH)


def win(table):
    return fight(table, harkonnen=plan("feyd_rautha"), emperor=plan("bashar"))


def capture(table, fate):
    return win(table).do("harkonnen", "capture", "use").do("harkonnen", "captive", fate)


def leaders(table, seat):
    return offered(table, seat, "battle_plan", "leader")


def for_an_ally():
    return battlefield("guild", "emperor", "harkonnen").allies("guild", "harkonnen").traitors("harkonnen", "caid")


def test_the_harkonnen_call_a_traitor_for_their_ally_who_wins_and_is_paid():
    """HAR-3."""
    table = fight(for_an_ally().play(), calls=["harkonnen"], guild=plan("guild_rep", 1), emperor=plan("caid", 5))
    assert (result(table).winner, table.at("guild", SIETCH).total) == ("guild", 5)
    assert (table.spice("guild"), table.spice("harkonnen"), dead(table)) == (3, 0, ["caid"])


def test_their_call_and_the_opponents_make_two():
    """HAR-3, TRAI-3."""
    table = for_an_ally().traitors("emperor", "guild_rep").play()
    fight(table, calls=["harkonnen", "emperor"], guild=plan("guild_rep"), emperor=plan("caid"))
    assert (result(table).winner, dead(table)) == (None, ["caid", "guild_rep"])


def test_no_other_ally_calls_and_the_harkonnen_call_for_nobody_else():
    """HAR-3."""
    staged = battlefield("guild", "emperor", "fremen", "harkonnen").allies("guild", "fremen")
    table = seal(staged.play(), guild=plan("guild_rep"), emperor=plan("caid"))
    assert table.asked == [("guild", "call_traitor"), ("emperor", "call_traitor")]


def test_a_karama_makes_the_battle_resolve_without_the_call_for_an_ally():
    """KAR-11, HAR-3."""
    table = ready_to_cancel(for_an_ally(), "emperor", "traitor_for_ally").play()
    cancel(fight(table, calls=["harkonnen"], guild=plan("guild_rep"), emperor=plan("caid")), "emperor")
    assert (result(table).winner, dead(table)) == ("emperor", [])


def test_the_opponents_call_stands_when_the_call_for_an_ally_is_cancelled():
    """KAR-11, TRAI-2."""
    table = ready_to_cancel(for_an_ally().traitors("emperor", "guild_rep"), "emperor", "traitor_for_ally").play()
    cancel(fight(table, calls=["harkonnen", "emperor"], guild=plan("guild_rep"), emperor=plan("caid")), "emperor")
    assert (result(table).winner, result(table).by, dead(table)) == ("emperor", "traitor", ["guild_rep"])


def test_their_allys_own_call_cannot_be_cancelled():
    """KAR-5, HAR-3."""
    table = ready_to_cancel(for_an_ally().traitors("guild", "bashar"), "emperor", "karama").play()
    assert result(fight(table, calls=["guild"], guild=plan("guild_rep"), emperor=plan("bashar"))).by == "traitor"


def test_their_own_call_cannot_be_cancelled():
    """KAR-5."""
    table = ready_to_cancel(duel(advanced=False).traitors("harkonnen", "caid"), "emperor", "karama").play()
    assert result(fight(table, calls=["harkonnen"], harkonnen=plan("umman_kudu"), emperor=plan("caid"))).by == "traitor"


def test_a_captive_is_drawn_from_the_losers_living_leaders_the_one_just_fielded_included():
    """HAR-4."""
    table = win(duel().dead("caid").play()).do("harkonnen", "capture", "use")
    assert sorted(table.events("lots_drawn")[-1].order) == [each for each in EMPERORS_FIVE if each != "caid"]


def test_a_win_by_traitor_gives_a_capture_too():
    """HAR-4."""
    table = duel().traitors("harkonnen", "caid").play()
    fight(table, calls=["harkonnen"], harkonnen=plan("umman_kudu"), emperor=plan("caid"))
    assert table.do("harkonnen", "capture", "decline").events("leader_captured") == []


def test_there_is_no_capture_after_a_defeat_an_allys_win_or_in_the_basic_game():
    """HAR-4."""
    defeat = fight(duel().play(), harkonnen=plan("umman_kudu"), emperor=plan("caid"))
    ally = battlefield("guild", "emperor", "harkonnen", advanced=True).allies("guild", "harkonnen").play()
    fight(ally, guild=plan("staban_tuek"), emperor=plan("caid"))
    assert [table.p.phase for table in (defeat, ally, win(duel(advanced=False).play()))] == ["storm"] * 3


def test_the_kwisatz_haderach_is_never_captured():
    """KH-4, HAR-4."""
    table = battlefield("harkonnen", "atreides", advanced=True).play()
    fight(table, harkonnen=plan("feyd_rautha"), atreides=plan("duncan_idaho")).do("harkonnen", "capture", "use")
    assert sorted(table.events("lots_drawn")[-1].order) == list(ATREIDES_FIVE)


def test_a_karama_stops_a_capture_before_the_leader_is_drawn():
    """KAR-11, HAR-4."""
    table = win(ready_to_cancel(duel(), "emperor", "capture").play()).do("harkonnen", "capture", "use")
    assert (cancel(table, "emperor").events("lots_drawn"), table.p.phase) == ([], "storm")


@pytest.mark.parametrize(("before", "after"), [(0, 2), (1, 2), (2, 3)])
def test_an_execution_pays_two_and_counts_as_at_least_a_second_death(before, after):
    """HAR-5, REV-3."""
    staged = duel()
    staged.p.leaders["hasimir_fenring"].deaths = before
    table = capture(staged.play(leader=["hasimir_fenring"]), "execute")
    disc = table.view("emperor").leaders["hasimir_fenring"]
    assert (table.spice("harkonnen"), disc.dead, disc.deaths, disc.holder) == (2, True, after, "emperor")


def test_an_executed_leader_revived_by_a_ghola_may_fight_anywhere():
    """CARD-10, HAR-5."""
    table = capture(second_front(duel().hand("emperor", "tleilaxu_ghola"), leader=["bashar"]), "execute")
    assert "bashar" in leaders(table.do("emperor", "tleilaxu_ghola", "leader", leader="bashar"), "emperor")


@pytest.mark.parametrize("fate", ["keep", "execute"])
def test_others_learn_that_a_leader_was_taken_but_not_which(fate):
    """INFO-8."""
    one, other = (capture(duel().play(leader=[leader]), fate) for leader in ("caid", "burseg"))
    assert known_to(one, "guild") == known_to(other, "guild")
    assert [each["faction"] for each in seen(one, "guild", "leader_captured")] == ["emperor"]
    assert [seen(one, seat, "leader_captured")[0]["leader"] for seat in ("harkonnen", "emperor")] == ["caid"] * 2


def test_a_kept_captive_leads_the_harkonnen_in_one_battle_and_goes_home():
    """HAR-6, INFO-8."""
    table = capture(second_front(duel(), leader=["hasimir_fenring"]), "keep")
    assert "hasimir_fenring" not in leaders(table, "emperor")
    seal(table, harkonnen=plan("hasimir_fenring"), emperor=plan("caid"))
    assert table.view("guild").leaders["hasimir_fenring"].holder == "harkonnen"
    fight(table).until("harkonnen", "dial_storm")
    assert result(table).totals == {"harkonnen": 6, "emperor": 3}
    assert table.view("guild").leaders["hasimir_fenring"].holder == "emperor"


def test_a_captive_who_has_fought_elsewhere_this_turn_is_not_available():
    """HAR-6, BAT-7."""
    assert "bashar" not in leaders(capture(second_front(duel(), leader=["bashar"]), "keep"), "harkonnen")


def test_a_captive_that_is_not_fielded_stays():
    """HAR-6."""
    table = fight(duel().captive("staban_tuek").play(), harkonnen=plan("umman_kudu"), emperor=plan("caid"))
    assert table.view("guild").leaders["staban_tuek"].holder == "harkonnen"


def test_a_captive_that_dies_goes_to_its_owners_tanks():
    """HAR-6, BAT-12."""
    table = duel().captive("staban_tuek").hand("emperor", "stunner").play()
    fight(table, harkonnen=plan("staban_tuek"), emperor=plan("caid", weapon="stunner"))
    disc = table.view(None).leaders["staban_tuek"]
    assert (disc.holder, disc.dead, table.spice("emperor")) == ("guild", True, 5)


@pytest.mark.parametrize(("fallen", "holder"), [(3, "harkonnen"), (4, "guild")])
def test_captives_go_home_when_the_fifth_harkonnen_leader_dies(fallen, holder):
    """HAR-7."""
    table = duel().captive("staban_tuek").dead(*HARKONNEN_FIVE[:fallen]).hand("emperor", "stunner").play()
    fight(table, harkonnen=plan("umman_kudu"), emperor=plan("caid", weapon="stunner"))
    assert table.view("guild").leaders["staban_tuek"].holder == holder


@pytest.mark.parametrize(("cards", "actions"), [([], ["keep_quiet"]), (["caid"], ["keep_quiet", "call"])])
def test_a_captive_is_called_traitor_only_by_the_holder_of_its_card(cards, actions):
    """HAR-8."""
    table = seal(
        duel().captive("caid").traitors("emperor", *cards).play(), harkonnen=plan("caid"), emperor=plan("bashar")
    )
    assert offered(table, "emperor", "call_traitor", "action") == actions
