"""The first line of an export. It is not chained, so whatever it says is checked against the steps."""

from __future__ import annotations

from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Words(BaseModel):
    """A name or a line of talk, with the salt under which a step holds its hash."""

    model_config = ConfigDict(extra="forbid")

    salt: Annotated[str, Field(pattern="^[0-9a-f]{1,128}$")]
    words: Annotated[str, Field(pattern=r"^[^\x00]*$")]


class Header(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Literal["kanly game"]
    format: Annotated[int, Field(ge=1, strict=True)]
    game: UUID
    commitment: Digest
    steps: Annotated[int, Field(ge=1, strict=True)]
    words: dict[Digest, Words] = {}
