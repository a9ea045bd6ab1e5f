"""What readers are told of Richese."""

from __future__ import annotations

from kanly.domain.components.factions import RICHESE
from kanly.domain.components.names import name
from kanly.domain.modules.factions.richese.no_field import NoFieldChosen, NoFieldLent, NoFieldRevealed
from kanly.domain.position import Position
from kanly.projections.declare import OFFERS, PILES, SIGHTS, TOKENS, Shown, Tokens, describe, tell
from kanly.projections.phrases import amounts, bid, forces, if_seen


def _no_field(p: Position) -> dict[str, str | None]:
    """Whichever token is face down."""
    place = None if p.no_field is None else f"the {p.no_field} token, face down"
    return {"no_field": place} if RICHESE in p.factions else {}


def _shows_no_field(e: Shown) -> bool:
    if e["type"] in (kind.type_name() for kind in (NoFieldChosen, NoFieldLent, NoFieldRevealed)):
        return "value" in e
    return e.get("what") == "no_field" and "items" in e


tell(
    "no_field_chosen",
    if_seen("value", "{faction} choose the {value} No-Field.", "{faction} choose a No-Field token."),
    reveals=False,
)
tell("no_field_lent", "{faction} use Richese's {value} No-Field token.", reveals=True)
tell(
    "no_field_revealed",
    lambda e: (
        f"The No-Field token in {name(e['location'])} is the {e['value']}: {forces(e['faction'], {'': e['forces']})}."
    ),
    reveals=True,
)
tell("cache_lot_announced", lambda e: f"Richese will sell their lot {e['when']}.")
tell("cache_card_shown", "Richese show {card} from their cache.", reveals=True)
tell("black_market_claim_made", lambda e: f"Richese say of their card: “{e['claim']}”", mentions=("claim",))
tell("bid_sealed", bid, reveals=False, shows=("karama",))
tell("bids_opened", lambda e: f"The bids are {amounts(e['bids'])}.", reveals=True)

PILES.add(cache="the Richese cache")
SIGHTS.add(no_field="the value of the No-Field token")
OFFERS.add(no_field="{by} offer {to} the {item} No-Field token, and would pay {amount} of the price.")
TOKENS.add(no_field=Tokens(_no_field, _shows_no_field))
describe(
    Position,
    no_field=lambda k: [("Face-down No-Field token", name(str(k.value).lower()))],
    last_no_field=lambda k: [("Last No-Field token", name(str(k.value).lower()))],
)
