"""A table that keeps moving, from its pages: pace, take-backs, consent and substitutes."""

from functools import partial

from playwright.sync_api import expect

from kanly.domain.record import TableOptions
from tests.kit import position
from tests.web.offstage import about_to_ship, in_sight, open_menu
from tests.web.site import PHONE


def two_seats(site):
    staged = position("emperor", "harkonnen", storm=3).spice("emperor", 9).spice("harkonnen", 9)
    game = staged.turn_of("emperor").game()
    return game, site.sit(game, "emperor"), site.sit(game, "harkonnen", PHONE)


def vote(player, how):
    player.page.locator(".proposal").get_by_role("button", name=how).click()


def test_a_guest_sees_the_hosts_pace_with_quiet_hours_in_their_own_time(site):
    host, guest = site.visitor(), site.visitor(PHONE)
    for player, zone in ((host, "Asia/Tokyo"), (guest, "Asia/Kolkata")):
        player.page.context.new_cdp_session(player.page).send("Emulation.setTimezoneOverride", {"timezoneId": zone})
    host.page.goto(host.url)
    host.page.get_by_role("combobox", name="Pace").select_option("post")
    host.page.get_by_text("More options").click()
    host.page.get_by_label("Stop the clocks at night").check()
    host.page.get_by_label("From, in your time").fill("23:00")
    host.page.get_by_label("Allow take-backs").uncheck()
    host.button("Invite friends").click()
    guest.page.goto(host.page.get_by_label("Invitation 1").input_value())
    terms = guest.page.locator(".facts")
    expect(terms).to_contain_text("By post: 1 day for a decision and a bank of 2 days. Stopped from 19:30 to 04:30")
    expect(terms.locator("dt:has-text('Take-backs') + dd")).to_have_text("None")
    guest.button("Take my seat").click()
    host.button("Start the game").click()
    expect(guest.page.locator(".procedure")).to_have_text("Your bank: 2 days")


def test_a_move_is_taken_back_at_once_and_a_later_one_by_consent(site, monkeypatch):
    monkeypatch.setattr("kanly.infra.staging.TableOptions", partial(TableOptions, take_backs=True))
    game, emperor, harkonnen = two_seats(site)
    emperor.ship("carthag:11")
    emperor.button("Take back my move").click()
    emperor.button("Take it back").click()
    emperor.asked("shipment")
    expect(harkonnen.page.locator(".log .undone", has_text="Emperor ship 1 force")).to_have_count(1)
    in_sight(harkonnen.page.locator(".ruling", has_text="Emperor"))

    emperor.ship("arrakeen:10")
    emperor.asked("move")
    emperor.send("pass")
    harkonnen.ship("carthag:11")
    emperor.button("Take back my move").click()
    expect(emperor.page.get_by_role("dialog")).to_contain_text("Harkonnen must agree first")
    emperor.button("Ask the table").click()
    in_sight(harkonnen.page.locator(".proposal"))
    expect(emperor.page.locator(".proposal")).to_contain_text("Waiting for Harkonnen")
    vote(harkonnen, "Agree")
    emperor.asked("move")
    assert "carthag:11" not in site.position(game).factions["harkonnen"].forces


def test_a_table_pauses_changes_its_clocks_and_calls_the_clock(site):
    _, emperor, harkonnen = two_seats(site)
    harkonnen.button("Call the clock").click()
    harkonnen.page.get_by_role("dialog").get_by_role("button", name="Call the clock").click()
    expect(emperor.page.get_by_role("timer")).to_be_visible()
    in_sight(emperor.page.locator(".ruling", has_text="clock"))

    open_menu(emperor).get_by_role("button", name="Pause the game").click()
    vote(harkonnen, "Refuse")
    expect(emperor.page.locator(".proposal")).to_have_count(0)
    open_menu(emperor).get_by_role("button", name="Pause the game").click()
    vote(harkonnen, "Agree")
    harkonnen.button("Propose to play on").click()
    emperor.asked("shipment")

    open_menu(emperor).get_by_role("button", name="Change the clocks").click()
    emperor.page.get_by_role("combobox", name="Pace").select_option("live")
    emperor.button("Propose these clocks").click()
    vote(harkonnen, "Agree")
    expect(emperor.page.locator(".procedure")).to_contain_text("Your bank: 10 minutes")


def test_a_substitute_takes_a_seat_and_its_player_comes_back(site):
    game = about_to_ship().hand("emperor", "lasgun").game()
    emperor, friend = site.sit(game, "emperor", PHONE), site.visitor()
    emperor.page.locator("[data-tab=Orders]").click()
    with emperor.page.expect_response("**/commands"):
        emperor.page.locator(".order select").first.select_option("play")
    open_menu(emperor).get_by_role("button", name="Invite a substitute for me").click()
    friend.page.goto(emperor.page.get_by_label("Substitute's link").input_value())
    emperor.button("Close").click()
    friend.page.get_by_label("Your name").fill("Fenring")
    friend.button("Take the seat").click()
    expect(friend.page.locator(".shield")).to_contain_text("Lasgun")
    expect(emperor.page.locator(".shield")).to_have_count(0)
    friend.ship("carthag:11")

    emperor.button("Come back").click()
    emperor.asked("move")
    expect(emperor.page.locator(".latest")).to_contain_text("Emperor ship 1 force")
    expect(emperor.page.locator(".disputed")).to_have_count(0)
    expect(friend.page.locator(".shield")).to_have_count(0)
