"""The database goes back in time under running servers, or loses steps in some other way."""

from contextlib import contextmanager

import pytest
from eventsourcing.persistence import IntegrityError

from kanly.domain.commands import HOST, TakeChair
from kanly.infra.follower import Follower
from kanly.infra.judging.audits import audit_game
from kanly.infra.service.read_models import read_models
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from tests.service import kit
from tests.service.kit import alter, ok, open_table, refusal, until_ready
from tests.service.test_store import lobby


@contextmanager
def undone(store):
    """All that is committed in the block is gone after it, as when a backup is restored."""
    with store.db.write() as tx:
        tables = sorted(tx.tables() - {"kanly_locks"})
        _lock(tx)
        for table in tables:
            tx.rows(f"CREATE TABLE backup_{table} AS SELECT * FROM {table}")
    yield
    with store.db.write() as tx:
        _lock(tx)
        for table in tables:
            tx.rows(f"DELETE FROM {table}")
            tx.rows(f"INSERT INTO {table} SELECT * FROM backup_{table}")
            tx.rows(f"DROP TABLE backup_{table}")
        if store.db.kind == "postgresql":
            tx.rows("SELECT setval('stored_events_notification_id_seq', MAX(notification_id)) FROM stored_events")


def _lock(tx):
    for name in ("stored_events", "heartbeat", *(model.name for model in read_models())):
        tx.lock(name)


def say(seat, *lines):
    return [ok(seat.post("/talk", line.replace(" ", "-"), text=line)) for line in lines]


def heard(seat):
    return [event["words"] for event in seat.events("said")]


def remove_steps(store, game, after):
    with store.db.write() as tx:
        tx.rows("DELETE FROM stored_events WHERE originator_id = ? AND originator_version > ?", [game.hex, after])


def differences(store):
    followers = [Follower(store, model) for model in read_models()]
    for follower in followers:
        follower.catch_up()
    return [difference for follower in followers for difference in follower.check()]


@pytest.mark.parametrize("meanwhile", [0, 1])
def test_a_step_is_stored_only_on_the_very_step_that_it_was_decided_on(db, meanwhile):
    with Store(db) as store:
        store.save(game := lobby())
        rival = store.load(game.id)
        game.execute(TakeChair("lost"), stamp(HOST))
        store.save(game)
        remove_steps(store, game.id, after=1)
        for _ in range(meanwhile):
            rival.execute(TakeChair("another"), stamp(HOST))
            store.save(rival)
        game.execute(TakeChair("on nothing"), stamp(HOST))
        with pytest.raises(IntegrityError):
            store.save(game)
        assert store.load(game.id).state == rival.state


@pytest.mark.parametrize(
    ("first", "elsewhere"), [("command", ""), ("command", "xy"), ("view", "x"), ("view", "xyz"), ("retry", "")]
)
def test_play_goes_on_from_what_the_database_has(site, db, elsewhere, first):
    _, ecaz, _ = open_table(site, "ecaz", "guild")
    say(ecaz, "kept")
    site.follow()
    with undone(site.store):
        say(ecaz, "a", "b")
        site.follow()
    with kit.site(db) as other:
        say(ecaz.via(other), *elsewhere)
    if first == "view":
        assert heard(ecaz) == ["kept", *elsewhere]
    say(ecaz, last := "b" if first == "retry" else "new")
    assert heard(ecaz) == ["kept", *elsewhere, last]
    assert audit_game(site.store, ecaz.game).verdict == "incomplete"
    site.follow()
    assert differences(site.store) == []


def test_a_cursor_that_now_stands_for_another_step_is_refused(site):
    _, ecaz, _ = open_table(site, "ecaz", "guild")
    (kept,) = say(ecaz, "kept")
    with undone(site.store):
        (lost,) = say(ecaz, "lost")
    assert refusal(ecaz.get("/feed", after=lost["cursor"])) == (409, "cursor_ahead")
    say(ecaz, "in its place", "and one more")
    assert refusal(ecaz.get("/feed", after=lost["cursor"], link=lost["link"])) == (409, "cursor_ahead")
    assert len(ok(ecaz.get("/feed", after=kept["cursor"], link=kept["link"]))["entries"]) == 2


def test_open_streams_are_reset_but_only_those_that_saw_a_lost_step(pair):
    _, ecaz, guild, fremen = open_table(pair.a, "ecaz", "guild", "fremen")
    with ecaz.stream() as mine, guild.via(pair.b).stream() as theirs, fremen.stream() as bystander:
        for stream in (mine, theirs, bystander):
            until_ready(stream)
        with undone(pair.store):
            ok(ecaz.post("/talk", text="Lost", to="guild"))
            assert next(mine)[0] == next(theirs)[0] == "step"
        assert list(mine) == list(theirs) == [("reset", {})]
        say(guild, "Still here")
        assert next(bystander)[1]["events"][0]["words"] == "Still here"


def test_a_bot_makes_its_lost_move_again(site):
    host, _ = open_table(site, "ecaz", bots=[{"level": "random", "faction": "guild"}], start=False)
    ok(host.post("/start"))
    site.work()
    steps = site.store.steps(host.game)
    remove_steps(site.store, host.game, after=next(s for s in steps if s.body.by == "bot").originator_version - 1)
    assert "guild" in host.view["waiting_for"]
    while "guild" in host.view["waiting_for"]:
        site.work()


@pytest.mark.parametrize("rebuilt", [True, False])
def test_a_game_that_is_stored_where_removed_steps_were_is_followed(db, rebuilt):
    with Store(db) as store:
        first = lobby()
        for name in "abc":
            first.execute(TakeChair(name), stamp(HOST))
        store.save(first)
        differences(store)
        remove_steps(store, first.id, after=1)
        for model in read_models() if rebuilt else ():
            Follower(store, model).rebuild()
        store.save(second := lobby())
        assert {each.game for each in differences(store)} <= (set() if rebuilt else {str(first.id)})
        assert (str(second.id),) in store.db.rows("SELECT game_id FROM directory")


def test_steps_that_are_set_aside_are_kept_and_the_game_goes_on_without_them(site):
    _, ecaz, _ = open_table(site, "ecaz", "guild")
    say(ecaz, "sound", "altered", "later")
    store, keep = site.store, site.store.lengths([ecaz.game])[ecaz.game] - 2
    site.follow()
    alter(store, ecaz.game, keep + 1, b'"player"', b'"bot"')
    damaged = store.lines(ecaz.game, keep)
    assert store.set_aside(ecaz.game, keep) == 2 and store.steps_set_aside(ecaz.game) == damaged
    say(ecaz, "on")
    assert heard(ecaz) == ["sound", "on"]
    site.follow()
    assert differences(store) == []
