"""What readers are told of Nexus cards."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.domain.components.nexus_cards import NEXUS_USES
from kanly.domain.modules.nexus_cards.deck import NexusCards
from kanly.projections.declare import DECLINED, EFFECTS, PILES, SIGHTS, VIEW_PARTS, Shown, tell


def _drawn(e: Shown) -> str:
    card = f"the {name(e['nexus_card'])} Nexus card" if "nexus_card" in e else "a Nexus card"
    return f"{name(e['faction'])} draw {card}."


def _played(e: Shown) -> str:
    card = f"the {name(e['nexus_card'])} Nexus card as {name(e['mode'])}"
    return f"{name(e['faction'])} play {card}: “{NEXUS_USES[e['use']].text}”"


tell("nexus_card_drawn", _drawn)
tell("nexus_card_discarded", "{faction} discard the {nexus_card} Nexus card.", reveals=True)
tell("nexus_card_declared", "{faction} show the {nexus_card} Nexus card, and would play it.", reveals=True)
tell("nexus_card_played", _played, reveals=True)
tell("nexus_discards_gathered", "The discarded Nexus cards become the deck.")
tell("called_traitors_forgotten", "The traitors that {faction} have called may no longer be theirs.")

DECLINED.add(nexus_draw="draw no Nexus card")
EFFECTS.add(nexus_draws_due="If an alliance stands as this phase ends, those with no ally may draw a Nexus card.")
PILES.add(nexus_deck="the Nexus deck")
SIGHTS.add(
    drawn_traitors="the traitor cards that they drew", own_traitor="whether {about} hold a traitor card of theirs"
)
VIEW_PARTS.add(nexus_cards=lambda p, eyes: {"holders": sorted(NexusCards.of(p).held)})
