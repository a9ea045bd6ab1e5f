"""The optional modules on the table."""

import pytest
from playwright.sync_api import expect

from kanly.domain.modules.nexus_cards.deck import NEXUS_DECK, NexusCards
from kanly.domain.rules.phases.nexus import Nexus
from tests.kit import position
from tests.web.site import DESKTOP, PHONE

MODULES = ("discoveries", "homeworlds", "nexus_cards")


def everything():
    staged = position(
        "guild", "emperor", "fremen", "atreides", "ixians", "ecaz", storm=3, advanced=True, modules=MODULES
    )
    staged.discovery("cistern", "gara_kulon:8", "fremen").forces("fremen", "cistern", 2)
    staged.discovery("shrine", "meridian:1").discovery("spice_stash", "plastic_basin:13")
    staged.forces("emperor", "caladan", 2).tanks("ecaz", 15).spice("guild", 9)
    staged.p.piles[NEXUS_DECK].remove("atreides")
    NexusCards.to_change(staged.p).held = {"guild": "atreides"}
    return staged


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_worlds_and_sites_are_shown_explained_and_shipped_to(site, viewport):
    game = everything().turn_of("guild").game()
    guild = site.sit(game, "guild", viewport)
    page = guild.page
    guild.asked("shipment")
    expect(page.locator(".place[data-place=ecaz]")).to_contain_text("5low")
    expect(page.locator(".place[data-place=cistern]")).to_contain_text("Fr2")
    expect(page.locator(".piece.site")).to_have_attribute("data-at", "gara_kulon:8")
    expect(page.locator(".piece.discovery")).to_have_count(2)
    expect(page.locator("[data-nexus-card]")).to_contain_text("Cancel Prescience in one battle.")
    page.locator(".place.lit[data-place=ecaz]").click()
    expect(page.locator("[data-field=to]")).to_contain_text("With fewer than")
    guild.send()
    expect(page.locator(".place[data-place=ecaz]")).to_contain_text("Gu1")
    page.locator(".place[data-place=caladan]").click()
    expect(page.get_by_role("dialog")).to_contain_text("Emperor: 2")
    expect(page.get_by_role("dialog")).to_contain_text("Caladan, high")


def test_the_piles_name_the_modules_in_play_and_their_cards_as_the_log_does(site):
    staged = everything().turn_of("guild")
    staged.p.piles["spice_deck"].remove(card := "rock_outcroppings_discovery")
    staged.p.piles["spice_a"].append(card)
    page = site.sit(staged.game(), "guild", PHONE).page
    page.locator("[data-tab=Piles]").click()
    expect(page.locator(".tab-body")).to_contain_text("Advanced, 10 turns, with Discoveries, Homeworlds and Nexus")
    expect(page.locator(".tab-body")).to_contain_text("Rock Outcroppings Discovery on top")


def test_a_button_that_waits_for_the_end_of_a_sentence_says_the_sentence(site):
    ecaz = site.sit(position("ecaz", "guild", "emperor").at("spice_blow", Nexus()).game(), "ecaz", PHONE)
    expect(ecaz.asked("nexus").locator("[data-send]")).to_contain_text("Offer an alliance to…")


def test_on_a_phone_the_worlds_do_not_push_the_first_choice_under_the_buttons(site):
    staged = everything().forces("guild", "tueks_sietch:5", 2).forces("guild", "carthag:11", 2)
    asked = site.sit(staged.turn_of("guild", moving=True).game(), "guild", PHONE).asked("move")
    choice, buttons = (asked.locator(part).bounding_box() for part in (".field.next", ".send"))
    assert choice["y"] + choice["height"] <= buttons["y"]
