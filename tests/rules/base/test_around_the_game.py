"""Clocks, talk and the judge, as the game records them."""

import pytest

from kanly.domain.commands import CLOCK, JUDGE, PLAYER, Answer, EndGame, HandOver, Pause, Resume, Rewind, Say
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.infra.stamps import stamp
from tests.kit import position, reserves


def shipping():
    return position("atreides", "guild", "emperor").spice("atreides", 5).spice("guild", 5)


def types(table, seat):
    return [event["type"] for event in table.feed(seat)]


def time_out(table):
    prompt = table.game.awaited()[0]
    default = table.game.prompt(prompt.faction, prompt.id).default()
    table.game.execute(Answer(prompt.faction, prompt.id, default), stamp(CLOCK))


def test_everyone_sees_that_a_clock_decided():
    """TABLE-6."""
    table = shipping().turn_of("atreides").play()
    time_out(table)
    assert types(table, None)[-2:] == ["clock_ran_out", "declined"]
    assert table.at("atreides", "reserves").total == 20


def test_only_its_seat_sees_a_clock_run_out_in_a_window():
    """TABLE-6, TABLE-5."""
    table = shipping().order("emperor", "karama", "ask").turn_of("guild").play()
    table.do("guild", "shipment", "ship", to="carthag:11", forces=reserves(2))
    time_out(table)
    assert "clock_ran_out_unseen" in types(table, "emperor")
    assert [each for each in types(table, "guild") if each.startswith("clock")] == []


def test_talk_reaches_the_table_and_a_whisper_only_its_two_seats():
    """TABLE-8."""
    table = shipping().turn_of("atreides").play()
    table.game.execute(Say("guild", "a" * 64), stamp(PLAYER))
    before = table.view("emperor")
    table.game.execute(Say("guild", "b" * 64, "atreides"), stamp(PLAYER))
    assert types(table, "atreides")[-2:] == ["said", "whispered"]
    assert types(table, "emperor")[-1] == "said"
    assert table.view("emperor") == before


def test_a_judge_pauses_rewinds_resumes_and_ends_in_the_open():
    """TABLE-7."""
    table = shipping().turn_of("atreides").play()
    game, start, old_prompt = table.game, table.game.version, table.prompt_id("atreides", "shipment")
    table.do("atreides", "shipment", "ship", to="carthag:11", forces=reserves(2))

    game.execute(Pause("A dispute."), stamp(JUDGE))
    assert table.asked == []
    earlier = Game.replay(None, game.pending_steps[:start]).position
    game.execute(Rewind(start, "A misclick."), stamp(JUDGE), lambda step: earlier)
    game.execute(Resume("Settled."), stamp(JUDGE))
    assert (table.spice("atreides"), table.asked) == (5, [("atreides", "shipment")])
    with pytest.raises(Refusal, match="not open"):
        game.execute(Answer("atreides", old_prompt, {"action": "pass"}), stamp(PLAYER))

    game.execute(EndGame("Out of time.", ("guild",)), stamp(JUDGE))
    assert types(table, None)[-5:-1] == ["game_paused", "game_rewound", "game_resumed", "game_ended_by_judge"]
    assert table.view(None).winners == ("guild",)


def test_a_whole_number_is_chained_without_a_point():
    """TABLE-3."""
    table = position("atreides", "guild").at("storm").play().do("atreides", "dial_storm", dial=2.0)
    assert b'"values":{"dial":2}' in table.game.pending_steps[-1].written


def test_a_bots_standing_orders_leave_with_it():
    """TABLE-9, Service pitfall 9."""
    table = shipping().turn_of("atreides").play()
    table.game.execute(HandOver(3, "easy"), stamp(PLAYER))
    table.do("emperor", "set_order", window="karama", choice="play")
    table.game.execute(HandOver(3, None), stamp(PLAYER))
    assert table.view("emperor").me.orders == {}
