"""What a faction may revive this turn, and at what price (REV-1 to REV-4)."""

from __future__ import annotations

from dataclasses import dataclass, field

from kanly.domain.components.factions import FACTIONS, FIVE_LEADERS, LEADERS
from kanly.domain.components.forces import NO_FORCES, Forces
from kanly.domain.components.ids import FactionId, LeaderId
from kanly.domain.engine.hooks import Adjustment
from kanly.domain.position import Position, Revived, Value
from kanly.domain.rules.karama import Advantage
from kanly.domain.rules.pieces.spice import half

# What may this faction revive, and at what price?
REVIVAL_TERMS: Adjustment[Terms] = Adjustment()

USUAL_LIMIT, NO_LIMIT = 3, 20


class Request(Value, frozen=True):
    """A declared revival. `extra` are forces that the ally pays for, beyond the limit."""

    forces: Forces = NO_FORCES
    leader: LeaderId | None = None
    extra: Forces = NO_FORCES
    # Elites that it chooses to pay for, although a free revival could go to them.
    bought: int = 0


@dataclass(slots=True)
class Terms:
    faction: FactionId
    so_far: Revived
    free: int
    # The leaders it may revive, with the price of each.
    leaders: dict[LeaderId, int]
    without: Advantage | None = None
    # The card or power that this revival is made with, if any.
    means: str = ""
    # The rule by which it is on top of the ordinary revival, and uses none of its allowances.
    apart: str = ""
    limit: int = USUAL_LIMIT
    leader_limit: int = 1
    price: int = 2
    elite_price: int = 2
    may_pay: bool = True
    elites_come_free: bool = True
    # It may pay for an elite while an ordinary force comes free.
    chooses_the_free: bool = False
    # The turn's bill for forces is halved as one sum.
    half_price: bool = False
    extra: int = 0
    extra_elite_price: int = 2
    used: list[Advantage] = field(default_factory=list)

    def may_use(self, p: Position, advantage: Advantage, detail: str = "") -> bool:
        """Whether an advantage counts towards these terms. Those that do can be challenged."""
        if advantage is self.without or advantage.cancelled(p, self.faction, detail):
            return False
        self.used.append(advantage)
        return True

    def free_left(self) -> int:
        return max(0, min(self.free - self.so_far.free, self.limit - self.so_far.forces))

    def forces_left(self) -> int:
        return max(0, self.limit - self.so_far.forces) if self.may_pay else self.free_left()

    def leaders_left(self) -> dict[LeaderId, int]:
        return self.leaders if self.so_far.leaders < self.leader_limit else {}

    def free_among(self, forces: Forces, bought: int = 0) -> Forces:
        """Free revivals go to elites first."""
        free = self.free_left()
        elites = min(forces.elite - bought, free) if self.elites_come_free else 0
        return Forces(min(forces.ordinary, free - elites), elites)

    def bill(self, forces: Forces, bought: int = 0) -> int:
        """The full price."""
        free = self.free_among(forces, bought)
        return (forces.elite - free.elite) * self.elite_price + (forces.ordinary - free.ordinary) * self.price

    def force_cost(self, forces: Forces, bought: int = 0) -> int:
        bill = self.bill(forces, bought)
        return half(self.so_far.bill + bill) - half(self.so_far.bill) if self.half_price else bill

    def extra_cost(self, extra: Forces) -> int:
        return extra.ordinary * 2 + extra.elite * self.extra_elite_price

    def cost(self, request: Request) -> int | None:
        """What the faction itself pays, or None if these terms do not allow the request."""
        leaders = self.leaders_left()
        if request.forces.total > self.forces_left() or request.extra.total > self.extra:
            return None
        if request.leader is not None and request.leader not in leaders:
            return None
        return self.force_cost(request.forces, request.bought) + (leaders[request.leader] if request.leader else 0)


def fewest_deaths(p: Position, faction: FactionId) -> int:
    """The *m* of REV-3. Leaders that another faction holds are left out."""
    five = (p.leaders[leader] for leader in FIVE_LEADERS[faction])
    return min((each.deaths for each in five if not (each.captor or each.ghola)), default=0)


def leaders_by_cycle(p: Position, faction: FactionId, deaths: int | None = None) -> dict[LeaderId, int]:
    if not (dead := [leader for leader in FIVE_LEADERS[faction] if p.leaders[leader].dead]):
        return {}
    deaths = fewest_deaths(p, faction) if deaths is None else deaths
    return {
        leader: LEADERS[leader].strength
        for leader in dead
        if not (state := p.leaders[leader]).ghola and state.deaths == deaths
    }


def revival_terms(p: Position, faction: FactionId, without: Advantage | None = None, means: str = "") -> Terms:
    free = FACTIONS[faction].free_revivals
    terms = Terms(faction, p.factions[faction].revived, free, leaders_by_cycle(p, faction), without, means)
    REVIVAL_TERMS.apply(p, terms)
    return terms
