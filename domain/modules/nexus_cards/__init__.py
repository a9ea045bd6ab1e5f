"""Nexus cards (NXC-1 to NXC-75): the deck, how any card is played, and then the uses, by where they act."""

from kanly.domain.engine.modules import optional_module

NEXUS = optional_module("nexus_cards", "Nexus cards", "A faction with no ally draws a secret card at a Nexus.").id
