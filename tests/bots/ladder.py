"""Plays each level of bot against the one below, three seats each, and prints the shares of the wins."""

import argparse
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import fmean

from kanly.infra.arena import interval, twice
from kanly.infra.bots import LEVELS
from kanly.infra.judging.lookup import BadInput
from kanly.infra.parallel import Workers, in_parallel
from kanly.infra.recipe import Recipe

SIX = Recipe(players=6)


def pair_of_games(seed, upper, lower, recipe=SIX):
    """The upper level's share. Basic and Advanced come by turns, and tech tokens in a third of the games."""
    recipe = replace(recipe.under(seed % 2 == 1), tech_tokens=seed % 3 == 0)
    return fmean(twice(recipe, (f"ladder/{seed}", upper, lower)))


def rung(upper, lower, seeds, recipe, workers):
    shares = list(in_parallel(partial(pair_of_games, upper=upper, lower=lower, recipe=recipe), seeds, workers))
    mean, low, high = interval(shares)
    print(f"| `{upper}` | `{lower}` | {2 * len(shares)} | {mean:.1%} | {low:.1%} to {high:.1%} |", flush=True)
    return low > 0.5


def main():
    parser = argparse.ArgumentParser(prog="scripts/ladder", description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=f"weakest first (default: {' '.join(LEVELS)})")
    parser.add_argument("--pairs", type=int, default=150, help="pairs of games for each rung (default: 150)")
    parser.add_argument("--first-seed", type=int, default=1_000_000, help="default: 1000000")
    parser.add_argument("--modules", default="none", help="a,b or all, random or none (the default)")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    args = parser.parse_args()
    levels = args.levels or list(LEVELS)
    if len(levels) < 2 or not set(levels) <= set(LEVELS):
        parser.error(f"name two or more of {', '.join(LEVELS)}")
    if args.pairs < 2:
        parser.error("an interval needs at least 2 pairs")
    try:
        recipe = Recipe.read(players=6, decks="random", modules=args.modules, advanced=True)
    except BadInput as error:
        parser.error(str(error))
    print("| Level | Against | Games | Share of wins | 95% interval |\n|---|---|---|---|---|")
    seeds = range(args.first_seed, args.first_seed + args.pairs)
    clear = [rung(upper, lower, seeds, recipe, Workers(args.jobs)) for lower, upper in pairwise(levels)]
    if not all(clear):
        raise SystemExit("Not every level's interval lies above 50%.")


if __name__ == "__main__":
    main()
