"""The Bene Gesserit."""

from kanly.domain.components.factions import BENE_GESSERIT
from kanly.domain.engine.modules import faction_module

faction_module(BENE_GESSERIT)
