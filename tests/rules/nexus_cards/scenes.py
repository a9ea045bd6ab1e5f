"""Positions with Nexus cards."""

from kanly.domain.modules.nexus_cards.deck import NEXUS_DECK, NexusCards
from kanly.domain.position import Rules
from tests.kit import Position


class NexusPosition(Position):
    def nexus(self, faction, card):
        """The faction holds this Nexus card, and is asked in its windows whatever it holds, as at a real table."""
        self.p.piles[NEXUS_DECK].remove(card)
        NexusCards.to_change(self.p).held[faction] = card
        return self.order(faction, "nexus_card", "ask")

    def nexus_discards(self, *cards):
        for card in cards:
            self.p.piles[NEXUS_DECK].remove(card)
        NexusCards.to_change(self.p).discards += cards
        return self

    def nexus_on_top(self, *cards):
        self.p.piles[NEXUS_DECK].sort(key=lambda card: cards.index(card) if card in cards else len(cards))
        return self


def position(*factions, turn=2, storm=1, modules=(), **rules):
    rules = Rules(modules=tuple(sorted({"nexus_cards", *modules})), **rules)
    return NexusPosition(*factions, rules=rules, turn=turn, storm=storm)


def card_of(table, faction):
    return NexusCards.of(table.p).held.get(faction)


def discarded(table):
    return list(NexusCards.of(table.p).discards)


def play(table, seat, **values):
    """Play the seat's card in the window that is open."""
    return table.do(seat, "nexus_card", "play", **values)
