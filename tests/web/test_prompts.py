"""Every kind of prompt that the engine can raise is answered through the page."""

from copy import deepcopy
from random import Random
from typing import get_args

import pytest

from kanly.domain.engine.fields import Field
from kanly.infra.staging import Staging
from tests.web.situations import prompt_sites, situations

SHARES = 8  # so that several workers can divide the prompts


def game_at(position):
    staged = Staging(*position.seats)
    staged.p = deepcopy(position)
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


def answer_each(site, kinds):
    """Answer these kinds of prompt, each in a game of its own. Gives the types of field that were shown."""
    player, types = site.visitor(), set()
    for where, name in kinds:
        position, seat = situations()[where, name]
        game = game_at(position)
        shown = name in [asked.prompt.name for asked in game.blocking_prompts(seat)[-1:]]
        player.page.goto(site.seat_link(game, seat))
        player.page.locator(f'.table[data-game="{game.id}"]').wait_for()
        with player.page.expect_response("**/commands") as sent:
            if shown or reach(player, name):
                player.asked(name)
                types |= player.answer_somehow(Random(name))
        assert sent.value.ok, (name, sent.value.text())
    return types


@pytest.mark.parametrize("share", range(SHARES))
def test_every_prompt_has_a_working_control(site, share):
    assert {where for where, _ in situations()} == prompt_sites()
    mine = sorted(prompt_sites())[share::SHARES]
    answer_each(site, [(where, name) for where, name in situations() if where in mine])


def test_every_type_of_field_has_a_control(site):
    between_them = {"keep_traitor", "dial_storm", "choam_ambassador", "revive", "shipment", "propose_deal"}
    types = answer_each(site, [(where, name) for where, name in situations() if name in between_them])
    assert types == {kind.__struct_config__.tag for kind in get_args(Field)}
