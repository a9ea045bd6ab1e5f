"""Buying and selling treachery cards."""

from __future__ import annotations

from kanly.domain.components.factions import HARKONNEN, RICHESE
from kanly.infra.bots.cards import worth, worth_keeping
from kanly.infra.bots.player import answers
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.wishes import Wishes

UNSEEN_CARD = 3.0


def _value(s: Situation) -> float:
    card = s.view.lot.card if s.view.lot else None
    return worth(s, card) if card else UNSEEN_CARD + (s.me == HARKONNEN)


def _limit(s: Situation) -> float:
    """The card's worth, as far as half the purse goes."""
    return min(_value(s) + s.rng.random(), (s.spice + 1) / 2)


@answers("bid")
def bid(s: Situation) -> Wishes | None:
    lot = s.view.lot
    if lot is None or lot.high_bidder in s.side or 2 * lot.high_bid >= s.spice:
        return None
    # Seeding the dice is the dearest part of a bid, and they decide only the last one.
    value = _value(s)
    if lot.high_bid >= value or (lot.high_bid + 1 > value and lot.high_bid + 1 > _limit(s)):
        return None
    return {"action": "bid", "karama": "none", "amount": _limit(s) if lot.style == "once_around" else 0}


@answers("silent_bid")
def silent_bid(s: Situation) -> Wishes:
    return {"amount": _limit(s) * (0.5 if s.me == RICHESE else 0.8)}


@answers("cache_lot")
def sell_the_best(s: Situation) -> Wishes:
    return {"card": lambda card: worth(s, card, ()), "style": "once_around"}


@answers("unwanted_lot")
def unwanted_lot(s: Situation) -> Wishes:
    return {"action": "take" if worth(s, s.frame()["card"]) >= 1.5 else "remove"}


@answers("starting_card", "search_discards")
def take_the_best(s: Situation) -> Wishes:
    return {"card": lambda card: worth(s, card)}


@answers("inspect_row")
def bury_the_worst(s: Situation) -> Wishes:
    return {"card": lambda card: -worth(s, card), "place": "bottom"}


@answers("technology", "black_market")
def pass_on_a_dud(s: Situation) -> Wishes | None:
    dud = min(s.hand, key=lambda card: worth_keeping(s, card), default=None)
    return {"action": "use", "card": dud} if dud and worth_keeping(s, dud) < 1.5 else None


@answers("replace_card")
def replace_a_dud(s: Situation) -> Wishes | None:
    bought = s.memory.cards[s.me][-1:]
    return {"action": "use"} if any(worth_keeping(s, card) < 1.5 for card in bought) else None


@answers("discard", "give_back", "ixian_ambassador")
def part_with_the_worst(s: Situation) -> Wishes:
    return dict.fromkeys(("card", "cards", "discard"), lambda card: -worth_keeping(s, card))


@answers("keep_cards")
def keep_cards(s: Situation) -> Wishes:
    return {"discard": lambda card: 1 - worth_keeping(s, card)}


@answers("keep_card")
def salvage(s: Situation) -> Wishes:
    return {"action": "use", "card": lambda card: worth_keeping(s, card)}


@answers("sell_cards")
def sell_cards(s: Situation) -> Wishes:
    return {"action": "play"}
