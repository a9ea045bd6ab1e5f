"""Seating bots at a game: the one place where a bot's narrow view is cut from the whole state."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from random import Random
from typing import Any, cast
from uuid import uuid4

from kanly.domain.commands import BOT, HOST, Answer, CreateGame, SetPosition, StartGame, TakeChair
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.fields import Field, Options, PromptView, Values
from kanly.domain.engine.hooks import STANDING
from kanly.domain.game import Game
from kanly.domain.position import Position
from kanly.domain.record import RUNNING, TableOptions
from kanly.domain.steps import Step
from kanly.infra.bots import LEVELS
from kanly.infra.bots.seat import Bot, Glance, Move, in_full
from kanly.infra.stamps import stamp
from kanly.projections.seat.feed import Feed
from kanly.projections.seat.view_types import FeedEntry, SeatView
from kanly.projections.seat.views import LazyView

# The game's steps after this many.
History = Callable[[int], Sequence[Step]]


class LocalSeat:
    faction: str

    def __init__(self, game: Game, faction: str, history: History) -> None:
        self.faction = self._id = FactionId(faction)
        self._game, self._history = game, history
        self._feed, self._steps_read = Feed(faction, narrate=False), 0
        self._entries: list[FeedEntry] = []
        self._view: tuple[int, SeatView] | None = None

    def view(self) -> SeatView:
        if self._view is None or self._view[0] != self._game.version:
            self._view = (self._game.version, cast("SeatView", LazyView(self._game, self.faction)))
        return self._view[1]

    def blocking(self) -> list[PromptView]:
        return [asked.view() for asked in self._game.asked() if asked.prompt.seat == self.faction]

    def standing(self) -> list[PromptView]:
        return [asked.view() for asked in self._game.standing_prompts(self.faction)]

    def standing_named(self, name: str) -> PromptView | None:
        asked = self._game.standing_prompt(self.faction, name) if name in STANDING else None
        return asked.view() if asked else None

    def glance(self) -> Glance:
        state = self._game.state
        p = state.position
        own = p.factions[self._id]
        waits = own.ally in state.record.waiting.factions
        deals = tuple((id, deal.cancel_asked_by) for id, deal in p.deals.items()) if p.deals else ()
        return Glance(p.turn, p.phase, own.ally, waits, (own.spice, own.pledge) if waits else None, deals)

    def feed(self, after: int = 0) -> Sequence[FeedEntry]:
        if self._steps_read < self._game.version:
            steps = self._history(self._steps_read)[: self._game.version - self._steps_read]
            self._entries += filter(None, map(self._feed.add, steps))
            self._steps_read += len(steps)
        return self._entries[after:]

    def options(self, prompt: str, partial: Values) -> Options:
        return self._game.prompt(self.faction, prompt).options(partial, for_a_reader=False)

    def fill(self, prompt: str, choose: Callable[[Field], Any]) -> Values:
        return self._game.prompt(self.faction, prompt).fill(choose)


class BotSeats:
    """The bots of one game: those that its chairs name, or else `players`, by faction.

    `seed` must be secret in a real game, or their play could be foreseen.
    """

    def __init__(self, game: Game, history: History, seed: str, players: Mapping[str, Bot] | None = None) -> None:
        self._game = game
        if players is None:
            players = {
                # A simulation's chair can name a user's own bot. Code is never imported on a stored game's word.
                chair.faction: LEVELS.get(chair.bot, LEVELS["easy"])(Random(f"{seed}/{chair.faction}"))
                for _, chair in sorted(game.record.chairs.items())
                if chair.bot and chair.faction
            }
        self._bots = {faction: (bot, LocalSeat(game, faction, history)) for faction, bot in players.items()}

    def next_command(self) -> Answer | None:
        """The next move with every choice made, so that a bot's fault cannot come in the middle of a command."""
        move = self.next_move()
        return in_full(move, self._bots[move.seat][1]) if move else None

    def next_move(self) -> Move | None:
        """What some bot wants to do now; None if the table waits for people only."""
        state = self._game.state
        if state.record.status != RUNNING:
            return None
        for bot, seat in self._bots.values():
            if command := bot.interject(seat):
                return command
        for asked in self._game.asked():
            if player := self._bots.get(asked.prompt.seat):
                return player[0].decide(player[1])
        return None


def own_history(game: Game) -> History:
    """For a game whose steps are all still pending."""
    return lambda after: game.pending_steps[after:]


def seeded_game(seed: str, bots: Mapping[str, str | None], options: TableOptions) -> Game:
    """A started game of bots, by faction. The same seed gives the same play, under a new id."""
    return _begun(seed, bots, options, StartGame())


def game_from(p: Position, seed: str) -> Game:
    """A game that goes on from this position, with the draws to come decided by the seed."""
    return _begun(seed, dict.fromkeys(p.seats), TableOptions(p.rules), SetPosition(p))


def _begun(seed: str, bots: Mapping[str, str | None], options: TableOptions, start: StartGame | SetPosition) -> Game:
    game = Game.blank(uuid4())
    game.execute(CreateGame(str(game.id), sha256(seed.encode()).hexdigest(), options, seeded=True), stamp(HOST))
    for faction, level in bots.items():
        game.execute(TakeChair(bot=level, faction=faction), stamp(HOST))
    game.execute(start, stamp(HOST))
    return game


def play_out(game: Game, seed: str) -> Iterator[Step]:
    """Let the bots play a game whose steps are all still pending, and yield each new step."""
    bots = BotSeats(game, own_history(game), seed)
    while move := bots.next_move():
        yield game.execute(move, stamp(BOT))
