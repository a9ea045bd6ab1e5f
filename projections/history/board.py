"""The rows of `arrivals` and `stronghold_control`."""

from __future__ import annotations

from collections.abc import Callable

from kanly.domain.engine.events import Event
from kanly.domain.engine.frames import FrameOpened
from kanly.domain.modules.factions.ecaz.ambassadors import Ambassador
from kanly.domain.modules.factions.moritani.terror import Terror, token_in
from kanly.domain.position import Position
from kanly.domain.rules.phases.arrival import Arrival, ArrivalRecorded
from kanly.domain.rules.phases.mentat_pause import ControlCounted
from kanly.projections.history.rows import ArrivalRow, ControlRow
from kanly.projections.history.schema import Row, flag
from kanly.projections.history.tally import Tally, Watcher, When


class Arrivals(Tally):
    rows = (ArrivalRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.by_frame: dict[int, ArrivalRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return {ArrivalRecorded: self._recorded, FrameOpened: self._met}

    def _recorded(self, event: ArrivalRecorded, p: Position, when: When) -> None:
        *earlier, arrival = (frame for frame in p.stack if isinstance(frame, Arrival))
        row = self.by_frame[arrival.serial] = ArrivalRow(
            *when,
            entrant=event.entrant,
            territory=arrival.territory,
            location=event.to,
            source=event.source,
            forces=event.forces,
            elites=arrival.forces.elite,
            no_field=p.no_field if arrival.forces.no_field else None,
            advisors=flag(event.advisors),
            off_planet=flag(event.off_planet),
            depth=len(earlier),
        )
        self.add(row)

    def _met(self, event: FrameOpened, p: Position, when: When) -> None:
        frame = event.frame
        if type(frame) is Ambassador and (row := self.by_frame.get(p.stack[-1].serial)):
            row.ambassador_met = frame.token
        elif type(frame) is Terror and (row := self.by_frame.get(p.stack[-1].serial)):
            row.terror_met = token_in(p, frame.territory)


class Control(Tally):
    rows = (ControlRow,)

    def watchers(self) -> dict[type[Event], Watcher]:
        return {ControlCounted: self._counted}

    def _counted(self, event: ControlCounted, p: Position, when: When) -> None:
        for stronghold, faction in event.control.items():
            self.add(ControlRow(*when, stronghold, faction, p.factions[faction].ally))
