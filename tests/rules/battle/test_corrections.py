"""The storm in a battle's territory, ties under a changed order, and cards judged by what they are."""

import pytest

from tests.kit import position
from tests.rules.base.playing import ARENA, battlefield, fight, offered, plan, result, seal, seen

WEST, MIDDLE, EAST = (f"false_wall_west:{sector}" for sector in (16, 17, 18))
DECKS = ("ecaz_moritani",)


def divided(*factions, **rules):
    staged = position("emperor", "guild", *factions, storm=17, **rules).at("battle")
    return staged.forces("emperor", WEST, 3).forces("guild", WEST, 2)


def test_forces_in_the_storm_or_beyond_it_are_neither_dialed_nor_lost():
    """BAT-3, BAT-10."""
    table = divided().forces("guild", MIDDLE, 4).forces("guild", EAST, 5).forces("emperor", MIDDLE, 1).play()
    assert offered(table, "guild", "battle_plan", "dial") == [0, 1, 2]
    fight(table, emperor=plan("hasimir_fenring", 3), guild=plan("guild_rep", 2))
    assert [table.at("guild", each).total for each in (WEST, MIDDLE, EAST)] == [0, 4, 5]
    assert [table.at("emperor", each).total for each in (WEST, MIDDLE)] == [0, 1]


def test_a_meeting_on_each_side_of_the_storm_is_a_battle_of_its_own():
    """BAT-3."""
    table = divided().forces("emperor", EAST, 1).forces("guild", EAST, 4).play()
    ((picker, _),) = table.asked
    assert offered(table, picker, "pick_battle", "side") == [WEST, EAST]
    table.do(picker, "pick_battle", side=EAST)
    fight(table, emperor=plan("bashar", 1), guild=plan("staban_tuek", 0))
    fight(table, emperor=plan("hasimir_fenring", 1), guild=plan("guild_rep", 2))
    assert [event.winner for event in table.events("battle_decided")] == ["guild", "emperor"]
    assert (table.at("guild", EAST).total, table.at("emperor", WEST).total) == (4, 2)


def test_an_explosion_reaches_past_the_storm():
    """BAT-3, BAT-13."""
    table = divided().forces("guild", EAST, 5).hand("emperor", "lasgun", "shield").play()
    fight(table, emperor=plan("bashar", weapon="lasgun", defense="shield"), guild=plan("guild_rep"))
    assert table.at("guild", "false_wall_west").total == 0


def test_a_partner_beyond_the_storm_does_not_join():
    """BAT-3, OCC-3."""
    table = divided("ecaz").allies("ecaz", "guild").forces("ecaz", EAST, 5).play()
    fight(table, emperor=plan("hasimir_fenring", 3), guild=plan("guild_rep", 2))
    assert (table.events("side_joined"), table.at("ecaz", EAST).total) == ([], 5)


def test_a_face_dancer_replaces_only_the_forces_that_fought():
    """BAT-3, FD-5."""
    table = divided("tleilaxu").forces("emperor", EAST, 5).traitors("tleilaxu", "hasimir_fenring").play()
    fight(table, emperor=plan("hasimir_fenring", 1), guild=plan("guild_rep"))
    assert table.options("tleilaxu", "face_dancer", "reveal").next.max == 2
    table.do("tleilaxu", "face_dancer", "reveal")
    assert (table.at("emperor", WEST).total, table.at("emperor", EAST).total) == (0, 5)


def test_whoever_goes_first_by_sapho_wins_a_tie_against_ecaz_and_its_ally():
    """BAT-9, OCC-3, CACHE-8."""
    staged = battlefield("emperor", "guild", "ecaz", "richese").allies("ecaz", "emperor").forces("ecaz", ARENA, 2)
    staged.p.storm_order = ("emperor", "ecaz", "richese", "guild")
    table = staged.hand("guild", "juice_of_sapho").order("guild", "sapho_order", "ask").play()
    table.do("guild", "sapho_order", "play", place="goes_first")
    table.until("ecaz", "name_lead").do("ecaz", "name_lead", lead="emperor")
    fight(table, emperor=plan("bashar", 2), guild=plan("staban_tuek", 0))
    assert (result(table).totals, result(table).winner) == ({"emperor": 5, "guild": 5}, "guild")
    assert "Emperor +1 for their partner's forces (OCC-5)" in seen(table, None, "battle_decided")[0]["text"]


@pytest.mark.parametrize(
    ("weapon", "defense", "may_add"),
    [
        ("stunner", "reinforcements", True),
        ("reinforcements", "baliset", True),
        ("baliset", "harass_and_withdraw", True),
        ("stunner", "baliset", False),
        ("kulon", "baliset", False),
        ("reinforcements", "shield", False),
    ],
)
def test_a_late_portable_snooper_is_barred_by_what_the_cards_are(weapon, defense, may_add):
    """CACHE-10, EMCARD-4."""
    table = (
        battlefield("emperor", "guild", "richese", decks=DECKS)
        .hand("guild", weapon, defense, "portable_snooper")
        .play()
    )
    seal(table, emperor=plan("bashar"), guild=plan("guild_rep", weapon=weapon, defense=defense))
    assert (("guild", "portable_snooper") in table.asked) == may_add


@pytest.mark.parametrize(
    ("cards", "allowed"),
    [
        ({"weapon": "baliset", "defense": "reinforcements"}, True),
        ({"weapon": "stunner"}, False),
        ({"defense": "shield"}, False),
    ],
)
def test_only_a_weapon_or_a_defense_bars_the_special_karama_of_ecaz(cards, allowed):
    """EMK-1."""
    table = battlefield("ecaz", "guild", advanced=True, decks=DECKS).hand("ecaz", "karama", *cards.values()).play()
    seal(table, ecaz=plan("sanya_ecaz", **cards), guild=plan("guild_rep"))
    assert (("ecaz", "bare_handed") in table.asked) == allowed


def test_a_lone_caller_keeps_harass_and_withdraw_and_its_forces():
    """EMCARD-1, EMCARD-6."""
    staged = (
        battlefield("emperor", "guild", decks=DECKS).hand("guild", "harass_and_withdraw").traitors("guild", "bashar")
    )
    table = fight(
        staged.play(), ["guild"], emperor=plan("bashar"), guild=plan("guild_rep", 1, weapon="harass_and_withdraw")
    )
    table.do("guild", "keep_cards")
    assert (table.hand("guild"), table.at("guild", ARENA).total) == (["harass_and_withdraw"], 5)


def test_a_captive_goes_home_after_a_win_by_traitor():
    """HAR-6."""
    staged = (
        battlefield("harkonnen", "guild", "emperor", advanced=True).captive("caid").traitors("harkonnen", "guild_rep")
    )
    table = fight(staged.play(), ["harkonnen"], harkonnen=plan("caid"), guild=plan("guild_rep"))
    assert table.p.leaders["caid"].captor is None


def test_a_face_dancer_who_was_executed_in_secret_is_seen_to_be_dead():
    """FD-4, INFO-8."""
    staged = battlefield("harkonnen", "emperor", "tleilaxu", advanced=True).captive("caid").traitors("tleilaxu", "caid")
    table = fight(staged.play(leader=["caid"]), harkonnen=plan("caid", 2), emperor=plan("bashar"))
    table.do("harkonnen", "capture", "use").do("harkonnen", "captive", "execute")
    assert not table.view(None).leaders["caid"].dead
    table.do("tleilaxu", "face_dancer", "reveal")
    assert (table.view(None).leaders["caid"].dead, table.view(None).factions["emperor"].secret_deaths) == (True, 0)


def test_partners_are_one_choice_of_opponent():
    """OCC-3."""
    table = battlefield("guild", "emperor", "ecaz").allies("ecaz", "emperor").forces("ecaz", ARENA, 2)
    table.p.storm_order = ("guild", "emperor", "ecaz")
    assert table.play().asked == [("ecaz", "name_lead")]


def test_a_stone_burner_is_no_question_between_cheap_heroes():
    """CACHE-11."""
    staged = (
        battlefield("emperor", "guild", "richese")
        .hand("emperor", "cheap_hero")
        .hand("guild", "stone_burner", "cheap_hero")
    )
    table = seal(staged.play(), emperor=plan("cheap_hero"), guild=plan("cheap_hero", weapon="stone_burner"))
    assert ("guild", "use_weapon") not in table.asked


def test_a_face_dancers_forces_go_straight_from_where_they_stood():
    """FD-5."""
    staged = (
        battlefield("emperor", "guild", "tleilaxu").forces("tleilaxu", "old_gap:10", 2).traitors("tleilaxu", "caid")
    )
    table = fight(staged.play(), emperor=plan("caid"), guild=plan("guild_rep"))
    table.do("tleilaxu", "face_dancer", "reveal", forces={"old_gap:10": {"ordinary": 2}})
    moves = [event["text"] for event in table.feed(None) if event.get("faction") == "tleilaxu" and "taken" in event]
    assert moves == [
        "Tleilaxu place 2 forces from Old Gap (sector 10) in Habbanya Sietch as the Face Dancer is revealed."
    ]
