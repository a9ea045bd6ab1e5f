"""Choosing a battle plan by its expected value against a model of the opponent's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from math import ceil, exp
from typing import NamedTuple

from domain.components.board import STRONGHOLDS, TERRITORY_OF
from domain.components.cards import CHEAP_HERO, WORTHLESS
from domain.components.factions import ATREIDES, IXIANS, KWISATZ_HADERACH, ZOAL
from domain.engine.fields import NONE
from infra.bots.cards import DEFENSES, HITS_BOTH, LASGUN, SHIELDS, WEAPONS, kills, worth_keeping
from infra.bots.odds import DEFENSE_KINDS, KINDS, VOICED, WEAPON_KINDS, Arms, arms
from infra.bots.outlook import FORCE, SPITE, STRONGHOLD, Outlook, spice_worth
from infra.bots.situation import Situation, strength_of
from infra.bots.skills import Skill

AWAKENING_LOSSES = 7
REINFORCEMENTS = "reinforcements"
# How often an opponent dials all that it usefully can, rather than anything less.
COMMITTED = 0.7
LEADER = 0.8


class Lineup(NamedTuple):
    leader: str | None
    weapon: str | None
    defense: str | None


class Plan(NamedTuple):
    value: float
    dial: float
    spice: int
    lineup: Lineup


class Wheel:
    """One battle, from the side of a seat that leads it or backs it."""

    def __init__(self, s: Situation) -> None:
        assert s.view.battle is not None
        self.s, self.battle, self.outlook = s, s.view.battle, Outlook(s)
        self.territory, self.odds = self.battle.territory, self.outlook.odds
        self.ours, self.theirs = sorted(self.battle.sides, key=lambda side: side.lead not in s.side)
        self.forces = s.stack(self.territory, self.ours.troops)
        self.funds = s.spice
        self.most = s.might(self.ours.troops, self.forces, self.funds)
        awake = s.me == ATREIDES and s.advanced and s.own.battle_losses >= AWAKENING_LOSSES
        disc = s.view.leaders.get(KWISATZ_HADERACH)
        self.kwisatz = awake and disc is not None and not disc.dead and disc.fought_in in (None, self.territory)

    # The opponent

    def _foreseen(self, element: str) -> str | None:
        """That part of their plan, if we were shown it. "none" is an answer."""
        if self.theirs.plan:
            value = getattr(self.theirs.plan, element)
            return str(value) if value is not None else None if element == "dial" else NONE
        return self.theirs.foreseen_value if self.theirs.foreseen_element == element else None

    def _promises(self, faction: str) -> list[tuple[bool, str]]:
        """What it has told a Truthtrance that it will play, or will not."""
        asked = (each for each in self.s.view.promises if each["question"] == "will_play")
        return [(each["answer"], each["subject"]) for each in asked if each["faction"] == faction]

    @cached_property
    def their_leaders(self) -> dict[str | None, float]:
        if shown := self._foreseen("leader"):
            return {None if shown == NONE else shown: 1.0}
        ranked = self.s.leaders(self.theirs.lead, self.territory)
        weights = [exp(strength_of(each) - strength_of(ranked[0])) for each in ranked[:3]]
        return {each: weight / sum(weights) for each, weight in zip(ranked, weights, strict=False)} or {None: 1.0}

    def their_arms(self, voice: tuple[bool, str] | None) -> Arms:
        led = None not in self.their_leaders
        holding = self.odds.holding(self.theirs.lead) if led else dict.fromkeys(KINDS, 0.0)
        for will, named in self._promises(self.theirs.lead):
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
    def their_dials(self) -> list[float]:
        """The chance of each dial, in halves."""
        if shown := self._foreseen("dial"):
            return [0.0] * round(2 * float(shown)) + [1.0]
        s, lead, troops = self.s, self.theirs.lead, self.theirs.troops
        # A purse that we have counted may be out by what an ally paid unseen.
        purse = self.odds.purse(lead) + (1 if s.can(Skill.REMEMBERS) else 3)
        most = s.might(troops, s.stack(self.territory, troops), purse)
        whole = s.might(troops, s.stack(self.territory, troops))
        useful = max(0.0, min(most, self.most + max(1.0, self.odds.edge(self.ours.lead, lead) + 2)))
        likeliest = min(useful, whole - (0.5 if s.advanced else 1))
        step = 1 if s.advanced or troops == IXIANS else 2
        dials = range(0, round(2 * most) + 1, step)
        near = [exp(-abs(dial / 2 - likeliest) / (0.6 + 0.08 * likeliest)) for dial in dials]
        chances = [0.0] * (round(2 * most) + 1)
        for dial, weight in zip(dials, near, strict=True):
            chances[dial] = COMMITTED * weight / sum(near) + (1 - COMMITTED) / len(near)
        return chances

    @property
    def doubt_of_dial(self) -> float:
        """Roughly what is lost by not knowing their dial: the forces dialed to be safe."""
        mean = sum(halves * chance for halves, chance in enumerate(self.their_dials))
        return FORCE * sum(abs(halves - mean) * chance for halves, chance in enumerate(self.their_dials)) / 2

    # What is at stake

    @cached_property
    def stakes(self) -> tuple[float, float]:
        """What a win is worth over a defeat: with nobody left standing, and with the ground held."""
        s, outlook = self.s, self.outlook
        harm = SPITE * FORCE * s.stack(self.territory, self.theirs.troops).total / 2
        if self.territory not in STRONGHOLDS:
            return harm * outlook.material, harm * outlook.material
        held, emptied, lost = (outlook.race_if(self.territory, each) for each in (s.me, None, self.theirs.lead))
        denial = harm + SPITE * STRONGHOLD
        return denial * outlook.material + emptied - lost, (denial + 0.7 * STRONGHOLD) * outlook.material + held - lost

    @cached_property
    def _dials(self) -> list[tuple[int, float, float, int]]:
        """Each dial in halves, with what we have after a win at that dial and after a defeat."""
        s, troops, found = self.s, self.ours.troops, []
        count = self.forces.total + self.forces.no_field * ((s.own.no_field or 0) - 1)
        whole, unpaid = s.might(troops, self.forces), s.might(troops, self.forces, 0)
        spice_here = sum(amount for each, amount in s.view.spice.items() if TERRITORY_OF[each] == self.territory)
        escorted = self.ours.escort is not None and s.stack(self.territory, self.ours.escort).total > 1
        other_fronts = sum(bool(s.enemies(each)) for each in s.held(s.me) if each != self.territory)
        emptied, held = self.stakes
        material = self.outlook.material
        for halves in range(0, round(2 * self.most) + 1, 1 if s.advanced or troops == IXIANS else 2):
            dial, ways = halves / 2, []
            least = max(0, ceil(2 * (dial - unpaid) * count / whole)) if whole > unpaid else 0
            for spice in sorted(
                {min(least, self.funds), min(self.funds, int(dial * count / whole))} if whole > unpaid else {0}
            ):
                lost = (
                    min(count, ceil(dial * count / whole * (2 if whole > unpaid else 1) - spice - 1e-9)) if dial else 0
                )
                left = count - lost
                price = (spice_worth(s.spice) - spice_worth(s.spice - spice)) * (1 + 0.5 * other_fronts)
                keeps = FORCE * left + 0.8 * min(spice_here, 2.5 * left)
                keeps += 0.3 * STRONGHOLD * left / (left + 3) * (self.territory in STRONGHOLDS)
                ways.append(
                    ((held if left or escorted else emptied) + material * (keeps - price), -material * price, spice)
                )
            found += [(halves, *way) for way in ways]
        return found

    # Our plans

    def lineups(self) -> Iterator[Lineup]:
        s, side = self.s, self.ours
        leaders: list[str | None] = [*s.leaders(s.me, self.territory), *[CHEAP_HERO] * (CHEAP_HERO in s.hand)]
        fillers = list(dict.fromkeys(card for card in s.hand if card in WORTHLESS or card == REINFORCEMENTS))
        fillers = [card for card in fillers if card != REINFORCEMENTS or s.mine.reserves.total >= 3]
        fillers += ["harass_and_withdraw"] * ("harass_and_withdraw" in s.hand)
        weapons = [None, *dict.fromkeys(card for card in s.hand if card in WEAPONS), *fillers[:1]]
        defenses = [None, *dict.fromkeys(card for card in s.hand if card in DEFENSES), *fillers[-1:]]
        found = [
            Lineup(leader, weapon, defense)
            for leader in leaders
            for weapon in weapons
            for defense in defenses
            if weapon is None or weapon != defense
        ] or [Lineup(None, None, None)]
        for must, named in ([side.voice] if side.voice else []) + self._promises(s.me):
            cards = {card for kind in VOICED.get(named, ()) for card in KINDS[kind]} or (
                WORTHLESS if named == "worthless" else {named}
            )
            found = [each for each in found if (not cards.isdisjoint(each)) == must] or found
        if side.foreseen_value and side.foreseen_element in Lineup._fields:
            found = [
                e for e in found if (getattr(e, side.foreseen_element or "") or NONE) == side.foreseen_value
            ] or found
        yield from found

    def best(self, opposed: Arms | None = None) -> Plan:
        opposed = opposed or self.their_arms(self.theirs.voice)
        beaten = list(accumulate(self.their_dials))
        dials = self._dials
        if self.ours.foreseen_element == "dial" and self.ours.foreseen_value:
            dials = [each for each in dials if each[0] == round(2 * float(self.ours.foreseen_value))] or dials
        return max(
            (self._best_dial(lineup, opposed, beaten, dials) for lineup in self.lineups()), key=lambda plan: plan.value
        )

    def _best_dial(
        self, lineup: Lineup, opposed: Arms, beaten: list[float], dials: list[tuple[int, float, float, int]]
    ) -> Plan:
        s, (leader, weapon, defense) = self.s, lineup
        material = self.outlook.material
        betrayed = 0.0 if self.kwisatz else self.odds.betrayal(leader, self.theirs.lead)
        fates: defaultdict[tuple[bool, bool], float] = defaultdict(float)
        for their_weapon, a in opposed.weapons.items():
            for their_defense, b in opposed.defenses.items():
                if LASGUN in (weapon, their_weapon) and (defense in SHIELDS or their_defense in SHIELDS):
                    continue
                attack = their_weapon if weapon == "mirror_weapon" else weapon
                we_die = kills(their_weapon, defense) or (attack in HITS_BOTH and kills(attack, defense))
                fates[we_die, kills(attack, their_defense)] += a * b * (1 - betrayed)
        # Each lead that our leader and cards may give us, in halves, with its chance and the bounty it brings.
        leads: defaultdict[tuple[int, int], float] = defaultdict(float)
        start = self._escorts(self.ours.escort) - self._escorts(self.theirs.escort) + 2 * (REINFORCEMENTS in lineup)
        tie = 0 if self.battle.wins_ties == self.ours.lead else 1
        for (we_die, they_die), chance in fates.items():
            for other, share in self.their_leaders.items():
                ours, theirs = (
                    strength_of(other if leader == ZOAL else leader),
                    strength_of(leader if other == ZOAL else other),
                )
                lead = (0 if we_die else ours + 2 * (self.kwisatz and leader is not None)) - (0 if they_die else theirs)
                lead = 0 if weapon == "artillery_strike" else lead
                leads[2 * (start + lead) - tie, ours * we_die + theirs * they_die] += chance * share
        dies = 1 - sum(chance for (we_die, _), chance in fates.items() if not we_die)
        slays = sum(chance for (_, they_die), chance in fates.items() if they_die)
        at_risk = sum(worth_keeping(s, card) - 1 for card in (weapon, defense) if card in WEAPONS | DEFENSES)
        spent = sum(
            worth_keeping(s, card) - 1 for card in lineup if card and card in s.hand and card not in WEAPONS | DEFENSES
        )
        spent += 3 * FORCE * (REINFORCEMENTS in lineup)
        loss = (LEADER * strength_of(leader) + 1) * (leader in s.view.leaders and not s.view.leaders[leader].captive)
        fixed = material * (SPITE * 4 * slays - dies * loss - spent - self._needed_elsewhere(leader))
        top, best = len(beaten) - 1, (-1e9, 0, 0)
        for halves, won, lost, spice in dials:
            value = lost - material * at_risk
            for (lead, bounty), chance in leads.items():
                if halves + lead >= 0:
                    value += (
                        chance * beaten[min(top, halves + lead)] * (won - lost + material * (at_risk + 0.8 * bounty))
                    )
            if value > best[0]:
                best = (value, halves, spice)
        return Plan(best[0] + fixed, best[1] / 2, best[2], lineup)

    def _escorts(self, escort: str | None) -> int:
        return (self.s.stack(self.territory, escort).total + 1) // 2 if escort else 0

    def _needed_elsewhere(self, leader: str | None) -> float:
        """A leader fights in one territory a turn."""
        s = self.s
        fronts = any(s.enemies(each) for each in s.held(s.me) if each != self.territory)
        return 0.4 * strength_of(leader) * fronts
