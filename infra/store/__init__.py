"""The log of steps, kept by the `eventsourcing` library in SQLite or PostgreSQL."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.persistence import ApplicationRecorder, JSONTranscoder, Mapper, PersistenceError, StoredEvent
from eventsourcing.utils import Environment, EnvType

from kanly.domain.game import Game
from kanly.domain.record import FINISHED
from kanly.domain.steps import Damaged, Step, link_of, split_line
from kanly.domain.table.events import GameFinished
from kanly.domain.upcasting import FORMAT, NewerFormat
from kanly.infra.stamps import now_ms
from kanly.infra.store import holds, words
from kanly.infra.store.appending import StoredStep, append, as_uuid
from kanly.infra.store.packing import HEAD, line_in, link_in, packed, unpacked
from kanly.infra.store.sql import LOCKS, LOG, Database, Row, Statement, UnusableDatabase, marks

__all__ = ["DAMAGED", "Listed", "Logged", "Store", "UnknownGame", "UnusableDatabase"]

DAMAGED = "damaged"
DECODED_AT_ONCE = 64

_SET_ASIDE = """CREATE TABLE IF NOT EXISTS kanly_set_aside (
    game_id TEXT NOT NULL, rescue BIGINT NOT NULL, step BIGINT NOT NULL, at BIGINT NOT NULL, state BYTEA,
    PRIMARY KEY (game_id, rescue, step))"""
_TABLES = {"kanly_words": words.TABLE, "kanly_holds": holds.TABLE, "kanly_set_aside": _SET_ASIDE}


class UnknownGame(LookupError):
    """No game has this id or prefix, or more than one has."""


class Listed(NamedTuple):
    id: UUID
    status: str
    steps: int


class Logged(NamedTuple):
    """Where a step stands in the log of all games."""

    position: int
    game: UUID
    number: int
    link: str


class StepMapper(Mapper[UUID]):
    """A step comes back exactly as it was chained."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        step: Step = domain_event
        return StoredStep(step.originator_id, step.originator_version, Step.TOPIC, packed(step), step.follows)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        game = as_uuid(stored_event.originator_id)
        return Step.read(game, stored_event.originator_version, *unpacked(stored_event.state))


class Store(Application[UUID]):
    """`save(game)` appends the game's pending steps, all or none.

    A lost race is an IntegrityError, and so is a step whose predecessor the database no longer has.
    `save(game, also=[(sql, params)])` commits those statements with them.
    """

    name = "kanly"

    def __init__(self, db: str) -> None:
        self.db = _open(db)
        self.words = words.Words(self.db)
        super().__init__()
        try:
            self._check_format()
        except PersistenceError as error:
            raise UnusableDatabase(f"Cannot use {db if self.db.kind == 'sqlite' else 'PostgreSQL'}: {error}") from error

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """The library would read the process's environment, where a stray variable could turn on snapshots."""
        return Environment(name, {})

    def construct_mapper(self) -> Mapper[UUID]:
        return StepMapper(JSONTranscoder())

    def construct_recorder(self) -> ApplicationRecorder:
        return self.db.recorder

    def close(self) -> None:
        super().close()
        self.db.close()

    def steps(self, game: UUID, after: int = 0, upto: int | None = None) -> list[Step]:
        return list(decoded(game, self.states(game, after, upto)))

    def lines(self, game: UUID, after: int = 0, upto: int | None = None) -> list[Row]:
        """Each step's number and its line, sound or not."""
        return [(number, line_in(state)) for number, state in self.states(game, after, upto)]

    def states(self, game: UUID, after: int = 0, upto: int | None = None) -> list[Row]:
        """Each step's number and stored bytes. The recorder's own read would make an object of each."""
        return self.db.rows(
            f"SELECT originator_version, {self.db.state} FROM {LOG} WHERE originator_id = ?"
            " AND originator_version > ? AND originator_version <= ? ORDER BY originator_version",
            [game.hex, after, 2**62 if upto is None else min(upto, 2**62)],
        )

    def lines_from(self, firsts: Mapping[UUID, int]) -> dict[UUID, list[Row]]:
        """The lines of many games in one trip, each from the given step on."""
        found: dict[UUID, list[Row]] = {game: [] for game in firsts}
        wanted = " OR ".join(["(originator_id = ? AND originator_version >= ?)"] * len(firsts))
        sql = f"SELECT originator_id, originator_version, {self.db.state} FROM {LOG} WHERE {wanted} ORDER BY 2"
        params = [each for game, first in firsts.items() for each in (game.hex, first)]
        for game, number, state in self.db.rows(sql, params):
            found[as_uuid(game)].append((number, line_in(state)))
        return found

    def checked_lines(self, game: UUID, secret: str, after: int, upto: int) -> list[Row]:
        """Lines, with each link checked. For a game that is known to have `upto` steps; it folds nothing."""
        lines: dict[int, bytes] = dict(self.lines(game, max(after - 1, 0), upto))
        key, link = bytes.fromhex(secret), ""
        for number in range(max(after, 1), upto + 1):
            if number not in lines:
                raise Damaged(game, number, "it is missing or out of order")
            previous, (link, written) = link, split_line(lines[number])
            if number > after and link != link_of(key, previous, written):
                raise Damaged(game, number, "its link does not follow from the chain")
        return [line for line in lines.items() if line[0] > after]

    def load(self, game: UUID, at: int | None = None) -> Game:
        """Replay a game, checking its chain; as it was after step `at`, if given."""
        loaded = Game.replay(None, decoded(game, self.states(game, upto=at)))
        if loaded is None:
            raise UnknownGame(f"There is no game {game}.")
        return loaded

    def resolve(self, prefix: str) -> UUID:
        """The one game whose id starts so."""
        digits, found = prefix.strip().lower().replace("-", ""), []
        if re.fullmatch("[0-9a-f]{1,32}", digits):
            found = self.db.rows(
                f"SELECT originator_id FROM {LOG} WHERE originator_id BETWEEN ? AND ? AND originator_version = 1"
                " ORDER BY originator_id LIMIT 2",
                [digits.ljust(32, "0"), digits.ljust(32, "f")],
            )
        ids = [as_uuid(game) for (game,) in found]
        if not ids:
            raise UnknownGame(f"There is no game {prefix}.")
        if len(ids) > 1:
            raise UnknownGame(f"More than one game starts with {prefix}, such as {ids[0]} and {ids[1]}.")
        return ids[0]

    def ids(self, after: UUID | None = None) -> Iterator[UUID]:
        """Every game in order of id, found by one hop along the index each."""
        sql = f"SELECT originator_id FROM {LOG} WHERE originator_id > ? ORDER BY originator_id LIMIT 1"
        while found := self.db.value(sql, [after.hex if after else "0" * 32]):
            yield (after := as_uuid(found))

    def lengths(self, games: Sequence[UUID]) -> dict[UUID, int]:
        """How many steps each game has. Unknown games are left out."""
        rows = self.db.rows(
            f"SELECT originator_id, (SELECT MAX(originator_version) FROM {LOG} WHERE originator_id = f.originator_id)"
            f" FROM {LOG} AS f WHERE originator_version = 1 AND originator_id IN ({marks(games)})",
            [game.hex for game in games],
        )
        return {as_uuid(game): steps for game, steps in rows}

    def length_at(self, game: UUID, position: int) -> int:
        """How many steps a game had when the log ended at `position`."""
        sql = f"SELECT MAX(originator_version) FROM {LOG} WHERE originator_id = ? AND {self.db.position} <= ?"
        return self.db.value(sql, [game.hex, position]) or 0

    def has(self, game: str) -> bool:
        """Whether this is the whole id of a stored game."""
        try:
            return str(self.resolve(game)) == game
        except UnknownGame:
            return False

    def is_held(self, game: UUID) -> bool:
        with self.db.read() as connection:
            sql = "SELECT 1 FROM kanly_holds WHERE game_id = ?"
            return bool(connection.columns("kanly_holds") and connection.rows(sql, [str(game)]))

    def set_aside(self, game: UUID, keep: int, then: Sequence[Step] = (), also: Sequence[Statement] = ()) -> int:
        """Move the game's steps after `keep` out of the log, and append `then`. Returns how many were moved.

        Read models and running servers notice, and start again from the steps that are left.
        """
        id, later = str(game), f"FROM {LOG} WHERE originator_id = ? AND originator_version > ?"
        with self.db.write(lock=LOG) as tx:
            rows = tx.rows(f"SELECT originator_version, {self.db.state} {later}", [game.hex, keep])
            rescue = (tx.value("SELECT MAX(rescue) FROM kanly_set_aside WHERE game_id = ?", [id]) or 0) + 1
            moved = [(id, rescue, number, now_ms(), line_in(state)) for number, state in rows]
            tx.insert("kanly_set_aside", ("game_id", "rescue", "step", "at", "state"), moved)
            tx.rows(f"DELETE {later}", [game.hex, keep])
            if "kanly_followers" in tx.tables():
                # Each follower goes through the log again, and finds that it has none of this game.
                for (model,) in tx.rows("SELECT model FROM kanly_followers ORDER BY model"):
                    tx.lock(model)
                tx.rows("UPDATE kanly_followers SET position = 0")
                tx.rows("DELETE FROM kanly_followed WHERE game_id = ?", [id])
            append(tx, [self.mapper.to_stored_event(step) for step in then], also)
        return len(moved)

    def steps_set_aside(self, game: UUID) -> list[Row]:
        """The number and the line of each, in the order of the rescues."""
        with self.db.read() as connection:
            sql = "SELECT step, state FROM kanly_set_aside WHERE game_id = ? ORDER BY rescue, step"
            return connection.rows(sql, [str(game)]) if connection.columns("kanly_set_aside") else []

    def games(self) -> list[Listed]:
        """Every game, oldest first, from the log alone. Only unfinished games are replayed."""
        with self.db.patience.extended():
            rows = self.db.rows(
                f"SELECT originator_id, MAX(originator_version) FROM {LOG}"
                f" GROUP BY originator_id ORDER BY MIN({self.db.position})"
            )
        return [Listed(as_uuid(game), self._status(as_uuid(game), steps), steps) for game, steps in rows]

    def page(self, after: int, limit: int) -> list[Logged]:
        """A page of the log of all games, in the order of their commits."""
        position = self.db.position
        rows = self.db.rows(
            f"SELECT {position}, originator_id, originator_version, substr({self.db.state}, 1, {HEAD}) FROM {LOG}"
            f" WHERE {position} > ? ORDER BY {position} LIMIT ?",
            [after, limit],
        )
        return [Logged(at, as_uuid(game), number, link_in(head)) for at, game, number, head in rows]

    def page_after(self, position: int, link: str | None, limit: int) -> list[Logged] | None:
        """The same, for a reader that saw `link` at `position`. None if the log no longer has it there.

        A position alone proves nothing: a restore takes positions back, and SQLite gives them out again.
        """
        if not position:
            return self.page(0, limit)
        page = self.page(position - 1, limit + 1)
        return page[1:] if page and (page[0].position, page[0].link) == (position, link) else None

    def end(self) -> tuple[int, str | None]:
        """The position and the link of the latest step of any game."""
        head = self.head()
        return next(((last.position, last.link) for last in self.page(head - 1, 1)), (0, None))

    def size(self) -> tuple[int, int]:
        """How many games and steps there are."""
        ((games, steps),) = self.db.rows(f"SELECT COUNT(DISTINCT originator_id), COUNT(*) FROM {LOG}")
        return games, steps

    def head(self) -> int:
        """The position of the latest step of any game."""
        return self.recorder.max_notification_id() or 0

    def _status(self, game: UUID, steps: int) -> str:
        try:
            last = self.steps(game, after=steps - 1)[-1]
            if any(isinstance(event, GameFinished) for event in last.body.events):
                return FINISHED
            return self.load(game).record.status
        except Damaged:
            return DAMAGED

    def _check_format(self) -> None:
        with self.db.read() as connection:
            tables = connection.tables()
            found = connection.value("SELECT MAX(format) FROM kanly_format") if "kanly_format" in tables else None
        # Read models drop and make tables with everyday names, such as `games`.
        if "kanly_format" not in tables and (foreign := sorted(tables - {LOG, LOCKS})):
            raise UnusableDatabase(
                f"That database is not kanly's: it has a table {foreign[0]!r}."
                " Give kanly an empty database, or a schema of its own."
            )
        if found is not None and found > FORMAT:
            raise NewerFormat(found)
        if found is None:
            self.make_tables()
        elif found < FORMAT or not _TABLES.keys() <= tables:
            # Somebody who may only read can do without them.
            with suppress(PersistenceError):
                self.make_tables()

    def make_tables(self) -> None:
        """Those that are missing: all in a new database, and the newer ones in that of an earlier version."""
        self.db.create_log()
        with self.db.write(lock="schema") as tx:
            for statement in _TABLES.values():
                tx.rows(statement)
            tx.rows("CREATE TABLE IF NOT EXISTS kanly_format (format BIGINT PRIMARY KEY)")
            tx.rows("INSERT INTO kanly_format VALUES (?) ON CONFLICT DO NOTHING", [FORMAT])


def decoded(game: UUID, states: Sequence[Row]) -> Iterator[Step]:
    """A few at a time, and each stage for all of those, which suits the processor's caches."""
    for start in range(0, len(states), DECODED_AT_ONCE):
        some = [(number, *unpacked(state)) for number, state in states[start : start + DECODED_AT_ONCE]]
        try:
            steps: Iterable[Step] = [Step.read(game, number, link, written) for number, link, written in some]
        except (Damaged, NewerFormat):
            # The steps before that one come first, as one of them may be damaged too.
            steps = (Step.read(game, *each) for each in some)
        yield from steps


def _open(db: str) -> Database:
    """Each driver is imported only when it is needed, so that a command on SQLite starts quickly."""
    scheme, is_url, _ = db.partition("://")
    if is_url and scheme in ("postgresql", "postgres"):
        from kanly.infra.store.postgres import Postgres

        return Postgres(db)
    if is_url or not db.strip():
        raise UnusableDatabase("The database must be a file path or a postgresql:// URL.")
    from kanly.infra.store.sqlite import Sqlite

    return Sqlite(db)
