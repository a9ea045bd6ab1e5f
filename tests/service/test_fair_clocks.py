"""A deadline moves only for an interruption of that decision, a pause or an outage (TABLE-6)."""

import pytest
from freezegun import freeze_time

from kanly.domain.commands import CLOCK, HOST, CreateGame, SetPosition, TakeChair
from kanly.domain.game import Game
from kanly.domain.record import TableOptions
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from scripts.lib.throwaway_faults import log_refusing
from tests.kit import position
from tests.service import kit
from tests.service.kit import ok, open_table, refusal, seat_at

HOUR = 3600
SIX = ("atreides", "emperor", "fremen", "guild", "ecaz", "choam")


@pytest.fixture
def clock():
    with freeze_time("2030-01-01", real_asyncio=True) as frozen:
        yield frozen


@pytest.fixture
def site(db, clock):
    """`run` lets seconds go by with the server at work."""

    def run(seconds):
        for _ in range(seconds):
            clock.tick(1)
            site.work()

    with kit.site(db) as site:
        site.run = run
        site.work()
        yield site


def staged(site, db, staging, **clocks):
    game = Game.blank(staging.game().id)
    game.execute(CreateGame(str(game.id), "7a" * 32, TableOptions(staging.p.rules, **clocks)), stamp(HOST))
    for faction in staging.p.seats:
        game.execute(TakeChair("name", faction=faction), stamp(HOST))
    game.execute(SetPosition(staging.p), stamp(HOST))
    seats = seat_at(site, db, game)
    site.follow()
    return seats


def left(seat):
    table = ok(seat.get())
    return (table["deadline"] - table["now"]) / 1000


def defaults(site, seat):
    return [step.body for step in site.store.steps(seat.game) if step.body.by == CLOCK]


def test_seats_asked_together_run_out_together_whoever_has_answered(site):
    host, *seats = open_table(site, *SIX, decision_seconds=3)
    asked = [seat for seat in seats if seat.asked]
    site.run(2)
    asked[0].default()
    assert len(asked) > 3 and {left(each) for each in (host, *asked[1:])} == {1}
    site.run(1)
    assert len(defaults(site, host)) == len(asked) - 1
    assert len({body.at for body in defaults(site, host)}) == 1


def test_a_battle_plan_that_comes_after_its_deadline_is_refused_though_no_worker_has_looked(site, db, clock):
    battle = position("emperor", "guild").forces("emperor", "carthag:11", 5).forces("guild", "carthag:11", 5)
    emperor, guild = staged(site, db, battle.at("battle"), decision_seconds=2).values()
    while not (guild.asked and guild.asked[0]["name"] == "battle_plan"):
        (emperor if emperor.asked else guild).default()
    plan = guild.asked[0]
    clock.tick(1)
    emperor.default()
    clock.tick(1.001)
    assert refusal(guild.post("/commands", prompt=plan["id"], values=plan["default"] | {"dial": 5}))[0] == 409
    assert [event["plan"].get("dial", 0) for event in guild.events("plan_revealed")] == [0, 0]


def test_a_clock_starts_afresh_after_an_interruption(site, db):
    storm = position("emperor", "guild").hand("guild", "truthtrance").at("storm")
    emperor, guild = staged(site, db, storm, decision_seconds=5).values()
    site.run(3)
    question = site.store.load(guild.game).standing_prompt("guild", "truthtrance")
    ok(guild.post("/commands", prompt=question.id, values=question.prompt.fill(_first_or_words)))
    site.run(2)
    while not (emperor.asked and emperor.asked[0]["name"] == "dial_storm"):
        (emperor if emperor.asked else guild).default()
    assert left(emperor) == left(guild) == 5


def _first_or_words(field):
    return (
        "Will you attack?"
        if type(field).__name__ == "Text"
        else ("free" if "free" in getattr(field, "options", ()) else field.default())
    )


@pytest.mark.parametrize(
    ("clocks", "seconds"),
    [({"one_clock": True}, None), ({"one_clock": True, "decision_seconds": 9}, 9), ({"decision_seconds": 9}, 30)],
)
def test_a_window_runs_on_the_decision_clock_unless_the_table_has_one_for_windows(site, db, clocks, seconds):
    storm = position("emperor", "guild", "fremen", strict_windows=True).at("storm")
    seats = staged(site, db, storm, **clocks).values()
    while not next(iter(seats)).view["in_window"]:
        next(seat for seat in seats if seat.asked).default()
    tables = [ok(seat.get()) for seat in seats]
    assert {table["deadline"] and (table["deadline"] - table["now"]) / 1000 for table in tables} == {seconds}


def test_a_window_has_one_deadline_however_many_seats_are_silent(site, db):
    seats = list(staged(site, db, position(*SIX, strict_windows=True).at("storm"), window_seconds=3).values())
    while not seats[0].view["in_window"]:
        next(seat for seat in seats if seat.asked).default()
    site.run(1)
    seats[0].default()
    assert {left(seat) for seat in seats} == {2}
    site.run(2)
    assert len(defaults(site, seats[0])) == 5


def test_time_in_which_no_move_can_be_stored_is_an_outage_for_every_server(site, db, clock):
    _, ecaz, _ = open_table(site, "ecaz", "guild", decision_seconds=5)
    site.run(1)
    with kit.site(db) as other:
        with log_refusing(db):
            prompt = ecaz.asked[0]
            assert refusal(ecaz.post("/commands", prompt=prompt["id"], values=prompt["default"]))[0] == 503
            for _ in range(10):
                for server in (site, other):
                    with pytest.raises(Exception, match=r"No space|overflow"):
                        server.work()
                    assert (server.get("/healthz").json()["status"], left(ecaz.via(server))) == ("not_storing", 4)
                clock.tick(1)
        for server in (other, site):
            server.work()
            assert server.get("/healthz").json()["database"] and left(ecaz.via(server)) == 4
    assert not defaults(site, ecaz)
    ecaz.default()


@pytest.mark.parametrize("jumps", [[HOUR], [-HOUR], [HOUR, -HOUR], [-HOUR, -HOUR]])
def test_a_jump_of_the_wall_clock_changes_no_clock_old_or_new(site, clock, jumps):
    _, old, _ = open_table(site, "ecaz", "guild", decision_seconds=10)
    for jump in jumps:
        site.run(1)
        clock.tick(jump)
        assert left(old) <= 10
        site.work()
    _, new, _ = open_table(site, "ecaz", "guild", decision_seconds=10)
    assert (left(old), left(new)) == (10 - len(jumps), 10)
    site.run(9 - len(jumps))
    assert not defaults(site, old)
    site.run(1)
    assert defaults(site, old) and not defaults(site, new)
    site.run(len(jumps))
    assert defaults(site, new)


def test_a_clock_that_starts_during_a_short_jump_is_right_after_it(site, clock):
    clock.tick(HOUR)
    _, ecaz, _ = open_table(site, "ecaz", "guild", decision_seconds=10)
    clock.tick(-HOUR)
    site.work()
    assert left(ecaz) == 10


def test_an_outage_after_a_jump_back_is_counted_and_a_new_server_finds_the_games(site, db, clock):
    _, before, _ = open_table(site, "ecaz", "guild", decision_seconds=10)
    clock.tick(-HOUR)
    site.work()
    _, after, _ = open_table(site, "ecaz", "guild", decision_seconds=10)
    site.run(4)
    site.follow()
    clock.tick(60)
    with kit.site(db) as restarted:
        restarted.work()
        assert left(before.via(restarted)) == left(after.via(restarted)) == 6
        for _ in range(8):
            clock.tick(1)
            restarted.work()
    assert defaults(site, before) and defaults(site, after)


def test_the_outages_of_the_released_tables_are_kept(db, clock):
    with Store(db) as store, store.db.write() as tx:
        tx.rows("CREATE TABLE kanly_heartbeat (id BIGINT PRIMARY KEY, at BIGINT NOT NULL)")
        tx.rows("CREATE TABLE kanly_outages (began BIGINT NOT NULL, ended BIGINT PRIMARY KEY)")
        tx.rows("INSERT INTO kanly_heartbeat VALUES (1, 90000)")
        tx.rows("INSERT INTO kanly_outages VALUES (50000, 60000), (10000, 20000)")
    with kit.site(db) as site:
        site.work()
        assert [outage.began for outage in site.service.uptime.outages] == [10000, 50000, 90000]
