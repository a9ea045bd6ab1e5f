"""`map`, in this process, on this machine's cores or on a Dask cluster. The results are the same, and in order."""

from __future__ import annotations

import gc
import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from kanly.infra.judging.lookup import BadInput
from kanly.infra.stamps import rules_digest

J = TypeVar("J")
R = TypeVar("R")

# Starting processes takes about a second, so less work than this is quicker done here.
WORTH_SHARING_SECONDS = 3


class Workers(NamedTuple):
    """So many processes, or the Dask scheduler at this address. With neither, every core if there is work enough."""

    jobs: int | None = None
    cluster: str | None = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[J], R], items: Sequence[J], workers: Workers) -> Iterator[R]:
    """`work` and its results must pickle. It must bear being done twice, as a lost worker's share is done again."""
    done, jobs, began = 0, workers.jobs or cores(), time.perf_counter()
    while done < len(items) and not workers.cluster:
        to_come = (time.perf_counter() - began) / done * (len(items) - done) if done else 0
        if min(jobs, len(items) - done) > 1 and (workers.jobs or to_come > WORTH_SHARING_SECONDS):
            break
        yield work(items[done])
        done += 1
    if done == len(items):
        return
    with _on_cluster(workers.cluster) if workers.cluster else _on_cores(min(jobs, len(items) - done)) as (pool, size):
        # Only so far ahead, or results would pile up while they wait their turn.
        under_way: deque[Future[R]] = deque()
        for item in items[done:]:
            under_way.append(pool.submit(work, item))
            if len(under_way) > 16 * size:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()


@contextmanager
def _on_cores(jobs: int) -> Iterator[tuple[Executor, int]]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork would share the database's connections.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), gc.set_threshold, gc.get_threshold())
    try:
        yield pool, jobs
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _on_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise BadInput("--cluster needs kanly's `cluster` extra.") from None
    try:
        client = Client(address, timeout=30, set_as_default=False)
        client.wait_for_workers(1, timeout=60)
    except (OSError, ValueError) as error:
        raise BadInput(f"There is no Dask scheduler with a worker at {address} ({error}).") from None
    with client:
        for worker, digest in client.run(rules_digest, on_error="return").items():
            if digest != rules_digest():
                raise BadInput(f"The worker at {worker} does not have this version of kanly.")
        yield client.get_executor(pure=False), sum(client.nthreads().values())
