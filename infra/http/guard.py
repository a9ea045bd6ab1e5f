"""What every request passes first: limits on rate, size and nesting, each refused before any other work."""

from __future__ import annotations

import asyncio
import time
from codecs import BOM_UTF8
from collections import OrderedDict
from collections.abc import AsyncIterator, Collection
from typing import Any

import msgspec
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kanly.infra.http.metrics import Metrics
from kanly.infra.http.problems import problem_for
from kanly.infra.service.denial import Denied

LARGEST_BODY = 16 * 1024
DEEPEST_BODY = 8
BODY_SECONDS = 10
BURST_SECONDS = 5
ADDRESSES = 50_000

_ALWAYS = {b"x-content-type-options": b"nosniff", b"referrer-policy": b"no-referrer"}
_PRIVATE = _ALWAYS | {b"cache-control": b"no-store"}


class Allowance:
    """A token bucket for each of the most recent addresses."""

    def __init__(self, per_second: float, burst: float, refusal: str) -> None:
        self._per_second, self._burst, self._refusal = per_second, burst, refusal
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, address: str) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(address, (self._burst, now))
        left = min(self._burst, left + max(0, now - then) * self._per_second)
        self._buckets[address] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > ADDRESSES:
            self._buckets.popitem(last=False)
        if left < 1:
            raise Denied(429, "too_many_requests", self._refusal, retry_after=(1 - left) / self._per_second)


def address_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


class Guard:
    """The routes at the paths in `uploads` read their own bodies, once they know who is sending."""

    def __init__(self, app: ASGIApp, per_second: int, metrics: Metrics, uploads: Collection[str]) -> None:
        self._app, self._metrics, self._uploads = app, metrics, uploads
        refusal = f"One address can send {per_second} requests a second."
        self._requests = Allowance(per_second, per_second * BURST_SECONDS, refusal)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, started = time.perf_counter(), False
        unread: list[Message] = []

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def respond(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, own = True, dict(message["headers"])
                extra = _PRIVATE if scope["path"].startswith("/api") else _ALWAYS
                message["headers"] = [*message["headers"], *(each for each in extra.items() if each[0] not in own)]
                route = getattr(scope.get("route"), "name", "none")
                self._metrics.served(route, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            self._requests.spend(address_of(scope))
            if scope["method"] not in ("GET", "HEAD") and scope["path"] not in self._uploads:
                unread.append({"type": "http.request", "body": await _body(Request(scope, receive))})
            await self._app(scope, replay, respond)
        except ClientDisconnect:
            pass
        except Exception as error:
            if started:
                raise
            await problem_for(error)(scope, receive, respond)


async def body_chunks(request: Request, largest: int, seconds: int) -> AsyncIterator[bytes]:
    too_large = Denied(413, "too_large", f"That is too much to send: the limit is {largest:,} bytes.")
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large
    chunks, deadline = request.stream(), asyncio.get_running_loop().time() + seconds
    while True:
        try:
            async with asyncio.timeout_at(deadline):
                chunk = await anext(chunks, None)
        except TimeoutError:
            raise Denied(408, "too_slow", f"The request took over {seconds:,} seconds to arrive.") from None
        if chunk is None:
            return
        if (largest := largest - len(chunk)) < 0:
            raise too_large
        yield chunk


async def _body(request: Request) -> bytes:
    body = b"".join([chunk async for chunk in body_chunks(request, LARGEST_BODY, BODY_SECONDS)]).removeprefix(BOM_UTF8)
    if body:
        _check_json(body, request.headers)
    return body


def _check_json(body: bytes, headers: Headers) -> None:
    """Stricter than Python's own parser: NaN and half a surrogate pair could not be stored."""
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Denied(415, "not_json", "Send the body with Content-Type: application/json.")
    try:
        shallow = _within(msgspec.json.decode(body), DEEPEST_BODY)
    except RecursionError:
        shallow = False
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Denied(400, "not_json", f"The body is not JSON: {error}.") from None
    if not shallow:
        raise Denied(400, "too_deep", f"A request's body can nest {DEEPEST_BODY} deep.")


def _within(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    return depth > 0 and all(
        _within(each, depth - 1) for each in (value.values() if isinstance(value, dict) else value)
    )
