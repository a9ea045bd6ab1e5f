"""What readers are told of CHOAM."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import EFFECTS, OFFERS, REASONS, SOURCES, tell
from kanly.projections.phrases import count, either

tell("hand_audited", lambda e: f"The Auditor is shown {count(e['count'], 'card')} of {name(e['faction'])}.")
tell("inflation_set", either("side", "Inflation shows {side}.", "The Inflation token leaves the game."))

REASONS.add(audit="to stop the audit", worthless_card="for a Worthless card", surplus_card="for a card they hold twice")
SOURCES.add(trip_to_gamont="on a Trip to Gamont")
EFFECTS.add(
    inflation_placed="CHOAM place the Inflation token.",
    inflation_flipped="The Inflation token flips.",
    card_swap="CHOAM and their ally swap a card.",
    baliset="{faction} may not move into {detail} this phase.",
    jubba_cloak="The forces of {faction} in {detail} are safe from this storm.",
    kulon="{faction} move one territory further this turn.",
    la_la_la="{faction} get no free revival this phase.",
)
OFFERS.add(card_swap="{by} put up {item} to swap with {to}.")
