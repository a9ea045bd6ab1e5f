"""The Nexus cards that take pieces off the board, or put Terror anywhere on it (NXC-59, NXC-63 to NXC-65)."""

from __future__ import annotations

from kanly.domain.board.places import MOBILE
from kanly.domain.components.factions import ECAZ, MORITANI
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.engine.frames import Frame, Next
from kanly.domain.engine.hooks import instead_of, standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.moritani.terror import (
    TerrorMoved,
    TerrorPlacement,
    placed_tokens,
    tokens_in,
    vacancies,
)
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import NEXUS_CARD, NexusWindow, Use
from kanly.domain.position import PHASES, SUPPLY, Position
from kanly.domain.rules.phases.arrival import Arrival
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.forces import withdraw
from kanly.domain.rules.pieces.territories import atlas, forces_in, on_board

SEND_ALLY_HOME = Use("send_ally_home")
RETURN_TERROR = Use("return_terror_token")
TERROR_ANYWHERE = Use("terror_anywhere")


def _shared_with_ecaz(p: Position) -> list[TerritoryId]:
    ally = p.factions[ECAZ].ally
    return [each for each in on_board(p, ally) if each in p.factions[ECAZ].forces] if ally else []


def _send_home(ask: Ask, p: Position, seat: FactionId) -> None:
    territory, ally = ask.one_of("territory", "From where", "territory", _shared_with_ecaz(p)), p.factions[ECAZ].ally
    assert ally is not None
    t = ask.commit()
    SEND_ALLY_HOME.play(t, seat)
    withdraw(t, SEND_ALLY_HOME.rule, ally, forces_in(p, ally, territory), NEXUS_CARD)


@standing(NEXUS)
def send_ally_home(p: Position, seat: FactionId) -> Prompt | None:
    # Forces that the storm has killed stay on the board until their owner has picked them.
    in_time = p.phase in PHASES[: PHASES.index("shipment_movement")] and p.enclosing(TakeLosses) is None
    if not (in_time and SEND_ALLY_HOME.open_at_any_time(p, seat) and _shared_with_ecaz(p)):
        return None
    return SEND_ALLY_HOME.any_time(seat, lambda ask: _send_home(ask, p, seat))


class SendAllyHomeWindow(NexusWindow):
    shown = "Response window: a Nexus card against Ecaz's ally"
    terms = SEND_ALLY_HOME.window()

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        return bool(_shared_with_ecaz(p))

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        _send_home(ask, p, seat)
        return None


@PHASE_CLOSES.of(NEXUS)
def send_ally_home_at_last(t: Table, turn: Turn) -> Frame | None:
    fits = t.p.phase == "revival" and ECAZ in t.p.factions and _shared_with_ecaz(t.p)
    return SendAllyHomeWindow().offer_to_candidates(t) if fits else None


@standing(NEXUS)
def return_terror_token(p: Position, seat: FactionId) -> Prompt | None:
    if not RETURN_TERROR.open_at_any_time(p, seat) or p.enclosing(Arrival) or not placed_tokens(p):
        return None

    def form(ask: Ask) -> None:
        territory = ask.one_of("territory", "From where", "territory", sorted({p.terror[e] for e in placed_tokens(p)}))
        t = ask.commit()
        RETURN_TERROR.play(t, seat)
        token = t.draw_lots(RETURN_TERROR.rule, "terror", tokens_in(p, territory))[0]
        t.emit(TerrorMoved(RETURN_TERROR.rule, token, territory, SUPPLY))

    return RETURN_TERROR.any_time(seat, form)


class TerrorPlacementByCard(TerrorPlacement):
    """The usual placement, for a Moritani that could hold its own card."""

    shown = TerrorPlacement.shown
    by_card: bool = False

    def has_a_place(self, p: Position) -> bool:
        return True

    def possible(self, p: Position) -> bool:
        return bool(vacancies(p)) or TERROR_ANYWHERE.held_by(p, MORITANI)

    def declare(self, p: Position, ask: Ask) -> None:
        ways = [way for way, open_ in ((False, vacancies(p)), (True, TERROR_ANYWHERE.held_by(p, MORITANI))) if open_]
        if not ask.yes(TERROR_ANYWHERE.id, "Play your Nexus card, to place it anywhere", ways, optional=True):
            super().declare(p, ask)
            return
        token = ask.one_of("token", "Which token", "terror", tokens_in(p, SUPPLY))
        anywhere = [each for each in atlas(p).territories if atlas(p).places[each].kind != MOBILE]
        territory = ask.one_of("territory", "Which territory", "territory", anywhere)
        t = ask.commit()
        t.note(self, token=token, territory=territory, by_card=True)
        TERROR_ANYWHERE.declare(t, MORITANI)

    def take_effect(self, t: Table) -> Next:
        if self.by_card:
            TERROR_ANYWHERE.play(t, MORITANI)
        return super().take_effect(t)


@instead_of(TerrorPlacement).of(NEXUS)
def terror_anywhere(p: Position, placement: TerrorPlacement) -> Frame | None:
    return TerrorPlacementByCard() if TERROR_ANYWHERE.is_candidate(p, MORITANI) and tokens_in(p, SUPPLY) else placement
