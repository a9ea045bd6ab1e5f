"""Games as files: `export`, `import` and `audit`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, nullcontext
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    FINDING,
    AsJson,
    Cluster,
    Db,
    Jobs,
    Mistake,
    as_mistake,
    check_shared,
    complain,
    note_look,
    open_store,
    print_json,
    progress,
    refuse_to_overwrite_a_database,
    reporting_mistakes,
)
from kanly.infra.cli.ink import counted, inert, say

if TYPE_CHECKING:
    from uuid import UUID

    from kanly.infra.judging.audits import Imported
    from kanly.infra.judging.exporting import Export
    from kanly.infra.store import Store
    from kanly.projections.audit import Audit

AUDITS_AT_ONCE = 5

app = typer.Typer()

Every = Annotated[bool, typer.Option("--all", help="Every stored game.")]
Finished = Annotated[bool, typer.Option("--finished", help="Every finished game.")]


@app.command()
def export(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE|DIR", help="A file, or - for standard output; a folder for many."),
    ],
    games: Annotated[list[str] | None, typer.Argument(metavar="GAME...", help="Ids, or unique prefixes.")] = None,
    every: Every = False,
    finished: Finished = False,
    whispers: Annotated[bool, typer.Option("--whispers", help="Add everyone's private talk.")] = False,
    no_words: Annotated[bool, typer.Option("--no-words", help="Leave out all names and talk.")] = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Write games to files that anyone can audit. That of an unfinished game is for the judge alone."""
    from kanly.domain.components.factions import FACTIONS
    from kanly.infra.judging import exporting

    _check_choice(games, every, finished)
    piped, many = str(output) == "-", len(games or ()) != 1
    if piped and (as_json or many):
        raise Mistake(f"Standard output cannot take {'many games' if many else 'both the export and --json'}.")
    if many and output.exists() and not output.is_dir():
        raise Mistake(f"{output} is a file; for many games, -o names a folder.")
    refuse_to_overwrite_a_database(output)
    written = []
    with open_store(db) as store:
        ids = dict.fromkeys(map(store.resolve, games)) if games else _stored(store, finished)
        if many:
            output.mkdir(parents=True, exist_ok=True)
        for id in ids:
            note_look(store, id, "exported the game, with every secret")
            made = exporting.export(store, id, FACTIONS if whispers else (), words=not no_words)
            file = output / made.file_name if output.is_dir() and not piped else output
            _deliver(made, file, as_json)
            written.append({"game": id, "file": str(file), "steps": made.steps, "finished": made.finished})
    if as_json:
        print_json(written if many else written[0])
    elif not written:
        say("There is no such game, so nothing was written.")


def _deliver(made: Export, file: Path, quiet: bool) -> None:
    piped, private = str(file) == "-", not made.finished or made.whispers > 0
    if piped:
        for chunk in made.chunks():
            typer.echo(chunk, nl=False)
    else:
        _write(file, made.chunks(), private)
    if not (piped or quiet):
        say(inert(f"Wrote {counted(made.steps, 'step')} of game {made.game} to {file}."), err=not file.is_file())
    if private:
        holds = "private talk" if made.finished else "every hand, and the secret behind every draw to come"
        guarded = " Only you can read it (mode 600)." if not piped and file.is_file() else ""
        say(f"For the judge alone: this file holds {holds}.{guarded}", err=True)


def _write(path: Path, chunks: Iterable[bytes], private: bool) -> None:
    """Beside the target and then renamed, so that a full disk spoils nothing and no older file lends its mode."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            device.writelines(chunks)
        return
    target = path.resolve()
    draft = target.with_name(f".kanly-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)) as file:
            file.writelines(chunks)
        draft.replace(target)
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


@app.command("import")
def import_(
    files: Annotated[list[str], typer.Argument(metavar="FILE|DIR...", help="Exports, or folders of them.")],
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Audit each export and store it, whole or not at all. Importing it twice changes nothing."""
    from kanly.infra.judging.audits import import_file
    from kanly.infra.judging.exports import read_export

    with ExitStack() as stack:
        store = cache(lambda: stack.enter_context(open_store(db, create=True)))
        named, imported, status = _in_folders(files), [], 0
        # One bad file is reported, and does not stop the rest.
        for file in named:
            try:
                with reporting_mistakes():
                    # Read first, so that a mistyped name leaves no database behind.
                    read = read_export(Path(file))
                    imported.append(import_file(store(), read))
                    if not as_json:
                        say(_told(imported[-1]))
            except typer.Exit as refused:
                status = max(status, refused.exit_code)
    many = named != files or len(files) > 1
    if as_json and (many or imported):
        print_json(imported if many else imported[0])
    raise typer.Exit(status)


def _told(imported: Imported) -> str:
    if not imported.added:
        return f"Game {imported.game} is here already; nothing changed."
    verdict = imported.verdict.replace("_", " ")
    held = " It stands still until `kanly resume`." * imported.held
    return f"Imported {counted(imported.added, 'step')} of game {imported.game}. Its audit says: {verdict}.{held}"


@app.command()
def audit(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME|FILE|DIR...", help="Stored games, or exports (no database needed)."),
    ] = None,
    every: Every = False,
    finished: Finished = False,
    links: Annotated[
        list[str] | None, typer.Option("--link", metavar="LINK", help="A link that a player kept; may be repeated.")
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Check the chain, the commitment and every draw, and decide each command again. Exits 1 unless all are sound."""
    from kanly.infra.cli import show
    from kanly.infra.parallel import Workers, in_parallel
    from kanly.projections.audit import SOUND

    _check_choice(games, every, finished)
    if games:
        named = _in_folders(games)
    else:
        with open_store(db) as store:
            named = [str(id) for id in _stored(store, finished)]
    many = named != games or len(named) > 1
    if many and links:
        raise Mistake("A kept link belongs to one game, so --link cannot go with many.")
    if any(map(_is_an_id, named)):
        check_shared(db, cluster)
    shares = [named[start : start + AUDITS_AT_ONCE] for start in range(0, len(named), AUDITS_AT_ONCE)]
    outcomes = chain.from_iterable(in_parallel(partial(_audited, db, links or ()), shares, Workers(jobs, cluster)))
    reports, status = [], 0
    # Without --json, the verdicts show the progress.
    with progress("Auditing", len(named)) if many and as_json else nullcontext(lambda done: None) as advance:
        for name, outcome in zip(named, outcomes, strict=True):
            advance(1)
            if isinstance(outcome, tuple):
                complain(outcome[0])
                status = max(status, outcome[1])
                continue
            reports.append(outcome)
            if many and not as_json:
                why = "" if outcome.verdict == SOUND else f" {outcome.reason}"
                say(inert(f"{name}: {outcome.verdict.replace('_', ' ')}.{why}"))
            elif not as_json:
                show.verdict(outcome)
    if as_json and (many or reports):
        print_json(reports if many else reports[0])
    sound = sum(report.verdict == SOUND for report in reports)
    if many and not as_json:
        say(f"Sound: {sound:,} of {counted(len(named), 'game')}.")
    raise typer.Exit(status or (FINDING if sound < len(reports) else 0))


def _is_an_id(name: str) -> bool:
    return bool(re.fullmatch("[0-9a-fA-F-]+", name)) and not Path(name).is_file()


def _audited(db: str, links: Sequence[str], names: Sequence[str]) -> list[Audit | tuple[str, int]]:
    """For each, its report, or else why there is none and the exit status. It may run in another process."""
    from kanly.infra.judging.audits import audit_file, audit_game
    from kanly.infra.judging.exports import read_export

    outcomes: list[Audit | tuple[str, int]] = []
    with ExitStack() as stack:
        store = cache(lambda: stack.enter_context(open_store(db)))
        for name in names:
            try:
                if _is_an_id(name):
                    outcomes.append(audit_game(store(), store().resolve(name), links))
                else:
                    outcomes.append(audit_file(read_export(Path(name)), links))
            except Exception as error:
                if (mistake := as_mistake(error)) is None:
                    raise
                outcomes.append(mistake)
    return outcomes


def _check_choice(games: list[str] | None, every: bool, finished: bool) -> None:
    if bool(games) + every + finished != 1:
        raise Mistake("Name one game or more, or else give --all or --finished.")


def _stored(store: Store, finished: bool) -> list[UUID]:
    from kanly.domain.record import FINISHED

    return [game.id for game in store.games() if game.status == FINISHED] if finished else list(store.ids())


def _in_folders(names: Sequence[str]) -> list[str]:
    """A folder stands for the exports in it. macOS leaves a hidden file of the same ending beside each."""
    found = []
    for name in names:
        if not os.path.isdir(name):
            found.append(name)
        elif files := sorted(str(each) for each in Path(name).glob("*.jsonl") if not each.name.startswith(".")):
            found += files
        else:
            raise Mistake(f"The folder {name} has no export: no file's name in it ends with .jsonl.")
    return found
