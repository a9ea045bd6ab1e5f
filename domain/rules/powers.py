"""The shape of nearly every faction power: declared, open to a Karama, then carried out."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated, ClassVar

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision, done, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Secret, privy_to
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.karama import CANCELLED, STAYS_CANCELLED, Advantage, advantage_named
from kanly.domain.rules.pieces.spice import BANK, pay

DECLINE, USE = "decline", "use"
# How an income closes, unless it was cancelled.
COLLECTED = "collected"


class Declined(Fact, frozen=True):
    """A faction was asked, and chose not to."""

    seen = PUBLIC
    faction: FactionId
    what: str


def decline(ask: Ask, faction: FactionId, what: str) -> Next:
    ask.commit().emit(Declined(ask.rule, faction, what))
    return done()


class Power(Frame):
    """A subclass says what to ask, if anything, and what then happens; it may add stages after those."""

    advantage: ClassVar[Advantage]
    # Using it is the safe default.
    eager: ClassVar[bool] = False
    # Its caption while a Karama can stop it: the details that are announced with it.
    announced: ClassVar[str] = ""

    def caption(self) -> str:
        return self.announced if self.announced and self.stage == "resolve" else self.shown

    def user(self) -> FactionId:
        """Who decides: the owner, unless the power is one that its ally uses."""
        return self.advantage.owner

    def question(self, p: Position) -> str | None:
        """None if the power needs no decision, or has been declared already."""
        return None

    def possible(self, p: Position) -> bool:
        """May depend on the user's secrets: it is asked either way."""
        return True

    def declare(self, p: Position, ask: Ask) -> None:
        """Ask for the details, and note them as an intent."""

    def subject(self) -> str:
        """What a lasting cancellation is limited to."""
        return ""

    def aimed_at(self, p: Position) -> Collection[str] | None:
        """Who is asked about a Karama by default, from public facts. None: its user's opponents in a battle."""
        return None

    def take_effect(self, t: Table) -> Next:
        return None

    def if_cancelled(self, t: Table) -> Next:
        return done(CANCELLED)

    @decision
    def offer(self, p: Position) -> Waiting:
        question = self.question(p)
        if question is None or STAYS_CANCELLED.first(p, self.advantage.id, self.user()):
            return None

        def form(ask: Ask) -> Next:
            actions = [DECLINE] if not self.possible(p) else [USE, DECLINE] if self.eager else [DECLINE, USE]
            if ask.action(*actions) == DECLINE:
                return decline(ask, self.user(), self.advantage.id)
            self.declare(p, ask)
            return None

        return Prompt(self.user(), self.advantage.id, question, self.advantage.rule, form)

    @stage
    def challenge(self, t: Table) -> Next:
        return self.advantage.challenge(t, self.user(), self.subject(), self.aimed_at(t.p))

    @stage
    def resolve(self, t: Table) -> Next:
        return self.if_cancelled(t) if t.outcome == CANCELLED else self.take_effect(t)


class Income(Frame):
    """Spice that the bank passes on to an advantage's owner. If any are `privy`, only they see the sum."""

    shown = "{advantage}"
    advantage: str
    amount: Annotated[int, Secret(privy_to, afresh=lambda p, _: (1, 2))]
    rule: str
    privy: tuple[FactionId, ...] = ()

    @stage
    def challenge(self, t: Table) -> Next:
        return advantage_named(self.advantage).challenge(t, aimed_at=())

    @stage
    def collect(self, t: Table) -> Next:
        if t.outcome != CANCELLED:
            owner = advantage_named(self.advantage).owner
            pay(t, self.rule, BANK, owner, self.amount, self.advantage, self.privy)
            return done(COLLECTED)
        return None
