"""A real server and a real Chromium, shared by the page's tests."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from infra.store import Store
from scripts.throwaway import Server
from tests.web.site import JUDGE_TOKEN, PATIENCE_MS, Site


@pytest.fixture(scope="package")
def chromium():
    program = shutil.which("chromium")
    if program is None:
        missing = "Chromium is not installed (Debian's package is `chromium`), so the page is not tested."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(missing)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(scope="package")
def served(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("web")
    with Server(str(home / "kanly.db"), home / "server.log", judge_token=JUDGE_TOKEN) as server:
        store = Store(str(home / "kanly.db"))
        yield server, store
        store.close()


@pytest.fixture
def site(chromium, served):
    site = Site(chromium, *served)
    yield site
    for player in site.players:
        player.page.context.close()
    assert [fault for player in site.players for fault in player.faults] == []
