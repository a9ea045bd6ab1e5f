"""What readers are told of the Spacing Guild."""

from __future__ import annotations

from kanly.projections.declare import DECLINED, WINS, Win

DECLINED.add(turn_order="keep to the storm order for now")
WINS.add(
    guild_special=Win(
        "as nobody has won in time",
        "If the last turn ends with no winner, the Spacing Guild have kept Dune from everyone, and win with any ally.",
    )
)
