"""What happens in a battle."""

from __future__ import annotations

from kanly.domain.components.forces import Forces
from kanly.domain.components.ids import CardId, FactionId, LeaderId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.position import BATTLE, Fight, Plan, Position, Side, Value
from kanly.domain.rules.phases.battle.weapons import cards_in


class BattleBegan(Fact, frozen=True):
    """The aggressor picked a battle. If the storm is in the territory, it is fought only in these `locations`."""

    seen = PUBLIC
    territory: TerritoryId
    aggressor: FactionId
    defender: FactionId
    locations: tuple[str, ...] = ()

    def apply(self, p: Position) -> None:
        aggressor, defender = (Side(each, each, (each,)) for each in (self.aggressor, self.defender))
        p.battle = Fight(self.territory, (aggressor, defender), self.aggressor, locations=self.locations)


class LeaderlessDeclared(Fact, frozen=True):
    """A side said that it can field no leader."""

    seen = PUBLIC
    faction: FactionId


class PlanSealed(Fact, frozen=True):
    """A side sealed its plan."""

    seen = secret("plan", to=("faction",))
    faction: FactionId
    plan: Plan

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).plan = self.plan


class PlanWithdrawn(Fact, frozen=True):
    """A side took its sealed plan back, to make it again."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).plan = None


class PlanRevealed(Fact, frozen=True):
    """A side's plan was turned up. `fielded` are the forces behind its dial, and `escorts` its partner's."""

    seen = PUBLIC
    faction: FactionId
    plan: Plan
    fielded: Forces
    escorts: int = 0
    promises_kept: tuple[str, ...] = ()

    def apply(self, p: Position) -> None:
        side = p.fight.side_of(self.faction)
        side.fielded, side.escorts, side.cards = self.fielded, self.escorts, cards_in(self.plan)
        p.fight.revealed = True
        side.promised = tuple(e for e in p.promises if e.faction == self.faction and e.question in self.promises_kept)
        p.promises = [each for each in p.promises if each not in side.promised]
        if disc := self.plan.disc:
            p.leaders[disc].privy = ()


class TraitorCallSealed(Fact, frozen=True):
    """A faction decided in secret whether to call the opposing leader traitor."""

    seen = secret("calls", to=("faction",))
    faction: FactionId
    calls: bool


class TraitorCalled(Fact, frozen=True):
    """A traitor call stands for this side, made by its lead or by an ally."""

    seen = PUBLIC
    faction: FactionId
    side: FactionId
    leader: str

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.side).callers += (self.faction,)


class Bonus(Value, frozen=True):
    """What a total has beside its dial and its leader's disc. A penalty is below 0."""

    what: str
    amount: int
    rule: str


class BattleDecided(Fact, frozen=True):
    """The result: by `totals`, `traitor`, `both_traitors` or `explosion`. `slain` lists the sides whose leader dies."""

    seen = PUBLIC
    territory: TerritoryId
    aggressor: FactionId
    defender: FactionId
    winner: FactionId | None
    by: str
    totals: dict[FactionId, int | float] = {}
    slain: tuple[FactionId, ...] = ()
    bonuses: dict[FactionId, tuple[Bonus, ...]] = {}

    def apply(self, p: Position) -> None:
        p.fight.outcome, p.fight.winner, p.fight.slain = self.by, self.winner, self.slain


class LeaderFought(Fact, frozen=True):
    """A leader can fight nowhere else this turn."""

    seen = PUBLIC
    leader: LeaderId
    territory: TerritoryId

    def apply(self, p: Position) -> None:
        p.leaders[self.leader].fought_in = self.territory


class PlayedCardsSettled(Fact, frozen=True):
    """Of the cards a side played, these stay in its hand and those are to be discarded."""

    seen = PUBLIC
    faction: FactionId
    kept: tuple[CardId, ...] = ()
    discarded: tuple[CardId, ...] = ()

    def apply(self, p: Position) -> None:
        side = p.fight.side_of(self.faction)
        side.cards = tuple(card for card in side.cards if card not in self.kept + self.discarded)
        side.kept += self.kept


class BattleEnded(Fact, frozen=True):
    """The battle is over. Its two leads hold the wheels for the next storm (STORM-2)."""

    seen = PUBLIC
    dialers: tuple[FactionId, ...]

    def apply(self, p: Position) -> None:
        p.battle, p.dialers = None, self.dialers
        p.expire(BATTLE)
