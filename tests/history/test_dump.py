import json
from datetime import datetime

import pyarrow.parquet as pq

from kanly.infra.history import parquet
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
