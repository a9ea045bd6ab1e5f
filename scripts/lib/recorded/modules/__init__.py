"""What the recordings say of each optional module, a file each. Importing this registers them.

A file adds verbs with `moves.verb`, new fields of old verbs with `moves.amends`, its part of a position with
`positions.lays_out` and `positions.describes`, and its draws to the tables at the top of `chance`.
"""

from scripts.lib.recorded.modules import (
    discoveries,
    homeworlds,
    leader_skills,
    nexus_cards,
    stronghold_cards,
    tech_tokens,
)

__all__ = ["discoveries", "homeworlds", "leader_skills", "nexus_cards", "stronghold_cards", "tech_tokens"]

# The names in `rules.modules` that have a file here.
PLAYABLE = frozenset(__all__)
