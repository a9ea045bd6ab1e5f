"""Rebuilding every read model at once. Each game is read and decoded once for all of them, on any core."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from functools import cache, partial
from uuid import UUID

from kanly.domain.steps import Step
from kanly.infra.follower import Fold, Follower, whole_fold
from kanly.infra.parallel import Workers, in_parallel
from kanly.infra.service.read_models import read_models
from kanly.infra.store import Store

GAMES_FOR_A_COMMIT = 5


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


def _fold_share(db: str, games: Sequence[UUID]) -> dict[str, list[Fold]]:
    # Damage goes back with the folds.
    logging.getLogger("kanly.follower").setLevel(logging.CRITICAL)
    with Store(db) as store:
        stored = {game: store.lines(game) for game in games}
    models = read_models()
    folds: dict[str, list[Fold]] = {model.name: [] for model in models}
    for game, lines in stored.items():
        read = cache(Step.from_line)
        for model in models if lines else ():
            folds[model.name].append(whole_fold(model, game, lines, read))
    return folds
