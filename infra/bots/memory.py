"""What a seat that pays attention has gathered from its feed: purses, cards, traitors and offers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

from kanly.domain.components.cards import CHEAP_HERO
from kanly.infra.bots.seat import Seat

Event = Mapping[str, Any]


class Memory:
    """A fold of the feed, so a bot made afresh remembers all that the old one did."""

    def __init__(self) -> None:
        self._read = 0
        self._forget({})

    def catch_up(self, seat: Seat) -> None:
        for entry in seat.feed(self._read):
            self._read += 1
            for event in entry.events:
                if fold := _FOLDS.get(event["type"]):
                    fold(self, event)

    def as_known_to_others(self, faction: str, hand: list[str] | None = None) -> Memory:
        """A copy without this seat's own secrets, to be read and not caught up. `hand` is what they have seen of it."""
        other = copy(self)
        other.cards = copy(self.cards)
        other.cards[faction] = hand or [card for card in self.cards[faction] if card in self._played[faction]]
        other.loyal, other.traitors = set(), defaultdict(set)
        return other

    def _forget(self, event: Event) -> None:
        self.purses: dict[str, int] = {}
        self.hand_sizes: dict[str, int] = {}
        # By faction or pile: the cards known to be there.
        self.cards: defaultdict[str, list[str]] = defaultdict(list)
        # Traitor cards seen going back to the deck, and those seen in a faction's keeping.
        self.loyal: set[str] = set()
        self.traitors: defaultdict[str, set[str]] = defaultdict(set)
        self.have_marched: set[str] = set()
        # Who offered whom an alliance in the latest Nexus, and which of those offers still stand.
        self.courtships: list[tuple[str, str]] = []
        self.open_offers: list[tuple[str, str]] = []
        self.old_courtships: set[tuple[str, str]] = set()
        # Who has broken an alliance since the latest Nexus began.
        self.leavers: set[str] = set()
        # The kinds of private offer that this seat has made or had.
        self.asked_this_turn: set[str] = set()
        self.storm_distance = 0
        self.last_query: dict[str, Any] = {}
        # The card that this seat last saw move.
        self.last_card: str | None = None
        self._on_sale: str | None = None
        # By faction: the cards that it has shown in a battle plan, and not parted with since.
        self._played: defaultdict[str, set[str]] = defaultdict(set)

    def _turn_began(self, event: Event) -> None:
        self.have_marched.clear()
        self.asked_this_turn.clear()

    def _nexus_began(self, event: Event) -> None:
        self.old_courtships.update(self.courtships)
        self.courtships, self.open_offers, self.leavers = [], [], set()

    def _courted(self, event: Event) -> None:
        self.courtships.append((event["faction"], event["to"]))
        self.open_offers.append((event["faction"], event["to"]))

    def _allied(self, event: Event) -> None:
        self.open_offers = [(by, to) for by, to in self.open_offers if by not in (event["faction"], event["ally"])]

    def _storm_announced(self, event: Event) -> None:
        self.storm_distance = event["distance"]

    def _paid(self, event: Event) -> None:
        """Allies share costs unseen, so a purse that would go below nothing is just empty."""
        self.purses[event["payer"]] = max(0, self.purses.get(event["payer"], 0) - event["amount"])
        self.purses[event["payee"]] = self.purses.get(event["payee"], 0) + event["amount"]

    def _lot(self, event: Event) -> None:
        self._on_sale = event.get("card")

    def _card_moved(self, event: Event) -> None:
        source, to = event["source"], event["to"]
        card = event.get("card") or (self._on_sale if event["rule"] == "BID-6" else None)
        if card is None:
            # Any of the cards we knew of may be the one that left.
            self.cards[source].clear()
        elif card in self.cards[source]:
            self.cards[source].remove(card)
        self._played[source] -= {card}
        self.last_card = card or self.last_card
        if card and to not in ("row", "deck"):
            self.cards[to].append(card)
        self.hand_sizes[source] = max(0, self.hand_sizes.get(source, 0) - 1)
        self.hand_sizes[to] = self.hand_sizes.get(to, 0) + 1

    def _hands_declared(self, event: Event) -> None:
        self.hand_sizes |= event["sizes"]

    def _shuffled(self, event: Event) -> None:
        for pile in event["gathered"]:
            self.cards[pile].clear()

    def _seen_in_hand(self, faction: str, cards: list[str]) -> None:
        self.cards[faction] = list((Counter(self.cards[faction]) | Counter(cards)).elements())

    def _plan_revealed(self, event: Event) -> None:
        plan = event["plan"]
        hero = CHEAP_HERO if plan.get("leader") == CHEAP_HERO else None
        cards = [card for card in (hero, plan.get("weapon"), plan.get("defense")) if card]
        self._seen_in_hand(event["faction"], cards)
        self._played[event["faction"]].update(cards)

    def _shown(self, event: Event) -> None:
        if "items" not in event or event["about"] == "row":
            return
        if event["what"] in ("cards", "some_cards"):
            self._seen_in_hand(event["about"], list(event["items"]))
        elif event["what"] == "traitors":
            self.traitors[event["about"]].update(event["items"])

    def _traitors_dealt(self, event: Event) -> None:
        if event["to"] == "traitor_deck":
            self.loyal.update(event.get("cards", ()))

    def _marched(self, event: Event) -> None:
        if (event.get("what") or event.get("cause") or event.get("source")) in ("shipment", "cross_ship", "move"):
            self.have_marched.add(event["faction"])


_FOLDS: dict[str, Callable[[Memory, Event], None]] = {
    **dict.fromkeys(("spice_paid", "spice_paid_unseen"), Memory._paid),
    **dict.fromkeys(("card_dealt", "card_taken", "card_played", "card_discarded"), Memory._card_moved),
    **dict.fromkeys(("lot_opened", "lot_seen"), Memory._lot),
    **dict.fromkeys(("game_rewound", "position_set"), Memory._forget),
    **dict.fromkeys(("declined", "forces_shipped", "forces_moved", "shipment_stopped"), Memory._marched),
    "hands_declared": Memory._hands_declared,
    "pile_shuffled": Memory._shuffled,
    "plan_revealed": Memory._plan_revealed,
    "shown": Memory._shown,
    "traitors_dealt": Memory._traitors_dealt,
    "turn_began": Memory._turn_began,
    "offer_made": lambda memory, event: memory.asked_this_turn.add(event["kind"]),
    "storm_distance_set": Memory._storm_announced,
    "truthtrance_asked": lambda memory, event: memory.last_query.update(event["query"]),
    "nexus_began": Memory._nexus_began,
    "alliance_offered": Memory._courted,
    "alliance_ended": lambda memory, event: memory.leavers.add(event["faction"]),
    "alliance_formed": Memory._allied,
}
