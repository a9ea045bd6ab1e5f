"""Sentences for response windows and standing orders."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import EFFECTS, Shown, tell
from kanly.projections.phrases import plain
from kanly.projections.words import word

CHOICES = {"ask": "ask me", "ask_if_able": "ask me only if I can play", "play": "play it if I can"}


def _order(e: Shown) -> str:
    kind, _, phase = e["kind"].partition("/")
    about = {"bidding": "bidding", "karama": "all Karama windows"}.get(kind) or word("window", kind)
    order = e["order"]
    if order is None:
        return f"{name(e['faction'])} withdraw their standing order for {about}."
    choice = f"bid up to {order.get('limit')}" if order["choice"] == "bid" else CHOICES.get(order["choice"], "pass")
    until = order.get("until", "game")
    if phase and until == "phase":
        return f"The moment that {name(e['faction'])} chose for {about} has come."
    when = f"in the next {name(phase)} phase" if phase else f"until the end of the {until}"
    return f"{name(e['faction'])} order “{choice}” for {about}, {when}."


def _followed(e: Shown) -> str:
    what = "The default" if e["by_default"] else "A standing order"
    return f"{what} answers for {name(e['faction'])} ({plain(e['prompt'])})."


def _default(e: Shown) -> str:
    if e["choice"] == "ask":
        return f"{name(e['faction'])} have company, and are asked in response windows whatever they hold."
    return f"{name(e['faction'])} play alone with bots, and are asked in response windows only when they can play."


def _missed(e: Shown) -> str:
    return (
        f"{name(e['faction'])} were not asked, but could have played {name(e['card'])} ({word('window', e['window'])})."
    )


tell("order_given", _order)
tell("orders_set_aside", "The standing orders of {faction} wait until their player is back.")
tell("orders_taken_up", "The standing orders of {faction} hold again.")
tell("default_order_set", _default)
tell("standing_order_followed", _followed)
tell("passed_by_standing_order", "By standing order, {factions} do not respond ({window}).")
tell("passed_by_default", "By default, {factions} are not asked ({window}).")
tell("chance_missed", _missed, mentions=("card",))
tell("window_passed", "{faction} do not respond ({window}).")
tell("response_sealed", "{faction} will play {choice}, unless someone before them does ({window}).", reveals=False)

EFFECTS.add(taken_unseen="Not everyone knows what is left in the {detail} pile.")
