"""What readers are told of the storm cards."""

from __future__ import annotations

from kanly.projections.declare import (
    tell,
)

tell("shield_wall_destroyed", "The Shield Wall falls: Arrakeen, Carthag and the Imperial Basin lie open to the storm.")
