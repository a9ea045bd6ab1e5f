"""A step as the log holds it: compressed, or as the line of an export. docs/format.md describes both."""

from __future__ import annotations

import threading
from functools import cache
from pathlib import Path

import zstandard

from kanly.domain.steps import Step, line_of, split_line

# The first byte of a packed step names its dictionary. A line begins with a brace.
PACKED = b"\1"
DICTIONARY = Path(__file__).with_name("steps-1.zdict")
# So much of either shape holds the link.
HEAD = 73
# A step with this stays a line, so that SQL can find where games end. Players' text is escaped, and cannot spell it.
THE_END = b'"type":"game_finished"'
LEVEL = 5


@cache
def _dictionary() -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(DICTIONARY.read_bytes())


class _Coders(threading.local):
    """Neither may be used by two threads at once."""

    def __init__(self) -> None:
        bare = zstandard.FORMAT_ZSTD1_MAGICLESS
        how = zstandard.ZstdCompressionParameters(format=bare, compression_level=LEVEL, write_dict_id=False)
        self.compress = zstandard.ZstdCompressor(dict_data=_dictionary(), compression_params=how).compress
        self.decompress = zstandard.ZstdDecompressor(dict_data=_dictionary(), format=bare).decompress


_coders = _Coders()


def packed(step: Step) -> bytes:
    if THE_END in step.written:
        return step.line()
    return PACKED + bytes.fromhex(step.link) + _coders.compress(step.written)


def unpacked(state: bytes) -> tuple[str, bytes]:
    """The link and the written body. What cannot be unpacked comes back as it is, and so breaks the chain."""
    if state[:1] != PACKED:
        return split_line(state)
    try:
        return state[1:33].hex(), _coders.decompress(state[33:])
    except (zstandard.ZstdError, MemoryError, OverflowError):
        return state[1:33].hex(), state[33:]


def line_in(state: bytes) -> bytes:
    return line_of(*unpacked(state)) if state[:1] == PACKED else state


def link_in(head: bytes) -> str:
    """From the first `HEAD` bytes."""
    return head[1:33].hex() if head[:1] == PACKED else split_line(head)[0]
