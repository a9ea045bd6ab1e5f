"""Commands for the operator that remove things for good: a game, old games, and a person."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

import typer

from kanly.infra.cli.common import DEFAULT_DB, AsJson, Db, GameName, Yes, confirmed, open_store, print_json
from kanly.infra.cli.ink import counted, inert, say

if TYPE_CHECKING:
    from kanly.infra.store import Store

app = typer.Typer()

DAY_MS = 24 * 3600 * 1000


@app.command()
def delete(game: GameName, yes: Yes = False, db: Db = DEFAULT_DB, as_json: AsJson = False) -> None:
    """Delete a game or a lobby for good, with its talk and its rows in every table. Safe while servers run."""
    with open_store(db) as store:
        id = store.resolve(game)
        question = f"Delete game {id} and its {counted(store.lengths([id]).get(id, 0), 'step')} for good?"
        _delete(store, [id] if confirmed(question, yes, as_json) else [], as_json)


@app.command()
def prune(
    days: Annotated[int, typer.Option("--older-than", min=1, metavar="DAYS", help="Days since the last step.")],
    finished: Annotated[bool, typer.Option("--finished", help="Finished games too. Standings lose them.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list them.")] = False,
    yes: Yes = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Delete the lobbies and unfinished games in which nothing has happened for so many days."""
    from kanly.infra.deleting import idle_games
    from kanly.infra.stamps import now_ms

    with open_store(db) as store:
        games = list(idle_games(store, now_ms() - days * DAY_MS, finished=finished))
        if dry_run and as_json:
            print_json({"would_delete": games})
        elif dry_run:
            say("\n".join([*map(str, games), f"That would delete {counted(len(games), 'game')}."]))
        else:
            wanted = games and confirmed(f"Delete {counted(len(games), 'game')} for good?", yes, as_json)
            _delete(store, games if wanted else [], as_json)


@app.command()
def forget(
    person: Annotated[str, typer.Argument(metavar="PERSON", help="Their name or id.")],
    yes: Yes = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Erase a person: their name, sign-in and talk. Their games stay whole, and audits still pass."""
    from kanly.infra.people import erasing, people

    with open_store(db) as store:
        found = people.find(store, person)
        erased = confirmed(f"Erase {inert(found.name)} for good?", yes, as_json)
        games = erasing.erase_person(store, found) if erased else 0
    if as_json:
        print_json({"player": found.player, "erased": erased, "games": games})
    else:
        say(f"Erased that person from {counted(games, 'game')}." if erased else "Nothing was changed.")


def _delete(store: Store, games: Sequence[UUID], as_json: bool) -> None:
    from kanly.infra.deleting import Deleter
    from kanly.infra.people import schema, standings

    deleter = Deleter(store)
    for game in games:
        deleter.delete(game)
    if games and schema.is_prepared(store):
        standings.refresh(store)
    if as_json:
        print_json({"deleted": games})
    else:
        say(f"Deleted {counted(len(games), 'game')}." if games else "Nothing was changed.")
