"""Games as files: `export`, `import` and `audit`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    FINDING,
    AsJson,
    Db,
    Mistake,
    note_look,
    open_store,
    print_json,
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

T = TypeVar("T")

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

        def one(file: str) -> Imported:
            # Read first, so that a mistyped name leaves no database behind.
            read = read_export(Path(file))
            imported = import_file(store(), read)
            if not as_json:
                say(_told(imported))
            return imported

        named = _in_folders(files)
        _, status = _each(one, named, many=named != files or len(files) > 1, as_json=as_json)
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
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Check the chain, the commitment and every draw, and decide each command again. Exits 1 unless all are sound."""
    from kanly.infra.cli import show
    from kanly.infra.judging.audits import audit_file, audit_game
    from kanly.infra.judging.exports import read_export
    from kanly.projections.audit import SOUND

    _check_choice(games, every, finished)
    with ExitStack() as stack:
        store = cache(lambda: stack.enter_context(open_store(db)))
        named = _in_folders(games) if games else [str(id) for id in _stored(store(), finished)]
        many = named != games or len(named) > 1
        if many and links:
            raise Mistake("A kept link belongs to one game, so --link cannot go with many.")

        def one(name: str) -> Audit:
            if re.fullmatch("[0-9a-fA-F-]+", name) and not Path(name).is_file():
                report = audit_game(store(), store().resolve(name), links or ())
            else:
                report = audit_file(read_export(Path(name)), links or ())
            if many and not as_json:
                why = "" if report.verdict == SOUND else f" {report.reason}"
                say(inert(f"{name}: {report.verdict.replace('_', ' ')}.{why}"))
            elif not as_json:
                show.verdict(report)
            return report

        reports, status = _each(one, named, many, as_json)
    sound = sum(report.verdict == SOUND for report in reports)
    if many and not as_json:
        say(f"Sound: {sound:,} of {counted(len(named), 'game')}.")
    raise typer.Exit(status or (FINDING if sound < len(reports) else 0))


def _each(work: Callable[[str], T], names: Sequence[str], many: bool, as_json: bool) -> tuple[list[T], int]:
    """The results, and the worst exit status. One bad file is reported, and does not stop the rest."""
    results: list[Any] = []
    status = 0
    for name in names:
        try:
            with reporting_mistakes():
                results.append(work(name))
        except typer.Exit as refused:
            status = max(status, refused.exit_code)
    if as_json and (many or results):
        print_json(results if many else results[0])
    return results, status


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
