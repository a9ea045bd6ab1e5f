"""The rows of `card_lives`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated as Col

from kanly.domain.catalogue import EVENTS
from kanly.domain.engine.events import Event
from kanly.domain.position import Position
from kanly.domain.rules.karama import KaramaTried
from kanly.domain.rules.phases.auction import LotClosed
from kanly.domain.rules.phases.battle.events import BattleDecided, PlayedCardsSettled
from kanly.domain.rules.phases.battle.weapons import cards_in, plan_of
from kanly.domain.rules.pieces.cards import CardPlayed, CardTransfer
from kanly.domain.rules.pieces.spice import SpicePaid
from kanly.domain.table.events import PositionSet
from kanly.projections.history.schema import Happening, Phase, Row
from kanly.projections.history.tally import Tally, Watcher, When

_TRANSFERS = [kind for kind in EVENTS.values() if issubclass(kind, CardTransfer)]


class CardLifeRow(Happening):
    """One row for each time that a treachery card came into a hand, with what became of it.

    Of two like cards in one hand, the older is taken to be played first.
    """

    table, key = "card_lives", ("game_id", "life")
    phase: Phase
    life: Col[int, "Its number in the game, from 1."]
    faction: Col[str, "Whose hand."]
    card: Col[str, "The card."]
    got_by: Col[
        str,
        "`setup`, `auction`, `karama` (an auction paid with one), `purchase` (at a fixed price), `draw` (free, from "
        "a pile), `faction` (given or taken) or `opening_hand` (of a staged or forked game).",
    ]
    got_from: Col[str | None, "A pile, such as `row` or `cache`, or a faction."]
    got_rule: Col[str, "The rule that gave it."]
    price: Col[int, "The spice paid for it, an ally's share included."]
    battles: Col[int, "How many battles it was played in."] = 0
    battles_won: Col[int, "How many of those its side won."] = 0
    fate: Col[
        str,
        "`played` for its effect, discarded after a `battle`, `discarded` in any other way, `passed` to a faction, or "
        "`kept` to the end.",
    ] = "kept"
    karama_use: Col[str | None, "If it was played as a Karama: `cancel`, `ship`, `buy` or `special`."] = None
    left_to: Col[str | None, "The pile or faction that it went to."] = None
    left_rule: Col[str | None, "The rule by which it left."] = None
    left_seq: Col[int | None, "The row of `events` at which it left."] = None
    left_turn: Col[int | None, "The turn in which it left."] = None
    left_phase: Col[str | None, "The phase in which it left."] = None


class CardLives(Tally):
    rows = (CardLifeRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.lives = 0
        self.held: dict[tuple[str, str], list[CardLifeRow]] = {}
        # By buyer: how its next card is paid for, and the price.
        self.bought: dict[str, tuple[str, int]] = {}
        self.spent_in_battle: list[tuple[str, str]] = []
        self.tried: dict[tuple[str, str], str] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return {
            **dict.fromkeys(_TRANSFERS, self._moved),
            PositionSet: self._opened,
            LotClosed: self._sold,
            SpicePaid: self._paid,
            BattleDecided: self._fought,
            PlayedCardsSettled: self._settled,
            KaramaTried: self._tried,
        }

    def _begin(self, when: When, phase: str, faction: str, card: str, *got: *tuple[str, str | None, str, int]) -> None:
        self.lives += 1
        row = CardLifeRow(*when, phase, self.lives, faction, card, *got)
        self.held.setdefault((faction, card), []).append(row)
        self.add(row)

    def _opened(self, event: PositionSet, p: Position, when: When) -> None:
        for faction, state in event.position.factions.items():
            for card in state.hand:
                self._begin((*when[:3], event.turn), event.phase, faction, card, "opening_hand", None, event.rule, 0)

    def _sold(self, event: LotClosed, p: Position, when: When) -> None:
        if event.buyer:
            self.bought[event.buyer] = ("karama", 0) if event.by_karama else ("auction", event.price)

    def _paid(self, event: SpicePaid, p: Position, when: When) -> None:
        if event.reason == "treachery_card":
            self.bought.setdefault(event.payer, ("purchase", event.amount))

    def _fought(self, event: BattleDecided, p: Position, when: When) -> None:
        for side in p.fight.sides:
            cards = [*cards_in(plan_of(side)), *filter(None, [side.late_defense])]
            for card in set(cards):
                for row in self.held.get((side.lead, card), [])[: cards.count(card)]:
                    row.battles += 1
                    row.battles_won += side.lead == event.winner

    def _settled(self, event: PlayedCardsSettled, p: Position, when: When) -> None:
        self.spent_in_battle += [(event.faction, card) for card in event.discarded]

    def _tried(self, event: KaramaTried, p: Position, when: When) -> None:
        self.tried[event.faction, event.card] = event.use

    def _moved(self, event: CardTransfer, p: Position, when: When) -> None:
        if event.source in p.factions:
            self._end(event, p, when)
        if event.to in p.factions:
            free = "faction" if event.source in p.factions else "draw" if p.turn else "setup"
            by, price = self.bought.pop(event.to, (free, 0))
            self._begin(when, p.phase, event.to, event.card, by, event.source, event.rule, price)

    def _end(self, event: CardTransfer, p: Position, when: When) -> None:
        held = (event.source, event.card)
        row, use = self.held[held].pop(0), self.tried.pop(held, None)
        if held in self.spent_in_battle:
            self.spent_in_battle.remove(held)
            row.fate = "battle"
        elif isinstance(event, CardPlayed):
            row.fate, row.karama_use = "played", use
        else:
            row.fate = "passed" if event.to in p.factions else "discarded"
        row.left_to, row.left_rule, row.left_phase = event.to, event.rule, p.phase
        _, row.left_seq, _, row.left_turn = when
