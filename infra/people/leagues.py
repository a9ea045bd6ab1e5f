"""Leagues. Only the organiser, the hosts whom they name and the judge can put a table into one."""

from __future__ import annotations

from uuid import UUID

from eventsourcing.persistence import IntegrityError
from msgspec import Struct

from kanly.infra.people.names import slug
from kanly.infra.people.people import Person, named
from kanly.infra.service.denial import Denied
from kanly.infra.store import Store
from kanly.infra.store.sql import Statement

MOST_LEAGUES, MOST_HOSTS = 50, 200


class League(Struct):
    """A league that the judge founded, or whose organiser was erased, has none."""

    league: str
    name: str
    organiser: Person | None
    hosts: list[Person]


class Role(Struct):
    """A league into which a person can put tables."""

    league: str
    name: str
    organiser: bool


def league_called(store: Store, typed: str) -> League:
    """By its id or its name."""
    if league := _look_up(store, typed):
        return league
    raise Denied(404, "unknown_league", f"There is no league called {typed[:60]!r}.")


def all_leagues(store: Store) -> list[str]:
    return sorted(league for (league,) in store.db.rows("SELECT league FROM kanly_leagues"))


def roles_of(store: Store, person: Person) -> list[Role]:
    sql = (
        "SELECT league, name, organiser FROM kanly_leagues WHERE organiser = ?"
        " OR league IN (SELECT league FROM kanly_league_hosts WHERE player = ?) ORDER BY league"
    )
    return [Role(league, name, by == person.player) for league, name, by in store.db.rows(sql, [person.player] * 2)]


def found(store: Store, name: str, organiser: Person | None) -> League:
    """Founding one's own league again changes nothing, so a retry is safe."""
    try:
        with store.db.write() as tx:
            tx.rows(*_founding(store, name, organiser))
    except IntegrityError:
        if league_called(store, name).organiser != organiser:
            raise Denied(409, "name_taken", "There is a league of that name already.") from None
    return league_called(store, name)


def entering(store: Store, typed: str, person: Person | None, by_judge: bool) -> tuple[str, list[Statement]]:
    """The id of a new table's league, and what founds that if this is its first table."""
    if not (person or by_judge):
        raise Denied(401, "player_needed", "Sign in to open a table in a league.")
    if (league := _look_up(store, typed)) is None:
        return slug(typed), [_founding(store, typed, person)]
    if not by_judge and person not in (league.organiser, *league.hosts):
        raise Denied(403, "not_your_league", f"Ask the organiser of {league.name} to let you open tables in it.")
    return league.league, []


def add_host(store: Store, league: League, person: Person) -> None:
    if len(league.hosts) >= MOST_HOSTS:
        raise Denied(409, "too_many_hosts", f"A league can have {MOST_HOSTS} hosts.")
    with store.db.write() as tx:
        tx.rows("INSERT INTO kanly_league_hosts VALUES (?, ?) ON CONFLICT DO NOTHING", [league.league, person.player])


def remove_host(store: Store, league: League, person: Person) -> None:
    with store.db.write() as tx:
        tx.rows("DELETE FROM kanly_league_hosts WHERE league = ? AND player = ?", [league.league, person.player])


def strike(store: Store, league: League, game: UUID) -> None:
    """The game itself stays as it is."""
    with store.db.write() as tx:
        tx.rows("UPDATE kanly_cards SET league = NULL WHERE league = ? AND game_id = ?", [league.league, str(game)])


def _founding(store: Store, name: str, organiser: Person | None) -> Statement:
    if organiser and sum(role.organiser for role in roles_of(store, organiser)) >= MOST_LEAGUES:
        raise Denied(409, "too_many_leagues", f"One person can organise {MOST_LEAGUES} leagues.")
    return "INSERT INTO kanly_leagues VALUES (?, ?, ?)", [slug(name), name, organiser.player if organiser else None]


def _look_up(store: Store, typed: str) -> League | None:
    id = slug(typed)
    for name, organiser in store.db.rows("SELECT name, organiser FROM kanly_leagues WHERE league = ?", [id]):
        hosts = [player for (player,) in store.db.rows("SELECT player FROM kanly_league_hosts WHERE league = ?", [id])]
        people = named(store, {*hosts, organiser or ""})
        listed = sorted((people[each] for each in hosts if each in people), key=lambda person: person.name)
        return League(id, name, people.get(organiser), listed)
    return None
