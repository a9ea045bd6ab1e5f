"""What readers are told of Duke Vidal."""

from __future__ import annotations

from kanly.projections.declare import EFFECTS, tell
from kanly.projections.phrases import either

EFFECTS.add(duke_given="{faction} keep Duke Vidal until he fights.")
tell("duke_changed_hands", either("faction", "Duke Vidal goes to {faction}.", "Duke Vidal is set aside."))
tell(
    "leader_revival_opened", "With Duke Vidal, {faction} have five leaders in the Tanks, and may begin to revive them."
)
