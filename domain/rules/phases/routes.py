"""The ways a faction may ship: from where, to where, and at what price (SHIP-2, SHIP-3)."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import NO_FIELD_TOKENS
from kanly.domain.components.forces import NO_FORCES, Forces, Group, together
from kanly.domain.components.ids import NO_FACTION, CardId, FactionId, TerritoryId
from kanly.domain.engine.fields import NONE, Bar
from kanly.domain.engine.frames import Next
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.secrecy import Audience, Secret
from kanly.domain.position import Position, Value
from kanly.domain.rules.karama import Advantage
from kanly.domain.rules.pieces.alliances import with_ally
from kanly.domain.rules.pieces.spice import half
from kanly.domain.rules.pieces.territories import (
    FULL,
    atlas,
    full_strongholds,
    storm_bars,
)

AFTERMATH = Bar("TERROR-8", "nobody ships into the Atomics Aftermath.")


def _shipping_side(p: Position, shipment: Shipment) -> Audience:
    """The faction whose frame holds it, and its ally, unless the token is Richese's own."""
    shippers = [
        getattr(frame, "faction", NO_FACTION) for frame in p.stack if getattr(frame, "intent", None) is shipment
    ]
    return shippers if together(shipment.taken).no_field else [each for f in shippers for each in with_ally(p, f)]


class Shipment(Value, frozen=True):
    """A declared shipment: an intent, until it is allowed and checked again."""

    route: str
    to: str
    taken: Group
    price: int = 0
    ally_pays: Annotated[int, Secret(_shipping_side)] = 0
    karama: CardId | None = None
    karama_from: FactionId | None = None
    no_field: Annotated[int | None, Secret(_shipping_side, afresh=lambda p, _: NO_FIELD_TOKENS)] = None
    off_planet: bool = False
    advantages: tuple[str, ...] = ()
    # The ally agreed to its share for this shipment, so its pledge is not drawn on.
    share_agreed: bool = False
    # The route's rule, if it is not that of the source.
    rule: str = ""
    # The use of a card that opened the route, and a second No-Field token that it turns up at once.
    card: str = ""
    second_no_field: Annotated[int | None, Secret(_shipping_side, afresh=lambda p, _: NO_FIELD_TOKENS)] = None

    def count_shown(self) -> int:
        forces = together(self.taken)
        return 1 if self.no_field is not None and not forces.no_field else forces.total


@dataclass(slots=True)
class Limits:
    """What a source or a promise allows, whatever the route."""

    least: int = 1
    most: int = 20
    only_to: str | None = None
    not_to: tuple[str, ...] = ()
    binding: bool = False

    def allow(self, territory: TerritoryId) -> bool:
        return territory not in self.not_to and self.only_to in (None, territory)


@dataclass(slots=True)
class Route:
    """One action of the shipment prompt. `origins` maps reserves, or each territory, to what may leave it."""

    action: str
    rule: str
    origins: dict[str, Group]
    places: tuple[str, ...]
    barred: dict[str, Bar]
    fares: Mapping[str, int]
    off_planet: bool = False
    free: bool = False
    half_price: Advantage | None = None
    advantages: tuple[Advantage, ...] = ()
    # Needed only for these destinations.
    advantages_to: dict[str, Advantage] = field(default_factory=dict)
    no_fields: tuple[int, ...] = ()
    # A route that is negotiated has a form of its own.
    form: Callable[[Ask, Limits], Next] | None = None

    # Half the price, by something that no Karama cancels.
    halved: bool = False
    # Destinations that are closed to one origin only.
    closed_to: dict[str, Collection[str]] = field(default_factory=dict)
    # Reserves that may go along with a No-Field token.
    escort: Forces = NO_FORCES
    # So many forces travel at the price of one.
    as_one: int = 0
    # The use of a secret card that opens it. No promise obliges anyone to play that (NXC-10).
    card: str = ""
    # Asks for any further fields.
    amend: Callable[[Ask, Shipment], Shipment] | None = None

    def fare(self, to: str) -> int:
        """For one force. Reserves are no place on the map, and cost the low fare."""
        return self.fares.get(to, 1)

    def price(self, to: str, count: int, karama: bool = False) -> int:
        if self.free:
            return 0
        full = (1 if self.as_one else count) * self.fare(to)
        return half(full) if self.half_price or self.halved or karama else full

    def most(self, origin: str, fare: int, funds: int, karama: bool, limits: Limits) -> int:
        count = min(together(self.origins[origin]).total + self.escort.total, limits.most)
        if self.free:
            return count
        affordable = (2 * funds if self.half_price or self.halved or karama else funds) // fare
        return min(count, self.as_one if self.as_one and affordable else affordable)

    def ways(self, funds: int, karamas: Iterable[str], limits: Limits) -> dict[str, list[str]]:
        """Each origin from which a shipment can be completed, with the Karamas, or NONE, that make it affordable."""
        rates = [NONE, *karamas] if self.off_planet and not self.free else [NONE]
        return {
            origin: open_rates
            for origin in self.origins
            if (open_rates := [rate for rate in rates if any(self.destinations(origin, funds, rate != NONE, limits))])
        }

    def destinations(self, origin: str, funds: int, karama: bool, limits: Limits) -> Iterator[str]:
        """Where a shipment from this origin can still be completed."""
        if self.most(origin, 1, funds, karama, limits) < limits.least:
            return
        anywhere = self.most(origin, 2, funds, karama, limits) >= limits.least
        closed = self.closed_to.get(origin, ())
        barred, promised = self.barred, limits.only_to or limits.not_to
        for place in self.places:
            if place not in barred and place not in closed and (anywhere or self.fare(place) == 1):
                territory = territory_of(place)
                if territory != origin and (not promised or limits.allow(territory)):
                    yield place


def capacity_bars(p: Position, faction: FactionId) -> dict[str, Bar]:
    """Full strongholds, except where whatever arrives would join its own advisors (GEN-4)."""
    advisors = p.factions[faction].advisors
    return {
        location: FULL
        for each in full_strongholds(p, faction)
        if each not in advisors
        for location in atlas(p).locations_in[each]
    }


def shipping_bars(p: Position, faction: FactionId, storm: bool = True) -> dict[str, Bar]:
    bars = (storm_bars(p) if storm else {}) | capacity_bars(p, faction)
    if p.aftermath:
        bars |= dict.fromkeys(atlas(p).locations_in[p.aftermath], AFTERMATH)
    return bars
