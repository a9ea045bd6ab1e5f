"""What the other hands probably hold, and so who would probably win a battle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache, cached_property
from math import comb, exp, prod
from typing import NamedTuple, TypeAlias

from kanly.domain.components.cards import treachery_deck
from kanly.domain.components.factions import ATREIDES, BENE_GESSERIT, FACTIONS, HARKONNEN, LEADERS
from kanly.domain.components.ids import FactionId
from kanly.domain.rules.phases.battle.weapons import LASGUN, POISON_DEFENSES, POISONS, PROJECTILES
from kanly.infra.bots.cards import kills
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.skills import Skill

# Cards that fight alike are one kind, named after one of them.
PROJECTILE, POISON, SHIELD, SNOOPER = "crysknife", "chaumas", "shield", "snooper"
WEAPON_KINDS = {PROJECTILE: PROJECTILES, POISON: POISONS, LASGUN: {LASGUN}, "poison_blade": {"poison_blade"}}
DEFENSE_KINDS = {SHIELD: {SHIELD}, SNOOPER: POISON_DEFENSES - {"shield_snooper"}, "shield_snooper": {"shield_snooper"}}
KINDS: dict[str, Collection[str]] = {**WEAPON_KINDS, **DEFENSE_KINDS}
VOICED = {
    "projectile_weapon": (PROJECTILE, "poison_blade"),
    "poison_weapon": (POISON, "poison_blade"),
    "projectile_defense": (SHIELD, "shield_snooper"),
    "poison_defense": (SNOOPER, "shield_snooper"),
    LASGUN: (LASGUN,),
}
# By kind: the chance that a hand holds one.
Holding: TypeAlias = dict[str, float]
# By kind, None for no card: the chance that it is the one played.
Mix: TypeAlias = dict[str | None, float]

PRESCIENCE_EDGE = 1.0
# How far apart two totals must seem for the better to win three times in four.
SPREAD = 2.0


class Arms(NamedTuple):
    weapons: Mix
    defenses: Mix


@cache
def _deck(extra: tuple[str, ...]) -> Counter[str]:
    return Counter(treachery_deck(extra))


def _mix(holding: Holding, kinds: Iterable[str]) -> Mix:
    held = {kind: holding[kind] for kind in kinds if holding[kind]}
    bare, whole = prod(1 - chance for chance in held.values()), sum(held.values())
    mix: Mix = {kind: (1 - bare) * chance / whole for kind, chance in held.items()}
    return mix | {None: bare} if bare else mix


def arms(holding: Holding, voice: tuple[bool, str] | None = None) -> Arms:
    """What such a hand is likely to play, under this order of the Voice."""
    must, kinds = (voice[0], VOICED.get(voice[1], ())) if voice else (False, ())
    if kinds and must:
        able = 1 - prod(1 - holding[kind] for kind in kinds)
        slot = WEAPON_KINDS if kinds[0] in WEAPON_KINDS else DEFENSE_KINDS
        holding = holding | {kind: holding[kind] * (1 - able) for kind in slot if kind not in kinds}
    elif kinds:
        holding = holding | dict.fromkeys(kinds, 0.0)
    return Arms(_mix(holding, WEAPON_KINDS), _mix(holding, DEFENSE_KINDS))


def chance_to_kill(weapons: Mix, defenses: Mix) -> float:
    return sum(a * b for weapon, a in weapons.items() for defense, b in defenses.items() if kills(weapon, defense))


def chance_to_win(lead: float) -> float:
    """With this lead in the expected totals. Traitors and explosions leave nothing certain."""
    return 0.04 + 0.92 / (1 + exp(-lead * 1.1 / SPREAD))


class Odds:
    """Without a memory, a bot takes every other hand and purse for an average one."""

    def __init__(self, s: Situation) -> None:
        self.s = s
        self._memory = s.memory if s.can(Skill.REMEMBERS) else None
        self._holdings: dict[str, Holding] = {}
        self._edges: dict[tuple[str, str], float] = {}

    def purse(self, faction: str) -> int:
        if faction == self.s.me:
            return self.s.spice
        return self._memory.purses.get(faction, 5) if self._memory else 5

    def known_cards(self, faction: str) -> list[str]:
        return self.s.hand if faction == self.s.me else self._memory.cards[faction] if self._memory else []

    def hand_size(self, faction: str) -> int:
        if faction == self.s.me:
            return len(self.s.hand)
        usual = min(self.s.view.turn + 1, 3) + 2 * (faction == HARKONNEN)
        return self._memory.hand_sizes.get(faction, usual) if self._memory else usual

    @cached_property
    def unseen(self) -> Counter[str]:
        """The cards that might be anywhere."""
        places = (*self.s.view.factions, "discard", "removed")
        return _deck(self.s.view.rules.decks) - Counter(card for each in places for card in self.known_cards(each))

    def holding(self, faction: str) -> Holding:
        if faction not in self._holdings:
            known, pool = self.known_cards(faction), self.unseen.total()
            hidden = min(pool, max(0, self.hand_size(faction) - len(known)))
            self._holdings[faction] = {
                kind: 1.0
                if any(card in cards for card in known)
                else 1 - comb(pool - sum(self.unseen[card] for card in cards), hidden) / comb(pool, hidden)
                for kind, cards in KINDS.items()
            }
        return self._holdings[faction]

    def betrayal(self, leader: str | None, opponent: str) -> float:
        """The chance that the opponent's side can call this leader traitor."""
        s = self.s
        if leader not in LEADERS or not LEADERS[leader].has_traitor_card or leader in s.own.traitors:
            return 0.0
        callers = [
            each
            for each in s.side_of(opponent)
            if each in (opponent, HARKONNEN) and FACTIONS[FactionId(each)].traitors_kept
        ]
        for faction, state in s.view.factions.items():
            if leader in state.revealed_traitors or (self._memory and leader in self._memory.traitors[faction]):
                return float(faction in callers)
        if self._memory and leader in self._memory.loyal:
            return 0.0
        # Each was dealt four. All but the Harkonnen kept one, most likely the strongest.
        kept = min(1.0, 0.03 * strength_of(leader) ** 2)
        shares = (1 if each == HARKONNEN else kept * (not s.view.factions[each].revealed_traitors) for each in callers)
        return min(1.0, sum(shares) * 4 / (5 * len(s.view.factions)))

    def edge(self, faction: str, other: str) -> float:
        """What leaders, cards and powers should add to the first faction's total, less what they add to the other's."""
        if (faction, other) not in self._edges:
            edge = self._edge(faction, other)
            self._edges[faction, other], self._edges[other, faction] = edge, -edge
        return self._edges[faction, other]

    def _edge(self, faction: str, other: str) -> float:
        s = self.s
        if BENE_GESSERIT in s.side_of(other):
            return -self._edge(other, faction) if other not in s.side_of(faction) else 0
        ours, theirs = (max(map(strength_of, s.leaders(each)), default=None) for each in (faction, other))
        nothing = dict.fromkeys(KINDS, 0.0)
        own = arms(nothing if ours is None else self.holding(faction))
        voices = [(False, kind) for kind in VOICED] if BENE_GESSERIT in s.side_of(faction) else [None]
        duel = max(
            (ours or 0) * (1 - chance_to_kill(opposed.weapons, own.defenses))
            - (theirs or 0) * (1 - chance_to_kill(own.weapons, opposed.defenses))
            for opposed in (arms(nothing if theirs is None else self.holding(other), voice) for voice in voices)
        )
        foresight = (ATREIDES in s.side_of(faction)) - (ATREIDES in s.side_of(other))
        order = s.view.storm_order
        return duel + PRESCIENCE_EDGE * foresight + (0.4 if order.index(faction) < order.index(other) else -0.4)
