"""The Tleilaxu."""

from kanly.domain.components.factions import TLEILAXU
from kanly.domain.engine.modules import faction_module

faction_module(TLEILAXU)
