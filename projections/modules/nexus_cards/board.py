"""What readers are told of the Nexus cards that act on the board."""

from __future__ import annotations

from kanly.projections.declare import EFFECTS, LOTS, REASONS, SOURCES, tell

tell("second_no_field_revealed", "Richese reveal one of their two No-Field tokens: the {value}.", reveals=True)

EFFECTS.add(no_rides="The Fremen ride no more worms this turn.")
LOTS.add(terror="the Terror token that goes back")
REASONS.add(fare_taken="that was paid for the shipment")
SOURCES.add(ship_as_guild="as the Guild would")
