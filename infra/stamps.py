"""What the world adds to a command: the time, and a digest of the rules that decide it."""

from __future__ import annotations

import time
from functools import cache
from hashlib import sha256
from pathlib import Path

from kanly import domain
from kanly.domain.game import Stamp


@cache
def rules_digest() -> str:
    """Changes whenever the code or data under `domain` does. An audit uses it to tell a rule fix from a forgery."""
    root, digest = Path(domain.__file__).parent, sha256()
    for path in sorted(root.rglob("*"), key=lambda path: path.as_posix()):
        # Editors and macOS leave hidden files, such as `._game.py`, that are no part of the rules.
        if path.suffix in (".py", ".json") and not any(part[0] == "." for part in path.relative_to(root).parts):
            digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:12]


def now_ms() -> int:
    return int(time.time() * 1000)


def stamp(by: str, key: str | None = None) -> Stamp:
    return Stamp(by, now_ms(), rules_digest(), key)
