"""The page in Chromium, with nothing in its cache."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from scripts.lib.benchmarks.wide.sites import Site

SCRUBS = 5


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := shutil.which("chromium")):
        raise SystemExit("Timing the page needs Chromium (Debian's package is `chromium`).")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


def tour(site: Site, browser: Browser) -> None:
    url, game, over = site.server.url, site.stored(), site.finished
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()

        def until(condition: str) -> None:
            # A locator looks only now and then.
            page.wait_for_function(f"() => {condition}", polling="raf")

        with site.timing("page: first paint of a table"):
            page.goto(f"{url}/#/seat/{game.id}/{game.tokens[game.awaited]}")
            until("document.querySelector('.shield') && document.querySelector('.map svg')")
        page.goto(f"{url}/#/seat/{over.id}/{over.tokens['ecaz']}")
        page.get_by_role("link", name="Watch the replay").wait_for()
        with site.timing("page: opening a replay"):
            page.evaluate(f"location.hash = '#/replay/{over.id}'")
            until("document.querySelector('.scrubber')")
        for step in range(over.steps - 1, over.steps // 2, -over.steps // 2 // SCRUBS):
            with site.timing("page: scrubbing to a step"):
                scrub = "(step) => { const bar = document.querySelector('.scrubber'); bar.value = step;"
                page.evaluate(scrub + " bar.dispatchEvent(new Event('input', { bubbles: true })); }", step)
                until(f"location.hash.includes('/{step}/')")
