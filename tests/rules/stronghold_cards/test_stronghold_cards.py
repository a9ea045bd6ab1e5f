import pytest

from kanly.domain.engine.refusal import Refusal
from tests.rules.base.playing import ARENA, dead, fight, lobby, offered, plan, result
from tests.rules.leader_skills import scenes
from tests.rules.leader_skills.scenes import finish, fought, paid, totals

ARRAKEEN, CARTHAG, TABR, TUEKS, MOBILE = (
    "arrakeen:10",
    "carthag:11",
    "sietch_tabr:14",
    "tueks_sietch:5",
    "hidden_mobile_stronghold",
)
RULES = {"modules": ("stronghold_cards",), "advanced": True}
REP = plan("guild_rep")


def position(*factions, **rules):
    return scenes.position(*factions, **RULES, **rules)


def held_at(location, holder="emperor", *others, **rules):
    return scenes.battle(holder, "guild", *others, at=location, **RULES, **rules).holds(
        holder, location.partition(":")[0]
    )


def holders(table):
    return table.view(None).modules["stronghold_cards"]["holders"]


def test_a_basic_table_is_refused():
    """HOLD-1, E2-4."""
    with pytest.raises(Refusal, match="needs the Advanced game"):
        lobby(modules=("stronghold_cards",))
    assert lobby(**RULES).position.rules.modules == ("stronghold_cards",)


def test_cards_go_to_those_in_control_as_the_turn_ends():
    """HOLD-2, HOLD-3."""
    staged = position("emperor", "guild", "bene_gesserit", "richese", "ecaz", "fremen", storm=11).holds(
        "guild", "tueks_sietch"
    )
    staged.forces("emperor", CARTHAG, 1).forces("bene_gesserit", CARTHAG, 1, advisors=True).no_field(ARRAKEEN, 0)
    staged.allies("ecaz", "fremen").forces("fremen", TABR, 1).forces("ecaz", TABR, 1)
    staged.allies("emperor", "guild").forces("emperor", ARENA, 1).forces("guild", ARENA, 1)
    table = staged.at("mentat_pause").play()
    assert holders(table) == {"arrakeen": "richese", "carthag": "emperor", "sietch_tabr": "ecaz"}


def test_no_card_moves_once_the_game_is_won():
    """HOLD-2."""
    table = position("emperor", "guild", turn_limit=2).forces("emperor", CARTHAG, 1).at("mentat_pause").play()
    assert (table.view(None).status, holders(table)) == ("finished", {})


@pytest.mark.parametrize(("leader", "gain", "holder"), [("jamis", [], "harkonnen"), ("stilgar", [3], "fremen")])
def test_a_card_outlasts_its_stronghold(leader, gain, holder):
    """HOLD-4, HOLD-11: worked example 12."""
    staged = scenes.battle("harkonnen", "fremen", at=TABR, forces=(9, 5), **RULES).holds("fremen", "sietch_tabr")
    table = fought(staged, harkonnen=plan("umman_kudu", 3.5), fremen=plan(leader))
    assert [amount for *_, amount in paid(table, "sietch_tabr_card")] == gain
    while table.p.turn == 2:
        assert holders(table) == {"sietch_tabr": "fremen"}
        table.default()
    assert holders(table) == {"sietch_tabr": holder}


def test_sietch_tabr_pays_after_a_traitor_for_the_dial_alone():
    """HOLD-11."""
    staged = held_at(TABR).traitors("emperor", "guild_rep")
    table = fought(
        staged, calls=["emperor"], emperor=plan("caid"), guild=plan("guild_rep", 2.5, weapon="reinforcements")
    )
    assert paid(table, "sietch_tabr_card") == [("bank", "emperor", 2)]


def test_a_card_works_only_in_its_stronghold_and_only_for_a_lead():
    """HOLD-5."""
    table = fought(held_at(ARENA).holds("emperor", "tueks_sietch"), emperor=plan("caid", weapon="kulon"), guild=REP)
    assert paid(table, "tueks_sietch_card") == []
    staged = held_at(TUEKS, "emperor", "ecaz").allies("ecaz", "emperor").forces("ecaz", TUEKS, 2)
    assert paid(fought(staged, ecaz=plan("sanya_ecaz", weapon="kulon"), guild=REP), "tueks_sietch_card") == []


@pytest.mark.parametrize(("dial", "spice", "own", "choam"), [(4, 3, [1], [1]), (3, 1, [], [])])
def test_arrakeen(dial, spice, own, choam):
    """HOLD-6, HOLD-7: worked example 10. The bank's part is a subsidy, and not a discount."""
    table = held_at(ARRAKEEN, "atreides", "choam").spice("atreides", 1).play().until("atreides", "battle_plan")
    assert offered(table, "atreides", "battle_plan", "dial")[-1] == 4
    finish(fight(table, atreides=plan("thufir_hawat", dial, spice=spice), guild=REP))
    assert [[amount for *_, amount in paid(table, why)] for why in ("battle_support", "war_profits")] == [own, choam]
    assert table.events("support_subsidised")[0].amount == min(spice, 2)


@pytest.mark.parametrize(
    ("mine", "theirs", "lives"),
    [
        ({"weapon": "crysknife", "defense": "shield"}, "chaumas", True),
        ({"weapon": "gom_jabbar", "defense": "shield"}, "chaumas", False),
        ({"weapon": "stunner", "defense": "weirding_way"}, "poison_blade", True),
        ({"weapon": "mirror_weapon", "defense": "shield"}, "chaumas", False),
        ({"weapon": "poison_tooth", "defense": "shield"}, "chaumas", False),
        ({"defense": "baliset"}, "chaumas", False),
        ({"defense": "snooper"}, "poison_blade", False),
        ({"defense": "shield"}, "lasgun", False),
        ({"weapon": "stunner", "defense": "weirding_way"}, "artillery_strike", False),
    ],
)
def test_carthag(mine, theirs, lives):
    """HOLD-8, HOLD-9: worked example 11."""
    staged = held_at(CARTHAG, "harkonnen", "richese")
    table = finish(fought(staged, harkonnen=plan("feyd_rautha", **mine), guild=REP | {"weapon": theirs}))
    assert ("feyd_rautha" not in dead(table)) == lives


def test_carthag_adds_to_a_diplomats_copy_but_is_no_snooper_to_a_killer_medic():
    """HOLD-8, SKILL-29."""
    staged = held_at(CARTHAG).skill("caid", "diplomat")
    table = fought(
        staged, emperor=plan("bashar", weapon="kulon"), guild=REP | {"weapon": "chaumas", "defense": "shield"}
    )
    assert dead(finish(table)) == []
    table = fought(held_at(CARTHAG).skill("caid", "killer_medic"), emperor=plan("bashar", defense="shield"), guild=REP)
    assert totals(table)["emperor"] == 2


def test_habbanya_wins_a_tie_of_totals_and_sapho_is_not_offered():
    """HOLD-10."""
    staged = scenes.battle("emperor", "guild", "richese", **RULES).holds("guild", "habbanya_sietch")
    table = fought(staged.hand("emperor", "juice_of_sapho"), emperor=plan("bashar"), guild=plan("guild_rep", 1))
    assert (result(table).totals, result(table).winner) == ({"emperor": 2, "guild": 2}, "guild")


@pytest.mark.parametrize(
    ("mine", "theirs", "gain"),
    [
        ({}, {}, []),
        ({"weapon": "kulon", "defense": "baliset"}, {}, [4]),
        ({"defense": "kulon"}, {"weapon": "lasgun", "defense": "shield"}, [2]),
    ],
)
def test_tueks_sietch_pays_for_each_worthless_card_whatever_the_result(mine, theirs, gain):
    """HOLD-12."""
    table = fought(held_at(TUEKS), emperor=plan("bashar", **mine), guild=plan("staban_tuek", **theirs))
    assert [amount for *_, amount in paid(table, "tueks_sietch_card")] == gain


def test_the_mobile_stronghold_has_the_advantage_of_another_card_that_is_held():
    """HOLD-13."""
    assert ("ixians", "copy_stronghold_card") not in held_at(MOBILE, "ixians").holds("ixians", "carthag").play().asked
    table = held_at(MOBILE, "ixians").holds("ixians", "tueks_sietch", "carthag").hand("ixians", "kulon").play()
    assert offered(table, "ixians", "copy_stronghold_card", "card") == ["carthag", "tueks_sietch"]
    table.do("ixians", "copy_stronghold_card", card="tueks_sietch")
    fight(table, ixians=plan("dominic_vernius", weapon="kulon"), guild=REP)
    assert paid(table, "tueks_sietch_card") == [("bank", "ixians", 2)]
