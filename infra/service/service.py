"""The parts of one server process, put together."""

from __future__ import annotations

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from kanly.domain.commands import JUDGE, Command, Reseat
from kanly.infra.notices.post import Post
from kanly.infra.people import standings
from kanly.infra.service.batching import Batcher
from kanly.infra.service.credentials import Caller, Credentials, NewToken, chair_of, new_token, replacing_chair
from kanly.infra.service.directory import Directory
from kanly.infra.service.feeds import Feeds
from kanly.infra.service.live import LiveGame, LiveGames
from kanly.infra.service.lobby import Lobby
from kanly.infra.service.procedure import Procedure
from kanly.infra.service.read_models import Following, read_models
from kanly.infra.service.seats import Seats
from kanly.infra.service.uptime import Uptime
from kanly.infra.service.worker import Worker
from kanly.infra.settings import Settings
from kanly.infra.stamps import stamp
from kanly.infra.store import Store

log = logging.getLogger("kanly.service")

# Steps from other processes are found by asking. Unlike a notification, a question cannot get lost.
LOOK_SECONDS = 0.05
TICK_SECONDS = 0.1
RETRY_SECONDS = 0.5
STANDINGS_SECONDS = 5
# A database that is silent for so long has failed the request.
PATIENCE_SECONDS = 5


class Service:
    def __init__(self, store: Store, settings: Settings, uptime: Uptime | None = None) -> None:
        self.store, self.settings = store, settings
        self.credentials = Credentials(store)
        self.holder = Batcher[str, Caller | None](self.credentials.holders)
        self.uptime = uptime or Uptime(store)
        self.games = LiveGames(store, settings.live_games, self.uptime)
        self.seats = Seats(store, self.games, self.uptime, settings.commands_per_seat)
        self.lobby = Lobby(self.games, self.seats, self.credentials)
        self.procedure = Procedure(store, self.games, self.seats, self.credentials, self.uptime)
        self.feeds = Feeds(store, self.games, self.credentials, settings)
        self.directory = Directory(store, self.games, self.uptime)
        self.worker = Worker(store, self.games, self.uptime)
        self.post = Post(store, self.games, self.uptime, settings)
        store.db.patience.limit = PATIENCE_SECONDS
        self.following = {model.name: Following(store, model) for model in read_models()}

    def is_judge(self, token: str) -> bool:
        expected = self.settings.judge_token
        return expected is not None and hmac.compare_digest(token.encode(), expected.get_secret_value().encode())

    async def rule(self, game: UUID, command: Command, check: Callable[[], None] = lambda: None) -> int:
        """Record a judge's ruling, and return the number of its step.

        `check` may refuse it. It runs under the game's lock, and again if another process gets a step in first.
        """

        async def decide(live: LiveGame) -> int:
            await asyncio.to_thread(check)
            step = await asyncio.to_thread(
                live.game.execute, command, stamp(JUDGE), lambda step: self.store.load(game, step).position
            )
            # What the bots remember may no longer be so.
            live.bots = None
            return step.originator_version

        return await self.games.change(game, decide)

    async def reseat(self, game: UUID, ruling: Reseat) -> NewToken:
        """Record the ruling, and replace the seat's token in the same transaction."""

        async def decide(live: LiveGame) -> tuple[int, NewToken]:
            step = live.game.execute(ruling, stamp(JUDGE))
            token, chair = new_token(), chair_of(live.game, ruling.faction)
            live.also += replacing_chair(token, game, chair)
            return chair, NewToken(game, step.originator_version, ruling.faction, token)

        chair, given = await self.games.change(game, decide)
        # Other processes close theirs when they next look around.
        callers = [stream.caller for stream in self.feeds.streams]
        self.feeds.close_streams({each.digest for each in callers if (each.game, each.chair) == (game, chair)})
        return given

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Do the background work until the block ends."""
        # If the database takes no writes just now, games can still be read, and /healthz says so.
        with suppress(PersistenceError):
            await self.worker.beat(None)
        jobs = [
            _keep_doing("worker", self.worker.tick, TICK_SECONDS),
            _keep_doing("watch on the log", self.games.look_around, LOOK_SECONDS),
            _keep_doing("watch on tokens", self.feeds.look_around, LOOK_SECONDS),
            _keep_doing(
                "league standings", lambda: asyncio.to_thread(standings.refresh, self.store), STANDINGS_SECONDS
            ),
            _keep_doing("post", self.post.tick),
            *(_keep_doing(f"follower of {name}", each.advance) for name, each in self.following.items()),
        ]
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await self.close()

    async def close(self) -> None:
        await self.post.close()
        # A follower's thread may be waiting for a database that has gone.
        self.store.db.patience.lose()
        await self.worker.close()
        self.holder.close()
        await self.games.close()


async def _keep_doing(name: str, job: Callable[[], Awaitable[float | None]], every: float = 0) -> None:
    """A job may return how long to rest. No failure ends it, and a run of failures is logged once."""
    failing = False
    while True:
        try:
            rest = await job() or every
            if failing:
                log.info("The %s is working again.", name)
            failing = False
        except Exception:
            if not failing:
                log.exception("The %s failed, and keeps trying.", name)
            rest, failing = RETRY_SECONDS, True
        await asyncio.sleep(rest)
