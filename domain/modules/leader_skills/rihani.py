"""The Rihani Decipherer reads the traitor deck (SKILL-54 to SKILL-56)."""

from __future__ import annotations

from itertools import combinations
from typing import Annotated

from kanly.domain.components.ids import FactionId
from kanly.domain.components.skills import RIHANI
from kanly.domain.engine.frames import Frame, Next, decision, done, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Secret, named_in
from kanly.domain.engine.table import Table
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.skills import fields, user_of
from kanly.domain.position import TRAITOR_DECK, Position
from kanly.domain.rules.phases.battle.battle import SPOILS, Battle, winning_side
from kanly.domain.rules.pieces.cards import TraitorRevealed, TraitorsDealt, draw_traitors, hidden_traitors
from kanly.domain.rules.pieces.effects import Shown

CARDS_SEEN = 2
DRAWN = "deciphered_traitors"


@SPOILS.of(SKILLED)
def glimpse_traitors(t: Table, battle: Battle) -> None:
    winner, deck = t.p.fight.winner, t.p.piles[TRAITOR_DECK]
    if winner and deck and user_of(t.p, RIHANI) == winner:
        cards = t.draw_lots("SKILL-54", "traitor", deck)[:CARDS_SEEN]
        t.emit(Shown("SKILL-54", (winner,), "undealt_traitors", TRAITOR_DECK, tuple(sorted(cards))))
        t.shuffle("SKILL-54", TRAITOR_DECK)


def _could_be_drawn(p: Position, frame: Deciphering) -> list[tuple[str, ...]]:
    held = hidden_traitors(p, frame.faction)
    return list(combinations(held, min(CARDS_SEEN, len(held))))


class Deciphering(Frame):
    shown = "The Rihani Decipherer of {faction} draws traitor cards"
    faction: FactionId
    drawn: Annotated[tuple[str, ...], Secret(named_in("faction"), afresh=_could_be_drawn)] = ()

    @stage
    def draw(self, t: Table) -> Next:
        drawn = tuple(sorted(t.p.piles[TRAITOR_DECK][:CARDS_SEEN]))
        if not drawn:
            return done()
        draw_traitors(t, "SKILL-55", self.faction, CARDS_SEEN)
        t.emit(Shown("SKILL-55", (self.faction,), DRAWN, TRAITOR_DECK, drawn))
        t.note(self, drawn=drawn)
        return None

    @decision
    def choose(self, p: Position) -> Waiting:
        state, drawn = p.factions[self.faction], self.drawn
        unused = [card for card in hidden_traitors(p, self.faction) if card not in (*drawn, *state.used_in_secret)]

        # Asked even with no unused card: answering for it would show that.
        def form(ask: Ask) -> Next:
            back = list(drawn)
            if ask.action("decline", *["exchange"] * bool(unused)) == "exchange":
                back.remove(ask.one_of("keep", "The card you keep", "leader", drawn))
                back.append(ask.one_of("give_up", "The card you reveal and give up", "leader", unused, rule="SKILL-56"))
                ask.commit().emit(TraitorRevealed("SKILL-55", self.faction, back[-1], RIHANI))
            t = ask.commit()
            t.emit(TraitorsDealt("SKILL-55", tuple(sorted(back)), self.faction, TRAITOR_DECK))
            t.shuffle("SKILL-55", TRAITOR_DECK)
            return None

        text = "Rihani Decipherer: keep one of the cards you drew, by revealing an unused one of your own?"
        return Prompt(self.faction, "exchange_traitor", text, "SKILL-55", form)


@SPOILS.of(SKILLED)
def decipher(t: Table, battle: Battle) -> Frame | None:
    side = winning_side(t.p)
    return Deciphering(side.lead) if side and fields(t.p, side, RIHANI) else None
