"""Every error is a problem document (RFC 9457) with a stable code."""

from __future__ import annotations

import logging
import math
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from eventsourcing.persistence import PersistenceError
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from msgspec import UNSET, Struct, UnsetType
from starlette.exceptions import HTTPException

from kanly.domain.engine.refusal import Refusal
from kanly.domain.steps import Damaged
from kanly.domain.upcasting import NewerFormat
from kanly.infra.http.faults import field_of, sentence_for
from kanly.infra.http.wire import encode, schema_of
from kanly.infra.judging.lookup import BadInput
from kanly.infra.manual import UnknownRule
from kanly.infra.service.credentials import Dismissed
from kanly.infra.service.denial import Denied
from kanly.infra.store import UnknownGame

log = logging.getLogger("kanly.http")

MEDIA_TYPE = "application/problem+json"
EXPECTED = (
    Denied,
    BadInput,
    Refusal,
    Damaged,
    NewerFormat,
    UnknownGame,
    UnknownRule,
    PersistenceError,
    RequestValidationError,
    HTTPException,
)


_NO_ROUTE = {404: "There is nothing at this address.", 405: "This address does not take that kind of request."}


class Problem(Struct):
    """`code` is stable. `rule` is set when the rules refused, and /api/rules/{rule} states it.

    `detail` is fit to show to a player. `field` names the first part of the request that is malformed,
    and `why` says what became of a token.
    """

    type: str
    title: str
    status: int
    detail: str
    code: str
    rule: str | None
    field: str | UnsetType = UNSET
    why: str | UnsetType = UNSET


_EXAMPLE = {
    "type": "about:blank",
    "title": "Conflict",
    "status": 409,
    "detail": "That prompt is not open for this seat.",
    "code": "stale_prompt",
    "rule": "TABLE-2",
}
PROBLEMS: dict[int | str, dict[str, object]] = {
    status: {"description": text, "content": {MEDIA_TYPE: {"schema": schema_of(Problem), "example": _EXAMPLE}}}
    for status, text in (("4XX", "Refused; nothing changed."), ("503", "Send it again, with the same key."))
}


def problem_for(error: Exception) -> Response:
    if isinstance(error, Dismissed):
        return _problem(error.status, error.code, error.message, why=error.why)
    if isinstance(error, Denied):
        return _problem(error.status, error.code, error.message, retry_after=error.retry_after)
    if isinstance(error, BadInput):
        return _problem(422, "malformed", str(error))
    if isinstance(error, Refusal):
        return _problem(409, error.code, error.message, error.rule)
    if isinstance(error, Damaged):
        # The reason can quote the step, secrets and all.
        detail = f"Game {error.game} is damaged at step {error.step}. The judge can rescue it."
        return _problem(409, "damaged", detail, "GRANT-12")
    if isinstance(error, NewerFormat):
        return _problem(409, "newer_format", str(error))
    if isinstance(error, UnknownGame | UnknownRule):
        return _problem(404, "unknown_game" if isinstance(error, UnknownGame) else "unknown_rule", str(error))
    if isinstance(error, RequestValidationError):
        faults = error.errors()[:5]
        detail = " ".join(dict.fromkeys(map(sentence_for, faults)))
        return _problem(422, "malformed", detail, field=field_of(faults[0]) or UNSET)
    if isinstance(error, HTTPException):
        status = HTTPStatus(error.status_code)
        return _problem(status, status.name.lower(), _NO_ROUTE.get(status, error.detail), None, error.headers)
    if isinstance(error, PersistenceError):
        log.error("The database failed a request.", exc_info=error)
        return _problem(503, "database_unavailable", "The server cannot reach its database. Try again in a moment.")
    log.error("A request failed.", exc_info=error)
    return _problem(500, "fault", "This is a fault in kanly. The game is as it was.")


async def handle(request: Request, error: Exception) -> Response:
    return problem_for(error)


def _problem(
    status: int,
    code: str,
    detail: str,
    rule: str | None = None,
    headers: Mapping[str, str] | None = None,
    retry_after: float = 1,
    **more: Any,
) -> Response:
    response = Response(
        encode(Problem("about:blank", HTTPStatus(status).phrase, status, detail, code, rule, **more)),
        status,
        headers,
        MEDIA_TYPE,
    )
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        response.headers["Retry-After"] = str(max(1, math.ceil(retry_after)))
    return response
