"""Stored games: in a database, or in an exported file."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from eventsourcing.persistence import IntegrityError

from kanly.domain.steps import Step
from kanly.infra.judging.exports import read_export
from kanly.infra.judging.lookup import BadInput
from kanly.infra.library.game import Game, replayed
from kanly.infra.store import Store


class Archive:
    """The games of a database. Each is read as a copy, so playing on changes nothing that is stored."""

    def __init__(self, db: str) -> None:
        self._db, self._store = db, Store(db)

    @property
    def ids(self) -> list[str]:
        """Oldest first."""
        return [str(game.id) for game in self._store.games()]

    def game(self, id: str, step: int | None = None) -> Game:
        """By its id or a unique prefix; as it was after `step`, if given."""
        return _at(replayed(self._store.steps(self._store.resolve(id))), step)

    def finished(self, after: int = 0) -> Iterator[tuple[int, Game]]:
        """Games in the order in which they ended, each with its cursor. Pass the last one to get only newer games."""
        from kanly.infra.judging.finished import finished_after

        more = True
        while more:
            page = finished_after(self._store, after, 200)
            yield from ((each.cursor, self.game(str(each.game))) for each in page.games)
            after, more = page.cursor, page.more

    def query(self, sql: str, *, timeout: float = 30, max_rows: int = 200_000) -> list[dict[str, Any]]:
        """As `kanly query`: one SELECT on the analyst tables, brought up to date first."""
        from kanly.infra.history.limits import Limits
        from kanly.infra.history.output import as_objects
        from kanly.infra.history.query import bring_up_to_date, select

        for left_out in bring_up_to_date(self._store, sql):
            warnings.warn(left_out, stacklevel=2)
        return as_objects(select(self._db, sql, Limits(timeout, max_rows)))

    def add(self, game: Game) -> None:
        """Store a finished game, for `kanly query`, `kanly export` and the rest to read."""
        if not game.over:
            raise BadInput("Only a finished game can be added; pickle one that is still being played.")
        try:
            self._store.save(game.clone()._engine)
        except IntegrityError:
            raise BadInput(f"Game {game.id} is stored already. A clone has the id of its original.") from None

    def close(self) -> None:
        self._store.close()

    def __getitem__(self, id: str) -> Game:
        return self.game(id)

    def __iter__(self) -> Iterator[Game]:
        return map(self.game, self.ids)

    def __len__(self) -> int:
        return self._store.size()[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open(db: str | os.PathLike[str] = "kanly.db", *, create: bool = False) -> Archive:
    """An SQLite file or a postgresql:// URL. A missing file is made only with `create`."""
    db = os.fspath(db)
    if not create and "://" not in db and not Path(db).expanduser().exists():
        raise FileNotFoundError(f"There is no database at {db}; pass create=True to make one.")
    return Archive(db)


def read(path: str | os.PathLike[str], step: int | None = None) -> Game:
    """The game in an export, with its chain checked; as it was after `step`, if given."""
    file = read_export(Path(path))
    steps = [Step.read(file.header.game, number, *claim) for number, claim in enumerate(file.claims(), 1)]
    if len(steps) < file.header.steps:
        raise BadInput(f"{file.name} stops after {len(steps)} of its {file.header.steps} steps.")
    return _at(replayed(steps), step)


def _at(game: Game, step: int | None) -> Game:
    return game if step is None else game.at(step)
