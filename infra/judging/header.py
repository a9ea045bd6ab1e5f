"""The first line of an export. It is not chained, so whatever it says is checked against the steps.

It can hold a whole game's talk, so msgspec reads it, which stops at the first fault and copies nothing before it.
"""

from __future__ import annotations

from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Raw, Struct

KIND: Literal["kanly game"] = "kanly game"
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Words(Struct, forbid_unknown_fields=True, gc=False):
    """A name or a line of talk, with the salt under which a step holds its hash."""

    salt: Annotated[str, Meta(pattern=r"^[0-9a-f]{1,128}\Z")]
    words: Annotated[str, Meta(pattern=r"^[^\x00]*\Z")]


class Label(Struct):
    """What the header of every format has."""

    kind: Literal["kanly game"]
    format: Raw = Raw()


class Header(Struct, forbid_unknown_fields=True):
    kind: Literal["kanly game"]
    format: Annotated[int, Meta(ge=1)]
    game: UUID
    commitment: Digest
    steps: Annotated[int, Meta(ge=1)]
    words: dict[Digest, Words] = {}
