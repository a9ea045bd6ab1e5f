"""Getting, losing, hiding and showing a skill."""

import pytest

from kanly.domain.commands import HOST, StartGame, TakeChair
from kanly.domain.components.factions import FIVE_LEADERS
from kanly.infra.stamps import stamp
from tests.kit import Table, reserves
from tests.rules.base.playing import ARENA, EMPERORS_FIVE, fight, lobby, offered, plan, seal, seen
from tests.rules.leader_skills.scenes import battle, finish, fought, hide, position, skills, totals


def new_game(*factions, **rules):
    game = lobby(modules=("leader_skills",), **rules)
    for faction in factions:
        game.execute(TakeChair("0" * 64, faction=faction), stamp(HOST))
    game.execute(StartGame(), stamp(HOST))
    return Table(game)


def test_skills_are_chosen_knowing_ones_cards_and_before_loyalty_and_traitors():
    """SKILL-2, E2-3, SKILL-1."""
    table = new_game("ixians", "ecaz", "harkonnen", "bene_gesserit", advanced=True).until("ecaz", "choose_skill")
    assert [len(table.hand(seat)) for seat in ("ixians", "ecaz", "harkonnen")] == [1, 1, 2]
    while table.p.turn == 0:
        table.default()
    order = ["prediction_made", "card_dealt", "skills_dealt", "skill_learned", "traitor_set_aside", "traitors_dealt"]
    assert list(dict.fromkeys(e.type_name() for e in table.events() if e.type_name() in order)) == order
    assert [len(table.hand(seat)) for seat in ("ixians", "ecaz", "harkonnen")] == [1, 1, 2]
    assert len(table.p.piles["skill_deck"]) == 14 - 4


def test_all_choose_at_once_and_in_secret():
    """SKILL-3, SKILL-4."""
    table = new_game("choam", "ecaz", advanced=True).until("choam", "choose_skill")
    first, second = table.view("choam").modules["leader_skills"]["on_offer"]["choam"]
    assert offered(table, "choam", "choose_skill", "leader") == list(FIVE_LEADERS["choam"])
    assert "duke_vidal" not in offered(table, "ecaz", "choose_skill", "leader")
    table.do("choam", "choose_skill", skill=second, leader=FIVE_LEADERS["choam"][2])
    assert table.view(None).modules["leader_skills"]["skills"] == {}
    assert second not in str([table.view("ecaz"), seen(table, "ecaz", "skill_chosen")])
    dealt = table.events("skills_dealt")
    table.default()
    ecaz = next(event.skills[0] for event in dealt if event.faction == "ecaz")
    assert skills(table) == {FIVE_LEADERS["choam"][2]: second, FIVE_LEADERS["ecaz"][0]: ecaz}
    assert first in table.p.piles["skill_deck"] and first not in str(seen(table, "ecaz", "skills_dealt"))


def test_a_skill_dies_with_its_leader_even_one_who_is_shown():
    """SKILL-5, CACHE-9."""
    staged = battle("emperor", "guild", "richese").skill("caid", "warmaster").hand("guild", "residual_poison")
    table = staged.play(leader=["caid"]).do("guild", "residual_poison", "play")
    assert (skills(table), "warmaster" in table.p.piles["skill_deck"]) == ({}, True)


def revived(staged, seat, leader):
    return staged.hand(seat, "tleilaxu_ghola").at("storm").play().do(seat, "tleilaxu_ghola", "leader", leader=leader)


def test_a_faction_with_no_skill_may_draw_for_a_revived_leader():
    """SKILL-6."""
    table = revived(position("emperor", "guild").dead("caid"), "emperor", "caid").do("emperor", "draw_skills", "draw")
    _, second = offered(table, "emperor", "choose_skill", "skill")
    table.do("emperor", "choose_skill", skill=second)
    assert (skills(table), len(table.p.piles["skill_deck"])) == ({"caid": second}, 13)


def test_the_chance_to_draw_does_not_keep():
    """SKILL-6."""
    table = revived(position("emperor", "guild").dead("caid"), "emperor", "caid").default()
    assert (skills(table), {name for _, name in table.asked}) == ({}, {"dial_storm"})


def test_ordinary_revival_gives_the_draw_after_its_payment():
    """SKILL-6, SKILL-7."""
    table = position("emperor", "guild").dead(*EMPERORS_FIVE).spice("emperor", 9).at("revival").play()
    table.do("emperor", "revive", "revive", leader="caid")
    assert (table.asked, table.spice("emperor")) == ([("emperor", "draw_skills")], 6)


def test_the_tleilaxu_ambassador_gives_the_draw_before_it_finishes():
    """SKILL-7."""
    staged = position("emperor", "ecaz").ambassador("tleilaxu", "carthag").dead("sanya_ecaz").spice("emperor", 5)
    table = staged.turn_of("emperor").play().do("emperor", "shipment", "ship", to="carthag:11", forces=reserves(1))
    table.do("ecaz", "ambassador", "trigger").do("ecaz", "tleilaxu_ambassador", "leader", leader="sanya_ecaz")
    assert (table.asked, table.events("ambassador_finished")) == ([("ecaz", "draw_skills")], [])


def test_a_ghola_gives_no_draw():
    """SKILL-8."""
    staged = position("tleilaxu", "guild", advanced=True).ghola("guild_rep").dead("guild_rep")
    assert ("tleilaxu", "draw_skills") not in revived(staged, "tleilaxu", "guild_rep").asked


def test_a_faction_whose_skilled_leader_is_a_captive_gets_no_draw():
    """SKILL-11."""
    staged = position("emperor", "harkonnen", advanced=True).skill("bashar", "mentat").captive("bashar").dead("caid")
    assert ("emperor", "draw_skills") not in revived(staged, "emperor", "caid").asked


@pytest.mark.parametrize("fate", ["keep", "execute"])
def test_everyone_learns_of_a_skilled_captive_once_the_harkonnen_have_chosen(fate):
    """SKILL-9."""
    table = battle("harkonnen", "emperor", advanced=True).skill("caid", "warmaster").play(leader=["caid"])
    fight(table, harkonnen=plan("feyd_rautha"), emperor=plan("bashar")).do("harkonnen", "capture", "use")
    assert table.view(None).leaders["caid"].holder == "emperor"
    disc = table.do("harkonnen", "captive", fate).view(None).leaders["caid"]
    assert (disc.captive, disc.dead, "caid" in skills(table)) == (fate == "keep", fate == "execute", fate == "keep")


def test_a_skilled_captive():
    """SKILL-10, SKILL-30: worked example 8. A captive is not hidden."""
    staged = battle("harkonnen", "guild", "atreides", advanced=True).spice("harkonnen", 2)
    staged.skill("feyd_rautha", "warmaster").skill("gurney_halleck", "swordmaster_of_ginaz").captive("gurney_halleck")
    harkonnen = plan("gurney_halleck", 2, spice=2, weapon="crysknife", defense="baliset")
    table = finish(fought(staged, harkonnen=harkonnen, guild=plan("guild_rep")))
    assert totals(table)["harkonnen"] == 10
    assert [event.leader for event in table.events("stance_taken")] == ["feyd_rautha"]
    assert (table.p.leaders["gurney_halleck"].captor, "gurney_halleck" in skills(table)) == (None, True)


def test_a_captives_general_effect_works_for_nobody():
    """SKILL-10."""
    staged = (
        battle("atreides", "harkonnen", advanced=True).skill("gurney_halleck", "warmaster").captive("gurney_halleck")
    )
    table = fought(
        staged, atreides=plan("duncan_idaho", weapon="kulon"), harkonnen=plan("umman_kudu", weapon="baliset")
    )
    assert totals(table) == {"atreides": 2, "harkonnen": 1}


def test_a_leader_who_fought_elsewhere_stays_shown_unasked_and_helps_no_ally():
    """SKILL-12, SKILL-13."""
    staged = battle("emperor", "guild", "fremen").skill("caid", "warmaster").skill("chani", "killer_medic")
    staged.allies("guild", "fremen").p.leaders["caid"].fought_in = "carthag"
    table = fought(staged, emperor=plan("bashar", weapon="kulon"), guild=plan("guild_rep", defense="snooper"))
    assert (totals(table), table.events("stance_sealed")) == ({"emperor": 3, "guild": 1}, [])


def test_both_sides_answer_together_after_prescience_and_a_shown_leader_cannot_be_fielded():
    """SKILL-13, SKILL-22."""
    table = battle("atreides", "guild").skill("duncan_idaho", "warmaster").skill("guild_rep", "smuggler").play()
    assert table.asked == [("atreides", "prescience")]
    table.default().do("guild", "hide_leader", "hide")
    assert (table.asked, table.view("atreides").modules["leader_skills"]["stances"]) == (
        [("atreides", "hide_leader")],
        {},
    )
    assert "hides" not in seen(table, "atreides", "stance_sealed")[0]
    table.default()
    assert "guild_rep" in offered(table, "guild", "battle_plan", "leader")
    assert table.refused("atreides", "battle_plan", leader="duncan_idaho", dial=0).code == "illegal_answer"


def test_a_last_leader_or_one_named_to_prescience_must_be_hidden():
    """SKILL-14."""
    table = battle("emperor", "guild").skill("hasimir_fenring", "warmaster").dead(*EMPERORS_FIVE[:4]).play()
    assert offered(table, "emperor", "hide_leader", "action") == ["hide"]
    table = (
        battle("atreides", "emperor")
        .skill("caid", "warmaster")
        .play()
        .do("atreides", "prescience", "use", element="leader")
    )
    assert offered(table.do("emperor", "answer_prescience", leader="caid"), "emperor", "hide_leader", "action") == [
        "hide"
    ]


def test_a_shown_leader_is_hidden_at_once_when_the_last_other_plan_goes():
    """SKILL-14."""
    staged = battle("emperor", "guild", "richese").skill("hasimir_fenring", "warmaster").dead(*EMPERORS_FIVE[:4])
    table = staged.hand("emperor", "cheap_hero", "distrans").play().do("emperor", "hide_leader", "show")
    table.do("emperor", "distrans", to="richese", card="cheap_hero")
    assert [event.stance for event in table.events("stance_taken")] == ["shown", "hidden"]
    assert offered(table, "emperor", "battle_plan", "leader") == ["hasimir_fenring"]


def test_the_choice_stands_when_a_plan_is_withdrawn():
    """SKILL-14."""
    table = seal(battle("emperor", "guild").skill("caid", "warmaster").play(), emperor=plan("bashar"))
    assert "caid" not in offered(table.do("emperor", "withdraw_plan"), "emperor", "battle_plan", "leader")


def test_a_hidden_leader_who_did_not_fight_is_shown_again_and_is_not_tied_down():
    """SKILL-15, SKILL-17."""
    staged = battle("emperor", "guild").skill("caid", "warmaster").forces("emperor", "old_gap:10", 1)
    table = staged.forces("guild", "old_gap:10", 1).hand("emperor", "kulon").play()
    hide(table.do("emperor", "pick_battle", territory="habbanya_sietch"), "emperor")
    finish(fight(table, emperor=plan("bashar", weapon="kulon"), guild=plan("guild_rep")))
    assert (totals(table)["emperor"], table.asked) == (2, [("emperor", "hide_leader")])


def test_a_skill_gained_in_a_battle_is_hidden_or_shown_at_once_and_reopens_nothing():
    """SKILL-18."""
    staged = battle("emperor", "guild").dead("caid").hand("emperor", "tleilaxu_ghola")
    staged.p.piles["skill_deck"].sort(key=lambda skill: skill != "mentat")
    table = staged.play().do("emperor", "tleilaxu_ghola", "leader").do("emperor", "draw_skills", "draw")
    assert table.do("emperor", "choose_skill", skill="mentat").asked == [("emperor", "hide_leader")]
    assert totals(fight(hide(table, "emperor"), emperor=plan("caid"), guild=plan("guild_rep")))["emperor"] == 5


def test_no_karama_is_offered_against_a_skill():
    """SKILL-19."""
    staged = battle("emperor", "guild").skill("caid", "mentat").hand("guild", "karama").order("guild", "karama", "ask")
    table = finish(fought(staged, ["emperor"], emperor=plan("caid"), guild=plan("guild_rep")))
    assert (totals(table)["emperor"], table.events("window_passed")) == (5, [])


def test_of_two_partners_only_the_leads_skill_counts():
    """SKILL-20."""
    staged = battle("guild", "emperor", "ecaz").allies("ecaz", "emperor").forces("ecaz", ARENA, 2)
    staged.skill("caid", "warmaster").skill("sanya_ecaz", "killer_medic")
    table = fought(staged, ecaz=plan("bindikk_narvi", weapon="kulon", defense="snooper"), guild=plan("guild_rep"))
    assert [bonus.what for bonus in table.events("battle_decided")[0].bonuses["ecaz"]] == ["escort", "killer_medic"]
    assert [event.faction for event in table.events("stance_taken")] == ["ecaz"]


def test_a_skilled_captive_who_goes_straight_home_is_named():
    """SKILL-9, HAR-7."""
    staged = battle("harkonnen", "emperor", advanced=True).skill("caid", "warmaster").hand("harkonnen", "cheap_hero")
    table = staged.dead(*FIVE_LEADERS["harkonnen"]).play(leader=["caid"])
    fight(table, harkonnen=plan("cheap_hero", 2.5), emperor=plan("bashar")).do("harkonnen", "capture", "use")
    table.do("harkonnen", "captive", "keep")
    assert [event.leader for event in table.events("skilled_captive_named")] == ["caid"]
    assert table.p.leaders["caid"].captor is None
