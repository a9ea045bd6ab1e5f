"""Following one game: only its public outline while it runs, and all its rows when it finishes."""

from __future__ import annotations

import zlib
from uuid import UUID

from msgspec.structs import astuple

from kanly.domain.game import Game
from kanly.domain.record import State
from kanly.domain.steps import Step
from kanly.domain.table.events import GameFinished, RecordFact
from kanly.projections.history.fold import Rows, rows_of
from kanly.projections.history.outline import Outline
from kanly.projections.history.rows import GameRow


class HistoryProjector:
    """Whether a step is rewound is known only at the end, so the steps wait here and are folded once."""

    def __init__(self, game: UUID) -> None:
        self._game = game
        self._outline = Outline(str(game), State())
        self._row: GameRow | None = None
        self._new: list[Step] = []
        self._earlier: _Packed | None = None
        # The game at its end, once its rows have been taken.
        self.ended: Game | None = None

    def add(self, step: Step) -> None:
        self._new.append(step)

    def take(self) -> Rows:
        """The rows that are new since the last call. A row of `games` takes the place of the last one."""
        new, self._new = self._new, []
        if not new:
            return {}
        if any(type(event) is GameFinished for event in new[-1].body.events):
            earlier, self._earlier = self._earlier.steps(self._game) if self._earlier else [], None
            rows = rows_of(earlier + new, game := Game.blank(self._game))
            self.ended = game
            return rows
        self._earlier = self._earlier or _Packed()
        for step in new:
            self._earlier.add(step)
            self._follow(step)
        # Writing the row only when it changes keeps even the database's own bookkeeping from counting hidden steps.
        before, self._row = self._row, self._outline.public_row()
        return {} if self._row == before else {"games": [astuple(self._row)]}

    def _follow(self, step: Step) -> None:
        state = self._outline.state
        state.record.now = step.body.at
        for event in step.body.events:
            if isinstance(event, RecordFact):
                if type(event) in Outline.NOTED:
                    self._outline.note(event)
                event.keep(state)


class _Packed:
    """A running game's steps, compressed: decoded, those of a few hundred live tables would take gigabytes."""

    def __init__(self) -> None:
        self._packer = zlib.compressobj(level=1, wbits=13, memLevel=5)
        self._bytes = bytearray()

    def add(self, step: Step) -> None:
        self._bytes += self._packer.compress(step.line() + b"\n")

    def steps(self, game: UUID) -> list[Step]:
        lines = zlib.decompress(self._bytes + self._packer.flush()).splitlines()
        return [Step.from_line(game, number, line) for number, line in enumerate(lines, 1)]
