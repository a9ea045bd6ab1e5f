"""Routes for leagues. Anyone who knows a league's name can read its standings."""

from __future__ import annotations

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Response

from kanly.infra.http import bodies
from kanly.infra.http.access import IsJudge, MaybeSignedIn, Serving, player_needed
from kanly.infra.http.reviews import AnyonesTicket
from kanly.infra.http.wire import reply, returns
from kanly.infra.people import leagues, people
from kanly.infra.people.standings import Placed, standings_of
from kanly.infra.service.denial import Denied
from kanly.infra.service.directory import Listing

router = APIRouter(prefix="/api/leagues", tags=["Leagues"])

MOST_GAMES = 200


class LeaguePage(leagues.League):
    """`games` has the newest 200. Those that are unlisted and unfinished are only for its hosts and the judge."""

    standings: list[Placed]
    games: list[Listing]


def _organised(service: Serving, person: MaybeSignedIn, is_judge: IsJudge, league: str) -> leagues.League:
    if not (person or is_judge):
        raise player_needed()
    found = leagues.league_called(service.store, league)
    if not is_judge and person != found.organiser:
        raise Denied(403, "not_your_league", "Only the league's organiser can do this.")
    return found


Organised = Annotated[leagues.League, Depends(_organised)]


@router.post("", status_code=201, responses=returns(leagues.League, 201))
def found_league(service: Serving, person: MaybeSignedIn, is_judge: IsJudge, body: bodies.NewLeague) -> Response:
    """Found a league, as its organiser. So does naming a new one as a table's `league`."""
    if not (person or is_judge):
        raise player_needed()
    return reply(leagues.found(service.store, body.name, person), 201)


@router.get("/{league}", responses=returns(LeaguePage))
async def league(
    service: Serving, ticket: AnyonesTicket, person: MaybeSignedIn, is_judge: IsJudge, league: str
) -> Response:
    """A league, by id or name, with its standings and its games. A result shows within a few seconds."""

    def page() -> LeaguePage:
        found = leagues.league_called(service.store, league)
        insider = is_judge or (person is not None and person in (found.organiser, *found.hosts))
        games = service.directory.of_league(found.league, insider, MOST_GAMES)
        standings = standings_of(service.store, found.league)
        return LeaguePage(found.league, found.name, found.organiser, found.hosts, standings, games)

    return await ticket.reply(page)


@router.post("/{league}/hosts", responses=returns(leagues.League))
def add_host(service: Serving, found: Organised, body: bodies.NewHost) -> Response:
    """Let another person open tables in the league."""
    leagues.add_host(service.store, found, people.find(service.store, body.player))
    return reply(leagues.league_called(service.store, found.league))


@router.delete("/{league}/hosts/{player}", status_code=204)
def remove_host(service: Serving, found: Organised, player: str) -> None:
    """The tables that they opened stay in the league."""
    leagues.remove_host(service.store, found, people.find(service.store, player))


@router.delete("/{league}/games/{id}", status_code=204)
def strike_game(service: Serving, found: Organised, id: UUID) -> None:
    """Take a game out of the league and its standings."""
    leagues.strike(service.store, found, id)
