"""The same costs with 1,000 stored games and with 10,000, timed in turn. The games are short, to make them quickly."""

import shutil
import time
from pathlib import Path
from statistics import median

import httpx

from kanly.domain.commands import BOT
from kanly.infra.parallel import Workers
from kanly.infra.recipe import Recipe
from kanly.infra.seating import BotSeats
from kanly.infra.service.credentials import Credentials
from kanly.infra.service.read_models import read_models
from kanly.infra.simulation import play_all, seeds
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from scripts.lib.benchmarks.engine import new_game, run_kanly
from scripts.lib.throwaway import Server

SIZES = (1000, 10_000)
SHORT = Recipe(bots=("random",), players=3, turn_limit=2)
COMMANDS, ROUNDS = 200, 5


def command_ms(db: Path) -> float:
    """Deciding one command and storing it durably."""
    with Store(str(db)) as store:
        store.save(game := new_game(0))
        bots, times = BotSeats(game, lambda after: store.steps(game.id, after), "scale"), []
        while len(times) < COMMANDS and (command := bots.next_command()):
            began = time.perf_counter()
            game.execute(command, stamp(BOT))
            store.save(game)
            times.append(time.perf_counter() - began)
    return 1000 * median(times)


def view_s(db: Path) -> float:
    with Store(str(db)) as store:
        first = store.page(0, 1)[0].game
    return run_kanly("view", first, "--db", db)[0]


def cold_start_s(db: Path) -> float:
    """From starting a server with no read models until it has shown a seat its running game."""
    with Store(str(db)) as store:
        store.save(game := Recipe(players=6, advanced=True).table("cold"))
        headers = {"Authorization": f"Bearer {Credentials(store).issue_seat(game.id, 1)}"}
        with store.db.write() as tx:
            tables = [table.name for model in read_models() for table in model.tables]
            for name in (*tables, *(each for each in tx.tables() if each.startswith(("packed_", "kanly_follow")))):
                tx.drop(name)
    with httpx.Client(headers=headers) as http:
        began = time.perf_counter()
        with Server(str(db), db.with_suffix(".log")) as server:
            http.get(f"{server.url}/api/games/{game.id}").raise_for_status()
            return time.perf_counter() - began


def measure(folder: Path) -> dict[str, float]:
    dbs, figures, stored = {size: folder / f"scale-{size}.db" for size in SIZES}, {}, 0
    for size, db in dbs.items():
        if stored:
            shutil.copy(dbs[stored], db)
        with Store(str(db)) as store:
            list(play_all(SHORT, list(seeds("scale", size))[stored:], Workers(), store.save))
        stored = size
    for size, db in dbs.items():
        for name, args in (("rebuild", ()), ("dump", ("--parquet", folder / f"dump-{size}"))):
            figures[f"{name}_s_at_{size}"], figures[f"{name}_mb_at_{size}"] = run_kanly(name, *args, "--db", db)
    for timing in (command_ms, view_s, cold_start_s):
        rounds = [{size: timing(db) for size, db in dbs.items()} for _ in range(ROUNDS)]
        figures |= {f"{timing.__name__}_at_{size}": median(each[size] for each in rounds) for size in SIZES}
    return figures
