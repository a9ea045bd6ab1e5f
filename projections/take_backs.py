"""What taking back a seat's last moves would undo. It goes by what that seat has seen, so it gives nothing away."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kanly.domain.catalogue import EVENTS
from kanly.domain.commands import PLAYER, Answer
from kanly.domain.steps import Step
from kanly.projections.log.revealed import disclosures
from kanly.projections.replay import exists_for, undone_steps


class TakeBack(NamedTuple):
    """It goes back to the position after `step`. With `alone` it needs nobody's consent (TABLE-15)."""

    step: int
    revealed: tuple[str, ...]
    alone: bool


def take_back(steps: Sequence[Step], seat: str, moves: int) -> TakeBack | None:
    """None if these steps, which are the game's last, do not hold so many moves that the table saw the seat make."""
    undone, others = undone_steps(steps), False
    found = 0
    for step in reversed(steps):
        body = step.body
        if not isinstance(body.command, Answer) or body.number in undone or not exists_for(step, seat):
            continue
        if body.command.seat != seat or body.by != PLAYER:
            others = True
        elif step.audience() is None and (found := found + 1) == moves:
            revealed = revealed_since(steps, body.number - 1)
            return TakeBack(body.number - 1, revealed, moves == 1 and not others and not revealed)
    return None


def revealed_since(steps: Sequence[Step], after: int) -> tuple[str, ...]:
    """The kinds of thing, in words that the whole table may read."""
    public = [step for step in steps if step.body.number > after and step.audience() is None]
    kinds = Counter(each.type for each in disclosures(public, after))
    known = [kind.replace("_", " ") + f" ({count})" * (count > 1) for kind, count in kinds.items() if _is_known(kind)]
    return (*known, *["something that a seat saw in private"] * (len(known) < len(kinds)))


def _is_known(kind: str) -> bool:
    return EVENTS[kind].seen.public
