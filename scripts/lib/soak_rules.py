"""Thousands of checked random games, crowded positions and twins; then the event types that never occurred."""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from functools import partial

from rich.progress import track

from kanly.domain.catalogue import EVENTS
from kanly.infra.judging.lookup import BadInput
from kanly.infra.parallel import Workers, in_parallel
from kanly.infra.simulation import Recipe, play
from tests.crowded import play_crowded
from tests.imagining import imagine_throughout
from tests.twins.games import played
from tests.twins.pair import compare_twins_of

# For this many games, one more is twinned and imagined.
TWINNED = 10


def run(recipe: Recipe, job: tuple[str, int]) -> tuple[Counter[str], int, int, str | None]:
    """The game's events by type, its steps, the twin steps compared, and what went wrong."""
    kind, seed = job
    try:
        if kind == "twins":
            twinned = played(seed, recipe.modules, recipe.house_rules)
            imagine_throughout(twinned, seed)
            return Counter(), 0, compare_twins_of(twinned, seed, every=15), None
        if kind == "crowded":
            game = play_crowded(seed, recipe)
        else:
            game = play(replace(recipe.under(seed % 2 == 1), tech_tokens=seed % 2 == 1), f"soak-{seed}")
    except Exception as error:
        return Counter(), 0, 0, f"{kind} {seed}: {type(error).__name__}: {error}"
    kinds = Counter(type(event) for step in game.pending_steps for event in step.body.events)
    return Counter({kind.type_name(): count for kind, count in kinds.items()}), game.version, 0, None


def main() -> int:
    parser = argparse.ArgumentParser("scripts/soak rules", description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="whole games; half are Advanced with tech tokens")
    parser.add_argument("--crowded", type=int, help="games from crowded positions (default: half as many)")
    parser.add_argument("--twins", type=int, help=f"games that are twinned (default: one for every {TWINNED})")
    parser.add_argument("--modules", default="random", help="a,b or all, none or random (the default)")
    parser.add_argument("--house-rules", default="random", help="the same")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    args = parser.parse_args()
    try:
        recipe = Recipe.read(
            decks="random", bots="random", modules=args.modules, house_rules=args.house_rules, advanced=True, check=True
        )
    except BadInput as error:
        parser.error(str(error))
    counts = {
        "game": args.games,
        "crowded": args.games // 2 if args.crowded is None else args.crowded,
        "twins": -(-args.games // TWINNED) if args.twins is None else args.twins,
    }
    jobs = [(kind, args.first + n) for kind, count in counts.items() for n in range(count)]
    seen: Counter[str] = Counter()
    steps = twinned = failed = 0
    outcomes = in_parallel(partial(run, recipe), jobs, Workers(args.jobs))
    for events, length, compared, problem in track(outcomes, "Soaking", len(jobs)):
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
