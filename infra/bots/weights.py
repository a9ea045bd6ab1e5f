"""The judgements that a rulebook does not settle: what things are worth, in spice, and how opponents dial."""

from __future__ import annotations

from typing import NamedTuple


class Weights(NamedTuple):
    stronghold: float
    # The garrison that takes away half the risk of losing a stronghold later.
    half_safe: float
    # Beyond the forces: the cards and the leader that a lost battle costs.
    defeat: float
    # Our share in a rival's loss; the rest goes to everyone else.
    spite: float
    # How far above or below a card's listed worth to bid.
    card: float
    # A revived force, to a faction with empty reserves.
    recruit: float
    # How often an opponent dials about all that it usefully can.
    committed: float


COMMON_SENSE = Weights(stronghold=17, half_safe=3, defeat=2.5, spite=0.25, card=1.1, recruit=2.0, committed=0.7)
# What won more often in games between bots: bolder in the field, with larger garrisons, and thriftier before it.
EXPERIENCE = Weights(stronghold=19, half_safe=5, defeat=2, spite=0.45, card=0.95, recruit=1.6, committed=0.65)
