"""Routes for sharing a finished game's replay."""

from __future__ import annotations

import asyncio

from fastapi import APIRouter, Response
from msgspec import Struct

from kanly.domain.record import FINISHED
from kanly.infra.http.access import SeatOrHost, Serving
from kanly.infra.http.wire import reply, returns
from kanly.infra.service import shares
from kanly.infra.service.denial import Denied

router = APIRouter(prefix="/api/games/{id}", tags=["Tables"])


class Share(Struct):
    share: str


@router.post("/shares", status_code=201, responses=returns(Share, 201, Share("<43 characters>")))
async def share(service: Serving, caller: SeatOrHost) -> Response:
    """Once the game is over, make a token that opens its replay, log, audit and export, without any whisper's words."""
    async with service.games.reading(caller.game) as live:
        if live.game.record.status != FINISHED:
            raise Denied(409, "still_running", "A game can be shared once it is over.")
    return reply(Share(await asyncio.to_thread(shares.share, service.store, caller)), 201)


@router.delete("/shares", status_code=204)
def stop_sharing(service: Serving, caller: SeatOrHost) -> None:
    """End every share token that you made."""
    shares.stop_sharing(service.store, caller)
