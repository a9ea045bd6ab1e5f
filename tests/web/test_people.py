"""A person's games follow them, and lobbies keep everyone told."""

import httpx
from playwright.sync_api import expect

from tests.web.offstage import about_to_ship, in_a_new_tab, look_again, named, playing
from tests.web.site import PHONE


def sign_in_link(player):
    player.page.goto(f"{player.url}/#/me")
    player.button("Show my sign-in link").click()
    return player.page.get_by_role("textbox", name="Sign-in link").input_value()


def test_claimed_seats_follow_a_person_to_a_phone_and_outlive_its_storage(site):
    waits, rests = about_to_ship().game(), about_to_ship().game()
    laptop = site.sit(waits, "emperor")
    laptop.page.goto(site.seat_link(rests, "harkonnen"))
    laptop.page.locator(".shield.f-harkonnen").wait_for()
    laptop.page.goto(laptop.url)
    laptop.page.get_by_role("link", name="Choose a name").click()
    laptop.page.get_by_label("Your name").fill("Shaddam")
    laptop.button("Keep this name").click()
    laptop.page.get_by_role("link", name="Your games").click()
    laptop.button("Claim 2").click()
    expect(laptop.button("Claim")).to_have_count(0)

    phone = site.visitor(PHONE)
    phone.page.goto(f"{phone.url}/#/me")
    phone.page.get_by_label("Your name").fill("SHADDAM")
    phone.button("Keep this name").click()
    expect(phone.page.locator("form .warning")).to_be_visible()
    phone.page.get_by_label("Paste your sign-in link").fill(sign_in_link(laptop))
    phone.page.keyboard.press("Enter")
    phone.button("Sign in as Shaddam").click()
    games = phone.page.locator(".listing")
    expect(games).to_contain_text(["Your move", "waiting for Emperor"])
    with playing(site, rests) as table:
        table.until("harkonnen", "shipment")
    expect(games).to_contain_text(["Your move", "Your move"])

    phone.page.evaluate("localStorage.clear()")
    page = in_a_new_tab(phone, f"{phone.url}/#/game/{waits.id}")
    phone.ship("carthag:11")

    laptop.button("Close").click()
    laptop.button("Replace the link").click()
    with laptop.page.expect_response("**/api/session"):
        laptop.button("Replace it").click()
    page.goto(phone.url)
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    expect(page.get_by_role("heading", name="Your games")).to_have_count(0)


def test_signing_out_takes_the_seats_out_of_the_browser(site):
    player = named(site, "Margot")
    player.page.goto(player.url)
    player.button("Invite friends").click()
    expect(player.page.locator(".chairs")).to_contain_text("Margot")
    table, link = player.page.url, sign_in_link(player)
    player.button("Close").click()
    player.button("Sign out").click()
    player.button("Sign out now").click()
    player.button("Keep this name").wait_for()
    expect(in_a_new_tab(player, table).locator("h1")).to_have_text("You have no seat at this table")
    player.page.goto(link)
    player.button("Sign in as Margot").click()
    player.page.locator(".listing").click()
    expect(player.button("Waiting for a second seat")).to_be_visible()


def test_a_guest_reads_the_terms_before_sitting_can_leave_and_is_told_of_a_closing(site):
    host, guest = named(site, "Hasimir"), site.visitor(PHONE)
    guest.page.goto(guest.url)
    page = host.page
    page.goto(host.url)
    page.get_by_label("Title").fill("Friday <b>night</b>")
    page.get_by_role("combobox", name="Rules").select_option(label="Everything")
    page.get_by_text("More options").click()
    expect(page.get_by_label("Tech tokens")).to_be_checked()
    page.get_by_label("Tech tokens").uncheck()
    host.button("Save this mix").click()
    page.get_by_label("Its name").fill("No tech")
    page.keyboard.press("Enter")
    expect(page.get_by_role("combobox", name="Rules").locator("option:checked")).to_have_text("No tech")
    page.get_by_label("Time for a decision").select_option(label="5 minutes")
    page.get_by_label("List the table").check()
    host.button("Invite friends").click()
    page.locator(".chairs").wait_for()

    look_again(guest)
    guest.page.locator(".listing", has_text="Friday <b>night</b>").click()
    for words in ("Advanced", "Nexus", "5 minutes for a decision", "Spectators"):
        expect(guest.page.locator(".facts")).to_contain_text(words)
    expect(guest.page.locator(".facts")).not_to_contain_text("tech tokens")
    guest.button("Take my seat").click()
    expect(page.locator(".chairs li")).to_have_count(2)
    guest.button("Leave the table").click()
    expect(page.locator(".chairs li")).to_have_count(1)

    guest.page.locator(".listing", has_text="Friday").click()
    guest.button("Take my seat").click()
    guest.button("Leave the table").wait_for()
    host.button("Close the table").click()
    host.button("Close it").click()
    expect(guest.page.locator("h1")).to_have_text("This table is closed")


def test_factions_are_drafted_in_turn_and_open_spice_shows(site):
    host, guest = site.visitor(), site.visitor(PHONE)
    host.page.goto(host.url)
    host.page.get_by_text("More options").click()
    for rule in ("Faction draft", "Open spice"):
        host.page.get_by_label(rule).check()
    host.button("Invite friends").click()
    guest.page.goto(host.page.get_by_label("Invitation 1").input_value())
    expect(guest.page.locator(".facts")).to_contain_text("Faction draft")
    guest.button("Take my seat").click()
    host.button("Start the game").click()
    for player in (host, guest):
        expect(player.page.get_by_text("still to pick")).to_be_visible()
    first, second = (host, guest) if host.page.locator(".factions").count() else (guest, host)
    expect(second.page.locator(".factions")).to_have_count(0)
    first.page.locator("[data-faction=emperor]").click()
    expect(second.page.locator("[data-faction=emperor]")).to_be_disabled()
    host.button("Draw for").click()
    expect(second.page.locator("[data-seat=emperor]")).to_contain_text("spice")


def test_the_page_can_be_installed(site):
    page = site.visitor(PHONE).page
    page.goto(site.server.url)
    browser = page.context.new_cdp_session(page)
    manifest = browser.send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["display"] == "kStandalone"
    for icon in manifest["manifest"]["icons"]:
        assert httpx.get(icon["url"], trust_env=False).headers["content-type"] == "image/png"
