"""The rows of `nexus_cards`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated as Col

from kanly.domain.engine.events import Event
from kanly.domain.modules.nexus_cards.deck import NexusCardDiscarded, NexusCardDrawn
from kanly.domain.modules.nexus_cards.playing import NexusCardPlayed
from kanly.domain.position import Position
from kanly.projections.declare import TALLIES
from kanly.projections.history.schema import Happening, Row
from kanly.projections.history.tally import Tally, Watcher, When


class NexusCardRow(Happening):
    """One row for each Nexus card that was drawn, with what became of it."""

    table = "nexus_cards"
    faction: Col[str, "Who drew it."]
    card: Col[str, "The faction on its face."]
    fate: Col[str, "`played`, given up as its holder `allied`, `replaced` by a new draw, or `kept` to the end."] = (
        "kept"
    )
    mode: Col[str | None, "If it was played: `betrayal`, `cunning` or `secret_ally`."] = None
    played_for: Col[str | None, "If it was played: the use, such as `stop_voice`."] = None
    left_seq: Col[int | None, "The row of `events` at which it left."] = None
    left_turn: Col[int | None, "The turn in which it left."] = None


class NexusCardLives(Tally):
    rows = (NexusCardRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.held: dict[str, NexusCardRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return {NexusCardDrawn: self._drawn, NexusCardDiscarded: self._left, NexusCardPlayed: self._left}

    def _drawn(self, event: NexusCardDrawn, p: Position, when: When) -> None:
        row = self.held[event.faction] = NexusCardRow(*when, event.faction, event.nexus_card)
        self.add(row)

    def _left(self, event: NexusCardDiscarded, p: Position, when: When) -> None:
        if (row := self.held.pop(event.faction, None)) is None:
            return
        row.left_seq, row.left_turn = when[1], p.turn
        if isinstance(event, NexusCardPlayed):
            row.fate, row.mode, row.played_for = "played", event.mode, event.use
        else:
            row.fate = "allied" if p.factions[event.faction].ally else "replaced"


TALLIES.add(nexus_cards=NexusCardLives)
