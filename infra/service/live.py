"""The games that a process holds in memory, and the one way in which it changes them.

The database decides every race. A process decides a command on its own copy and appends the step; if another
step took that number, or the one before it is gone, it throws the copy away, loads the game again and decides afresh.
"""

from __future__ import annotations

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, Protocol, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from eventsourcing.persistence import DataError, IntegrityError, PersistenceError

from kanly.domain.engine.refusal import Refusal
from kanly.domain.steps import Step
from kanly.infra.service.batching import Batcher
from kanly.infra.service.denial import Denied
from kanly.infra.service.live_game import RECENT_STEPS, LiveGame
from kanly.infra.service.uptime import Uptime
from kanly.infra.stamps import now_ms
from kanly.infra.store import Logged, Store
from kanly.infra.store.sql import Row, Statement

__all__ = ["Append", "LiveGame", "LiveGames"]

T = TypeVar("T")

ATTEMPTS = 50
# With the database's own limit for what comes before and after, a request is answered within 15 seconds.
QUEUE_SECONDS = 8
PAGE = 2000


class Place:
    """A game's lock, and the streams to wake when it moves. It lasts as long as anybody uses it."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.live: LiveGame | None = None
        self.listeners: set[asyncio.Event] = set()
        # The latest stored step that this process has had in its copy.
        self.steps, self.link = 0, ""
        # The database may have other steps than the copy.
        self.in_doubt = False

    @property
    def at_rest(self) -> LiveGame | None:
        """The copy, if it can be read here and now without the lock: that is, until the reader next awaits."""
        return None if self.in_doubt or self.lock.locked() else self.live

    def wake(self) -> None:
        for listener in self.listeners:
            listener.set()


class Append(NamedTuple):
    steps: Sequence[Step]
    also: Sequence[Statement] = ()


class Timekeeper(Protocol):
    beat: Batcher[None, None]

    def on_step(self, live: LiveGame) -> None:
        """The game has a step from this process, or has turned out to be other than it was."""

    async def run_out(self, live: LiveGame, by: int) -> None:
        """Execute the default of each prompt whose deadline had come by this time."""


class LiveGames:
    timekeeper: Timekeeper

    def __init__(self, store: Store, capacity: int, uptime: Uptime) -> None:
        self._store, self._capacity, self._uptime = store, capacity, uptime
        self._places: WeakValueDictionary[UUID, Place] = WeakValueDictionary()
        self._loaded: OrderedDict[UUID, Place] = OrderedDict()
        self._append = Batcher[Append, None](self._append_all)
        self.length = Batcher[UUID, int](self._lengths)
        self._lines = Batcher[tuple[UUID, int], list[Row]](self._lines_from)
        # How far the log has been looked at, and the copies that have moved since. None after a look that failed.
        self._looked_to: tuple[int, str | None] | None = store.end()
        self._moved: set[UUID] = set()
        self._refreshing: dict[UUID, asyncio.Task[None]] = {}

    def __len__(self) -> int:
        return len(self._loaded)

    def __contains__(self, game: UUID) -> bool:
        return game in self._loaded

    async def close(self) -> None:
        if self._refreshing:
            await asyncio.wait(self._refreshing.values())
        for batcher in (self._append, self.length, self._lines):
            batcher.close()

    def place(self, game: UUID) -> Place:
        return self._places.get(game) or self._places.setdefault(game, Place())

    async def append(self, append: Append) -> None:
        began = now_ms()
        try:
            if self._uptime.has_jumped(began):
                # A clock that starts at a time which no beat has seen could not be told from one an hour too long.
                await self.timekeeper.beat(None)
            await self._append(append)
        except PersistenceError as error:
            if not isinstance(error, IntegrityError | DataError):
                self._uptime.write_failed(began)
            raise

    def on_step(self, live: LiveGame) -> None:
        self.timekeeper.on_step(live)

    def give_way(self, game: UUID) -> None:
        """Let this be the first game to leave memory."""
        if game in self._loaded:
            self._loaded.move_to_end(game, last=False)

    @asynccontextmanager
    async def reading(self, game: UUID, *, latest: bool = True) -> AsyncIterator[LiveGame]:
        """The game, locked. With `latest` it has every step that any process had acknowledged by now.

        That takes one trip whether or not there is a new step, or the time of a reply would show a hidden one.
        """
        place, lines = self.place(game), None
        if latest and place.steps and (place.live or place.lock.locked()):
            lines = await self._lines((game, place.steps))
        await _acquire(place.lock)
        try:
            place.in_doubt |= latest and lines is None
            yield await self._load(game, place, lines)
        finally:
            place.lock.release()

    async def change(self, game: UUID, decide: Callable[[LiveGame], Awaitable[T]]) -> T:
        """Call `decide`, which may execute commands, and return once their steps are durable.

        It may be called more than once. A refusal, or a result with no step, stands only if it was decided on the
        game's latest step. A deadline that had passed when the call was made comes first.
        """
        place, arrived = self.place(game), now_ms()
        await _acquire(place.lock)
        try:
            for _ in range(ATTEMPTS):
                live = await self._load(game, place)
                began = live.game.position.turn, live.game.position.phase
                # Until its step is stored the copy cannot be trusted, so any failure leaves the place empty.
                place.live = None
                try:
                    if arrived:
                        await self.timekeeper.run_out(live, arrived)
                except PersistenceError:
                    raise
                except Exception:
                    # A fault in a default must not lock out the seat or the judge. The worker meets it, and logs it.
                    arrived = 0
                    continue
                if live.game.pending_steps:
                    await self._commit(place, live, *began)
                    continue
                try:
                    result = await decide(live)
                except (Refusal, Denied):
                    if await self._stands(place, live):
                        raise
                    continue
                if await (self._commit(place, live, *began) if live.game.pending_steps else self._stands(place, live)):
                    return result
        finally:
            place.lock.release()
        raise Denied(503, "busy", "The game is moving too fast for this command. Send it again.")

    async def look_around(self) -> None:
        """Bring the copies up to date with what other processes appended, and with what the database has lost."""
        moved, self._moved = self._moved, set()
        looked_to, self._looked_to = self._looked_to, None
        page, self._looked_to = await asyncio.to_thread(self._read_log, looked_to)
        latest = {entry.game: entry.link for entry in page or ()}
        for game in list(self._places) if page is None else moved | latest.keys():
            if (place := self._places.get(game)) and place.link != latest.get(game):
                place.in_doubt = True
                if game not in self._refreshing:
                    self._refreshing[game] = asyncio.create_task(self._refresh(game, place))

    async def _refresh(self, game: UUID, place: Place) -> None:
        """Doing it now, not when somebody asks, keeps a hidden step out of the time that their reply takes."""
        try:
            # Whoever asks next meets the same failure, and is told of it.
            with suppress(Exception):
                async with place.lock:
                    while place.live and place.in_doubt:
                        (await self._load(game, place, used=False)).game.blocking_prompts("")
            if place.in_doubt or not place.live:
                place.wake()
        finally:
            del self._refreshing[game]

    async def _load(self, game: UUID, place: Place, lines: list[Row] | None = None, *, used: bool = True) -> LiveGame:
        if place.live and place.in_doubt:
            place.in_doubt = False
            try:
                lines = await self._lines((game, place.steps))
            except BaseException:
                place.in_doubt = True
                raise
        live, place.live = place.live, None
        if live and lines is not None:
            short = len(lines) <= RECENT_STEPS
            if not (live.catch_up(lines) if short else await asyncio.to_thread(live.catch_up, lines)):
                live = None
        if live is None:
            place.in_doubt = False
            live = await asyncio.to_thread(LiveGame.load, self._store, game)
        went_back = place.steps and not live.has(place.steps, place.link)
        self._keep(place, live, used=used)
        if went_back:
            self.on_step(live)
        return live

    async def _commit(self, place: Place, live: LiveGame, turn: int, phase: str) -> bool:
        """False if the database has other steps than those that these were decided on."""
        steps, also, live.also = live.game.collect_steps(), live.also, []
        try:
            await self.append(Append(steps, also))
        except IntegrityError:
            return False
        for step in steps:
            live.note(step, turn, phase)
        live.ours = True
        self._keep(place, live)
        self.on_step(live)
        return True

    async def _stands(self, place: Place, live: LiveGame) -> bool:
        """Whether the copy, on which nothing is to be stored, was up to date."""
        if live.game.pending_steps:
            return True
        live.also, place.live, place.in_doubt, link = [], live, True, place.link
        return (await self._load(live.game.id, place)).game.record.link == link

    def _keep(self, place: Place, live: LiveGame, *, used: bool = True) -> None:
        game, link = live.game.id, live.game.record.link
        place.live, self._loaded[game] = live, place
        if place.link != link:
            place.steps, place.link = live.game.version, link
            place.wake()
            self._moved.add(game)
        if used:
            self._loaded.move_to_end(game)
        while len(self._loaded) > self._capacity and (idle := self._longest_idle()):
            self._loaded.pop(idle).live = None

    def _longest_idle(self) -> UUID | None:
        return next((game for game, place in self._loaded.items() if not place.lock.locked()), None)

    def _append_all(self, appends: Sequence[Append]) -> list[Exception | None]:
        """One commit, and so one wait for the disk, for the steps of many games."""
        try:
            steps = [step for append in appends for step in append.steps]
            self._store.save(*steps, also=[statement for append in appends for statement in append.also])
        except (IntegrityError, DataError) as refused:
            return [refused] if len(appends) == 1 else [self._append_all([append])[0] for append in appends]
        return [None] * len(appends)

    def _lengths(self, games: Sequence[UUID]) -> list[int]:
        found = self._store.lengths(games)
        return [found.get(game, 0) for game in games]

    def _lines_from(self, wanted: Sequence[tuple[UUID, int]]) -> list[list[Row]]:
        found = self._store.lines_from(dict(sorted(wanted, reverse=True)))
        return [[line for line in found[game] if line[0] >= first] for game, first in wanted]

    def _read_log(self, after: tuple[int, str | None] | None) -> tuple[list[Logged] | None, tuple[int, str | None]]:
        """The steps after this one, or None if it cannot be told what has changed; and where to go on from."""
        page = self._store.page_after(*after, PAGE) if after else None
        if after is None or page is None:
            return None, self._store.end()
        return page, (page[-1].position, page[-1].link) if page else after


async def _acquire(lock: asyncio.Lock) -> None:
    if not lock.locked():
        await lock.acquire()
        return
    try:
        async with asyncio.timeout(QUEUE_SECONDS):
            await lock.acquire()
    except TimeoutError:
        raise Denied(503, "busy", "The game is waiting for the database. Send it again, with the same key.") from None
