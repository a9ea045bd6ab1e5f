"""Keeping a read model in step with the log.

The follower commits its position together with the rows, remakes the tables game by game while they are in use,
and compares them with a fresh fold.
"""

from __future__ import annotations

import logging
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from kanly.domain.steps import Damaged
from kanly.infra.layouts import Layout, layout_of
from kanly.infra.read_model import Projector, ReadModel
from kanly.infra.store import Logged, Store, decoded
from kanly.infra.store.appending import all_stored
from kanly.infra.store.packing import link_in
from kanly.infra.store.sql import Row, Sql, marks, quoted

log = logging.getLogger("kanly.follower")

# Steps folded for one commit, and games whose fold is kept in memory between commits.
BATCH = 4000
REMEMBERED = 500

_BOOKKEEPING = {
    # `rebuilt_to` is NULL unless a rebuild is under way: then it is the last game remade, or '' before the first.
    # `link` is that of the step at `position`.
    "kanly_followers": (
        "model TEXT PRIMARY KEY, version BIGINT NOT NULL, position BIGINT NOT NULL, rebuilt_to TEXT, link TEXT"
    ),
    # How many of a game's steps are in a model's rows, and why it has none if the game is damaged.
    "kanly_followed": "model TEXT, game_id TEXT, steps BIGINT NOT NULL, damage TEXT, PRIMARY KEY (game_id, model)",
}


class Difference(NamedTuple):
    model: str
    game: str
    problem: str


@dataclass
class Fold:
    """One game's part in a batch. With `since` 0 its rows take the place of all that the game has."""

    game: UUID
    since: int
    steps: int
    # By table, as its layout has prepared them.
    rows: Mapping[str, Any] = field(default_factory=dict)
    damage: str | None = None
    link: str = ""  # of the last step folded

    def run(
        self, model: str, projector: Projector, states: Sequence[Row], layouts: Mapping[str, Layout] | None = None
    ) -> Fold:
        """Fold these stored steps on, and take the rows of those after `since`. A damaged game has none."""
        if states:
            self.link = link_in(states[-1][1])
        try:
            for step in decoded(self.game, states):
                projector.add(step)
                self.steps = step.originator_version
                if self.steps == self.since:
                    # These rows are stored already.
                    projector.take()
            taken = projector.take().items()
            self.rows = {name: layouts[name].prepared(rows) if layouts else rows for name, rows in taken if rows}
        except Damaged as damaged:
            self.damage = str(damaged)
        except Exception as error:
            # A fault in one game's fold must not stop the others. Only its type is safe to log.
            self.damage = f"Game {self.game} cannot be projected at step {self.steps + 1}: {type(error).__name__}."
        if self.damage:
            log.error(self.damage, extra={"model": model, "game": str(self.game)})
            self.since, self.steps = 0, states[-1][0] if states else 0
        return self


def steps_followed(store: Store, game: UUID) -> int:
    """The most steps of a game that any read model has seen. A chain alone cannot show that its end is gone."""
    with store.db.read() as connection:
        if "kanly_followed" not in connection.tables():
            return 0
        return connection.value("SELECT MAX(steps) FROM kanly_followed WHERE game_id = ?", [str(game)]) or 0


def games_followed(store: Store) -> dict[str, tuple[int, int]]:
    """By game, the most steps that a read model has seen, and how many models could not fold it."""
    with store.db.read() as connection:
        if "kanly_followed" not in connection.tables():
            return {}
        rows = connection.rows("SELECT game_id, MAX(steps), COUNT(damage) FROM kanly_followed GROUP BY game_id")
    return {game: (steps, faults) for game, steps, faults in rows}


class Follower:
    """Keeps one read model. Any number may run at once, in any processes; one object is for one thread.

    Folding happens outside the transaction, so that a writer of steps never waits for it. The commit goes ahead
    only if nobody has moved the model meanwhile.
    """

    def __init__(self, store: Store, model: ReadModel) -> None:
        self.store, self.model = store, model
        self._layouts = {table.name: layout_of(table, store.db.kind) for table in model.tables}
        self._remembered: OrderedDict[UUID, tuple[Fold, Projector]] = OrderedDict()

    def catch_up(self, progress: Callable[[int], None] = lambda steps: None) -> None:
        """Bring the model up to the present end of the log, first rebuilding it if it is missing or outdated."""
        self.prepare()
        head = self.store.head()
        progress(self.advance())
        while (place := self._place())[1] is not None or place[0] < min(head, self.store.head()):
            progress(self.advance())

    def rebuild(self, progress: Callable[[int], None] = lambda steps: None) -> None:
        """Remake every game's rows, or go on with a rebuild that was cut short. Readers always find whole games."""
        self.begin_rebuild()
        self.catch_up(progress)

    def begin_rebuild(self) -> str:
        """Gives the last game that is remade already, or '' if there is none."""
        self.prepare()
        end = self.store.end()
        with self.store.db.write(lock=self.model.name) as tx:
            position, rebuilt_to = self._place(tx)
            if rebuilt_to is None:
                # The rebuild covers a backlog too, so following it would fold it twice. A short one is followed all
                # the same, or games in play would lag until their turn came.
                if end[0] - position > BATCH:
                    self._move_to(tx, *end)
                tx.rows("UPDATE kanly_followers SET rebuilt_to = '' WHERE model = ?", [self.model.name])
        return str(rebuilt_to or "")

    def prepare(self) -> None:
        """Start again with empty tables if one is missing or the model's version has changed."""
        with self.store.db.read() as connection:
            if self._is_current(connection) and "link" in connection.columns("kanly_followers"):
                return
        (head, link), name = self.store.end(), self.model.name
        with self.store.db.write(lock="schema") as tx:
            if not _BOOKKEEPING.keys() <= tx.tables():
                for table_name, columns in _BOOKKEEPING.items():
                    tx.rows(f"DROP TABLE IF EXISTS {table_name}")
                    tx.rows(f"CREATE TABLE {table_name} ({columns})")
            elif "link" not in tx.columns("kanly_followers"):
                tx.rows("ALTER TABLE kanly_followers ADD COLUMN link TEXT")
        with self.store.db.write(lock=name) as tx:
            if self._is_current(tx):
                return
            for layout in self._layouts.values():
                layout.create(tx)
            tx.rows("DELETE FROM kanly_followed WHERE model = ?", [name])
            tx.rows("DELETE FROM kanly_followers WHERE model = ?", [name])
            tx.rows("INSERT INTO kanly_followers VALUES (?, ?, ?, ?, ?)", [name, self.model.version, head, "", link])
        self.model.created(self.store)

    def advance(self) -> int:
        """Fold a batch of new steps, and one of a rebuild if there is one. Returns how many steps that was."""
        with self.store.db.patience.extended():
            rebuilt_to = self._place()[1]
            return self._follow() + (0 if rebuilt_to is None else self._remake(rebuilt_to))

    def behind(self) -> int:
        """How far the model's position is from the end of the log."""
        position: int = self._place()[0]
        return max(self.store.head() - position, 0)

    def rebuilding(self) -> bool:
        return self._place()[1] is not None

    def never_built(self) -> bool:
        """Whether the database has no trace of the model: neither one of its tables nor a position."""
        with self.store.db.read() as connection:
            tables = connection.tables()
            if any(tables.intersection([name, *layout.parts]) for name, layout in self._layouts.items()):
                return False
            sql = "SELECT 1 FROM kanly_followers WHERE model = ?"
            return "kanly_followers" not in tables or not connection.rows(sql, [self.model.name])

    def damaged(self) -> dict[str, str]:
        """The games that have no rows, each with the step at which it is damaged."""
        sql = "SELECT game_id, damage FROM kanly_followed WHERE model = ? AND damage IS NOT NULL"
        return dict(self.store.db.rows(sql, [self.model.name]))

    def check(self, progress: Callable[[int], None] = lambda steps: None) -> Iterator[Difference]:
        """Compare the stored rows with a fresh fold of the same steps. Changes nothing; lagging is no difference."""
        name = self.model.name
        with self.store.db.read() as connection:
            current = self._is_current(connection)
        if not current:
            if self.store.head() and not self.never_built():
                yield Difference(name, "", "its tables are missing or outdated")
            return
        position, rebuilt_to = self._place()
        if rebuilt_to is not None:
            yield Difference(name, "", "a rebuild is unfinished")
            return
        known = set()
        for game in self.store.ids():
            known.add(str(game))
            steps, stored = self._stored(game)
            if steps < (due := self.store.length_at(game, position)):
                yield Difference(name, str(game), f"it has {steps} of the {due} steps that it has passed")
            fresh = Fold(game, 0, 0)
            if steps:
                fresh.run(name, self.model.projector(game), self.store.states(game, 0, steps))
            if fresh.damage:
                yield Difference(name, str(game), fresh.damage)
            else:
                for table, rows in stored.items():
                    if Counter(rows) != Counter(map(tuple, fresh.rows.get(table, ()))):
                        yield Difference(name, str(game), f"its rows in {table} differ from a fresh fold")
            progress(steps)
        for holder, stray in self._strays(known):
            yield Difference(name, stray, f"{holder.table.name} has rows of a game that is not in the log")

    def _is_current(self, connection: Sql) -> bool:
        tables = connection.tables()
        if not (tables.issuperset(_BOOKKEEPING) and all(e.exists(connection, tables) for e in self._layouts.values())):
            return False
        version = connection.value("SELECT version FROM kanly_followers WHERE model = ?", [self.model.name])
        return bool(version == self.model.version)

    def _place(self, tx: Sql | None = None) -> Row:
        sql = "SELECT position, rebuilt_to FROM kanly_followers WHERE model = ? AND version = ?"
        for place in (tx or self.store.db).rows(sql, [self.model.name, self.model.version]):
            return place
        raise LookupError(f"The read model {self.model.name} was dropped or replaced by another version.")

    def _followed(self, games: Iterable[UUID], tx: Sql | None = None) -> dict[str, Row]:
        ids = [str(game) for game in games]
        sql = f"SELECT game_id, steps, damage FROM kanly_followed WHERE model = ? AND game_id IN ({marks(ids)})"
        rows = (tx or self.store.db).rows(sql, [self.model.name, *ids]) if ids else []
        return {game: (steps, damage) for game, steps, damage in rows}

    def _move_to(self, tx: Sql, position: int, link: str | None) -> None:
        tx.rows("UPDATE kanly_followers SET position = ?, link = ? WHERE model = ?", [position, link, self.model.name])

    def _follow(self) -> int:
        sql = "SELECT position, link FROM kanly_followers WHERE model = ?"
        ((position, link),) = self.store.db.rows(sql, [self.model.name])
        page = self.store.page_after(position, link, BATCH)
        if page is None:
            # Steps were taken out of the log. Going through it again folds only those that the model lacks.
            with self.store.db.write(lock=self.model.name) as tx:
                if self._place(tx)[0] == position:
                    self._move_to(tx, 0, None)
            return self._follow()
        if not page:
            return 0
        reached = {entry.game: entry.number for entry in page}
        followed, going_on = self._followed(reached), []
        for game, upto in reached.items():
            steps, damage = followed.get(str(game), (0, None))
            if steps < upto and not damage:
                going_on.append(self._fold_on(game, steps, upto))
        folds = [fold for fold, _ in going_on]
        with self.store.db.write(lock=self.model.name) as tx:
            if self._place(tx)[0] != position or self._followed(reached, tx) != followed:
                return 0
            if not self._still_stored(tx, page[-1:], folds):
                return 0
            self._write(tx, folds)
            self._move_to(tx, page[-1].position, page[-1].link)
        self._remembered.update((fold.game, (fold, projector)) for fold, projector in going_on if not fold.damage)
        while len(self._remembered) > REMEMBERED:
            self._remembered.popitem(last=False)
        return len(page)

    def _remake(self, rebuilt_to: str) -> int:
        folds: list[Fold] = []
        reached, steps = None, 0
        for game in self.store.ids(after=UUID(rebuilt_to) if rebuilt_to else None):
            folds.append(self._whole(game))
            steps += folds[-1].steps
            if steps >= BATCH:
                reached = str(game)
                break
        return steps if self.remade(folds, rebuilt_to, reached) else 0

    def remade(self, folds: Sequence[Fold], after: str, reached: str | None) -> bool:
        """Store the folds of the games between these two, or with None of all the rest. False if none is wanted."""
        strays = [] if reached else list(self._strays(set(map(str, self.store.ids()))))
        with self.store.db.write(lock=self.model.name) as tx:
            done = self._place(tx)[1]
            # Others may be at the same rebuild, and have got part or all of the way through these.
            if done is None or done < after or (reached and done >= reached) or not self._still_stored(tx, (), folds):
                return False
            followed = self._followed([fold.game for fold in folds], tx)
            # A game in play has moved on, and the follower has already passed those steps.
            moved = {f.game for f in folds if followed.get(str(f.game), (0,))[0] > f.steps and not f.damage}
            self._write(tx, [self._whole(fold.game) if fold.game in moved else fold for fold in folds])
            for layout, stray in strays:
                layout.delete(tx, [stray])
            tx.rows("UPDATE kanly_followers SET rebuilt_to = ? WHERE model = ?", [reached, self.model.name])
        return True

    def fold(self, start: Fold, projector: Projector, states: Sequence[Row]) -> Fold:
        return start.run(self.model.name, projector, states, self._layouts)

    def _whole(self, game: UUID) -> Fold:
        return self.fold(Fold(game, 0, 0), self.model.projector(game), self.store.states(game))

    def _fold_on(self, game: UUID, since: int, upto: int) -> tuple[Fold, Projector]:
        """The rows that steps `since` + 1 to `upto` give, from the last batch's projector if that still holds."""
        if game in self._remembered:
            known, projector = self._remembered.pop(game)
            states = self.store.states(game, known.steps - 1, upto) if known.steps <= since else []
            if states and link_in(states[0][1]) == known.link:
                return self.fold(Fold(game, since, known.steps), projector, states[1:]), projector
        projector = self.model.projector(game)
        return self.fold(Fold(game, since, 0), projector, self.store.states(game, 0, upto)), projector

    def _still_stored(self, tx: Sql, read: Sequence[Logged], folds: Sequence[Fold]) -> bool:
        """False if the database has gone back in time, or a game was rescued, since these steps were read."""
        steps = {(each.game.hex, each.number, each.link) for each in read}
        steps |= {(fold.game.hex, fold.steps, "" if fold.damage else fold.link) for fold in folds if fold.steps}
        return all_stored(tx, list({step[:2]: step for step in steps}.values()))

    def _write(self, tx: Sql, folds: Sequence[Fold]) -> None:
        if not folds:
            return
        for table, layout in self._layouts.items():
            replace = layout.table.replace
            if stale := [str(fold.game) for fold in folds if not fold.since or (replace and table in fold.rows)]:
                layout.delete(tx, stale)
            if rows := [fold.rows[table] for fold in folds if table in fold.rows]:
                layout.insert(tx, rows)
        name, ids = self.model.name, [str(fold.game) for fold in folds]
        tx.rows(f"DELETE FROM kanly_followed WHERE model = ? AND game_id IN ({marks(ids)})", [name, *ids])
        progress = [(name, str(fold.game), fold.steps, fold.damage) for fold in folds]
        tx.insert("kanly_followed", ("model", "game_id", "steps", "damage"), progress)
        for fold in folds:
            fold.rows = {}

    def _stored(self, game: UUID) -> tuple[int, dict[str, list[Row]]]:
        """A game's rows, and how many steps they stand for, read while no follower can move them."""
        with self.store.db.write(lock=self.model.name) as tx:
            steps = self._followed([game], tx).get(str(game), (0,))[0]
            return steps, {
                t.name: tx.rows(f'SELECT {quoted(t.columns)} FROM {t.name} WHERE "{t.game_column}" = ?', [str(game)])
                for t in self.model.tables
            }

    def _strays(self, known: set[str]) -> Iterator[tuple[Layout, str]]:
        for layout in self._layouts.values():
            with self.store.db.read() as connection:
                games = layout.games(connection)
            for game in games:
                # It may have been created since `known` was listed.
                if game not in known and not self.store.has(game):
                    yield layout, game
