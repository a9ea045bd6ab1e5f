"""Auctions of every kind, and the powers used around them."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.factions import (
    RICHESE,
)
from kanly.domain.engine.fields import Values
from scripts.lib.recorded.moves import (
    Action,
    Move,
    any_time,
    use,
    verb,
)


def _ends_an_unwanted_lot(a: Action) -> bool:
    """Richese is not asked to bid last on a Once Around lot that nobody wants (AUCT-6)."""
    verbs = [each["do"] for each in a.later if each["do"] in ("bid", "pass", "unwanted_lot")]
    return a.seat == RICHESE and verbs[:1] in ([], ["unwanted_lot"])


@verb("bid", "pass")
def bid(a: Action) -> Iterator[Move]:
    share = a.get("ally_pays", 0)
    sealed = Move(a.seat, "silent_bid", {"amount": a.get("amount", 0), "ally_pays": share}, pledge=share)
    if a.verb == "pass":
        yield Move(a.seat, "bid", {"action": "pass"}, optional=_ends_an_unwanted_lot(a), otherwise=sealed, in_turn=True)
        return
    values = {"action": "bid", "amount": a.get("amount", 0)}
    values |= {"karama": a["karama"]} if a.get("karama") else {"ally_pays": share}
    yield Move(a.seat, "bid", values, pledge=values.get("ally_pays", 0), otherwise=sealed, in_turn=True)


@verb("karama_buy")
def karama_buy(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "bid", {"action": "take_with_karama", "karama": a["karama"]}, in_turn=True)


def _lot(a: Action) -> Values:
    direction = {"direction": a["direction"]} if a["type"] == "once_around" else {}
    return {"card": a["card"], "style": a["type"]} | direction


@verb("black_market")
def black_market(a: Action) -> Iterator[Move]:
    yield use(a, **_lot(a))


@verb("announce_lot")
def announce_lot(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "announce_lot", {"when": a["when"]}, optional=True)


@verb("cache_lot")
def cache_lot(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "cache_lot", _lot(a), in_turn=True)


@verb("unwanted_lot")
def unwanted_lot(a: Action) -> Iterator[Move]:
    fact = {"type": "card_taken" if a["choice"] == "take" else "card_discarded", "rule": "AUCT-6"}
    yield Move(a.seat, "unwanted_lot", {"action": a["choice"]}, optional=True, fact=fact, in_turn=True)


@verb("inspect_row")
def inspect_row(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "inspect_row", {"card": a["card"], "place": a["place"]})


@verb("swap_lot")
def swap_lot(a: Action) -> Iterator[Move]:
    yield use(a, "technology", card=a["card"])


@verb("replace_card")
def replace_card(a: Action) -> Iterator[Move]:
    yield use(a)


@verb("karama_take_cards")
def karama_take_cards(a: Action) -> Iterator[Move]:
    yield any_time(a, "swap_hands", faction=a["against"], count=a["count"])


@verb("give_back")
def give_back(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "give_back", {"cards": a["cards"]})
