"""What readers are told of the movement cards."""

from __future__ import annotations

from kanly.projections.declare import (
    EFFECTS,
)

EFFECTS.add(
    long_flight="{faction} may move one group three territories.", two_groups="{faction} may move two different groups."
)
