"""Writing an export: a game as JSON Lines, a header and then a step a line. docs/format.md describes it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from msgspec.json import encode

from kanly.domain.steps import Damaged, Step
from kanly.domain.table.events import ChairTaken, GameCreated, GameFinished, Said, Whispered
from kanly.domain.upcasting import FORMAT
from kanly.infra.judging.header import KIND, Header, Words
from kanly.infra.judging.parts import STEPS_A_PART, InParts, finished, length_of, pages
from kanly.infra.store import Store
from kanly.infra.store.sql import marks


@dataclass
class Export:
    """An export that is not `finished` holds a secret that is still in use. Its bytes are read as they are sent."""

    store: Store
    game: UUID
    last: int
    steps: int = 0
    commitment: str = "0" * 64
    finished: bool = False
    whispers: int = 0
    digests: tuple[str, ...] = ()

    @property
    def file_name(self) -> str:
        return f"kanly-{self.game}{'' if self.finished else '-for-the-judge-alone'}.jsonl"

    def chunks(self) -> Iterator[bytes]:
        """The stored bytes as they are, sound or not."""
        yield encode(Header(KIND, FORMAT, self.game, self.commitment, self.steps)).removesuffix(b"}}")
        comma = b""
        for start in range(0, len(self.digests), STEPS_A_PART):
            if words := self._words(self.digests[start : start + STEPS_A_PART]):
                yield comma + encode(words)[1:-1]
                comma = b","
        yield b"}}\n"
        for page in pages(self.store, self.game, self.last):
            yield b"".join(line + b"\n" for _, line in page)

    def _words(self, digests: tuple[str, ...]) -> dict[str, Words]:
        sql = f"SELECT digest, salt, words FROM kanly_words WHERE game_id = ? AND digest IN ({marks(digests)})"
        return {digest: Words(*kept) for digest, *kept in sorted(self.store.db.rows(sql, [str(self.game), *digests]))}


def export(store: Store, game: UUID, whispers_of: Collection[str] = (), words: bool = True) -> Export:
    """With names, open talk and the whispers of the seats named."""
    return finished(exporting(store, game, whispers_of, words))


def exporting(store: Store, game: UUID, whispers_of: Collection[str] = (), words: bool = True) -> InParts[Export]:
    made, digests = Export(store, game, length_of(store, game)), set()
    for page in pages(store, game, made.last):
        made.steps += len(page)
        for number, line in page:
            with suppress(Damaged):
                for event in Step.from_line(game, number, line).body.events:
                    match event:
                        case GameCreated():
                            made.commitment = event.commitment
                        case GameFinished():
                            made.finished = True
                        case Said(digest=digest) | ChairTaken(name=str(digest)) if words:
                            digests.add(digest)
                        case Whispered() if words and (event.faction in whispers_of or event.to in whispers_of):
                            digests.add(event.digest)
                            made.whispers += 1
        yield
    made.digests = tuple(sorted(digests))
    return made
