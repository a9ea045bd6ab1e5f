"""Traitor calls: made in secret and together, and each side is asked whether or not it holds a match (TRAI-1)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.cards import CHEAP_HERO
from kanly.domain.components.factions import FACTIONS, LEADERS
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next, again, decision, stage
from kanly.domain.engine.hooks import Moment, Question
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import EVERYONE, Audience, SecretItems
from kanly.domain.engine.table import Table
from kanly.domain.position import TRAITOR_DECK, TRAITORS_ASIDE, Position, Side
from kanly.domain.rules.karama import CANCELLED, Advantage
from kanly.domain.rules.phases.battle.events import TraitorCalled, TraitorCallSealed
from kanly.domain.rules.phases.battle.weapons import plan_of
from kanly.domain.rules.phases.setup import box_contents
from kanly.domain.rules.pieces.cards import TraitorRevealed

# The advantage by which this faction's ally may call a traitor for it.
ALLY_CALLS: Question[FactionId, Advantage] = Question()
# May this faction make no call for this side?
CALL_BARRED: Question[FactionId, Side, bool] = Question()
# Step 11: the calls are shown. A provider cancels one by taking its caller out of `calling`.
TRAITORS_SHOWN: Moment[TraitorCalls] = Moment()


def _suspect(p: Position, side: Side) -> str | None:
    """The opposing leader, unless everyone can see that no traitor card works against it."""
    plan = plan_of(p.fight.against(side))
    if plan.leader is None or plan.kwisatz_haderach or plan.leader in p.piles[TRAITORS_ASIDE]:
        return None
    if plan.leader == CHEAP_HERO:
        return CHEAP_HERO if CHEAP_HERO in box_contents(p.rules, p.seats).piles[TRAITOR_DECK] else None
    return plan.leader if LEADERS[plan.leader].has_traitor_card else None


def _chances(p: Position) -> list[tuple[FactionId, Side, str]]:
    """Who may call, for which side, and whom."""
    chances = []
    for side in p.fight.sides:
        if leader := _suspect(p, side):
            if FACTIONS[side.lead].traitors_kept:
                chances.append((side.lead, side, leader))
            if advantage := ALLY_CALLS.first(p, side.lead):
                chances.append((advantage.owner, side, leader))
    return [each for each in chances if not CALL_BARRED.first(p, each[0], each[1])]


def _until_shown(p: Position, calls: TraitorCalls, caller: FactionId) -> Audience:
    return (caller,) if calls.stage == "decide" else EVERYONE


class TraitorCalls(Frame):
    shown = "Traitor calls"
    answered: tuple[FactionId, ...] = ()
    calling: Annotated[tuple[FactionId, ...], SecretItems(_until_shown)] = ()

    @decision
    def decide(self, p: Position) -> Waiting:
        return [self._prompt(p, caller, leader) for caller, _, leader in _chances(p) if caller not in self.answered]

    def _prompt(self, p: Position, caller: FactionId, leader: str) -> Prompt:
        def form(ask: Ask) -> Next:
            calls = ask.action("keep_quiet", *(["call"] if leader in p.factions[caller].traitors else [])) == "call"
            t = ask.commit()
            t.emit(TraitorCallSealed("TRAI-1", caller, calls))
            t.note(self, answered=(*self.answered, caller), calling=(*self.calling, *[caller] * calls))
            return again()

        return Prompt(caller, "call_traitor", f"Is {name(leader)} your traitor?", "TRAI-1", form)

    @stage
    def show_cards(self, t: Table) -> Next:
        challenge = None
        for caller, side, leader in _chances(t.p):
            if caller in self.calling:
                t.emit(TraitorRevealed("TRAI-4", caller, leader, "traitor"))
                if caller != side.lead and (advantage := ALLY_CALLS.first(t.p, side.lead)):
                    challenge = advantage
        return challenge.challenge(t) if challenge else None

    @stage
    def stand(self, t: Table) -> Next:
        if t.outcome == CANCELLED:
            t.note(self, calling=tuple(caller for caller in self.calling if t.p.fight.led_by(caller)))
        return None

    @stage
    def objections(self, t: Table) -> Next:
        return TRAITORS_SHOWN.run(t, self) if self.calling else None

    @stage
    def called(self, t: Table) -> Next:
        for caller, side, leader in _chances(t.p):
            if caller in self.calling:
                t.emit(TraitorCalled("TRAI-1", caller, side.lead, leader))
        return None
