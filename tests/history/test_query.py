"""What `kanly query` can reach, and how it prints it."""

import csv
import io
import re
from pathlib import Path

import psycopg
import pytest
from freezegun import freeze_time

from kanly.domain.commands import JUDGE, PLAYER, EndGame, Pause, Say
from kanly.infra.follower import Follower
from kanly.infra.history import HISTORY
from kanly.infra.history.limits import Result
from kanly.infra.history.output import write_csv
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from kanly.infra.store.words import salted
from kanly.projections.history.tables import TABLES
from tests.history.kit import ask, ended, has, kanly, lobby, play, save, started, tables

OUT_OF_BOUNDS = [
    "SELECT * FROM stored_events",
    "SELECT count(*) FROM stored_events",
    "SELECT count(*) FROM Stored_Events",
    "SELECT 1 WHERE EXISTS (SELECT 1 FROM kanly_words)",
    "SELECT steps FROM kanly_followed",
    "WITH games AS (SELECT state FROM stored_events) SELECT * FROM games",
    "DELETE FROM games",
    "DELETE FROM games RETURNING game_id",
    "UPDATE games SET players = 9",
    "DROP TABLE games",
    "CREATE TABLE mine AS SELECT 1",
    "CREATE TEMP TABLE mine (x int)",
    "SELECT 1; DELETE FROM games",
    "COMMIT; SELECT * FROM stored_events",
    "",
    "-- nothing",
]
ON_SQLITE = [
    "SELECT * FROM sqlite_master",
    "SELECT count(*) FROM sqlite_schema",
    "SELECT count(*) FROM dbstat",
    "SELECT count(*) FROM pragma_table_list",
    "SELECT * FROM pragma_page_count",
    "WITH stored_events AS (SELECT 1) SELECT count(*) FROM main.stored_events",
    "PRAGMA user_version = 7",
    "ATTACH ':memory:' AS other",
    "VACUUM",
]
ON_POSTGRES = [
    "RESET ROLE",
    "SET ROLE kanly; SELECT * FROM stored_events",
    "SELECT set_config('role', 'none', true), query_to_xml('SELECT * FROM stored_events', true, true, '')",
    "SELECT set_config('role', 'kanly', false)",
    "SELECT set_config('session_authorization', 'kanly', true)",
    "SELECT set_config('transaction_read_only', 'off', true)",
    "SELECT query_to_xml('SELECT * FROM kanly_words', true, true, '')",
    "SELECT pg_read_file('PG_VERSION')",
    "SELECT * FROM pg_authid",
    "DO $$ BEGIN RESET ROLE; END $$",
    "WITH gone AS (DELETE FROM games RETURNING 1) SELECT * FROM gone",
    "COPY games TO STDOUT",
]
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n"


@pytest.fixture
def one_game(db):
    save(db, ended(play(started("atreides", "harkonnen"), 10), "atreides"))
    return db


def everything(db):
    return {name: ask(db, f"SELECT * FROM {name} ORDER BY {', '.join(table.key)}") for name, table in TABLES.items()}


def test_a_game_has_only_its_outline_until_it_ends(db):
    waiting, game = lobby("guild"), play(started("atreides", "harkonnen", turn_limit=2), 5)
    save(db, waiting, game)
    before = everything(db)
    assert [name for name, rows in before.items() if rows] == ["games"]
    assert sorted((row["status"], row["players"], row["steps"], row["turns"]) for row in before["games"]) == [
        ("lobby", 1, None, None),
        ("running", 2, None, None),
    ]
    save(db, play(game, 10))
    assert everything(db) == before

    game.execute(Pause("Lunch"), stamp(JUDGE))
    save(db, game)
    assert ask(db, "SELECT status FROM games WHERE players = 2") == [{"status": "paused"}]
    game.execute(EndGame("Enough"), stamp(JUDGE))
    save(db, game)
    has(ask(db, "SELECT * FROM games WHERE players = 2")[0], status="finished", steps=game.version)
    assert len(ask(db, "SELECT step FROM commands")) == game.version


def test_following_a_game_as_it_is_played_gives_the_same_rows(db):
    game = started("atreides", "harkonnen", turn_limit=2)
    with Store(db) as store:
        follower = Follower(store, HISTORY)
        while game.awaited():
            known = store.head()
            store.save(*play(game, 7).pending_steps[known:])
            follower.catch_up()
        assert list(follower.check()) == []
    assert len(ask(db, "SELECT seq FROM events")) == len(tables(game)["events"])


def test_whispers_words_and_names_reach_no_table(db):
    name, aloud, whisper = salted("Duncan Idaho"), salted("Good luck"), salted("I hold the Lasgun")
    game = started("atreides", "harkonnen", names={"atreides": name.digest})
    game.execute(Say("atreides", aloud.digest), stamp(PLAYER))
    game.execute(Say("atreides", whisper.digest, to="harkonnen"), stamp(PLAYER, key="atreides/my-key"))
    save(db, ended(game), also=[each.kept_for(game.id) for each in (name, aloud, whisper)])

    rows = everything(db)
    assert [row["faction"] for row in rows["commands"] if row["type"] == "say"] == ["atreides"]
    for private in (*name, *aloud, *whisper, "whispered", "my-key", game.record.secret):
        assert private not in str(rows)


def test_a_query_reads_nothing_else_and_writes_nothing(one_game):
    before = everything(one_game)
    for sql in OUT_OF_BOUNDS + (ON_POSTGRES if "://" in one_game else ON_SQLITE):
        result = kanly(one_game, "query", "--json", "--", sql, status=2)
        assert (result.stdout, result.stderr.count("\n")) == ("", 1), sql
    assert everything(one_game) == before


def test_ordinary_sql_is_not_in_the_way(one_game):
    recursive = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4) SELECT count(*) AS n FROM n"
    )
    assert ask(one_game, recursive) == [{"n": 4}]
    assert ask(one_game, "select count(*) as n from GAMES; -- all of them") == [{"n": 1}]
    assert ask(one_game, "SELECT 'a;b %s ? $1 é' AS t, 1 AS t") == [{"t": "a;b %s ? $1 é", "t_2": 1}]
    ruling = "FROM events, json_each(payload) AS field WHERE events.type = 'game_ended_by_judge'"
    assert ask(one_game, f"SELECT payload {ruling} AND field.key = 'reason'") == [
        {"payload": {"reason": "Time to go home", "winners": ["atreides"]}}
    ]
    assert "1 row" in kanly(one_game, "query", "-", input="\ufeffSELECT *\r\nFROM games;\r\n").stdout


def test_mistakes_are_named(one_game):
    assert "wibble" in kanly(one_game, "query", "SELECT wibble FROM games", status=2).stderr
    assert "terror_uses" in kanly(one_game, "query", "SELECT * FROM terror", status=2).stderr


def test_limits_of_time_and_rows(one_game):
    assert "time limit" in kanly(one_game, "query", ENDLESS, "--timeout", 0.2, status=2).stderr
    if "://" in one_game:
        lifted = "SELECT set_config('statement_timeout', '0', false), pg_sleep(20)"
        assert "time limit" in kanly(one_game, "query", lifted, "--timeout", 0.2, status=2).stderr
    assert len(ask(one_game, "SELECT * FROM seats", "--max-rows", 2)) == 2
    assert "--max-rows" in kanly(one_game, "query", "SELECT * FROM seats", "--max-rows", 1, status=2).stderr


def test_text_stays_text_in_csv_and_on_a_terminal(db):
    game = started("atreides", "harkonnen")
    game.execute(EndGame('=SUM(1,"2") [bold]'), stamp(JUDGE))
    save(db, game)
    sql = "SELECT payload->>'reason' AS \"@why\", -3 AS n, NULL AS gap FROM events WHERE type = 'game_ended_by_judge'"
    assert list(csv.reader(io.StringIO(kanly(db, "query", sql, "--csv").stdout))) == [
        ["'@why", "n", "gap"],
        ['\'=SUM(1,"2") [bold]', "-3", ""],
    ]
    assert '=SUM(1,"2") [bold]  -3' in kanly(db, "query", sql).stdout
    assert "\\x1b[2J" in kanly(db, "query", "SELECT '\x1b[2J' AS t").stdout
    assert kanly(db, "query", "SELECT faction, won FROM seats WHERE won = 1", "--csv").stdout.split() == ["faction,won"]


def test_the_documented_role_gives_any_client_the_tables_and_no_more(postgres):
    page = (Path(__file__).parents[2] / "docs/analysis.md").read_text(encoding="utf-8")
    with postgres.database() as db, psycopg.connect(db, autocommit=True) as administrator:
        save(db, ended(started("atreides", "harkonnen")))
        ask(db, "SELECT 1")
        administrator.execute(re.search(r"```psql\n(.*?)```", page, re.DOTALL)[1])
        # As an upgrade does, this makes the tables anew.
        administrator.execute("DROP TABLE battles")
        kanly(db, "rebuild")
        with psycopg.connect(db, user="irulan", autocommit=True) as client:
            client.execute("SET default_transaction_read_only = off")
            assert client.execute("SELECT count(*) FROM seats").fetchone() == (2,)
            for sql in ("SELECT * FROM stored_events", "SELECT * FROM kanly_words", "DELETE FROM games"):
                with pytest.raises(psycopg.errors.InsufficientPrivilege):
                    client.execute(sql)


def test_a_user_who_cannot_take_the_role_is_told_what_to_ask_for(postgres):
    with postgres.database() as url, psycopg.connect(url, autocommit=True) as administrator:
        administrator.execute("CREATE ROLE thufir LOGIN; CREATE SCHEMA thufir AUTHORIZATION thufir")
        db = url.replace("//kanly@", "//thufir@")
        save(db, ended(started("atreides", "harkonnen")))
        advice = kanly(db, "query", "SELECT 1", status=2).stderr
        administrator.execute(advice.partition("administrator run: ")[2])
        assert ask(db, "SELECT current_user AS me, count(*) AS n FROM seats") == [{"me": "kanly_analyst", "n": 2}]


def test_sqlite_is_stopped_inside_one_slow_function(tmp_path):
    save(db := str(tmp_path / "kanly.db"), lobby("guild"))
    slow = "SELECT instr(printf('%.*c',3000000,'a'),printf('%.*c',1500000,'a')||'b')"
    assert "time limit" in kanly(db, "query", slow, "--timeout", 0.2, status=2).stderr


def test_a_postgresql_that_overlooks_the_limit_is_hung_up_on(postgres, monkeypatch):
    monkeypatch.setattr("kanly.infra.history.on_postgres.ceil", lambda milliseconds: 0)
    with postgres.database() as db:
        save(db, lobby("guild"))
        assert "time limit" in kanly(db, "query", "SELECT pg_sleep(30)", "--timeout", 0.2, status=2).stderr


def test_a_result_has_a_size(one_game):
    megabyte = "repeat('a', 1000000)" if "://" in one_game else "printf('%.*c', 1000000, 'a')"
    rows = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) SELECT {megabyte} FROM n"
    assert len(ask(one_game, rows.replace("%d", "2"), "--max-mb", 2)) == 2
    assert "--max-mb" in kanly(one_game, "query", rows.replace("%d", "99999"), "--max-mb", 2, status=2).stderr


def test_a_time_can_be_spelt_as_people_spell_it(db):
    for time in ("06:59:59.999", "07:00:00", "07:39:03.120", "08:00:00", "08:00:00.001"):
        with freeze_time(f"2027-01-01 {time}"):
            save(db, lobby("guild"))
    converted = "created_at::timestamp" if "://" in db else "datetime(created_at)"
    for condition, count in [
        ("created_at BETWEEN '2027-01-01 07:00:00' AND '2027-01-01 08:00:00'", 3),
        ("created_at BETWEEN '2027-01-01T07:00:00Z' AND '2027-01-01T08:00:00Z'", 3),
        ("g.created_at >= '2027-01-01 07:39:03 UTC'", 3),
        ("'2027-01-01 09:30+02:00' > created_at", 2),
        ("created_at = '2027-01-01 07:39:03.12'", 1),
        ("created_at LIKE '2027-01-01 07:%'", 2),
        ("substr(created_at, 1, 16) = '2027-01-01 07:39'", 1),
        ("created_at > '2027-01-01' -- it's '2027-01-01 9'", 5),
        (f"{converted} < '2027-01-01 07:30:00' AND created_at >= '2027-01-01 07:00'", 1),
    ]:
        assert ask(db, f"SELECT count(*) AS n FROM games AS g WHERE {condition}") == [{"n": count}], condition
    for condition, cause in [
        ("created_at = '2027-01-01 07:39:03'", "milliseconds"),
        ("created_at > datetime('now', '-1 hour')", "has a T"),
        ("created_at > '2027-01-01 7:00'", "is not a time"),
    ]:
        assert cause in kanly(db, "query", f"SELECT * FROM games WHERE {condition}", status=2).stderr


def test_csv_has_one_line_end_where_the_system_adds_its_own():
    as_on_windows = io.TextIOWrapper(io.BytesIO(), newline="\r\n", write_through=True)
    write_csv(Result(["a"], [["b\nc"]]), as_on_windows)
    assert as_on_windows.buffer.getvalue() == b'a\r\n"b\nc"\r\n'
