"""The yardstick for HTTP: the same server, middleware and store, with no rules, tokens, streams or followers."""

import asyncio
import os
import sys
from typing import Any
from uuid import uuid4

from fastapi import FastAPI, Request, Response

from kanly.domain.steps import Step
from kanly.infra.http import app as http
from kanly.infra.http import operator
from kanly.infra.http.guard import Guard
from kanly.infra.http.metrics import Metrics
from kanly.infra.service.live import Append
from kanly.infra.service.service import Service
from kanly.infra.settings import Settings
from kanly.infra.store import Store

STEP_BYTES = 700
NO_BODY: Any = None


async def row(request: Request) -> Step:
    return Step(uuid4(), 1, "0" * 64, (await request.body()).ljust(STEP_BYTES), NO_BODY)


def main(port: int) -> None:
    store, app = Store(os.environ["KANLY_DB"]), FastAPI()
    service = Service(store, Settings())
    app.state.service, app.state.metrics = service, Metrics(service)
    app.add_middleware(Guard, service.settings.requests_per_second, app.state.metrics, uploads=())

    @app.post("/bare/batched")
    async def batched(request: Request) -> Response:
        await service.games.append(Append([await row(request)]))
        return Response(b"{}", media_type="application/json")

    @app.post("/bare")
    async def bare(request: Request) -> Response:
        await asyncio.to_thread(store.save, await row(request))
        return Response(b"{}", media_type="application/json")

    app.include_router(operator.router)
    http.serve(app, http.listen("127.0.0.1", port))


if __name__ == "__main__":
    main(int(sys.argv[-1]))
