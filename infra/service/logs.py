"""Logs as JSON lines. An exception's own message may quote a hidden card, so only its type and place are kept."""

from __future__ import annotations

import json
import logging
import traceback
from datetime import UTC, datetime

from eventsourcing.persistence import OperationalError

from kanly.infra.store.sql import Unavailable

EXTRAS = ("game", "model", "route")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().strip(),
        }
        line |= {name: getattr(record, name) for name in EXTRAS if hasattr(record, name)}
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = type(error).__name__
            if isinstance(error, OperationalError | Unavailable):
                line["reason"] = str(error)
            else:
                line["stack"] = [f"{at.filename}:{at.lineno}" for at in traceback.extract_tb(error.__traceback__)[-8:]]
        return json.dumps(line)


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
