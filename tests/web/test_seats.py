"""Seats are not lost: not to a dead token, a closed tab, a lost reply or a hasty click."""

from playwright.sync_api import expect

from tests.kit import position
from tests.web.offstage import about_to_ship, in_a_new_tab, send


def test_a_removed_guest_can_take_a_new_invitation_even_if_the_reply_is_lost(site):
    host, guest = site.visitor(), site.visitor()
    host.page.goto(host.url)
    host.button("Invite friends").click()
    guest.page.goto(host.page.get_by_label("Invitation 1").input_value())
    guest.button("Take my seat").click()
    host.button("Remove").click()
    expect(guest.page.get_by_text("The host has freed your chair")).to_be_visible()

    expect(host.page.get_by_label("Invitation 1")).to_have_count(0)
    host.button("Invite another friend").click()
    invitation = host.page.get_by_label("Invitation 1").input_value()
    guest.page.goto(invitation)
    guest.page.route("**/join", lambda route: route.fetch() and route.abort())
    with guest.page.expect_event("requestfailed", lambda sent: sent.url.endswith("/join")):
        guest.button("Take my seat").click()
    expect(in_a_new_tab(guest, invitation).locator(".chairs")).to_contain_text("(you)")
    expect(in_a_new_tab(guest, host.page.url).locator(".chairs")).to_contain_text("(you)")
    expect(host.page.locator(".chairs li")).to_have_count(2)


def test_a_mistyped_link_is_not_kept_and_a_judges_new_link_is(site):
    game = about_to_ship().game()
    link, player = site.seat_link(game, "emperor"), site.visitor()
    for slip in (link[:-1], link + "…"):
        player.page.goto(slip)
        expect(player.page.locator("h1")).to_have_text("This seat's link does not work")
    player.page.goto(link)
    player.asked("shipment")
    player.page.goto(link[:-1])
    player.page.get_by_role("link", name="Open the seat I had").click()
    player.asked("shipment")

    token = send(site, game, "reseat", seat="emperor", reason="A lost phone")["token"]
    expect(player.page.get_by_text("Your seat was given a new link")).to_be_visible()
    player.page.goto(f"{player.url}/#/seat/{game.id}/{token}")
    player.asked("shipment")
    in_a_new_tab(player, player.url).get_by_role("link", name="Your move").click()
    player.asked("shipment")


def test_one_browser_keeps_two_seats_at_a_table(site):
    game = about_to_ship().game()
    player = site.sit(game, "emperor")
    expect(in_a_new_tab(player, site.seat_link(game, "harkonnen")).locator(".shield.f-harkonnen")).to_be_visible()
    page = in_a_new_tab(player, player.url)
    mine = page.locator(".box", has_text="Your games")
    expect(mine.locator(".games li")).to_have_count(2)
    mine.locator(".games a", has_not_text="Your move").click()
    expect(page.locator(".shield.f-harkonnen")).to_be_visible()
    page.get_by_role("button", name="Game", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Emperor", exact=True).click()
    expect(page.locator(".shield.f-emperor")).to_be_visible()


def test_the_last_person_is_asked_before_bots_finish_the_game(site):
    game = position("emperor", "harkonnen", storm=3, turn=10).spice("emperor", 1).turn_of("emperor").game()
    emperor, harkonnen = site.sit(game, "emperor"), site.sit(game, "harkonnen")

    def hand_over(player):
        player.page.get_by_role("button", name="Game", exact=True).click()
        player.page.get_by_role("dialog").get_by_role("button", name="Easy").click()

    hand_over(harkonnen)
    expect(emperor.page.locator("[data-seat=harkonnen]")).to_contain_text("easy bot")
    hand_over(emperor)
    expect(emperor.page.get_by_role("dialog")).to_contain_text("cannot be undone")
    emperor.button("Cancel").click()
    assert site.store.load(game.id).record.chair_of("emperor").bot is None
    hand_over(emperor)
    emperor.button("Finish the game").click()
    expect(emperor.page.locator(".ending")).to_be_visible()
