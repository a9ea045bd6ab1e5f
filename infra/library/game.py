"""A game in this process."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, TypeAlias
from uuid import UUID

import msgspec

from kanly.domain import game as engine
from kanly.domain.commands import BOT, PLAYER, Answer
from kanly.domain.engine.fields import Options, Values
from kanly.domain.position import Position
from kanly.domain.record import FINISHED, State
from kanly.domain.steps import Step
from kanly.infra import seating
from kanly.infra.bots import LEVELS
from kanly.infra.bots import seat as bots
from kanly.infra.judging.lookup import BadInput, look_up
from kanly.infra.library.bots import Bot, Guest, bot, checked_name
from kanly.infra.library.seat import Prompt, Seat, Seed
from kanly.infra.stamps import stamp
from kanly.projections.imagine import imagine
from kanly.projections.seat.feed import Feed
from kanly.projections.seat.view_types import FeedEntry, SeatView
from kanly.projections.seat.views import open_view, seat_view

Players: TypeAlias = str | Bot | Mapping[str, str | Bot]

_STATE = msgspec.msgpack.Decoder(State)


class Game:
    """Made by `kanly.new`, `kanly.read`, an archive or `Seat.imagine`. It holds every secret; a seat holds its own."""

    def __init__(self, played: engine.Game) -> None:
        # All of its steps are pending, as nothing here collects them.
        self._engine = played
        self._seats: dict[str, Seat] = {}

    @property
    def id(self) -> str:
        return str(self._engine.id)

    @property
    def factions(self) -> tuple[str, ...]:
        """In their order round the table."""
        return self._engine.position.seats

    @property
    def turn(self) -> int:
        return self._engine.position.turn

    @property
    def phase(self) -> str:
        return self._engine.position.phase

    @property
    def steps(self) -> int:
        """How many commands have been accepted."""
        return self._engine.version

    @property
    def over(self) -> bool:
        return self._engine.record.status == FINISHED

    @property
    def winners(self) -> tuple[str, ...]:
        victory = self._engine.position.victory
        return victory.winners if victory else ()

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """Every faction that has a blocking prompt, in a response window too."""
        return tuple(dict.fromkeys(prompt.faction for prompt in self._engine.awaited()))

    @property
    def view(self) -> SeatView:
        """What a spectator sees."""
        return seat_view(self._engine, None)

    @property
    def open_view(self) -> SeatView:
        """Everything face up: each seat's secrets are in `everyone`, and the decks in `pile_order`."""
        return open_view(self._engine)

    def seat(self, faction: str) -> Seat:
        if faction not in self._seats:
            faction = look_up("faction", faction, self.factions)
            self._seats.setdefault(faction, LocalSeat(self._engine, faction))
        return self._seats[faction]

    def play(self, bots: Players = "easy", seed: Seed = None, until: Callable[[Game], object] | None = None) -> Game:
        """Let bots play, one for all or by faction, until the end, a seat with no bot, or `until(game)` is true."""
        steps = play_with(self, bots, seed_text(seed))
        while not (until and until(self)) and next(steps, None):
            pass
        return self

    def clone(self) -> Game:
        """An independent copy, with the same secrets and the same draws to come."""
        return Game(_resumed(self._engine.id, packed(self._engine.state), self._engine.pending_steps))

    def at(self, step: int) -> Game:
        """A copy as it was after this many steps."""
        if not 1 <= step <= self.steps:
            raise BadInput(f"The game has steps 1 to {self.steps}, and no step {step}.")
        return replayed(self._engine.pending_steps[:step])

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        played = self._engine
        return _unpickled, (played.id, packed(played.state), [step.line() for step in played.pending_steps])

    def __repr__(self) -> str:
        stands = f"won by {', '.join(self.winners) or 'nobody'}" if self.over else f"in {self.phase}"
        return f"<Game of {', '.join(self.factions)}: turn {self.turn}, {stands}>"

    def _repr_svg_(self) -> str:
        from kanly.infra.library.board import board

        return board(self.view)


class LocalSeat(Seat):
    def __init__(self, played: engine.Game, faction: str) -> None:
        self.faction, self._engine = faction, played
        self._narrow = seating.LocalSeat(played, faction, seating.own_history(played))
        self._feed, self._steps_read = Feed(faction), 0
        self._entries: list[FeedEntry] = []
        self._view: tuple[int, SeatView] | None = None

    @property
    def view(self) -> SeatView:
        if self._view is None or self._view[0] != self._engine.version:
            self._view = (self._engine.version, seat_view(self._engine, self.faction))
        return self._view[1]

    @property
    def feed(self) -> Sequence[FeedEntry]:
        self._entries += filter(None, map(self._feed.add, self._engine.pending_steps[self._steps_read :]))
        self._steps_read = self._engine.version
        return self._entries[:]

    def options(self, prompt: Prompt | str, partial: Mapping[str, Any] | None = None) -> Options:
        # With suggestions and notes, as over HTTP. The built-in bots' seat leaves them out.
        return self._engine.prompt(self.faction, self._id_of(prompt)).options(dict(partial or {}))

    def imagine(self, seed: Seed = None) -> Game:
        return imagined(self._engine.position, self.faction, self._narrow.feed(), seed)

    def _send(self, prompt: str, values: Values) -> None:
        self._engine.execute(Answer(self.faction, prompt, values), stamp(PLAYER))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.seat, (Game(self._engine), self.faction)


def play_with(game: Game, players: Players, seed: str, dry_runs: bool = False) -> Iterator[Step]:
    """Each new step, for as long as some bot has something to do.

    With `dry_runs` an answer is first filled in, as a person's is, which tests that all that is offered is accepted.
    """
    named = players if isinstance(players, Mapping) else dict.fromkeys(game.factions, players)
    seated = {(seat := game.seat(faction)).faction: _seated(each, seat, seed) for faction, each in named.items()}
    played = game._engine
    table = seating.BotSeats(played, seating.own_history(played), seed, seated)
    while move := table.next_command() if dry_runs else table.next_move():
        yield played.execute(move, stamp(BOT))


def _seated(player: str | Bot, seat: Seat, seed: str) -> bots.Bot:
    if isinstance(player, Bot):
        return Guest(player, seat)
    name, seed = checked_name(player), f"{seed}/{seat.faction}"
    return LEVELS[name](Random(seed)) if name in LEVELS else Guest(bot(name, seed), seat)


def imagined(p: Position, faction: str, feed: Sequence[FeedEntry], seed: Seed) -> Game:
    """It has a secret of its own, so even its draws to come are not the true game's."""
    if not p.stack:
        raise BadInput("There is nothing to imagine before a game has started, or after it is over.")
    seed = f"{seed_text(seed)}/imagined"
    return Game(seating.game_from(imagine(p, faction, feed, Random(seed)), seed))


def seed_text(seed: Seed) -> str:
    return secrets.token_hex(16) if seed is None else str(seed)


def replayed(steps: Sequence[Step]) -> Game:
    played = engine.Game.replay(None, steps)
    assert played is not None
    played.pending_steps.extend(steps)
    return Game(played)


def packed(state: State) -> bytes:
    """Packing and unpacking is ten times as quick as `deepcopy`."""
    return msgspec.msgpack.encode(state)


def _resumed(game: UUID, state: bytes, steps: Sequence[Step]) -> engine.Game:
    played = engine.Game.resumed(game, len(steps), _STATE.decode(state))
    played.pending_steps.extend(steps)
    return played


def _unpickled(game: UUID, state: bytes, lines: list[bytes]) -> Game:
    return Game(_resumed(game, state, [Step.from_line(game, number, line) for number, line in enumerate(lines, 1)]))
