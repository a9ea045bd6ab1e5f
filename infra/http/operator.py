"""Routes for whoever runs the service."""

from __future__ import annotations

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST

from kanly.infra.history.custom import PREFIX
from kanly.infra.http.access import Judge, Serving
from kanly.infra.http.wire import reply, returns
from kanly.infra.stamps import now_ms

router = APIRouter(tags=["Operator"])


class Health(Struct):
    """It holds no counts, because anyone can read it and a count of steps would show hidden ones."""

    status: str
    database: bool
    followers_keep_up: bool


@router.get("/healthz", responses=returns(Health, 200, Health("ok", True, True)) | returns(Health, 503))
async def health(service: Serving) -> Response:
    """200 while moves can be stored and the read models keep up with the log."""
    database = service.uptime.is_sure(now_ms())
    # A user's own read model can be as slow as it likes.
    keep_up = all(each.keeps_up for name, each in service.following.items() if not name.startswith(PREFIX))
    status = "ok" if keep_up else "behind"
    if not database:
        status = "not_storing" if service.uptime.not_storing else "down"
    return reply(Health(status, database, keep_up), 200 if status == "ok" else 503)


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(request: Request, _: Judge) -> Response:
    """Prometheus metrics of this process, with the judge's credential."""
    return Response(request.app.state.metrics.text(), media_type=CONTENT_TYPE_LATEST)
