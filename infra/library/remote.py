"""A seat at a table on a server. It keeps the stream, the retries and the idempotency keys."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar
from uuid import uuid4

import httpx
import msgspec
from msgspec import Struct

from kanly.domain.engine.fields import Field, Options, PromptView, Values
from kanly.domain.engine.refusal import Refusal
from kanly.domain.position import Position
from kanly.domain.record import FINISHED
from kanly.infra.bots.seat import Glance
from kanly.infra.library import bots
from kanly.infra.library.game import Game, imagined
from kanly.infra.library.seat import Seat, Seed
from kanly.projections.seat.view_types import FeedEntry, SeatView

T = TypeVar("T")

_TRY_AGAIN = (408, 429, 502, 503, 504)
# Another seat, a clock or the judge acted first.
_OVERTAKEN = ("stale_prompt", "interrupted", "paused", "game_over", "not_running")


class ServerError(Exception):
    """The server cannot be reached, or turned a request down for a reason that is not a rule's."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class _Table(Struct):
    view: SeatView


class _Page(Struct):
    entries: list[FeedEntry]
    more: bool


class _Line:
    """The requests of one seat, in the shape that the built-in bots take."""

    def __init__(self, http: httpx.Client, path: str, patience: float) -> None:
        self.http, self.path, self._patience = http, path, patience
        self.faction = ""
        self._entries: list[FeedEntry] = []
        self._kept: dict[str, Any] | None = None

    def call(self, reply_type: type[T], path: str, body: Values | None = None) -> T:
        """Every try has the same key, so a command acts once however often it is sent."""
        headers = {"Idempotency-Key": uuid4().hex, "Content-Type": "application/json"} if body else {}
        method, content = ("POST", msgspec.json.encode(body)) if body else ("GET", None)
        for _ in self.tries():
            with suppress(httpx.TransportError):
                reply = self.http.request(method, self.path + path, content=content, headers=headers)
                if reply.is_success:
                    return msgspec.json.decode(reply.content, type=reply_type)
                if reply.status_code not in _TRY_AGAIN:
                    raise _problem(reply)
        raise AssertionError("`tries` ends by raising")

    def tries(self) -> Iterator[None]:
        give_up, pause = time.monotonic() + self._patience, 0.05
        while True:
            yield
            if time.monotonic() > give_up:
                raise ServerError("no_answer", f"{self.http.base_url} did not answer for {self._patience:g} seconds.")
            time.sleep(pause)
            pause = min(2 * pause, 2.0)

    @contextmanager
    def holding_still(self) -> Iterator[None]:
        """While a bot thinks, each thing is fetched once, and so it sees one moment."""
        outer, self._kept = self._kept, {} if self._kept is None else self._kept
        try:
            yield
        finally:
            self._kept = outer

    def read(self, reply_type: type[T], path: str) -> T:
        kept = {} if self._kept is None else self._kept
        if path not in kept:
            kept[path] = self.call(reply_type, path)
        found: T = kept[path]
        return found

    def view(self) -> SeatView:
        view = self.read(_Table, "").view
        self.faction = view.seat or ""
        return view

    def blocking(self) -> list[PromptView]:
        return [prompt for prompt in self._prompts() if prompt.blocking]

    def standing(self) -> list[PromptView]:
        return [prompt for prompt in self._prompts() if not prompt.blocking]

    def standing_named(self, name: str) -> PromptView | None:
        return next((prompt for prompt in self.standing() if prompt.name == name), None)

    def glance(self) -> Glance:
        return Glance.at(self.view())

    def feed(self, after: int = 0) -> Sequence[FeedEntry]:
        cursor, more = self.view().cursor, True
        while more and len(self._entries) < cursor:
            page = self.call(_Page, f"/feed?after={len(self._entries)}&limit=1000")
            self._entries += page.entries
            more = page.more
        return self._entries[after:cursor]

    def options(self, prompt: str, partial: Values) -> Options:
        return self.call(Options, "/options", {"prompt": prompt, "values": partial})

    def fill(self, prompt: str, choose: Callable[[Field], Any]) -> Values:
        options = self.options(prompt, {})
        while options.next:
            options = self.options(prompt, options.answer | {options.next.name: choose(options.next)})
        return options.answer

    def cursors(self, after: int) -> Generator[int]:
        """The cursor of each step after this one, as it happens. A broken stream is opened again."""
        while True:
            for _ in self.tries():
                before = after
                with (
                    suppress(httpx.TransportError),
                    self.http.stream("GET", f"{self.path}/events?after={after}") as got,
                ):
                    if not got.is_success and got.status_code not in _TRY_AGAIN:
                        got.read()
                        raise _problem(got)
                    ready = False
                    for line in got.iter_lines():
                        ready |= line == "event: ready"
                        if line.startswith("id: "):
                            yield (after := int(line.removeprefix("id: ")))
                    if ready:
                        break
                if after > before:
                    break

    def _prompts(self) -> list[PromptView]:
        return [PromptView(p.id, p.name, p.text, p.rule, p.blocking, p.window) for p in self.view().prompts]


def _problem(reply: httpx.Response) -> Exception:
    if reply.headers.get("content-type") != "application/problem+json":
        return ServerError("not_kanly", f"{reply.url} answered {reply.status_code}; is that a kanly server?")
    problem = reply.json()
    if problem.get("rule"):
        return Refusal(problem["code"], problem["rule"], problem["detail"])
    return ServerError(problem["code"], problem["detail"])


class RemoteSeat(Seat):
    """Each property is read from the server when it is asked for."""

    def __init__(self, line: _Line) -> None:
        self._narrow = self._line = line
        self._stream: Generator[int] | None = None

    @property
    def faction(self) -> str:  # type: ignore[override]
        """Empty until the seat has picked or drawn one."""
        return self._line.faction

    @property
    def view(self) -> SeatView:
        return self._line.view()

    @property
    def feed(self) -> Sequence[FeedEntry]:
        return self._line.feed()

    def imagine(self, seed: Seed = None) -> Game:
        with self._line.holding_still():
            # The server sends one position that fits what the seat knows. Veiled, it is the same as the true one.
            return imagined(self._line.read(Position, "/imagined"), self.faction, self.feed, seed)

    def wait(self) -> bool:
        """Sleep until the table waits for this seat (True), or the game is over (False)."""
        while (view := self.view).status != FINISHED:
            if any(prompt.blocking for prompt in view.prompts):
                return True
            self._wait_past(view.cursor)
        return False

    def play(self, bot: str | bots.Bot = "easy") -> tuple[str, ...]:
        """Let a bot play this seat to the end, and give the winners."""
        player = bots.bot(bot) if isinstance(bot, str) else bot
        while True:
            try:
                with self._line.holding_still():
                    if (view := self.view).status == FINISHED:
                        return view.winners
                    move = player.interject(self) if view.prompts else None
                    move = move or (player.decide(self) if self.blocking else None)
                if move:
                    self.answer(*move)
                else:
                    self._wait_past(view.cursor)
            except Refusal as refusal:
                if refusal.code not in _OVERTAKEN and self.view.cursor == view.cursor:
                    raise

    def close(self) -> None:
        if self._stream:
            self._stream.close()
        self._line.http.close()

    def _wait_past(self, cursor: int) -> None:
        stream, self._stream = self._stream or self._line.cursors(cursor), None
        while next(stream) <= cursor:
            pass
        # A stream that raised is finished, and so is not kept.
        self._stream = stream

    def _send(self, prompt: str, values: Values) -> None:
        self._line.call(dict, "/commands", {"prompt": prompt, "values": values})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def connect(url: str, game_id: str, token: str, *, patience: float = 60) -> RemoteSeat:
    """The seat that this token opens. A server that stops answering is tried again for `patience` seconds."""
    if not url.startswith(("http://", "https://")):
        raise ServerError("bad_url", f"A server's address starts with http:// or https://, and {url!r} does not.")
    http = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=45)
    path = f"/api/games/{game_id}"
    try:
        # Only a seat's token has prompts. A wrong address or token is reported at once.
        _Line(http, path, min(patience, 2)).call(list, "/prompts")
        seat = RemoteSeat(line := _Line(http, path, patience))
        line.view()
    except BaseException:
        http.close()
        raise
    return seat
