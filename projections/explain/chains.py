"""Finding the most tangled Ambassador chain of a game, for the demo."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from kanly.domain.rules.windows import ChanceMissed, PassedByDefault, PassedByStandingOrder
from kanly.domain.steps import Step
from kanly.projections.explain.tree import FRAME, Line, frame_tree

# A chain that does not fit a screen shows nothing well.
LONGEST = 36
_UNASKED = [kind.type_name() for kind in (PassedByStandingOrder, PassedByDefault, ChanceMissed)]


class Chain(NamedTuple):
    """`depth` counts the frames nested under the Ambassador's. At step `deepest` it waits on its innermost decision."""

    depth: int
    lines: list[Line]
    deepest: int

    def rank(self) -> tuple[bool, int, int]:
        return len(self.lines) <= LONGEST, self.depth, len(self.lines)


def ambassador_chains(steps: Sequence[Step]) -> Iterator[Chain]:
    """Each triggered Ambassador, with the frames around it and all that its entrant's arrival set off."""
    lines = [line for line in frame_tree((), steps) if line.type not in _UNASKED]
    above: list[int] = []
    for index, line in enumerate(lines):
        del above[line.depth :]
        if line.kind == FRAME:
            above.append(index)
        elif line.type == "ambassador_triggered":
            root = next(depth for depth, at in enumerate(above) if lines[at].type == "arrival") - 1
            effect = _subtree(lines, above[-1])
            around = [replace(lines[at], opened=False, step=0) for at in above[:root]]
            waits = [
                (one.depth + (one.kind == FRAME), one.step) for one, then in pairwise(effect) if then.step > one.step
            ]
            depth = max(each.depth for each in effect if each.kind == FRAME) - effect[0].depth
            yield Chain(depth, around + _subtree(lines, above[root]), max(waits, default=(0, line.step))[1])


def _subtree(lines: list[Line], root: int) -> list[Line]:
    end = next((at for at in range(root + 1, len(lines)) if lines[at].depth <= lines[root].depth), len(lines))
    return lines[root:end]
