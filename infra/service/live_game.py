"""One game as a process holds it in memory."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from kanly.domain.game import Game
from kanly.domain.steps import Damaged, Step, split_line
from kanly.infra.follower import steps_followed
from kanly.infra.seating import BotSeats
from kanly.infra.store import Store, UnknownGame
from kanly.infra.store.sql import Row, Statement
from kanly.projections.seat.feed import News
from kanly.projections.seat.view_types import SeenEvent

RECENT_STEPS = 16
# So many characters of each link are kept, which is enough to tell two histories apart.
KEPT = 12


class Mark(NamedTuple):
    """All that a feed needs to know of a step to find its place: whom it exists for, and when it began."""

    audience: frozenset[str] | None
    turn: int
    phase: str


_mark = lru_cache(maxsize=4096)(Mark)


class LiveGame:
    """Decoded steps are large, so it keeps a mark of each and only the last few whole."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.marks: list[Mark] = []
        self.recent: deque[Step] = deque(maxlen=RECENT_STEPS)
        self._links = bytearray()
        self._news: News | None = None
        # The bots, and the level of each chair when they sat down.
        self.bots: tuple[list[str | None], BotSeats] | None = None
        # Whether this process appended the latest step, and so is the one to move the bots.
        self.ours = False
        # It stands still until a judge resumes it.
        self.held = False
        # To be committed together with the pending steps.
        self.also: list[Statement] = []

    @classmethod
    def load(cls, store: Store, game: UUID) -> LiveGame:
        live, at_least = cls(Game.blank(game)), steps_followed(store, game)
        live._fold(store.lines(game))
        if live.game.version < at_least:
            raise Damaged(game, live.game.version + 1, "it is missing")
        if not live.game.version:
            raise UnknownGame(f"There is no game {game}.")
        live.held = store.is_held(game)
        return live

    def catch_up(self, lines: Sequence[Row]) -> bool:
        """Take stored lines that start at one of our steps. False if this copy is of no more use."""
        version = self.game.version
        known = [(number, line) for number, line in lines if number <= version]
        if not known or not all(self.has(number, split_line(line)[0]) for number, line in known):
            return False
        if self.held and len(known) < len(lines):
            return False
        try:
            self._fold(lines[len(known) :])
        except Damaged:
            return False
        return True

    def has(self, number: int, link: str) -> bool:
        """Whether our step of this number has this link."""
        return self._links[(number - 1) * KEPT : number * KEPT] == link[:KEPT].encode() != b""

    def steps_for(self, seat: str | None) -> Iterator[int]:
        """The numbers of the steps that exist for a seat, latest first."""
        for number in range(len(self.marks), 0, -1):
            audience = self.marks[number - 1].audience
            if audience is None or seat in audience:
                yield number

    def link_at(self, seat: str | None, cursor: int) -> str | None:
        """As much as is kept of the link at a seat's cursor."""
        back = self.game.record.cursor(seat) - cursor
        number = next(islice(self.steps_for(seat), back, None), None) if back >= 0 else None
        return self._links[(number - 1) * KEPT : number * KEPT].decode() if number else None

    def note(self, step: Step, turn: int, phase: str) -> None:
        self.marks.append(_mark(step.audience(), turn, phase))
        self.recent.append(step)
        self._links += step.link[:KEPT].encode()
        self._news = None

    def news(self, seat: str | None) -> list[SeenEvent]:
        """The latest step's events, as this seat is told them."""
        self._news = self._news or News(self.recent[-1])
        return self._news.told_to(seat)

    def recall(self, after: int) -> list[Step] | None:
        """The steps after this many, if they are still in memory."""
        wanted = len(self.marks) - after
        return list(self.recent)[len(self.recent) - wanted :] if wanted <= len(self.recent) else None

    def _fold(self, lines: Sequence[Row]) -> None:
        game = self.game
        for number, line in lines:
            step, turn, phase = Step.from_line(game.id, number, line), game.position.turn, game.position.phase
            game.fold(step)
            self.note(step, turn, phase)
            self.ours = False
