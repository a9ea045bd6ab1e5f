"""The treachery cards of every game that do more than fill a slot of a battle plan."""

from kanly.domain.engine.modules import CARDS, Module

BASE_DECK = Module("base_deck", CARDS, lambda rules, seats: True).id
