"""Keyed chance: every draw is a shuffle that anyone holding the game's secret can repeat."""

from __future__ import annotations

import hmac
from collections.abc import Iterator, Sequence
from itertools import count as naturals
from struct import iter_unpack
from typing import TYPE_CHECKING, Protocol, TypeVar

from kanly.domain.engine.events import NOBODY, Fact, secret

S = TypeVar("S", bound=str)

if TYPE_CHECKING:
    from kanly.domain.position import Position

_WORD = 1 << 32


class Chance(Protocol):
    def shuffled(self, purpose: str, count: int, items: Sequence[S]) -> list[S]:
        """`items`, which are sorted, in the order of the `count`th draw for this purpose."""


class KeyedChance:
    """Fisher-Yates over HMAC-SHA-256 words, under a key apart from the chain's. docs/format.md spells it out."""

    def __init__(self, game_secret: str, entropy: Sequence[str]) -> None:
        self._key = hmac.digest(bytes.fromhex(game_secret), "|".join(["draws", *entropy]).encode(), "sha256")

    def shuffled(self, purpose: str, count: int, items: Sequence[S]) -> list[S]:
        order, words = list(items), self._words(purpose, count)
        for last in range(len(order) - 1, 0, -1):
            size = last + 1
            # Words from the uneven tail are skipped, so that no index is favoured.
            index = next(word for word in words if word < _WORD - _WORD % size) % size
            order[last], order[index] = order[index], order[last]
        return order

    def _words(self, purpose: str, count: int) -> Iterator[int]:
        for block in naturals():
            digest = hmac.digest(self._key, f"{purpose}|{count}|{block}".encode(), "sha256")
            yield from (word for (word,) in iter_unpack(">I", digest))


class Draw(Fact, frozen=True):
    """An outcome of chance. An audit repeats it from `purpose` and the sorted `order`, without any rule."""

    purpose: str
    order: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.draws[self.purpose] = p.draws.get(self.purpose, 0) + 1


class LotsDrawn(Draw, frozen=True):
    """Candidates were put in random order; the first were picked."""

    seen = NOBODY


class PileShuffled(Draw, frozen=True):
    """The pile named by `purpose` was shuffled, with the `gathered` piles mixed in."""

    seen = secret("order")
    gathered: tuple[str, ...] = ()

    def apply(self, p: Position) -> None:
        super().apply(p)
        for pile in self.gathered:
            p.piles[pile] = []
        p.piles[self.purpose] = list(self.order)
