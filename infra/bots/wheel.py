"""Choosing a battle plan by its expected value against a model of the opponent's."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from math import ceil
from typing import NamedTuple, TypeAlias

from kanly.domain.board.places import territory_of
from kanly.domain.components.cards import CHEAP_HERO, WORTHLESS
from kanly.domain.components.factions import ATREIDES, CHOAM, IXIANS, KWISATZ_HADERACH, ZOAL
from kanly.domain.engine.fields import NONE
from kanly.domain.rules.phases.battle.weapons import DEFENSES, HIT_BOTH_LEADERS, LASGUN, SHIELDS, WEAPONS
from kanly.infra.bots.bonuses import skill_bonus
from kanly.infra.bots.cards import kills, worth_keeping
from kanly.infra.bots.odds import KINDS, VOICED, Arms
from kanly.infra.bots.opponent import Guess, Opponent, promises
from kanly.infra.bots.outlook import FORCE, Outlook, savings
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.worlds import HIGH_SIDE, home_advantage

AWAKENING_LOSSES = 7
REINFORCEMENTS, HARASS, ARTILLERY = "reinforcements", "harass_and_withdraw", "artillery_strike"
# What a point of strength is worth in a leader.
LEADER = 0.8

# By whether our leader dies and whether theirs does: the chance.
Fates: TypeAlias = dict[tuple[bool, bool], float]


class Lineup(NamedTuple):
    leader: str | None
    weapon: str | None
    defense: str | None


class Dial(NamedTuple):
    """With what we would have after a win, and after a defeat."""

    halves: int
    spice: int
    won: float
    lost: float


class RatedPlan(NamedTuple):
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
        self.ours, self.theirs = s.battle_sides()
        self.forces = s.stack(self.territory, self.ours.troops)
        self.funds = s.spice + s.own.ally_pledge * (s.ally == CHOAM and s.advanced)
        self.most = s.might(self.ours.troops, self.forces, self.funds)
        self.opponent = Opponent(s, self.odds, self.most)
        awake = s.me == ATREIDES and s.advanced and s.own.battle_losses >= AWAKENING_LOSSES
        disc = s.view.leaders.get(KWISATZ_HADERACH)
        self.kwisatz = awake and disc is not None and not disc.dead and disc.fought_in in (None, self.territory)

    # What is at stake

    @cached_property
    def stakes(self) -> tuple[float, float]:
        """What a win is worth over a defeat: with nobody left standing, and with the ground held."""
        s, outlook = self.s, self.outlook
        harm = s.weights.spite * FORCE * s.stack(self.territory, self.theirs.troops).total / 2
        if self.territory in s.mine.homes:
            # A defeat at home costs the whole of the reserves.
            harm += HIGH_SIDE + FORCE * self.forces.total / 2
        if self.territory not in self.s.strongholds:
            return harm * outlook.material, harm * outlook.material
        held, emptied, lost = (outlook.race_if(self.territory, each) for each in (s.me, None, self.theirs.lead))
        denial = harm + s.weights.spite * s.weights.stronghold
        return denial * outlook.material + emptied - lost, (
            denial + 0.7 * s.weights.stronghold
        ) * outlook.material + held - lost

    @cached_property
    def _dials(self) -> list[Dial]:
        """Each dial, with the least spice that pays for it and with the most, which saves forces."""
        s, troops, found = self.s, self.ours.troops, []
        count = self.forces.total + self.forces.no_field * ((s.own.no_field or 0) - 1)
        whole, unpaid = s.might(troops, self.forces), s.might(troops, self.forces, 0)
        for halves in range(0, round(2 * self.most) + 1, 1 if s.advanced or troops == IXIANS else 2):
            at_full_strength = halves / 2 * count / whole if halves else 0
            if whole == unpaid:
                found.append(self._dial(halves, 0, count - ceil(at_full_strength)))
                continue
            least = max(0, ceil((halves - 2 * unpaid) * count / whole))
            for spice in sorted({min(self.funds, each) for each in (least, int(at_full_strength))}):
                found.append(self._dial(halves, spice, max(0, count - ceil(2 * at_full_strength - spice))))
        return found

    def _dial(self, halves: int, spice: int, left: int) -> Dial:
        s, (emptied, held) = self.s, self.stakes
        price = (savings(s.spice) - savings(s.spice - min(spice, s.spice))) * (1 + 0.5 * self._other_fronts)
        on_the_ground = sum(amount for each, amount in s.view.spice.items() if territory_of(each) == self.territory)
        garrison = (
            0.3 * s.weights.stronghold * left / (left + s.weights.half_safe) * (self.territory in self.s.strongholds)
        )
        keeps = FORCE * left + 0.8 * min(on_the_ground, 2.5 * left) + garrison
        holds = left or (self.ours.escort and s.stack(self.territory, self.ours.escort).total > 1)
        material = self.outlook.material
        return Dial(halves, spice, (held if holds else emptied) + material * (keeps - price), -material * price)

    @cached_property
    def _other_fronts(self) -> int:
        return sum(bool(self.s.enemies(each)) for each in self.s.held(self.s.me) if each != self.territory)

    # Our plans

    @cached_property
    def lineups(self) -> list[Lineup]:
        """Those that keep to the Voice and to what we have promised or shown."""
        s, side = self.s, self.ours
        hand = list(dict.fromkeys(s.hand))
        tactics = (HARASS, REINFORCEMENTS) if s.mine.reserves.total >= 3 else (HARASS,)
        fillers = [card for card in hand if card in WORTHLESS or card in tactics]
        found = [
            Lineup(leader, weapon, defense)
            for leader in (*s.leaders(s.me, self.territory), *[CHEAP_HERO] * (CHEAP_HERO in hand))
            for weapon in (None, *(card for card in hand if card in WEAPONS), *fillers[:1])
            for defense in (None, *(card for card in hand if card in DEFENSES), *fillers[-1:])
            if weapon is None or weapon != defense
        ] or [Lineup(None, None, None)]
        for must, named in ([side.voice] if side.voice else []) + promises(s, s.me):
            cards = {card for kind in VOICED.get(named, ()) for card in KINDS[kind]} | {named}
            cards |= WORTHLESS if named == "worthless" else set()
            found = [each for each in found if (not cards.isdisjoint(each)) == must] or found
        if (shown := side.foreseen_element) and shown != "dial" and side.foreseen_value:
            found = [each for each in found if (getattr(each, shown) or NONE) == side.foreseen_value] or found
        return found

    def best(self, opposed: Arms | None = None) -> RatedPlan:
        """Against the general model, perhaps given the cards that the opponent plays."""
        return self.best_against([self.opponent.guess(opposed)])

    def best_against(self, guesses: list[Guess]) -> RatedPlan:
        dials = self._dials
        if self.ours.foreseen_element == "dial" and self.ours.foreseen_value:
            dials = [each for each in dials if each.halves == round(2 * float(self.ours.foreseen_value))] or dials
        return max((self._best_dial(each, guesses, dials) for each in self.lineups), key=lambda plan: plan.value)

    def _fates(self, lineup: Lineup, opposed: Arms) -> Fates:
        """The chances that our leader dies and that theirs does. What is missing is a traitor or an explosion."""
        leader, weapon, defense = lineup
        loyal = 1.0 if self.kwisatz else 1 - self.odds.betrayal(leader, self.theirs.lead)
        fates: defaultdict[tuple[bool, bool], float] = defaultdict(float)
        for their_weapon, a in opposed.weapons.items():
            for their_defense, b in opposed.defenses.items():
                if not (LASGUN in (weapon, their_weapon) and (defense in SHIELDS or their_defense in SHIELDS)):
                    attack = their_weapon if weapon == "mirror_weapon" else weapon
                    we_die = kills(their_weapon, defense) or (attack in HIT_BOTH_LEADERS and kills(attack, defense))
                    fates[we_die, kills(attack, their_defense)] += a * b * loyal
        return fates

    def _leads(self, lineup: Lineup, guess: Guess, fates: Fates) -> dict[tuple[int, int], float]:
        """The chance of each lead before the dials are counted, in halves, with the bounty that a win would bring."""
        start = self._escorts(self.ours.escort) - self._escorts(self.theirs.escort) + 2 * (REINFORCEMENTS in lineup)
        start += home_advantage(self.s, self.ours.lead, self.territory)
        start -= home_advantage(self.s, self.theirs.lead, self.territory)
        skill = skill_bonus(self.s, lineup.leader, lineup[1:])
        tie = self.battle.wins_ties != self.ours.lead
        leads: defaultdict[tuple[int, int], float] = defaultdict(float)
        for other, share in guess.leaders.items():
            ours = strength_of(other if lineup.leader == ZOAL else lineup.leader)
            theirs = strength_of(lineup.leader if other == ZOAL else other)
            joined = 2 * (self.kwisatz and lineup.leader is not None)
            for (we_die, they_die), chance in fates.items():
                lead = ((ours + joined + skill) * (not we_die) - theirs * (not they_die)) * (lineup.weapon != ARTILLERY)
                leads[2 * (start + lead) - tie, ours * we_die + theirs * they_die] += chance * share
        return leads

    def _upkeep(self, lineup: Lineup, fates: Fates) -> float:
        """What the lineup costs or gains, whoever wins."""
        s, leader = self.s, lineup.leader
        dies = 1 - sum(chance for (we_die, _), chance in fates.items() if not we_die)
        slays = sum(chance for (_, they_die), chance in fates.items() if they_die)
        own_disc = leader is not None and leader in s.view.leaders and not s.view.leaders[leader].captive
        # A card that is worth less than its place in the hand is good to be rid of.
        spent = sum(self._worth[card] - 1 for card in lineup if card in self._worth and card not in WEAPONS | DEFENSES)
        spent += 3 * FORCE * (REINFORCEMENTS in lineup)
        # A leader fights in one territory a turn.
        missed = 0.4 * strength_of(leader) * bool(self._other_fronts)
        return slays - dies * (LEADER * strength_of(leader) + 1) * own_disc - spent - missed

    def _best_dial(self, lineup: Lineup, guesses: list[Guess], dials: list[Dial]) -> RatedPlan:
        by_guess = [self._values(lineup, guess, dials) for guess in guesses]
        values = [sum(each) for each in zip(*by_guess, strict=True)]
        best = dials[values.index(value := max(values))]
        return RatedPlan(value, best.halves / 2, best.spice, lineup)

    def _values(self, lineup: Lineup, guess: Guess, dials: list[Dial]) -> list[float]:
        """What each dial is worth against this guess, times the chance of the guess."""
        material, fates = self.outlook.material, self._fates(lineup, guess.arms)
        at_risk = material * sum(self._worth[card] - 1 for card in lineup if card in WEAPONS or card in DEFENSES)
        upkeep, leads = material * self._upkeep(lineup, fates), self._leads(lineup, guess, fates).items()
        beaten, top, values = guess.beaten, len(guess.beaten) - 1, []
        for halves, _, won, lost in dials:
            if HARASS in lineup:
                # Whoever is not dialed goes home, win or lose.
                lost += material * FORCE * max(0, self.forces.total - halves)
                won = lost + self.stakes[0]
            value, gain = upkeep + lost - at_risk, won - lost + at_risk
            for (lead, bounty), chance in leads:
                if halves + lead >= 0:
                    value += chance * beaten[min(top, halves + lead)] * (gain + 0.8 * material * bounty)
            values.append(guess.chance * value)
        return values

    @cached_property
    def _worth(self) -> dict[str | None, float]:
        return {card: worth_keeping(self.s, card) for card in self.s.hand}

    def _escorts(self, escort: str | None) -> int:
        return (self.s.stack(self.territory, escort).total + 1) // 2 if escort else 0
