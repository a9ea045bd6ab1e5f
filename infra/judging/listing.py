"""Every stored game, with enough about each for a judge to find one."""

from __future__ import annotations

from collections.abc import Iterator
from uuid import UUID

from msgspec import Struct

from kanly.domain.record import FINISHED, LOBBY, Record
from kanly.domain.steps import Damaged
from kanly.infra.follower import games_followed
from kanly.infra.judging.case import Case
from kanly.infra.people import schema
from kanly.infra.people.cards import cards_of
from kanly.infra.people.names import folded
from kanly.infra.store import DAMAGED, Listed, Store

# Most tables have started by this step, so that the rest need not be read to learn who plays.
OPENING = 16


class Entry(Struct):
    id: UUID
    status: str
    steps: int
    created_at: int | None = None
    factions: list[str] = []
    held: bool = False
    players: dict[str, str] = {}
    title: str | None = None
    league: str | None = None

    def mentions(self, typed: str) -> bool:
        labels = (self.title, self.league, *self.players.values())
        return not typed or any(folded(typed) in folded(label) for label in labels if label)

    def in_brief(self) -> dict[str, object]:
        """Without what it does not have."""
        more = {"held": self.held, "players": self.players, "title": self.title, "league": self.league}
        return {"id": self.id, "status": self.status, "steps": self.steps} | {k: v for k, v in more.items() if v}


def listing(store: Store) -> Iterator[Entry]:
    """Oldest first. A finished game is replayed only if a read model has found fault with it."""
    followed, games = games_followed(store), store.games()
    cards = cards_of(store, [game.id for game in games]) if schema.is_prepared(store) else {}
    for game in games:
        steps_seen, faults = followed.get(str(game.id), (0, 0))
        try:
            if faults or steps_seen > game.steps:
                # The record of a fault outlasts its repair, and a running game may have grown meanwhile.
                Case(store, game.id)
            entry = _entry(store, game)
        except Damaged:
            entry = Entry(game.id, DAMAGED, game.steps)
        if card := cards.get(game.id):
            entry.title, entry.league = card.title, card.league_name
        yield entry


def players_of(store: Store, game: UUID, record: Record) -> dict[str, str]:
    """The names under which they sat down, less any that were erased: by faction, or before the draw by chair."""
    digests = {chair.faction or f"chair {number}": chair.name for number, chair in record.chairs.items() if chair.name}
    words = store.words.read(game, digests.values())
    return {seat: words[digest] for seat, digest in sorted(digests.items()) if digest in words}


def _entry(store: Store, game: Listed) -> Entry:
    record = store.load(game.id, at=OPENING).record
    if record.status == LOBBY:
        record = store.load(game.id).record
    factions = sorted(chair.faction for chair in record.chairs.values() if chair.faction)
    held = game.status != FINISHED and store.is_held(game.id)
    return Entry(
        game.id, game.status, game.steps, record.created_at, factions, held, players_of(store, game.id, record)
    )
