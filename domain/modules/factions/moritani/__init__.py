"""House Moritani."""

from kanly.domain.components.factions import MORITANI
from kanly.domain.engine.modules import faction_module

faction_module(MORITANI)
