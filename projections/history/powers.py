"""The rows of `ambassador_uses`, `terror_uses` and `advantage_uses`.

Anything can be played in the middle of an effect, so a gain counts only if its rule or cause is the effect's own.
"""

from __future__ import annotations

from collections.abc import Callable

from kanly.domain.components.factions import MORITANI
from kanly.domain.components.forces import together
from kanly.domain.engine.events import Event, Fact
from kanly.domain.modules.factions.duke_vidal import DukeChangedHands
from kanly.domain.modules.factions.ecaz.ambassadors import (
    Ambassador,
    AmbassadorCopied,
    AmbassadorFinished,
    AmbassadorHadNoEffect,
    AmbassadorPlaced,
    AmbassadorTriggered,
    Placement,
)
from kanly.domain.modules.factions.moritani.terror import Terror, TerrorHadNoEffect, TerrorRevealed
from kanly.domain.modules.factions.moritani.terror_effects import EXTORTION
from kanly.domain.position import Position
from kanly.domain.rules.karama import AdvantageCancelled, AdvantageDeclared
from kanly.domain.rules.pieces.alliances import AllianceFormed, AllianceRefused
from kanly.domain.rules.pieces.cards import CardDealt, CardDiscarded
from kanly.domain.rules.pieces.effects import Shown
from kanly.domain.rules.pieces.forces import ForcesKilled, ForcesMoved, ForcesRevived, ForcesShipped
from kanly.domain.rules.pieces.leaders import LeaderKilled, LeaderRevived, LeaderRevivedUnseen
from kanly.domain.rules.pieces.spice import SpicePaid
from kanly.domain.rules.powers import Declined
from kanly.projections.history.schema import YES, Row, flag
from kanly.projections.history.tables import AdvantageUseRow, AmbassadorUseRow, TerrorUseRow
from kanly.projections.history.tally import Tally, Watcher, When

USED, DECLINED, NO_EFFECT, UNFINISHED = "used", "declined", "no_effect", "unfinished"


class AmbassadorUses(Tally):
    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.costs: dict[str, int] = {}
        self.by_frame: dict[int, AmbassadorUseRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        effects: tuple[type[Event], ...] = (
            *(AmbassadorCopied, AmbassadorHadNoEffect, AmbassadorFinished, Declined, SpicePaid, CardDealt),
            *(CardDiscarded, Shown, ForcesShipped, ForcesMoved, ForcesRevived, LeaderRevived, LeaderRevivedUnseen),
            *(DukeChangedHands, AllianceFormed),
        )
        starts: dict[type[Event], Watcher] = {AmbassadorPlaced: self._placed, AmbassadorTriggered: self._triggered}
        return starts | dict.fromkeys(effects, self._effect)

    def _placed(self, event: AmbassadorPlaced, p: Position, when: When) -> None:
        self.costs[event.token] = p.frame(Placement).price

    def _triggered(self, event: AmbassadorTriggered, p: Position, when: When) -> None:
        token, cost = event.token, self.costs.get(event.token)
        row = AmbassadorUseRow(*when, token, token, event.territory, event.entrant, event.beneficiary, cost, UNFINISHED)
        self.by_frame[p.stack[-1].serial] = row
        self.add(row)

    def _effect(self, event: Fact, p: Position, when: When) -> None:
        if "AMB-" not in event.rule and type(event) is not AmbassadorFinished:
            return
        frame = p.enclosing(Ambassador)
        if frame is None or (row := self.by_frame.get(frame.serial)) is None:
            return
        match event:
            case AmbassadorCopied():
                row.effect = event.effect
            case AmbassadorHadNoEffect():
                row.outcome = NO_EFFECT
            case Declined() if event.what == f"{row.effect}_ambassador":
                row.outcome = DECLINED
            case AmbassadorFinished() if row.outcome == UNFINISHED:
                row.outcome = USED
            case SpicePaid():
                row.spice += event.amount * ((event.payee == row.beneficiary) - (event.payer == row.beneficiary))
            case CardDealt(to=row.beneficiary):
                row.cards += 1
            case CardDiscarded(source=row.beneficiary):
                row.cards_discarded += 1
            case Shown():
                row.cards_seen += len(event.items)
            case ForcesShipped() | ForcesMoved() | ForcesRevived() if event.cause == f"{row.effect}_ambassador":
                row.forces += together(event.taken).total
            case LeaderRevived() | LeaderRevivedUnseen() | DukeChangedHands():
                row.leaders += 1
            case AllianceFormed():
                row.alliance = YES


class TerrorUses(Tally):
    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.refused_in = 0
        self.extortion: TerrorUseRow | None = None
        self.by_frame: dict[int, TerrorUseRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        effects: tuple[type[Event], ...] = (
            *(TerrorHadNoEffect, Declined, SpicePaid, CardDealt, CardDiscarded),
            *(ForcesShipped, ForcesKilled, LeaderKilled),
        )
        starts: dict[type[Event], Watcher] = {AllianceRefused: self._refused, TerrorRevealed: self._revealed}
        return starts | dict.fromkeys(effects, self._effect)

    def _refused(self, event: AllianceRefused, p: Position, when: When) -> None:
        self.refused_in = p.stack[-1].serial

    def _revealed(self, event: TerrorRevealed, p: Position, when: When) -> None:
        frame = p.stack[-1].serial
        row = self.by_frame[frame] = TerrorUseRow(
            *when,
            event.token,
            event.territory,
            event.entrant,
            flag(event.advisors),
            flag(self.refused_in == frame),
            USED,
        )
        if event.token == EXTORTION:
            self.extortion = row
        self.add(row)

    def _effect(self, event: Fact, p: Position, when: When) -> None:
        if not event.rule.startswith("TERROR-"):
            return
        # Extortion pays at the Mentat Pause, long after its frame has closed.
        frame = p.enclosing(Terror)
        if (row := self.by_frame.get(frame.serial) if frame else self.extortion) is None:
            return
        match event:
            case SpicePaid() if event.payee == MORITANI:
                row.spice += event.amount
            case _ if frame is None:
                pass
            case TerrorHadNoEffect():
                row.outcome = NO_EFFECT
            case Declined(what=row.token):
                row.outcome = DECLINED
            case CardDealt() if event.to == MORITANI:
                row.cards += 1
            case CardDiscarded(source=row.entrant):
                row.cards_destroyed += 1
            case ForcesShipped():
                row.forces += together(event.taken).total
            case ForcesKilled():
                row.forces_killed += together(event.taken).total
            case LeaderKilled():
                row.leader_killed = event.leader


class AdvantageUses(Tally):
    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.by_frame: dict[int, AdvantageUseRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return {AdvantageDeclared: self._declared, AdvantageCancelled: self._cancelled}

    def _declared(self, event: AdvantageDeclared, p: Position, when: When) -> None:
        row = self.by_frame[p.stack[-1].serial] = AdvantageUseRow(*when, event.advantage, event.faction)
        self.add(row)

    def _cancelled(self, event: AdvantageCancelled, p: Position, when: When) -> None:
        # The Karama window is the child of the frame that declared the use.
        if row := self.by_frame.get(p.stack[-2].serial):
            row.cancelled_by = event.by
