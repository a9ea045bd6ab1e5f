"""The Nexus deck, and who draws from it (NXC-1 to NXC-8)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, again, decision, done, go, stage
from kanly.domain.engine.modules import ModuleState
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import EVERYONE, Audience, Public, SecretEach
from kanly.domain.engine.table import Table
from kanly.domain.invariants import INVARIANTS
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.position import PHASE, Position
from kanly.domain.rules.phases.nexus import NEXUS_HELD
from kanly.domain.rules.phases.setup import BEFORE_TRAITORS, BOX_CONTENTS, Box, Setup
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.alliances import ALLIED
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.powers import Declined

NEXUS_DECK = "nexus_deck"
DRAWS_DUE = "nexus_draws_due"


def _face_is_seen_by(p: Position, holder: FactionId, card: str) -> Audience:
    return EVERYONE if holder in NexusCards.of(p).shown else (holder,)


class NexusCards(ModuleState):
    held: Annotated[dict[FactionId, str], SecretEach(_face_is_seen_by, among=NEXUS_DECK)] = {}
    # Holders whose card was declared with an act that was then stopped (NXC-12).
    shown: Public[tuple[str, ...]] = ()
    discards: Public[tuple[str, ...]] = ()


class NexusCardDrawn(Fact, frozen=True):
    """A faction drew the top Nexus card."""

    seen = secret("nexus_card", to=("faction",))
    faction: FactionId
    nexus_card: str

    def apply(self, p: Position) -> None:
        p.piles[NEXUS_DECK].remove(self.nexus_card)
        NexusCards.to_change(p).held[self.faction] = self.nexus_card


class NexusCardDiscarded(Fact, frozen=True):
    """A Nexus card was discarded face up, unplayed."""

    seen = PUBLIC
    faction: FactionId
    nexus_card: str

    def apply(self, p: Position) -> None:
        cards = NexusCards.to_change(p)
        del cards.held[self.faction]
        cards.shown = tuple(each for each in cards.shown if each != self.faction)
        cards.discards += (self.nexus_card,)


class NexusDiscardsGathered(Fact, frozen=True):
    """The discarded Nexus cards became the deck, to be shuffled."""

    seen = PUBLIC

    def apply(self, p: Position) -> None:
        cards = NexusCards.to_change(p)
        p.piles[NEXUS_DECK], cards.discards = list(cards.discards), ()


def nexus_card_of(p: Position, faction: FactionId) -> str | None:
    return NexusCards.of(p).held.get(faction)


@BOX_CONTENTS.of(NEXUS)
def nexus_deck(p: Position, box: Box) -> None:
    box.piles[NEXUS_DECK] = tuple(sorted(FACTIONS))


@BEFORE_TRAITORS.of(NEXUS)
def shuffle_nexus_deck(t: Table, setup: Setup) -> None:
    t.shuffle("NXC-1", NEXUS_DECK)


@INVARIANTS.of(NEXUS)
def nexus_cards_accounted_for(p: Position) -> Iterator[str]:
    cards = NexusCards.of(p)
    if sorted([*p.piles.get(NEXUS_DECK, ()), *cards.held.values(), *cards.discards]) != sorted(FACTIONS):
        yield "a Nexus card is lost or doubled"
    if any(holder not in p.factions or p.factions[holder].ally for holder in cards.held):
        yield "a Nexus card is held by a faction that cannot have one"


@ALLIED.of(NEXUS)
def allies_give_up_their_cards(t: Table) -> None:
    for faction in t.p.storm_order:
        if t.p.factions[faction].ally and (card := nexus_card_of(t.p, faction)):
            t.emit(NexusCardDiscarded("NXC-8", faction, card))


@NEXUS_HELD.of(NEXUS)
def draws_are_due(t: Table) -> None:
    if not t.p.has(DRAWS_DUE):
        t.emit(EffectBegan("NXC-2", DRAWS_DUE, PHASE))


@PHASE_CLOSES.of(NEXUS)
def nexus_draws(t: Table, turn: Turn) -> Frame | None:
    p = t.p
    alone = tuple(faction for faction in p.storm_order if not p.factions[faction].ally)
    return NexusDraws(alone) if p.has(DRAWS_DUE) and 0 < len(alone) < len(p.seats) else None


def _draw(t: Table, rule: str, faction: FactionId) -> None:
    if card := nexus_card_of(t.p, faction):
        t.emit(NexusCardDiscarded(rule, faction, card))
    if not t.p.piles[NEXUS_DECK]:
        t.emit(NexusDiscardsGathered("NXC-5"))
        t.shuffle("NXC-5", NEXUS_DECK)
    t.emit(NexusCardDrawn(rule, faction, t.p.piles[NEXUS_DECK][0]))


class NexusDraws(Frame):
    shown = "Factions with no ally may draw a Nexus card"
    to_come: tuple[FactionId, ...]

    @decision
    def choose(self, p: Position) -> Waiting:
        faction = self.to_come[0]
        held = nexus_card_of(p, faction)

        def form(ask: Ask) -> Next:
            if ask.action(*(("keep", "draw") if held else ("draw", "decline"))) != "draw":
                ask.commit().emit(Declined("NXC-2", faction, "nexus_draw"))
                return go("next_faction")
            _draw(ask.commit(), "NXC-2", faction)
            return None

        text = f"Keep the {name(held)} Nexus card, or discard it and draw?" if held else "Draw a Nexus card?"
        return Prompt(faction, "draw_nexus_card", text, "NXC-2", form)

    @decision
    def confirm(self, p: Position) -> Waiting:
        faction = self.to_come[0]
        card = nexus_card_of(p, faction) or ""

        def form(ask: Ask) -> Next:
            if ask.action("keep", *(["draw"] if card == faction else [])) == "keep":
                return None
            _draw(ask.commit(), "NXC-4", faction)
            return again()

        why = "Keep it, or draw again?" if card == faction else "Everyone confirms, so that a pause tells nothing."
        return Prompt(faction, "confirm_nexus_card", f"You drew the {name(card)} card. {why}", "NXC-4", form)

    @stage
    def next_faction(self, t: Table) -> Next:
        if len(self.to_come) == 1:
            return done()
        t.note(self, to_come=self.to_come[1:])
        return go("choose")
