"""The limits of powers and of the rules around them: whom they serve, when, and what can overtake them."""

import pytest

from tests.kit import position
from tests.rules.base.playing import ATREIDES_FIVE, buy, move, offered, ready_to_cancel

BG = "bene_gesserit"
CARTHAG, BASIN = "carthag:11", "imperial_basin:11"


def in_a_nexus():
    return position("emperor", "guild", "atreides").on_top("spice_deck", "shai_hulud").at("spice_blow").play()


def test_another_factions_purchase_gives_the_harkonnen_no_card():
    """HAR-2."""
    table = buy(position("guild", "harkonnen").spice("guild", 1).at("bidding").play(), "guild", 1)
    assert (len(table.hand("guild")), table.hand("harkonnen")) == (1, [])


@pytest.mark.parametrize(("turn", "phase"), [(1, "spice_blow"), (2, "shipment_movement")])
def test_no_worm_is_summoned_on_the_first_turn_or_outside_the_spice_blow(turn, phase):
    """SPK-4, SPK-1."""
    staged = position("fremen", "guild", advanced=True, turn=turn, decks=("ixians_tleilaxu",), strict_windows=True)
    table = staged.hand("fremen", "karama").at(phase).play()
    assert (table.p.phase, "summon_worm" in table.standing("fremen")) == (phase, False)


@pytest.mark.parametrize(("deaths", "leaders", "open_"), [(0, 1, False), (1, 1, True), (2, 1, False), (2, 2, True)])
def test_the_kwisatz_haderach_keeps_its_place_in_the_revival_cycle(deaths, leaders, open_):
    """KH-4, REV-3: and it is for the Atreides alone."""
    staged = position("atreides", "guild", advanced=True).dead(*ATREIDES_FIVE, deaths=leaders).tanks("guild", 1)
    if deaths:
        staged.dead("kwisatz_haderach", deaths=deaths)
    table = staged.spice("atreides", 9).spice("guild", 9).at("revival").play()
    assert ("kwisatz_haderach" in offered(table, "atreides", "revive", "leader", action="revive")) == open_
    assert offered(table, "guild", "revive", "leader", action="revive") == ["none"]


def test_fighters_may_join_their_advisors_in_a_full_stronghold():
    """GEN-4, ADV-1."""
    staged = position(BG, "guild", "emperor", advanced=True).forces("guild", CARTHAG, 1).forces("emperor", CARTHAG, 1)
    table = staged.forces(BG, CARTHAG, 1, advisors=True).forces(BG, BASIN, 2).turn_of(BG, moving=True).play()
    table.do(BG, "move", **move(2, BASIN, CARTHAG))
    assert (table.at(BG, CARTHAG).total, list(table.p.factions[BG].advisors)) == (3, ["carthag"])


def test_a_bid_that_only_a_karama_could_pay_is_void_once_that_karama_is_spent():
    """KAR-3."""
    staged = position("guild", "atreides", "emperor").allies("atreides", "emperor").spice("emperor", 1)
    table = ready_to_cancel(staged, "guild", "spice_gift").at("bidding").play()
    table.do("guild", "bid", "bid", karama="karama", amount=5).do("emperor", "give_spice", amount=1)
    table.do("guild", "karama", "play").do("atreides", "bid", "pass").do("emperor", "bid", "pass")
    assert (len(table.events("lot_reopened")), table.hand("guild"), table.spice("guild")) == (1, [], 0)


def test_a_bid_made_by_karama_is_paid_by_karama_though_the_spice_is_there():
    """KAR-3."""
    staged = position("guild", "emperor").hand("guild", "karama").spice("guild", 5).at("bidding")
    table = buy(staged.play(), "guild", 2, karama="karama")
    assert (table.spice("guild"), table.p.piles["discard"]) == (5, ["karama"])


def test_an_allys_share_of_a_bid_holds_nobody_elses_spice():
    """BID-5, ALLY-4."""
    staged = position("guild", "emperor", "fremen").allies("guild", "fremen").spice("fremen", 3).spice("emperor", 3)
    table = staged.at("bidding").play().do("fremen", "pledge", amount=2).do("guild", "bid", "bid", amount=2)
    assert [offered(table, seat, "bribe", "amount") for seat in ("fremen", "emperor")] == [[1], [1, 2, 3]]


def test_a_faction_asks_each_other_faction_once_in_a_nexus():
    """ALLY-2."""
    table = in_a_nexus().do("emperor", "nexus", "offer", faction="guild")
    assert offered(table, "emperor", "nexus", "faction", action="offer") == ["atreides"]


def test_an_offer_cannot_be_taken_from_a_faction_that_has_since_allied():
    """ALLY-1."""
    table = in_a_nexus().do("emperor", "nexus", "offer", faction="guild")
    table.do("emperor", "nexus", "offer", faction="atreides").do("atreides", "nexus", "accept")
    assert offered(table, "guild", "nexus", "action") == ["done", "offer"]
