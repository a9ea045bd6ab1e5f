"""Plays that belong to no one phase."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from scripts.lib.recorded.moves import (
    AT_ANY_TIME,
    Action,
    Move,
    any_time,
    play,
    verb,
)

SAPHO_QUEUES = {"bidding": "lots", "shipment_movement": "shipment", "battle": "battles"}


@verb("amal")
def amal(a: Action) -> Iterator[Move]:
    yield play(a)


@verb("truthtrance")
def truthtrance(a: Action) -> Iterator[Move]:
    question = any_time(a, to=a["to"], question="free_text", subject="Is the spice flowing?")
    yield question.add_if_asked(card=a.get("card", a.verb))
    yield Move(a["to"], "answer_truthtrance", {"answer": "yes"})


@verb("distrans")
def distrans(a: Action) -> Iterator[Move]:
    yield any_time(a, to=a["to"], card=a["card"])


@verb("nullentropy_box")
def nullentropy_box(a: Action) -> Iterator[Move]:
    yield any_time(a)
    yield Move(a.seat, "search_discards", {"card": a["card"]})


@verb("semuta_drug")
def semuta_drug(a: Action) -> Iterator[Move]:
    yield replace(play(a, card=a["card"]), patient=True)


@verb("juice_of_sapho")
def juice_of_sapho(a: Action) -> Iterator[Move]:
    if a["choice"] == "aggressor":
        yield play(a, "sapho_ties")
    elif a["choice"] == "first":
        yield play(a, "sapho_order", place="goes_first")
    else:
        later = Move(a.seat, a.verb, {"order": SAPHO_QUEUES[a.phase]}, during=AT_ANY_TIME | {"pick_battle"})
        yield replace(later, otherwise=play(a, "sapho_order", place="goes_last"))


@verb("give_card")
def give_card(a: Action) -> Iterator[Move]:
    yield any_time(a, card=a["card"])


@verb("give_spice")
def give_spice(a: Action) -> Iterator[Move]:
    yield any_time(a, amount=a["amount"])


@verb("reveal_no_field")
def reveal_no_field(a: Action) -> Iterator[Move]:
    yield any_time(a)


@verb("karama_sell")
def karama_sell(a: Action) -> Iterator[Move]:
    yield any_time(a, "liquidate", cards=a["cards"])


@verb("karama_buy_cache")
def karama_buy_cache(a: Action) -> Iterator[Move]:
    yield any_time(a, "buy_from_cache", card=a["card"])


@verb("sell_card")
def sell_card(a: Action) -> Iterator[Move]:
    yield replace(play(a, "sell_cards", card=a["card"]), patient=True)


@verb("swap_cards")
def swap_cards(a: Action) -> Iterator[Move]:
    """The offers are made while CHOAM is asked about its sales, which is as every phase ends."""
    yield Move(a.seat, "offer_swap", {"action": "offer", "card": a["gives"]}, during=("sell_cards",))
    yield Move(a.seat, "offer_swap", {"action": "offer", "card": a["takes"]}, during=("sell_cards",), by_ally=True)
