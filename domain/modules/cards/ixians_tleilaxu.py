"""The cards of the Ixians & Tleilaxu box that act outside a battle: Harvester, Thumper and Amal (E1C-13 to E1C-15)."""

from __future__ import annotations

from kanly.domain.components.board import SANDTROUT
from kanly.domain.components.cards import CHEAP_HERO
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.modules import deck_module
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.position import PHASES, SPICE_A, Position
from kanly.domain.rules.phases.setup import BOX_CONTENTS, Box
from kanly.domain.rules.phases.spice_blow import BLOW_OPENS, BLOW_REVEALED, Blow, territory_card
from kanly.domain.rules.phases.turn import PHASE_OPENS, Turn
from kanly.domain.rules.pieces.cards import play_card
from kanly.domain.rules.pieces.spice import BANK, half, pay
from kanly.domain.rules.pieces.territories import in_storm
from kanly.domain.rules.windows import Window, WindowKind

DECK = deck_module("ixians_tleilaxu").id


@BOX_CONTENTS.of(DECK)
def hero_and_sandtrout(p: Position, box: Box) -> None:
    box.traitors.add(CHEAP_HERO)
    box.spice_cards.add(SANDTROUT)


def _kind(card: CardId, rule: str) -> WindowKind:
    return WindowKind(card, name(card), rule, (card,), automatic=True, module=DECK)


class HarvesterWindow(Window):
    shown = "Response window: Harvester"
    terms = _kind(CardId("harvester"), "E1C-13")

    def question(self, p: Position) -> str:
        return f"Double the blow in {name(p.frame(Blow).card)} with a Harvester?"

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        t, blow = ask.commit(), p.frame(Blow)
        play_card(t, "E1C-13", seat, CardId(choice))
        t.note(blow, factor=blow.factor * 2)
        return None


class ThumperWindow(Window):
    shown = "Response window: Thumper"
    terms = _kind(CardId("thumper"), "E1C-14")

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        play_card(t, "E1C-14", seat, CardId(choice))
        return p.frame(Blow).shai_hulud(t)


class AmalWindow(Window):
    shown = "Response window: Amal"
    terms = WindowKind(
        "amal", "Amal", "E1C-15", (CardId("amal"),), routine=True, booked_in=PHASES, automatic=True, module=DECK
    )

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        play_card(t, "E1C-15", seat, CardId(choice))
        for faction in p.storm_order:
            pay(t, "E1C-15", faction, BANK, half(p.factions[faction].spice), "amal")
        return None


@BLOW_REVEALED.of(DECK)
def harvester(t: Table, blow: Blow) -> Frame | None:
    smothered = in_storm(t.p, territory_card(t.p, blow.card).location)
    return HarvesterWindow().offer(t, t.p.storm_order, () if smothered else None)


@BLOW_OPENS.of(DECK)
def thumper(t: Table, blow: Blow) -> Frame | None:
    return ThumperWindow().offer(t, t.p.storm_order) if blow.pile == SPICE_A and t.p.turn > 1 else None


@PHASE_OPENS.of(DECK)
def amal(t: Table, turn: Turn) -> Frame | None:
    return AmalWindow().offer(t, t.p.storm_order)
