"""Bots as company for people: they answer what they are asked, and then keep still."""

import logging

import pytest

from kanly.domain.components.cards import EXTRA_DECKS
from kanly.infra.bots import player
from kanly.infra.bots.skills import EASY
from tests.bots.kit import THINKING, Sitter
from tests.kit import position

thinking = pytest.mark.parametrize("level", THINKING)


def nexus():
    staged = (
        position("emperor", "guild", "harkonnen").forces("emperor", "carthag:11", 8).forces("guild", "arrakeen:10", 8)
    )
    return staged.on_top("spice_deck", "shai_hulud", "old_gap").at("spice_blow").play()


@thinking
def test_a_bot_offers_an_alliance_to_the_stronger_partner(level):
    assert Sitter(nexus(), "guild", level).answer("nexus") == {"action": "offer", "faction": "emperor"}


@thinking
def test_a_bot_accepts_a_good_offer(level):
    table = nexus().do("emperor", "nexus", "offer", faction="guild")
    Sitter(table, "guild", level).answer("nexus")
    assert table.p.factions["guild"].ally == "emperor"


def two_lopsided_alliances():
    staged = (
        position("emperor", "atreides", "ixians", "richese").allies("emperor", "ixians").allies("atreides", "richese")
    )
    staged.forces("emperor", "carthag:11", 8).forces("atreides", "arrakeen:10", 8).tanks("ixians", 10).tanks(
        "richese", 15
    )
    return staged.on_top("spice_deck", "shai_hulud", "old_gap").at("spice_blow").play()


def hold_the_nexus(table, **levels):
    sitters = {faction: Sitter(table, faction, levels.get(faction, "easy")) for faction in table.p.seats}
    while table.asked[0][1] == "nexus":
        sitters[table.asked[0][0]].answer("nexus")
    return table


def test_two_strong_brutal_bots_leave_their_weak_allies_for_each_other():
    table = hold_the_nexus(two_lopsided_alliances(), emperor="brutal", atreides="brutal")
    assert table.p.factions["emperor"].ally == "atreides"


def test_brutal_returns_to_its_ally_when_the_better_partner_stays_put():
    table = hold_the_nexus(two_lopsided_alliances(), emperor="brutal")
    assert len(table.events("alliance_ended")) == 1
    assert table.p.factions["emperor"].ally == "ixians"


@thinking
def test_a_bot_turns_down_terms_that_it_cannot_read_and_pays_nothing(level):
    table = position("emperor", "guild").spice("guild", 9).turn_of("emperor").play()
    sitter = Sitter(table, "guild", level)
    sitter.interjections()
    table.do("emperor", "propose_deal", terms="Stay out of Carthag.", spice=4)
    assert [name for name, _ in sitter.interjections()] == ["answer_deal"]
    assert (table.p.deals, table.spice("guild")) == ({}, 9)


@thinking
@pytest.mark.parametrize(("allied", "left"), [(False, 3), (True, 10)])
def test_the_tleilaxu_sell_a_leader_back_and_give_one_to_an_ally(allied, left, level):
    staged = position("emperor", "tleilaxu", "guild").dead("hasimir_fenring").spice("emperor", 10)
    table = (staged.allies("emperor", "tleilaxu") if allied else staged).at("revival").play()
    table.do("emperor", "ask_early_revival", leader="hasimir_fenring")
    Sitter(table, "tleilaxu", level).answer("price_early_revival")
    table.do("emperor", "accept_early_revival", "accept")
    assert (table.p.leaders["hasimir_fenring"].dead, table.spice("emperor")) == (False, left)


@thinking
def test_richese_lend_their_ally_the_largest_no_field(level):
    table = (
        position("emperor", "richese", "guild")
        .allies("emperor", "richese")
        .spice("emperor", 2)
        .turn_of("emperor")
        .play()
    )
    table.do("emperor", "shipment", "ask_no_field", to="carthag:11")
    Sitter(table, "richese", level).answer("lend_no_field")
    Sitter(table, "emperor", level).answer("accept_no_field")
    assert table.at("emperor", "carthag").total == 5


def test_brutal_pledges_spare_spice_when_its_ally_is_to_ship():
    staged = position("guild", "emperor", "harkonnen").allies("emperor", "guild").spice("emperor", 20)
    table = staged.turn_of("guild").play()
    Sitter(table, "emperor", "brutal").interjections()
    assert 0 < table.view("guild").me.ally_pledge < 20


@thinking
@pytest.mark.parametrize("faction", ["atreides", "choam", "guild", "bene_gesserit", "fremen"])
def test_standing_orders_do_not_depend_on_the_hand_and_come_to_rest(faction, level):
    def orders(*hand):
        factions = ("richese", "atreides", "choam", "guild", "bene_gesserit", "fremen")
        table = position(*factions, advanced=True, decks=EXTRA_DECKS).hand(faction, *hand).turn_of("richese").play()
        made = Sitter(table, faction, level).interjections()
        assert Sitter(table, faction, level).interjections() == []
        return made

    assert orders() == orders("karama", "baliset", "weather_control", "residual_poison") != []
    assert orders() == orders("kull_wahad", "semuta_drug", "juice_of_sapho")


def test_a_fault_in_a_policy_is_logged_and_the_default_is_played(monkeypatch, caplog):
    monkeypatch.setitem(player._repertoire(EASY)[0], "shipment", lambda s: 1 / 0)
    table = position("emperor", "guild").spice("emperor", 9).turn_of("emperor").play()
    assert Sitter(table, "emperor", "easy").answer("shipment") == {"action": "pass"}
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    caplog.clear()
