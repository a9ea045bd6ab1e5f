"""The page as players use it: from the front page to the replay."""

import json
import re
from random import Random
from uuid import UUID

import httpx
from playwright.sync_api import expect

from tests.judge.kit import kanly
from tests.kit import position
from tests.web.offstage import about_to_ship, kept_by
from tests.web.site import PHONE, READY

MARKUP = '<img src=x onerror="alert(1)">'


def test_a_whole_game_against_five_bots_and_its_replay(site):
    player = site.visitor()
    page, rng = player.page, Random(7)
    page.goto(player.url)
    page.get_by_label("Level").select_option("easy")
    page.get_by_text("More options").click()
    page.get_by_label("Turns").select_option("2")
    player.button("Play against bots").click()
    replay, answered = page.get_by_role("link", name="Watch the replay"), set()
    while page.locator(READY).or_(replay).wait_for() or not replay.count():
        answered.add(prompt := page.locator(".decision").get_attribute("data-prompt"))
        if prompt == "nexus":  # The bots talk at the same time, so any other control may go from under the pointer.
            player.send("done")
        else:
            player.answer_somehow(rng)
    # The table is drawn at random, and a seat that has bid all its spice is not asked to place or to ship.
    assert {"keep_traitor", "place_start", "bid"} <= answered
    expect(page.locator(".decision")).to_contain_text("Game over")
    page.locator(".log button.line").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("Rule ")
    page.keyboard.press("Escape")

    replay.click()
    expect(page.locator(".verdict")).to_contain_text("Audit: sound")
    expect(page.locator(".shield")).to_have_count(6)
    player.button("Next phase").click()
    page.get_by_label("Go to").select_option(label="Turn 1, Bidding")
    expect(page.locator(".phases [aria-current=step]")).to_have_text("Bidding")
    expect(page.locator(".frames .frame", has_text="Bidding").first).to_be_visible()
    step = int(page.locator(".table").get_attribute("data-step"))
    page.locator("h1").click()
    page.keyboard.press("ArrowRight")
    page.get_by_label("Seen by").select_option("ecaz")
    page.wait_for_url(f"**/{step + 1}/ecaz")
    page.reload()
    expect(page.locator(".table")).to_have_attribute("data-step", str(step + 1))
    expect(page.locator(".shield")).to_have_count(1)
    page.get_by_role("slider", name="Step").press("End")
    expect(page.locator(".right")).to_contain_text("Game over")


def test_the_address_that_the_demo_prints_opens_its_replay(site, served_db):
    route = re.search(r"/#/replay/\S+/(\d+)", kanly("demo", "--seed", 1, "--db", served_db).stdout)
    visitor = site.visitor()
    visitor.page.goto(visitor.url + route[0])
    expect(visitor.page.locator(".table")).to_have_attribute("data-step", route[1])
    expect(visitor.page.locator(".trail")).to_contain_text("Ambassador")
    visitor.page.goto(f"{visitor.url}/#/replay/{UUID(int=0)}")
    expect(visitor.page.locator("h1")).to_have_text("This replay cannot be opened")


def test_a_pause_shows_its_reason_and_a_stranger_is_told_what_to_do(site, served_db):
    game = about_to_ship().game()
    emperor, stranger = site.sit(game, "emperor"), site.visitor()
    kanly("pause", game.id, "--reason", MARKUP, "--db", served_db)
    expect(emperor.page.locator(".decision blockquote")).to_have_text(MARKUP)
    stranger.page.goto(emperor.page.url)
    expect(stranger.page.get_by_text("open your seat's link in this browser")).to_be_visible()


def test_an_arrow_into_the_mobile_stronghold_ends_where_it_points(site):
    staged = position("emperor", "ixians", storm=3).forces("emperor", "carthag:11", 2).turn_of("emperor")
    emperor = site.sit(staged.game(), "emperor")
    emperor.asked("move")
    emperor.click_map("hidden_mobile_stronghold")
    # The map is 1,000 across. From Carthag the Polar Sink is under 300 away, and the corner over 700.
    assert emperor.page.locator(".route").evaluate("(arrow) => arrow.getTotalLength()") < 300


def test_friends_join_by_link_and_their_words_stay_text(site):
    host, friend = site.visitor(), site.visitor()
    host.page.goto(host.url)
    host.button("Invite friends").click()
    link = host.page.get_by_label("Invitation 1").input_value()
    expect(host.page.get_by_text("opens only on this computer")).to_be_visible()
    host.page.get_by_label("Bot faction").select_option("fremen")
    host.button("Add a bot").click()
    expect(host.page.locator(".chairs li")).to_have_count(2)

    friend.page.goto(link)
    expect(friend.page.locator("[data-faction=ecaz]")).to_be_disabled()
    friend.page.get_by_label("Your name").fill(MARKUP)
    friend.page.locator("[data-faction=atreides]").click()
    friend.button("Take my seat").click()
    expect(host.page.locator(".chairs")).to_contain_text(MARKUP)
    expect(host.page.get_by_label("Invitation 1")).to_have_count(0)
    host.button("Invite another friend").click()
    expect(host.page.get_by_label("Invitation 1")).not_to_have_value(link)
    host.button("Start the game").click()

    friend.page.locator("[data-tab=Talk]").click()
    friend.page.get_by_label("Message").fill(MARKUP)
    friend.page.keyboard.press("Enter")
    expect(friend.page.get_by_label("Message")).to_have_value("")
    expect(host.page.locator("[data-tab=Talk]")).to_have_text("Talk1")
    host.page.locator("[data-tab=Talk]").click()
    expect(host.page.locator(".said")).to_contain_text(MARKUP)
    expect(host.page.locator("[data-seat=atreides]")).to_contain_text(MARKUP)
    assert host.page.locator("img").count() == 0

    latecomer = site.visitor()
    latecomer.page.goto(link)
    expect(latecomer.page.locator("h1")).to_have_text("This invitation does not work")


def test_a_seats_page_and_traffic_hold_nothing_of_anothers_secrets(site):
    staged = about_to_ship().hand("emperor", "lasgun", "weather_control").spice("emperor", 7351)
    game = staged.traitors("emperor", "duncan_idaho").hand("harkonnen", "chaumas").game()
    emperor, rival = site.sit(game, "emperor"), site.visitor()
    replies, addresses = [], []
    rival.page.on("requestfinished", lambda sent: "/api/games/" in sent.url and replies.append(sent.response()))
    for player in (emperor, rival):
        player.page.on("request", lambda sent: addresses.append(sent.url + sent.headers.get("referer", "")))
    # The event stream never finishes, so it is overheard as it is read.
    rival.page.add_init_script(
        """window.streamed = "";
        const read = ReadableStreamDefaultReader.prototype.read;
        ReadableStreamDefaultReader.prototype.read = async function () {
            const chunk = await read.call(this);
            streamed += chunk.value;
            return chunk;
        };"""
    )
    link = site.seat_link(game, "harkonnen")
    rival.page.goto(link)

    emperor.page.locator("[data-tab=Orders]").click()
    with emperor.page.expect_response("**/commands"):
        emperor.page.locator(".order select").first.select_option("play")
    emperor.page.locator("[data-tab=Talk]").click()
    emperor.page.get_by_label("To whom").select_option("atreides")
    emperor.page.get_by_label("Message").fill("Strike at dawn")
    emperor.button("Send").click()
    expect(emperor.page.locator(".said")).to_contain_text("Strike at dawn")
    emperor.ship("carthag:11", 3)
    emperor.asked("move")
    emperor.send("pass")
    rival.asked("shipment")

    messages = [line[6:] for line in rival.page.evaluate("streamed").splitlines() if line.startswith("data: ")]
    traffic = [json.loads(message) for message in messages] + [reply.json() for reply in replies]
    heard = set(leaves(traffic))
    assert {"chaumas", "forces_shipped"} <= heard
    assert not heard & {"lasgun", "weather_control", "duncan_idaho", 7351, 7348, "Strike at dawn", "order_given"}
    words = rival.page.locator("body").text_content()
    assert not [secret for secret in ("Lasgun", "Duncan", "7348", "Strike at dawn") if secret in words]
    token = link.rpartition("/")[2]
    assert token not in "".join([*addresses, rival.page.url, site.server.log.read_text()])


def leaves(data):
    """Every value in some JSON, but for the list of which cards fit which window, which is the same for all."""
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key != "windows"]
    if isinstance(data, list):
        for each in data:
            yield from leaves(each)
    else:
        yield data


def test_a_reload_keeps_the_answer_and_a_double_click_acts_once(site):
    game = about_to_ship().game()
    emperor = site.sit(game, "emperor")
    emperor.asked("shipment")
    emperor.click_map("the_great_flat:15")
    emperor.add_forces("reserves", clicks=2)
    expect(emperor.page.locator(".price")).to_contain_text("Price 6 spice")
    emperor.page.reload()
    expect(emperor.page.locator(".price")).to_contain_text("Price 6 spice")
    emperor.page.locator("[data-send]").dblclick()
    move = emperor.asked("move")
    assert site.position(game).factions["emperor"].spice == 3
    # The second click of a slow double click lands on the next question.
    move.locator("[data-action=pass]").dispatch_event("click", {"detail": 2})
    emperor.page.reload()
    emperor.asked("move")
    kept_by(emperor, game, site.store.load(game.id).record.link)


def test_the_page_outlives_its_server(site):
    game = about_to_ship().game()
    emperor, harkonnen = site.sit(game, "emperor"), site.sit(game, "harkonnen")
    emperor.asked("shipment")
    site.server.kill()
    expect(harkonnen.page.locator(".offline")).to_be_visible()
    site.server.start()
    site.server.wait()
    emperor.ship("carthag:11")
    expect(harkonnen.page.locator(".log").get_by_text("Emperor ship 1 force to Carthag")).to_have_count(1)
    expect(harkonnen.page.locator(".offline")).to_have_count(0)


def test_a_shipment_by_keyboard_alone(site):
    game = about_to_ship().game()
    emperor = site.sit(game, "emperor")
    keys = emperor.page.keyboard

    def tab_to(selector):
        for _ in range(10):
            keys.press("Tab")
            if emperor.page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab does not reach {selector}")

    expect(emperor.page.locator("#question")).to_be_focused()
    tab_to("select")
    keys.press("c")  # Carthag. A whole word would have to be typed against the list's clock.
    expect(emperor.page.locator(".price")).to_contain_text("Price 1 spice")
    tab_to("[aria-label^=More]")
    keys.press("Space")
    tab_to("[data-send]")
    keys.press("Enter")
    expect(emperor.page.locator('.piece[data-at="carthag:11"]')).to_have_text("Em2")
    emperor.asked("move")
    expect(emperor.page.locator("#question")).to_be_focused()


def test_a_phone_shows_the_way_to_begin_and_a_questions_first_field(site):
    visitor = site.visitor(PHONE)
    visitor.page.goto(visitor.url)
    expect(visitor.button("Play against bots")).to_be_in_viewport(ratio=1)
    staged = position("emperor", "harkonnen", storm=3).forces("emperor", "carthag:11", 5)
    emperor = site.sit(staged.forces("harkonnen", "carthag:11", 2).at("battle").game(), "emperor", PHONE)
    expect(emperor.asked("battle_plan").locator(".option").last).to_be_in_viewport(ratio=1)


def test_a_phone_goes_back_to_the_map_when_there_is_a_place_to_choose(site):
    emperor = site.sit(about_to_ship().hand("emperor", "lasgun", "chaumas").game(), "emperor", PHONE)
    emperor.asked("shipment").evaluate("(panel) => panel.scrollIntoView()")
    emperor.send("pass")
    emperor.asked("move")
    expect(emperor.page.locator(".lit").first).to_be_in_viewport(ratio=1)
    expect(emperor.page.locator("#question")).to_be_in_viewport()


def test_the_map_points_out_what_rivals_did_since_my_answer(site):
    game = about_to_ship().forces("harkonnen", "polar_sink", 3).game()
    emperor, harkonnen = site.sit(game, "emperor"), site.sit(game, "harkonnen")
    emperor.ship("carthag:11")
    emperor.asked("move")
    emperor.send("pass")
    harkonnen.ship("arrakeen:10")
    expect(emperor.page.locator(".piece:has(.halo)")).to_have_attribute("data-at", "arrakeen:10")
    harkonnen.asked("move").get_by_role("button", name="Polar Sink").click()
    harkonnen.click_map("arsunt:12")
    harkonnen.page.locator(".force-row").wait_for()
    harkonnen.send()
    expect(emperor.page.locator(".tracks .route")).to_have_count(1)


def test_an_alliance_is_offered_and_accepted_at_a_nexus(site):
    staged = position("emperor", "harkonnen", "atreides", storm=3).on_top("spice_deck", "shai_hulud", "red_chasm")
    game = staged.at("spice_blow").game()
    emperor, atreides = site.sit(game, "emperor"), site.sit(game, "atreides")
    emperor.asked("nexus").get_by_role("button", name="Atreides").click()
    emperor.send()
    expect(atreides.page.locator("[data-action=accept]")).to_contain_text("Emperor")
    atreides.send("accept")
    expect(emperor.page.locator("[data-seat=emperor]")).to_contain_text("allied with Atreides")


def test_the_page_and_its_files_are_under_a_strict_policy(site):
    for path in ("/", "/static/js/main.js", "/static/index.html"):
        headers = httpx.get(site.server.url + path, trust_env=False).raise_for_status().headers
        assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["referrer-policy"] == "no-referrer"


def test_a_listed_table_can_be_joined_watched_and_left_to_bots(site):
    host, stranger = site.visitor(), site.visitor()
    host.page.goto(host.url)
    host.page.get_by_text("More options").click()
    host.page.get_by_label("Turns").select_option("1")
    host.page.get_by_label("Anyone with the link may watch").check()
    host.page.get_by_label("List the table").check()
    host.button("Invite friends").click()
    host.page.wait_for_url("**/game/*")
    stranger.page.goto(stranger.url)
    stranger.page.get_by_role("link", name="Gathering").click()
    stranger.button("Take my seat").click()
    host.button("Start the game").click()

    watcher = site.visitor()
    watcher.page.goto(host.page.url)
    expect(watcher.page.locator(".seat")).to_have_count(2)
    expect(watcher.page.locator(".shield")).to_have_count(0)
    for player in (host, stranger):
        player.page.get_by_role("button", name="Game", exact=True).click()
        player.page.get_by_role("dialog").get_by_role("button", name="Easy").click()
        expect(stranger.page.locator(".log")).to_contain_text("now plays")
    stranger.button("Finish the game").click()
    watcher.page.get_by_role("link", name="Watch the replay").click()
    watcher.page.locator("[data-tab=Share]").click()
    with watcher.page.expect_download() as download:
        watcher.button("Download the game").click()
    assert "game_finished" in download.value.path().read_text()
