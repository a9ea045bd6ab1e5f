"""The lobby, and the commands that a table refuses."""

from uuid import uuid4

import pytest

from kanly.domain.commands import (
    HOST,
    PLAYER,
    Answer,
    CreateGame,
    HandOver,
    LeaveChair,
    PickFaction,
    Say,
    SetPosition,
    StartGame,
    TakeChair,
)
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.stamps import stamp
from kanly.projections.seat.views import seat_view
from tests.kit import position
from tests.rules.base.playing import SIX, battlefield, lobby, plan, ship


def send(game, *commands):
    for command in commands:
        game.execute(command, stamp(HOST))
    return game


def refusal(game, command):
    """The code and the rule of a refusal, which must have changed nothing."""
    before = (game.version, repr(game.state))
    with pytest.raises(Refusal) as caught:
        send(game, command)
    assert (game.version, repr(game.state)) == before
    return caught.value.code, caught.value.rule


def seated(*factions):
    return send(lobby(), *(TakeChair(faction=faction) for faction in factions))


def chairs(game):
    return {chair.number: chair.faction for chair in seat_view(game, None).chairs}


def dialing():
    return position("emperor", "guild").spice("guild", 5).hand("guild", "truthtrance").at("storm").play()


def test_a_game_waits_in_the_lobby_until_it_is_started_with_two_to_six_seats():
    """TABLE-1, COUNT-1."""
    game = seated("guild")
    assert refusal(game, StartGame()) == ("too_few_seats", "COUNT-1")
    assert refusal(game, Answer("guild", "p1")) == ("not_running", "TABLE-2")
    assert seat_view(send(game, TakeChair(faction="emperor")), None).status == "lobby"
    assert seat_view(send(game, StartGame()), None).status == "running"
    assert refusal(seated(*SIX), TakeChair()) == ("table_full", "COUNT-1")


def test_each_seat_has_a_different_faction():
    """TABLE-1, SETUP-1."""
    game = seated("guild", None)
    for command in (TakeChair(faction="guild"), PickFaction(2, "guild")):
        assert refusal(game, command) == ("faction_taken", "SETUP-1")
    assert refusal(game, TakeChair(faction="sandworms")) == ("unknown_faction", "TABLE-1")
    send(game, PickFaction(1, "guild"), PickFaction(1, None), PickFaction(2, "guild"))
    assert chairs(game) == {1: None, 2: "guild"}


def test_a_chair_that_is_left_frees_its_faction_and_its_number_is_not_used_again():
    """TABLE-1."""
    game = send(seated("emperor", "guild"), LeaveChair(2), TakeChair(faction="guild"))
    assert chairs(game) == {1: "emperor", 3: "guild"}
    for command in (LeaveChair(2), PickFaction(2, "fremen"), HandOver(2, "random")):
        assert refusal(game, command) == ("unknown_chair", "TABLE-1")


def test_seats_without_a_faction_draw_free_ones():
    """TABLE-1."""
    game = send(seated("guild", *[None] * 5), StartGame())
    assert chairs(game)[1] == "guild"
    assert sorted(set(chairs(game).values())) == sorted(game.position.seats)
    assert len(game.position.seats) == 6


@pytest.mark.parametrize("command", [TakeChair(), PickFaction(1, "fremen"), LeaveChair(1), StartGame()])
def test_after_the_start_the_seats_are_fixed(command):
    """TABLE-1."""
    assert refusal(send(seated("emperor", "guild"), StartGame()), command) == ("already_started", "TABLE-1")


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        (Rules(turn_limit=0), "bad_turn_limit"),
        (Rules(turn_limit=31), "bad_turn_limit"),
        (Rules(decks=("x",)), "unknown_deck"),
    ],
)
def test_a_table_is_not_opened_with_rules_that_do_not_exist(rules, code):
    """TABLE-1, GEN-1."""
    game = Game.blank(uuid4())
    assert refusal(game, CreateGame(str(game.id), "5e" * 32, TableOptions(rules)))[0] == code


def test_a_table_is_opened_once():
    """TABLE-1."""
    game = lobby()
    assert refusal(game, CreateGame(str(game.id), "00" * 32, TableOptions())) == ("already_created", "TABLE-1")


def test_an_answer_to_a_closed_prompt_is_not_applied_to_the_next_one():
    """TABLE-2."""
    table = position("emperor", "guild").spice("emperor", 5).spice("guild", 5).at("bidding").play()
    first = table.prompt_id("emperor", "bid")
    table.do("emperor", "bid", "bid", amount=1).do("guild", "bid", "bid", amount=2)
    assert refusal(table.game, Answer("emperor", first, {"action": "pass"})) == ("stale_prompt", "TABLE-2")


@pytest.mark.parametrize("name", ["bid", "set_order"])
def test_a_prompts_name_in_place_of_its_id_is_explained(name):
    """TABLE-2."""
    table = position("emperor", "guild").at("bidding").play()
    with pytest.raises(Refusal, match="Send its id"):
        send(table.game, Answer("emperor", name, {}))


@pytest.mark.parametrize("seat", ["guild", "fremen", ""])
def test_nobody_answers_another_seats_prompt(seat):
    """TABLE-2."""
    table = position("emperor", "guild").at("bidding").play()
    answer = Answer(seat, table.prompt_id("emperor", "bid"), {"action": "pass"})
    assert refusal(table.game, answer) == ("stale_prompt", "TABLE-2")


def test_two_seats_that_answer_from_the_same_view_are_both_accepted():
    """TABLE-2, BAT-4."""
    table = battlefield("emperor", "guild").play()
    plans = {"guild": plan("guild_rep"), "emperor": plan("caid")}
    send(table.game, *[Answer(seat, table.prompt_id(seat, "battle_plan"), values) for seat, values in plans.items()])
    assert table.view(None).battle.revealed


def test_an_any_time_play_sent_twice_acts_once():
    """TABLE-2."""
    table = dialing()
    bribe = Answer("guild", table.prompt_id("guild", "bribe"), {"amount": 2})
    assert (refusal(send(table.game, bribe), bribe), table.spice("guild")) == (("stale_prompt", "TABLE-2"), 3)


def test_an_interrupted_prompt_waits_and_comes_back_under_its_id():
    """TABLE-2, CARD-11."""
    table = dialing()
    dial = Answer("emperor", table.prompt_id("emperor", "dial_storm"), {"dial": 2})
    table.do("guild", "truthtrance", question="free_text", subject="Will you dial 2?")
    assert refusal(table.game, dial) == ("interrupted", "TABLE-2")
    send(table.do("emperor", "answer_truthtrance", answer="yes").game, dial)
    assert table.asked == [("guild", "dial_storm")]


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({}, "incomplete_answer"),
        ({"action": "ship", "to": "carthag:11"}, "incomplete_answer"),
        ({"action": "fly"}, "illegal_answer"),
        ({"action": ["pass"]}, "illegal_answer"),
        ({"action": "pass", "to": "carthag:11"}, "illegal_answer"),
        (ship(1, "carthag"), "illegal_answer"),
        (ship(1, "carthag:11", tip=1), "illegal_answer"),
        (ship(1.5, "carthag:11"), "illegal_answer"),
        (ship(True, "carthag:11"), "illegal_answer"),
        (ship(10**30, "carthag:11"), "illegal_answer"),
        (ship(2, "carthag:11", elite=-1), "illegal_answer"),
        (ship(1, "carthag:11", ally_pays=float("nan")), "illegal_answer"),
        (ship(1, "carthag:11") | {"forces": 1}, "illegal_answer"),
        (ship(1, "carthag:11") | {"forces": {"tanks": {"ordinary": 1}}}, "illegal_answer"),
    ],
)
def test_anything_that_is_not_on_offer_is_refused_and_changes_nothing(values, code):
    """TABLE-3."""
    table = position("emperor", "guild").spice("emperor", 5).tanks("emperor", 1).turn_of("emperor").play()
    assert table.refused("emperor", "shipment", **values).code == code
    assert table.do("emperor", "shipment", **ship(1, "carthag:11")).at("emperor", "carthag").total == 1


def test_every_destination_on_offer_is_accepted_at_the_price_shown():
    """TABLE-3."""
    staged = position("emperor", "harkonnen", storm=10).spice("emperor", 1).turn_of("emperor")
    places = staged.play().options("emperor", "shipment", "ship").next.options
    assert places == ["carthag:11", "habbanya_sietch:17", "sietch_tabr:14", "tueks_sietch:5"]
    for to in places:
        table = staged.play()
        options = table.options("emperor", "shipment", "ship", to=to)
        assert (options.price, table.do("emperor", "shipment", **options.answer).at("emperor", to).total) == (1, 1)


def test_a_command_sent_again_under_its_key_gets_its_first_result():
    """TABLE-4: also in a game that was rebuilt from its steps."""
    table = dialing()
    dial = Answer("emperor", table.prompt_id("emperor", "dial_storm"), {"dial": 2})
    assert table.game.receipt("emperor/1", dial) is None
    step = table.game.execute(dial, stamp(PLAYER, "emperor/1"))
    first = table.game.receipt("emperor/1", dial)
    assert (first.step, first.link) == (step.originator_version, step.link)
    table.do("guild", "dial_storm", dial=1)
    assert Game.replay(None, table.game.pending_steps).receipt("emperor/1", dial) == first


def test_a_key_cannot_be_used_for_a_different_command():
    """TABLE-4."""
    table = dialing()
    prompt = table.prompt_id("emperor", "dial_storm")
    table.game.execute(Answer("emperor", prompt, {"dial": 2}), stamp(PLAYER, "emperor/1"))
    with pytest.raises(Refusal) as caught:
        table.game.receipt("emperor/1", Answer("emperor", prompt, {"dial": 3}))
    assert (caught.value.code, caught.value.rule) == ("key_reused", "TABLE-4")


def test_a_seat_is_handed_to_a_bot_and_taken_back_with_its_decision_still_open():
    """TABLE-9."""
    table = dialing()
    prompts = table.view("guild").prompts
    assert [each.bot for each in seat_view(send(table.game, HandOver(2, "random")), None).chairs] == [None, "random"]
    assert [each.bot for each in seat_view(send(table.game, HandOver(2, None)), None).chairs] == [None, None]
    assert table.view("guild").prompts == prompts


def test_a_game_from_a_position_a_seed_or_a_fork_is_marked_and_an_ordinary_one_is_not():
    """TABLE-10."""
    staged = position("emperor", "guild").at("storm")
    fork = send(seated("emperor", "guild"), SetPosition(staged.p, forked_from=(str(uuid4()), 7)))
    ordinary = send(seated("emperor", "guild"), StartGame())
    marks = [seat_view(game, None).marks for game in (staged.play().game, fork, ordinary)]
    assert marks == [["seeded", "staged"], ["fork"], []]


def test_a_position_that_cannot_arise_is_refused():
    """TABLE-10, GEN-2."""
    staged = position("emperor", "guild").at("storm")
    assert refusal(seated("emperor", "fremen"), SetPosition(staged.p)) == ("impossible_position", "TABLE-10")
    staged.forces("guild", "carthag:11", 21)
    assert refusal(seated("emperor", "guild"), SetPosition(staged.p)) == ("impossible_position", "TABLE-10")


@pytest.mark.parametrize(
    "command", [Answer("guild", "bribe.1", {"amount": 1}), Say("guild", "00"), HandOver(1, "random")]
)
def test_a_finished_game_takes_no_more_commands(command):
    """TABLE-11."""
    table = position("emperor", "guild", turn=10).spice("guild", 5).at("mentat_pause").play()
    assert (refusal(table.game, command), table.view("guild").prompts) == (("game_over", "TABLE-11"), [])
