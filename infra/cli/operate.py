"""Commands for the operator: serve, rebuild the read models, and erase words."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    FINDING,
    AsJson,
    Cluster,
    Db,
    GameName,
    Jobs,
    Mistake,
    StepNumber,
    Yes,
    check_shared,
    confirmed,
    note_look,
    open_store,
    print_json,
    progress,
)
from kanly.infra.cli.ink import bold, counted, inert, say

app = typer.Typer()


@app.command()
def serve(
    db: Db = DEFAULT_DB,
    port: Annotated[int, typer.Option(envvar="KANLY_PORT", min=1, max=65535, help="The port to listen on.")] = 8000,
    host: Annotated[str, typer.Option(envvar="KANLY_HOST", help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Serve the web table at / and the API under /api, and move the bots and the clocks."""
    import errno
    import logging

    from pydantic import ValidationError

    from kanly.infra.http import app as http
    from kanly.infra.service.logs import log_as_json
    from kanly.infra.service.service import Service
    from kanly.infra.settings import Settings

    try:
        settings = Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        # pydantic counts a secret's length in "items".
        cause = fault["msg"].replace("items after validation", "characters")
        raise Mistake(f"KANLY_{str(fault['loc'][0]).upper()}: {cause}.") from None
    if "/" in host or host.count(":") == 1 or not host.isprintable():
        raise Mistake("--host takes a name or an address alone, such as 127.0.0.1; the port goes in --port.")
    try:
        listener = http.listen(host, port)
    except OSError as error:
        advice = " Choose another with --port." if error.errno == errno.EADDRINUSE else ""
        raise Mistake(
            f"Cannot listen on {host}, port {port}: {str(error.strerror).partition(' (')[0]}.{advice}"
        ) from None
    with listener, open_store(db, create=True) as store:
        log_as_json()
        api = http.create_app(Service(store, settings))
        # No browser can open "every address".
        here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{here}]' if ':' in here else here}:{port}/"
        logging.getLogger("kanly").info("Serving %s", address)
        if sys.stdout.isatty():
            typer.echo(f"\nOpen {bold(address)} to play. Ctrl-C stops the server.\n")
        http.serve(api, listener)


@app.command()
def rebuild(
    db: Db = DEFAULT_DB,
    check: Annotated[bool, typer.Option("--check", help="Only compare them with a fresh fold.")] = False,
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Remake the read models from the log. Safe while servers run, and safe to kill and run again."""
    import time

    from kanly.infra.follower import Follower
    from kanly.infra.parallel import Workers
    from kanly.infra.people import standings
    from kanly.infra.rebuilding import damage_unlogged, rebuild_all
    from kanly.infra.service.read_models import read_models

    check_shared(db, cluster)
    began, findings = time.perf_counter(), []
    never_built = []
    with open_store(db) as store, damage_unlogged():
        games, steps = store.size()
        if not check:
            with progress("Rebuilding", steps) as advance:
                rebuild_all(store, db, Workers(jobs, cluster), advance)
        for model in read_models():
            follower = Follower(store, model)
            if check and follower.never_built():
                never_built.append(model.name)
                if not as_json:
                    print(f"{model.name}: never built, so nothing differs; `kanly rebuild` or a server builds it")
                continue
            if check:
                with progress(f"Checking {model.name}", steps) as advance:
                    found = [difference._asdict() for difference in follower.check(advance)]
            else:
                damaged = follower.damaged().items()
                found = [{"model": model.name, "game": game, "problem": damage} for game, damage in damaged]
            findings += found
            if not as_json:
                for finding in found:
                    print(inert(": ".join(filter(None, finding.values()))))
                outcome = (counted(len(found), "difference") if found else "no differences") if check else "rebuilt"
                print(f"{model.name}: {outcome} ({counted(games, 'game')}, {counted(steps, 'step')})", flush=True)
        if not check:
            standings.refresh(store, afresh=True)
        for problem in standings.differences(store) if check else ():
            findings.append({"model": "standings", "game": "", "problem": problem})
            if not as_json:
                print(inert(f"standings: {problem}"))
    if as_json:
        seconds = round(time.perf_counter() - began, 3)
        totals = {"games": games, "steps": steps, "seconds": seconds}
        print_json(totals | {"differences": findings, "never_built": never_built})
    if findings:
        raise typer.Exit(FINDING)


@app.command()
def erase(game: GameName, step: StepNumber, yes: Yes = False, db: Db = DEFAULT_DB, as_json: AsJson = False) -> None:
    """Show the name or the line of talk that came with STEP, ask, and erase it for good. Audits still pass."""
    from kanly.domain.commands import Say, TakeChair
    from kanly.domain.components.names import name
    from kanly.infra.judging.case import Case

    with open_store(db) as store:
        case = Case(store, store.resolve(game))
        match case.step(step).body.command:
            case Say(digest=digest, seat=seat, to=to):
                what = f"what {name(seat)} {f'whispered to {name(to)}' if to else 'said to the table'}"
            case TakeChair(name=str(digest)):
                what = "a player's name"
            case _:
                raise Mistake(
                    f"Step {step} has no name or talk. `kanly log --open --type chair_taken,said,whispered` lists"
                    " those that do."
                )
        words = store.words.read(case.id, [digest]).get(digest)
        if words and not yes:
            note_look(store, case.id, "read a name or a line of talk, to erase it")
        if words is None:
            outcome, erased = f"The words of step {step} are gone already.", False
        else:
            # A script's log is no place for words that are being erased.
            if not yes:
                say(f"Step {step} of game {case.id} has {what}:\n  {inert(words)}", err=as_json)
            if erased := confirmed("Erase these words for good?", yes, as_json):
                store.words.erase(case.id, digest)
            outcome = f"Erased the words of step {step}." if erased else "Nothing was changed."
    if as_json:
        print_json({"game": case.id, "step": step, "erased": erased})
    else:
        say(outcome)
