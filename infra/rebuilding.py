"""Rebuilding every read model at once. A finished game is folded once for kanly's own two, on any core."""

from __future__ import annotations

import gc
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from uuid import UUID

from kanly.infra.follower import Fold, Follower
from kanly.infra.follower import log as follower_log
from kanly.infra.history import HISTORY
from kanly.infra.parallel import Workers, in_parallel
from kanly.infra.service.directory import TABLES
from kanly.infra.service.read_models import read_models
from kanly.infra.store import Store
from kanly.projections.directory import TableProjector
from kanly.projections.history.projector import HistoryProjector

GAMES_FOR_A_COMMIT = 8


@contextmanager
def _seldom_sweeping() -> Iterator[None]:
    """A batch is many small objects with no cycles, and looking for those would cost a tenth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def damage_unlogged() -> Iterator[None]:
    """For a caller that reports it."""
    usual = follower_log.level
    follower_log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        follower_log.setLevel(usual)


@_seldom_sweeping()
def rebuild_all(store: Store, db: str, workers: Workers, progress: Callable[[int], None] = lambda steps: None) -> None:
    """`db` names `store`, for the other processes. Only this one writes, so it can be killed and run again."""
    followers = [Follower(store, model) for model in read_models()]
    done = min(follower.begin_rebuild() for follower in followers)
    games = list(store.ids(after=UUID(done) if done else None))
    shares = [games[start : start + GAMES_FOR_A_COMMIT] for start in range(0, len(games), GAMES_FOR_A_COMMIT)]
    for share, by_model in zip(shares, in_parallel(partial(_fold_share, db), shares, workers), strict=True):
        for follower in followers:
            follower.remade(by_model[follower.model.name], done, str(share[-1]))
        done = str(share[-1])
        progress(sum(fold.steps for fold in by_model[followers[0].model.name]))
    for follower in followers:
        follower.catch_up()


@damage_unlogged()
def _fold_share(db: str, games: Sequence[UUID]) -> dict[str, list[Fold]]:
    with Store(db) as store:
        stored = {game: states for game in games if (states := store.states(game))}
        followers = {model.name: Follower(store, model) for model in read_models()}
    folds: dict[str, list[Fold]] = {name: [] for name in followers}
    for game, states in stored.items():
        history = HistoryProjector(game)
        made = {HISTORY.name: followers[HISTORY.name].fold(Fold(game, 0, 0), history, states)}
        if ended := history.ended:
            at_the_end = Fold(game, 0, ended.version, link=ended.record.link)
            made[TABLES.name] = followers[TABLES.name].fold(at_the_end, TableProjector(game, ended), [])
        for name, each in followers.items():
            folds[name].append(made.get(name) or each.fold(Fold(game, 0, 0), each.model.projector(game), states))
    return folds
