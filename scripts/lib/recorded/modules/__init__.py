"""What the recordings say of each optional module, a file each. Importing this registers them.

A file adds verbs with `moves.verb`, new fields of old verbs with `moves.amends`, its part of a position with
`positions.lays_out` and `positions.describes`, and its draws to `chance.KINDS`.
"""

from scripts.lib.recorded.modules import tech_tokens

__all__ = ["tech_tokens"]

# The names in `rules.modules` that have a file here.
PLAYABLE = frozenset(__all__)
