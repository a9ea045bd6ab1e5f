import pytest

from tests.kit import group, reserves
from tests.rules.boxes.helpers import TABR, battle, call_traitor, finish_battle, new_game, offered, plan, position

ALL_THREE = ("axlotl_tanks", "heighliners", "spice_production")


def holding(*others, tokens=ALL_THREE, **rules):
    """The Emperor holds the tokens."""
    return position(*others, "emperor", tech_tokens=True, **rules).purses(10).tech("emperor", *tokens)


def payouts(table):
    return [(each.reason, each.payee, each.amount) for each in table.events("spice_paid") if each.reason in ALL_THREE]


def end_phase(table):
    phase = table.p.phase
    while table.p.phase == phase:
        table.default()
    return table


def after_the_first_storm(*factions, **rules):
    table = new_game(*factions, **rules)
    while not table.events("storm_moved") or table.p.phase == "storm":
        table.default()
    return table


def test_each_token_starts_with_its_own_faction():
    """TECH-1."""
    table = after_the_first_storm("fremen", "tleilaxu", "ixians", "guild", tech_tokens=True)
    assert {faction: view.tech_tokens for faction, view in table.view(None).factions.items()} == {
        "fremen": ["spice_production"],
        "tleilaxu": ["axlotl_tanks"],
        "ixians": ["heighliners"],
        "guild": [],
    }


def test_the_tokens_are_optional():
    """TECH-1."""
    assert after_the_first_storm("fremen", "tleilaxu", "guild").p.tech_tokens == {}


def test_other_tokens_are_dealt_after_the_first_storm_in_storm_order():
    """TECH-1, E1-1: one each, to factions that have none."""
    staged = position("guild", "tleilaxu", "emperor", "harkonnen", turn=1, tech_tokens=True).tech(
        "tleilaxu", "axlotl_tanks"
    )
    table = staged.at("storm").play(tech_tokens=["spice_production"]).do("guild", "dial_storm", dial=1)
    assert table.p.tech_tokens == {"axlotl_tanks": "tleilaxu"}
    table.do("harkonnen", "dial_storm", dial=1)
    assert table.p.storm_order == ("tleilaxu", "emperor", "harkonnen", "guild")
    assert table.p.tech_tokens == {
        "axlotl_tanks": "tleilaxu",
        "spice_production": "emperor",
        "heighliners": "harkonnen",
    }


def test_with_two_players_one_token_stays_out():
    """TECH-1: in later storms too."""
    table = after_the_first_storm("guild", "emperor", tech_tokens=True)
    while len(table.events("storm_moved")) < 2:
        table.default()
    assert sorted(table.p.tech_tokens.values()) == ["emperor", "guild"]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_token_pays_once_a_turn_one_spice_per_token_held(count):
    """TECH-2, E1K-13: two factions claim, the holder among them, and no Karama is asked for."""
    staged = holding("guild", tokens=ALL_THREE[-count:]).purses(0).karama("guild", "karama")
    table = staged.at("charity").play()
    assert (payouts(table), table.spice("emperor")) == ([("spice_production", "emperor", count)], 2 + count)


@pytest.mark.parametrize(("poor", "paid"), [("bene_gesserit", False), ("fremen", True), (None, False)])
def test_spice_production_needs_a_claim_by_someone_other_than_the_bene_gesserit(poor, paid):
    """TECH-2."""
    staged = holding("bene_gesserit", "fremen")
    assert bool(payouts((staged.spice(poor, 1) if poor else staged).at("charity").play())) == paid


def test_the_holder_collects_only_at_the_end_of_the_phase():
    """TECH-2."""
    table = holding("guild", "harkonnen").tanks("guild", 1).tanks("harkonnen", 1).at("revival").play()
    assert table.do("guild", "revive", "take_free").spice("emperor") == 10
    assert payouts(table.do("harkonnen", "revive", "take_free")) == [("axlotl_tanks", "emperor", 3)]


@pytest.mark.parametrize("faction", ["tleilaxu", "choam"])
def test_axlotl_tanks_ignore_the_tleilaxu_and_paid_revival(faction):
    """TECH-2: the excluded faction stays the same whoever holds it."""
    table = holding(faction).tanks(faction, 2).at("revival").play().do(faction, "revive", "revive", ordinary=2)
    assert payouts(end_phase(table) if table.p.phase == "revival" else table) == []


def test_axlotl_tanks_ignore_tleilaxu_ghola_and_the_emperors_special_karama():
    """TECH-4."""
    table = (
        holding("guild", advanced=True)
        .tanks("emperor", 9)
        .hand("emperor", "karama", "tleilaxu_ghola")
        .at("revival")
        .play()
    )
    table.do("emperor", "tleilaxu_ghola", "forces", forces=group("tanks", 1))
    table.do("emperor", "imperial_revival", "forces", forces=group("tanks", 1))
    assert payouts(table.do("emperor", "revive", "done")) == []


@pytest.mark.parametrize(("guild_spice", "expected"), [(10, []), (0, [("spice_production", "emperor", 3)])])
def test_choams_income_and_inflation_leave_spice_production_alone(guild_spice, expected):
    """TECH-4."""
    staged = holding("choam", "guild").spice("guild", guild_spice)
    staged.p.inflation = "double"
    assert payouts(staged.at("charity").play()) == expected


@pytest.mark.parametrize(
    ("faction", "route", "values", "triggers"),
    [
        ("harkonnen", "ship", {"to": "carthag:11", "forces": reserves(1)}, True),
        ("richese", "no_field", {"to": "carthag:11", "token": 0}, True),
        ("guild", "ship", {"to": "carthag:11", "forces": reserves(1)}, False),
        ("guild", "ship_to_reserves", {"forces": group(TABR, 1)}, False),
        ("fremen", "ship", {"to": TABR, "forces": reserves(1)}, False),
    ],
)
def test_heighliners_need_a_shipment_from_off_planet_by_someone_other_than_the_guild(faction, route, values, triggers):
    """TECH-3."""
    table = holding(faction).forces(faction, TABR, 1).turn_of(faction).play().do(faction, "shipment", route, **values)
    assert payouts(end_phase(table)) == [("heighliners", "emperor", 3)] * triggers


def test_an_allys_cross_shipment_does_not_trigger_heighliners():
    """TECH-3."""
    table = (
        holding("harkonnen", "guild")
        .allies("harkonnen", "guild")
        .forces("harkonnen", TABR, 1)
        .turn_of("harkonnen")
        .play()
    )
    assert payouts(end_phase(table.do("harkonnen", "shipment", "cross_ship", to="carthag:11"))) == []


def test_a_bene_gesserit_force_beside_the_guilds_shipment_triggers_heighliners():
    """TECH-3."""
    table = holding("guild", "bene_gesserit").turn_of("guild").play()
    table.do("guild", "shipment", "ship", to=TABR, forces=reserves(1)).do("bene_gesserit", "accompany", "use")
    assert payouts(end_phase(table)) == [("heighliners", "emperor", 3)]


def test_a_stopped_shipment_does_not_trigger_heighliners():
    """TECH-3."""
    table = holding("harkonnen", "guild", advanced=True).hand("guild", "karama").turn_of("harkonnen").play()
    table.do("harkonnen", "shipment", "ship", to=TABR, forces=reserves(1)).do("guild", "stop_shipment", "play")
    assert payouts(end_phase(table)) == []


@pytest.mark.parametrize("token", [0, 3])
@pytest.mark.parametrize(("ally", "triggers"), [("guild", False), ("harkonnen", True)])
def test_an_allys_no_field_shipment_triggers_heighliners_unless_the_forces_are_the_guilds(ally, triggers, token):
    """TECH-3, NOFIELD-9: even the 0, which lands nothing."""
    table = holding(ally, "richese").allies(ally, "richese").turn_of(ally).play()
    table.do(ally, "shipment", "ask_no_field", to=TABR).do("richese", "lend_no_field", "offer", token=token)
    assert bool(payouts(end_phase(table.do(ally, "accept_no_field", "accept")))) == triggers


@pytest.mark.parametrize(("phase", "triggers"), [("shipment_movement", True), ("spice_blow", False)])
def test_a_free_shipment_triggers_heighliners_only_in_their_own_phase(phase, triggers):
    """TECH-2, TECH-3: here the Guild Ambassador's."""
    staged = holding("fremen", "ecaz").ambassador("guild", "tueks_sietch").forces("fremen", "red_chasm:7", 2)
    if phase == "spice_blow":
        table, prompt = (
            staged.on_top("spice_deck", "shai_hulud").at(phase).play().until("fremen", "worm_ride"),
            "worm_ride",
        )
    else:
        table, prompt = staged.turn_of("fremen", moving=True).play(), "move"
    table.do("fremen", prompt, "move", to="tueks_sietch:5", forces=group("red_chasm:7", 2)).do(
        "ecaz", "ambassador", "trigger"
    )
    table.do("ecaz", "guild_ambassador", "ship", to=TABR, forces=reserves(4))
    assert bool(payouts(end_phase(table))) == triggers


def spoils(*tokens):
    return battle("guild", "emperor", tech_tokens=True).tech("emperor", *tokens)


def test_the_winner_must_take_one_token_of_its_choice_even_with_no_forces_left():
    """TECH-5."""
    table = plan(plan(spoils(*ALL_THREE[:2]).play(), "guild", "guild_rep", 5), "emperor", "caid").until(
        "guild", "take_tech_token"
    )
    assert offered(table, "guild", "take_tech_token", "token") == ["axlotl_tanks", "heighliners"]
    table.do("guild", "take_tech_token", token="heighliners")
    assert table.p.tech_tokens == {"axlotl_tanks": "emperor", "heighliners": "guild"}


def test_a_traitor_call_wins_a_token():
    """TECH-5."""
    table = plan(plan(spoils("heighliners").traitors("guild", "caid").play(), "guild", "guild_rep"), "emperor", "caid")
    finish_battle(call_traitor(table, "guild"))
    assert table.p.tech_tokens == {"heighliners": "guild"}


@pytest.mark.parametrize("played", [{}, {"weapon": "lasgun", "defense": "shield"}])
def test_no_token_moves_when_its_holder_wins_or_nobody_does(played):
    """TECH-5."""
    table = spoils("heighliners").hand("emperor", "lasgun", "shield").play()
    finish_battle(plan(plan(table, "guild", "guild_rep"), "emperor", "caid", **played))
    assert table.p.tech_tokens == {"heighliners": "emperor"}


def two_strongholds(tokens=ALL_THREE):
    return (
        holding("guild", "harkonnen", tokens=tokens)
        .forces("emperor", TABR, 1)
        .forces("emperor", "carthag:11", 1)
        .at("mentat_pause")
    )


def test_all_three_tokens_count_as_one_stronghold():
    """TECH-6."""
    assert two_strongholds().play().p.victory.winners == ("emperor",)
    assert two_strongholds(ALL_THREE[:2]).play().p.victory is None


def test_the_set_counts_for_an_alliance_but_allies_cannot_pool_tokens():
    """TECH-6."""
    whole, split = two_strongholds(), two_strongholds().tech("guild", "heighliners")
    for staged in (whole, split):
        staged.allies("emperor", "guild").forces("guild", "arrakeen:10", 1)
    assert whole.play().p.victory.winners == ("emperor", "guild")
    assert split.play().p.victory is None


def test_a_win_by_tokens_can_tie_with_another_win():
    """TECH-6."""
    staged = two_strongholds()
    for stronghold in ("arrakeen:10", "tueks_sietch:5", "habbanya_sietch:17"):
        staged.forces("guild", stronghold, 1)
    assert staged.play().p.victory.winners == ("emperor", "guild")
