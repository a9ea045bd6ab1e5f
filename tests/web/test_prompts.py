"""Every action of every prompt that the engine can raise, at both widths: what is sent is what was shown."""

import warnings
from collections import Counter
from copy import deepcopy
from itertools import cycle
from random import Random
from typing import get_args

from playwright.sync_api import Error

from kanly.domain.engine.fields import Field
from kanly.infra.staging import Staging
from tests.web.forms import PROBE, Form
from tests.web.site import DESKTOP, PHONE
from tests.web.situations import prompt_sites, situations

# These have controls of their own, and tests of their own in test_answering.py and test_windows.py.
OWN_CONTROLS = {"set_order", "answer_deal"}
# Painting the map, which has tests of its own, would take most of the time. It keeps its room.
NO_MAP = """
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".map svg > * { display: none; }");
    document.adoptedStyleSheets = [sheet];
"""
AFRESH = """() => {
    for (const key of Object.keys(sessionStorage)) if (/draft|opened/.test(key)) sessionStorage.removeItem(key);
    dispatchEvent(new Event("hashchange"));
}"""


class Chromium:
    def __init__(self, page):
        self.page, self.click, self.type = page, page.mouse.click, page.keyboard.type
        page.add_init_script(f"{{{PROBE}}}{NO_MAP}")

    def call(self, method, argument=None):
        return self.page.evaluate("([method, argument]) => probe[method](argument)", [method, argument])


def game_at(position):
    staged = Staging(*position.seats)
    staged.p = deepcopy(position)
    return staged.game()


def open_form(browser, game, situation):
    page = browser.page
    page.locator(f'.table[data-game="{game.id}"]').wait_for()
    if [situation.prompt] != [asked.prompt.name for asked in game.blocking_prompts(situation.seat)[-1:]]:
        if not (opener := page.locator(f"[data-standing={situation.prompt}]")).count():
            page.locator("[data-tab=Deals]").click()
        opener.click()
    form = Form(browser, Random(situation.prompt))
    assert form.seen["prompt"] == situation.prompt
    return form


def try_each(form, actions):
    """Gives the last of them if it is sent by a button of its own."""
    for action in actions:
        if action in form.seen["instants"]:
            form.press(action)
            continue
        if form.seen["forms"]:
            form.click(f"[data-form={action}]")
        form.try_out()
    return actions[-1] if actions[-1] in form.seen["instants"] else None


def work_through(site, browser, situation, widths):
    """Try out each action at each width, and then let one through. Gives a count of what was done."""
    page, game = browser.page, game_at(situation.position)
    page.goto(site.seat_link(game, situation.seat))
    form = open_form(browser, game, situation)
    try_each(form, situation.actions)
    page.set_viewport_size(next(widths))
    if form.read()["fields"]:
        page.evaluate(AFRESH)
        form = open_form(browser, game, situation)
    last = try_each(form, situation.actions)
    with page.expect_response(lambda reply: f'"{form.seen["id"]}"' in command_of(reply.request)) as sent:
        form.send(last)
    assert sent.value.ok, sent.value.text()
    return form.done


def at_most_twice(site, browser, situation, widths):
    """Of thousands of clicks by position, one can miss on a busy machine. A fault in a form fails both tries."""
    width = browser.page.viewport_size
    try:
        return work_through(site, browser, situation, widths)
    except (AssertionError, Error) as failure:
        warnings.warn(f"{situation[:3]} is tried again after {failure!r}", stacklevel=1)
    browser.page.goto("about:blank")
    if browser.page.viewport_size != width:
        browser.page.set_viewport_size(next(widths))
    return work_through(site, browser, situation, widths)


def command_of(request):
    return request.post_data if request.url.endswith("/commands") else ""


def test_every_place_that_makes_a_prompt_has_a_situation():
    assert prompt_sites().keys() - {each.site for each in situations()} == set(), "give each a rule test"


def test_the_button_the_price_and_the_command_agree(site):
    """Each situation begins at the width at which the one before it ended."""
    widths = cycle([DESKTOP, PHONE])
    browser, done = Chromium(site.visitor(next(widths)).page), Counter()
    for situation in situations():
        if situation.prompt not in OWN_CONTROLS:
            try:
                done += at_most_twice(site, browser, situation, widths)
            except Exception as failure:
                failure.add_note(f"In {situation[:3]}")
                raise
    assert {kind.__struct_config__.tag for kind in get_args(Field)} | {"untouched", "typed", "commands"} == set(done)
