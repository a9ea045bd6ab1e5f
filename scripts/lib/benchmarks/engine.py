"""The engine against the yardstick, on one core."""

import gc
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median
from timeit import timeit
from uuid import UUID

from catanatron import Color, RandomPlayer
from catanatron import Game as Catan

import kanly
from kanly.domain.components.factions import ECAZ, FACTIONS, MORITANI
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.judging.audits import audit_game
from kanly.infra.judging.case import Case
from kanly.infra.parallel import Workers, cores
from kanly.infra.rebuilding import rebuild_all
from kanly.infra.seating import play_out, seeded_game
from kanly.infra.store import Store
from kanly.projections.seat.views import seat_view

COMPANY = list(combinations(sorted(FACTIONS.keys() - {ECAZ, MORITANI}), 4))
KANLY = str(Path(sys.executable).with_name("kanly"))
# A child's peak memory starts at its parent's, so a small process stands between.
TIMER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def new_game(seed: int, level: str = "random") -> Game:
    """Six bots, Advanced: Ecaz, Moritani and four others."""
    factions = (ECAZ, MORITANI, *Random(seed).choice(COMPANY))
    return seeded_game(f"bench-{seed}", dict.fromkeys(factions, level), TableOptions(Rules(advanced=True)))


def played(seeds: range, level: str = "random") -> Iterator[Game]:
    for seed in seeds:
        game = new_game(seed, level)
        for _ in play_out(game, str(seed)):
            pass
        yield game


def rate(work: Callable[[], int]) -> float:
    began = time.perf_counter()
    count = work()
    return count / (time.perf_counter() - began)


def yardstick(games: int) -> int:
    actions = 0
    for seed in range(1, games + 1):
        game = Catan([RandomPlayer(color) for color in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions


def rebuild(store: Store, db: Path, jobs: int) -> int:
    rebuild_all(store, str(db), Workers(jobs))
    return store.size()[1]


def opened(store: Store, id: UUID) -> int:
    game = Case(store, id).now
    seat_view(game, ECAZ)
    return game.version


def clone_ms() -> float:
    """Half-way through a game. The seconds of a thousand are the milliseconds of one."""
    game = kanly.new(players=6, advanced=True, seed=1).play("random", 1, until=lambda game: game.turn == 5)
    return timeit(game.clone, "gc.enable()", number=1000, globals={"gc": gc})


def on_all_cores(folder: Path, games: int) -> Callable[[], float]:
    """With games enough to outweigh the start of the processes."""
    db = folder / "many.db"
    with Store(str(db)) as store:
        for game in played(range(games)):
            store.save(game)

    def figure() -> float:
        with Store(str(db)) as store:
            return rate(lambda: rebuild(store, db, cores()))

    return figure


def file_bytes_per_game(db: Path, games: int) -> float:
    """The whole file, read models too, for games of `easy` bots."""
    with Store(str(db)) as store:
        rebuild(store, db, 1)
    empty = db.stat().st_size
    with Store(str(db)) as store:
        store.save(*played(range(games), "easy"))
        rebuild(store, db, 1)
    return (db.stat().st_size - empty) / games


def run_kanly(*args: object) -> tuple[float, float]:
    """Seconds and peak megabytes of a whole process."""
    timed = subprocess.run([sys.executable, "-c", TIMER, KANLY, *map(str, args)], stdout=subprocess.PIPE, check=True)
    seconds, kilobytes = map(float, timed.stdout.split())
    return seconds, kilobytes / 1024


def measure(folder: Path, games: int, runs: int) -> dict[str, float]:
    """Each run takes every figure in turn, so that a slow spell of the machine slows the yardstick too."""
    db, few = folder / "engine.db", max(games // 4, 1)
    with Store(str(db)) as store:
        for game in played(range(games)):
            store.save(game)
        ids = list(store.ids())
        stored = sum(len(state) for game in ids for _, state in store.states(game))
        rebuild(store, db, 1)
        figures: dict[str, Callable[[], float]] = {
            "yardstick_per_s": lambda: rate(lambda: yardstick(games)),
            "play_per_s": lambda: rate(lambda: sum(game.version for game in played(range(games)))),
            "easy_play_per_s": lambda: rate(lambda: sum(game.version for game in played(range(few), "easy"))),
            "open_per_s": lambda: rate(lambda: sum(opened(store, game) for game in ids)),
            "replay_per_s": lambda: rate(lambda: sum(store.load(game).version for game in ids)),
            "rebuild_per_s": lambda: rate(lambda: rebuild(store, db, 1)),
            "rebuild_all_cores_per_s": on_all_cores(folder, 10 * games),
            "clone_ms": clone_ms,
            "audit_s": lambda: 1 / rate(lambda: sum(audit_game(store, each).verdict == "sound" for each in ids[:5])),
            "cold_view_s": lambda: run_kanly("view", ids[0], "--db", db)[0],
        }
        taken = [{name: figure() for name, figure in figures.items()} for _ in range(runs)]
        sizes = {"steps_per_game": store.size()[1] / games, "bytes_per_game": stored / games}
    sizes["file_bytes_per_game"] = file_bytes_per_game(folder / "easy.db", games)
    return {name: median(run[name] for run in taken) for name in figures} | sizes
