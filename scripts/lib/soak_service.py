"""Play games over HTTP while servers, followers and PostgreSQL are killed, and then check that nothing was lost."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any
from uuid import UUID, uuid4

import httpx
import msgspec

from kanly.domain.commands import PLAYER, Answer
from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.fields import Options
from kanly.infra.bots.random_bot import RandomBot
from kanly.infra.judging.audits import audit_game
from kanly.infra.store import Store
from scripts.lib.throwaway import KANLY, ROOT, ForkedServer, Postgres, Server

STUCK_SECONDS = 180
# The bot or a clock may move between a look at the options and the command.
OVERTAKEN = ("stale_prompt", "interrupted", "game_over", "not_running", "illegal_answer", "incomplete_answer")
UNLIMITED = {"requests_per_second": 10**6, "tables_per_hour": 10**6}


class Players:
    """The two clients of one game, which also has a bot. They retry until a server answers."""

    def __init__(self, http: httpx.Client, servers: Sequence[Server], seed: str) -> None:
        self.http, self.servers, self.rng = http, servers, Random(seed)
        self.server = self.rng.choice(servers)
        self.links: dict[str, str] = {}
        self.retries = 0

    def call(self, method: str, path: str, token: str = "", body: Any = None, key: str = "") -> httpx.Response:
        headers = {"Idempotency-Key": key or uuid4().hex} | ({"Authorization": f"Bearer {token}"} if token else {})
        give_up = time.monotonic() + STUCK_SECONDS
        while time.monotonic() < give_up:
            if self.rng.random() < 0.1:
                self.server = self.rng.choice(self.servers)
            try:
                reply = self.http.request(method, self.server.url + path, headers=headers, json=body)
            except httpx.TransportError:
                reply = None
            if reply is not None and reply.status_code != 503:
                assert reply.is_success or reply.json()["code"] in OVERTAKEN, reply.text
                return reply
            self.retries += 1
            self.server = self.rng.choice(self.servers)
            time.sleep(0.1)
        raise AssertionError(f"No server answered {path}.")

    def play(self, turns: int) -> Players:
        first, second, third = self.rng.sample(sorted(FACTIONS), 3)
        table = {
            "advanced": self.rng.random() < 0.5,
            "turn_limit": turns,
            "player": {"name": "One", "faction": first},
            "bots": [{"level": "random", "faction": third}],
            "invitations": 1,
        }
        opened = self.call("POST", "/api/games", body=table).json()
        self.game, path = opened["game"], f"/api/games/{opened['game']}"
        guest = {"name": "Two", "faction": second, "retry_secret": uuid4().hex}
        tokens = [opened["token"], self.call("POST", f"{path}/join", opened["invitations"][0], guest).json()["token"]]
        self.call("POST", f"{path}/start", opened["host_token"])
        moved = time.monotonic()
        while time.monotonic() - moved < STUCK_SECONDS:
            if [token for token in tokens if self.answer(path, token)]:
                moved = time.monotonic()
            elif self.call("GET", path, tokens[0]).json()["view"]["status"] == "finished":
                return self
            else:
                time.sleep(0.1)
        raise AssertionError(f"Game {self.game} is stuck.")

    def answer(self, path: str, token: str) -> bool:
        asked = [prompt for prompt in self.call("GET", f"{path}/prompts", token).json() if prompt["blocking"]]
        if not asked:
            return False
        command, key = {"prompt": asked[0]["id"], "values": {}}, uuid4().hex
        while (reply := self.call("POST", f"{path}/options", token, command)).is_success:
            options = msgspec.json.decode(reply.content, type=Options)
            if options.next is None:
                reply = self.call("POST", f"{path}/commands", token, command, key)
                if reply.is_success:
                    self.links[key] = reply.json()["link"]
                return reply.is_success
            command["values"] = options.answer | {options.next.name: RandomBot(self.rng).choose(options.next)}
        return False


def kanly(*args: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*KANLY, *args], cwd=ROOT, capture_output=True, text=True)


def kill_a_rebuild(db: str) -> bool:
    """Kill it just after it has marked a rebuild as begun. False if it was done first."""
    with (
        Store(db) as store,
        subprocess.Popen([*KANLY, "rebuild", "--db", db], cwd=ROOT, stdout=subprocess.DEVNULL) as process,
    ):
        while process.poll() is None:
            if store.db.value("SELECT COUNT(*) FROM kanly_followers WHERE rebuilt_to IS NOT NULL"):
                process.kill()
                return True
            time.sleep(0.01)
    return False


def soak(db: str, postgres: Postgres | None, home: Path, games: int, kills: int, turns: int, seed: str) -> list[str]:
    rng, done = Random(seed), Counter[str]()
    with ExitStack() as stack:
        servers = [stack.enter_context(ForkedServer(db, home / f"server{n}.log", **UNLIMITED)) for n in (1, 2)]
        http, pool = stack.enter_context(httpx.Client(timeout=90)), stack.enter_context(ThreadPoolExecutor(games))
        tables: list[Any] = []
        killed = 0
        while killed < kills:
            # Games are spread over the kills, and one is always in play.
            while len(tables) < games and (len(tables) * kills <= killed * games or all(t.done() for t in tables)):
                tables.append(pool.submit(Players(http, servers, f"{seed}/{len(tables)}").play, turns))
            time.sleep(rng.uniform(0.05, 0.5))
            victims = servers if killed % 4 == 2 else [rng.choice(servers)]
            done["kills in play"] += len(victims) * (not all(table.done() for table in tables))
            for server in victims:
                server.kill()
                server.start()
            for server in victims:
                server.wait()
            killed += len(victims)
            done["rounds"] += 1
            print(f"{killed} of {kills} kills, {sum(t.done() for t in tables)} games over", end="\r", file=sys.stderr)
            if done["rounds"] % 16 == 2:
                done["rebuilds killed"] += kill_a_rebuild(db)
            if postgres and done["rounds"] % 8 == 1:
                time.sleep(0.3)
                postgres.stop()
                postgres.start()
                done["PostgreSQL crashes"] += 1
        tables += [pool.submit(Players(http, servers, f"{seed}/{n}").play, turns) for n in range(len(tables), games)]
        played = [table.result() for table in tables]
        faults = faults_in(db, played)
    for log in home.glob("*.log"):
        faults += [line for line in log.read_text().splitlines() if "A request failed" in line]
    print(
        f"{'PostgreSQL' if postgres else 'SQLite'}: {games} games,",
        f"{sum(len(each.links) for each in played)} commands acknowledged,",
        f"{sum(each.retries for each in played)} requests sent again, {killed} servers killed,",
        *(f"{count} {what}," for what, count in done.items() if what != "rounds"),
        f"{len(faults)} faults",
        flush=True,
    )
    return faults


def faults_in(db: str, played: list[Players]) -> list[str]:
    faults = []
    with Store(db) as store:
        for table in played:
            stored = [
                ((step.body.key or "").partition("/")[2], step)
                for step in store.steps(UUID(table.game))
                if step.body.by == PLAYER and isinstance(step.body.command, Answer)
            ]
            if sorted((key, step.link) for key, step in stored) != sorted(table.links.items()):
                faults.append(f"Game {table.game}: the stored commands are not the acknowledged ones.")
            if (verdict := audit_game(store, UUID(table.game)).verdict) != "sound":
                faults.append(f"Game {table.game} audits as {verdict}.")
        give_up = time.monotonic() + STUCK_SECONDS
        unfinished = "SELECT COUNT(*) FROM kanly_followers WHERE rebuilt_to IS NOT NULL OR position < ?"
        while store.db.value(unfinished, [store.head()]):
            if time.monotonic() > give_up:
                return [*faults, "The followers did not catch up."]
            time.sleep(0.2)
    check = kanly("rebuild", "--check", "--json", "--db", db)
    return faults + [str(difference) for difference in json.loads(check.stdout)["differences"]]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/soak-service", description=__doc__)
    parser.add_argument("--on", choices=("sqlite", "postgresql", "both"), default="both")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--kills", type=int, default=100, help="of servers, each with its worker and followers")
    parser.add_argument("--turns", type=int, default=2)
    parser.add_argument("--seed", default="1")
    args, faults = parser.parse_args(), []
    for kind in ("sqlite", "postgresql") if args.on == "both" else (args.on,):
        with ExitStack() as stack:
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            postgres = stack.enter_context(Postgres()) if kind == "postgresql" else None
            db = stack.enter_context(postgres.database()) if postgres else str(home / "kanly.db")
            faults += soak(db, postgres, home, args.games, args.kills, args.turns, args.seed)
    raise SystemExit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
