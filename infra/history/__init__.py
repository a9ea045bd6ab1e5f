"""The analyst's tables as a read model, and the ways to read them: SQL, Parquet and a report."""

from __future__ import annotations

from kanly.infra.read_model import ReadModel, Table
from kanly.infra.store import Store
from kanly.projections import versions
from kanly.projections.history.projector import HistoryProjector
from kanly.projections.history.schema import Kind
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


def _share(store: Store) -> None:
    """New tables have no grants, and an analyst's own SQL client must not lose its access to an upgrade."""
    if store.db.kind == "postgresql":
        from kanly.infra.history.on_postgres import share_tables
        from kanly.infra.store.postgres import PostgresSql

        with store.db.write() as tx:
            assert isinstance(tx, PostgresSql)
            share_tables(tx.cursor)


HISTORY = ReadModel(
    name="history",
    version=versions.HISTORY,
    tables=[
        Table(
            table.name,
            {
                column.name: SQL_TYPES[column.kind] + ("" if column.nullable else " NOT NULL")
                for column in table.columns
            },
            table.key,
            replace=table.name == "games",
        )
        for table in TABLES.values()
    ],
    projector=HistoryProjector,
    created=_share,
)
