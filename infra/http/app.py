"""The ASGI application, and the server that runs it."""

from __future__ import annotations

import gc
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from fastapi import FastAPI

from kanly import __version__
from kanly.infra import web
from kanly.infra.http import (
    desk,
    judge,
    leagues,
    notices,
    operator,
    people,
    play,
    problems,
    procedure,
    read_marks,
    reference,
    shares,
    tables,
    uploads,
)
from kanly.infra.http.connection import Connection
from kanly.infra.http.guard import Allowance, Guard
from kanly.infra.http.metrics import Metrics
from kanly.infra.http.openapi import Api
from kanly.infra.http.queue import Queue
from kanly.infra.http.reviews import Cases
from kanly.infra.service.read_marks import ReadMarks
from kanly.infra.service.service import Service


def create_app(service: Service) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with service.running():
            yield

    app = Api(
        title="kanly",
        version=__version__,
        summary="A rules service for the Dune board game.",
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        responses=problems.PROBLEMS,
        exception_handlers=dict.fromkeys(problems.EXPECTED, problems.handle),
        # These two pages would load scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    hourly = service.settings.tables_per_hour
    app.state.service, app.state.metrics = service, Metrics(service)
    app.state.queue, app.state.cases = Queue(), Cases(service.store)
    app.state.read_marks = ReadMarks(service.store)
    app.state.new_tables = Allowance(hourly / 3600, hourly, f"One address can open {hourly} tables an hour.")
    app.state.new_people = Allowance(hourly / 3600, hourly, f"One address can sign up {hourly} people an hour.")
    app.state.greetings = notices.Greetings()
    app.add_middleware(Guard, service.settings.requests_per_second, app.state.metrics, uploads.PATHS)
    for module in (
        play,
        procedure,
        read_marks,
        tables,
        shares,
        reference,
        operator,
        judge,
        uploads,
        desk,
        people,
        leagues,
        notices,
    ):
        app.include_router(module.router)
    web.mount(app)
    return app


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
    )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Until it is stopped."""
    # Requests must not wait long for a thread that is folding a game, or for a sweep of all the games in memory.
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    config = uvicorn.Config(
        app,
        http=Connection,
        ws="none",
        log_config=None,
        # It would show when a seat did something in secret.
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])
