"""A table's card: its title, its league, and which people sit at it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from msgspec import Struct

from kanly.infra.people.names import folded
from kanly.infra.people.people import Person, named
from kanly.infra.people.ties import ties_at
from kanly.infra.store import Store
from kanly.infra.store.sql import Statement, marks

AT_ONCE = 500


class Card(Struct):
    title: str | None = None
    league: str | None = None
    league_name: str | None = None
    people: dict[int, Person] = {}

    @property
    def doubled(self) -> list[int]:
        """The chairs of anyone who has more than one."""
        held = Counter(self.people.values())
        return sorted(chair for chair, person in self.people.items() if held[person] > 1)


def carding(game: UUID, title: str | None, league: str | None) -> list[Statement]:
    row = [str(game), title, title and folded(title), league]
    return [("INSERT INTO kanly_cards VALUES (?, ?, ?, ?)", row)] if title or league else []


def cards_of(store: Store, games: Sequence[UUID]) -> dict[UUID, Card]:
    cards = {game: Card() for game in games}
    for start in range(0, len(games), AT_ONCE):
        some = games[start : start + AT_ONCE]
        sql = "SELECT game_id, title, league, name FROM kanly_cards LEFT JOIN kanly_leagues USING (league)"
        for game, *card in store.db.rows(f"{sql} WHERE game_id IN ({marks(some)})", [*map(str, some)]):
            cards[UUID(game)] = Card(*card)
        ties = [tie for tie in ties_at(store, some) if tie.chair]
        people = named(store, {tie.player for tie in ties})
        for tie in ties:
            if tie.player in people:
                cards[tie.game].people[tie.chair] = people[tie.player]
    return cards
