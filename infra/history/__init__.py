"""The analyst's tables as a read model, and the ways to read them: SQL, Parquet and a report."""

from __future__ import annotations

from functools import partial
from zlib import crc32

from kanly.infra.history.custom import CustomProjector, installed, table_of
from kanly.infra.read_model import ReadModel, Table
from kanly.infra.store import Store
from kanly.projections import versions
from kanly.projections.history.projector import HistoryProjector
from kanly.projections.history.schema import AnalystTable, Kind
from kanly.projections.history.tables import TABLES

# NUMERIC, because PostgreSQL cannot round a floating-point average to two places.
SQL_TYPES = {
    Kind.TEXT: "TEXT",
    Kind.INTEGER: "BIGINT",
    Kind.NUMBER: "NUMERIC",
    Kind.FLAG: "SMALLINT",
    Kind.TIME: "TEXT",
    Kind.JSON: "JSON",
}

# The tables with hundreds of rows to a game.
_REPEATED = {
    "events": (("phase", "type", "rule", "frame", "parent_frame", "trail", "rewound"), ("faction", "payload")),
    "commands": (("phase", "sent_by", "type", "prompt", "rewound", "payload"),),
    "phase_factions": (("faction", "ally", "cards", "hand", "leaders", "dead_leaders"),),
    "phase_forces": (("faction", "territory", "location", "forces", "elites", "no_field", "advisors"),),
    "phase_spice": (("location", "spice"),),
    "spice_ledger": (("phase", "faction", "counterparty", "reason", "rule"),),
    "advantage_uses": (("advantage", "faction", "cancelled_by"),),
}


def _share(store: Store) -> None:
    """New tables have no grants, and an analyst's own SQL client must not lose its access to an upgrade."""
    if store.db.kind == "postgresql":
        from kanly.infra.history.on_postgres import share_tables
        from kanly.infra.store.postgres import PostgresSql

        with store.db.write() as tx:
            assert isinstance(tx, PostgresSql)
            share_tables(tx.cursor)


def _stored(table: AnalystTable) -> Table:
    columns = {each.name: SQL_TYPES[each.kind] + ("" if each.nullable else " NOT NULL") for each in table.columns}
    repeated = _REPEATED.get(table.name, ())
    joined_by = ("turn", "phase") if repeated and table.name.startswith("phase_") else ()
    return Table(table.name, columns, table.key, table.name == "games", (), repeated, joined_by)


HISTORY = ReadModel("history", versions.HISTORY, [*map(_stored, TABLES.values())], HistoryProjector, _share)


def custom_models() -> list[ReadModel]:
    """Those that users have installed. Each has the name of its one table."""
    models = []
    for name, model in installed().items():
        table = _stored(table_of(name, model))
        # Its rows are made from the analyst tables, and rows of other columns would not fit its own.
        version = crc32(repr((model.version, HISTORY.version, table.columns)).encode())
        models.append(ReadModel(name, version, [table], partial(CustomProjector, name, model), _share))
    return models
