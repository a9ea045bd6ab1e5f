"""A user's own read model, installed as the docs say."""

import sys

import pytest

from kanly.infra.follower import Follower
from kanly.infra.history import HISTORY, custom, custom_models
from kanly.infra.store import Store
from tests.history.kit import ended, save, simulated, started
from tests.history.test_docs import examples

FAULTY = """
from kanly.infra.history.custom import ReadModel

class Picky(ReadModel):
    columns = {"turns": int}

    def rows(self, game):
        yield {"turns": "many" if game["games"][0]["victory"] == "judge" else game["games"][0]["turns"]}

class Quitter(Picky):
    def rows(self, game):
        raise SystemExit

class Shapeless(ReadModel):
    columns = {'a" TEXT); DROP TABLE games; --': str}
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(source, **classes):
        (tmp_path / "my_models.py").write_text(source)
        (info := tmp_path / "my_models-1.dist-info").mkdir()
        (info / "METADATA").write_text("Name: my-models\nVersion: 1\n")
        points = "".join(f"{name} = my_models:{each}\n" for name, each in classes.items())
        (info / "entry_points.txt").write_text(f"[kanly.read_models]\n{points}")
        monkeypatch.syspath_prepend(tmp_path)
        custom.installed.cache_clear()

    yield install
    custom.installed.cache_clear()
    sys.modules.pop("my_models", None)


def follow(db, sql):
    with Store(db) as store:
        for model in (HISTORY, *custom_models()):
            Follower(store, model).catch_up()
        return store.db.rows(sql)


def test_the_documented_model_gets_each_game_once_it_is_finished(db, install):
    install(next(each for each in examples("python") if "ReadModel" in each), first_blood="FirstBlood")
    game = simulated(1)
    with Store(db) as store:
        store.save(*game.pending_steps[:-1])
    assert follow(db, "SELECT * FROM custom_first_blood") == []
    save(db, game)
    first = follow(db, "SELECT winner, turn FROM battles ORDER BY seq LIMIT 1")[0]
    rows = follow(db, "SELECT n, faction, turn, won_game FROM custom_first_blood")
    assert rows == [(1, *first, first[0] in game.position.victory.winners)]


def test_a_failure_costs_only_that_models_rows_for_that_game(db, install, caplog):
    install(FAULTY, picky="Picky", quitter="Quitter", shapeless="Shapeless", lost="Missing")
    save(db, ended(started("guild", "fremen")), simulated(1))
    assert follow(db, "SELECT turns FROM custom_picky") == [(simulated(1).position.turn,)]
    assert follow(db, "SELECT count(*) FROM games") == [(2,)]
    assert list(custom.installed()) == ["custom_picky", "custom_quitter"]
    for said in ("cannot take 'many'", "shapeless (my_models:Shapeless) is left out", "lost (my_models:Missing)"):
        assert said in caplog.text


def test_a_new_version_remakes_the_table(tmp_path, install, monkeypatch):
    install(FAULTY, picky="Picky")
    save(db := str(tmp_path / "kanly.db"), simulated(1))
    follow(db, "SELECT 1")
    picky = custom.installed()["custom_picky"]
    monkeypatch.setattr(picky, "rows", lambda self, game: [{"turns": 99}])
    assert follow(db, "SELECT turns FROM custom_picky") != [(99,)]
    monkeypatch.setattr(picky, "version", 2)
    assert follow(db, "SELECT turns FROM custom_picky") == [(99,)]
