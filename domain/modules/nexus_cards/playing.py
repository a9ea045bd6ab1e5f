"""How any Nexus card is played, without its face showing beforehand (NXC-9 to NXC-20)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.components.nexus_cards import NEXUS_USES, mode_of
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Reserved
from kanly.domain.engine.prompts import Ask, Form, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.deck import NexusCardDiscarded, NexusCards, NexusDraws
from kanly.domain.position import Position
from kanly.domain.rules.windows import Window, WindowKind

# The group of standing orders, and so the name of every Nexus window's prompt.
NEXUS_CARD = "nexus_card"


class NexusCardDeclared(Fact, frozen=True):
    """A Nexus card was shown as part of an act that can still be stopped. It is spent only if the act stands."""

    seen = PUBLIC
    faction: FactionId
    nexus_card: str
    use: str

    def apply(self, p: Position) -> None:
        cards = NexusCards.to_change(p)
        cards.shown = tuple(sorted({*cards.shown, self.faction}))


class NexusCardPlayed(NexusCardDiscarded, frozen=True):
    """A Nexus card was played for this use, in this mode, and discarded."""

    seen = PUBLIC
    use: str
    mode: str


class Use:
    """One thing that a card can do. Whatever opens, waits or is skipped goes by `is_candidate`, never by `held_by`."""

    def __init__(self, id: str) -> None:
        self.printed = NEXUS_USES[id]
        self.id, self.card, self.rule = id, self.printed.card, self.printed.rule

    def is_candidate(self, p: Position, seat: FactionId) -> bool:
        """NXC-15: from public facts, it could hold this card and use it so."""
        cards = NexusCards.of(p)
        return (
            seat in cards.held
            and mode_of(self.card, seat, p.seats) == self.printed.mode
            and self.card not in cards.discards
            and (p.rules.advanced or not self.printed.advanced)
        )

    def candidates(self, p: Position) -> list[FactionId]:
        return [seat for seat in p.storm_order if self.is_candidate(p, seat)] if NexusCards.of(p).held else []

    def held_by(self, p: Position, seat: FactionId) -> bool:
        """A secret: it can play the card so, and has not sealed it in a window."""
        if NexusCards.of(p).held.get(seat) != self.card or not self.is_candidate(p, seat):
            return False
        return not any(isinstance(frame, NexusWindow) and seat in frame.sealed for frame in p.stack)

    def open_at_any_time(self, p: Position, seat: FactionId) -> bool:
        """NXC-19."""
        return self.held_by(p, seat) and p.enclosing(NexusDraws) is None

    def declare(self, t: Table, seat: FactionId) -> None:
        """NXC-12. Once the act stands, `play` it."""
        t.emit(NexusCardDeclared(self.rule, seat, self.card, self.id))

    def play(self, t: Table, seat: FactionId) -> None:
        t.emit(NexusCardPlayed(self.rule, seat, self.card, self.id, self.printed.mode))

    def any_time(self, seat: FactionId, form: Form) -> Prompt:
        """Its standing prompt, which the function that gives it must be named after."""
        return Prompt(seat, self.id, f"Play the {name(self.card)} Nexus card: {self.printed.text}", self.rule, form)

    def window(self, automatic: bool = False) -> WindowKind:
        """Call it once, for the `terms` of this use's window."""
        title = f"the {name(self.card)} Nexus card ({self.id.replace('_', ' ')})"
        return WindowKind(
            f"nexus_{self.id}",
            title,
            self.rule,
            automatic=automatic,
            group=NEXUS_CARD,
            module=NEXUS,
            advanced=self.printed.advanced,
        )


class NexusWindow(Window):
    """A subclass takes its `terms` from a `Use`, and says what the card does in `take_effect`."""

    of = NEXUS_CARD

    @property
    def use(self) -> Use:
        return Use(self.window_kind().id.removeprefix("nexus_"))

    def situation(self, p: Position) -> str:
        """What the card would answer, in a sentence."""
        return ""

    def is_of_use(self, p: Position, seat: FactionId) -> bool:
        """NXC-14. It may depend on the holder's own secrets."""
        return True

    def take_effect(self, p: Position, seat: FactionId, ask: Ask) -> Frame | None:
        """Ask for any further fields, then act on the table that `spend` gives."""
        raise NotImplementedError

    def spend(self, ask: Ask, seat: FactionId) -> Table:
        t = ask.commit()
        self.use.play(t, seat)
        return t

    def question(self, p: Position) -> str:
        offer = f"Play the {name(self.use.card)} Nexus card? {self.use.printed.text}"
        return f"{self.situation(p)} {offer} Whoever could hold it is asked.".lstrip()

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return [self.use.card] if self.use.held_by(p, seat) and self.is_of_use(p, seat) else []

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return self.take_effect(p, seat, ask)

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        """A Nexus card is no part of a hand; `Use.held_by` keeps a sealed one."""
        return None

    def offer_to_candidates(self, t: Table, among: Iterable[str | None] | None = None) -> Frame | None:
        """NXC-16: with no candidate there is no window."""
        allowed = None if among is None else set(among)
        seats = [seat for seat in self.use.candidates(t.p) if allowed is None or seat in allowed]
        return self.offer(t, seats) if seats else None
