"""Play games over HTTP through faults of the servers, the database, its disk and the clock, and check all of it."""

from __future__ import annotations

import argparse
import itertools
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random

import httpx

from scripts.lib.soak_service.checks import findings
from scripts.lib.soak_service.faults import FAULTS, LONGEST_SECONDS, Site
from scripts.lib.soak_service.players import CLOCKS, Players, Venue
from scripts.lib.throwaway import ForkedServer, WallClock
from scripts.lib.throwaway_faults import Disk, Pair

UNLIMITED = {"requests_per_second": 10**6, "tables_per_hour": 10**6}


class Soak:
    """Several sites draw on one count of faults, because a fault is mostly waiting."""

    def __init__(self, faults: int | None, turns: int, seed: str, logs: Path) -> None:
        self.faults, self.turns, self.seed, self.logs = faults, turns, seed, logs
        self.begun, self.stopped = itertools.count(1), threading.Event()
        self.made, self.totals, self.slowest = Counter[str](), Counter[str](), 0.0

    def run(self, number: int, kind: str) -> list[str]:
        name = f"{kind}-{number}"
        try:
            with ExitStack() as stack:
                return [f"{name}: {finding}" for finding in self._run(stack, name, kind)]
        except Exception:
            print(finding := f"{name}: {traceback.format_exc()}", file=sys.stderr, flush=True)
            return [finding]

    def _run(self, stack: ExitStack, name: str, kind: str) -> list[str]:
        disk, clock = stack.enter_context(Disk()), WallClock()
        pair = stack.enter_context(Pair(disk.home)) if kind == "postgresql" else None
        db = pair.url if pair else str(disk.home / "kanly.db")
        servers = [
            stack.enter_context(ForkedServer(db, self.logs / f"{name}{side}.log", clock, **UNLIMITED)) for side in "ab"
        ]
        venue = Venue(stack.enter_context(httpx.Client(timeout=90)), servers, self.turns)
        site = Site(
            db, pair, disk, clock, servers, venue, Random(f"{self.seed}/{name}"), 1 if self.faults else LONGEST_SECONDS
        )
        tables = [threading.Thread(target=self._host, args=(venue, pace, name), daemon=True) for pace in CLOCKS]
        for table in tables:
            table.start()
        stack.callback(venue.closing.set)
        # A server listens before it has made its tables.
        site.recover()
        self._make_faults(site, name, kind)
        venue.closing.set()
        for table in tables:
            table.join()
        self.totals["games"] += len(venue.tables)
        self.totals["commands acknowledged"] += sum(len(table.acknowledged) for table in venue.tables)
        self.totals["requests sent again"] += venue.retries
        self.totals["streams reset"] += venue.resets
        self.totals["sites with no disk of their own to fill"] += not disk.is_own
        self.slowest = max(self.slowest, venue.slowest)
        return list(findings(db, venue, self.totals))

    def _make_faults(self, site: Site, name: str, kind: str) -> None:
        while True:
            for fault in site.rng.sample(FAULTS[kind], len(FAULTS[kind])):
                if self.stopped.is_set() or site.venue.closing.is_set():
                    return
                if (number := next(self.begun)) > (self.faults or number):
                    return
                began, what = time.monotonic(), fault.__name__.replace("_", " ")
                fault(site)
                site.recover()
                self.made[what] += 1
                took = time.monotonic() - began
                print(f"{time.strftime('%X')} {number} {name}: {what}, {took:.0f} s", file=sys.stderr, flush=True)
            if not self.faults:
                return

    def _host(self, venue: Venue, pace: str, name: str) -> None:
        try:
            for number in itertools.takewhile(lambda _: not venue.closing.is_set(), itertools.count()):
                Players(venue, pace, f"{self.seed}/{name}/{pace}/{number}").play()
        except Exception:
            venue.findings.append(traceback.format_exc())
            venue.closing.set()


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/soak service", description=__doc__)
    parser.add_argument("--on", choices=("sqlite", "postgresql", "both"), default="both")
    parser.add_argument("--faults", type=int, default=1000, help="in all")
    parser.add_argument("--each", action="store_true", help="only one fault of each kind, on each database")
    parser.add_argument("--sites", type=int, default=3, help="at once, of each database, with two servers each")
    parser.add_argument("--turns", type=int, default=2)
    parser.add_argument("--seed", default="1")
    args, logs = parser.parse_args(), Path(tempfile.mkdtemp(prefix="kanly-soak-"))
    soak = Soak(None if args.each else args.faults, args.turns, args.seed, logs)
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: soak.stopped.set())
    kinds = [kind for kind in FAULTS if args.on in (kind, "both")] * (1 if args.each else args.sites)
    print(f"The servers' logs are in {logs}, and stay if there is a finding.", file=sys.stderr)
    with ThreadPoolExecutor(len(kinds)) as pool:
        found = [finding for site in pool.map(soak.run, itertools.count(1), kinds) for finding in site]
    print(f"{soak.made.total()} faults:", ", ".join(f"{count} {what}" for what, count in sorted(soak.made.items())))
    print(", ".join(f"{count} {what}" for what, count in soak.totals.items() if count))
    print(f"The slowest reply took {soak.slowest:.1f} s. Findings: {len(found)}.")
    if not found:
        shutil.rmtree(logs)
    raise SystemExit("\n".join(found) or 0)


if __name__ == "__main__":
    main()
