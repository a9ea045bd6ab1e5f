"""Reading an export. A line is read only when the one before has been believed, so junk costs next to nothing."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import msgspec

from kanly.domain.steps import canonical
from kanly.domain.upcasting import FORMAT, NewerFormat
from kanly.infra.judging.header import Header, Label
from kanly.infra.judging.lookup import BadInput
from kanly.projections.audit import Claim

MEGABYTE = 1 << 20
LONGEST_STEP = 4 * MEGABYTE
# The header holds all the talk. Six seats that say all that the default settings allow fill 64 MB of it.
LONGEST_HEADER = 1024 * MEGABYTE
MOST_BLANK_LINES = 10_000
_WORDS = re.compile(r'"words"\s*:\s*\{\s*"[0-9a-f]{64}"')


class ExportFile:
    """A file that is being read, and not yet believed. `lines` holds the line number of each claim read so far.

    Spacing, the order of keys, line endings, blank lines and a byte order mark make no difference.
    """

    def __init__(self, name: str, content: IO[bytes]) -> None:
        self.name = name
        self._unread = _lines(name, content)
        self.header = _header(name, *next(self._unread, (1, bytearray())))
        self.read: list[Claim] = []
        self.lines: list[int] = []
        # The last line, if it breaks off as that of an unfinished download does.
        self.cut_at: int | None = None

    def claims(self) -> Iterator[Claim]:
        yield from self.read
        for number, text in self._unread:
            try:
                self.read.append(_claim(msgspec.json.decode(text)))
            except (msgspec.DecodeError, RecursionError) as error:
                if "truncated" not in str(error) or next(self._unread, None):
                    raise BadInput(f"{self.name}, line {number}: this is not a step in JSON ({error}).") from None
                self.cut_at = number
            else:
                self.lines.append(number)
                yield self.read[-1]

    def line_of(self, step: int) -> int | None:
        return self.lines[step - 1] if step <= len(self.lines) else self.cut_at


def read_export(path: Path) -> ExportFile:
    return ExportFile(str(path), path.open("rb"))


def _lines(name: str, content: IO[bytes]) -> Iterator[tuple[int, bytearray]]:
    with io.TextIOWrapper(content, encoding="utf-8-sig", errors="surrogateescape") as text:
        number, last = 0, 0
        while line := text.readline(LONGEST_STEP):
            number += 1
            if not last and line.startswith("SQLite format 3"):
                raise BadInput(f"{name} is a database, not an export. Name it with --db, and a game in it by its id.")
            whole = bytearray(_utf8(name, number, line))
            longest = LONGEST_HEADER if not last and _WORDS.search(line) else LONGEST_STEP
            while len(line) == LONGEST_STEP and not line.endswith("\n"):
                if len(whole) >= longest:
                    raise BadInput(f"{name}, line {number}: it is over {longest // MEGABYTE:,} MB, as none of ours is.")
                whole += _utf8(name, number, line := text.readline(LONGEST_STEP))
            if not whole.isspace():
                last = number
                yield number, whole
            elif number - last > MOST_BLANK_LINES:
                raise BadInput(f"{name}, line {number}: the last {MOST_BLANK_LINES:,} lines are all blank.")


def _utf8(name: str, number: int, line: str) -> bytes:
    try:
        return line.encode()
    except UnicodeEncodeError:
        raise BadInput(f"{name}, line {number}: this is not UTF-8 text, as an export is.") from None


def _header(name: str, number: int, text: bytearray) -> Header:
    try:
        label = msgspec.json.decode(text, type=Label)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput(f"{name}, line {number}: a kanly export starts with its header, one line of JSON.") from None
    # A newer header may have other fields, so its format is looked at before them.
    if re.fullmatch(rb"\d{1,9}", found := bytes(label.format)) and int(found) > FORMAT:
        raise NewerFormat(int(found))
    try:
        return msgspec.json.decode(text, type=Header)
    except msgspec.ValidationError as error:
        if field := re.search(r"`\$\.(\w+)", str(error)):
            raise BadInput(f"{name}, line {number}: the header's {field[1]!r} is wrong.") from None
        fields = ", ".join(Header.__struct_fields__)
        raise BadInput(f"{name}, line {number}: a header has just the fields {fields}.") from None


def _claim(line: Any) -> Claim:
    """JSON of another shape is a claim that no chain bears out, and the audit says where."""
    if isinstance(line, dict) and line.keys() == {"link", "step"} and isinstance(line["link"], str):
        return line["link"], canonical(line["step"])
    return "", b""
