"""What was given away in a span of steps. A rewind puts the pieces back, but cannot make anyone forget."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.events import Event, Fact
from kanly.domain.steps import Step
from kanly.projections.log.entries import Clock
from kanly.projections.narration import sentence

# Events with nothing hidden in them that turn up what was hidden before.
TURNED_FACE_UP = frozenset(
    {
        *("card_played", "card_discarded", "card_taken", "karama_tried", "cache_card_shown", "defense_added"),
        *("traitor_revealed", "traitor_called", "traitor_set_aside", "plan_revealed", "leaderless_declared"),
        *("spice_card_turned", "storm_distance_set", "bids_opened", "hands_declared", "truthtrance_answered"),
        *("terror_revealed", "no_field_revealed", "no_field_lent", "ambassadors_drawn"),
        *("offer_made", "pledge_set"),
    }
)
# Any other event with a hidden field shows it to somebody, unless that is just the seat that chose it.
OWN_CHOICES = frozenset(
    {
        *("bid_placed", "bid_sealed", "plan_sealed", "storm_dialed", "prediction_made", "traitor_call_sealed"),
        *("no_field_chosen", "terror_moved", "lot_opened"),
    }
)


class Disclosure(Struct):
    """`to` is None if the whole table saw it."""

    step: int
    turn: int
    phase: str
    type: str
    text: str
    to: list[str] | None


def disclosures(steps: Sequence[Step], after: int) -> list[Disclosure]:
    found, clock = [], Clock()
    for step in steps:
        for event in step.body.events:
            clock = clock.after(event)
            if step.body.number > after and _discloses(event):
                public = event.seen.public and not event.seen.hidden
                text, to = sentence(event.in_full()), None if public else _witnesses(event)
                found.append(Disclosure(step.body.number, *clock, event.type_name(), text, to))
    return found


def _discloses(event: Event) -> bool:
    if not isinstance(event, Fact) or event.type_name() in OWN_CHOICES:
        return False
    return event.type_name() in TURNED_FACE_UP or bool(event.seen.hidden and _witnesses(event))


def _witnesses(event: Event) -> list[str]:
    return sorted(set(event.privy()) & set(FACTIONS))
