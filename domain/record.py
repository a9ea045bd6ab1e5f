"""The record: seating, prompt counters, cursors and keys. It only moves forward, even through a rewind."""

from __future__ import annotations

from msgspec import field
from msgspec.structs import asdict, replace

from kanly.domain.engine import unions
from kanly.domain.position import Data, Position, Rules, Value

LOBBY, RUNNING, PAUSED, FINISHED, CLOSED = "lobby", "running", "paused", "finished", "closed"
# Stands for whoever is asked in a response window.
WINDOW = ""


class QuietHours(Value, frozen=True):
    """When no clock runs, in minutes after midnight UTC."""

    start: int
    end: int


class Clocks(Value, frozen=True):
    """Without `window_seconds`, a response window runs on the decision clock."""

    pace: str | None = None  # "live" or "post"
    decision_seconds: int | None = None
    window_seconds: int | None = None
    bank_seconds: int = 0
    quiet_hours: QuietHours | None = None


class TableOptions(Value, frozen=True):
    rules: Rules = Rules()
    # Seconds for a decision, or None for no clock.
    decision_seconds: int | None = None
    window_seconds: int = 30
    watchers: str = "nobody"  # or "anyone" who has the game's id
    listed: bool = False
    # Response windows run on the decision clock, and `window_seconds` means nothing.
    one_clock: bool = False
    pace: str | None = None
    bank_seconds: int = 0
    quiet_hours: QuietHours | None = None
    take_backs: bool = False
    # After so many time-outs in a row a bot takes the seat; with 0, never.
    absent_after: int = 0

    @property
    def clocks(self) -> Clocks:
        window = None if self.one_clock else self.window_seconds
        return Clocks(self.pace, self.decision_seconds, window, self.bank_seconds, self.quiet_hours)

    def with_clocks(self, clocks: Clocks) -> TableOptions:
        window = {"window_seconds": clocks.window_seconds or 30, "one_clock": clocks.window_seconds is None}
        return replace(self, **asdict(clocks) | window)

    @property
    def call_seconds(self) -> int:
        """How long is left when a seat calls the clock (TABLE-12)."""
        return 5 * 60 if self.pace == "live" else 24 * 3600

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


class Motion(Value, frozen=True):
    """What a proposal asks. A take-back is of so many of its proposer's `moves`, and says what was `revealed`."""

    kind: str
    faction: str | None = None
    clocks: Clocks | None = None
    moves: int = 1
    revealed: tuple[str, ...] = ()
    bot: str | None = None  # the level of the bot that is to take the seat


class Proposal(Value, frozen=True):
    number: int
    by: str
    motion: Motion
    agreed: tuple[str, ...]
    step: int = 0  # to which a take-back goes; no seat may learn it


class Receipt(Value, frozen=True):
    """What an accepted command came to: its step, and its seat's cursor and link just after."""

    step: int
    cursor: int
    link: str
    command: unions.AnyCommand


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
    called_at: int = -1
    # At a table with banks: since when each seat is known to be awaited, and the waits that outlasted its clock.
    clocks_running: dict[str, int] = {}
    overtime: dict[str, tuple[tuple[int, int], ...]] = {}
    banks_spent: list[str] = []
    timeouts: dict[str, int] = {}  # in a row, in sight of the table

    proposals: dict[str, Proposal] = {}  # by proposer
    proposals_made: int = 0
    paused_by_consent: bool = False
    vacancies: dict[str, str] = {}  # who may invite a substitute for a seat
    away: dict[str, str | None] = {}  # the names of the players whose seats substitutes have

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

    def waiting_since(self) -> dict[str, int]:
        """Since when everyone has known that the table waits for each seat, or for a window."""
        return {each: self.seen_asked_at.get(each, self.waiting.at) for each in self.waiting.factions or (WINDOW,)}

    def note_public_step(self, sender: str | None) -> None:
        """What the table is shown of clocks changes only here. `sender` is the seat, if its player sent the step."""
        now = self.now
        for prompt in self.prompts:
            if prompt.at == now:
                self.seen_asked_at[WINDOW if prompt.window else prompt.faction] = now
        if self.timeouts and sender:
            self.timeouts.pop(sender, None)
        if self.options.bank_seconds:
            self._note_overtime()

    def _note_overtime(self) -> None:
        before, self.clocks_running = self.clocks_running, self.waiting_since() if self.status == RUNNING else {}
        for seat, since in before.items():
            late = self.now - since > (self.options.decision_seconds or 0) * 1000
            if late and self.clocks_running.get(seat) != since and seat not in (WINDOW, *self.banks_spent):
                self.overtime[seat] = (*self.overtime.get(seat, ()), (since, self.now))

    def chair_number(self, faction: str) -> int:
        return next(number for number, chair in self.chairs.items() if chair.faction == faction)

    def chair_of(self, faction: str) -> Chair:
        return next(chair for chair in self.chairs.values() if chair.faction == faction)


class State(Data):
    position: Position = field(default_factory=Position)
    record: Record = field(default_factory=Record)

    def start_clocks_afresh(self) -> None:
        record = self.record
        record.waiting, record.seen_asked_at = replace(record.waiting, at=record.now), {}
        if self.position.stack:
            record.restart_clocks(self.position.stack[-1].serial)
