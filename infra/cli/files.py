"""Games as files: `export`, `import` and `audit`."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    FINDING,
    AsJson,
    Db,
    GameName,
    Mistake,
    open_store,
    print_json,
    refuse_to_overwrite_a_database,
)

app = typer.Typer()


@app.command()
def export(
    game: GameName,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write it; - is standard output.")
    ],
    whispers: Annotated[bool, typer.Option("--whispers", help="Add everyone's private talk.")] = False,
    no_words: Annotated[bool, typer.Option("--no-words", help="Leave out all names and talk.")] = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Write a game to a file that anyone can audit. That of an unfinished game is for the judge alone."""
    from kanly.domain.components.factions import FACTIONS
    from kanly.infra.cli.ink import counted, say
    from kanly.infra.judging import exports

    piped = str(output) == "-"
    if piped and as_json:
        raise Mistake("Standard output cannot take both the export and --json.")
    refuse_to_overwrite_a_database(output)
    with open_store(db) as store:
        id = store.resolve(game)
        made = exports.export(store, id, FACTIONS if whispers else (), words=not no_words)
    private = not made.finished or made.whispers > 0
    if piped:
        say(made.content, nl=False)
    else:
        _write(output, made.content, private)
    if private:
        holds = "private talk" if made.finished else "every hand, and the secret behind every draw to come"
        guarded = " Only you can read it (mode 600)." if not piped and output.is_file() else ""
        say(f"For the judge alone: this file holds {holds}.{guarded}", err=True)
    if as_json:
        print_json({"game": id, "file": str(output), "steps": made.steps, "finished": made.finished})
    elif not piped:
        say(f"Wrote {counted(made.steps, 'step')} of game {id} to {output}.", err=not output.is_file())


def _write(path: Path, content: bytes, private: bool) -> None:
    """Beside the target and then renamed, so that a full disk spoils nothing and no older file lends its mode."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(f".kanly-{os.urandom(6).hex()}")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666), "wb") as file:
            file.write(content)
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from error


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An export.")],
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Audit an export and store it, whole or not at all. Importing it twice changes nothing."""
    from kanly.infra.cli.ink import counted, say
    from kanly.infra.judging.audits import import_file
    from kanly.infra.judging.exports import read_export

    read = read_export(file)
    with open_store(db, create=True) as store:
        imported = import_file(store, read)
    if as_json:
        print_json(imported)
    elif imported.added:
        verdict = imported.verdict.replace("_", " ")
        say(f"Imported {counted(imported.added, 'step')} of game {imported.game}. Its audit says: {verdict}.")
    else:
        say(f"Game {imported.game} is here already; nothing changed.")


@app.command()
def audit(
    game: Annotated[str, typer.Argument(metavar="GAME|FILE", help="A stored game, or an export (no database needed).")],
    links: Annotated[
        list[str] | None, typer.Option("--link", metavar="LINK", help="A link that a player kept; may be repeated.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Check the chain, the commitment and every draw, and decide each command again. Exits 1 unless sound."""
    from kanly.infra.cli import show
    from kanly.infra.judging.audits import audit_file, audit_game
    from kanly.projections.audit import SOUND

    if re.fullmatch("[0-9a-fA-F-]+", game) and not Path(game).is_file():
        with open_store(db) as store:
            report = audit_game(store, store.resolve(game), links or ())
    else:
        from kanly.infra.judging.exports import read_export

        report = audit_file(read_export(Path(game)), links or ())
    (print_json if as_json else show.verdict)(report)
    if report.verdict != SOUND:
        raise typer.Exit(FINDING)
