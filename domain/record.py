"""The record: seating, prompt counters, cursors and keys. It only moves forward, even through a rewind."""

from __future__ import annotations

from typing import Any

from msgspec import field
from msgspec.structs import replace

from kanly.domain.position import Data, Position, Rules, Value

LOBBY, RUNNING, PAUSED, FINISHED = "lobby", "running", "paused", "finished"
# Stands for whoever is asked in a response window.
WINDOW = ""


class TableOptions(Value, frozen=True):
    rules: Rules = Rules()
    # Seconds for a decision, or None for no clock.
    decision_seconds: int | None = None
    window_seconds: int = 30
    watchers: str = "nobody"  # or "anyone" who has the game's id
    listed: bool = False
    # Response windows run on the decision clock, and `window_seconds` means nothing.
    one_clock: bool = False

    @property
    def window_clock(self) -> int | None:
        """Seconds for a response window, or None for no clock."""
        return self.decision_seconds if self.one_clock else self.window_seconds


class Chair(Data):
    """A place at the table. `name` is the salted hash of its player's name; a bot's chair has none."""

    name: str | None = None
    faction: str | None = None
    bot: str | None = None


class OpenPrompt(Value, frozen=True):
    """A blocking prompt. While a child frame runs it is suspended, and keeps its id. Its clock began `at`."""

    id: str
    faction: str
    name: str
    frame: int
    window: bool
    at: int
    about: str = ""


class Waiting(Value, frozen=True):
    """Whom everyone knows the table is waiting for. In a response window that is nobody."""

    factions: tuple[str, ...] = ()
    window: bool = False
    frame: int = 0
    stage: str = ""
    at: int = 0


class Receipt(Value, frozen=True):
    """What an accepted command came to: its step, and its seat's cursor and link just after."""

    step: int
    cursor: int
    link: str
    command: Any


class Record(Data):
    secret: str = ""
    commitment: str = ""
    entropy: list[str] = []
    options: TableOptions = TableOptions()
    status: str = LOBBY
    marks: list[str] = []  # "seeded", "staged", "fork", "rewound"
    forked_from: tuple[str, int] | None = None
    chairs: dict[int, Chair] = {}
    chairs_made: int = 0
    draft: tuple[int, ...] = ()  # the chairs that have yet to pick a faction, in turn

    created_at: int = 0
    now: int = 0  # the latest step's time, in milliseconds since 1970
    prompts: list[OpenPrompt] = []
    prompts_issued: dict[str, int] = {}
    standing_uses: dict[str, int] = {}
    waiting: Waiting = Waiting()
    # When each faction's clock last began in a step that everyone saw. The table is shown no other clock.
    seen_asked_at: dict[str, int] = {}

    link: str = ""
    public_steps: int = 0
    public_link: str = ""
    private_steps: dict[str, int] = {}
    private_links: dict[str, str] = {}  # of steps since the last public one
    receipts: dict[str, Receipt] = {}
    commands_sent: dict[str, int] = {}  # by the sender's name in their keys

    def cursor(self, seat: str | None) -> int:
        """How many steps exist for this seat. A step with nothing in it for a seat is not counted."""
        return self.public_steps + self.private_steps.get(seat or "", 0)

    def link_shown_to(self, seat: str | None) -> str:
        return self.private_links.get(seat or "", self.public_link)

    def restart_clocks(self, frame: int) -> None:
        """Play has come back to this frame's prompts, after an interruption or a pause (TABLE-6)."""
        self.prompts = [replace(each, at=self.now) if each.frame == frame else each for each in self.prompts]

    def chair_of(self, faction: str) -> Chair:
        return next(chair for chair in self.chairs.values() if chair.faction == faction)


class State(Data):
    position: Position = field(default_factory=Position)
    record: Record = field(default_factory=Record)
