"""Ecaz and its ally share territories, and fight, collect and win there together."""

import pytest

from kanly.domain.components.forces import Forces
from kanly.projections.narration import sentence
from tests.kit import group, position, reserves
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    BG,
    CARTHAG,
    GATES,
    HABBANYA,
    SAND,
    TABR,
    TUEKS,
    field,
    move,
    offered,
    payments,
    ship,
)
from tests.rules.ecaz_moritani.scenes import (
    THIRD_BOX,
    ask_about,
    asked_until,
    call_traitor,
    finish_battle,
    plan,
    result,
)


def partners(*others, ally="emperor", **rules):
    return position("ecaz", ally, *(others or ["guild"]), **rules).allies("ecaz", ally)


def together(scene, *places, count=1):
    for place in places:
        scene.forces("ecaz", place, count).forces(scene.p.factions["ecaz"].ally, place, count)
    return scene


def standoff(*others, ecaz=5, seats=("ecaz", "emperor", "guild"), ally="emperor", **rules):
    """Ecaz and four forces of its ally face six of the Guild in Sietch Tabr."""
    scene = position(*(ally if each == "emperor" else each for each in seats), *others, **rules).allies("ecaz", ally)
    return scene.forces("ecaz", TABR, ecaz).forces(ally, TABR, 4).forces("guild", TABR, 6).at("battle")


def led_by(scene, lead):
    return scene.play().until("ecaz", "name_lead").do("ecaz", "name_lead", lead=lead)


def left(table, ally="emperor"):
    return [table.at(each, TABR).total for each in ("ecaz", ally, "guild")]


def test_partners_ship_and_move_into_each_other_and_stay():
    """OCC-1: as one faction, beside an enemy; each moves only its own forces."""
    scene = partners().forces("ecaz", CARTHAG, 2).forces("guild", CARTHAG, 1).forces("emperor", GATES, 2)
    table = ship(scene.spice("emperor", 5).turn_of("emperor", done=["ecaz"]).play(), "emperor", CARTHAG, 1)
    table.refused("emperor", "move", "move", from_="carthag", to=GATES, forces=group(CARTHAG, 2))
    move(table, "emperor", GATES, CARTHAG, 2)
    assert [table.at(each, CARTHAG).total for each in ("ecaz", "emperor")] == [2, 3]


def test_partners_leave_room_for_one_other_faction_and_no_more():
    """OCC-1."""
    scene = together(partners("guild", "atreides"), CARTHAG).spice("guild", 5).spice("atreides", 5)
    table = ship(scene.turn_of("guild", done=["ecaz", "emperor"]).play(), "guild").until("atreides", "shipment")
    assert table.refused("atreides", "shipment", "ship", to=CARTHAG, forces=reserves(1)).rule == "GEN-4"


def test_partners_alone_do_not_fight():
    """OCC-1, OCC-2."""
    table = together(partners(), TABR, count=3).at("shipment_movement").play()
    asked_until(table, "storm")
    assert (left(table), table.events("battle_began")) == ([3, 3, 0], [])


def test_allied_advisors_may_flip_beside_ecaz_but_need_not_and_then_take_no_part():
    """OCC-1, OCC-2."""
    scene = partners(ally=BG, advanced=True).forces("ecaz", TABR, 2).forces("guild", TABR, 2)
    table = scene.forces(BG, TABR, 3, advisors=True).at("shipment_movement").play()
    assert offered(table, BG, "declare_battle", "territories") == ["sietch_tabr"]
    assert ("ecaz", "name_lead") not in asked_until(table, "battle") + table.asked
    finish_battle(plan(plan(table, "ecaz", "bindikk_narvi"), "guild", "staban_tuek"))
    assert left(table, BG) == [0, 3, 2]


def test_a_concealed_no_field_co_occupies():
    """OCC-2, OCC-5."""
    scene = partners(ally="richese").forces("ecaz", TABR, 2).no_field(TABR, 3).forces("guild", TABR, 2)
    table = plan(led_by(scene.at("battle"), "richese"), "richese", "talis_balt", 3)
    assert result(finish_battle(plan(table, "guild", "guild_rep"))) == ("richese", {"richese": 6, "guild": 1})


def test_ecaz_names_the_lead_before_any_battle_power_whoever_picked_the_battle():
    """OCC-3, OCC-4: the partner's alliance advantage works as in any ally's battle."""
    table = standoff(seats=("guild", "emperor", "ecaz"), ally="atreides").play()
    table.until("ecaz", "name_lead")
    assert (table.events("battle_began")[0].aggressor, table.events("declined")) == ("guild", [])
    table.do("ecaz", "name_lead", lead="ecaz").do("atreides", "prescience", "use", element="leader")
    assert sorted(table.do("guild", "answer_prescience", leader="guild_rep").asked) == [
        ("ecaz", "battle_plan"),
        ("guild", "battle_plan"),
    ]


@pytest.mark.parametrize(("lead", "leader", "winner"), [("ecaz", "ilesa_ecaz", "ecaz"), ("emperor", "caid", "guild")])
def test_ties_go_by_the_leads_place_in_storm_order(lead, leader, winner):
    """OCC-3."""
    table = plan(led_by(standoff(seats=("ecaz", "guild", "emperor")), lead), lead, leader)
    assert result(finish_battle(plan(table, "guild", "master_bewt", 3))) == (winner, {lead: 6, "guild": 6})
    told = sentence(next(each for each in table.feed(None) if each["type"] == "battle_decided"))
    assert ("aggressor" in told) == (winner == "ecaz")


def test_the_lead_plans_with_its_own_leaders_and_cards_and_takes_the_rewards():
    """OCC-4."""
    scene = standoff().hand("ecaz", "stunner").hand("emperor", "chaumas").traitors("emperor", "staban_tuek")
    table = led_by(scene, "ecaz")
    assert "caid" not in offered(table, "ecaz", "battle_plan", "leader")
    assert offered(table, "ecaz", "battle_plan", "weapon", leader="sanya_ecaz") == ["none", "stunner"]
    plan(plan(table, "ecaz", "sanya_ecaz", weapon="stunner"), "guild", "staban_tuek")
    assert sorted(table.asked) == [("ecaz", "call_traitor"), ("guild", "call_traitor")]
    assert offered(table, "ecaz", "call_traitor") == ["keep_quiet"]
    assert (finish_battle(table).spice("ecaz"), table.spice("emperor")) == (5, 0)


@pytest.mark.parametrize(("lead", "leader"), [("ecaz", "ilesa_ecaz"), ("emperor", "caid")])
@pytest.mark.parametrize(("ecaz", "adds", "keeps"), [(1, 1, 0), (4, 2, 2), (5, 3, 2)])
def test_the_allys_forces_are_dialed_and_ecaz_adds_and_loses_half_rounded_up(lead, leader, ecaz, adds, keeps):
    """OCC-5, OCC-6, OCC-3: one battle."""
    table = led_by(standoff(ecaz=ecaz), lead)
    assert field(table, lead, "battle_plan", "dial", leader=leader).max == 4
    finish_battle(plan(plan(table, lead, leader, 3), "guild", "guild_rep", 1))
    assert result(table) == (lead, {lead: 3 + 3 + adds, "guild": 2})
    assert (left(table), len(table.events("battle_began"))) == ([keeps, 1, 0], 1)


def test_the_addition_needs_no_spice_and_the_lead_supports_the_allys_forces():
    """OCC-5: a Sardaukar keeps its strength."""
    table = led_by(standoff(advanced=True).forces("emperor", TABR, 0, 1).spice("ecaz", 5).spice("emperor", 5), "ecaz")
    finish_battle(plan(plan(table, "ecaz", "ilesa_ecaz", 6, spice=5), "guild", "guild_rep"))
    assert result(table)[1]["ecaz"] == 6 + 3 + 3
    assert (payments(table, "battle_support"), left(table)) == ([("ecaz", "bank", 5)], [2, 0, 0])


def test_fedaykin_are_dialed_and_fremen_need_no_spice_when_ecaz_leads():
    """FAQ-4, OCC-5."""
    table = led_by(standoff(ally="fremen", advanced=True).forces("fremen", TABR, 0, 2), "ecaz")
    finish_battle(plan(plan(table, "ecaz", "ilesa_ecaz", 8), "guild", "guild_rep"))
    assert (result(table)[1]["ecaz"], payments(table, "battle_support")) == (8 + 3 + 3, [])


def test_on_a_loss_both_lose_everything():
    """OCC-7."""
    table = plan(plan(led_by(standoff(), "ecaz"), "ecaz", "bindikk_narvi"), "guild", "staban_tuek", 1)
    assert left(finish_battle(table)) == [0, 0, 5]


@pytest.mark.parametrize(
    ("callers", "remain"), [(["emperor"], [5, 4, 0]), (["guild"], [0, 0, 6]), (["emperor", "guild"], [0, 0, 0])]
)
def test_traitors_spare_or_cost_both_partners(callers, remain):
    """OCC-7, OCC-4."""
    table = led_by(standoff().traitors("emperor", "guild_rep").traitors("guild", "caid"), "emperor")
    plan(plan(table, "emperor", "caid", 4), "guild", "guild_rep", 2)
    for caller in callers:
        call_traitor(table, caller)
    assert left(finish_battle(table)) == remain


def test_an_explosion_costs_both_everything():
    """OCC-7."""
    table = led_by(standoff().hand("ecaz", "lasgun", "shield"), "ecaz")
    plan(plan(table, "ecaz", "sanya_ecaz", weapon="lasgun", defense="shield"), "guild", "guild_rep")
    assert left(finish_battle(table)) == [0, 0, 0]


def test_a_face_dancer_sends_both_partners_survivors_home_and_replaces_their_total():
    """OCC-8."""
    table = led_by(standoff("tleilaxu").traitors("tleilaxu", "caid", "wykk"), "emperor")
    plan(plan(table, "emperor", "caid", 1), "guild", "guild_rep").until("tleilaxu", "face_dancer")
    table.refused("tleilaxu", "face_dancer", "reveal", forces=reserves(6))
    table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(5))
    assert (left(table), table.at("tleilaxu", TABR)) == ([0, 0, 0], Forces(5))
    assert (table.at("ecaz", "reserves"), table.at("emperor", "reserves")) == (Forces(17), Forces(19))


def test_tleilaxu_partners_sent_home_by_their_own_face_dancer_may_come_straight_back():
    """OCC-8, FD-5."""
    table = led_by(standoff(ally="tleilaxu").traitors("tleilaxu", "sanya_ecaz").tanks("tleilaxu", 16), "ecaz")
    plan(plan(table, "ecaz", "sanya_ecaz"), "guild", "guild_rep").until("tleilaxu", "face_dancer")
    table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(4))
    assert (table.at("tleilaxu", TABR).total, table.at("ecaz", TABR).total) == (4, 0)


def test_for_a_stone_burner_the_undialed_are_the_allys_and_half_of_ecazs_rounded_down():
    """OCC-8."""
    table = led_by(standoff("richese").hand("guild", "stone_burner"), "ecaz")
    plan(plan(table, "ecaz", "sanya_ecaz", 1), "guild", "guild_rep", 2, weapon="stone_burner")
    assert result(finish_battle(table)) == ("ecaz", {"ecaz": 3 + 2, "guild": 4})


@pytest.mark.parametrize(
    ("lead", "leader", "dial", "remain"),
    [("ecaz", "ilesa_ecaz", 1, [3, 4, 0]), ("emperor", "caid", 1, [5, 2, 0]), ("ecaz", "ilesa_ecaz", 5, [0, 0, 1])],
)
def test_after_a_karama_the_lead_dials_its_own_forces_and_the_partner_adds_nothing(lead, leader, dial, remain):
    """EMK-4: the partner loses nothing on a win and everything on a loss."""
    table = led_by(ask_about(standoff(), "guild", "occupy"), lead).do("guild", "karama", "play")
    assert field(table, lead, "battle_plan", "dial", leader=leader).max == table.at(lead, TABR).total
    finish_battle(plan(plan(table, lead, leader, 2), "guild", "guild_rep", dial))
    assert (result(table)[1][lead], left(table)) == (5, remain)


@pytest.mark.parametrize(
    ("lead", "leader", "remain", "home"),
    [("ecaz", "ilesa_ecaz", [0, 3, 0], [17, 16]), ("emperor", "caid", [2, 0, 0], [15, 19])],
)
def test_harass_and_withdraw_takes_only_the_players_own_undialed_forces(lead, leader, remain, home):
    """EMCARD-7."""
    table = led_by(standoff(decks=THIRD_BOX).hand(lead, "harass_and_withdraw"), lead)
    finish_battle(plan(plan(table, lead, leader, 1, weapon="harass_and_withdraw"), "guild", "guild_rep"))
    assert (left(table), [table.at(each, "reserves").total for each in ("ecaz", "emperor")]) == (remain, home)


def harvest(spice, ecaz=2, ally=2):
    return partners().forces("ecaz", SAND, ecaz).forces("emperor", SAND, ally).spice(SAND, spice).at("collection")


def shares(table):
    return table.spice("ecaz"), table.spice("emperor")


@pytest.mark.parametrize(("answer", "split"), [("accept", (6, 1)), ("refuse", (3, 4))])
def test_the_total_is_split_as_agreed_or_halved_with_the_odd_spice_to_the_ally(answer, split):
    """OCC-9."""
    table = harvest(7).play()
    table.refused("ecaz", "share_spice", "propose", share=8)
    table.do("ecaz", "share_spice", "propose", share=6).do("emperor", "agree_share", answer)
    assert (shares(table), table.p.spice) == (split, {})


def test_each_collects_at_its_own_rate():
    """OCC-9."""
    table = harvest(10, 1, 2).forces("ecaz", CARTHAG, 1).play().do("ecaz", "share_spice", "halve")
    assert (shares(table), table.p.spice) == ((3, 4), {SAND: 3})


def test_partners_share_a_heap_that_either_could_carry_alone():
    """OCC-9."""
    assert shares(harvest(6, 3, 3).play().do("ecaz", "share_spice", "halve")) == (3, 3)


def test_a_partner_in_another_sector_collects_nothing_and_gets_no_share():
    """OCC-9."""
    scene = partners().forces("ecaz", "old_gap:10", 2).forces("emperor", "old_gap:9", 2).spice("old_gap:10", 6)
    assert shares(scene.at("collection").play()) == (4, 0)


def test_each_territory_is_shared_apart():
    """OCC-9."""
    table = together(harvest(8), "old_gap:10").spice("old_gap:10", 3).play()
    table.do("ecaz", "share_spice", "propose", share=0).do("emperor", "agree_share", "accept")
    assert shares(table.do("ecaz", "share_spice", "halve")) == (4, 7)


@pytest.mark.parametrize(("place", "income"), [(ARRAKEEN, 2), (CARTHAG, 2), (TUEKS, 1), (TABR, 0)])
def test_each_partner_takes_a_strongholds_full_income(place, income):
    """OCC-10: Advanced only."""
    assert shares(together(partners(advanced=True), place).at("collection").play()) == (income, income)
    assert shares(together(partners(), place).at("collection").play()) == (0, 0)


def test_a_karama_takes_only_ecazs_income_from_shared_strongholds():
    """EMK-5."""
    scene = together(partners(advanced=True), ARRAKEEN, CARTHAG).forces("ecaz", TUEKS, 1).at("collection")
    assert shares(ask_about(scene, "guild", "shared_income").play().do("guild", "karama", "play")) == (1, 4)


@pytest.mark.parametrize("city", [ARRAKEEN, CARTHAG])
@pytest.mark.parametrize("faction", ["ecaz", "emperor"])
def test_a_shared_city_gives_both_ornithopters_and_the_higher_rate(city, faction):
    """FAQ-5."""
    scene = together(partners(), city).forces(faction, "polar_sink", 1).spice(SAND, 9).turn_of(faction, moving=True)
    table = move(scene.play(), faction, "polar_sink", SAND, 1)
    asked_until(table, "storm")
    assert table.spice(faction) == 3


def winners(scene):
    victory = scene.at("mentat_pause").play().p.victory
    return victory and (sorted(victory.winners), victory.by)


def test_three_strongholds_win_only_if_all_three_are_co_occupied():
    """OCC-11: a shared one counts once, and four held in any way still win."""
    won = (["ecaz", "emperor"], "strongholds")
    assert winners(together(partners(), TABR, TUEKS, CARTHAG)) == won
    assert winners(together(partners(), TABR, TUEKS).forces("ecaz", CARTHAG, 1)) is None
    assert winners(together(partners(), TABR).forces("ecaz", CARTHAG, 1).forces("emperor", TUEKS, 1)) is None
    assert winners(together(partners(), TABR, TUEKS).forces("ecaz", CARTHAG, 1).forces("emperor", ARRAKEEN, 1)) == won


@pytest.mark.parametrize("advisors", [False, True])
def test_enemy_fighters_spoil_one_of_the_three_and_advisors_do_not(advisors):
    """OCC-11."""
    scene = together(partners(BG, advanced=True), TABR, TUEKS, CARTHAG).forces(BG, TABR, 1, advisors=advisors)
    assert (winners(scene) is not None) is advisors


def test_ecaz_controls_a_co_occupied_stronghold():
    """OCC-11."""
    table = together(partners(), TABR).at("mentat_pause").play()
    assert [each.control for each in table.events("control_counted")] == [{"sietch_tabr": "ecaz"}]


def with_tech(scene, *holders):
    scene.p.tech_tokens = dict(zip(("axlotl_tanks", "heighliners", "spice_production"), holders, strict=True))
    return scene


def test_a_set_of_tech_tokens_is_not_one_of_the_three():
    """OCC-12."""
    assert winners(with_tech(together(partners(tech_tokens=True), TABR, TUEKS), "ecaz", "ecaz", "ecaz")) is None


@pytest.mark.parametrize(("third", "wins"), [("ecaz", True), ("emperor", False)])
def test_partners_cannot_pool_tech_tokens(third, wins):
    """FAQ-6."""
    scene = together(partners(tech_tokens=True), TABR, TUEKS).forces("ecaz", CARTHAG, 1)
    assert (winners(with_tech(scene, "ecaz", "ecaz", third)) is not None) is wins


def test_a_prediction_takes_the_three_stronghold_win():
    """OCC-12."""
    scene = together(partners(BG), TABR, TUEKS, CARTHAG)
    scene.p.factions[BG].prediction = ("emperor", 2)
    assert winners(scene)[0] == [BG]


@pytest.mark.parametrize("sietch", [TABR, HABBANYA])
def test_ecaz_beside_the_fremen_does_not_spoil_their_victory_but_alone_it_does(sietch):
    """FAQ-7."""
    assert winners(together(partners(ally="fremen", turn=10), sietch)) == (["ecaz", "fremen"], "fremen_special")
    assert winners(partners(ally="fremen", turn=10).forces("ecaz", sietch, 1))[0] == ["guild"]


def test_when_the_alliance_ends_nobody_is_evicted_and_former_partners_fight():
    """OCC-13."""
    scene = standoff().on_top("spice_deck", "shai_hulud", "old_gap").at("spice_blow")
    table = scene.play().do("ecaz", "nexus", "break").until("ecaz", "pick_battle")
    assert left(table) == [5, 4, 6]
    assert offered(table, "ecaz", "pick_battle", "against") == ["emperor", "guild"]
