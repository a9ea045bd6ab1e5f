"""Family Atomics and Weather Control, played once the storm's distance is public (STORM-4, CARD-7, CARD-8)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.board.places import territory_of
from kanly.domain.components.board import SHIELD_WALL
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import Question
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck import BASE_DECK
from kanly.domain.position import REMOVED, Position
from kanly.domain.rules.phases.storm import STORM_ANNOUNCED, Storm, StormDistanceSet
from kanly.domain.rules.pieces.cards import CardPlayed, could_be_held, play_card
from kanly.domain.rules.pieces.forces import kill_all
from kanly.domain.rules.pieces.territories import atlas, in_storm, occupies, present
from kanly.domain.rules.windows import Window, WindowKind

ATOMICS, WEATHER_CONTROL = CardId("family_atomics"), CardId("weather_control")

# The rule by which a played Family Atomics is discarded, and does not leave the game.
ATOMICS_STAY: Question[str] = Question()


class ShieldWallDestroyed(Fact, frozen=True):
    """Arrakeen, Carthag and the Imperial Basin are open to the storm from now on."""

    seen = PUBLIC

    def apply(self, p: Position) -> None:
        p.shield_wall_destroyed = True


def _reaches_the_wall(p: Position, start: str) -> bool:
    """Through its own territory, where the storm does not cut the way. Either end may be in storm."""
    territory, way = territory_of(start), [start]
    for here in way:
        for there in atlas(p).neighbours[here]:
            if SHIELD_WALL in (territory, territory_of(there)):
                return True
            if territory_of(there) == territory and there not in way and not in_storm(p, there):
                way.append(there)
    return False


def can_reach_shield_wall(p: Position, faction: FactionId) -> bool:
    return not p.shield_wall_destroyed and any(
        occupies(p, faction, territory) and _reaches_the_wall(p, location)
        for territory, here in p.factions[faction].forces.items()
        for location in here
    )


class StormCardWindow(Window):
    shown = "Response window: Weather Control or Family Atomics"
    terms = WindowKind("storm_cards", "Weather Control or Family Atomics", "STORM-4", (WEATHER_CONTROL, ATOMICS))
    once = False

    def question(self, p: Position) -> str:
        return f"The storm will move {p.frame(Storm).distance} sectors. Play a storm card?"

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return [card for card in super().choices(p, seat) if card != ATOMICS or can_reach_shield_wall(p, seat)]

    def might_play(self, p: Position, seat: FactionId) -> bool:
        return could_be_held(p, WEATHER_CONTROL) or (could_be_held(p, ATOMICS) and can_reach_shield_wall(p, seat))

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        if choice == WEATHER_CONTROL:
            distance = ask.number("sectors", "How far the storm moves", 0, 10, rule="CARD-8")
            t = ask.commit()
            play_card(t, "CARD-8", seat, CardId(choice))
            t.emit(StormDistanceSet("CARD-8", distance, WEATHER_CONTROL))
            t.note(p.frame(Storm), controlled=True)
            return None
        t = ask.commit()
        if rule := ATOMICS_STAY.first(p):
            play_card(t, rule, seat, CardId(choice))
        else:
            t.emit(CardPlayed("CARD-7", CardId(choice), seat, REMOVED))
        t.emit(ShieldWallDestroyed("CARD-7"))
        for faction in present(p, SHIELD_WALL):
            kill_all(t, "CARD-7", faction, SHIELD_WALL, ATOMICS)
        return None


@STORM_ANNOUNCED.of(BASE_DECK)
def storm_cards(t: Table, storm: Storm) -> Frame | None:
    return StormCardWindow().offer(t, t.p.storm_order)
