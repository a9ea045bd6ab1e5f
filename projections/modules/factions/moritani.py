"""What readers are told of Moritani."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import (
    DECLINED,
    EFFECTS,
    FORGONE,
    SOURCES,
    TOKENS,
    TRAITOR_USES,
    Shown,
    Tokens,
    tell,
)
from kanly.projections.phrases import (
    by_value,
    zone_name,
)


def _terror_moved(e: Shown) -> str:
    token = name(e["token"]) if "token" in e else "a Terror token"
    if e["source"] == "supply":
        return f"Moritani place {token} face down in {name(e['to'])}."
    return (
        f"Moritani move {token} from {name(e['source'])} to {'their supply' if e['to'] == 'supply' else name(e['to'])}."
    )


tell("terror_supplied", "Moritani take their six Terror tokens.", shows=("tokens",))
tell("terror_moved", _terror_moved, reveals=False)
tell("terror_revealed", "Moritani reveal {token} in {territory} against {entrant}.", reveals=True)
tell("terror_had_no_effect", "{token} has no effect.")
tell(
    "terror_token_settled",
    by_value(
        "to",
        pending="The {token} token waits for the Mentat Pause.",
        supply="The {token} token returns to Moritani's supply.",
        removed="The {token} token leaves the game.",
    ),
)
tell("aftermath_left", "The Atomics Aftermath lies on {territory}: nobody may ship there again.")

SOURCES.add(sneak_attack="in a Sneak Attack")
DECLINED.add(
    terror="leave the Terror token face down",
    sabotage_gift="give no card",
    assassinate="assassinate nobody",
    place_terror="place no Terror token",
)
FORGONE.add(sneak_attack="send nobody on the Sneak Attack")
EFFECTS.add(
    truce="{faction} may stay with their new ally in {detail} this turn.",
    assassination_used="Moritani may not assassinate a leader of {faction} again.",
    assassination_card="Moritani will replace the card of {detail} in the Mentat Pause.",
    assassination_forfeited="By calling a traitor, Moritani give up Assassinate Leaders.",
)
TRAITOR_USES.add(assassination="{faction} reveal the traitor card of {card}, to assassinate.")
TOKENS.add(terror=Tokens(lambda p: {token: zone_name(zone) for token, zone in p.terror.items()}))
