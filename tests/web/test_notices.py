"""Choosing where notices go, in a browser, with a server that sends to a receiver on loopback."""

import json

import pytest
from playwright.sync_api import expect

from kanly.infra.notices.sending import Notice
from kanly.infra.store import Store
from scripts.lib.throwaway import Server
from tests.kit import position
from tests.notices.kit import Browser, receiver
from tests.web.site import PHONE, Site

# No push service can be reached from a test, so the browser's own subscription is the one thing that is made up.
SUBSCRIPTION = """
    const made = { ...%s, toJSON() { return this; } };
    Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.subscribe = async () => (window.subscribed = made);
    PushManager.prototype.getSubscription = async () => window.subscribed;
"""
SHOWN = "async () => (await worker.getNotifications()).map((each) => [each.title, each.body, each.data]).sort()"


@pytest.fixture
def posting(chromium, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    db = str(tmp_path / "kanly.db")
    with receiver() as inbox, Server(db, tmp_path / "log", notice_hosts=inbox.url) as server, Store(db) as store:
        site = Site(chromium, server, store)
        yield site, inbox
        for player in site.players:
            player.page.context.close()
        assert [fault for player in site.players for fault in player.faults] == []


def subscribed_guest(site, inbox, browser):
    guest = site.sit(position("emperor", "guild").at("storm").game(), "emperor", PHONE)
    page = guest.page
    page.get_by_role("button", name="Game", exact=True).click()
    page.get_by_role("link", name="Notices").click()
    page.evaluate(
        "() => {%s}" % (SUBSCRIPTION % json.dumps({"endpoint": f"{inbox.url}/push/abcdef", "keys": browser.keys}))
    )
    guest.button("Notify me in this browser").click()
    expect(page.locator("[data-receiver=push]")).to_contain_text("This browser")
    return guest


def test_a_guest_adds_a_browser_and_a_topic_and_is_greeted_on_both(posting):
    (site, inbox), browser = posting, Browser()
    guest = subscribed_guest(site, inbox, browser)
    page = guest.page
    page.get_by_label("Webhook URL").fill("https://example.org/hook")
    guest.button("Add").click()
    expect(page.get_by_text("An address at Discord looks like")).to_be_visible()
    inbox.answer = lambda posted: (500 if posted.path == "/" else 201, {})
    page.get_by_label("Send to").select_option("ntfy")
    page.get_by_label("Topic").fill(f"{inbox.url}/emperor")
    guest.button("Add").click()
    topic = page.locator("[data-receiver=ntfy]")
    expect(topic).to_contain_text("did not arrive")
    assert browser.read(inbox.posts[0])["body"] == "Notices about Dune will come here."
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    topic.get_by_role("button", name="Remove").click()
    expect(topic).to_have_count(0)


def test_a_push_is_shown_beside_an_open_tab_and_a_later_one_of_that_game_takes_its_place(posting):
    site, inbox = posting
    page = subscribed_guest(site, inbox, Browser()).page
    page.context.grant_permissions(["notifications"])
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    # Listing the notifications while one is on its way to the screen can lose it, so Chromium says when it is there.
    tools.on(
        "BackgroundService.backgroundServiceEventReceived",
        lambda event: page.evaluate("(name) => (window.last = name)", event["backgroundServiceEvent"]["eventName"]),
    )
    tools.send("BackgroundService.setRecording", {"service": "notifications", "shouldRecord": True})
    tools.send("BackgroundService.startObserving", {"service": "notifications"})
    page.evaluate("async () => { window.worker = await navigator.serviceWorker.getRegistration('/static/sw.js') }")
    assert page.evaluate("worker.active.state") == "activated"

    def shown_after(notice):
        to = {"origin": site.server.url, "registrationId": registrations[0]["registrationId"]}
        page.evaluate("window.last = null")
        tools.send("ServiceWorker.deliverPushMessage", {**to, "data": json.dumps(notice._asdict())})
        page.wait_for_function("() => last === 'Notification displayed'")
        return page.evaluate(SHOWN)

    assert shown_after(Notice("A", "Your move.", "/#/game/a", "a")) == [["A", "Your move.", "/#/game/a"]]
    shown_after(Notice("B", "A ruling.", "/#/game/b", "b"))
    assert shown_after(Notice("A", "Time is nearly up.", "/#/game/a", "a")) == [
        ["A", "Time is nearly up.", "/#/game/a"],
        ["B", "A ruling.", "/#/game/b"],
    ]
