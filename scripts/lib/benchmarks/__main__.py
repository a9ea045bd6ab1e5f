"""Measures kanly against catanatron, and over HTTP against a bare endpoint. docs/performance.md has the method."""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.lib.benchmarks import engine, http, scale
from scripts.lib.throwaway import postgres_binaries

# Each figure that has a target: what it is held against, and the ratio that it must reach.
TARGETS = {
    "play_per_s": ("yardstick_per_s", 0.25),
    "replay_per_s": ("yardstick_per_s", 1.3),
    "rebuild_per_s": ("yardstick_per_s", 0.25),
    "http_per_s": ("bare_http_per_s", 0.4),
}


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
        return
    for name, value in figures.items():
        against, least = TARGETS.get(name, ("", 0))
        ratio = f"  {value / figures[against]:.2f} of {against} (must reach {least})" if against else ""
        print(f"{name:24}{value:>12,.{0 if value > 100 else 3}f}{ratio}")


main()
