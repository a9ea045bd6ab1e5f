"""A kept link outlives a change of history, and the audit says what it was worth."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from kanly.infra.store import Store
from scripts.lib.throwaway import Server
from tests.kit import reserves
from tests.web.offstage import about_to_ship, in_sight, kept_by, playing, send
from tests.web.site import JUDGE_TOKEN, Site


@pytest.fixture
def own_site(site, tmp_path):
    """A server whose database a test may swap."""
    db = str(tmp_path / "kanly.db")
    with Server(db, tmp_path / "server.log", judge_token=JUDGE_TOKEN) as server:
        own = Site(site.browser, server, Store(db))
        own.players = site.players
        yield own
        own.store.close()


def test_a_history_rewritten_under_an_open_table_does_not_replace_the_kept_link(own_site, tmp_path):
    site, game = own_site, about_to_ship().game()
    harkonnen, db, copy = site.sit(game, "harkonnen"), tmp_path / "kanly.db", tmp_path / "copy.db"
    with closing(sqlite3.connect(db)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    with playing(site, game) as table:
        table.do("emperor", "shipment", "ship", to="carthag:11", forces=reserves(1))
    shown = table.game.record.link
    kept_by(harkonnen, game, shown)

    site.server.kill()
    site.store.close()
    for file in tmp_path.glob("kanly.db*"):
        file.unlink()
    shutil.copy(copy, db)
    site.store = Store(str(db))
    with playing(site, game) as table:
        table.do("emperor", "shipment", "ship", to="arrakeen:10", forces=reserves(2))
        table.until("harkonnen", "shipment")
    site.server.start()
    site.server.wait()

    page = harkonnen.page
    in_sight(page.locator(".disputed"))
    expect(page.locator(".log")).to_contain_text("to Arrakeen")
    expect(page.locator(".log")).not_to_contain_text("to Carthag")
    harkonnen.ship("carthag:11")
    send(site, game, "end", reason="Time")
    expect(page.locator(".ending")).to_be_visible()
    page.reload()
    harkonnen.button("Your proof").click()
    expect(page.get_by_role("textbox", name="Your proof")).to_have_value(shown)
    harkonnen.button("Close").click()
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".verdict")).to_contain_text("Audit: altered. A kept link is not in this history.")


def test_the_verdict_says_whether_a_link_was_checked_and_takes_a_pasted_one(site):
    game = about_to_ship().game()
    emperor, early = site.sit(game, "emperor"), game.record.link
    send(site, game, "end", reason="Time")
    kept_by(emperor, game, site.store.load(game.id).record.link)
    emperor.page.get_by_role("link", name="Watch the replay").click()
    expect(emperor.page.locator(".verdict")).to_contain_text("A kept link was checked, and vouches for every step.")

    page = emperor.page
    page.evaluate(
        "(game) => import('/static/js/keyring.js').then(({ keep }) => keep(game, { proof: null }))", str(game.id)
    )
    page.reload()
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text("Audit: sound. No kept link was checked")
    expect(verdict).to_contain_text("The game is seeded")
    verdict.get_by_role("button").click()
    for pasted, where, words in (
        ("no link", page.locator("form"), "A link is 64"),
        (f" {early.upper()}. ", verdict, f"vouches for steps 1 to {game.version} of {game.version + 1}"),
        ("0" * 64, verdict, "Audit: altered"),
    ):
        page.get_by_label("A kept link").fill(pasted)
        page.keyboard.press("Enter")
        expect(where).to_contain_text(words)
