"""The Ambassador effects that need no other phase's machinery (AMB-14 to AMB-18, AMB-20, AMB-21)."""

from __future__ import annotations

from kanly.domain.components.factions import ATREIDES, CHOAM, ECAZ, EMPEROR, FACTIONS, HARKONNEN, IXIANS
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next, decision, done
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.duke_vidal import ON_LOAN, DukeChangedHands, duke_is_free, duke_seems_free, give_duke
from kanly.domain.modules.factions.ecaz.ambassadors import Ambassador, effect_of
from kanly.domain.position import TURN, Position
from kanly.domain.rules.pieces.alliances import (
    AllianceOffered,
    AllianceRefused,
    form_alliance,
    may_ally,
)
from kanly.domain.rules.pieces.cards import discard, distinct, draw, free_cards, hidden_traitors, salable_cards
from kanly.domain.rules.pieces.effects import EffectBegan, Shown
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.powers import decline


@effect_of(ATREIDES)
def see_hand(t: Table, ambassador: Ambassador) -> None:
    hand = tuple(t.p.factions[ambassador.entrant].hand)
    t.emit(Shown("AMB-14", (ambassador.beneficiary,), "cards", ambassador.entrant, hand))


@effect_of(HARKONNEN)
def see_traitor(t: Table, ambassador: Ambassador) -> None:
    entrant = ambassador.entrant
    cards = t.p.factions[entrant].traitors if FACTIONS[entrant].traitors_kept else hidden_traitors(t.p, entrant)
    if not cards:
        ambassador.no_effect(t)
        return
    card = t.draw_lots("AMB-15", "traitor", cards)[0]
    t.emit(Shown("AMB-15", (ambassador.beneficiary, entrant), "traitors", entrant, (card,)))


@effect_of(EMPEROR)
def take_spice(t: Table, ambassador: Ambassador) -> None:
    pay(t, "AMB-16", BANK, ambassador.beneficiary, 5, "ambassador")


class SellCards(Frame):
    shown = "{faction} may sell cards"
    faction: FactionId

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            cards = ask.some_of("discard", "Cards to discard", "card", salable_cards(p, self.faction))
            if not cards:
                return decline(ask, self.faction, "choam_ambassador")
            t = ask.commit()
            for card in cards:
                discard(t, "AMB-17", self.faction, card)
            pay(t, "AMB-17", BANK, self.faction, 3 * len(cards), "ambassador")
            return None

        return Prompt(self.faction, "choam_ambassador", "Discard any of your cards for 3 spice each.", "AMB-17", form)


@effect_of(CHOAM)
def sell_cards(t: Table, ambassador: Ambassador) -> Frame | None:
    return ambassador.grant(t, SellCards(ambassador.beneficiary), if_any=t.p.factions[ambassador.beneficiary].hand)


class ExchangeCard(Frame):
    shown = "{faction} exchange a card"
    faction: FactionId

    @decision
    def choose(self, p: Position) -> Waiting:
        cards = distinct(free_cards(p, self.faction))

        def form(ask: Ask) -> Next:
            card = ask.one_of("discard", "The card to discard", "card", cards)
            t = ask.commit()
            discard(t, "AMB-18", self.faction, card)
            draw(t, "AMB-18", self.faction)
            return None

        text = "Discard a card, and draw the top one of the deck."
        return Prompt(self.faction, "ixian_ambassador", text, "AMB-18", form) if cards else None


@effect_of(IXIANS)
def exchange_card(t: Table, ambassador: Ambassador) -> Frame | None:
    return ambassador.grant(t, ExchangeCard(ambassador.beneficiary), if_any=free_cards(t.p, ambassador.beneficiary))


class OwnEmbassy(Frame):
    shown = "{faction} may take Duke Vidal or offer an alliance"
    faction: FactionId
    entrant: FactionId

    def may_ally(self, p: Position) -> bool:
        return may_ally(p, ECAZ, self.entrant) and not (p.factions[ECAZ].ally or p.factions[self.entrant].ally)

    def options(self, p: Position) -> list[str]:
        return [*(["duke_vidal"] if duke_is_free(p) else []), *(["alliance"] if self.may_ally(p) else [])]

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action(*self.options(p)) == "alliance":
                ask.commit().emit(AllianceOffered("AMB-20", ECAZ, self.entrant))
                return None
            give_duke(ask.commit(), "AMB-20", self.faction)
            return done()

        text = f"Take Duke Vidal, or offer {name(self.entrant)} an alliance."
        return Prompt(
            self.faction, "ecaz_ambassador", text, "AMB-20", form, obvious=not (self.may_ally(p) and duke_seems_free(p))
        )

    @decision
    def answer(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action("refuse", *(["accept"] if self.may_ally(p) else [])) == "refuse":
                ask.commit().emit(AllianceRefused("AMB-21", self.entrant, ECAZ))
                return done()
            form_alliance(ask.commit(), "AMB-20", ECAZ, self.entrant)
            return None

        return Prompt(self.entrant, "alliance_offer", "Ecaz offer you an alliance.", "AMB-20", form)

    @decision
    def lend(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action("decline", *(["lend"] if duke_is_free(p) else [])) == "decline":
                return decline(ask, ECAZ, "lend_duke")
            t = ask.commit()
            t.emit(DukeChangedHands("AMB-20", self.entrant))
            t.emit(EffectBegan("DUKE-4", ON_LOAN, TURN, self.entrant))
            return None

        text = "Lend your new ally Duke Vidal for this turn?"
        return Prompt(ECAZ, "lend_duke", text, "AMB-21", form) if duke_seems_free(p) else None


@effect_of(ECAZ)
def own_embassy(t: Table, ambassador: Ambassador) -> Frame | None:
    embassy = OwnEmbassy(ambassador.beneficiary, ambassador.entrant)
    return ambassador.grant(t, embassy, if_any=embassy.options(t.p))
