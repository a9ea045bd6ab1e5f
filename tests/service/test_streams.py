"""Service pitfall 12: nobody misses a turn."""

from contextlib import ExitStack

from tests.service.kit import JUDGE, ok, open_table, refusal, until_ready


def test_a_stream_gets_steps_that_another_process_took_and_no_hidden_one(pair):
    _, ecaz, guild, fremen = open_table(pair.a, "ecaz", "guild", "fremen")
    with ecaz.via(pair.b).stream() as stream:
        missed, table = until_ready(stream)
        assert missed == ecaz.feed and table["view"] == ecaz.view
        ok(guild.post("/talk", text="Between us", to="fremen"))
        ok(guild.post("/talk", text="To all"))
        event, entry = next(stream)
    assert (event, entry["cursor"], entry["events"][0]["words"]) == ("step", len(missed) + 1, "To all")
    assert len(fremen.events("whispered")) == 1


def test_a_client_that_reconnects_gets_what_it_missed_and_its_decision(pair):
    _, ecaz, guild = open_table(pair.a, "ecaz", "guild")
    cursor = ecaz.view["cursor"]
    for number in range(20):
        ok(guild.post("/talk", text=f"Message {number}"))
    with ecaz.via(pair.b).stream(**{"Last-Event-ID": str(cursor)}) as stream:
        missed, table = until_ready(stream)
        # An open stream does not stand in for the player.
        assert ok(pair.a.get("/api/my/games", headers=ecaz.headers))[0]["your_turn"]
    assert missed == ecaz.feed[cursor:] and len(missed) == 20
    assert table["view"]["prompts"][0]["id"] == ecaz.asked[0]["id"]


def test_a_stream_from_the_lobby_follows_the_drawn_faction_to_the_end(pair):
    host, seat = open_table(pair.a, None, start=False, turn_limit=1, bots=[{"level": "random"}])
    with seat.via(pair.b).stream() as stream:
        early, _ = until_ready(stream)
        ok(seat.post("/hand-over", bot="random"))
        ok(host.post("/start"))
        *steps, last = stream
    assert last[0] == "end" and early + [entry for _, entry in steps] == seat.feed


def test_rotating_a_token_closes_its_streams_in_every_process_without_an_end(pair):
    _, ecaz, _ = open_table(pair.a, "ecaz", "guild")
    with ecaz.stream() as here, ecaz.via(pair.b).stream() as there:
        until_ready(here), until_ready(there)
        ok(ecaz.post("/token"))
        assert list(here) == list(there) == []


def test_a_token_has_eight_streams_and_a_closed_one_is_given_back(pair):
    _, ecaz, _ = open_table(pair.a, "ecaz", "guild")
    for _ in range(20):
        assert refusal(ecaz.get("/events", after=999)) == (409, "cursor_ahead")
    with ExitStack() as stack:
        for _ in range(8):
            stack.enter_context(ecaz.stream())
        assert refusal(ecaz.get("/events")) == (429, "too_many_streams")
    metrics = (pair.a.get("/metrics", headers=ecaz.as_(JUDGE).headers).text for _ in range(500))
    assert any("kanly_open_streams 0.0" in text for text in metrics)
