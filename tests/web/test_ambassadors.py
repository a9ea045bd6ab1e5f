"""The four Ambassadors that reach into other phases, each played with two browsers open."""

import pytest
from playwright.sync_api import expect

from kanly.domain.components.forces import Forces
from tests.kit import position
from tests.web.site import PHONE


def trap(token, **rules):
    """Harkonnen are about to ship. Carthag has the token, and the Emperor is Ecaz's ally."""
    staged = position("harkonnen", "ecaz", "emperor", storm=3, **rules).allies("ecaz", "emperor")
    return staged.ambassador(token, "carthag").spice("harkonnen", 5).spice("ecaz", 7)


def walk_in(site, staged, **how):
    game = staged.turn_of("harkonnen").game()
    harkonnen, ecaz = site.sit(game, "harkonnen"), site.sit(game, "ecaz", **how)
    harkonnen.ship("carthag:11", 2)
    ecaz.asked("ambassador")
    return game, harkonnen, ecaz


def forces_at(site, game, faction, place):
    return site.position(game).factions[faction].forces[place.partition(":")[0]][place]


def small_controls(panel):
    controls = panel.locator("button:visible, select:visible, input:visible, summary:visible")
    return controls.evaluate_all(
        "(all) => all.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44).map((one) => one.outerHTML)"
    )


def test_guild_ambassador_ships_the_allys_elites_free(site):
    """GRANT-16: three controls, and the effect to read. GRANT-17: counts with elites, and a blocked option's reason."""
    game, harkonnen, ecaz = walk_in(site, trap("guild", advanced=True))
    offer = ecaz.asked("ambassador")
    assert offer.locator("[data-action]").all_inner_texts() == [
        "Trigger for Ecaz",
        "Trigger for your ally\nEmperor",
        "Leave the token",
    ]
    expect(offer).to_contain_text("ships up to 4 forces from its reserves, free")
    expect(harkonnen.page.locator(".trail")).to_contain_text("Guild Ambassador in Carthag")
    expect(harkonnen.page.locator(".decision")).to_contain_text("Waiting for Ecaz")
    assert (ecaz.page.title(), harkonnen.page.title()) == ("● Your move · kanly", "kanly")
    ecaz.send("trigger_for_ally")

    emperor = site.sit(game, "emperor")
    grant = emperor.asked("guild_ambassador")
    grant.get_by_text("Why not elsewhere?").click()
    expect(grant.locator(".barred-list li", has_text="Cielago South (sector 3)")).to_contain_text("storm")
    expect(emperor.page.locator('.lit[data-place="cielago_south:3"]')).to_have_count(0)
    emperor.click_map("arrakeen:10")
    expect(grant.locator("[data-send]")).to_contain_text("4 forces · Arrakeen")
    emperor.button("Fewest").click()
    emperor.add_forces("reserves", "elite", 3)
    expect(grant.locator("[data-send]")).to_contain_text("4 forces (1 + 3 Sardaukar)")
    expect(grant.get_by_label("More: Reserves", exact=True)).to_be_disabled()
    expect(grant.locator(".price")).to_have_text("Free")
    emperor.send()

    expect(harkonnen.page.locator('.piece.f-emperor[data-at="arrakeen:10"]')).to_have_text("Em4★3")
    assert forces_at(site, game, "emperor", "arrakeen:10") == Forces(1, 3)
    harkonnen.asked("move")


def test_fremen_ambassador_moves_from_two_sectors_on_a_phone(site):
    """GRANT-17: source sectors and a destination, with controls of 44 pixels."""
    staged = trap("fremen").forces("ecaz", "imperial_basin:9", 2).forces("ecaz", "imperial_basin:10", 3)
    game, harkonnen, ecaz = walk_in(site, staged, viewport=PHONE)
    assert small_controls(ecaz.asked("ambassador")) == []
    ecaz.send("trigger")
    grant = ecaz.asked("fremen_ambassador")
    ecaz.button("Zoom in").click()
    ecaz.click_map("habbanya_sietch:17")
    expect(grant.locator("[data-send]")).to_contain_text("5 forces")
    for _ in range(2):
        grant.get_by_label("Fewer: Imperial Basin (sector 10)").click()
    assert small_controls(grant) == []
    assert ecaz.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    ecaz.send()

    expect(harkonnen.page.locator('.piece.f-ecaz[data-at="habbanya_sietch:17"]')).to_have_text("Ec3")
    assert forces_at(site, game, "ecaz", "imperial_basin:10") == Forces(2)


@pytest.mark.parametrize("revive", ["leader", "forces"])
def test_tleilaxu_ambassador_revives_a_leader_or_forces(site, revive):
    """GRANT-17."""
    game, harkonnen, ecaz = walk_in(site, trap("tleilaxu").tanks("ecaz", 6).dead("sanya_ecaz", "rivvy_dinari"))
    ecaz.send("trigger")
    ecaz.asked("tleilaxu_ambassador")
    ecaz.page.locator(f"[data-form={revive}]").click()
    if revive == "leader":
        ecaz.page.locator("[data-option=sanya_ecaz]").click()
    ecaz.send()

    harkonnen.asked("move")
    p = site.position(game)
    expected = (False, 6) if revive == "leader" else (True, 2)
    assert (p.leaders["sanya_ecaz"].dead, p.factions["ecaz"].tanks.total) == expected
    assert p.factions["ecaz"].spice == 7


def test_richese_ambassador_warns_and_then_just_buys(site):
    """GRANT-16: the price is told beforehand. GRANT-17: controls are disabled while a command is in flight."""
    game, harkonnen, ecaz = walk_in(site, trap("richese").on_top("deck", "lasgun"))
    offer = ecaz.asked("ambassador")
    expect(offer).to_contain_text("3 of the beneficiary's spice are spent automatically if the purchase can be made")
    expect(offer).to_contain_text("The token is used either way")
    disabled = []

    def in_flight(route):
        disabled.append(offer.locator("[data-action]:disabled").count())
        route.continue_()

    ecaz.page.route("**/commands", in_flight)
    ecaz.button("Trigger for Ecaz").click()

    expect(ecaz.page.locator(".shield .card")).to_contain_text("Lasgun")
    assert disabled == [3]
    expect(ecaz.page.locator(".purse")).to_have_text("4 spice")
    harkonnen.asked("move")
    assert "Lasgun" not in harkonnen.page.locator("body").inner_text()
    assert site.position(game).ambassadors["richese"] == "used"


def test_a_copy_of_the_richese_ambassador_warns_too(site):
    """GRANT-16."""
    _, _, ecaz = walk_in(site, trap("bene_gesserit"))
    ecaz.send("trigger")
    copy = ecaz.asked("copy_ambassador")
    expect(copy).to_contain_text("The token is removed either way")
    expect(copy.locator("[data-option=richese]")).to_contain_text("3 of the beneficiary's spice are spent")
