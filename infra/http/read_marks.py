"""Routes for a seat's read marks."""

from __future__ import annotations

import asyncio
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from kanly.infra.http.access import Seat, Serving
from kanly.infra.http.wire import reply, returns
from kanly.infra.service.denial import Denied
from kanly.infra.service.read_marks import Marks
from kanly.infra.service.seats import faction_of

router = APIRouter(prefix="/api/games/{id}", tags=["Play"])

Cursor = Annotated[int, Field(ge=0)]


class Reading(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    answered: Cursor = 0
    talk: Cursor = 0
    whispers: Cursor = 0
    deals: Cursor = 0
    battles: Cursor = 0
    rulings: Cursor = 0
    timeouts: Cursor = 0


@router.get("/marks", responses=returns(Marks))
def read_marks(request: Request, seat: Seat) -> Response:
    """How far your seat has read, on any device. Nobody else can see this."""
    return reply(request.app.state.read_marks.of(seat))


@router.post("/marks", responses=returns(Marks))
async def advance_marks(request: Request, service: Serving, seat: Seat, body: Reading) -> Response:
    """Move marks on to these cursors. One that is already further stays where it is."""
    cursors = body.model_dump(exclude_defaults=True)
    async with service.games.reading(seat.game) as live:
        end = live.game.record.cursor(faction_of(live.game, seat))
    if max(cursors.values(), default=0) > end:
        raise Denied(409, "cursor_ahead", f"This feed ends at cursor {end}.")
    return reply(await asyncio.to_thread(request.app.state.read_marks.advance, seat, cursors))
