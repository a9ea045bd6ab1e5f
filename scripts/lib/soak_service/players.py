"""The soak's tables. Their clients retry until a server answers, and note all that they were told."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple
from uuid import uuid4

import httpx
import msgspec

from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.fields import Options
from kanly.infra.bots.random_bot import RandomBot
from scripts.lib.throwaway import Server

STUCK_SECONDS = 180
# The bot or a clock may move between a look at the options and the command.
OVERTAKEN = ("stale_prompt", "interrupted", "game_over", "not_running", "illegal_answer", "incomplete_answer")

# Quick players answer at once, and slow ones when half their time is gone. Absent ones leave it all to the clock.
QUICK, SLOW, ABSENT = "quick", "slow", "absent"
CLOCKS = {QUICK: 30, SLOW: 14, ABSENT: 4}
# A beat can be this old, and a jump of the wall clock this small is not noticed.
LEEWAY_MS = 3000


class Acknowledged(NamedTuple):
    link: str
    sent: float
    answered: float


@dataclass
class Venue:
    """What the tables of one database share."""

    http: httpx.Client
    servers: Sequence[Server]
    turns: int
    closing: threading.Event = field(default_factory=threading.Event)
    # Held while the database is made to lose commits. Tables neither open nor break up then.
    losing: threading.Lock = field(default_factory=threading.Lock)
    losses: list[tuple[float, float]] = field(default_factory=list)
    # When no move could be stored, by the machine's own time of day; and when players were told so.
    outages: list[tuple[float, float]] = field(default_factory=list)
    refused_at: list[float] = field(default_factory=list)
    tables: list[Players] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    moves: int = 0
    retries: int = 0
    resets: int = 0
    slowest: float = 0


class Players:
    """The two clients of one game, which also has a bot, and the stream of one of them."""

    def __init__(self, venue: Venue, pace: str, seed: str) -> None:
        self.venue, self.pace, self.rng = venue, pace, Random(seed)
        self.server = self.rng.choice(venue.servers)
        self.acknowledged: dict[str, Acknowledged] = {}
        self.streamed: list[str] = []
        self.over = False

    def call(self, method: str, path: str, token: str = "", body: Any = None, key: str = "") -> httpx.Response:
        headers = {"Idempotency-Key": key or uuid4().hex} | ({"Authorization": f"Bearer {token}"} if token else {})
        venue, give_up = self.venue, time.monotonic() + STUCK_SECONDS
        while (began := time.monotonic()) < give_up:
            if self.rng.random() < 0.1:
                self.server = self.rng.choice(venue.servers)
            try:
                reply = venue.http.request(method, self.server.url + path, headers=headers, json=body)
            except httpx.TransportError:
                reply = None
            venue.slowest = max(venue.slowest, time.monotonic() - began)
            if reply is not None and reply.status_code != 503:
                assert reply.is_success or reply.json()["code"] in OVERTAKEN, f"{path}: {reply.text}"
                return reply
            venue.retries += 1
            if path.endswith("/commands"):
                venue.refused_at.append(time.time())
            self.server = self.rng.choice(venue.servers)
            time.sleep(0.3)
        raise AssertionError(f"No server answered {path}.")

    def play(self) -> None:
        with self.venue.losing:
            self._open()
        self.venue.tables.append(self)
        stream = threading.Thread(target=self._listen, daemon=True)
        stream.start()
        cursor, moved, before = 0, time.monotonic(), 0
        while not self.over:
            table = self.call("GET", self.path, self.tokens[0]).json()
            if table["view"]["cursor"] != cursor:
                cursor, moved = table["view"]["cursor"], time.monotonic()
            assert time.monotonic() - moved < STUCK_SECONDS, f"Game {self.game} is stuck."
            left = (table["deadline"] or 0) - table["now"]
            # The clock can jump in the middle of one reply, but not of two.
            if min(left, before) > CLOCKS[self.pace] * 1000 + LEEWAY_MS:
                self.venue.findings.append(f"Game {self.game} showed {left / 1000} seconds on its clock.")
            before = left
            if table["view"]["status"] == "finished":
                with self.venue.losing:
                    self.over = self.call("GET", self.path, self.tokens[0]).json()["view"]["status"] == "finished"
            elif self.venue.closing.is_set():
                for token in self.tokens if not all(chair["bot"] for chair in table["view"]["chairs"]) else ():
                    self.call("POST", f"{self.path}/hand-over", token, {"bot": "random"})
            elif self.pace != ABSENT:
                for token in self.tokens:
                    self._answer(token, table["now"])
            time.sleep(0.5 if self.pace == QUICK else 1)
        stream.join(STUCK_SECONDS)

    def _open(self) -> None:
        first, second, third = self.rng.sample(sorted(FACTIONS), 3)
        table = {
            "advanced": self.rng.random() < 0.5,
            "turn_limit": self.venue.turns,
            "decision_seconds": CLOCKS[self.pace],
            "player": {"name": "One", "faction": first},
            "bots": [{"level": "random", "faction": third}],
            "invitations": 1,
        }
        self.opened_at = time.time()
        opened = self.call("POST", "/api/games", body=table).json()
        self.game, self.path = opened["game"], f"/api/games/{opened['game']}"
        guest = {"name": "Two", "faction": second, "retry_secret": uuid4().hex}
        joined = self.call("POST", f"{self.path}/join", opened["invitations"][0], guest).json()
        self.faction, self.tokens = first, [opened["token"], joined["token"]]
        self.call("POST", f"{self.path}/start", opened["host_token"])

    def _answer(self, token: str, now: int) -> None:
        for prompt in self.call("GET", f"{self.path}/prompts", token).json():
            if not prompt["blocking"] or (self.pace == SLOW and prompt["deadline"] - now > CLOCKS[SLOW] * 500):
                continue
            values = prompt["default"] if self.pace == SLOW else self._choose(token, prompt["id"])
            if values is not None:
                key, sent = uuid4().hex, time.monotonic()
                reply = self.call(
                    "POST", f"{self.path}/commands", token, {"prompt": prompt["id"], "values": values}, key
                )
                if reply.is_success:
                    self.acknowledged[key] = Acknowledged(reply.json()["link"], sent, time.monotonic())
                    self.venue.moves += self.pace == QUICK

    def _choose(self, token: str, prompt: str) -> dict[str, Any] | None:
        values: dict[str, Any] = {}
        while (
            reply := self.call("POST", f"{self.path}/options", token, {"prompt": prompt, "values": values})
        ).is_success:
            options = msgspec.json.decode(reply.content, type=Options)
            if options.next is None:
                return values
            values = options.answer | {options.next.name: RandomBot(self.rng).choose(options.next)}
        return None

    def _listen(self) -> None:
        """Keep the links of the first seat's feed, as a page does."""
        while not self.venue.http.is_closed:
            over, server, links = self.over, self.rng.choice(self.venue.servers), self.streamed
            query: dict[str, Any] = {"after": len(links), "link": links[-1]} if links else {}
            headers, event = {"Authorization": f"Bearer {self.tokens[0]}"}, ""
            with (
                suppress(httpx.TransportError),
                self.venue.http.stream(
                    "GET", f"{server.url}{self.path}/events", params=query, headers=headers
                ) as reply,
            ):
                for line in reply.iter_lines():
                    if line.startswith("event: "):
                        event = line.removeprefix("event: ")
                    elif line.startswith("data: ") and event == "step":
                        links.append(json.loads(line.removeprefix("data: "))["link"])
                if event == "reset" or reply.status_code == 409:
                    links.clear()
                    self.venue.resets += 1
            if over and event == "end":
                return
            time.sleep(0.5)
