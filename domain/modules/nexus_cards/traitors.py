"""The uses that exchange traitor cards and Face Dancers, or ask about them (NXC-41 to NXC-43, NXC-49, NXC-62)."""

from __future__ import annotations

from kanly.domain.components.factions import FACTIONS, LEADERS
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision, stage
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.tleilaxu.face_dancers import FaceDance
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import NexusWindow, Use
from kanly.domain.position import TRAITOR_DECK, Position
from kanly.domain.rules.phases.battle.battle import Battle
from kanly.domain.rules.phases.battle.traitors import TraitorCalls
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.pieces.cards import TraitorsDealt, draw_traitors, hidden_traitors
from kanly.domain.rules.pieces.effects import Shown

EXCHANGE_ONE, EXCHANGE_TWO = Use("exchange_one_traitor"), Use("exchange_two_traitors")
RENEW, ASK_ABOUT = Use("renew_face_dancers"), Use("ask_about_traitors")


class CalledTraitorsForgotten(Fact, frozen=True):
    """After an exchange, nobody else can say which of the traitor cards that it once called the faction still holds."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        state = p.factions[self.faction]
        state.used_in_secret = sorted({*state.used_in_secret, *state.revealed_traitors})
        state.revealed_traitors = []


class TraitorExchange(Frame):
    shown = "{faction} exchange {count} of their traitor cards"
    faction: FactionId
    count: int
    rule: str

    @stage
    def draw(self, t: Table) -> Next:
        state = t.p.factions[self.faction]
        if FACTIONS[self.faction].traitors_kept and state.revealed_traitors:
            t.emit(CalledTraitorsForgotten("NXC-43", self.faction))
        drawn = tuple(t.p.piles[TRAITOR_DECK][: self.count])
        draw_traitors(t, self.rule, self.faction, self.count)
        t.emit(Shown(self.rule, (self.faction,), "drawn_traitors", TRAITOR_DECK, drawn))
        t.note(self, count=len(drawn))
        return None

    @decision
    def put_back(self, p: Position) -> Waiting:
        # The cards just drawn come first, so that by default they go back. An imagined game does not know them.
        seen = p.factions[self.faction].learned.get(f"drawn_traitors/{TRAITOR_DECK}")
        drawn = seen.items if seen else ()
        cards = sorted(hidden_traitors(p, self.faction), key=lambda card: card not in drawn)

        def form(ask: Ask) -> Next:
            back = ask.some_of("cards", "Shuffle back", "leader", cards, self.count, self.count)
            t = ask.commit()
            t.emit(TraitorsDealt(self.rule, tuple(sorted(back)), self.faction, TRAITOR_DECK))
            t.shuffle(self.rule, TRAITOR_DECK)
            return None

        text = f"Shuffle {self.count} of your traitor cards back into the deck."
        return Prompt(self.faction, "return_traitors", text, self.rule, form) if self.count else None


def _has_answered_the_call(p: Position, seat: FactionId) -> bool:
    """From its own answer under TRAI-1 to the end of that battle."""
    if not (p.battle and p.battle.revealed and p.battle.led_by(seat)):
        return False
    if calls := p.enclosing(TraitorCalls):
        return seat in calls.answered or calls.stage != calls.first_stage
    stages = list(Battle.stages)
    return stages.index(p.frame(Battle).stage) > stages.index("traitors")


@standing(NEXUS)
def exchange_one_traitor(p: Position, seat: FactionId) -> Prompt | None:
    if not EXCHANGE_ONE.open_at_any_time(p, seat) or not p.piles[TRAITOR_DECK] or _has_answered_the_call(p, seat):
        return None

    def form(ask: Ask) -> Next:
        EXCHANGE_ONE.play(ask.commit(), seat)
        return TraitorExchange(seat, 1, EXCHANGE_ONE.rule)

    return EXCHANGE_ONE.any_time(seat, form)


class ExchangeTwoWindow(NexusWindow):
    shown = "Response window: a Nexus card to exchange traitors"
    terms = EXCHANGE_TWO.window()

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        self.spend(ask, seat)
        return TraitorExchange(seat, 2, EXCHANGE_TWO.rule)


@MENTAT_PAUSE.of(NEXUS)
def exchange_two_traitors(t: Table, pause: MentatPause) -> Frame | None:
    return ExchangeTwoWindow().offer_to_candidates(t) if t.p.piles[TRAITOR_DECK] else None


@standing(NEXUS)
def renew_face_dancers(p: Position, seat: FactionId) -> Prompt | None:
    if not RENEW.open_at_any_time(p, seat) or not (spent := tuple(p.factions[seat].revealed_traitors)):
        return None
    if (dance := p.enclosing(FaceDance)) and dance.stage != dance.first_stage:
        return None

    def form(ask: Ask) -> None:
        t = ask.commit()
        RENEW.play(t, seat)
        old = spent[: len(p.piles[TRAITOR_DECK])]
        draw_traitors(t, RENEW.rule, seat, len(old))
        t.emit(TraitorsDealt(RENEW.rule, old, seat, TRAITOR_DECK))
        t.shuffle(RENEW.rule, TRAITOR_DECK)

    return RENEW.any_time(seat, form) if p.piles[TRAITOR_DECK] else None


@standing(NEXUS)
def ask_about_traitors(p: Position, seat: FactionId) -> Prompt | None:
    others = [other for other in p.others(seat) if FACTIONS[other].traitors_kept]

    def form(ask: Ask) -> None:
        other = ask.one_of("faction", "Whom to ask", "faction", others)
        t = ask.commit()
        ASK_ABOUT.play(t, seat)
        holds = any(card in LEADERS and LEADERS[card].faction == seat for card in p.factions[other].traitors)
        t.emit(Shown(ASK_ABOUT.rule, (seat, other), "own_traitor", other, ("yes" if holds else "no",)))

    return ASK_ABOUT.any_time(seat, form) if ASK_ABOUT.open_at_any_time(p, seat) and others else None
