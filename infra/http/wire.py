"""Replies. Views are msgspec Structs, so msgspec encodes them and writes their schemas for OpenAPI."""

from __future__ import annotations

from typing import Any

import msgspec
from fastapi import Response

# The schemas that routes refer to, by name.
SCHEMAS: dict[str, Any] = {}

encode = msgspec.json.Encoder().encode


def reply(value: Any, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")


def schema_of(shape: Any) -> dict[str, Any]:
    (schema,), named = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
    SCHEMAS.update(named)
    return schema


def returns(shape: Any, status: int = 200, example: Any = None) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`."""
    content = {"schema": schema_of(shape)} | ({} if example is None else {"example": msgspec.to_builtins(example)})
    return {status: {"content": {"application/json": content}}}


def returns_text(media_type: str, example: str | None = None) -> dict[int | str, dict[str, Any]]:
    """Client generators know few media types, so the reply is also described as one that they all do."""
    content = {"schema": {"type": "string"}} | ({"example": example} if example else {})
    return {200: {"content": dict.fromkeys((media_type, "text/plain"), content)}}
