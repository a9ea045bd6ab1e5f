"""Homeworlds (HW-1 to HW-86): the worlds and who holds them, and then what their cards do, by where they act."""

from kanly.domain.engine.modules import optional_module

HOMEWORLDS = optional_module(
    "homeworlds", "Homeworlds", "Reserves stand on a world that gives a power while well filled, and can be invaded."
).id
