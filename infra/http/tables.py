"""Routes for finding, opening and joining tables."""

from __future__ import annotations

import asyncio
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Header, Query, Request, Response
from msgspec import Struct

from kanly.domain.commands import CloseTable, Command, HandOver, LeaveChair, PickFaction, StartGame
from kanly.domain.record import FINISHED, LOBBY
from kanly.infra.http import bodies
from kanly.infra.http.access import (
    Host,
    HostOrJudge,
    Key,
    MaybeSignedIn,
    NeededToken,
    Reviewer,
    Seat,
    SeatOrHost,
    Serving,
    Token,
    secret_key,
    token_of,
)
from kanly.infra.http.guard import address_of
from kanly.infra.http.wire import reply, returns
from kanly.infra.people.cards import carding
from kanly.infra.people.leagues import entering
from kanly.infra.people.presets import preset_called
from kanly.infra.people.ties import tying
from kanly.infra.service.credentials import HOST, SEAT, SHARED, Caller, new_token, unknown_token
from kanly.infra.service.denial import Denied
from kanly.infra.service.directory import UNFINISHED, Listing
from kanly.infra.service.lobby import Joined, Opened, Retry
from kanly.infra.service.seats import Table
from kanly.infra.service.service import Service
from kanly.infra.store.sql import Statement

router = APIRouter(tags=["Tables"])

MOST_TOKENS = 100
# Nobody knows when some table will finish.
FULL_SECONDS = 60
_GAME, _TOKEN = "0b9f6a52-6c1e-4d0a-9f43-5d1c7e2a8b30", "<43 characters>"


class Invitation(Struct):
    invitation: str


class Rotated(Struct):
    token: str


@router.post("/api/games", status_code=201, responses=returns(Opened, 201, Opened(_GAME, _TOKEN, _TOKEN, 1, [])))
async def create_table(
    request: Request, service: Serving, person: MaybeSignedIn, body: bodies.NewTable | None = None, key: Key = None
) -> Response:
    """Open a table. The same call can seat you and some bots, make invitations and start the game.

    A repeat gives the same tokens, so the key must be random. One of under 16 characters is ignored.
    """
    body, most = body or bodies.NewTable(), service.settings.max_tables
    asked = f"{person and person.player}/{body.model_dump_json(exclude_unset=True)}"
    retry = Retry(key, asked) if key and secret_key(key) else None
    if body.preset:
        body = body.over(await asyncio.to_thread(preset_called, service.store, person, body.preset))
    table, title, league, founding = body.opening(person), body.title, None, list[Statement]()
    if retry and (first := await service.lobby.opened_before(table, retry)):
        return reply(first, 201)
    if await asyncio.to_thread(service.directory.tables_in_use) >= most:
        message = f"This server is full: it holds {most:,} unfinished tables. Try again later."
        raise Denied(429, "too_many_tables", message, retry_after=FULL_SECONDS)
    if body.league:
        by_judge = service.is_judge(token_of(request) or "")
        league, founding = await asyncio.to_thread(entering, service.store, body.league, person, by_judge)
    request.app.state.new_tables.spend(address_of(request.scope))
    return reply(await service.lobby.open(table, retry, lambda game: [*founding, *carding(game, title, league)]), 201)


@router.get("/api/games", responses=returns(list[Listing]))
def listed_tables(
    service: Serving,
    finished: bool = False,
    open: Annotated[bool, Query(description="Only lobbies. One with no free chair is never listed.")] = False,
    before: Annotated[int | None, Query(ge=1, lt=2**62, description="The last page's last `created_at`.")] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Response:
    """Listed tables, newest first. A page runs past `limit` rather than part two tables made in one millisecond."""
    return reply(service.directory.listed(before, limit, [FINISHED] if finished else [LOBBY] if open else UNFINISHED))


@router.get("/api/my/games", responses=returns(list[Listing]))
async def my_games(
    service: Serving,
    token: Token,
    kanly_tokens: Annotated[str, Header(description="Seat and host tokens, with commas between.")] = "",
    waiting: Annotated[bool, Query(description="Only the games that wait for me.")] = False,
) -> Response:
    """The games that these tokens open. A token that is no longer valid is left out."""
    tokens = [each.strip() for each in (*kanly_tokens.split(","), token or "") if each.strip()]
    if not tokens:
        raise Denied(401, "token_needed", "Send your tokens in the Kanly-Tokens header, with commas between.")
    if len(tokens) > MOST_TOKENS:
        raise Denied(422, "malformed", f"Send at most {MOST_TOKENS} tokens at once.")
    holders = await asyncio.to_thread(service.credentials.holders, tokens)
    listings = await service.directory.of([caller for caller in holders if caller])
    return reply([listing for listing in listings if listing.your_turn or not waiting])


@router.post("/api/games/{id}/invitations", status_code=201, responses=returns(Invitation, 201, Invitation(_TOKEN)))
async def invite(service: Serving, host: Host, token: Token, key: Key = None) -> Response:
    """Make an invitation. It works once."""
    invitation = new_token(token, f"invite/{key}") if key else new_token()
    await service.lobby.invite(host, invitation)
    return reply(Invitation(invitation), 201)


@router.post("/api/games/{id}/join", status_code=201, responses=returns(Joined, 201, Joined(_GAME, 2, _TOKEN)))
async def join(service: Serving, id: UUID, invitation: Token, person: MaybeSignedIn, body: bodies.Joining) -> Response:
    """Take a chair, with an invitation as the token. A listed table needs none."""
    token = new_token(body.retry_secret, f"join/{id}/{invitation}")
    return reply(await service.lobby.join(id, invitation, body.player(person), token), 201)


@router.post("/api/games/{id}/bots", responses=returns(Table))
async def add_bot(service: Serving, host: Host, body: bodies.NewBot, key: Key = None) -> Response:
    """Seat a bot."""
    return await _send(service, host, body.command(), key)


@router.delete("/api/games/{id}/chairs/{chair}", status_code=204)
async def free_chair(service: Serving, caller: SeatOrHost, chair: int, key: Key = None) -> None:
    """Before the start, leave your chair; or, as the host, remove any player or bot."""
    if caller.role == SEAT and caller.chair != chair:
        raise Denied(403, "wrong_token", "Only the host can free another's chair.")
    await service.lobby.send(caller, LeaveChair(chair), key)


@router.post("/api/games/{id}/faction", responses=returns(Table))
async def pick_faction(service: Serving, seat: Seat, body: bodies.FactionChoice, key: Key = None) -> Response:
    """Before the start, pick your faction or leave it to the draw."""
    return await _send(service, seat, PickFaction(seat.chair or 0, body.faction), key)


@router.post("/api/games/{id}/start", responses=returns(Table))
async def start(service: Serving, host: Host, key: Key = None) -> Response:
    """Draw the factions that were not picked, and begin."""
    return await _send(service, host, StartGame(), key)


@router.post("/api/games/{id}/close", responses=returns(Table))
async def close(service: Serving, caller: HostOrJudge, body: bodies.Closing | None = None, key: Key = None) -> Response:
    """Close a table that has not started, for good. Whoever sits at it is told."""
    command = CloseTable(body.reason if body else "")
    if caller.role == HOST:
        return await _send(service, caller, command, key)
    await service.rule(caller.game, command)
    return reply(await service.seats.table(caller))


@router.post("/api/games/{id}/hand-over", responses=returns(Table))
async def hand_over(service: Serving, seat: Seat, body: bodies.HandingOver, key: Key = None) -> Response:
    """Hand your seat to a bot, or take it back. The table is told."""
    return await _send(service, seat, HandOver(seat.chair or 0, body.bot), key)


@router.post("/api/games/{id}/token", responses=returns(Rotated, 200, Rotated(_TOKEN)))
async def rotate_token(
    service: Serving, id: UUID, old: NeededToken, person: MaybeSignedIn, body: bodies.Rotation | None = None
) -> Response:
    """Replace a seat's or the host's token. The old one stops working, and its streams are closed.

    The seat stays a person's only if that person asks.
    """
    token = new_token(body.retry_secret if body else None, f"rotate/{id}/{old}")
    caller, rotated = await asyncio.to_thread(service.credentials.holders, [old, token])
    if not rotated:
        if caller is None:
            raise unknown_token()
        if caller.game != id or caller.role not in (SEAT, HOST):
            raise Denied(403, "wrong_token", "Only a seat or the host of this game can do this.")
        player = person.player if person else await asyncio.to_thread(service.credentials.person_behind, caller)
        tie = [tying(player, token, id, caller.chair)] if player else []
        await asyncio.to_thread(service.credentials.rotate, caller, token, tie)
        service.feeds.close_streams({caller.digest})
    return reply(Rotated(token))


@router.get("/api/games/{id}/result", responses=returns(Table))
async def result(service: Serving, caller: Reviewer) -> Response:
    """A finished game as a spectator sees it, with its title, league and players. A share token opens it."""
    return reply(await service.seats.table(caller._replace(role=SHARED, chair=None)))


async def _send(service: Service, caller: Caller, command: Command, key: str | None) -> Response:
    await service.lobby.send(caller, command, key)
    return reply(await service.seats.table(caller))
