"""The judge's desk, and what a table sees of it."""

from playwright.sync_api import expect

from tests.web.offstage import about_to_ship, at_the_desk, in_sight, look_again, named, open_menu
from tests.web.site import PHONE


def rule(judge, label, reason):
    sheet = judge.page.get_by_role("dialog")
    sheet.get_by_label("The reason").fill(reason)
    sheet.get_by_role("button", name=label).click()


def test_a_seat_calls_the_judge_who_looks_answers_rewinds_reseats_and_ends(site):
    game = about_to_ship().hand("harkonnen", "lasgun").game()
    emperor, before = site.sit(game, "emperor", PHONE), game.version
    emperor.ship("carthag:11")
    emperor.page.locator(".log .line", has_text="Emperor ship 1 force").click()
    emperor.button("Call the judge to this").click()
    emperor.page.get_by_label("What is the matter?").fill("I meant Arrakeen")
    emperor.page.keyboard.press("Enter")
    expect(emperor.page.get_by_role("dialog")).to_be_hidden()

    judge = at_the_desk(site)
    page = judge.page
    page.locator(f".listing[href$='{game.id}']", has_text="1 call for the judge").click()
    judge.button("Answer").click()
    page.get_by_label("Your answer").fill("Just this once")
    page.keyboard.press("Enter")
    expect(page.get_by_text("You answered: Just this once")).to_be_visible()
    look_again(emperor)
    in_sight(emperor.page.locator(".ruling", has_text="Just this once"))

    page.get_by_role("link", name=f"Look at step {before + 1}").click()
    expect(page.locator(".shield.f-harkonnen")).to_contain_text("Lasgun")
    judge.button("Previous step").click()
    page.get_by_role("link", name="Rewind to here").click()
    judge.button(f"Rewind to step {before}").click()
    expect(page.get_by_role("dialog")).to_contain_text("Nothing hidden has been shown since")
    rule(judge, "Rewind the game", "A misclick")
    emperor.asked("shipment")
    open_menu(emperor).get_by_role("button", name="What the judge has seen").click()
    expect(emperor.page.get_by_role("dialog").locator("li").first).to_contain_text("judge")

    for label in ("Pause the game", "Resume the game"):
        judge.button(label).click()
        rule(judge, label, f"To {label.lower()}")
        expect(emperor.page.locator(".news")).to_contain_text(f"To {label.lower()}")
    judge.button("Give a seat a new link").click()
    page.get_by_role("combobox", name="The seat").select_option("emperor")
    rule(judge, "Give a seat a new link", "A lost phone")
    emperor.page.goto(page.get_by_label("Seat link").input_value())
    emperor.asked("shipment")
    page.keyboard.press("Escape")
    judge.button("End the game").click()
    page.get_by_role("checkbox", name="Emperor").check()
    rule(judge, "End the game", "Conceded")
    expect(emperor.page.locator(".ending")).to_contain_text("you have won")
    in_sight(emperor.page.locator(".ending h2"))


def test_the_judge_finds_a_lobby_by_its_person_and_closes_it(site):
    host = named(site, "Rabban")
    host.page.goto(host.url)
    host.page.get_by_label("Title").fill("Squeeze")
    host.button("Invite friends").click()
    host.page.locator(".chairs").wait_for()
    judge = at_the_desk(site, PHONE)
    judge.page.get_by_label("Find a person").fill("rabban")
    expect(judge.page.locator(".listing")).to_contain_text(["Squeeze"])
    expect(judge.page.locator(".listing")).to_have_count(1)
    judge.page.locator(".listing").click()
    judge.button("Close the lobby").click()
    rule(judge, "Close the lobby", "Abandoned")
    expect(host.page.locator("h1")).to_have_text("This table is closed")
