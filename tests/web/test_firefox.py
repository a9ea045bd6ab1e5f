"""A whole game in Firefox, from the front page to its end. Playwright cannot drive Debian's Firefox; Marionette can."""

import os
import shutil
import socket
from collections import Counter
from random import Random

import pytest

from tests.web.forms import PROBE, Form
from tests.web.site import DESKTOP, PATIENCE_MS

marionette = pytest.importorskip("marionette_driver")
TURNS = os.environ.get("TURNS", "10")
# Marionette's own profile already turns off updates and telemetry.
OFF_THE_NETWORK = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
OVERHEAR = """
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def call(self, method, argument=None):
        return self.run("return probe[arguments[0]](arguments[1])", method, argument)

    def click(self, x, y):
        self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).pointer_move(x, y).click().perform()

    def type(self, keys):
        self.driver.actions.sequence("key", "keys").send_keys(keys).perform()

    def find(self, path):
        return marionette.Wait(self.driver, PATIENCE_MS / 1000).until(lambda d: d.find_elements("xpath", path))[0]


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr")
    if program is None:
        pytest.skip("Firefox is not installed (Debian's package is `firefox-esr`).")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    driver = marionette.marionette.Marionette(
        bin=program, port=port, headless=True, prefs=OFF_THE_NETWORK, gecko_log=str(tmp_path / "gecko.log")
    )
    try:
        driver.start_session()
        driver.timeout.script = 2 * PATIENCE_MS / 1000
        driver.set_window_rect(**DESKTOP)
        yield Firefox(driver)
    finally:
        driver.cleanup()


def answer(form):
    """Use the form if there is one, with its numbers typed, and otherwise the first button."""
    if form.seen["button"] is None or form.seen["prompt"] == "nexus":
        return form.send("done" if form.seen["prompt"] == "nexus" else next(iter(form.seen["instants"])))
    form.complete()
    if form.done["tried " + form.seen["prompt"]] == 0:
        form.done["tried " + form.seen["prompt"]] = 1
        form.try_out()
    return form.send()


def test_a_whole_game_in_firefox(served, firefox):
    firefox.driver.navigate(served[0].url)
    firefox.run(PROBE + OVERHEAR)
    firefox.find("//summary[contains(., 'More options')]").click()
    firefox.find(f"//label[contains(., 'Turns')]//option[@value='{TURNS}']").click()
    firefox.find("//button[contains(., 'Play against bots')]").click()
    form, answered = Form(firefox, Random(7)), Counter()
    while asked := form.seen:
        try:
            answer(form)
        except (AssertionError, marionette.errors.JavascriptException, TypeError):
            # A bot may play out of turn and take the question away.
            if (form.read() or {}).get("id") == asked["id"]:
                raise
            continue
        answered[asked["prompt"]] += 1
        form.read(after=asked["id"])
    # The table is drawn at random, and a seat that has spent its spice is not asked to ship.
    assert "bid" in answered and len(answered) > 2
    assert form.done["typed"] > 0
    assert firefox.run("return faults") == []
