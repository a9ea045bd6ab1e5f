"""One move, from its declaration to its arrival (MOVE-1 to MOVE-4). Rides and relocations subclass it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Self

from msgspec import structs

from kanly.domain.board.paths import within_range
from kanly.domain.board.places import territory_of
from kanly.domain.components.forces import Group, holds, together, without
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.frames import Frame, Next, decision, done, go, stage
from kanly.domain.engine.hooks import Adjustment, Moment, Notice, Poll, Question
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.karama import CANCELLED, Advantage
from kanly.domain.rules.phases.arrival import by_origin, relocate
from kanly.domain.rules.pieces.territories import (
    FULL,
    ally_in_the_way,
    atlas,
    forces_in,
    free_to_leave,
    full_strongholds,
    has_ornithopters,
    occupies,
    on_board,
    storm_bars,
    unpinned,
)
from kanly.domain.rules.powers import decline
from kanly.domain.rules.windows import PASS

# How far may this faction's ordinary move go?
RANGE: Adjustment[Moving, Range] = Adjustment()
# Territories in which this move may not end, beyond the general rules.
MOVE_BARS: Question[Moving, dict[str, Bar]] = Question()
# A move has been declared. Barring its destination makes the faction choose again.
MOVE_DECLARED: Moment[Moving] = Moment()
# Something that the faction may declare with its ordinary move. Other hooks find it in `aids`.
MOVE_AIDS: Poll[Moving, str] = Poll()
# Could a secret card give this faction a move, where it has none? A public fact.
MAY_HAVE_A_MOVE: Poll[Moving, bool] = Poll()
# Further fields of an ordinary move. A provider asks them, and changes `group`, `aided` or `via` on this draft.
MOVE_DETAILS: Adjustment[Ask, Moving] = Adjustment()
# The move stands, and the forces are about to leave.
MOVE_MADE: Notice[Moving] = Notice()

ALLY_THERE = Bar("ALLY-5", "your ally's forces are there.")


@dataclass(slots=True)
class Range:
    plain: int
    for_advisors: int = 1
    # A longer range that an advantage gives, perhaps only to a group with an elite in it.
    aided: int = 0
    advantage: Advantage | None = None
    needs_elite: bool = False
    # Forces that have to stay where they are.
    grounded: Group = field(default_factory=dict)
    # A card or a token carries this move.
    flown: bool = False
    # Places off the board that forces may leave, and where to.
    crossings: dict[TerritoryId, tuple[str, ...]] = field(default_factory=dict)

    def of_group(self, advisors: bool, aided: bool) -> int:
        return self.for_advisors if advisors else max(self.plain, self.aided if aided else 0)


def ally_bars(p: Position, faction: FactionId) -> dict[str, Bar]:
    ally = p.factions[faction].ally
    shared = (each for each in p.factions[ally].forces if ally_in_the_way(p, faction, each)) if ally else ()
    return {location: ALLY_THERE for each in shared for location in atlas(p).locations_in[each]}


class Survey:
    """The moves open to a faction at one moment. The prompt and the later check both read it."""

    def __init__(self, p: Position, move: Moving) -> None:
        self.p, self.move, self.faction = p, move, move.faction
        self.atlas, self.range = atlas(p), move.range(p)
        self.full = tuple(full_strongholds(p, move.faction))
        self.bars = storm_bars(p)
        # Where the ally bars the way to fighters, and not to advisors.
        self.for_advisors: set[TerritoryId] = set()
        for location, bar in ally_bars(p, move.faction).items():
            territory = territory_of(location)
            if ally_in_the_way(p, move.faction, territory, as_advisors=not occupies(p, move.faction, territory)):
                self.bars[location] = bar
            else:
                self.for_advisors.add(territory)
        self.extra = MOVE_BARS.first(p, move) or {}
        self._movable: dict[TerritoryId, Group] = {}

    def movable(self, origin: TerritoryId) -> Group:
        if origin not in self._movable:
            group = free_to_leave(self.p, self.faction, origin)
            self._movable[origin] = without(group, self.range.grounded) if self.range.grounded else group
        return self._movable[origin]

    def barred(self, origin: TerritoryId) -> dict[str, Bar]:
        if not (self.full or self.extra or self.for_advisors):
            return self.bars
        advisors = self.p.factions[self.faction].advisors
        closed = {
            each: FULL
            for each in self.full
            if each not in advisors and (origin not in advisors or occupies(self.p, self.faction, each))
        }
        closed |= {each: ALLY_THERE for each in self.for_advisors if origin not in advisors}
        return self.bars | {
            location: bar
            for territory, bar in (closed | self.extra).items()
            if territory != origin
            for location in self.atlas.locations_in[territory]
        }

    def reach(self, start: str, aided: bool) -> Collection[str]:
        if start in self.range.crossings:
            return self.range.crossings[TerritoryId(start)]
        if (anywhere := self.move.reach_without_a_path(self.p, start)) is not None:
            return anywhere
        advising = territory_of(start) in self.p.factions[self.faction].advisors
        most = self.range.of_group(advising, aided)
        return within_range(self.atlas, start, most, self.p.storm, () if advising else self.full)

    def destinations(self, origin: TerritoryId) -> list[str]:
        return sorted(set(self._open_from(origin)))

    def _open_from(self, origin: TerritoryId) -> Iterator[str]:
        barred = self.barred(origin)
        for start, forces in self.movable(origin).items():
            for to in self.reach(start, aided=not self.range.needs_elite or forces.elite > 0):
                if to != start and to not in barred:
                    yield to

    def sources(self, origin: TerritoryId, to: str, aided: bool) -> Group:
        return {
            start: forces
            for start, forces in self.movable(origin).items()
            if start != to and to in self.reach(start, aided)
        }

    def ask_group(self, ask: Ask, origin: TerritoryId, to: str, prefix: str = "") -> tuple[Group, bool]:
        """The forces that go from one territory, and whether they need the range of an advantage."""
        near, far = self.sources(origin, to, aided=False), self.sources(origin, to, aided=True)
        escort = False
        if self.range.needs_elite and far != near:
            # Only where the storm splits the territory can some sectors need the elite and others not.
            ways = [way for way, open_ in ((False, bool(near)), (True, together(far).elite > 0)) if open_]
            escort = ask.yes(f"{prefix}with_elite", "Take an elite, for its longer range", ways, optional=True)
            far = far if escort else near
        group = ask.forces(f"{prefix}forces", "Forces", far, least_elite=int(escort), rule="MOVE-1")
        return group, not group.keys() <= near.keys()

    def still_open(self, group: Group, to: str, aided: bool) -> bool:
        parts = by_origin(group).items()
        return all(to not in self.barred(each) and holds(self.sources(each, to, aided), part) for each, part in parts)

    def origins(self) -> list[TerritoryId]:
        return list(self._origins())

    def has_a_move(self) -> bool:
        return any(self._origins())

    def _origins(self) -> Iterator[TerritoryId]:
        return (each for each in (*self.move.origins(self.p), *self.range.crossings) if any(self._open_from(each)))


class Moving(Frame):
    """Closes with the forces moved, by their new location, if any moved."""

    shown = "{faction} move"
    source: ClassVar[str] = "move"
    rule: ClassVar[str] = "MOVE-3"
    text: ClassVar[str] = "Move one group of forces, or pass."
    compulsory: ClassVar[bool] = False
    faction: FactionId
    group: Group = {}
    to: str = ""
    aided: bool = False
    unaided: bool = False
    aids: tuple[str, ...] = ()
    # Territories on its way that the faction has named with the move.
    via: tuple[TerritoryId, ...] = ()

    def caption(self) -> str:
        return "{faction} would move to {to}" if self.stage == "challenged" else self.shown

    def with_aids(self, aids: tuple[str, ...]) -> Self:
        return self if aids == self.aids else structs.replace(self, aids=aids)

    def origins(self, p: Position) -> list[TerritoryId]:
        return on_board(p, self.faction)

    def range(self, p: Position) -> Range:
        if self.source != Moving.source:
            return Range(0)
        terms = Range(3 if has_ornithopters(p, self.faction) else 1)
        RANGE.apply(p, self, terms)
        if self.unaided or (terms.advantage and terms.advantage.cancelled(p)):
            terms.aided = 0
        return terms

    def reach_without_a_path(self, p: Position, start: str) -> Collection[str] | None:
        """For a source that needs no path: where forces from `start` may go."""
        return None

    def _is_pinned(self, p: Position) -> bool:
        """An any-time play can free what is pinned, so the faction is asked although nothing can move yet."""
        stacks = (forces_in(p, self.faction, each) for each in on_board(p, self.faction))
        return self.source == Moving.source and any(unpinned(p, self.faction, stack) != stack for stack in stacks)

    def leaves_territory(self) -> bool:
        return any(territory_of(start) != territory_of(self.to) for start in self.group)

    @decision
    def choose(self, p: Position) -> Waiting:
        plain = Survey(p, self.with_aids(()))
        unaided = plain.has_a_move()
        offered = MOVE_AIDS.all(p, self) if self.source == Moving.source else []
        usable = [aid for aid in offered if Survey(p, self.with_aids((aid,))).has_a_move()]
        if not (unaided or usable or self._is_pinned(p) or any(MAY_HAVE_A_MOVE.all(p, self))):
            return done()

        def form(ask: Ask) -> Next:
            if ask.action(*([] if self.compulsory else [PASS]), *["move"] * bool(unaided or usable)) == PASS:
                return decline(ask, self.faction, self.source)
            aids = ask.some_of("aids", "With the help of", "word", usable, int(not unaided)) if usable else ()
            survey = Survey(p, self.with_aids(aids)) if aids else plain
            origin = ask.one_of("from", "From", "territory", survey.origins())
            to = ask.one_of("to", "To", "location", survey.destinations(origin), blocked=survey.barred(origin))
            group, aided = survey.ask_group(ask, origin, to)
            via: tuple[TerritoryId, ...] = ()
            if self.source == Moving.source and MOVE_DETAILS.in_play(p):
                draft = structs.replace(self, group=group, to=to, aided=aided, aids=aids, via=())
                MOVE_DETAILS.apply(p, ask, draft)
                group, aided, via = draft.group, draft.aided, draft.via
            t = ask.commit()
            t.note(self, group=group, to=to, aided=aided)
            if (aids, via) != (self.aids, self.via):
                t.note(self, aids=aids, via=via)
            return None

        return Prompt(self.faction, self.source, self.text, self.rule, form)

    @stage
    def advantage(self, t: Table) -> Next:
        advantage = self.range(t.p).advantage if self.aided else None
        return advantage.challenge(t) if advantage else None

    @stage
    def challenged(self, t: Table) -> Next:
        if t.outcome != CANCELLED:
            return None
        t.note(self, unaided=True)
        return go("choose")

    @stage
    def declared(self, t: Table) -> Next:
        return MOVE_DECLARED.run(t, self) if self.to in atlas(t.p).on_board else None

    @stage
    def commit(self, t: Table) -> Next:
        if self.stage != "choose":  # It has waited somewhere since, so the board may have changed.
            withdrawn = not set(self.aids) <= set(MOVE_AIDS.all(t.p, self))
            if withdrawn or not Survey(t.p, self).still_open(self.group, self.to, self.aided):
                return go("choose")
        MOVE_MADE.tell(t, self)
        return relocate(t, self.rule, self.faction, self.group, self.to, self.source)

    @stage
    def finish(self, t: Table) -> Next:
        return done({self.to: together(self.group)})
