"""What the tidy tables credit to an Ambassador, a Terror token or a side."""

import pytest

from tests.history.kit import has, tables
from tests.kit import group, position, reserves


def entering(staged, faction="harkonnen"):
    table = staged.spice(faction, 12).turn_of(faction).play()
    return table.do(faction, table.asked[0][1], "ship", to="tueks_sietch:5", forces=reserves(2))


def ambassador(token):
    staged = position("harkonnen", "ecaz").ambassador(token, "tueks_sietch").spice("ecaz", 5)
    staged.hand("ecaz", "baliset", "shield").hand("harkonnen", "lasgun", "snooper", "karama").tanks("ecaz", 6)
    return entering(staged).do("ecaz", "ambassador", "trigger")


@pytest.mark.parametrize(
    ("token", "answer", "gains"),
    [
        ("emperor", None, {"spice": 5}),
        ("atreides", None, {"cards_seen": 3}),
        ("richese", None, {"spice": -3, "cards": 1}),
        ("choam", {"discard": ["baliset", "shield"]}, {"spice": 6, "cards_discarded": 2}),
        ("choam", {"discard": []}, {"outcome": "declined"}),
        ("guild", {"action": "ship", "to": "carthag:11", "forces": reserves(4)}, {"forces": 4}),
        ("guild", None, {"outcome": "unfinished"}),
        ("ecaz", None, {"leaders": 1}),
    ],
)
def test_what_an_ambassador_brought(token, answer, gains):
    table = ambassador(token)
    if answer:
        table.do("ecaz", f"{token}_ambassador", **answer)
    rows = tables(table.game)
    (use,) = rows["ambassador_uses"]
    nothing = dict.fromkeys(("spice", "cards", "cards_discarded", "cards_seen", "forces", "leaders", "alliance"), 0)
    has(use, token=token, entrant="harkonnen", beneficiary="ecaz", cost=None, **nothing | {"outcome": "used"} | gains)
    has(rows["arrivals"][0], ambassador_met=token, depth=0)
    assert [row["depth"] for row in rows["arrivals"][1:]] == [1] * ("forces" in gains)


def test_an_ambassador_costs_what_was_paid_to_place_it():
    staged = position("harkonnen", "ecaz").cohort("emperor", "guild").spice("ecaz", 5).spice("harkonnen", 5)
    table = staged.at("revival").play().until("ecaz", "place_ambassador")
    table.do("ecaz", "place_ambassador", "use", token="guild", territory="carthag")
    table.do("ecaz", "place_ambassador", "use", token="emperor", territory="tueks_sietch")
    table.until("harkonnen", "shipment").do("harkonnen", "shipment", "ship", to="tueks_sietch:5", forces=reserves(2))
    table.do("ecaz", "ambassador", "trigger")
    has(tables(table.game)["ambassador_uses"][0], token="emperor", cost=2, spice=5)


@pytest.mark.parametrize(
    ("token", "answer", "harm"),
    [
        ("atomics", None, {"forces_killed": 2}),
        ("robbery", {"action": "spice"}, {"spice": 5}),
        ("robbery", {"action": "card"}, {"cards": 1}),
        ("sabotage", None, {"cards_destroyed": 1}),
        ("sneak_attack", {"forces": reserves(5)}, {"forces": 5}),
        ("sneak_attack", {"forces": {}}, {"outcome": "declined"}),
    ],
)
def test_what_terror_did(token, answer, harm):
    table = entering(position("harkonnen", "moritani").terror(token, "tueks_sietch").hand("harkonnen", "lasgun"))
    table.do("moritani", "terror", "reveal")
    if answer:
        table.do("moritani", token, **answer)
    nothing = dict.fromkeys(("spice", "cards", "cards_destroyed", "forces", "forces_killed", "alliance_refused"), 0)
    has(tables(table.game)["terror_uses"][0], token=token, advisors=0, **nothing | {"outcome": "used"} | harm)


def test_extortion_is_credited_with_what_comes_in_at_the_mentat_pause():
    table = entering(position("harkonnen", "moritani", "fremen").terror("extortion", "tueks_sietch"))
    table.do("moritani", "terror", "offer_alliance").do("harkonnen", "alliance_offer", "refuse")
    table.until("harkonnen", "extortion").do("harkonnen", "extortion", "pay")
    has(tables(table.game)["terror_uses"][0], spice=8, alliance_refused=1)


def test_terror_that_hits_advisors():
    staged = position("bene_gesserit", "moritani", advanced=True).terror("assassination", "tueks_sietch")
    staged.forces("moritani", "tueks_sietch:5", 1).forces("bene_gesserit", "tueks_sietch:5", 1, advisors=True)
    table = entering(staged, "bene_gesserit").until("moritani", "terror").do("moritani", "terror", "reveal")
    (killed,) = table.events("leader_killed")
    has(tables(table.game)["terror_uses"][0], advisors=1, leader_killed=killed.leader, spice=5)


def test_a_no_field_arrival_has_the_hidden_value():
    table = position("richese", "harkonnen").no_field("arrakeen:10", 5).turn_of("richese", moving=True).play()
    table.do("richese", table.asked[0][1], "move", to="carthag:11", forces=group("arrakeen:10", no_field=1))
    has(tables(table.game)["arrivals"][0], forces=1, no_field=5, source="move")


def test_a_battle_and_its_two_sides():
    staged = position("emperor", "fremen").forces("emperor", "carthag:11", 5).forces("fremen", "carthag:11", 4)
    table = staged.hand("emperor", "crysknife").at("battle").play().until("emperor", "battle_plan")
    table.do("emperor", "battle_plan", dial=2, leader="bashar", weapon="crysknife")
    table.do("fremen", "battle_plan", dial=3, leader="stilgar").until("emperor", "keep_cards")
    rows = tables(table.game)
    has(rows["battles"][0], winner="emperor", loser="fremen", decided_by="totals", forces_killed=6)
    sides = {row["faction"]: row for row in rows["battle_sides"]}
    has(sides["emperor"], won=1, forces=5, dial=2, total=4, weapon="crysknife", forces_lost=2, leader_killed=0)
    has(sides["fremen"], won=0, forces=4, total=3, opponent="emperor", forces_lost=4, leader_killed=1)
    has(rows["spice_ledger"][-1], faction="emperor", amount=7, counterparty="bank", reason="bounty")
