"""A query's result as a table, as JSON or as CSV."""

from __future__ import annotations

import csv
import io
import json
from typing import Any, TextIO

from rich.cells import cell_len

from kanly.infra.history.limits import Result

# A spreadsheet takes a cell that starts with one of these for a formula.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")
# A longer value is shown whole, but the other rows are not padded to match it.
WIDEST = 200


def as_objects(result: Result) -> list[dict[str, Any]]:
    """A repeated column name gets a number, so that no value is lost."""
    names: list[str] = []
    for column in result.columns:
        name, count = column, 1
        while name in names or (count > 1 and name in result.columns):
            count += 1
            name = f"{column}_{count}"
        names.append(name)
    return [dict(zip(names, row, strict=True)) for row in result.rows]


def write_csv(result: Result, out: TextIO) -> None:
    """A line ends with CRLF on every system."""
    if isinstance(out, io.TextIOWrapper):
        # On Windows it would put another CR before each LF.
        out.reconfigure(newline="")
    shown = _printable if out.isatty() else str
    csv.writer(out).writerows([shown(_inert(value)) for value in row] for row in (result.columns, *result.rows))


def write_table(result: Result, out: TextIO) -> None:
    lines = [[_shown(value) for value in row] for row in (result.columns, *result.rows)]
    widths = [min(WIDEST, max(map(cell_len, column))) for column in zip(*lines, strict=True)]
    numeric = [any(isinstance(row[index], int | float) for row in result.rows) for index in range(len(widths))]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [gap + cell if right else cell + gap for cell, gap, right in zip(line, gaps, numeric, strict=True)]
        print("  ".join(cells).rstrip(), file=out)
    print(f"({len(result.rows):,} row{'' if len(result.rows) == 1 else 's'})", file=out)


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return "" if value is None else value.hex() if isinstance(value, bytes) else str(value)


def _inert(value: Any) -> str:
    risky = isinstance(value, str) and (value.startswith(_FORMULA) or value.lstrip().startswith(_FORMULA))
    return f"'{value}" if risky else _text(value)


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) >= 0.01 or not value else f"{value:.3g}"
    return _printable(_text(value))


def _printable(text: str) -> str:
    """A player's words must not reach the terminal as control codes."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
