"""The replay, for a player, the friend that they send it to, and the judge."""

from uuid import UUID

from playwright.sync_api import expect

from tests.web.offstage import CARTHAG, LAPTOP, about_to_ship, fight, playing, rewind, send, token_for, two_battles
from tests.web.site import JUDGE_TOKEN, PHONE


def test_the_replay_has_battles_choices_a_filtered_log_and_what_was_undone(site):
    game = two_battles().game()
    emperor, start = site.sit(game, "emperor", LAPTOP), game.version
    with playing(site, game) as table:
        fight(table, "carthag", CARTHAG)
    rewind(site, game, start, "A misclick")
    with playing(site, game) as table:
        fight(table, "carthag", CARTHAG | {"emperor": {"leader": "bashar", "dial": 0}})
    send(site, game, "end", reason="Time")
    page = emperor.page
    page.get_by_role("link", name="Watch the replay").click()

    page.locator("[data-tab=Battles]").click()
    expect(page.locator(".battles .recap", has_text="undone")).to_contain_text("Emperor win in Carthag")
    page.locator(".battles .recap", has_text="Emperor win").click()
    expect(page.locator(".controls h2")).to_contain_text("undone")
    page.locator(".battles .recap", has_text="Harkonnen win").click()
    expect(page.locator(".controls h2")).not_to_contain_text("undone")

    page.locator("[data-tab=Log]").click()
    expect(page.locator(".story")).to_contain_text("Harkonnen win")
    page.get_by_role("combobox", name="Card").select_option("crysknife")
    expect(page.locator(".story")).not_to_contain_text("Harkonnen win")
    page.locator(".story .undone", has_text="Emperor seal their plan").click()
    page.locator("[data-tab=Step]").click()
    asked = page.locator(".was-asked")
    for words in ("Emperor were asked", "Hasimir Fenring", "Could choose: 0 to 5", "Took", "Deadline"):
        expect(asked).to_contain_text(words)
    page.get_by_label("Seen by").select_option("fremen")
    expect(asked).to_have_count(0)


def test_a_friend_gets_in_at_a_players_choice_and_sees_names_and_talk_but_no_whisper(site):
    host, friend = site.visitor(), site.visitor(PHONE)
    host.page.goto(host.url)
    host.page.get_by_label("Your name").fill("Irulan")
    host.page.get_by_role("combobox", name="Bots").select_option("1")
    with host.page.expect_response(lambda reply: reply.status == 201) as made:
        host.button("Play against bots").click()
    opened = made.value.json()
    game = site.store.load(UUID(opened["game"]))
    rival = next(faction for faction in game.position.seats if faction != "ecaz")
    send(site, game, "talk", opened["token"], text="Strike at dawn", to=rival)
    send(site, game, "talk", opened["token"], text="Good game")
    send(site, game, "end", reason="Time")
    host.page.get_by_role("link", name="Watch the replay").click()
    host.page.locator("[data-tab=Talk]").click()
    host.page.locator(".story .line", has_text="Strike at dawn").click()
    expect(host.page.locator(".controls")).to_contain_text("Irulan")
    step = host.page.locator(".table").get_attribute("data-step")

    friend.page.goto(host.page.url)
    expect(friend.page.get_by_text("a player can make a link for you")).to_be_visible()
    host.page.locator("[data-tab=Share]").click()
    host.button("Make a link for a friend").click()
    link = host.page.get_by_label("Link to this moment").input_value()
    assert opened["token"] not in link
    friend.page.goto(link)
    expect(friend.page.locator(".table")).to_have_attribute("data-step", step)
    expect(friend.page.locator("[data-seat=ecaz]")).to_contain_text("Irulan")
    expect(friend.page.locator(".tab-body")).not_to_contain_text("in private")
    friend.page.locator("[data-tab=Talk]").click()
    expect(friend.page.locator(".story .line")).to_have_count(1)
    expect(friend.page.locator(".story .line")).to_contain_text("Good game")

    host.button("Stop sharing").click()
    host.button("Make a link for a friend").wait_for()
    friend.page.reload()
    expect(friend.page.get_by_text("has stopped sharing")).to_be_visible()


def test_a_judge_signs_in_is_warned_of_a_download_and_signs_out(site):
    game = about_to_ship().hand("harkonnen", "lasgun").game()
    emperor = site.sit(game, "emperor")
    page = emperor.page
    page.goto(f"{emperor.url}/#/replay/{game.id}")
    expect(page.get_by_text("Until the game is over")).to_be_visible()
    for slip in ("mistyped", "the-judge…", token_for(site, game, "atreides")):
        page.get_by_label("judge's token").fill(slip)
        emperor.button("Open as judge").click()
        expect(page.get_by_text("That is not the judge's token")).to_be_visible()
    page.get_by_label("judge's token").fill(JUDGE_TOKEN)
    emperor.button("Open as judge").click()
    expect(page.locator(".shield.f-harkonnen")).to_contain_text("Lasgun")
    expect(page.locator(".judge")).to_contain_text("Signed in as judge")

    page.locator("[data-tab=Share]").click()
    emperor.button("Download the game").click()
    expect(page.get_by_role("dialog")).to_contain_text("holds every secret")
    with page.expect_download() as download:
        emperor.button("Download with every secret").click()
    assert "for-the-judge-alone" in download.value.suggested_filename
    emperor.button("Sign out").click()
    expect(page.locator("h1")).to_have_text("This replay is not open to you")
    assert JUDGE_TOKEN not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
