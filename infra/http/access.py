"""Who may call what. Each route names one of these as a parameter, and a token opens one game only."""

from __future__ import annotations

import asyncio
import re
from typing import Annotated
from uuid import UUID

from fastapi import Depends, Header, Request
from fastapi.openapi.models import HTTPBearer as BearerScheme
from fastapi.security.base import SecurityBase
from pydantic import AfterValidator

from kanly.domain.record import FINISHED
from kanly.infra.people.people import Person, signed_in, unknown_player
from kanly.infra.service.credentials import AWAY, HOST, INVITED, JUDGE, SEAT, SHARED, WATCHER, Caller
from kanly.infra.service.denial import Denied
from kanly.infra.service.seats import faction_of
from kanly.infra.service.service import Service
from kanly.infra.store import UnknownGame

# The names of the two security schemes, which the OpenAPI document then joins.
NEEDED, OPTIONAL = "token", "optional_token"
SHORTEST_SECRET_KEY = 16
_WHO = {SEAT: "a seat", HOST: "the host", JUDGE: "the judge"}


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def token_of(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Denied(401, "token_needed", "The Authorization header takes the word Bearer, a space and the token.")
    return token.strip()


class _Bearer(SecurityBase):
    """Shows in OpenAPI as needing a Bearer token."""

    model = BearerScheme(description="A seat's token, the host's, an invitation, or the judge's credential.")
    scheme_name = NEEDED


class _AnyToken(_Bearer):
    scheme_name = OPTIONAL

    async def __call__(self, request: Request) -> str | None:
        return token_of(request)


class _SomeToken(_Bearer):
    async def __call__(self, request: Request) -> str:
        if (token := token_of(request)) is None:
            raise Denied(401, "token_needed", "You are not signed in.")
        return token


class _Operator(_Bearer):
    async def __call__(self, request: Request) -> None:
        token = token_of(request)
        if token is None:
            raise Denied(401, "token_needed", "Only the judge can do this, and you are not signed in.")
        if not service_of(request).is_judge(token):
            raise Denied(403, "wrong_token", "Only the judge can do this.")


class _Admit(_Bearer):
    """The caller, if it has one of these roles at the game in the path."""

    def __init__(self, *roles: str) -> None:
        self._roles = roles
        self.scheme_name = OPTIONAL if WATCHER in roles else NEEDED

    async def __call__(self, request: Request, id: UUID) -> Caller:
        service, token = service_of(request), token_of(request)
        if token is None:
            caller: Caller | None = Caller(id, WATCHER)
        elif service.is_judge(token):
            caller = Caller(id, JUDGE)
            if not await service.games.length(id):
                raise UnknownGame(f"There is no game {id}.")
        else:
            caller = await service.holder(token)
        if caller is None:
            raise await asyncio.to_thread(service.credentials.refusal_of, token or "")
        if caller.game != id:
            raise Denied(403, "wrong_token", "That token is for another game.")
        if caller.role not in self._roles:
            who = " or ".join(_WHO[role] for role in self._roles if role in _WHO)
            if token is None:
                raise Denied(401, "token_needed", f"Only {who} can do this, and you are not signed in.")
            raise Denied(403, "wrong_token", f"Only {who} can do this.")
        return caller


Token = Annotated[str | None, Depends(_AnyToken())]
NeededToken = Annotated[str, Depends(_SomeToken())]
Judge = Annotated[None, Depends(_Operator())]
Seat = Annotated[Caller, Depends(_Admit(SEAT))]
Host = Annotated[Caller, Depends(_Admit(HOST))]
SeatOrAway = Annotated[Caller, Depends(_Admit(SEAT, AWAY))]
SeatOrHost = Annotated[Caller, Depends(_Admit(SEAT, HOST))]
SeatOrJudge = Annotated[Caller, Depends(_Admit(SEAT, JUDGE))]
HostOrJudge = Annotated[Caller, Depends(_Admit(HOST, JUDGE))]
Member = Annotated[Caller, Depends(_Admit(SEAT, HOST, JUDGE))]
JudgeOfGame = Annotated[Caller, Depends(_Admit(JUDGE))]
# Whether a watcher or an invitation gets in depends on the table: see `faction_of`.
Viewer = Annotated[Caller, Depends(_Admit(SEAT, AWAY, HOST, JUDGE, INVITED, WATCHER))]


_Sharer = Annotated[Caller, Depends(_Admit(SEAT, AWAY, HOST, JUDGE, INVITED, WATCHER, SHARED))]


async def _reviewer(request: Request, caller: _Sharer) -> Caller:
    if caller.role != JUDGE:
        async with service_of(request).games.reading(caller.game) as live:
            faction_of(live.game, caller)
            if live.game.record.status != FINISHED:
                raise Denied(403, "still_running", "Until the game is over, only the judge can see its history.")
    # A share is no key to its maker's private talk.
    return caller._replace(chair=None) if caller.role == SHARED else caller


async def _serving(request: Request) -> Service:
    return service_of(request)


_PlayerHeader = Annotated[str | None, Header(alias="Kanly-Player", description="A person's sign-in token.")]


def player_needed() -> Denied:
    return Denied(401, "player_needed", "You are not signed in.")


async def _player_token(token: _PlayerHeader = None) -> str:
    if not token:
        raise player_needed()
    return token


async def _maybe_signed_in(request: Request, token: _PlayerHeader = None) -> Person | None:
    if not token:
        return None
    if (person := await asyncio.to_thread(signed_in, service_of(request).store, token)) is None:
        raise unknown_player()
    return person


PlayerToken = Annotated[str, Depends(_player_token)]
MaybeSignedIn = Annotated[Person | None, Depends(_maybe_signed_in)]


async def _signed_in(person: MaybeSignedIn) -> Person:
    if person is None:
        raise player_needed()
    return person


async def _is_judge(request: Request, token: Token) -> bool:
    return token is not None and service_of(request).is_judge(token)


def secret_key(key: str | None) -> str | None:
    """Whoever sends such a key again is given a token, so it must be too long for two strangers both to think of."""
    return key if key and len(key) >= SHORTEST_SECRET_KEY else None


def _bare_key(key: str | None) -> str | None:
    """The header's standard puts the key in quotes, and many clients do not."""
    if key is None:
        return None
    if not (found := re.fullmatch(r'("?)([A-Za-z0-9_.:-]{1,64})\1', key)):
        raise ValueError("can have up to 64 letters, digits, hyphens, underscores, points and colons")
    return found[2]


Reviewer = Annotated[Caller, Depends(_reviewer)]
SignedIn = Annotated[Person, Depends(_signed_in)]
IsJudge = Annotated[bool, Depends(_is_judge)]
Serving = Annotated[Service, Depends(_serving)]
Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        description="Up to 64 letters, digits and _.:- in quotes or not. Send it again to get the first result.",
    ),
    AfterValidator(_bare_key),
]
