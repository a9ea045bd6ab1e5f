"""The rows of `battles`, `battle_sides` and `battle_bonuses`."""

from __future__ import annotations

from kanly.domain.components.forces import together
from kanly.domain.engine.events import Event
from kanly.domain.position import Plan, Position, Side
from kanly.domain.rules.phases.battle.events import BattleDecided, BattleEnded
from kanly.domain.rules.pieces.cards import TraitorRevealed
from kanly.domain.rules.pieces.forces import ForcesKilled
from kanly.domain.rules.pieces.leaders import LeaderKilled
from kanly.projections.history.rows import BattleBonusRow, BattleRow, BattleSideRow
from kanly.projections.history.schema import YES, flag
from kanly.projections.history.tally import Tally, Watcher, When


class Battles(Tally):
    rows = (BattleRow, BattleSideRow, BattleBonusRow)
    battle: BattleRow | None = None
    sides: tuple[BattleSideRow, ...] = ()

    def watchers(self) -> dict[type[Event], Watcher]:
        return {
            BattleDecided: self._decided,
            ForcesKilled: self._forces_killed,
            LeaderKilled: self._leader_killed,
            TraitorRevealed: self._traitor_revealed,
            BattleEnded: self._ended,
        }

    def _decided(self, event: BattleDecided, p: Position, when: When) -> None:
        fight = p.fight
        loser = fight.against(fight.side_of(event.winner)).lead if event.winner else None
        self.battle = BattleRow(*when, event.territory, event.aggressor, event.defender, event.winner, loser, event.by)
        self.sides = tuple(_side_row(event, p, side, when) for side in fight.sides)
        for row in (self.battle, *self.sides):
            self.add(row)
        for faction, bonuses in event.bonuses.items():
            for what in dict.fromkeys(bonus.what for bonus in bonuses):
                self.add(
                    BattleBonusRow(*when, faction, what, sum(each.amount for each in bonuses if each.what == what))
                )

    def _forces_killed(self, event: ForcesKilled, p: Position, when: When) -> None:
        if self.battle is None:
            return
        killed = together(event.taken).total
        self.battle.forces_killed += killed
        for side in self.sides:
            if event.faction in (side.faction, side.partner):
                side.forces_lost += killed

    def _leader_killed(self, event: LeaderKilled, p: Position, when: When) -> None:
        for side in self.sides:
            if event.leader == side.leader and event.cause == "battle":
                side.leader_killed = YES

    def _traitor_revealed(self, event: TraitorRevealed, p: Position, when: When) -> None:
        if self.battle and event.use == "face_dancer":
            self.battle.face_dancer = YES

    def _ended(self, event: BattleEnded, p: Position, when: When) -> None:
        self.battle, self.sides = None, ()


def _side_row(event: BattleDecided, p: Position, side: Side, when: When) -> BattleSideRow:
    plan, total = side.plan or Plan(), event.totals.get(side.lead)
    return BattleSideRow(
        *when,
        faction=side.lead,
        partner=next((member for member in side.members if member != side.lead), None),
        opponent=p.fight.against(side).lead,
        attacked=flag(side.lead == event.aggressor),
        won=flag(side.lead == event.winner),
        forces=side.fielded.total + side.escorts,
        elites=side.fielded.elite,
        dial=float(plan.dial),
        support=plan.spice,
        leader=plan.leader,
        weapon=plan.weapon,
        defense=side.late_defense or plan.defense,
        kwisatz_haderach=flag(plan.kwisatz_haderach),
        voiced=flag(side.voice),
        foreseen=side.foreseen[0] if side.foreseen else None,
        called_traitor=flag(side.callers),
        total=None if total is None else float(total),
    )
