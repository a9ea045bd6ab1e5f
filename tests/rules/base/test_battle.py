"""Who fights, the plans and the result."""

import pytest

from tests.kit import group, position
from tests.rules.base.playing import (
    ARENA,
    EMPERORS_FIVE,
    SIETCH,
    battlefield,
    dead,
    fight,
    offered,
    plan,
    result,
    seal,
    seen,
)


def duel(**rules):
    return battlefield("emperor", "guild", **rules)


def two_fronts():
    return duel().forces("emperor", "tueks_sietch:5", 2).forces("guild", "tueks_sietch:5", 2)


def test_two_factions_in_a_territory_must_battle():
    """BAT-1, BAT-2: with one battle there is nothing to pick, and no way to decline it."""
    table = duel().play()
    assert table.asked == [("emperor", "battle_plan"), ("guild", "battle_plan")]
    began = table.events("battle_began")[0]
    assert (began.territory, began.aggressor, began.defender) == (SIETCH, "emperor", "guild")


@pytest.mark.parametrize(
    ("one", "other", "storm", "battles"),
    [
        ("polar_sink", "polar_sink", 1, 0),
        (ARENA, ARENA, 17, 0),
        ("pasty_mesa:5", "pasty_mesa:8", 1, 1),
        ("pasty_mesa:5", "pasty_mesa:8", 6, 0),
        ("pasty_mesa:8", "pasty_mesa:5", 7, 0),
        ("pasty_mesa:5", "pasty_mesa:6", 5, 0),
        ("pasty_mesa:5", "pasty_mesa:6", 6, 0),
        ("pasty_mesa:5", "pasty_mesa:6", 7, 1),
        ("pasty_mesa:7", "pasty_mesa:8", 6, 1),
        ("pasty_mesa:5", "red_chasm:7", 1, 0),
    ],
)
def test_a_battle_needs_forces_joined_outside_the_storm_and_the_polar_sink(one, other, storm, battles):
    """BAT-1, STORM-7."""
    staged = position("emperor", "guild", storm=storm).forces("emperor", one, 2).forces("guild", other, 2)
    assert len(staged.at("battle").play().events("battle_began")) == battles


def test_allies_never_battle():
    """BAT-1, ALLY-3."""
    table = battlefield("emperor", "guild", "fremen").allies("emperor", "guild").play()
    assert table.events("battle_began") == []
    assert (table.at("emperor", SIETCH).total, table.at("guild", SIETCH).total) == (5, 5)


def test_the_aggressor_is_the_first_in_storm_order_with_a_battle():
    """BAT-2, GEN-5."""
    staged = position("emperor", "guild", "fremen", storm=3).forces("emperor", ARENA, 1).forces("fremen", ARENA, 1)
    began = staged.at("battle").play().events("battle_began")[0]
    assert (began.aggressor, began.defender) == ("fremen", "emperor")


def test_the_aggressor_picks_the_order_of_its_battles():
    """BAT-2."""
    table = two_fronts().play()
    assert table.asked == [("emperor", "pick_battle")]
    assert table.refused("emperor", "pick_battle", territory="carthag").rule == "BAT-2"
    table.do("emperor", "pick_battle", territory="tueks_sietch")
    fight(table, emperor=plan("caid"), guild=plan("guild_rep"))
    assert [each.territory for each in table.events("battle_began")] == ["tueks_sietch", SIETCH]


def test_three_in_a_territory_fight_in_pairs():
    """BAT-2: the aggressor picks its opponent, and when it is gone the other two fight."""
    table = battlefield("emperor", "guild", "fremen", at="red_chasm:7").forces("fremen", "red_chasm:7", 2).play()
    assert offered(table, "emperor", "pick_battle", "against") == ["guild", "fremen"]
    table.do("emperor", "pick_battle", against="fremen")
    fight(table, emperor=plan("bashar"), fremen=plan("stilgar"))
    assert [(e.aggressor, e.defender) for e in table.events("battle_began")] == [
        ("emperor", "fremen"),
        ("guild", "fremen"),
    ]


def test_a_battle_runs_in_the_printed_order():
    """BAT-4: Voice, Prescience, the special Karama, plans, traitors, losses, discards, capture."""
    staged = battlefield("harkonnen", "atreides", "bene_gesserit", advanced=True).hand("harkonnen", "shield")
    table = staged.allies("harkonnen", "bene_gesserit").forces("atreides", "polar_sink", 1).play()
    for asked in [("bene_gesserit", "voice"), ("atreides", "prescience"), ("atreides", "whole_plan")]:
        assert table.asked == [asked]
        table.default()
    seal(table, harkonnen=plan("feyd_rautha", 1, defense="shield"), atreides=plan("duncan_idaho"))
    assert table.asked == [("harkonnen", "call_traitor"), ("atreides", "call_traitor")]
    table.default().default()
    assert table.asked == [("harkonnen", "keep_cards")]
    assert (table.at("harkonnen", "tanks").total, table.at("atreides", "tanks").total) == (2, 5)
    assert table.default().asked == [("harkonnen", "capture")]


@pytest.mark.parametrize("dial", [-1, 6, 2.5, "3", True])
def test_the_dial_is_a_whole_number_up_to_the_forces_there(dial):
    """BAT-5."""
    table = duel().forces("emperor", "polar_sink", 3).play()
    assert offered(table, "emperor", "battle_plan", "dial") == [0, 1, 2, 3, 4, 5]
    assert table.refused("emperor", "battle_plan", **plan("caid", dial)).rule == "BAT-5"


def test_each_slot_takes_only_a_card_of_its_kind_from_the_hand():
    """BAT-5, CARD-5."""
    table = duel().hand("emperor", "crysknife", "shield", "kulon", "hajr").play()
    assert offered(table, "emperor", "battle_plan", "weapon") == ["none", "crysknife", "kulon"]
    assert offered(table, "emperor", "battle_plan", "defense") == ["none", "kulon", "shield"]
    assert offered(table, "emperor", "battle_plan", "defense", leader="caid", weapon="kulon") == ["none", "shield"]
    assert table.refused("emperor", "battle_plan", **plan("caid", weapon="lasgun")).rule == "BAT-5"


def test_a_sealed_plan_may_change_until_both_are_sealed():
    """BAT-5."""
    table = duel().play()
    assert "withdraw_plan" not in table.standing("emperor")
    seal(table, emperor=plan("bashar")).do("emperor", "withdraw_plan")
    seal(table, guild=plan("staban_tuek"), emperor=plan("hasimir_fenring"))
    assert "withdraw_plan" not in table.standing("emperor") + table.standing("guild")
    assert result(fight(table)).totals == {"emperor": 6, "guild": 5}


def test_a_side_must_field_a_living_leader_of_its_own():
    """BAT-6, BAT-7."""
    table = duel().dead("caid").play()
    assert offered(table, "emperor", "battle_plan", "leader") == [e for e in EMPERORS_FIVE if e != "caid"]
    for leader in ("none", "caid", "staban_tuek", "cheap_hero"):
        assert table.refused("emperor", "battle_plan", **plan(leader)).rule == "BAT-6"


def test_a_side_chooses_between_a_leader_and_a_cheap_hero_but_must_field_one():
    """BAT-6, CARD-6."""
    both = duel().hand("emperor", "cheap_hero").play()
    assert offered(both, "emperor", "battle_plan", "leader") == [*EMPERORS_FIVE, "cheap_hero"]
    only_the_hero = duel().hand("emperor", "cheap_hero").dead(*EMPERORS_FIVE).play()
    assert offered(only_the_hero, "emperor", "battle_plan", "leader") == ["cheap_hero"]


def test_a_side_with_no_leader_plays_no_cards_but_still_dials():
    """BAT-6."""
    table = duel().dead(*EMPERORS_FIVE).hand("emperor", "lasgun", "snooper").play()
    table.refused("emperor", "battle_plan", dial=2, weapon="lasgun")
    table.refused("emperor", "battle_plan", dial=2, defense="snooper")
    fight(table, emperor={"dial": 2}, guild=plan("guild_rep"))
    assert (result(table).winner, result(table).totals) == ("emperor", {"emperor": 2, "guild": 1})
    assert [each["faction"] for each in seen(table, None, "leaderless_declared")] == ["emperor"]


def test_a_side_with_no_leader_says_so_before_its_opponent_must_plan():
    """BAT-6: said with the last seal, it would tell the opponent nothing."""
    table = duel().dead(*EMPERORS_FIVE).play()
    assert ("guild", "battle_plan") in table.asked
    assert [each["faction"] for each in seen(table, "guild", "leaderless_declared")] == ["emperor"]


def test_a_weapon_slays_nobody_on_a_side_with_no_leader():
    """BAT-6, BAT-8, BAT-12."""
    table = duel().dead(*EMPERORS_FIVE).hand("guild", "stunner").play()
    fight(table, emperor={"dial": 0}, guild=plan("guild_rep", weapon="stunner"))
    assert (result(table).slain, table.spice("guild")) == ((), 0)


def test_a_leader_that_has_fought_cannot_fight_in_another_territory():
    """BAT-7: the winner's and the loser's alike, until the turn ends."""
    table = two_fronts().play().do("emperor", "pick_battle", territory=SIETCH)
    fight(table, emperor=plan("caid"), guild=plan("guild_rep"))
    assert table.refused("emperor", "battle_plan", **plan("caid")).rule == "BAT-6"
    assert table.refused("guild", "battle_plan", **plan("guild_rep")).rule == "BAT-6"
    assert table.view(None).leaders["caid"].fought_in == SIETCH
    fight(table, emperor=plan("burseg"), guild=plan("esmar_tuek"))
    assert (table.p.turn, table.p.leaders["caid"].fought_in) == (3, None)


def crowded_chasm():
    return battlefield("emperor", "guild", "fremen", at="red_chasm:7").forces("fremen", "red_chasm:7", 2)


def test_a_leader_may_fight_again_in_the_same_territory():
    """BAT-7."""
    table = crowded_chasm().play().do("emperor", "pick_battle", against="guild")
    fight(table, emperor=plan("caid"), guild=plan("guild_rep"))
    fight(table, emperor=plan("caid"), fremen=plan("jamis"))
    assert result(table).totals == {"emperor": 3, "fremen": 2}


def test_a_leader_that_has_fought_survives_a_later_explosion_there():
    """BAT-7, BAT-13."""
    table = crowded_chasm().hand("fremen", "lasgun", "shield").play().do("emperor", "pick_battle", against="guild")
    fight(table, emperor=plan("caid"), guild=plan("guild_rep"))
    fight(table, emperor=plan("bashar"), fremen=plan("jamis", weapon="lasgun", defense="shield"))
    assert dead(table) == ["bashar", "jamis"]


def test_a_win_by_traitor_leaves_the_leader_free_to_fight_elsewhere():
    """BAT-7, TRAI-2."""
    table = two_fronts().traitors("emperor", "guild_rep").play().do("emperor", "pick_battle", territory=SIETCH)
    fight(table, calls=["emperor"], emperor=plan("caid"), guild=plan("guild_rep"))
    assert "caid" in offered(table, "emperor", "battle_plan", "leader")


PROJECTILES = ["crysknife", "maula_pistol", "slip_tip", "stunner"]
POISONS = ["chaumas", "chaumurky", "ellaca_drug", "gom_jabbar"]


@pytest.mark.parametrize("defense", ["none", "shield", "snooper", "kulon"])
@pytest.mark.parametrize(
    ("weapon", "stopped_by"), [(w, "shield") for w in PROJECTILES] + [(w, "snooper") for w in POISONS]
)
def test_a_weapon_kills_unless_it_meets_its_own_defense(weapon, stopped_by, defense):
    """BAT-8, CARD-1, CARD-2, CARD-4, CARD-5."""
    table = duel().hand("emperor", weapon).hand("guild", "shield", "snooper", "kulon").play()
    fight(table, emperor=plan("caid", weapon=weapon), guild=plan("staban_tuek", defense=defense))
    assert dead(table) == ([] if defense == stopped_by else ["staban_tuek"])
    assert result(table).totals == {"emperor": 3, "guild": 5 if defense == stopped_by else 0}


@pytest.mark.parametrize("defense", ["none", "snooper", "kulon"])
def test_nothing_stops_a_lasgun(defense):
    """CARD-3."""
    table = duel().hand("emperor", "lasgun").hand("guild", "snooper", "kulon").play()
    fight(table, emperor=plan("caid", weapon="lasgun"), guild=plan("staban_tuek", defense=defense))
    assert (dead(table), result(table).winner) == (["staban_tuek"], "emperor")


def test_a_defense_protects_only_its_own_leader():
    """CARD-4."""
    table = duel().hand("emperor", "stunner", "shield").play()
    fight(table, emperor=plan("caid", weapon="stunner", defense="shield"), guild=plan("staban_tuek"))
    assert dead(table) == ["staban_tuek"]


def test_two_worthless_cards_fill_both_slots_and_do_nothing():
    """CARD-5, BAT-10."""
    table = duel().hand("emperor", "kulon", "baliset").play()
    fight(table, emperor=plan("caid", weapon="kulon", defense="baliset"), guild=plan("staban_tuek"))
    assert (dead(table), table.hand("emperor")) == ([], [])


def test_both_weapons_act_at_once_and_the_winner_is_paid_for_both_leaders():
    """BAT-8, BAT-9, BAT-12."""
    table = duel().hand("emperor", "stunner").hand("guild", "chaumas").play()
    fight(table, emperor=plan("hasimir_fenring", 1, weapon="stunner"), guild=plan("esmar_tuek", 2, weapon="chaumas"))
    assert dead(table) == ["esmar_tuek", "hasimir_fenring"]
    assert (result(table).winner, result(table).totals) == ("guild", {"emperor": 1, "guild": 2})
    assert (table.spice("emperor"), table.spice("guild")) == (0, 9)


def test_the_winner_is_paid_for_its_own_dead_leader():
    """BAT-12."""
    table = duel().hand("guild", "chaumas").play()
    fight(table, emperor=plan("hasimir_fenring", 2), guild=plan("guild_rep", weapon="chaumas"))
    assert (table.spice("emperor"), table.spice("guild")) == (6, 0)


@pytest.mark.parametrize(("dial", "winner"), [(1, "emperor"), (2, "emperor"), (3, "guild")])
def test_the_higher_total_wins_and_the_aggressor_wins_a_tie(dial, winner):
    """BAT-9."""
    table = fight(duel().play(), emperor=plan("caid", 2), guild=plan("esmar_tuek", dial))
    assert (result(table).winner, result(table).totals) == (winner, {"emperor": 5, "guild": 3 + dial})
    assert (result(table).by, result(table).rule) == ("totals", "BAT-9")


def test_the_loser_loses_all_its_forces_there_and_its_played_cards_but_not_its_leader():
    """BAT-10, BAT-12."""
    table = (
        duel().hand("guild", "stunner", "snooper", "hajr").hand("emperor", "shield").forces("guild", "polar_sink", 2)
    )
    table = table.play()
    fight(
        table, emperor=plan("caid", defense="shield"), guild=plan("guild_rep", 1, weapon="stunner", defense="snooper")
    )
    assert [table.at("guild", place).total for place in (SIETCH, "tanks", "polar_sink")] == [0, 5, 2]
    assert (table.hand("guild"), sorted(table.p.piles["discard"])) == (["hajr"], ["snooper", "stunner"])
    assert (dead(table), table.spice("emperor")) == ([], 0)
    assert [(e.rule, e.cause) for e in table.events("forces_killed")] == [("BAT-10", "battle")]


@pytest.mark.parametrize("dial", [0, 2, 5])
def test_the_winner_loses_what_it_dialed_even_if_that_is_everything(dial):
    """BAT-11."""
    table = fight(duel().play(), emperor=plan("caid", dial), guild=plan("guild_rep"))
    assert result(table).winner == "emperor"
    assert (table.at("emperor", SIETCH).total, table.at("emperor", "tanks").total) == (5 - dial, dial)


def test_the_winner_picks_the_sectors_of_its_losses():
    """BAT-11."""
    table = duel(at="pasty_mesa:5").forces("emperor", "pasty_mesa:7", 2).play()
    fight(table, emperor=plan("caid", 3), guild=plan("guild_rep"))
    assert table.refused("emperor", "take_losses", ordinary_from=group("pasty_mesa:7", 2)).rule == "BAT-11"
    table.do("emperor", "take_losses", ordinary_from=group("pasty_mesa:7", 2) | group("pasty_mesa:5", 1))
    assert (table.at("emperor", "pasty_mesa:5").total, table.at("emperor", "pasty_mesa:7").total) == (4, 0)


@pytest.mark.parametrize(
    ("discard", "hand"),
    [([], ["hajr", "kulon", "shield"]), (["kulon"], ["hajr", "shield"]), (["kulon", "shield"], ["hajr"])],
)
def test_the_winner_keeps_or_discards_each_card_it_played(discard, hand):
    """BAT-11."""
    table = duel().hand("emperor", "kulon", "shield", "hajr").play()
    fight(table, emperor=plan("caid", weapon="kulon", defense="shield"), guild=plan("guild_rep"))
    table.refused("emperor", "keep_cards", discard=["hajr"])
    table.do("emperor", "keep_cards", discard=discard)
    assert (table.hand("emperor"), sorted(table.p.piles["discard"])) == (hand, discard)
    assert sorted(table.events("played_cards_settled")[0].kept) == hand[1:]


def test_a_cheap_hero_has_no_strength_carries_cards_and_is_discarded_by_a_winner():
    """CARD-6, BAT-11."""
    table = duel().hand("emperor", "cheap_hero", "cheap_hero", "stunner", "snooper").play()
    fight(table, emperor=plan("cheap_hero", 1, weapon="stunner", defense="snooper"), guild=plan("staban_tuek"))
    assert result(table).totals == {"emperor": 1, "guild": 0}
    assert offered(table, "emperor", "keep_cards", "discard") == ["stunner", "snooper"]
    assert table.default().hand("emperor") == ["cheap_hero", "snooper", "stunner"]


def test_a_cheap_hero_pays_nothing_and_is_never_a_traitor():
    """CARD-6, BAT-12."""
    table = duel().hand("emperor", "cheap_hero").hand("guild", "stunner").play()
    seal(table, emperor=plan("cheap_hero"), guild=plan("guild_rep", weapon="stunner"))
    assert table.asked == [("emperor", "call_traitor")]
    fight(table)
    assert (result(table).slain, table.spice("guild"), table.hand("emperor")) == (("emperor",), 0, [])


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ({"weapon": "lasgun"}, {"defense": "shield"}),
        ({"weapon": "lasgun", "defense": "shield"}, {}),
        ({"defense": "shield"}, {"weapon": "lasgun"}),
    ],
)
def test_a_lasgun_and_any_shield_destroy_everything_in_the_territory(mine, theirs):
    """BAT-13, CARD-3."""
    staged = battlefield("emperor", "guild", "fremen", at="hagga_basin:12").forces("fremen", "hagga_basin:13", 2)
    staged.spice("hagga_basin:13", 6).spice("red_chasm:7", 8)
    table = staged.hand("emperor", *mine.values()).hand("guild", *theirs.values()).play()
    table.do("emperor", "pick_battle", against="guild")
    fight(table, emperor=plan("caid", 1, **mine), guild=plan("guild_rep", 1, **theirs))
    assert (result(table).winner, result(table).by, dead(table)) == (None, "explosion", ["caid", "guild_rep"])
    assert [table.at(each, "tanks").total for each in table.p.seats] == [5, 5, 2]
    assert [(table.spice(each), table.hand(each)) for each in table.p.seats] == [(0, [])] * 3
    assert table.p.spice == {"red_chasm:7": 8}
    assert {each.rule for each in table.events("forces_killed") + table.events("leader_killed")} == {"BAT-13"}


def test_an_explosion_is_named_as_the_end_of_bystanders():
    """BAT-13."""
    table = crowded_chasm().hand("guild", "lasgun", "shield").play().do("emperor", "pick_battle", against="guild")
    fight(table, emperor=plan("caid"), guild=plan("guild_rep", weapon="lasgun", defense="shield"))
    assert [each.cause for each in table.events("forces_killed") if each.faction == "fremen"] == ["explosion"]


def test_a_plan_shows_its_total_before_it_is_sealed():
    """BAT-9: the total if the leader lives."""
    assert duel().play().options("emperor", "battle_plan", **plan("caid", 2)).total == 5
