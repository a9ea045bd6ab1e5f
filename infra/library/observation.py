"""A seat's view as a vector of numbers. docs/library.md lists its parts."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import Any
from zlib import crc32

import msgspec
import numpy as np
from numpy.typing import NDArray

from kanly.domain.board.places import atlas_with
from kanly.domain.components.board import SECTORS
from kanly.domain.components.cards import CARDS
from kanly.domain.components.factions import FACTIONS, LEADERS
from kanly.domain.components.forces import Forces
from kanly.domain.position import PHASES
from kanly.infra.library.questions import ACTIONS, Question, action_of
from kanly.projections.seat.view_types import SeatView

HIGHEST = 255
LOCATIONS = atlas_with().on_board
_FACTIONS, _PLACES = sorted(FACTIONS), [*LOCATIONS, "reserves", "tanks"]
SHAPES: dict[str, tuple[int, ...]] = {
    "turn": (1,),
    "phase": (1 + len(PHASES),),
    "storm": (1 + SECTORS,),
    "seated": (len(FACTIONS),),
    "me": (len(FACTIONS),),
    "allies": (len(FACTIONS), len(FACTIONS)),
    "forces": (len(FACTIONS), len(_PLACES), 3),
    "board_spice": (len(LOCATIONS),),
    "leaders": (len(LEADERS), 3),
    "my_spice": (1,),
    "my_hand": (len(CARDS),),
    "my_traitors": (len(LEADERS),),
    "question": (256,),
    "chosen": (ACTIONS,),
    "rest": (2048,),
}
_SIZES = [int(np.prod(shape)) for shape in SHAPES.values()]
SIZE = sum(_SIZES)
PARTS = {part: slice(end - size, end) for part, size, end in zip(SHAPES, _SIZES, accumulate(_SIZES), strict=True)}

_FACTION, _PLACE, _LEADER, _CARD = (
    {id: index for index, id in enumerate(ids)} for ids in (_FACTIONS, _PLACES, sorted(LEADERS), sorted(CARDS))
)
# Fields of the view that have a part of their own, or are about the service and not the game.
_NOT_IN_THE_REST = frozenset(
    {
        *("turn", "phase", "storm", "seat", "leaders", "ally", "reserves", "tanks", "forces", "hand"),
        *("game", "marks", "cursor", "link", "commitment", "secret", "chairs", "prompts", "windows", "text"),
    }
)


def parts(vector: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
    """The named parts of an observation, each in its shape. They share its memory."""
    return {part: vector[PARTS[part]].reshape(shape) for part, shape in SHAPES.items()}


def of_view(view: SeatView) -> NDArray[np.float32]:
    assert view.me is not None
    vector = np.zeros(SIZE, np.float32)
    part = parts(vector)
    part["turn"][0], part["my_spice"][0] = view.turn, view.me.spice
    part["phase"][("setup", *PHASES).index(view.phase)] = part["storm"][view.storm] = 1
    part["me"][_FACTION[view.me.faction]] = 1
    rest = list(_features("", msgspec.to_builtins(view)))
    for faction, seen in view.factions.items():
        part["seated"][row := _FACTION[faction]] = 1
        if seen.ally:
            part["allies"][row, _FACTION[seen.ally]] = 1
        for place, forces in (seen.forces | {"reserves": seen.reserves, "tanks": seen.tanks}).items():
            if place in _PLACE:
                part["forces"][row, _PLACE[place]] = _counts(forces)
            else:
                rest += ((f"{faction}/{place}/{kind}", count) for kind, count in enumerate(_counts(forces)))
    for place, amount in view.spice.items():
        if place in _PLACE:
            part["board_spice"][_PLACE[place]] = amount
    for leader, disc in view.leaders.items():
        part["leaders"][_LEADER[leader]] = not disc.dead, disc.holder == view.seat, disc.fought_in is not None
    for card in view.me.hand:
        part["my_hand"][_CARD[card]] += 1
    for leader in set(view.me.traitors) & _LEADER.keys():
        part["my_traitors"][_LEADER[leader]] = 1
    for feature, value in rest:
        part["rest"][crc32(feature.encode()) % len(part["rest"])] += value
    return np.clip(vector, 0, HIGHEST, out=vector)


def with_question(seen: NDArray[np.float32], question: Question | None) -> NDArray[np.float32]:
    vector = seen.copy()
    if question:
        asked = vector[PARTS["question"]]
        for feature in (question.prompt, f"{question.prompt}/{question.field}"):
            asked[crc32(feature.encode()) % len(asked)] = 1
        for word in question.chosen:
            vector[PARTS["chosen"].start + action_of(word)] += 1
    return vector


def _counts(forces: Forces) -> tuple[int, int, int]:
    return forces.ordinary, forces.elite, forces.no_field


def _features(path: str, value: Any) -> Iterator[tuple[str, float]]:
    """Each number under its path, and each id as a 1 under its path and itself. New modules need nothing more."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in _NOT_IN_THE_REST or path.startswith("/modules"):
                yield from _features(f"{path}/{key}", inner)
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            yield from _features(path if isinstance(inner, str) else f"{path}/{index}", inner)
    elif isinstance(value, str):
        yield f"{path}={value}", 1
    elif value:
        yield path, value
