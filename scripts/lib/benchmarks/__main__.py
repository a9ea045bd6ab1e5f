"""Measures kanly against catanatron, and over HTTP against a bare endpoint. docs/performance.md has the method."""

import argparse
import json
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.lib.benchmarks import crowd, engine, http, scale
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
CEILINGS = {
    "bytes_per_game": 160_000,
    "file_bytes_per_game": 600_000,
    "clone_ms": 0.3,
    "crowded_command_p99_ms": 250,
    "cold_start_s_at_10000": 2,
}


def misses(figures: dict[str, float]) -> Iterator[str]:
    for name, value in figures.items():
        against, least = FLOORS.get(name, (name, 0))
        if value < least * figures[against]:
            yield f"{name} is {value / figures[against]:.3f} of {against}, and must reach {least}."
        if value > CEILINGS.get(name, value):
            yield f"{name} is {value:,.2f}, and must be at most {CEILINGS[name]:,}."


def every_call(seed: str, rounds: int, as_json: bool) -> None:
    from scripts.lib.benchmarks import wide

    with TemporaryDirectory(prefix="kanly-bench-") as folder:
        figures = wide.measure(Path(folder), seed, rounds)
    print(json.dumps(figures, indent=2) if as_json else "\n".join([f"Seed {seed}", *wide.table(figures)]))
    raise SystemExit("\n".join(wide.misses(figures)) or 0)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print only the figures, by name")
    parser.add_argument("--games", type=int, default=20, help="games in each run")
    parser.add_argument("--runs", type=int, help="how often each is timed; by default 5, and 3 with --wide")
    parser.add_argument("--no-http", action="store_true", help="leave out the figures of a running server")
    parser.add_argument("--scale", action="store_true", help="also compare 1,000 stored games with 10,000 (slow)")
    parser.add_argument("--wide", action="store_true", help="instead, time every command, route and library call")
    parser.add_argument("--seed", default=secrets.token_hex(4), help="of the games for --wide; by default a new one")
    args = parser.parse_args()
    if args.wide:
        return every_call(args.seed, args.runs or 3, args.json)
    if not args.no_http and postgres_binaries() is None:
        parser.error("the HTTP figures need PostgreSQL's binaries; install them, or pass --no-http")
    with TemporaryDirectory(prefix="kanly-bench-") as folder:
        figures = engine.measure(Path(folder), args.games, args.runs or 5)
        figures |= {} if args.no_http else http.measure() | crowd.measure(Path(folder))
        figures |= scale.measure(Path(folder)) if args.scale else {}
    if args.json:
        json.dump({name: round(value, 4) for name, value in figures.items()}, sys.stdout, indent=2)
        print()
    else:
        for name, value in figures.items():
            against, least = FLOORS.get(name, ("", 0))
            ratio = f"  {value / figures[against]:.3f} of {against} (must reach {least})" if against else ""
            print(f"{name:24}{value:>12,.{0 if value > 100 else 3}f}{ratio}")
    raise SystemExit("\n".join(misses(figures)) or 0)


# The processes of a rebuild import this file too.
if __name__ == "__main__":
    main()
