"""What the worlds do when cards are sold (HW-42, HW-46, HW-47, HW-58, HW-61, HW-70)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.factions import EMPEROR, HARKONNEN, RICHESE
from kanly.domain.components.homeworlds import CALADAN, GIEDI_PRIME, IX, KAITAIN, RICHESE_WORLD
from kanly.domain.components.ids import NO_FACTION, FactionId
from kanly.domain.engine.frames import Frame, Next, decision, stage
from kanly.domain.engine.hooks import instead_of
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import EVERYONE, Secret
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.emperor import CARD_INCOME
from kanly.domain.modules.factions.harkonnen import BonusCard
from kanly.domain.modules.factions.ixians.technology import Inspection
from kanly.domain.modules.factions.richese.auctions import CACHE_PICKER
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.worlds import is_high, is_low, occupier, occupier_and_ally
from kanly.domain.position import CACHE, Position
from kanly.domain.rules.phases.auction import (
    CARD_BOUGHT,
    LOT_OPENS,
    TO_PASS_ON,
    Auction,
    LotSeen,
    Purchase,
    card_on_sale,
)
from kanly.domain.rules.phases.bidding import AFTER_THE_ROW, Bidding
from kanly.domain.rules.pieces.cards import discard, draw, free_cards, has_room
from kanly.domain.rules.pieces.spice import BANK, free_spice, half, pay
from kanly.domain.rules.powers import Income, decline

DISCARD_PRICE = 2


@LOT_OPENS.of(HOMEWORLDS)
def look_from_caladan(t: Table, auction: Auction) -> None:
    if auction.source != CACHE and (holder := occupier(t.p, CALADAN)):
        t.emit(LotSeen("HW-42", holder, card_on_sale(t.p)))


class KaitainDiscards(Frame):
    shown = "The Emperor may pay to discard cards"

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            most = free_spice(p, EMPEROR) // DISCARD_PRICE
            if not (cards := ask.some_of("cards", "Cards to discard", "card", free_cards(p, EMPEROR), 0, most)):
                return decline(ask, EMPEROR, "kaitain_discard")
            ask.price = price = DISCARD_PRICE * len(cards)
            t = ask.commit()
            pay(t, "HW-46", EMPEROR, BANK, price, "kaitain_discard")
            for card in cards:
                discard(t, "HW-46", EMPEROR, card)
            return None

        return Prompt(EMPEROR, "kaitain_discard", f"Discard any cards, for {DISCARD_PRICE} spice each?", "HW-46", form)


@AFTER_THE_ROW.of(HOMEWORLDS)
def purge_at_kaitain(t: Table, bidding: Bidding) -> Frame | None:
    return KaitainDiscards() if is_high(t.p, KAITAIN) and t.p.factions[EMPEROR].hand else None


class HalvedIncome(Income):
    """A Karama takes only the Emperor's half (HW-11). The bank keeps the other, unless Kaitain is occupied."""

    shown = Income.shown
    other_half: Annotated[int, Secret(lambda p, income: income.privy or EVERYONE)] = 0

    @stage
    def collect(self, t: Table) -> Next:
        then = super().collect(t)
        if holder := occupier(t.p, KAITAIN):
            pay(t, "HW-47", BANK, holder, self.other_half, "occupiers_half", self.privy and (*self.privy, holder))
        return then


@instead_of(Income).of(HOMEWORLDS)
def kaitain_halves_the_price(p: Position, income: Income) -> Frame | None:
    if income.advantage != CARD_INCOME.id or not is_low(p, KAITAIN):
        return income
    return HalvedIncome(income.advantage, half(income.amount), "HW-47", income.privy, other_half=income.amount // 2)


@instead_of(BonusCard).of(HOMEWORLDS)
def no_card_for_the_harkonnen(p: Position, bonus: BonusCard) -> Frame | None:
    return None if occupier(p, GIEDI_PRIME) else bonus


class OccupiersCard(Frame):
    shown = "The occupier of Giedi Prime takes the extra card"

    @decision
    def choose(self, p: Position) -> Waiting:
        if not (takers := occupier_and_ally(p, GIEDI_PRIME)):
            return None

        def form(ask: Ask) -> Next:
            named = ask.one_of("faction", "Who draws it", "faction", takers)
            if taker := next((each for each in (named, *takers) if has_room(p, each)), None):
                draw(ask.commit(), "HW-58", taker)
            return None

        text = "The Harkonnen have bought a card. Who draws their extra one: you or your ally?"
        return Prompt(takers[0], "extra_card", text, "HW-58", form, obvious=True)


@CARD_BOUGHT.of(HOMEWORLDS)
def card_for_the_occupier(t: Table, purchase: Purchase) -> Frame | None:
    return OccupiersCard() if purchase.buyer == HARKONNEN and occupier(t.p, GIEDI_PRIME) else None


class OccupiersInspection(Inspection):
    shown = "{faction} inspect the row"
    faction: FactionId = NO_FACTION

    def user(self) -> FactionId:
        return self.faction

    @stage
    def challenge(self, t: Table) -> Next:
        """No Karama stops what a world gives (HW-11)."""
        return None


@instead_of(Inspection).of(HOMEWORLDS)
def occupier_inspects(p: Position, inspection: Inspection) -> Frame | None:
    holder = occupier(p, IX)
    return OccupiersInspection(inspection.size, faction=holder) if holder else inspection


@CACHE_PICKER.of(HOMEWORLDS)
def occupier_picks(p: Position) -> tuple[FactionId, str] | None:
    holder = occupier(p, RICHESE_WORLD)
    return (holder, "HW-70") if holder else None


@TO_PASS_ON.of(HOMEWORLDS)
def occupiers_half_is_held(p: Position, purchase: Purchase, faction: FactionId) -> int | None:
    shared = faction == RICHESE and purchase.source == CACHE and occupier(p, RICHESE_WORLD)
    return purchase.to_seller // 2 if shared else None


@CARD_BOUGHT.of(HOMEWORLDS)
def half_the_cache_price(t: Table, purchase: Purchase) -> None:
    if purchase.source == CACHE and (holder := occupier(t.p, RICHESE_WORLD)):
        share, privy = min(purchase.to_seller // 2, t.p.factions[RICHESE].spice), purchase.privy
        pay(t, "HW-70", RICHESE, holder, share, "occupiers_half", privy and (*privy, holder))
