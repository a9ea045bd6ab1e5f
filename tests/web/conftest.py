"""A real server and a real Chromium, shared by the page's tests."""

import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from kanly.domain.record import TableOptions
from kanly.infra.store import Store
from scripts.lib.throwaway import Server
from tests.web.site import JUDGE_TOKEN, PATIENCE_MS, Site

# Chromium draws its own toolbar as web pages, which nobody sees here and which cost a quarter of the CPU time.
TOOLBAR = "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,SpareRendererForSitePerProcess"
# Our list replaces Playwright's, so it repeats what keeps the browser steady and off the network.
AS_PLAYWRIGHT = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,ThirdPartyStoragePartitioning,Translate"
)


@pytest.fixture(scope="package")
def chromium():
    program = shutil.which("chromium")
    if program is None:
        missing = "Chromium is not installed (Debian's package is `chromium`), so the page is not tested."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(missing)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", f"--disable-features={TOOLBAR},{AS_PLAYWRIGHT}"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="package")
def served(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("web")
    with Server(str(home / "kanly.db"), home / "server.log", judge_token=JUDGE_TOKEN) as server:
        store = Store(str(home / "kanly.db"))
        yield server, store
        store.close()


@pytest.fixture
def served_db(served):
    return served[0].log.with_name("kanly.db")


@pytest.fixture
def site(chromium, served, monkeypatch):
    # On a busy machine a window's usual clock could run out before the test has answered.
    monkeypatch.setattr("kanly.infra.staging.TableOptions", partial(TableOptions, window_seconds=3600))
    site = Site(chromium, *served)
    yield site
    for player in site.players:
        player.page.context.close()
    assert [fault for player in site.players for fault in player.faults] == []
