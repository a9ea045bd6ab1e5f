"""A recap of each battle: the plans, the result, and what each side lost."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from itertools import accumulate

from msgspec import Struct

from kanly.domain.components.factions import KWISATZ_HADERACH
from kanly.domain.components.forces import NO_FORCES, TANKS, Forces, together
from kanly.domain.components.names import name
from kanly.domain.engine.events import Fact
from kanly.domain.position import Position, Side
from kanly.domain.rules.phases.battle.events import BattleDecided, BattleEnded, PlayedCardsSettled
from kanly.domain.rules.pieces.cards import TraitorRevealed
from kanly.domain.rules.pieces.forces import ForcesKilled, ForcesPlaced, ForcesWithdrawn
from kanly.domain.rules.pieces.leaders import LeaderKilled
from kanly.domain.rules.pieces.spice import SpicePaid
from kanly.domain.steps import Step
from kanly.domain.table.events import GameRewound
from kanly.projections.log.entries import OPEN, Eyes, through
from kanly.projections.narration import sentence
from kanly.projections.phrases import bonus, troops
from kanly.projections.replay import exists_for, undone_steps, watch
from kanly.projections.seat.view_types import PlanView
from kanly.projections.seat.views import plan_view
from kanly.projections.words import listed

_MODULES = "kanly.domain.modules."


class Losses(Struct):
    """`forces` are by faction, as partners fight on one side."""

    forces: dict[str, Forces] = {}
    leaders: list[str] = []
    cards: list[str] = []
    spice: int = 0
    text: str = ""


class SideRecap(Struct):
    """`total` is None unless totals decided the battle."""

    faction: str
    members: tuple[str, ...]
    plan: PlanView | None
    total: int | float | None
    bonuses: list[str]  # each that the total counts, with its rule
    losses: Losses
    bounty: int = 0


class BattleRecap(Struct):
    """It was decided at `cursor`, or `step`, and over at `end_cursor`. The aggressor's side is the first."""

    cursor: int
    end_cursor: int | None
    step: int | None
    turn: int
    territory: str
    winner: str | None
    by: str
    text: str
    sides: list[SideRecap]
    aftermath: list[str] = []
    undone: bool = False


def battle_recaps(steps: Sequence[Step], eyes: Eyes, numbered: bool) -> list[BattleRecap]:
    cursors = [0, *accumulate(eyes == OPEN or exists_for(step, eyes) for step in steps)]
    undone = undone_steps(steps)
    recaps: list[BattleRecap] = []
    recap: BattleRecap | None = None
    # A rewind can go back to between a battle's result and its end.
    unfinished: dict[int, BattleRecap | None] = {}

    def note(number: int, event: Fact, p: Position) -> None:
        nonlocal recap
        if undone and number - 1 not in unfinished:
            unfinished.update(dict.fromkeys(range(len(unfinished), number), deepcopy(recap)))
        if isinstance(event, BattleDecided):
            sides = [_side(side, event) for side in p.fight.sides]
            place = (int(cursors[number]), None, number if numbered else None, p.turn, event.territory)
            recap = BattleRecap(*place, event.winner, event.by, sentence(event.in_full()), sides)
            recaps.append(recap)
        elif isinstance(event, GameRewound):
            if recap:
                recap.undone = True
            recap = deepcopy(unfinished.get(event.step))
            recaps.extend([recap] if recap else [])
        elif recap:
            _count(recap, event, p, eyes)
        if recap:
            recap.undone = number in undone
            if isinstance(event, BattleEnded):
                recap.end_cursor, recap = cursors[number], None

    watch(steps, note)
    for side in (side for each in recaps for side in each.sides):
        side.losses.text = _in_words(side)
    return recaps


def _side(side: Side, decided: BattleDecided) -> SideRecap:
    plan = plan_view(side, side.plan) if side.plan else None
    bonuses = [bonus(each.what, each.amount, each.rule) for each in decided.bonuses.get(side.lead, ())]
    return SideRecap(side.lead, side.members, plan, decided.totals.get(side.lead), bonuses, Losses())


def _count(recap: BattleRecap, event: Fact, p: Position, eyes: Eyes) -> None:
    side_of = {member: side for side in recap.sides for member in side.members}
    fielded = {
        leader: side
        for side in recap.sides
        if side.plan
        for leader in (side.plan.leader, *[KWISATZ_HADERACH] * side.plan.kwisatz_haderach)
    }
    match event:
        case ForcesKilled() if event.faction in side_of:
            lost = side_of[event.faction].losses.forces
            lost[event.faction] = lost.get(event.faction, NO_FORCES) + together(event.taken)
        case ForcesPlaced() if event.faction in side_of and TANKS in event.taken:
            lost = side_of[event.faction].losses.forces
            lost[event.faction] = lost.get(event.faction, NO_FORCES) - event.taken[TANKS]
        case LeaderKilled() if side := fielded.get(event.leader) or side_of.get(event.faction):
            side.losses.leaders.append(event.leader)
        case PlayedCardsSettled():
            side_of[event.faction].losses.cards += event.discarded
        case SpicePaid(reason="battle_support") if event.payer in side_of:
            side_of[event.payer].losses.spice += event.amount
        case SpicePaid(reason="bounty"):
            side_of[event.payee].bounty += event.amount
        case _ if _is_news(event) and (shown := through(eyes, event)):
            recap.aftermath.append(sentence(shown))


def _is_news(event: Fact) -> bool:
    """Whatever a module does in the open, and pieces that come or go in any other way."""
    moves_pieces = isinstance(event, TraitorRevealed | ForcesKilled | ForcesPlaced | ForcesWithdrawn | LeaderKilled)
    return moves_pieces or (event.seen.public and type(event).__module__.startswith(_MODULES))


def _in_words(side: SideRecap) -> str:
    losses = side.losses
    whose = " of {}" if len(side.members) > 1 else ""
    lost = [troops(faction, heap) + whose.format(name(faction)) for faction, heap in losses.forces.items() if heap]
    lost += [*map(name, losses.leaders + losses.cards), *[f"{losses.spice} spice"] * bool(losses.spice)]
    return f"Lost {', '.join(lost) if any(' and ' in each for each in lost) else listed(lost)}."
