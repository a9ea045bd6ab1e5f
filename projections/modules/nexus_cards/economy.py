"""What readers are told of the Nexus cards that bear on Bidding, Revival and Duke Vidal."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import EFFECTS, Shown, tell


def _summoned(e: Shown) -> str:
    source = " from the Tanks" if e["dead"] else f" from {name(e['holder'])}" if e["holder"] else ""
    return f"{name(e['faction'])} take Duke Vidal{source if e['holder'] != e['faction'] else ' anew'}."


tell("ally_share_imposed", "{ally} must pay {amount} of the price for {faction}.", reveals=True)
tell("duke_summoned", _summoned, reveals=True)

EFFECTS.add(
    three_free_revivals="{faction} revive 3 forces free this turn.",
    duke_stays="He stays with {faction} until the turn ends, even after a battle.",
    duke_out_of_reach="Moritani cannot take him this turn.",
)
