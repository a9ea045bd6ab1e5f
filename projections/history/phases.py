"""The rows of `phases`, `phase_factions`, `phase_forces` and `phase_spice`: the table as each phase ended."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from typing import Annotated as Col

from kanly.domain.components.homeworlds import WORLDS
from kanly.domain.components.ids import LeaderId
from kanly.domain.engine.events import Event
from kanly.domain.position import LeaderState, Position
from kanly.domain.rules.pieces.leaders import holder
from kanly.projections.history.schema import Flag, Happening, flag
from kanly.projections.history.tally import Tally, Watcher, When
from kanly.projections.replay import MAY_END_A_PHASE, ends_a_phase

Ended = Col[str, "The phase that ended, or `setup`."]


class PhaseRow(Happening):
    """One row for each phase that ended, and for the one in which the game did.

    The three tables below hold the pieces as they stood then, just before event `seq`. The same step often goes on
    into the next phase. Join them with `USING (game_id, turn, phase)`.
    """

    table = "phases"
    phase: Ended
    storm: Col[int, "The storm's sector; 0 in setup."]
    first_player: Col[str | None, "The first faction in storm order."]


class PhaseFactionRow(Happening):
    """One row for each faction at the end of each phase. Its lists are sorted, with commas between."""

    table, key = "phase_factions", ("game_id", "seq", "faction")
    phase: Ended
    faction: Col[str, "The faction."]
    ally: Col[str | None, "Its ally."]
    spice: Col[int, "The spice behind its shield."]
    waiting_spice: Col[int, "The spice in front of it, such as bribes."]
    cards: Col[int, "How many treachery cards it held."]
    hand: Col[str, "Those cards."]
    leaders: Col[str, "The living leaders that it held, captives and gholas included."]
    dead_leaders: Col[str, "Its leaders in the Tanks."]
    on_board: Col[int, "Its forces on the board, elites included. A face-down No-Field token is none."]
    reserves: Col[int, "Its forces in reserve, which is on its own Homeworlds, elites included."]
    reserve_elites: Col[int, "How many of those were elite."]
    tanks: Col[int, "Its forces in the Tanks, elites included."]
    tank_elites: Col[int, "How many of those were elite."]


class PhaseForcesRow(Happening):
    """One row for each stack of forces on the board, or on a foreign Homeworld, at the end of each phase."""

    table, key = "phase_forces", ("game_id", "seq", "faction", "location")
    phase: Ended
    faction: Col[str, "Whose forces."]
    territory: Col[str, "Where."]
    location: Col[str, "The territory with its sector."]
    forces: Col[int, "How many, elites included."]
    elites: Col[int, "How many of them were elite."]
    no_field: Col[int | None, "The value of a face-down No-Field token there, which `forces` leaves out."]
    advisors: Col[Flag, "They were advisors."]


class PhaseSpiceRow(Happening):
    """One row for each heap of spice on the board at the end of each phase."""

    table, key = "phase_spice", ("game_id", "seq", "location")
    phase: Ended
    location: Col[str, "The territory with its sector."]
    spice: Col[int, "How much."]


def _discs(p: Position) -> dict[tuple[str | None, bool], str]:
    """By faction, and whether they are dead."""
    discs: dict[tuple[str | None, bool], list[str]] = {}
    for leader, disc in sorted(p.leaders.items()):
        discs.setdefault((disc.keeper if disc.dead else holder(p, leader), disc.dead), []).append(leader)
    return {whose: ",".join(leaders) for whose, leaders in discs.items()}


class Phases(Tally):
    rows = (PhaseRow, PhaseFactionRow, PhaseForcesRow, PhaseSpiceRow)
    _leaders: Mapping[LeaderId, LeaderState] = {}
    _discs: Mapping[tuple[str | None, bool], str] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return dict.fromkeys(MAY_END_A_PHASE, self._ended)

    def _ended(self, event: Event, p: Position, when: When) -> None:
        if not ends_a_phase(event):
            return
        add, at = self.add, (*when, p.phase)
        add(PhaseRow(*at, p.storm, p.storm_order[0] if p.storm else None))
        for location, amount in p.spice.items():
            add(PhaseSpiceRow(*at, location, amount))
        # Leaders seldom change hands, and sorting them into lists would be half of the work.
        if p.leaders != self._leaders:
            self._leaders, self._discs = {leader: copy(disc) for leader, disc in p.leaders.items()}, _discs(p)
        discs = self._discs
        for faction, state in p.factions.items():
            on_board = 0
            for territory, here in state.forces.items():
                advisors = flag(territory in state.advisors)
                for location, heap in here.items():
                    forces, token = heap.ordinary + heap.elite, p.no_field if heap.no_field else None
                    add(PhaseForcesRow(*at, faction, territory, location, forces, heap.elite, token, advisors))
                    on_board += forces * (territory not in WORLDS)
            living, dead = discs.get((faction, False), ""), discs.get((faction, True), "")
            held = (state.spice, sum(state.waiting_spice.values()), len(state.hand), ",".join(state.hand))
            off_board = (state.reserves.total, state.reserves.elite, state.tanks.total, state.tanks.elite)
            add(PhaseFactionRow(*at, faction, state.ally, *held, living, dead, on_board, *off_board))
