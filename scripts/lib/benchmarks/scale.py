"""The same costs with 200 stored games and with 2,000."""

import time
from pathlib import Path
from statistics import median

from kanly.domain.commands import BOT
from kanly.infra.seating import BotSeats
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from scripts.lib.benchmarks.engine import new_game, played, run_kanly

SIZES = (200, 2000)
COMMANDS = 300


def command_ms(store: Store) -> float:
    """Deciding one command and storing it durably."""
    game = new_game(0)
    store.save(game)
    bots, times = BotSeats(game, lambda after: store.steps(game.id, after), "scale"), []
    while len(times) < COMMANDS and (command := bots.next_command()):
        began = time.perf_counter()
        game.execute(command, stamp(BOT))
        store.save(game)
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


def measure(folder: Path) -> dict[str, float]:
    db, figures, stored = folder / "scale.db", {}, 0
    for size in SIZES:
        with Store(str(db)) as store:
            for game in played(range(stored, size)):
                store.save(game)
            stored, first = size, store.games()[0].id
            figures[f"command_ms_at_{size}"] = command_ms(store)
        figures[f"view_s_at_{size}"] = median(run_kanly("view", first, "--db", db)[0] for _ in range(5))
        for name, args in (("rebuild", ()), ("dump", ("--parquet", folder / f"dump-{size}"))):
            figures[f"{name}_s_at_{size}"], figures[f"{name}_mb_at_{size}"] = run_kanly(name, *args, "--db", db)
    return figures
