"""What readers are told of Ecaz."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import (
    DECLINED,
    EFFECTS,
    FORGONE,
    LOTS,
    REASONS,
    SOURCES,
    TOKENS,
    Tokens,
    tell,
)
from kanly.projections.phrases import (
    amounts,
    either,
    zone_name,
)
from kanly.projections.words import fill

tell(
    "side_joined",
    either(
        "escort",
        "{members} fight as one: {lead} lead, the forces of {troops} are dialed, and {escort} add half of theirs.",
        "{lead} must dial their own forces, and their partner adds nothing.",
    ),
)
tell("dial_raised", "{faction} add {bonus} to their dial.")
tell("spice_split", lambda e: f"The spice of {name(e['territory'])} is shared: {amounts(e['shares'])}.")
tell("ambassadors_drawn", "Ecaz draw the Ambassadors {supply}.", reveals=True, shows=("supply",))
tell("ambassador_placed", "Ecaz place the {token} Ambassador in {territory}.")
tell("ambassador_returned", "The {token} Ambassador returns from {territory} to Ecaz's supply.")
tell(
    "ambassador_triggered",
    lambda e: (
        fill("Ecaz trigger the {token} Ambassador as {entrant} enter {territory}", e)
        + ("." if e["beneficiary"] == "ecaz" else f", for their ally {name(e['beneficiary'])}.")
    ),
)
tell("ambassador_copied", "{beneficiary} copy the effect of the {effect} Ambassador.")
tell(
    "ambassador_had_no_effect",
    lambda e: fill(
        "{beneficiary} get no card." if e["effect"] == "richese" else "The {effect} Ambassador has no effect.", e
    ),
)
tell("ambassador_finished", "The {token} Ambassador is finished.")

REASONS.add(ambassador="for the Ambassador")
SOURCES.add(
    guild_ambassador="by the Guild Ambassador",
    fremen_ambassador="by the Fremen Ambassador",
    tleilaxu_ambassador="by the Tleilaxu Ambassador",
)
LOTS.add(ambassadors="the Ambassadors", loyalty="Ecaz's loyal leader")
DECLINED.add(
    ambassador="leave the Ambassador where it is",
    choam_ambassador="discard nothing",
    lend_duke="do not lend Duke Vidal",
    place_ambassador="place no more Ambassadors",
)
FORGONE.add(
    guild_ambassador="give up the free shipment of the Guild Ambassador",
    tleilaxu_ambassador="give up the free revival of the Tleilaxu Ambassador",
)
EFFECTS.add(duke_on_loan="{faction} have Duke Vidal for this turn only.")
TOKENS.add(ambassadors=Tokens(lambda p: {token: zone_name(zone) for token, zone in p.ambassadors.items()}))
