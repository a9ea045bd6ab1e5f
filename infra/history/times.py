"""Times in an analyst's SQL.

The tables hold a time as text, such as 2027-01-01T07:39:03.120Z. People, and `kanly games`, write 2027-01-01 07:39:03,
which as text sorts before the whole of that day. So a time in a query is respelt as the tables spell it.
"""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime

from kanly.infra.history.limits import QueryRefused
from kanly.projections.history.schema import Kind
from kanly.projections.history.tables import TABLES

_NAMES = sorted({column.name for table in TABLES.values() for column in table.columns if column.kind == Kind.TIME})
_NAME = rf"(?:\w+\.)?\"?\b(?:{'|'.join(_NAMES)})\b\"?"
_COLUMN = rf"(?:(?:min|max)\s*\(\s*{_NAME}\s*\)|{_NAME})"
_ORDERED = r"\s*(?:[<>]=?|(?:not\s+)?between\b(?:\s*'[^']*'\s*and\b)?)\s*"
_EQUAL = r"\s*(?:==?|<>|!=|(?:not\s+)?in\s*\()\s*"
_LIKE = r"\s*(?:not\s+)?(?:i?like|glob)\s*"
# These give text with a space in it.
_SPACED = r"(?:\bdatetime\s*\((?:[^()]|\([^()]*\))*\)|\bcurrent_timestamp\b)"
_RESPELLS = r"\b(?:datetime|strftime|replace|to_char|to_timestamp)\s*\(|\bcurrent_timestamp\b"
_TOKEN = re.compile(r"""--[^\n]*|/\*.*?\*/|"[^"]*"|'((?:[^']|'')*)'""", re.DOTALL)
_TIME = re.compile(r"\d{4}-\d\d-\d\d[ T][\d%_*]")
_NEAR = 200


def with_stored_times(sql: str) -> str:
    code = _TOKEN.sub(lambda token: token[0] if token[0][0] == '"' else "''" if token[0][0] == "'" else " ", sql)
    if not _has(_NAME, code):
        return sql
    compared = rf"(?:{_ORDERED}|{_EQUAL})"
    if _has(rf"{_COLUMN}{compared}{_SPACED}|{_SPACED}{compared}{_COLUMN}(?!\s*::)", code):
        raise QueryRefused(
            "A stored time has a T between its day and its hour, so it does not compare with what datetime() or"
            " current_timestamp gives. Write datetime(created_at), or on PostgreSQL created_at::timestamptz."
        )
    respells = _has(_RESPELLS, code)

    def respelt(token: re.Match[str]) -> str:
        if not _TIME.match(text := token[1] or ""):
            return token[0]
        before, after = sql[max(0, token.start() - _NEAR) : token.start()], sql[token.end() :][:_NEAR]

        def meets_a_column(operator: str) -> bool:
            return _has(rf"{_COLUMN}{operator}\Z", before) or _has(rf"\A{operator}{_COLUMN}(?!\s*::)", after)

        if meets_a_column(_EQUAL) and "." not in text:
            example = f"{text[:19]}%"
            raise QueryRefused(f"A stored time has milliseconds, so none equals '{text}'. Use LIKE '{example}'.")
        if meets_a_column(compared):
            return f"'{_stored(text)}'"
        if respells and not meets_a_column(_LIKE):
            return token[0]
        return f"'{text[:10]}T{text[11:].replace(' UTC', 'Z')}'"

    return _TOKEN.sub(respelt, sql)


def _has(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE) is not None


def _stored(text: str) -> str:
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(text.removesuffix(" UTC"))
        return (time.astimezone(UTC) if time.tzinfo else time).isoformat(timespec="milliseconds")[:23] + "Z"
    raise QueryRefused(f"'{text[:40]}' is not a time. Write it as 2027-01-01 07:39:03, which is in UTC.")
