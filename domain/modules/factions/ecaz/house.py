"""Ecaz's setup and its special Karama (ECAZ-1, ECAZ-3, EMK-1)."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.factions import ECAZ, FIVE_LEADERS
from kanly.domain.components.forces import Forces
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import TRAITOR_DECK, TRAITORS_ASIDE, Plan, Position, Side
from kanly.domain.rules.phases.battle.battle import PLANS_REVEALED, Battle
from kanly.domain.rules.phases.battle.events import Bonus
from kanly.domain.rules.phases.battle.verdict import BONUSES, disc_strength
from kanly.domain.rules.phases.battle.weapons import plan_of, protection, weapon_in
from kanly.domain.rules.phases.setup import BEFORE_TRAITORS, DEPLOYMENT, Setup
from kanly.domain.rules.pieces.cards import TraitorSetAside
from kanly.domain.rules.pieces.forces import place
from kanly.domain.rules.pieces.territories import atlas
from kanly.domain.rules.special_karama import SpecialKarama, SpecialKaramaWindow, special_window


@BEFORE_TRAITORS.of(ECAZ)
def loyalty(t: Table, setup: Setup) -> None:
    if t.p.rules.advanced:
        loyal = t.draw_lots("ECAZ-3", "loyalty", FIVE_LEADERS[ECAZ])[0]
        t.emit(TraitorSetAside("ECAZ-3", (loyal,), TRAITOR_DECK, TRAITORS_ASIDE))


class EcazStart(Frame):
    shown = "Ecaz place their forces"

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            to = ask.one_of("to", "Which sector", "location", sorted(atlas(p).locations_in["imperial_basin"]))
            place(ask.commit(), "ECAZ-1", ECAZ, Forces(6), to, "setup")
            return None

        return Prompt(ECAZ, "place_start", "Place your six forces in the Imperial Basin.", "ECAZ-1", form)


@DEPLOYMENT.of(ECAZ)
def ecaz_start(t: Table, setup: Setup) -> Frame | None:
    return EcazStart()


class DialRaised(Fact, frozen=True):
    """Something was added to a side's dial, at no cost in forces or spice."""

    seen = PUBLIC
    faction: FactionId
    bonus: int

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).bonus += self.bonus


@BONUSES.of(ECAZ)
def bare_handed_bonus(p: Position, side: Side, plan: Plan, leader_counts: bool) -> Iterator[Bonus]:
    yield Bonus("special_karama", side.bonus, "EMK-1")


def _difference(p: Position) -> int:
    first, second = p.fight.sides
    return abs(disc_strength(p, first) - disc_strength(p, second))


class BareHanded(SpecialKarama):
    shown = "Ecaz add the difference between the leaders"
    owner, rule = ECAZ, "EMK-1"

    def take_effect(self, t: Table) -> Next:
        t.emit(DialRaised(self.rule, ECAZ, _difference(t.p)))
        return None


class BareHandedWindow(SpecialKaramaWindow):
    shown = "Response window: Ecaz's special Karama"
    terms = special_window("bare_handed", "the special Karama that adds to the dial", ECAZ, "EMK-1", automatic=True)

    def question(self, p: Position) -> str:
        return f"Play your special Karama to add {_difference(p)} to your dial?"

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return BareHanded()


@PLANS_REVEALED.of(ECAZ)
def bare_handed(t: Table, battle: Battle) -> Frame | None:
    side = t.p.fight.led_by(ECAZ)
    if side is None or weapon_in(plan_of(side)) or protection(t.p, side):
        return None
    both_led = all(plan_of(each).leader for each in t.p.fight.sides)
    return BareHandedWindow().offer_to_owner(t) if both_led and _difference(t.p) else None
