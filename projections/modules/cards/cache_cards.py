"""What readers are told of the cache cards."""

from __future__ import annotations

from kanly.projections.declare import (
    EFFECTS,
    PLAYS,
    tell,
)

tell("ties_won_by", "{faction} are now the aggressor, and win a tie.")

EFFECTS.add(goes_first="{faction} will go first.", goes_last="{faction} will go last.")
# It stays in hand until its search is over.
PLAYS.add(nullentropy_box="{source} discard {card}.")
