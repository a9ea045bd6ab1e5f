"""What the six Terror tokens do (TERROR-6 to TERROR-13)."""

from __future__ import annotations

from kanly.domain.components.factions import LEADERS, MORITANI
from kanly.domain.components.forces import RESERVES
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision, done, finally_, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.moritani.terror import Terror, TerrorHadNoEffect, TerrorTokenSettled, effect_of
from kanly.domain.position import PENDING, REMOVED, SUPPLY, Position
from kanly.domain.rules.over_the_limit import discard_prompt
from kanly.domain.rules.phases.arrival import ship
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.pieces.alliances import ALLIED, with_ally
from kanly.domain.rules.pieces.cards import (
    HAND_LIMIT,
    CardDealt,
    discard_at_random,
    distinct,
    draw,
    free_cards,
    hand_limit,
    has_room,
)
from kanly.domain.rules.pieces.forces import lay_waste
from kanly.domain.rules.pieces.leaders import kill_leader, living_leaders
from kanly.domain.rules.pieces.spice import BANK, collect_waiting, free_spice, half, pay
from kanly.domain.rules.pieces.territories import (
    ally_in_the_way,
    atlas,
    full_strongholds,
    in_storm,
)
from kanly.domain.rules.powers import Declined, decline

EXTORTION = "extortion"
RANSOM = 3


@effect_of("assassination")
def assassination(t: Table, terror: Terror) -> None:
    if not (leaders := living_leaders(t.p, terror.entrant)):
        t.emit(TerrorHadNoEffect("TERROR-4", "assassination"))
        return
    victim = t.draw_lots("TERROR-6", "leader", leaders)[0]
    kill_leader(t, "TERROR-6", victim, "assassination")
    pay(t, "TERROR-6", BANK, MORITANI, LEADERS[victim].strength, "assassination")


class AftermathLeft(Fact, frozen=True):
    """Nobody may ship into this territory again."""

    seen = PUBLIC
    territory: TerritoryId

    def apply(self, p: Position) -> None:
        p.aftermath = self.territory


@effect_of("atomics")
def atomics(t: Table, terror: Terror) -> None:
    lay_waste(t, "TERROR-7", terror.territory, "atomics", spice_too=False)
    t.emit(AftermathLeft("TERROR-8", terror.territory))
    discard_down(t)


@HAND_LIMIT.of(MORITANI)
def shunned(p: Position, faction: FactionId) -> int | None:
    return -1 if p.aftermath and faction in with_ally(p, MORITANI) else None


@ALLIED.of(MORITANI)
def discard_down(t: Table) -> None:
    for faction in with_ally(t.p, MORITANI) if t.p.aftermath else ():
        while len(t.p.factions[faction].hand) > hand_limit(t.p, faction) and free_cards(t.p, faction):
            discard_at_random(t, "TERROR-9", faction)


@effect_of(EXTORTION)
def extortion(t: Table, terror: Terror) -> None:
    pay(t, "TERROR-10", BANK, f"{MORITANI}/{EXTORTION}", 5, EXTORTION)
    t.emit(TerrorTokenSettled("TERROR-10", EXTORTION, REMOVED, PENDING))


class Ransom(Frame):
    shown = "Extortion"
    unasked: tuple[FactionId, ...]

    @stage
    def collect(self, t: Table) -> Next:
        collect_waiting(t, "TERROR-10", MORITANI, EXTORTION)
        return None

    @decision
    def ask_each(self, p: Position) -> Waiting:
        if not self.unasked:
            return None
        faction = self.unasked[0]

        def form(ask: Ask) -> Next:
            if ask.action("decline", *(["pay"] if free_spice(p, faction) >= RANSOM else [])) == "decline":
                t = ask.commit()
                t.emit(Declined("TERROR-10", faction, EXTORTION))
                t.note(self, unasked=self.unasked[1:])
                return again()
            ask.price = RANSOM
            t = ask.commit()
            pay(t, "TERROR-10", faction, MORITANI, RANSOM, EXTORTION)
            t.emit(TerrorTokenSettled("TERROR-10", EXTORTION, PENDING, REMOVED))
            return done()

        text = f"Pay Moritani {RANSOM} spice so that the Extortion token does not come back?"
        return Prompt(faction, EXTORTION, text, "TERROR-10", form)

    @stage
    def unpaid(self, t: Table) -> Next:
        t.emit(TerrorTokenSettled("TERROR-10", EXTORTION, PENDING, SUPPLY))
        return None


@MENTAT_PAUSE.of(MORITANI)
def ransom(t: Table, pause: MentatPause) -> Frame | None:
    return Ransom(tuple(t.p.others(MORITANI))) if t.p.terror[EXTORTION] == PENDING else None


class Robbery(Frame):
    shown = "Robbery of {victim}"
    victim: FactionId

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action("spice", "card") == "card":
                draw(ask.commit(), "TERROR-11", MORITANI)
                return None
            t = ask.commit()
            if loot := half(p.factions[self.victim].spice):
                pay(t, "TERROR-11", self.victim, MORITANI, loot, "robbery")
            else:
                t.emit(TerrorHadNoEffect("TERROR-11", "robbery"))
            return done()

        return Prompt(
            MORITANI, "robbery", f"Take half the spice of {name(self.victim)}, or draw a card?", "TERROR-11", form
        )

    @decision
    def over_the_limit(self, p: Position) -> Waiting:
        return discard_prompt(p, MORITANI, "TERROR-11")


@effect_of("robbery")
def robbery(t: Table, terror: Terror) -> Frame | None:
    return Robbery(terror.entrant)


class Sabotage(Frame):
    shown = "Sabotage of {victim}"
    victim: FactionId

    @stage
    def strike(self, t: Table) -> Next:
        discard_at_random(t, "TERROR-12", self.victim)
        return None

    @decision
    def gift(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            cards = distinct(free_cards(p, MORITANI)) if has_room(p, self.victim) else []
            if (card := ask.one_or_none("card", "A card to give", "card", cards)) is None:
                return decline(ask, MORITANI, "sabotage_gift")
            ask.commit().emit(CardDealt("TERROR-12", card, MORITANI, self.victim))
            return None

        return Prompt(MORITANI, "sabotage", f"Give {name(self.victim)} one of your cards?", "TERROR-12", form)


@effect_of("sabotage")
def sabotage(t: Table, terror: Terror) -> Frame | None:
    return Sabotage(terror.entrant)


class SneakAttack(Frame):
    shown = "Sneak Attack on {territory}"
    territory: TerritoryId

    def landings(self, p: Position) -> list[str]:
        return [location for location in atlas(p).locations_in[self.territory] if not in_storm(p, location)]

    def is_possible(self, p: Position) -> bool:
        barred = self.territory in full_strongholds(p, MORITANI) or ally_in_the_way(p, MORITANI, self.territory)
        return bool(p.factions[MORITANI].reserves) and not barred and bool(self.landings(p))

    @decision
    def send(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            taken = ask.forces("forces", "Forces", {RESERVES: p.factions[MORITANI].reserves}, 0, 5)
            if not taken:
                return decline(ask, MORITANI, "sneak_attack")
            to = ask.one_of("to", "In which sector", "location", self.landings(p))
            return finally_(ship(ask.commit(), "TERROR-13", MORITANI, taken, to, "sneak_attack", off_planet=True))

        text = f"Send up to 5 forces into {name(self.territory)}, free."
        return Prompt(MORITANI, "sneak_attack", text, "TERROR-13", form) if self.is_possible(p) else None


@effect_of("sneak_attack")
def sneak_attack(t: Table, terror: Terror) -> Frame | None:
    attack = SneakAttack(terror.territory)
    if attack.is_possible(t.p):
        return attack
    t.emit(TerrorHadNoEffect("TERROR-4", "sneak_attack"))
    return None
