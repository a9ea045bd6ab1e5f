"""Forces, moving between reserves, the board and the Tanks."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.forces import NO_FORCES, RESERVES, TANKS, Forces, Group, together, without
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.hooks import Notice, Question
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.position import FactionState, Position
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import at_home, atlas, forces_at, forces_in, is_neutral, present

# Where a No-Field token comes from and goes to.
NO_FIELD_SUPPLY = "no_field_supply"
FIGHTERS, ADVISORS, LOCKED_ADVISORS = "fighters", "advisors", "locked_advisors"

# The face-down No-Field token must be turned up now (NOFIELD-5).
UNCOVER: Notice[()] = Notice()
# A faction lost this many forces to this cause.
FORCES_LOST: Notice[FactionId, int, str] = Notice()
# A storm or an explosion has laid this territory waste.
LAID_WASTE: Notice[TerritoryId] = Notice()
# Does this faction escape a rule that kills all its forces in this place?
ESCAPES: Question[FactionId, TerritoryId, bool] = Question()


class ForcesTransfer(Fact, frozen=True):
    """`cause` names the source of the right to move them. `stance` is that of the whole group at `to`."""

    faction: FactionId
    taken: Group
    to: str
    cause: str
    stance: str = FIGHTERS

    def apply(self, p: Position) -> None:
        state = p.factions[self.faction]
        for place, forces in self.taken.items():
            add_forces(state, place, NO_FORCES - forces)
        add_forces(state, self.to, together(self.taken))
        if self.stance != FIGHTERS:
            state.advisors[territory_of(self.to)] = self.stance == LOCKED_ADVISORS


def second_homes_share(state: FactionState, change: Forces) -> Forces:
    """Elites go to a second home and the rest to the first. Each kind leaves from its own home first."""
    first = at_home(state, state.homes[0])
    return Forces(min(0, first.ordinary + change.ordinary), max(change.elite, -state.at_second_home.elite))


def ask_which_homes(ask: Ask, p: Position, faction: FactionId, taken: Group) -> Group:
    """Where reserves stand on two homes, the faction says how many of those taken come from the second."""
    state = p.factions[faction]
    if len(state.homes) < 2 or RESERVES not in taken:
        return taken
    forces, (first, second) = taken[RESERVES], state.homes
    least, most = (
        without(taken, {RESERVES: at_home(state, first)}).get(RESERVES, NO_FORCES),
        forces.at_most(state.at_second_home),
    )
    if least == most:
        return taken
    ordinary = ask.number(
        "ordinary_from_second", f"Ordinary forces from {name(second)}", least.ordinary, most.ordinary, optional=True
    )
    kept = ask.number(
        "elite_from_first",
        f"Elite forces from {name(first)}",
        forces.elite - most.elite,
        forces.elite - least.elite,
        optional=True,
    )
    share = Forces(ordinary, forces.elite - kept)
    return {home: part for home, part in ((first, forces - share), (second, share)) if part}


def first_reserves(p: Position, faction: FactionId, count: int) -> Group:
    """This many of the reserves, by where they stand: ordinary forces before elites, and the first home first."""
    state = p.factions[faction]
    wanted = state.reserves.cheapest(count)
    if not state.homes:
        return {RESERVES: wanted}
    first = wanted.at_most(at_home(state, state.homes[0]))
    return {home: part for home, part in zip(state.homes, (first, wanted - first), strict=False) if part}


def add_forces(state: FactionState, place: str, forces: Forces) -> None:
    if place == RESERVES:
        if len(state.homes) > 1:
            state.at_second_home += second_homes_share(state, forces)
        state.reserves += forces
    elif place in state.homes:
        state.reserves += forces
        if place != state.homes[0]:
            state.at_second_home += forces
    elif place == TANKS:
        state.tanks += forces
    elif place != NO_FIELD_SUPPLY:
        territory = territory_of(place)
        here = state.forces.setdefault(territory, {})
        here[place] = here[place] + forces if place in here else forces
        if not here[place]:
            del here[place]
            if not here:
                del state.forces[territory]
                state.advisors.pop(territory, None)


class ForcesPlaced(ForcesTransfer, frozen=True):
    """Forces were put on the board by something that is no entry."""

    seen = PUBLIC


class ForcesShipped(ForcesTransfer, frozen=True):
    """Forces were shipped."""

    seen = PUBLIC


class ForcesMoved(ForcesTransfer, frozen=True):
    """Forces went from one place on the board to another."""

    seen = PUBLIC


class ForcesKilled(ForcesTransfer, frozen=True):
    """Forces went to the Tanks."""

    seen = PUBLIC


class ForcesWithdrawn(ForcesTransfer, frozen=True):
    """Forces went from the board back to reserves."""

    seen = PUBLIC


class ForcesRevived(ForcesTransfer, frozen=True):
    """Forces came back from the Tanks to reserves."""

    seen = PUBLIC

    def apply(self, p: Position) -> None:
        super().apply(p)
        p.factions[self.faction].revived.elites += self.taken[TANKS].elite


def stance_of(p: Position, faction: FactionId, territory: TerritoryId) -> str:
    locked = p.factions[faction].advisors.get(territory)
    return FIGHTERS if locked is None else LOCKED_ADVISORS if locked else ADVISORS


def stance_on_landing(p: Position, faction: FactionId, territory: TerritoryId, coming_as: str) -> str:
    """ADV-1: what arrives takes the kind already there. Advisors alone, or in the Polar Sink, are fighters."""
    if territory in p.factions[faction].forces:
        stance = stance_of(p, faction, territory)
        return LOCKED_ADVISORS if (stance, coming_as) == (ADVISORS, LOCKED_ADVISORS) else stance
    return coming_as if coming_as != FIGHTERS and present(p, territory) and not is_neutral(p, territory) else FIGHTERS


def transfer(t: Table, event: ForcesTransfer) -> None:
    t.emit(event)
    t.unexamined.append(event)


def place(t: Table, rule: str, faction: FactionId, forces: Forces, to: str, cause: str) -> None:
    stance = stance_on_landing(t.p, faction, territory_of(to), FIGHTERS)
    transfer(t, ForcesPlaced(rule, faction, {RESERVES: forces}, to, cause, stance))


def kill(t: Table, rule: str, faction: FactionId, group: Group, cause: str) -> None:
    if group := uncovered(t, faction, group):
        transfer(t, ForcesKilled(rule, faction, group, TANKS, cause))
        FORCES_LOST.tell(t, faction, together(group).total, cause)


def kill_all(t: Table, rule: str, faction: FactionId, territory: TerritoryId, cause: str) -> None:
    if not ESCAPES.first(t.p, faction, territory):
        kill(t, rule, faction, forces_in(t.p, faction, territory), cause)


def withdraw(t: Table, rule: str, faction: FactionId, group: Group, cause: str) -> None:
    if group := uncovered(t, faction, group):
        transfer(t, ForcesWithdrawn(rule, faction, group, RESERVES, cause))


def destroy_spice(t: Table, rule: str, territory: TerritoryId, cause: str) -> None:
    for location in atlas(t.p).locations_in[territory]:
        pay(t, rule, location, BANK, t.p.spice.get(location, 0), cause)


def lay_waste(t: Table, rule: str, territory: TerritoryId, cause: str, spice_too: bool = True) -> None:
    """Everything in the territory is destroyed, whoever it belongs to."""
    for faction in present(t.p, territory):
        kill_all(t, rule, faction, territory, cause)
    if spice_too:
        destroy_spice(t, rule, territory, cause)
    LAID_WASTE.tell(t, territory)


def revivable(p: Position, faction: FactionId) -> Forces:
    """The Tanks, with no more elites than may still return this turn by any means (REV-4)."""
    state, elite = p.factions[faction], FACTIONS[faction].elite
    if elite is None or elite.revivals_per_turn is None or not p.rules.advanced:
        return state.tanks
    allowed = max(0, elite.revivals_per_turn - state.revived.elites)
    return Forces(state.tanks.ordinary, min(state.tanks.elite, allowed))


def revive(t: Table, rule: str, faction: FactionId, forces: Forces, cause: str) -> None:
    if forces:
        transfer(t, ForcesRevived(rule, faction, {TANKS: forces}, RESERVES, cause))


def uncovered(t: Table, faction: FactionId, group: Group) -> Group:
    """The group, with a No-Field token in it turned into the forces it stood for."""
    real = {}
    for where, forces in group.items():
        if forces.no_field:
            before = forces_at(t.p, faction, where)
            UNCOVER.tell(t)
            forces += forces_at(t.p, faction, where) - before
        if forces:
            real[where] = forces
    return real
