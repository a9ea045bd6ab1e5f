"""What happened is plain: on the screen without scrolling, and the same on every device."""

import pytest
from playwright.sync_api import expect

from kanly.domain.commands import CLOCK, Answer
from kanly.infra.stamps import stamp
from tests.kit import position, reserves
from tests.web.offstage import (
    CARTHAG,
    LAPTOP,
    SCREENS,
    about_to_ship,
    fight,
    in_sight,
    playing,
    rewind,
    send,
    token_for,
    two_battles,
)
from tests.web.site import PHONE

ARRAKEEN = {"emperor": {"leader": "bashar", "dial": 0}, "fremen": {"leader": "stilgar", "dial": 1}}


@pytest.mark.parametrize("screen", SCREENS)
def test_each_of_my_battles_and_the_newest_line_are_in_sight_under_a_long_question(site, screen):
    game = two_battles().game()
    emperor = site.sit(game, "emperor", SCREENS[screen])
    page, lines = emperor.page, ".latest .line" if screen == "phone" else ".log .line"
    with playing(site, game) as table:
        fight(table, "carthag", CARTHAG)
    emperor.asked("battle_plan")
    first = page.locator(".recap", has_text="Carthag")
    for words in ("You won.", "Lost 2 forces.", "Feyd"):
        expect(first).to_contain_text(words)
    in_sight(first)
    expect(page.locator(lines).last).to_contain_text("Arrakeen")
    in_sight(page.locator(lines).last)

    with playing(site, game) as table:
        fight(table, "arrakeen", ARRAKEEN)
    second = page.locator(".recap", has_text="Arrakeen")
    expect(second).to_contain_text("You lost.")
    expect(second).to_contain_text("Lost 3 forces.")
    for recap in (first, second):
        in_sight(recap)
    first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Crysknife")
    page.reload()
    expect(page.locator(".recap")).to_have_count(2)
    with page.expect_response("**/marks"):
        page.locator(".recaps .dismiss").click()
    page.reload()
    expect(page.locator(".shield")).to_be_visible()
    expect(page.locator(".recap")).to_have_count(0)


def test_a_rewind_takes_back_the_recap_and_is_announced_while_a_bot_holds_the_seat(site):
    game = two_battles().game()
    emperor, start = site.sit(game, "emperor", PHONE), game.version
    page = emperor.page
    with playing(site, game) as table:
        fight(table, "carthag", CARTHAG)
    expect(page.locator(".recap")).to_have_count(1)
    send(site, game, "pause", reason="Under review")
    rewind(site, game, start, "A misclick")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    for reason in ("Under review", "A misclick"):
        in_sight(page.locator(".ruling", has_text=reason))
    expect(page.locator(".recap")).to_have_count(0)
    expect(page.locator(".log .undone s", has_text="Emperor win in Carthag")).to_have_count(1)
    expect(page.locator(".log .undone", has_text="Under review")).to_have_count(0)
    page.reload()
    expect(page.locator(".log .undone s", has_text="Emperor win in Carthag")).to_have_count(1)

    send(site, game, "resume", reason="Play on")
    page.locator(".ruling", has_text="Play on").get_by_label("Dismiss").click()
    page.get_by_role("button", name="Game", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Easy").click()
    expect(page.locator(".decision")).to_contain_text("A bot is playing for you")
    send(site, game, "pause", reason="Lunch")
    in_sight(page.locator(".ruling", has_text="Lunch"))
    expect(page.locator(".ruling")).to_have_count(1)


def test_a_whisper_and_a_deal_are_in_sight_until_read_on_any_device(site):
    game = about_to_ship().game()
    link, phone, laptop = site.seat_link(game, "emperor"), site.visitor(PHONE), site.visitor(LAPTOP)
    phone.page.goto(link)
    phone.ship("carthag:11")
    phone.asked("move")
    send(site, game, "talk", token_for(site, game, "harkonnen"), text="Strike at dawn", to="emperor")
    with playing(site, game) as table:
        table.do("atreides", "propose_deal", to="emperor", terms="Stay out of Arrakeen", spice=2)
    laptop.page.goto(link)
    for page in (phone.page, laptop.page):
        in_sight(page.locator(".whisper", has_text="Strike at dawn"))
        in_sight(page.locator(".dealing", has_text="Stay out of Arrakeen"))
        assert "For you" in page.title()
        expect(page.locator(".log .line.fresh", has_text="Emperor ship 1 force")).to_have_count(1)
        expect(page.locator(".log .line:not(.fresh)", has_text="The game is set up")).to_have_count(1)

    with phone.page.expect_response("**/marks"):
        phone.button("Reply").click()
    in_sight(phone.page.locator(".said li"))
    laptop.page.reload()
    expect(laptop.page.locator(".dealing")).to_have_count(1)
    expect(laptop.page.locator(".whisper")).to_have_count(0)
    expect(laptop.page.locator("[data-tab=Talk]")).to_have_text("Talk")
    with laptop.page.expect_response("**/marks"):
        laptop.page.locator(".dealing").get_by_role("button", name="Open").click()
    phone.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(phone.page.locator(".dealing")).to_have_count(0)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_end_says_who_held_what_and_help_knows_the_table(site, screen):
    staged = position("emperor", "harkonnen", storm=3).forces("harkonnen", "habbanya_sietch:17", 1)
    for place in ("carthag:11", "arrakeen:10", "sietch_tabr:14"):
        staged.forces("emperor", place, 1)
    game = staged.spice("emperor", 1).turn_of("emperor").game()
    emperor = site.sit(game, "emperor", SCREENS[screen])
    emperor.button("Help").click()
    expect(emperor.page.get_by_role("dialog")).to_contain_text("hold 4 strongholds")
    emperor.button("Close").click()
    with playing(site, game) as table:
        table.do("emperor", "shipment", "ship", to="tueks_sietch:5", forces=reserves(1))
        while table.game.awaited():
            table.default()
    ending = emperor.page.locator(".ending")
    expect(ending).to_contain_text("you have won")
    expect(ending.locator("dt:has-text('Habbanya') + dd")).to_contain_text("Harkonnen")
    expect(ending.locator("dd", has_text="Emperor")).to_have_count(4)
    in_sight(ending)


def test_the_log_gives_both_dials_of_the_storm(site):
    game = position("emperor", "harkonnen", storm=3).at("storm").game()
    emperor = site.sit(game, "emperor")
    with playing(site, game) as table:
        table.do("emperor", "dial_storm", dial=2)
        table.do("harkonnen", "dial_storm", dial=3)
    line = emperor.page.locator(".log .line", has_text="the storm moves 5 sectors")
    expect(line).to_contain_text("Emperor dial 2")
    expect(line).to_contain_text("Harkonnen dial 3")


def test_a_player_is_told_that_their_time_ran_out(site):
    game = about_to_ship().game()
    emperor = site.sit(game, "emperor", PHONE)
    with playing(site, game) as table:
        table.game.execute(Answer("emperor", table.prompt_id("emperor", "shipment"), {"action": "pass"}), stamp(CLOCK))
    in_sight(emperor.page.locator(".timeout", has_text="Your time ran out"))


def test_an_error_goes_when_it_is_over(site):
    visitor = site.visitor()
    page = visitor.page
    page.route("**/api/games?open=true", lambda route: route.fulfill(status=502))
    page.clock.install()
    page.goto(visitor.url)
    for _ in range(100):
        if page.locator(".notice").count():
            break
        page.clock.run_for(4000)
    expect(page.locator(".notice")).to_contain_text("cannot be reached")
    page.unroute("**/api/games?open=true")
    expect(page.locator(".notice")).to_have_count(0)

    page.get_by_label("Your name").fill("Paul\u202e")
    visitor.button("Play against bots").click()
    expect(page.locator(".notice")).to_be_visible()
    assert not set("^[]{}") & set(page.locator(".notice").inner_text())
    page.get_by_label("Your name").fill("Paul")
    expect(page.locator(".notice")).to_have_count(0)
