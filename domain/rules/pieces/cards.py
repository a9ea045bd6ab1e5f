"""Treachery and traitor cards, moving between hands (named by faction) and piles."""

from __future__ import annotations

from bisect import insort

from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.hooks import Poll, Question
from kanly.domain.engine.table import Table
from kanly.domain.position import DECK, DISCARD, GAME, TAKEN_UNSEEN, TRAITOR_DECK, TREACHERY_PILES, Position
from kanly.domain.rules.pieces.effects import EffectBegan

# How much lower or higher is this faction's hand limit than printed?
HAND_LIMIT: Poll[FactionId, int] = Poll()
# Another card that this faction may play as this one. It is discarded as itself. A public fact.
STANDS_IN: Poll[FactionId, CardId, CardId] = Poll()
# May this faction not turn this card into spice, short of a special Karama?
UNSALABLE: Question[FactionId, CardId, bool] = Question()


class CardTransfer(Fact, frozen=True):
    card: CardId
    source: str
    to: str
    bottom: bool = False

    def apply(self, p: Position) -> None:
        giver, taker = p.holder(self.source), p.holder(self.to)
        (giver.hand if giver else p.piles[self.source]).remove(self.card)
        if taker:
            insort(taker.hand, self.card)
        else:
            pile = p.piles[self.to]
            pile.insert(len(pile) if self.bottom else 0, self.card)


class CardDealt(CardTransfer, frozen=True):
    """A card went face down from one place to another. Only a hand at either end saw it."""

    seen = secret("card", to=("source", "to"))


class CardTaken(CardTransfer, frozen=True):
    """A card that everyone could see went to a hand."""

    seen = PUBLIC


class CardPlayed(CardTransfer, frozen=True):
    """A card was played for its effect."""

    seen = PUBLIC


class CardDiscarded(CardTransfer, frozen=True):
    """A card was discarded face up, or removed from the game."""

    seen = PUBLIC


class TraitorTransfer(Fact, frozen=True):
    cards: tuple[str, ...]
    source: str
    to: str

    def apply(self, p: Position) -> None:
        giver, taker = p.holder(self.source), p.holder(self.to)
        for card in self.cards:
            (giver.traitors if giver else p.piles[self.source]).remove(card)
            if giver and card in giver.revealed_traitors:
                giver.revealed_traitors.remove(card)
            if giver and card in giver.used_in_secret:
                giver.used_in_secret.remove(card)
            if taker:
                insort(taker.traitors, card)
            else:
                p.piles[self.to].append(card)


class TraitorsDealt(TraitorTransfer, frozen=True):
    """Traitor cards were drawn, or went back under their deck."""

    seen = secret("cards", to=("source", "to"))


class TraitorSetAside(TraitorTransfer, frozen=True):
    """A traitor card left the game face up."""

    seen = PUBLIC


class TraitorRevealed(Fact, frozen=True):
    """A traitor card was turned face up, and stays with its holder. `use` says what for."""

    seen = PUBLIC
    faction: FactionId
    card: str
    use: str

    def apply(self, p: Position) -> None:
        revealed = p.factions[self.faction].revealed_traitors
        if self.card not in revealed:
            insort(revealed, self.card)


def hand_limit(p: Position, faction: FactionId) -> int:
    return sum(HAND_LIMIT.all(p, faction), FACTIONS[faction].hand_limit)


def has_room(p: Position, faction: FactionId) -> bool:
    return len(p.factions[faction].hand) < hand_limit(p, faction)


def may_be_given_a_card(p: Position, faction: FactionId) -> bool:
    """Room for an any-time gift, which cannot take a place that is reserved."""
    reserved = sum(held.room for frame in p.stack if (held := frame.reserves(p, faction)))
    return len(p.factions[faction].hand) + reserved < hand_limit(p, faction)


def free_cards(p: Position, faction: FactionId, apart_from: Frame | None = None) -> list[CardId]:
    """The hand, less what a sealed plan, a sale or a play under way has reserved."""
    hand = p.factions[faction].hand
    if not hand:
        return []
    reserved: list[CardId] = []
    for frame in p.stack:
        if frame is not apart_from and (held := frame.reserves(p, faction)):
            reserved += held.cards
    free = hand[:]
    for card in reserved:
        if card in free:
            free.remove(card)
    return free


def can_play(p: Position, faction: FactionId, card: CardId) -> bool:
    return card in p.factions[faction].hand and card in free_cards(p, faction)


def playable_as(p: Position, faction: FactionId, card: CardId) -> list[CardId]:
    """The cards in hand that the faction could play as this one now, the real one first."""
    real = [card] if can_play(p, faction, card) else []
    others = STANDS_IN.all(p, faction, card)
    return real + [each for each in others if can_play(p, faction, each)] if others else real


def could_be_held(p: Position, card: CardId) -> bool:
    """A public fact: some copy is not known to lie in a pile."""
    for pile in TREACHERY_PILES:
        if card in p.piles[pile] and not p.is_known(pile):
            return True
    return any(card in state.hand for state in p.factions.values())


def take_unseen(t: Table, rule: str, card: CardId, pile: str, faction: FactionId) -> None:
    """From a pile whose cards everyone knew until now."""
    t.emit(CardDealt(rule, card, pile, faction))
    if t.p.is_known(pile):
        t.emit(EffectBegan(rule, TAKEN_UNSEEN, GAME, detail=pile))


def salable_cards(p: Position, faction: FactionId) -> list[CardId]:
    return [card for card in free_cards(p, faction) if not UNSALABLE.first(p, faction, card)]


def distinct(cards: list[CardId]) -> list[CardId]:
    return list(dict.fromkeys(cards))


def can_draw(p: Position) -> bool:
    return bool(p.cards_in(DECK) or p.cards_in(DISCARD))


def draw(t: Table, rule: str, to: str) -> CardId | None:
    """Draw the top treachery card to a hand or to the end of a pile, if there is one to be had (GEN-6)."""
    if not can_draw(t.p):
        return None
    if not t.p.cards_in(DECK):
        t.shuffle("GEN-6", DECK, DISCARD)
    card = t.p.cards_in(DECK)[0]
    t.emit(CardDealt(rule, card, DECK, to, bottom=to not in t.p.factions))
    return card


def discard(t: Table, rule: str, source: str, card: CardId) -> None:
    """From a faction's hand, or from a pile."""
    _to_discards(t, CardDiscarded(rule, card, source, DISCARD))


def play_card(t: Table, rule: str, faction: FactionId, card: CardId) -> None:
    _to_discards(t, CardPlayed(rule, card, faction, DISCARD))


def _to_discards(t: Table, event: CardTransfer) -> None:
    t.emit(event)
    t.unexamined.append(event)


def discard_at_random(t: Table, rule: str, faction: FactionId) -> None:
    if hand := free_cards(t.p, faction):
        discard(t, rule, faction, t.draw_lots(rule, "discard", hand)[0])


def draw_traitors(t: Table, rule: str, faction: FactionId, count: int) -> None:
    if cards := t.p.piles[TRAITOR_DECK][:count]:
        t.emit(TraitorsDealt(rule, tuple(sorted(cards)), TRAITOR_DECK, faction))


def hidden_traitors(p: Position, faction: FactionId) -> list[str]:
    state = p.factions[faction]
    return [card for card in state.traitors if card not in state.revealed_traitors]
