"""The step: one accepted command with the events it caused, and its place in the chain."""

from __future__ import annotations

from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast
from uuid import UUID

import msgspec
from eventsourcing.domain import BaseAggregate
from msgspec import Struct

import kanly.domain.catalogue  # noqa: F401 (binds the unions that the decoder needs)
from kanly.domain.commands import Command
from kanly.domain.engine import unions
from kanly.domain.upcasting import READ_AS_WRITTEN, upcast

if TYPE_CHECKING:
    from _hashlib import HASH

# Where the link and the body stand in `Step.line`. Bytes of any other shape break the chain.
LINK, WRITTEN = slice(9, 73), slice(82, -1)


class Damaged(Exception):
    """A stored step that cannot be trusted or read."""

    def __init__(self, game: UUID, step: int, reason: str) -> None:
        super().__init__(f"Game {game} is damaged at step {step}: {reason}.")
        self.game = game
        self.step = step
        self.reason = reason


class Body(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """What the chain covers. `at` is in milliseconds since 1970, and `rules` is a digest of the rules' code."""

    format: int
    number: int
    at: int
    by: str
    rules: str
    command: Command
    events: list[unions.AnyEvent]
    key: str | None = None


class Step(Struct, frozen=True, gc=False):
    """The one domain event that `eventsourcing` stores. `written` is the body as first written."""

    TOPIC: ClassVar[str] = "kanly:step"

    originator_id: UUID
    originator_version: int
    link: str
    written: bytes
    body: Body
    # The link of the step that it was decided on, until it is stored. A step that was read does not know it.
    follows: str = ""

    def line(self) -> bytes:
        """The step as a line of an export."""
        return line_of(self.link, self.written)

    @classmethod
    def from_line(cls, game: UUID, number: int, line: bytes) -> Step:
        return cls.read(game, number, line[LINK].decode("latin-1"), line[WRITTEN])

    @classmethod
    def read(cls, game: UUID, number: int, link: str, written: bytes) -> Step:
        try:
            body = _DECODER.decode(written)
            if body.format in READ_AS_WRITTEN:
                return cls(game, number, link, written, body)
        except (msgspec.DecodeError, UnicodeDecodeError):
            pass
        try:
            upcasted = upcast(msgspec.json.decode(written, type=dict[str, Any]))
            return cls(game, number, link, written, msgspec.convert(upcasted, Body))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Damaged(game, number, f"it cannot be read ({error})") from error

    def audience(self) -> frozenset[str] | None:
        """The seats for which this step exists; None if it does for everyone, spectators too."""
        events = self.body.events
        for event in reversed(events):
            if event.seen.public:
                return None
        return frozenset([seat for event in events if event.seen.privy for seat in event.privy()])


class StepAggregate(BaseAggregate[UUID]):
    """An aggregate whose one kind of event is the step. Only here are the private names of `eventsourcing` used."""

    # In place of the library's property, which costs a replay a twentieth of its time.
    version = 0

    @classmethod
    def at_version(cls, id: UUID, version: int) -> Self:
        """Calling the class would record the library's own `Created` event."""
        aggregate = cls.__new__(cls)
        aggregate.__base_init__(id, version, datetime.fromtimestamp(0, UTC))
        aggregate.version = version
        return aggregate

    @property
    def pending_steps(self) -> list[Step]:
        """Steps decided here and not yet collected for the store."""
        return self._pending_events  # type: ignore[return-value]

    def collect_steps(self) -> list[Step]:
        return cast("list[Step]", self.collect_events())


_DECODER = msgspec.json.Decoder(Body)
_ENCODER = msgspec.json.Encoder(order="sorted")


def split_line(line: bytes) -> tuple[str, bytes]:
    return line[LINK].decode("latin-1"), line[WRITTEN]


def line_of(link: str, written: bytes) -> bytes:
    return b'{"link":"%s","step":%s}' % (link.encode("latin-1"), written)


def canonical(value: Any) -> bytes:
    """JSON with sorted keys and no spaces, in UTF-8."""
    return _ENCODER.encode(value)


def link_of(secret: bytes, previous: str, written: bytes) -> str:
    """HMAC-SHA-256. It is keyed, because the plain hash of a step with one hidden card in it could be guessed."""
    inner, outer = _keyed(secret)
    inner, outer = inner.copy(), outer.copy()
    inner.update(previous.encode() + written)
    outer.update(inner.digest())
    return outer.hexdigest()


@lru_cache(maxsize=1024)
def _keyed(secret: bytes) -> tuple[HASH, ...]:
    """The two keyed hashes of RFC 2104. Going through `hmac` would double the cost of a link."""
    key = (sha256(secret).digest() if len(secret) > 64 else secret).ljust(64, b"\0")
    return tuple(sha256(bytes(byte ^ pad for byte in key)) for pad in (0x36, 0x5C))
