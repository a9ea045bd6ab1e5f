"""The judge's rulings: `pause`, `resume`, `rewind`, `reseat` and `end`; and `fork`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    AsJson,
    Db,
    GameName,
    Mistake,
    StepNumber,
    Yes,
    choose,
    confirmed,
    note_look,
    open_store,
    print_json,
)

if TYPE_CHECKING:
    from kanly.domain.game import Game

app = typer.Typer()

Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. The whole table reads it, and it stays in the record.")]


@app.command()
def pause(game: GameName, reason: Reason, db: Db = DEFAULT_DB, as_json: AsJson = False) -> None:
    """Stop play and the clocks."""
    from kanly.domain.commands import Pause
    from kanly.infra.judging.rulings import rule

    with open_store(db) as store:
        _report(rule(store, store.resolve(game), Pause(reason)), "Paused", as_json)


@app.command()
def resume(game: GameName, reason: Reason, db: Db = DEFAULT_DB, as_json: AsJson = False) -> None:
    """Let a paused or an imported game go on. Clocks start afresh."""
    from kanly.domain.commands import Resume
    from kanly.infra.judging.rulings import rule

    with open_store(db) as store:
        _report(rule(store, store.resolve(game), Resume(reason)), "Resumed", as_json)


@app.command()
def reseat(
    game: GameName,
    seat: Annotated[str, typer.Option(metavar="FACTION", help="The seat that needs a token.")],
    reason: Reason,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Give a seat a new token. Its old one stops working, and its streams close."""
    from kanly.domain.commands import Reseat
    from kanly.domain.components.names import name
    from kanly.infra.judging import rulings
    from kanly.infra.judging.case import Case

    with open_store(db) as store:
        case = Case(store, store.resolve(game))
        given = rulings.reseat(store, case.id, Reseat(case.seat(seat), reason))
    if as_json:
        print_json(given)
    else:
        typer.echo(f"Reseated {name(given.faction)} by step {given.step}, which the whole table sees.")
        typer.echo(f"This token takes the seat, and is not shown again:\n  {given.token}")
        typer.echo(f"In a browser, add this to the server's address:\n  /#/seat/{given.game}/{given.token}")


@app.command()
def end(
    game: GameName,
    reason: Reason,
    winners: Annotated[list[str] | None, typer.Option(metavar="A,B", help="Who wins. By default, nobody.")] = None,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """End a game for good, which publishes its secret."""
    from kanly.domain.commands import EndGame
    from kanly.infra.judging.case import Case
    from kanly.infra.judging.rulings import rule

    with open_store(db) as store:
        case = Case(store, store.resolve(game))
        named = tuple(case.seat(each) for each in ",".join(winners or ()).split(",") if each.strip())
        _report(rule(store, case.id, EndGame(reason, named)), "Ended", as_json)


@app.command()
def rewind(
    game: GameName,
    step: StepNumber,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. Without it, only look at what was revealed.")] = "",
    yes: Yes = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Put a running game back to just after STEP, having shown the secrets revealed since. Nothing is erased."""
    import msgspec

    from kanly.domain.commands import Rewind
    from kanly.infra.cli import show
    from kanly.infra.cli.ink import counted, say
    from kanly.infra.judging.case import Case
    from kanly.infra.judging.rulings import preview_rewind, rule

    if yes and not reason:
        raise Mistake("A rewind needs a --reason.")
    with open_store(db) as store:
        case = Case(store, store.resolve(game))
        note_look(store, case.id, "looked at what a rewind would take back")
        preview, ruled = preview_rewind(case, step), None
        if not as_json:
            span = counted(preview.steps - step, "step")
            say(f"A rewind to step {step} ({show.moment(preview.turn, preview.phase)}) takes back {span}.")
            say("Nobody can forget what they revealed:" if preview.revealed else "They revealed no secret.")
            show.disclosures(preview.revealed)
        if reason and confirmed("Rewind?", yes, as_json):
            ruled = rule(store, case.id, Rewind(step, reason), preview.steps)
    if as_json:
        print_json(msgspec.structs.asdict(preview) | {"game": case.id, "rewound_by": ruled and ruled.version})
    elif ruled:
        _report(ruled, "Rewound", as_json)
    else:
        say("Nothing was changed." + " Give a --reason to rewind." * (not reason))


@app.command()
def rescue(
    game: GameName,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. Without it, only look at the damage.")] = "",
    yes: Yes = False,
    set_aside: Annotated[bool, typer.Option("--set-aside", help="Only print the steps that were set aside.")] = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Keep a damaged game up to its last sound step, and pause it. The rest is set aside, not erased."""
    import msgspec

    from kanly.infra.cli import show
    from kanly.infra.cli.ink import counted, inert, say
    from kanly.infra.judging import rescue as rescues

    if yes and not reason:
        raise Mistake("A rescue needs a --reason.")
    if set_aside and reason:
        raise Mistake("--set-aside only prints, so it takes no --reason.")
    with open_store(db) as store:
        id = store.resolve(game)
        if set_aside:
            _print_set_aside(store.steps_set_aside(id), as_json)
            return
        found = rescues.preview_rescue(store, id)
        if not as_json:
            say(inert(found.damage))
            kept = f"steps 1 to {found.keep} ({show.moment(found.turn, found.phase)})"
            say(f"A rescue keeps {kept}, and sets aside {counted(found.set_aside, 'step')}.")
            if found.had_ended:
                say("The game had ended, so its secret is out: its players can know every hand and every draw to come.")
        if done := bool(reason) and confirmed("Rescue it?", yes, as_json):
            found = rescues.rescue(store, id, found.keep, reason)
    if as_json:
        print_json(msgspec.structs.asdict(found) | {"rescued": done})
    elif done:
        say(f"Rescued. The game is {found.status}." + " `kanly resume` lets it go on." * (found.status == "paused"))
    else:
        say("Nothing was changed." + " Give a --reason to rescue it." * (not reason))


def _print_set_aside(rows: list[tuple[int, bytes]], as_json: bool) -> None:
    from kanly.infra.cli.ink import inert, say

    steps = [{"step": number, "stored": line.decode(errors="replace")} for number, line in rows]
    if as_json:
        print_json(steps)
    else:
        say("\n".join(inert(f"{each['step']}  {each['stored']}") for each in steps) or "No step was set aside.")


@app.command()
def fork(
    game: GameName,
    step: StepNumber,
    bots: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="Let bots of this level play every seat to the end, at once.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Copy a finished game as it stood after STEP, under a new secret, to play out "what if"."""
    from kanly.domain.components.names import name
    from kanly.infra.bots import LEVELS
    from kanly.infra.cli.ink import columns, say
    from kanly.infra.cli.show import seats
    from kanly.infra.judging import forks
    from kanly.infra.judging.case import Case

    level = bots and choose("bot level", bots, LEVELS)
    with open_store(db) as store:
        made = forks.fork(store, Case(store, store.resolve(game)), step, level)
    if as_json:
        print_json(made)
        return
    say(f"Game {made.game} is a fork of {made.forked_from} after step {step}.")
    if level:
        say(f"Bots played it out: won by {seats(made.winners)}.")
    elif made.tokens:
        say("It is played through `kanly serve`. These tokens take its seats, and are not shown again:")
        columns((), [(name(faction), token) for faction, token in made.tokens.items()], indent="  ")
        say(f"In a browser, add this to the server's address, with a seat's token:\n  /#/seat/{made.game}/TOKEN")


def _report(game: Game, done: str, as_json: bool) -> None:
    if as_json:
        print_json({"game": game.id, "step": game.version, "status": game.record.status})
    else:
        typer.echo(f"{done} by step {game.version}, which the whole table sees. The game is {game.record.status}.")
