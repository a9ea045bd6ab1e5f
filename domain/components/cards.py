"""Treachery cards. An id names a face, so copies share it and it says nothing of deck order."""

from collections.abc import Collection

from msgspec import Struct

from kanly.domain.components import printed
from kanly.domain.components.ids import CardId


class Card(Struct, frozen=True):
    id: CardId
    name: str
    deck: str
    copies: int
    category: str
    replaces: str = ""


_PRINTED = printed("cards", dict[str, list[Card]])["treachery"]

# By any string, since an id is also looked up here to learn whether it is a card's.
CARDS: dict[str, Card] = {card.id: card for card in _PRINTED}
EXTRA_DECKS = ("ixians_tleilaxu", "choam_richese", "ecaz_moritani")
CACHE = tuple(sorted(card.id for card in _PRINTED if card.deck == "richese_cache"))
WORTHLESS = frozenset(card.id for card in _PRINTED if card.category == "worthless")
KARAMA = CardId("karama")
CHEAP_HERO = CardId("cheap_hero")


def treachery_deck(extra_decks: Collection[str]) -> list[CardId]:
    """The base cards and those of the chosen boxes; a reprint does not add a second copy (E2-1)."""
    return sorted(
        card.id
        for card in _PRINTED
        if (card.deck == "base" or card.deck in extra_decks) and card.replaces not in extra_decks
        for _ in range(card.copies)
    )
