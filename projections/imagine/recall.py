"""What a seat's feed says of things that lie face down: all that perfect memory would give, and no guesses."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, Self

from kanly.domain.catalogue import EVENTS
from kanly.domain.components.cards import CARDS
from kanly.domain.position import CACHE, DECK, ROW, SPICE_DECK, TRAITOR_DECK
from kanly.domain.rules.pieces.cards import CardTransfer, TraitorTransfer
from kanly.domain.rules.pieces.spice import SpiceTransfer
from kanly.projections.imagine.shared import family_of
from kanly.projections.seat.view_types import FeedEntry

Event = dict[str, Any]


class Whereabouts:
    """For each copy of a card that is being followed, the hands and piles in one of which it lies."""

    def __init__(self) -> None:
        self.copies: defaultdict[str, list[set[str]]] = defaultdict(list)

    def moved_unseen(self, source: str, to: str) -> None:
        for copies in self.copies.values():
            for places in copies:
                if source in places:
                    places.add(to)

    def moved(self, card: str, source: str, to: str) -> None:
        self._take(card, source)
        self.copies[card].append({to})

    def gathered(self, source: str, to: str) -> None:
        self.moved_unseen(source, to)
        self.seen(source, (), whole=True)

    def seen(self, place: str, cards: Iterable[str], whole: bool = False) -> None:
        """These cards are there; if that is the `whole` of it, no others are."""
        for card in (cards := list(cards)):
            self._take(card, place)
        for card in list(self.copies) if whole else ():
            self.absent(card, place)
        for card in cards:
            self.copies[card].append({place})

    def absent(self, card: str, place: str) -> None:
        self.copies[card] = [places - {place} for places in self.copies[card] if places != {place}]

    def _take(self, card: str, place: str) -> None:
        """Copies are alike, so one that stays behind may be wherever any of the candidates might have been."""
        copies = self.copies[card]
        if {place} in copies:
            copies.remove({place})
        elif candidates := [places for places in copies if place in places]:
            copies.remove(candidates[0])
            for places in candidates[1:]:
                places |= candidates[0]


class Recall:
    def __init__(self) -> None:
        self._forget({})

    def read(self, feed: Iterable[FeedEntry]) -> Self:
        for entry in feed:
            for event in entry.events:
                if fold := _fold_of(event["type"]):
                    fold(self, event)
        return self

    def _forget(self, event: Event) -> None:
        # Counts mean something only if the feed goes back to the start of the game.
        self.from_the_start = False
        self.cards: defaultdict[str, Whereabouts] = defaultdict(Whereabouts)
        self.top: dict[str, str] = {}
        self.spice: Counter[str] = Counter()
        self.battle_losses: Counter[str] = Counter()
        self.deaths: Counter[str] = Counter()
        # By the position's field: the value that was shown.
        self.shown: dict[str, int] = {}
        self.no_field_before: int | None = None
        # Truthtrance answers about hands, traitors and spice that have not changed since.
        self.truths: list[Event] = []
        self._on_sale: str | None = None
        self._lot_source = ""

    def _box_opened(self, event: Event) -> None:
        self.from_the_start = True
        for pile, cards in event["piles"].items():
            self.cards[family_of(pile)].seen(pile, cards)

    def _pile_shuffled(self, event: Event) -> None:
        self.top.pop(pile := event["purpose"], None)
        for other in event["gathered"]:
            self.cards[family_of(pile)].gathered(other, pile)

    def _card_moved(self, event: Event) -> None:
        source, to, top = event["source"], event["to"], self.top.pop(event["source"], None)
        card = event.get("card")
        if card is None and event["type"] == "card_dealt":
            card = self._on_sale if event["rule"] == "BID-6" else top
        if card is None:
            self.cards[DECK].moved_unseen(source, to)
        else:
            self.cards[DECK].moved(card, source, to)
        if to in (DECK, ROW) and not event["bottom"]:
            self.top.pop(to, None)
            self.top |= {to: card} if card else {}
        if self._lot_source == ROW and ROW in (source, to):
            self._on_sale = self.top.get(ROW)
        self._changed(source, to)

    def _traitors_moved(self, event: Event) -> None:
        if "cards" not in event:
            self.cards[TRAITOR_DECK].moved_unseen(event["source"], event["to"])
        for card in event.get("cards", ()):
            self.cards[TRAITOR_DECK].moved(card, event["source"], event["to"])
        self._changed(event["source"], event["to"])

    def _spice_moved(self, event: Event) -> None:
        """Allies share costs unseen, so a purse that would go below nothing is just empty."""
        self.spice[event["payer"]] = max(0, self.spice[event["payer"]] - event["amount"])
        self.spice[event["payee"]] += event["amount"]
        self._changed(event["payer"], event["payee"], about_spice=True)

    def _changed(self, *factions: str, about_spice: bool = False) -> None:
        if self.truths:
            self.truths = [
                truth
                for truth in self.truths
                if truth["faction"] not in factions
                or not any(about_spice == ("spice" in question) for question, _ in questions(truth))
            ]

    def _lot_opened(self, event: Event) -> None:
        self._on_sale, self._lot_source = event.get("card"), event["source"]

    def _lot_seen(self, event: Event) -> None:
        if card := event.get("card"):
            self._on_sale = card
            self.cards[DECK].seen(self._lot_source, [card])
            self.top |= {ROW: card} if self._lot_source == ROW else {}

    def _cache_card_shown(self, event: Event) -> None:
        self.cards[DECK].seen(CACHE, [event["card"]])

    def _karama_tried(self, event: Event) -> None:
        self.cards[DECK].seen(event["faction"], [event["card"]])

    _defense_added = _karama_tried

    def _traitor_revealed(self, event: Event) -> None:
        self.cards[TRAITOR_DECK].seen(event["faction"], [event["card"]])

    def _plan_revealed(self, event: Event) -> None:
        played = [event.get("plan", {}).get(slot) for slot in ("leader", "weapon", "defense")]
        self.cards[DECK].seen(event["faction"], [card for card in played if card in CARDS])

    _plan_seen = _plan_revealed

    def _prescience_answered(self, event: Event) -> None:
        if event.get("value") in CARDS:
            self.cards[DECK].seen(event["faction"], [event["value"]])

    def _shown(self, event: Event) -> None:
        what, about, items = event["what"], event["about"], event.get("items")
        if items is None:
            return
        if what in ("cards", "some_cards"):
            self.cards[DECK].seen(about, items, whole=what == "cards")
        elif what == "traitors":
            self.cards[TRAITOR_DECK].seen(about, items)
        elif what == "spice_card":
            self.top[about] = items[0]
        elif what in ("storm_card", "no_field"):
            self.shown[what] = int(items[0])

    def _spice_card_turned(self, event: Event) -> None:
        self.top.pop(SPICE_DECK, None)

    def _storm_card_drawn(self, event: Event) -> None:
        self.shown.pop("storm_card", None)

    def _no_field_revealed(self, event: Event) -> None:
        self.shown.pop("no_field", None)
        self.no_field_before = event["value"]

    _no_field_lent = _no_field_revealed

    def _forces_killed(self, event: Event) -> None:
        if event["cause"] in ("battle", "explosion"):
            self.battle_losses[event["faction"]] += sum(sum(each.values()) for each in event["taken"].values())

    def _leader_killed(self, event: Event) -> None:
        self.deaths[event["leader"]] += 1

    def _truthtrance_answered(self, event: Event) -> None:
        faction, yes, asked = event["faction"], event["answer"] == "yes", questions(event)
        if event["answer"] not in ("yes", "no"):
            return
        # "Yes" to an `and`, and "no" to an `or`, settle both halves.
        for question, subject in asked if len(asked) == 1 or yes == (event["query"]["joined"] == "and") else ():
            if question == "has_traitor" or (question == "holds_card" and subject in CARDS):
                cards = self.cards[TRAITOR_DECK if question == "has_traitor" else DECK]
                cards.seen(faction, [subject]) if yes else cards.absent(subject, faction)
            elif question == "has_spice_at_least":
                self.spice[faction] = (max if yes else min)(self.spice[faction], int(subject) - (not yes))
        if not event["binds"]:
            self.truths.append(event)


def questions(answered: Event) -> list[tuple[str, str]]:
    query = answered["query"]
    second = [(query["second_question"], query.get("second_subject", ""))] if query.get("joined") else []
    return [(query["question"], query["subject"]), *second]


@cache
def _fold_of(type_name: str) -> Any:
    """A new kind of transfer is followed like the rest of its family."""
    for family, fold in (
        (CardTransfer, Recall._card_moved),
        (TraitorTransfer, Recall._traitors_moved),
        (SpiceTransfer, Recall._spice_moved),
    ):
        if issubclass(EVENTS.get(type_name, object), family):
            return fold
    return Recall._forget if type_name in ("game_rewound", "position_set") else getattr(Recall, f"_{type_name}", None)
