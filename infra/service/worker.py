"""The worker: it moves the bots, and applies a prompt's safe default at its deadline.

Both are ordinary commands, so two workers cannot act twice: the second append loses the race. The worker keeps
nothing that matters in memory. After a restart the directory tells it which games are overdue.
"""

from __future__ import annotations

import asyncio
import hmac
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from kanly.domain.commands import BOT, CLOCK, Answer
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.record import RUNNING, OpenPrompt
from kanly.domain.steps import Damaged, Step
from kanly.infra.seating import BotSeats
from kanly.infra.service.live import LiveGame, LiveGames
from kanly.infra.service.uptime import BEAT_MS, Uptime
from kanly.infra.stamps import now_ms, stamp
from kanly.infra.store import Store
from kanly.projections.directory import clock_of

log = logging.getLogger("kanly.worker")

# The process that took a game's last step moves it on. Any other waits this long, in case that one has died.
COURTESY_MS = 1000
RETRY_MS = 1000
RETRY_FAULT_MS = 60_000
GAMES_AT_ONCE = 16


class Plan(NamedTuple):
    """When to look at a game again, as worked out when it had so many steps."""

    at: int
    steps: int


class Worker:
    def __init__(self, store: Store, games: LiveGames, uptime: Uptime) -> None:
        self._store, self._games, self._uptime = store, games, uptime
        self._plans: dict[UUID, Plan] = {}
        self._attending: dict[UUID, asyncio.Task[None]] = {}
        # A bot may think for a while, and requests must not wait for it.
        self._thinker = ThreadPoolExecutor(1)
        self._closed = False
        games.on_step = self._plan

    async def tick(self) -> None:
        now = now_ms()
        if not 0 <= now - self._uptime.last_beat < BEAT_MS:
            await asyncio.to_thread(self._uptime.beat, now)
            sql = "SELECT game_id, steps FROM directory WHERE due_at <= ?"
            for id, steps in await asyncio.to_thread(self._store.db.rows, sql, [now - COURTESY_MS]):
                if steps > self._plans.get(UUID(id), Plan(0, 0)).steps:
                    self._plans[UUID(id)] = Plan(now, steps)
        for _, game in sorted((plan.at, game) for game, plan in self._plans.items() if plan.at <= now):
            self._begin(game)

    async def settle(self) -> None:
        """Wait until every game that was due has been dealt with."""
        while self._attending:
            await asyncio.wait(self._attending.values())

    async def close(self) -> None:
        self._closed = True
        await self.settle()
        self._thinker.shutdown()

    def _plan(self, live: LiveGame, *, bots_passed: bool = False) -> None:
        game, record = live.game, live.game.record
        times = [deadline for deadline, _ in self._deadlines(game)]
        if _has_bots(game) and not bots_passed:
            times.append(record.now)
        if not times:
            self._plans.pop(game.id, None)
            return
        plan = self._plans[game.id] = Plan(min(times) + (0 if live.ours else COURTESY_MS), game.version)
        if plan.at <= record.now:
            self._begin(game.id)

    def _begin(self, game: UUID) -> None:
        if game not in self._attending and len(self._attending) < GAMES_AT_ONCE and not self._closed:
            self._attending[game] = asyncio.create_task(self._attend(game))

    async def _attend(self, game: UUID) -> None:
        try:
            self._games.heard_of(game, await self._games.length(game))
            # A game of bots gives way when others are waiting for their turn with the worker.
            while await self._games.change(game, self._act) and not self._closed:
                if len(self._attending) == GAMES_AT_ONCE and self._games_wait():
                    break
        except Exception as error:
            log.error(
                str(error) if isinstance(error, Damaged) else "A game could not be moved on.",
                exc_info=error,
                extra={"game": str(game)},
            )
            delay = RETRY_MS if isinstance(error, PersistenceError) else RETRY_FAULT_MS
            self._plans[game] = Plan(now_ms() + delay, self._plans.get(game, Plan(0, 0)).steps)
        finally:
            del self._attending[game]
        if waiting := self._games_wait(but=game):
            self._begin(min(waiting)[1])

    def _games_wait(self, but: UUID | None = None) -> list[tuple[int, UUID]]:
        now = now_ms()
        if not self._uptime.is_sure(now):
            return []
        return [(p.at, id) for id, p in self._plans.items() if p.at <= now and id not in self._attending and id != but]

    async def _act(self, live: LiveGame) -> bool:
        """Make one move, if one is due."""
        game, now = live.game, now_ms() - (0 if live.ours else COURTESY_MS)
        bots_turn = live.ours or game.record.now <= now
        loop = asyncio.get_running_loop()
        if bots_turn and _has_bots(game) and await loop.run_in_executor(self._thinker, self._bots_move, live):
            return True
        for deadline, prompt in self._deadlines(game):
            if deadline <= now and self._uptime.is_sure(now_ms()):
                game.execute(_default(game, prompt), stamp(CLOCK))
                return True
        self._plan(live, bots_passed=bots_turn)
        return False

    def _bots_move(self, live: LiveGame) -> bool:
        """A bot that fails gives the safe default, so that it holds up nobody."""
        game = live.game
        try:
            command = self._bots(live).next_command()
        except PersistenceError:
            raise
        except Exception:
            log.exception("A bot failed to choose.", extra={"game": str(game.id)})
            command = None
        if command:
            try:
                game.execute(command, stamp(BOT))
                return True
            except Refusal as refusal:
                log.error("A bot's move was refused: %s.", refusal.code, extra={"game": str(game.id)})
        for prompt in game.awaited():
            if game.record.chair_of(prompt.faction).bot:
                game.execute(_default(game, prompt), stamp(BOT))
                return True
        return False

    def _bots(self, live: LiveGame) -> BotSeats:
        game, levels = live.game, [chair.bot for chair in live.game.record.chairs.values()]

        def history(after: int) -> Sequence[Step]:
            return live.recall(after) or self._store.steps(game.id, after, game.version)

        if live.bots is None or live.bots[0] != levels:
            seed = hmac.digest(game.record.secret.encode(), b"bots/%d" % game.version, "sha256").hex()
            live.bots = levels, BotSeats(game, history, seed)
        return live.bots[1]

    def _deadlines(self, game: Game) -> list[tuple[int, OpenPrompt]]:
        return [
            (deadline, prompt)
            for prompt in game.awaited()
            if (deadline := self._uptime.deadline(clock_of(game.record, prompt))) is not None
        ]


def _has_bots(game: Game) -> bool:
    return game.record.status == RUNNING and any(chair.bot for chair in game.record.chairs.values())


def _default(game: Game, prompt: OpenPrompt) -> Answer:
    return Answer(prompt.faction, prompt.id, game.prompt(prompt.faction, prompt.id).default())
