"""Traitor calls."""

import pytest

from tests.rules.base.playing import SIETCH, battlefield, dead, fight, known_to, offered, plan, result, seal, seen


def betrayal(**rules):
    return battlefield("emperor", "guild", **rules).traitors("guild", "hasimir_fenring")


def test_both_sides_are_asked_together_whether_or_not_they_hold_a_match():
    """TRAI-1."""
    table = seal(betrayal().play(), emperor=plan("hasimir_fenring"), guild=plan("guild_rep"))
    assert table.asked == [("emperor", "call_traitor"), ("guild", "call_traitor")]
    assert offered(table, "guild", "call_traitor", "action") == ["keep_quiet", "call"]
    assert table.refused("emperor", "call_traitor", "call").rule == "TRAI-1"


def test_a_call_stays_secret_until_both_have_decided():
    """TRAI-1."""
    called, quiet = (
        seal(betrayal().play(), emperor=plan("hasimir_fenring"), guild=plan("guild_rep")) for _ in range(2)
    )
    called.do("guild", "call_traitor", "call")
    quiet.do("guild", "call_traitor", "keep_quiet")
    assert known_to(called, "emperor") == known_to(quiet, "emperor")
    assert [seen(table, "guild", "traitor_call_sealed")[0]["calls"] for table in (called, quiet)] == [True, False]


def test_a_holder_may_keep_quiet():
    """TRAI-1, INFO-3."""
    table = fight(betrayal().play(), emperor=plan("hasimir_fenring"), guild=plan("guild_rep"))
    assert (result(table).winner, dead(table)) == ("emperor", [])
    assert table.view("emperor").factions["guild"].revealed_traitors == []


def test_a_lone_caller_wins_and_loses_nothing():
    """TRAI-2: the weapon aimed at its leader does nothing, and the bank pays for the traitor alone."""
    table = betrayal().hand("emperor", "stunner", "snooper").play()
    emperor = plan("hasimir_fenring", 5, weapon="stunner", defense="snooper")
    fight(table, calls=["guild"], emperor=emperor, guild=plan("guild_rep", 4))
    assert (result(table).winner, result(table).by, dead(table)) == ("guild", "traitor", ["hasimir_fenring"])
    assert (table.at("guild", SIETCH).total, table.spice("guild")) == (5, 6)
    assert (table.at("emperor", "tanks").total, table.hand("emperor"), table.spice("emperor")) == (5, [], 0)
    assert {each.rule for each in table.events("forces_killed") + table.events("leader_killed")} == {"TRAI-2"}


def test_a_call_beats_an_explosion():
    """TRAI-2, BAT-13."""
    table = betrayal().hand("emperor", "lasgun").hand("guild", "shield").play()
    fight(
        table,
        calls=["guild"],
        emperor=plan("hasimir_fenring", weapon="lasgun"),
        guild=plan("guild_rep", defense="shield"),
    ).do("guild", "keep_cards")
    assert (dead(table), table.at("guild", SIETCH).total, table.hand("guild")) == (["hasimir_fenring"], 5, ["shield"])


@pytest.mark.parametrize(("discard", "hand"), [([], ["cheap_hero", "kulon"]), (["cheap_hero"], ["kulon"])])
def test_a_caller_may_keep_even_its_cheap_hero(discard, hand):
    """TRAI-2."""
    table = betrayal().hand("guild", "cheap_hero", "kulon").play()
    fight(table, calls=["guild"], emperor=plan("hasimir_fenring"), guild=plan("cheap_hero", weapon="kulon"))
    assert table.do("guild", "keep_cards", discard=discard).hand("guild") == hand


def test_when_both_call_both_lose_everything_and_nobody_is_paid():
    """TRAI-3: the spice on the ground is no part of it."""
    staged = betrayal(at="red_chasm:7").traitors("emperor", "guild_rep").spice("red_chasm:7", 8)
    table = staged.hand("emperor", "shield").hand("guild", "kulon").play()
    fight(
        table,
        calls=["emperor", "guild"],
        emperor=plan("hasimir_fenring", defense="shield"),
        guild=plan("guild_rep", weapon="kulon"),
    )
    assert (result(table).winner, result(table).by) == (None, "both_traitors")
    assert dead(table) == ["guild_rep", "hasimir_fenring"]
    assert [(table.at(e, "tanks").total, table.hand(e), table.spice(e)) for e in table.p.seats] == [(5, [], 0)] * 2
    assert table.p.spice == {"red_chasm:7": 8}
    assert {each.rule for each in table.events("forces_killed") + table.events("leader_killed")} == {"TRAI-3"}


def test_a_called_traitor_is_public_and_works_again_after_a_revival():
    """TRAI-4, CARD-10."""
    staged = betrayal().forces("emperor", "tueks_sietch:5", 1).forces("guild", "tueks_sietch:5", 1)
    table = staged.hand("emperor", "tleilaxu_ghola").play().do("emperor", "pick_battle", territory=SIETCH)
    fight(table, calls=["guild"], emperor=plan("hasimir_fenring"), guild=plan("guild_rep"))
    assert table.view(None).factions["guild"].revealed_traitors == ["hasimir_fenring"]
    table.do("emperor", "tleilaxu_ghola", "leader", leader="hasimir_fenring")
    fight(table, calls=["guild"], emperor=plan("hasimir_fenring"), guild=plan("guild_rep"))
    assert (result(table).territory, result(table).by, table.spice("guild")) == ("tueks_sietch", "traitor", 12)
