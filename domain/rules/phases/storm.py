"""Phase 1: the storm (STORM-1 to STORM-7)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.board.places import territory_of
from kanly.domain.components.board import SECTORS
from kanly.domain.components.forces import Group
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, again, decision, go, stage
from kanly.domain.engine.hooks import Moment
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import SecretEach
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.pieces.forces import LAID_WASTE, kill
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import atlas, is_sheltered

# Before the dials or the storm card.
STORM_OPENS: Moment[Storm] = Moment()
# The distance is public and the storm has yet to move (STORM-4). Not on turn 1.
STORM_ANNOUNCED: Moment[Storm] = Moment()
# The storm has moved and has yet to kill. A provider that deals with some forces adds them to `spared`.
STORM_STRIKES: Moment[Storm] = Moment()
STORM_PASSED: Moment[Storm] = Moment()


class StormDialed(Fact, frozen=True):
    """A faction sealed its storm dial."""

    seen = secret("dial", to=("faction",))
    faction: FactionId
    dial: int

    def apply(self, p: Position) -> None:
        storm = p.frame(Storm)
        storm.dials = storm.dials | {self.faction: self.dial}


class StormDistanceSet(Fact, frozen=True):
    """How far the storm will move, `by` the dials, the storm card or Weather Control."""

    seen = PUBLIC
    distance: int
    by: str
    dials: dict[str, int] = {}

    def apply(self, p: Position) -> None:
        p.frame(Storm).distance, p.storm_card = self.distance, None


class StormMoved(Fact, frozen=True):
    """The storm came to rest on a sector, and with that the storm order changed."""

    seen = PUBLIC
    sector: int
    hit: tuple[int, ...]
    order: tuple[FactionId, ...]

    def apply(self, p: Position) -> None:
        p.storm, p.storm_order = self.sector, self.order
        p.frame(Storm).hit = self.hit


def storm_order(p: Position, sector: int) -> tuple[FactionId, ...]:
    """GEN-5: a circle in the storm's own sector has been passed."""
    return tuple(sorted(p.seats, key=lambda faction: (p.factions[faction].circle - sector - 1) % SECTORS))


class Storm(Frame):
    shown = "Storm"
    dials: Annotated[
        dict[str, int], SecretEach(lambda p, faction, dial: (faction,), afresh=lambda p, faction: (1, 2, 3))
    ] = {}
    distance: int = 0
    # A card has set the distance in place of the dials or the storm card.
    controlled: bool = False
    hit: tuple[int, ...] = ()
    spared: tuple[tuple[str, str], ...] = ()  # faction and territory

    def path(self, p: Position) -> tuple[int, ...]:
        if p.turn == 1:
            return (self.distance % SECTORS + 1,)
        return tuple((p.storm + step) % SECTORS + 1 for step in range(self.distance))

    def exposed(self, p: Position) -> list[str]:
        now = atlas(p)
        return [
            location
            for sector in self.hit or self.path(p)
            for location in now.in_sector[sector]
            if not is_sheltered(p, now.place_of(location))
        ]

    def caught(self, p: Position, faction: FactionId) -> Group:
        """The faction's forces that this storm will kill, as things stand."""
        forces = p.factions[faction].forces
        now, hit = atlas(p), self.hit or self.path(p)
        return {
            location: heap
            for territory in sorted(forces)
            for location, heap in sorted(forces[territory].items())
            if now.sector_of[location] in hit
            and not is_sheltered(p, now.places[territory])
            and (faction, territory) not in self.spared
        }

    @stage
    def opening(self, t: Table) -> Next:
        return STORM_OPENS.run(t, self)

    @stage
    def storm_card(self, t: Table) -> Next:
        if t.p.storm_card is None:
            return None
        t.emit(StormDistanceSet("STORM-3", t.p.storm_card, "card"))
        return go("announced")

    @decision
    def dialing(self, p: Position) -> Waiting:
        # Until a battle is fought, the wheels stay with the two circles either side of Storm Start.
        dialers = p.dialers or (p.seats[0], p.seats[-1])
        return [_dial(p, faction) for faction in dialers if faction not in self.dials]

    @stage
    def reveal_dials(self, t: Table) -> Next:
        t.emit(StormDistanceSet(_dial_rule(t.p), sum(self.dials.values()), "dials", self.dials))
        return None

    @stage
    def announced(self, t: Table) -> Next:
        return STORM_ANNOUNCED.run(t, self) if t.p.turn > 1 else None

    @stage
    def move(self, t: Table) -> Next:
        hit = self.path(t.p)
        sector = hit[-1] if hit else t.p.storm
        t.emit(StormMoved("STORM-1" if t.p.turn == 1 else "STORM-5", sector, hit, storm_order(t.p, sector)))
        return None

    @stage
    def strikes(self, t: Table) -> Next:
        return STORM_STRIKES.run(t, self) if self.hit else go("passed")

    @stage
    def losses(self, t: Table) -> Next:
        p = t.p
        for faction in p.storm_order:
            kill(t, "STORM-6", faction, self.caught(p, faction), "storm")
        for sector in self.hit:
            for location in atlas(p).in_sector[sector]:
                if location in p.spice:
                    pay(t, "STORM-6", location, BANK, p.spice[location], "storm")
        for territory in sorted({territory_of(location) for location in self.exposed(p)}):
            LAID_WASTE.tell(t, territory)
        return None

    @stage
    def passed(self, t: Table) -> Next:
        return STORM_PASSED.run(t, self)


def _dial_rule(p: Position) -> str:
    return "STORM-1" if p.turn == 1 else "STORM-2"


def _dial(p: Position, faction: FactionId) -> Prompt:
    least, most = (0, 20) if p.turn == 1 else (1, 3)

    def form(ask: Ask) -> Next:
        dial = ask.number("dial", "Sectors", least, most)
        ask.commit().emit(StormDialed(ask.rule, faction, dial))
        return again()

    return Prompt(
        faction, "dial_storm", "Dial the storm in secret. It moves by the sum of two dials.", _dial_rule(p), form
    )
