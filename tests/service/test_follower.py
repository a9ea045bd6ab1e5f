"""Service pitfall 7: views catch up and can be thrown away."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import msgspec
import pytest
from typer.testing import CliRunner

from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra import follower as following
from kanly.infra.cli import app
from kanly.infra.follower import Follower
from kanly.infra.layouts import layout_of
from kanly.infra.parallel import Workers
from kanly.infra.rebuilding import rebuild_all
from kanly.infra.seating import play_out, seeded_game
from kanly.infra.service.directory import TABLES
from kanly.infra.service.read_models import read_models
from kanly.infra.store import Store
from kanly.projections.directory import stored_view
from kanly.projections.seat.views import table_view
from tests.service import kit
from tests.service.kit import JUDGE, alter, ok, open_table


@cache
def played():
    bots, options = dict.fromkeys(("ecaz", "moritani", "fremen"), "random"), TableOptions(Rules(turn_limit=2))
    games = [seeded_game(str(seed), bots, options) for seed in range(3)]
    for game in games:
        list(play_out(game, "1"))
    return games


def interleaved():
    return sorted((step for game in played() for step in game.pending_steps), key=lambda step: step.originator_version)


def rows(store):
    tables = [table.name for model in read_models() for table in model.tables]
    return {table: sorted(store.db.rows(f"SELECT * FROM {table}"), key=repr) for table in tables}


def kanly(*args):
    return CliRunner().invoke(app, args)


@pytest.fixture
def store(db):
    with Store(db) as store:
        yield store


def test_dropping_every_table_and_rebuilding_gives_the_rows_that_following_gave(db, store):
    """Service pitfall 7."""
    steps, followers = interleaved()[:-3], [Follower(store, model) for model in read_models()]
    for start in range(0, len(steps), 17):
        store.save(*steps[start : start + 17])
        for follower in followers:
            # Every other batch is folded by a follower that has just been started.
            (follower if start % 2 else Follower(store, follower.model)).catch_up()
    followed = rows(store)
    views = {(game, seat): view for game, seat, _, view in followed["seat_views"]}
    for (game, seat), own in views.items():
        folded = table_view(store.load(store.resolve(game)), seat or None)
        assert msgspec.json.encode(stored_view(views[game, ""], own)) == msgspec.json.encode(folded)
    assert len(followed["seat_views"]) == 12

    with store.db.write() as tx:
        for table in followed:
            tx.drop(table)
    assert kanly("rebuild", "--check", "--db", db).exit_code == 1
    assert kanly("rebuild", "--db", db).exit_code == 0
    assert rows(store) == followed
    assert json.loads(kanly("rebuild", "--check", "--json", "--db", db).stdout)["differences"] == []


def test_a_model_that_was_never_built_is_no_finding_but_an_outdated_one_is(db, store):
    store.save(*interleaved()[:30])
    checked = kanly("rebuild", "--check", "--db", db)
    assert (checked.exit_code, checked.stdout.count("never built")) == (0, 2)
    Follower(store, TABLES).catch_up()
    checked = kanly("rebuild", "--check", "--json", "--db", db)
    assert (checked.exit_code, json.loads(checked.stdout)["never_built"]) == (0, ["history"])
    Follower(store, replace(TABLES, version=0)).catch_up()
    checked = kanly("rebuild", "--check", "--db", db)
    assert checked.exit_code == 1 and "missing or outdated" in checked.stdout


def test_racing_followers_and_rebuilds_apply_each_step_once(db, store, monkeypatch):
    monkeypatch.setattr(following, "BATCH", 30)
    steps = interleaved()

    def keep(action):
        with Store(db) as own:
            while own.size()[1] < len(steps):
                for model in read_models():
                    action(Follower(own, model))

    with ThreadPoolExecutor(3) as pool:
        racers = [pool.submit(keep, action) for action in (Follower.catch_up, Follower.catch_up, Follower.rebuild)]
        for start in range(0, len(steps), 5):
            store.save(*steps[start : start + 5])
            time.sleep(0.02)
        for racer in racers:
            racer.result()
    for model in read_models():
        Follower(store, model).catch_up()
        assert list(Follower(store, model).check()) == []


def test_a_rebuild_that_is_cut_short_hides_no_game_and_goes_on_from_there(store, monkeypatch):
    monkeypatch.setattr(following, "BATCH", 1)
    store.save(*interleaved())
    Follower(store, TABLES).catch_up()

    def die(steps):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Follower(store, TABLES).rebuild(die)
    assert store.db.value("SELECT COUNT(*) FROM directory") == 3
    assert [each.problem for each in Follower(store, TABLES).check()] == ["a rebuild is unfinished"]
    batches = []
    Follower(store, TABLES).rebuild(batches.append)
    assert sum(batches) == sum(game.version for game in sorted(played(), key=lambda game: game.id)[1:])
    assert list(Follower(store, TABLES).check()) == []


def test_a_rebuild_of_a_model_that_lags_far_behind_folds_each_step_once(store, monkeypatch):
    monkeypatch.setattr(following, "BATCH", 10)
    steps, batches, follower = interleaved(), [], Follower(store, TABLES)
    store.save(*steps[:20])
    follower.catch_up()
    store.save(*steps[20:])
    follower.rebuild(batches.append)
    assert sum(batches) == len(steps)
    assert list(follower.check()) == []


def test_a_rebuild_on_two_cores_gives_the_same_rows_and_goes_on_if_cut_short(db, store, monkeypatch):
    monkeypatch.setattr("kanly.infra.rebuilding.GAMES_FOR_A_COMMIT", 1)
    store.save(*interleaved())
    for model in read_models():
        Follower(store, model).catch_up()
    followed, batches = rows(store), []
    with store.db.write() as tx:
        for table in (table for model in read_models() for table in model.tables):
            layout_of(table, store.db.kind).delete(tx, [str(game.id) for game in played()])
    with pytest.raises(ZeroDivisionError):
        rebuild_all(store, db, Workers(1), lambda steps: 1 / 0)
    rebuild_all(store, db, Workers(2), batches.append)
    assert rows(store) == followed and len(batches) == 2


def test_check_names_what_differs_and_a_rebuild_mends_it(store):
    store.save(*interleaved())
    follower, game = Follower(store, TABLES), str(played()[0].id)
    follower.catch_up()
    with store.db.write() as tx:
        tx.rows("UPDATE directory SET status = 'lobby' WHERE game_id = ?", [game])
        tx.rows("INSERT INTO seat_views VALUES ('stray', '', 1, NULL)")
    assert [each.game for each in follower.check()] == [game, "stray"]
    follower.rebuild()
    assert list(follower.check()) == []


def test_an_outdated_model_is_remade_at_start_up(db, store):
    store.save(*interleaved())
    Follower(store, replace(TABLES, version=0, tables=TABLES.tables[:1])).catch_up()
    with kit.site(db) as site:
        site.portal.call(site.service.following["tables"].advance)
    assert store.db.value("SELECT COUNT(*) FROM seat_views") == 12


def test_a_damaged_game_is_named_and_stops_no_other(db, store):
    store.save(*interleaved())
    broken = played()[1].id
    alter(store, broken, 9, b'"bot"', b'"player"')
    result = kanly("rebuild", "--db", db)
    assert result.exit_code == 1 and f"{broken} is damaged at step 9" in result.stdout
    assert {game for (game,) in store.db.rows("SELECT game_id FROM directory")} == {
        str(game.id) for game in played() if game.id != broken
    }
    with kit.site(db) as site:
        metrics = site.get("/metrics", headers={"Authorization": f"Bearer {JUDGE}"}).text
    assert 'kanly_damaged_games{model="tables"} 1.0' in metrics


def test_the_operator_sees_how_far_behind_the_follower_is(site, monkeypatch):
    site.work()
    site.follow()
    open_table(site, "ecaz", "guild")
    metrics = site.get("/metrics", headers={"Authorization": f"Bearer {JUDGE}"}).text
    assert 'kanly_follower_lag_steps{model="tables"} 4.0' in metrics
    monkeypatch.setattr("kanly.infra.service.read_models.KEEPS_UP_SECONDS", 0)
    site.work()
    assert (reply := site.get("/healthz")).status_code == 503
    assert reply.json() == {"status": "behind", "database": True, "followers_keep_up": False}


def test_a_killed_connection_does_not_leave_the_follower_waiting(pair):
    if pair.store.db.kind == "sqlite":
        with pair.store.db.write() as tx:
            tx.rows("DROP TABLE directory")
    else:
        others = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'kanly'"
        assert len(pair.store.db.rows(f"SELECT pg_terminate_backend(pid) {others}")) >= 2
    give_up = time.monotonic() + 60
    while (opened := pair.a.post("/api/games", json={"listed": True})).status_code == 503:
        assert time.monotonic() < give_up
    for server in (pair.a, pair.b):
        while ok(opened)["game"] not in server.get("/api/games").text or server.get("/healthz").is_error:
            assert time.monotonic() < give_up
            time.sleep(0.1)
