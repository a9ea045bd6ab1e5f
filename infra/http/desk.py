"""The judge's desk: all the tables, calls for the judge, and the record that a table keeps on the judge."""

from __future__ import annotations

import asyncio
from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from kanly.infra.http import bodies
from kanly.infra.http.access import JudgeOfGame, Key, Member, Seat, SeatOrJudge, Serving
from kanly.infra.http.reviews import STRICT, JudgesTicket
from kanly.infra.http.wire import reply, returns
from kanly.infra.judging import calls
from kanly.infra.judging.desk import DeskRow, Search, desk
from kanly.infra.judging.finished import FinishedPage, finished_after
from kanly.infra.judging.oversight import Noted, notes_on
from kanly.infra.service.denial import Denied
from kanly.infra.service.seats import faction_of

router = APIRouter(tags=["Judge"], dependencies=STRICT)


@router.get("/api/desk", responses=returns(list[DeskRow]))
async def all_tables(
    ticket: JudgesTicket,
    service: Serving,
    q: Annotated[str, Query(max_length=80, description="Part of a name, a title or a league; or an id.")] = "",
    status: Literal["lobby", "running", "paused", "finished", "closed", "damaged"] | None = None,
    stalled: bool = False,
    called: Annotated[bool, Query(description="Only those with a call that has no answer.")] = False,
    idle_seconds: Annotated[int, Query(ge=0, description="With no clock, a table stalls after so long.")] = 24 * 3600,
    before: Annotated[int | None, Query(ge=1, lt=2**62, description="The last page's last `created_at`.")] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Response:
    """Every table that meets the filters, newest first."""
    search = Search(q.replace("\0", ""), status, stalled, called, idle_seconds, before, limit)
    return await ticket.reply(lambda: desk(service.store, service.directory, search))


@router.get("/api/finished", responses=returns(FinishedPage))
async def finished_games(
    ticket: JudgesTicket,
    service: Serving,
    after: Annotated[int, Query(ge=0, description="The last page's `cursor`.")] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> Response:
    """Finished games, imported ones too, in the order in which their ends were stored. Each comes once."""
    return await ticket.reply(lambda: finished_after(service.store, after, limit))


@router.post("/api/games/{id}/calls", status_code=201, responses=returns(calls.Call, 201))
async def call_the_judge(service: Serving, seat: Seat, body: bodies.Calling, key: Key = None) -> Response:
    """Call the judge to a moment of your feed. Play goes on, and the other seats are not told."""
    async with service.games.reading(seat.game) as live:
        faction = faction_of(live.game, seat)
        latest = live.game.record.cursor(faction)
        if (cursor := body.cursor or latest) > latest:
            raise Denied(409, "cursor_ahead", f"This feed ends at cursor {latest}.")
        step = next(islice(live.steps_for(faction), latest - cursor, None))
    return reply(await asyncio.to_thread(calls.call, service.store, seat, faction, cursor, step, body.text, key), 201)


@router.get("/api/games/{id}/calls", responses=returns(list[calls.Call]))
def list_calls(service: Serving, caller: SeatOrJudge) -> Response:
    """Your seat's calls with their answers; for the judge, every seat's."""
    return reply(calls.calls_for(service.store, caller))


@router.post("/api/games/{id}/calls/{call}", responses=returns(calls.Call))
def answer_call(service: Serving, judge: JudgeOfGame, call: str, body: bodies.Reply) -> Response:
    """Answer a call, which takes it off the desk. Only its seat reads the answer."""
    return reply(calls.answer(service.store, judge, call, body.text))


@router.get("/api/games/{id}/oversight", responses=returns(list[Noted]))
def oversight(service: Serving, caller: Member) -> Response:
    """Each look at this game's secrets while it ran, and each new token for one of its chairs."""
    return reply(notes_on(service.store, caller.game))
