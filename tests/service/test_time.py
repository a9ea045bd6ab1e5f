"""Clocks and bots (TABLE-6, TABLE-9)."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from freezegun import freeze_time

from kanly.domain.commands import Pause, Resume
from kanly.infra.bots.random_bot import RandomBot
from tests.kit import position, reserves
from tests.service import kit
from tests.service.kit import ok, open_table, seat_at

DAY = 24 * 3600
# For tests that jump ahead while the server is meant to have been up.
ALWAYS_UP = 10**12


@pytest.fixture
def clock():
    with freeze_time("2030-01-01", real_asyncio=True) as frozen:
        yield frozen


def senders(site, seat):
    return [step.body.by for step in site.store.steps(seat.game)]


@pytest.mark.parametrize("seconds", [5, 3 * DAY])
def test_the_safe_default_is_played_at_the_deadline_and_recorded_as_the_clocks(db, clock, seconds):
    """Service pitfall 8."""
    with kit.site(db, ALWAYS_UP) as site:
        host, ecaz, guild = open_table(site, "ecaz", "guild", decision_seconds=seconds)
        guild.default()
        (prompt,), table = ecaz.asked, ok(host.get())
        assert prompt["deadline"] == table["deadline"] == table["now"] + seconds * 1000
        clock.tick(seconds - 1)
        site.work()
        assert ecaz.asked == [prompt]
        clock.tick(1)
        site.work()
        assert senders(site, ecaz).count("clock") == 1
        assert site.store.steps(ecaz.game)[-1].body.command.values == prompt["default"]
        assert [event["faction"] for event in guild.events("clock_ran_out")] == ["ecaz"]


def test_without_a_clock_a_decision_waits_for_ever(db, clock):
    with kit.site(db, ALWAYS_UP) as site:
        _, ecaz, _ = open_table(site, "ecaz", "guild")
        clock.tick(400 * DAY)
        site.work()
        assert ecaz.asked[0]["deadline"] is None and "clock" not in senders(site, ecaz)


def test_a_window_always_times_out_and_nobody_is_told_who_was_asked(db, clock):
    """Service pitfall 3."""
    table = position("atreides", "guild", "bene_gesserit").spice("atreides", 5).order("guild", "accompany", "ask")
    table = table.turn_of("atreides").play().do("atreides", "shipment", "ship", to="carthag:11", forces=reserves(2))
    with kit.site(db, ALWAYS_UP) as site:
        atreides, guild, _ = seat_at(site, db, table.do("bene_gesserit", "accompany", "use").game).values()
        site.follow()
        theirs, mine = (ok(site.get("/api/my/games", headers=seat.headers))[0] for seat in (atreides, guild))
        assert (theirs["in_window"], theirs["waiting_for"], theirs["your_turn"]) == (True, [], False)
        assert mine["your_turn"] and mine["deadline"] == theirs["deadline"]
        clock.tick(31)
        site.work()
        assert atreides.asked and guild.events("clock_ran_out_unseen")
        assert "clock" not in str(atreides.feed)


def test_downtime_is_not_counted_and_a_restarted_worker_picks_the_clock_up(db, clock):
    """Service pitfall 5."""

    def run(site, seconds):
        for _ in range(seconds):
            clock.tick(1)
            site.work()

    with kit.site(db) as site:
        site.work()
        _, ecaz, _ = open_table(site, "ecaz", "guild", decision_seconds=10)
        site.follow()
        run(site, 4)
    clock.tick(DAY)
    with kit.site(db) as site:
        site.work()
        table = ok(ecaz.via(site).get())
        assert table["deadline"] - table["now"] == 6000
        run(site, 5)
        assert "clock" not in senders(site, ecaz)
        run(site, 2)
        assert senders(site, ecaz).count("clock") == 2


def test_a_pause_stops_the_clock(db, clock):
    with kit.site(db, ALWAYS_UP) as site:
        _, ecaz, guild = open_table(site, "ecaz", "guild", decision_seconds=10)
        site.portal.call(site.service.rule, ecaz.game, Pause("Dinner"))
        clock.tick(DAY)
        site.work()
        site.portal.call(site.service.rule, ecaz.game, Resume("Fed"))
        clock.tick(9)
        site.work()
        assert "clock" not in senders(site, ecaz) and guild.events("game_paused")[0]["reason"] == "Dinner"


def test_two_workers_never_act_twice(db, clock):
    with kit.site(db, ALWAYS_UP) as first, kit.site(db, ALWAYS_UP) as second, ThreadPoolExecutor(2) as pool:
        seats = [open_table(first, "ecaz", "guild", decision_seconds=10)[1:] for _ in range(5)]
        for ecaz, guild in seats:
            guild.default()
            assert ecaz.via(second).asked
        first.follow()
        clock.tick(12)
        list(pool.map(kit.Site.work, (first, second)))
        assert [senders(first, ecaz).count("clock") for ecaz, _ in seats] == [1] * 5


def test_bots_carry_on_after_a_restart(db, clock):
    """Service pitfall 5."""
    with kit.site(db) as site:
        ecaz, _ = seat_at(site, db, position("ecaz", "guild", turn_limit=3).at("storm").game(bot="random")).values()
        site.follow()
    clock.tick(2)
    with kit.site(db) as site:
        site.work()
        assert ecaz.via(site).view["status"] == "finished"


def test_a_seat_is_handed_to_a_bot_and_taken_back_in_sight_of_the_table(site):
    """Service pitfall 8."""
    _, ecaz, guild = open_table(site, "ecaz", "guild")
    ok(ecaz.post("/hand-over", bot="random"))
    site.work()
    assert not ecaz.asked and "bot" in senders(site, ecaz)
    ok(ecaz.post("/hand-over", bot=None))
    moves = senders(site, ecaz).count("bot")
    while not ecaz.asked:
        guild.default()
    site.work()
    assert ecaz.asked and senders(site, ecaz).count("bot") == moves
    assert [event["bot"] for event in guild.events("chair_handed_over")] == ["random", None]


def test_a_bot_that_fails_holds_up_nobody(one_site, monkeypatch):
    """Service pitfall 6."""
    monkeypatch.setattr(RandomBot, "decide", lambda bot, seat: 1 / 0)
    host, ecaz = open_table(one_site, "ecaz", bots=[{"level": "random", "faction": "guild"}])
    one_site.work()
    assert host.view["waiting_for"] == ["ecaz"] and ecaz.asked
