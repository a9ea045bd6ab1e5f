"""Battles on a world, and the cards in any battle (HW-32 to HW-40, HW-45, HW-48, HW-50, HW-64, HW-72, HW-73)."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from kanly.domain.components.factions import ATREIDES, ECAZ, EMPEROR, TLEILAXU
from kanly.domain.components.forces import Forces, together
from kanly.domain.components.homeworlds import CALADAN, ECAZ_WORLD, SALUSA_SECUNDUS, TLEILAX, WALLACH_IX, WORLDS
from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.hooks import instead_of
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.bene_gesserit.sisterhood import Voice
from kanly.domain.modules.factions.ecaz.occupy import JoinForces, co_occupier
from kanly.domain.modules.factions.emperor import SARDAUKAR_HUMBLED
from kanly.domain.modules.factions.tleilaxu.face_dancers import FaceDance
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.shipping import world_bars
from kanly.domain.modules.homeworlds.worlds import (
    HIGH,
    LOW,
    WORLD_CHANGING,
    Homeworlds,
    change,
    changes_due,
    is_high,
    is_low,
    occupier,
    occupier_and_ally,
)
from kanly.domain.position import BATTLE, Plan, Position, Side
from kanly.domain.rules.phases.battle.battle import AFTERMATH, DEPARTURES, Battle, side_with_troops
from kanly.domain.rules.phases.battle.dial import STRENGTH, Strength
from kanly.domain.rules.phases.battle.events import Bonus
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.battle.plans import UNPLAYABLE
from kanly.domain.rules.phases.battle.traitors import CALL_BARRED
from kanly.domain.rules.phases.battle.verdict import BONUSES, EXPLOSION
from kanly.domain.rules.phases.battle.weapons import HARASS
from kanly.domain.rules.phases.mentat_pause import OWN_WIN
from kanly.domain.rules.pieces.alliances import with_ally
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.forces import ESCAPES, place
from kanly.domain.rules.pieces.territories import atlas, controller, forces_in
from kanly.domain.rules.powers import DECLINE, USE, decline

OCCUPIED = "occupied"
# An effect of one battle: what Salusa Secundus showed when the plan for the Sardaukar was sealed (HW-39).
AS_SEALED = "sardaukar_as_sealed"


def _native(p: Position) -> FactionId | None:
    """Of the world on which the battle is fought."""
    return atlas(p).places[p.fight.territory].native


def battle_value(p: Position, world: TerritoryId) -> int:
    return WORLDS[world].high_value if is_high(p, world) else WORLDS[world].low_value


@BONUSES.of(HOMEWORLDS)
def home_ground(p: Position, side: Side, plan: Plan, leader_counts: bool) -> Iterator[Bonus]:
    if _native(p) == side.lead:
        yield Bonus("battle_value", battle_value(p, p.fight.territory), "HW-33")


@CALL_BARRED.of(HOMEWORLDS)
def only_the_native_calls(p: Position, caller: FactionId, side: Side) -> bool | None:
    native = _native(p)
    return True if native and not caller == side.lead == native else None


@UNPLAYABLE.of(HOMEWORLDS)
def nowhere_to_withdraw(p: Position, side: Side) -> str | None:
    return HARASS if _native(p) == side.lead else None


@ESCAPES.of(HOMEWORLDS)
def sheltered_at_home(p: Position, faction: FactionId, territory: TerritoryId) -> bool | None:
    return True if territory in p.factions[faction].homes and p.battle and p.battle.outcome == EXPLOSION else None


@DEPARTURES.of(HOMEWORLDS)
def explosion_at_home(t: Table, battle: Battle) -> Frame | None:
    """Straight after Reinforcements: on top of its three, and by the side that showed before them (HW-37)."""
    native = _native(t.p)
    if not native or t.p.fight.outcome != EXPLOSION or not (among := forces_in(t.p, native, battle.territory)):
        return None
    there = together(among)
    return TakeLosses(
        native, among, there.sets_of(min(there.total, battle_value(t.p, battle.territory))), "HW-36", "explosion"
    )


@instead_of(FaceDance).of(HOMEWORLDS)
def no_face_dancer(p: Position, dance: FaceDance) -> Frame | None:
    return None if _native(p) not in (None, TLEILAXU) or p.fight.winner in occupier_and_ally(p, TLEILAX) else dance


@instead_of(Voice).of(HOMEWORLDS)
def deaf_to_the_voice(p: Position, voice: Voice) -> Frame | None:
    return None if voice.opponent in occupier_and_ally(p, WALLACH_IX) else voice


class CaladanReinforces(Frame):
    shown = "Atreides may add a force from Caladan"

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action(DECLINE, USE) == DECLINE:
                return decline(ask, ATREIDES, "caladan_force")
            to = ask.one_of("to", "Where", "location", list(forces_in(p, ATREIDES, p.fight.territory)))
            place(ask.commit(), "HW-40", ATREIDES, Forces(1), to, CALADAN)
            return None

        text = f"Add one force from your reserves to {name(p.fight.territory)}, free?"
        return Prompt(ATREIDES, "caladan_force", text, "HW-40", form)


@AFTERMATH.of(HOMEWORLDS)
def caladan_force(t: Table, battle: Battle) -> Frame | None:
    still_there = t.p.fight.winner == ATREIDES and battle.territory in t.p.factions[ATREIDES].forces
    if not (still_there and is_high(t.p, CALADAN)):
        return None
    return None if battle.territory in world_bars(t.p, ATREIDES) else CaladanReinforces()


@AFTERMATH.of(HOMEWORLDS)
def world_changes_hands(t: Table, battle: Battle) -> None:
    """The last thing in a battle, so that a Face Dancer has had its say (HW-12)."""
    for event in changes_due(t.p, "battle", battle_is_over=True):
        change(t, event)


def _as_sealed(p: Position) -> str | None:
    return next((each for each in (HIGH, LOW, OCCUPIED) if p.has(AS_SEALED, EMPEROR, each)), None)


def salusa_shows(p: Position) -> str | None:
    """For the battle in hand."""
    now = OCCUPIED if occupier(p, SALUSA_SECUNDUS) else Homeworlds.of(p).sides.get(SALUSA_SECUNDUS)
    return _as_sealed(p) or now


@WORLD_CHANGING.of(HOMEWORLDS)
def keep_sealed_strengths(t: Table, world: TerritoryId) -> None:
    side = side_with_troops(t.p, EMPEROR) if world == SALUSA_SECUNDUS and t.p.battle else None
    if side and side.plan and not _as_sealed(t.p):
        t.emit(EffectBegan("HW-39", AS_SEALED, BATTLE, EMPEROR, salusa_shows(t.p) or ""))


@STRENGTH.of(HOMEWORLDS)
def trained_on_salusa(p: Position, side: Side, strength: Strength) -> None:
    if side.troops == EMPEROR and salusa_shows(p) == HIGH:
        strength.elite = strength.elite.for_free()


@SARDAUKAR_HUMBLED.of(HOMEWORLDS)
def salusa_is_occupied(p: Position) -> bool | None:
    return salusa_shows(p) == OCCUPIED or None


class OpponentNamesLead(JoinForces):
    shown = JoinForces.shown

    @decision
    def name_lead(self, p: Position) -> Prompt:
        prompt = super().name_lead(p)
        opponent = next(side.lead for side in p.fight.sides if side.lead not in (ECAZ, self.ally))
        text = f"Who leads against you in {name(p.fight.territory)}: Ecaz or {name(self.ally)}?"
        return replace(prompt, seat=opponent, text=text, rule="HW-73")


@instead_of(JoinForces).of(HOMEWORLDS)
def opponent_names_the_lead(p: Position, joining: JoinForces) -> Frame | None:
    return OpponentNamesLead(joining.ally) if is_low(p, ECAZ_WORLD) else joining


@OWN_WIN.of(HOMEWORLDS)
def two_worlds_and_a_stronghold(p: Position) -> tuple[FactionId, ...] | None:
    if not is_high(p, ECAZ_WORLD):
        return None
    pair = with_ally(p, ECAZ)
    conquered = {WORLDS[world].faction for world, holder in Homeworlds.of(p).occupiers.items() if holder in pair}
    shared = any(co_occupier(p, each) and controller(p, each) in pair for each in atlas(p).strongholds)
    return pair if shared and len(conquered) >= 2 else None
