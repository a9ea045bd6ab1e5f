"""What happens to a game away from the page that a test watches, and whether a person would see it there."""

from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from tests.kit import Table, position
from tests.web.site import JUDGE_TOKEN, PHONE

LAPTOP = {"width": 1280, "height": 800}
SCREENS = {"laptop": LAPTOP, "phone": PHONE}
CARTHAG = {
    "emperor": {"leader": "hasimir_fenring", "dial": 2, "weapon": "crysknife"},
    "harkonnen": {"leader": "feyd_rautha", "dial": 1},
}


def about_to_ship():
    staged = position("emperor", "harkonnen", "atreides", storm=3).spice("emperor", 9).spice("harkonnen", 4)
    return staged.forces("emperor", "polar_sink", 2).turn_of("emperor")


def two_battles():
    staged = position("emperor", "harkonnen", "fremen", storm=3).hand("emperor", "crysknife")
    staged.forces("emperor", "carthag:11", 5).forces("harkonnen", "carthag:11", 2)
    return staged.forces("emperor", "arrakeen:10", 3).forces("fremen", "arrakeen:10", 4).at("battle")


def fight(table, territory, plans):
    """Every question of one battle gets its default, but for the plans."""
    if any(prompt.name == "pick_battle" for prompt in table.game.awaited()):
        table.do(table.game.awaited()[0].faction, "pick_battle", territory=territory)
    ended = len(table.events("battle_ended"))
    while len(table.events("battle_ended")) == ended:
        prompt = table.game.awaited()[0]
        if prompt.name == "battle_plan":
            table.do(prompt.faction, "battle_plan", **plans[prompt.faction])
        else:
            table.default()


@contextmanager
def playing(site, game):
    """Moves made as another process would make them. The server hears of them through the database."""
    if game.pending_steps:
        site.store.save(game)
    table = Table(site.store.load(game.id))
    yield table
    site.store.save(table.game)


def send(site, game, route, token=JUDGE_TOKEN, **body):
    url, headers = f"{site.server.url}/api/games/{game.id}/{route}", {"Authorization": f"Bearer {token}"}
    return httpx.post(url, json=body, headers=headers, trust_env=False, timeout=60).raise_for_status().json()


def token_for(site, game, faction):
    return site.seat_link(game, faction).rpartition("/")[2]


def rewind(site, game, step, reason):
    send(site, game, "rewind", step=step, steps=site.store.load(game.id).version, reason=reason)


def in_sight(locator):
    """On the screen without scrolling, and under nothing else."""
    expect(locator).to_be_in_viewport(ratio=0.95)
    assert locator.evaluate(
        """(node) => {
            const { x, y, width, height } = node.getClientRects()[0];
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def kept_by(player, game, link):
    player.page.wait_for_function(
        "([game, link]) => JSON.parse(localStorage[`kanly.game.${game}`]).proof?.link === link",
        arg=[str(game.id), link],
    )


def in_a_new_tab(player, address):
    """The tab is closed, and with it goes all that it alone knew."""
    old, player.page = player.page, player.page.context.new_page()
    old.close()
    player.page.goto(address)
    return player.page


def named(site, name, viewport=LAPTOP):
    """A visitor who has chosen a name. Names are the server's for good, so each test needs its own."""
    player = site.visitor(viewport)
    player.page.goto(f"{player.url}/#/me")
    player.page.get_by_label("Your name").fill(name)
    player.button("Keep this name").click()
    player.button("Show my sign-in link").wait_for()
    return player


def at_the_desk(site, viewport=LAPTOP):
    judge = site.visitor(viewport)
    judge.page.goto(f"{judge.url}/#/desk")
    judge.page.get_by_label("judge's token").fill(JUDGE_TOKEN)
    judge.button("Open as judge").click()
    judge.page.get_by_label("Find a person").wait_for()
    return judge


def look_again(player):
    """As on coming back to the tab, which saves waiting for a list's next reading."""
    player.page.evaluate("dispatchEvent(new Event('focus'))")


def open_menu(player):
    player.page.get_by_role("button", name="Game", exact=True).click()
    return player.page.get_by_role("dialog")
