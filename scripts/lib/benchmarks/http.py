"""Durable commands a second over HTTP on PostgreSQL, against an endpoint on the same stack that appends one row.

One server process holds the tables, six-seat Advanced games with Ecaz and Moritani, and every seat's stream is
open. The commands are played beforehand and the client writes to plain sockets, so that it takes little of the
machine. Run alone with `python -m scripts.lib.benchmarks.http`.
"""

from __future__ import annotations

import asyncio
import json
import resource
import statistics
import sys
import tempfile
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any
from urllib.request import Request, urlopen
from uuid import uuid4

import msgspec

from kanly.domain.commands import HOST, PLAYER, Answer, CreateGame, StartGame, TakeChair
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.bots.random_bot import RandomBot
from kanly.infra.service.credentials import Credentials
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from scripts.lib.throwaway import Postgres, Server

FACTIONS = ("ecaz", "moritani", "atreides", "bene_gesserit", "fremen", "guild")
JUDGE = "the-judge-of-the-benchmark"
# Commands a second, over all tables, while latency is measured.
GENTLE_RATE = 50
PROGRAM = (sys.executable, "-m", "scripts.lib.benchmarks.bare_server")


@dataclass
class Table:
    path: str
    tokens: dict[str, str]
    cursors: dict[str, int]
    commands: deque[Answer]
    streams: dict[str, Connection] = field(default_factory=dict)
    connection: Connection = field(init=False)

    async def send(self, path: str | None = None) -> tuple[str, bytes]:
        """The next command. Sent to another `path`, it is only a body of the right size and is not used up."""
        command = self.commands[0] if path else self.commands.popleft()
        body = msgspec.json.encode({"prompt": command.prompt, "values": command.values})
        headers = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nIdempotency-Key: {uuid4()}\r\n"
        head = _head(f"POST {path or self.path + '/commands'}", self.tokens[command.seat], headers)
        reply = await self.connection.exchange(head + body, until=b"}")
        assert reply.startswith(b"HTTP/1.1 200"), reply
        return command.seat, reply


class Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self.waiter: asyncio.Future[bytes] | None = None
        self.heard: deque[tuple[float, bytes]] = deque(maxlen=4)

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self.heard.append((time.perf_counter(), data))
        if self.waiter:
            self.buffer += data
            if self.until in self.buffer:
                self.waiter.set_result(self.buffer)
                self.waiter = None

    async def exchange(self, request: bytes, until: bytes) -> bytes:
        self.waiter, self.buffer, self.until = asyncio.get_running_loop().create_future(), b"", until
        self.transport.write(request)
        return await asyncio.wait_for(self.waiter, 120)


def _head(line: str, token: str, more: str = "") -> bytes:
    return f"{line} HTTP/1.1\r\nHost: kanly\r\nAuthorization: Bearer {token}\r\n{more}\r\n".encode()


def _table(store: Store, credentials: Credentials, number: int, commands: int) -> Table:
    """A game stored up to some point of its play, with the commands that come next."""
    rng = Random(number)
    while True:
        game, bot, stored = Game.blank(uuid4()), RandomBot(rng), rng.randint(20, 500)
        options = TableOptions(Rules(advanced=True), window_seconds=3600)
        game.execute(CreateGame(str(game.id), sha256(rng.randbytes(8)).hexdigest(), options, True), stamp(HOST))
        for faction in FACTIONS:
            game.execute(TakeChair(faction=faction), stamp(HOST))
        game.execute(StartGame(), stamp(HOST))
        while game.awaited() and game.version < stored + commands:
            if game.version == stored:
                cursors = {faction: game.record.cursor(faction) for faction in FACTIONS}
            prompt = game.awaited()[0]
            values = game.prompt(prompt.faction, prompt.id).fill(bot.choose)
            game.execute(Answer(prompt.faction, prompt.id, values), stamp(PLAYER))
        if game.awaited():
            break
    store.save(*game.pending_steps[:stored])
    tokens = {faction: credentials.issue_seat(game.id, chair) for chair, faction in enumerate(FACTIONS, 1)}
    to_come: Any = deque(step.body.command for step in game.pending_steps[stored:])
    return Table(f"/api/games/{game.id}", tokens, cursors, to_come)


def _metric(server: Server, name: str) -> float:
    with urlopen(Request(f"{server.url}/metrics", headers={"Authorization": f"Bearer {JUDGE}"})) as reply:
        return sum(float(line.split()[-1]) for line in reply.read().decode().splitlines() if line.startswith(name))


async def _connect(server: Server) -> Connection:
    return (await asyncio.get_running_loop().create_connection(Connection, "127.0.0.1", server.port))[1]


async def _quiet(server: Server) -> None:
    while _metric(server, "kanly_follower_lag_steps") or _metric(server, "kanly_follower_rebuilding"):
        await asyncio.sleep(0.2)


async def _sit_down(server: Server, tables: Sequence[Table]) -> None:
    for table in tables:
        for faction, token in table.tokens.items():
            table.streams[faction] = stream = await _connect(server)
            await stream.exchange(_head(f"GET {table.path}/events?after={table.cursors[faction]}", token), b"ready")


async def _saturate(server: Server, tables: Sequence[Table], each: int, path: str | None = None) -> tuple[float, float]:
    """Requests a second with one always under way at each table, and the server's processor time for one."""

    async def play(table: Table) -> None:
        for _ in range(each):
            await table.send(path)

    for table in tables:
        table.connection = await _connect(server)
    cpu, began = _metric(server, "process_cpu_seconds_total"), time.perf_counter()
    await asyncio.gather(*map(play, tables))
    seconds, count = time.perf_counter() - began, each * len(tables)
    return count / seconds, (_metric(server, "process_cpu_seconds_total") - cpu) / count


async def _push_delays(tables: Sequence[Table]) -> list[float]:
    """Seconds from sending a command until its step reaches another seat; a step that none sees has no delay."""

    async def one(table: Table, wait: float) -> float | None:
        await asyncio.sleep(wait)
        sent = time.perf_counter()
        seat, reply = await table.send()
        link = json.loads(reply.partition(b"\r\n\r\n")[2])["link"].encode()
        await asyncio.sleep(1)
        other = table.streams[FACTIONS[FACTIONS.index(seat) - 1]]
        return next((at - sent for at, data in other.heard if link in data), None)

    delays = await asyncio.gather(*(one(table, n / GENTLE_RATE) for n, table in enumerate(tables)))
    return [delay for delay in delays if delay is not None]


async def _drive(bare: Server, live: Server, tables: Sequence[Table], each: int, rounds: int) -> dict[str, float]:
    await _quiet(live)
    memory = _metric(live, "process_resident_memory_bytes")
    await _sit_down(live, tables)
    # The followers replay a game the first time that they see it move.
    await _saturate(live, tables, 1)
    await _quiet(live)
    runs: dict[str, list[tuple[float, float]]] = {"http": [], "bare_http": [], "bare_batched_http": []}
    for _ in range(rounds):
        runs["http"].append(await _saturate(live, tables, each))
        await _quiet(live)
        runs["bare_http"].append(await _saturate(bare, tables, max(1, each // 2), "/bare"))
        runs["bare_batched_http"].append(await _saturate(bare, tables, each, "/bare/batched"))
    for table in tables:
        table.connection = await _connect(live)
    delays = statistics.quantiles([delay for _ in range(rounds) for delay in await _push_delays(tables)], n=100)
    return {
        **{f"{name}_per_s": round(statistics.median(rate for rate, _ in run)) for name, run in runs.items()},
        **{f"{name}_cpu_us": round(statistics.median(cpu for _, cpu in run) * 1e6) for name, run in runs.items()},
        "push_p50_ms": round(delays[49] * 1000, 1),
        "push_p99_ms": round(delays[98] * 1000, 1),
        "live_table_bytes": round((_metric(live, "process_resident_memory_bytes") - memory) / len(tables)),
    }


def measure(tables: int = 200, each: int = 25, rounds: int = 3) -> dict[str, float]:
    """Medians of `rounds` runs of `each` commands at every table.

    `bare_http_per_s` commits each row alone; `bare_batched_http_per_s` shares commits among requests as the
    service does. `live_table_bytes` counts a game, its six streams and the followers' copies of it.
    """
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    settings = {"judge_token": JUDGE, "requests_per_second": 10**7}
    with Postgres() as postgres, postgres.database() as db, postgres.database() as bare_db:
        with Store(db) as store:
            credentials = Credentials(store)
            seated = [_table(store, credentials, number, (each + 1) * rounds + 1) for number in range(tables)]
        with (
            tempfile.TemporaryDirectory() as home,
            Server(db, Path(home, "live.log"), **settings) as live,
            Server(bare_db, Path(home, "bare.log"), PROGRAM, **settings) as bare,
        ):
            return asyncio.run(_drive(bare, live, seated, each, rounds))


if __name__ == "__main__":
    print(json.dumps(measure(*map(int, sys.argv[1:])), indent=2))
