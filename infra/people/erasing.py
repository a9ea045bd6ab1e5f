"""Forgetting a game or a person, in all the tables about who is who."""

from __future__ import annotations

from contextlib import suppress
from uuid import UUID

from kanly.domain.commands import Say
from kanly.domain.steps import Damaged, Step
from kanly.domain.table.events import ChairTaken, FactionPicked
from kanly.domain.table.procedure_events import SubstituteSeated
from kanly.infra.people import schema, standings
from kanly.infra.people.people import Person
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import Statement


def forgetting_game(store: Store, game: UUID) -> list[Statement]:
    """To be committed with the removal of its steps. Standings follow by themselves."""
    tables = schema.OF_A_GAME if schema.is_prepared(store) else []
    return [(f"DELETE FROM {table} WHERE game_id = ?", [str(game)]) for table in tables]


def erase_person(store: Store, person: Person) -> int:
    """Their name, sign-in, presets and calls, and all the names and talk of each chair that they held.

    The games stay whole, with those chairs as nameless guests'. Returns how many games that was.
    """
    player = person.player
    chairs = store.db.rows("SELECT DISTINCT game_id, chair FROM kanly_ties WHERE player = ?", [player])
    words = [(game, digest) for game, chair in chairs for digest in _words_of(store, UUID(game), chair)]
    with store.db.write(lock=f"person/{player}") as tx:
        for game, digest in words:
            tx.rows("DELETE FROM kanly_words WHERE game_id = ? AND digest = ?", [game, digest])
        for game, chair in chairs:
            tx.rows("DELETE FROM kanly_calls WHERE game_id = ? AND chair = ?", [game, chair])
        tx.rows("UPDATE kanly_credentials SET revoked_at = ? WHERE game_id = ?", [now_ms(), player])
        tx.rows("UPDATE kanly_leagues SET organiser = NULL WHERE organiser = ?", [player])
        for table in ("kanly_ties", "kanly_league_hosts", "kanly_presets", "kanly_people"):
            tx.rows(f"DELETE FROM {table} WHERE player = ?", [player])
    standings.refresh(store)
    return len({game for game, _ in chairs})


def _words_of(store: Store, game: UUID, chair: int) -> list[str]:
    """Step by step and with no fold, so that a damaged game gives up its words too."""
    digests, faction = [], None
    for number, line in store.lines(game):
        with suppress(Damaged):
            body = Step.from_line(game, number, line).body
            if isinstance(body.command, Say) and body.command.seat == faction:
                digests.append(body.command.digest)
            for event in body.events:
                if isinstance(event, SubstituteSeated) and event.faction == faction:
                    digests.append(event.name)
                if isinstance(event, ChairTaken | FactionPicked) and event.chair == chair:
                    faction = event.faction
                    digests += [event.name] if isinstance(event, ChairTaken) and event.name else []
    return digests
