"""Choosing where notices go, in a browser, with a server that sends to a receiver on loopback."""

import json

import pytest
from playwright.sync_api import expect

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


def test_a_guest_adds_a_browser_and_a_topic_and_is_greeted_on_both(posting):
    (site, inbox), browser = posting, Browser()
    guest = site.sit(position("emperor", "guild").at("storm").game(), "emperor", PHONE)
    page = guest.page
    page.get_by_role("button", name="Game", exact=True).click()
    page.get_by_role("link", name="Notices").click()
    page.evaluate(
        "() => {%s}" % (SUBSCRIPTION % json.dumps({"endpoint": f"{inbox.url}/push/abcdef", "keys": browser.keys}))
    )
    guest.button("Notify me in this browser").click()
    expect(page.locator("[data-receiver=push]")).to_contain_text("This browser")
    assert (
        page.evaluate("navigator.serviceWorker.getRegistration('/static/sw.js').then((r) => r.active.state)")
        == "activated"
    )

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
