"""Bot games from a seed, optionally checked after every step. With `random` bots this is the engine's fuzzer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.invariants import violations
from kanly.domain.position import Position
from kanly.domain.record import FINISHED
from kanly.domain.rules.pieces.spice import BANK, SpiceTransfer
from kanly.domain.steps import Step
from kanly.infra.library import game as library
from kanly.infra.parallel import Workers, in_parallel
from kanly.infra.recipe import Recipe

__all__ = ["Failure", "Recipe", "Referee", "Tally", "play", "play_all", "seeds"]

# Many times the longest game seen. Past it, play is going round in a circle.
MOST_STEPS = 50_000


class Failure(Exception):
    """A game went wrong. The same recipe and seed go wrong at the same step."""

    def __init__(self, seed: str, step: int, problem: str) -> None:
        super().__init__(f"Seed {seed} failed at step {step}: {problem}")
        self.seed, self.step, self.problem = seed, step, problem

    def __reduce__(self) -> tuple[object, ...]:
        return Failure, (self.seed, self.step, self.problem)


class _Broken(Exception):
    pass


@dataclass
class Tally:
    games: int = 0
    finished: int = 0
    commands: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    played: Counter[str] = field(default_factory=Counter)
    victories: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)

    def add(self, game: Game) -> None:
        """Count a finished game whose steps are still pending."""
        assert game.position.victory is not None
        self.games += 1
        self.finished += 1
        self.commands += game.version
        self.played.update(game.position.seats)
        self.wins.update(game.position.victory.winners)
        self.victories[game.position.victory.by] += 1
        kinds = Counter(type(event) for step in game.pending_steps for event in step.body.events)
        self.events.update({kind.type_name(): count for kind, count in kinds.items()})

    def merge(self, other: Tally) -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)


def seeds(first: str, games: int) -> Iterator[str]:
    """7, 7.1, 7.2 and so on: runs under different seeds share no game, and any one game can be played alone."""
    return (f"{first}.{index}" if index else first for index in range(games))


def play(recipe: Recipe, seed: str) -> Game:
    """One finished game, with all its steps pending."""
    step = 1
    try:
        game = recipe.table(seed)
        referee = Referee(game) if recipe.check else None
        step = game.version + 1
        bots = {chair.faction or "": chair.bot or "" for _, chair in sorted(game.record.chairs.items())}
        for made in library.play_with(library.Game(game), bots, seed, dry_runs=recipe.check):
            if referee:
                referee.check(made)
            if (step := step + 1) > MOST_STEPS:
                raise _Broken("the game does not end")
        if game.record.status != FINISHED:
            raise _Broken("the game is not over, and no bot has anything to do")
        if referee:
            referee.check_replay()
    except _Broken as broken:
        raise Failure(seed, step, str(broken)) from None
    except Refusal as refusal:
        raise Failure(seed, step, f"a bot's answer was refused ({refusal.rule}): {refusal}") from refusal
    except Exception as error:
        raise Failure(seed, step, f"{type(error).__name__}: {error}") from error
    return game


def play_all(
    recipe: Recipe, seeds: Sequence[str], workers: Workers, keep: Callable[[Game], object] | None
) -> Iterator[Tally | Failure]:
    """How each game went, in the order of the seeds however many processes play them."""
    for outcome, game in in_parallel(partial(_counted, recipe, keep is not None), seeds, workers):
        if keep and game:
            keep(game._engine)
        yield outcome


def _counted(recipe: Recipe, kept: bool, seed: str) -> tuple[Tally | Failure, library.Game | None]:
    try:
        game = play(recipe, seed)
    except Failure as failure:
        return failure, None
    tally = Tally()
    tally.add(game)
    return tally, library.Game(game) if kept else None


class Referee:
    """Checks the laws that hold after every step. It keeps its own spice ledger, from the transfers alone."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._ledger = Counter(_accounts(game.position))

    def check(self, step: Step) -> None:
        game = self._game
        if broken := violations(game.position):
            raise _Broken("; ".join(broken))
        self._book(step)
        held = _accounts(game.position)
        if odd := sorted(name for name, amount in held.items() ^ self._ledger.items() if amount):
            raise _Broken(f"spice moved without a transfer: {', '.join(dict.fromkeys(odd))}")
        if game.record.status != FINISHED:
            if not (awaited := game.awaited()):
                raise _Broken("nobody has a legal answer")
            for asked in awaited:
                game.prompt(asked.faction, asked.id).default()

    def check_replay(self) -> None:
        game = self._game
        stored = (Step.from_line(game.id, step.originator_version, step.line()) for step in game.pending_steps)
        replayed = Game.replay(None, stored)
        if replayed is None or replayed.state != game.state:
            raise _Broken("the replay of the stored steps differs from the live game")

    def _book(self, step: Step) -> None:
        for event in step.body.events:
            if isinstance(event, SpiceTransfer):
                if event.amount <= 0:
                    raise _Broken(f"a transfer of {event.amount} spice was recorded ({event.rule})")
                self._ledger[event.payer] -= event.amount
                self._ledger[event.payee] += event.amount
        self._ledger.pop(BANK, None)


def _accounts(p: Position) -> dict[str, int]:
    held = dict(p.spice)
    for faction, state in p.factions.items():
        held[faction] = state.spice
        for purse, amount in state.waiting_spice.items():
            held[f"{faction}/{purse}"] = amount
    return held
