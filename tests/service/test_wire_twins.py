"""Service pitfall 2: the twin test, on the bytes that one seat gets from two servers."""

import re
from random import Random
from uuid import uuid4

import pytest

from kanly.domain.commands import HOST, CreateGame, SetPosition, TakeChair
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.bots.random_bot import RandomBot
from kanly.infra.seating import play_out, seeded_game
from kanly.infra.stamps import stamp
from tests.service.kit import ok, seat_at, until_ready
from tests.twins.pair import twin_position

FACTIONS = ("ecaz", "moritani", "atreides", "harkonnen", "richese", "guild")
# The game's id, chain links and times.
LEFT_OUT = re.compile(r"[0-9a-f-]{36,64}|\b\d{13}\b")


def started_from(position):
    game = Game.blank(uuid4())
    game.execute(CreateGame(str(game.id), "7a" * 32, TableOptions(position.rules, window_seconds=600)), stamp(HOST))
    for faction in position.seats:
        game.execute(TakeChair(faction=faction), stamp(HOST))
    game.execute(SetPosition(position), stamp(HOST))
    return game


def at_a_shipment(seed):
    """A real game at a moment from which defaults and shipments reveal nothing for a while."""
    game = seeded_game(seed, dict.fromkeys(FACTIONS, "random"), TableOptions(Rules(advanced=True)))
    for _ in play_out(game, seed):
        if game.position.turn == 2 and [prompt.name for prompt in game.awaited()] == ["shipment"]:
            for state in game.position.factions.values():
                state.orders.clear()
            return game.position
    raise AssertionError("the game ended in its first turn")


def on_the_wire(seat, others, partials):
    replies = [seat.get(path) for path in ("", "/prompts", "/feed", "/export", "/log", "/audit", "/replay")]
    replies += [
        seat.get(path)
        for path in (
            "/battles",
            "/calls",
            "/oversight",
            "/marks",
            "/result",
            "/imagined",
            "/rescue",
            "/procedure",
            "/take-back",
        )
    ]
    replies += [seat.post("/calls", text="Judge!"), seat.post("/shares")]
    replies += [seat.post("/commands", prompt="p0", values={}, partial=True)]
    replies += [seat.get("/feed", after=99), seat.post("/come-back"), seat.post("/claim")]
    replies += [seat.client.get(f"/api/{path}", headers=seat.headers) for path in ("my/games", "me/games", "notices")]
    replies += [seat.post("/commands", prompt=f"p{number}", values={"action": "none"}) for number in range(4)]
    replies += [seat.post("/talk", text="Hello", to=seat.view["seat"]), others.get()]
    replies += [seat.post("/options", prompt=prompt, values=values) for prompt, values in partials]
    return [
        (reply.status_code, [each for each in reply.headers.items() if each[0] != "date"], LEFT_OUT.sub("", reply.text))
        for reply in replies
    ]


@pytest.mark.parametrize("faction", ["ecaz", "harkonnen"])
def test_twins_look_the_same_in_replies_errors_and_streams(pair, faction):
    rng, position = Random(faction), at_a_shipment(faction)
    changed = twin_position(position, faction, rng)
    assert changed != position
    real, twin = (seat_at(pair.a, pair.db, started_from(each)) for each in (position, changed))
    sly, confidant, *_ = (each for each in FACTIONS if each != faction)
    compared = 0

    with real[faction].via(pair.b).stream() as first, twin[faction].via(pair.b).stream() as second:
        assert LEFT_OUT.sub("", str(until_ready(first))) == LEFT_OUT.sub("", str(until_ready(second)))
        while (game := pair.store.load(real[faction].game)).position.phase == "shipment_movement":
            ok(twin[sly].post("/talk", text="Only in the twin", to=confidant))
            twin[sly].do("set_order", window="karama", choice="pass")
            partials = [
                (asked.id, values)
                for asked in game.blocking_prompts(faction) + game.standing_prompts(faction)
                for values in ({}, asked.prompt.fill(RandomBot(rng).choose), {"action": "nonsense"})
            ]
            ours, theirs = (on_the_wire(seats[faction], seats[faction].as_(None), partials) for seats in (real, twin))
            assert ours == theirs
            cursor = real[faction].view["cursor"]
            for seats in (real, twin):
                seats[game.awaited()[0].faction].default()
            if (view := real[faction].view)["phase"] != "shipment_movement" or compared == 5:
                break
            for _ in range(view["cursor"] - cursor):
                assert LEFT_OUT.sub("", str(next(first))) == LEFT_OUT.sub("", str(next(second)))
            compared += 1
    assert compared >= 3
