"""How Ecaz and Moritani start a game."""

import pytest

from kanly.domain.components.cards import treachery_deck
from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.forces import Forces
from tests.kit import position
from tests.rules.ambassadors.scenes import BG, HMS, SAND, offered, zone
from tests.rules.ecaz_moritani.scenes import DUKE, THIRD_BOX, duel, finish_battle, new_game, plan, result

ECAZ_LEADERS = {"sanya_ecaz": 4, "whitmore_bludd": 4, "ilesa_ecaz": 3, "rivvy_dinari": 3, "bindikk_narvi": 2}
MORITANI_LEADERS = {"lupino_ord": 5, "grieu_kronos": 4, "hiih_resser": 4, "trin_kronos": 2, "vando_terboli": 1}


def traitor_cards(table):
    return [*table.p.piles["traitor_deck"], *(card for each in table.p.factions.values() for card in each.traitors)]


def test_ecaz_start_with_six_forces_in_one_sector_of_the_imperial_basin():
    """ECAZ-1, BOX-1: without Moritani."""
    table = new_game("ecaz", "emperor").until("ecaz", "place_start")
    assert offered(table, "ecaz", "place_start", "to") == [f"imperial_basin:{n}" for n in (10, 11, 9)]
    table.do("ecaz", "place_start", to="imperial_basin:9")
    assert (table.at("ecaz", "imperial_basin:9"), table.at("ecaz", "reserves")) == (Forces(6), Forces(14))
    assert (table.spice("ecaz"), table.p.terror) == (12, {})


def test_moritani_set_up_last_in_an_empty_territory():
    """MOR-1: any force rules a territory out, and the Hidden Mobile Stronghold is barred."""
    table = new_game("moritani", BG, "ecaz", "ixians", "atreides", "fremen", advanced=True).until(BG, "place_advisor")
    table.do(BG, "place_advisor", to="wind_pass:14").until("moritani", "place_start")
    for taken in ("wind_pass:17", "imperial_basin:9", "arrakeen:10", HMS):
        table.refused("moritani", "place_start", to=taken)
    table.do("moritani", "place_start", to="carthag:11")
    assert (table.at("moritani", "carthag"), table.at("moritani", "reserves")) == (Forces(6), Forces(14))
    assert (table.spice("moritani"), table.events("forces_placed")[-1].faction) == (12, "moritani")


@pytest.mark.parametrize("faction", ["ecaz", "moritani"])
def test_each_revives_two_free_holds_four_cards_and_ships_from_off_planet(faction):
    """ECAZ-1, MOR-1, BOX-1: and has no elites."""
    table = position(faction, BG, advanced=True).tanks(faction, 5).spice(faction, 2).at("revival").play()
    table.do(faction, "revive", "take_free")
    assert (table.at(faction, "reserves"), table.view(None).factions[faction].hand_limit) == (Forces(17), 4)
    table.until(faction, "shipment").do(faction, "shipment", "ship", to=SAND)
    assert table.asked == [(BG, "accompany")]


@pytest.mark.parametrize(("faction", "leaders"), [("ecaz", ECAZ_LEADERS), ("moritani", MORITANI_LEADERS)])
def test_the_leaders_fight_at_their_printed_strength(faction, leaders):
    """ECAZ-2, MOR-2."""
    for leader, strength in leaders.items():
        table = duel(faction, "emperor").play()
        assert sorted(offered(table, faction, "battle_plan", "leader")) == sorted(leaders)
        finish_battle(plan(plan(table, faction, leader), "emperor", "bashar"))
        assert result(table)[1][faction] == strength


@pytest.mark.parametrize("advanced", [False, True])
def test_loyalty_leaves_one_ecaz_traitor_out_face_up(advanced):
    """ECAZ-3, EMK-9: Advanced only, before the deal, and with no window for a Karama."""
    table = new_game("ecaz", "emperor", advanced=advanced, loyalty=["ilesa_ecaz"])
    assert table.view(None).piles["traitors_aside"].top == ("ilesa_ecaz" if advanced else None)
    assert set(ECAZ_LEADERS) - set(traitor_cards(table)) == ({"ilesa_ecaz"} if advanced else set())
    assert table.events("advantage_declared") == []


def test_the_ecaz_token_and_five_random_others_start_in_supply():
    """AMB-1, AMB-2, AMB-3, AMB-13: eleven tokens whoever plays, and every zone is public."""
    cohort = ["choam", "guild", "ixians", "richese", "tleilaxu"]
    table = new_game("ecaz", "emperor", ambassadors=cohort).until("ecaz", "dial_storm")
    assert set(table.p.ambassadors) == set(FACTIONS) - {"moritani"}
    assert zone(table, "supply") == sorted(["ecaz", *cohort])
    assert zone(table, "pool") == ["atreides", BG, "emperor", "fremen", "harkonnen"]
    assert table.view(None).ambassadors == table.p.ambassadors


def test_moritani_start_with_six_hidden_tokens():
    """TERROR-1, BOX-1: without Ecaz."""
    table = new_game("moritani", "emperor").until("moritani", "dial_storm")
    faces = ["assassination", "atomics", "extortion", "robbery", "sabotage", "sneak_attack"]
    assert table.view("moritani").me.terror == dict.fromkeys(faces, "supply")
    assert (table.view("emperor").terror.in_supply, table.view("emperor").me.terror) == (6, {})
    assert (table.p.aftermath, table.p.ambassadors) == (None, {})


@pytest.mark.parametrize("faction", ["ecaz", "moritani", "guild"])
def test_the_duke_starts_set_aside_if_either_faction_plays_and_has_no_traitor_card(faction):
    """DUKE-1."""
    table = new_game(faction, "emperor")
    assert DUKE not in traitor_cards(table)
    if faction == "guild":
        assert DUKE not in table.p.leaders
    else:
        assert (table.p.leaders[DUKE].keeper, table.p.leaders[DUKE].dead) == (None, False)


def test_the_three_cards_are_an_option_of_their_own():
    """EMCARD-1."""
    deck = position("atreides", "emperor", decks=THIRD_BOX).p.piles["deck"]
    assert sorted(deck) == sorted([*treachery_deck(()), "recruits", "reinforcements", "harass_and_withdraw"])
    assert "recruits" not in position("ecaz", "moritani").p.piles["deck"]
