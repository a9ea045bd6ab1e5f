"""CHOAM."""

from kanly.domain.components.factions import CHOAM
from kanly.domain.engine.modules import faction_module

faction_module(CHOAM)
