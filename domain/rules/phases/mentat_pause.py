"""Phase 9: bribes are collected, and the game may be won (WIN-1 to WIN-7)."""

from __future__ import annotations

from collections.abc import Collection

from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, stage
from kanly.domain.engine.hooks import Moment, Poll, Question
from kanly.domain.engine.table import Table
from kanly.domain.position import Position, Victory
from kanly.domain.rules.pieces.alliances import with_ally
from kanly.domain.rules.pieces.spice import collect_waiting
from kanly.domain.rules.pieces.territories import atlas, controller, occupants
from kanly.domain.table.deals import BRIBES

# After the bribes and before the check for victory.
MENTAT_PAUSE: Moment[MentatPause] = Moment()
# A territory that is no stronghold, and counts as one for victory.
ALSO_COUNTS: Poll[TerritoryId] = Poll()
# What counts as strongholds for this faction, beyond the board.
EXTRA_STRONGHOLDS: Poll[FactionId, int] = Poll()
# Factions that win by strongholds in a way of their own.
OWN_WIN: Question[tuple[FactionId, ...]] = Question()
# Who wins when time runs out, how, and by which rule. The first answer counts.
DEFAULT_WIN: Question[tuple[FactionId, str, str]] = Question()
# The rule that strikes out a win by this rule when time runs out.
WIN_STRUCK_OUT: Question[str, str] = Question()
# A win that takes the place of this one.
USURPED: Question[Victory, Victory] = Question()


class GameWon(Fact, frozen=True):
    """The game is decided."""

    seen = PUBLIC
    winners: tuple[FactionId, ...]
    by: str

    def apply(self, p: Position) -> None:
        p.victory = Victory(self.winners, self.by)
        p.stack.clear()


class ControlCounted(Fact, frozen=True):
    """Who controlled which stronghold when victory was checked."""

    seen = PUBLIC
    control: dict[TerritoryId, FactionId]


def holders(p: Position) -> dict[TerritoryId, list[FactionId]]:
    """The territories that count for victory and are held by one faction, or by two allies, alone (WIN-2)."""
    found = {each: occupants(p, each) for each in (*atlas(p).strongholds, *ALSO_COUNTS.all(p))}
    return {each: there for each, there in found.items() if there and set(there) <= set(with_ally(p, there[0]))}


def control(p: Position) -> dict[TerritoryId, FactionId]:
    return {each: controller(p, each) or there[0] for each, there in holders(p).items()}


def strongholds_held(p: Position, held: dict[TerritoryId, list[FactionId]], side: Collection[FactionId]) -> int:
    """One that two allies hold together counts once for the pair, and also as each one's own (WIN-5)."""
    on_the_board = sum(any(faction in side for faction in there) for there in held.values())
    return on_the_board + sum(extra for faction in side for extra in EXTRA_STRONGHOLDS.all(p, faction))


def strongholds_needed(p: Position, allied: bool) -> int:
    return 4 if allied or len(p.seats) == 2 else 3


def victory(p: Position) -> tuple[str, Victory] | None:
    """The win that stands now, with its rule."""
    held = holders(p)
    winners = set(OWN_WIN.first(p) or ())
    for faction in p.seats:
        side = with_ally(p, faction)
        if strongholds_held(p, held, side) >= strongholds_needed(p, allied=len(side) == 2):
            winners.update(side)
    rule, by = "WIN-2", "strongholds"
    if not winners:
        if p.turn < p.rules.turn_limit:
            return None
        default = DEFAULT_WIN.first(p)
        struck_out = WIN_STRUCK_OUT.first(p, default[2]) if default else None
        if default and not struck_out:
            faction, by, rule = default
            return rule, Victory(tuple(sorted(with_ally(p, faction))), by)
        own = {faction: strongholds_held(p, held, [faction]) for faction in p.seats}
        most = max(own.values())
        winners = {each for faction in p.seats if own[faction] == most for each in with_ally(p, faction)}
        rule, by = struck_out or "WIN-5", "most_strongholds"
    won = Victory(tuple(sorted(winners)), by)
    usurped = USURPED.first(p, won)
    return ("WIN-6", usurped) if usurped else (rule, won)


class MentatPause(Frame):
    shown = "Mentat Pause"

    @stage
    def bribes(self, t: Table) -> Next:
        for faction in t.p.storm_order:
            collect_waiting(t, "WIN-1", faction, BRIBES)
        return None

    @stage
    def powers(self, t: Table) -> Next:
        return MENTAT_PAUSE.run(t, self)

    @stage
    def check_victory(self, t: Table) -> Next:
        t.emit(ControlCounted("WIN-1", control(t.p)))
        if won := victory(t.p):
            t.emit(GameWon(won[0], won[1].winners, won[1].by))
        return None
