"""Plays each level of bot against the one below, three seats each, and prints the shares of the wins."""

import argparse
import time
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev

from kanly.domain.commands import BOT
from kanly.domain.components.cards import EXTRA_DECKS
from kanly.domain.components.factions import FACTIONS
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.bots import LEVELS
from kanly.infra.seating import BotSeats, seeded_game
from kanly.infra.stamps import stamp


def deal(seed):
    """Six of the twelve factions, and the rules: Basic and Advanced by turns, with and without the extra cards."""
    factions = Random(f"ladder/{seed}").sample(sorted(FACTIONS), 6)
    return factions, Rules(advanced=seed % 2 == 1, decks=EXTRA_DECKS if seed % 4 > 1 else (), tech_tokens=seed % 3 == 0)


def play(seed, levels, rules, seconds):
    """The winners. The time of each decision is added to `seconds`, under its level."""
    game = seeded_game(f"ladder/{seed}", levels, TableOptions(rules))
    bots = BotSeats(game, lambda after: game.pending_steps[after:], f"ladder/{seed}")
    while True:
        began = time.process_time()
        if not (command := bots.next_command()):
            return game.position.victory.winners
        seconds.setdefault(levels[command.seat], []).append(time.process_time() - began)
        game.execute(command, stamp(BOT))


def pair_of_games(seed, upper, lower, seconds):
    """The upper level's share of two games with the same deal and the sides swapped. A mixed win is split."""
    factions, rules = deal(seed)
    shares = []
    for team in (factions[:3], factions[3:]):
        winners = play(seed, {each: upper if each in team else lower for each in factions}, rules, seconds)
        shares.append(fmean(each in team for each in winners))
    return fmean(shares)


def interval(shares):
    """The mean and the half-width of its 95% interval. Pairs are independent; the two games of one are not."""
    return fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))


def rung(upper, lower, seeds):
    seconds = {}
    shares = {seed: pair_of_games(seed, upper, lower, seconds) for seed in seeds}
    mean, margin = interval(list(shares.values()))
    basic, advanced = (fmean(s for seed, s in shares.items() if deal(seed)[1].advanced == each) for each in (0, 1))
    low, high, times = max(0, mean - margin), min(1, mean + margin), seconds[upper]
    print(
        f"| `{upper}` | `{lower}` | {2 * len(shares)} | {mean:.1%} | {low:.1%} to {high:.1%} "
        f"| {basic:.0%} | {advanced:.0%} | {1000 * median(times):.2f} | {1000 * quantiles(times, n=100)[-1]:.0f} |",
        flush=True,
    )
    return low > 0.5


def main():
    parser = argparse.ArgumentParser(prog="scripts/ladder", description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=f"weakest first (default: {' '.join(LEVELS)})")
    parser.add_argument("--pairs", type=int, default=150, help="pairs of games for each rung (default: 150)")
    parser.add_argument("--first-seed", type=int, default=1_000_000, help="default: 1000000")
    args = parser.parse_args()
    levels = args.levels or list(LEVELS)
    if len(levels) < 2 or not set(levels) <= set(LEVELS):
        parser.error(f"name two or more of {', '.join(LEVELS)}")
    if args.pairs < 2:
        parser.error("an interval needs at least 2 pairs")
    print("| Level | Against | Games | Share of wins | 95% interval | Basic | Advanced | Median ms | 99th centile ms |")
    print("|---|---|---|---|---|---|---|---|---|")
    seeds = range(args.first_seed, args.first_seed + args.pairs)
    clear = [rung(upper, lower, seeds) for lower, upper in pairwise(levels)]
    if not all(clear):
        raise SystemExit("Not every level's interval lies above 50%.")


if __name__ == "__main__":
    main()
