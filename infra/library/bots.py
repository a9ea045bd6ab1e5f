"""Bots on the public Seat: a user's own, and the built-in levels in the same shape."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from random import Random
from typing import TypeAlias
from weakref import WeakKeyDictionary

from kanly.domain.commands import Answer
from kanly.domain.engine.fields import Values
from kanly.infra.bots import LEVELS
from kanly.infra.bots import seat as bots
from kanly.infra.judging.lookup import BadInput, look_up
from kanly.infra.library.seat import Prompt, Seat, Seed

Move: TypeAlias = tuple[Prompt, Values]


class Bot:
    """Subclass it and write `decide`. Take all chance from `self.rng`, and a seed repeats the game."""

    def __init__(self, seed: Seed = None) -> None:
        self.rng = Random(seed)

    def decide(self, seat: Seat) -> Move:
        """The table waits for this seat. Return one of its prompts and the answer to it."""
        raise NotImplementedError

    def interject(self, seat: Seat) -> Move | None:
        """Called between moves: an any-time play, or None."""
        return None


class BuiltIn(Bot):
    """It can be asked about any seat of any game, and keeps a memory for each."""

    def __init__(self, level: str, seed: Seed = None) -> None:
        super().__init__(seed)
        self.level = level
        self._players: WeakKeyDictionary[Seat, bots.Bot] = WeakKeyDictionary()

    def decide(self, seat: Seat) -> Move:
        if not seat.blocking:
            raise BadInput(f"The table is not waiting for {seat.faction}.")
        return _move(seat, self._player(seat).decide(seat._narrow))

    def interject(self, seat: Seat) -> Move | None:
        answer = self._player(seat).interject(seat._narrow)
        return _move(seat, answer) if answer else None

    def _player(self, seat: Seat) -> bots.Bot:
        if seat not in self._players:
            self._players[seat] = LEVELS[self.level](Random(self.rng.random()))
        return self._players[seat]

    def __reduce__(self) -> tuple[object, ...]:
        return BuiltIn, (self.level,), {"rng": self.rng}


def _move(seat: Seat, move: bots.Move) -> Move:
    return seat.prompt(move.prompt), bots.in_full(move, seat._narrow).values


class Guest(bots.Bot):
    """A bot of the public kind, seated among the built-in ones."""

    def __init__(self, bot: Bot, seat: Seat) -> None:
        self._bot, self._seat = bot, seat

    def decide(self, seat: bots.Seat) -> Answer:
        return self._command(self._bot.decide(self._seat))

    def interject(self, seat: bots.Seat) -> Answer | None:
        move = self._bot.interject(self._seat)
        return self._command(move) if move else None

    def _command(self, move: Move) -> Answer:
        if not (isinstance(move, tuple) and len(move) == 2):
            raise TypeError(f"{type(self._bot).__name__} must return a prompt and its answer, not {move!r}.")
        return Answer(self._seat.faction, self._seat._id_of(move[0]), dict(move[1]))


def bot(name: str, seed: Seed = None) -> Bot:
    """A built-in bot by its level, or one's own as `package.module:Class`."""
    name = checked_name(name)
    return BuiltIn(name, seed) if name in LEVELS else _imported(name)(seed)


def checked_name(typed: str) -> str:
    """This imports what is named, so the name must come from whoever runs the program, and never from a game."""
    typed = typed.strip()
    if ":" not in typed:
        return look_up("bot level", typed, LEVELS)
    _imported(typed)
    return typed


def _imported(name: str) -> type[Bot]:
    module, _, attribute = name.partition(":")
    if not all(part.isidentifier() for part in [*module.split("."), attribute]):
        raise BadInput(f"Name your own bot as package.module:Class, not {name!r}.")
    # An installed command does not look in the working directory by itself.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = getattr(import_module(module), attribute, None)
    except ModuleNotFoundError as error:
        raise BadInput(f"Cannot load the bot {name}: {error}.") from error
    if not (isinstance(found, type) and issubclass(found, Bot)):
        raise BadInput(f"Cannot load the bot {name}: {module} has no subclass of kanly.Bot called {attribute}.")
    return found
