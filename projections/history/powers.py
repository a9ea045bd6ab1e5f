"""The rows of `advantage_uses`."""

from __future__ import annotations

from collections.abc import Callable

from kanly.domain.engine.events import Event
from kanly.domain.position import Position
from kanly.domain.rules.karama import AdvantageCancelled, AdvantageDeclared
from kanly.projections.history.rows import AdvantageUseRow
from kanly.projections.history.schema import Row
from kanly.projections.history.tally import Tally, Watcher, When


class AdvantageUses(Tally):
    rows = (AdvantageUseRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.by_frame: dict[int, AdvantageUseRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return {AdvantageDeclared: self._declared, AdvantageCancelled: self._cancelled}

    def _declared(self, event: AdvantageDeclared, p: Position, when: When) -> None:
        row = self.by_frame[p.stack[-1].serial] = AdvantageUseRow(*when, event.advantage, event.faction)
        self.add(row)

    def _cancelled(self, event: AdvantageCancelled, p: Position, when: When) -> None:
        # The Karama window is the child of the frame that declared the use.
        if row := self.by_frame.get(p.stack[-2].serial):
            row.cancelled_by = event.by
