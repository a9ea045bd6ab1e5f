"""Nexus cards after the reveal: a call or a Face Dancer undone, a card kept, and a look at the loser's hand."""

from __future__ import annotations

from kanly.domain.components.factions import HARKONNEN
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.tleilaxu.face_dancers import FACE_DANCER_SHOWN, FaceDance
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.battle_plans import opponent_of
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import TRAITOR_DECK, TURN, Position, hand_sizes_are_open
from kanly.domain.rules.phases.battle.battle import (
    AFTERMATH,
    CARDS_AT_STAKE,
    Battle,
    backed_side,
    beaten_side,
    keepable,
    settle_cards,
    unplayed_cards,
)
from kanly.domain.rules.phases.battle.traitors import TRAITORS_SHOWN, TraitorCalls
from kanly.domain.rules.phases.battle.weapons import plan_of
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.pieces.cards import TraitorsDealt, draw_traitors
from kanly.domain.rules.pieces.effects import EffectBegan, Shown

STOP_TRAITOR, STOP_FACE_DANCER = Use("stop_traitor"), Use("stop_face_dancer")
KEEP_A_CARD, LOOK_AFTER_WIN = Use("keep_a_card"), Use("look_after_win")
# An effect: the Harkonnen are owed a traitor card for this one.
TRAITOR_OWED = "traitor_owed"


class StopTraitorWindow(NexusWindow):
    shown = "Response window: a Nexus card against the call of {leader}"
    terms = STOP_TRAITOR.window(automatic=True)
    leader: str

    def situation(self, p: Position) -> str:
        return f"The Harkonnen call {name(self.leader)} traitor."

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        t, calls, rule = self.spend(ask, seat), p.frame(TraitorCalls), self.use.rule
        t.note(calls, calling=tuple(caller for caller in calls.calling if caller != HARKONNEN))
        t.emit(EffectBegan(rule, TRAITOR_OWED, TURN, HARKONNEN, self.leader))
        t.emit(TraitorsDealt(rule, (self.leader,), HARKONNEN, TRAITOR_DECK))
        t.shuffle(rule, TRAITOR_DECK)
        return None


@TRAITORS_SHOWN.of(NEXUS)
def stop_traitor(t: Table, calls: TraitorCalls) -> Frame | None:
    if HARKONNEN not in calls.calling or (side := backed_side(t.p, HARKONNEN)) is None:
        return None
    return StopTraitorWindow(plan_of(t.p.fight.against(side)).leader or "").offer_to_candidates(t)


@MENTAT_PAUSE.of(NEXUS)
def traitor_owed(t: Table, pause: MentatPause) -> None:
    if owed := sum(effect.startswith(f"{TRAITOR_OWED}/") for effect in t.p.effects):
        draw_traitors(t, STOP_TRAITOR.rule, HARKONNEN, owed)


class StopFaceDancerWindow(NexusWindow):
    shown = "Response window: a Nexus card against the Face Dancer"
    terms = STOP_FACE_DANCER.window(automatic=True)

    def situation(self, p: Position) -> str:
        return "The Tleilaxu have revealed a Face Dancer."

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.spend(ask, seat).note(p.frame(FaceDance), cancelled=True)
        return None


@FACE_DANCER_SHOWN.of(NEXUS)
def stop_face_dancer(t: Table, dance: FaceDance) -> Frame | None:
    return StopFaceDancerWindow().offer_to_candidates(t)


class KeepCardWindow(NexusWindow):
    shown = "Response window: a Nexus card to keep a played card"
    terms = KEEP_A_CARD.window()

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        side = p.fight.side_of(seat)
        card = ask.one_of("card", "The card you keep", "card", keepable(p, side))
        settle_cards(self.spend(ask, seat), self.use.rule, side, (card,), ())
        return None


@CARDS_AT_STAKE.of(NEXUS)
def keep_a_card(t: Table, battle: Battle) -> Frame | None:
    loser = beaten_side(t.p)
    return KeepCardWindow().offer_to_candidates(t, [loser.lead]) if loser and keepable(t.p, loser) else None


class LookWindow(NexusWindow):
    shown = "Response window: a Nexus card to see a card of the loser"
    terms = LOOK_AFTER_WIN.window(automatic=True)

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        return not hand_sizes_are_open(p) or bool(unplayed_cards(p, opponent_of(p, seat)))

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        t, loser = self.spend(ask, seat), opponent_of(p, seat)
        cards = t.draw_lots(self.use.rule, "hand", unplayed_cards(p, loser))[:1]
        t.emit(Shown(self.use.rule, (seat, loser.lead), "some_cards", loser.lead, cards))
        return None


@AFTERMATH.of(NEXUS)
def look_after_win(t: Table, battle: Battle) -> Frame | None:
    return LookWindow().offer_to_candidates(t, [t.p.fight.winner])
