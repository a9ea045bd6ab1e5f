"""A model of the opponent's battle plan: its leader, its cards and its dial, each as a set of chances."""

from __future__ import annotations

from functools import cached_property
from itertools import accumulate
from math import exp
from typing import NamedTuple

from kanly.domain.components.factions import IXIANS
from kanly.domain.engine.fields import NONE
from kanly.infra.bots.odds import DEFENSE_KINDS, KINDS, VOICED, WEAPON_KINDS, Arms, Odds, arms
from kanly.infra.bots.outlook import FORCE
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.skills import Skill

# How often an opponent dials nothing.
CONCEDES = 0.12


class Guess(NamedTuple):
    """One way that the opponent may play, with its chance. Within it, leader, cards and dial are independent."""

    chance: float
    leaders: dict[str | None, float]
    arms: Arms
    # The chance that the dial is at most so many halves.
    beaten: list[float]

    @classmethod
    def of(cls, chance: float, leaders: dict[str | None, float], arms: Arms, dials: list[float]) -> Guess:
        return cls(chance, leaders, arms, list(accumulate(dials)))


def promises(s: Situation, faction: str) -> list[tuple[bool, str]]:
    """What it has told a Truthtrance that it will play, or will not."""
    asked = (each for each in s.view.promises if each["question"] == "will_play")
    return [(each["answer"], each["subject"]) for each in asked if each["faction"] == faction]


class Opponent:
    def __init__(self, s: Situation, odds: Odds, our_most: float) -> None:
        assert s.view.battle is not None
        self.s, self.odds, self.our_most, self.territory = s, odds, our_most, s.view.battle.territory
        self.ours, self.theirs = s.battle_sides()

    def guess(self, arms: Arms | None = None) -> Guess:
        """The whole model, or the model given that it plays these cards."""
        return Guess.of(1.0, self.leaders, arms or self.arms_under(self.theirs.voice), self.dials)

    def _foreseen(self, element: str) -> str | None:
        """That part of their plan, if we were shown it. "none" is an answer."""
        if self.theirs.plan:
            value = getattr(self.theirs.plan, element)
            return str(value) if value is not None else None if element == "dial" else NONE
        return self.theirs.foreseen_value if self.theirs.foreseen_element == element else None

    @cached_property
    def leaders(self) -> dict[str | None, float]:
        if shown := self._foreseen("leader"):
            return {None if shown == NONE else shown: 1.0}
        ranked = self.s.leaders(self.theirs.lead, self.territory)
        weights = [exp(strength_of(each) - strength_of(ranked[0])) for each in ranked[:3]]
        return {each: weight / sum(weights) for each, weight in zip(ranked, weights, strict=False)} or {None: 1.0}

    def arms_under(self, voice: tuple[bool, str] | None) -> Arms:
        led = None not in self.leaders
        holding = self.odds.holding(self.theirs.lead) if led else dict.fromkeys(KINDS, 0.0)
        for will, named in promises(self.s, self.theirs.lead):
            kinds = VOICED.get(named, ())
            if will and kinds:
                slot = WEAPON_KINDS if kinds[0] in WEAPON_KINDS else DEFENSE_KINDS
                holding = holding | {kind: float(kind == kinds[0]) for kind in slot}
            else:
                holding = holding | dict.fromkeys(kinds, 0.0)
        guess = arms(holding, voice)
        weapon, defense = self._foreseen("weapon"), self._foreseen("defense")
        return Arms({weapon: 1.0} if weapon else guess.weapons, {defense: 1.0} if defense else guess.defenses)

    @cached_property
    def dials(self) -> list[float]:
        """The chance of each dial, in halves."""
        if shown := self._foreseen("dial"):
            return [0.0] * round(2 * float(shown)) + [1.0]
        s, lead, troops = self.s, self.theirs.lead, self.theirs.troops
        # A purse that we have counted may be out by what an ally paid unseen.
        purse = self.odds.purse(lead) + (1 if s.can(Skill.REMEMBERS) else 3)
        most = s.might(troops, s.stack(self.territory, troops), purse)
        whole = s.might(troops, s.stack(self.territory, troops))
        useful = max(0.0, min(most, self.our_most + max(1.0, self.odds.edge(self.ours.lead, lead) + 2)))
        likeliest = min(useful, whole - (0.5 if s.advanced else 1))
        step = 1 if s.advanced or troops == IXIANS else 2
        legal = range(0, round(2 * most) + 1, step)
        near = [exp(-abs(dial / 2 - likeliest) / (0.6 + 0.08 * likeliest)) for dial in legal]
        chances = [0.0] * (round(2 * most) + 1)
        for dial, weight in zip(legal, near, strict=True):
            chances[dial] = s.weights.committed * weight / sum(near) + (1 - s.weights.committed - CONCEDES) / len(near)
        chances[0] += CONCEDES
        return chances

    @property
    def doubt_of_dial(self) -> float:
        """Roughly what is lost by not knowing their dial: the forces dialed to be safe."""
        mean = sum(halves * chance for halves, chance in enumerate(self.dials))
        return FORCE * sum(abs(halves - mean) * chance for halves, chance in enumerate(self.dials)) / 2
