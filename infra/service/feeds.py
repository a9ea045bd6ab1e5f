"""A seat's feed, by the page or as it happens."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from uuid import UUID

from msgspec import Struct

from kanly.domain.commands import Answer
from kanly.domain.record import FINISHED
from kanly.domain.steps import Step
from kanly.infra.service.credentials import Caller, Credentials, unknown_token
from kanly.infra.service.denial import Denied
from kanly.infra.service.live import LiveGame, LiveGames
from kanly.infra.service.seats import faction_of
from kanly.infra.settings import Settings
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store, UnknownGame
from kanly.projections.seat.feed import Feed
from kanly.projections.seat.view_types import FeedEntry

PAGE = 200
# Wide enough for slow commits and for servers whose clocks differ.
REVOCATIONS_MS = 60_000


class FeedPage(Struct):
    """Ask for the next page with `after` set to `cursor`. `over` says that the game's last step is behind it."""

    entries: list[FeedEntry]
    cursor: int
    more: bool
    over: bool


@dataclass(eq=False)
class Stream:
    caller: Caller
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    revoked: bool = False


class Feeds:
    def __init__(self, store: Store, games: LiveGames, credentials: Credentials, settings: Settings) -> None:
        self._store, self._games, self._credentials, self._settings = store, games, credentials, settings
        self.streams: set[Stream] = set()
        self._open_by = Counter[str]()
        self._looked_at = now_ms()

    async def page(
        self, caller: Caller, after: int, limit: int = PAGE, *, link: str | None = None, latest: bool = True
    ) -> FeedPage:
        """`link` is that of the caller's entry at `after`. If the database went back, that may be another by now."""
        async with self._games.reading(caller.game, latest=latest) as live:
            record = live.game.record
            seat = faction_of(live.game, caller)
            left = record.cursor(seat) - after
            if left < 0:
                raise Denied(409, "cursor_ahead", f"This feed ends at cursor {record.cursor(seat)}.")
            numbers = list(islice(live.steps_for(seat), left + 1))
            if link and after and not live.has(numbers[left], link):
                raise Denied(409, "cursor_ahead", f"This feed has another entry at cursor {after}. Read it afresh.")
            more, over = left > limit, left <= limit and record.status == FINISHED
            if not left:
                return FeedPage([], after, more, over)
            first, last = numbers[left - 1], numbers[max(left - limit, 0)]
            feed = Feed(seat, after, live.marks[first - 1].turn, live.marks[first - 1].phase)
            steps = live.recall(first - 1)
        if steps is None:
            entries = await asyncio.to_thread(self._read, feed, caller.game, record.secret, first, last)
        else:
            entries = [entry for step in steps[: last - first + 1] if (entry := feed.add(step))]
        if feed.lacks_past:
            entries = (await asyncio.to_thread(self._read, Feed(seat), caller.game, record.secret, 1, last))[after:]
        if talk := [event for entry in entries for event in entry.events if event["type"] in ("said", "whispered")]:
            words = await asyncio.to_thread(self._store.words.read, caller.game, [event["digest"] for event in talk])
            for event in talk:
                event["words"] = words.get(event["digest"])
        return FeedPage(entries, feed.cursor, more, over)

    @contextmanager
    def opened(self, caller: Caller, address: str) -> Iterator[Stream]:
        who, most = caller.digest or address, self._settings.streams_per_caller
        if self._open_by[who] >= most:
            raise Denied(429, "too_many_streams", f"One caller can have {most} streams open. Close one first.")
        if len(self.streams) >= self._settings.max_streams:
            raise Denied(503, "too_many_streams", "This server has all the streams open that it can.")
        stream, place = Stream(caller), self._games.place(caller.game)
        self.streams.add(stream)
        place.listeners.add(stream.wake)
        self._open_by[who] += 1
        try:
            yield stream
        finally:
            self.streams.remove(stream)
            place.listeners.remove(stream.wake)
            self._open_by[who] -= 1
            if not self._open_by[who]:
                del self._open_by[who]

    async def follow(self, stream: Stream, after: int, link: str | None = None) -> AsyncIterator[FeedPage]:
        """Pages until the game is over. A page is empty if the game moved in a way that this seat cannot see."""
        if after and not link:
            async with self._games.reading(stream.caller.game, latest=False) as live:
                link = live.link_at(faction_of(live.game, stream.caller), after)
        place = self._games.place(stream.caller.game)
        while True:
            stream.wake.clear()
            try:
                page = _next_step(place.at_rest, stream.caller, after, link)
                page = page or await self.page(stream.caller, after, link=link, latest=False)
            except UnknownGame:
                raise Denied(409, "cursor_ahead", "The database no longer has this game.") from None
            if stream.revoked:
                raise unknown_token()
            if _changes_hands(page) and not await asyncio.to_thread(self._still_has_its_role, stream.caller):
                raise Denied(409, "cursor_ahead", "The seat has changed hands, and so has this token's feed.")
            yield page
            after, link = page.cursor, page.entries[-1].link if page.entries else link
            if page.over:
                return
            if not page.more:
                await stream.wake.wait()

    async def look_around(self) -> None:
        """Close the streams of tokens that other processes revoked."""
        now = now_ms()
        if self.streams:
            since = min(self._looked_at, now) - REVOCATIONS_MS
            self.close_streams(await asyncio.to_thread(self._credentials.revoked_since, since))
        self._looked_at = now

    def close_streams(self, digests: set[str]) -> None:
        for stream in self.streams if digests else ():
            if stream.caller.digest in digests or stream.caller.via in digests:
                stream.revoked = True
                stream.wake.set()

    def _still_has_its_role(self, caller: Caller) -> bool:
        sql = "SELECT role FROM kanly_credentials WHERE digest = ?"
        return self._store.db.value(sql, [caller.digest]) in (caller.role, None)

    def _read(self, feed: Feed, game: UUID, secret: str, first: int, last: int) -> list[FeedEntry]:
        lines = self._store.checked_lines(game, secret, first - 1, last)
        return [entry for line in lines if (entry := feed.add(Step.from_line(game, *line)))]


def _next_step(live: LiveGame | None, caller: Caller, after: int, link: str | None) -> FeedPage | None:
    """The page for a stream that lacks at most the game's latest step, if that is a plain move. Nearly all are."""
    if live is None or link is None or len(live.recent) < 2 or type(live.recent[-1].body.command) is not Answer:
        return None
    record, seat = live.game.record, faction_of(live.game, caller)
    left, numbers = record.cursor(seat) - after, live.steps_for(seat)
    if left not in (0, 1) or (left and next(numbers) != live.game.version) or not live.has(next(numbers, 0), link):
        return None
    step, mark = live.recent[-1], live.marks[-1]
    entries = [FeedEntry(after + 1, step.link, step.body.at, mark.turn, mark.phase, live.news(seat))] if left else []
    return FeedPage(entries, after + left, False, record.status == FINISHED)


def _changes_hands(page: FeedPage) -> bool:
    for entry in page.entries:
        for event in entry.events:
            if event["type"] in ("substitute_seated", "player_came_back"):
                return True
    return False
