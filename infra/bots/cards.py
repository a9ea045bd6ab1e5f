"""What a player knows of the treachery cards: what stops what, and what each is worth having."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.cards import CARDS, CHEAP_HERO, KARAMA, WORTHLESS
from kanly.domain.components.factions import BENE_GESSERIT, CHOAM
from kanly.infra.bots.situation import Situation

WEAPONS = frozenset(card.id for card in CARDS.values() if card.category == "weapon")
DEFENSES = frozenset(card.id for card in CARDS.values() if card.category == "defense")
LASGUN = "lasgun"
PROJECTILES = frozenset(["crysknife", "maula_pistol", "slip_tip", "stunner", "hunter_seeker", "weirding_way"])
POISONS = frozenset(["chaumas", "chaumurky", "ellaca_drug", "gom_jabbar", "basilia_weapon"])
SHIELDS = frozenset(["shield", "shield_snooper"])
SNOOPERS = frozenset(["snooper", "shield_snooper", "chemistry", "portable_snooper"])
STOPPED_BY: dict[str | None, frozenset[str]] = {
    **dict.fromkeys(PROJECTILES, SHIELDS | {"weirding_way"}),
    **dict.fromkeys((*POISONS, "chemistry"), SNOOPERS),
    "poison_blade": frozenset(["shield_snooper"]),
    "poison_tooth": frozenset(["chemistry"]),
    "artillery_strike": SHIELDS,
    LASGUN: frozenset(),
    "stone_burner": frozenset(),
}
HITS_BOTH = frozenset(["poison_tooth", "artillery_strike", "stone_burner"])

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
    for slot, kinds in ((WEAPONS, (PROJECTILES, POISONS)), (DEFENSES, (SHIELDS, SNOOPERS))):
        if card in slot:
            if card in HITS_BOTH or card == "mirror_weapon":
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
