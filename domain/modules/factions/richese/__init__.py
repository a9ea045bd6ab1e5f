"""House Richese."""

from kanly.domain.components.factions import RICHESE
from kanly.domain.engine.modules import faction_module

faction_module(RICHESE)
