"""Measures kanly against catanatron, and over HTTP against a bare endpoint. docs/performance.md has the method."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.lib.benchmarks import engine, http, scale
from scripts.lib.throwaway import postgres_binaries

# Each figure that has a floor: what it is held against, and the ratio that it must reach.
FLOORS = {
    "open_per_s": ("yardstick_per_s", 5),
    "replay_per_s": ("yardstick_per_s", 2.4),
    "play_per_s": ("yardstick_per_s", 0.55),
    "easy_play_per_s": ("yardstick_per_s", 0.22),
    "rebuild_per_s": ("yardstick_per_s", 0.7),
    "rebuild_all_cores_per_s": ("yardstick_per_s", 1.2),
    "http_per_s": ("bare_batched_http_per_s", 0.33),
}
CEILINGS = {"bytes_per_game": 160_000, "file_bytes_per_game": 600_000}


def misses(figures: dict[str, float]) -> Iterator[str]:
    for name, value in figures.items():
        against, least = FLOORS.get(name, (name, 0))
        if value < least * figures[against]:
            yield f"{name} is {value / figures[against]:.2f} of {against}, and must reach {least}."
        if value > CEILINGS.get(name, value):
            yield f"{name} is {value:,.0f}, and must be at most {CEILINGS[name]:,}."


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print only the figures, by name")
    parser.add_argument("--games", type=int, default=20, help="games in each run")
    parser.add_argument("--runs", type=int, default=5, help="runs to take the median of")
    parser.add_argument("--no-http", action="store_true", help="leave out the part that needs PostgreSQL")
    parser.add_argument("--scale", action="store_true", help="also compare 200 stored games with 2,000 (slow)")
    args = parser.parse_args()
    if not args.no_http and postgres_binaries() is None:
        parser.error("the HTTP figures need PostgreSQL's binaries; install them, or pass --no-http")
    with TemporaryDirectory(prefix="kanly-bench-") as folder:
        figures = engine.measure(Path(folder), args.games, args.runs)
        figures |= {} if args.no_http else http.measure()
        figures |= scale.measure(Path(folder)) if args.scale else {}
    if args.json:
        json.dump({name: round(value, 4) for name, value in figures.items()}, sys.stdout, indent=2)
        print()
    else:
        for name, value in figures.items():
            against, least = FLOORS.get(name, ("", 0))
            ratio = f"  {value / figures[against]:.2f} of {against} (must reach {least})" if against else ""
            print(f"{name:24}{value:>12,.{0 if value > 100 else 3}f}{ratio}")
    raise SystemExit("\n".join(misses(figures)) or 0)


# The processes of a rebuild import this file too.
if __name__ == "__main__":
    main()
