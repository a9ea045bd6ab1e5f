"""Routes for people: signing up and in, their games and their presets."""

from __future__ import annotations

import asyncio
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct

from kanly.infra.http import bodies
from kanly.infra.http.access import (
    Judge,
    Key,
    MaybeSignedIn,
    PlayerToken,
    SeatOrHost,
    Serving,
    SignedIn,
    player_needed,
    secret_key,
)
from kanly.infra.http.guard import address_of
from kanly.infra.http.wire import reply, returns
from kanly.infra.people import leagues, people, presets, ties
from kanly.infra.service.credentials import digest_of, new_token
from kanly.infra.service.directory import Listing
from kanly.infra.service.seats import Table

router = APIRouter(tags=["People"])

# Safari clears what a script has stored after seven days, but not a cookie that the server set.
COOKIE, SESSION = "kanly_player", "/api/session"
COOKIE_SECONDS = 400 * 24 * 3600
MOST_FINISHED = 200


class SignIn(Struct):
    """The token is shown only here. It goes in the Kanly-Player header."""

    player: str
    name: str
    token: str


class Me(Struct):
    player: str
    name: str
    leagues: list[leagues.Role]


@router.post("/api/players", status_code=201, responses=returns(SignIn, 201))
async def sign_up(request: Request, service: Serving, body: bodies.NewPerson, key: Key = None) -> Response:
    """Take a name that nobody else has. A repeat under a random key gives the same token."""
    token = new_token(secret_key(key), f"player/{body.name}")
    request.app.state.new_people.spend(address_of(request.scope))
    person = await asyncio.to_thread(people.register, service.store, body.name, token)
    return reply(SignIn(person.player, person.name, token), 201)


@router.get("/api/me", responses=returns(Me))
def me(service: Serving, person: SignedIn) -> Response:
    """Who you are, and the leagues in which you can open tables."""
    return reply(Me(person.player, person.name, leagues.roles_of(service.store, person)))


@router.post("/api/me/token", responses=returns(SignIn))
async def replace_sign_in(service: Serving, old: PlayerToken, key: Key = None) -> Response:
    """Revoke your sign-in token, with every seat token that it was given, and get a new one."""
    token = new_token(secret_key(key), f"sign-in/{old}")
    if not (person := await asyncio.to_thread(people.signed_in, service.store, token)):
        if not (person := await asyncio.to_thread(people.signed_in, service.store, old)):
            raise people.unknown_player()
        await asyncio.to_thread(people.replace_token, service.store, person, token, old)
        service.feeds.close_streams({digest_of(old)})
    return reply(SignIn(person.player, person.name, token))


@router.post("/api/players/{player}/token", responses=returns(SignIn), tags=["Judge"])
def restore_sign_in(_: Judge, service: Serving, player: str) -> Response:
    """For a person, by id or name, who has lost their sign-in link. Their tables are told."""
    person, token = people.find(service.store, player), new_token()
    people.replace_token(service.store, person, token, None)
    return reply(SignIn(person.player, person.name, token))


@router.post(SESSION, responses=returns(SignIn))
async def keep_session(request: Request, person: SignedIn, token: PlayerToken) -> Response:
    """Keep your sign-in token in this browser, in a cookie."""
    return _kept(request, person, token)


@router.get(SESSION, responses=returns(SignIn))
def session(request: Request, service: Serving) -> Response:
    """The sign-in token that this browser keeps. The cookie's life starts again."""
    if not (token := request.cookies.get(COOKIE)):
        raise player_needed()
    if not (person := people.signed_in(service.store, token)):
        raise people.unknown_player()
    return _kept(request, person, token)


@router.delete(SESSION, status_code=204)
async def end_session(response: Response) -> None:
    """Have this browser forget your sign-in token."""
    response.delete_cookie(COOKIE, SESSION, httponly=True, samesite="strict")


@router.get("/api/me/games", responses=returns(list[Listing]))
async def games_of_mine(
    service: Serving,
    person: SignedIn,
    waiting: Annotated[bool, Query(description="Only those that wait for me.")] = False,
) -> Response:
    """A listing for each of your seats, and for each table that you only host.

    First come those that wait for you, the soonest deadline first; then the unfinished; then the last 200 finished.
    """
    held = await asyncio.to_thread(ties.ties_of, service.store, person.player)
    seated, hosted = ({tie.game for tie in held if bool(tie.chair) == side} for side in (True, False))
    callers = [tie.caller for tie in held if tie.chair or tie.game not in seated]
    listings = await service.directory.of(await asyncio.to_thread(service.directory.recent, callers, MOST_FINISHED))
    for listing in listings:
        listing.host = UUID(listing.game) in hosted
    return reply(sorted((each for each in listings if each.your_turn or not waiting), key=Listing.urgency))


@router.post("/api/me/games/{id}", responses=returns(list[ties.Pass]))
def open_my_game(service: Serving, person: SignedIn, token: PlayerToken, id: UUID) -> Response:
    """Tokens for your seats at a table, and for its host if that is you. None, if you have neither."""
    return reply(ties.passes(service.store, person.player, token, id))


@router.post("/api/games/{id}/claim", responses=returns(Table))
async def claim(service: Serving, caller: SeatOrHost, person: SignedIn) -> Response:
    """Make a guest's seat, or the host's place, your own. A finished game can be claimed too."""
    await asyncio.to_thread(ties.claim, service.store, person.player, caller)
    return reply(await service.seats.table(caller))


@router.get("/api/presets", responses=returns(list[presets.Preset]))
def list_presets(service: Serving, person: MaybeSignedIn) -> Response:
    """The choices of rules that a new table can name as its `preset`: ours, and then yours."""
    return reply(presets.presets(service.store, person))


@router.post("/api/me/presets", responses=returns(presets.Preset))
def save_preset(service: Serving, person: SignedIn, body: bodies.NewPreset) -> Response:
    """Save a choice of rules, in place of any that you have of that name."""
    return reply(presets.save(service.store, person, body.name, presets.PresetRules(**body.options.model_dump())))


@router.delete("/api/me/presets/{preset}", status_code=204)
def forget_preset(service: Serving, person: SignedIn, preset: str) -> None:
    """Forget one that you saved."""
    presets.forget(service.store, person, preset)


def _kept(request: Request, person: people.Person, token: str) -> Response:
    response, secure = reply(SignIn(person.player, person.name, token)), request.url.scheme == "https"
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, path=SESSION, secure=secure, httponly=True, samesite="strict")
    return response
