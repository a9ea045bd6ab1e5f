"""What readers are told of the Harkonnen."""

from __future__ import annotations

from kanly.projections.declare import REASONS, tell
from kanly.projections.phrases import if_seen

tell("leader_captured", if_seen("leader", "Harkonnen capture {leader}.", "Harkonnen capture a leader of {faction}."))
tell("captive_executed", if_seen("leader", "Harkonnen execute {leader}.", "Harkonnen execute their captive."))
tell("captive_released", if_seen("leader", "Harkonnen release {leader}.", "Harkonnen release a leader of {faction}."))

REASONS.add(execution="for the execution")
