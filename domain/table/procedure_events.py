"""Events of what a table does about itself: calling the clock, proposals, and seats that change hands."""

from __future__ import annotations

from msgspec.structs import replace

from kanly.domain.engine.events import PUBLIC, secret
from kanly.domain.record import CLOSED, Clocks, Motion, Proposal, State
from kanly.domain.table.events import RecordFact


class TableClosed(RecordFact, frozen=True):
    """A lobby was closed, and its game will never start."""

    seen = PUBLIC
    reason: str = ""

    def keep(self, state: State) -> None:
        state.record.status = CLOSED


class ClockCalled(RecordFact, frozen=True):
    """A seat put the decisions that were awaited on a clock of so many seconds."""

    seen = PUBLIC
    faction: str
    seconds: int

    def keep(self, state: State) -> None:
        state.record.called_at = state.record.now


class ClocksChanged(RecordFact, frozen=True):
    """The table agreed on other clocks. They start afresh, with full banks."""

    seen = PUBLIC
    clocks: Clocks

    def keep(self, state: State) -> None:
        record = state.record
        record.options = record.options.with_clocks(self.clocks)
        record.clocks_running, record.overtime, record.banks_spent = {}, {}, []
        state.start_clocks_afresh()


class ProposalMade(RecordFact, frozen=True):
    """A seat asked for the table's consent, in place of any proposal that it had open."""

    seen = secret("step")
    faction: str
    number: int
    motion: Motion
    step: int = 0  # to which a take-back goes

    def keep(self, state: State) -> None:
        record = state.record
        record.proposals_made = self.number
        record.proposals[self.faction] = Proposal(self.number, self.faction, self.motion, (self.faction,), self.step)


class ProposalAgreed(RecordFact, frozen=True):
    """A seat agreed to the proposal that was made `by` another."""

    seen = PUBLIC
    faction: str
    by: str

    def keep(self, state: State) -> None:
        proposal = state.record.proposals[self.by]
        state.record.proposals[self.by] = replace(proposal, agreed=(*proposal.agreed, self.faction))


class ProposalClosed(RecordFact, frozen=True):
    """A proposal was carried, refused, withdrawn, or lapsed. `faction` gave the last word, if anybody did."""

    seen = PUBLIC
    by: str
    how: str
    faction: str | None = None

    def keep(self, state: State) -> None:
        del state.record.proposals[self.by]


class SeatVacated(RecordFact, frozen=True):
    """A seat is open to a substitute, whom `by` may invite."""

    seen = PUBLIC
    faction: str
    by: str

    def keep(self, state: State) -> None:
        state.record.vacancies[self.faction] = self.by


class SubstituteSeated(RecordFact, frozen=True):
    """A substitute took a seat. `name` is a salted hash."""

    seen = PUBLIC
    faction: str
    name: str

    def keep(self, state: State) -> None:
        record, chair = state.record, state.record.chair_of(self.faction)
        record.away.setdefault(self.faction, chair.name)
        chair.name = self.name
        record.vacancies.pop(self.faction, None)
        record.timeouts.pop(self.faction, None)


class PlayerCameBack(RecordFact, frozen=True):
    """A player took their seat back from a substitute."""

    seen = PUBLIC
    faction: str

    def keep(self, state: State) -> None:
        state.record.chair_of(self.faction).name = state.record.away.pop(self.faction)
        state.record.vacancies.pop(self.faction, None)
