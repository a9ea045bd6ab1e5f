import pytest

from kanly.domain.components.forces import Forces
from tests.rules.boxes.helpers import (
    TABR,
    asked_until,
    battle,
    call_traitor,
    dead,
    discards,
    finish_battle,
    offered,
    plan,
)

BOTH = {"staban_tuek", "caid"}


def duel(aggressor="guild", defender="emperor", **rules):
    return battle(aggressor, defender, "richese", **rules)


def revealed(guild, emperor, staged=None, dials=(0, 0)):
    """Staban Tuek (5), the aggressor, meets Caid (3), each with these cards."""
    staged = (staged or duel()).hand("guild", *guild.values()).hand("emperor", *emperor.values())
    return plan(plan(staged.play(), "guild", "staban_tuek", dials[0], **guild), "emperor", "caid", dials[1], **emperor)


PLAYED = [{"weapon": "stone_burner"}, {"weapon": "mirror_weapon"}, {"defense": "portable_snooper"}]


@pytest.mark.parametrize("played", PLAYED)
@pytest.mark.parametrize("by_traitor", [False, True])
def test_a_winner_discards_these_cards_unless_it_won_by_a_traitor_call(played, by_traitor):
    """CACHE-1."""
    table = revealed(played, {}, duel().traitors("guild", "caid"))
    assert finish_battle(call_traitor(table, "guild") if by_traitor else table).winner == "guild"
    assert (table.hand("guild") if by_traitor else discards(table)) == list(played.values())


def voiced(command, kind, card):
    table = duel("bene_gesserit", "guild").hand("guild", card).order("guild", "portable_snooper", "ask").play()
    return table.do("bene_gesserit", "voice", "use", command=command, card=kind)


@pytest.mark.parametrize(
    ("kind", "slot", "card"),
    [
        ("stone_burner", "weapon", "stone_burner"),
        ("mirror_weapon", "weapon", "mirror_weapon"),
        ("portable_snooper", "defense", "portable_snooper"),
        ("poison_defense", "defense", "portable_snooper"),
    ],
)
def test_the_voice_can_compel_or_forbid_each(kind, slot, card):
    """CACHE-1, CACHE-10."""
    assert offered(voiced("play", kind, card), "guild", "battle_plan", slot) == [card]
    assert offered(voiced("not_play", kind, card), "guild", "battle_plan", slot) == ["none"]


@pytest.mark.parametrize("kind", ["projectile_weapon", "poison_weapon"])
@pytest.mark.parametrize("card", ["stone_burner", "mirror_weapon"])
def test_the_two_weapons_are_of_no_kind(kind, card):
    """CACHE-1."""
    assert offered(voiced("not_play", kind, card), "guild", "battle_plan", "weapon") == ["none", card]


def poisoned(staged, **wishes):
    return staged.ready("guild", "residual_poison").play(**wishes).do("guild", "residual_poison", "play")


def test_residual_poison_kills_a_random_leader_before_the_plans():
    """CACHE-9: nobody is paid."""
    table = poisoned(duel(), leader=["hasimir_fenring"])
    assert (dead(table), discards(table), table.events("spice_paid")) == ({"hasimir_fenring"}, ["residual_poison"], [])
    assert sorted(offered(table, "emperor", "battle_plan", "leader")) == [
        "bashar",
        "burseg",
        "caid",
        "captain_aramsham",
    ]


def test_residual_poison_draws_among_the_discs_that_could_be_played_here():
    """CACHE-9: a captive, but neither the dead nor one that fought elsewhere."""
    staged = duel("guild", "harkonnen", advanced=True).dead("umman_kudu").captive("talis_balt")
    staged.p.leaders["feyd_rautha"].fought_in = "carthag"
    assert poisoned(staged).events("lots_drawn")[0].order == (
        "beast_rabban",
        "captain_iakin_nefud",
        "piter_de_vries",
        "talis_balt",
    )


def test_residual_poison_can_kill_a_ghola():
    """CACHE-9."""
    assert dead(poisoned(duel("guild", "tleilaxu", advanced=True).ghola("talis_balt"), leader=["talis_balt"])) == {
        "talis_balt"
    }


def test_residual_poison_comes_before_prescience_and_spares_the_kwisatz_haderach():
    """CACHE-9: with no leader available it has no effect."""
    five = {"lady_jessica", "thufir_hawat", "gurney_halleck", "duncan_idaho", "dr_wellington_yueh"}
    table = poisoned(duel("guild", "atreides", advanced=True).dead(*five))
    assert (dead(table), discards(table), table.asked) == (five, ["residual_poison"], [("atreides", "prescience")])


@pytest.mark.parametrize(("element", "in_time"), [("weapon", True), ("leader", False)])
def test_residual_poison_may_follow_prescience_unless_a_leader_was_named(element, in_time):
    """CACHE-9."""
    table = battle("atreides", "guild", "richese").ready("atreides", "residual_poison").play()
    table.do("atreides", "residual_poison", "pass").do("atreides", "prescience", "use", element=element).default()
    assert (table.asked == [("atreides", "residual_poison")]) is in_time


def test_residual_poison_is_for_ones_own_battle():
    """CACHE-9."""
    assert {name for _, name in duel().ready("richese", "residual_poison").play().asked} == {"battle_plan"}


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize(
    ("attack", "dies"), [("chaumas", False), ("crysknife", True), ("poison_blade", True), ("poison_tooth", True)]
)
def test_the_portable_snooper_stops_poison_in_the_plan_or_after_the_reveal(attack, dies, late):
    """CACHE-10, CACHE-1: but not the Poison Tooth."""
    if late:
        table = revealed({}, {"weapon": attack}, duel().ready("guild", "portable_snooper")).do(
            "guild", "portable_snooper", "play"
        )
        assert table.view("emperor").battle.sides[0].plan.defense == "portable_snooper"
    else:
        table = revealed({"defense": "portable_snooper"}, {"weapon": attack})
    if attack == "poison_tooth":
        table.do("emperor", "use_weapon", "kill")
    finish_battle(table)
    assert ("staban_tuek" in dead(table), table.hand("guild")) == (dies, [])


@pytest.mark.parametrize(
    ("played", "allowed"),
    [
        ({"weapon": "stunner"}, True),
        ({"weapon": "kulon"}, True),
        ({"defense": "kulon"}, True),
        ({"weapon": "stunner", "defense": "kulon"}, False),
        ({"defense": "shield"}, False),
        ({"weapon": "stunner", "defense": "weirding_way"}, False),
    ],
)
def test_when_the_portable_snooper_can_be_added(played, allowed):
    """CACHE-10."""
    table = revealed(played, {}, duel().ready("guild", "portable_snooper"))
    assert (("guild", "portable_snooper") in asked_until(table, "battle_ended")) == allowed


@pytest.mark.parametrize("slot", ["weapon", "defense"])
def test_lone_reinforcements_do_not_bar_the_portable_snooper(slot):
    """CACHE-10, EMCARD-4: they are neither weapon nor defense."""
    staged = duel(decks=("ecaz_moritani",)).ready("guild", "portable_snooper")
    assert revealed({slot: "reinforcements"}, {}, staged).asked == [("guild", "portable_snooper")]


def test_a_side_without_a_leader_adds_no_snooper():
    """CACHE-10, BAT-6."""
    table = (
        duel()
        .dead("staban_tuek", "esmar_tuek", "master_bewt", "soo_soo_sook", "guild_rep")
        .ready("guild", "portable_snooper")
        .play()
    )
    assert ("guild", "portable_snooper") not in asked_until(table, "battle_ended")


@pytest.mark.parametrize(
    ("kind", "allowed"), [("poison_defense", False), ("portable_snooper", False), ("projectile_defense", True)]
)
def test_the_voice_can_forbid_adding_it(kind, allowed):
    """CACHE-10."""
    table = plan(plan(voiced("not_play", kind, "portable_snooper"), "guild", "guild_rep"), "bene_gesserit", "alia")
    assert (("guild", "portable_snooper") in table.asked) == allowed


def test_adding_it_breaks_no_prescience_answer():
    """CACHE-10."""
    table = duel("guild", "atreides").ready("guild", "portable_snooper").hand("atreides", "chaumas").play()
    table.do("atreides", "prescience", "use", element="defense").do("guild", "answer_prescience", defense="none")
    plan(plan(table, "guild", "guild_rep"), "atreides", "lady_jessica", weapon="chaumas").do(
        "guild", "portable_snooper", "play"
    )
    finish_battle(table)
    assert dead(table) == set()


BURNER = {"weapon": "stone_burner"}


@pytest.mark.parametrize(
    ("dials", "winner", "undialed"),
    [((2, 1), "emperor", (3, 4)), ((1, 1), "guild", (4, 4)), ((1, 3), "guild", (4, 2))],
)
def test_under_a_stone_burner_the_side_with_more_undialed_forces_wins(dials, winner, undialed):
    """CACHE-11: leaders add nothing, and ties and losses are as usual."""
    table = revealed(BURNER, {}, dials=dials).do("guild", "use_weapon", "spare")
    result = finish_battle(table)
    assert (result.winner, result.totals, dead(table)) == (
        winner,
        {"guild": undialed[0], "emperor": undialed[1]},
        set(),
    )
    assert {each: table.at(each, TABR).total for each in ("guild", "emperor")} == {"guild": 0, "emperor": 0} | {
        winner: 4
    }


@pytest.mark.parametrize("defense", ["shield", "shield_snooper", "chemistry"])
def test_a_stone_burner_may_kill_both_leaders_whatever_their_defenses(defense):
    """CACHE-11: the winner is paid for both."""
    table = revealed(BURNER | {"defense": "shield"}, {"defense": defense}).do("guild", "use_weapon", "kill")
    assert (finish_battle(table).winner, dead(table), table.spice("guild")) == ("guild", BOTH, 8)


def test_the_opposing_weapon_still_kills_when_the_stone_burner_spares():
    """CACHE-11."""
    table = revealed(BURNER, {"weapon": "chaumas"}).do("guild", "use_weapon", "spare")
    assert (finish_battle(table).winner, dead(table), table.spice("guild")) == ("guild", {"staban_tuek"}, 5)


def test_each_undialed_token_counts_one_and_the_kwisatz_haderach_nothing():
    """CACHE-11."""
    staged = (
        duel("atreides", "emperor", forces=(2, 0), advanced=True)
        .forces("emperor", TABR, 0, 3)
        .hand("emperor", "stone_burner")
    )
    staged.p.factions["atreides"].battle_losses = 7
    table = plan(plan(staged.play(), "atreides", "lady_jessica", kwisatz_haderach=True), "emperor", "caid", **BURNER)
    assert finish_battle(table).totals == {"atreides": 2, "emperor": 3}


def test_the_set_that_leaves_most_undialed_counts_and_must_be_lost():
    """CACHE-12: a dial of 2 is one cyborg or four suboids; the swap comes afterwards."""
    table = duel("guild", "ixians", forces=(3, 4)).forces("ixians", TABR, 0, 1).hand("guild", "stone_burner").play()
    plan(plan(table, "guild", "guild_rep", **BURNER), "ixians", "cammar_pilru", 2)
    assert ("ixians", "take_losses") not in asked_until(table, "forces_killed")
    assert (table.asked, table.at("ixians", "tanks")) == ([("ixians", "substitution")], Forces(0, 1))
    assert finish_battle(table).totals == {"guild": 3, "ixians": 4}


MIRROR = {"weapon": "mirror_weapon"}


@pytest.mark.parametrize(
    ("guild", "emperor", "slain"),
    [
        (MIRROR, {"weapon": "crysknife"}, BOTH),
        (MIRROR, {"weapon": "crysknife", "defense": "shield"}, {"staban_tuek"}),
        (MIRROR, {"weapon": "chaumas", "defense": "shield"}, BOTH),
        (MIRROR | {"defense": "snooper"}, {"weapon": "chaumas"}, {"caid"}),
        (MIRROR, {"weapon": "chemistry", "defense": "shield"}, BOTH),
        (MIRROR, {"weapon": "lasgun"}, BOTH),
        (MIRROR, {}, set()),
        (MIRROR, {"weapon": "kulon"}, set()),
        (MIRROR, {"weapon": "reinforcements"}, set()),
        (MIRROR, {"defense": "chemistry"}, set()),
    ],
)
def test_the_mirror_weapon_copies_the_opposing_weapon(guild, emperor, slain):
    """CACHE-13: both attacks resolve, and what is no weapon is not copied."""
    table = revealed(guild, emperor, duel(decks=("ixians_tleilaxu", "ecaz_moritani")))
    assert (finish_battle(table).by, dead(table)) == ("totals", slain)


@pytest.mark.parametrize("weapon", ["poison_tooth", "stone_burner"])
@pytest.mark.parametrize(("copy", "original"), [("kill", "spare"), ("spare", "kill"), ("spare", "spare")])
def test_a_copied_tooth_or_burner_has_its_own_choice_made_first(weapon, copy, original):
    """CACHE-13: either side's kill takes effect."""
    table = revealed({"weapon": weapon}, MIRROR)
    assert table.asked == [("emperor", "use_weapon")]
    finish_battle(table.do("emperor", "use_weapon", copy).do("guild", "use_weapon", original))
    assert dead(table) == (BOTH if "kill" in (copy, original) else set())
    assert table.hand("guild") == ([weapon] if (weapon, original) == ("poison_tooth", "spare") else [])


def test_prescience_shows_the_mirror_weapon_as_itself():
    """CACHE-13."""
    table = duel("guild", "atreides").hand("guild", "mirror_weapon").play()
    table.do("atreides", "prescience", "use", element="weapon").do("guild", "answer_prescience", **MIRROR)
    assert table.view("atreides").battle.sides[0].foreseen_value == "mirror_weapon"


def test_the_order_once_plans_are_revealed():
    """CACHE-14: No-Field, Portable Snooper, Stone Burner, Poison Tooth, Sapho, traitor calls."""
    staged = (
        battle("guild", "richese", forces=(5, 0))
        .no_field(TABR, 3)
        .hand("guild", "poison_tooth")
        .hand("richese", "stone_burner")
    )
    table = staged.ready("guild", "portable_snooper").ready("richese", "juice_of_sapho", "sapho_ties").play()
    plan(plan(table, "guild", "guild_rep", weapon="poison_tooth"), "richese", "talis_balt", **BURNER)
    assert table.at("richese", TABR) == Forces(3)
    assert asked_until(table, "battle_decided") == [
        ("guild", "portable_snooper"),
        ("richese", "use_weapon"),
        ("guild", "use_weapon"),
        ("richese", "sapho_ties"),
        ("guild", "call_traitor"),
        ("richese", "call_traitor"),
    ]


def test_a_traitor_overrides_the_stone_burner():
    """CACHE-14."""
    table = revealed(BURNER, {}, duel().traitors("emperor", "staban_tuek"), dials=(0, 5)).do(
        "guild", "use_weapon", "kill"
    )
    assert (finish_battle(call_traitor(table, "emperor")).winner, dead(table)) == ("emperor", {"staban_tuek"})
    assert table.at("emperor", TABR) == Forces(5)


def test_an_explosion_overrides_the_stone_burner():
    """CACHE-14."""
    table = revealed(BURNER | {"defense": "shield"}, {"weapon": "lasgun"})
    assert (finish_battle(table).by, dead(table)) == ("explosion", BOTH)


def test_opposite_artillery_undialed_tokens_decide_and_no_spice_is_paid():
    """CACHE-14."""
    table = revealed(BURNER, {"weapon": "artillery_strike"}, dials=(1, 3)).do("guild", "use_weapon", "spare")
    assert (finish_battle(table).totals, dead(table), table.spice("guild")) == ({"guild": 4, "emperor": 2}, BOTH, 0)
