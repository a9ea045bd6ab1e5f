import sqlite3
import stat
import subprocess
import sys
from contextlib import suppress
from uuid import UUID, uuid4

import pytest
from eventsourcing.persistence import IntegrityError

from kanly.domain.commands import HOST, CreateGame, TakeChair
from kanly.domain.game import Game
from kanly.domain.record import TableOptions
from kanly.domain.steps import Damaged
from kanly.domain.upcasting import NewerFormat
from kanly.infra.seating import play_out, seeded_game
from kanly.infra.stamps import stamp
from kanly.infra.store import Store, UnknownGame, UnusableDatabase, decoded
from kanly.infra.store.words import salted
from tests.service.kit import alter


def lobby(id=None):
    game = Game.blank(id or uuid4())
    game.execute(CreateGame(str(game.id), "ab" * 32, TableOptions()), stamp(HOST))
    return game


def test_games_are_listed_oldest_first_with_status_and_steps(db):
    finished, running = (seeded_game("1", {"ecaz": "random", "guild": "random"}, TableOptions()) for _ in range(2))
    list(play_out(finished, "1"))
    waiting, broken = lobby(), lobby()
    with Store(db) as store:
        for game in (finished, running, waiting, broken):
            store.save(game)
        alter(store, broken.id, 1, b'"host"', b'"judge"')
        assert store.games() == [
            (finished.id, "finished", finished.version),
            (running.id, "running", running.version),
            (waiting.id, "lobby", 1),
            (broken.id, "damaged", 1),
        ]
        assert store.load(finished.id).state == finished.state
        assert [entry.number for entry in store.page(store.page(0, 2)[-1].position, 3)] == [3, 4, 5]


def test_a_prefix_must_name_one_game(db):
    first, second = UUID("abcd0000-1" + "0" * 23), UUID("abcd0000-2" + "0" * 23)
    with Store(db) as store:
        store.save(lobby(first), lobby(second))
        assert store.resolve("ABCD0000-2") == store.resolve(str(second)) == second
        with pytest.raises(UnknownGame, match="More than one"):
            store.resolve("abcd")
        for nonsense in ("abce", "", "%", "a' OR '1"):
            with pytest.raises(UnknownGame, match="no game"):
                store.resolve(nonsense)


def test_the_loser_of_a_race_stores_neither_its_step_nor_its_words(db):
    with Store(db) as store:
        store.save(game := lobby())
        rival, won, lost = store.load(game.id), salted("Paul"), salted("Feyd")
        game.execute(TakeChair(won.digest), stamp(HOST))
        rival.execute(TakeChair(lost.digest), stamp(HOST))
        store.save(game, also=[won.kept_for(game.id)])
        with pytest.raises(IntegrityError):
            store.save(rival, also=[lost.kept_for(game.id)])
        assert store.words.read(game.id) == {won.digest: "Paul"}


def test_a_database_of_a_newer_format_is_refused(db):
    with Store(db) as store, store.db.write() as tx:
        tx.rows("INSERT INTO kanly_format VALUES (99)")
    with pytest.raises(NewerFormat, match="format 99"):
        Store(db)


def test_the_librarys_variables_change_nothing(db, monkeypatch):
    for name in ("POSTGRES_ENABLE_DB_FUNCTIONS", "IS_SNAPSHOTTING_ENABLED", "KANLY_CIPHER_KEY", "PERSISTENCE_MODULE"):
        monkeypatch.setenv(name, "y")
    with Store(db) as store:
        store.save(game := lobby())
        assert store.lines(game.id)[0][1].startswith(b'{"link":')
        assert store.snapshots is None
        assert not getattr(store.recorder.datastore, "enable_db_functions", False)


def test_an_sqlite_file_is_private_and_synced_at_each_commit(tmp_path):
    with Store(str(tmp_path / "my games?.db")) as store:
        store.save(lobby())
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}
        assert store.db.value("PRAGMA synchronous") == 2
    assert sqlite3.connect(tmp_path / "my games?.db").execute("SELECT COUNT(*) FROM stored_events").fetchone() == (1,)


def test_the_options_of_a_url_are_kept(postgres):
    with postgres.database() as url, Store(f"{url}&application_name=arrakeen") as store:
        assert store.db.value("SHOW application_name") == "arrakeen"


def test_an_unusable_setting_is_named_without_its_password(tmp_path):
    (tmp_path / "notes.txt").write_text("This is not a database. " * 20)
    for db in (
        "mysql://paul:hunter2@host/db",
        "postgresql://paul:hunter2@/db?no_such_option=1",
        f"postgresql://paul:hunter2@/db?host={tmp_path}",
        str(tmp_path / "notes.txt"),
        str(tmp_path / "no" / "such.db"),
        str(tmp_path),
    ):
        with pytest.raises(UnusableDatabase) as caught:
            Store(db)
        assert "hunter2" not in str(caught.value)


def test_sqlite_needs_no_heavy_import(tmp_path):
    code = "import sys, kanly.infra.store; kanly.infra.store.Store(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, tmp_path / "kanly.db"], text=True).split()
    assert not {"psycopg", "pydantic", "fastapi"} & set(modules)


def test_a_database_that_is_somebody_elses_is_left_alone(tmp_path):
    with sqlite3.connect(tmp_path / "club.db") as club:
        club.executescript("CREATE TABLE games (name TEXT); INSERT INTO games VALUES ('Tuesday')")
    with pytest.raises(UnusableDatabase, match=r"not kanly's.*games"):
        Store(str(tmp_path / "club.db"))
    assert club.execute("SELECT name FROM games").fetchall() == [("Tuesday",)]


def test_a_step_edited_as_text_in_sqlite_is_damage(tmp_path):
    game = seeded_game("1", {"ecaz": "random", "guild": "random"}, TableOptions())
    with Store(str(tmp_path / "kanly.db")) as store:
        store.save(game)
        with sqlite3.connect(tmp_path / "kanly.db") as editor:
            editor.execute("UPDATE stored_events SET state = 'x' || state WHERE rowid > 1")
        with pytest.raises(Damaged, match="step 2"):
            store.load(game.id)
        assert len(store.page(0, 100)) == game.version


def test_a_packed_step_with_any_one_bit_changed_is_damage_or_the_same_step(tmp_path):
    game = seeded_game("1", {"ecaz": "random", "guild": "random"}, TableOptions())
    with Store(str(tmp_path / "kanly.db")) as store:
        store.save(game)
        first, (_, state) = store.states(game.id, upto=2)
        sound = store.steps(game.id, upto=2)
    assert len(state) < len(sound[1].line()) / 2
    for bit in range(8 * len(state)):
        changed = (int.from_bytes(state) ^ 1 << bit).to_bytes(len(state))
        with suppress(Damaged, NewerFormat):
            steps = list(decoded(game.id, [first, (2, changed)]))
            Game.replay(None, steps)
            assert steps == sound
