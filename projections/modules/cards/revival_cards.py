"""What readers are told of the revival cards."""

from __future__ import annotations

from kanly.projections.declare import (
    EFFECTS,
    SOURCES,
)

SOURCES.add(tleilaxu_ghola="by Tleilaxu Ghola")
EFFECTS.add(recruits="Every free revival rate is doubled this turn, and the limit is 7.")
