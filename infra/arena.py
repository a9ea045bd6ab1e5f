"""Matches between bots. Each deal is played twice with the seats swapped, so that its luck cancels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import log, sqrt
from random import Random
from statistics import NormalDist, fmean, variance

from msgspec import Struct

from kanly.infra.judging.lookup import BadInput
from kanly.infra.library.bots import checked_name
from kanly.infra.parallel import Workers, in_parallel
from kanly.infra.recipe import Recipe
from kanly.infra.simulation import play, seeds

Z = NormalDist().inv_cdf(0.975)
ELO = 400 / log(10)


class Match(Struct):
    """`bot`'s share of the wins, with its 95% interval. A win is split evenly among its winners."""

    bot: str
    against: str
    games: int
    share: float
    low: float
    high: float


class Standing(Struct):
    """`rating` is on Elo's scale, around 1500, and `margin` the half-width of its 95% interval."""

    bot: str
    games: int
    share: float
    rating: float
    margin: float


class Contest(Struct):
    seed: str
    matches: list[Match]
    bots: list[Standing]


def contest(
    names: Sequence[str], recipe: Recipe, deals: int, seed: str, workers: Workers, advance: Callable[[int], None]
) -> Contest:
    """Every two bots play the same deals."""
    bots = [checked_name(name) for name in names]
    if len(bots) < 2 or len(set(bots)) < len(bots):
        raise BadInput("An arena takes two or more different bots.")
    rounds = [(deal, first, second) for deal in seeds(seed, deals) for first, second in combinations(bots, 2)]
    shares: dict[tuple[str, str], list[float]] = {pair: [] for pair in combinations(bots, 2)}
    for (_, first, second), both in zip(rounds, in_parallel(partial(twice, recipe), rounds, workers), strict=True):
        shares[first, second].append(fmean(both))
        advance(2)
    matches = [Match(*pair, 2 * deals, *interval(found)) for pair, found in shares.items()]
    rated = ratings(matches)
    standings = [Standing(bot, 2 * deals * (len(bots) - 1), _share(bot, matches), *rated[bot]) for bot in bots]
    return Contest(seed, matches, sorted(standings, key=lambda standing: -standing.rating))


def ratings(matches: Sequence[Match]) -> dict[str, tuple[float, float]]:
    """The Bradley-Terry fit of all the games at once, so that their order counts for nothing, with its margins.

    Each pair is given one drawn game more, which keeps a sweep finite.
    """
    met: dict[str, dict[str, tuple[float, int]]] = {}
    for match in matches:
        won = match.share * match.games + 0.5
        met.setdefault(match.bot, {})[match.against] = won, match.games + 1
        met.setdefault(match.against, {})[match.bot] = match.games + 1 - won, match.games + 1
    strength = dict.fromkeys(met, 1.0)
    for _ in range(1000):
        for bot, results in met.items():
            expected = sum(games / (strength[bot] + strength[other]) for other, (_, games) in results.items())
            strength[bot] = sum(won for won, _ in results.values()) / expected

    def margin(bot: str) -> float:
        odds = [(games, strength[bot] / strength[other]) for other, (_, games) in met[bot].items()]
        return Z * ELO / sqrt(sum(games * each / (1 + each) ** 2 for games, each in odds))

    middle = fmean(map(log, strength.values()))
    return {bot: (1500 + ELO * (log(strength[bot]) - middle), margin(bot)) for bot in met}


def _share(bot: str, matches: list[Match]) -> float:
    return fmean(m.share if m.bot == bot else 1 - m.share for m in matches if bot in (m.bot, m.against))


def twice(recipe: Recipe, round: tuple[str, str, str]) -> tuple[float, float]:
    """The first bot's share of each game. Which factions play together changes from deal to deal."""
    seed, first, second = round
    factions, _ = recipe.draw(seed)
    team = set(Random(f"{seed}/teams").sample(factions, len(factions) // 2))

    def share(ours: set[str]) -> float:
        bots = tuple(first if faction in ours else second for faction in factions)
        victory = play(replace(recipe, bots=bots), seed).position.victory
        assert victory is not None
        return fmean(winner in ours for winner in victory.winners)

    return share(team), share(set(factions) - team)


def interval(shares: Sequence[float]) -> tuple[float, float, float]:
    """The mean of independent shares, and its 95% interval.

    Two lost and two won deals are added first, as Agresti and Coull do, so that a short sweep claims no certainty.
    """
    padded = [*shares, 0, 0, 1, 1]
    mean, middle, margin = fmean(shares), fmean(padded), Z * sqrt(variance(padded) / len(padded))
    return mean, max(0.0, min(mean, middle - margin)), min(1.0, max(mean, middle + margin))
