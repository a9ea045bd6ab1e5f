"""Sharing out face-down pieces among hands and piles, each piece to a place where it could be."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping

from kanly.projections.imagine.dice import Dice
from kanly.projections.imagine.recall import Whereabouts


def share_out(
    pieces: list[str],
    room: Mapping[str, int],
    needed: Mapping[str, list[str]],
    known: Whereabouts,
    barred: Mapping[str, Collection[str]],
    dice: Dice,
) -> dict[str, list[str]]:
    """By place, in random order. What a place has `needed` comes first; what is `known` holds if it can."""
    left, places = Counter(pieces), {card: [set(each) for each in copies] for card, copies in known.copies.items()}
    settled: dict[str, list[str]] = {place: [] for place in room}
    for place, cards in needed.items():
        for card in cards:
            if left[card] and len(settled[place]) < room[place]:
                left[card] -= 1
                settled[place].append(card)
                if candidates := [each for each in places.get(card, ()) if place in each]:
                    places[card].remove(min(candidates, key=len))
    loose: list[tuple[str, list[str]]] = []
    for card, count in sorted(left.items()):
        anywhere = [place for place in room if card not in barred.get(place, ())]
        followed = [fits for each in places.get(card, ()) if (fits := [place for place in anywhere if place in each])]
        loose += [(card, fits) for fits in [*sorted(followed, key=len), *[anywhere] * count][:count]]
    dice.shuffle(loose)
    matching = _Matching({place: size - len(settled[place]) for place, size in room.items()}, dice)
    for piece in sorted(loose, key=lambda piece: len(piece[1])):
        if not matching.place(piece, set()):
            matching.place((piece[0], list(room)), set())
    for place, cards in settled.items():
        cards += [card for card, _ in matching.held[place]]
        dice.shuffle(cards)
    return settled


class _Matching:
    def __init__(self, room: dict[str, int], dice: Dice) -> None:
        self.held: dict[str, list[tuple[str, list[str]]]] = {place: [] for place in room}
        self._room, self._dice = room, dice

    def place(self, piece: tuple[str, list[str]], tried: set[str]) -> bool:
        """In a free slot, each as likely as the next; or else in that of a piece which can go elsewhere."""
        fits = [place for place in piece[1] if place not in tried]
        if free := [slot for place in fits for slot in [place] * (self._room[place] - len(self.held[place]))]:
            self.held[self._dice.choice(free)].append(piece)
            return True
        tried.update(fits)
        for place in fits:
            for index, other in enumerate(self.held[place]):
                if self.place(other, tried):
                    self.held[place][index] = piece
                    return True
        return False
