"""`kanly standings`."""

from __future__ import annotations

from typing import Annotated

import typer

from kanly.infra.cli.common import DEFAULT_DB, AsJson, Db, Mistake, open_store, print_json, progress

app = typer.Typer()


@app.command()
def standings(
    league: Annotated[
        str | None, typer.Option("--league", metavar="LEAGUE", help="Its id or name, if there are several.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Show a league's players, best first, with their games, wins and ratings."""
    from kanly.infra.cli.ink import bold, columns, inert, say
    from kanly.infra.follower import Follower
    from kanly.infra.history import HISTORY
    from kanly.infra.people import leagues, schema
    from kanly.infra.people.standings import standings_of

    with open_store(db) as store:
        if not (known := leagues.all_leagues(store) if schema.is_prepared(store) else []):
            raise Mistake("There is no league yet. A person founds one by naming it for a new table.")
        if league is None and len(known) > 1:
            raise Mistake(f"Name a league with --league: {', '.join(known[:20])}.")
        found = leagues.league_called(store, known[0] if league is None else league)
        with progress("Bringing the tables up to date", None) as advance:
            Follower(store, HISTORY).catch_up(advance)
        placed = standings_of(store, found.league)
    if as_json:
        print_json(placed)
    elif placed:
        say(bold(inert(found.name)))
        rows = [(e.name, e.games, e.wins, f"{e.rating:.2f}", e.taken_over, e.with_bots) for e in placed]
        columns(("Player", "Games", "Wins", "Rating", "Taken over", "With bots"), rows, right=range(1, 6))
    else:
        say(f"No person has finished a game of {inert(found.name)} yet.")
