"""The analyst's tables as a read model, and the ways to read them: SQL, Parquet and a report."""

from __future__ import annotations

from infra.follower import ReadModel, Table
from projections.history.projector import HistoryProjector
from projections.history.schema import Kind
from projections.history.tables import TABLES

# NUMERIC, because PostgreSQL cannot round a floating-point average to two places.
SQL_TYPES = {
    Kind.TEXT: "TEXT",
    Kind.INTEGER: "BIGINT",
    Kind.NUMBER: "NUMERIC",
    Kind.FLAG: "SMALLINT",
    Kind.TIME: "TEXT",
    Kind.JSON: "JSON",
}

HISTORY = ReadModel(
    name="history",
    version=1,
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
)
