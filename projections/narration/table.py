"""Sentences for the lobby, the judge, orders, deals and offers."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import OFFERS, Line, Shown, minor, tell
from kanly.projections.phrases import either, plain, worded
from kanly.projections.words import fill, listed, word


def _chair_taken(e: Shown) -> str:
    who = f"A bot ({e['bot']})" if e["bot"] else "A player"
    return f"{who} takes chair {e['chair']}" + (f" as {name(e['faction'])}." if e["faction"] else ".")


def _handed_over(e: Shown) -> str:
    seat = name(e["faction"]) if e["faction"] else f"chair {e['chair']}"
    return f"A bot ({e['bot']}) now plays {seat}." if e["bot"] else f"The player of {seat} takes the seat back."


def _ruling(what: str) -> Line:
    return lambda e: f"The {'table' if e.get('agreed') else 'judge'} {fill(what, e).lower()}: “{e['reason']}”"


def _deal(e: Shown) -> str:
    price = f", for {e['spice']} spice" if e["spice"] else ""
    price += f", and offer {e['offer']} spice" if e.get("offer") else ""
    return f"{name(e['faction'])} propose {plain(e['deal'])} to {name(e['to'])}{price}: “{e['terms']}”"


OFFERS.add(shipping_karama="{by} offer {item} to halve the shipment of {to}.")

tell("game_created", lambda e: f"The table opens. Its secret is committed to as {e['commitment'][:16]}….")
tell("chair_taken", _chair_taken)
tell("faction_picked", either("faction", "Chair {chair} plays {faction}.", "Chair {chair} will draw a faction."))
tell("chair_left", "Chair {chair} is given up.")
tell("chair_handed_over", _handed_over)
tell("game_started", "The game starts.")
tell("position_set", either("forked_from", "The game is forked on turn {turn}.", "The game is set up on turn {turn}."))
tell("game_finished", "The game is over, and its secret is published so that anyone can audit it.")
tell("said", "{faction} speak to the table.")
tell("whispered", "{faction} speak to {to} in private.")
tell("game_paused", _ruling("pauses the game"))
tell("game_resumed", _ruling("resumes the game"))
tell("game_rewound", _ruling("rewinds the game to turn {turn}, {phase}"))
tell("reseated", lambda e: f"The judge gives the seat of {name(e['faction'])} a new token: “{e['reason']}”")
tell(
    "game_ended_by_judge",
    lambda e: f"The judge ends the game, won by {listed(map(name, e['winners']), 'nobody')}: “{e['reason']}”",
)
tell("clock_ran_out", "Time runs out for {faction}, and the safe default is taken.")
tell("clock_ran_out_unseen", "Time runs out for {faction}, and the safe default is taken.")
tell("deal_proposed", _deal)
tell("deal_struck", lambda e: f"{name(e['faction'])} accept {plain(e['deal'])}.")
tell("deal_cancel_asked", lambda e: f"{name(e['faction'])} ask to cancel {plain(e['deal'])}.")
tell("deal_ended", lambda e: f"{name(e['faction'])} call off {plain(e['deal'])}.")
tell("pledge_set", "{faction} now pledge {amount} spice to {ally}.", reveals=True)
tell(
    "advantages_withheld",
    lambda e: f"{name(e['faction'])} withhold {word('window', e['advantages'])} from {name(e['ally'])}.",
)
tell("offer_made", lambda e: worded(OFFERS[e["kind"]], e), reveals=True, shows=("item",))
tell("offer_closed", lambda e: f"The offer between {name(e['by'])} and {name(e['to'])} is {e['how']}.")
tell("alliance_offered", "{faction} offer {to} an alliance.")
tell("alliance_refused", "{faction} refuse an alliance with {offered_by}.")
tell("alliance_formed", "{faction} and {ally} are now allies.")
tell("alliance_ended", "The alliance of {faction} and {ally} ends.")
minor(
    "game_created",
    "chair_taken",
    "faction_picked",
    "order_given",
    "default_order_set",
    "window_passed",
    "response_sealed",
    "standing_order_followed",
)
