"""The record: seating, prompt counters, cursors and keys. It only moves forward, even through a rewind."""

from __future__ import annotations

from typing import Any

from msgspec import field

from kanly.domain.position import Data, Position, Rules, Value

LOBBY, RUNNING, PAUSED, FINISHED = "lobby", "running", "paused", "finished"


class TableOptions(Value, frozen=True):
    rules: Rules = Rules()
    # Seconds for a decision (None: no clock) and for a response window, which always times out.
    decision_seconds: int | None = None
    window_seconds: int = 30
    watchers: str = "nobody"  # or "anyone" who has the game's id
    listed: bool = False


class Chair(Data):
    """A place at the table. `name` is the salted hash of its player's name; a bot's chair has none."""

    name: str | None = None
    faction: str | None = None
    bot: str | None = None


class OpenPrompt(Value, frozen=True):
    """A blocking prompt. While a child frame runs it is suspended, and keeps its id."""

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

    created_at: int = 0
    now: int = 0  # the latest step's time, in milliseconds since 1970
    prompts: list[OpenPrompt] = []
    prompts_issued: dict[str, int] = {}
    standing_uses: dict[str, int] = {}
    waiting: Waiting = Waiting()

    link: str = ""
    public_steps: int = 0
    public_link: str = ""
    private_steps: dict[str, int] = {}
    private_links: dict[str, str] = {}  # of steps since the last public one
    receipts: dict[str, Receipt] = {}

    def cursor(self, seat: str | None) -> int:
        """How many steps exist for this seat. A step with nothing in it for a seat is not counted."""
        return self.public_steps + self.private_steps.get(seat or "", 0)

    def link_shown_to(self, seat: str | None) -> str:
        return self.private_links.get(seat or "", self.public_link)

    def chair_of(self, faction: str) -> Chair:
        return next(chair for chair in self.chairs.values() if chair.faction == faction)


class State(Data):
    position: Position = field(default_factory=Position)
    record: Record = field(default_factory=Record)
