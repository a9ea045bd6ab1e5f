"""The post: it follows the log into the outbox, and sends what is due. Any number of servers may run one."""

from __future__ import annotations

import asyncio
import hmac
import logging
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

from kanly.domain.commands import PLAYER
from kanly.domain.components.names import name
from kanly.domain.game import Game
from kanly.domain.steps import Damaged, Step
from kanly.infra.notices import receivers, writing
from kanly.infra.notices.addresses import Address, Addresses, NoticeSettings, Undeliverable
from kanly.infra.notices.outbox import HOLD_MS, NO_GAME, Errand, Outbox
from kanly.infra.notices.receivers import CHANNEL, Interest
from kanly.infra.notices.sending import Notice, Sender
from kanly.infra.notices.writing import Outcome, Question, Scene
from kanly.infra.people.cards import cards_of
from kanly.infra.service.credentials import Caller
from kanly.infra.service.denial import Denied
from kanly.infra.service.live import LiveGames
from kanly.infra.service.uptime import Uptime
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store, UnknownGame
from kanly.projections import notices
from kanly.projections.clocks import clock_of

log = logging.getLogger("kanly.notices")

REST_SECONDS = 1
# Receivers that have been failing get half of these at most, so they cannot keep the others waiting.
AT_ONCE = 32
SWEEP_MS = 60_000


class Post:
    def __init__(self, store: Store, games: LiveGames, uptime: Uptime, settings: NoticeSettings) -> None:
        receivers.prepare(store)
        self._store, self._games, self._uptime = store, games, uptime
        self.addresses = Addresses(settings)
        self.sender, self._outbox = Sender(store.db, self.addresses), Outbox(store)
        # Threads of its own: a slow receiver must not take one that a request needs.
        self._threads = ThreadPoolExecutor(AT_ONCE, "notice")
        self._running: dict[asyncio.Task[None], Errand] = {}
        self._held_at = self._swept_at = 0

    def subscribe(self, owner: Caller, address: Address, site: str) -> str:
        end = self._store.end()
        with self._store.db.write(lock="outbox") as tx:
            if not tx.rows("SELECT 1 FROM kanly_receivers LIMIT 1"):
                # While nobody wanted notices, the log was not followed.
                self._outbox.move_to(tx, *end)
            receiver = receivers.add(tx, owner, address, site)
            self._outbox.greet(tx, receiver)
        self._begin(owner, receiver)
        return receiver

    def confirm(self, owner: Caller, receiver: str, code: str) -> None:
        expected = self._store.db.value("SELECT code FROM kanly_receivers WHERE receiver = ?", [receiver])
        if expected and not hmac.compare_digest(code.strip().lower().encode(), expected.encode()):
            raise Denied(403, "wrong_code", "That is not the code that was sent.")
        with self._store.db.write() as tx:
            tx.rows("UPDATE kanly_receivers SET code = NULL WHERE receiver = ?", [receiver])
        self._begin(owner, receiver)

    def test(self, receiver: str) -> None:
        with self._store.db.write() as tx:
            self._outbox.greet(tx, receiver)

    async def tick(self) -> float | None:
        """Start what is due, and say how long to rest."""
        more, errands = await asyncio.to_thread(self._collect, list(self._running.values()))
        for errand in errands:
            task = asyncio.create_task(self._run(errand))
            self._running[task] = errand
            task.add_done_callback(self._running.pop)
        return None if more else REST_SECONDS / (10 if errands else 1)

    async def settle(self) -> None:
        """Do all that is due, and wait for it."""
        while await self.tick() != REST_SECONDS or self._running:
            await asyncio.gather(*self._running)

    async def close(self) -> None:
        """A notice that is on its way gets a moment to be recorded, or it would be sent again."""
        if self._running:
            for task in (await asyncio.wait(self._running, timeout=2))[1]:
                task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _begin(self, owner: Caller, receiver: str) -> None:
        """The owner's games may be waiting for them already."""
        games = receivers.games_of(self._store, owner)
        mine = [each for each in receivers.interested_in(self._store, games) if each.receiver == receiver]
        if mine:
            lengths = self._store.lengths(games)
            with self._store.db.write(lock="outbox") as tx:
                self._outbox.stir(tx, ((each, lengths.get(each.game, 0)) for each in mine))

    def _collect(self, running: list[Errand]) -> tuple[bool, list[Errand]]:
        if not self._store.db.rows("SELECT 1 FROM kanly_receivers LIMIT 1"):
            return False, []
        now = now_ms()
        if running and not 0 <= now - self._held_at < HOLD_MS / 4:
            self._outbox.keep_holding([each.hold for each in running])
            self._held_at = now
        if not 0 <= now - self._swept_at < SWEEP_MS:
            receivers.sweep(self._store)
            self._swept_at = now
        more = self._outbox.follow()
        failing = sum(bool(each.failures) for each in running)
        return more, self._outbox.take(AT_ONCE - len(running), AT_ONCE // 2 - failing)

    async def _run(self, errand: Errand) -> None:
        try:
            outcome = await self._write(errand)
            await asyncio.get_running_loop().run_in_executor(self._threads, self._deliver, errand, outcome)
        except Exception as error:
            # The receiver stays held for a minute, and is then tried again. Only the type is safe to log.
            log.error("A notice failed: %s.", type(error).__name__, extra={"game": errand.game})

    def _deliver(self, errand: Errand, outcome: Outcome) -> None:
        try:
            if outcome.notice:
                self.sender.send(errand.service, errand.url, errand.site, outcome.notice)
        except Undeliverable as failure:
            self._outbox.fail(errand, failure)
        else:
            self._outbox.finish(errand, outcome.told, outcome.next_look, sent=bool(outcome.notice))

    async def _write(self, errand: Errand) -> Outcome:
        if errand.game == NO_GAME:
            return Outcome(_greeting(errand.code), errand.told, None)
        try:
            async with self._games.reading(UUID(errand.game)) as live:
                seat, scene = self._scene(live.game, errand.chair)
            return await asyncio.to_thread(self._write_about, errand, seat, scene)
        except (UnknownGame, Damaged):
            return Outcome(None, errand.told, None)

    def _scene(self, game: Game, number: int) -> tuple[str | None, Scene]:
        record, p, chair = game.record, game.position, game.record.chairs.get(number)
        seat = chair.faction if chair else None
        questions = [
            Question(
                f"{each.id}/{each.at}",
                each.window,
                each.at,
                self._uptime.deadline(clock_of(record, each)),
                record.options.quiet_hours,
            )
            for each in game.awaited()
            if chair and not chair.bot and each.faction == seat
        ]
        moment = f"turn {p.turn}, {name(p.phase)}" if p.turn else "setup"
        waiting = writing.waiting_for(record.waiting.factions, record.waiting.window)
        return seat, Scene(str(game.id), game.version, "", moment, waiting, questions)

    def _write_about(self, errand: Errand, seat: str | None, scene: Scene) -> Outcome:
        game, told = UUID(errand.game), errand.told
        wanted = Interest(errand.receiver, game, errand.chair) in receivers.interested_in(self._store, [game])
        if not wanted or not (seat or errand.chair == CHANNEL):
            return Outcome(None, told, None)
        steps = [each for each in self._store.steps(game, told.step, scene.steps) if each.body.at >= errand.added_at]
        title = cards_of(self._store, [game])[game].title or f"Dune, table {errand.game[:4]}"
        if seat is None:
            return writing.to_channel(scene._replace(title=title), list(notices.for_everyone(steps)), told, now_ms())
        told.moved_at = max([told.moved_at, *(each.body.at for each in steps if _is_by(each, seat))])
        scene = scene._replace(title=f"{title}: {name(seat)}")
        return writing.to_seat(scene, list(notices.for_seat(steps, seat)), told, now_ms())


def _is_by(step: Step, seat: str) -> bool:
    return step.body.by == PLAYER and getattr(step.body.command, "seat", None) == seat


def _greeting(code: str | None) -> Notice:
    if code is None:
        return Notice("kanly", "Notices about Dune will come here.")
    # With no link: until the code comes back, this may be a stranger's mailbox and a stranger's site.
    return Notice("Confirm your address", f"To get notices from kanly, enter the code {code}. Or ignore this.", "")
