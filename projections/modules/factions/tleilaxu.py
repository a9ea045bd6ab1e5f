"""What readers are told of the Tleilaxu."""

from __future__ import annotations

from kanly.projections.declare import DEATHS, DECLINED, EFFECTS, FORGONE, OFFERS, REASONS, SOURCES, TRAITOR_USES
from kanly.projections.words import fill

REASONS.add(early_revival="for an early revival")
SOURCES.add(face_dancer="as the Face Dancer is revealed")
DEATHS.add(face_dancer="as a Face Dancer")
DECLINED.add(face_dancer="reveal no Face Dancer")
EFFECTS.add(
    revival_limit_raised="{faction} may revive 5 forces this turn.",
    free_revival_earned="The free revival of {faction} earns the Tleilaxu 1 spice, once this turn.",
    revival_barred="{faction} may revive nothing more this phase.",
)
FORGONE.add(face_dancer_forces="put no forces in place of those that their Face Dancer sends home")
TRAITOR_USES.add(face_dancer="{faction} reveal {card} as a Face Dancer.")
OFFERS.add(
    early_revival=lambda e: fill(
        "{by} ask {to} to revive {item}."
        if e["amount"] is None
        else "{to} will revive {item} for {by} at {amount} spice.",
        e,
    )
)
