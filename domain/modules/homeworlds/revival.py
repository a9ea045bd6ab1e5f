"""What the worlds do in Charity and Revival (HW-9, HW-10, HW-49, HW-51, HW-52, HW-59, HW-62, HW-63)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from kanly.domain.components.factions import EMPEROR, FREMEN, IXIANS, TLEILAXU
from kanly.domain.components.forces import RESERVES, Forces, together
from kanly.domain.components.homeworlds import IX, SALUSA_SECUNDUS, SOUTHERN_HEMISPHERE, TLEILAX
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.hooks import BETWEEN_STAGES
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck.ghola import GHOLA
from kanly.domain.modules.factions.tleilaxu.tanks import FREE_REVIVAL_EARNED
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.shipping import foreign_worlds, world_bars
from kanly.domain.modules.homeworlds.worlds import home_is_low, is_high, is_low
from kanly.domain.position import PHASE, TURN, Position
from kanly.domain.rules.phases.arrival import bring_in
from kanly.domain.rules.phases.charity import CHARITY_GIVEN
from kanly.domain.rules.phases.movement import ally_bars
from kanly.domain.rules.phases.revival import REVIVAL_MADE
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms
from kanly.domain.rules.phases.routes import shipping_bars
from kanly.domain.rules.phases.turn import PHASE_OPENS, Turn
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.forces import ForcesRevived, revive
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import atlas, on_board, storm_bars
from kanly.domain.rules.powers import DECLINE, USE, decline

SUBOIDS_FOR_A_CYBORG = 2
SENT_FROM_TLEILAX = "sent_from_tleilax"


@CHARITY_GIVEN.of(HOMEWORLDS)
def extra_charity(t: Table, faction: FactionId, amount: int) -> None:
    if amount and home_is_low(t.p, faction):
        pay(t, "HW-10", BANK, faction, 1, "low_world")


@REVIVAL_TERMS.of(HOMEWORLDS)
def world_revival(p: Position, terms: Terms) -> None:
    terms.free += home_is_low(p, terms.faction)
    if terms.faction == EMPEROR and is_low(p, SALUSA_SECUNDUS):
        terms.elites_come_free = False
    if terms.faction == IXIANS and is_high(p, IX):
        terms.chooses_the_free = True


@REVIVAL_TERMS.of(HOMEWORLDS)
def limit_covers_the_free(p: Position, terms: Terms) -> None:
    terms.limit = max(terms.limit, terms.free)


@REVIVAL_MADE.of(HOMEWORLDS)
def suboids_with_cyborgs(t: Table, faction: FactionId, free: Forces, paid: Forces) -> None:
    if faction == IXIANS and is_high(t.p, IX):
        suboids = Forces(SUBOIDS_FOR_A_CYBORG * paid.elite).at_most(t.p.factions[IXIANS].tanks)
        revive(t, "HW-59", IXIANS, suboids, IX)


class FreeRevivalsUnpaid(Fact, frozen=True):
    """Tleilax was low as Revival began, so in this phase these factions' free revivals earn the Tleilaxu nothing."""

    seen = PUBLIC
    factions: tuple[FactionId, ...]

    def apply(self, p: Position) -> None:
        for faction in self.factions:
            p.effects.setdefault(f"{FREE_REVIVAL_EARNED}/{faction}/", PHASE)


@PHASE_OPENS.of(HOMEWORLDS)
def tleilax_earns_nothing(t: Table, turn: Turn) -> None:
    if t.p.phase == "revival" and is_low(t.p, TLEILAX):
        t.emit(FreeRevivalsUnpaid("HW-63", tuple(t.p.others(TLEILAXU))))


class SendRevived(Frame):
    """Forces that have just been revived may go straight on, free. That is no shipment."""

    rule: ClassVar[str]
    source: ClassVar[str]
    faction: FactionId
    forces: Forces
    is_entry: bool = True

    def destinations(self, p: Position) -> tuple[Sequence[str], dict[str, Bar]]:
        raise NotImplementedError

    def sent(self, t: Table) -> None:
        """The forces are about to go."""

    @decision
    def choose(self, p: Position) -> Waiting:
        faction, (places, barred) = self.faction, self.destinations(p)
        places = [each for each in places if each not in barred]
        ready = self.forces.at_most(p.factions[faction].reserves)

        def form(ask: Ask) -> Next:
            if ask.action(DECLINE, USE) == DECLINE:
                return decline(ask, faction, "place_revived")
            to = ask.one_of("to", "To", "location", places, blocked=barred)
            forces = together(ask.forces("forces", "Forces", {RESERVES: ready}))
            t = ask.commit()
            self.sent(t)
            arrival = bring_in(t, self.rule, faction, forces, to, self.source)
            return arrival if self.is_entry else None

        text = "Send any of the forces that you have just revived straight on, free?"
        return Prompt(faction, "place_revived", text, self.rule, form) if places and ready else None


class SendFedaykin(SendRevived):
    shown = "The Fremen may place their revived Fedaykin"
    rule, source = "HW-51", SOUTHERN_HEMISPHERE

    def destinations(self, p: Position) -> tuple[Sequence[str], dict[str, Bar]]:
        return [location for each in on_board(p, FREMEN) for location in atlas(p).locations_in[each]], storm_bars(p)


@BETWEEN_STAGES.of(HOMEWORLDS)
def fedaykin_return(t: Table) -> Frame | None:
    for event in t.unexamined:
        if isinstance(event, ForcesRevived) and event.faction == FREMEN and is_high(t.p, SOUTHERN_HEMISPHERE):
            fedaykin = Forces(elite=together(event.taken).elite)
            return SendFedaykin(FREMEN, fedaykin, is_entry=event.cause != GHOLA) if fedaykin else None
    return None


class SendFromTleilax(SendRevived):
    shown = "The Tleilaxu may send the forces that they revived free"
    rule, source = "HW-62", TLEILAX

    def destinations(self, p: Position) -> tuple[Sequence[str], dict[str, Bar]]:
        barred = shipping_bars(p, TLEILAXU) | ally_bars(p, TLEILAXU) | world_bars(p, TLEILAXU)
        return (*atlas(p).landings(TLEILAXU), *foreign_worlds(p, TLEILAXU)), barred

    def sent(self, t: Table) -> None:
        t.emit(EffectBegan(self.rule, SENT_FROM_TLEILAX, TURN, TLEILAXU))


class RevivedFreeOnTleilax(Fact, frozen=True):
    """The Tleilaxu revived these forces free while Tleilax was high, and so may send them on."""

    seen = PUBLIC
    count: int


@REVIVAL_MADE.of(HOMEWORLDS)
def free_on_tleilax(t: Table, faction: FactionId, free: Forces, paid: Forces) -> None:
    if faction == TLEILAXU and free and is_high(t.p, TLEILAX) and not t.p.has(SENT_FROM_TLEILAX, TLEILAXU):
        t.emit(revived := RevivedFreeOnTleilax("HW-62", free.total))
        t.unexamined.append(revived)


@BETWEEN_STAGES.of(HOMEWORLDS)
def tleilaxu_set_out(t: Table) -> Frame | None:
    count = sum(event.count for event in t.unexamined if isinstance(event, RevivedFreeOnTleilax))
    return SendFromTleilax(TLEILAXU, Forces(count)) if count else None
