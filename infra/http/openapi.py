"""The OpenAPI document: FastAPI's, with the schemas of the replies, in a form that client generators can read."""

from __future__ import annotations

from typing import Any

import msgspec
from fastapi import FastAPI

from kanly.infra.http.access import NEEDED, OPTIONAL
from kanly.infra.http.wire import SHAPE, SHAPES


class Api(FastAPI):
    _document: dict[str, Any] | None = None

    def openapi(self) -> dict[str, Any]:
        if self._document is None:
            self._document = _completed(super().openapi())
        return self._document


def _completed(document: dict[str, Any]) -> dict[str, Any]:
    # All in one call, so that two structs of one name are told apart.
    schemas, named = msgspec.json.schema_components(SHAPES, ref_template="#/components/schemas/{name}")
    components = document["components"]
    if twice := components["schemas"].keys() & named.keys():
        raise TypeError(f"A body and a reply are both called {min(twice)}.")
    components["schemas"] |= {name: schema | {"title": name} for name, schema in named.items()}
    del components["securitySchemes"][OPTIONAL]

    def mended(node: Any) -> Any:
        if isinstance(node, list):
            return [mended(each) for each in node]
        if not isinstance(node, dict):
            return node
        if SHAPE in node:
            return mended(schemas[node[SHAPE]])
        if "operationId" in node and "security" in node:
            needed = any(NEEDED in each for each in node["security"])
            node = node | {"security": [{NEEDED: []}] if needed else [{NEEDED: []}, {}]}
        # A tuple's `maxItems` says the same, and generators fail on this.
        return {key: mended(value) for key, value in node.items() if not (key == "items" and value is False)}

    return dict(mended(document))
