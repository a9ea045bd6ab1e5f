"""What every command shares: its options, the store, progress bars, and how a user's mistake is reported."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from kanly.infra.cli.ink import inert

if TYPE_CHECKING:
    from pathlib import Path
    from uuid import UUID

    from kanly.infra.judging.case import Case
    from kanly.infra.store import Store

FINDING, BAD_INPUT = 1, 2
# What a shell reports of any program whose reader has gone.
CLOSED_PIPE = 141
DEFAULT_DB = "kanly.db"
# The control codes that JSON may leave as they are, in UTF-8. Some terminals obey them.
_CONTROL = re.compile(rb"\xc2[\x80-\x9f]")
_SQLITE = b"SQLite format 3\0"

Db = Annotated[
    str, typer.Option("--db", envvar="KANLY_DB", metavar="FILE|URL", help="An SQLite file, or a postgresql:// URL.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
StepNumber = Annotated[int, typer.Argument(metavar="STEP", help="A step's number, as `kanly log --open` shows it.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask for confirmation.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="How many processes work; by default, every core.")
]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask scheduler at this address.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, or a unique prefix of it.")]


class RuleSet(StrEnum):
    basic = "basic"
    advanced = "advanced"


class Mistake(Exception):
    """Bad input. Raise it with one clear sentence, and the command prints that and exits 2."""


@contextmanager
def reporting_mistakes() -> Iterator[None]:
    """One line instead of a traceback, for whatever is not a fault in kanly."""
    try:
        yield
    except (typer.Exit, typer.Abort, BrokenPipeError):
        raise
    except Exception as error:
        if (verdict := as_mistake(error)) is None:
            raise
        message, status = verdict
        complain(message)
        raise typer.Exit(status) from error


def complain(message: str) -> None:
    """It may quote an argument or a file."""
    print(f"kanly: {inert(' '.join(message.split()))}", file=sys.stderr)


def confirmed(question: str, yes: bool, as_json: bool) -> bool:
    if not yes and (as_json or not _is_attended()):
        raise Mistake("Nothing was changed, as nobody is here to confirm it. Add --yes.")
    return yes or typer.confirm(question)


def _is_attended() -> bool:
    return sys.stdin.isatty()


def as_mistake(error: Exception) -> tuple[str, int] | None:
    """The message and the exit status; None for a fault in kanly."""
    from eventsourcing.persistence import PersistenceError

    from kanly.domain.engine.refusal import Refusal
    from kanly.domain.steps import Damaged
    from kanly.domain.upcasting import NewerFormat
    from kanly.infra.judging.lookup import BadInput
    from kanly.infra.service.denial import Denied
    from kanly.infra.store import UnknownGame, UnusableDatabase

    if isinstance(error, Damaged):
        return str(error), FINDING
    if isinstance(error, Refusal):
        return f"{error.message} ({error.rule})", BAD_INPUT
    if isinstance(error, Mistake | BadInput | Denied | UnknownGame | UnusableDatabase | NewerFormat):
        return str(error), BAD_INPUT
    if isinstance(error, UnicodeEncodeError) and error.encoding == "utf-8":
        # Only bytes from the command line or the environment fail so. They are not quoted, as a URL holds a password.
        return "An argument is not UTF-8 text.", BAD_INPUT
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else str(error), BAD_INPUT
    if isinstance(error, PersistenceError):
        return f"The database cannot be used: {error}", BAD_INPUT
    return None


@contextmanager
def open_store(db: str, create: bool = False) -> Iterator[Store]:
    """Only a command that writes games passes `create`, so that a mistyped path leaves no file behind."""
    from kanly.infra.store import Store

    if not create and db and "://" not in db and not os.path.exists(os.path.expanduser(db)):
        raise Mistake(f"There is no database at {db}. Run `kanly demo` to make one, or name another with --db.")
    store = Store(db)
    try:
        yield store
    finally:
        store.close()


def check_shared(db: str, cluster: str | None) -> None:
    if cluster and "://" not in db:
        raise Mistake("The workers of a --cluster read the database themselves, so --db must be a postgresql:// URL.")


def refuse_to_overwrite_a_database(output: Path) -> None:
    """`-o` is easily taken for `--db`. The files that SQLite keeps beside a database are part of it."""
    target = output.resolve()
    database = target.parent / target.name.removesuffix("-wal").removesuffix("-shm")
    if database.is_file():
        with database.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                raise Mistake(f"{output} is a database, or part of one; name another file.")


@contextmanager
def open_case(db: str, name: str, secrets: bool) -> Iterator[tuple[Case, dict[str, str]]]:
    """The game, and its players' names by seat. If `secrets` are to be shown, a running game's table is told."""
    from kanly.infra.judging.case import Case
    from kanly.infra.judging.listing import players_of

    if os.path.isfile(name) and not name.replace("-", "").isalnum():
        raise Mistake(f"{name} is a file. `kanly import` stores an export, and then its game's id names it.")
    with open_store(db) as store:
        game = store.resolve(name)
        if secrets:
            note_look(store, game, "looked at the game's secrets")
        case = Case(store, game)
        yield case, players_of(store, game, case.now.record)


def note_look(store: Store, game: UUID, what: str) -> None:
    """A copy that cannot be written, such as a backup or a standby, is still read."""
    from eventsourcing.persistence import PersistenceError

    from kanly.infra.judging import oversight

    try:
        oversight.note_look(store, game, "Somebody at the server's command line", what)
    except PersistenceError:
        complain("The database takes no writes, so the table is not told of this look.")


def first_seed(typed: str | None) -> str:
    """The seed that was typed, or a new one."""
    import secrets

    if typed and not typed.isprintable():
        raise Mistake("--seed must be printable UTF-8 text.")
    return typed or str(secrets.randbelow(10**6))


def choose(what: str, typed: str, ids: Collection[str]) -> str:
    """The id that was meant, however it was capitalised or spaced: "Bene Gesserit" is bene_gesserit."""
    from kanly.infra.judging.lookup import look_up

    return look_up(what, typed, ids)


def choose_several(what: str, typed: str, ids: Collection[str]) -> tuple[str, ...]:
    """The same for a list with commas between. A stray comma is forgiven."""
    return tuple(choose(what, each, ids) for each in [each for each in typed.split(",") if each.strip()] or [""])


def print_json(value: Any) -> None:
    """Structs, dataclasses, dates and ids are all welcome."""
    typer.echo(_CONTROL.sub(lambda code: b"\\u%04x" % code[0][-1], msgspec.json.encode(value)))


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Yields the function that advances it by so many."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done: bar.advance(task, done)
