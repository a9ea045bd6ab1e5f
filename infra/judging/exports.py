"""Exports: a game as JSON Lines, a header and then a step a line. docs/cli.md describes the format."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from pydantic import ValidationError

from kanly.domain.steps import Damaged, Step, canonical
from kanly.domain.table.events import ChairTaken, GameCreated, GameFinished, Said, Whispered
from kanly.domain.upcasting import FORMAT, NewerFormat
from kanly.infra.judging.header import Header, Words
from kanly.infra.judging.lookup import BadInput
from kanly.infra.store import Store, UnknownGame
from kanly.infra.store.words import Salted
from kanly.projections.audit import Claim

KIND = "kanly game"
MEGABYTE = 1 << 20
SIZE_LIMIT = 64 * MEGABYTE


class Export(NamedTuple):
    """An export that is not `finished` holds a secret that is still in use."""

    content: bytes
    steps: int
    finished: bool
    whispers: int


def export(store: Store, game: UUID, whispers_of: Collection[str] = (), words: bool = True) -> Export:
    """The stored bytes as they are, sound or not, with names, open talk and the whispers of the seats named."""
    lines = store.lines(game)
    if not lines:
        raise UnknownGame(f"There is no game {game}.")
    commitment, finished, spoken, whispered = "0" * 64, False, set(), set()
    for number, line in lines:
        with suppress(Damaged):
            for event in Step.from_line(game, number, line).body.events:
                match event:
                    case GameCreated():
                        commitment = event.commitment
                    case GameFinished():
                        finished = True
                    case Said():
                        spoken.add(event.digest)
                    case ChairTaken(name=str(digest)):
                        spoken.add(digest)
                    case Whispered() if event.faction in whispers_of or event.to in whispers_of:
                        whispered.add(event.digest)
    allowed = spoken | whispered if words else set()
    kept = {each.digest: Words(salt=each.salt, words=each.words) for each in salted_words(store, game, allowed)}
    header = Header.model_construct(
        kind=KIND, format=FORMAT, game=game, commitment=commitment, steps=len(lines), words=kept
    )
    content = b"\n".join([header.model_dump_json().encode(), *(line for _, line in lines), b""])
    return Export(content, len(lines), finished, len(whispered & kept.keys()))


def salted_words(store: Store, game: UUID, digests: Collection[str]) -> list[Salted]:
    rows = store.db.rows("SELECT digest, salt, words FROM kanly_words WHERE game_id = ? ORDER BY digest", [str(game)])
    return [Salted(*row) for row in rows if row[0] in digests]


@dataclass
class ExportFile:
    """A file that has been read, and not yet believed. `lines` holds the line number of each claim."""

    name: str
    header: Header
    claims: list[Claim]
    lines: list[int]
    # The last line, if it breaks off as that of an unfinished download does.
    cut_at: int | None = None

    def line_of(self, step: int) -> int | None:
        return self.lines[step - 1] if step <= len(self.lines) else self.cut_at


def read_export(path: Path) -> ExportFile:
    with path.open("rb") as file:
        content = file.read(SIZE_LIMIT + 1)
    if len(content) > SIZE_LIMIT:
        raise BadInput(f"{path} is over {SIZE_LIMIT // MEGABYTE} MB, which is far more than any game.")
    return parse_export(str(path), content)


def parse_export(name: str, content: bytes) -> ExportFile:
    """Spacing, the order of keys, line endings, blank lines and a byte order mark make no difference."""
    if content.startswith(b"SQLite format 3"):
        raise BadInput(f"{name} is a database, not an export. Name it with --db, and a game in it by its id.")
    lines = _lines(name, content)
    number, text = next(lines, (1, ""))
    file = ExportFile(name, _header(name, number, text), [], [])
    for number, text in lines:
        try:
            file.claims.append(_claim(msgspec.json.decode(text)))
        except (msgspec.DecodeError, RecursionError) as error:
            if "truncated" not in str(error) or next(lines, None):
                raise BadInput(f"{name}, line {number}: this is not a step in JSON ({error}).") from None
            file.cut_at = number
        else:
            file.lines.append(number)
    return file


def _lines(name: str, content: bytes) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(content.splitlines(), 1):
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BadInput(f"{name}, line {number}: this is not UTF-8 text, as an export is.") from None
        if text.strip():
            yield number, text


def _header(name: str, number: int, text: str) -> Header:
    fields = None
    with suppress(msgspec.DecodeError, RecursionError):
        fields = msgspec.json.decode(text)
    if not isinstance(fields, dict) or fields.get("kind") != KIND:
        raise BadInput(f"{name}, line {number}: a kanly export starts with its header, one line of JSON.")
    # A newer header may have other fields, so its format is looked at before them.
    if isinstance(found := fields.get("format"), int) and found > FORMAT:
        raise NewerFormat(found)
    try:
        return Header.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][0])[:40]
        raise BadInput(f"{name}, line {number}: the header's {field!r} is wrong ({first['msg']}).") from None


def _claim(line: Any) -> Claim:
    """JSON of another shape is a claim that no chain bears out, and the audit says where."""
    if isinstance(line, dict) and line.keys() == {"link", "step"} and isinstance(line["link"], str):
        return line["link"], canonical(line["step"])
    return "", b""
