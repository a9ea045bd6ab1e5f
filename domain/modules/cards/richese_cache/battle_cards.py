"""Residual Poison and the Portable Snooper (CACHE-9, CACHE-10)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.richese_cache import CACHE_DECK
from kanly.domain.position import Plan, Position, Side
from kanly.domain.rules.phases.battle.battle import FORESIGHT, PLANS_REVEALED, Battle
from kanly.domain.rules.phases.battle.plans import answers_of, keeps
from kanly.domain.rules.phases.battle.weapons import (
    PLAYED_AS_WORTHLESS,
    PORTABLE_SNOOPER,
    TACTICS,
    defense_in,
    plan_of,
)
from kanly.domain.rules.pieces.cards import play_card
from kanly.domain.rules.pieces.leaders import available_leaders, kill_leader
from kanly.domain.rules.windows import Window, WindowKind


class DefenseAdded(Fact, frozen=True):
    """A Portable Snooper joined a plan after the reveal."""

    seen = PUBLIC
    faction: FactionId
    card: CardId

    def apply(self, p: Position) -> None:
        side = p.fight.side_of(self.faction)
        side.late_defense, side.cards = self.card, (*side.cards, self.card)


def leads_in_storm_order(p: Position) -> list[FactionId]:
    return [faction for faction in p.storm_order if p.fight.led_by(faction)]


class ResidualPoisonWindow(Window):
    shown = "Response window: Residual Poison"
    terms = WindowKind(
        "residual_poison", "Residual Poison", "CACHE-9", (CardId("residual_poison"),), automatic=True, module=CACHE_DECK
    )

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        play_card(t, "CACHE-9", seat, CardId(choice))
        opponent = p.fight.against(p.fight.side_of(seat)).lead
        if leaders := available_leaders(p, opponent, p.fight.territory):
            kill_leader(t, "CACHE-9", t.draw_lots("CACHE-9", "leader", leaders)[0], choice)
        return None


@FORESIGHT.of(CACHE_DECK)
def residual_poison(t: Table, battle: Battle) -> Frame | None:
    return ResidualPoisonWindow().offer(t, leads_in_storm_order(t.p))


@FORESIGHT.of(CACHE_DECK)
def residual_poison_after_prescience(t: Table, battle: Battle) -> Frame | None:
    foreseen = [element for side in t.p.fight.sides for element, _ in answers_of(side)]
    return residual_poison(t, battle) if foreseen and "leader" not in foreseen else None


def _has_room_for_a_snooper(side: Side) -> bool:
    plan = plan_of(side)
    # Only a defense bars it, or a Worthless card beside another card. A tactic takes up no room.
    empty_slot = not defense_in(plan) and (plan.defense not in PLAYED_AS_WORTHLESS or plan.weapon in (None, *TACTICS))
    forbidden = side.voice in ((False, "poison_defense"), (False, PORTABLE_SNOOPER))
    snooper = Plan(defense=PORTABLE_SNOOPER)
    forsworn = any(not (each.answer or keeps(each, snooper)) for each in side.promised)
    return plan.leader is not None and empty_slot and not (forbidden or forsworn)


class PortableSnooperWindow(Window):
    shown = "Response window: Portable Snooper"
    terms = WindowKind(PORTABLE_SNOOPER, "Portable Snooper", "CACHE-10", (PORTABLE_SNOOPER,), module=CACHE_DECK)

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return super().choices(p, seat) if _has_room_for_a_snooper(p.fight.side_of(seat)) else []

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        ask.commit().emit(DefenseAdded("CACHE-10", seat, CardId(choice)))
        return None


@PLANS_REVEALED.of(CACHE_DECK)
def portable_snooper(t: Table, battle: Battle) -> Frame | None:
    fight = t.p.fight
    leads = [lead for lead in leads_in_storm_order(t.p) if _has_room_for_a_snooper(fight.side_of(lead))]
    return PortableSnooperWindow().offer(t, leads)
