import json
from datetime import datetime

import pyarrow.parquet as pq
import pytest

from kanly.infra.history import data_set, parquet
from kanly.infra.store import Store
from kanly.infra.store.words import salted
from kanly.projections.history.schema import Kind
from kanly.projections.history.tables import TABLES
from tests.history.kit import ask, ended, kanly, save, simulated, started


def test_the_files_hold_exactly_the_tables(db, tmp_path, monkeypatch):
    """Service pitfall 11: each row once and whole, in the order of its key, with its times."""
    monkeypatch.setattr(parquet, "GAMES_AT_ONCE", 2)
    # Fewer than the events of the shortest game, since ids are random and any game may come first.
    monkeypatch.setattr(parquet, "ROWS_IN_A_GROUP", 50)
    save(db, *map(simulated, range(3)), started("guild", "fremen"), started("ecaz", "choam"))
    folder = tmp_path / "new" / "history"
    counts = json.loads(kanly(db, "dump", "--parquet", folder, "--json").stdout)["rows"]

    assert {path.name for path in folder.iterdir()} == {f"{name}.parquet" for name in TABLES}
    assert pq.ParquetFile(folder / "events.parquet").num_row_groups > 1
    for name, table in TABLES.items():
        written = pq.read_table(folder / f"{name}.parquet").to_pylist()
        stored = ask(db, f"SELECT * FROM {name} ORDER BY {', '.join(table.key)}")
        for row in stored:
            row.update(
                {
                    c.name: datetime.fromisoformat(row[c.name])
                    for c in table.columns
                    if c.kind is Kind.TIME and row[c.name]
                }
            )
        for row in written:
            row.update({c.name: json.loads(row[c.name]) for c in table.columns if c.kind is Kind.JSON})
        assert written == stored
        assert counts[name] == len(stored)


def test_names_are_left_out_unless_asked_for(db, tmp_path):
    name = salted("Gurney Halleck")
    game = started("atreides", "harkonnen", names={"atreides": name.digest}, bots=["harkonnen"])
    save(db, ended(game), also=[name.kept_for(game.id)])
    folder = tmp_path / "history"

    kanly(db, "dump", "--parquet", folder, "--names")
    assert pq.read_table(folder / "seats.parquet")["name"].to_pylist() == ["Gurney Halleck", None]
    kanly(db, "dump", "--parquet", folder)
    assert "Gurney" not in str([pq.read_table(path).to_pylist() for path in folder.iterdir()])


def test_a_file_in_the_way_is_named_and_left_alone(tmp_path):
    db, notes = str(tmp_path / "kanly.db"), tmp_path / "notes"
    save(db, started("guild", "fremen"))
    notes.write_text("mine")
    assert "notes" in kanly(db, "dump", "--parquet", notes, status=2).stderr
    assert notes.read_text() == "mine"


def append(db, folder, names=False):
    kanly(db, "query", "SELECT 1")
    with Store(db) as store:
        return data_set.append(store, folder, names, lambda games: None)


def games_in(folder, table):
    return pq.read_table(folder / table)["game_id"].to_pylist()


def test_a_data_set_grows_by_the_games_that_have_finished_since(db, tmp_path):
    folder, running = tmp_path / "history", started("guild", "fremen")
    save(db, simulated(0), running)
    assert append(db, folder)["games"] == 1
    first = (folder / "events" / "part-000001.parquet").read_bytes()
    assert sum(append(db, folder).values()) == 0
    save(db, ended(running), simulated(1))
    assert append(db, folder)["games"] == 2

    assert [path.name for path in sorted((folder / "events").iterdir())] == [
        "part-000001.parquet",
        "part-000002.parquet",
    ]
    assert (folder / "events" / "part-000001.parquet").read_bytes() == first
    for name in TABLES:
        assert sorted(games_in(folder, name)) == sorted(
            row["game_id"] for row in ask(db, f"SELECT game_id FROM {name}")
        )


def test_a_dump_that_was_cut_short_adds_no_row_twice(tmp_path):
    db, folder = str(tmp_path / "kanly.db"), tmp_path / "history"
    save(db, simulated(0))
    append(db, folder)
    save(db, simulated(1))
    append(db, folder)
    seats = games_in(folder, "seats")
    (folder / "games" / "part-000002.parquet").unlink()
    assert append(db, folder)["games"] == 1
    assert games_in(folder, "seats") == seats


def test_parts_of_other_columns_are_not_mixed(tmp_path):
    db, folder = str(tmp_path / "kanly.db"), tmp_path / "history"
    save(db, simulated(0))
    append(db, folder)
    with pytest.raises(parquet.Unfit, match="new folder"):
        append(db, folder, names=True)
