"""What readers are told of the Atreides."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import BONUSES, SIGHTS, minor, tell
from kanly.projections.phrases import with_plan

tell("prescience_asked", lambda e: f"{name(e['by'])} use Prescience on the {e['element']} of {name(e['faction'])}.")
tell("plan_demanded", "{faction} must seal their plan first, and show it to {to}.")
tell("plan_seen", with_plan("{to} see the plan of {faction}"), shows=("plan",))
tell("battle_losses_counted", "{faction} have lost {total} of the 7 forces that wake the Kwisatz Haderach.")

SIGHTS.add(spice_card="the top spice card")
BONUSES.add(kwisatz_haderach="the Kwisatz Haderach")
minor("battle_losses_counted")
