"""Discoveries (DISC-1 to DISC-51): the spice cards, the tokens that they bring, and the sites that those become."""

from kanly.domain.engine.modules import optional_module

DISCOVERIES = optional_module(
    "discoveries",
    "Discoveries",
    "More spice cards bring the Great Maker, and tokens that hide stashes and territories.",
).id
