"""One battle, in the order of BAT-4."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.factions import KWISATZ_HADERACH
from kanly.domain.components.forces import Forces, Group, together
from kanly.domain.engine.frames import Frame, Next, Reserved, decision, go, stage
from kanly.domain.engine.hooks import Moment, standing
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position, Side
from kanly.domain.rules.phases.battle.dial import fieldable
from kanly.domain.rules.phases.battle.events import (
    BattleBegan,
    BattleEnded,
    LeaderFought,
    LeaderlessDeclared,
    PlanRevealed,
    PlanWithdrawn,
    PlayedCardsSettled,
)
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.battle.plans import PLAN_QUESTIONS, held_by_prescience, legal_lineups, plan_prompt
from kanly.domain.rules.phases.battle.traitors import TraitorCalls
from kanly.domain.rules.phases.battle.verdict import (
    EXPLOSION,
    TOTALS,
    TRAITOR,
    dialed_sets,
    disc_strength,
    escorts,
    verdict,
)
from kanly.domain.rules.phases.battle.weapons import (
    ARTILLERY,
    KILL,
    POISON_TOOTH,
    SPENT_BY_USE,
    TACTICS,
    cards_in,
    in_play,
    plan_of,
)
from kanly.domain.rules.pieces.cards import discard
from kanly.domain.rules.pieces.forces import UNCOVER, kill_all, lay_waste
from kanly.domain.rules.pieces.leaders import kill_leader
from kanly.domain.rules.pieces.spice import BANK, draw_on_pledge, half, pay
from kanly.domain.rules.pieces.territories import forces_in

# The sides are known and no plan is made: the lead, the Voice, Prescience, and strengths open to a Karama.
BEFORE_PLANS: Moment[Battle] = Moment()
# A side that must seal first has done so.
PLAN_EXPOSED: Moment[Battle] = Moment()
# The plans are face up, and traitors have yet to be called (CACHE-14).
PLANS_REVEALED: Moment[Battle] = Moment()
# The result is fixed, and nothing has been lost yet.
BEFORE_LOSSES: Moment[Battle] = Moment()
# The casualties are taken, and the played cards are still out.
AFTER_LOSSES: Moment[Battle] = Moment()
# The cards are settled (AUDIT-4).
AFTERMATH: Moment[Battle] = Moment()

# An effect on a faction: its undialed forces have left, so all that remain were dialed.
WITHDREW = "withdrew"


def keepable(side: Side) -> tuple[str, ...]:
    """Of the side's unsettled cards, those that a winner may keep (BAT-11, TRAI-2)."""
    spent = set(TACTICS)
    if not side.callers:
        spent |= SPENT_BY_USE | ({POISON_TOOTH} if side.weapon_use == KILL else set())
    return tuple(card for card in side.cards if card not in spent)


def settle_cards(t: Table, rule: str, side: Side, kept: Sequence[str], discarded: Sequence[str]) -> None:
    if kept or discarded:
        t.emit(PlayedCardsSettled(rule, side.lead, tuple(kept), tuple(discarded)))
    for card in discarded:
        discard(t, rule, side.lead, card)


def backed_side(p: Position, faction: str) -> Side | None:
    """The side that the faction leads, or that its ally does."""
    return p.fight.led_by(faction) or p.fight.led_by(p.factions[faction].ally)


def side_with_troops(p: Position, faction: str) -> Side | None:
    return next((side for side in p.fight.sides if side.troops == faction), None)


def winning_side(p: Position) -> Side | None:
    return p.fight.led_by(p.fight.winner)


def beaten_side(p: Position) -> Side | None:
    """The loser of a battle that had a winner."""
    winner = winning_side(p)
    return p.fight.against(winner) if winner else None


class Battle(Frame):
    shown = "Battle in {territory}"
    territory: str
    aggressor: str
    defender: str
    winners_losses: Group = {}

    def reserves(self, p: Position, faction: str) -> Reserved | None:
        fight = p.battle
        if fight is None:
            return None
        spice = 0
        cards: tuple[str, ...] = ()
        for side in fight.sides:
            unpaid = side.plan if fight.outcome is None else None
            if side.lead == faction:
                spice += unpaid.spice - unpaid.ally_pays if unpaid else 0
                if side.plan is None:
                    return held_by_prescience(p, side)
                cards = side.cards if fight.revealed else cards_in(side.plan)
            elif unpaid and p.factions[side.lead].ally == faction:
                spice += unpaid.ally_pays
        return Reserved(spice, cards, for_ally=True)

    @stage
    def begin(self, t: Table) -> Next:
        t.emit(BattleBegan("BAT-2", self.territory, self.aggressor, self.defender))
        return None

    @stage
    def before_plans(self, t: Table) -> Next:
        return BEFORE_PLANS.run(t, self)

    @stage
    def muster(self, t: Table) -> Next:
        for side in t.p.fight.sides:
            if legal_lineups(t.p, side)[0].leader is None:
                t.emit(LeaderlessDeclared("BAT-6", side.lead))
        return None

    @decision
    def exposed_plan(self, p: Position) -> Waiting:
        return [plan_prompt(p, side) for side in p.fight.sides if side.exposed_to and side.plan is None]

    @stage
    def plan_exposed(self, t: Table) -> Next:
        return PLAN_EXPOSED.run(t, self)

    @decision
    def plans(self, p: Position) -> Waiting:
        return [plan_prompt(p, side) for side in p.fight.sides if side.plan is None]

    @stage
    def reveal(self, t: Table) -> Next:
        p = t.p
        if any(together(forces_in(p, each, self.territory)).no_field for s in p.fight.sides for each in s.members):
            UNCOVER.tell(t)
        promised = PLAN_QUESTIONS if p.promises else ()
        for event in [
            PlanRevealed("BAT-4", side.lead, plan_of(side), fieldable(p, side), escorts(p, side), promised)
            for side in p.fight.sides
        ]:
            t.emit(event)
        return None

    @stage
    def revealed(self, t: Table) -> Next:
        return PLANS_REVEALED.run(t, self)

    @stage
    def traitors(self, t: Table) -> Next:
        return TraitorCalls()

    @stage
    def decide(self, t: Table) -> Next:
        t.emit(verdict(t.p))
        self._pay_support(t)
        return None

    @stage
    def before_losses(self, t: Table) -> Next:
        return BEFORE_LOSSES.run(t, self)

    @stage
    def casualties(self, t: Table) -> Next:
        fight = t.p.fight
        rule = {TOTALS: "BAT-10", TRAITOR: "TRAI-2", EXPLOSION: "BAT-13"}.get(fight.outcome or "", "TRAI-3")
        self._leaders_fall(t, rule)
        for side in fight.sides:
            for member in side.members if side.lead != fight.winner else ():
                kill_all(t, rule, member, self.territory, "battle")
        if fight.outcome == EXPLOSION:
            lay_waste(t, rule, self.territory, "explosion")
        return None if fight.outcome == TOTALS else go("after_losses")

    @stage
    def dialed_losses(self, t: Table) -> Next:
        p = t.p
        side = p.fight.side_of(p.fight.winner or "")
        among = forces_in(p, side.troops, self.territory)
        sets = (together(among),) if p.has(WITHDREW, side.troops) else dialed_sets(p, side)
        return TakeLosses(side.troops, among, sets, "BAT-11", "battle") if any(sets) else None

    @stage
    def escort_losses(self, t: Table) -> Next:
        if t.outcome:
            t.note(self, winners_losses=t.outcome)
        side = t.p.fight.side_of(t.p.fight.winner or "")
        if not (side.escort and side.escorts):
            return None
        among = forces_in(t.p, side.escort, self.territory)
        return TakeLosses(side.escort, among, (Forces(half(side.escorts)),), "OCC-6", "battle")

    @stage
    def after_losses(self, t: Table) -> Next:
        return AFTER_LOSSES.run(t, self)

    @stage
    def discards(self, t: Table) -> Next:
        for side in t.p.fight.sides:
            won = side.lead == t.p.fight.winner
            spared = keepable(side) if won else ()
            settle_cards(t, "BAT-11" if won else "BAT-10", side, (), [c for c in side.cards if c not in spared])
        return None

    @decision
    def winners_cards(self, p: Position) -> Waiting:
        side = winning_side(p)
        if side is None or not side.cards:
            return None

        def form(ask: Ask) -> Next:
            discarded = ask.some_of("discard", "Cards to discard", "card", side.cards)
            settle_cards(ask.commit(), "BAT-11", side, [c for c in side.cards if c not in discarded], discarded)
            return None

        return Prompt(side.lead, "keep_cards", "You won. Discard any of the cards you played.", "BAT-11", form)

    @stage
    def aftermath(self, t: Table) -> Next:
        return AFTERMATH.run(t, self)

    @stage
    def finish(self, t: Table) -> Next:
        t.emit(BattleEnded("BAT-4", tuple(side.lead for side in t.p.fight.sides)))
        return None

    def _pay_support(self, t: Table) -> None:
        fight = t.p.fight
        for side in fight.sides:
            if not (fight.outcome == TRAITOR and side.lead == fight.winner):
                draw_on_pledge(t, side.lead, plan_of(side).ally_pays, side.lead)
                pay(t, "SUP-3", side.lead, BANK, plan_of(side).spice, "battle_support")

    def _leaders_fall(self, t: Table, rule: str) -> None:
        p, fight = t.p, t.p.fight
        bounty = 0
        for side in fight.sides:
            plan = plan_of(side)
            tied_down = not (fight.outcome == TRAITOR and side.lead == fight.winner)
            if plan.leader in p.leaders and side.lead in fight.slain:
                bounty += disc_strength(p, side)
                kill_leader(t, "BAT-8" if fight.outcome == TOTALS else rule, plan.leader, "battle")
            elif plan.leader in p.leaders and tied_down:
                t.emit(LeaderFought("BAT-7", plan.leader, self.territory))
            if plan.kwisatz_haderach and fight.outcome == EXPLOSION:
                kill_leader(t, "KH-4", KWISATZ_HADERACH, "battle")
            elif plan.kwisatz_haderach and tied_down:
                t.emit(LeaderFought("KH-2", KWISATZ_HADERACH, self.territory))
        if fight.winner and (fight.outcome == TRAITOR or not in_play(fight, ARTILLERY)):
            pay(t, "BAT-12", BANK, fight.winner, bounty, "bounty")


@standing()
def withdraw_plan(p: Position, seat: str) -> Prompt | None:
    side = p.battle.led_by(seat) if p.battle else None
    if side is None or side.plan is None or side.exposed_to or p.fight.against(side).plan is not None:
        return None

    def form(ask: Ask) -> None:
        ask.commit().emit(PlanWithdrawn("BAT-5", seat))

    return Prompt(seat, "withdraw_plan", "Take your sealed plan back", "BAT-5", form)
