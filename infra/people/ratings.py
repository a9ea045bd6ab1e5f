"""From a league's results to its standings. It is a pure fold, in the order in which the games ended."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Seat(NamedTuple):
    """`player` is None for a guest or a bot."""

    faction: str
    player: str | None
    won: bool
    bot: bool
    taken_over: bool


class Standing(NamedTuple):
    player: str
    games: int
    wins: int
    rating: float
    mu: float
    sigma: float
    taken_over: int
    with_bots: int


def standings_from(games: Iterable[Sequence[Seat]]) -> list[Standing]:
    """The best first. A game's winners tie for first place, and all the others for second."""
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce()
    ratings: dict[str | None, PlackettLuceRating] = {}
    played, wins, taken_over, with_bots = (Counter[str]() for _ in range(4))
    for seats in games:
        chairs = Counter(seat.player for seat in seats if seat.player)
        # Whoever holds two chairs could throw one for the other, so both play as strangers.
        rated = [seat.player if seat.player and chairs[seat.player] == 1 else None for seat in seats]
        before = [[ratings.get(player) or model.rating()] for player in rated]
        after = model.rate(before, ranks=[0 if seat.won else 1 for seat in seats])
        ratings |= {player: rating for player, (rating,) in zip(rated, after, strict=True) if player}
        played.update(chairs.keys())
        wins.update({seat.player for seat in seats if seat.player and seat.won})
        taken_over.update({seat.player for seat in seats if seat.player and seat.taken_over})
        with_bots.update(chairs.keys() if any(seat.bot for seat in seats) else ())

    def standing(player: str) -> Standing:
        rating = ratings.get(player) or model.rating()
        figures = round(rating.ordinal(), 2), round(rating.mu, 3), round(rating.sigma, 3)
        return Standing(player, played[player], wins[player], *figures, taken_over[player], with_bots[player])

    return sorted(map(standing, played), key=lambda each: (-each.rating, -each.wins, each.player))
