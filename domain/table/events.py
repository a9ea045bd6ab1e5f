"""Events of the record."""

from __future__ import annotations

from copy import deepcopy

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import NOBODY, PUBLIC, Event, Fact, only, secret
from kanly.domain.position import Position, Victory
from kanly.domain.record import FINISHED, PAUSED, RUNNING, Chair, OpenPrompt, State, TableOptions, Waiting


class RecordFact(Fact, frozen=True):
    on_record = True


class GameCreated(RecordFact, frozen=True):
    """A table was opened. `commitment` is the SHA-256 of the secret."""

    seen = secret("secret")
    game: str
    secret: str
    commitment: str
    options: TableOptions
    seeded: bool = False

    def keep(self, state: State) -> None:
        record = state.record
        record.secret, record.commitment, record.options = self.secret, self.commitment, self.options
        record.created_at = record.now
        state.position.rules = self.options.rules
        if self.seeded:
            record.marks.append("seeded")


class ChairTaken(RecordFact, frozen=True):
    """A player or a bot sat down. `name` is a salted hash."""

    seen = PUBLIC
    chair: int
    name: str | None = None
    bot: str | None = None
    faction: str | None = None
    entropy: str | None = None

    def keep(self, state: State) -> None:
        state.record.chairs[self.chair] = Chair(self.name, self.faction, self.bot)
        state.record.chairs_made = self.chair
        if self.entropy:
            state.record.entropy.append(self.entropy)


class FactionPicked(RecordFact, frozen=True):
    """A chair picked or drew its faction, or gave it up."""

    seen = PUBLIC
    chair: int
    faction: str | None

    def keep(self, state: State) -> None:
        state.record.chairs[self.chair].faction = self.faction
        state.record.draft = tuple(chair for chair in state.record.draft if chair != self.chair)


class DraftBegan(RecordFact, frozen=True):
    """These chairs pick their factions in this order, and then the game starts."""

    seen = PUBLIC
    chairs: tuple[int, ...]

    def keep(self, state: State) -> None:
        state.record.draft = self.chairs


class ChairLeft(RecordFact, frozen=True):
    """A chair was given up before the start."""

    seen = PUBLIC
    chair: int

    def keep(self, state: State) -> None:
        del state.record.chairs[self.chair]


class ChairHandedOver(RecordFact, frozen=True):
    """A bot took over a chair, or its player took it back."""

    seen = PUBLIC
    chair: int
    faction: str | None
    bot: str | None
    why: str = ""  # unless its player asked: "absent", "voted" or "substitute"

    def keep(self, state: State) -> None:
        state.record.chairs[self.chair].bot = self.bot
        if self.faction and not self.bot:
            state.record.timeouts.pop(self.faction, None)
            state.record.vacancies.pop(self.faction, None)


class GameStarted(RecordFact, frozen=True):
    """Setup began."""

    seen = PUBLIC

    def keep(self, state: State) -> None:
        state.record.status = RUNNING


class PositionSet(RecordFact, frozen=True):
    """The game began from a given position, and is marked for it."""

    seen = secret("position")
    position: Position
    turn: int
    phase: str
    forked_from: tuple[str, int] | None = None

    def keep(self, state: State) -> None:
        state.position = deepcopy(self.position)
        state.record.status = RUNNING
        state.record.forked_from = self.forked_from
        state.record.marks.append("fork" if self.forked_from else "staged")


class GameFinished(RecordFact, frozen=True):
    """The game is over, and its secret is published."""

    seen = PUBLIC
    secret: str

    def keep(self, state: State) -> None:
        state.record.status = FINISHED
        state.record.waiting = Waiting()


class Said(RecordFact, frozen=True):
    """A seat spoke to the table. The words are stored apart, under this salted hash."""

    seen = PUBLIC
    faction: str
    digest: str


class Whispered(RecordFact, frozen=True):
    """A seat spoke to one other. The words are stored apart, under this salted hash."""

    seen = only("faction", "to")
    faction: str
    to: str
    digest: str


class GamePaused(RecordFact, frozen=True):
    """The judge stopped play and the clocks, or the table `agreed` to."""

    seen = PUBLIC
    reason: str
    agreed: bool = False

    def keep(self, state: State) -> None:
        state.record.status, state.record.paused_by_consent = PAUSED, self.agreed


class GameResumed(RecordFact, frozen=True):
    """The judge let play go on, or the table `agreed` to. Clocks start afresh."""

    seen = PUBLIC
    reason: str
    agreed: bool = False

    def keep(self, state: State) -> None:
        state.record.status = RUNNING
        state.start_clocks_afresh()


class GameRewound(RecordFact, frozen=True):
    """The judge, or an `agreed` take-back, put the position back to what it was after `step`. Nothing is erased."""

    seen = secret("step", "position")
    step: int
    turn: int
    phase: str
    reason: str
    position: Position
    agreed: bool = False

    def keep(self, state: State) -> None:
        state.record.proposals = {by: each for by, each in state.record.proposals.items() if not each.step}
        state.position = deepcopy(self.position)
        state.record.waiting = Waiting()
        if "rewound" not in state.record.marks:
            state.record.marks.append("rewound")


class Reseated(RecordFact, frozen=True):
    """The judge gave a seat a new token, and any earlier one stopped working."""

    seen = PUBLIC
    faction: str
    chair: int
    reason: str


class GameEndedByJudge(Fact, frozen=True):
    """The judge ended the game, with or without winners."""

    seen = PUBLIC
    reason: str
    winners: tuple[str, ...] = ()

    def apply(self, p: Position) -> None:
        p.victory = Victory(tuple(map(FactionId, self.winners)), "judge")
        p.stack.clear()


class ClockRanOut(RecordFact, frozen=True):
    """A seat's time was up, and the prompt's safe default was applied."""

    seen = PUBLIC
    faction: str
    prompt: str

    def keep(self, state: State) -> None:
        record = state.record
        record.timeouts[self.faction] = record.timeouts.get(self.faction, 0) + 1
        if self.faction not in record.banks_spent:
            record.banks_spent.append(self.faction)


class ClockRanOutUnseen(ClockRanOut, frozen=True):
    """The same, for a prompt that nobody else knew of."""

    seen = only("faction")

    def keep(self, state: State) -> None:
        """It is not counted, or the table would learn of it."""


class PromptEvent(Event, frozen=True):
    """Bookkeeping of who is asked what. It makes a step exist for a seat, and needs no line in its log."""

    on_record = True


class PromptOpened(PromptEvent, frozen=True):
    """A seat was asked to decide. Ids count per seat."""

    seen = only("faction")
    faction: str
    name: str
    window: bool = False
    about: str = ""

    def keep(self, state: State) -> None:
        record = state.record
        number = record.prompts_issued[self.faction] = record.prompts_issued.get(self.faction, 0) + 1
        frame = state.position.stack[-1].serial
        record.prompts.append(
            OpenPrompt(f"p{number}", self.faction, self.name, frame, self.window, record.now, self.about)
        )


class PromptClosed(PromptEvent, frozen=True):
    """A prompt was answered or withdrawn."""

    seen = only("faction")
    faction: str
    id: str

    def keep(self, state: State) -> None:
        prompts, stack = state.record.prompts, state.position.stack
        for index, prompt in enumerate(prompts):
            if prompt.id == self.id and prompt.faction == self.faction:
                del prompts[index]
                # It belonged to an interruption, which is over.
                if prompts and stack and prompt.frame != stack[-1].serial:
                    state.record.restart_clocks(stack[-1].serial)
                return


class StandingPromptUsed(PromptEvent, frozen=True):
    """An any-time play was made. Its prompt gets a new id, so a repeated click is refused."""

    seen = NOBODY
    faction: str
    name: str

    def keep(self, state: State) -> None:
        key = f"{self.faction}/{self.name}"
        state.record.standing_uses[key] = state.record.standing_uses.get(key, 0) + 1


class TableWaits(PromptEvent, frozen=True):
    """What everyone knows the table is waiting for has changed."""

    seen = PUBLIC
    factions: tuple[str, ...] = ()
    window: bool = False

    def keep(self, state: State) -> None:
        frame = state.position.public_frame
        state.record.waiting = Waiting(self.factions, self.window, frame.serial, frame.stage, state.record.now)
