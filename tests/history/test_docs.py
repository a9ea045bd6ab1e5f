"""docs/analysis.md and docs/events.md say what is so."""

import re
from pathlib import Path

import pytest

from kanly.domain.catalogue import EVENTS
from kanly.infra.history.reference import events_page, with_tables
from scripts.lib.event_types import event_types
from tests.history.kit import SIX, ask, kanly, play, save, simulated, started

DOCS = Path(__file__).parents[2] / "docs"
ANALYSIS = (DOCS / "analysis.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", ANALYSIS, re.DOTALL)


def test_the_generated_pages_are_current():
    assert (DOCS / "events.md").read_text(encoding="utf-8") == events_page(), "run scripts/generate"
    assert (DOCS.parent / "projections/seat/event_types.py").read_text("utf-8") == event_types(), "run scripts/generate"
    assert with_tables(ANALYSIS) == ANALYSIS, "run scripts/generate"


def test_every_event_type_says_what_it_means():
    assert [name for name, kind in EVENTS.items() if not kind.__doc__] == []


def test_each_query_has_an_answer_and_the_same_on_both_databases(postgres, tmp_path):
    games = [*map(simulated, range(12)), play(started(*SIX, advanced=True, turn_limit=3))]
    with postgres.database() as server:
        file = str(tmp_path / "kanly.db")
        save(file, *games)
        save(server, *games)
        assert len(examples("sql")) >= 12
        for sql in examples("sql"):
            answer = ask(file, sql)
            assert answer, sql
            assert ask(server, sql) == [pytest.approx(row) for row in answer], sql


def test_the_parquet_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save("kanly.db", simulated(1))
    kanly("kanly.db", "dump", "--parquet", "history")
    exec(examples("python")[0], {})
    assert "totals" in capsys.readouterr().out
