"""House rules for setup (HOUSE-1 to HOUSE-3)."""

from __future__ import annotations

from kanly.domain.components.board import SANDTROUT
from kanly.domain.components.cards import CHEAP_HERO
from kanly.domain.components.factions import FIVE_LEADERS, HARKONNEN
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision, go, stage
from kanly.domain.engine.modules import house_rule
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import TRAITOR_DECK, Position
from kanly.domain.rules.phases.setup import BEFORE_TRAITORS, BOX_CONTENTS, TRAITORS_DEALT, Box, Setup
from kanly.domain.rules.pieces.cards import TraitorsDealt, draw_traitors
from kanly.domain.rules.powers import decline

MULLIGAN = house_rule(
    "harkonnen_mulligan", "Harkonnen mulligan", "Harkonnen dealt two of their own leaders as traitors may draw again."
).id
HERO_TRAITOR = house_rule(
    "cheap_hero_traitor", "Cheap Hero traitor", "The Cheap Hero traitor card is in play without the rest of its box."
).id
TROUT = house_rule("sandtrout", "Sandtrout", "Sandtrout is in the spice deck without the rest of its box.").id

OWN_LEADERS_FOR_A_MULLIGAN = 2


class MulliganTaken(Fact, frozen=True):
    """A faction put its traitors back, to draw again."""

    seen = PUBLIC
    faction: FactionId


class Mulligan(Frame):
    shown = "The Harkonnen draw their traitors"

    @stage
    def deal(self, t: Table) -> Next:
        t.shuffle("HOUSE-1", TRAITOR_DECK)
        draw_traitors(t, "HOUSE-1", HARKONNEN, TRAITORS_DEALT)
        return None

    @decision
    def choose(self, p: Position) -> Waiting:
        dealt = tuple(p.factions[HARKONNEN].traitors)
        may = sum(card in FIVE_LEADERS[HARKONNEN] for card in dealt) >= OWN_LEADERS_FOR_A_MULLIGAN

        def form(ask: Ask) -> Next:
            if ask.action("keep", *(["draw_again"] if may else [])) == "keep":
                return decline(ask, HARKONNEN, "mulligan")
            t = ask.commit()
            t.emit(MulliganTaken("HOUSE-1", HARKONNEN))
            t.emit(TraitorsDealt("HOUSE-1", dealt, HARKONNEN, TRAITOR_DECK))
            return go("deal")

        text = "Keep these traitors? With two or more of your own leaders among them, you may draw again."
        return Prompt(HARKONNEN, "mulligan", text, "HOUSE-1", form)


@BEFORE_TRAITORS.of(MULLIGAN)
def mulligan(t: Table, setup: Setup) -> Frame | None:
    return Mulligan() if HARKONNEN in t.p.factions else None


@BOX_CONTENTS.of(HERO_TRAITOR)
def cheap_hero_traitor(p: Position, box: Box) -> None:
    box.traitors.add(CHEAP_HERO)


@BOX_CONTENTS.of(TROUT)
def sandtrout(p: Position, box: Box) -> None:
    box.spice_cards.add(SANDTROUT)
