"""The judge's route across all games."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Response

from kanly.infra.http.access import Serving
from kanly.infra.http.reviews import STRICT, JudgesTicket
from kanly.infra.http.wire import returns
from kanly.infra.judging.finished import FinishedPage, finished_after

router = APIRouter(tags=["Judge"], dependencies=STRICT)


@router.get("/api/finished", responses=returns(FinishedPage))
async def finished_games(
    ticket: JudgesTicket,
    service: Serving,
    after: Annotated[int, Query(ge=0, description="The last page's `cursor`.")] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> Response:
    """Finished games, imported ones too, in the order in which their ends were stored. Each comes once."""
    return await ticket.reply(lambda: finished_after(service.store, after, limit))
