"""The Juice of Sapho (CACHE-7, CACHE-8)."""

from __future__ import annotations

from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.richese_cache import CACHE_DECK
from kanly.domain.modules.cards.richese_cache.battle_cards import leads_in_storm_order
from kanly.domain.position import Position
from kanly.domain.rules.phases.auction import Auction
from kanly.domain.rules.phases.battle.battle import PLANS_REVEALED, TIES_SETTLED, Battle
from kanly.domain.rules.phases.order import BEFORE_ANYONE_ACTS, GOES_FIRST, GOES_LAST, InOrder
from kanly.domain.rules.pieces.cards import (
    can_play,
    play_card,
)
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.windows import Window, WindowKind

SAPHO = CardId("juice_of_sapho")


class TiesWonBy(Fact, frozen=True):
    """This side now counts as the aggressor, and wins a tie."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.fight.wins_ties = self.faction


def _jump_the_queue(t: Table, seat: FactionId, place: str, frame: InOrder) -> None:
    play_card(t, "CACHE-7", seat, SAPHO)
    t.emit(EffectBegan("CACHE-8", place, frame.lasts, seat, frame.queue))


class SaphoOrderWindow(Window):
    shown = "Response window: Juice of Sapho, to go first or last"
    terms = WindowKind(
        "sapho_order",
        "Juice of Sapho, to go first or last",
        "CACHE-7",
        (SAPHO,),
        routine=True,
        booked_in=("bidding", "shipment_movement", "battle"),
        module=CACHE_DECK,
    )

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        place = ask.one_of("place", "Your place in the order", "action", (GOES_FIRST, GOES_LAST))
        _jump_the_queue(ask.commit(), seat, place, p.frame(InOrder))
        return None


@BEFORE_ANYONE_ACTS.of(CACHE_DECK)
def sapho_order(t: Table, frame: InOrder) -> Frame | None:
    to_come = frame.still_to_come(t.p)
    return SaphoOrderWindow().offer(t, [seat for seat in t.p.storm_order if seat in to_come])


@standing(CACHE_DECK)
def juice_of_sapho(p: Position, seat: FactionId) -> Prompt | None:
    if not can_play(p, seat, SAPHO):
        return None
    queues = {each.queue: each for each in p.stack if isinstance(each, InOrder) and each.may_go_last(p, seat)}

    def form(ask: Ask) -> None:
        queue = ask.one_of("order", "Go last in", "queue", list(queues))
        _jump_the_queue(ask.commit(), seat, GOES_LAST, queues[queue])
        queues[queue].step_back(ask.commit(), seat)

    about = p.lot_label if Auction.queue in queues else p.phase
    return Prompt(seat, SAPHO, "Play the Juice of Sapho to go last", "CACHE-7", form, about=about) if queues else None


class SaphoTieWindow(Window):
    shown = "Response window: Juice of Sapho, to be the aggressor"
    terms = WindowKind("sapho_ties", "Juice of Sapho, to win a tie", "CACHE-8", (SAPHO,), module=CACHE_DECK)

    def admits(self, p: Position, seat: FactionId) -> bool:
        return p.fight.led_by(seat) is not None and seat != p.fight.wins_ties

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        play_card(t, "CACHE-7", seat, SAPHO)
        t.emit(TiesWonBy("CACHE-8", seat))
        return None


@PLANS_REVEALED.of(CACHE_DECK)
def sapho_ties(t: Table, battle: Battle) -> Frame | None:
    if t.p.has(TIES_SETTLED):
        return None
    return SaphoTieWindow().offer(t, [lead for lead in leads_in_storm_order(t.p) if lead != t.p.fight.wins_ties])
