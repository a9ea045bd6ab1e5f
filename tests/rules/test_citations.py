"""Which rule the events and prompts of an Ambassador or a battle cite, and what their fields name."""

import pytest

from tests.kit import position
from tests.rules.ambassadors.scenes import BG, embassy, entered, payments, triggered
from tests.rules.base.playing import ARENA, EMPERORS_FIVE, battlefield, fight, plan, seal
from tests.rules.ecaz_moritani.scenes import ambush, finish_battle, new_game, revealed


def cited(table, after, before):
    """Type and rule of each event between the first of one type and the first of another."""
    events = [(each.type_name(), each.rule) for each in table.events()]
    types = [type for type, _ in events]
    return events[types.index(after) + 1 : types.index(before)]


def rules_of(table, type):
    return [each.rule for each in table.events(type)]


def prompt_rule(table, seat, name):
    return table.game.prompt(seat, table.prompt_id(seat, name)).rule


def effect(table):
    return cited(table, "ambassador_triggered", "ambassador_finished")


def test_the_first_cohort_and_a_later_one():
    """AMB-3, AMB-10, GRANT-5."""
    assert rules_of(new_game("ecaz", "emperor").until("ecaz", "place_ambassador"), "ambassadors_drawn") == ["AMB-3"]
    scene = embassy("emperor").cohort("emperor", used=["atreides", "fremen", "guild", "harkonnen"])
    table = triggered(scene.ambassador("emperor", "carthag"))
    assert (rules_of(table, "ambassador_finished"), rules_of(table, "ambassadors_drawn")) == (["GRANT-5"], ["AMB-10"])


def test_a_token_placed_and_a_token_returned():
    """AMB-4, AMB-11."""
    table = position("ecaz", "emperor").spice("ecaz", 1).at("revival").play()
    table.do("ecaz", "place_ambassador", "use", token="guild", territory="carthag")
    assert (rules_of(table, "spice_paid"), rules_of(table, "ambassador_placed")) == (["AMB-4"], ["AMB-4"])
    assert payments(table, "ambassador") == [("ecaz", "bank", 1)]
    table = revealed(ambush("atomics", "ecaz").ambassador("guild", "carthag"))
    assert rules_of(table, "ambassador_returned") == ["AMB-11"]


@pytest.mark.parametrize(
    ("token", "events"),
    [
        ("atreides", [("shown", "AMB-14")]),
        ("harkonnen", [("lots_drawn", "AMB-15"), ("shown", "AMB-15")]),
        ("emperor", [("spice_paid", "AMB-16")]),
        ("richese", [("spice_paid", "RICHESE-AMB-1"), ("card_dealt", "RICHESE-AMB-1")]),
    ],
)
def test_an_effect_that_needs_no_choice(token, events):
    """AMB-14, AMB-15, AMB-16, RICHESE-AMB-1."""
    scene = embassy(token, entrant="guild").traitors("guild", "guild_rep", "ilesa_ecaz").spice("ecaz", 3)
    assert effect(triggered(scene)) == events


@pytest.mark.parametrize(
    ("token", "answer", "rule", "types"),
    [
        ("choam", {"discard": ["kulon"]}, "AMB-17", ["card_discarded", "spice_paid"]),
        ("choam", {"discard": []}, "AMB-17", ["declined"]),
        ("ixians", {"discard": "kulon"}, "AMB-18", ["card_discarded", "card_dealt"]),
        ("tleilaxu", {"action": "forces", "forces": {}}, "TLEILAXU-AMB-1", ["declined"]),
        ("ecaz", {"action": "duke_vidal"}, "AMB-20", ["duke_changed_hands"]),
    ],
)
def test_an_effect_with_a_choice(token, answer, rule, types):
    """AMB-17, AMB-18, AMB-20, TLEILAXU-AMB-1, AMB-13: a choice of nothing is public too."""
    table = triggered(embassy(token, "emperor").hand("ecaz", "kulon").tanks("ecaz", 1))
    [(_, prompt)] = table.asked
    assert prompt_rule(table, "ecaz", prompt) == rule
    assert effect(table.do("ecaz", prompt, **answer)) == [(type, rule) for type in types]
    assert {each.what for each in table.events("declined")} <= {prompt}
    assert {each.reason for each in table.events("spice_paid") if each.rule == rule} <= {"ambassador"}


def test_the_offer_and_the_copy():
    """AMB-6, AMB-19."""
    table = entered(embassy(BG))
    assert prompt_rule(table, "ecaz", "ambassador") == "AMB-6"
    assert prompt_rule(table.do("ecaz", "ambassador", "trigger"), "ecaz", "copy_ambassador") == "AMB-19"
    assert rules_of(table.do("ecaz", "copy_ambassador", effect="choam"), "ambassador_copied") == ["AMB-19"]


def alliance_offered():
    return triggered(embassy("ecaz", "emperor")).do("ecaz", "ecaz_ambassador", "alliance")


def test_an_alliance_refused():
    """AMB-20, AMB-21."""
    table = alliance_offered()
    assert prompt_rule(table, "atreides", "alliance_offer") == "AMB-20"
    table.do("atreides", "alliance_offer", "refuse")
    assert effect(table) == [("alliance_offered", "AMB-20"), ("alliance_refused", "AMB-21")]


@pytest.mark.parametrize(
    ("loan", "events"),
    [("lend", [("duke_changed_hands", "AMB-20"), ("effect_began", "DUKE-4")]), ("decline", [("declined", "AMB-21")])],
)
def test_an_alliance_accepted(loan, events):
    """AMB-20, AMB-21, DUKE-4."""
    table = alliance_offered().do("atreides", "alliance_offer", "accept").do("ecaz", "lend_duke", loan)
    assert effect(table) == [("alliance_offered", "AMB-20"), ("alliance_formed", "AMB-20"), *events]
    assert {each.what for each in table.events("declined")} <= {"lend_duke"}


def test_a_battle_decided_by_totals():
    """BAT-2, BAT-4, BAT-5, BAT-7 to BAT-12, TRAI-1, SUP-3."""
    staged = battlefield("emperor", "guild", advanced=True).spice("emperor", 1)
    table = staged.hand("emperor", "cheap_hero", "stunner").hand("guild", "kulon").play()
    assert prompt_rule(table, "emperor", "battle_plan") == "BAT-5"
    assert prompt_rule(seal(table, emperor=plan("bashar")), "emperor", "withdraw_plan") == "BAT-5"
    table.do("emperor", "withdraw_plan")
    fight(table, emperor=plan("caid", 1, spice=1, weapon="stunner"), guild=plan("guild_rep", defense="kulon"))
    assert prompt_rule(table, "emperor", "keep_cards") == "BAT-11"
    table.do("emperor", "keep_cards", discard=["stunner"])
    assert cited(table, "battle_began", "battle_ended") == [
        ("plan_sealed", "BAT-5"),
        ("plan_withdrawn", "BAT-5"),
        *[("plan_sealed", "BAT-5")] * 2,
        *[("plan_revealed", "BAT-4")] * 2,
        *[("traitor_call_sealed", "TRAI-1")] * 2,
        ("battle_decided", "BAT-9"),
        ("spice_paid", "SUP-3"),
        ("leader_fought", "BAT-7"),
        ("leader_killed", "BAT-8"),
        ("spice_paid", "BAT-12"),
        ("forces_killed", "BAT-10"),
        ("forces_killed", "BAT-11"),
        ("played_cards_settled", "BAT-10"),
        ("card_discarded", "BAT-10"),
        ("played_cards_settled", "BAT-11"),
        ("card_discarded", "BAT-11"),
    ]
    assert (rules_of(table, "battle_began"), rules_of(table, "battle_ended")) == (["BAT-2"], ["BAT-4"])
    assert [each.reason for each in table.events("spice_paid")][:2] == ["battle_support", "bounty"]
    assert {each.cause for each in table.events("leader_killed") + table.events("forces_killed")} == {"battle"}


def test_a_winners_cheap_hero_and_a_side_with_no_leader():
    """BAT-6, BAT-11."""
    table = battlefield("emperor", "guild").dead(*EMPERORS_FIVE).hand("guild", "cheap_hero").play()
    fight(table, emperor={"dial": 0}, guild=plan("cheap_hero", 1))
    assert (rules_of(table, "leaderless_declared"), rules_of(table, "card_discarded")) == (["BAT-6"], ["BAT-11"])


@pytest.mark.parametrize(("calls", "rule"), [([], "BAT-13"), (["emperor"], "TRAI-2"), (["emperor", "guild"], "TRAI-3")])
def test_a_battle_decided_by_an_explosion_or_by_traitors(calls, rule):
    """BAT-13, TRAI-1 to TRAI-4."""
    staged = battlefield("emperor", "guild").traitors("emperor", "guild_rep").traitors("guild", "caid")
    table = staged.hand("guild", "lasgun", "shield").play()
    fight(table, calls, emperor=plan("caid"), guild=plan("guild_rep", weapon="lasgun", defense="shield"))
    assert cited(table, "battle_began", "leader_killed")[6:] == [
        *[("traitor_revealed", "TRAI-4")] * len(calls),
        *[("traitor_called", "TRAI-1")] * len(calls),
        ("battle_decided", rule),
    ]


def test_a_battle_decided_by_a_stone_burner():
    """CACHE-11."""
    table = battlefield("emperor", "guild", "richese").hand("emperor", "stone_burner").play()
    finish_battle(seal(table, emperor=plan("caid", weapon="stone_burner"), guild=plan("guild_rep")))
    assert rules_of(table, "battle_decided") == ["CACHE-11"]


def test_the_losses_of_ecaz_beside_its_ally():
    """BAT-11, OCC-6."""
    table = battlefield("emperor", "guild", "ecaz").allies("emperor", "ecaz").forces("ecaz", ARENA, 3).play()
    table.do("ecaz", "name_lead", lead="emperor")
    fight(table, emperor=plan("caid", 1), guild=plan("guild_rep"))
    assert [(each.faction, each.rule, each.cause) for each in table.events("forces_killed")] == [
        ("guild", "BAT-10", "battle"),
        ("emperor", "BAT-11", "battle"),
        ("ecaz", "OCC-6", "battle"),
    ]


def test_the_kwisatz_haderach_fights_or_dies():
    """KH-2, KH-4."""
    staged = battlefield("atreides", "guild", advanced=True).hand("guild", "lasgun", "shield")
    table = staged.play().until("atreides", "battle_plan")
    joined = plan("duncan_idaho", kwisatz_haderach=True)
    assert table.refused("atreides", "battle_plan", **joined).rule == "KH-2"
    staged.p.factions["atreides"].battle_losses = 7
    table = fight(staged.play(), atreides=joined, guild=plan("guild_rep"))
    assert [each.rule for each in table.events("leader_fought") if each.leader == "kwisatz_haderach"] == ["KH-2"]
    table = fight(staged.play(), atreides=joined, guild=plan("guild_rep", weapon="lasgun", defense="shield"))
    assert [(e.rule, e.cause) for e in table.events("leader_killed") if e.leader == "kwisatz_haderach"] == [
        ("KH-4", "battle")
    ]


def test_a_plan_is_refused_by_the_rule_that_binds_it():
    """BAT-5, ATR-3."""
    table = battlefield("atreides", "guild").play().do("atreides", "prescience", "use", element="leader")
    table.do("guild", "answer_prescience", leader="guild_rep")
    assert table.refused("guild", "battle_plan", **plan("esmar_tuek")).rule == "ATR-3"
    assert table.refused("atreides", "battle_plan", **plan("duncan_idaho", defense="shield")).rule == "BAT-5"


def named(table, seat, prompt, **answer):
    """What the ids in each field of an answer name, which is how a client words them."""
    return {each.name: each.of for each in table.options(seat, prompt, **answer).fields if hasattr(each, "of")}


def test_an_ambassadors_prompts_say_what_their_options_name():
    """GRANT-17."""
    table = position("ecaz", "emperor").spice("ecaz", 1).at("revival").play()
    fields = named(table, "ecaz", "place_ambassador", action="use", token="guild", territory="carthag")
    assert fields == {"action": "action", "token": "ambassador", "territory": "territory"}
    assert named(triggered(embassy(BG)), "ecaz", "copy_ambassador", effect="choam") == {"effect": "ambassador"}
    choam, ixians = (triggered(embassy(token).hand("ecaz", "kulon")) for token in ("choam", "ixians"))
    assert named(choam, "ecaz", "choam_ambassador", discard=[]) == {"discard": "card"}
    assert named(ixians, "ecaz", "ixian_ambassador") == {"discard": "card"}


def test_a_battles_prompts_say_what_their_options_name():
    """BAT-2, BAT-5, BAT-11."""
    table = battlefield("emperor", "guild", "fremen", at="red_chasm:7").forces("fremen", "red_chasm:7", 1)
    table = table.hand("emperor", "shield").play()
    assert named(table, "emperor", "pick_battle", against="guild") == {"territory": "territory", "against": "faction"}
    shielded = plan("caid", defense="shield")
    fields = named(table.default(), "emperor", "battle_plan", **shielded)
    assert fields == {"leader": "leader", "weapon": "card", "defense": "card"}
    fight(table, emperor=shielded, guild=plan("guild_rep"))
    assert named(table, "emperor", "keep_cards", discard=[]) == {"discard": "card"}
