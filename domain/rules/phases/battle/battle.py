"""One battle, in the order of BAT-4."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from kanly.domain.components.factions import KWISATZ_HADERACH
from kanly.domain.components.forces import Forces, Group, together
from kanly.domain.components.ids import NO_FACTION, CardId, FactionId, TerritoryId
from kanly.domain.engine.frames import Frame, Next, Reserved, again, decision, go, stage
from kanly.domain.engine.hooks import Moment, Poll, standing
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
from kanly.domain.rules.phases.battle.field import in_battle
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.battle.plans import BEFORE_SEALING, PLAN_QUESTIONS, bank_pays, legal_lineups, plan_prompt
from kanly.domain.rules.phases.battle.promises import VOICE, WordLapsed, held_by_its_word, pledge_is_held, unkept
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
from kanly.domain.rules.pieces.forces import ESCAPES, UNCOVER, kill, lay_waste
from kanly.domain.rules.pieces.leaders import kill_leader
from kanly.domain.rules.pieces.spice import BANK, draw_on_pledge, half, pay

# The steps of a battle, numbered as in SKILL-22. Step 11 is in traitors.py, and the start of step 15 in losses.py.
SIDES_FORM: Moment[Battle] = Moment()  # 1: who leads each side
BATTLE_OPENS: Moment[Battle] = Moment()  # 2 and 3: what a lead has by right, before any faction's power
COMMANDS: Moment[Battle] = Moment()  # 4: the Voice
RUSES: Moment[Battle] = Moment()  # 5: a lead changes what it fights with
FORESIGHT: Moment[Battle] = Moment()  # 6: Prescience, and Residual Poison on either side of it
LEADERS_READY: Moment[Battle] = Moment()  # 7: which leaders may be fielded
PLAN_ADVANTAGES: Moment[Battle] = Moment()  # 8: a plan is demanded, and advantages in a plan are open to Karama
PLAN_EXPOSED: Moment[Battle] = Moment()  # 9: a side that must seal first has done so
PLANS_REVEALED: Moment[Battle] = Moment()  # 10: the plans are face up, and traitors have yet to be called
RESULT_FIXED: Moment[Battle] = Moment()  # 13: support is paid, and nothing has been lost
DEPARTURES: Moment[Battle] = Moment()  # 14: forces leave before the losses
LOSSES_TAKEN: Moment[Battle] = Moment()  # 15, at its end
SPOILS: Moment[Battle] = Moment()  # 16: the winner's extras
CARDS_AT_STAKE: Moment[Battle] = Moment()  # 17: the played cards are still out
AFTERMATH: Moment[Battle] = Moment()  # 18 and 19: the cards are settled (AUDIT-4)

# A frame rests at these, so they are stored format.
BEFORE_PLANS = Moment(SIDES_FORM, BATTLE_OPENS, COMMANDS, RUSES, FORESIGHT, LEADERS_READY, PLAN_ADVANTAGES)
BEFORE_LOSSES = Moment(RESULT_FIXED, DEPARTURES)
AFTER_LOSSES = Moment(LOSSES_TAKEN, SPOILS, CARDS_AT_STAKE)

# A card that this side played and can keep in no outcome.
USED_UP: Poll[Side, str] = Poll()

# An effect: who wins a tie in this battle can no longer change.
TIES_SETTLED = "ties_settled"
# An effect on a faction: its undialed forces have left, so all that remain were dialed.
WITHDREW = "withdrew"


def keepable(p: Position, side: Side) -> tuple[CardId, ...]:
    """Of the side's unsettled cards, those that a winner may keep (BAT-11, TRAI-2, EMCARD-1)."""
    spent = set(USED_UP.all(p, side))
    if not side.callers:
        spent |= TACTICS | SPENT_BY_USE | ({POISON_TOOTH} if side.weapon_use == KILL else set())
    return tuple(card for card in side.cards if card not in spent)


def settle_cards(t: Table, rule: str, side: Side, kept: Sequence[CardId], discarded: Sequence[CardId]) -> None:
    if kept or discarded:
        t.emit(PlayedCardsSettled(rule, side.lead, tuple(kept), tuple(discarded)))
    for card in discarded:
        discard(t, rule, side.lead, card)


def unplayed_cards(p: Position, side: Side) -> list[CardId]:
    """The lead's hand, less the cards that it played in this battle and kept."""
    return list((Counter(p.factions[side.lead].hand) - Counter(side.kept)).elements())


def backed_side(p: Position, faction: FactionId) -> Side | None:
    """The side that the faction leads, or that its ally does."""
    return p.fight.led_by(faction) or p.fight.led_by(p.factions[faction].ally)


def side_with_troops(p: Position, faction: FactionId) -> Side | None:
    return next((side for side in p.fight.sides if side.troops == faction), None)


def winning_side(p: Position) -> Side | None:
    return p.fight.led_by(p.fight.winner)


def beaten_side(p: Position) -> Side | None:
    """The loser of a battle that had a winner."""
    winner = winning_side(p)
    return p.fight.against(winner) if winner else None


def _planning(p: Position, sides: list[Side]) -> Waiting:
    for side in sides:
        if first := BEFORE_SEALING.first(p, side):
            return again(first)
    return [plan_prompt(p, side) for side in sides]


class Battle(Frame):
    shown = "Battle in {territory}"
    territory: TerritoryId
    aggressor: FactionId
    defender: FactionId
    winners_losses: Group = {}
    locations: tuple[str, ...] = ()

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        fight = p.battle
        if fight is None:
            return None
        spice = 0
        cards: tuple[CardId, ...] = ()
        for side in fight.sides:
            unpaid = side.plan if fight.outcome is None else None
            if side.lead == faction:
                if side.plan is None:
                    return held_by_its_word(p, side)
                if unpaid:
                    spice += unpaid.spice - unpaid.ally_pays - bank_pays(p, side, unpaid) + unpaid.stake
                cards = side.cards if fight.revealed else cards_in(side.plan)
            elif p.factions[side.lead].ally == faction:
                spice += p.factions[faction].pledge if pledge_is_held(p, faction) else unpaid.ally_pays if unpaid else 0
        return Reserved(spice, cards, for_ally=True)

    @stage
    def begin(self, t: Table) -> Next:
        t.emit(BattleBegan("BAT-2", self.territory, self.aggressor, self.defender, self.locations))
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
        return _planning(p, [side for side in p.fight.sides if side.exposed_to and side.plan is None])

    @stage
    def plan_exposed(self, t: Table) -> Next:
        return PLAN_EXPOSED.run(t, self)

    @decision
    def plans(self, p: Position) -> Waiting:
        return _planning(p, [side for side in p.fight.sides if side.plan is None])

    @stage
    def reveal(self, t: Table) -> Next:
        p = t.p
        if any(together(in_battle(p, each)).no_field for s in p.fight.sides for each in s.members):
            UNCOVER.tell(t)
        promised = PLAN_QUESTIONS if p.promises else ()
        for event in [
            PlanRevealed("BAT-4", side.lead, plan_of(side), fieldable(p, side), escorts(p, side), promised)
            for side in p.fight.sides
        ]:
            t.emit(event)
        for side in p.fight.sides:
            for what, subject in unkept(side):
                t.emit(WordLapsed("BG-3" if what == VOICE else "CARD-12", side.lead, what, subject))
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
                if not ESCAPES.first(t.p, member, self.territory):
                    kill(t, rule, member, in_battle(t.p, member), "battle")
        if fight.outcome == EXPLOSION:
            lay_waste(t, rule, self.territory, "explosion")
        return None if fight.outcome == TOTALS else go("after_losses")

    @stage
    def dialed_losses(self, t: Table) -> Next:
        p = t.p
        side = p.fight.side_of(p.fight.winner or NO_FACTION)
        among = in_battle(p, side.troops)
        sets = (together(among),) if p.has(WITHDREW, side.troops) else dialed_sets(p, side)
        return TakeLosses(side.troops, among, sets, "BAT-11", "battle") if any(sets) else None

    @stage
    def escort_losses(self, t: Table) -> Next:
        if t.outcome:
            t.note(self, winners_losses=t.outcome)
        side = t.p.fight.side_of(t.p.fight.winner or NO_FACTION)
        if not (side.escort and side.escorts):
            return None
        among = in_battle(t.p, side.escort)
        return TakeLosses(side.escort, among, (Forces(half(side.escorts)),), "OCC-6", "battle")

    @stage
    def after_losses(self, t: Table) -> Next:
        return AFTER_LOSSES.run(t, self)

    @stage
    def discards(self, t: Table) -> Next:
        for side in t.p.fight.sides:
            won = side.lead == t.p.fight.winner
            spared = keepable(t.p, side) if won else ()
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
                plan = plan_of(side)
                draw_on_pledge(t, side.lead, plan.ally_pays, side.lead)
                pay(t, "SUP-3", side.lead, BANK, plan.spice - bank_pays(t.p, side, plan), "battle_support")

    def _leaders_fall(self, t: Table, rule: str) -> None:
        p, fight = t.p, t.p.fight
        bounty = 0
        for side in fight.sides:
            plan = plan_of(side)
            tied_down = not (fight.outcome == TRAITOR and side.lead == fight.winner)
            if plan.disc and side.lead in fight.slain:
                bounty += disc_strength(p, side)
                kill_leader(t, "BAT-8" if fight.outcome == TOTALS else rule, plan.disc, "battle")
            elif plan.disc and tied_down:
                t.emit(LeaderFought("BAT-7", plan.disc, self.territory))
            if plan.kwisatz_haderach and fight.outcome == EXPLOSION:
                kill_leader(t, "KH-4", KWISATZ_HADERACH, "battle")
            elif plan.kwisatz_haderach and tied_down:
                t.emit(LeaderFought("KH-2", KWISATZ_HADERACH, self.territory))
        if fight.winner and (fight.outcome == TRAITOR or not in_play(fight, ARTILLERY)):
            pay(t, "BAT-12", BANK, fight.winner, bounty, "bounty")


@standing()
def withdraw_plan(p: Position, seat: FactionId) -> Prompt | None:
    side = p.battle.led_by(seat) if p.battle else None
    if side is None or side.plan is None or side.exposed_to or p.fight.against(side).plan is not None:
        return None

    def form(ask: Ask) -> None:
        ask.commit().emit(PlanWithdrawn("BAT-5", seat))

    return Prompt(seat, "withdraw_plan", "Take your sealed plan back", "BAT-5", form)
