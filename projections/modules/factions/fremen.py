"""What readers are told of the Fremen."""

from __future__ import annotations

from kanly.projections.declare import DECLINED, LOTS, SIGHTS, SOURCES, WINS, Win, tell
from kanly.projections.phrases import if_seen

tell("storm_card_drawn", if_seen("sectors", "The next storm card is a {sectors}.", "The next storm card is drawn."))

SOURCES.add(worm_ride="on the worm")
LOTS.add(storm_card="the storm card")
DECLINED.add(worm_ride="do not ride the worm")
SIGHTS.add(storm_card="the next storm card")
WINS.add(
    fremen_special=Win(
        "for having kept Dune from the others",
        "The last turn ended with no other faction in Sietch Tabr or Habbanya Sietch, "
        "and no Atreides, Harkonnen, Emperor or Richese in Tuek's Sietch.",
    ),
    fremen_default=Win(
        "as nobody has won in time",
        "If the last turn ends with no winner and no Spacing Guild is playing, the Fremen win with any ally.",
    ),
)
