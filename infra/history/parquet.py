"""The analyst tables as Parquet files, streamed a few games at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq

from kanly.domain.record import FINISHED
from kanly.infra.store import Store
from kanly.infra.store.sql import Row, marks, quoted
from kanly.projections.history.schema import AnalystTable, Column, Kind
from kanly.projections.history.tables import TABLES

GAMES_AT_ONCE = 8
ROWS_IN_A_GROUP = 50_000
# A table with few rows to a game would otherwise hold thousands of tiny batches, each with buffers of its own.
BATCHES_IN_A_GROUP = 32
NAME = Column("name", Kind.TEXT, True, "The player's name; null for a bot, or if it was erased.")

_TYPES = {
    Kind.TEXT: pa.string(),
    Kind.INTEGER: pa.int64(),
    Kind.NUMBER: pa.float64(),
    Kind.FLAG: pa.int8(),
    Kind.TIME: pa.timestamp("ms", "UTC"),
    Kind.JSON: pa.string(),
}


class Unfit(Exception):
    """The folder holds files that this dump cannot add to."""


def dump(store: Store, folder: Path, names: bool, progress: Callable[[int], None]) -> dict[str, int]:
    """Write a file for each table, in order of its key, and count the rows. A failure leaves earlier files alone."""
    folder.mkdir(parents=True, exist_ok=True)
    with written(store, folder, tables_to_dump(names), lambda id, status: True, progress) as files:
        for file in files.values():
            file.path.replace(folder / file.path.name)
    return {name: file.rows for name, file in files.items()}


def tables_to_dump(names: bool) -> dict[str, AnalystTable]:
    seats = TABLES["seats"]
    return TABLES | {"seats": seats._replace(columns=(*seats.columns, NAME)) if names else seats}


def schema_of(table: AnalystTable) -> pa.Schema:
    fields = [pa.field(c.name, _TYPES[c.kind], c.nullable, {"description": c.meaning}) for c in table.columns]
    return pa.schema(fields, {"description": table.meaning})


@contextmanager
def written(
    store: Store,
    folder: Path,
    tables: Mapping[str, AnalystTable],
    wanted: Callable[[str, str], bool],
    progress: Callable[[int], None],
) -> Iterator[dict[str, _File]]:
    """Whole files of the games wanted, by id and status, in a scratch folder for the caller to move them out of.

    A finished game's rows never change, so the files agree with each other even while games are being played.
    """
    with TemporaryDirectory(dir=folder, prefix=".unfinished-") as scratch:
        with ExitStack() as stack:
            files = {name: stack.enter_context(closing(_File(Path(scratch), table))) for name, table in tables.items()}
            for page in _pages_of_games(store):
                games = [row for row in page if wanted(*row[:2])]
                files["games"].add(games)
                if finished := [game for game, status, *_ in games if status == FINISHED]:
                    for name in TABLES.keys() - {"games"}:
                        rows = _select(store, TABLES[name], f"game_id IN ({marks(finished)})", finished)
                        files[name].add(_named(store, rows) if NAME in tables[name].columns else rows)
                progress(len(page))
        yield files


def _select(store: Store, table: AnalystTable, where: str, params: Sequence[str], limit: str = "") -> list[Row]:
    columns = quoted(column.name for column in table.columns)
    return store.db.rows(
        f"SELECT {columns} FROM {table.name} WHERE {where} ORDER BY {quoted(table.key)} {limit}", params
    )


def _pages_of_games(store: Store) -> Iterator[list[Row]]:
    after = ""
    while page := _select(store, TABLES["games"], "game_id > ?", [after], f"LIMIT {GAMES_AT_ONCE}"):
        yield page
        after = page[-1][0]


def _named(store: Store, seats: list[Row]) -> list[Row]:
    names: dict[Row, str | None] = {}
    for game in {seat[0] for seat in seats}:
        digests = {c.faction: c.name for c in store.load(UUID(game)).record.chairs.values() if c.name}
        words = store.words.read(UUID(game), digests.values())
        names |= {(game, faction): words.get(digest) for faction, digest in digests.items()}
    return [(*seat, names.get(seat[:2])) for seat in seats]


class _File:
    def __init__(self, folder: Path, table: AnalystTable) -> None:
        self.path, self.rows = folder / f"{table.name}.parquet", 0
        self._schema = schema_of(table)
        self._writer = pq.ParquetWriter(self.path, self._schema, compression="zstd")
        self._waiting: list[pa.RecordBatch] = []

    def add(self, rows: list[Row]) -> None:
        if not rows:
            return
        columns = zip(*rows, strict=True)
        arrays = [pa.array(values).cast(kind) for values, kind in zip(columns, self._schema.types, strict=True)]
        self._waiting.append(pa.record_batch(arrays, schema=self._schema))
        self.rows += len(rows)
        if sum(map(len, self._waiting)) >= ROWS_IN_A_GROUP or len(self._waiting) == BATCHES_IN_A_GROUP:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._writer.close()

    def _flush(self) -> None:
        if self._waiting:
            self._writer.write_table(pa.Table.from_batches(self._waiting))
            self._waiting = []
