"""The read models, and how a server keeps them up to date."""

from __future__ import annotations

import asyncio
import logging
import time
from math import inf

from kanly.infra.follower import BATCH, Follower
from kanly.infra.history import HISTORY, custom_models
from kanly.infra.read_model import ReadModel
from kanly.infra.service.directory import TABLES
from kanly.infra.store import Store
from kanly.infra.store.sql import Unavailable

log = logging.getLogger("kanly.follower")

SHORTEST_REST, LONGEST_REST = 0.2, 5.0
# Play comes first: a follower rests this many times as long as it worked, and so takes larger batches under load.
REST_FACTOR = 20
KEEPS_UP_SECONDS = 30
# How often to see that the tables are still there. After a failure it is done at once.
PREPARE_SECONDS = 5


def read_models() -> list[ReadModel]:
    return [TABLES, HISTORY, *custom_models()]


class Following:
    def __init__(self, store: Store, model: ReadModel) -> None:
        self.follower = Follower(store, model)
        try:
            self.follower.prepare()
        except Unavailable as error:
            log.warning("A read model cannot be remade yet. %s", error, extra={"model": model.name})
        self._caught_up, self._prepared = time.monotonic(), -inf

    @property
    def lag_seconds(self) -> float:
        """How long ago the model last had every step."""
        return time.monotonic() - self._caught_up

    @property
    def keeps_up(self) -> bool:
        return self.lag_seconds < KEEPS_UP_SECONDS

    async def advance(self) -> float:
        """Fold one batch, and return how long to rest before the next."""
        began = time.monotonic()
        caught_up, worked = await asyncio.to_thread(self._advance)
        if not caught_up:
            return 0
        self._caught_up = began
        return min(max(REST_FACTOR * worked, SHORTEST_REST), LONGEST_REST)

    def _advance(self) -> tuple[bool, float]:
        began = time.thread_time()
        prepared, self._prepared = self._prepared, -inf
        if time.monotonic() - prepared > PREPARE_SECONDS:
            self.follower.prepare()
            prepared = time.monotonic()
        caught_up = self.follower.advance() < BATCH and not self.follower.rebuilding()
        self._prepared = prepared
        return caught_up, time.thread_time() - began
