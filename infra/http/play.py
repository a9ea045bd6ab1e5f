"""Routes for playing: views, prompts, commands, talk and the feed."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from random import Random
from typing import Annotated, Any

from eventsourcing.persistence import PersistenceError
from fastapi import APIRouter, Depends, Header, Query, Request, Response
from sse_starlette import EventSourceResponse, ServerSentEvent

from kanly.domain.engine.fields import Options
from kanly.domain.position import Position
from kanly.domain.record import FINISHED, PAUSED, RUNNING
from kanly.domain.steps import Damaged
from kanly.infra.http import bodies
from kanly.infra.http.access import Key, Seat, Serving, Token, Viewer, service_of, token_of
from kanly.infra.http.guard import address_of
from kanly.infra.http.reviews import SeatsReading, ViewersReading
from kanly.infra.http.wire import encode, reply, returns
from kanly.infra.judging.case import Case
from kanly.infra.service.credentials import Caller, unknown_token
from kanly.infra.service.denial import Denied
from kanly.infra.service.feeds import PAGE, FeedPage, Stream
from kanly.infra.service.seats import Accepted, Asking, Table, faction_of
from kanly.infra.service.service import Service
from kanly.projections.log.battles import BattleRecap

router = APIRouter(tags=["Play"])

PING_SECONDS = 15
After = Annotated[int, Query(ge=0, description="The last cursor that you have.")]
Link = Annotated[str | None, Query(max_length=64, description="That entry's link, which shows if the game went back.")]
Wait = Annotated[
    float | None, Query(ge=0, le=10, description="Wait up to so many seconds for something to decide, or for the end.")
]
_ACCEPTED = Accepted(41, "9f" * 32)
_ASKING = Asking("p7", "bid", "Bid on the card, or pass", "BID-4", True, False, None, {"action": "pass"})


@router.post("/api/games/{id}/commands", responses=returns(Accepted, 200, _ACCEPTED))
async def send_command(
    request: Request, seat: Seat, body: bodies.Commanding, key: Key = None, wait: Wait = None
) -> Response:
    """Answer a prompt. The reply comes once the step is on disk; with `wait`, it brings your next decisions."""
    accepted = await service_of(request).seats.answer(seat, body.prompt, body.values, key, body.partial)
    if (body.partial or wait is not None) and accepted.stored is not False:
        accepted.stored = True
        accepted.status, accepted.prompts = await _next_decisions(request, seat, wait or 0)
    return reply(accepted)


async def _next_decisions(request: Request, seat: Caller, seconds: float) -> tuple[str, list[Asking]]:
    """As soon as there is one, or the game is over. A caller who can open no more streams is answered at once."""
    service = service_of(request)
    if seconds:
        with suppress(Denied, TimeoutError), service.feeds.opened(seat, address_of(request.scope)) as stream:
            until = asyncio.get_running_loop().time() + seconds
            while True:
                stream.wake.clear()
                status, asked = await service.seats.decisions(seat)
                if stream.revoked:
                    return status, []
                if asked or status == FINISHED:
                    return status, asked
                async with asyncio.timeout_at(until):
                    await stream.wake.wait()
    return await service.seats.decisions(seat)


@router.get("/api/games/{id}", responses=returns(Table))
@router.get("/api/games/{id}/view", include_in_schema=False)
async def view(request: Request, caller: Viewer) -> Response:
    """The game as your seat knows it. The host, a watcher and the judge get a spectator's view."""
    return reply(await service_of(request).seats.table(caller))


@router.get("/api/games/{id}/prompts", responses=returns(list[Asking], 200, [_ASKING]))
async def prompts(request: Request, seat: Seat, wait: Wait = None) -> Response:
    """What you must decide, and then what you may do at any time, standing orders among it."""
    if wait:
        await _next_decisions(request, seat, wait)
        # Its token may have been replaced meanwhile.
        if not await service_of(request).holder(token_of(request) or ""):
            raise unknown_token()
    return reply(await service_of(request).seats.prompts(seat))


@router.post("/api/games/{id}/options", responses=returns(Options))
async def options(request: Request, seat: Seat, body: bodies.Answering) -> Response:
    """Check a partial answer, and get its next field and its price. Nothing is changed or drawn."""
    return reply(await service_of(request).seats.options(seat, body.prompt, body.values))


@router.post("/api/games/{id}/talk", responses=returns(Accepted, 200, _ACCEPTED))
async def talk(service: Serving, seat: Seat, token: Token, body: bodies.Talk, key: Key = None) -> Response:
    """Speak to the table, or to one faction."""
    return reply(await service.seats.say(seat, token or "", body.text, body.to, key))


@router.get("/api/games/{id}/feed", responses=returns(FeedPage))
async def feed(
    service: Serving,
    caller: Viewer,
    after: After = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = PAGE,
    link: Link = None,
) -> Response:
    """The steps after a cursor, as your seat may see them."""
    return reply(await service.feeds.page(caller, after, limit, link=link))


@router.get("/api/games/{id}/battles", responses=returns(list[BattleRecap]))
async def battles(reading: ViewersReading, after: After = 0) -> Response:
    """Each battle that ended after that cursor, with plans, result and losses, as your seat knows them."""
    return await reading.reply(lambda case: case.battles(faction_of(case.now, reading.caller), after))


@router.get("/api/games/{id}/imagined", responses=returns(dict[str, Any]))
async def imagined(reading: SeatsReading) -> Response:
    """For kanly's own library: a whole position that fits what your seat knows, with the rest dealt afresh.

    Unlike a view it is made by taking secrets out, so it is served only to a seat that plays alone with bots.
    """

    def answer(case: Case) -> Position:
        from kanly.projections.imagine import imagine

        game = case.now
        seat = faction_of(game, reading.caller)
        if game.record.status not in (RUNNING, PAUSED):
            raise Denied(409, "not_running", "The game is not being played.")
        if any(chair.name or not chair.bot for chair in game.record.chairs.values() if chair.faction != seat):
            raise Denied(409, "people_at_the_table", "A game can be imagined only by a seat that is alone with bots.")
        return imagine(game.position, seat, (), Random(0))

    return await reading.reply(answer)


async def _stream(request: Request, caller: Viewer) -> AsyncIterator[Stream]:
    with service_of(request).feeds.opened(caller, address_of(request.scope)) as stream:
        yield stream


@router.get(
    "/api/games/{id}/events",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {"example": 'event: step\nid: 41\ndata: {"cursor":41}\n\n'}}}},
)
async def events(
    service: Serving,
    stream: Annotated[Stream, Depends(_stream)],
    after: After = 0,
    link: Link = None,
    last_event_id: Annotated[int | None, Header(ge=0, description="Takes the place of `after`.")] = None,
) -> Response:
    """The feed as server-sent events: each `step` missed, `ready` with your view, live steps, and `end` at the end."""
    if last_event_id not in (None, after):
        after, link = last_event_id or 0, None
    # Whatever would refuse the stream does so here, while there is still a status to give.
    await service.feeds.page(stream.caller, after, 1, link=link)
    return EventSourceResponse(
        _frames(service, stream, after, link),
        ping=PING_SECONDS,
        ping_message_factory=lambda: ServerSentEvent(comment="ping", sep="\n"),
    )


async def _frames(service: Service, stream: Stream, after: int, link: str | None) -> AsyncIterator[bytes]:
    ready = False
    try:
        async for page in service.feeds.follow(stream, after, link):
            frames = [b"event: step\nid: %d\ndata: %s\n\n" % (entry.cursor, encode(entry)) for entry in page.entries]
            if not (ready or page.more):
                frames.append(b"event: ready\ndata: %s\n\n" % encode(await service.seats.table(stream.caller)))
                ready = True
            if page.over:
                frames.append(b"event: end\ndata: {}\n\n")
            if frames:
                yield b"".join(frames)
    except (Denied, Damaged, PersistenceError) as error:
        # Otherwise the stream just closes. The client reconnects, and is told why.
        if isinstance(error, Denied) and error.code == "cursor_ahead":
            yield b"event: reset\nid: 0\ndata: {}\n\n"
