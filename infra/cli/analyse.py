"""The analyst's commands: query, dump and report."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    AsJson,
    Db,
    Mistake,
    RuleSet,
    complain,
    open_store,
    print_json,
    progress,
    refuse_to_overwrite_a_database,
)
from kanly.infra.cli.ink import counted, inert

if TYPE_CHECKING:
    from kanly.infra.store import Store

app = typer.Typer()


@contextmanager
def _history(db: str, sql: str = "") -> Iterator[Store]:
    """The store, with its analyst tables up to date, and any of a user's own that `sql` names."""
    from kanly.infra.history.query import bring_up_to_date

    with open_store(db) as store:
        with progress("Bringing the tables up to date", None) as advance:
            left_out = bring_up_to_date(store, sql, advance)
        for each in left_out:
            complain(each)
        yield store


@app.command()
def query(
    sql: Annotated[str, typer.Argument(metavar="SQL", help="One SELECT, or - to read it from standard input.")],
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    timeout: Annotated[float, typer.Option(min=0.001, max=86_400, metavar="SECONDS", help="The time limit.")] = 30,
    max_rows: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="Refuse a longer result.")] = 200_000,
    max_mb: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="Refuse a larger result.")] = 200,
) -> None:
    """Run read-only SQL on the analyst tables, brought up to date first.

    docs/analysis.md lists the tables, such as games, events and battles, and their columns.
    """
    from kanly.infra.history import output
    from kanly.infra.history.limits import Limits, QueryRefused
    from kanly.infra.history.query import select

    if as_json and as_csv:
        raise Mistake("Choose --json or --csv, not both.")
    if math.isnan(timeout):
        raise Mistake("--timeout must be a number of seconds.")
    try:
        text = sys.stdin.read().removeprefix("\ufeff") if sql == "-" else sql
        with _history(db, text):
            result = select(db, text, Limits(timeout, max_rows, max_mb))
    except QueryRefused as refusal:
        raise Mistake(str(refusal)) from refusal
    except UnicodeError as error:
        raise Mistake("The query is not UTF-8 text.") from error
    if as_json:
        print_json(output.as_objects(result))
    else:
        (output.write_csv if as_csv else output.write_table)(result, sys.stdout)


@app.command()
def dump(
    parquet: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the files, one for each table.")],
    names: Annotated[bool, typer.Option("--names", help="Add players' names to seats.parquet.")] = False,
    append: Annotated[
        bool,
        typer.Option("--append", help="Add only the games finished since, as a data set: a folder for each table."),
    ] = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Write the analyst tables as Parquet, for DuckDB, pandas or Spark."""
    if find_spec("pyarrow") is None:
        raise Mistake(f"Writing Parquet needs pyarrow: run `{sys.executable} -m pip install pyarrow`.")
    if parquet.is_file():
        raise Mistake(f"{parquet} is a file; --parquet names a folder.")
    from kanly.infra.history import data_set
    from kanly.infra.history.parquet import Unfit
    from kanly.infra.history.parquet import dump as write

    with _history(db) as store, progress("Writing games", store.db.value("SELECT count(*) FROM games")) as advance:
        try:
            rows = (data_set.append if append else write)(store, parquet, names, advance)
        except Unfit as unfit:
            raise Mistake(str(unfit)) from None
    if as_json:
        print_json({"folder": str(parquet), "rows": rows})
    else:
        print(
            inert(f"Wrote {sum(rows.values()):,} rows to {len(rows)} {'folders' if append else 'files'} in {parquet}.")
        )


@app.command()
def report(
    out: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The page.")] = Path("kanly-report.html"),
    rules: Annotated[RuleSet | None, typer.Option(case_sensitive=False, help="Only games under these rules.")] = None,
    players: Annotated[int | None, typer.Option(min=2, max=6, metavar="N", help="Only games with N seats.")] = None,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Write one self-contained HTML page of charts about the finished games."""
    from kanly.infra.history.figures import Scope, survey
    from kanly.infra.history.report import render

    refuse_to_overwrite_a_database(out)
    with _history(db) as store:
        figures = survey(store, Scope(rules.value if rules else None, players))
    out.write_text(render(figures), encoding="utf-8")
    if as_json:
        print_json({"file": str(out), "games": figures.games})
    else:
        print(inert(f"Wrote {out}, from {counted(figures.games, 'game')}."))
    if figures.filtered_out:
        complain(figures.filtered_out)
