"""Entering a new site, and what each site does for its occupants (DISC-31, DISC-32, DISC-37 to DISC-47)."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.cards import KARAMA
from kanly.domain.components.discoveries import CISTERN, JACURUTU, ORGIZ, SHRINE, TESTING_STATION
from kanly.domain.components.forces import Group
from kanly.domain.components.ids import CardId, FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck.truthtrance import TRUTHTRANCE
from kanly.domain.modules.discoveries import DISCOVERIES
from kanly.domain.modules.discoveries.tokens import Discoveries
from kanly.domain.position import Position
from kanly.domain.rules.phases.arrival import relocate
from kanly.domain.rules.phases.battle.battle import WITHDREW, beaten_side
from kanly.domain.rules.phases.battle.verdict import dialed_sets
from kanly.domain.rules.phases.collection import BEFORE_COLLECTING, RENTS, Collection, Load, Rent
from kanly.domain.rules.phases.storm import STORM_ANNOUNCED, STORM_OPENS, Storm
from kanly.domain.rules.pieces.cards import STANDS_IN
from kanly.domain.rules.pieces.forces import FORCES_LOST
from kanly.domain.rules.pieces.spice import BANK, half, pay
from kanly.domain.rules.pieces.territories import (
    ally_in_the_way,
    atlas,
    forces_in,
    full_strongholds,
    occupants,
    occupies,
    partner_of,
    unpinned,
)
from kanly.domain.rules.powers import Declined

CISTERN_RENT = 2
SHRINE_EXCHANGE = {KARAMA: TRUTHTRANCE, TRUTHTRANCE: KARAMA}
STORM_CHANGES = {"none": 0, "one_less": -1, "one_more": 1}


class SitesOpened(Fact, frozen=True):
    """Those who stand around these new sites get their one chance to step inside."""

    seen = PUBLIC
    sites: tuple[str, ...]

    def apply(self, p: Position) -> None:
        Discoveries.to_change(p).to_enter = ()


class EnterSites(Frame):
    shown = "New sites may be entered"
    # Each a site and a faction.
    chances: tuple[tuple[TerritoryId, FactionId], ...]

    @decision
    def choose(self, p: Position) -> Waiting:
        for index, (site, faction) in enumerate(self.chances):
            host = territory_of(atlas(p).places[site].within or "")
            kept_out = site in full_strongholds(p, faction) or ally_in_the_way(p, faction, site)
            if (
                occupies(p, faction, host)
                and not kept_out
                and (outside := unpinned(p, faction, forces_in(p, faction, host)))
            ):
                return self._prompt(site, faction, outside, self.chances[index + 1 :])
        return None

    def _prompt(
        self, site: TerritoryId, faction: FactionId, outside: Group, later: tuple[tuple[str, str], ...]
    ) -> Prompt:
        def form(ask: Ask) -> Next:
            group = ask.forces("forces", "Forces", outside, 0)
            t = ask.commit()
            t.note(self, chances=later)
            if group:
                return again(relocate(t, "DISC-31", faction, group, site, "site_entry"))
            t.emit(Declined("DISC-31", faction, "enter_site"))
            return again()

        text = f"Before the storm, move any of your forces into the {name(site)}, free."
        return Prompt(faction, "enter_site", text, "DISC-31", form, about=site)


@STORM_OPENS.of(DISCOVERIES)
def enter_sites(t: Table, storm: Storm) -> Frame | None:
    if not (sites := Discoveries.of(t.p).to_enter):
        return None
    t.emit(SitesOpened("DISC-31", sites))
    return EnterSites(tuple((TerritoryId(site), faction) for site in sites for faction in t.p.storm_order))


@FORCES_LOST.of(DISCOVERIES)
def water_of_the_dead(t: Table, faction: FactionId, count: int, cause: str) -> None:
    p = t.p
    loser = beaten_side(p) if cause == "battle" and p.battle and p.battle.territory == JACURUTU else None
    if loser is None or faction not in loser.members or p.has(WITHDREW, faction):
        return
    if faction == loser.troops:
        count -= min(each.total for each in dialed_sets(p, loser))
    elif faction == loser.escort:
        count -= half(loser.escorts)
    pay(t, "DISC-40", BANK, p.fight.against(loser).lead, max(0, count), JACURUTU)


@RENTS.of(DISCOVERIES)
def cistern(p: Position) -> list[Rent]:
    return [Rent("DISC-42", faction, CISTERN_RENT, CISTERN) for faction in occupants(p, CISTERN)]


class StormNudged(Fact, frozen=True):
    """An occupant of the Testing Station changed how far the storm will move."""

    seen = PUBLIC
    faction: FactionId
    distance: int

    def apply(self, p: Position) -> None:
        p.frame(Storm).distance = self.distance


class TestingStation(Frame):
    shown = "The Ecological Testing Station may change the storm"
    unasked: tuple[FactionId, ...]

    @decision
    def choose(self, p: Position) -> Waiting:
        if not self.unasked:
            return None
        faction, distance = self.unasked[0], p.frame(Storm).distance

        def form(ask: Ask) -> Next:
            ways = [way for way, by in STORM_CHANGES.items() if distance + by >= 0]
            change = STORM_CHANGES[ask.one_of("change", "The change", "word", ways)]
            t = ask.commit()
            if change:
                t.emit(StormNudged("DISC-43", faction, distance + change))
                return None
            t.emit(Declined("DISC-43", faction, "testing_station"))
            t.note(self, unasked=self.unasked[1:])
            return again()

        text = f"The storm would move {distance}. Make that one more or one less?"
        return Prompt(faction, "testing_station", text, "DISC-43", form)


@STORM_ANNOUNCED.of(DISCOVERIES)
def testing_station(t: Table, storm: Storm) -> Frame | None:
    inside = occupants(t.p, TESTING_STATION)
    return TestingStation(tuple(inside)) if inside and not storm.controlled else None


@STANDS_IN.of(DISCOVERIES)
def at_the_shrine(p: Position, faction: FactionId, card: CardId) -> CardId | None:
    return SHRINE_EXCHANGE.get(card) if occupies(p, faction, SHRINE) else None


@BEFORE_COLLECTING.of(DISCOVERIES)
def orgiz(t: Table, collection: Collection) -> None:
    if not (inside := occupants(t.p, ORGIZ)):
        return
    thief, loads, skimmed = inside[0], list(collection.loads), []
    for location in sorted({load.location for load in loads}):
        takers = [load for load in loads if load.location == location and load.amount]
        # Beside its partner it shares what the two collect, even if storm order has left it no load (OCC-9).
        beside = any(load.location == location and load.faction == thief for load in loads)
        own = (thief, partner_of(t.p, thief) if beside else None)
        if takers and all(load.faction not in own for load in takers):
            first = takers[0]
            loads[loads.index(first)] = Load(first.faction, location, first.amount - 1)
            skimmed.append(Load(thief, location, 1))
    if skimmed:
        t.note(collection, loads=tuple(loads), skimmed=tuple(skimmed), skimmed_by="DISC-46")
