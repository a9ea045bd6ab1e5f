"""The worker: it moves the bots, and applies a prompt's safe default at its deadline.

Both are ordinary commands, so two workers cannot act twice: the second append loses the race. The worker keeps
nothing that matters in memory. After a restart the directory tells it which games are overdue.
"""

from __future__ import annotations

import asyncio
import hmac
import logging
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from uuid import UUID

import msgspec
from eventsourcing.persistence import PersistenceError

from kanly.domain.commands import BOT, CLOCK, PLAYER, Answer, HandOver
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.record import RUNNING, OpenPrompt
from kanly.domain.steps import Damaged, Step
from kanly.domain.table.procedure import absentees
from kanly.infra.seating import BotSeats
from kanly.infra.service.batching import Batcher
from kanly.infra.service.denial import Denied
from kanly.infra.service.live import LiveGame, LiveGames
from kanly.infra.service.uptime import Uptime
from kanly.infra.stamps import now_ms, stamp
from kanly.infra.store import Store, UnknownGame
from kanly.projections.clocks import clock_of
from kanly.projections.directory import Entry

log = logging.getLogger("kanly.worker")

# The process that took a game's last step moves it on. Any other waits this long, in case that one has died.
COURTESY_MS = 1000
RETRY_MS = 1000
RETRY_FAULT_MS = 60_000
# A game in which a person has just moved does not wait for one of these places.
GAMES_AT_ONCE = 16
# Tables of bots alone would fill every place, and push each other and everyone else out of memory.
BOT_TABLES_AT_ONCE = 3
# A game then gives way to others. With fewer, loading it again would cost more than playing it.
MOVES_IN_A_ROW = 200
# The level of the bot that takes an absent player's seat.
STAND_IN = "medium"


class NextLook(NamedTuple):
    """When to look at a game again, as worked out when it had so many steps."""

    at: int
    steps: int
    only_bots: bool = False


class Worker:
    def __init__(self, store: Store, games: LiveGames, uptime: Uptime) -> None:
        self._store, self._games, self._uptime = store, games, uptime
        self._looks: dict[UUID, NextLook] = {}
        self._attending: dict[UUID, asyncio.Task[None]] = {}
        self._bot_tables: set[UUID] = set()
        # A bot may think for a while, and requests must not wait for it.
        self._thinker = ThreadPoolExecutor(1)
        self.beat = Batcher[None, None](self._beat)
        self._outages, self._set_back, self._read_at = uptime.outages, 0, 0
        self._closed = False
        games.timekeeper = self

    async def tick(self) -> None:
        if self._uptime.is_due(now_ms()):
            await self.beat(None)
        if self._outages is not self._uptime.outages:
            self._after_an_outage()
        if not 0 <= now_ms() - self._read_at < COURTESY_MS:
            await self._read_directory()
        self._begin_those_due()

    async def settle(self) -> None:
        """Wait until every game that was due has been dealt with."""
        while self._attending:
            await asyncio.wait(self._attending.values())

    async def close(self) -> None:
        self._closed = True
        await self.settle()
        self._thinker.shutdown()
        self.beat.close()

    def on_step(self, live: LiveGame) -> None:
        look = self._plan(live)
        if look and look.at <= live.game.record.now:
            self._begin(live.game.id, at_once=live.recent[-1].body.by == PLAYER)

    async def run_out(self, live: LiveGame, by: int) -> None:
        """All in one commit, so that a window takes as long to close however many seats were silent."""
        game = live.game
        first = min((deadline for deadline, _ in self._deadlines(live)), default=by + 1)
        if first > by:
            return
        if first > self._uptime.last_beat or not self._uptime.is_sure(now_ms()):
            # The last moments before the deadline may have been an outage.
            await self.beat(None)
        at = stamp(CLOCK)
        for deadline, prompt in self._deadlines(live):
            # One default can withdraw another prompt, or interrupt it.
            if deadline <= min(by, self._uptime.last_beat) and prompt in game.awaited():
                game.execute(_default(game, prompt), at)
        if game.pending_steps and game.record.status == RUNNING:
            for seat in absentees(game.record):
                game.execute(HandOver(game.record.chair_number(seat), STAND_IN, "absent"), at)

    def _beat(self, callers: Sequence[None]) -> Sequence[None]:
        self._uptime.beat()
        return callers

    def _after_an_outage(self) -> None:
        """The clock may have been set back, and the database may have other steps than those we planned on."""
        self._outages, before = self._uptime.outages, self._set_back
        self._set_back = sum(outage.set_back for outage in self._outages)
        earlier = max(self._set_back - before, 0)
        self._looks = {game: NextLook(look.at - earlier, 0, look.only_bots) for game, look in self._looks.items()}
        self._read_at = 0

    async def _read_directory(self) -> None:
        now = self._read_at = now_ms()
        # The directory knows nothing of the clock having been set back, so its times can be that much too late.
        due = now - COURTESY_MS + self._set_back
        sql = (
            "SELECT game_id, steps, entry FROM directory"
            " WHERE due_at <= ? AND game_id NOT IN (SELECT game_id FROM kanly_holds)"
        )
        for id, steps, entry in await asyncio.to_thread(self._store.db.rows, sql, [due]):
            known = self._looks.get(UUID(id))
            if known is None or steps > known.steps:
                chairs = msgspec.json.decode(entry, type=Entry).chairs
                self._looks[UUID(id)] = NextLook(now, steps, all(chair.bot for chair in chairs))

    def _plan(self, live: LiveGame, *, bots_passed: bool = False) -> NextLook | None:
        game, record = live.game, live.game.record
        times = [deadline for deadline, _ in self._deadlines(live)]
        if _has_bots(live) and not bots_passed:
            times.append(min(record.now, now_ms()))
        if not times:
            self._looks.pop(game.id, None)
            return None
        only_bots = all(chair.bot for chair in record.chairs.values())
        look = self._looks[game.id] = NextLook(min(times) + (0 if live.ours else COURTESY_MS), game.version, only_bots)
        return look

    def _begin(self, game: UUID, *, at_once: bool = False) -> None:
        if game in self._attending or self._closed:
            return
        only_bots = self._looks[game].only_bots
        if only_bots and len(self._bot_tables) >= BOT_TABLES_AT_ONCE:
            self._games.give_way(game)
        elif at_once or len(self._attending) < GAMES_AT_ONCE:
            self._attending[game] = asyncio.create_task(self._attend(game))
            if only_bots:
                self._bot_tables.add(game)

    def _begin_those_due(self, but: UUID | None = None) -> None:
        now = now_ms()
        if self._uptime.is_sure(now):
            due = [(look.only_bots, look.at, game) for game, look in self._looks.items() if look.at <= now]
            for _, _, game in sorted(due):
                if game != but:
                    self._begin(game)

    async def _attend(self, game: UUID) -> None:
        moves = 0
        try:
            while moves < MOVES_IN_A_ROW and not self._closed and await self._games.change(game, self._act):
                moves += 1
        except UnknownGame:
            # The database has gone back to before it was made.
            self._looks.pop(game, None)
        except Exception as error:
            log.error(
                str(error) if isinstance(error, Damaged) else "A game could not be moved on.",
                exc_info=error,
                extra={"game": str(game)},
            )
            delay = RETRY_MS if isinstance(error, PersistenceError | Denied) else RETRY_FAULT_MS
            self._looks[game] = self._looks.get(game, NextLook(0, 0))._replace(at=now_ms() + delay)
        finally:
            del self._attending[game]
        if game in self._bot_tables:
            self._bot_tables.remove(game)
            self._games.give_way(game)
        self._begin_those_due(but=None if moves == MOVES_IN_A_ROW else game)

    async def _act(self, live: LiveGame) -> bool:
        """Make one move, if one is due."""
        await self.run_out(live, now_ms())
        if live.game.pending_steps:
            return True
        bots_turn = live.ours or not 0 <= now_ms() - live.game.record.now < COURTESY_MS
        loop = asyncio.get_running_loop()
        if bots_turn and _has_bots(live) and await loop.run_in_executor(self._thinker, self._bots_move, live):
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
        # The bots belong to the live game. A reference back would keep both in memory until the next full sweep.
        owner = weakref.proxy(live)

        def history(after: int) -> Sequence[Step]:
            return owner.recall(after) or self._store.steps(game.id, after, game.version)

        if live.bots is None or live.bots[0] != levels:
            seed = hmac.digest(game.record.secret.encode(), b"bots/%d" % game.version, "sha256").hex()
            live.bots = levels, BotSeats(game, history, seed)
        return live.bots[1]

    def _deadlines(self, live: LiveGame) -> list[tuple[int, OpenPrompt]]:
        """Those of people. A bot that is late is waiting for the worker."""
        record = live.game.record
        return [
            (deadline, prompt)
            for prompt in ([] if live.held else live.game.awaited())
            if (deadline := self._uptime.deadline(clock_of(record, prompt))) is not None
            and not record.chair_of(prompt.faction).bot
        ]


def _has_bots(live: LiveGame) -> bool:
    record = live.game.record
    return record.status == RUNNING and not live.held and any(chair.bot for chair in record.chairs.values())


def _default(game: Game, prompt: OpenPrompt) -> Answer:
    return Answer(prompt.faction, prompt.id, game.prompt(prompt.faction, prompt.id).default())
