"""What Ecaz and Moritani do in battle: Assassinate Leaders, the ally's kept card and both special Karamas."""

import pytest

from kanly.domain.components.forces import Forces
from tests.rules.ambassadors.scenes import CARTHAG, TABR, lines, offered, order_of, payments, seen_by
from tests.rules.ecaz_moritani.scenes import (
    THIRD_BOX,
    ask_about,
    asked_until,
    call_traitor,
    duel,
    finish_battle,
    plan,
    result,
)

ASSASSINATE = ("moritani", "assassinate")


def vendetta(traitor, *others, enemy="emperor", **rules):
    return duel("moritani", enemy, *others, **{"advanced": True} | rules).traitors("moritani", traitor)


def beaten(table, leader="burseg", enemy="emperor", **cards):
    return plan(plan(table, "moritani", "vando_terboli"), enemy, leader, **cards)


def at_the_choice(scene, *args, **cards):
    return beaten(scene.play(), *args, **cards).until(*ASSASSINATE)


def test_after_a_defeat_moritani_kill_another_leader_and_take_its_strength():
    """ASSN-1, ASSN-2, EMK-9: a Karama gets no window."""
    table = at_the_choice(vendetta("hasimir_fenring").order("emperor", "karama", "ask"))
    table.do(*ASSASSINATE, leader="hasimir_fenring")
    assert (table.p.leaders["hasimir_fenring"].dead, payments(table)) == (True, [("bank", "moritani", 6)])
    assert (table.p.battle, table.events("advantage_declared")) == (None, [])


def test_a_dead_leader_may_be_revealed_for_no_spice():
    """ASSN-2."""
    table = at_the_choice(vendetta("caid").dead("caid")).do(*ASSASSINATE, leader="caid")
    assert (table.p.leaders["caid"].deaths, payments(table), len(table.events("traitor_revealed"))) == (1, [], 1)


def test_zoal_pays_three():
    """ASSN-2."""
    table = at_the_choice(vendetta("zoal", enemy="tleilaxu"), "wykk", "tleilaxu").do(*ASSASSINATE, leader="zoal")
    assert table.spice("moritani") == 3


@pytest.mark.parametrize("held", ["captive", "ghola"])
def test_the_target_dies_wherever_it_is_held(held):
    """ASSN-2."""
    table = at_the_choice(getattr(vendetta("caid", "harkonnen", "tleilaxu"), held)("caid"))
    assert (table.do(*ASSASSINATE, leader="caid").p.leaders["caid"].dead, table.spice("moritani")) == (True, 3)


def test_moritani_are_asked_whatever_they_hold_after_casualties_and_before_the_cards():
    """ASSN-5, ASSN-1: neither the leader just faced nor another faction's is a target."""
    tables = {
        card: at_the_choice(vendetta(card, "guild").hand("emperor", "shield"), defense="shield")
        for card in ("caid", "burseg", "guild_rep")
    }
    for card, table in tables.items():
        assert offered(table, *ASSASSINATE, "leader") == ["none", *["caid"] * (card == "caid")]
        assert (table.at("moritani", "tanks"), table.events("played_cards_settled")) == (Forces(5), [])
        assert seen_by(table, "emperor") == seen_by(tables["caid"], "emperor")


def test_a_moritani_leader_held_by_the_harkonnen_is_no_harkonnen_target():
    """FAQ-1."""
    table = at_the_choice(vendetta("lupino_ord", enemy="harkonnen").captive("lupino_ord"), "beast_rabban", "harkonnen")
    assert offered(table, *ASSASSINATE, "leader") == ["none"]


def won(table):
    return plan(plan(table, "moritani", "lupino_ord"), "emperor", "burseg")


def killed_the_leader(table):
    return plan(plan(table, "moritani", "vando_terboli", weapon="stunner"), "emperor", "burseg", 2)


def lost_to_a_cheap_hero(table):
    return plan(plan(table, "moritani", "vando_terboli"), "emperor", "cheap_hero", 2)


def betrayed(table):
    return call_traitor(beaten(table), "emperor")


@pytest.mark.parametrize("fight", [won, killed_the_leader, lost_to_a_cheap_hero, betrayed])
def test_it_needs_a_defeat_by_a_surviving_disc_with_no_traitor_called(fight):
    """ASSN-1."""
    scene = vendetta("caid").hand("moritani", "stunner").hand("emperor", "cheap_hero")
    assert ASSASSINATE not in asked_until(fight(scene.traitors("emperor", "vando_terboli").play()), "mentat_pause")


def test_it_is_an_advanced_rule():
    """ASSN-1."""
    assert ASSASSINATE not in asked_until(beaten(vendetta("caid", advanced=False).play()), "mentat_pause")


def second_front(scene, enemy):
    table = scene.forces("moritani", CARTHAG, 1).forces(enemy, CARTHAG, 1).play()
    return table.do("moritani", "pick_battle", territory="sietch_tabr")


def asked_after_a_second_defeat(table, enemy):
    plan(plan(table, "moritani", "trin_kronos"), enemy, {"emperor": "hasimir_fenring", "guild": "staban_tuek"}[enemy])
    return ASSASSINATE in asked_until(table, "mentat_pause")


@pytest.mark.parametrize(
    ("first", "enemy", "asked"), [("caid", "emperor", False), ("caid", "guild", True), ("none", "emperor", True)]
)
def test_it_works_once_against_each_faction(first, enemy, asked):
    """ASSN-3: declining does not use it."""
    table = beaten(second_front(vendetta("caid", "guild"), enemy)).until(*ASSASSINATE).do(*ASSASSINATE, leader=first)
    assert asked_after_a_second_defeat(table, enemy) is asked


def test_calling_a_traitor_forfeits_it_against_everyone():
    """ASSN-3."""
    table = call_traitor(beaten(second_front(vendetta("burseg", "guild"), "guild")), "moritani")
    assert not asked_after_a_second_defeat(table, "guild")
    assert table.p.effects["assassination_forfeited/moritani/"] == "game"


def test_in_the_pause_the_card_is_set_aside_and_replaced_in_secret_before_the_extortion():
    """ASSN-4, TERROR-14."""
    scene = vendetta("caid").terror("extortion", "pending").hand("emperor", "shield")
    scene.p.factions["moritani"].waiting_spice = {"extortion": 5}
    following = scene.p.piles["traitor_deck"][0]
    table = at_the_choice(scene, defense="shield").do(*ASSASSINATE, leader="caid")
    assert table.p.factions["moritani"].traitors == ["caid"]
    table.until("emperor", "extortion")
    assert (table.p.factions["moritani"].traitors, table.view(None).piles["traitors_aside"].top) == (
        [following],
        "caid",
    )
    assert ["cards" in each for each in lines(table, "emperor", "traitors_dealt")] == [False]


def ally_fights(*cards, **rules):
    return duel("emperor", "guild", "moritani", **rules).allies("emperor", "moritani").hand("emperor", *cards)


def armed_and_beaten(scene):
    table = plan(scene.play(), "emperor", "bashar", weapon="stunner", defense="snooper")
    return plan(table, "guild", "staban_tuek", 5)


@pytest.mark.parametrize("traitor", [False, True])
def test_the_beaten_ally_may_keep_one_card(traitor):
    """MOR-3: a loss to a traitor qualifies."""
    table = armed_and_beaten(ally_fights("stunner", "snooper").traitors("guild", "bashar"))
    (call_traitor(table, "guild") if traitor else table).until("emperor", "keep_card")
    finish_battle(table.do("emperor", "keep_card", "use", card="stunner"))
    assert (table.hand("emperor"), table.p.piles["discard"]) == (["stunner"], ["snooper"])


def test_only_a_card_that_a_winner_could_keep():
    """MOR-3, EMCARD-1."""
    table = ally_fights("cheap_hero", "reinforcements", "snooper", decks=THIRD_BOX).play()
    plan(plan(table, "emperor", "cheap_hero", weapon="reinforcements", defense="snooper"), "guild", "staban_tuek")
    assert offered(table.until("emperor", "keep_card"), "emperor", "keep_card", "card", "use") == ["snooper"]


def test_a_battle_with_no_winner_saves_no_card():
    """MOR-3."""
    table = plan(ally_fights("lasgun", "shield").play(), "emperor", "bashar", weapon="lasgun", defense="shield")
    assert ("emperor", "keep_card") not in asked_until(plan(table, "guild", "guild_rep"), "mentat_pause")
    table = armed_and_beaten(
        ally_fights("stunner", "snooper").traitors("guild", "bashar").traitors("emperor", "staban_tuek")
    )
    assert finish_battle(call_traitor(call_traitor(table, "guild"), "emperor")).hand("emperor") == []
    assert table.events("declined") == []


def test_moritani_themselves_keep_nothing():
    """MOR-3."""
    table = duel("moritani", "guild", "emperor").allies("emperor", "moritani").hand("moritani", "shield").play()
    plan(plan(table, "moritani", "trin_kronos", defense="shield"), "guild", "staban_tuek")
    assert "keep_card" not in [name for _, name in asked_until(table, "mentat_pause")]


def test_a_karama_makes_the_ally_keep_nothing():
    """EMK-10."""
    table = armed_and_beaten(ask_about(ally_fights("stunner", "snooper"), "guild", "keep_card"))
    table.until("emperor", "keep_card").do("emperor", "keep_card", "use", card="stunner").do("guild", "karama", "play")
    assert finish_battle(table).hand("emperor") == []


def ecaz_with_karama(enemy="emperor", **rules):
    return duel("ecaz", enemy, **{"advanced": True} | rules).hand("ecaz", "karama", "kulon", "shield")


@pytest.mark.parametrize(
    ("own", "theirs", "total"),
    [("bindikk_narvi", "hasimir_fenring", 2 + 4), ("sanya_ecaz", "bashar", 4 + 2), ("sanya_ecaz", "cheap_hero", 4 + 4)],
)
def test_ecaz_add_the_difference_between_the_discs_before_traitor_calls(own, theirs, total):
    """EMK-1: the difference is absolute, costs no forces, and is spent for the game."""
    table = plan(plan(ecaz_with_karama().hand("emperor", "cheap_hero").play(), "ecaz", own), "emperor", theirs)
    assert table.asked == [("ecaz", "bare_handed")]
    finish_battle(table.do("ecaz", "bare_handed", "play"))
    assert (result(table)[0], result(table)[1]["ecaz"], table.at("ecaz", TABR)) == ("ecaz", total, Forces(5))
    assert (table.hand("ecaz"), table.p.has("special_karama_spent", "ecaz")) == (["kulon", "shield"], True)
    assert order_of(table, "dial_raised", "traitor_call_sealed")[0] == "dial_raised"


def test_the_bonus_survives_the_leaders_death():
    """EMK-1."""
    table = plan(ecaz_with_karama().hand("emperor", "stunner").play(), "ecaz", "bindikk_narvi")
    plan(table, "emperor", "hasimir_fenring", weapon="stunner").do("ecaz", "bare_handed", "play")
    assert result(finish_battle(table))[1]["ecaz"] == 4


@pytest.mark.parametrize(("advanced", "cards"), [(True, {"defense": "shield"}), (False, {})])
def test_it_needs_the_advanced_game_and_no_weapon_or_defense(advanced, cards):
    """EMK-1."""
    table = plan(ecaz_with_karama(advanced=advanced).play(), "ecaz", "bindikk_narvi", **cards)
    assert ("ecaz", "bare_handed") not in plan(table, "emperor", "hasimir_fenring").asked


def test_there_is_no_bonus_against_zoal_or_against_no_leader():
    """EMK-1."""
    table = plan(plan(ecaz_with_karama("tleilaxu").play(), "ecaz", "sanya_ecaz"), "tleilaxu", "zoal")
    assert ("ecaz", "bare_handed") not in table.asked
    scene = ecaz_with_karama().dead("hasimir_fenring", "captain_aramsham", "burseg", "caid", "bashar")
    assert ("ecaz", "bare_handed") not in plan(plan(scene.play(), "ecaz", "sanya_ecaz"), "emperor", "none").asked


def test_it_is_only_for_a_plan_that_ecaz_made():
    """EMK-1."""
    scene = duel("ecaz", "emperor", "guild", advanced=True).allies("ecaz", "guild").forces("guild", TABR, 1)
    table = scene.hand("ecaz", "karama").play().do("ecaz", "name_lead", lead="guild")
    assert ("ecaz", "bare_handed") not in plan(plan(table, "guild", "guild_rep"), "emperor", "caid").asked


def spited(leader="burseg", **cards):
    scene = vendetta("lupino_ord").hand("moritani", "karama").hand("emperor", "cheap_hero", *cards.values())
    return beaten(scene.play(), leader, dial=2, **cards).until("moritani", "spite")


def test_beaten_moritani_force_the_winner_to_discard_and_to_keep():
    """EMK-2."""
    table = spited(weapon="stunner", defense="kulon").do(
        "moritani", "spite", "play", discard=["stunner"], keep=["kulon"]
    )
    assert (table.hand("emperor"), table.hand("moritani"), table.p.battle) == (["cheap_hero", "kulon"], [], None)


def test_the_winner_chooses_for_the_cards_that_moritani_left_alone():
    """EMK-2."""
    table = spited(weapon="stunner", defense="kulon").do("moritani", "spite", "play", keep=["kulon"])
    assert offered(table, "emperor", "keep_cards", "discard") == ["stunner"]


def test_a_card_that_must_be_discarded_cannot_be_forced_to_stay():
    """EMK-2."""
    table = spited(leader="cheap_hero", weapon="stunner")
    table.refused("moritani", "spite", "play", keep=["cheap_hero"])


def test_victorious_moritani_have_no_such_power():
    """EMK-2."""
    table = vendetta("lupino_ord").hand("moritani", "karama", "shield").hand("emperor", "snooper").play()
    plan(plan(table, "moritani", "lupino_ord", defense="shield"), "emperor", "bashar", defense="snooper")
    assert ("moritani", "spite") not in asked_until(table, "mentat_pause")


@pytest.mark.parametrize(("leader", "callers"), [("ilesa_ecaz", ["ecaz"]), ("sanya_ecaz", ["ecaz", "emperor"])])
def test_nobody_is_asked_to_call_the_loyal_leader_traitor(leader, callers):
    """ECAZ-3, TRAI-1: everyone has seen that card set aside."""
    scene = duel("ecaz", "emperor", advanced=True)
    scene.p.piles["traitor_deck"].remove("ilesa_ecaz")
    scene.p.piles["traitors_aside"].append("ilesa_ecaz")
    table = plan(plan(scene.play(), "ecaz", leader), "emperor", "caid").until("ecaz", "call_traitor")
    assert [seat for seat, _ in table.asked] == callers
