"""What each card is in a battle plan, slot by slot (CARD-1 to CARD-6, E1C-1 to E1C-11, CACHE-10 to CACHE-13)."""

from __future__ import annotations

from collections.abc import Collection

from kanly.domain.components.cards import CACHE, CARDS, CHEAP_HERO, WORTHLESS, treachery_deck
from kanly.domain.components.factions import RICHESE
from kanly.domain.components.ids import CardId
from kanly.domain.engine.hooks import Adjustment
from kanly.domain.position import Fight, Plan, Position, Side

# The cards that protect a side's leader, as if it had played each as its defense.
PROTECTION: Adjustment[Side, list[CardId]] = Adjustment()

LASGUN = CardId("lasgun")
POISON_TOOTH = CardId("poison_tooth")
POISON_BLADE = CardId("poison_blade")
ARTILLERY = CardId("artillery_strike")
STONE_BURNER = CardId("stone_burner")
MIRROR = CardId("mirror_weapon")
WEIRDING_WAY = CardId("weirding_way")
CHEMISTRY = CardId("chemistry")
PORTABLE_SNOOPER = CardId("portable_snooper")
REINFORCEMENTS = CardId("reinforcements")
HARASS = CardId("harass_and_withdraw")

# How a Poison Tooth or a Stone Burner is used, once the plans are revealed.
KILL = "kill"

WEAPONS = frozenset(card.id for card in CARDS.values() if card.category == "weapon")
DEFENSES = frozenset(card.id for card in CARDS.values() if card.category == "defense")
# They take either slot, and are neither weapon nor defense.
TACTICS = frozenset([REINFORCEMENTS, HARASS])
FILLERS = WORTHLESS | TACTICS
# Family Atomics gets into a plan only where a rule lets it serve as a Worthless card.
PLAYED_AS_WORTHLESS = WORTHLESS | {"family_atomics"}

SHIELDS = frozenset(["shield", "shield_snooper"])
PROJECTILES = frozenset(["crysknife", "maula_pistol", "slip_tip", "stunner", "hunter_seeker", WEIRDING_WAY])
POISONS = frozenset(["chaumas", "chaumurky", "ellaca_drug", "gom_jabbar", "basilia_weapon", CHEMISTRY])
PROJECTILE_DEFENSES = SHIELDS | {WEIRDING_WAY}
POISON_DEFENSES = frozenset(["snooper", "shield_snooper", CHEMISTRY, PORTABLE_SNOOPER])

# E1C-10: the defenses that save a leader from each attack.
STOPPED_BY: dict[str, frozenset[str]] = {
    **dict.fromkeys(PROJECTILES, PROJECTILE_DEFENSES),
    **dict.fromkeys(POISONS, POISON_DEFENSES),
    POISON_BLADE: frozenset(["shield_snooper"]),
    POISON_TOOTH: frozenset([CHEMISTRY]),
    ARTILLERY: SHIELDS,
    LASGUN: frozenset(),
    STONE_BURNER: frozenset(),
}
HIT_BOTH_LEADERS = frozenset([POISON_TOOTH, ARTILLERY, STONE_BURNER])
BY_CHOICE = frozenset([POISON_TOOTH, STONE_BURNER])

# Kinds that the Voice or a Truthtrance can name: the slot, and the cards that are of the kind there.
KINDS: dict[str, tuple[str, frozenset[str]]] = {
    "projectile_weapon": ("weapon", PROJECTILES | {"poison_blade"}),
    "poison_weapon": ("weapon", POISONS | {"poison_blade", POISON_TOOTH}),
    "projectile_defense": ("defense", PROJECTILE_DEFENSES),
    "poison_defense": ("defense", POISON_DEFENSES),
}
NAMED_CARDS = (
    LASGUN,
    CHEAP_HERO,
    "poison_blade",
    "shield_snooper",
    WEIRDING_WAY,
    CHEMISTRY,
    POISON_TOOTH,
    ARTILLERY,
    MIRROR,
    STONE_BURNER,
    PORTABLE_SNOOPER,
)

# A winner cannot keep these, unless it won by a traitor call and never used them.
SPENT_BY_USE = frozenset([CHEAP_HERO, ARTILLERY, MIRROR, STONE_BURNER, PORTABLE_SNOOPER])


def cards_in_game(p: Position) -> list[CardId]:
    return sorted({*treachery_deck(p.rules.decks), *(CACHE if RICHESE in p.factions else ())})


def slots_fit(weapon: CardId | None, defense: CardId | None) -> bool:
    """E1C-4 to E1C-6: a second role needs a card in its first role in the other slot."""
    if weapon is not None and weapon == defense:
        return False
    return (weapon != CHEMISTRY or defense in DEFENSES) and (defense != WEIRDING_WAY or weapon in WEAPONS)


def plays(plan: Plan, kind: str, first_role_only: bool = False) -> bool:
    """Does the plan hold a card of this kind, or this very card?"""
    if kind in KINDS:
        slot, cards = KINDS[kind]
        card, first_roles = (plan.weapon, WEAPONS) if slot == "weapon" else (plan.defense, DEFENSES)
        return card in cards and (card in first_roles or not first_role_only)
    if kind == "worthless":
        return (plan.weapon in PLAYED_AS_WORTHLESS and not plan.as_special) or plan.defense in PLAYED_AS_WORTHLESS
    return kind in (plan.leader, plan.weapon, plan.defense)


def weapon_in(plan: Plan) -> CardId | None:
    """The card in the weapon's slot, if it is a weapon there."""
    return plan.weapon if plan.weapon in WEAPONS or plan.weapon == CHEMISTRY else None


def defense_in(plan: Plan) -> CardId | None:
    return plan.defense if plan.defense in DEFENSES or plan.defense == WEIRDING_WAY else None


def cards_in(plan: Plan) -> tuple[CardId, ...]:
    hero = CHEAP_HERO if plan.leader == CHEAP_HERO else None
    return tuple(card for card in (hero, plan.weapon, plan.defense) if card)


def plan_of(side: Side) -> Plan:
    assert side.plan is not None
    return side.plan


def attack_of(fight: Fight, side: Side) -> CardId | None:
    """The weapon that a side attacks with, a Mirror Weapon having copied the opposite one."""
    weapon = plan_of(side).weapon
    if weapon == MIRROR:
        weapon = plan_of(fight.against(side)).weapon
    return weapon if weapon in STOPPED_BY else None


def in_play(fight: Fight, weapon: CardId) -> bool:
    return any(plan_of(side).weapon == weapon for side in fight.sides)


def explodes(fight: Fight) -> bool:
    return in_play(fight, LASGUN) and any(plan_of(side).defense in SHIELDS for side in fight.sides)


def played_defense(side: Side) -> CardId | None:
    return side.late_defense or defense_in(plan_of(side))


def protection(p: Position, side: Side) -> list[CardId]:
    defenses = [card] if (card := played_defense(side)) else []
    PROTECTION.apply(p, side, defenses)
    return defenses


def stops(defenses: Collection[str], attack: str) -> bool:
    if attack == POISON_BLADE:
        return not (PROJECTILE_DEFENSES.isdisjoint(defenses) or POISON_DEFENSES.isdisjoint(defenses))
    return not STOPPED_BY[attack].isdisjoint(defenses)


def leader_dies(p: Position, victim: Side) -> bool:
    defenses = protection(p, victim)
    for side in p.fight.sides:
        attack = attack_of(p.fight, side)
        if attack is None or (attack in BY_CHOICE and side.weapon_use != KILL):
            continue
        if (side is not victim or attack in HIT_BOTH_LEADERS) and not stops(defenses, attack):
            return True
    return False
