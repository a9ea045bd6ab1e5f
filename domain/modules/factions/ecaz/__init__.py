"""House Ecaz."""

from kanly.domain.components.factions import ECAZ
from kanly.domain.engine.modules import faction_module

faction_module(ECAZ)
