"""Every kind of prompt that the engine can raise is answered through the page."""

from random import Random
from typing import get_args

from domain.engine.fields import Field
from infra.staging import Staging
from tests.web.situations import prompt_sites, situations


def game_at(position):
    staged = Staging(*position.seats)
    staged.p = position
    return staged.game()


def reach(player, name):
    """Find the prompt's control, wherever the page keeps it. False if that control answers it outright."""
    page = player.page
    if name == "set_order":
        page.locator("[data-tab=Orders]").click()
        page.get_by_label("Karama, against any rival's power").select_option("ask")
        return False
    page.locator("[data-tab=Deals]").click()
    if name == "answer_deal":
        page.locator(".deal button").last.click()
        return False
    page.locator(f"[data-standing={name}]").click()
    return True


def test_every_prompt_has_a_working_control(site):
    found = situations()
    assert {where for where, _ in found} == prompt_sites()
    player, rng, types = site.visitor(), Random(1), set()
    for (_, name), (position, seat) in found.items():
        game = game_at(position)
        shown = name in [asked.prompt.name for asked in game.blocking_prompts(seat)[-1:]]
        player.page.goto(site.seat_link(game, seat))
        player.page.locator(f'.table[data-game="{game.id}"]').wait_for()
        with player.page.expect_response("**/commands") as sent:
            if shown or reach(player, name):
                player.asked(name)
                types |= player.answer_somehow(rng)
        assert sent.value.ok, (name, sent.value.text())
    assert types == {kind.__struct_config__.tag for kind in get_args(Field)}
