"""Replies. Views are msgspec Structs, so msgspec encodes them and writes their schemas for OpenAPI."""

from __future__ import annotations

from typing import Any

import msgspec
from fastapi import Response

# The shapes of the replies. Until the OpenAPI document is asked for, a route names its own by its place here.
SHAPES: list[Any] = []
SHAPE = "x-shape"

encode = msgspec.json.Encoder().encode


def reply(value: Any, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")


def schema_of(shape: Any) -> dict[str, Any]:
    SHAPES.append(shape)
    return {SHAPE: len(SHAPES) - 1}


def returns(shape: Any, status: int = 200, example: Any = None) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`."""
    content = {"schema": schema_of(shape)} | ({} if example is None else {"example": msgspec.to_builtins(example)})
    return {status: {"content": {"application/json": content}}}


def returns_text(*media_types: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {each: {"schema": {"type": "string"}} for each in media_types}}}
