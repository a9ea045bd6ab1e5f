"""Reading games: `games`, `view`, `log`, `explain`, `trace`, and `rule`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    AsJson,
    Db,
    GameName,
    Mistake,
    StepNumber,
    open_case,
    open_store,
    print_json,
)

if TYPE_CHECKING:
    from kanly.infra.judging.case import Case

app = typer.Typer()

Seat = Annotated[
    str | None, typer.Option("--seat", metavar="FACTION", help="As this seat saw it. Without it, as a spectator did.")
]
Open = Annotated[bool, typer.Option("--open", help="With everything face up, as for the judge.")]


def _eyes(case: Case, seat: str | None, everything: bool) -> str | None:
    from kanly.projections.log.entries import OPEN

    if seat and everything:
        raise Mistake("Give --seat or --open, not both.")
    return OPEN if everything else None if seat is None else case.seat(seat)


def _introduce(players: dict[str, str]) -> None:
    from kanly.domain.components.names import name
    from kanly.infra.cli.ink import dim, inert, say

    if players:
        say(dim(inert("Players: " + ", ".join(f"{player} ({name(seat)})" for seat, player in players.items()))))


@app.command()
def games(
    find: Annotated[str, typer.Option(metavar="TEXT", help="Only those with this in a name, title or league.")] = "",
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """List the stored games, oldest first."""
    from pathlib import Path

    from kanly.infra.cli.ink import columns, say, when
    from kanly.infra.judging.listing import listing
    from kanly.infra.store import DAMAGED

    listed = []
    if "://" in db or db != DEFAULT_DB or Path(db).exists():
        with open_store(db) as store:
            listed = [each for each in listing(store) if each.mentions(find)]
    if as_json:
        print_json([each.in_brief() for each in listed])
    elif listed:
        titles = ("Game", "Status", "Steps", "Created", "Factions", "Title")
        rows = [
            (
                each.id,
                each.status + ", held" * each.held,
                each.steps,
                when(each.created_at) if each.created_at else "",
                " ".join(
                    f"{seat} ({each.players[seat]})" if seat in each.players else seat
                    for seat in sorted({*each.factions, *each.players})
                ),
                " in ".join(filter(None, (each.title, each.league))),
            )
            for each in listed
        ]
        shown = len(titles) if any(row[-1] for row in rows) else -1
        columns(titles[:shown], [row[:shown] for row in rows], right=(2,))
    else:
        say("No game matches." if find else "There are no games yet. `kanly demo` plays one.")
    if any(each.status == DAMAGED for each in listed):
        say("`kanly audit GAME` says what is wrong with a damaged game.", err=True)


@app.command()
def view(
    game: GameName,
    seat: Seat = None,
    at: Annotated[int | None, typer.Option(metavar="STEP", help="Just after this step, instead of now.")] = None,
    turn: Annotated[int | None, typer.Option(min=0, metavar="N", help="As this turn ended; 0 is setup.")] = None,
    phase: Annotated[str | None, typer.Option("--phase", metavar="PHASE", help="As this phase of it ended.")] = None,
    everything: Open = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Show the table as a seat saw it, and the options that it had."""
    import msgspec

    from kanly.projections.seat.views import options_of, view_through

    if phase and turn is None:
        raise Mistake("--phase needs a --turn.")
    if at is not None and turn is not None:
        raise Mistake("Give --at or --turn, not both.")
    with open_case(db, game, secrets=bool(seat or everything)) as (case, players):
        eyes = _eyes(case, seat, everything)
        if turn is None:
            then = case.now if at is None else case.after(at)
            seen = view_through(eyes, then)
            options = options_of(then, seen)
        else:
            (seen, at), options = case.view_at(eyes, turn, phase), {}
    if as_json:
        print_json(msgspec.structs.asdict(seen) | {"options": options})
    else:
        from kanly.infra.cli import show_view

        _introduce(players)
        show_view.view(seen, options, at)


@app.command()
def log(
    game: GameName,
    seat: Seat = None,
    everything: Open = False,
    turns: Annotated[
        list[int] | None, typer.Option("--turn", min=0, metavar="N", help="Only this turn; 0 is setup.")
    ] = None,
    phases: Annotated[
        list[str] | None, typer.Option("--phase", metavar="PHASE", help="Only this phase, such as bidding.")
    ] = None,
    factions: Annotated[
        list[str] | None, typer.Option("--faction", metavar="FACTION", help="Only events that name this seat.")
    ] = None,
    types: Annotated[
        list[str] | None, typer.Option("--type", metavar="TYPE", help="Only this type, such as forces_shipped.")
    ] = None,
    territories: Annotated[
        list[str] | None, typer.Option("--territory", metavar="TERRITORY", help="Only events that name this territory.")
    ] = None,
    cards: Annotated[
        list[str] | None, typer.Option("--card", metavar="CARD", help="Only events that name this card or leader.")
    ] = None,
    first: Annotated[int, typer.Option("--from", min=1, metavar="N", help="Start at this number in the margin.")] = 1,
    last: Annotated[int | None, typer.Option("--to", min=1, metavar="N", help="Stop after this one.")] = None,
    times: Annotated[bool, typer.Option("--times", help="Show when each was accepted, in UTC.")] = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Tell a game event by event, with the rule behind each.

    An event must meet every filter, and any one value of a filter that is repeated.
    """
    from kanly.infra.cli import show
    from kanly.infra.cli.ink import dim, say

    with open_case(db, game, secrets=bool(seat or everything)) as (case, players):
        eyes = _eyes(case, seat, everything)
        wanted = case.filter(turns or (), phases or (), types or (), factions or (), territories or (), cards or ())
        entries = case.log(eyes, wanted, whispers_of=case.now.position.seats)
    if last is not None and last < first:
        raise Mistake("--to comes before --from.")
    entries = [each for each in entries if first <= (each.step or each.cursor) <= (last or math.inf)]
    if as_json:
        print_json(entries)
        return
    _introduce(players)
    show.log(entries, headings_too=bool(types), times=times)
    if entries and entries[0].step is None:
        say(dim("\nThe game is not over, so the numbers count this reader's entries. --open shows step numbers."))


@app.command()
def explain(game: GameName, step: StepNumber, db: Db = DEFAULT_DB, as_json: AsJson = False) -> None:
    """Say why a step went as it did: who acted, in which frames, by which rules, and what changed."""
    from kanly.infra.cli import show

    with open_case(db, game, secrets=True) as (case, _):
        explanation = case.explain(step)
    (print_json if as_json else show.explanation)(explanation)


@app.command()
def trace(
    game: GameName,
    card: Annotated[
        str | None, typer.Option("--card", metavar="CARD", help="Every copy of this treachery card.")
    ] = None,
    leader: Annotated[
        str | None, typer.Option("--leader", metavar="LEADER", help="This leader's disc and traitor card.")
    ] = None,
    spice: Annotated[str | None, typer.Option("--spice", metavar="FACTION", help="This seat's spice.")] = None,
    token: Annotated[
        str | None, typer.Option("--token", metavar="TOKEN", help="An Ambassador, Terror or tech token, or no_field.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Follow one card, leader, token or seat's spice through a game, and show who learned of it when."""
    from kanly.infra.cli import show

    with open_case(db, game, secrets=True) as (case, _):
        sightings = case.trace(card, leader, spice, token)
    if as_json:
        print_json(sightings)
    else:
        show.trace(sightings, case.now.position.seats)


@app.command()
def rule(
    id: Annotated[str, typer.Argument(metavar="ID", help="As an event or a refusal cites it, such as GUILD-AMB-4.")],
    db: Annotated[str, typer.Option("--db", hidden=True)] = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """State a rule, and whether it is kanly's own ruling."""
    from dataclasses import asdict

    from kanly.infra import manual
    from kanly.infra.cli.ink import bold, dim, say

    try:
        found = manual.rule(id)
    except manual.UnknownRule as unknown:
        raise Mistake(str(unknown)) from None
    if as_json:
        print_json(asdict(found) | {"ours": found.ruling is not None})
        return
    say(f"{bold(found.id)}  {dim(found.topic)}\n{found.text}")
    say(f"{bold('Our ruling:')} {found.ruling}" if found.ruling else dim("It holds no ruling of ours."))
