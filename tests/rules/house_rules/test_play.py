"""House rules that change a turn."""

import pytest

from tests.kit import position, reserves
from tests.rules.base.playing import (
    ARENA,
    battlefield,
    buy,
    cancel,
    fight,
    move,
    offered,
    plan,
    ready_to_cancel,
    result,
    seal,
    ship,
)

BG, WALL = "bene_gesserit", "shield_wall:8"


def house(*rules):
    return {"house_rules": tuple(sorted(rules))}


def rules_of(table, type):
    return [each.rule for each in table.events(type)]


def test_basic_combat_needs_no_spice_and_keeps_elites():
    """HOUSE-5: CHOAM has nothing to fund or to profit from, and the Fremen nothing to be cancelled."""
    scene = battlefield("emperor", "fremen", "choam", advanced=True, **house("basic_combat")).allies("emperor", "choam")
    table = scene.forces("fremen", ARENA, elite=1).spice("emperor", 5).play()
    assert table.refused("emperor", "battle_plan", **plan("caid", 2.5)).rule == "BAT-5"
    table.refused("emperor", "battle_plan", **plan("caid", 2, spice=2))
    fight(table, emperor=plan("caid", 4), fremen=plan("jamis", 7))
    assert (result(table).winner, table.at("fremen", "tanks").total) == ("fremen", 6)
    assert {each.advantage for each in table.events("advantage_declared")}.isdisjoint(
        ["battle_funding", "war_profits", "fight_without_spice"]
    )


def test_a_single_blow_has_one_pile():
    """HOUSE-6."""
    scene = position("emperor", "guild", advanced=True, **house("single_blow")).on_top("spice_deck", "old_gap")
    table = scene.at("spice_blow").play()
    assert (table.p.piles["spice_a"], table.p.piles["spice_b"]) == (["old_gap"], [])


@pytest.mark.parametrize(
    ("advanced", "rules", "paid"),
    [
        (True, ["single_blow"], []),
        (True, ["single_blow", "stronghold_income"], ["HOUSE-7"] * 2),
        (False, ["stronghold_income"], ["HOUSE-7"] * 2),
    ],
)
def test_stronghold_income(advanced, rules, paid):
    """HOUSE-6, HOUSE-7."""
    scene = position("ecaz", "emperor", "guild", advanced=advanced, **house(*rules)).allies("ecaz", "emperor")
    table = scene.forces("ecaz", "carthag:11", 1).forces("emperor", "carthag:11", 1).at("collection").play()
    assert (rules_of(table, "spice_paid"), table.spice("ecaz")) == (paid, len(paid))
    assert len(table.events("advantage_declared")) == (advanced and bool(paid))


@pytest.mark.parametrize(("advanced", "other"), [(False, "fremen"), (True, "guild"), (True, "fremen")])
def test_the_storm_deck_moves_the_storm_and_only_advanced_fremen_see_it(advanced, other):
    """HOUSE-8."""
    table = (
        position("emperor", other, turn=1, advanced=advanced, **house("storm_deck")).at("storm").play(storm_card="5")
    )
    while table.p.turn == 1:
        table.default()
    assert [(each.by, each.distance) for each in table.events("storm_distance_set")] == [("dials", 0), ("card", 5)]
    assert len(table.events("storm_card_drawn")) == 2
    assert bool(table.events("shown")) == (advanced and other == "fremen")


@pytest.mark.parametrize(("rules", "income"), [([], 1), (["full_phase_karama"], 0)])
def test_a_cancelled_income_stays_cancelled_for_the_phase(rules, income):
    """HOUSE-9."""
    scene = position("guild", "emperor", **house(*rules)).spice("guild", 5).at("bidding")
    table = cancel(buy(ready_to_cancel(scene, "guild", "card_income").play(), "guild", 1), "guild")
    table.do("emperor", "bid", "pass").do("guild", "bid", "bid", amount=1).do("emperor", "bid", "pass")
    while table.p.phase == "bidding":
        table.default()
    assert (table.spice("emperor"), rules_of(table, "advantage_still_cancelled")) == (income, ["HOUSE-9"] * len(rules))


def test_a_cancelled_voice_is_not_offered_in_the_next_battle_but_is_in_the_next_turn():
    """HOUSE-9."""
    scene = (
        battlefield(BG, "guild", **house("full_phase_karama"))
        .forces(BG, "carthag:11", 1)
        .forces("guild", "carthag:11", 1)
    )
    table = ready_to_cancel(scene, "guild", "voice").play().do(BG, "pick_battle", territory="carthag")
    cancel(table.do(BG, "voice", "use", command="play", card="lasgun"), "guild")
    fight(table, bene_gesserit=plan("alia"), guild=plan("guild_rep"))
    assert {name for _, name in table.asked} == {"battle_plan"}
    assert not any("voice" in effect for effect in table.until("guild", "dial_storm").p.effects)


def test_the_storm_neither_prevents_nor_divides_a_battle():
    """HOUSE-10."""
    scene = position("emperor", "guild", storm=17, **house("battles_in_storm")).forces("guild", "false_wall_west:18", 1)
    table = (
        scene.forces("emperor", "false_wall_west:16", 1).forces("emperor", "false_wall_west:17", 2).at("battle").play()
    )
    fight(table, emperor=plan("caid", 3), guild=plan("guild_rep"))
    assert (table.at("emperor", "tanks").total, table.at("guild", "tanks").total) == (3, 1)


def test_a_face_dancer_takes_a_stronghold_in_the_storm():
    """HOUSE-10, FD-6."""
    scene = battlefield("emperor", "guild", "tleilaxu", storm=17, **house("battles_in_storm")).traitors(
        "tleilaxu", "caid", "bashar"
    )
    table = fight(scene.play(), emperor=plan("caid", 1), guild=plan("guild_rep"))
    table.do("tleilaxu", "face_dancer", "reveal", forces={"reserves": {"ordinary": 4}})
    assert table.at("tleilaxu", ARENA).total == 4


def allied_sisterhood():
    scene = position(BG, "emperor", "guild", advanced=True, **house("advisors_with_ally")).allies(BG, "emperor")
    return scene.forces("guild", "carthag:11", 1).spice("emperor", 5)


def test_the_ally_may_move_in_on_advisors_and_stay():
    """HOUSE-11."""
    scene = allied_sisterhood().forces(BG, "carthag:11", 2, advisors=True).forces("emperor", "hagga_basin:12", 3)
    table = scene.turn_of("emperor", moving=True, done=[BG]).play()
    table.do("emperor", "move", **move(3, "hagga_basin:12", "carthag:11")).until("guild", "shipment")
    assert (table.at("emperor", "carthag").total, table.events("forces_killed")) == (3, [])


def test_advisors_but_not_fighters_may_move_in_on_the_ally_and_cannot_flip_there():
    """HOUSE-11."""
    scene = allied_sisterhood().forces("emperor", "hagga_basin:12", 1).forces(BG, "carthag:11", 2, advisors=True)
    table = scene.forces(BG, "polar_sink", 1).turn_of(BG, moving=True, done=["emperor"]).play()
    assert table.refused(BG, "move", **move(1, "polar_sink", "hagga_basin:12")).rule == "ALLY-5"
    table.do(BG, "move", **move(2, "carthag:11", "hagga_basin:12"))
    assert (BG, "flip_to_fighters") not in table.asked
    assert "hagga_basin" in table.until("guild", "shipment").p.factions[BG].advisors


def test_an_advisor_may_accompany_the_ally():
    """HOUSE-11."""
    table = allied_sisterhood().turn_of("emperor").play().do("emperor", "shipment", **ship(1, "arrakeen:10"))
    table.until(BG, "accompany").do(BG, "accompany", "use", to="arrakeen:10").until("guild", "shipment")
    assert (table.at(BG, "arrakeen").total, table.events("forces_killed")) == (1, [])


def test_family_atomics_is_discarded_and_does_not_work_twice():
    """HOUSE-12."""
    scene = position("emperor", "guild", **house("atomics_discarded")).forces("emperor", "imperial_basin:9", 1)
    scene.hand("emperor", "family_atomics").order("emperor", "storm_cards", "ask").at("storm")
    table = scene.play().until("emperor", "storm_cards").do("emperor", "storm_cards", "play")
    assert (table.p.piles["discard"], table.p.shield_wall_destroyed) == (["family_atomics"], True)
    scene.p.shield_wall_destroyed = True
    scene.play().until("emperor", "storm_cards").refused("emperor", "storm_cards", "play")


@pytest.mark.parametrize("wall_down", [False, True])
def test_spent_atomics_is_a_worthless_card_in_a_plan_and_only_there(wall_down):
    """HOUSE-12: the Voice can compel it, and CHOAM cannot sell it."""
    scene = battlefield(BG, "choam", **house("atomics_discarded")).hand("choam", "family_atomics")
    scene.p.shield_wall_destroyed = wall_down
    table = scene.play().do(BG, "voice", "use", command="play", card="worthless")
    defenses = offered(table, "choam", "battle_plan", "defense", leader="viscount_tull", weapon="none")
    assert defenses == (["family_atomics"] if wall_down else ["none"])
    seal(table, bene_gesserit=plan("alia"), choam=plan("viscount_tull", 5, defense=defenses[0]))
    table.until("choam", "sell_cards").refused("choam", "sell_cards", "play")


def bribing(*rules):
    return position("emperor", "guild", **house(*rules)).spice("emperor", 5).at("storm").play()


def test_an_immediate_bribe_goes_behind_the_shield():
    """HOUSE-13."""
    table = (
        bribing("immediate_bribes").do("emperor", "bribe", amount=2).do("guild", "propose_deal", terms="Peace", spice=1)
    )
    assert (table.do("emperor", "answer_deal", "accept").spice("guild"), rules_of(table, "spice_paid")) == (
        3,
        ["HOUSE-13"] * 2,
    )


@pytest.mark.parametrize("also", [[], ["immediate_bribes"]])
def test_without_bribes_deals_are_words_alone(also):
    """HOUSE-14."""
    table = bribing("no_bribes", *also)
    assert "bribe" not in table.standing("emperor")
    table.refused("guild", "propose_deal", terms="Peace", spice=1)
    assert table.do("guild", "propose_deal", terms="Peace").p.deals


@pytest.mark.parametrize(("worms", "winners"), [(3, None), (4, ("emperor",))])
def test_the_shield_wall_counts_after_the_fourth_worm(worms, winners):
    """HOUSE-15: shipping there still costs 2."""
    scene = position("emperor", "guild", "atreides", **house("shield_wall_stronghold")).spice("emperor", 2)
    scene.forces("emperor", "carthag:11", 1).forces("emperor", "arrakeen:10", 1)
    scene.on_top("spice_a", *["shai_hulud"] * (worms - 1)).on_top("spice_deck", "shai_hulud", "old_gap")
    table = scene.at("spice_blow").play().until("emperor", "shipment").do("emperor", "shipment", **ship(1, WALL))
    assert table.spice("emperor") == 0
    while table.asked and table.p.turn == 2:
        table.default()
    assert (table.p.victory and table.p.victory.winners) == winners


@pytest.mark.parametrize(
    ("others", "held", "won"),
    [
        (["guild"], "sietch_tabr:14", ("emperor", "HOUSE-16")),
        (["fremen"], "sietch_tabr:14", ("emperor", "HOUSE-16")),
        (["fremen", "guild"], "carthag:11", ("fremen", "WIN-3")),
    ],
)
def test_nobody_wins_by_default(others, held, won):
    """HOUSE-16."""
    scene = position("emperor", *others, turn=10, **house("no_guild_victory")).forces("emperor", held, 1)
    [event] = scene.at("mentat_pause").play().events("game_won")
    assert (*event.winners, event.rule) == won


@pytest.mark.parametrize(
    ("rules", "seen"), [([], (None, None)), (["open_spice"], (7, None)), (["open_hand_sizes"], (None, 1))]
)
def test_open_information(rules, seen):
    """HOUSE-17, HOUSE-18."""
    table = position("emperor", "guild", **house(*rules)).spice("guild", 7).hand("guild", "lasgun").at("storm").play()
    for seat in ("emperor", None):
        guild = table.view(seat).factions["guild"]
        assert (guild.spice, guild.cards) == seen


@pytest.mark.parametrize(("rules", "shares"), [([], []), (["open_spice"], [("guild", "emperor", 2)])])
def test_with_open_spice_the_log_accounts_for_every_purse(rules, shares):
    """HOUSE-17, INFO-5."""
    scene = position("emperor", "guild", "fremen", **house(*rules)).allies("emperor", "guild").spice("guild", 7)
    table = scene.turn_of("emperor").play().do("guild", "pledge", amount=5)
    table.do("emperor", "shipment", "ship", to="arrakeen:10", forces=reserves(3), ally_pays=2)
    seen = [event for event in table.feed("fremen") if event.get("reason") == "ally_share"]
    assert [(event["payer"], event["payee"], event["amount"]) for event in seen] == shares
