"""A user's own read model: one more analyst table, installed by entry point."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, ClassVar
from uuid import UUID

import msgspec

from kanly.domain.steps import Step
from kanly.projections.history.fold import Rows
from kanly.projections.history.projector import HistoryProjector
from kanly.projections.history.schema import AnalystTable, Column, Kind
from kanly.projections.history.tables import TABLES

log = logging.getLogger("kanly.read_models")

GROUP = "kanly.read_models"
# Making a table drops any other of its name, so a user's can never bear one of kanly's.
PREFIX = "custom_"
_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
_KINDS: dict[object, Kind] = {str: Kind.TEXT, int: Kind.INTEGER, float: Kind.NUMBER, bool: Kind.FLAG}
_KEY = (Column("game_id", Kind.TEXT, False, "The game."), Column("n", Kind.INTEGER, False, "The row's number in it."))

Game = Mapping[str, list[dict[str, Any]]]


class ReadModel:
    """Subclass it, and name the class in the entry point group `kanly.read_models`.

    An entry point called NAME gives the table `custom_NAME`, with `game_id`, `n` and your `columns`.
    """

    # Each column's name and type: str, int, float or bool. Any may hold None.
    columns: ClassVar[Mapping[str, type]]
    # Raise it when `rows` or `columns` changes, and the table is made again.
    version: ClassVar[int] = 1

    def rows(self, game: Game) -> Iterable[Mapping[str, Any]]:
        """The rows for one finished game. `game` has its rows of each analyst table, as dicts, in order of play."""
        raise NotImplementedError


@cache
def installed() -> dict[str, type[ReadModel]]:
    """By table. One that cannot be loaded is logged and left out."""
    from importlib.metadata import entry_points

    found: dict[str, type[ReadModel]] = {}
    for point in sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)):
        try:
            model = point.load()
            _check(point.name, model)
            if found.setdefault(PREFIX + point.name, model) is not model:
                raise ValueError("another has the same name")
        except (Exception, SystemExit) as error:
            log.error(f"The read model {point.name} ({point.value}) is left out: {type(error).__name__}: {error}")
    return found


def readable_tables() -> list[str]:
    """Those that an analyst's query may read. A user's does not exist until its model is first followed."""
    return [*TABLES, "standings", "league_seats", *installed()]


def table_of(name: str, model: type[ReadModel]) -> AnalystTable:
    columns = (Column(column, _KINDS[kind], True, "") for column, kind in model.columns.items())
    return AnalystTable(name, model.__doc__ or "", (*_KEY, *columns), tuple(column.name for column in _KEY))


def _check(name: str, model: Any) -> None:
    if not (isinstance(model, type) and issubclass(model, ReadModel)):
        raise TypeError("it is no subclass of kanly.ReadModel")
    if type(model.version) is not int or not 0 <= model.version < 2**31:
        raise TypeError("its version is no small whole number")
    for each in (name, *model.columns):
        if not _NAME.fullmatch(each):
            raise ValueError(f"{each!r} is no name of up to 40 small letters, digits and underscores")
    for column, kind in model.columns.items():
        if kind not in _KINDS or column in (key.name for key in _KEY):
            raise TypeError(f"the column {column!r} must be str, int, float or bool, and not called game_id or n")


class CustomProjector:
    """The user's code sees nothing of a game until it is over."""

    def __init__(self, table: str, model: type[ReadModel], game: UUID) -> None:
        self._table, self._model, self._game = table, model, str(game)
        self._history = HistoryProjector(game)

    def add(self, step: Step) -> None:
        self._history.add(step)

    def take(self) -> Rows:
        rows = self._history.take()
        if "events" not in rows:
            return {}
        try:
            made = self._model().rows({name: _as_dicts(TABLES[name], each) for name, each in rows.items()})
            return {self._table: [(self._game, n, *self._values(row)) for n, row in enumerate(made, 1)]}
        except (Exception, SystemExit) as error:
            # The follower notes only the type, for fear of secrets, and a finished game has none.
            log.exception(f"The read model {self._table} failed on game {self._game}.")
            raise RuntimeError from error

    def _values(self, row: Mapping[str, Any]) -> list[Any]:
        """A value that the database refused would hold up every later game."""
        if unknown := row.keys() - self._model.columns.keys():
            raise ValueError(f"{min(unknown)!r} is not among its columns.")
        return [_stored(column, kind, row.get(column)) for column, kind in self._model.columns.items()]


def _stored(column: str, kind: type, value: Any) -> Any:
    if value is None:
        return None
    if kind is str and isinstance(value, str) and b"\0" not in value.encode():
        return str(value)
    if kind is bool and value in (0, 1):
        return int(value)
    if kind in (int, float) and isinstance(value, (int, kind)) and abs(value) < 2**63:
        return kind(value)
    raise ValueError(f"The column {column!r} holds a {kind.__name__}, and cannot take {value!r}.")


def _as_dicts(table: AnalystTable, rows: Iterable[tuple[Any, ...]]) -> list[dict[str, Any]]:
    names = [column.name for column in table.columns]
    dicts = [dict(zip(names, row, strict=True)) for row in rows]
    for name in (column.name for column in table.columns if column.kind is Kind.JSON):
        for row in dicts:
            row[name] = msgspec.json.decode(row[name])
    return dicts
