"""What readers are told of the Ixians."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.domain.position import Position
from kanly.projections.declare import DEATHS, EFFECTS, SOURCES, describe, tell
from kanly.projections.phrases import labelled

tell(
    "card_buried",
    lambda e: (
        f"{name(e.get('faction', 'ixians'))} put {name(e['card']) if 'card' in e else 'a card'} "
        f"{'under' if e['bottom'] else 'on top of'} the deck."
    ),
)
tell("stronghold_pointed", "The Hidden Mobile Stronghold points at {location}.")

SOURCES.add(substitution="in exchange for suboids")
DEATHS.add(substitution="in place of cyborgs")
EFFECTS.add(technology_used="Ixians swap the card on sale.")
describe(Position, mobile_stronghold=labelled("Hidden Mobile Stronghold"))
