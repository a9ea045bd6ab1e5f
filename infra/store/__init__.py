"""The log of steps, kept by the `eventsourcing` library."""

from __future__ import annotations

from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from domain.game import Game
from domain.steps import Step


class UnknownGame(LookupError):
    pass


class StepMapper(Mapper[UUID]):
    """A step is stored exactly as it was chained."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        step: Step = domain_event
        return StoredEvent(step.originator_id, step.originator_version, Step.TOPIC, step.line())

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        game = stored_event.originator_id
        return Step.from_line(
            game if isinstance(game, UUID) else UUID(game), stored_event.originator_version, stored_event.state
        )


class Store(Application[UUID]):
    """`save(game)` appends the game's pending steps, all or none; a lost race is an IntegrityError."""

    name = "kanly"

    def __init__(self, db: str) -> None:
        super().__init__({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": db})

    def construct_mapper(self) -> Mapper[UUID]:
        return StepMapper(JSONTranscoder())

    def steps(self, game: UUID, after: int = 0, upto: int | None = None) -> list[Step]:
        stored = self.recorder.select_events(game, gt=after, lte=upto)
        return [Step.from_line(game, each.originator_version, each.state) for each in stored]

    def load(self, game: UUID, at: int | None = None) -> Game:
        """Replay a game, checking its chain; as it was after step `at`, if given."""
        loaded = Game.replay(None, self.steps(game, upto=at))
        if loaded is None:
            raise UnknownGame(f"There is no game {game}.")
        return loaded
