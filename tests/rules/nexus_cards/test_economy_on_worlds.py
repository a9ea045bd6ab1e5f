"""The Nexus cards of Bidding, Revival and Duke Vidal, with Homeworlds (NXC-73, NXC-74)."""

import pytest

from tests.rules.base.playing import buy, offered
from tests.rules.nexus_cards.scenes import play, position
from tests.rules.nexus_cards.test_economy import DUKE


def worlds(*factions, **rules):
    return position(*factions, modules=["homeworlds"], **rules)


def emptied(scene, faction):
    """Its world is low, with one force."""
    reserves = scene.p.factions[faction].reserves
    return scene.forces(faction, "polar_sink", reserves.ordinary - 1, reserves.elite)


def occupied(scene, native, world, occupier):
    return emptied(scene, native).tanks(native, 1).forces(occupier, world, 1)


@pytest.mark.parametrize(
    ("card", "use", "most"), [("fremen", "three_free_revivals", 4), ("emperor", "extra_revivals", 3)]
)
def test_a_low_world_adds_to_the_free_rate_and_not_to_the_extra_revivals(card, use, most):
    """NXC-73, HW-9."""
    table = emptied(worlds("atreides", "guild").nexus("atreides", card).tanks("atreides", 6), "atreides")
    assert offered(table.at("revival").play(), "atreides", "revive", "ordinary", action=use)[-1] == most


@pytest.mark.parametrize(
    ("card", "use", "sent"), [("fremen", "three_free_revivals", True), ("emperor", "extra_revivals", False)]
)
def test_only_the_free_rate_serves_for_tleilax(card, use, sent):
    """NXC-73, HW-62."""
    table = worlds("tleilaxu", "guild").nexus("tleilaxu", card).tanks("tleilaxu", 6).at("revival").play()
    assert (("tleilaxu", "place_revived") in table.do("tleilaxu", "revive", use, ordinary=3).asked) == sent


@pytest.mark.parametrize(("card", "use"), [("emperor", "extra_revivals"), ("tleilaxu", "cheap_revival")])
def test_fedaykin_revived_by_a_card_may_be_placed(card, use):
    """NXC-73, HW-51."""
    scene = worlds("fremen", "guild", advanced=True).nexus("fremen", card).spice("fremen", 1).tanks("fremen", elite=1)
    table = scene.forces("fremen", "sietch_tabr:14", 1).at("revival").play()
    assert table.do("fremen", "revive", use, elite=1).asked == [("fremen", "place_revived")]


def test_a_cheap_cyborg_brings_its_suboids():
    """NXC-73, HW-59."""
    scene = worlds("ixians", "guild").nexus("ixians", "tleilaxu").spice("ixians", 1).tanks("ixians", 3, 1)
    table = scene.at("revival").play().do("ixians", "revive", "cheap_revival", elite=1)
    assert (table.at("ixians", "tanks").total, table.spice("ixians")) == (1, 0)


def test_low_tleilax_earns_nothing_from_extra_revivals():
    """NXC-73, HW-63."""
    scene = emptied(worlds("atreides", "tleilaxu").nexus("atreides", "emperor").tanks("atreides", 3), "tleilaxu")
    table = (
        scene.at("bidding").play().until("atreides", "revive").do("atreides", "revive", "extra_revivals", ordinary=3)
    )
    assert table.until("atreides", "shipment").spice("tleilaxu") == 0


def test_low_kaitain_halves_what_the_emperor_pays_itself():
    """NXC-74, HW-47."""
    scene = emptied(worlds("atreides", "emperor", "fremen").allies("atreides", "emperor"), "emperor")
    scene.nexus("fremen", "emperor").spice("emperor", 10).spice("atreides", 6)
    table = play(buy(scene.at("bidding").play(), "atreides", 6), "fremen")
    assert (table.spice("emperor"), table.spice("atreides")) == (7, 6)


def test_a_price_sent_to_the_bank_leaves_richeses_occupier_nothing():
    """NXC-74, HW-70."""
    scene = worlds("richese", "guild", "fremen").nexus("fremen", "richese").spice("richese", 4).spice("guild", 5)
    table = occupied(scene, "richese", "richese", "fremen").at("bidding").play()
    table.until("richese", "announce_lot").do("richese", "announce_lot", when="first")
    table.do("fremen", "pick_cache_card", card="distrans").do("richese", "cache_lot", style="silent")
    for seat, _ in table.asked:
        table.do(seat, "silent_bid", amount=4 * (seat == "guild"))
    assert [play(table, "fremen").spice("guild"), table.spice("richese"), table.spice("fremen")] == [1, 4, 0]


def test_the_duke_is_taken_from_the_occupier_of_ecaz_and_goes_back():
    """NXC-74, HW-74."""
    scene = occupied(worlds("ecaz", "guild").nexus("ecaz", "ecaz"), "ecaz", "ecaz", "guild").duke("guild")
    table = scene.turn_of("ecaz").play().do("ecaz", "take_duke_vidal")
    assert table.p.leaders[DUKE].keeper == "ecaz"
    assert table.until("guild", "dial_storm").p.leaders[DUKE].keeper == "guild"
