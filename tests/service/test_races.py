"""Service pitfall 4, on two server processes."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest

from kanly.domain.engine.fields import OneOf
from kanly.infra.bots.random_bot import RandomBot
from tests.kit import position, reserves
from tests.service import kit
from tests.service.kit import alter, ok, open_table, refusal, seat_at

CLIENTS = 32


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def race(pair, seat, path, key, **body):
    """The replies of 32 clients, half on each server. `key` gives each one's idempotency key."""
    return at_once(*(lambda n=n: seat.via((pair.a, pair.b)[n % 2]).post(path, key(n), **body) for n in range(CLIENTS)))


def length(pair, seat):
    return pair.store.lengths([seat.game])[seat.game]


def answer_once(pair, seat, prompt, values):
    before = length(pair, seat)
    replies = race(pair, seat, "/commands", lambda n: f"{prompt}-{n}", prompt=prompt, values=values)
    (winner,) = (n for n, reply in enumerate(replies) if reply.is_success)
    assert {refusal(reply) for reply in replies if reply.is_error} == {(409, "stale_prompt")}
    for server in (pair.a, pair.b):
        retry = seat.via(server).post("/commands", f"{prompt}-{winner}", prompt=prompt, values=values)
        assert ok(retry) == replies[winner].json()
    assert length(pair, seat) == before + 1


def test_of_32_answers_to_one_prompt_one_is_stored(pair):
    _, ecaz, _ = open_table(pair.a, "ecaz", "guild")
    answer_once(pair, ecaz, "p1", ecaz.via(pair.b).asked[0]["default"])


def test_32_retries_at_once_all_get_the_first_result(pair):
    _, ecaz, _ = open_table(pair.a, "ecaz", "guild")
    before = length(pair, ecaz)
    replies = race(pair, ecaz, "/commands", lambda n: "same", prompt="p1", values=ecaz.asked[0]["default"])
    assert [ok(reply) for reply in replies] == [replies[0].json()] * CLIENTS
    assert length(pair, ecaz) == before + 1


def test_an_invitation_and_a_rotation_each_work_once(pair):
    (host,) = open_table(pair.a, start=False)
    guest = host.as_(ok(host.post("/invitations"))["invitation"])
    (joined,) = (reply.json() for reply in race(pair, guest, "/join", lambda n: None, name="Paul") if reply.is_success)
    assert len(host.view["chairs"]) == 1
    assert sum(reply.is_success for reply in race(pair, host.as_(joined["token"]), "/token", lambda n: None)) == 1


def test_two_battle_plans_sent_at_once_both_count(pair):
    for _ in range(3):
        table = position("emperor", "guild").forces("emperor", "carthag:11", 5).forces("guild", "carthag:11", 5)
        emperor, guild = seat_at(pair.a, pair.db, table.at("battle").play().until("guild", "battle_plan").game).values()
        sends = [
            lambda seat=seat, plan=seat.asked[0], dial=dial: seat.post(
                "/commands", prompt=plan["id"], values=plan["default"] | {"dial": dial}
            )
            for seat, dial in ((emperor, 2), (guild.via(pair.b), 3))
        ]
        assert [reply.status_code for reply in at_once(*sends)] == [200, 200]
        plans = {event["faction"]: event["plan"]["dial"] for event in emperor.events("plan_revealed")}
        assert plans == {"emperor": 2, "guild": 3}


def arrival(token):
    """Atreides have shipped onto this Ambassador, at a table that asks everyone in every window."""
    table = (
        position("atreides", "ecaz", "bene_gesserit", strict_windows=True)
        .cohort("atreides", "emperor", "choam", "ixians", "harkonnen")
        .ambassador(token, "carthag")
        .spice("atreides", 5)
        .spice("ecaz", 5)
        .forces("ecaz", "red_chasm:7", 4)
        .tanks("ecaz", 4)
        .turn_of("atreides")
        .play()
    )
    return (
        table.do("atreides", "shipment", "ship", to="carthag:11", forces=reserves(2)).until("ecaz", "ambassador").game
    )


def eager(effect):
    """Takes up whatever is offered."""
    bot = RandomBot(Random(1))

    def choose(field):
        if isinstance(field, OneOf) and field.name != "to":
            return effect if effect in field.options else field.options[-1]
        return bot.choose(field) or choose(field)

    return choose


def play_through(pair, token, effect, at_each_decision):
    seats = seat_at(pair.a, pair.db, arrival(token))
    while not seats["ecaz"].events("ambassador_finished"):
        game = pair.store.load(seats["ecaz"].game)
        prompt = game.awaited()[0]
        at_each_decision(seats, prompt, game.prompt(prompt.faction, prompt.id).fill(eager(effect)))
    return seats["ecaz"]


OUTCOMES = {
    "guild": "forces_shipped",
    "fremen": "forces_moved",
    "tleilaxu": "forces_revived",
    "richese": "card_dealt",
}


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("effect", OUTCOMES)
def test_each_decision_of_an_ambassador_survives_restarts_races_and_wrong_answers(pair, effect, copied):
    """GRANT-12, GRANT-21."""

    def at_each_decision(seats, prompt, values):
        seat, before = seats[prompt.faction], length(pair, seats["ecaz"])
        with kit.site(pair.db) as restarted:
            for each in seats.values():
                assert each.via(restarted).view == each.via(pair.b).view == each.view
                assert each.via(restarted).feed == each.feed
        for other in seats.values():
            if prompt.id not in [asked["id"] for asked in other.asked]:
                assert refusal(other.post("/commands", prompt=prompt.id, values=values))[0] == 409
        assert refusal(seat.post("/commands", prompt="p0", values=values)) == (409, "stale_prompt")
        assert refusal(seat.post("/commands", prompt=prompt.id, values=values | {"cost": 0})) == (409, "illegal_answer")
        assert length(pair, seat) == before
        answer_once(pair, seat, prompt.id, values)

    ecaz = play_through(pair, "bene_gesserit" if copied else effect, effect, at_each_decision)

    events = [event for entry in ecaz.feed for event in entry["events"]]
    types = [event["type"] for event in events]
    assert types.count("ambassador_triggered") == types.count("ambassador_finished") == 1
    during = events[types.index("ambassador_triggered") : types.index("ambassador_finished")]
    assert sum(e["type"] == OUTCOMES[effect] and "ecaz" in (e.get("faction"), e.get("to")) for e in during) == 1
    assert ecaz.view["me"]["spice"] == (2 if effect == "richese" else 5)


@pytest.mark.parametrize(
    ("effect", "old", "new"),
    [
        ("guild", b'"token":"bene_gesserit"', b'"token":"emperor"'),
        ("fremen", b'"effect":"fremen"', b'"effect":"guild"'),
        ("richese", b'"amount":3', b'"amount":0'),
        ("tleilaxu", b'"type":"forces_revived"', b'"type":"forces_shipped"'),
        ("guild", b'"type":"ambassador_triggered"', None),
    ],
    ids=["token", "copy", "cost", "receipt", "lost step"],
)
def test_an_altered_game_is_refused_by_name_and_step_and_stops_no_other(pair, effect, old, new):
    """GRANT-12, GRANT-21."""

    def answer(seats, prompt, values):
        ok(seats[prompt.faction].post("/commands", prompt=prompt.id, values=values))

    ecaz = play_through(pair, "bene_gesserit", effect, answer)
    number = next(number for number, line in pair.store.lines(ecaz.game) if old in line and number > 5)
    if new:
        alter(pair.store, ecaz.game, number, old, new)
    else:
        with pair.store.db.write() as tx:
            tx.rows(
                "DELETE FROM stored_events WHERE originator_id = ? AND originator_version = ?", [ecaz.game.hex, number]
            )

    with kit.site(pair.db) as restarted:
        seat = ecaz.via(restarted)
        for reply in (seat.get(), seat.get("/feed"), seat.get("/events"), seat.post("/commands", prompt="p1")):
            assert refusal(reply) == (409, "damaged")
            assert reply.json()["detail"] == f"Game {ecaz.game} is damaged at step {number}. The judge can rescue it."
        open_table(restarted, "ecaz", "guild")[1].default()
