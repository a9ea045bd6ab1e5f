"""The service answers whatever the database does. `scripts/soak service --each` has the failovers and full disks."""

import shutil
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace

import httpx
import psycopg
import pytest

from kanly.infra import stamps
from kanly.infra.follower import Follower
from kanly.infra.history import HISTORY
from kanly.infra.store import Store, UnusableDatabase, sqlite
from scripts.lib.throwaway import Server
from scripts.lib.throwaway_faults import SOCKET, Line, wait_until
from tests.databases import missing
from tests.service import kit
from tests.service.kit import open_table, refusal
from tests.service.test_store import lobby


@pytest.fixture
def url(postgres):
    with postgres.database() as url:
        yield url


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("kanly.infra.service.service.PATIENCE_SECONDS", 3)


@contextmanager
def line_to(postgres, url):
    with Line(postgres.home) as line:
        yield line, url.replace(str(postgres.home), str(line.home))


def play(site):
    for _ in range(8):
        _, ecaz, _ = open_table(site, "ecaz", "guild")
        ecaz.default()
    site.work()
    site.follow()
    assert site.store.db.value("SELECT COUNT(*) FROM directory") == 8 and site.get("/healthz").json()["database"]


def test_a_silent_database_gives_every_waiting_request_a_503_and_needs_no_restart(postgres, url):
    with line_to(postgres, url) as (line, url), kit.site(url) as site, ThreadPoolExecutor(20) as pool:
        _, ecaz, _ = open_table(site, "ecaz", "guild")
        with line.black_hole():
            replies = pool.map(lambda n: ecaz.post("/talk", text="Hello?") if n % 2 else ecaz.get(), range(20))
            assert set(map(refusal, replies)) == {(503, "database_unavailable")}
        wait_until(lambda: ecaz.post("/talk", "once", text="Hello!").is_success, "the seat can speak")
        assert len(ecaz.events("said")) == 1


def test_sigterm_ends_a_server_whose_database_is_silent(postgres, url, tmp_path):
    with line_to(postgres, url) as (line, url), Server(url, tmp_path / "log") as server:
        with httpx.Client(base_url=server.url, timeout=90) as client:
            open_table(client, "ecaz", bots=[{"level": "random"}])
        with line.black_hole():
            server.process.send_signal(signal.SIGTERM)
            server.process.wait(60)


def test_a_silent_first_host_is_passed_over(postgres, url):
    with Line(postgres.home) as line, line.black_hole(), kit.site(url.replace("host=", f"host={line.home},")) as site:
        play(site)


def test_a_locked_log_gives_a_503_and_the_game_can_still_be_read(site, db):
    _, ecaz, _ = open_table(site, "ecaz", "guild")
    with Store(db) as other, other.db.write(lock="stored_events"):
        assert refusal(ecaz.post("/talk", text="Hello?")) == (503, "database_unavailable")
        assert ecaz.asked
    ecaz.default()


def test_an_append_does_not_wait_for_vacuum(url):
    with kit.site(url) as site, psycopg.connect(url) as vacuum:
        vacuum.execute("LOCK TABLE stored_events, kanly_locks IN SHARE UPDATE EXCLUSIVE MODE")
        open_table(site, "ecaz", "guild")


def test_a_reader_holds_up_neither_a_server_nor_its_start(url, caplog):
    with Store(url) as store:
        Follower(store, replace(HISTORY, version=0)).catch_up()
    with psycopg.connect(url) as analyst:
        analyst.execute("SELECT * FROM games")
        for name in ("heartbeat", "schema", "tables", "history", "stored_events"):
            analyst.execute("SELECT pg_advisory_lock(hashtext(%s))", [f"kanly/{name}"])
        with kit.site(url) as site:
            assert "open transaction" in caplog.text
            open_table(site, "ecaz", "guild")[1].default()
            site.work()
            analyst.rollback()
            site.follow()
            assert site.store.db.value("SELECT COUNT(*) FROM games") == 1


@pytest.mark.parametrize("schema", ["Dune", "my-games"])
def test_a_schema_can_have_any_name(url, schema):
    with psycopg.connect(url) as owner:
        owner.execute(f'CREATE SCHEMA "{schema}"')
    with kit.site(f'{url}&options=-csearch_path%3D"{schema}"') as site:
        play(site)
        assert site.store.db.value("SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'") == 0


def test_a_schema_that_is_missing_is_named_as_the_cause(url):
    with pytest.raises(UnusableDatabase, match="search_path"):
        Store(f"{url}&options=-csearch_path%3Dnowhere")


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused_by_name(postgres, encoding):
    postgres.administer(f"CREATE DATABASE old_{encoding} ENCODING '{encoding}' TEMPLATE template0")
    with pytest.raises(UnusableDatabase, match=f"'old_{encoding.lower()}' has the encoding {encoding}"):
        Store(postgres.url(f"old_{encoding.lower()}"))


def test_pgbouncer_in_transaction_mode_serves(postgres, url):
    if not (program := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        missing("PgBouncer is not installed (Debian's package is `pgbouncer`)")
    (settings := postgres.home / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={postgres.home} user=kanly\n[pgbouncer]\nunix_socket_dir = {postgres.home}\n"
        "listen_port = 6432\nauth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        # So that anything which a transaction leaves in its session is gone for certain.
        "server_reset_query_always = 1\n"
    )
    with subprocess.Popen([program, "-q", settings], user=postgres.user) as bouncer:
        try:
            wait_until((postgres.home / SOCKET.replace("5432", "6432")).exists, "PgBouncer listens")
            with kit.site(f"{url}&port=6432") as site:
                play(site)
        finally:
            bouncer.terminate()


def test_sqlite_checkpoints_only_while_nobody_can_write(tmp_path, monkeypatch):
    """That rules out the WAL-reset bug of SQLite before 3.51.3."""
    path, locked, rows = tmp_path / "kanly.db", [], sqlite.SqliteSql.rows

    def watch(self, sql, params=()):
        if "wal_checkpoint" in sql:
            with closing(sqlite3.connect(path, timeout=0)) as rival, pytest.raises(sqlite3.OperationalError) as caught:
                rival.execute("BEGIN IMMEDIATE")
            locked.append(caught.value.sqlite_errorname)
        return rows(self, sql, params)

    monkeypatch.setattr(sqlite, "WAL_BYTES", 100_000)
    monkeypatch.setattr(sqlite.SqliteSql, "rows", watch)
    with Store(str(path)) as store:
        for _ in range(100):
            store.save(lobby())
        assert set(locked) == {"SQLITE_BUSY"} and len(locked) < 20
        assert (tmp_path / "kanly.db-wal").stat().st_size < 200_000
        with store.db.write() as tx:
            settings = ("wal_autocheckpoint", "synchronous", "fullfsync", "checkpoint_fullfsync")
            assert [tx.value(f"PRAGMA {name}") for name in settings] == [0, 2, 1, 1]


def test_a_hidden_file_is_no_part_of_the_rules(tmp_path, monkeypatch):
    (tmp_path / "game.py").write_text("RULES = 1")
    monkeypatch.setattr("kanly.domain.__file__", str(tmp_path / "__init__.py"))
    before = stamps.rules_digest.__wrapped__()
    (tmp_path / "._game.py").write_bytes(b"\x00\x05\x16\x07\xff\xfe")
    assert stamps.rules_digest.__wrapped__() == before
