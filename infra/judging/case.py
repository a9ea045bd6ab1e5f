"""One stored game, open for questions. Names are taken as people type them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from kanly.domain.catalogue import EVENTS
from kanly.domain.commands import Say
from kanly.domain.components.board import SANDTROUT, SHAI_HULUD
from kanly.domain.components.cards import CARDS
from kanly.domain.components.factions import LEADERS
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import NAMES, name
from kanly.domain.engine.events import Fact
from kanly.domain.game import Game
from kanly.domain.position import PHASES, Position
from kanly.domain.record import FINISHED
from kanly.domain.rules.pieces.territories import atlas
from kanly.domain.steps import Damaged, Step
from kanly.infra.judging.lookup import BadInput, look_up
from kanly.infra.store import Store, UnknownGame, decoded
from kanly.infra.store.packing import unpacked
from kanly.projections.log.entries import OPEN, Eyes, Filter, LogEntry, game_log
from kanly.projections.replay import phase_ends, undone_steps
from kanly.projections.seat.view_types import SeatView
from kanly.projections.seat.views import open_view, table_view
from kanly.projections.snapshots import restored

if TYPE_CHECKING:
    from kanly.projections.explain.step import Explanation
    from kanly.projections.explain.trace import Sighting
    from kanly.projections.log.battles import BattleRecap
    from kanly.projections.log.replay import Moment, Outline
    from kanly.projections.log.revealed import Disclosure

SPECTATOR = "spectator"


class Case:
    """The chain is checked at once, and the steps are decoded when first wanted; any moment is a quick fold away."""

    def __init__(self, store: Store, game: UUID) -> None:
        self.id, self._states, self._store = game, store.states(game), store
        if not self._states:
            raise UnknownGame(f"There is no game {game}.")
        self.now = self._from_snapshot() or self._fold(len(self._states))
        if not self.finished and has_lost_its_end(store, game):
            # A ruling would take the lost step's number, and so hide the loss.
            raise Damaged(game, len(self._states) + 1, "it is missing")

    @cached_property
    def steps(self) -> list[Step]:
        return list(decoded(self.id, self._states))

    @property
    def finished(self) -> bool:
        return self.now.record.status == FINISHED

    def step(self, number: int) -> Step:
        if not 1 <= number <= len(self.steps):
            raise BadInput(f"There is no step {number}: this game has steps 1 to {len(self.steps)}.")
        return self.steps[number - 1]

    def after(self, number: int) -> Game:
        """A game of the caller's own, as it stood after this step."""
        return self._fold(self.step(number).body.number)

    def position_after(self, number: int) -> Position:
        return self.after(number).position

    def before(self, number: int) -> Game:
        return self._fold(self.step(number).body.number - 1)

    def view_at(self, eyes: Eyes, turn: int, phase: str | None = None) -> tuple[SeatView, int]:
        """The table as a phase ended, or a whole turn, and the step in which that was. Setup is turn 0."""
        wanted = look_up("phase", phase, ("setup", *PHASES)) if phase else None
        ends = phase_ends(self.steps)
        found = [at for at in ends if at.turn == turn and wanted in (None, at.phase)]
        if not found or not (wanted or self.finished or turn < self.now.position.turn):
            what = f"{name(wanted)} of turn {turn}" if wanted else f"turn {turn}"
            raise BadInput(f"This game has no end of {what}: its last step is in turn {self.now.position.turn}.")
        number, before_the_end = ends[found[-1]]
        game = self.before(number)
        # The step often goes on into the next phase.
        game.fold(self.step(number), lambda events: events[:before_the_end])
        view = open_view(game) if eyes == OPEN else table_view(game, eyes)
        view.waiting_for, view.in_window = (), False
        return view, number

    def seat(self, typed: str) -> str:
        return look_up(
            "seat", typed, sorted(chair.faction for chair in self.now.record.chairs.values() if chair.faction)
        )

    def eyes(self, typed: str | None) -> Eyes:
        return None if typed in (None, SPECTATOR) else OPEN if typed == OPEN else self.seat(typed or "")

    def log(
        self, eyes: Eyes, wanted: Filter, whispers_of: Collection[str] = (), numbered: bool = False
    ) -> list[LogEntry]:
        """Until the game ends, only the open log numbers its steps: the gaps would show hidden ones."""
        numbered = numbered or self.finished or eyes == OPEN
        return list(game_log(self.steps, eyes, wanted, numbered, self._words(whispers_of)))

    def battles(self, eyes: Eyes, after: int = 0) -> list[BattleRecap]:
        """Those that were not yet over at this cursor."""
        from kanly.projections.log.battles import battle_recaps

        recaps = battle_recaps(self.steps, eyes, numbered=self.finished or eyes == OPEN)
        return [recap for recap in recaps if recap.end_cursor is None or recap.end_cursor > after]

    def outline(self) -> Outline:
        from kanly.projections.log.replay import outline

        return outline(self.now, self.steps, self._words())

    def moment(self, number: int, eyes: Eyes, whispers_of: Collection[str] = ()) -> Moment:
        from kanly.projections.log.replay import moment

        return moment(self.before(number), self.steps, eyes, self._words(whispers_of))

    def filter(
        self,
        turns: Sequence[int] = (),
        phases: Sequence[str] = (),
        types: Sequence[str] = (),
        factions: Sequence[str] = (),
        territories: Sequence[str] = (),
        cards: Sequence[str] = (),
    ) -> Filter:
        """Names may have commas between. An empty field, as a form sends it, is no condition."""
        facts = [type for type, kind in EVENTS.items() if issubclass(kind, Fact)]
        return Filter(
            tuple(turns),
            tuple(look_up("phase", each, ("setup", *PHASES)) for each in _split(phases)),
            tuple(look_up("event type", each, facts) for each in _split(types)),
            tuple(map(self.seat, _split(factions))),
            tuple(look_up("territory", each, atlas(self.now.position).places) for each in _split(territories)),
            tuple(look_up("card", each, [*CARDS, *LEADERS, SHAI_HULUD, SANDTROUT]) for each in _split(cards)),
        )

    def explain(self, number: int) -> Explanation:
        from kanly.projections.explain.step import explain

        explanation = explain(self.before(number), self.step(number))
        explanation.undone = number in undone_steps(self.steps)
        return explanation

    def trace(
        self, card: str | None = None, leader: str | None = None, spice: str | None = None, token: str | None = None
    ) -> list[Sighting]:
        from kanly.projections.explain import trace

        p = self.now.position
        match card, leader, spice, token:
            case str(), None, None, None:
                return trace.trace_card(self.steps, look_up("card", card or "", CARDS))
            case None, str(), None, None:
                return trace.trace_leader(self.steps, look_up("leader", leader or "", p.leaders))
            case None, None, str(), None:
                return trace.trace_spice(self.steps, FactionId(self.seat(spice or "")))
            case None, None, None, str():
                return trace.trace_token(self.steps, look_up("token", token or "", trace.tokens_in_play(p)))
        raise BadInput("Name just one thing to follow: a card, a leader, a seat's spice or a token.")

    def revealed_since(self, number: int) -> list[Disclosure]:
        from kanly.projections.log.revealed import disclosures

        return disclosures(self.steps, self.step(number).body.number)

    def _words(self, whispers_of: Collection[str] = ()) -> dict[str, str]:
        """Names and talk by their hashes, less the whispers of other seats."""
        words = self._store.words.read(self.id)
        for step in self.steps if words else ():
            command = step.body.command
            if isinstance(command, Say) and command.to and not {command.seat, command.to} & set(whispers_of):
                words.pop(command.digest, None)
        return words

    def _from_snapshot(self) -> Game | None:
        if any(row[0] != number for number, row in enumerate(self._states, 1)):
            return None
        # Read models can be dropped at any time.
        with suppress(PersistenceError):
            sql = f"SELECT {self._store.db.state} FROM snapshots WHERE game_id = ? AND steps = ?"
            if snapshot := self._store.db.value(sql, [str(self.id), len(self._states)]):
                return restored(self.id, snapshot, [unpacked(state) for _, state in self._states])
        return None

    def _fold(self, steps: int) -> Game:
        game = Game.blank(self.id)
        for step in self.steps[:steps]:
            game.fold(step)
        return game


def has_lost_its_end(store: Store, game: UUID) -> bool:
    """Whether a read model has seen more steps than the log now holds. Asked in this order, as both only grow."""
    from kanly.infra.follower import steps_followed

    return steps_followed(store, game) > store.lengths([game])[game]


def _split(fields: Sequence[str]) -> list[str]:
    # "La, La, La" is one card.
    parts = ([field] if field.strip().title() in NAMES.values() else field.split(",") for field in fields)
    return [each.strip() for part in parts for each in part if each.strip()]
