"""Weapons whose holder chooses, once the plans are revealed, whether to use them (CACHE-14 gives the order)."""

from __future__ import annotations

from kanly.domain.components.ids import NO_CARD, CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck import BASE_DECK
from kanly.domain.position import Position, Side
from kanly.domain.rules.phases.battle.battle import PLANS_REVEALED, Battle
from kanly.domain.rules.phases.battle.weapons import (
    BY_CHOICE,
    KILL,
    MIRROR,
    POISON_TOOTH,
    attack_of,
    plan_of,
)


class WeaponUseChosen(Fact, frozen=True):
    """Whether a Poison Tooth or a Stone Burner is used to `kill`, or the leaders are spared."""

    seen = PUBLIC
    faction: FactionId
    card: CardId
    use: str

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).weapon_use = self.use


def _undecided(p: Position) -> list[Side]:
    """Stone Burner before Poison Tooth, and a Mirror Weapon's copy before the original."""
    sides = [side for side in p.fight.sides if attack_of(p.fight, side) in BY_CHOICE and not side.weapon_use]
    return sorted(sides, key=lambda side: (attack_of(p.fight, side) == POISON_TOOTH, plan_of(side).weapon != MIRROR))


def _matters(p: Position, card: CardId) -> bool:
    """A Stone Burner is spent either way, so with no leader's disc to kill it is no choice."""
    return card == POISON_TOOTH or any(plan_of(side).leader in p.leaders for side in p.fight.sides)


class WeaponChoices(Frame):
    shown = "Weapons used by choice"

    @decision
    def choose(self, p: Position) -> Waiting:
        if not (sides := _undecided(p)):
            return None
        faction, card = sides[0].lead, attack_of(p.fight, sides[0]) or NO_CARD
        rule = "E1C-7" if card == POISON_TOOTH else "CACHE-11"

        def form(ask: Ask) -> Next:
            use = ask.action("spare", *[KILL] * _matters(p, card))
            ask.commit().emit(WeaponUseChosen(rule, faction, card, use))
            return again()

        return Prompt(faction, "use_weapon", f"Use the {name(card)} to kill both leaders?", rule, form, obvious=True)


@PLANS_REVEALED.of(BASE_DECK)
def weapon_choices(t: Table, battle: Battle) -> Frame | None:
    return WeaponChoices() if _undecided(t.p) else None
