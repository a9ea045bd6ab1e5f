"""Work that reads a whole game takes turns on one thread, so that no caller can starve live play or another reader.

Long work comes in parts. Between two parts every other caller has a turn, and work whose client has gone is dropped.
"""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from kanly.infra.http.wire import encode
from kanly.infra.judging.parts import InParts
from kanly.infra.service.denial import Denied

T = TypeVar("T")

AT_ONCE = 8
# A caller may use so many seconds of processor time at a stretch, and from then on this share of the clock.
BURST_SECONDS, SHARE = 2.0, 0.1
CALLERS = 10_000
CHUNK = 64 * 1024


@dataclass
class _Account:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    requests: int = 0
    # When, at its share of the clock, it will have paid for all its work so far.
    paid_at: float = 0

    @property
    def wait(self) -> float:
        return max(0, self.paid_at - time.monotonic() - BURST_SECONDS / SHARE)


class Queue:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "review")
        self._accounts: OrderedDict[Hashable, _Account] = OrderedDict()

    @contextmanager
    def entered(self, request: Request, who: Hashable, metered: bool) -> Iterator[Ticket]:
        """Until the reply has been sent, so that a download which nobody reads counts too."""
        account = self._accounts.setdefault(who, _Account())
        self._accounts.move_to_end(who)
        if len(self._accounts) > CALLERS:
            self._accounts.popitem(last=False)
        if account.requests >= AT_ONCE:
            message = f"You have {AT_ONCE} requests for a game's history under way. Wait for one to finish."
            raise Denied(429, "too_many_at_once", message)
        account.requests += 1
        try:
            yield Ticket(request, self._thread, account, metered)
        finally:
            account.requests -= 1


@dataclass
class Ticket:
    """One request's place in the queue."""

    _request: Request
    _thread: ThreadPoolExecutor
    _account: _Account
    _metered: bool

    async def run(self, work: Callable[[], T]) -> T:
        async with self._account.lock:
            return await self._turn(work)

    async def finish(self, work: InParts[T]) -> T:
        def part() -> list[T]:
            try:
                next(work)
            except StopIteration as done:
                return [done.value]
            return []

        async with self._account.lock:
            while not (result := await self._turn(part)):
                pass
        return result[0]

    async def reply(self, work: Callable[[], Any], status: int = 200) -> Response:
        """What `work` gives, as JSON."""
        body = await self.run(lambda: encode(work()))
        if len(body) <= CHUNK:
            return Response(body, status, media_type="application/json")
        return StreamingResponse(_chunks(body), status, {"Content-Length": str(len(body))}, "application/json")

    async def stream(self, parts: Iterator[bytes]) -> AsyncIterator[bytes]:
        """A part is made only when the client has taken the one before."""
        while part := await self.run(lambda: next(parts, b"")):
            yield part

    async def _turn(self, work: Callable[[], T]) -> T:
        account = self._account

        def metered() -> T:
            began = time.thread_time()
            try:
                return work()
            finally:
                account.paid_at = max(account.paid_at, time.monotonic()) + (time.thread_time() - began) / SHARE

        while not await self._request.is_disconnected():
            if not account.wait:
                return await asyncio.wrap_future(self._thread.submit(metered if self._metered else work))
            await asyncio.sleep(min(account.wait, 1))
        raise ClientDisconnect


async def _chunks(body: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(body), CHUNK):
        yield body[start : start + CHUNK]
