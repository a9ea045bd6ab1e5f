"""The Ixians."""

from kanly.domain.components.factions import IXIANS
from kanly.domain.engine.modules import faction_module

faction_module(IXIANS)
