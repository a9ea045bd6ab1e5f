"""A database and its server, of one size, with or without modules."""

from __future__ import annotations

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

from msgspec.structs import replace

import kanly
from kanly.infra.judging.exporting import export
from kanly.infra.parallel import Workers
from kanly.infra.rebuilding import rebuild_all
from kanly.infra.recipe import Recipe
from kanly.infra.seating import seeded_game
from kanly.infra.service.credentials import Credentials
from kanly.infra.store import Store
from scripts.lib.throwaway import Server

JUDGE = "the-judge-of-the-benchmark"
SMALL, LONG, MANY = "small", "long", "many"
# The turns of the games that are worked on, and how many others are stored.
SIZES = {SMALL: (1, 20), LONG: (10, 20), MANY: (1, 200)}
FACTIONS = ("ecaz", "moritani", "atreides", "bene_gesserit", "fremen", "guild")


class Stored(NamedTuple):
    id: str
    steps: int
    tokens: dict[str, str]
    awaited: str | None


class _Receiver(BaseHTTPRequestHandler):
    """Where notices go, so that none leaves this machine."""

    def do_POST(self) -> None:
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_: object, **__: object) -> None:
        pass


class Site:
    # What the last tour of the routes left: the names of a person and a league, and a lobby's id.
    person = league = lobby = ""

    def __init__(self, folder: Path, seed: str, size: str, all_on: bool) -> None:
        self.name = size + "_modules" * all_on
        self.folder, (self.turns, self._others) = folder / self.name, SIZES[size]
        self.db, self.file = str(self.folder / "kanly.db"), self.folder / "game.jsonl"
        self.options = {"advanced": True, "modules": "all" if all_on else (), "decks": "all" if all_on else ()}
        self.times: dict[str, list[float]] = defaultdict(list)
        self.numbers, self._seed, self._serving = count(), seed, False

    def __enter__(self) -> Self:
        self.folder.mkdir()
        with ExitStack() as stack:
            self.store = stack.enter_context(Store(self.db))
            for number in range(self._others):
                other = kanly.new(players=3, turn_limit=2, seed=f"{self._seed}/{number}", **self.options)
                self.store.save(other.play("random", number)._engine)
            self.finished = self.stored(self.played(to_the_end=True))
            self.file.write_bytes(self.exported(self.store, self.finished.id))
            rebuild_all(self.store, self.db, Workers(1))
            receiver = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), _Receiver))
            threading.Thread(target=receiver.serve_forever, daemon=True).start()
            stack.callback(receiver.shutdown)
            self.receiver = f"http://127.0.0.1:{receiver.server_port}"
            settings = {"judge_token": JUDGE, "requests_per_second": 10**6, "notice_hosts": self.receiver}
            self.server = stack.enter_context(Server(self.db, self.folder / "server.log", **settings))
            self._stack, self._serving = stack.pop_all(), True
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @contextmanager
    def timing(self, call: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.times[call].append(time.perf_counter() - began)

    def played(self, to_the_end: bool = False) -> kanly.Game:
        """A new game of people, played to a shipment in its last turn or to its end."""
        while True:
            seed = f"{self._seed}/{self.turns}/{next(self.numbers)}"
            _, options = Recipe.read(factions=FACTIONS, turn_limit=self.turns, **self.options).draw(seed)
            game = kanly.Game(seeded_game(seed, dict.fromkeys(FACTIONS), replace(options, take_backs=True)))
            if not game.play("random", seed, until=self._is_late).over:
                return game.play("random", seed) if to_the_end else game

    def stored(self, game: kanly.Game | None = None) -> Stored:
        game = game or self.played()
        self.store.save(engine := game.clone()._engine)
        issue = Credentials(self.store).issue_seat
        tokens = {chair.faction: issue(engine.id, number) for number, chair in engine.record.chairs.items()}
        self.settle()
        return Stored(game.id, game.steps, tokens, next(iter(game.waiting_for), None))

    def settle(self) -> None:
        """Wait for the server's followers, whose work on a whole new game would be timed with the next call."""
        sql, give_up = "SELECT MIN(position) FROM kanly_followers", time.monotonic() + 10
        while self._serving and self.store.db.value(sql) < self.store.head() and time.monotonic() < give_up:
            time.sleep(0.02)

    def damaged(self) -> Stored:
        game = self.stored()
        with self.store.db.write() as tx:
            sql = "DELETE FROM stored_events WHERE originator_id = ? AND originator_version = ?"
            tx.rows(sql, [game.id.replace("-", ""), game.steps - 3])
        return game

    def foreign_export(self) -> Path:
        """Of a game that this site does not have."""
        with Store(str(self.folder / "elsewhere.db")) as elsewhere:
            elsewhere.save((game := self.played(to_the_end=True))._engine)
            (path := self.folder / "foreign.jsonl").write_bytes(self.exported(elsewhere, game.id))
        return path

    @staticmethod
    def exported(store: Store, game: str) -> bytes:
        return b"".join(export(store, store.resolve(game)).chunks())

    def _is_late(self, game: kanly.Game) -> bool:
        return game.turn == self.turns and [each.name for each in game._engine.awaited()] == ["shipment"]
