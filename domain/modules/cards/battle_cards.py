"""Cards that take a decision or an action of their own during a battle (CACHE-14 gives the order)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.factions import RICHESE
from kanly.domain.components.forces import RESERVES, Forces, together
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, Plan, Position, Side
from kanly.domain.rules.phases.battle.battle import BEFORE_LOSSES, BEFORE_PLANS, PLANS_REVEALED, WITHDREW, Battle
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.battle.plans import REINFORCEMENTS_NEEDED, keeps
from kanly.domain.rules.phases.battle.verdict import dialed_sets
from kanly.domain.rules.phases.battle.weapons import (
    BY_CHOICE,
    FILLERS,
    HARASS,
    KILL,
    MIRROR,
    POISON_TOOTH,
    PORTABLE_SNOOPER,
    REINFORCEMENTS,
    attack_of,
    plan_of,
    plays,
)
from kanly.domain.rules.pieces.cards import play_card
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.forces import kill
from kanly.domain.rules.pieces.leaders import available_leaders, kill_leader
from kanly.domain.rules.pieces.territories import forces_in
from kanly.domain.rules.windows import Window, WindowKind


class DefenseAdded(Fact, frozen=True):
    """A Portable Snooper joined a plan after the reveal."""

    seen = PUBLIC
    faction: str
    card: str

    def apply(self, p: Position) -> None:
        side = p.fight.side_of(self.faction)
        side.late_defense, side.cards = self.card, (*side.cards, self.card)


class WeaponUseChosen(Fact, frozen=True):
    """Whether a Poison Tooth or a Stone Burner is used to `kill`, or the leaders are spared."""

    seen = PUBLIC
    faction: str
    card: str
    use: str

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).weapon_use = self.use


def leads_in_storm_order(p: Position) -> list[str]:
    return [faction for faction in p.storm_order if p.fight.led_by(faction)]


class ResidualPoisonWindow(Window):
    shown = "Response window: Residual Poison"
    terms = WindowKind(
        "residual_poison", "Residual Poison", "CACHE-9", ("residual_poison",), automatic=True, needs_faction=RICHESE
    )

    def play(self, p: Position, seat: str, choice: str, ask: Ask) -> Frame | None:
        t = ask.commit()
        play_card(t, "CACHE-9", seat, choice)
        opponent = p.fight.against(p.fight.side_of(seat)).lead
        if leaders := available_leaders(p, opponent, p.fight.territory):
            kill_leader(t, "CACHE-9", t.draw_lots("CACHE-9", "leader", leaders)[0], choice)
        return None


@BEFORE_PLANS.of(RICHESE, order=3)
def residual_poison(t: Table, battle: Battle) -> Frame | None:
    return ResidualPoisonWindow().offer(t, leads_in_storm_order(t.p))


@BEFORE_PLANS.of(RICHESE, order=5)
def residual_poison_after_prescience(t: Table, battle: Battle) -> Frame | None:
    foreseen = [side.foreseen[0] for side in t.p.fight.sides if side.foreseen]
    return residual_poison(t, battle) if foreseen and "leader" not in foreseen else None


def _has_room_for_a_snooper(side: Side) -> bool:
    plan = plan_of(side)
    empty_slot = plan.defense is None or (plan.defense in FILLERS and plan.weapon is None)
    forbidden = side.voice in ((False, "poison_defense"), (False, PORTABLE_SNOOPER))
    snooper = Plan(defense=PORTABLE_SNOOPER)
    forsworn = any(not (each.answer or keeps(each, snooper)) for each in side.promised)
    return plan.leader is not None and empty_slot and not (forbidden or forsworn)


class PortableSnooperWindow(Window):
    shown = "Response window: Portable Snooper"
    terms = WindowKind(PORTABLE_SNOOPER, "Portable Snooper", "CACHE-10", (PORTABLE_SNOOPER,), needs_faction=RICHESE)

    def choices(self, p: Position, seat: str) -> Sequence[str]:
        return super().choices(p, seat) if _has_room_for_a_snooper(p.fight.side_of(seat)) else []

    def play(self, p: Position, seat: str, choice: str, ask: Ask) -> Frame | None:
        ask.commit().emit(DefenseAdded("CACHE-10", seat, choice))
        return None


@PLANS_REVEALED.of(RICHESE, order=1)
def portable_snooper(t: Table, battle: Battle) -> Frame | None:
    fight = t.p.fight
    leads = [lead for lead in leads_in_storm_order(t.p) if _has_room_for_a_snooper(fight.side_of(lead))]
    return PortableSnooperWindow().offer(t, leads)


def _undecided(p: Position) -> list[Side]:
    """Stone Burner before Poison Tooth, and a Mirror Weapon's copy before the original."""
    sides = [side for side in p.fight.sides if attack_of(p.fight, side) in BY_CHOICE and not side.weapon_use]
    return sorted(sides, key=lambda side: (attack_of(p.fight, side) == POISON_TOOTH, plan_of(side).weapon != MIRROR))


class WeaponChoices(Frame):
    shown = "Weapons used by choice"

    @decision
    def choose(self, p: Position) -> Waiting:
        if not (sides := _undecided(p)):
            return None
        faction, card = sides[0].lead, attack_of(p.fight, sides[0]) or ""
        rule = "E1C-7" if card == POISON_TOOTH else "CACHE-11"

        def form(ask: Ask) -> Next:
            use = ask.action("spare", KILL)
            ask.commit().emit(WeaponUseChosen(rule, faction, card, use))
            return again()

        return Prompt(faction, "use_weapon", f"Use the {name(card)} to kill both leaders?", rule, form)


@PLANS_REVEALED.of(order=2)
def weapon_choices(t: Table, battle: Battle) -> Frame | None:
    return WeaponChoices() if _undecided(t.p) else None


@BEFORE_LOSSES.of(order=1)
def reinforcements(t: Table, battle: Battle) -> None:
    for side in t.p.fight.sides:
        if plays(plan_of(side), REINFORCEMENTS):
            spent = t.p.factions[side.lead].reserves.cheapest(REINFORCEMENTS_NEEDED)
            kill(t, "EMCARD-5", side.lead, {RESERVES: spent}, REINFORCEMENTS)


@BEFORE_LOSSES.of(order=2)
def harass_and_withdraw(t: Table, battle: Battle) -> Frame | None:
    p = t.p
    side = next((side for side in p.fight.sides if plays(plan_of(side), HARASS)), None)
    if side is None or p.fight.against(side).callers:
        return None
    among = forces_in(p, side.lead, p.fight.territory)
    if side.lead == side.escort:
        undialed: tuple[Forces, ...] = (Forces(side.escorts // 2),)
    else:
        undialed = tuple(together(among) - dialed for dialed in dialed_sets(p, side))
        t.emit(EffectBegan("EMCARD-6", WITHDREW, BATTLE, side.lead))
    return TakeLosses(side.lead, among, undialed, "EMCARD-6", HARASS, to_reserves=True)
