"""What a player knows of the treachery cards: what stops what, and what each is worth having."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.cards import CHEAP_HERO, KARAMA, WORTHLESS
from kanly.domain.components.factions import BENE_GESSERIT, CHOAM
from kanly.domain.rules.phases.battle.weapons import (
    DEFENSES,
    HIT_BOTH_LEADERS,
    LASGUN,
    POISON_DEFENSES,
    POISONS,
    PROJECTILES,
    SHIELDS,
    STOPPED_BY,
    WEAPONS,
)
from kanly.infra.bots.situation import Situation

# In spice, to a hand that has nothing like it.
_SPECIALS = {
    KARAMA: 4.0,
    "tleilaxu_ghola": 4.0,
    "hajr": 2.0,
    CHEAP_HERO: 1.5,
    "truthtrance": 1.5,
    "reinforcements": 1.5,
    "residual_poison": 2.5,
    "weather_control": 1.5,
    "ornithopter": 1.5,
    "nullentropy_box": 2.5,
    "recruits": 1.5,
}
_PRIZES = frozenset(["poison_blade", "shield_snooper", LASGUN])


def kills(weapon: str | None, defense: str | None) -> bool:
    return weapon in STOPPED_BY and defense not in STOPPED_BY[weapon]


def worth(s: Situation, card: str, hand: Sequence[str] | None = None) -> float:
    """In spice, beside the other cards of this hand."""
    hand = s.hand if hand is None else hand
    if card in WORTHLESS:
        return 3.0 if s.me == BENE_GESSERIT and s.advanced else 2.0 if s.me == CHOAM else 0.0
    for slot, kinds in ((WEAPONS, (PROJECTILES, POISONS)), (DEFENSES, (SHIELDS, POISON_DEFENSES))):
        if card in slot:
            if card in HIT_BOTH_LEADERS or card == "mirror_weapon":
                return 2.5
            if card in _PRIZES:
                return 7.0
            if any(card in kind and not kind.isdisjoint(hand) for kind in kinds):
                return 1.5
            return 6.0 if slot.isdisjoint(hand) else 4.0
    return _SPECIALS.get(card, 0.5)


def worth_keeping(s: Situation, card: str) -> float:
    """What the hand loses with this card."""
    rest = s.hand[:]
    if card in rest:
        rest.remove(card)
    return worth(s, card, rest)
