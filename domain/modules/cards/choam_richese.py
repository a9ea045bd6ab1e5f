"""The cards of the CHOAM & Richese box: two weapons, which need no rule of their own here (E2-1)."""

from kanly.domain.engine.modules import deck_module

deck_module("choam_richese")
