"""Times every command, route and library call, and the page, as games grow longer and as there are more of them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from scripts.lib.benchmarks.wide import commands, library, page, routes
from scripts.lib.benchmarks.wide.sites import LONG, MANY, SIZES, SMALL, Site

# What may take longer for a longer game, because it reads or plays all of one.
WHOLE_GAME = (
    *("/feed", "/battles", "/events", "/replay", "/log", "/explain", "/trace", "/audit", "/export", "/import"),
    *("/rewind", "/rescue", "/fork", "/result", "/shares", "/take-back", "/imagined", "first look"),
    *("kanly audit", "kanly import", "kanly log", "kanly trace", "kanly fork", "kanly rebuild", "kanly dump"),
    *("kanly.read", "Archive.", "Game.at", "Game.play", "pickle", "Seat.feed", "Seat.imagine", "page:"),
    "remote Seat: bot.decide",
)
# And what may with more games.
WHOLE_HISTORY = (
    *("kanly games", "kanly rebuild", "kanly dump", "kanly report", "kanly query", "kanly prune"),
    *("Archive.ids", "Archive.query", "Archive.finished", "/api/finished", "/api/desk"),
)
# Less than twice the time, or than so many milliseconds more, is noise.
NOISE_MS = 10


def measure(folder: Path, seed: str, rounds: int) -> dict[str, dict[str, float]]:
    """Milliseconds by call and site: the quickest of the rounds, in each of which the sites take turns."""
    with ExitStack() as stack:
        sites = [stack.enter_context(Site(folder, seed, size, all_on)) for all_on in (False, True) for size in SIZES]
        browser = stack.enter_context(page.chromium())
        for _ in range(rounds):
            for site in sites:
                routes.tour(site)
                library.tour(site)
                page.tour(site, browser)
                commands.tour(site)
    return {call: {site.name: 1000 * min(site.times[call]) for site in sites} for call in sites[0].times}


def misses(figures: dict[str, dict[str, float]]) -> Iterator[str]:
    for call, times in figures.items():
        for size, excused in ((LONG, WHOLE_GAME), (MANY, WHOLE_HISTORY)):
            for kind in ("", "_modules") if not any(each in call for each in excused) else ():
                small, large = times[SMALL + kind], times[size + kind]
                if large > max(2 * small, small + NOISE_MS):
                    yield f"{call} takes {small:.0f} ms at the small site, and {large:.0f} ms at {size}{kind}."


def table(figures: dict[str, dict[str, float]]) -> Iterator[str]:
    """The slowest first."""
    yield f"{'ms':52}" + "".join(f"{site:>15}" for site in next(iter(figures.values())))
    for call, times in sorted(figures.items(), key=lambda item: -max(item[1].values())):
        yield f"{call:52}" + "".join(f"{ms:15,.2f}" for ms in times.values())
