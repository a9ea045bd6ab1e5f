"""What readers are told of the battle cards."""

from __future__ import annotations

from kanly.projections.declare import (
    EFFECTS,
    SOURCES,
    tell,
)
from kanly.projections.phrases import (
    by_value,
)

tell("defense_added", "{faction} add the {card} to their plan.", reveals=True)
tell(
    "weapon_use_chosen",
    by_value("use", kill="{faction} use the {card} to kill.", spare="{faction} do not use the {card} to kill."),
)

SOURCES.add(harass_and_withdraw="by Harass and Withdraw")
EFFECTS.add(withdrew="The undialed forces of {faction} withdraw.")
