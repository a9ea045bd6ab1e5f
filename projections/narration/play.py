"""Sentences for the course of a turn, and for powers and tokens."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.domain.rules.karama import advantage_named
from kanly.projections.declare import DECLINED, EFFECTS, FORGONE, WINS, Shown, Win, minor, tell
from kanly.projections.phrases import amounts, bid, by_value, count, either, if_seen
from kanly.projections.words import fill, listed, word

PHASES = {"charity": "CHOAM Charity", "shipment_movement": "Shipment and Movement", "collection": "Spice Collection"}
DECLINED.add(shipment="make no shipment", move="make no move", extortion="do not pay")
EFFECTS.add(
    special_karama_spent="{faction} have spent their special Karama.",
    karama_barred="{faction} may play no Karama this phase.",
    charity_claimed="{faction} claim charity.",
)


def _declined(e: Shown) -> str:
    what = DECLINED.get(e["what"]) or FORGONE.get(e["what"]) or f"forgo {word('window', e['what'])}"
    return f"{name(e['faction'])} {what}."


def _effect(e: Shown) -> str:
    if e["effect"].startswith("cancelled_"):
        return f"The cancellation holds for {name(e['faction'])} until the end of the {e['until']}."
    return fill(EFFECTS[e["effect"]], e)


def _distance(e: Shown) -> str:
    dials = listed(f"{name(faction)} dial {dial}" for faction, dial in e["dials"].items())
    cause = {"dials": f"{dials}, so", "card": "By the storm card,"}.get(e["by"], "By Weather Control,")
    return f"{cause} the storm moves {count(e['distance'], 'sector')}."


def _revival_finished(e: Shown) -> str:
    unused = f", and leave {count(e['unused_free'], 'free revival')} unused" if e.get("unused_free") else ""
    return f"{name(e['faction'])} are done reviving{unused}."


def _lot(e: Shown) -> str:
    card = name(e["card"]) if e.get("card") else "a card"
    style = {"once_around": ", Once Around", "silent": ", by Silent bids"}.get(e["style"], "")
    return f"{name(e['seller'])} put {card} up for sale{style}." if e["seller"] else "The next card is up for sale."


def _lot_closed(e: Shown) -> str:
    sold = "{buyer} take the card with a Karama." if e["by_karama"] else "{buyer} buy the card for {price}."
    return fill(sold if e["buyer"] else "Nobody buys the card.", e)


def _spice_card(e: Shown) -> str:
    if e["source"] == "spice_aside":
        return fill("Sandtrout stops this worm." if e["card"] == "sandtrout" else "{card} goes back in the deck.", e)
    return fill("{card} is turned and set aside." if e["to"] == "spice_aside" else "The spice card is {card}.", e)


WINS.add(
    strongholds=Win("by holding enough strongholds"),
    most_strongholds=Win("by holding the most strongholds at the end", "Nobody had won when the last turn ended."),
)

tell("faction_seated", "{faction} sit at the circle in sector {circle}.")
tell("box_opened", "The cards and leaders are laid out.")
tell("turn_began", "Turn {turn} begins.")
tell("phase_began", lambda e: f"{PHASES.get(e['phase']) or name(e['phase'])} begins.")
tell("declined", _declined, forgoes=lambda e: e["what"] in FORGONE)
tell("effect_began", _effect)
tell("advantage_declared", lambda e: advantage_named(e["advantage"]).declared_by(e["faction"]))
tell("advantage_cancelled", "{by} deny {faction} {advantage}.")
tell("use_barred", "{faction} may not try that again with {subject} this phase.")
tell(
    "karama_tried",
    by_value(
        "use",
        cancel="{faction} show {card} to cancel it.",
        ship="{faction} show {card} to halve the shipment.",
        buy="{faction} show {card} to take the card.",
        special="{faction} show {card} for their special power.",
    ),
    reveals=True,
)
tell(
    "storm_dialed",
    if_seen("dial", "{faction} dial {dial} for the storm.", "{faction} seal their storm dial."),
    reveals=False,
)
tell("storm_distance_set", _distance, reveals=True)
tell("storm_moved", lambda e: f"The storm is in sector {e['sector']}, and {name(e['order'][0])} are first player.")
tell("spice_card_turned", _spice_card, reveals=True)
tell("worm_appeared", "Shai-Hulud appears in {territory}.")
tell("blow_smothered", "No spice blows in {location}: it is in the storm.")
tell("nexus_began", "A Nexus begins.")
tell("nexus_left", "{faction} are done with the Nexus.")
tell("hands_declared", lambda e: f"Cards in hand: {amounts(e['sizes'])}.", reveals=True)
tell("lot_opened", _lot, reveals=False)
tell("lot_seen", if_seen("card", "{faction} see that the card is {card}.", "{faction} look at the card."))
tell("bid_placed", bid, reveals=False, shows=("karama",))
tell("bid_passed", "{faction} pass.")
tell("lot_reopened", "{faction} can no longer take the card, so it is auctioned afresh.")
tell("lot_closed", _lot_closed)
tell("revival_finished", _revival_finished, forgoes=lambda e: e.get("unused_free"))
tell(
    "shipment_stopped",
    lambda e: fill(
        "{by} stop the Ambassador's shipment; {faction} lose nothing else."
        if e["source"] == "guild_ambassador"
        else "{by} stop the shipment of {faction}, who keep their forces and spice.",
        e,
    ),
)
tell("arrival_recorded", either("advisors", "{entrant} have entered {to} as advisors.", "{entrant} have entered {to}."))
tell(
    "control_counted",
    lambda e: (
        f"{listed((f'{name(by)} hold {name(each)}' for each, by in e['control'].items()), 'No stronghold is held')}."
    ),
)
tell("game_won", lambda e: f"{word('winners', e['winners'])} win {WINS[e['by']].how}.")
minor(
    "advantage_declared",
    "effect_began",
    "arrival_recorded",
    "box_opened",
    "faction_seated",
    "hands_declared",
    "revival_finished",
    "nexus_left",
    "bid_passed",
    "declined",
    "control_counted",
)
