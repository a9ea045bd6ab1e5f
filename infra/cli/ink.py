"""Plain text for people: a little colour on a terminal, and none in a pipe. Far quicker to import than Rich."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime

import typer

# Every control code but a line's end and the styles below.
_CONTROL = re.compile(r"\x1b(?!\[(?:[012]|3[0-7])m)|[\x00-\x09\x0b-\x1a\x1c-\x1f\x7f-\x9f]")


def say(text: str = "", *, err: bool = False) -> None:
    """Any field of a forged game can hold control codes, so none gets past here."""
    typer.echo(_CONTROL.sub("\ufffd", text), err=err)


def bold(text: str) -> str:
    return typer.style(text, bold=True)


def dim(text: str) -> str:
    return typer.style(text, dim=True)


def coloured(text: str, colour: str) -> str:
    return typer.style(text, fg=colour, bold=True)


def inert(text: str) -> str:
    """Players' words and imported files must not be able to send a terminal its control codes."""
    return text if text.isprintable() else "".join(each if each.isprintable() else "\ufffd" for each in text)


def heading(text: str) -> None:
    say("\n" + bold(text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def when(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def columns(
    titles: Sequence[str], rows: Iterable[Sequence[object]], right: Collection[int] = (), indent: str = ""
) -> None:
    """A table. The columns numbered in `right` are aligned to the right; with no titles, it has no header."""
    table = [[inert(str(cell)) for cell in row] for row in (titles, *rows) if row]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for number, row in enumerate(table):
        cells = (cell.rjust(widths[n]) if n in right else cell.ljust(widths[n]) for n, cell in enumerate(row))
        line = indent + "  ".join(cells).rstrip()
        say(dim(line) if titles and number == 0 else line)
