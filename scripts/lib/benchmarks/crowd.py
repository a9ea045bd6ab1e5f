"""A person's commands, on a server that 400 tables of `brutal` bots keep busy."""

import statistics
import time
from pathlib import Path

import httpx

from scripts.lib.throwaway import Server

TABLES, COMMANDS = 400, 300
RESTING_SECONDS = 0.1


def measure(folder: Path) -> dict[str, float]:
    settings = {"tables_per_hour": 10**6, "requests_per_second": 10**6, "notice_services": "none"}
    with Server(str(folder / "crowd.db"), folder / "crowd.log", **settings) as server:
        http, times = httpx.Client(base_url=server.url, timeout=60), list[float]()

        def opened(**table: object) -> dict[str, str]:
            return http.post("/api/games", json={"advanced": True, "start": True, **table}).raise_for_status().json()

        for _ in range(TABLES):
            opened(bots=[{"level": "brutal"}] * 6)
        while len(times) < COMMANDS:
            table = opened(player={"name": "A person"}, bots=[{"level": "easy"}])
            path, http.headers["Authorization"] = f"/api/games/{table['game']}", f"Bearer {table['token']}"
            # A game that is over has no prompts, not even any-time plays.
            while len(times) < COMMANDS and (prompts := http.get(f"{path}/prompts?wait=10").raise_for_status().json()):
                if prompts[0]["blocking"]:
                    time.sleep(RESTING_SECONDS)
                    began, answer = time.perf_counter(), {"prompt": prompts[0]["id"], "values": prompts[0]["default"]}
                    if http.post(f"{path}/commands", json=answer).is_success:
                        times.append(1000 * (time.perf_counter() - began))
    centiles = statistics.quantiles(times, n=100)
    return {"crowded_command_p50_ms": centiles[49], "crowded_command_p99_ms": centiles[98]}
