"""What readers are told of Stronghold Cards."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated as Col

from kanly.domain.components.names import name
from kanly.domain.engine.events import Event
from kanly.domain.modules.stronghold_cards import StrongholdCardMoved, StrongholdCards
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.events import BattleDecided
from kanly.projections.declare import EFFECTS, REASONS, TALLIES, describe, tell
from kanly.projections.history.schema import Happening, Row
from kanly.projections.history.tally import Tally, Watcher, When
from kanly.projections.phrases import either

tell(
    "stronghold_card_moved",
    either("faction", "{faction} take the card of {stronghold}.", "The card of {stronghold} is set aside."),
)
tell("ties_given_to", "By the card of Habbanya Sietch, {faction} win a tie.")
tell("support_subsidised", "By the card of Arrakeen, the bank pays {amount} of the support of {faction}.")

EFFECTS.add(stronghold_card_copied="{faction} use the card of {detail} in this battle.")
REASONS.add(tueks_sietch_card="by the card of Tuek's Sietch", sietch_tabr_card="by the card of Sietch Tabr")
describe(StrongholdCards, holders=lambda k: [(f"Card of {name(card)}", name(by)) for card, by in k.value.items()])


class StrongholdCardRow(Happening):
    """One row for each time that a faction took a Stronghold Card, which it does as a turn ends."""

    table = "stronghold_cards"
    stronghold: Col[str, "The card."]
    faction: Col[str, "Who took it."]
    battles: Col[int, "How many battles its side fought in that stronghold while it held the card."] = 0
    battles_won: Col[int, "How many of those its side won."] = 0
    left_turn: Col[int | None, "The turn at whose end it lost the card."] = None


class StrongholdCardHoldings(Tally):
    rows = (StrongholdCardRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.held: dict[str, StrongholdCardRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return {StrongholdCardMoved: self._moved, BattleDecided: self._fought}

    def _moved(self, event: StrongholdCardMoved, p: Position, when: When) -> None:
        if last := self.held.pop(event.stronghold, None):
            last.left_turn = p.turn
        if event.faction:
            row = self.held[event.stronghold] = StrongholdCardRow(*when, event.stronghold, event.faction)
            self.add(row)

    def _fought(self, event: BattleDecided, p: Position, when: When) -> None:
        row = self.held.get(event.territory)
        for side in p.fight.sides:
            if row and row.faction in side.members:
                row.battles += 1
                row.battles_won += side.lead == event.winner


TALLIES.add(stronghold_cards=StrongholdCardHoldings)
