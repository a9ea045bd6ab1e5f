"""What homeworlds and Discovery tokens add to the worth of a shipment or a move. The unit is one spice."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil
from typing import Any, NamedTuple

from kanly.domain.board.places import SITE, territory_of
from kanly.domain.components.discoveries import DISCOVERY_TOKENS
from kanly.infra.bots.situation import Situation

# The high side of one's own world, and the low side of a rival's.
HIGH_SIDE, RIVAL_LOW = 3.0, 2.0
# The turns for which an occupation is expected to last, and what a force that is stranded abroad is worth.
TENURE, STRANDED = 4, 0.7
FACE_DOWN_TOKEN, SITE_HELD = 3.0, 1.5


class Invasion(NamedTuple):
    gain: float
    world: str
    forces: int


def worlds(s: Situation) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = s.view.modules.get("homeworlds", {}).get("worlds", {})
    return found


def spare_at_home(s: Situation) -> int | None:
    """The reserves that can leave with the seat's world still high; None if it has none that is high."""
    home = worlds(s).get(next(iter(s.mine.homes), ""))
    return home["population"] - home["high_from"] if home and home["side"] == "high" else None


def cost_of_leaving(s: Situation, count: int) -> float:
    """Of turning the seat's world low, and of leaving it open to anybody."""
    if not s.mine.homes:
        return 0.0
    spare = spare_at_home(s)
    return HIGH_SIDE * (spare is not None and count > spare) + HIGH_SIDE * (count >= s.mine.reserves.total)


def home_advantage(s: Situation, faction: str, territory: str) -> int:
    world = worlds(s).get(territory)
    return world["battle_value"] if world and world["native"] == faction else 0


def best_invasion(s: Situation, places: Iterable[str], most: int) -> Invasion | None:
    """Of a world that is held weakly enough for so many forces to be sure of it."""
    found, turns = [], min(TENURE, s.view.rules.turn_limit - s.view.turn)
    for id in worlds(s).keys() & places:
        world = worlds(s)[id]
        defence = sum(s.might(each, s.stack(id, each)) for each in s.rivals)
        defence += world["battle_value"] + 3 if s.stack(id, world["native"]) else 2 * bool(defence)
        count = 2 + ceil(defence)
        if count <= most and not s.stack(id):
            gain = turns * (world["income"] + RIVAL_LOW / 2) - count * (1 + STRANDED) - cost_of_leaving(s, count)
            found.append(Invasion(gain, id, count))
    return max((each for each in found if each.gain > 0), default=None)


def lure(s: Situation, location: str) -> float:
    """Of standing by a token that can be looked at, or in a site."""
    if not (state := s.view.modules.get("discoveries")):
        return 0.0
    territory = territory_of(location)
    faces = state["hiereg"] | state["smuggler"]
    tokens = [faces.get(spot) for spot in state["spots"] if territory_of(spot) == territory]
    stashes = sum(face is None or not DISCOVERY_TOKENS[face].site for face in tokens)
    return FACE_DOWN_TOKEN * (len(tokens) + stashes) / 2 + SITE_HELD * (s.atlas.places[territory].kind == SITE)
