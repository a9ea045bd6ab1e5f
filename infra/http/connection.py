"""The limits that a connection meets before there is a request to refuse: uvicorn's parser has none of its own."""

from __future__ import annotations

import asyncio

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from kanly.infra.http.problems import problem_for
from kanly.infra.service.denial import Denied

LARGEST_HEAD = 32 * 1024
HEAD_SECONDS = 10
UNREAD_SECONDS = 60
MOST_PIPELINED = 32


class Connection(HttpToolsProtocol):
    # Bytes since the last that were any part of a body. A chunked body's trailers and extensions count too.
    _overhead = 0
    _head_timer: asyncio.TimerHandle | None = None
    _unread_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_the_head()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self._head_timer, self._unread_timer):
            if timer:
                timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            room = LARGEST_HEAD - self._overhead
            part, data = data[:room], data[room:]
            self._overhead += len(part)
            super().data_received(part)
            if self._overhead >= LARGEST_HEAD:
                self._refuse(431, "headers_too_large", f"The address and headers can have {LARGEST_HEAD:,} bytes.")
            elif len(self.pipeline) > MOST_PIPELINED:
                self.transport.abort()
        # That also bounds the rest of a body whose request has been answered already.
        if self._idle and not self._head_timer:
            self._time_the_head()

    def on_headers_complete(self) -> None:
        self._overhead = 0
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._overhead = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._overhead = 0
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread_timer = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread_timer:
            self._unread_timer.cancel()

    def send_400_response(self, msg: str) -> None:
        self._refuse(400, "not_http", "The request is not valid HTTP.")

    @property
    def _idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _time_the_head(self) -> None:
        self._head_timer = self.loop.call_later(HEAD_SECONDS, self._too_slow)

    def _too_slow(self) -> None:
        if self._overhead:
            self._refuse(408, "too_slow", f"The request's headers took over {HEAD_SECONDS} seconds to arrive.")
        self.transport.close()

    def _refuse(self, status: int, code: str, message: str) -> None:
        if (self._idle or not (self.cycle.response_started or self.pipeline)) and not self.transport.is_closing():
            problem = problem_for(Denied(status, code, message))
            headers = (b"%s: %s\r\n" % header for header in problem.raw_headers)
            self.transport.write(b"".join([STATUS_LINE[status], *headers, b"connection: close\r\n\r\n", problem.body]))
        self.transport.close()
