"""Players at the page. They see and do only what a person could."""

import os

from playwright.sync_api import expect

from kanly.infra.service.credentials import Credentials

JUDGE_TOKEN = "a-judge-for-the-tests-of-the-page"
PATIENCE_MS = 1000 * int(os.environ.get("PATIENCE", 60))  # only a failing test waits this long
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}
READY = ".editor[aria-busy=false]:enabled"


class Site:
    def __init__(self, browser, server, store):
        self.browser, self.server, self.store, self.players = browser, server, store, []

    def visitor(self, viewport=DESKTOP):
        """A browser of its own, which shares nothing with the others."""
        player = Player(self.browser.new_context(viewport=viewport).new_page(), self.server.url)
        self.players.append(player)
        return player

    def seat_link(self, game, faction):
        if game.pending_steps:
            self.store.save(game)
        chair = next(number for number, chair in game.record.chairs.items() if chair.faction == faction)
        return f"{self.server.url}/#/seat/{game.id}/{Credentials(self.store).issue_seat(game.id, chair)}"

    def sit(self, game, faction, viewport=DESKTOP):
        player = self.visitor(viewport)
        player.page.goto(self.seat_link(game, faction))
        expect(player.page.locator(".shield")).to_be_visible()
        return player

    def position(self, game):
        return self.store.load(game.id).position


class Player:
    def __init__(self, page, url):
        self.page, self.url, self.faults = page, url, []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda said: self._overhear(said))
        page.on("request", lambda sent: sent.url.startswith((url, "blob:")) or self.faults.append(sent.url))

    def _overhear(self, said):
        """A breach of the content security policy is reported on the console. So is any refused call."""
        if said.type == "error" and not said.text.startswith("Failed to load resource"):
            self.faults.append(said.text)

    def asked(self, prompt):
        panel = self.page.locator(f".decision[data-prompt={prompt}]")
        panel.locator(READY).wait_for()
        return panel

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def click_map(self, place):
        """Click a lit place where its pieces stand."""
        lit = self.page.locator(f'.lit[data-place="{place}"]')
        lit.scroll_into_view_if_needed()
        x, y = lit.evaluate(
            """async (shape) => {
                const [x, y] = (await import("/static/js/map/geometry.js")).anchor(shape.dataset.place);
                const at = new DOMPoint(x, y).matrixTransform(shape.getScreenCTM());
                return [at.x, at.y];
            }"""
        )
        self.page.mouse.click(x, y)

    def add_forces(self, place, kind="ordinary", clicks=1):
        for _ in range(clicks):
            self.page.locator(f'.force-row[data-place="{place}"][data-kind={kind}] [aria-label^=More]').click()

    def send(self, action=None):
        """Press the button that sends the answer, and wait until the question has gone."""
        asked = self.page.locator(".decision").get_attribute("data-prompt-id")
        self.page.locator(f"[data-action={action}]" if action else "[data-send]").click()
        self.page.locator(f'[data-prompt-id="{asked}"]').wait_for(state="detached")

    def ship(self, to, count=1):
        self.asked("shipment")
        self.click_map(to)
        self.page.locator(".force-row").first.wait_for()
        if count != int(self.page.locator(".force-row output").first.inner_text()):
            self.button("Fewest").click()
            self.add_forces("reserves", clicks=count - 1)
        self.send()

    def answer_somehow(self, rng):
        """Work the controls at random, leaning to doing something. Gives the types of field that were shown."""
        editor, types = self.page.locator(READY), set()
        for _ in range(30):
            seen = editor.evaluate(
                """(editor) => ({
                    words: editor.closest(".decision").innerText,
                    types: [...editor.querySelectorAll(".field:not(.fixed)")].map((field) => field.dataset.type),
                    next: editor.querySelector(".field.next")?.dataset.type,
                    list: editor.querySelectorAll(".field.next option").length,
                    options: editor.querySelectorAll(".field.next .option:enabled[aria-pressed=false]").length,
                    blank: [...editor.querySelectorAll("input[type=text]")].some((input) => !input.value),
                    form: Boolean(editor.querySelector("[data-send]")),
                    actions: [...editor.querySelectorAll("[data-action]")].map((button) => button.dataset.action),
                })"""
            )
            for raw in ("_", "{", "undefined", "null", "[object"):
                assert raw not in seen["words"]
            types |= set(seen["types"])
            if seen["list"]:
                editor.locator(".field.next select").select_option(index=rng.randrange(1, seen["list"]))
            elif seen["next"] and not seen["options"]:
                editor.locator(".field.next [aria-label^=More][aria-disabled=false]").last.click()
            elif seen["next"]:
                editor.locator(".field.next .option:enabled[aria-pressed=false]").nth(
                    rng.randrange(seen["options"])
                ).click()
            elif seen["blank"]:
                editor.locator("input[type=text]").fill("The spice must flow")
            else:
                self.send(None if seen["form"] else seen["actions"][0])
                return types
        raise AssertionError(f"The controls never led to an answer: {seen['words']}")
