"""What skills add to a total, and what they let a plan hold."""

import pytest

from tests.rules.base.playing import ARENA, fight, offered, plan, result, seal, seen
from tests.rules.leader_skills.scenes import battle, finish, fought, hide, paid, totals

REP = plan("guild_rep")


def duel(skill, *others, **rules):
    """Caid, of strength 3, has the skill."""
    return battle("emperor", "guild", *others, **rules).skill("caid", skill)


@pytest.mark.parametrize(
    ("hiding", "leader", "total"),
    [
        (["atreides"], "gurney_halleck", 10),
        ([], "duncan_idaho", 6),
        (["atreides"], "duncan_idaho", 5),
        ([], "cheap_hero", 3),
    ],
)
def test_three_places_for_a_swordmaster(hiding, leader, total):
    """SKILL-27, SKILL-28, SKILL-15, SKILL-23: worked example 1."""
    staged = battle("atreides", "guild").skill("gurney_halleck", "swordmaster_of_ginaz")
    assert totals(fought(staged, hiding, atreides=plan(leader, 3, weapon="crysknife"), guild=REP))["atreides"] == total


@pytest.mark.parametrize(
    ("skill", "cards", "bonus"),
    [
        ("swordmaster_of_ginaz", {"weapon": "weirding_way"}, 3),
        ("swordmaster_of_ginaz", {"weapon": "poison_blade"}, 3),
        ("swordmaster_of_ginaz", {"weapon": "chaumas", "defense": "weirding_way"}, 0),
        ("master_of_assassins", {"weapon": "poison_blade"}, 3),
        ("master_of_assassins", {"weapon": "chemistry", "defense": "shield"}, 3),
        ("master_of_assassins", {"defense": "chemistry"}, 0),
        ("master_of_assassins", {"weapon": "poison_tooth"}, 0),
        ("prana_bindu_adept", {"weapon": "chaumas", "defense": "weirding_way"}, 3),
        ("prana_bindu_adept", {"defense": "shield_snooper"}, 3),
        ("prana_bindu_adept", {"weapon": "weirding_way"}, 0),
        ("killer_medic", {"defense": "chemistry"}, 3),
        ("killer_medic", {"weapon": "chemistry", "defense": "shield"}, 0),
        ("warmaster", {"weapon": "kulon", "defense": "baliset"}, 3),
        ("warmaster", {"defense": "shield"}, 0),
        ("mentat", {}, 2),
    ],
)
def test_a_card_counts_in_the_role_that_it_has(skill, cards, bonus):
    """SKILL-27, SKILL-29, SKILL-42."""
    assert totals(fought(duel(skill), ["emperor"], emperor=plan("caid", **cards), guild=REP))["emperor"] == 3 + bonus


def test_a_used_tooth_a_mirrors_copy_and_a_late_snooper_count():
    """SKILL-29."""
    emperor = plan("caid", weapon="poison_tooth", defense="chemistry")
    table = fought(duel("master_of_assassins"), ["emperor"], emperor=emperor, guild=REP)
    assert totals(table.do("emperor", "use_weapon", "kill"))["emperor"] == 6
    emperor, guild = plan("caid", weapon="mirror_weapon", defense="shield"), REP | {"weapon": "stunner"}
    assert (
        totals(fought(duel("swordmaster_of_ginaz", "richese"), ["emperor"], emperor=emperor, guild=guild))["emperor"]
        == 6
    )
    staged = duel("killer_medic", "richese").hand("emperor", "portable_snooper")
    table = fought(staged, ["emperor"], emperor=plan("caid"), guild=REP)
    assert totals(table.do("emperor", "portable_snooper", "play"))["emperor"] == 6


@pytest.mark.parametrize(("hiding", "leader"), [(["emperor"], "caid"), ([], "bashar")])
def test_a_dead_leader_gets_no_bonus_and_is_paid_for_by_its_disc(hiding, leader):
    """SKILL-16, SKILL-24."""
    table = fought(duel("warmaster"), hiding, emperor=plan(leader, weapon="kulon"), guild=REP | {"weapon": "stunner"})
    assert (totals(table)["emperor"], paid(table, "bounty")) == (0, [("bank", "guild", 3 if hiding else 2)])


def test_zoal_copies_the_disc_alone_and_bonuses_add_to_the_kwisatz_haderach():
    """SKILL-24."""
    staged = battle("atreides", "tleilaxu", advanced=True).skill("gurney_halleck", "mentat")
    staged.p.factions["atreides"].battle_losses = 7
    table = fought(staged, ["atreides"], atreides=plan("gurney_halleck", kwisatz_haderach=True), tleilaxu=plan("zoal"))
    assert totals(table) == {"atreides": 8, "tleilaxu": 4}


def test_the_plan_and_the_result_show_each_bonus_with_its_rule():
    """SKILL-23."""
    table = hide(duel("mentat").play(), "emperor")
    options = table.options("emperor", "battle_plan", leader="caid", dial=1)
    assert (options.total, "+2: Mentat (SKILL-42)." in str(options)) == (6, True)
    fight(table, emperor=plan("caid", 1), guild=REP)
    assert seen(table, None, "battle_decided")[0]["text"].endswith("That counts Emperor +2 for Mentat (SKILL-42).")


def test_a_total_below_zero():
    """SKILL-36, SKILL-23: worked example 2. The penalty does not hang on the opposing leader."""
    staged = battle("harkonnen", "guild", at="tueks_sietch:5").skill("guild_rep", "bureaucrat")
    staged.forces("harkonnen", "carthag:11", 1).forces("harkonnen", "arrakeen:10", 1)
    table = fought(staged, ["guild"], harkonnen=plan("feyd_rautha", 2), guild=REP | {"weapon": "chaumas"})
    assert (totals(table), paid(table, "bounty")) == ({"harkonnen": -1, "guild": 1}, [("bank", "guild", 6)])


def test_the_bureaucrat_counts_a_no_field_of_nothing_but_no_advisors_and_not_when_dead():
    """SKILL-36, SKILL-16."""
    staged = battle("emperor", "richese", forces=(5, 0)).no_field(ARENA, 0).skill("caid", "bureaucrat")
    assert totals(fought(staged, ["emperor"], emperor=plan("caid"), richese=plan("cheap_hero")))["richese"] == -1
    staged = (
        battle("emperor", "bene_gesserit", advanced=True).skill("caid", "bureaucrat").forces("emperor", "carthag:11", 1)
    )
    staged.forces("bene_gesserit", "carthag:11", 1, advisors=True)
    assert totals(fought(staged, ["emperor"], emperor=plan("caid"), bene_gesserit=plan("alia")))["bene_gesserit"] == 4
    table = fought(duel("bureaucrat"), ["emperor"], emperor=plan("caid"), guild=REP | {"weapon": "stunner"})
    assert totals(table)["guild"] == 1


def test_artillery_takes_bonuses_but_not_a_survivors_penalty_and_a_stone_burner_takes_both():
    """SKILL-25."""

    def armed(weapon):
        staged = duel("bureaucrat", "richese").skill("guild_rep", "prana_bindu_adept")
        guild = plan("guild_rep", 2, weapon=weapon, defense="shield")
        return totals(fought(staged, ["emperor", "guild"], emperor=plan("caid", 1, defense="shield"), guild=guild))

    assert armed("artillery_strike") == {"emperor": 1, "guild": 1}
    assert armed("stone_burner") == {"emperor": 4, "guild": 3}


@pytest.mark.parametrize(("weapon", "total"), [("none", 6), ("stunner", 0)])
def test_a_bankers_spice_is_a_bonus_once_and_is_paid_even_if_the_leader_dies(weapon, total):
    """SKILL-39, SKILL-16."""
    table = hide(duel("spice_banker").spice("emperor", 5).hand("guild", "stunner").play(), "emperor")
    assert offered(table, "emperor", "battle_plan", "stake", leader="caid") == [0, 1, 2, 3]
    assert table.refused("emperor", "battle_plan", leader="bashar", dial=0, stake=1).code == "illegal_answer"
    seal(table, emperor=plan("caid", stake=3))
    assert offered(table, "emperor", "bribe", "amount") == [1, 2]
    fight(table, guild=REP | {"weapon": weapon})
    assert (totals(table)["emperor"], paid(table, "stake")) == (total, [("emperor", "bank", 3)])


def test_a_bankers_spice_is_its_own_earns_choam_nothing_and_stays_with_a_lone_caller():
    """SKILL-39."""
    staged = (
        duel("spice_banker", "choam", advanced=True).spice("emperor", 3).allies("emperor", "choam").spice("choam", 9)
    )
    staged.p.factions["choam"].pledge = 9
    table = hide(staged.play(), "emperor").until("emperor", "battle_plan")
    assert offered(table, "emperor", "battle_plan", "stake", leader="caid", dial=2, spice=2, ally_pays=0) == [0, 1]
    assert paid(finish(fight(table, emperor=plan("caid", stake=3), guild=REP)), "war_profits") == []
    staged = duel("spice_banker").spice("emperor", 3).traitors("emperor", "guild_rep")
    assert paid(fought(staged, ["emperor"], ["emperor"], emperor=plan("caid", stake=3), guild=REP), "stake") == []


@pytest.mark.parametrize("calls", [(), ("fremen",)])
def test_a_planetologists_special_card_adds_two_does_nothing_and_is_always_discarded(calls):
    """SKILL-51, SKILL-53: worked example 9."""
    staged = battle("fremen", "guild").skill("jamis", "planetologist").traitors("fremen", "guild_rep")
    table = finish(fought(staged, ["fremen"], calls, fremen=plan("jamis", 4, weapon="family_atomics"), guild=REP))
    assert (result(table).winner, totals(table).get("fremen")) == ("fremen", None if calls else 8)
    assert (table.p.piles["discard"], table.p.shield_wall_destroyed) == (["family_atomics"], False)


def test_only_the_planetologist_may_play_one_and_never_a_cheap_hero():
    """SKILL-51, SKILL-52."""
    table = hide(duel("planetologist").hand("emperor", "hajr", "cheap_hero", "weirding_way").play(), "emperor")
    assert offered(table, "emperor", "battle_plan", "weapon", leader="caid") == ["none", "weirding_way", "hajr"]
    assert offered(table, "emperor", "battle_plan", "weapon", leader="bashar") == ["none", "weirding_way"]
    assert offered(table, "emperor", "battle_plan", "defense", leader="caid", weapon="hajr") == ["none"]


def test_reinforcements_there_keep_their_effect_and_earn_the_two():
    """SKILL-51."""
    table = fought(duel("planetologist"), ["emperor"], emperor=plan("caid", weapon="reinforcements"), guild=REP)
    assert (totals(table)["emperor"], table.at("emperor", "tanks").total) == (7, 3)


def test_the_special_card_is_no_weapon_to_prescience():
    """SKILL-52."""
    table = battle("atreides", "emperor").skill("caid", "planetologist").hand("emperor", "hajr").play()
    table.do("atreides", "prescience", "use", element="weapon")
    assert offered(table, "emperor", "answer_prescience", "weapon") == ["none"]
    hide(table, "emperor")
    assert totals(fight(table, emperor=plan("caid", weapon="hajr"), atreides=plan("duncan_idaho")))["emperor"] == 5


@pytest.mark.parametrize(("house_rules", "more"), [((), []), (("atomics_discarded",), ["warmaster"])])
def test_family_atomics_beside_a_captive_planetologist_is_worthless_only_once_spent(house_rules, more):
    """SKILL-28, SKILL-30, SKILL-51, HOUSE-12."""
    staged = battle("harkonnen", "guild", "atreides", advanced=True, house_rules=house_rules)
    staged.skill("feyd_rautha", "warmaster").skill("gurney_halleck", "planetologist").captive("gurney_halleck")
    staged.p.shield_wall_destroyed = bool(house_rules)
    table = finish(fought(staged, harkonnen=plan("gurney_halleck", weapon="family_atomics"), guild=REP))
    assert [bonus.what for bonus in result(table).bonuses["harkonnen"]] == ["planetologist", *more]
