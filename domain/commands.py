"""Commands: what players, bots, clocks, hosts and judges ask of a game. Each accepted one is one step."""

from __future__ import annotations

from typing import Any, TypeAlias

from msgspec import Struct

from kanly.domain.engine.events import snake_case
from kanly.domain.engine.prompts import Chooser
from kanly.domain.position import Position
from kanly.domain.record import Motion, TableOptions

# Who sent a command.
PLAYER, BOT, CLOCK, HOST, JUDGE = "player", "bot", "clock", "host", "judge"


class BaseCommand(
    Struct, frozen=True, gc=False, tag_field="type", tag=snake_case, omit_defaults=True, forbid_unknown_fields=True
):
    pass


class Answer(BaseCommand, frozen=True):
    """Every move of the game: an answer to a blocking or a standing prompt."""

    seat: str
    prompt: str
    values: dict[str, Any] = {}


class Choosing(Struct, frozen=True, gc=False):
    """An answer that a bot makes field by field while the form runs, which spares it a dry run.

    It is checked like any other, and its step holds the `Answer` that came of it.
    """

    seat: str
    prompt: str
    choose: Chooser


class Say(BaseCommand, frozen=True):
    """Table talk, to everyone or `to` one seat. The step holds only the salted hash of the words."""

    seat: str
    digest: str
    to: str | None = None


class CreateGame(BaseCommand, frozen=True):
    game: str
    secret: str
    options: TableOptions
    seeded: bool = False


class TakeChair(BaseCommand, frozen=True):
    """A player (`name` is a salted hash) or a bot sits down. With no faction, one is drawn at the start."""

    name: str | None = None
    bot: str | None = None
    faction: str | None = None
    entropy: str | None = None


class PickFaction(BaseCommand, frozen=True):
    chair: int
    faction: str | None


class LeaveChair(BaseCommand, frozen=True):
    chair: int


class HandOver(BaseCommand, frozen=True):
    """Give a chair to a bot of this level, or with None take it back."""

    chair: int
    bot: str | None
    why: str = ""


class CloseTable(BaseCommand, frozen=True):
    reason: str = ""


class CallClock(BaseCommand, frozen=True):
    seat: str


class Propose(BaseCommand, frozen=True):
    """Ask for the table's consent. A take-back goes to `step`, and with `alone` needs none."""

    seat: str
    motion: Motion
    step: int = 0
    alone: bool = False


class Vote(BaseCommand, frozen=True):
    """For a take-back, `revealed` is what has come out by now."""

    seat: str
    proposal: int
    agree: bool
    revealed: tuple[str, ...] = ()


class SeatSubstitute(BaseCommand, frozen=True):
    """`name` is a salted hash."""

    faction: str
    name: str


class ComeBack(BaseCommand, frozen=True):
    """A player takes their seat back from a substitute."""

    seat: str


class StartGame(BaseCommand, frozen=True):
    pass


class SetPosition(BaseCommand, frozen=True):
    """Start from a position instead: for tests, twins and forks. Never accepted over HTTP."""

    position: Position
    forked_from: tuple[str, int] | None = None


class Pause(BaseCommand, frozen=True):
    reason: str


class Resume(BaseCommand, frozen=True):
    reason: str


class Rewind(BaseCommand, frozen=True):
    """Put the position back to what it was after `step`."""

    step: int
    reason: str


class Reseat(BaseCommand, frozen=True):
    """Give a seat a new token. The step records only that this was done: a token is no part of a game."""

    faction: str
    reason: str


class EndGame(BaseCommand, frozen=True):
    reason: str
    winners: tuple[str, ...] = ()


Command: TypeAlias = (
    Answer
    | Say
    | CreateGame
    | TakeChair
    | PickFaction
    | LeaveChair
    | HandOver
    | CloseTable
    | CallClock
    | Propose
    | Vote
    | SeatSubstitute
    | ComeBack
    | StartGame
    | SetPosition
    | Pause
    | Resume
    | Rewind
    | Reseat
    | EndGame
)
