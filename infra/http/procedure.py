"""Routes with which a table keeps itself moving."""

from __future__ import annotations

from typing import Annotated, Literal
from uuid import UUID

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field

from kanly.domain.record import Motion
from kanly.infra.http.access import Key, NeededToken, Seat, SeatOrAway, Serving, Token, Viewer
from kanly.infra.http.bodies import Faction, RetrySecret, example, line
from kanly.infra.http.pace import Pace
from kanly.infra.http.tables import Invitation
from kanly.infra.http.wire import reply, returns
from kanly.infra.service.credentials import new_token
from kanly.infra.service.lobby import Joined
from kanly.infra.service.procedure import Standing, TakeBackPreview
from kanly.infra.service.seats import Accepted

router = APIRouter(tags=["Keeping a table moving"])

MOST_MOVES = 20


class Proposing(BaseModel):
    model_config = example(kind="pause")

    kind: Literal["pause", "resume", "clocks", "bot", "substitute", "take_back"]
    faction: Faction | None = Field(default=None, description="Whose seat a bot or a substitute is to take.")
    clocks: Pace | None = None
    moves: int = Field(default=1, ge=1, le=MOST_MOVES, description="How many of your own moves to take back.")


class Voting(BaseModel):
    model_config = example(agree=True)

    agree: bool


class Vacancy(BaseModel):
    model_config = example(faction="ecaz")

    faction: Faction


class Substitute(BaseModel):
    model_config = example(name="Sanya")

    name: Annotated[str, line(40)]
    retry_secret: RetrySecret = None


@router.get("/api/games/{id}/procedure", responses=returns(Standing))
async def procedure(service: Serving, caller: Viewer) -> Response:
    """The table's clocks and open proposals, and what you may do about them now."""
    return reply(await service.procedure.standing(caller))


@router.post("/api/games/{id}/call-clock", responses=returns(Accepted))
async def call_clock(service: Serving, seat: Seat, key: Key = None) -> Response:
    """Put whoever is awaited on a clock, if they are on none."""
    return reply(await service.procedure.call_clock(seat, key))


@router.post("/api/games/{id}/proposals", responses=returns(Accepted))
async def propose(service: Serving, seat: Seat, body: Proposing, key: Key = None) -> Response:
    """Ask for the table's consent. What needs nobody's is done at once."""
    motion = Motion(body.kind, body.faction, body.clocks.clocks() if body.clocks else None, body.moves)
    return reply(await service.procedure.propose(seat, motion, key))


@router.post("/api/games/{id}/proposals/{proposal}", responses=returns(Accepted))
async def vote(
    service: Serving, seat: Seat, proposal: Annotated[int, Path(ge=1, lt=2**31)], body: Voting, key: Key = None
) -> Response:
    """Agree to a proposal, or refuse it. Refusing your own withdraws it."""
    return reply(await service.procedure.vote(seat, proposal, body.agree, key))


@router.get("/api/games/{id}/take-back", responses=returns(TakeBackPreview))
async def preview_take_back(
    service: Serving, seat: Seat, moves: Annotated[int, Query(ge=1, le=MOST_MOVES)] = 1
) -> Response:
    """Whose consent it would take to take back your last moves, and what kind of thing was revealed since."""
    return reply(await service.procedure.preview(seat, moves))


@router.post("/api/games/{id}/substitutes", status_code=201, responses=returns(Invitation, 201))
async def invite_substitute(service: Serving, seat: Seat, token: Token, body: Vacancy, key: Key = None) -> Response:
    """Make an invitation to your own seat, or to one for which the table has agreed that you find a substitute."""
    invitation = new_token(token, f"substitute/{body.faction}/{key}") if key else new_token()
    await service.procedure.invite(seat, body.faction, invitation)
    return reply(Invitation(invitation), 201)


@router.post("/api/games/{id}/substitute", status_code=201, responses=returns(Joined, 201))
async def substitute(service: Serving, id: UUID, invitation: NeededToken, body: Substitute) -> Response:
    """Take a seat as a substitute, with the invitation as the token."""
    token = new_token(body.retry_secret, f"substitute/{id}/{invitation}")
    return reply(await service.procedure.substitute(id, invitation, body.name, token), 201)


@router.post("/api/games/{id}/come-back", responses=returns(Accepted))
async def come_back(service: Serving, player: SeatOrAway, key: Key = None) -> Response:
    """Take your seat back from a substitute or a bot. The table is told."""
    return reply(await service.procedure.come_back(player, key))
