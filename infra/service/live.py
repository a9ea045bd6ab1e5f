"""The games that a process holds in memory, and the one way in which it changes them.

The database decides every race. A process decides a command on its own copy and appends the step; if another
step took that number, it throws the copy away, loads the game again and decides afresh.
"""

from __future__ import annotations

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast
from uuid import UUID
from weakref import WeakValueDictionary

from eventsourcing.persistence import IntegrityError

from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.steps import Damaged, Step
from kanly.infra.follower import steps_followed
from kanly.infra.seating import BotSeats
from kanly.infra.service.batching import Batcher
from kanly.infra.service.denial import Denied
from kanly.infra.store import Store, UnknownGame
from kanly.infra.store.sql import Statement

T = TypeVar("T")

RECENT_STEPS = 16
ATTEMPTS = 50


class Mark(NamedTuple):
    """All that a feed needs to know of a step to find its place: whom it exists for, and when it began."""

    audience: frozenset[str] | None
    turn: int
    phase: str


_mark = lru_cache(maxsize=4096)(Mark)


class LiveGame:
    """A game in memory. Decoded steps are large, so it keeps a mark of each and only the last few whole."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.marks: list[Mark] = []
        self.recent: deque[Step] = deque(maxlen=RECENT_STEPS)
        # The bots, and the level of each chair when they sat down.
        self.bots: tuple[list[str | None], BotSeats] | None = None
        # Whether this process appended the latest step, and so is the one to move the bots.
        self.ours = False
        # To be committed together with the pending step.
        self.also: list[Statement] = []

    def note(self, step: Step, turn: int, phase: str) -> None:
        self.marks.append(_mark(step.audience(), turn, phase))
        self.recent.append(step)

    def catch_up(self, store: Store, at_least: int) -> None:
        game = self.game
        if not game.version:
            at_least = max(at_least, steps_followed(store, game.id))
        for number, line in store.lines(game.id, after=game.version):
            step, turn, phase = Step.from_line(game.id, number, line), game.position.turn, game.position.phase
            game.fold(step)
            self.note(step, turn, phase)
            self.ours = False
        if game.version < at_least:
            raise Damaged(game.id, game.version + 1, "it is missing")
        if not game.version:
            raise UnknownGame(f"There is no game {game.id}.")

    def recall(self, after: int) -> list[Step] | None:
        """The steps after this many, if they are still in memory."""
        wanted = len(self.marks) - after
        return list(self.recent)[len(self.recent) - wanted :] if wanted <= len(self.recent) else None


class Place:
    """A game's lock, and the streams to wake when it moves. It lasts as long as anybody uses it."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.live: LiveGame | None = None
        self.listeners: set[asyncio.Event] = set()
        # The most steps that the game is known to have in the database.
        self.stored = 0

    def moved_to(self, steps: int) -> None:
        if steps > self.stored:
            self.stored = steps
            for listener in self.listeners:
                listener.set()


class Append(NamedTuple):
    steps: Sequence[Step]
    also: Sequence[Statement] = ()


class LiveGames:
    def __init__(self, store: Store, capacity: int) -> None:
        self._store, self._capacity = store, capacity
        self._places: WeakValueDictionary[UUID, Place] = WeakValueDictionary()
        self._loaded: OrderedDict[UUID, Place] = OrderedDict()
        self.append = Batcher[Append, None](self._append_all)
        self.length = Batcher[UUID, int](self._lengths)
        self.on_step: Callable[[LiveGame], None] = lambda live: None

    def __len__(self) -> int:
        return len(self._loaded)

    def __contains__(self, game: UUID) -> bool:
        return game in self._loaded

    def close(self) -> None:
        self.append.close()
        self.length.close()

    def place(self, game: UUID) -> Place:
        return self._places.get(game) or self._places.setdefault(game, Place())

    def heard_of(self, game: UUID, steps: int) -> None:
        if place := self._places.get(game):
            place.moved_to(steps)

    @asynccontextmanager
    async def reading(self, game: UUID, *, latest: bool = True) -> AsyncIterator[LiveGame]:
        """The game, locked. With `latest` it has every step that any process had acknowledged by now."""
        place = self.place(game)
        if latest and (place.live or place.lock.locked()):
            place.moved_to(await self.length(game))
        async with place.lock:
            yield await self._load(game, place)

    async def change(self, game: UUID, decide: Callable[[LiveGame], Awaitable[T]]) -> T:
        """Call `decide`, which may execute one command, and return once its step is durable.

        It may be called more than once. A refusal stands only if it was decided on the game's latest step.
        """
        place = self.place(game)
        async with place.lock:
            for _ in range(ATTEMPTS):
                live = await self._load(game, place)
                # Until its step is stored the copy cannot be trusted, so any failure leaves the place empty.
                place.live = None
                version, turn, phase = live.game.version, live.game.position.turn, live.game.position.phase
                try:
                    result = await decide(live)
                except (Refusal, Denied):
                    place.live, live.also = live, []
                    place.moved_to(await self.length(game))
                    if place.stored > version:
                        continue
                    raise
                steps, also, live.also = cast("list[Step]", live.game.collect_events()), live.also, []
                try:
                    if steps:
                        await self.append(Append(steps, also))
                except IntegrityError:
                    continue
                self._keep(game, place, live)
                for step in steps:
                    live.note(step, turn, phase)
                    live.ours = True
                    place.moved_to(step.originator_version)
                    self.on_step(live)
                return result
        raise Denied(503, "busy", "The game is moving too fast for this command. Send it again.")

    async def _load(self, game: UUID, place: Place) -> LiveGame:
        live = place.live or LiveGame(Game.blank(game))
        if live.game.version < max(place.stored, 1):
            place.live = None
            await asyncio.to_thread(live.catch_up, self._store, place.stored)
            place.moved_to(live.game.version)
        self._keep(game, place, live)
        return live

    def _keep(self, game: UUID, place: Place, live: LiveGame) -> None:
        place.live, self._loaded[game] = live, place
        self._loaded.move_to_end(game)
        if len(self._loaded) > self._capacity:
            self._loaded.popitem(last=False)[1].live = None

    def _append_all(self, appends: Sequence[Append]) -> list[Exception | None]:
        """One commit, and so one wait for the disk, for the steps of many games."""
        try:
            steps = [step for append in appends for step in append.steps]
            self._store.save(*steps, also=[statement for append in appends for statement in append.also])
        except IntegrityError as lost:
            return [lost] if len(appends) == 1 else [self._append_all([append])[0] for append in appends]
        return [None] * len(appends)

    def _lengths(self, games: Sequence[UUID]) -> list[int]:
        found = self._store.lengths(games)
        return [found.get(game, 0) for game in games]
