"""Tupile, whose high side is the penalty (HW-65 to HW-67)."""

from __future__ import annotations

from kanly.domain.components.cards import WORTHLESS
from kanly.domain.components.factions import CHOAM
from kanly.domain.components.homeworlds import TUPILE
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import BETWEEN_STAGES, standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.worlds import (
    Homeworlds,
    OccupierChanged,
    at_war_over_a_world,
    is_high,
    is_low,
    occupier,
    occupier_and_ally,
)
from kanly.domain.position import Position
from kanly.domain.rules.over_the_limit import DiscardDown
from kanly.domain.rules.phases.battle.weapons import DEFENSES, WEAPONS
from kanly.domain.rules.pieces.alliances import AllianceEnded, with_ally
from kanly.domain.rules.pieces.cards import HAND_LIMIT, UNSALABLE
from kanly.domain.rules.pieces.effects import Shown

COUNTED = {"weapons": WEAPONS, "defenses": DEFENSES}


@UNSALABLE.of(HOMEWORLDS)
def worthless_cards_stay(p: Position, faction: FactionId, card: CardId) -> bool | None:
    return True if faction == CHOAM and card in WORTHLESS and is_high(p, TUPILE) else None


class FactionLookedInto(Fact, frozen=True):
    """CHOAM asked for a faction's spice, and for its number of `weapons` or of `defenses`."""

    seen = PUBLIC
    faction: FactionId
    counted: str

    def apply(self, p: Position) -> None:
        Homeworlds.to_change(p).asked += (self.faction,)


@standing(HOMEWORLDS)
def tupile_ask(p: Position, seat: FactionId) -> Prompt | None:
    if seat != CHOAM or not is_low(p, TUPILE) or occupier(p, TUPILE):
        return None
    asked = Homeworlds.of(p).asked
    factions = [other for other in p.others(CHOAM) if other not in asked and at_war_over_a_world(p, CHOAM, other)]

    def form(ask: Ask) -> None:
        faction = ask.one_of("faction", "Which faction", "faction", factions)
        counted = ask.one_of("count", "What to count", "word", list(COUNTED))
        t, state = ask.commit(), p.factions[faction]
        answer = (f"{state.spice} spice", f"{sum(card in COUNTED[counted] for card in state.hand)} {counted}")
        t.emit(FactionLookedInto("HW-66", faction, counted))
        t.emit(Shown("HW-66", (CHOAM, faction), "accounts", faction, answer))

    text = "Learn a faction's spice, and how many weapons or defenses it holds"
    return Prompt(seat, "tupile_ask", text, "HW-66", form) if factions else None


@HAND_LIMIT.of(HOMEWORLDS)
def a_place_more(p: Position, faction: FactionId) -> int | None:
    return 1 if faction in occupier_and_ally(p, TUPILE) else None


@BETWEEN_STAGES.of(HOMEWORLDS)
def tupile_place_lost(t: Table) -> Frame | None:
    p, losers = t.p, set[FactionId]()
    for event in t.unexamined:
        if isinstance(event, OccupierChanged) and event.world == TUPILE and event.previous:
            losers.update(with_ally(p, event.previous))
        elif isinstance(event, AllianceEnded) and occupier(p, TUPILE) in (event.faction, event.ally):
            losers.update((event.faction, event.ally))
    return DiscardDown(tuple(sorted(losers)), "HW-67") if losers else None
