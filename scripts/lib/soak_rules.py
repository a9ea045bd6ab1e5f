"""Thousands of checked random games, crowded positions and twins; then the event types that never occurred."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from rich.progress import track

from kanly.domain.catalogue import EVENTS
from kanly.infra.simulation import Recipe, play
from tests.crowded import play_crowded
from tests.twins import compare_twins_of

# One game in this many is also twinned.
TWINNED = 10


def run(job: tuple[str, int]) -> tuple[Counter[str], int, int, str | None]:
    """The game's events by type, its steps, the twin steps compared, and what went wrong."""
    kind, seed = job
    try:
        if kind == "crowded":
            game = play_crowded(seed)
        else:
            advanced = seed % 2 == 1
            game = play(Recipe(bots=("random",), advanced=advanced, tech_tokens=advanced, check=True), f"soak-{seed}")
        compared = compare_twins_of(game.pending_steps, seed) if seed // 2 % TWINNED == 0 else 0
    except Exception as error:
        return Counter(), 0, 0, f"{kind} {seed}: {type(error).__name__}: {error}"
    kinds = Counter(type(event) for step in game.pending_steps for event in step.body.events)
    return Counter({kind.type_name(): count for kind, count in kinds.items()}), game.version, compared, None


def main() -> int:
    parser = argparse.ArgumentParser("scripts/soak rules", description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="whole games; half are Advanced with tech tokens")
    parser.add_argument("--crowded", type=int, default=1000, help="games from crowded positions")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    args = parser.parse_args()
    jobs = [("game", args.first + n) for n in range(args.games)]
    jobs += [("crowded", args.first + n) for n in range(args.crowded)]
    seen: Counter[str] = Counter()
    steps = twinned = failed = 0
    with ProcessPoolExecutor() as pool:
        for events, length, compared, problem in track(pool.map(run, jobs, chunksize=10), "Soaking", len(jobs)):
            seen, steps, twinned = seen + events, steps + length, twinned + compared
            if problem:
                failed += 1
                print(f"FAILED {problem}")
    print(f"{steps} steps checked, {twinned} compared with a twin")
    print(f"Event types that never occurred: {', '.join(sorted(EVENTS.keys() - seen.keys())) or 'none'}")
    print(f"{len(jobs) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
