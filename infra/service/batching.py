"""Sharing one trip to the database among all the requests that arrive while the last is under way."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from kanly.infra.store.sql import Unavailable

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGEST = 200


class Batcher(Generic[Item, Result]):
    """`work` runs in a thread and gives a result, or an exception to raise, for each item.

    An item never joins a trip that has already left, so it sees all that was committed before its call.
    """

    def __init__(self, work: Callable[[Sequence[Item]], Sequence[Result | Exception]]) -> None:
        self._work = work
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._runner: asyncio.Task[None] | None = None

    async def __call__(self, item: Item) -> Result:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._runner is None:
            self._runner = asyncio.create_task(self._run())
        return await future

    def close(self) -> None:
        self._thread.shutdown()

    async def _run(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:LARGEST], self._waiting[LARGEST:]
                items = [item for item, _ in batch]
                try:
                    results = await asyncio.get_running_loop().run_in_executor(self._thread, self._work, items)
                except Exception as error:
                    if isinstance(error, Unavailable):
                        # They have waited all this while too, and the next trip would take as long to fail.
                        batch, self._waiting = batch + self._waiting, []
                    results = [error] * len(batch)
                for (_, future), result in zip(batch, results, strict=True):
                    if future.cancelled():
                        continue
                    if isinstance(result, Exception):
                        future.set_exception(result)
                    else:
                        future.set_result(result)
        finally:
            self._runner = None
