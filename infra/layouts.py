"""How a read model's table lies in the database: as it is declared, or on SQLite packed behind a view."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, repeat
from operator import itemgetter
from typing import Any

from kanly.infra.read_model import Table
from kanly.infra.store.sql import Row, Sql, marks, quoted


def layout_of(table: Table, database: str) -> Layout:
    return (Packed if table.repeated and database == "sqlite" else Layout)(table)


class Layout:
    def __init__(self, table: Table) -> None:
        self.table = table
        # The tables that hold the rows. The first can say which games have any.
        self.parts = [table.name]

    def create(self, tx: Sql) -> None:
        table = self.table
        tx.drop(table.name)
        tx.create(table.name, table.columns, table.key, short_rows=not table.replace)
        for index in table.indexes:
            tx.rows(f"CREATE INDEX {table.name}_by_{'_'.join(index)} ON {table.name} ({quoted(index)})")

    def exists(self, connection: Sql, tables: set[str]) -> bool:
        return self.table.name in tables

    def prepared(self, rows: Sequence[Row]) -> Any:
        """One game's rows, ready for `insert`. This part of the work needs no database."""
        return rows

    def insert(self, tx: Sql, games: Sequence[Any]) -> None:
        tx.insert(self.table.name, list(self.table.columns), [row for rows in games for row in rows])

    def delete(self, tx: Sql, games: Sequence[str]) -> None:
        tx.rows(f'DELETE FROM {self.table.name} WHERE "{self.table.game_column}" IN ({marks(games)})', games)

    def games(self, connection: Sql) -> list[str]:
        return [game for (game,) in connection.rows(f'SELECT DISTINCT "{self.table.game_column}" FROM {self.parts[0]}')]


class Packed(Layout):
    """A row holds a number for its game, and one for each set of `repeated` values. It takes a third of the room."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        names, shared = list(table.columns), {column for columns in table.repeated for column in columns}
        self._own = [column for column in names[1:] if column not in shared]
        self._sets = {f"set_{number}": columns for number, columns in enumerate(table.repeated, 1)}
        self._own_getters = [itemgetter(names.index(column)) for column in self._own]
        self._set_getters = [itemgetter(*map(names.index, columns)) for columns in table.repeated]
        self.parts = [f"packed_{table.name}_{part}" for part in ("games", "rows", *self._sets)]

    def create(self, tx: Sql) -> None:
        table, (games, rows, *sets) = self.table, self.parts
        for name in (table.name, *self.parts):
            tx.drop(name)
        tx.rows(f"CREATE TABLE {games} (n INTEGER PRIMARY KEY, {table.game_column} TEXT NOT NULL UNIQUE)")
        own = {column: table.columns[column] for column in self._own}
        key = [column for column in (*table.joined_by, *table.key) if column in own]
        key += [name for name, columns in self._sets.items() if set(columns) & set(table.key)]
        tx.create(rows, {"game": "INTEGER", **own, **dict.fromkeys(self._sets, "INTEGER")}, ["game", *key], True)
        shown = {table.game_column: f"g.{table.game_column}"} | {column: f'r."{column}"' for column in own}
        for part, (name, columns) in zip(sets, self._sets.items(), strict=True):
            values = {column: table.columns[column] for column in columns}
            tx.create(part, {"game": "INTEGER", "n": "INTEGER", **values}, ["game", "n"], True)
            # Unlike a join, a subquery costs nothing to a query that leaves its column alone.
            shown |= {each: f'(SELECT "{each}" FROM {part} WHERE game = r.game AND n = r.{name})' for each in columns}
        selected = ", ".join(f'{shown[column]} AS "{column}"' for column in table.columns)
        tx.rows(f"CREATE VIEW {table.name} AS SELECT {selected} FROM {games} AS g JOIN {rows} AS r ON r.game = g.n")

    def exists(self, connection: Sql, tables: set[str]) -> bool:
        return tables.issuperset(self.parts) and bool(connection.columns(self.table.name))

    def prepared(self, rows: Sequence[Row]) -> tuple[str, list[list[Any]], list[list[Any]]]:
        """The game, the columns of its rows, and each of its sets of values in order."""
        columns, sets = [list(map(getter, rows)) for getter in self._own_getters], []
        for getter in self._set_getters:
            numbers: dict[Any, int] = defaultdict(count().__next__)
            columns.append(list(map(numbers.__getitem__, map(getter, rows))))
            sets.append(list(numbers))
        return rows[0][0], columns, sets

    def insert(self, tx: Sql, games: Sequence[Any]) -> None:
        numbered, rows, *parts = self.parts
        for game, columns, sets in games:
            tx.rows(f"INSERT INTO {numbered} VALUES (NULL, ?)", [game])
            number = repeat(tx.value("SELECT last_insert_rowid()"))
            tx.insert(rows, ["game", *self._own, *self._sets], zip(number, *columns, strict=False))
            for part, names, values in zip(parts, self._sets.values(), sets, strict=True):
                by_column = zip(*values, strict=True) if len(names) > 1 else [values]
                tx.insert(part, ["game", "n", *names], zip(number, count(), *by_column, strict=False))

    def delete(self, tx: Sql, games: Sequence[str]) -> None:
        theirs = f"FROM {self.parts[0]} WHERE {self.table.game_column} IN ({marks(games)})"
        for part in self.parts[1:]:
            tx.rows(f"DELETE FROM {part} WHERE game IN (SELECT n {theirs})", games)
        tx.rows(f"DELETE {theirs}", games)
