"""The finished games as a Parquet data set that grows: a folder for each table, and a part in each for every dump."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pyarrow.parquet as pq

from kanly.domain.record import FINISHED
from kanly.infra.history.parquet import Unfit, schema_of, tables_to_dump, written
from kanly.infra.store import Store
from kanly.projections.history.schema import AnalystTable


def append(store: Store, folder: Path, names: bool, progress: Callable[[int], None]) -> dict[str, int]:
    """Add the finished games that the data set lacks, and count the new rows.

    A game is in it once it is in `games`, whose part is put in place last. If a dump is cut short, the next one
    writes over the other parts that it left.
    """
    tables = tables_to_dump(names)
    folder.mkdir(parents=True, exist_ok=True)
    with _alone_in(folder):
        parts = sorted((folder / "games").glob("part-??????.parquet"))
        if parts:
            _check(folder, parts[-1].name, tables)
        known = {game for part in parts for game in pq.read_table(part, columns=["game_id"])["game_id"].to_pylist()}
        part = f"part-{int(parts[-1].stem[-6:]) + 1 if parts else 1:06}.parquet"
        with written(store, folder, tables, lambda id, status: status == FINISHED and id not in known, progress) as new:
            for name in sorted(new, key=lambda name: name == "games"):
                (folder / name).mkdir(exist_ok=True)
                if new["games"].rows or not parts:
                    new[name].path.replace(folder / name / part)
                else:
                    (folder / name / part).unlink(missing_ok=True)
    return {name: file.rows for name, file in new.items()}


def _check(folder: Path, part: str, tables: Mapping[str, AnalystTable]) -> None:
    for name, table in tables.items():
        path = folder / name / part
        if not path.exists() or not pq.read_schema(path).equals(schema_of(table)):
            raise Unfit(
                f"{path} is missing or has other columns, as after an upgrade or a change to --names. "
                "Start a data set in a new folder."
            )


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two dumps at once would each add the same games, so the second waits."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
